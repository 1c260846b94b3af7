#include "platform/error.h"
#include "runtime/search/result.h"
#include "runtime/walk/locate/follow_floor.h"
#include "runtime/walk/medial/axis_retraction.h"
#include "runtime/walk/query/query.h"

#include <wend/corridor.h>

// The size of the first release's wend_corridor.
#define FIRST_CORRIDOR_BYTES (offsetof(wend_corridor, failed_point) + sizeof(uint32_t))
// Among obstacles, disks are never closer than this share of the agent's height for their sake.
#define SPACING_SHARE 0.125

typedef struct collector {
    wendi_walk_query query;
    wendi_walk_query baked; // the same with no overlay
    wend_corridor result;
    wendi_footing footing; // under `last`
    wendi_axis_disk last;
    bool has_last;
} collector;

static bool has_obstacles(const wendi_walk_query* query) {
    return query->mesh != &query->ground->mesh;
}

static void shrink_to_obstacles(const collector* out, wendi_axis_disk* disk) {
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

static wend_vec3 place_of(const collector* out, wendi_xy point) {
    return wendi_from_ground(out->query.ground,
                             (wendi_exact){{point.x, point.y, out->footing.point.at[2]}});
}

static void collect(void* user, const wendi_axis_disk* baked) {
    collector* out = user;
    if (out->has_last && repeats(baked, &out->last)) return;
    out->has_last = true;
    out->last = *baked;
    uint32_t index = out->result.disk_count++;
    if (index >= out->result.disk_capacity) return;
    const wendi_ground* ground = out->query.ground;
    out->footing = wendi_follow_floor(ground, out->footing, baked->centre, NULL, NULL);
    wendi_axis_disk disk = *baked;
    if (has_obstacles(&out->query)) shrink_to_obstacles(out, &disk);
    out->result.disks[index] =
        (wend_corridor_disk){.centre = place_of(out, disk.centre),
                             .radius = (float)(disk.radius * ground->lattice.unit),
                             .left = place_of(out, disk.left),
                             .right = place_of(out, disk.right),
                             .layer = wendi_floor_layer(&ground->floor, out->footing.triangle)};
}

static uint32_t link_after(const wend_path* route, uint32_t point) {
    return route->details && point + 1 < route->point_count ? route->details[point].link : 0;
}

// Retracts the route from point `*next` up to a link or its end, and moves `*next` past that.
static wend_status retract_leg(collector* out, const wend_path* route, uint32_t* next) {
    const wendi_ground* ground = out->query.ground;
    wendi_stand start;
    if (!wendi_place_walker(&out->baked, route->points[*next], 0, &start)) return WEND_BAD_START;
    uint32_t arc = wendi_find_slab(ground, start.triangle, start.point);
    if (arc == WENDI_NONE) return WEND_NOT_FOUND;
    out->footing = start.footing;
    out->has_last = false;

    wendi_axis_sampler sampler = {.ground = ground, .visit = collect, .user = out};
    if (has_obstacles(&out->query))
        sampler.spacing = SPACING_SHARE * ground->record->agent_height / ground->lattice.unit;
    wendi_retraction retraction;
    wendi_retraction_begin(&retraction, sampler, arc, start.point);
    for (++*next; *next < route->point_count && !link_after(route, *next - 1); ++*next) {
        if (!wendi_is_finite(route->points[*next])) return WEND_BAD_ARGUMENT;
        wendi_xy to = wendi_xy_of(wendi_to_ground(ground, route->points[*next]));
        if (!wendi_cross_slabs(&retraction.walk, to)) return WEND_BLOCKED;
    }
    wendi_retraction_end(&retraction);
    if (out->result.disk_count <= out->result.disk_capacity)
        out->result.disks[out->result.disk_count - 1].link = link_after(route, *next - 1);
    return WEND_OK;
}

wend_status wend_walk_corridor(const wend_level* level, const wend_path* route,
                               const wend_walk_options* options, wend_corridor* corridor) {
    if (!wendi_is_sized(corridor) || corridor->struct_size < FIRST_CORRIDOR_BYTES)
        return WEND_BAD_ARGUMENT;
    collector out = {
        .result = {.disk_capacity = corridor->disk_capacity, .disks = corridor->disks}};
    wendi_write_sized(corridor, &out.result, sizeof out.result);
    if ((!corridor->disks && corridor->disk_capacity > 0) || !wendi_is_sized(route) ||
        route->struct_size < WENDI_FIRST_PATH_BYTES || !route->points || route->point_count == 0)
        return WEND_BAD_ARGUMENT;
    WENDI_TRY(wendi_walk_query_init(&out.query, level, options));
    wend_walk_options plain = {.struct_size = sizeof plain,
                               .snap = out.query.options.snap,
                               .height = out.query.options.height};
    WENDI_TRY(wendi_walk_query_init(&out.baked, level, &plain));
    for (uint32_t next = 0; next < route->point_count;) {
        wend_status status = retract_leg(&out, route, &next);
        if (status == WEND_OK) continue;
        corridor->failed_point = next;
        return status;
    }
    corridor->disk_count = out.result.disk_count;
    return corridor->disk_count > corridor->disk_capacity ? WEND_OUT_OF_POINTS : WEND_OK;
}
