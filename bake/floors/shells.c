#include "bake/floors/shells.h"

#include "bake/core/union_find.h"
#include "bake/floors/sheet.h"

#include <string.h>

typedef struct member {
    bool is_loose;        // part of a sheet that has a free edge
    uint8_t upward_sides; // bits for those that run to a greater name
    uint8_t last_sides;   // likewise, for those that start their edge's list
} member;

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
    member* members;
    // A union-find of the triangles' fronts (even) and backs (odd). A closed shell has an inside
    // and an outside; in an open one they are the same set.
    uint32_t* sets;
    uint32_t* slots; // a hash table of sides or of vertices, each plus one
    uint32_t slot_bits;
    uint32_t* others; // for each side, an earlier one on the same edge, plus one
} finder;

static uint32_t name_at(const finder* f, uint32_t side) {
    return f->names[f->soup->triangles.items[side / 3].at[side % 3]];
}

static bool runs_up(const finder* f, uint32_t side) {
    return f->members[side / 3].upward_sides >> side % 3 & 1;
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
static void join_at_crowded_edge(finder* f, uint32_t list) {
    uint32_t count = 0, upward = 0, first = WENDI_NONE;
    for (uint32_t i = list; i; i = f->others[i - 1]) {
        if (f->members[(i - 1) / 3].is_loose) continue;
        count++;
        upward += runs_up(f, i - 1);
    }
    for (uint32_t i = list; i; i = f->others[i - 1]) {
        uint32_t triangle = (i - 1) / 3;
        if (f->members[triangle].is_loose) continue;
        if (count != 2 && 2 * upward != count)
            open_shell(f, triangle);
        else if (first == WENDI_NONE)
            first = triangle;
        else
            join(f, first, triangle, 2 * upward != count);
    }
}

static size_t first_slot(const finder* f, uint64_t key) {
    return (size_t)(key * 0x9E3779B97F4A7C15ULL >> (64 - f->slot_bits));
}

static size_t next_slot(const finder* f, size_t slot) {
    return (slot + 1) & (((size_t)1 << f->slot_bits) - 1);
}

// Hashes the sides of the triangles that are in no shell yet.
static void list_edges(finder* f) {
    for (uint32_t i = 0; i < f->soup->triangles.count; i++) {
        const uint32_t* at = f->soup->triangles.items[i].at;
        const uint32_t names[3] = {f->names[at[0]], f->names[at[1]], f->names[at[2]]};
        bool is_out = f->shells->faces[i].shell != WENDI_NONE || names[0] == names[1] ||
                      names[1] == names[2] || names[2] == names[0];
        if (is_out) open_shell(f, i);
        f->members[i] = (member){false,
                                 (uint8_t)((names[0] < names[1]) | (names[1] < names[2]) << 1 |
                                           (names[2] < names[0]) << 2),
                                 is_out ? 0 : 7};
        for (uint32_t k = 0; k < 3 && !is_out; k++) {
            uint64_t name = edge_name(names[k], names[wendi_next_corner(k)]);
            size_t slot = first_slot(f, name);
            for (uint32_t held; (held = f->slots[slot]) != 0; slot = next_slot(f, slot))
                if (edge_name(name_at(f, held - 1), name_at(f, wendi_next_edge(held - 1))) == name)
                    break;
            uint32_t earlier = f->others[3 * i + k] = f->slots[slot];
            if (earlier)
                f->members[(earlier - 1) / 3].last_sides ^= (uint8_t)(1U << (earlier - 1) % 3);
            f->slots[slot] = 3 * i + k + 1;
        }
    }
}

static bool add_face(finder* f, uint32_t index, uint32_t root, bool is_flipped) {
    wendi_shells* shells = f->shells;
    wendi_triangle triangle = wendi_soup_triangle(f->soup, index);
    uint32_t shell = root == index ? shells->all.count : shells->faces[root].shell;
    if (root == index &&
        (!WENDI_PUSH(f->pool, shells->all, (wendi_shell){.bounds = wendi_no_bounds()}) ||
         !WENDI_PUSH(f->pool, f->measures, (measure){.origin = triangle.corners[0]})))
        return false;
    shells->faces[index] = (wendi_shell_face){shell, is_flipped};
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
    memset(f->slots, 0, sizeof *f->slots << f->slot_bits);
    wendi_make_sets(f->sets, 2 * f->soup->triangles.count);
    list_edges(f);
    uint32_t crowded_count = 0; // they take the place of the slots
    for (uint32_t i = 0; i < f->soup->triangles.count; i++) {
        for (uint32_t sides = f->members[i].last_sides; sides; sides &= sides - 1) {
            uint32_t side = 3 * i + wendi_lowest_bit(sides), other = f->others[side];
            if (!other)
                open_shell(f, i);
            else if (!f->others[other - 1])
                join(f, i, (other - 1) / 3, runs_up(f, side) == runs_up(f, other - 1));
            else
                f->slots[crowded_count++] = side + 1;
        }
    }
    for (uint32_t i = 0; i < f->soup->triangles.count; i++) f->members[i].is_loose = is_open(f, i);
    for (uint32_t i = 0; i < crowded_count; i++) join_at_crowded_edge(f, f->slots[i]);
    for (uint32_t i = 0; i < f->soup->triangles.count; i++) {
        uint32_t root = wendi_find_set(f->sets, 2 * i);
        if (!is_open(f, i) && !add_face(f, i, root / 2, root & 1)) return false;
    }
    return true;
}

static void name_by_position(finder* f) {
    const wendi_exact* points = f->soup->vertices.items;
    memset(f->slots, 0, sizeof *f->slots << f->slot_bits);
    for (uint32_t i = 0; i < f->soup->vertices.count; i++) {
        size_t slot = first_slot(f, wendi_hash_point(points[i]));
        while (f->slots[slot] && !wendi_is_same_point(points[i], points[f->slots[slot] - 1]))
            slot = next_slot(f, slot);
        if (!f->slots[slot]) f->slots[slot] = i + 1;
        f->names[i] = f->slots[slot] - 1;
    }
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
    uint32_t count = soup->triangles.count, keys = wendi_max_u32(3 * count, soup->vertices.count);
    uint32_t slot_bits = wendi_highest_bit(keys + keys / 4 + 1) + 1;
    *shells = (wendi_shells){.faces = WENDI_NEW(pool, wendi_shell_face, count)};
    finder f = {.pool = pool,
                .soup = soup,
                .shells = shells,
                .names = WENDI_NEW(pool, uint32_t, soup->vertices.count),
                .members = WENDI_NEW(pool, member, count),
                .sets = WENDI_NEW(pool, uint32_t, 2 * (size_t)count),
                .slots = WENDI_NEW(pool, uint32_t, (size_t)1 << slot_bits),
                .slot_bits = slot_bits,
                .others = WENDI_NEW(pool, uint32_t, 3 * count)};
    if (!shells->faces || !f.names || !f.members || !f.sets || !f.slots || !f.others) return false;
    for (uint32_t i = 0; i < count; i++) shells->faces[i].shell = WENDI_NONE;
    // Shared indices come first, so that whatever touches a closed part cannot open it.
    if (name_by_index(&f) && !collect_shells(&f)) return false;
    name_by_position(&f);
    if (!collect_shells(&f)) return false;
    tell_rooms_from_solids(&f);
    WENDI_RELEASE(pool, f.names, f.members, f.sets, f.slots, f.others, f.measures.items);
    return true;
}
