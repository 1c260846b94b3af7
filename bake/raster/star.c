// The two edits that simplify a draft. Both stay within the triangles round one vertex, so no wall
// can cross another and no storey can meet another.
#include "bake/raster/draft.h"

bool wendi_find_star(const wendi_sheet* sheet, uint32_t hub, uint32_t most_spokes,
                     wendi_star* star) {
    uint32_t edge = sheet->exits[hub], count = 0;
    do {
        if (count == most_spokes) return false;
        star->spokes[count] = edge;
        star->rim[count++] = wendi_edge_end(sheet, edge);
        edge = wendi_edge_to_left(sheet, edge);
    } while (edge != WENDI_NONE && edge != star->spokes[0]);
    star->hub = hub;
    star->spoke_count = star->rim_count = count;
    if (edge == WENDI_NONE)
        star->rim[star->rim_count++] =
            sheet->edges.items[wendi_previous_edge(star->spokes[count - 1])].from;
    return true;
}

WENDI_INLINE double squared_slope(const wendi_ear_plane* ear) {
    double x = ear->rises[0] * (double)ear->sides[1][1] - ear->rises[1] * (double)ear->sides[0][1];
    double y = ear->rises[1] * (double)ear->sides[0][0] - ear->rises[0] * (double)ear->sides[1][0];
    return x * x + y * y;
}

// A sliver can stand on its edge between the samples, so none may be both steep and steeper than
// what it replaces.
static bool is_too_steep(const wendi_draft* draft, const wendi_star* star,
                         const wendi_ear_plane* ears, uint32_t ear_count) {
    double steepest = 0, usual = 1.25 * wendi_max_f64(draft->raster->steepest, 1);
    for (uint32_t i = 0; i < ear_count; i++)
        steepest = wendi_max_f64(steepest, squared_slope(&ears[i]));
    if (steepest <= usual * usual) return false;
    const wendi_floor_vertex* vertices = draft->sheet.vertices.items;
    for (uint32_t i = 0; i < star->spoke_count; i++) {
        wendi_ear_plane old =
            wendi_plane_through(vertices[star->hub], vertices[star->rim[i]],
                                vertices[star->rim[i + 1 < star->rim_count ? i + 1 : 0]]);
        if (steepest <= squared_slope(&old) * (1 + 1e-9)) return false;
    }
    return true;
}

// Lists where the samples would go, and returns how many, or WENDI_NONE if one does not fit. Ear i
// is to be the triangle of spoke i, and a sample that a wall has passed is dropped.
static uint32_t fit_samples(const wendi_draft* draft, const wendi_star* star,
                            const wendi_ear_plane* ears, uint32_t ear_count) {
    uint32_t guess = ear_count - 1, count = 0;
    for (uint32_t i = 0; i < star->spoke_count; i++) {
        for (uint32_t at = draft->first_samples.items[star->spokes[i] / 3]; at != WENDI_NONE;
             at = draft->samples.items[at].next) {
            const wendi_sample* sample = &draft->samples.items[at];
            double height;
            uint32_t ear = wendi_ear_at(ears, ear_count, guess, sample->at.spot, &height);
            if (ear == WENDI_NONE) continue;
            if (fabs(height - sample->at.height) > sample->tolerance) return WENDI_NONE;
            draft->moves[count++] = (wendi_sample_move){at, star->spokes[ear] / 3};
            guess = ear;
        }
    }
    return count;
}

// If the ears will do, hands them the samples.
static bool adopt(wendi_draft* draft, const wendi_star* star, const wendi_polygon_cut* polygon,
                  uint32_t ear_count) {
    wendi_ear_plane ears[WENDI_MOST_SPOKES];
    wendi_find_ear_planes(polygon, ear_count, ears);
    if (is_too_steep(draft, star, ears, ear_count)) return false;
    uint32_t count = fit_samples(draft, star, ears, ear_count),
             *firsts = draft->first_samples.items;
    if (count == WENDI_NONE) return false;
    for (uint32_t i = 0; i < star->spoke_count; i++) firsts[star->spokes[i] / 3] = WENDI_NONE;
    for (const wendi_sample_move* move = draft->moves; move < draft->moves + count; move++) {
        draft->samples.items[move->sample].next = firsts[move->triangle];
        firsts[move->triangle] = move->sample;
    }
    return true;
}

static void copy_rim(const wendi_sheet* sheet, const wendi_star* star, wendi_polygon_cut* polygon) {
    polygon->count = star->rim_count;
    for (uint32_t i = 0; i < star->rim_count; i++)
        polygon->corners[i] = sheet->vertices.items[star->rim[i]];
}

bool wendi_move_hub(wendi_draft* draft, const wendi_star* star, wendi_floor_vertex to) {
    wendi_polygon_cut polygon;
    copy_rim(&draft->sheet, star, &polygon);
    polygon.corners[star->rim_count] = to;
    for (uint32_t i = 0; i < star->spoke_count; i++) {
        uint32_t next = (i + 1) % star->rim_count;
        if (wendi_turn(to.spot, polygon.corners[i].spot, polygon.corners[next].spot) <= 0)
            return false;
        polygon.ears[i] = (wendi_corner_indices){{star->rim_count, i, next}};
    }
    if (!adopt(draft, star, &polygon, star->spoke_count)) return false;
    draft->sheet.vertices.items[star->hub] = to;
    return true;
}

static bool are_joined(const wendi_sheet* sheet, uint32_t a, uint32_t b) {
    return wendi_find_edge(sheet, a, b) != WENDI_NONE || wendi_find_edge(sheet, b, a) != WENDI_NONE;
}

// The new wall must pass every other neighbour on the hub's side, and must not lie on the far face
// of a wall of no width, which would open it.
static bool can_cut_corner(const wendi_sheet* sheet, const wendi_star* star,
                           const wendi_polygon_cut* polygon) {
    uint32_t last = star->rim_count - 1;
    wendi_spot from = polygon->corners[last].spot, to = polygon->corners[0].spot;
    for (uint32_t i = 1; i < last; i++)
        if (wendi_turn(from, to, polygon->corners[i].spot) <= 0) return false;
    return !are_joined(sheet, star->rim[last], star->rim[0]);
}

static void replace_triangles(wendi_sheet* sheet, const wendi_star* star,
                              const wendi_polygon_cut* polygon) {
    wendi_edge sides[WENDI_MOST_SPOKES + 1]; // of what is left of the polygon, from each corner
    uint32_t count = star->rim_count - 2;
    sides[star->rim_count - 1] = (wendi_edge){star->rim[star->rim_count - 1], WENDI_NONE};
    for (uint32_t i = 0; i < star->spoke_count; i++)
        sides[i] = sheet->edges.items[wendi_next_edge(star->spokes[i])];
    bool is_on_wall[WENDI_MOST_SPOKES + 1];
    for (uint32_t i = 0; i < star->rim_count; i++)
        is_on_wall[i] = sheet->edges.items[sheet->exits[star->rim[i]]].twin == WENDI_NONE;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t* at = polygon->ears[i].at;
        uint32_t triangle = star->spokes[i] / 3;
        wendi_edge cut = {star->rim[at[2]], WENDI_NONE};
        wendi_set_triangle(sheet, triangle, sides[at[0]], sides[at[1]],
                           i + 1 < count ? cut : sides[at[2]]);
        sides[at[0]].twin = 3 * triangle + 2;
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t edge = star->spokes[i] / 3 * 3 + k, corner = polygon->ears[i].at[k];
            uint32_t is_exit = !is_on_wall[corner] | (sheet->edges.items[edge].twin == WENDI_NONE);
            uint32_t* exit = &sheet->exits[star->rim[corner]];
            *exit ^= (*exit ^ edge) & -is_exit;
        }
    }
    for (uint32_t i = count; i < star->spoke_count; i++)
        sheet->edges.items[star->spokes[i] / 3 * 3].from = WENDI_NONE;
}

// Removes a corner that has only one triangle.
static bool cut_lone_triangle(wendi_sheet* sheet, const wendi_star* star) {
    uint32_t inner = sheet->edges.items[wendi_next_edge(star->spokes[0])].twin;
    if (inner == WENDI_NONE) return false;
    sheet->edges.items[inner].twin = WENDI_NONE;
    sheet->exits[star->rim[1]] = inner;
    sheet->edges.items[star->spokes[0] / 3 * 3].from = WENDI_NONE;
    return true;
}

static bool refill(wendi_draft* draft, const wendi_star* star) {
    wendi_sheet* sheet = &draft->sheet;
    wendi_polygon_cut polygon;
    copy_rim(sheet, star, &polygon);
    if (star->rim_count > star->spoke_count && !can_cut_corner(sheet, star, &polygon)) return false;
    if (!wendi_cut_ears(&polygon, &sheet->vertices.items[star->hub], draft->raster->tolerance) ||
        !adopt(draft, star, &polygon, star->rim_count - 2))
        return false;
    replace_triangles(sheet, star, &polygon);
    return true;
}

bool wendi_remove_hub(wendi_draft* draft, const wendi_star* star) {
    if (!(star->spoke_count == 1 ? cut_lone_triangle(&draft->sheet, star) : refill(draft, star)))
        return false;
    draft->sheet.exits[star->hub] = WENDI_NONE;
    return true;
}
