#include "bake/raster/ears.h"

#include "platform/ears.h"

// Places are from the guide. Their products fit a double, so areas are exact.
typedef struct corner {
    double x, y, height;
} corner;

typedef struct cutter {
    const wendi_floor_vertex* places;
    corner corners[WENDI_MOST_POLYGON_CORNERS];
    double tolerance, miss_weight;
    uint32_t dents; // corners that are not convex: without any, every ear is empty
    bool is_dent[WENDI_MOST_POLYGON_CORNERS];
} cutter;

WENDI_INLINE double cross(const corner* a, const corner* b) {
    return a->x * b->y - a->y * b->x;
}

// The square of the cut's length, weighted by how far the ear's plane misses the guide.
WENDI_INLINE double price(void* self, const wendi_ear_clipper* clipper, uint32_t index) {
    cutter* c = self;
    const corner *tip = &c->corners[index], *from = &c->corners[clipper->ears[index].previous],
                 *to = &c->corners[clipper->ears[index].next];
    double in = cross(from, tip), out = cross(tip, to), back = cross(to, from),
           area = in + out + back;
    double volume = from->height * out + tip->height * back + to->height * in;
    double x = to->x - from->x, y = to->y - from->y;
    // A fraction keeps a flat corner from dividing by zero, and a penalty rules it out with no
    // branch.
    double weight = c->tolerance + c->miss_weight * fabs(volume) / (fabs(area) + 0x1p-20);
    static const double penalties[2] = {0, INFINITY};
    bool is_dent = area <= 0;
    c->dents += (uint32_t)is_dent - c->is_dent[index];
    c->is_dent[index] = is_dent;
    return (x * x + y * y) * weight * weight + penalties[is_dent];
}

static bool is_empty(void* self, const wendi_ear_clipper* clipper, uint32_t tip) {
    const cutter* c = self;
    if (!c->dents) return true;
    wendi_ear ear = clipper->ears[tip];
    wendi_ear_plane plane =
        wendi_plane_through(c->places[ear.previous], c->places[tip], c->places[ear.next]);
    double height;
    for (uint32_t i = clipper->ears[ear.next].next; i != ear.previous; i = clipper->ears[i].next)
        if (wendi_height_in_ear(&plane, c->places[i].spot, &height)) return false;
    return true;
}

bool wendi_cut_ears(wendi_polygon_cut* polygon, const wendi_floor_vertex* guide,
                    int32_t tolerance) {
    uint32_t count = polygon->count;
    if (count < 3) return false;
    cutter c;
    c.places = polygon->corners;
    c.tolerance = guide ? tolerance : 1;
    c.miss_weight = guide ? 8 : 0;
    c.dents = 0;
    wendi_floor_vertex origin = guide ? *guide : polygon->corners[0];
    for (uint32_t i = 0; i < count; i++) {
        wendi_floor_vertex at = polygon->corners[i];
        c.corners[i] = (corner){at.spot.x - origin.spot.x, at.spot.y - origin.spot.y,
                                at.height - origin.height};
        c.is_dent[i] = false;
    }
    wendi_ear ears[WENDI_MOST_POLYGON_CORNERS];
    wendi_ear_clipper clipper = wendi_begin_clipping(ears, count);
    clipper.stays = true;
    for (uint32_t i = 0; i + 2 < count; i++) {
        uint32_t tip = wendi_clip_ear(&clipper, price, is_empty, &c);
        if (tip == WENDI_NONE) return false;
        polygon->ears[i] = (wendi_corner_indices){{ears[tip].previous, tip, ears[tip].next}};
    }
    return true;
}
