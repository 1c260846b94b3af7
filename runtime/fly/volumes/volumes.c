#include "runtime/fly/volumes/volumes.h"

#include "platform/rigid.h"
#include "runtime/search/filter.h"

// Floats place a surface this far from its centre to within an eighth of the skin.
#define LARGEST_REACH 16384.0
// Far outside any level, and far from overflow.
#define FARTHEST_CENTRE 1e12

wendi_volumes wendi_volumes_lay_out(const wend_level* level, uint32_t capacity,
                                    wendi_arena* arena) {
    wendi_flight grid = wendi_whole_grid(level);
    uint32_t groups = (capacity + WENDI_GROUP_VOLUMES - 1) / WENDI_GROUP_VOLUMES;
    wendi_volumes volumes = {.items = wendi_arena_take(arena, capacity, sizeof(wendi_volume))};
    volumes.group_capacity = groups;
    size_t side_words = wendi_slab_row(&volumes, 3, 0), words = 2 * side_words + groups;
    volumes.present = wendi_arena_take(arena, words, sizeof *volumes.present);
    volumes.slot_end = capacity;
    volumes.has_tiles = level->world;
    volumes.voxel_size = grid.voxel_size;
    volumes.slab_margin = WENDI_SKIN;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float count = (float)grid.tree.counts[axis];
        volumes.corner[axis] = grid.corner[axis];
        volumes.slabs_per_voxel[axis] = WENDI_SLABS / count;
        volumes.slab_margin = wendi_max_f32(volumes.slab_margin, count * 0x1p-20F);
    }
    if (!volumes.items) return volumes;
    memset(volumes.present, 0, words * sizeof *volumes.present);
    volumes.has_begun = volumes.present + groups;
    volumes.has_ended = volumes.has_begun + side_words;
    for (uint32_t slot = 0; slot < capacity; slot++)
        volumes.items[slot] = (wendi_volume){.first_slab = {WENDI_SLABS, WENDI_SLABS, WENDI_SLABS},
                                             .end_slab = {WENDI_SLABS, WENDI_SLABS, WENDI_SLABS}};
    return volumes;
}

static void shape_capsule(wendi_volume* volume, wendi_exact end) {
    wendi_exact along = wendi_exact_sub(end, volume->centre);
    double length = wendi_exact_length(along), sign = along.at[0] < 0 ? -1 : 1;
    volume->centre = wendi_exact_step(volume->centre, along, 0.5);
    volume->half.at[0] = length / 2;
    // The least turn from x to the axis, taken in whichever direction is nearer.
    wendi_turn_axes(volume->axes, 0, -sign * along.at[2], sign * along.at[1],
                    length + sign * along.at[0]);
}

static void shape(const wendi_flight* flight, const wend_volume_def* def, wendi_volume* volume) {
    double size = flight->voxel_size;
    *volume = (wendi_volume){.centre = wendi_to_voxels(flight, def->position),
                             .radius = def->radius / size};
    if (def->shape == WEND_VOLUME_CAPSULE) {
        shape_capsule(volume, wendi_to_voxels(flight, def->end));
    } else if (def->shape == WEND_VOLUME_BOX) {
        wend_vec3 half = def->half_extents;
        volume->half = (wendi_exact){{half.x / size, half.y / size, half.z / size}};
        wendi_turn_axes(volume->axes, def->rotation[0], def->rotation[1], def->rotation[2],
                        def->rotation[3]);
    } else {
        wendi_turn_axes(volume->axes, 0, 0, 0, 0);
    }
    for (uint32_t i = 0; i < 3; i++)
        for (uint32_t axis = 0; axis < 3; axis++)
            volume->spread.at[i] += fabs(volume->axes[i].at[axis]);
}

static void fill_lanes(wendi_volume* volume) {
    wendi_volume_lanes* lanes = &volume->lanes;
    for (uint32_t i = 0; i < 3; i++) {
        lanes->centre[i] = (float)volume->centre.at[i];
        lanes->per_x[i] = (float)volume->axes[i].at[0];
        lanes->per_y[i] = (float)volume->axes[i].at[1];
        lanes->per_z[i] = (float)volume->axes[i].at[2];
        lanes->half[i] = (float)volume->half.at[i];
        lanes->spread[i] = (float)volume->spread.at[i];
    }
}

wendi_f4 wendi_point_from_tile(const wendi_volumes* volumes, const wendi_flight* tile,
                               wendi_f4 point) {
    wendi_exact place = wendi_exact_of(point);
    double per_unit = 1 / volumes->voxel_size;
    for (uint32_t axis = 0; axis < 3; axis++)
        place.at[axis] =
            (tile->corner[axis] - volumes->corner[axis] + place.at[axis] * tile->voxel_size) *
            per_unit;
    return wendi_rounded(place);
}

const wendi_volume* wendi_volume_in_tile(const wendi_volumes* volumes, const wendi_flight* tile,
                                         const wendi_volume* volume, wendi_volume* copy) {
    double per_unit = 1 / tile->voxel_size, scale = volumes->voxel_size / tile->voxel_size,
           reach = 0;
    *copy = *volume;
    copy->radius *= scale;
    copy->step *= (float)scale;
    for (uint32_t axis = 0; axis < 3; axis++) {
        copy->centre.at[axis] = volume->centre.at[axis] * scale +
                                (volumes->corner[axis] - tile->corner[axis]) * per_unit;
        reach += copy->half.at[axis] *= scale;
        copy->lanes.centre[axis] = (float)copy->centre.at[axis];
        copy->lanes.half[axis] = (float)copy->half.at[axis];
    }
    copy->blur =
        (float)wendi_max_f64((reach + copy->radius) / LARGEST_REACH - 1, 0) * WENDI_SKIN / 2;
    return copy;
}

wend_status wendi_read_volume(const wend_level* level, const wend_volume_def* given,
                              wendi_volume* volume, wend_error* error) {
    wend_volume_def def;
    if (!given || !wendi_read_sized(&def, sizeof def, given) || def.shape > WEND_VOLUME_CAPSULE ||
        def.effect > WEND_VOLUME_KEEP_IN)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the volume is NULL, or has a bad struct_size, shape or effect");
    wendi_flight grid = wendi_whole_grid(level);
    double most = wendi_max_f64(LARGEST_REACH, wendi_exact_length(wendi_far_corner(&grid.tree)));
    shape(&grid, &def, volume);
    const double* half = volume->half.at;
    if (!(wendi_exact_length(volume->centre) <= FARTHEST_CENTRE) ||
        !isfinite(wendi_exact_length(volume->spread)))
        return WENDI_FAIL(
            error, WEND_BAD_ARGUMENT,
            "the volume's position or rotation is not finite, or is absurdly far out");
    if (!(volume->radius >= 0 && half[0] >= 0 && half[1] >= 0 && half[2] >= 0 &&
          wendi_exact_length(volume->half) + volume->radius <= most))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the volume's size is negative, not finite or more than %g",
                          most * grid.voxel_size);
    fill_lanes(volume);
    volume->effect = (uint8_t)def.effect;
    if (def.effect < WEND_VOLUME_COSTLY) return WEND_OK;
    if (def.effect == WEND_VOLUME_KEEP_IN) def.cost = 1;
    if (!wendi_is_cost(def.cost) || def.area >= WEND_MAX_AREAS)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the volume's cost, %g, is not from 1 to 1e6, or its area, %u, is not "
                          "below %d",
                          def.cost, def.area, WEND_MAX_AREAS);
    volume->cost = wendi_max_f32(def.cost, 1);
    volume->area = (uint8_t)def.area;
    return WEND_OK;
}

// Moves the slab from which a slot's bit is set.
static void move_edge(const wendi_volumes* volumes, uint64_t* rows, uint32_t axis, uint32_t slot,
                      uint32_t from, uint32_t to) {
    for (uint32_t slab = wendi_min_u32(from, to); slab < wendi_max_u32(from, to); slab++)
        rows[wendi_slab_row(volumes, axis, slab) + slot / WENDI_GROUP_VOLUMES] ^=
            1ULL << slot % WENDI_GROUP_VOLUMES;
}

static void index_volume(wendi_volumes* volumes, uint32_t slot, wendi_volume volume) {
    wendi_exact reach = {{volume.radius, volume.radius, volume.radius}};
    for (uint32_t axis = 0; axis < 3; axis++)
        for (uint32_t i = 0; i < 3; i++)
            reach.at[axis] += fabs(volume.axes[i].at[axis]) * volume.half.at[i];
    wendi_f4 margin = wendi_f4_splat(volumes->slab_margin);
    int32_t first[4], last[4];
    wendi_store_slabs(first, volumes,
                      wendi_f4_sub(wendi_rounded(wendi_exact_sub(volume.centre, reach)), margin));
    wendi_store_slabs(
        last, volumes,
        wendi_f4_add(wendi_rounded(wendi_exact_step(volume.centre, reach, 1)), margin));
    wendi_volume* item = &volumes->items[slot];
    for (uint32_t axis = 0; axis < 3; axis++) {
        volume.first_slab[axis] = (uint8_t)first[axis];
        volume.end_slab[axis] = (uint8_t)(last[axis] + 1);
        move_edge(volumes, volumes->has_begun, axis, slot, item->first_slab[axis],
                  volume.first_slab[axis]);
        move_edge(volumes, volumes->has_ended, axis, slot, item->end_slab[axis],
                  volume.end_slab[axis]);
    }
    *item = volume;
    volumes->present[slot / WENDI_GROUP_VOLUMES] |= 1ULL << slot % WENDI_GROUP_VOLUMES;
    volumes->group_count = wendi_max_u32(volumes->group_count, slot / WENDI_GROUP_VOLUMES + 1);
}

// `change` is 1 or -1.
static void count_volume(wendi_volumes* volumes, const wendi_volume* volume, int32_t change) {
    if (volume->effect == WEND_VOLUME_COSTLY) volumes->costly_count += (uint32_t)change;
    if (volume->effect != WEND_VOLUME_KEEP_IN) return;
    volumes->keep_in_changed_at = volumes->changes;
    uint32_t count = volumes->keep_in_counts[volume->area] += (uint32_t)change;
    volumes->keep_in_areas &= ~(1U << volume->area);
    volumes->keep_in_areas |= (uint32_t)(count > 0) << volume->area;
}

static double step_between(const wendi_volume* old, const wendi_volume* now) {
    double step = wendi_exact_distance(old->centre, now->centre) +
                  wendi_exact_distance(old->half, now->half) + fabs(old->radius - now->radius);
    for (uint32_t i = 0; i < 3; i++)
        step += wendi_exact_distance(old->axes[i], now->axes[i]) * now->half.at[i];
    return step;
}

void wendi_volumes_set(wendi_volumes* volumes, uint32_t slot, const wendi_volume* volume) {
    wendi_volume* item = &volumes->items[slot];
    bool is_move = volume && wendi_holds_volume(volumes, slot);
    double step = is_move ? step_between(item, volume) : 0;
    // Games set a volume in every frame, moved or not.
    if (is_move && step == 0 && item->effect == volume->effect && item->area == volume->area &&
        item->cost == volume->cost)
        return;
    volumes->changes++;
    count_volume(volumes, item, -1);
    if (volume) {
        index_volume(volumes, slot, *volume);
        count_volume(volumes, volume, 1);
        item->changed_at = volumes->changes;
        item->step = (float)step;
        return;
    }
    item->effect = WEND_VOLUME_SOLID;
    volumes->present[slot / WENDI_GROUP_VOLUMES] &= ~(1ULL << slot % WENDI_GROUP_VOLUMES);
    while (volumes->group_count > 0 && !volumes->present[volumes->group_count - 1])
        volumes->group_count--;
}

static wendi_box core_of(const wendi_volume* volume) {
    return (wendi_box){wendi_exact_sub((wendi_exact){{0, 0, 0}}, volume->half), volume->half};
}

double wendi_volume_contact(const wendi_volume* volume, wendi_segment way, double radius) {
    way = (wendi_segment){wendi_volume_local(volume, way.from), wendi_volume_local(volume, way.to)};
    wendi_box core = core_of(volume);
    return wendi_contact(&way, radius + volume->radius, &core);
}

double wendi_volume_distance(const wendi_volume* volume, wendi_exact point) {
    wendi_box core = core_of(volume);
    wendi_exact local = wendi_volume_local(volume, point);
    return wendi_exact_distance(local, wendi_exact_clamp(local, core.low, core.high)) -
           volume->radius;
}

wendi_exact wendi_volume_outward(const wendi_volume* volume, wendi_exact point) {
    wendi_box core = core_of(volume);
    wendi_exact local = wendi_volume_local(volume, point), outward = {{0, 0, 0}};
    wendi_exact away = wendi_exact_sub(local, wendi_exact_clamp(local, core.low, core.high));
    if (wendi_exact_length(away) < 1e-6) {
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < 3; i++)
            if (volume->half.at[i] - fabs(local.at[i]) <
                volume->half.at[nearest] - fabs(local.at[nearest]))
                nearest = i;
        away = outward;
        away.at[nearest] = local.at[nearest] < 0 ? -1 : 1;
    }
    for (uint32_t i = 0; i < 3; i++)
        outward = wendi_exact_step(outward, volume->axes[i], away.at[i]);
    return wendi_exact_unit(outward);
}
