#include "runtime/overlay/world_items.h"

#include "runtime/overlay/ground_items.h"
#include "runtime/overlay/tile_changes.h"
#include "runtime/overlay/tile_room.h"

enum { BUCKETS_PER_ITEM = 8 };

wendi_changed_world* wendi_lay_out_changed_world(wendi_arena* arena,
                                                 const wendi_change_pools* pools,
                                                 uint64_t room_bytes) {
    wendi_changed_world made = {.bucket_side = 8,
                                .room_bytes = room_bytes - room_bytes % WENDI_CACHE_LINE};
    wendi_changed_world* changes = wendi_arena_take(arena, 1, sizeof *changes);
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < WENDI_ITEM_KINDS; kind++) {
        made.items[kind] = wendi_arena_take(arena, pools->slots[kind], sizeof(wendi_world_item));
        count += pools->slots[kind];
    }
    while (made.bucket_side * made.bucket_side < BUCKETS_PER_ITEM * count) made.bucket_side *= 2;
    uint32_t buckets = made.bucket_side * made.bucket_side;
    made.buckets = wendi_arena_take(arena, buckets, sizeof *made.buckets);
    made.room = wendi_arena_take(arena, made.room_bytes, 1);
    if (!changes) return NULL;
    *changes = made;
    memset(made.buckets, 0, buckets * sizeof *made.buckets);
    wendi_open_change_room(changes);
    return changes;
}

// Goes through the cells that an item touches, of every height, each once.
typedef struct tour {
    const wendi_world* world;
    const wendi_world_item* item;
    uint32_t most_side; // of a range
    uint32_t begun;     // ranges
    const wendi_tiling* tiling;
    wendi_cell_range range;
    wendi_cell at;
} tour;

static tour tour_of(const wend_level* level, const wendi_world_item* item) {
    return (tour){.world = level->world, .item = item, .most_side = WENDI_MAX_CELLS};
}

static bool next_cell(tour* self) {
    if (self->tiling && wendi_next_cell(self->range, &self->at)) return true;
    uint32_t parts = wendi_item_parts(self->item);
    while (self->begun < parts * self->world->walker_tilings) {
        uint32_t part = self->begun % parts;
        self->tiling = &self->world->tilings[self->begun++ / parts];
        self->range = wendi_item_cells(self->item, self->tiling, part);
        self->at = self->range.first;
        for (uint32_t axis = 0; axis < 3; axis++)
            self->range.last.at[axis] =
                wendi_min_u32(self->range.last.at[axis], self->at.at[axis] + self->most_side - 1);
        if (part == 0 || !(wendi_item_touches(self->item, self->tiling, self->at) & 1)) return true;
    }
    return false;
}

static wendi_change_site site_of(const tour* self, wendi_changed_world* changes) {
    return wendi_change_site_at(changes, self->world, self->tiling, self->at);
}

static void count_in_buckets(const wend_level* level, wendi_changed_world* changes,
                             const wendi_world_item* item, bool adds) {
    tour cells = tour_of(level, item);
    cells.most_side = changes->bucket_side;
    while (next_cell(&cells))
        wendi_bucket_at(changes, cells.at)->item_count += adds ? 1 : UINT32_MAX;
}

static wend_status refuse_room(const wendi_changed_world* changes, wend_error* error) {
    return WENDI_FAIL(error, WEND_OUT_OF_MEMORY,
                      "the overlay has no room for the tiles that its items touch; raise "
                      "tile_room, which is %u bytes",
                      (uint32_t)wendi_min_f64((double)changes->room_bytes, UINT32_MAX));
}

// The item in `slot` has its new definition. If there is no room, it gets the old one back.
static bool follow(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                   const wendi_world_item* before) {
    wendi_changed_world* changes = overlay->world;
    wendi_world_item* item = &changes->items[before->def.kind][slot];
    bool has_room = true, is_disturbed = false;
    uint32_t followed = 0;
    // The tiles that it comes to go first, as those that it leaves need no room.
    for (tour cells = tour_of(level, item); has_room && next_cell(&cells); followed++) {
        wendi_change_site site = site_of(&cells, changes);
        has_room = wendi_follow_item(&site, slot, before, &is_disturbed);
    }
    if (!has_room) {
        wendi_world_item refused = *item;
        *item = *before;
        for (tour cells = tour_of(level, &refused);
             is_disturbed && followed-- > 0 && next_cell(&cells);) {
            wendi_change_site site = site_of(&cells, changes);
            wendi_remake_tile(&site);
        }
        // The floor is the same, but not the triangles that a paused search has in hand.
        overlay->revision += is_disturbed;
        return false;
    }
    for (tour cells = tour_of(level, before); next_cell(&cells);) {
        if (wendi_item_touches(item, cells.tiling, cells.at)) continue;
        wendi_change_site site = site_of(&cells, changes);
        if (!wendi_follow_item(&site, slot, before, &is_disturbed)) wendi_remake_tile(&site);
    }
    count_in_buckets(level, changes, before, false);
    count_in_buckets(level, changes, item, true);
    overlay->revision += item->is_in_force || before->is_in_force;
    return true;
}

static bool may_have_floor(const wendi_world* world, const wendi_tiling* tiling,
                           const double end[3]) {
    wendi_exact place = {{end[0], end[1], end[2]}};
    wendi_tile tile = wendi_tile_of(world, wendi_cell_number(tiling, wendi_cell_at(tiling, place)));
    if (!tile.level) {
        wendi_exact low, high;
        wendi_cell_box(tiling, wendi_cell_at(tiling, place), 0, &low, &high);
        return tile.gates &&
               wendi_exact_distance(place, wendi_exact_clamp(place, low, high)) <= tiling->height;
    }
    const wendi_ground* ground = &tile.level->ground;
    if (!ground->record) return false;
    wendi_exact point = wendi_onto_lattice(&ground->lattice, ground->up_axis, place);
    double rise = tiling->height / 2 / ground->lattice.unit;
    return wendi_floor_at(&ground->floor, point, point.at[2] - rise, point.at[2] + rise,
                          &(wendi_footing){0});
}

static wend_status check_link(const wendi_world* world, const wend_link_def* def,
                              wend_error* error) {
    wend_status status = WEND_BAD_START;
    for (uint32_t i = 0; i < world->walker_tilings; i++) {
        if (!may_have_floor(world, &world->tilings[i], def->from)) continue;
        if (may_have_floor(world, &world->tilings[i], def->to)) return WEND_OK;
        status = WEND_BAD_GOAL;
    }
    return wendi_refuse_link(def, status, error);
}

// Every tile's lattice is a whole number off the world's, so the outline is as good on those.
static wend_status check_obstacle(const wendi_tiling* tiling, const wend_obstacle_def* def,
                                  wend_error* error) {
    wendi_ground_record record = {.agent_height = tiling->height};
    wendi_ground ground = {
        .record = &record, .lattice = tiling->lattice, .up_axis = tiling->up_axis};
    return wendi_read_obstacle(&ground, def, &(wendi_obstacle_shape){0}, error);
}

static const double** points_of(wendi_ground_item* item) {
    return item->kind == WENDI_OBSTACLE_ITEM ? &item->obstacle.points : &item->region.points;
}

static uint32_t point_count_of(const wendi_ground_item* item) {
    if (item->kind == WENDI_LINK_ITEM) return 0;
    return item->kind == WENDI_OBSTACLE_ITEM ? item->obstacle.point_count
                                             : item->region.point_count;
}

// The run of the room that holds its points, or NULL.
static void* run_of(const wendi_ground_item* item) {
    return point_count_of(item) > WEND_MAX_OBSTACLE_POINTS ? (void*)item->region.points : NULL;
}

static void keep_outline(wendi_world_item* item, double* points, uint32_t up_axis) {
    size_t count = point_count_of(&item->def);
    memcpy(points, *points_of(&item->def), 2 * count * sizeof *points);
    *points_of(&item->def) = points;
    for (size_t i = 0; i < count; i++)
        for (uint32_t axis = 0; axis < 3; axis++) {
            double at = axis == up_axis ? 0 : points[2 * i + (axis > 0)];
            item->ends[0].at[axis] = i ? wendi_min_f64(item->ends[0].at[axis], at) : at;
            item->ends[1].at[axis] = i ? wendi_max_f64(item->ends[1].at[axis], at) : at;
        }
}

wend_status wendi_put_world_item(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                                 const wendi_ground_item* def, wend_error* error) {
    wendi_changed_world* changes = overlay->world;
    const wendi_world* world = level->world;
    wendi_item_kind kind = def->kind;
    if (kind == WENDI_LINK_ITEM) WENDI_TRY(check_link(world, &def->link, error));
    if (kind == WENDI_OBSTACLE_ITEM)
        WENDI_TRY(check_obstacle(world->tilings, &def->obstacle, error));
    wendi_handles* handles = wendi_handles_for(overlay->ground, kind);
    wendi_world_item* item = &changes->items[kind][slot];
    double* points = item->few_points;
    if (run_of(def))
        points = wendi_take_run(changes, world, 2 * sizeof *points * point_count_of(def));
    if (!points) return refuse_room(changes, error);
    bool is_new = !wendi_slot_is_used(handles, slot);
    if (is_new) *item = (wendi_world_item){.def.kind = kind};
    changes->ends[kind] = wendi_max_u32(changes->ends[kind], slot + 1);
    wendi_world_item before = *item;
    item->def = *def;
    item->put_in = changes->put_count++;
    item->is_in_force |=
        is_new && !(kind == WENDI_OBSTACLE_ITEM && def->obstacle.flags & WEND_OBSTACLE_OPEN);
    if (kind == WENDI_OBSTACLE_ITEM) item->def.obstacle.flags = 0;
    if (kind == WENDI_LINK_ITEM) {
        memcpy(item->ends[0].at, def->link.from, sizeof def->link.from);
        memcpy(item->ends[1].at, def->link.to, sizeof def->link.to);
    } else {
        keep_outline(item, points, world->tilings->up_axis);
    }
    if (!follow(level, overlay, slot, &before)) {
        if (run_of(def)) wendi_free_run(points);
        return refuse_room(changes, error);
    }
    wendi_free_run(run_of(&before.def));
    if (is_new) wendi_use_slot(handles, slot);
    return WEND_OK;
}

static bool set_in_force(const wend_level* level, wend_overlay* overlay, wendi_item_kind kind,
                         uint32_t slot, bool is_in_force) {
    wendi_world_item *item = &overlay->world->items[kind][slot], before = *item;
    item->is_in_force = is_in_force;
    return before.is_in_force == is_in_force || follow(level, overlay, slot, &before);
}

wend_status wendi_set_world_door(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                                 bool is_open, wend_error* error) {
    return set_in_force(level, overlay, WENDI_OBSTACLE_ITEM, slot, !is_open)
               ? WEND_OK
               : refuse_room(overlay->world, error);
}

void wendi_remove_world_item(const wend_level* level, wend_overlay* overlay, wendi_item_kind kind,
                             uint32_t slot) {
    set_in_force(level, overlay, kind, slot, false);
    wendi_free_run(run_of(&overlay->world->items[kind][slot].def));
    wendi_release_slot(wendi_handles_for(overlay->ground, kind), slot);
}

wend_status wendi_catch_up_world(const wend_level* level, wend_overlay* overlay,
                                 wend_error* error) {
    wendi_changed_world* changes = overlay->world;
    bool has_room = true;
    for (uint32_t kind = 0; kind < WENDI_ITEM_KINDS; kind++)
        for (uint32_t slot = 0; slot < changes->ends[kind]; slot++)
            for (tour cells = tour_of(level, &changes->items[kind][slot]); next_cell(&cells);) {
                wendi_change_site site = site_of(&cells, changes);
                has_room &= wendi_catch_up_tile(&site, (wendi_item_kind)kind);
            }
    return has_room ? WEND_OK : refuse_room(changes, error);
}
