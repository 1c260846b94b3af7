#include "bake/floors/patches.h"

#include "bake/floors/sheet.h"

#include <stdlib.h>

// A large soup's edges are matched in shares, by their lesser names, so that the tables for it stay
// well below the soup's own size.
enum { MOST_UNSHARED_TRIANGLES = 1 << 16, SHARES = 16, NAME_RUN_BITS = 8 };

typedef struct listed_side {
    uint64_t edge;    // its name, or 0 once a later side is on the same
    uint32_t way;     // twice its corner, plus one if it runs from the lesser name
    uint32_t earlier; // in the list and on the same edge, plus one
} listed_side;

typedef struct waiting_side {
    uint32_t corner, part;
} waiting_side;

typedef struct finder {
    wendi_pool* pool;
    wendi_patches* patches;
    const wendi_soup* soup;
    uint32_t part;
    uint32_t* faces;
    uint32_t* names;      // of each vertex; equal names are one point
    bool has_seams;       // so far as the names go
    bool* is_aside;       // by triangle: it has a patch or no area
    wendi_face_sets sets; // of the triangles
    uint32_t* slots;      // a hash table of listed sides or of vertices, each plus one
    uint32_t slot_bits;
    WENDI_ARRAY(listed_side) sides; // of one share
    WENDI_ARRAY(waiting_side) waiting;
    wendi_indices found;
} finder;

static uint32_t vertex_at(const finder* f, uint32_t corner) {
    return f->soup->triangles.items[corner / 3].at[corner % 3];
}

static uint32_t name_at(const finder* f, uint32_t corner) {
    return f->names[vertex_at(f, corner)];
}

static wendi_exact point_at(const finder* f, uint32_t corner) {
    return f->soup->vertices.items[vertex_at(f, corner)];
}

static uint64_t edge_name(uint32_t from, uint32_t to) {
    return (uint64_t)wendi_min_u32(from, to) << 32 | wendi_max_u32(from, to);
}

static bool make_slots(finder* f, uint32_t keys) {
    f->slot_bits = wendi_highest_bit(keys + keys / 4 + 1) + 1;
    f->slots = WENDI_NEW(f->pool, uint32_t, (size_t)1 << f->slot_bits);
    return f->slots;
}

static size_t first_slot(const finder* f, uint64_t key) {
    return (size_t)(key * 0x9E3779B97F4A7C15ULL >> (64 - f->slot_bits));
}

static size_t next_slot(const finder* f, size_t slot) {
    return (slot + 1) & (((size_t)1 << f->slot_bits) - 1);
}

static bool list_sides(finder* f, uint32_t share, uint32_t share_count) {
    f->sides.count = 0;
    for (uint32_t i = 0; i < f->soup->triangles.count; i++) {
        if (f->is_aside[i]) continue;
        const uint32_t* at = f->soup->triangles.items[i].at;
        const uint32_t names[4] = {f->names[at[0]], f->names[at[1]], f->names[at[2]],
                                   f->names[at[0]]};
        for (uint32_t k = 0; k < 3; k++) {
            uint64_t edge = edge_name(names[k], names[k + 1]);
            if ((edge >> (32 + NAME_RUN_BITS) & (share_count - 1)) == share &&
                !WENDI_PUSH(f->pool, f->sides,
                            (listed_side){edge, 2 * (3 * i + k) + (names[k] < names[k + 1]), 0}))
                return false;
        }
    }
    return true;
}

static bool match_sides(finder* f) {
    listed_side* sides = f->sides.items;
    if (!make_slots(f, f->sides.count)) return false;
    for (uint32_t i = 0; i < f->sides.count; i++) {
        size_t slot = first_slot(f, sides[i].edge);
        while (f->slots[slot] && sides[f->slots[slot] - 1].edge != sides[i].edge)
            slot = next_slot(f, slot);
        sides[i].earlier = f->slots[slot];
        if (sides[i].earlier) sides[sides[i].earlier - 1].edge = 0;
        f->slots[slot] = i + 1;
    }
    wendi_release(f->pool, f->slots);
    return true;
}

static wendi_tree_box tree_box(wendi_exact low, wendi_exact high) {
    return (wendi_tree_box){{(float)low.at[0], (float)low.at[1], (float)low.at[2]},
                            {(float)high.at[0], (float)high.at[1], (float)high.at[2]}};
}

// Sets `*last` to the last part that may have the edge, if any but this one may. Every part that
// has the edge finds the same.
static bool find_last_part(finder* f, uint32_t corner, uint32_t* last) {
    wendi_exact from = point_at(f, corner), to = point_at(f, wendi_next_edge(corner));
    if (!wendi_find_boxes(f->pool, &f->patches->tree, tree_box(from, from), &f->found))
        return false;
    for (uint32_t i = 0; i < f->found.count; i++) {
        uint32_t other = f->found.items[i];
        const wendi_part* part = &f->patches->parts->items[other];
        if (other != f->part && wendi_part_may_have(part, from) && wendi_part_may_have(part, to))
            *last = wendi_max_u32(*last == WENDI_NONE ? f->part : *last, other);
    }
    return true;
}

static bool join_at_edge(finder* f, uint32_t newest) {
    const listed_side* sides = f->sides.items;
    uint32_t last_part = WENDI_NONE;
    if (f->has_seams && !find_last_part(f, sides[newest].way / 2, &last_part)) return false;
    f->found.count = 0;
    for (uint32_t i = newest + 1; i; i = sides[i - 1].earlier) {
        uint32_t corner = sides[i - 1].way / 2;
        uint32_t side = corner / 3 * 4 + sides[i - 1].way % 2;
        if (last_part == WENDI_NONE
                ? !WENDI_PUSH(f->pool, f->found, side)
                : !WENDI_PUSH(f->pool, f->waiting, (waiting_side){corner, last_part}))
            return false;
    }
    return wendi_join_at_edge(f->pool, &f->sets, f->found.items, f->found.count);
}

static bool join_triangles(finder* f) {
    uint32_t count = f->soup->triangles.count;
    wendi_make_sets(f->sets.parents.items, 2 * count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = name_at(f, 3 * i), b = name_at(f, 3 * i + 1), c = name_at(f, 3 * i + 2);
        f->is_aside[i] = f->faces[i] != WENDI_OPEN_PATCH || a == b || b == c || c == a;
        if (f->is_aside[i]) wendi_open_face(&f->sets, 2 * i);
    }
    uint32_t share_count = count > MOST_UNSHARED_TRIANGLES ? SHARES : 1;
    for (uint32_t share = 0; share < share_count; share++) {
        if (!list_sides(f, share, share_count) || !match_sides(f)) return false;
        for (uint32_t i = 0; i < f->sides.count; i++)
            if (f->sides.items[i].edge && !join_at_edge(f, i)) return false;
    }
    return true;
}

static bool add_patch(wendi_patches* patches) {
    wendi_indices* parents = &patches->sets.parents;
    uint32_t front = parents->count;
    return WENDI_PUSH(patches->pool, *parents, front) &&
           WENDI_PUSH(patches->pool, *parents, front + 1);
}

static bool collect_patches(const finder* f) {
    for (uint32_t i = 0; i < f->soup->triangles.count; i++) {
        if (wendi_is_open_face(&f->sets, 2 * i)) continue;
        uint32_t root = wendi_find_set(f->sets.parents.items, 2 * i);
        f->faces[i] =
            root == 2 * i ? f->patches->sets.parents.count : f->faces[root / 2] ^ root % 2;
        if (root == 2 * i && !add_patch(f->patches)) return false;
    }
    return true;
}

static bool name_by_position(finder* f) {
    const wendi_exact* points = f->soup->vertices.items;
    if (!make_slots(f, f->soup->vertices.count)) return false;
    for (uint32_t i = 0; i < f->soup->vertices.count; i++) {
        size_t slot = first_slot(f, wendi_hash_point(points[i]));
        while (f->slots[slot] && !wendi_is_same_point(points[i], points[f->slots[slot] - 1]))
            slot = next_slot(f, slot);
        if (!f->slots[slot]) f->slots[slot] = i + 1;
        f->names[i] = f->slots[slot] - 1;
    }
    wendi_release(f->pool, f->slots);
    f->has_seams = f->patches->parts->count > 1;
    return true;
}

// Gives every vertex its own name, and returns whether triangles share any.
static bool name_by_index(finder* f) {
    bool are_shared = false;
    for (uint32_t i = 0; i < f->soup->triangles.count; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t* name = &f->names[f->soup->triangles.items[i].at[k]];
            are_shared |= *name != 0;
            *name = 1;
        }
    }
    for (uint32_t i = 0; i < f->soup->vertices.count; i++) f->names[i] = i;
    return are_shared;
}

static int compare_points(wendi_exact a, wendi_exact b) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (a.at[axis] != b.at[axis]) return a.at[axis] < b.at[axis] ? -1 : 1;
    return 0;
}

static int compare_seams(const void* first, const void* second) {
    const wendi_seam_side *a = first, *b = second;
    int order = compare_points(a->ends[0], b->ends[0]);
    return order ? order : compare_points(a->ends[1], b->ends[1]);
}

// What this part cannot settle becomes a matter of patches.
static bool hand_on(const finder* f) {
    wendi_patches* patches = f->patches;
    for (uint32_t i = 0; i < f->sets.crowded.count; i++) {
        uint32_t side = f->sets.crowded.items[i];
        if (side != WENDI_NONE) side = 2 * f->faces[side / 4] + side % 2;
        if (side / 2 != WENDI_OPEN_PATCH && !WENDI_PUSH(patches->pool, patches->sets.crowded, side))
            return false;
    }
    for (uint32_t i = 0; i < f->waiting.count; i++) {
        uint32_t corner = f->waiting.items[i].corner;
        wendi_exact from = point_at(f, corner), to = point_at(f, wendi_next_edge(corner));
        bool runs_up = compare_points(from, to) < 0;
        wendi_seam_side seam = {{runs_up ? from : to, runs_up ? to : from},
                                2 * f->faces[corner / 3] + runs_up};
        if (!WENDI_PUSH(patches->pool, patches->seams[f->waiting.items[i].part], seam))
            return false;
    }
    return true;
}

static bool join_at_seams(finder* f) {
    wendi_patches* patches = f->patches;
    wendi_seam_sides seams = patches->seams[f->part];
    if (seams.count > 0) qsort(seams.items, seams.count, sizeof *seams.items, compare_seams);
    f->found.count = 0;
    for (uint32_t i = 0; i < seams.count; i++) {
        if (!WENDI_PUSH(f->pool, f->found, seams.items[i].side)) return false;
        if (i + 1 < seams.count && compare_seams(&seams.items[i], &seams.items[i + 1]) == 0)
            continue;
        if (!wendi_join_at_edge(patches->pool, &patches->sets, f->found.items, f->found.count))
            return false;
        f->found.count = 0;
    }
    wendi_release(patches->pool, seams.items);
    return true;
}

bool wendi_begin_patches(wendi_pool* pool, const wendi_parts* parts, wendi_patches* patches) {
    *patches = (wendi_patches){
        .pool = pool, .parts = parts, .seams = WENDI_NEW(pool, wendi_seam_sides, parts->count)};
    if (!patches->seams || !add_patch(patches)) return false;
    wendi_open_face(&patches->sets, WENDI_OPEN_PATCH);
    if (parts->count == 1) return true;
    wendi_tree_box* boxes = WENDI_NEW(pool, wendi_tree_box, parts->count);
    if (!boxes) return false;
    for (uint32_t i = 0; i < parts->count; i++)
        if (parts->items[i].triangle_count > 0)
            boxes[i] = tree_box(parts->items[i].bounds.low, parts->items[i].bounds.high);
    return wendi_build_box_tree(pool, boxes, parts->count, &patches->tree);
}

bool wendi_add_patches(wendi_pool* scratch, wendi_patches* patches, const wendi_soup* soup,
                       uint32_t part, uint32_t* faces) {
    uint32_t count = soup->triangles.count;
    finder f = {.pool = scratch,
                .patches = patches,
                .soup = soup,
                .part = part,
                .names = WENDI_NEW(scratch, uint32_t, soup->vertices.count),
                .is_aside = WENDI_NEW(scratch, bool, count),
                .sets.parents.items = WENDI_NEW(scratch, uint32_t, 2 * (size_t)count)};
    f.faces = faces;
    if (!f.names || !f.is_aside || !f.sets.parents.items) return false;
    // Shared indices come first, so that whatever touches a closed mesh cannot open it.
    if (name_by_index(&f)) {
        if (!join_triangles(&f)) return false;
        wendi_join_at_crowded_edges(&f.sets);
        if (!collect_patches(&f)) return false;
    }
    return name_by_position(&f) && join_triangles(&f) && collect_patches(&f) && hand_on(&f) &&
           join_at_seams(&f);
}
