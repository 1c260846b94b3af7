#include "runtime/walk/costs/room.h"

#include "runtime/walk/query/query.h"

// The polygon that goes round a corner stands out by this factor.
#define BULGE 1.09

void wendi_measure_room(wendi_triangle_room* room, const wendi_navmesh* mesh, uint32_t triangle) {
    room->triangle = triangle;
    room->walls = 0;
    for (uint32_t k = 0; k < 3; k++) {
        wendi_xy a = room->corners[k] = wendi_side_start(mesh, 4 * triangle + k);
        wendi_xy step = wendi_xy_sub(wendi_side_end(mesh, 4 * triangle + k), a);
        room->lengths[k] = sqrt(wendi_xy_dot(step, step));
        wendi_xy heading = room->headings[k] = wendi_xy_scale(step, 1 / room->lengths[k]);
        room->normal_x[k] = (float)-heading.y;
        room->normal_y[k] = (float)heading.x;
        room->offset[k] = (float)wendi_xy_cross(heading, a);
        room->walls |= (uint32_t)(wendi_across(mesh, 4 * triangle + k) == WENDI_NONE) << k;
    }
    room->normal_x[3] = room->normal_y[3] = 0;
    room->offset[3] = -INFINITY;
}

typedef struct range {
    double low, high;
} range;

// Keeps the part of a range where `value` + `slope` times the distance is below `most`.
WENDI_INLINE void keep_below(range* part, double value, double slope, double most) {
    if (slope > 0)
        part->high = wendi_min_f64(part->high, (most - value) / slope);
    else if (slope < 0)
        part->low = wendi_max_f64(part->low, (most - value) / slope);
    else if (value >= most)
        part->high = -INFINITY;
}

// The stretch of a line that is left between those that are too near a corner or a wall.
static range find_room(const wendi_triangle_room* room, double radius, wendi_xy from,
                       wendi_xy heading, range left) {
    range taken[6];
    uint32_t count = 0;
    for (uint32_t k = 0; k < 3; k++) {
        wendi_xy offset = wendi_xy_sub(from, room->corners[k]);
        double beside = wendi_xy_cross(heading, offset), square = radius * radius - beside * beside;
        if (square > 0) {
            double middle = -wendi_xy_dot(heading, offset), half = sqrt(square);
            taken[count++] = (range){middle - half, middle + half};
        }
        if (!(room->walls >> k & 1)) continue;
        wendi_xy wall = room->headings[k];
        range strip = {-INFINITY, INFINITY};
        keep_below(&strip, wendi_xy_cross(wall, offset), wendi_xy_cross(wall, heading), radius);
        if (strip.low >= left.high || strip.high <= left.low) continue;
        keep_below(&strip, wendi_xy_dot(wall, offset), wendi_xy_dot(wall, heading),
                   room->lengths[k]);
        keep_below(&strip, -wendi_xy_dot(wall, offset), -wendi_xy_dot(wall, heading), 0);
        if (strip.low < strip.high) taken[count++] = strip;
    }
    for (bool has_moved = true; has_moved && left.low <= left.high;) {
        has_moved = false;
        for (const range* part = taken; part < taken + count; part++) {
            if (part->low < left.low && left.low < part->high)
                left.low = part->high, has_moved = true;
            if (part->low < left.high && left.high < part->high)
                left.high = part->low, has_moved = true;
        }
    }
    return left;
}

uint32_t wendi_narrow_portal(const wendi_triangle_room* room, double radius, wendi_xy ends[2]) {
    wendi_xy from = ends[0], step = wendi_xy_sub(ends[1], from);
    double length = sqrt(wendi_xy_dot(step, step)) + 1e-9;
    wendi_xy heading = wendi_xy_scale(step, 1 / length);
    double skin = wendi_min_f64(WENDI_WALK_SKIN, length / 2);
    range whole = {skin, length - skin}, part = whole;
    if (!wendi_is_in_the_open(room, ends, radius + 2 * WENDI_WALK_SKIN)) {
        part = find_room(room, radius + 1.5 * WENDI_WALK_SKIN, from, heading, whole);
        if (part.low > part.high) {
            // It may only just fit.
            part =
                find_room(room, wendi_least_clearance(radius), from, heading, (range){0, length});
            if (part.low > part.high) return WENDI_NONE;
            part.low = part.high = (part.low + part.high) / 2;
        }
    }
    ends[0] = wendi_xy_step(from, heading, part.low);
    ends[1] = wendi_xy_step(from, heading, part.high);
    return (uint32_t)(part.low != whole.low) | (uint32_t)(part.high != whole.high) << 1;
}

double wendi_squeeze_past(const wendi_triangle_room* room, double radius, wendi_xy from,
                          wendi_xy to, const wendi_xy side[2]) {
    double reach = BULGE * radius + WENDI_WALK_SKIN, length = 0;
    for (uint32_t k = 0; k < 3; k++) {
        wendi_xy corner = room->corners[k], foot = wendi_xy_nearest(side[0], side[1], corner);
        double square = reach * reach - wendi_xy_square(corner, foot);
        if (square > 0 && wendi_xy_turn(corner, foot, from) * wendi_xy_turn(corner, foot, to) < 0 &&
            wendi_xy_turn(side[0], side[1], corner) > 0 &&
            wendi_xy_turn(from, to, corner) * wendi_xy_turn(from, to, foot) <= 0)
            length += 2 * sqrt(square);
    }
    return length;
}
