// Each edit is charged to what it changes, so the tolerances hold however many follow one another.
// Its price is the part that it takes of what is left, and the cheap ones go first.
#include "bake/floors/simplify.h"

#include "bake/floors/star.h"

// In lattice units: what rounding alone does to a straight wall.
static const double wall_noise = 2.5;

typedef struct vertex_state {
    float inward, outward; // how far the walls or borders that end here have strayed
    float price;           // when it was last tried, or 0 if its star has changed since
    uint32_t pass;         // the last that changed a wall here
} vertex_state;

typedef struct simplifier {
    const wendi_floor_rules* rules;
    wendi_sheet* sheet;
    vertex_state* states;
    uint32_t pass;
    double limit; // of a price
} simplifier;

static wendi_xy place_of(wendi_floor_vertex vertex) {
    return (wendi_xy){vertex.spot.x, vertex.spot.y};
}

static double distance_to(wendi_xy from, wendi_xy to, wendi_xy point) {
    return wendi_xy_distance(point, wendi_xy_nearest(from, to, point));
}

static void note_stray(simplifier* s, uint32_t vertex, vertex_state strayed) {
    vertex_state* state = &s->states[vertex];
    *state = (vertex_state){wendi_max_f32(state->inward, strayed.inward),
                            wendi_max_f32(state->outward, strayed.outward), 0, s->pass};
}

static void wake_rim(const simplifier* s, const wendi_star* star) {
    for (uint32_t i = 0; i < star->rim_count; i++) s->states[star->names[i]].price = 0;
}

static bool is_reflex(const wendi_star* star) {
    return star->rim_count > star->spoke_count &&
           wendi_turn(star->rim[star->seam].spot, star->hub.spot, star->rim[0].spot) < 0;
}

// These return the price, and make the edit if it is within the limit. A wall moves only onto the
// floor, and a border either way.
static double try_removal(simplifier* s, uint32_t hub, wendi_star* star) {
    if (star->is_junction) return INFINITY;
    vertex_state strayed = s->states[hub];
    double price = 0;
    if (star->seam) {
        wendi_xy from = place_of(star->rim[star->seam]), to = place_of(star->rim[0]);
        float distance = (float)distance_to(from, to, place_of(star->hub));
        *(is_reflex(star) ? &strayed.outward : &strayed.inward) += distance;
        if (strayed.outward > wall_noise) return INFINITY;
        price = strayed.inward / s->rules->wall_tolerance;
        if (price > s->limit) return price;
    }
    if (!wendi_fill_star(s->sheet, s->rules->height_tolerance, star)) return INFINITY;
    double steepest = 1.25 * wendi_max_f64(s->rules->steepest, 1);
    price = wendi_max_f64(price, wendi_price_fill(star, steepest));
    if (price > s->limit) return price;
    wendi_remove_hub(s->sheet, star);
    wake_rim(s, star);
    if (star->seam) {
        note_stray(s, star->names[0], strayed);
        note_stray(s, star->names[star->seam], strayed);
    }
    return price;
}

static void set_spares(const wendi_sheet* sheet, const wendi_star* star,
                       const wendi_spare* spares) {
    for (uint32_t i = 0; i < star->spoke_count; i++)
        sheet->faces[star->spokes[i] / 3].spare = spares[i];
}

// Where a wall turns twice round an obstacle, one corner further out can do for both.
static double try_mitre(simplifier* s, uint32_t hub, const wendi_star* star) {
    wendi_sheet* sheet = s->sheet;
    uint32_t next = star->names[0], after = wendi_edge_end(sheet, sheet->exits[next]);
    wendi_xy first = place_of(star->hub), second = place_of(star->rim[0]);
    wendi_xy in = wendi_xy_sub(first, place_of(star->rim[star->seam])),
             out = wendi_xy_sub(place_of(sheet->vertices.items[after]), second);
    double turn = wendi_xy_cross(in, out), bend = wendi_xy_cross(wendi_xy_sub(second, first), out);
    if (star->is_junction || turn >= 0 || bend >= 0) return INFINITY;
    wendi_xy corner = wendi_xy_step(first, in, bend / turn);
    vertex_state strayed = s->states[next], own = s->states[hub];
    strayed.inward =
        wendi_max_f32(strayed.inward, own.inward) + (float)distance_to(first, second, corner) + 1;
    double price = strayed.inward / s->rules->wall_tolerance;
    if (price > s->limit) return price;
    // Rounding must not take it back across either wall.
    wendi_xy away = wendi_xy_unit(wendi_xy_step(wendi_xy_unit(in), wendi_xy_unit(out), 1));
    corner = wendi_xy_step(corner, wendi_xy_left(away), 0.75);
    if (wendi_min_f64(corner.x, corner.y) < 0 ||
        wendi_max_f64(corner.x, corner.y) > WENDI_LATTICE_SIDE)
        return INFINITY;
    wendi_floor_vertex moved = {{(int32_t)(corner.x + 0.5), (int32_t)(corner.y + 0.5)}, 0};
    wendi_spare spares[WENDI_MOST_SPOKES];
    price = wendi_max_f64(price, wendi_price_move(star, &moved, spares));
    if (price > s->limit) return price;

    // With the hub there, the next vertex lies on a straight wall.
    set_spares(sheet, star, spares);
    sheet->vertices.items[hub] = moved;
    wendi_star other;
    price = wendi_find_star(sheet, next, &other) ? try_removal(s, next, &other) : INFINITY;
    if (price > s->limit) {
        sheet->vertices.items[hub] = star->hub;
        set_spares(sheet, star, star->spares);
        return price;
    }
    wake_rim(s, star);
    note_stray(s, hub, strayed);
    note_stray(s, after, strayed);
    note_stray(s, star->names[star->seam], strayed);
    return price;
}

// Returns whether anything changed, or waits. Along a wall, a vertex waits a pass after its
// neighbour has gone, so that errors add up over few passes and not over many vertices.
static bool run_pass(simplifier* s, wendi_indices* living) {
    bool is_busy = false;
    uint32_t count = 0;
    s->pass++;
    for (uint32_t i = 0; i < living->count; i++) {
        uint32_t hub = living->items[i];
        if (s->sheet->exits[hub] == WENDI_NONE) continue;
        living->items[count++] = hub;
        if (s->states[hub].price > s->limit || s->states[hub].pass == s->pass) continue;
        wendi_star star;
        double price = INFINITY;
        if (wendi_find_star(s->sheet, hub, &star)) {
            price = try_removal(s, hub, &star);
            if (price > s->limit && is_reflex(&star))
                price = wendi_min_f64(price, try_mitre(s, hub, &star));
        }
        is_busy |= price <= s->limit;
        if (price > s->limit) s->states[hub].price = (float)(price * 1.000001);
    }
    living->count = count;
    return is_busy;
}

wend_status wendi_simplify_sheet(const wendi_bake* bake, const wendi_floor_rules* rules,
                                 wendi_sheet* sheet) {
    static const double limits[] = {0.05, 0.4, 1};
    enum { ROUNDS = sizeof limits / sizeof *limits };
    uint32_t count = sheet->vertices.count;
    simplifier s = {rules, sheet, .states = WENDI_NEW(bake->pool, vertex_state, count)};
    wendi_indices living = {WENDI_NEW(bake->pool, uint32_t, count), count, count};
    if (!s.states || !living.items) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < count; i++) living.items[i] = i;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        s.limit = limits[round];
        while (run_pass(&s, &living))
            WENDI_TRY(wendi_report(bake, "simplifying", (float)round / ROUNDS));
    }
    WENDI_RELEASE(bake->pool, s.states, living.items);
    return WEND_OK;
}
