#include "bake/floors/face_sets.h"

#define SET_ASIDE (WENDI_NONE - 1)

static void join(const wendi_face_sets* sets, uint32_t side, uint32_t other, bool disagree) {
    uint32_t face = side / 2, next = other / 2 ^ disagree;
    wendi_unite_sets(sets->parents.items, face, next);
    wendi_unite_sets(sets->parents.items, face ^ 1, next ^ 1);
}

bool wendi_join_at_edge(wendi_pool* pool, wendi_face_sets* sets, const uint32_t* sides,
                        uint32_t count) {
    if (count == 1) wendi_open_face(sets, sides[0] / 2);
    if (count == 2) join(sets, sides[0], sides[1], sides[0] % 2 == sides[1] % 2);
    if (count <= 2) return true;
    for (uint32_t i = 0; i < count; i++)
        if (!WENDI_PUSH(pool, sets->crowded, sides[i])) return false;
    return WENDI_PUSH(pool, sets->crowded, WENDI_NONE);
}

// Two faces at an edge continue each other in any winding. More do so only where solids touch,
// which leaves as many running each way. Returns where the list ends.
static const uint32_t* join_at_crowded_edge(const wendi_face_sets* sets, const uint32_t* list) {
    uint32_t count = 0, upward = 0, first = WENDI_NONE;
    for (const uint32_t* side = list; *side != WENDI_NONE; side++) {
        if (*side == SET_ASIDE) continue;
        count++;
        upward += *side % 2;
    }
    for (; *list != WENDI_NONE; list++) {
        if (*list == SET_ASIDE) continue;
        if (count != 2 && 2 * upward != count)
            wendi_open_face(sets, *list / 2);
        else if (first == WENDI_NONE)
            first = *list;
        else
            join(sets, first, *list, 2 * upward != count);
    }
    return list;
}

void wendi_join_at_crowded_edges(wendi_face_sets* sets) {
    uint32_t* sides = sets->crowded.items;
    // A loose sheet that ends on a solid does not open it.
    for (uint32_t i = 0; i < sets->crowded.count; i++)
        if (sides[i] != WENDI_NONE && wendi_is_open_face(sets, sides[i] / 2)) sides[i] = SET_ASIDE;
    for (uint32_t i = 0; i < sets->crowded.count; i++)
        i = (uint32_t)(join_at_crowded_edge(sets, &sides[i]) - sides);
    sets->crowded.count = 0;
}
