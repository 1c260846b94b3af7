#include "bake/surface/triangulate.h"

#include "platform/random.h"

typedef struct vertex_pair {
    uint32_t from, to;
} vertex_pair;

typedef struct mesher {
    wendi_pool* pool;
    wendi_editor* editor;
    const wendi_navmesh* mesh;
    WENDI_ARRAY(vertex_pair) in_way; // sides that cross the piece being inserted
    uint64_t seed;
} mesher;

static vertex_pair ends_of(const wendi_navmesh* mesh, wendi_side side) {
    return (vertex_pair){wendi_side_vertex(mesh, side),
                         wendi_side_vertex(mesh, wendi_next_side(side))};
}

// Positive if the spot is to the left of the line through two vertices.
static int64_t turn_to(const mesher* m, vertex_pair line, wendi_spot spot) {
    return wendi_turn(m->mesh->vertices[line.from].spot, m->mesh->vertices[line.to].spot, spot);
}

static wendi_spot apex_of(const mesher* m, wendi_side side) {
    return wendi_side_spot(m->mesh, wendi_previous_side(side));
}

// Trying the sides in a random order keeps the walk from going round in circles.
static uint32_t walk_to(mesher* m, uint32_t triangle, wendi_spot spot) {
    for (uint32_t tried = 0, first = 0; tried < 3;) {
        wendi_side side = 4 * triangle + (first + tried++) % 3;
        if (turn_to(m, ends_of(m->mesh, side), spot) >= 0) continue;
        triangle = wendi_across(m->mesh, side) >> 2;
        first = wendi_random_below(&m->seed, 3);
        tried = 0;
    }
    return triangle;
}

// A vertex on a side makes one triangle flat, and flipping its long side mends it.
static void insert_vertex(mesher* m, uint32_t vertex, uint32_t near) {
    wendi_spot spot = m->mesh->vertices[vertex].spot;
    uint32_t added = m->mesh->triangle_count;
    const uint32_t parts[3] = {walk_to(m, m->editor->vertex_sides[near] >> 2, spot), added,
                               added + 1};
    wendi_insert_vertex(m->editor, parts[0], vertex);
    for (uint32_t k = 0; k < 3; k++) {
        if (turn_to(m, ends_of(m->mesh, 4 * parts[k]), spot) == 0)
            wendi_flip(m->editor, 4 * parts[k]);
        else
            wendi_suspect_side(m->editor, 4 * parts[k]);
    }
    wendi_restore_delaunay(m->editor);
}

// Rounds of growing size, each along a Z curve, keep both the walks and the flips short.
static bool insert_vertices(mesher* m, uint32_t count) {
    uint64_t* order = WENDI_NEW(m->pool, uint64_t, count);
    if (!order) return false;
    for (uint32_t i = 0; i < count; i++) {
        wendi_spot spot = m->editor->vertices[i].spot;
        uint64_t round = 3 - wendi_lowest_bit(wendi_random(&m->seed) | 1U << 12) / 4;
        uint64_t place = wendi_morton((uint32_t)spot.x >> 15, (uint32_t)spot.y >> 15, 0);
        order[i] = round << 62 | place << 32 | i;
    }
    if (!wendi_sort(m->pool, order, count, 32)) return false;
    for (uint32_t i = 0; i < count; i++)
        insert_vertex(m, (uint32_t)order[i], i ? (uint32_t)order[i - 1] : count);
    wendi_release(m->pool, order);
    return true;
}

// Or WENDI_NONE. The far corners' fans are open, so sides are looked up from the lesser end.
static wendi_side side_between(const mesher* m, vertex_pair pair) {
    wendi_side first = m->editor->vertex_sides[wendi_min_u32(pair.from, pair.to)], side = first;
    while (ends_of(m->mesh, side).to != wendi_max_u32(pair.from, pair.to)) {
        side = wendi_turn_left(m->mesh, side);
        if (side == first) return WENDI_NONE;
    }
    return side;
}

static bool list_sides_in_way(mesher* m, vertex_pair piece) {
    wendi_side side = m->editor->vertex_sides[piece.from];
    while (turn_to(m, piece, wendi_side_spot(m->mesh, wendi_next_side(side))) >= 0 ||
           turn_to(m, piece, apex_of(m, side)) <= 0)
        side = wendi_turn_left(m->mesh, side);
    for (side = wendi_next_side(side); WENDI_PUSH(m->pool, m->in_way, ends_of(m->mesh, side));) {
        wendi_side other = wendi_across(m->mesh, side);
        int64_t turn = turn_to(m, piece, apex_of(m, other));
        if (turn == 0) return true;
        side = turn > 0 ? wendi_next_side(other) : wendi_previous_side(other);
    }
    return false;
}

// Flips a side if it can be. Returns whether it is out of the way.
static bool flip_aside(mesher* m, vertex_pair piece, vertex_pair* crossed) {
    wendi_side side = side_between(m, *crossed);
    if (!wendi_can_flip(m->mesh, side)) return false;
    int64_t near = turn_to(m, piece, apex_of(m, side)),
            far = turn_to(m, piece, apex_of(m, wendi_across(m->mesh, side)));
    wendi_flip(m->editor, side);
    m->editor->suspect_count = 0;
    *crossed = ends_of(m->mesh, (side & ~3U) + 2);
    return near == 0 || far == 0 || (near < 0) == (far < 0);
}

static bool insert_piece(mesher* m, vertex_pair piece) {
    if (side_between(m, piece) == WENDI_NONE && !list_sides_in_way(m, piece)) return false;
    while (m->in_way.count) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < m->in_way.count; i++)
            if (!flip_aside(m, piece, &m->in_way.items[i]))
                m->in_way.items[kept++] = m->in_way.items[i];
        m->in_way.count = kept;
    }
    return true;
}

uint32_t wendi_next_piece(const wendi_triangulation* made, wendi_side side, uint32_t piece) {
    vertex_pair ends = ends_of(&made->editor.mesh, side);
    piece = piece == WENDI_NONE ? made->first_pieces[ends.from] : made->next_pieces[piece];
    while (piece != WENDI_NONE && made->pieces[piece].to != ends.to)
        piece = made->next_pieces[piece];
    return piece;
}

// As wendi_restore_delaunay, but for the sides that are pieces.
static void restore_between_pieces(wendi_triangulation* made) {
    wendi_editor* editor = &made->editor;
    while (editor->suspect_count > 0) {
        wendi_side side = editor->suspects[--editor->suspect_count],
                   other = wendi_across(&editor->mesh, side);
        if (other != WENDI_NONE && wendi_circle_sign(&editor->mesh, side) > 0 &&
            wendi_next_piece(made, side, WENDI_NONE) == WENDI_NONE &&
            wendi_next_piece(made, other, WENDI_NONE) == WENDI_NONE)
            wendi_flip(editor, side);
    }
}

bool wendi_triangulate(wendi_pool* pool, const wendi_snapped* snapped, wendi_triangulation* made) {
    enum { SIDE = WENDI_LATTICE_SIDE };
    const wendi_spot far[3] = {{-SIDE, -SIDE}, {5 * SIDE, -SIDE}, {-SIDE, 5 * SIDE}};
    uint32_t count = snapped->spots.count;
    *made = (wendi_triangulation){.pieces = snapped->pieces.items,
                                  .first_pieces = WENDI_NEW(pool, uint32_t, count + 3),
                                  .next_pieces = WENDI_NEW(pool, uint32_t, snapped->pieces.count)};
    wendi_editor* editor = &made->editor;
    // One vertex's flips leave at most three suspects for each other vertex.
    if (!wendi_new_editor(pool, count + 3, 2 * count + 1, 3 * count + 16, editor) ||
        !made->first_pieces || !made->next_pieces)
        return false;
    for (uint32_t i = 0; i < count + 3; i++) {
        editor->vertices[i].spot = i < count ? snapped->spots.items[i] : far[i - count];
        made->first_pieces[i] = WENDI_NONE;
    }
    editor->mesh.vertex_count = count + 3;
    wendi_edit_triangle(editor, editor->mesh.triangle_count++,
                        (uint32_t[]){count, count + 1, count + 2},
                        (wendi_side[]){WENDI_NONE, WENDI_NONE, WENDI_NONE});
    mesher m = {.pool = pool, .editor = editor, .mesh = &editor->mesh};
    if (!insert_vertices(&m, count)) return false;
    for (uint32_t i = 0; i < snapped->pieces.count; i++) {
        wendi_snapped_piece piece = made->pieces[i];
        if (!insert_piece(&m, (vertex_pair){piece.from, piece.to})) return false;
        made->next_pieces[i] = made->first_pieces[piece.from];
        made->first_pieces[piece.from] = i;
    }
    do {
        editor->overflowed = false;
        for (uint32_t i = 0; i < 3 * editor->mesh.triangle_count; i++) {
            wendi_suspect_side(editor, i / 3 * 4 + i % 3);
            restore_between_pieces(made);
        }
    } while (editor->overflowed);
    wendi_release(pool, m.in_way.items);
    return true;
}

void wendi_triangulation_release(wendi_pool* pool, const wendi_triangulation* made) {
    wendi_editor_release(pool, &made->editor);
    WENDI_RELEASE(pool, made->first_pieces, made->next_pieces);
}
