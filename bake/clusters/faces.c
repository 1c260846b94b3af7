// The saddles across the face between two cubes.
//
// A way crosses straight from a cell of the smaller cube. In a larger one it then turns, along the
// axes, to one of that cube's cells. So every way runs from voxel centre to voxel centre, and a
// query can find it again among the voxels that are open to it.
#include "bake/clusters/relief.h"
#include "bake/clusters/threads.h"
#include "runtime/fly/trace/box_gap.h"
#include "runtime/fly/trace/clearance.h"

// A way is measured against the voxels if its two ends vouch for less than this share of its start.
#define GOOD_ENOUGH 0.97F

// Stands for the basin of a closed cell.
enum { NO_BASIN = WENDI_MOST_BASINS };

typedef struct crossing {
    uint32_t cell, other_cell;
    uint32_t basins; // of both, as one number
    wendi_width width;
} crossing;

typedef struct face_pair {
    const wendi_flight* flight;
    const wendi_relief *own, *other;
    uint32_t axis;
    bool is_high;
    crossing crossings[64];
} face_pair;

static wendi_width less_slack(const wendi_flight* flight, float square) {
    wendi_width width = wendi_width_of(sqrtf(wendi_max_f32(square - wendi_step_slack(flight), 0)));
    return width > wendi_girth_of(0) ? width : 0;
}

// Where the way from `from` turns toward `to`.
static wendi_voxel turn_of(const face_pair* pair, wendi_voxel from, wendi_voxel to) {
    from.at[pair->axis] = to.at[pair->axis];
    return from;
}

// The width that the clearances at a way's two ends vouch for.
static wendi_width vouched_width(const face_pair* pair, const crossing* way) {
    wendi_width own = pair->own->widths[way->cell], other = pair->other->widths[way->other_cell];
    if (pair->own->step == pair->other->step || !own || !other)
        return (wendi_width)wendi_min_u32(own, other);
    wendi_voxel from = wendi_cell_voxel(pair->own, way->cell);
    wendi_voxel to = wendi_cell_voxel(pair->other, way->other_cell);
    wendi_f4 turn = wendi_voxel_corner(turn_of(pair, from, to));
    float at_turn = wendi_width_voxels(other) - wendi_f4_distance(turn, wendi_voxel_corner(to));
    float width = wendi_lens_width(wendi_width_voxels(own), wendi_max_f32(at_turn, 0),
                                   wendi_f4_distance(wendi_voxel_corner(from), turn));
    return less_slack(pair->flight, width * width);
}

// Nothing behind the way's start comes nearer as it crosses, so only what is ahead counts there.
static wendi_width measured_width(const face_pair* pair, const crossing* way) {
    const wendi_octree* tree = &pair->flight->tree;
    wendi_width most = (wendi_width)wendi_min_u32(pair->own->widths[way->cell],
                                                  pair->other->widths[way->other_cell]);
    if (most == 0) return 0;
    wendi_voxel from = wendi_cell_voxel(pair->own, way->cell);
    wendi_voxel to = wendi_cell_voxel(pair->other, way->other_cell), turn = turn_of(pair, from, to);
    wendi_voxel_span all = wendi_all_voxels(tree), ahead = all;
    (pair->is_high ? &ahead.first : &ahead.last)->at[pair->axis] =
        from.at[pair->axis] + (pair->is_high ? 1 : -1);
    float square = wendi_width_voxels(most) * wendi_width_voxels(most) + 1;
    wendi_voxel_span whole = wendi_span_between(from, to);
    float spill = wendi_gap_to_spill(pair->flight, whole.first, whole.last);
    square = wendi_min_f32(square, spill * spill);
    wendi_work work = {0};
    square = wendi_box_gap_squared(tree, wendi_span_between(turn, to), all, square, &work);
    square = wendi_box_gap_squared(tree, wendi_span_between(from, turn), ahead, square, &work);
    return (wendi_width)wendi_min_u32(most, less_slack(pair->flight, square));
}

static uint32_t other_cell_of(const face_pair* pair, uint32_t cell, uint32_t depth) {
    wendi_voxel voxel = wendi_cell_voxel(pair->own, cell);
    uint32_t found = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t offset = voxel.at[axis] - pair->other->cube.corner.at[axis];
        uint32_t place = (uint32_t)wendi_clamp_i32(offset / pair->other->step, 0, 7);
        if (axis == pair->axis) place = pair->is_high ? depth : 7 - depth;
        // The bounds may have cut that cell's voxel off.
        while (place > 0 && pair->other->first.at[axis] + (int32_t)place * pair->other->step >=
                                pair->flight->tree.counts[axis])
            place--;
        found |= place << 3 * axis;
    }
    return found;
}

static void add_saddle(const face_pair* pair, const crossing* way, wendi_opening opening,
                       wendi_findings* found) {
    wendi_saddle saddle = {{pair->own->first_basin + pair->own->basins[way->cell],
                            pair->other->first_basin + pair->other->basins[way->other_cell]},
                           way->width};
    if (way->width > 0) wendi_add_saddle(found, saddle, opening);
}

// `cells` adjoin, and are all between the same two basins.
static void join_cells(const face_pair* pair, uint64_t cells, wendi_findings* found) {
    const wendi_width* widths = pair->own->widths;
    const crossing* ways = pair->crossings;
    bool is_even = pair->own->step == pair->other->step;
    uint32_t best = wendi_lowest_bit(cells), top = best;
    wendi_opening opening = {.cells = cells,
                             .least = UINT16_MAX,
                             .axis = (uint8_t)pair->axis,
                             .plane = (uint8_t)(pair->is_high ? pair->own->cube.side : 0)};
    for (; cells; cells &= cells - 1) {
        uint32_t place = wendi_lowest_bit(cells);
        if (ways[place].width > ways[best].width) best = place;
        if (widths[ways[place].cell] > widths[ways[top].cell]) top = place;
        opening.least = (wendi_width)wendi_min_u32(
            opening.least, is_even ? ways[place].width : widths[ways[place].cell]);
    }
    crossing widest = ways[best], tried = ways[top];
    opening.gate = (uint8_t)best;
    float wanted = is_even ? 0 : GOOD_ENOUGH * wendi_width_voxels(widths[tried.cell]);
    for (uint32_t depth = 0; depth < 4 && widest.width < wendi_width_of(wanted); depth++) {
        tried.other_cell = other_cell_of(pair, tried.cell, depth);
        if (pair->other->widths[tried.other_cell] <= widest.width) continue;
        tried.width = measured_width(pair, &tried);
        if (tried.width <= widest.width) continue;
        widest = tried;
        opening.gate = (uint8_t)top;
    }
    add_saddle(pair, &widest, opening, found);
}

void wendi_join_reliefs(const wendi_flight* flight, const wendi_relief* own, uint32_t face,
                        const wendi_relief* other, wendi_findings* found) {
    face_pair pair;
    pair.flight = flight;
    pair.own = own;
    pair.other = other;
    pair.axis = face >> 1;
    pair.is_high = face & 1;
    bool is_even = own->step == other->step;
    uint64_t left = 0;
    for (uint32_t place = 0; place < 64; place++) {
        crossing* way = &pair.crossings[place];
        way->cell = wendi_layer_cell(pair.axis, pair.is_high ? 7 : 0, place);
        if (!own->widths[way->cell]) continue;
        way->other_cell =
            is_even ? way->cell ^ 7U << 3 * pair.axis : other_cell_of(&pair, way->cell, 0);
        way->width = vouched_width(&pair, way);
        uint32_t beyond =
            other->widths[way->other_cell] ? other->basins[way->other_cell] : NO_BASIN;
        way->basins = beyond << 8 | own->basins[way->cell];
        left |= (uint64_t)(way->width || !is_even) << place;
    }
    while (left) {
        uint32_t basins = pair.crossings[wendi_lowest_bit(left)].basins;
        uint64_t alike = 0;
        for (uint64_t rest = left; rest; rest &= rest - 1)
            if (pair.crossings[wendi_lowest_bit(rest)].basins == basins) alike |= rest & -rest;
        for (left &= ~alike; alike;) {
            uint64_t piece = wendi_layer_piece(alike, alike & -alike);
            join_cells(&pair, piece, found);
            alike &= ~piece;
        }
    }
}
