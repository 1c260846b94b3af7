#include "runtime/walk/search/estimate.h"

#include "platform/simd.h"

// A little greed saves most of the search for a fraction of a percent of length.
#define WEIGHT 1.08
// Landmark distances are known at a side's ends, and the best way may pass between them.
#define SIDE_DOUBT 0.3

// The most links that the guide tries to chain.
enum { MOST_HOPS = 24 };

static wendi_target target_at(const wendi_navmesh* mesh, uint32_t triangle, wendi_xy point) {
    double weights[3], sum = 1e-9;
    const wendi_navmesh_landmarks* corners[3];
    for (uint32_t k = 0; k < 3; k++) {
        wendi_side opposite = wendi_next_side(4 * triangle + k);
        weights[k] = wendi_max_f64(
            wendi_xy_turn(wendi_side_start(mesh, opposite), wendi_side_end(mesh, opposite), point),
            0);
        sum += weights[k];
        corners[k] = &mesh->landmarks[mesh->triangles[triangle].corners[k]];
    }
    wendi_target target = {.point = point, .landmarks.piece = corners[0]->piece};
    float shares[3] = {(float)(weights[0] / sum), (float)(weights[1] / sum),
                       (float)(weights[2] / sum)};
    for (uint32_t i = 0; i < WENDI_NAVMESH_LANDMARKS; i++)
        target.landmarks.distances[i] =
            (uint16_t)(int32_t)(shares[0] * (float)corners[0]->distances[i] +
                                shares[1] * (float)corners[1]->distances[i] +
                                shares[2] * (float)corners[2]->distances[i]);
    return target;
}

// Distances in another piece of floor say nothing.
WENDI_INLINE double landmark_bound(const wendi_navmesh* mesh, const wendi_navmesh_landmarks* a,
                                   const wendi_navmesh_landmarks* b) {
    if (a->piece != b->piece) return 0;
    return (double)wendi_widest_gap(a->distances, b->distances, WENDI_NAVMESH_LANDMARKS) *
           mesh->landmark_unit;
}

static double distance_between(const wendi_navmesh* mesh, const wendi_target* a,
                               const wendi_target* b) {
    return wendi_max_f64(wendi_xy_distance(a->point, b->point),
                         landmark_bound(mesh, &a->landmarks, &b->landmarks));
}

// The same, but no walk leads from one piece of floor to another.
static double walk_between(const wendi_navmesh* mesh, const wendi_target* a,
                           const wendi_target* b) {
    return a->landmarks.piece == b->landmarks.piece ? distance_between(mesh, a, b) : INFINITY;
}

// A link that the guide may target at.
typedef struct hop {
    wendi_target entry, exit;
    double cost;
    double total;  // of the best whole way by it; while hops are picked, how remote it is
    uint32_t next; // the hop that follows it on the way to the goal, or WENDI_NONE
} hop;

// Where `total` belongs among hops that are sorted by it, once the worse ones have moved up.
static uint32_t make_place(hop* hops, uint32_t* count, double total) {
    if (*count == MOST_HOPS && total >= hops[MOST_HOPS - 1].total) return WENDI_NONE;
    *count = wendi_min_u32(*count + 1, MOST_HOPS);
    uint32_t at = *count - 1;
    for (; at > 0 && hops[at - 1].total > total; at--) hops[at] = hops[at - 1];
    return at;
}

// The open links that lie nearest to either end of the way.
static uint32_t pick_hops(const wendi_walk_query* query, const wendi_target* origin,
                          const wendi_target* goal, hop* hops) {
    const wendi_navmesh* mesh = query->mesh;
    uint32_t count = 0;
    for (const wendi_link* link = mesh->links; link < mesh->links + mesh->link_count; link++) {
        hop found = {.cost = wendi_link_cost(query, link), .next = WENDI_NONE};
        if (found.cost == INFINITY) continue;
        found.entry = target_at(mesh, link->triangles[0], wendi_link_end(link, 0));
        found.exit = target_at(mesh, link->triangles[1], wendi_link_end(link, 1));
        double before = walk_between(mesh, origin, &found.entry),
               after = walk_between(mesh, &found.exit, goal);
        found.entry.rest = found.cost + after;
        // A link that costs more than walking between its ends tells the guide nothing.
        if (found.cost >= walk_between(mesh, &found.entry, &found.exit)) continue;
        found.total = found.cost + wendi_min_f64(before, after);
        // A level can have many ladders, which must not crowd out a shortcut unless one is needed.
        if (origin->landmarks.piece == goal->landmarks.piece &&
            found.cost >= wendi_xy_distance(found.entry.point, found.exit.point))
            found.total += WENDI_LATTICE_SIDE;
        uint32_t at = make_place(hops, &count, found.total);
        if (at != WENDI_NONE) hops[at] = found;
    }
    return count;
}

// Dijkstra's algorithm from the goal, which sorts the hops by their rest.
static void chain_hops(const wendi_navmesh* mesh, hop* hops, uint32_t count) {
    for (uint32_t done = 0; done < count; done++) {
        uint32_t best = done;
        for (uint32_t i = done; i < count; i++)
            if (hops[i].entry.rest < hops[best].entry.rest) best = i;
        hop chosen = hops[best];
        hops[best] = hops[done];
        hops[done] = chosen;
        for (hop* other = hops + done + 1; other < hops + count; other++) {
            double rest = other->cost + chosen.entry.rest;
            if (rest < other->entry.rest) rest += walk_between(mesh, &other->exit, &chosen.entry);
            if (rest >= other->entry.rest) continue;
            other->entry.rest = rest;
            other->next = done;
        }
    }
}

// Keeps the links that promise the shortest whole way, alone or one after another.
void wendi_guide_init(wendi_guide* guide, const wendi_walk_query* query, const wendi_stand* start,
                      const wendi_stand* goal) {
    const wendi_navmesh* mesh = query->mesh;
    guide->targets[0] = target_at(mesh, goal->triangle, goal->point);
    guide->target_count = 1;
    if (mesh->link_count == 0) return;
    wendi_target origin = target_at(mesh, start->triangle, start->point);
    hop hops[MOST_HOPS];
    uint32_t count = pick_hops(query, &origin, guide->targets, hops);
    chain_hops(mesh, hops, count);
    for (hop* item = hops; item < hops + count; item++)
        item->total = item->entry.rest < walk_between(mesh, &item->entry, guide->targets)
                          ? walk_between(mesh, &origin, &item->entry) + item->entry.rest
                          : INFINITY;
    for (uint32_t i = count; i-- > 0;)
        if (hops[i].next != WENDI_NONE)
            hops[hops[i].next].total = wendi_min_f64(hops[hops[i].next].total, hops[i].total);
    while (count > 0 && guide->target_count <= WENDI_GUIDE_LINKS) {
        hop* best = hops;
        for (hop* item = hops; item < hops + count; item++)
            if (item->total < best->total) best = item;
        if (best->total == INFINITY) break;
        guide->targets[guide->target_count++] = best->entry;
        best->total = INFINITY;
    }
}

// The targets on a walker's own piece of floor are those that it can head for. With none there,
// the others still give a direction.
typedef struct least_totals {
    double own, other;
} least_totals;

WENDI_INLINE void note_total(least_totals* least, const wendi_navmesh_landmarks* place,
                             const wendi_target* target, double total) {
    if (place->piece == target->landmarks.piece)
        least->own = wendi_min_f64(least->own, total);
    else
        least->other = wendi_min_f64(least->other, total);
}

WENDI_INLINE double best_total(least_totals least) {
    return least.own < INFINITY ? least.own : least.other;
}

// A point behind the side is reached by going through and coming back, which is as far as its
// mirror image.
WENDI_INLINE wendi_xy put_beyond(const wendi_cone* cone, wendi_xy point) {
    wendi_xy along = wendi_xy_sub(cone->ends[WENDI_LEFT], cone->ends[WENDI_RIGHT]);
    double behind = wendi_xy_cross(along, wendi_xy_sub(point, cone->ends[WENDI_RIGHT]));
    return behind <= 0 ? point
                       : wendi_xy_step(point, wendi_xy_left(along),
                                       -2 * behind / wendi_xy_dot(along, along));
}

wendi_estimate wendi_estimate_side(const wendi_guide* guide, const wendi_navmesh* mesh,
                                   const wendi_cone* cone, wendi_side exit) {
    const wendi_navmesh_landmarks* ends[2] = {
        &mesh->landmarks[wendi_side_vertex(mesh, exit)],
        &mesh->landmarks[wendi_side_vertex(mesh, wendi_next_side(exit))]};
    double reached[2] = {wendi_cone_end_distance(cone, WENDI_RIGHT),
                         wendi_cone_end_distance(cone, WENDI_LEFT)};
    double doubt = SIDE_DOUBT * wendi_xy_distance(cone->ends[0], cone->ends[1]);
    least_totals least = {INFINITY, INFINITY};
    wendi_estimate found = {
        .crossing = wendi_xy_nearest(cone->ends[0], cone->ends[1], guide->targets->point)};
    for (uint32_t i = 0; i < guide->target_count; i++) {
        const wendi_target* target = &guide->targets[i];
        double total = wendi_cone_distance(cone, put_beyond(cone, target->point));
        if (i == 0) found.straight = total;
        double round =
            wendi_min_f64(reached[0] + landmark_bound(mesh, ends[0], &target->landmarks),
                          reached[1] + landmark_bound(mesh, ends[1], &target->landmarks));
        note_total(&least, ends[0], target, wendi_max_f64(total, round - doubt) + target->rest);
    }
    double best = best_total(least);
    double behind = wendi_min_f64(wendi_min_f64(reached[0], reached[1]), best);
    found.priority = behind + WEIGHT * (best - behind);
    return found;
}

double wendi_estimate_link(const wendi_guide* guide, const wendi_navmesh* mesh,
                           const wendi_link* link) {
    wendi_target exit = target_at(mesh, link->triangles[1], wendi_link_end(link, 1));
    least_totals least = {INFINITY, INFINITY};
    for (const wendi_target* target = guide->targets; target < guide->targets + guide->target_count;
         target++)
        note_total(&least, &exit.landmarks, target,
                   distance_between(mesh, &exit, target) + target->rest);
    return WEIGHT * best_total(least);
}

wendi_heading wendi_estimate_triangle(const wendi_guide* guide, const wendi_navmesh* mesh,
                                      uint32_t triangle) {
    const uint32_t* corners = mesh->triangles[triangle].corners;
    wendi_heading best = {guide->targets->point, 0};
    least_totals least = {INFINITY, INFINITY};
    for (const wendi_target* target = guide->targets; target < guide->targets + guide->target_count;
         target++) {
        double excess = INFINITY, distance = 0, before = best_total(least);
        for (uint32_t k = 0; k < 3; k++) {
            distance =
                wendi_xy_distance(wendi_xy_at(mesh->vertices[corners[k]].spot), target->point);
            excess = wendi_min_f64(
                excess,
                landmark_bound(mesh, &mesh->landmarks[corners[k]], &target->landmarks) - distance);
        }
        excess = wendi_max_f64(excess, 0) + target->rest;
        note_total(&least, &mesh->landmarks[corners[0]], target, distance + excess);
        if (best_total(least) != before) best = (wendi_heading){target->point, excess};
    }
    return best;
}
