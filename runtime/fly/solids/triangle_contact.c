#include "runtime/fly/solids/triangle_contact.h"

#include "platform/bits.h"

// The first fraction from 0 at which `offset` plus so much of `step` is within the radius of zero.
// Measuring from the nearest approach keeps a thin ray accurate.
WENDI_INLINE double ball_entry(wendi_exact offset, wendi_exact step, double radius) {
    if (wendi_exact_dot(offset, offset) <= radius * radius) return 0;
    double closing = -wendi_exact_dot(offset, step), square = wendi_exact_dot(step, step);
    if (closing <= 0 || square <= 0) return INFINITY;
    double nearest = closing / square;
    wendi_exact miss = wendi_exact_step(offset, step, nearest);
    double room = radius * radius - wendi_exact_dot(miss, miss);
    return room < 0 ? INFINITY : wendi_max_f64(nearest - sqrt(room / square), 0);
}

// `offset` counts from the edge's start. What meets the edge's cylinder beyond an end can touch
// only that end.
static double edge_contact(wendi_exact offset, wendi_exact step, double radius, wendi_exact edge) {
    double square = wendi_exact_dot(edge, edge);
    if (square < 1e-30) return ball_entry(offset, step, radius);
    double start = wendi_exact_dot(offset, edge) / square;
    double rate = wendi_exact_dot(step, edge) / square;
    double entry = ball_entry(wendi_exact_step(offset, edge, -start),
                              wendi_exact_step(step, edge, -rate), radius);
    if (entry > 1) return INFINITY;
    double along = start + rate * entry;
    if (along >= 0 && along <= 1) return entry;
    return ball_entry(along < 0 ? offset : wendi_exact_sub(offset, edge), step, radius);
}

double wendi_triangle_contact(const wendi_segment* way, double radius,
                              const wendi_triangle* triangle) {
    const wendi_exact* corners = triangle->corners;
    wendi_exact step = wendi_exact_sub(way->to, way->from);
    wendi_exact normal = wendi_exact_cross(wendi_exact_sub(corners[1], corners[0]),
                                           wendi_exact_sub(corners[2], corners[0]));
    double area = wendi_exact_length(normal), fraction = 0;
    bool has_face = area > 1e-9;
    double height = wendi_exact_dot(wendi_exact_sub(way->from, corners[0]), normal);
    double gap = fabs(height) - radius * area;
    if (has_face && gap > 0) {
        double fall = wendi_exact_dot(step, normal) * (height > 0 ? -1 : 1);
        if (fall < gap) return INFINITY;
        fraction = gap / fall;
    }
    wendi_exact centre = wendi_exact_step(way->from, step, fraction), edges[3];
    for (uint32_t i = 0; i < 3; i++) {
        edges[i] = wendi_exact_sub(corners[(i + 1) % 3], corners[i]);
        has_face = has_face &&
                   wendi_exact_dot(wendi_exact_cross(edges[i], wendi_exact_sub(centre, corners[i])),
                                   normal) > 0;
    }
    if (has_face) return fraction;
    fraction = INFINITY;
    for (uint32_t i = 0; i < 3; i++)
        fraction = wendi_min_f64(
            fraction, edge_contact(wendi_exact_sub(way->from, corners[i]), step, radius, edges[i]));
    return fraction <= 1 ? fraction : INFINITY;
}
