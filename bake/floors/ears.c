#include "bake/floors/ears.h"

typedef struct clipping {
    wendi_ear_job job;
    bool has_dent; // a corner that is not convex: without one, every ear is empty
} clipping;

// The square of the cut's length, weighted by how far the ear's plane misses the guide.
WENDI_INLINE double price(void* self, const wendi_ear_clipper* clipper, uint32_t index) {
    clipping* c = self;
    const wendi_floor_vertex *tip = &c->job.corners[index], *guide = c->job.guide,
                             *from = &c->job.corners[clipper->ears[index].previous],
                             *to = &c->job.corners[clipper->ears[index].next];
    int64_t area = wendi_turn(from->spot, tip->spot, to->spot);
    double x = to->spot.x - from->spot.x, y = to->spot.y - from->spot.y, weight = 1;
    if (guide) {
        double volume =
            (from->height - guide->height) * (double)wendi_turn(guide->spot, tip->spot, to->spot) +
            (tip->height - guide->height) * (double)wendi_turn(guide->spot, to->spot, from->spot) +
            (to->height - guide->height) * (double)wendi_turn(guide->spot, from->spot, tip->spot);
        weight = c->job.tolerance + 8 * fabs(volume) / (fabs((double)area) + 0x1p-20);
    }
    // A penalty rules an ear out with no branch.
    static const double penalties[2] = {0, INFINITY};
    c->has_dent |= area <= 0;
    return (x * x + y * y) * weight * weight + penalties[area <= 0];
}

WENDI_INLINE bool is_empty(void* self, const wendi_ear_clipper* clipper, uint32_t tip) {
    const clipping* c = self;
    if (!c->has_dent) return true;
    wendi_ear ear = clipper->ears[tip];
    const wendi_floor_vertex* corners = c->job.corners;
    wendi_spot from = corners[ear.previous].spot, at = corners[tip].spot,
               to = corners[ear.next].spot;
    for (uint32_t i = clipper->ears[ear.next].next; i != ear.previous; i = clipper->ears[i].next) {
        wendi_spot spot = corners[i].spot;
        if (wendi_turn(to, from, spot) >= 0 &&
            (wendi_turn(from, at, spot) | wendi_turn(at, to, spot)) >= 0)
            return false;
    }
    return true;
}

// As the clipper would, but most pieces are these.
static uint32_t cut_quadrilateral(const wendi_floor_vertex* at, wendi_corner_indices* triangles) {
    double costs[2];
    for (uint32_t k = 0; k < 2; k++) {
        wendi_spot from = at[k].spot, to = at[k + 2].spot;
        bool is_sound = wendi_turn(from, at[k + 1].spot, to) > 0 &&
                        wendi_turn(to, at[(k + 3) & 3].spot, from) > 0;
        double x = to.x - from.x, y = to.y - from.y;
        costs[k] = is_sound ? x * x + y * y : INFINITY;
    }
    uint32_t k = costs[1] < costs[0];
    triangles[0] = (wendi_corner_indices){{k, k + 1, k + 2}};
    triangles[1] = (wendi_corner_indices){{k + 2, (k + 3) & 3, k}};
    return costs[k] < INFINITY ? 2 : 0;
}

uint32_t wendi_cut_ears(wendi_ear_job job, wendi_corner_indices* triangles) {
    if (job.count == 4 && !job.guide) return cut_quadrilateral(job.corners, triangles);
    clipping c = {job, false};
    wendi_ear* ears = job.scratch;
    wendi_ear_clipper clipper = wendi_begin_clipping(ears, job.count);
    uint32_t count = 0;
    while (clipper.left > 3) {
        bool was_priced = clipper.is_priced;
        uint32_t tip = wendi_clip_ear(&clipper, price, is_empty, &c);
        if (tip != WENDI_NONE)
            triangles[count++] = (wendi_corner_indices){{ears[tip].previous, tip, ears[tip].next}};
        else if (was_priced)
            clipper.is_priced = false;
        else
            return count;
    }
    if (clipper.left < 3) return count;
    wendi_ear last = ears[clipper.start];
    triangles[count] = (wendi_corner_indices){{last.previous, clipper.start, last.next}};
    return count + (wendi_turn(job.corners[last.previous].spot, job.corners[clipper.start].spot,
                               job.corners[last.next].spot) > 0);
}
