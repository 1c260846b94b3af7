// Takes the nearest point of each floor triangle, and asks the navmesh what is wrong with it. That
// wall or covered triangle is then kept out of, until the point fits or is too far.
#include "runtime/walk/query/nearest.h"

#include "platform/error.h"
#include "platform/sized.h"

// In lattice units. A point this far from a wall is on one side of it, however it is rounded.
#define LEAST_MARGIN (WENDI_NAVMESH_ERROR + 2 * WENDI_KEEP_OUT_SLACK)

void wendi_nearest_begin(wendi_nearest_search* search, const wendi_walk_query* query,
                         wendi_exact target, double reach) {
    search->target = target;
    search->distance = reach;
    search->has_found = false;
    search->floor_triangle = WENDI_NONE;
    wendi_begin_rings(&search->scan, &query->ground->floor, wendi_xy_of(target));
}

// Across the longest side.
static void halve(wendi_xy corners[3], uint32_t half) {
    uint32_t longest = 0;
    for (uint32_t k = 1; k < 3; k++)
        if (wendi_xy_square(corners[k], corners[wendi_next_corner(k)]) >
            wendi_xy_square(corners[longest], corners[wendi_next_corner(longest)]))
            longest = k;
    uint32_t next = wendi_next_corner(longest);
    corners[half ? longest : next] = wendi_xy_lerp(corners[longest], corners[next], 0.5);
}

static void take_piece(wendi_nearest_search* search, const wendi_floor* floor) {
    wendi_free_space* space = &search->space;
    double heights[3];
    for (uint32_t k = 0; k < 3; k++) {
        wendi_exact corner = wendi_exact_sub(
            wendi_floor_point(floor, floor->triangles[search->floor_triangle].corners[k]),
            search->target);
        space->corners[k] = wendi_xy_of(corner);
        heights[k] = corner.at[2];
    }
    wendi_xy u = wendi_xy_sub(space->corners[1], space->corners[0]),
             v = wendi_xy_sub(space->corners[2], space->corners[0]);
    wendi_xy sum =
        wendi_xy_step(wendi_xy_scale(u, heights[2] - heights[0]), v, heights[0] - heights[1]);
    space->slope = wendi_xy_scale(wendi_xy_left(sum), 1 / wendi_xy_cross(u, v));
    space->height = heights[0] - wendi_xy_dot(space->slope, space->corners[0]);
    space->keep_out_count = 0;
    uint32_t depth = 0;
    while (search->halves >> depth > 1) depth++;
    while (depth-- > 0) halve(space->corners, search->halves >> depth & 1);
}

static void end_piece(wendi_nearest_search* search, const wendi_floor* floor) {
    while (search->halves & 1) search->halves >>= 1;
    if (search->halves++ == 0)
        search->floor_triangle = WENDI_NONE;
    else
        take_piece(search, floor);
}

static bool may_be_nearer(const wendi_nearest_search* search, const wendi_floor* floor,
                          uint32_t triangle) {
    wendi_exact at[3];
    for (uint32_t k = 0; k < 3; k++)
        at[k] = wendi_exact_sub(wendi_floor_point(floor, floor->triangles[triangle].corners[k]),
                                search->target);
    double square = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double a = at[0].at[axis], b = at[1].at[axis], c = at[2].at[axis];
        double gap = wendi_max_f64(wendi_min_f64(a, wendi_min_f64(b, c)),
                                   -wendi_max_f64(a, wendi_max_f64(b, c)));
        square += gap > 0 ? gap * gap : 0;
    }
    return square < search->distance * search->distance;
}

static wendi_keep_out keep_out_of(const wendi_navmesh* mesh, wendi_side side, uint32_t count,
                                  double margin) {
    wendi_keep_out shape = {.count = count, .margin = margin};
    for (uint32_t k = 0; k < 3; k++, side = wendi_next_side(side))
        shape.corners[k] = wendi_side_start(mesh, side);
    return shape;
}

// Finds what keeps the walker from a footing. False if nothing does.
static bool find_hindrance(const wendi_walk_query* query, wendi_footing footing, wendi_stand* stand,
                           wendi_keep_out* shape, wendi_work* work) {
    double margin = wendi_max_f64(query->radius, LEAST_MARGIN);
    work->spent += WENDI_NEAREST_TRY_CYCLES;
    if (!wendi_stand_at(query, footing, stand)) {
        *shape = keep_out_of(query->mesh, 4 * stand->triangle, 3, margin);
        return true;
    }
    wendi_probe probe =
        wendi_probe_from(query, stand, stand->point, margin - WENDI_KEEP_OUT_SLACK - 0.5);
    bool has_met = wendi_probe_nearest(&probe);
    work->spent += (uint64_t)probe.steps * WENDI_PROBE_TRIANGLE_CYCLES;
    if (!has_met) return false;
    *shape = probe.wall == WENDI_NONE ? keep_out_of(query->mesh, 4 * stand->triangle, 3, margin)
                                      : keep_out_of(query->mesh, probe.wall, 2, margin);
    return true;
}

static void try_piece(wendi_nearest_search* search, const wendi_walk_query* query,
                      wendi_work* work) {
    const wendi_floor* floor = &query->ground->floor;
    wendi_free_space* space = &search->space;
    wendi_xy at, origin = wendi_xy_of(search->target);
    uint32_t pairs = 1;
    bool has_point = wendi_nearest_free_point(space, search->distance, &at, &pairs);
    work->spent += (uint64_t)pairs * WENDI_NEAREST_PAIR_CYCLES;
    if (!has_point) {
        end_piece(search, floor);
        return;
    }
    at = wendi_xy_step(origin, at, 1);
    wendi_footing footing = {
        {{at.x, at.y, wendi_floor_height(floor, search->floor_triangle, at.x, at.y)}},
        search->floor_triangle};
    wendi_stand stand;
    wendi_keep_out shape;
    if (!find_hindrance(query, footing, &stand, &shape, work)) {
        search->best = stand;
        search->has_found = true;
        search->distance = wendi_exact_distance(footing.point, search->target);
        end_piece(search, floor);
    } else if (space->keep_out_count < WENDI_MAX_KEEP_OUTS) {
        for (uint32_t k = 0; k < 3; k++) shape.corners[k] = wendi_xy_sub(shape.corners[k], origin);
        space->keep_outs[space->keep_out_count++] = shape;
    } else if (search->halves >> WENDI_MOST_HALVINGS == 0) {
        search->halves *= 2;
        take_piece(search, floor);
    } else {
        // Nothing so small has so many things round it, unless the level is damaged.
        search->floor_triangle = WENDI_NONE;
    }
}

bool wendi_nearest_advance(wendi_nearest_search* search, const wendi_walk_query* query,
                           wendi_work* work) {
    const wendi_floor* floor = &query->ground->floor;
    while (!wendi_must_stop(work)) {
        uint32_t triangle;
        work->spent += WENDI_NEAREST_SCAN_CYCLES;
        if (search->floor_triangle != WENDI_NONE) {
            try_piece(search, query, work);
        } else if (!wendi_next_in_cell(&search->scan, floor, &triangle)) {
            if (!wendi_next_ring_cell(&search->scan, floor, search->distance)) return true;
        } else if (may_be_nearer(search, floor, triangle)) {
            search->floor_triangle = triangle;
            search->halves = 1;
            take_piece(search, floor);
        }
    }
    return false;
}

wend_status wend_walk_nearest_free(const wend_level* level, wend_vec3 point, float max_distance,
                                   const wend_walk_options* options, wend_floor_point* floor) {
    wendi_walk_query query;
    WENDI_TRY(wendi_walk_query_init(&query, level, options));
    if (!wendi_is_sized(floor) || !(max_distance >= 0)) return WEND_BAD_ARGUMENT;
    if (!wendi_is_finite(point)) return WEND_BAD_START;
    wendi_work work;
    wendi_begin_work(&work, UINT32_MAX);
    wendi_begin_slice(&work, 0);
    wendi_heed_limit(&work, false);
    wendi_nearest_search search;
    wendi_nearest_begin(&search, &query, wendi_to_ground(query.ground, point),
                        max_distance / query.ground->lattice.unit + WENDI_GROUND_TOLERANCE);
    wendi_nearest_advance(&search, &query, &work);
    return search.has_found ? wendi_write_floor_point(query.ground, search.best.footing, floor)
                            : WEND_NOT_FOUND;
}
