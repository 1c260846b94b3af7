// Takes the nearest point of each floor triangle, and asks the navmesh what is wrong with it. That
// wall, or the cell that it must not be in, is then kept out of, until the point fits or is too
// far.
#include "runtime/walk/query/nearest.h"

#include "platform/error.h"
#include "platform/sized.h"

void wendi_nearest_begin(wendi_nearest_search* search, const wendi_walk_query* query,
                         wendi_exact target, double reach, const wendi_nearest_bounds* bounds) {
    wendi_nearest_bounds known = {.high = {WENDI_LATTICE_SIDE, WENDI_LATTICE_SIDE}};
    if (bounds) known = *bounds;
    search->walker = NULL;
    search->least_distance = wendi_max_f64(sqrt(known.least_square) - WENDI_FLOOR_MARGIN, 0);
    search->target = target;
    search->distance = reach;
    search->has_found = false;
    search->floor_triangle = WENDI_NONE;
    wendi_begin_rings(&search->scan, &query->ground->floor, wendi_xy_of(target), known.low,
                      known.high);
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
            wendi_floor_point(floor, wendi_floor_corner(floor, search->floor_triangle, k)),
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

static bool may_hold_place(const wendi_nearest_search* search, const wendi_walk_query* query,
                           uint32_t triangle) {
    const wendi_floor* floor = &query->ground->floor;
    wendi_exact at[3];
    double farthest = 0;
    for (uint32_t k = 0; k < 3; k++) {
        at[k] = wendi_exact_sub(wendi_floor_point(floor, wendi_floor_corner(floor, triangle, k)),
                                search->target);
        farthest = wendi_max_f64(farthest, wendi_xy_dot(wendi_xy_of(at[k]), wendi_xy_of(at[k])));
    }
    double square = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double a = at[0].at[axis], b = at[1].at[axis], c = at[2].at[axis];
        double gap = wendi_max_f64(wendi_min_f64(a, wendi_min_f64(b, c)),
                                   -wendi_max_f64(a, wendi_max_f64(b, c)));
        square += gap > 0 ? gap * gap : 0;
    }
    if (square >= search->distance * search->distance ||
        farthest < search->least_distance * search->least_distance)
        return false;
    // Most floor that a walker cannot get to is shut to a point too, which settles a whole
    // triangle.
    const wendi_passage* passages = query->ground->passages;
    return !search->walker || query->may_have_opened ||
           wendi_passage_root(passages, wendi_floor_home(query->ground, triangle), 0) ==
               wendi_passage_root(passages, search->walker->baked_triangle, 0);
}

static wendi_keep_out keep_out_of(const wendi_navmesh* mesh, wendi_side side, uint32_t count,
                                  double margin) {
    wendi_keep_out shape = {.count = count, .margin = margin};
    for (uint32_t k = 0; k < 3; k++, side = wendi_next_side(side))
        shape.corners[k] = wendi_side_start(mesh, side);
    return shape;
}

// Where a stand's triangle and patch overlap.
static wendi_keep_out keep_out_of_cell(const wendi_walk_query* query, const wendi_stand* stand) {
    wendi_keep_out shape = keep_out_of(query->mesh, 4 * stand->triangle, 3, WENDI_SMALL_MARGIN);
    if (!query->prices.areas) return shape;
    const wendi_navmesh* patches = &query->prices.areas->mesh;
    wendi_clipped cell = {.count = 3};
    for (uint32_t k = 0; k < 3; k++)
        cell.points[k] = (wendi_exact){{shape.corners[k].x, shape.corners[k].y, 0}};
    for (wendi_side side = 4 * stand->patch; (side & 3) < 3 && cell.count > 0; side++) {
        wendi_xy from = wendi_side_start(patches, side),
                 inward = wendi_xy_left(wendi_xy_sub(wendi_side_end(patches, side), from));
        wendi_clip(&cell, (wendi_exact){{inward.x, inward.y, 0}}, wendi_xy_dot(inward, from));
    }
    shape.count = 0;
    for (uint32_t k = 0; k < cell.count && shape.count < WENDI_KEEP_OUT_CORNERS; k++) {
        wendi_xy corner = wendi_xy_of(cell.points[k]);
        if (wendi_xy_square(corner, wendi_xy_of(cell.points[(k + 1) % cell.count])) > 1e-2)
            shape.corners[shape.count++] = corner;
    }
    // Rounding has left the stand just outside one of them.
    if (shape.count == 0) shape.corners[shape.count++] = stand->point;
    return shape;
}

// Finds what keeps the walker from a footing. False if nothing does.
static bool find_hindrance(const wendi_nearest_search* search, const wendi_walk_query* query,
                           wendi_footing footing, wendi_stand* stand, wendi_keep_out* shape,
                           wendi_work* work) {
    double margin = wendi_max_f64(query->radius, WENDI_SMALL_MARGIN);
    work->spent += WENDI_NEAREST_TRY_CYCLES;
    if (!wendi_stand_at(query, footing, stand)) {
        *shape = keep_out_of(query->mesh, 4 * stand->triangle, 3, margin);
        return true;
    }
    if (wendi_cell_is_closed(query, stand->patch)) {
        *shape = keep_out_of(&query->prices.areas->mesh, 4 * stand->patch, 3, WENDI_SMALL_MARGIN);
        return true;
    }
    if (search->walker && !search->accepts(search->user, stand)) {
        *shape = keep_out_of_cell(query, stand);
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
    if (!find_hindrance(search, query, footing, &stand, &shape, work)) {
        search->best = stand;
        search->has_found = true;
        search->distance = wendi_exact_distance(footing.point, search->target);
        end_piece(search, floor);
    } else if (space->keep_out_count < WENDI_MAX_KEEP_OUTS) {
        for (uint32_t k = 0; k < shape.count; k++)
            shape.corners[k] = wendi_xy_sub(shape.corners[k], origin);
        space->keep_outs[space->keep_out_count++] = shape;
    } else if (search->halves >> WENDI_MOST_HALVINGS == 0 && search->halvings_left > 0) {
        search->halvings_left--;
        search->halves *= 2;
        take_piece(search, floor);
    } else {
        // Nothing so small has so many things round it, unless the level is damaged.
        search->floor_triangle = WENDI_NONE;
    }
}

// Enough to close in on each thing in the level. Only damage could make more of them.
static uint64_t most_halvings(const wendi_walk_query* query) {
    uint64_t patches = query->prices.areas ? query->prices.areas->mesh.triangle_count : 0;
    return WENDI_MOST_HALVINGS * (query->mesh->triangle_count + patches);
}

bool wendi_nearest_step(wendi_nearest_search* search, const wendi_walk_query* query,
                        wendi_work* work) {
    const wendi_floor* floor = &query->ground->floor;
    uint32_t triangle;
    work->spent += WENDI_NEAREST_SCAN_CYCLES;
    if (search->floor_triangle != WENDI_NONE) {
        try_piece(search, query, work);
    } else if (!wendi_next_in_cell(&search->scan, floor, &triangle)) {
        return wendi_next_ring_cell(&search->scan, floor, search->distance);
    } else if (may_hold_place(search, query, triangle)) {
        search->floor_triangle = triangle;
        search->halves = 1;
        search->halvings_left = most_halvings(query);
        take_piece(search, floor);
    }
    return true;
}

wend_status wendi_walk_nearest_free(const wend_level* level, wend_vec3 point, float max_distance,
                                    const wend_walk_options* options, wend_floor_point* floor) {
    wendi_walk_query query;
    WENDI_TRY(wendi_walk_query_init(&query, level, options));
    if (!wendi_is_sized(floor) || !(max_distance >= 0)) return WEND_BAD_ARGUMENT;
    if (!wendi_is_finite(point)) return WEND_BAD_START;
    wendi_work work = {0};
    wendi_nearest_search search;
    wendi_nearest_begin(&search, &query, wendi_to_ground(query.ground, point),
                        max_distance / query.ground->lattice.unit + WENDI_GROUND_TOLERANCE, NULL);
    while (wendi_nearest_step(&search, &query, &work)) continue;
    return search.has_found ? wendi_write_floor_point(query.ground, search.best.footing, floor)
                            : WEND_NOT_FOUND;
}
