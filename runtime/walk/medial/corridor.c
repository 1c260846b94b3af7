#include "runtime/walk/medial/corridor.h"

#include "platform/error.h"
#include "runtime/walk/locate/follow_floor.h"

// Among obstacles, disks are never closer than this share of the agent's height for their sake.
#define SPACING_SHARE 0.125

static bool has_obstacles(const wendi_walk_query* query) {
    return query->mesh != &query->ground->mesh;
}

static void shrink_to_obstacles(const wendi_corridor_builder* out, wendi_axis_disk* disk) {
    wendi_stand stand;
    if (!wendi_stand_at(&out->query, out->footing, &stand)) {
        *disk = (wendi_axis_disk){.centre = disk->centre, disk->centre, disk->centre};
        return;
    }
    wendi_probe probe =
        wendi_probe_from(&out->query, &stand, stand.point, wendi_least_clearance(disk->radius));
    if (!wendi_probe_nearest(&probe)) return;
    wendi_xy leftward = wendi_xy_sub(disk->left, disk->right);
    bool is_left = wendi_xy_dot(leftward, wendi_xy_sub(probe.contact, disk->centre)) > 0;
    *(is_left ? &disk->left : &disk->right) = probe.contact;
    disk->radius = wendi_xy_distance(disk->centre, probe.contact);
}

static bool repeats(const wendi_axis_disk* a, const wendi_axis_disk* b) {
    double apart =
        wendi_max_f64(wendi_xy_square(a->left, b->left), wendi_xy_square(a->right, b->right));
    return wendi_max_f64(apart, wendi_xy_square(a->centre, b->centre)) <
           WENDI_WALK_SLACK * WENDI_WALK_SLACK;
}

static wend_vec3 place_of(const wendi_corridor_builder* out, wendi_xy point) {
    return wendi_from_ground(out->query.ground,
                             (wendi_exact){{point.x, point.y, out->footing.point.at[2]}});
}

static void put_disk(wendi_corridor_builder* out, wendi_axis_disk disk) {
    uint32_t index = out->result.disk_count++;
    if (index >= out->result.disk_capacity) return;
    const wendi_ground* ground = out->query.ground;
    out->footing = wendi_follow_floor(ground, out->footing, disk.centre, NULL, NULL);
    if (has_obstacles(&out->query)) shrink_to_obstacles(out, &disk);
    out->result.disks[index] =
        (wend_corridor_disk){.centre = place_of(out, disk.centre),
                             .radius = (float)(disk.radius * ground->lattice.unit),
                             .left = place_of(out, disk.left),
                             .right = place_of(out, disk.right),
                             .layer = wendi_floor_layer(&ground->floor, out->footing.triangle)};
}

// The disks either side of a border both hold the place where the route crosses it. Near a wall
// one holds the other. Elsewhere a blend of the two might leave the floor, so one that lies in both
// goes between.
static void join_tiles(wendi_corridor_builder* out, const wendi_axis_disk* next) {
    const wendi_axis_disk* last = &out->last;
    wendi_xy at = out->start.point, way = wendi_xy_sub(next->centre, last->centre);
    double radius = wendi_min_f64(last->radius - wendi_xy_distance(last->centre, at),
                                  next->radius - wendi_xy_distance(next->centre, at));
    if (wendi_xy_distance(last->centre, next->centre) <=
            fabs(next->radius - last->radius) + radius / 64 ||
        radius * out->query.ground->lattice.unit < out->least_joint)
        return;
    wendi_xy leftward = wendi_xy_left(wendi_xy_unit(way));
    put_disk(out, (wendi_axis_disk){at, wendi_xy_step(at, leftward, radius),
                                    wendi_xy_step(at, leftward, -radius), .radius = radius});
}

static void collect(void* user, const wendi_axis_disk* disk) {
    wendi_corridor_builder* out = user;
    if (out->is_at_border) join_tiles(out, disk);
    out->is_at_border = false;
    if (out->has_last && repeats(disk, &out->last)) return;
    out->has_last = true;
    out->last = *disk;
    put_disk(out, *disk);
}

// Tiles' lattices have one unit, and differ in their corners.
static void carry_last_disk(wendi_corridor_builder* self, const wendi_ground* from) {
    const wendi_ground* to = self->query.ground;
    wendi_exact corner = wendi_off_lattice(&from->lattice, from->up_axis, (wendi_exact){{0, 0, 0}});
    wendi_xy shift = wendi_xy_of(wendi_onto_lattice(&to->lattice, to->up_axis, corner));
    self->last.centre = wendi_xy_step(self->last.centre, shift, 1);
    self->last.left = wendi_xy_step(self->last.left, shift, 1);
    self->last.right = wendi_xy_step(self->last.right, shift, 1);
}

wend_status wendi_open_corridor_piece(wendi_corridor_builder* self, const wend_level* level,
                                      const wend_walk_options* options, wend_vec3 start) {
    const wendi_ground* before = self->query.ground;
    WENDI_TRY(wendi_walk_query_init(&self->query, level, options));
    wend_walk_options plain = {.struct_size = sizeof plain,
                               .snap = self->query.options.snap,
                               .height = self->query.options.height};
    wendi_walk_query baked;
    WENDI_TRY(wendi_walk_query_init(&baked, level, &plain));
    if (!wendi_place_walker(&baked, start, 0, &self->start)) return WEND_BAD_START;
    const wendi_ground* ground = self->query.ground;
    uint32_t arc = wendi_find_slab(ground, self->start.triangle, self->start.point);
    if (arc == WENDI_NONE) return WEND_NOT_FOUND;
    self->footing = self->start.footing;
    self->is_at_border = self->has_last;
    if (self->has_last) carry_last_disk(self, before);

    wendi_axis_sampler sampler = {.ground = ground, .visit = collect, .user = self};
    if (has_obstacles(&self->query))
        sampler.spacing = SPACING_SHARE * ground->record->agent_height / ground->lattice.unit;
    wendi_retraction_begin(&self->retraction, sampler, arc, self->start.point);
    return WEND_OK;
}

void wendi_close_corridor_piece(wendi_corridor_builder* self, uint32_t link) {
    wendi_retraction_end(&self->retraction);
    if (self->result.disk_count <= self->result.disk_capacity)
        self->result.disks[self->result.disk_count - 1].link = link;
    self->has_last = !link;
}
