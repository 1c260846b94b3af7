#include "runtime/fly/volumes/contact.h"

// Rounding must not turn an exact touch into a miss.
#define TOUCH 1e-9

wendi_interval wendi_within_box(const wendi_segment* way, const wendi_box* box, double margin) {
    wendi_interval inside = {0, 1};
    for (uint32_t axis = 0; axis < 3; axis++) {
        double from = way->from.at[axis], step = way->to.at[axis] - from;
        double low = box->low.at[axis] - margin, high = box->high.at[axis] + margin;
        if (step == 0) {
            if (from < low || from > high) return (wendi_interval){1, 0};
            continue;
        }
        double enters = ((step > 0 ? low : high) - from) / step;
        double leaves = ((step > 0 ? high : low) - from) / step;
        if (enters > inside.first) inside.first = enters;
        if (leaves < inside.last) inside.last = leaves;
    }
    return inside;
}

// The first fraction after `after` at which the centre crosses one of the box's planes.
static double next_crossing(const wendi_segment* way, const wendi_box* box, double after,
                            double last) {
    for (uint32_t face = 0; face < 6; face++) {
        double from = way->from.at[face >> 1], step = way->to.at[face >> 1] - from;
        if (step == 0) continue;
        double crossing = ((face & 1 ? &box->high : &box->low)->at[face >> 1] - from) / step;
        if (crossing > after && crossing < last) last = crossing;
    }
    return last;
}

// Between crossings, the squared distance to the box is one quadratic.
static double contact_within(const wendi_segment* way, double reach, const wendi_box* box,
                             wendi_interval part) {
    wendi_exact start = wendi_exact_lerp(way->from, way->to, part.first);
    wendi_exact middle = wendi_exact_lerp(way->from, way->to, (part.first + part.last) / 2);
    wendi_exact nearest = wendi_exact_clamp(middle, box->low, box->high);
    double a = 0, b = 0, c = -reach * reach;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (nearest.at[axis] == middle.at[axis]) continue;
        double gap = start.at[axis] - nearest.at[axis];
        double step = way->to.at[axis] - way->from.at[axis];
        a += step * step;
        b += step * gap;
        c += gap * gap;
    }
    if (c <= 0) return part.first;
    if (b >= 0 || b * b < a * c) return INFINITY;
    double contact = part.first + c / (sqrt(b * b - a * c) - b);
    return contact <= part.last ? contact : INFINITY;
}

double wendi_contact(const wendi_segment* way, double radius, const wendi_box* box) {
    wendi_interval near = wendi_within_box(way, box, radius + TOUCH);
    if (near.first > near.last) return INFINITY;
    if (radius == 0) return near.first;
    wendi_interval part = {near.first, near.first};
    double contact;
    do {
        part = (wendi_interval){part.last, next_crossing(way, box, part.last, near.last)};
        contact = contact_within(way, radius + TOUCH, box, part);
    } while (contact > 1 && part.last < near.last);
    return contact;
}
