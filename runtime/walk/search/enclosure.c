// A search from the start would have to exhaust the level to learn that a portal has shut the goal
// in. A flood from the goal learns it from the goal's room alone.
#include "runtime/walk/search/channel.h"

#include <string.h>

enum { MOST_LINKS = 8 };

// The triangles reached, in order, and a hash set of them that is at most half full.
typedef struct flood {
    uint32_t *reached, *slots;
    uint32_t count, slot_mask;
} flood;

// Where a triangle is in the set, or would go.
static uint32_t* slot_for(const flood* state, uint32_t triangle) {
    uint32_t at = triangle * 0x9E3779B1U >> 16 & state->slot_mask;
    while (state->slots[at] != WENDI_NONE && state->slots[at] != triangle)
        at = (at + 1) & state->slot_mask;
    return &state->slots[at];
}

static void reach(flood* state, uint32_t triangle) {
    uint32_t* slot = slot_for(state, triangle);
    if (*slot == WENDI_NONE) *slot = state->reached[state->count++] = triangle;
}

static bool is_reached(const flood* state, uint32_t triangle) {
    return *slot_for(state, triangle) == triangle;
}

// Goes back along one open link that leads in from outside, if there is any.
static void follow_link_back(wendi_walk_search* walk, flood* state) {
    const wendi_navmesh* mesh = walk->query.mesh;
    uint32_t count = state->count;
    for (uint32_t i = 0; i < mesh->link_count && state->count == count; i++) {
        const wendi_link* link = &mesh->links[i];
        walk->work.spent += WENDI_ENCLOSURE_LINK_CYCLES;
        if (wendi_link_cost(&walk->query, link) < INFINITY && is_reached(state, link->triangles[1]))
            reach(state, link->triangles[0]);
    }
}

bool wendi_goal_is_enclosed(wendi_walk_search* walk, uint32_t most_triangles) {
    const wendi_portal_test* portals = &walk->portals;
    if (most_triangles > walk->flood_capacity) return false;
    flood state = {walk->flood, walk->flood + most_triangles, 0, 2 * most_triangles - 1};
    memset(state.slots, 0xFF, 2 * sizeof *state.slots * most_triangles);
    reach(&state, walk->goal.triangle);
    for (uint32_t done = 0, rounds = 0; done < state.count; done++) {
        uint32_t triangle = state.reached[done];
        walk->work.spent += WENDI_ENCLOSURE_TRIANGLE_CYCLES;
        if (triangle == walk->start.triangle || state.count + 3 > most_triangles) return false;
        for (wendi_side side = 4 * triangle; (side & 3) < 3; side++)
            if (wendi_may_cross(portals, side, wendi_side_spot(&portals->mesh, side),
                                wendi_side_spot(&portals->mesh, wendi_next_side(side))))
                reach(&state, wendi_across(&portals->mesh, side) >> 2);
        if (done + 1 < state.count) continue;
        if (rounds++ == MOST_LINKS) return false;
        follow_link_back(walk, &state);
    }
    return true;
}
