// A disk that touches the site grows until it meets another. Along a wall its radius is quadratic
// in the place where it touches, for each other site; round a corner so is its curvature, scaled,
// in the tangent of half its heading. The cell's border is the envelope of those. Rivals are found
// by crossing only sides that the disks cross, so other storeys never count.
#include "bake/medial/voronoi_cell.h"

#include "runtime/walk/edit/edit.h"

// Shorter borders are left out, which joins the events of points on one circle. It is in lattice
// units, and well above the arithmetic's error.
#define SHORTEST_BORDER 1.0

typedef struct tracer {
    wendi_voronoi_cells* cells;
    wendi_site site;
    bool is_corner;
    wendi_xy start, end;   // of the wall
    wendi_xy along, ahead; // unit: the way that the range runs, and into the floor
    double length;
    uint32_t first_border;
} tracer;

static wendi_xy local(const tracer* state, wendi_xy offset) {
    return (wendi_xy){wendi_xy_dot(offset, state->along), wendi_xy_dot(offset, state->ahead)};
}

static wendi_xy centre_at(const tracer* state, const wendi_quadratic* curve, double at) {
    double value = wendi_quadratic_at(curve, at);
    wendi_xy centre = {at * state->length, value};
    if (state->is_corner)
        centre = wendi_xy_scale((wendi_xy){2 * at, 1 - at * at}, -1 / wendi_min_f64(value, -1e-9));
    return wendi_xy_step(wendi_xy_step(state->start, state->along, centre.x), state->ahead,
                         centre.y);
}

// The vertex that `side` starts from, as a rival over a gate's range.
static void meet_vertex(const tracer* state, wendi_side side, wendi_voronoi_gate gate) {
    wendi_voronoi_cells* cells = state->cells;
    uint32_t vertex = wendi_side_vertex(cells->mesh, side);
    wendi_xy point = wendi_side_start(cells->mesh, side);
    wendi_xy at = local(state, wendi_xy_sub(point, state->start));
    double square = wendi_xy_dot(at, at);
    if (cells->walls[vertex] == WENDI_NONE || square == 0) return;
    wendi_rival rival = {{0, 2 * at.y / square, -4 * at.x / square, -2 * at.y / square},
                         gate.from,
                         gate.to,
                         cells->walls[vertex] | WENDI_CORNER,
                         {vertex, vertex}};
    if (!state->is_corner) {
        double length = state->length;
        double height = wendi_xy_turn(state->start, state->end, point) / length;
        if (height <= 0) return;
        rival.curve =
            (wendi_quadratic){at.x / length, length * length / (2 * height), 0, height / 2};
    }
    wendi_envelope_lower(&cells->envelope, &rival);
}

// Keeps the part of the range where a linear function, given at 0 and 1, is positive.
static void clip(wendi_rival* rival, double at_start, double at_end) {
    if (at_start < at_end)
        rival->from = wendi_max_f64(rival->from, at_start / (at_start - at_end));
    else if (at_start > at_end)
        rival->to = wendi_min_f64(rival->to, at_start / (at_start - at_end));
    else if (at_start <= 0)
        rival->to = rival->from;
}

// These two give a side's curve, and the ranges in which a disk touches it between its ends.
static uint32_t face_from_wall(const tracer* state, wendi_xy a, wendi_xy b, wendi_rival* rival) {
    wendi_xy step = wendi_xy_sub(b, a), own = wendi_xy_sub(state->end, state->start);
    double length = wendi_xy_distance(a, b), scale = 1 / (length * state->length);
    double sine = wendi_xy_cross(own, step) * scale, cosine = wendi_xy_dot(own, step) * scale;
    double versine = cosine > 0 ? sine * sine / (1 + cosine) : 1 - cosine;
    if (versine == 0) return 0;
    double radii[2], feet[2];
    for (uint32_t i = 0; i < 2; i++) {
        wendi_xy point = i ? state->end : state->start;
        radii[i] = wendi_xy_turn(a, b, point) / (length * versine);
        feet[i] = wendi_xy_dot(wendi_xy_sub(point, a), step) / length + radii[i] * sine;
    }
    uint32_t origin = fabs(radii[1]) < fabs(radii[0]);
    rival->curve = (wendi_quadratic){origin, 0, radii[1] - radii[0], radii[origin]};
    clip(rival, radii[0], radii[1]);
    clip(rival, feet[0], feet[1]);
    clip(rival, length - feet[0], length - feet[1]);
    return 1;
}

static uint32_t face_from_corner(const tracer* state, wendi_xy a, wendi_xy b,
                                 wendi_rival rivals[2]) {
    double length = wendi_xy_distance(a, b), height = wendi_xy_turn(a, b, state->start) / length;
    if (height <= 0) return 0;
    wendi_xy normal = local(state, wendi_xy_scale(wendi_xy_left(wendi_xy_sub(b, a)), 1 / length));
    // The disk is infinite where it heads along the normal, and the curve has a double root.
    wendi_xy half =
        normal.y > 0 ? (wendi_xy){normal.x, 1 + normal.y} : (wendi_xy){1 - normal.y, normal.x};
    rivals->curve = normal.y > 0 ? (wendi_quadratic){half.x / half.y, -half.y / height, 0, 0}
                                 : (wendi_quadratic){0, -(1 + normal.y) / height,
                                                     2 * normal.x / height, -half.x / height};
    double tangents[2];
    bool signs[2];
    for (uint32_t i = 0; i < 2; i++) {
        wendi_xy at = local(state, wendi_xy_sub(i ? a : b, state->start));
        double run = wendi_xy_cross(at, half);
        signs[i] = run >= 0;
        tangents[i] = -wendi_xy_dot(at, half) / (run != 0 ? run : 1e-30);
    }
    rivals[1] = rivals[0];
    bool wraps = signs[0] != signs[1];
    rivals[0].from = wendi_max_f64(rivals[0].from, tangents[0]);
    rivals[wraps].to = wendi_min_f64(rivals[wraps].to, tangents[1]);
    return 1U + wraps;
}

static void add_gate(wendi_voronoi_cells* cells, wendi_voronoi_gate gate, wendi_side side) {
    gate.side = side;
    (void)WENDI_PUSH(cells->envelope.pool, cells->gates, gate);
}

// Meets the rest of the triangle that `entry` is a side of.
static void enter(const tracer* state, wendi_side entry, wendi_voronoi_gate gate) {
    meet_vertex(state, wendi_previous_side(entry), gate);
    add_gate(state->cells, gate, wendi_next_side(entry));
    add_gate(state->cells, gate, wendi_previous_side(entry));
}

static void pass_gate(const tracer* state, wendi_voronoi_gate gate) {
    const wendi_navmesh* mesh = state->cells->mesh;
    wendi_side side = gate.side, other = wendi_across(mesh, side);
    wendi_rival rivals[2] = {
        {.from = gate.from,
         .to = gate.to,
         .site = side,
         .ends = {wendi_side_vertex(mesh, side), wendi_side_vertex(mesh, wendi_next_side(side))}}};
    wendi_xy a = wendi_side_start(mesh, side), b = wendi_side_end(mesh, side);
    uint32_t count = state->is_corner ? face_from_corner(state, a, b, rivals)
                                      : face_from_wall(state, a, b, rivals);
    for (uint32_t i = 0; i < count; i++) {
        if (other == WENDI_NONE)
            wendi_envelope_lower(&state->cells->envelope, &rivals[i]);
        else if (wendi_envelope_narrow(&state->cells->envelope, &rivals[i]))
            enter(state, other, (wendi_voronoi_gate){.from = rivals[i].from, .to = rivals[i].to});
    }
}

static bool begin(wendi_voronoi_cells* cells, wendi_voronoi_gate range, double unbounded) {
    cells->gates.count = cells->envelope.pieces.count = 0;
    return WENDI_PUSH(
        cells->envelope.pool, cells->envelope.pieces,
        (wendi_rival){
            {.value = unbounded}, range.from, range.to, WENDI_NONE, {WENDI_NONE, WENDI_NONE}});
}

// A branch into a vertex so flat that the navmesh's own error could have made it.
static bool is_noise(const tracer* state, const wendi_rival* piece,
                     const wendi_voronoi_edge* border) {
    const wendi_navmesh* mesh = state->cells->mesh;
    if (state->is_corner || piece->site & WENDI_CORNER) return false;
    bool is_before = piece->ends[1] == wendi_side_vertex(mesh, state->site);
    if (!is_before && piece->ends[0] != wendi_side_vertex(mesh, wendi_next_side(state->site)))
        return false;
    wendi_xy step =
        wendi_xy_sub(wendi_side_end(mesh, piece->site), wendi_side_start(mesh, piece->site));
    wendi_xy foot = wendi_site_foot(mesh, state->site, border->ends[is_before]);
    return wendi_xy_dot(step, state->along) > 0 &&
           wendi_xy_distance(foot, is_before ? state->start : state->end) < WENDI_NAVMESH_ERROR;
}

static void add_borders(const tracer* state) {
    wendi_voronoi_cells* cells = state->cells;
    for (uint32_t i = 0; i < cells->envelope.pieces.count; i++) {
        const wendi_rival* piece = &cells->envelope.pieces.items[i];
        wendi_voronoi_edge border = {{centre_at(state, &piece->curve, piece->from),
                                      centre_at(state, &piece->curve, piece->to)},
                                     state->site,
                                     piece->site,
                                     WENDI_NONE};
        if (piece->site == WENDI_NONE || is_noise(state, piece, &border)) continue;
        uint32_t count = cells->borders.count;
        if (count > state->first_border && cells->borders.items[count - 1].other == piece->site &&
            wendi_xy_distance(cells->borders.items[count - 1].ends[1], border.ends[0]) <
                SHORTEST_BORDER)
            cells->borders.items[count - 1].ends[1] = border.ends[1];
        else if (wendi_xy_distance(border.ends[0], border.ends[1]) >= SHORTEST_BORDER)
            (void)WENDI_PUSH(cells->envelope.pool, cells->borders, border);
    }
}

static void finish(const tracer* state) {
    wendi_voronoi_cells* cells = state->cells;
    // Nearest first, so that disks have shrunk before far sides are tried.
    uint64_t limit = 16 * (uint64_t)cells->mesh->triangle_count + 64;
    for (uint32_t next = 0; next < cells->gates.count && next < limit; next++)
        pass_gate(state, cells->gates.items[next]);
    add_borders(state);
}

static void trace_wall(tracer* state) {
    wendi_voronoi_gate range = {.to = 1};
    state->along = wendi_xy_unit(wendi_xy_sub(state->end, state->start));
    state->ahead = wendi_xy_left(state->along);
    if (!begin(state->cells, range, 4.0 * WENDI_LATTICE_SIDE)) return;
    enter(state, state->site, range);
    finish(state);
}

// A bearing is an angle that needs no trigonometry: it grows counter-clockwise, by exactly 1 in a
// quarter turn. This gives the first after `least` - 1, as a stair may wind round a corner.
static double bearing_of(const tracer* state, wendi_side side, double least) {
    wendi_xy way = wendi_xy_sub(wendi_side_start(state->cells->mesh, side), state->start);
    double share = way.x / (fabs(way.x) + fabs(way.y));
    double bearing = way.y < 0 ? 3 + share : 1 - share;
    return bearing + 4 * ceil((least - 1 - bearing) / 4);
}

static wendi_xy heading_of(double bearing) {
    double turned = bearing - 4 * floor(bearing / 4);
    double x = turned < 2 ? 1 - turned : turned - 3, y = 1 - fabs(x);
    return wendi_xy_unit((wendi_xy){x, turned < 2 ? y : -y});
}

// The part of a sector, given by its bearings, that lies between two others.
static wendi_voronoi_gate range_within(const tracer* state, const double sector[2], double low,
                                       double high) {
    low = wendi_max_f64(low, sector[0]);
    high = wendi_min_f64(high, sector[1]);
    if (low >= high) return (wendi_voronoi_gate){0};
    wendi_xy from = local(state, heading_of(high)), to = local(state, heading_of(low));
    return (wendi_voronoi_gate){.from = from.x / (1 + from.y), .to = to.x / (1 + to.y)};
}

// At most half a turn of headings. A disk covers a quarter turn either side of its own.
static void trace_sector(tracer* state, const double sector[2]) {
    const wendi_navmesh* mesh = state->cells->mesh;
    wendi_xy right = heading_of(sector[0]), left = heading_of(sector[1]);
    state->ahead = wendi_xy_unit(
        wendi_xy_step(wendi_xy_left(wendi_xy_sub(right, left)), wendi_xy_step(left, right, 1), 1));
    state->along = wendi_xy_scale(wendi_xy_left(state->ahead), -1);
    if (!begin(state->cells, range_within(state, sector, sector[0], sector[1]), 0)) return;
    wendi_side side = state->site & ~WENDI_CORNER;
    double low = bearing_of(state, wendi_next_side(side), 1);
    for (; side != WENDI_NONE; side = wendi_turn_left(mesh, side)) {
        double high = bearing_of(state, wendi_previous_side(side), low);
        meet_vertex(state, wendi_next_side(side), range_within(state, sector, low - 1, low + 1));
        add_gate(state->cells, range_within(state, sector, low - 1, high + 1),
                 wendi_next_side(side));
        low = high;
    }
    finish(state);
}

static void trace_corner(tracer* state) {
    wendi_side side = state->site & ~WENDI_CORNER;
    double first = bearing_of(state, wendi_next_side(side), 1), last = first;
    for (; side != WENDI_NONE; side = wendi_turn_left(state->cells->mesh, side))
        last = bearing_of(state, wendi_previous_side(side), last);
    double width = last - first - 2;
    if (width * WENDI_LATTICE_SIDE < SHORTEST_BORDER / 2) return;
    uint32_t count = (uint32_t)ceil(width / 2);
    for (uint32_t i = count; i-- > 0;)
        trace_sector(
            state, (double[]){first + 1 + width * i / count, first + 1 + width * (i + 1) / count});
}

void wendi_trace_cell(wendi_voronoi_cells* cells, wendi_site site) {
    tracer state = {.cells = cells,
                    .site = site,
                    .is_corner = site & WENDI_CORNER,
                    .start = wendi_side_start(cells->mesh, site & ~WENDI_CORNER),
                    .end = wendi_side_end(cells->mesh, site & ~WENDI_CORNER),
                    .first_border = cells->borders.count};
    state.length = wendi_xy_distance(state.start, state.end);
    (state.is_corner ? trace_corner : trace_wall)(&state);
}
