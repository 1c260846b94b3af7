// Covers the cracks between floors: where two rims face each other, no further apart than a crack
// and within a step in height, a facet runs out level from the lower one.
#include "bake/floors/facets.h"

typedef struct rim {
    wendi_exact from, to; // with its floor on the left
    wendi_xy heading;
    double length;
    uint8_t area;
} rim;

typedef WENDI_ARRAY(rim) rim_list;

// The cosine of the widest angle between rims that face each other.
static const double facing = 0.05;

// A bridge reaches this far into both floors, in lattice units, so that it is never a needle.
static const double overlap = 1;

static wendi_exact moved(wendi_exact point, wendi_linear outward, double distance) {
    return wendi_exact_step(point, (wendi_exact){{outward.x, outward.y, 0}}, distance);
}

// What a rim faces along a part of its length.
typedef struct gap {
    wendi_value_range part; // as distances from its start
    double widths[2];       // at the ends of that
    bool is_from_above;     // so the other rim is to bridge it
} gap;

typedef struct bridger {
    wendi_pool* pool;
    const wendi_floor_rules* rules;
    wendi_floor_facets* facets;
    wendi_indices near;
    WENDI_ARRAY(gap) gaps;
} bridger;

static wendi_linear outward_of(const rim* edge) {
    return wendi_line_through(edge->from, (wendi_xy){edge->heading.y, -edge->heading.x});
}

// False if they do not face each other within `reach`.
static bool measure_gap(const rim* near, const rim* far, double step, double reach, gap* found) {
    if (wendi_xy_dot(near->heading, far->heading) > -facing) return false;
    wendi_linear along = wendi_line_through(near->from, near->heading), out = outward_of(near);
    double runs[2], rises[2], widths[2];
    for (uint32_t k = 0; k < 2; k++) {
        wendi_exact end = k ? far->from : far->to;
        runs[k] = wendi_linear_at(along, end);
        widths[k] = wendi_linear_at(out, end);
        rises[k] = end.at[2] - near->from.at[2] -
                   (near->to.at[2] - near->from.at[2]) * runs[k] / near->length;
    }
    wendi_value_range shared = {0, 1};
    wendi_trim_range(&shared, -runs[0], -runs[1]);
    wendi_trim_range(&shared, runs[0] - near->length, runs[1] - near->length);
    wendi_trim_range(&shared, rises[0] - step, rises[1] - step);
    wendi_trim_range(&shared, -rises[0] - step, -rises[1] - step);
    wendi_trim_range(&shared, -widths[0] - overlap, -widths[1] - overlap);
    if (!((shared.high - shared.low) * (runs[1] - runs[0]) > 0.01)) return false;
    *found = (gap){
        {runs[0] + (runs[1] - runs[0]) * shared.low, runs[0] + (runs[1] - runs[0]) * shared.high},
        {widths[0] + (widths[1] - widths[0]) * shared.low,
         widths[0] + (widths[1] - widths[0]) * shared.high},
        rises[0] + (rises[1] - rises[0]) * (shared.low + shared.high) / 2 < -1};
    return wendi_max_f64(found->widths[0], found->widths[1]) <= reach;
}

// Whether a side of its bridge is the end of a crack, which another may cross.
static bool is_end(gap over, uint32_t k) {
    return over.widths[k] > overlap && over.widths[k] < over.part.high - over.part.low;
}

static bool add_bridge(const bridger* b, const rim* own, gap over) {
    if (over.is_from_above || wendi_max_f64(over.widths[0], over.widths[1]) <= WENDI_HAIR)
        return true;
    wendi_linear out = outward_of(own);
    wendi_exact start = wendi_exact_lerp(own->from, own->to, over.part.low / own->length),
                end = wendi_exact_lerp(own->from, own->to, over.part.high / own->length);
    wendi_floor_facet bridge = {
        {moved(start, out, -overlap), moved(start, out, over.widths[0] + overlap),
         moved(end, out, over.widths[1] + overlap), moved(end, out, -overlap)},
        .count = 4,
        .area = own->area,
        .rims = (uint8_t)(is_end(over, 0) | is_end(over, 1) << 2),
        .is_walkable = true,
        .is_bridge = true};
    wendi_fit_plane(&bridge);
    return WENDI_PUSH(b->pool, *b->facets, bridge);
}

static double middle_width(const gap* across) {
    return across->widths[0] + across->widths[1];
}

// Whether nearer gaps take up all of one.
static bool is_hidden(const bridger* b, const gap* far) {
    double reached = far->part.low + 0.01;
    for (double before = -INFINITY; reached > before && reached < far->part.high;) {
        before = reached;
        for (const gap* near = b->gaps.items; near < b->gaps.items + b->gaps.count; near++)
            if (near->part.low <= reached && near->part.high + 0.01 > reached &&
                (middle_width(near) < middle_width(far) ||
                 (middle_width(near) == middle_width(far) && near < far)))
                reached = near->part.high + 0.01;
    }
    return reached >= far->part.high;
}

static bool bridge_rim(bridger* b, const rim_list* rims, const wendi_box_tree* tree,
                       const rim* own) {
    // A crack is long and thin. Between the small faces of a carving, there is none.
    double reach = wendi_min_f64(b->rules->crack, 2 * own->length), step = b->rules->step;
    wendi_linear out = outward_of(own);
    const wendi_exact strip[4] = {own->from, own->to, moved(own->from, out, reach),
                                  moved(own->to, out, reach)};
    if (!wendi_find_boxes(b->pool, tree, wendi_box_round(strip, 4, 0, 1, step), &b->near) ||
        !WENDI_RESERVE(b->pool, b->gaps, b->near.count))
        return false;
    for (uint32_t i = 0; i < b->near.count; i++)
        b->gaps.count += measure_gap(own, &rims->items[b->near.items[i]], step, reach,
                                     &b->gaps.items[b->gaps.count]);
    for (uint32_t i = 0; i < b->gaps.count; i++)
        if (!is_hidden(b, &b->gaps.items[i]) && !add_bridge(b, own, b->gaps.items[i])) return false;
    b->gaps.count = 0;
    return true;
}

static bool list_rims(wendi_pool* pool, const wendi_floor_facets* facets, uint32_t first,
                      rim_list* rims) {
    for (const wendi_floor_facet* facet = facets->items + first;
         facet < facets->items + facets->count; facet++) {
        for (uint32_t left = facet->rims; left; left &= left - 1) {
            uint32_t side = wendi_lowest_bit(left);
            wendi_exact from = facet->corners[side], to = wendi_side_end_of(facet, side);
            double length = wendi_xy_distance(wendi_xy_of(from), wendi_xy_of(to));
            if (!WENDI_PUSH(pool, *rims,
                            (rim){from, to, wendi_heading(from, to), length, facet->area}))
                return false;
        }
    }
    return true;
}

// Between the facets from `first` on.
static bool add_bridges(wendi_pool* pool, const wendi_floor_rules* rules,
                        wendi_floor_facets* facets, uint32_t first) {
    rim_list rims = {0};
    if (!list_rims(pool, facets, first, &rims)) return false;
    wendi_tree_box* boxes = WENDI_NEW(pool, wendi_tree_box, rims.count);
    if (!boxes) return false;
    for (uint32_t i = 0; i < rims.count; i++)
        boxes[i] =
            wendi_box_round((wendi_exact[]){rims.items[i].from, rims.items[i].to}, 2, 0, 0, 0);
    wendi_box_tree tree;
    bridger b = {pool, rules, .facets = facets};
    if (!wendi_build_box_tree(pool, boxes, rims.count, &tree)) return false;
    for (uint32_t i = 0; i < rims.count; i++)
        if (!bridge_rim(&b, &rims, &tree, &rims.items[i])) return false;
    WENDI_RELEASE(pool, rims.items, boxes, tree.items, b.near.items, b.gaps.items);
    return true;
}

bool wendi_bridge_cracks(wendi_pool* pool, const wendi_floor_rules* rules,
                         wendi_floor_facets* facets) {
    // Where cracks cross, the ends of their bridges face each other.
    uint32_t count = facets->count;
    return add_bridges(pool, rules, facets, 0) && add_bridges(pool, rules, facets, count);
}
