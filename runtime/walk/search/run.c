#include "runtime/walk/search/run.h"

#define FULL_TRAIL (1ULL << 62)

// One hand of a cone, as seen from its root.
typedef struct flank {
    wendi_xy limit, end;
} flank;

// When the root moves, the corners between it and the side are forgotten, so distances can come out
// a little short.
WENDI_INLINE void pass_corner(wendi_way* way, wendi_xy* root, flank* own, flank* other,
                              uint32_t hand, uint32_t vertex, wendi_xy corner) {
    own->end = corner;
    way->ends[hand] = vertex;
    if (wendi_points_past(hand, own->limit, corner)) return;
    way->limits[hand] = vertex;
    while (wendi_points_past(!hand, other->limit, own->end)) {
        way->cone.root_distance += sqrt(wendi_xy_dot(other->limit, other->limit));
        *root = wendi_xy_step(*root, other->limit, 1);
        own->end = wendi_xy_sub(own->end, other->limit);
        other->limit = other->end = wendi_xy_sub(other->end, other->limit);
        way->limits[!hand] = way->ends[!hand];
    }
    own->limit = own->end;
}

static bool is_intact(const wendi_triangle_state* states, uint32_t first, uint32_t last) {
    for (uint32_t triangle = first; triangle <= last; triangle++)
        if (!states[triangle].is_baked || states[triangle].cover != WENDI_NONE) return false;
    return true;
}

// The leap that a way can take from the side that it has come in by, or WENDI_NONE.
WENDI_INLINE uint32_t find_leap(const wendi_portal_test* portals, size_t entry, uint32_t hand,
                                wendi_work* work) {
    if (!(portals->mesh.triangles[entry >> 2].pocket & WENDI_MAY_LEAP) ||
        hand != WENDI_EITHER_HAND || entry >> 2 >= portals->leap_end)
        return WENDI_NONE;
    uint32_t start = portals->leaps.starts[entry >> 2];
    if (start == WENDI_NONE) return start;
    const wendi_leap* leap = &portals->leaps.items[start / 2];
    uint32_t first = leap->entries[0] >> 2, last = leap->entries[1] >> 2;
    bool serves = leap->entries[start % 2] == entry && leap->width >= portals->leap_width &&
                  portals->last - first > last - first &&
                  portals->goal - leap->first_beside >= leap->beside_count;
    if (!serves) return WENDI_NONE;
    // With no overlay too, so that an empty one leaves limits and slices where they were.
    work->spent += (uint64_t)(last - first + 1) * WENDI_LEAP_CHECK_CYCLES;
    return !portals->states || is_intact(portals->states, first, last) ? start : WENDI_NONE;
}

WENDI_INLINE void pass_leap(const wendi_portal_test* portals, uint32_t start, wendi_way* way,
                            wendi_xy* root, flank* right, flank* left, wendi_work* work) {
    uint32_t count = portals->leaps.items[start / 2].corner_count;
    work->spent += WENDI_LEAP_CYCLES + (uint64_t)count * WENDI_LEAP_CORNER_CYCLES;
    for (const uint32_t *at = wendi_leap_corners(&portals->leaps, start), *end = at + count;
         at < end; at++) {
        wendi_xy corner = wendi_xy_sub(wendi_xy_at(portals->mesh.vertices[*at / 2].spot), *root);
        if (*at % 2 == WENDI_LEFT)
            pass_corner(way, root, left, right, WENDI_LEFT, *at / 2, corner);
        else
            pass_corner(way, root, right, left, WENDI_RIGHT, *at / 2, corner);
    }
}

WENDI_HOT bool wendi_follow_run(const wendi_portal_test* restrict portals,
                                const wendi_way* restrict from, uint32_t hand,
                                wendi_way* restrict to, wendi_work* restrict work) {
    static const uint8_t turns[4] = {1, 2, 0, 1};
    const wendi_navmesh* mesh = &portals->mesh;
    wendi_xy root = from->cone.root;
    flank right = {wendi_xy_sub(from->cone.limits[0], root),
                   wendi_xy_sub(from->cone.ends[0], root)},
          left = {wendi_xy_sub(from->cone.limits[1], root), wendi_xy_sub(from->cone.ends[1], root)};
    to->cone.root_distance = from->cone.root_distance;
    memcpy(to->limits, from->limits, sizeof to->limits);
    memcpy(to->ends, from->ends, sizeof to->ends);
    uint64_t trail = from->trail;
    size_t entry = from->entry;
    for (; trail < FULL_TRAIL; hand = WENDI_EITHER_HAND) {
        const wendi_navmesh_triangle* triangle = &mesh->triangles[entry >> 2];
        uint32_t start = find_leap(portals, entry, hand, work);
        if (start != WENDI_NONE) {
            entry = wendi_across(mesh, wendi_leap_exit(&portals->leaps, start));
            if (entry == WENDI_NONE || !wendi_may_visit(portals, (uint32_t)entry >> 2))
                return false;
            pass_leap(portals, start, to, &root, &right, &left, work);
            trail = 4 * trail + WENDI_LEAP;
            continue;
        }
        work->spent += WENDI_CHANNEL_STEP_CYCLES;
        size_t near = turns[entry & 3], far = turns[(entry & 3) + 1];
        if (hand == WENDI_EITHER_HAND &&
            (entry >> 2 == portals->last || triangle->first_link < portals->link_count))
            break;
        wendi_side by_right = triangle->across[far], by_left = triangle->across[near];
        if (hand == WENDI_LEFT) by_right = WENDI_NONE;
        if (hand == WENDI_RIGHT) by_left = WENDI_NONE;
        uint32_t vertex = triangle->corners[far];
        wendi_xy apex = wendi_xy_sub(wendi_xy_at(mesh->vertices[vertex].spot), root);
        if (wendi_may_enter(portals, by_left, right.end, apex)) {
            if (wendi_may_enter(portals, by_right, left.end, apex)) break;
            pass_corner(to, &root, &left, &right, WENDI_LEFT, vertex, apex);
            entry = by_left;
            trail = 4 * trail + near;
        } else if (wendi_may_enter(portals, by_right, left.end, apex)) {
            pass_corner(to, &root, &right, &left, WENDI_RIGHT, vertex, apex);
            entry = by_right;
            trail = 4 * trail + far;
        } else {
            return false;
        }
    }
    to->cone.root = root;
    to->cone.limits[0] = wendi_xy_step(root, right.limit, 1);
    to->cone.limits[1] = wendi_xy_step(root, left.limit, 1);
    to->cone.ends[0] = wendi_xy_step(root, right.end, 1);
    to->cone.ends[1] = wendi_xy_step(root, left.end, 1);
    to->entry = (wendi_side)entry;
    to->trail = trail;
    return true;
}
