#include "bake/floors/star.h"

#include "bake/floors/convex.h"
#include "bake/floors/ears.h"

// What rounding alone does to a height, in lattice units. It is free.
static const double height_noise = 2;

static uint32_t area_at(const wendi_sheet* sheet, uint32_t edge) {
    return sheet->faces[edge / 3].area;
}

static bool is_border(const wendi_sheet* sheet, uint32_t edge) {
    return area_at(sheet, edge) != area_at(sheet, sheet->edges[edge].twin);
}

// Goes round from `first`, and counts the changes of area on the way.
WENDI_INLINE bool go_round(const wendi_sheet* sheet, uint32_t first, wendi_star* star,
                           uint32_t* changes) {
    uint32_t edge = first, count = 0, area = area_at(sheet, first);
    star->seam = *changes = 0;
    do {
        if (count == WENDI_MOST_SPOKES) return false;
        wendi_sheet_face face = sheet->faces[edge / 3];
        if (face.area != area) {
            area = face.area;
            star->seam = count;
            ++*changes;
        }
        star->spares[count] = face.spare;
        star->spokes[count] = edge;
        star->names[count++] = wendi_edge_end(sheet, edge);
        edge = wendi_edge_to_left(sheet, edge);
    } while (edge != WENDI_NONE && edge != first);
    star->spoke_count = star->rim_count = count;
    if (edge == WENDI_NONE) {
        star->seam = star->rim_count++;
        star->names[count] = sheet->edges[wendi_previous_edge(star->spokes[count - 1])].from;
    }
    return true;
}

bool wendi_find_star(const wendi_sheet* sheet, uint32_t hub, wendi_star* star) {
    uint32_t first = sheet->exits[hub], changes;
    bool is_at_wall = sheet->edges[first].twin == WENDI_NONE;
    if (!go_round(sheet, first, star, &changes)) return false;
    if (changes && !is_at_wall && !is_border(sheet, first))
        go_round(sheet, star->spokes[star->seam], star, &changes);
    star->is_junction = changes + is_at_wall > 1;
    star->hub = sheet->vertices.items[hub];
    star->names[star->rim_count] = star->names[0];
    star->is_level = true;
    for (uint32_t i = 0; i <= star->rim_count; i++) {
        star->rim[i] = sheet->vertices.items[star->names[i]];
        star->is_level &= star->rim[i].height == star->hub.height;
    }
    return true;
}

// The rim from `first` to `last`, closed by the side between those two.
static bool fill_sector(wendi_star* star, uint32_t first, uint32_t last, double tolerance,
                        wendi_corner_indices* fill) {
    wendi_spot from = star->rim[last].spot, to = star->rim[first].spot;
    // A side that cuts off the hub must pass every other neighbour.
    if (star->seam && wendi_turn(from, to, star->hub.spot) <= 0)
        for (uint32_t i = first + 1; i < last; i++)
            if (wendi_turn(from, to, star->rim[i].spot) <= 0) return false;
    wendi_ear scratch[WENDI_MOST_SPOKES + 1];
    wendi_ear_job job = {star->rim + first, last - first + 1, star->is_level ? NULL : &star->hub,
                         tolerance, scratch};
    if (wendi_cut_ears(job, fill) + 2 != job.count) return false;
    for (uint32_t i = 0; first && i + 2 < job.count; i++)
        for (uint32_t k = 0; k < 3; k++) fill[i].at[k] = (fill[i].at[k] + first) % star->rim_count;
    return true;
}

bool wendi_fill_star(const wendi_sheet* sheet, double tolerance, wendi_star* star) {
    if (star->spoke_count == 1)
        return sheet->edges[wendi_next_edge(star->spokes[0])].twin != WENDI_NONE;
    if (!star->seam || star->rim_count > star->spoke_count)
        return fill_sector(star, 0, star->rim_count - 1, tolerance, star->fill);
    return fill_sector(star, 0, star->seam, tolerance, star->fill) &&
           fill_sector(star, star->seam, star->rim_count, tolerance, star->fill + star->seam - 1);
}

// The rise along x and along y.
WENDI_INLINE wendi_xy slope_of(wendi_floor_vertex a, wendi_floor_vertex b, wendi_floor_vertex c) {
    double scale = 1 / (double)wendi_turn(a.spot, b.spot, c.spot);
    double first = (b.height - a.height) * scale, second = (c.height - a.height) * scale;
    return (wendi_xy){first * (c.spot.y - a.spot.y) - second * (b.spot.y - a.spot.y),
                      second * (b.spot.x - a.spot.x) - first * (c.spot.x - a.spot.x)};
}

WENDI_INLINE double height_at(wendi_floor_vertex from, wendi_xy slope, wendi_spot spot) {
    return from.height + slope.x * (spot.x - from.spot.x) + slope.y * (spot.y - from.spot.y);
}

static bool is_steeper_than_star(const wendi_star* star, double square) {
    for (uint32_t i = 0; i < star->spoke_count; i++) {
        wendi_xy slope = slope_of(star->hub, star->rim[i], star->rim[i + 1]);
        if (square <= wendi_xy_dot(slope, slope) * 1.01) return false;
    }
    return true;
}

WENDI_INLINE void widen(wendi_value_range* range, double value) {
    *range =
        (wendi_value_range){wendi_min_f64(range->low, value), wendi_max_f64(range->high, value)};
}

// Takes in the differences in height where a new side crosses the spokes.
static void measure_side(const wendi_star* star, uint32_t from, uint32_t to,
                         wendi_value_range* error) {
    wendi_floor_vertex a = star->rim[from], b = star->rim[to], hub = star->hub;
    double near = (double)wendi_turn(a.spot, b.spot, hub.spot);
    wendi_xy side = {b.spot.x - a.spot.x, b.spot.y - a.spot.y};
    if (near < 0) {
        uint32_t held = from;
        from = to;
        to = held;
    }
    // With the hub on its left, a side crosses the spokes that lie counter-clockwise from its
    // start.
    for (uint32_t i = from + 1 < star->rim_count ? from + 1 : 0; i != to;
         i = i + 1 < star->rim_count ? i + 1 : 0) {
        wendi_floor_vertex end = star->rim[i];
        double part = near == 0 ? 0 : near / (near - (double)wendi_turn(a.spot, b.spot, end.spot));
        wendi_xy at = {hub.spot.x - a.spot.x + part * (end.spot.x - hub.spot.x),
                       hub.spot.y - a.spot.y + part * (end.spot.y - hub.spot.y)};
        double along = wendi_xy_dot(at, side) / wendi_xy_dot(side, side);
        widen(error, a.height - hub.height + along * (b.height - a.height) -
                         part * (end.height - hub.height));
    }
}

// Takes an error out of a spare, and returns its price.
WENDI_INLINE double charge(wendi_spare* spare, wendi_value_range error) {
    double down = -error.low <= height_noise ? 0 : -error.low / wendi_max_f64(spare->down, 1),
           up = error.high <= height_noise ? 0 : error.high / wendi_max_f64(spare->up, 1);
    *spare = (wendi_spare){spare->down + (float)error.low, spare->up - (float)error.high};
    return wendi_max_f64(down, up);
}

// The least of the triangles' from one neighbour round to another, or to itself.
WENDI_INLINE wendi_spare spare_between(const wendi_star* star, uint32_t from, uint32_t to) {
    wendi_spare least = {INFINITY, INFINITY};
    do {
        if (from < star->spoke_count)
            least = (wendi_spare){wendi_min_f32(least.down, star->spares[from].down),
                                  wendi_min_f32(least.up, star->spares[from].up)};
        from = from + 1 < star->rim_count ? from + 1 : 0;
    } while (from != to);
    return least;
}

static wendi_value_range measure_wall(const wendi_star* star) {
    wendi_floor_vertex a = star->rim[0], b = star->rim[star->seam], hub = star->hub;
    double near = wendi_spot_distance(a.spot, hub.spot),
           part = near / (near + wendi_spot_distance(b.spot, hub.spot));
    wendi_value_range error = {0, 0};
    widen(&error, a.height + part * (b.height - a.height) - hub.height);
    if (wendi_turn(b.spot, a.spot, hub.spot) < 0) measure_side(star, 0, star->seam, &error);
    return error;
}

// Two meshes differ most at a vertex of one, or where their sides cross.
double wendi_price_fill(wendi_star* star, double steepest) {
    uint32_t count = star->rim_count;
    if (star->is_level) {
        wendi_spare least = spare_between(star, 0, 0);
        for (uint32_t i = 0; i + 2 < count; i++) star->fill_spares[i] = least;
        return 0;
    }
    // The last side to be measured that starts at each neighbour.
    uint32_t ends[WENDI_MOST_SPOKES + 1];
    wendi_value_range errors[WENDI_MOST_SPOKES + 1];
    for (uint32_t i = 0; i < count; i++) {
        ends[i] = i + 1 < count ? i + 1 : 0;
        errors[i] = i < star->spoke_count ? (wendi_value_range){0, 0} : measure_wall(star);
    }
    double price = 0, square = 0;
    for (uint32_t i = 0; i + 2 < count && price <= 1; i++) {
        const uint32_t* at = star->fill[i].at;
        wendi_xy slope = slope_of(star->rim[at[0]], star->rim[at[1]], star->rim[at[2]]);
        square = wendi_max_f64(square, wendi_xy_dot(slope, slope));
        wendi_value_range error = {0, 0};
        uint32_t first = 0, last = 0; // the neighbours that it lies between, seen from the hub
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t from = at[k], to = at[wendi_next_corner(k)];
            wendi_value_range own = {0, 0};
            if (ends[from] == to) {
                own = errors[from];
            } else if (to != from + 1 && from + 1 != to + count) {
                measure_side(star, from, to, &own);
                ends[to] = from;
                errors[to] = own;
            }
            widen(&error, own.low);
            widen(&error, own.high);
            if (wendi_turn(star->rim[from].spot, star->rim[to].spot, star->hub.spot) >= 0) continue;
            first = to;
            last = from;
        }
        if (first == last)
            widen(&error, height_at(star->rim[at[0]], slope, star->hub.spot) - star->hub.height);
        star->fill_spares[i] = spare_between(star, first, last);
        price = wendi_max_f64(price, charge(&star->fill_spares[i], error));
    }
    return square > steepest * steepest && is_steeper_than_star(star, square) ? INFINITY : price;
}

static void join(wendi_sheet* sheet, uint32_t edge, uint32_t twin) {
    sheet->edges[edge].twin = twin;
    if (twin != WENDI_NONE) sheet->edges[twin].twin = edge;
}

void wendi_remove_hub(wendi_sheet* sheet, const wendi_star* star) {
    uint32_t count = star->rim_count, outer[WENDI_MOST_SPOKES + 1];
    const uint32_t areas[2] = {area_at(sheet, star->spokes[0]),
                               area_at(sheet, star->spokes[star->spoke_count - 1])};
    bool is_at_wall[WENDI_MOST_SPOKES + 1];
    sheet->exits[sheet->edges[star->spokes[0]].from] = outer[count - 1] = WENDI_NONE;
    for (uint32_t i = 0; i < count; i++)
        is_at_wall[i] = sheet->edges[sheet->exits[star->names[i]]].twin == WENDI_NONE;
    for (uint32_t i = 0; i < star->spoke_count; i++) {
        outer[i] = sheet->edges[wendi_next_edge(star->spokes[i])].twin;
        sheet->edges[star->spokes[i] - star->spokes[i] % 3].from = WENDI_NONE;
    }
    if (count == 2) {
        sheet->edges[outer[0]].twin = WENDI_NONE;
        sheet->exits[star->names[1]] = outer[0];
    }
    uint32_t cuts[2 * WENDI_MOST_SPOKES], cut_count = 0; // that wait for their twins
    for (uint32_t i = 0; i + 2 < count; i++) {
        uint32_t triangle = star->spokes[i] / 3;
        const uint32_t* at = star->fill[i].at;
        sheet->faces[triangle] =
            (wendi_sheet_face){star->fill_spares[i], areas[i + 1 >= star->seam]};
        for (uint32_t k = 0; k < 3; k++) sheet->edges[3 * triangle + k].from = star->names[at[k]];
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t edge = 3 * triangle + k, from = at[k], to = at[wendi_next_corner(k)];
            bool is_outer = to == from + 1 || from + 1 == to + count;
            if (!is_at_wall[from] || (is_outer && outer[from] == WENDI_NONE))
                sheet->exits[star->names[from]] = edge;
            if (is_outer) {
                join(sheet, edge, outer[from]);
                continue;
            }
            uint32_t cut = cut_count;
            while (cut && (sheet->edges[cuts[cut - 1]].from != star->names[to] ||
                           wendi_edge_end(sheet, cuts[cut - 1]) != star->names[from]))
                cut--;
            if (cut)
                join(sheet, edge, cuts[cut - 1]);
            else
                cuts[cut_count++] = edge;
        }
    }
}

double wendi_price_move(const wendi_star* star, wendi_floor_vertex* to, wendi_spare* spares) {
    double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < star->spoke_count; i++) {
        if (wendi_turn(to->spot, star->rim[i].spot, star->rim[i + 1].spot) <= 0) return INFINITY;
        double height =
            height_at(star->hub, slope_of(star->hub, star->rim[i], star->rim[i + 1]), to->spot);
        low = wendi_min_f64(low, height);
        high = wendi_max_f64(high, height);
    }
    double middle = (low + high) / 2;
    if (!(middle >= 0 && middle <= WENDI_LATTICE_SIDE)) return INFINITY;
    to->height = (int32_t)(middle + 0.5);
    double price = 0;
    for (uint32_t i = 0; i < star->spoke_count; i++) {
        spares[i] = star->spares[i];
        price = wendi_max_f64(price,
                              charge(&spares[i], (wendi_value_range){low - middle, high - middle}));
    }
    return price;
}
