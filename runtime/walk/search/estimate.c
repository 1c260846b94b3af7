#include "runtime/walk/search/estimate.h"

// An estimate cannot pause. Once it has worked for this long, it takes the targets that are left
// to be no way off.
enum { MOST_ESTIMATE_CYCLES = 12000 };

// A point behind the side is reached by going through and coming back, which is as far as its
// mirror image.
WENDI_INLINE wendi_xy put_beyond(const wendi_cone* cone, wendi_xy point) {
    wendi_xy along = wendi_xy_sub(cone->ends[WENDI_LEFT], cone->ends[WENDI_RIGHT]);
    double behind = wendi_xy_cross(along, wendi_xy_sub(point, cone->ends[WENDI_RIGHT]));
    return behind <= 0 ? point
                       : wendi_xy_step(point, wendi_xy_left(along),
                                       -2 * behind / wendi_xy_dot(along, along));
}

// A disk that a way has come to, and the least that it has cost there.
typedef struct reach {
    wendi_xy centre;
    double radius, cost;
    float piece;
} reach;

// A bit for each target of the block that may make the whole way cheaper than `best`.
WENDI_INLINE uint32_t promising(const wendi_target_block* block, reach from, double best) {
    wendi_f4 apart = wendi_f4_sub(wendi_f4_load(block->pieces), wendi_f4_splat(from.piece));
    uint32_t on_piece = wendi_f4_at_most(wendi_f4_abs(apart), wendi_f4_splat(0));
    wendi_f4 x = wendi_f4_sub(wendi_f4_load(block->x), wendi_f4_splat((float)from.centre.x)),
             y = wendi_f4_sub(wendi_f4_load(block->y), wendi_f4_splat((float)from.centre.y));
    wendi_f4 spare = wendi_f4_sub(wendi_f4_splat((float)(best - from.cost + from.radius)),
                                  wendi_f4_load(block->rests));
    return on_piece & wendi_f4_at_most(wendi_f4_add(wendi_f4_mul(x, x), wendi_f4_mul(y, y)),
                                       wendi_f4_mul(spare, wendi_f4_abs(spare)));
}

WENDI_INLINE wendi_fix target_fix(const wendi_guide* guide, const wendi_target_block* block,
                                  uint32_t lane) {
    return (wendi_fix){{block->x[lane], block->y[lane]},
                       &guide->query->link_index->bearings[block->links[lane]][0]};
}

// A pass over the targets, from the least rest up.
typedef struct target_scan {
    const wendi_target_block *block, *end;
    uint32_t cycles;
} target_scan;

WENDI_INLINE target_scan scan_targets(const wendi_guide* guide) {
    uint32_t count = (guide->target_count + 3) / 4;
    return (target_scan){guide->blocks, count ? guide->blocks + count : guide->blocks,
                         WENDI_ESTIMATE_CYCLES};
}

// Whether to look at the block, for a target whose rest is below `most`.
WENDI_INLINE bool goes_on(target_scan* scan, double most) {
    scan->cycles += WENDI_ESTIMATE_BLOCK_CYCLES;
    return scan->block < scan->end && scan->block->rests[0] < most &&
           scan->cycles < MOST_ESTIMATE_CYCLES;
}

// Returns the least rest of the targets that it has not come to.
WENDI_INLINE float end_scan(const wendi_guide* guide, target_scan scan) {
    guide->work->spent += scan.cycles;
    return scan.block < scan.end ? scan.block->rests[0] : INFINITY;
}

// The least for a whole way by some link beyond the horizon. `remoteness` is the farthest that the
// way may now be from the start, and `straight` is the least for any way.
static double beyond_horizon(const wendi_guide* guide, double cost, double remoteness,
                             double straight) {
    return wendi_max_f64(guide->horizon + wendi_max_f64(cost - guide->least_rate * remoteness, 0),
                         straight);
}

// Ways that the guide thinks lead nowhere come last, and still head for the goal.
static double hopeless(const wendi_guide* guide, double straight) {
    return straight + (guide->best < INFINITY ? 4.0 * WENDI_LATTICE_SIDE : 0);
}

typedef struct side_view {
    const wendi_cone* cone;
    const wendi_navmesh_landmarks* ends[2];
    double reached[2];
    double length;
    double nearest; // the least cost at any point of it
    bool is_baked;  // an overlay's vertices have only blends
} side_view;

// A way along a long side must not be thought dearer than it is, or a link far away would win.
static double least_through(const wendi_navmesh* mesh, const side_view* side, wendi_fix target,
                            double most) {
    if (side->ends[0]->piece != target.bearings->least.piece) return INFINITY;
    double total = wendi_cone_distance(side->cone, put_beyond(side->cone, target.point));
    if (total >= most || !side->is_baked) return total;
    double right = wendi_landmark_gap(mesh, side->ends[0], side->ends[0], target.bearings),
           left = wendi_landmark_gap(mesh, side->ends[1], side->ends[1], target.bearings);
    total = wendi_max_f64(total, side->nearest + (right + left - side->length) / 2);
    return wendi_max_f64(total, wendi_max_f64(side->reached[0] + left, side->reached[1] + right) -
                                    side->length);
}

static double least_by_side(const wendi_guide* guide, const side_view* side, double straight) {
    const wendi_navmesh* mesh = guide->query->mesh;
    const wendi_cone* cone = side->cone;
    double remoteness = sqrt(wendi_max_f64(wendi_xy_square(guide->start, cone->ends[0]),
                                           wendi_xy_square(guide->start, cone->ends[1])));
    double least = side->nearest + guide->least_rate * (straight - side->nearest);
    double best = wendi_min_f64(least_through(mesh, side, wendi_goal_fix(guide), INFINITY),
                                beyond_horizon(guide, side->nearest, remoteness, least));
    reach root = {cone->root, 0, cone->root_distance, side->ends[0]->piece};
    reach middle = {wendi_xy_lerp(cone->ends[0], cone->ends[1], 0.5), side->length / 2,
                    side->nearest, root.piece};
    target_scan scan = scan_targets(guide);
    for (; goes_on(&scan, best - side->nearest); scan.block++) {
        uint32_t lanes = promising(scan.block, middle, best);
        if (lanes) lanes &= promising(scan.block, root, best);
        for (; lanes; lanes &= lanes - 1) {
            uint32_t lane = wendi_lowest_bit(lanes);
            double rest = scan.block->rests[lane];
            scan.cycles += WENDI_ESTIMATE_TARGET_CYCLES;
            best = wendi_min_f64(
                best,
                least_through(mesh, side, target_fix(guide, scan.block, lane), best - rest) + rest);
        }
    }
    double left = side->nearest + end_scan(guide, scan);
    best = wendi_min_f64(best, wendi_max_f64(left, least));
    return best < INFINITY ? best : hopeless(guide, straight);
}

wendi_estimate wendi_estimate_side(const wendi_guide* guide, const wendi_navmesh* mesh,
                                   const wendi_cone* cone, wendi_side exit) {
    uint32_t right = wendi_side_vertex(mesh, exit),
             left = wendi_side_vertex(mesh, wendi_next_side(exit));
    side_view side = {
        .cone = cone,
        .ends = {wendi_landmarks_of(mesh, right), wendi_landmarks_of(mesh, left)},
        .reached = {wendi_cone_end_distance(cone, WENDI_RIGHT),
                    wendi_cone_end_distance(cone, WENDI_LEFT)},
        .length = wendi_xy_distance(cone->ends[0], cone->ends[1]),
        .nearest =
            wendi_cone_distance(cone, wendi_xy_nearest(cone->ends[0], cone->ends[1], cone->root)),
        .is_baked = wendi_max_u32(right, left) < guide->query->ground->mesh.vertex_count};
    double whole =
        least_by_side(guide, &side, wendi_cone_distance(cone, put_beyond(cone, guide->goal)));
    return (wendi_estimate){whole,
                            side.nearest + wendi_link_weight(guide) * (whole - side.nearest)};
}

// The least for a whole way that has cost so much at a place, or `most` if that is less.
static double least_by_place(const wendi_guide* guide, wendi_fix place, double cost, double most) {
    const wendi_navmesh* mesh = guide->query->mesh;
    double straight = cost + guide->least_rate * wendi_xy_distance(place.point, guide->goal);
    if (straight >= most) return most;
    double best = wendi_min_f64(
        wendi_min_f64(most, cost + wendi_least_walk(mesh, place, wendi_goal_fix(guide))),
        beyond_horizon(guide, cost, wendi_xy_distance(guide->start, place.point), straight));
    reach from = {place.point, 0, cost, place.bearings->least.piece};
    target_scan scan = scan_targets(guide);
    for (; goes_on(&scan, best - cost); scan.block++)
        for (uint32_t lanes = promising(scan.block, from, best); lanes; lanes &= lanes - 1) {
            uint32_t lane = wendi_lowest_bit(lanes);
            scan.cycles += WENDI_GUIDE_EXIT_CYCLES;
            best = wendi_min_f64(
                best, cost + scan.block->rests[lane] +
                          wendi_least_walk(mesh, place, target_fix(guide, scan.block, lane)));
        }
    return wendi_min_f64(best, wendi_max_f64(cost + end_scan(guide, scan), straight));
}

double wendi_estimate_link(wendi_guide* guide, uint32_t link, double cost, bool is_crowded) {
    wendi_fix exit = wendi_link_fix(guide->query, link, 1);
    double most = is_crowded ? guide->ceiling : INFINITY, steps = cost / guide->floor_rate;
    double whole = least_by_place(guide, exit, steps, most);
    if (whole == INFINITY) {
        whole = hopeless(guide, steps + wendi_xy_distance(exit.point, guide->goal));
    } else if (whole == most) {
        guide->least_passed = most;
        return INFINITY;
    }
    return (whole - steps) * guide->floor_rate;
}

void wendi_estimate_triangle(const wendi_guide* guide, uint32_t triangle, uint32_t home,
                             wendi_outlook* heading) {
    const wendi_navmesh *mesh = guide->query->mesh, *baked = &guide->query->ground->mesh;
    if (guide->takes_links) {
        wendi_xy a = wendi_side_start(baked, 4 * home), b = wendi_side_start(baked, 4 * home + 1),
                 c = wendi_side_start(baked, 4 * home + 2);
        wendi_xy centre = wendi_xy_lerp(a, wendi_xy_lerp(b, c, 0.5), 2.0 / 3);
        double square = wendi_max_f64(wendi_xy_square(centre, a), wendi_xy_square(centre, b));
        heading->bearings = wendi_bearings_at(
            baked, home, centre, sqrt(wendi_max_f64(square, wendi_xy_square(centre, c))));
        guide->work->spent += WENDI_BEARINGS_CYCLES;
        return;
    }
    double excess = INFINITY;
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t corner = mesh->triangles[triangle].corners[k];
        const wendi_navmesh_landmarks* own = wendi_landmarks_of(mesh, corner);
        excess = wendi_min_f64(
            excess, wendi_landmark_gap(mesh, own, own, &guide->goal_bearings) -
                        wendi_xy_distance(wendi_xy_at(mesh->vertices[corner].spot), guide->goal));
    }
    heading->excess = wendi_max_f64(excess, 0);
}

WENDI_INLINE wendi_f4 distances_to(wendi_f4 x, wendi_f4 y, wendi_xy point) {
    wendi_f4 across = wendi_f4_sub(x, wendi_f4_splat((float)point.x)),
             along = wendi_f4_sub(y, wendi_f4_splat((float)point.y));
    return wendi_f4_sqrt(wendi_f4_add(wendi_f4_mul(across, across), wendi_f4_mul(along, along)));
}

WENDI_INLINE wendi_f4 least_walks(const wendi_navmesh* mesh, const wendi_bearings* from, wendi_f4 x,
                                  wendi_f4 y, wendi_fix to) {
    if (from->least.piece != to.bearings->least.piece) return wendi_f4_splat(INFINITY);
    double gap = wendi_landmark_gap(mesh, &from->least, &from->most, to.bearings);
    return wendi_f4_max(distances_to(x, y, to.point), wendi_f4_splat((float)gap));
}

WENDI_INLINE double greatest_lane(wendi_f4 values) {
    float lanes[4];
    wendi_f4_store(lanes, values);
    return wendi_max_f32(wendi_max_f32(lanes[0], lanes[1]), wendi_max_f32(lanes[2], lanes[3]));
}

static wendi_f4 least_by_targets(const wendi_guide* guide, const wendi_bearings* bearings,
                                 wendi_f4 x, wendi_f4 y, wendi_f4 rests) {
    float xs[4], ys[4];
    wendi_f4_store(xs, x);
    wendi_f4_store(ys, y);
    wendi_xy first = {xs[0], ys[0]}, last = {xs[3], ys[3]};
    reach from = {wendi_xy_lerp(first, last, 0.5), wendi_xy_distance(first, last) / 2, 0,
                  bearings->least.piece};
    double worst = greatest_lane(rests);
    target_scan scan = scan_targets(guide);
    for (; goes_on(&scan, worst); scan.block++)
        for (uint32_t lanes = promising(scan.block, from, worst); lanes; lanes &= lanes - 1) {
            uint32_t lane = wendi_lowest_bit(lanes);
            wendi_f4 walks = least_walks(guide->query->mesh, bearings, x, y,
                                         target_fix(guide, scan.block, lane));
            rests =
                wendi_f4_min(rests, wendi_f4_add(walks, wendi_f4_splat(scan.block->rests[lane])));
            worst = greatest_lane(rests);
            scan.cycles += WENDI_GUIDE_EXIT_CYCLES;
        }
    return wendi_f4_min(rests, wendi_f4_splat(end_scan(guide, scan)));
}

wendi_f4 wendi_estimate_points(const wendi_guide* guide, const wendi_outlook* heading, wendi_f4 x,
                               wendi_f4 y, wendi_f4 costs) {
    float floor_rate = (float)guide->floor_rate, least_rate = (float)guide->least_rate;
    wendi_f4 straight = distances_to(x, y, guide->goal);
    if (!guide->takes_links)
        return wendi_f4_scale(wendi_f4_add(straight, wendi_f4_splat((float)heading->excess)),
                              floor_rate);
    wendi_f4 behind = wendi_f4_min(wendi_f4_scale(distances_to(x, y, guide->start), least_rate),
                                   wendi_f4_scale(costs, 1 / floor_rate));
    wendi_f4 beyond = wendi_f4_max(wendi_f4_sub(wendi_f4_splat((float)guide->horizon), behind),
                                   wendi_f4_scale(straight, least_rate));
    wendi_f4 rests =
        least_walks(guide->query->mesh, &heading->bearings, x, y, wendi_goal_fix(guide));
    rests = least_by_targets(guide, &heading->bearings, x, y, wendi_f4_min(rests, beyond));
    if (greatest_lane(rests) == INFINITY)
        rests = wendi_f4_add(straight, wendi_f4_splat((float)hopeless(guide, 0)));
    return wendi_f4_scale(rests, floor_rate);
}
