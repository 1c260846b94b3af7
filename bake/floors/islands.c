// The faces of a solid have cut the floor inside it from the rest, so one point speaks for a whole
// island. It is inside a shell if the faces above it do not cancel out.
#include "bake/floors/islands.h"

#include "bake/core/union_find.h"

typedef struct island {
    double area, outline;
    int64_t largest;   // twice the area of the triangle that holds `waist`
    wendi_exact waist; // a point of the air above it
    bool is_dropped;
} island;

// Where the vertical above a waist passes through a shell.
typedef struct crossing {
    uint32_t next; // of the same island, plus one
    uint32_t shell;
    int32_t direction;
} crossing;

typedef struct census {
    wendi_pool* pool;
    const wendi_island_job* job;
    island* islands;
    uint32_t count;
    WENDI_ARRAY(crossing) crossings;
    uint32_t* firsts;  // of each island's crossings, plus one
    int32_t* windings; // for each shell; zero between uses
} census;

static void measure(const census* c, const wendi_sheet* sheet, const uint32_t* labels) {
    const wendi_floor_rules* rules = c->job->rules;
    for (uint32_t i = 0; i < sheet->triangle_count; i++) {
        island* own = &c->islands[labels[i]];
        wendi_spot at[3];
        for (uint32_t k = 0; k < 3; k++)
            at[k] = wendi_sheet_spot(sheet, sheet->edges[3 * i + k].from);
        for (uint32_t k = 0; k < 3; k++)
            if (sheet->edges[3 * i + k].twin == WENDI_NONE)
                own->outline += wendi_spot_distance(at[k], at[wendi_next_corner(k)]);
        int64_t twice = wendi_turn(at[0], at[1], at[2]);
        own->area += (double)twice / 2;
        if (twice <= own->largest) continue;
        own->largest = twice;
        // Odd fractions keep it from under an edge of the level.
        own->waist = (wendi_exact){{(at[0].x + at[1].x + at[2].x) / 3.0 + 0.1234567,
                                    (at[0].y + at[1].y + at[2].y) / 3.0 + 0.0765431,
                                    c->job->middles[i] + wendi_joining_height(rules)}};
    }
    // Of a strip, this is the width.
    for (island* own = c->islands; own < c->islands + c->count; own++)
        own->is_dropped = 2 * own->area < rules->foot * own->outline;
}

// 1 or -1 if a triangle is above the point, by the way that it faces; else 0.
static int32_t direction_above(const wendi_triangle* triangle, wendi_exact point) {
    const wendi_exact* at = triangle->corners;
    double volume = 0;
    int32_t sides = 0;
    for (uint32_t k = 0; k < 3; k++) {
        double turn = wendi_xy_turn(wendi_xy_of(point), wendi_xy_of(at[wendi_next_corner(k)]),
                                    wendi_xy_of(at[wendi_previous_corner(k)]));
        sides += (turn > 0) - (turn < 0);
        volume += turn * (at[k].at[2] - point.at[2]);
    }
    return volume * sides > 0 ? sides / 3 : 0;
}

static bool find_crossings(census* c) {
    const wendi_island_job* job = c->job;
    const wendi_surface* surface = job->surface;
    wendi_tree_box* boxes = WENDI_NEW(c->pool, wendi_tree_box, c->count);
    uint32_t *names = WENDI_NEW(c->pool, uint32_t, c->count), count = 0;
    if (!boxes || !names) return false;
    for (uint32_t i = 0; i < c->count; i++) {
        if (c->islands[i].is_dropped) continue;
        boxes[count] = wendi_box_round(&c->islands[i].waist, 1, 0, 0, 0);
        names[count++] = i;
    }
    wendi_box_tree tree;
    wendi_indices below = {0};
    if (!wendi_build_box_tree(c->pool, boxes, count, &tree)) return false;
    for (uint32_t index = 0; index < job->soup->triangles.count; index++) {
        wendi_shell_face face = wendi_shell_face_of(job->shells, index);
        if (face.shell == WENDI_NONE) continue;
        wendi_triangle triangle = wendi_soup_triangle(job->soup, index);
        if (wendi_triangle_normal(&triangle).at[surface->up_axis] == 0) continue;
        double depth = triangle.corners[0].at[surface->up_axis] -
                       job->shells->all.items[face.shell].bounds.low.at[surface->up_axis];
        for (uint32_t k = 0; k < 3; k++)
            triangle.corners[k] =
                wendi_onto_lattice(&surface->lattice, surface->up_axis, triangle.corners[k]);
        // Below a shell, its faces cancel out.
        wendi_tree_box box = wendi_box_round(triangle.corners, 3, 0, 0, 0);
        double bottom = triangle.corners[0].at[2] - depth / surface->lattice.unit;
        box.low[2] = (float)(bottom - 2);
        if (!wendi_find_boxes(c->pool, &tree, box, &below)) return false;
        for (uint32_t i = 0; i < below.count; i++) {
            uint32_t own = names[below.items[i]];
            int32_t direction = direction_above(&triangle, c->islands[own].waist);
            if (!direction || c->islands[own].waist.at[2] < bottom) continue;
            if (!WENDI_PUSH(c->pool, c->crossings,
                            (crossing){c->firsts[own], face.shell,
                                       face.is_flipped ? -direction : direction}))
                return false;
            c->firsts[own] = c->crossings.count;
        }
    }
    WENDI_RELEASE(c->pool, boxes, names, tree.items, below.items);
    return true;
}

// Whether the point whose windings are set lies in a room that is a hollow of `solid`.
static bool is_in_hollow(const census* c, uint32_t first, const wendi_shell* solid) {
    for (uint32_t i = first; i; i = c->crossings.items[i - 1].next) {
        uint32_t index = c->crossings.items[i - 1].shell;
        const wendi_shell* shell = &c->job->shells->all.items[index];
        if (c->windings[index] && shell->is_room && wendi_shell_encloses(solid, &shell->bounds))
            return true;
    }
    return false;
}

static bool is_buried(const census* c, uint32_t first) {
    const crossing* all = c->crossings.items;
    if (!all) return false;
    for (uint32_t i = first; i; i = all[i - 1].next)
        c->windings[all[i - 1].shell] += all[i - 1].direction;
    bool is_inside = false;
    for (uint32_t i = first; i && !is_inside; i = all[i - 1].next) {
        const wendi_shell* shell = &c->job->shells->all.items[all[i - 1].shell];
        is_inside =
            c->windings[all[i - 1].shell] && !shell->is_room && !is_in_hollow(c, first, shell);
    }
    for (uint32_t i = first; i; i = all[i - 1].next) c->windings[all[i - 1].shell] = 0;
    return is_inside;
}

bool wendi_drop_islands(wendi_pool* pool, wendi_island_job* job, wendi_sheet* sheet) {
    uint32_t* labels = WENDI_NEW(pool, uint32_t, sheet->triangle_count);
    if (!labels) return false;
    wendi_make_sets(labels, sheet->triangle_count);
    for (uint32_t edge = 0; edge < 3 * sheet->triangle_count; edge++)
        if (sheet->edges[edge].twin < edge)
            wendi_unite_sets(labels, edge / 3, sheet->edges[edge].twin / 3);
    census c = {pool, job, .count = wendi_number_sets(labels, sheet->triangle_count)};
    c.islands = WENDI_NEW(pool, island, c.count);
    c.firsts = WENDI_NEW(pool, uint32_t, c.count);
    c.windings = WENDI_NEW(pool, int32_t, job->shells->all.count);
    if (!c.islands || !c.firsts || !c.windings) return false;
    measure(&c, sheet, labels);
    if (!find_crossings(&c)) return false;
    for (uint32_t i = 0; i < c.count; i++)
        if (is_buried(&c, c.firsts[i])) job->has_buried = c.islands[i].is_dropped = true;
    for (uint32_t edge = 0; edge < 3 * sheet->triangle_count; edge++) {
        if (!c.islands[labels[edge / 3]].is_dropped) continue;
        sheet->exits[sheet->edges[edge].from] = WENDI_NONE;
        sheet->edges[edge].from = WENDI_NONE;
    }
    WENDI_RELEASE(pool, labels, c.islands, c.firsts, c.windings, c.crossings.items);
    return true;
}
