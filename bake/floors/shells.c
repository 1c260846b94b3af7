#include "bake/floors/shells.h"

#include "bake/core/union_find.h"
#include "bake/floors/sheet.h"

#include <string.h>

// A large soup's edges are matched in parts, by their lesser names, so that the tables for it stay
// well below the soup's own size.
enum { MOST_UNPARTED_TRIANGLES = 1 << 16, PARTS = 16, NAME_RUN_BITS = 8 };

typedef struct listed_side {
    uint64_t edge; // its name, or 0 once a later side is on the same
    uint32_t side;
    uint32_t earlier; // in the list and on the same edge, plus one
} listed_side;

typedef struct measure {
    wendi_exact origin;
    double volume;
    double agreeing_area; // less that of the flipped faces
    uint32_t face_count;
} measure;

typedef struct finder {
    wendi_pool* pool;
    const wendi_soup* soup;
    wendi_shells* shells;
    WENDI_ARRAY(measure) measures;
    uint32_t* names; // of each vertex; equal names are one point
    bool* is_aside;  // by triangle: it has a shell or no area; later, its sheet has a free edge
    // A union-find of the triangles' fronts (even) and backs (odd). A closed shell has an inside
    // and an outside; in an open one they are the same set.
    uint32_t* sets;
    uint32_t* slots; // a hash table of listed sides or of vertices, each plus one
    uint32_t slot_bits;
    WENDI_ARRAY(listed_side) sides; // of one part
    wendi_indices crowded;          // the sides on each edge that has over two, and then WENDI_NONE
} finder;

static uint32_t name_at(const finder* f, uint32_t side) {
    return f->names[f->soup->triangles.items[side / 3].at[side % 3]];
}

static bool runs_up(const finder* f, uint32_t side) {
    return name_at(f, side) < name_at(f, wendi_next_edge(side));
}

static uint64_t edge_name(uint32_t from, uint32_t to) {
    return (uint64_t)wendi_min_u32(from, to) << 32 | wendi_max_u32(from, to);
}

static void join(const finder* f, uint32_t a, uint32_t b, bool disagree) {
    wendi_unite_sets(f->sets, 2 * a, 2 * b + disagree);
    wendi_unite_sets(f->sets, 2 * a + 1, 2 * b + !disagree);
}

static void open_shell(const finder* f, uint32_t triangle) {
    wendi_unite_sets(f->sets, 2 * triangle, 2 * triangle + 1);
}

static bool is_open(const finder* f, uint32_t triangle) {
    return wendi_find_set(f->sets, 2 * triangle) == wendi_find_set(f->sets, 2 * triangle + 1);
}

// Two faces at an edge continue each other in any winding. More do so only where solids touch,
// which leaves as many running each way. A loose sheet that ends on a solid does not open it.
// Returns where the list ends.
static const uint32_t* join_at_crowded_edge(const finder* f, const uint32_t* list) {
    uint32_t count = 0, upward = 0, first = WENDI_NONE;
    for (const uint32_t* side = list; *side != WENDI_NONE; side++) {
        if (f->is_aside[*side / 3]) continue;
        count++;
        upward += runs_up(f, *side);
    }
    for (; *list != WENDI_NONE; list++) {
        uint32_t triangle = *list / 3;
        if (f->is_aside[triangle]) continue;
        if (count != 2 && 2 * upward != count)
            open_shell(f, triangle);
        else if (first == WENDI_NONE)
            first = triangle;
        else
            join(f, first, triangle, 2 * upward != count);
    }
    return list;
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

static bool list_sides(finder* f, uint32_t part, uint32_t part_count) {
    f->sides.count = 0;
    for (uint32_t i = 0; i < f->soup->triangles.count; i++) {
        if (f->is_aside[i]) continue;
        const uint32_t* at = f->soup->triangles.items[i].at;
        const uint32_t names[4] = {f->names[at[0]], f->names[at[1]], f->names[at[2]],
                                   f->names[at[0]]};
        for (uint32_t k = 0; k < 3; k++) {
            uint64_t edge = edge_name(names[k], names[k + 1]);
            if ((edge >> (32 + NAME_RUN_BITS) & (part_count - 1)) == part &&
                !WENDI_PUSH(f->pool, f->sides, (listed_side){edge, 3 * i + k, 0}))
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

// Crowded edges are left until all the others are known.
static bool join_at_edge(finder* f, uint32_t last) {
    const listed_side *sides = f->sides.items, *own = &sides[last];
    if (!own->earlier) {
        open_shell(f, own->side / 3);
        return true;
    }
    const listed_side* other = &sides[own->earlier - 1];
    if (!other->earlier) {
        join(f, own->side / 3, other->side / 3, runs_up(f, own->side) == runs_up(f, other->side));
        return true;
    }
    for (uint32_t i = last + 1; i; i = sides[i - 1].earlier)
        if (!WENDI_PUSH(f->pool, f->crowded, sides[i - 1].side)) return false;
    return WENDI_PUSH(f->pool, f->crowded, WENDI_NONE);
}

static bool join_triangles(finder* f) {
    uint32_t count = f->soup->triangles.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = name_at(f, 3 * i), b = name_at(f, 3 * i + 1), c = name_at(f, 3 * i + 2);
        f->is_aside[i] = f->shells->faces[i] != WENDI_NONE || a == b || b == c || c == a;
        if (f->is_aside[i]) open_shell(f, i);
    }
    f->crowded.count = 0;
    uint32_t part_count = count > MOST_UNPARTED_TRIANGLES ? PARTS : 1;
    for (uint32_t part = 0; part < part_count; part++) {
        if (!list_sides(f, part, part_count) || !match_sides(f)) return false;
        for (uint32_t i = 0; i < f->sides.count; i++)
            if (f->sides.items[i].edge && !join_at_edge(f, i)) return false;
    }
    for (uint32_t i = 0; i < count; i++) f->is_aside[i] = is_open(f, i);
    for (uint32_t i = 0; i < f->crowded.count; i++)
        i = (uint32_t)(join_at_crowded_edge(f, &f->crowded.items[i]) - f->crowded.items);
    return true;
}

static bool add_face(finder* f, uint32_t index, uint32_t root, bool is_flipped) {
    wendi_shells* shells = f->shells;
    wendi_triangle triangle = wendi_soup_triangle(f->soup, index);
    uint32_t shell = root == index ? shells->all.count : wendi_shell_face_of(shells, root).shell;
    if (root == index &&
        (!WENDI_PUSH(f->pool, shells->all, (wendi_shell){.bounds = wendi_no_bounds()}) ||
         !WENDI_PUSH(f->pool, f->measures, (measure){.origin = triangle.corners[0]})))
        return false;
    shells->faces[index] = 2 * shell + is_flipped;
    for (uint32_t k = 0; k < 3; k++)
        wendi_bounds_add(&shells->all.items[shell].bounds, triangle.corners[k]);
    measure* sum = &f->measures.items[shell];
    wendi_exact normal = wendi_triangle_normal(&triangle);
    double sign = is_flipped ? -1 : 1;
    sum->volume +=
        sign * wendi_exact_dot(normal, wendi_exact_sub(triangle.corners[0], sum->origin));
    sum->agreeing_area += sign * wendi_exact_length(normal);
    sum->face_count++;
    return true;
}

static bool collect_shells(finder* f) {
    uint32_t count = f->soup->triangles.count;
    f->sets = WENDI_NEW(f->pool, uint32_t, 2 * (size_t)count);
    if (!f->sets) return false;
    wendi_make_sets(f->sets, 2 * count);
    if (!join_triangles(f)) return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t root = wendi_find_set(f->sets, 2 * i);
        if (!is_open(f, i) && !add_face(f, i, root / 2, root & 1)) return false;
    }
    wendi_release(f->pool, f->sets);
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

static bool lies_in_boxes(const wendi_soup* soup, const wendi_bounds* bounds) {
    wendi_exact middle = wendi_exact_lerp(bounds->low, bounds->high, 0.5);
    bool is_inside = wendi_soup_is_solid_at(soup, middle);
    for (uint32_t i = 0; i < 8 && is_inside; i++) {
        wendi_exact corner;
        for (uint32_t axis = 0; axis < 3; axis++)
            corner.at[axis] = (i >> axis & 1 ? bounds->high : bounds->low).at[axis];
        is_inside = wendi_soup_is_solid_at(soup, wendi_exact_lerp(middle, corner, 0.25));
    }
    return is_inside;
}

// A shell round all the rest of the level is its sky or its outer walls, however it is wound.
static void tell_rooms_from_solids(const finder* f) {
    if (f->measures.count == 0) return;
    wendi_bounds level = wendi_no_bounds();
    for (uint32_t i = 0; i < f->soup->triangles.count; i++)
        for (uint32_t k = 0; k < 3; k++)
            wendi_bounds_add(&level, f->soup->vertices.items[f->soup->triangles.items[i].at[k]]);
    uint32_t inward_faces = 0;
    for (uint32_t i = 0; i < f->measures.count; i++) {
        const measure* sum = &f->measures.items[i];
        f->shells->all.items[i].is_room = sum->volume * sum->agreeing_area < 0;
        f->shells->all.items[i].is_inside_out = sum->volume < 0;
        if (f->shells->all.items[i].is_room) inward_faces += sum->face_count;
    }
    for (uint32_t i = 0; i < f->measures.count; i++) {
        wendi_shell* shell = &f->shells->all.items[i];
        shell->is_room |= inward_faces == 0 && wendi_shell_encloses(shell, &level) &&
                          f->measures.items[i].face_count < f->soup->triangles.count;
        shell->is_room = shell->is_room && !lies_in_boxes(f->soup, &shell->bounds);
    }
}

bool wendi_find_shells(wendi_pool* pool, const wendi_soup* soup, wendi_shells* shells) {
    uint32_t count = soup->triangles.count;
    *shells = (wendi_shells){.faces = WENDI_NEW(pool, uint32_t, count)};
    finder f = {.pool = pool,
                .soup = soup,
                .shells = shells,
                .names = WENDI_NEW(pool, uint32_t, soup->vertices.count),
                .is_aside = WENDI_NEW(pool, bool, count)};
    if (!shells->faces || !f.names || !f.is_aside) return false;
    memset(shells->faces, 0xFF, count * sizeof *shells->faces);
    // Shared indices come first, so that whatever touches a closed part cannot open it.
    if (name_by_index(&f) && !collect_shells(&f)) return false;
    if (!name_by_position(&f) || !collect_shells(&f)) return false;
    tell_rooms_from_solids(&f);
    WENDI_RELEASE(pool, f.names, f.is_aside, f.sides.items, f.crowded.items, f.measures.items);
    return true;
}
