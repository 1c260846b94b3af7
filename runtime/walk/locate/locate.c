#include "runtime/walk/locate/locate.h"

#include "platform/triangle.h"
#include "runtime/walk/locate/probe.h"
#include "runtime/walk/locate/ring_scan.h"

static wendi_triangle corners_of(const wendi_floor* floor, uint32_t index) {
    return (wendi_triangle){{wendi_floor_point(floor, wendi_floor_corner(floor, index, 0)),
                             wendi_floor_point(floor, wendi_floor_corner(floor, index, 1)),
                             wendi_floor_point(floor, wendi_floor_corner(floor, index, 2))}};
}

// Twice the signed area of a, b and (x, y).
WENDI_INLINE double turn_to(wendi_exact a, wendi_exact b, double x, double y) {
    return (b.at[0] - a.at[0]) * (y - a.at[1]) - (b.at[1] - a.at[1]) * (x - a.at[0]);
}

double wendi_floor_height(const wendi_floor* floor, uint32_t triangle, double x, double y) {
    wendi_triangle shape = corners_of(floor, triangle);
    double sum = 0, weights = 0;
    for (uint32_t k = 0; k < 3; k++) {
        double weight =
            wendi_max_f64(turn_to(shape.corners[k], shape.corners[wendi_next_corner(k)], x, y), 0);
        sum += weight * shape.corners[wendi_previous_corner(k)].at[2];
        weights += weight;
    }
    return weights > 0 ? sum / weights : shape.corners[0].at[2];
}

// The triangle's nearest point along the ground plane.
static wendi_exact nearest_from_above(const wendi_floor* floor, uint32_t index, wendi_exact point) {
    wendi_triangle flat = corners_of(floor, index);
    for (uint32_t k = 0; k < 3; k++) flat.corners[k].at[2] = point.at[2];
    wendi_triangle_frame frame = wendi_frame_triangle(&flat);
    wendi_exact nearest = wendi_exact_sub(point, wendi_triangle_offset(&frame, point));
    nearest.at[2] = wendi_floor_height(floor, index, nearest.at[0], nearest.at[1]);
    return nearest;
}

static double distance_from_above(wendi_exact a, wendi_exact b) {
    a.at[2] = b.at[2];
    return wendi_exact_distance(a, b);
}

// 0 inside, and infinity if further out than rounding explains.
WENDI_INLINE double gap_to(const wendi_floor* floor, uint32_t index, wendi_exact point) {
    wendi_triangle shape = corners_of(floor, index);
    bool is_inside = true;
    for (uint32_t k = 0; k < 3; k++) {
        wendi_exact a = shape.corners[k], b = shape.corners[wendi_next_corner(k)];
        double turn = turn_to(a, b, point.at[0], point.at[1]);
        if (turn >= 0) continue;
        if (-turn > WENDI_FLOOR_MARGIN * (fabs(b.at[0] - a.at[0]) + fabs(b.at[1] - a.at[1])))
            return INFINITY;
        is_inside = false;
    }
    double gap =
        is_inside ? 0 : distance_from_above(point, nearest_from_above(floor, index, point));
    return gap <= WENDI_FLOOR_MARGIN ? gap : INFINITY;
}

bool wendi_floor_at(const wendi_floor* floor, wendi_exact point, double lowest, double highest,
                    wendi_footing* found) {
    uint32_t cell = wendi_grid_cell(&floor->grid, point.at[0], point.at[1]);
    double best = INFINITY;
    for (uint32_t i = wendi_cell_start(floor, cell); i < wendi_cell_start(floor, cell + 1); i++) {
        uint32_t index = wendi_cell_triangle(floor, i);
        double gap = gap_to(floor, index, point);
        if (gap == INFINITY) continue;
        double height = wendi_floor_height(floor, index, point.at[0], point.at[1]);
        // Of two floors that meet at a seam, the one that the point is really on.
        double score = fabs(height - point.at[2]) + (gap > 0 ? gap + 4 * WENDI_FLOOR_MARGIN : 0);
        if (height < lowest || height > highest || score >= best) continue;
        best = score;
        *found = (wendi_footing){{{point.at[0], point.at[1], height}}, index};
    }
    return best < INFINITY;
}

// Infinity if the triangle's nearest point is more than `rise` up or down.
static double distance_to(const wendi_floor* floor, wendi_exact point, double rise,
                          wendi_footing* nearest) {
    if (rise < INFINITY) {
        nearest->point = nearest_from_above(floor, nearest->triangle, point);
        return fabs(nearest->point.at[2] - point.at[2]) > rise
                   ? INFINITY
                   : distance_from_above(point, nearest->point);
    }
    wendi_triangle shape = corners_of(floor, nearest->triangle);
    wendi_triangle_frame frame = wendi_frame_triangle(&shape);
    wendi_exact offset = wendi_triangle_offset(&frame, point);
    nearest->point = wendi_exact_sub(point, offset);
    return wendi_exact_length(offset);
}

bool wendi_floor_near(const wendi_floor* floor, wendi_exact point, double reach, double rise,
                      wendi_footing* found) {
    wendi_ring_scan scan;
    wendi_begin_rings(&scan, floor, wendi_xy_of(point), (wendi_spot){0, 0},
                      (wendi_spot){WENDI_LATTICE_SIDE, WENDI_LATTICE_SIDE});
    found->triangle = WENDI_NONE;
    while (wendi_next_ring_cell(&scan, floor, reach))
        for (wendi_footing nearest; wendi_next_in_cell(&scan, floor, &nearest.triangle);) {
            double distance = distance_to(floor, point, rise, &nearest);
            if (distance > reach || distance == INFINITY ||
                (distance == reach && found->triangle != WENDI_NONE))
                continue;
            reach = distance;
            *found = nearest;
        }
    return found->triangle != WENDI_NONE;
}

uint32_t wendi_baked_triangle_at(const wendi_ground* ground, uint32_t floor_triangle,
                                 wendi_xy point) {
    uint32_t home = wendi_floor_home(ground, floor_triangle);
    wendi_xy centre = wendi_floor_centre(&ground->floor, floor_triangle);
    wendi_probe probe = {.mesh = &ground->mesh,
                         .from = wendi_settle_in(&ground->mesh, home, centre),
                         .to = point,
                         .triangle = home};
    wendi_probe_is_clear(&probe);
    return probe.triangle;
}
