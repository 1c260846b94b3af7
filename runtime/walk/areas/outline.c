#include "runtime/walk/areas/outline.h"

#include "runtime/walk/locate/floor_scan.h"

static wendi_xy corner_of(const wendi_ground* ground, const wendi_region* region, size_t index) {
    const double* pair = region->points + 2 * index;
    wendi_exact place = {{pair[0], pair[1], pair[1]}};
    return wendi_xy_of(wendi_onto_lattice(&ground->lattice, ground->up_axis, place));
}

wendi_region_box wendi_region_bounds(const wendi_ground* ground, const wendi_region* region) {
    double base = ground->lattice.corner[ground->up_axis], unit = ground->lattice.unit;
    wendi_region_box box = {
        {{INFINITY, INFINITY, (region->min_height - base) / unit - WENDI_FLOOR_MARGIN}},
        {{-INFINITY, -INFINITY, (region->max_height - base) / unit + WENDI_FLOOR_MARGIN}}};
    for (size_t i = 0; i < region->point_count; i++) {
        wendi_xy at = corner_of(ground, region, i);
        for (uint32_t axis = 0; axis < 2; axis++) {
            double value = axis ? at.y : at.x;
            box.low.at[axis] = wendi_min_f64(box.low.at[axis], value - 4 * WENDI_AREA_SNAP);
            box.high.at[axis] = wendi_max_f64(box.high.at[axis], value + 4 * WENDI_AREA_SNAP);
        }
    }
    return box;
}

bool wendi_region_surrounds(const wendi_ground* ground, const wendi_region* region,
                            wendi_xy point) {
    int32_t winding = 0;
    wendi_xy a = corner_of(ground, region, region->point_count - 1);
    for (size_t i = 0; i < region->point_count; i++) {
        wendi_xy b = corner_of(ground, region, i);
        bool rises = b.y > point.y;
        if ((a.y > point.y) != rises && (wendi_xy_turn(a, b, point) > 0) == rises)
            winding += rises ? 1 : -1;
        a = b;
    }
    return winding != 0;
}

// A side of the outline.
typedef struct edge {
    const wendi_floor* floor;
    wendi_xy from, heading;
    double length, lowest, highest;
} edge;

// The part of an edge that is on one floor triangle and within the heights.
typedef struct piece {
    double begin, end;
    uint32_t before, after; // the floor triangles that it goes on into, or WENDI_NONE
} piece;

// Narrows a piece to where `value`, which changes evenly from `ends[0]` to `ends[1]`, is positive.
static void keep_positive(piece* part, const double ends[2], double first, double last) {
    if (first >= 0 && last >= 0) return;
    double zero =
        first < 0 && last < 0 ? INFINITY : ends[0] + (ends[1] - ends[0]) * first / (first - last);
    if (first < 0)
        *part = (piece){wendi_max_f64(part->begin, zero), part->end, WENDI_NONE, part->after};
    else
        *part = (piece){part->begin, wendi_min_f64(part->end, zero), part->before, WENDI_NONE};
}

// Neighbours compute the point that they share alike, so that their pieces join.
static bool piece_on(const edge* line, uint32_t index, piece* part) {
    wendi_floor_triangle triangle = wendi_floor_triangle_at(line->floor, index);
    wendi_exact corners[3];
    double lefts[3], ends[2] = {INFINITY, -INFINITY}, heights[2] = {0, 0};
    uint32_t beyond[2] = {WENDI_NONE, WENDI_NONE};
    for (uint32_t k = 0; k < 3; k++) {
        corners[k] = wendi_floor_point(line->floor, triangle.corners[k]);
        lefts[k] = wendi_xy_cross(line->heading, wendi_xy_sub(wendi_xy_of(corners[k]), line->from));
    }
    for (uint32_t k = 0; k < 3; k++) {
        uint32_t next = wendi_next_corner(k), leaves = lefts[next] > 0;
        if ((lefts[k] > 0) == leaves) continue;
        uint32_t right = leaves ? k : next, left = leaves ? next : k;
        wendi_exact at = wendi_exact_lerp(corners[right], corners[left],
                                          lefts[right] / (lefts[right] - lefts[left]));
        ends[leaves] = wendi_xy_dot(line->heading, wendi_xy_sub(wendi_xy_of(at), line->from));
        heights[leaves] = at.at[2];
        beyond[leaves] = triangle.neighbours[k];
    }
    if (ends[0] > line->length || ends[1] < 0) return false;
    *part = (piece){wendi_max_f64(ends[0], 0), wendi_min_f64(ends[1], line->length),
                    ends[0] < 0 ? WENDI_NONE : beyond[0],
                    ends[1] > line->length ? WENDI_NONE : beyond[1]};
    keep_positive(part, ends, heights[0] - line->lowest, heights[1] - line->lowest);
    keep_positive(part, ends, line->highest - heights[0], line->highest - heights[1]);
    return part->begin <= part->end + 1e-3;
}

// One cut for each stretch that the floor carries without a break.
static void cut_edge(wendi_area_editor* self, const wendi_ground* ground, wendi_xy from,
                     wendi_xy to, wendi_region_box box) {
    edge line = {&ground->floor,
                 from,
                 wendi_xy_unit(wendi_xy_sub(to, from)),
                 wendi_xy_distance(from, to),
                 box.low.at[2],
                 box.high.at[2]};
    wendi_floor_scan scan = wendi_floor_scan_over(&ground->floor, from, to);
    for (uint32_t index; wendi_next_floor(&scan, &index) && !self->editor.overflowed;) {
        piece first, last;
        if (!piece_on(&line, index, &first) || first.before != WENDI_NONE) continue;
        last = first;
        for (uint32_t steps = 0; last.after != WENDI_NONE && steps < line.floor->triangle_count;
             steps++) {
            piece next;
            if (!piece_on(&line, last.after, &next)) break;
            last = next;
        }
        if (last.end > first.begin)
            wendi_cut_areas(self, ground, index, wendi_xy_step(from, line.heading, first.begin),
                            wendi_xy_step(from, line.heading, last.end));
    }
}

// Where a floor triangle passes a height. What lies outside the outline is tidied away.
static void cut_contour(wendi_area_editor* self, const wendi_ground* ground, uint32_t index,
                        double height) {
    wendi_xy ends[2];
    uint32_t count = 0;
    for (uint32_t k = 0; k < 3; k++) {
        wendi_exact a = wendi_floor_point(&ground->floor,
                                          wendi_floor_corner(&ground->floor, index, k)),
                    b = wendi_floor_point(&ground->floor, wendi_floor_corner(&ground->floor, index,
                                                                             wendi_next_corner(k)));
        if ((a.at[2] > height) == (b.at[2] > height)) continue;
        ends[a.at[2] > height] =
            wendi_xy_of(wendi_exact_lerp(a, b, (height - a.at[2]) / (b.at[2] - a.at[2])));
        count++;
    }
    if (count > 0) wendi_cut_areas(self, ground, index, ends[0], ends[1]);
}

void wendi_cut_region(wendi_area_editor* self, const wendi_ground* ground,
                      const wendi_region* region, wendi_region_box box) {
    for (size_t i = 0, last = region->point_count - 1; i < region->point_count; last = i++)
        cut_edge(self, ground, corner_of(ground, region, last), corner_of(ground, region, i), box);
    wendi_floor_scan scan =
        wendi_floor_scan_over(&ground->floor, wendi_xy_of(box.low), wendi_xy_of(box.high));
    for (uint32_t index; wendi_next_floor(&scan, &index) && !self->editor.overflowed;) {
        cut_contour(self, ground, index, box.low.at[2]);
        cut_contour(self, ground, index, box.high.at[2]);
    }
}
