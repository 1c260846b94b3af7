// Thins a draft out. Walls only ever move onto the floor, and stay near the raster's outline.
#include "bake/raster/draft.h"

#include <string.h>

// How far a wall may be from the outline, in widths of the band that a straight wall's cells zigzag
// in: one cell along an axis, and the square root of two on a diagonal.
static const double wall_tolerance = 1.2;
// How far, in cells, two corners of an obstacle may grow into one.
static const double corner_tolerance = 0.5;

typedef struct vertex_state {
    wendi_spot home;    // where the raster put it
    uint32_t next_home; // along the raster's outline
    bool is_needed;     // by the heights, away from any wall, until its triangles change
} vertex_state;

typedef struct simplifier {
    wendi_draft* draft;
    wendi_sheet* sheet;
    vertex_state* states;
    uint64_t* due;     // a bit for each vertex that this pass looks at
    uint64_t* changed; // and for each whose triangles it changed
    uint32_t word_count;
    uint32_t most_spokes;
    bool bends_walls, merges_corners;
} simplifier;

static bool is_near_wall(const simplifier* s, wendi_spot from, wendi_spot to, wendi_spot spot) {
    double x = to.x - from.x, y = to.y - from.y;
    double limit = wall_tolerance * s->draft->raster->cell * (fabs(x) + fabs(y));
    double along = x * (spot.x - from.x) + y * (spot.y - from.y);
    return fabs((double)wendi_turn(from, to, spot)) <= limit && along >= -limit &&
           along <= x * x + y * y + limit;
}

// Whether the outline between two vertices stays near a wall that joins them by way of `bend`.
static bool follows_outline(const simplifier* s, uint32_t first, wendi_spot bend, uint32_t last) {
    wendi_spot from = wendi_sheet_spot(s->sheet, first), to = wendi_sheet_spot(s->sheet, last);
    for (uint32_t i = s->states[first].next_home; i != last; i = s->states[i].next_home) {
        wendi_spot home = s->states[i].home;
        if (!is_near_wall(s, from, bend, home) &&
            (wendi_same_spot(bend, to) || !is_near_wall(s, bend, to, home)))
            return false;
    }
    return true;
}

// Positive where the floor is convex at a wall's vertex, and negative where it is not.
static int32_t convexity(const wendi_sheet* sheet, const wendi_star* star) {
    wendi_spot hub = wendi_sheet_spot(sheet, star->hub), to = wendi_sheet_spot(sheet, star->rim[0]);
    int64_t turn = 0;
    for (uint32_t i = 1; i < star->rim_count; i++) {
        turn = wendi_turn(hub, to, wendi_sheet_spot(sheet, star->rim[i]));
        if (turn < 0 || (turn == 0 && i + 1 < star->rim_count)) return -1;
    }
    return turn > 0;
}

static void mark_vertex(simplifier* s, uint32_t vertex) {
    s->states[vertex].is_needed = false;
    s->changed[vertex / 64] |= 1ULL << vertex % 64;
}

static void mark_rim(simplifier* s, const wendi_star* star) {
    for (uint32_t i = 0; i < star->rim_count; i++) mark_vertex(s, star->rim[i]);
}

static bool remove_hub(simplifier* s, const wendi_star* star) {
    if (!wendi_remove_hub(s->draft, star)) return false;
    mark_rim(s, star);
    return true;
}

// A spot where the lines of the first and last of three walls meet, on the floor's side of all.
static bool find_meeting(const wendi_spot at[4], wendi_spot* meeting) {
    double first = (double)wendi_turn(at[2], at[3], at[0]);
    double second = (double)wendi_turn(at[2], at[3], at[1]);
    if (first == second || first / (first - second) <= 0) return false;
    double along = first / (first - second);
    wendi_spot near = {wendi_round_down(at[0].x + along * (at[1].x - at[0].x)),
                       wendi_round_down(at[0].y + along * (at[1].y - at[0].y))};
    for (int32_t i = 0; i < 16; i++) {
        *meeting = (wendi_spot){near.x + (i + 1) % 4 - 1, near.y + (i / 4 + 1) % 4 - 1};
        if (wendi_turn(at[0], at[1], *meeting) >= 0 && wendi_turn(at[2], at[3], *meeting) >= 0 &&
            wendi_turn(at[1], at[2], *meeting) > 0)
            return true;
    }
    return false;
}

static bool is_between(wendi_spot from, wendi_spot spot, wendi_spot to) {
    return (int64_t)(spot.x - from.x) * (to.x - spot.x) +
               (int64_t)(spot.y - from.y) * (to.y - spot.y) >
           0;
}

// The height at `spot` of the triangle round the hub that holds it.
static bool find_height(const wendi_sheet* sheet, const wendi_star* star, wendi_floor_vertex* at) {
    const wendi_floor_vertex* vertices = sheet->vertices.items;
    for (uint32_t i = 0; i < star->spoke_count; i++) {
        wendi_ear_plane plane = wendi_plane_through(vertices[star->hub], vertices[star->rim[i]],
                                                    vertices[star->rim[i + 1]]);
        double height;
        if (!wendi_height_in_ear(&plane, at->spot, &height)) continue;
        at->height = wendi_round_down(height + 0.5);
        return true;
    }
    return false;
}

// Does away with the wall that leaves `start`, by running the walls before and after it together.
// This is what straightens a diagonal wall, whose inner corners can never just be cut off.
static bool merge_corners(simplifier* s, const wendi_star* start) {
    wendi_star end;
    if (!wendi_find_star(s->sheet, start->rim[0], s->most_spokes, &end)) return false;
    bool start_is_convex = convexity(s->sheet, start) > 0;
    bool end_is_convex = convexity(s->sheet, &end) > 0;
    uint32_t first = start->rim[start->rim_count - 1], last = end.rim[0];
    if ((start_is_convex && end_is_convex) || first == last) return false;
    const wendi_spot at[4] = {
        wendi_sheet_spot(s->sheet, first), wendi_sheet_spot(s->sheet, start->hub),
        wendi_sheet_spot(s->sheet, end.hub), wendi_sheet_spot(s->sheet, last)};
    wendi_floor_vertex meeting;
    if (!find_meeting(at, &meeting.spot)) return false;
    if (is_between(at[0], meeting.spot, at[1]) != start_is_convex ||
        is_between(at[2], meeting.spot, at[3]) != end_is_convex)
        return false;
    double cell = s->draft->raster->cell;
    if (!start_is_convex && !end_is_convex &&
        (double)wendi_turn(at[1], at[2], meeting.spot) >
            corner_tolerance * cell * wendi_spot_distance(at[1], at[2]))
        return false;
    const wendi_star* moved = end_is_convex ? &end : start;
    if (!follows_outline(s, first, meeting.spot, last) || !find_height(s->sheet, moved, &meeting) ||
        !wendi_move_hub(s->draft, moved, meeting))
        return false;
    wendi_star spare;
    if (!wendi_find_star(s->sheet, end_is_convex ? start->hub : end.hub, s->most_spokes, &spare) ||
        convexity(s->sheet, &spare) < 0 || !remove_hub(s, &spare))
        return false;
    mark_rim(s, moved);
    mark_vertex(s, moved->hub);
    return true;
}

static bool simplify_at(simplifier* s, uint32_t vertex) {
    if (s->sheet->exits[vertex] == WENDI_NONE || s->states[vertex].is_needed) return false;
    wendi_star star;
    if (!wendi_find_star(s->sheet, vertex, s->most_spokes, &star)) return false;
    if (star.rim_count == star.spoke_count) {
        s->states[vertex].is_needed = true;
        return remove_hub(s, &star);
    }
    int32_t bend = convexity(s->sheet, &star);
    bool is_spare =
        bend == 0 || (bend > 0 && s->bends_walls &&
                      follows_outline(s, star.rim[star.rim_count - 1],
                                      wendi_sheet_spot(s->sheet, star.rim[0]), star.rim[0]));
    if (is_spare && remove_hub(s, &star)) return true;
    return s->merges_corners && merge_corners(s, &star);
}

// A pass leaves the neighbours of what it changes to the next, which keeps triangles well shaped
// and the work near linear. After the first, it looks only where something changed.
static wend_status run_passes(const wendi_bake* bake, simplifier* s, float progress) {
    for (uint32_t i = 0; i < s->sheet->vertices.count; i++)
        s->changed[i / 64] |= (uint64_t)(s->sheet->exits[i] != WENDI_NONE) << i % 64;
    for (uint32_t changes = 1; changes;) {
        WENDI_TRY(wendi_report(bake, "outlines", progress));
        memcpy(s->due, s->changed, s->word_count * sizeof *s->due);
        memset(s->changed, 0, s->word_count * sizeof *s->changed);
        changes = 0;
        for (uint32_t word = 0; word < s->word_count; word++)
            for (uint64_t left = s->due[word]; (left &= ~s->changed[word]) != 0; left &= left - 1)
                changes += simplify_at(s, 64 * word + wendi_lowest_bit(left));
    }
    return WEND_OK;
}

// Lone triangles of a cell or two are the tops of posts and trim, and no agent fits on them.
static void drop_specks(wendi_sheet* sheet, int64_t cell) {
    for (uint32_t first = 0; first < sheet->edges.count; first += 3) {
        wendi_edge* at = &sheet->edges.items[first];
        if (at[0].from != WENDI_NONE && (at[0].twin & at[1].twin & at[2].twin) == WENDI_NONE &&
            wendi_turn(wendi_sheet_spot(sheet, at[0].from), wendi_sheet_spot(sheet, at[1].from),
                       wendi_sheet_spot(sheet, at[2].from)) <= 4 * cell * cell)
            at[0].from = WENDI_NONE;
    }
}

wend_status wendi_simplify_draft(const wendi_bake* bake, wendi_draft* draft) {
    wendi_sheet* sheet = &draft->sheet;
    simplifier s = {.draft = draft,
                    .sheet = sheet,
                    .states = WENDI_NEW(bake->pool, vertex_state, sheet->vertices.count),
                    .word_count = sheet->vertices.count / 64 + 1,
                    .most_spokes = 10};
    s.due = WENDI_NEW(bake->pool, uint64_t, s.word_count);
    s.changed = WENDI_NEW(bake->pool, uint64_t, s.word_count);
    draft->moves = WENDI_NEW(bake->pool, wendi_sample_move, draft->samples.count);
    if (!s.states || !s.due || !s.changed || !draft->moves) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < sheet->vertices.count; i++)
        if (sheet->exits[i] != WENDI_NONE)
            s.states[i] = (vertex_state){wendi_sheet_spot(sheet, i),
                                         wendi_edge_end(sheet, sheet->exits[i]), false};
    WENDI_TRY(run_passes(bake, &s, 0));
    s.bends_walls = true;
    s.most_spokes = WENDI_MOST_SPOKES;
    WENDI_TRY(run_passes(bake, &s, 0.5F));
    s.merges_corners = true;
    WENDI_TRY(run_passes(bake, &s, 0.8F));
    drop_specks(sheet, draft->raster->cell);
    WENDI_RELEASE(bake->pool, s.states, s.due, s.changed, draft->moves);
    return wendi_report(bake, "outlines", 1);
}
