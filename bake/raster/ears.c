#include "bake/raster/ears.h"

// Places are from the guide. Their products fit a double, so areas are exact.
typedef struct corner {
    double x, y, height;
    double sector; // twice the signed area from the guide to this corner and the next
    uint32_t before, after;
} corner;

typedef struct cutter {
    corner corners[WENDI_MOST_POLYGON_CORNERS];
    double costs[WENDI_MOST_POLYGON_CORNERS]; // of cutting each corner off
    double tolerance, miss_weight;
    uint32_t dents; // corners that are not convex: without any, every ear is empty
    bool is_dent[WENDI_MOST_POLYGON_CORNERS];
} cutter;

WENDI_INLINE double cross(const corner* a, const corner* b) {
    return a->x * b->y - a->y * b->x;
}

// The square of the cut's length, weighted by how far the ear's plane misses the guide.
WENDI_INLINE void price(cutter* c, uint32_t index) {
    const corner *tip = &c->corners[index], *from = &c->corners[tip->before],
                 *to = &c->corners[tip->after];
    double back = cross(to, from), area = from->sector + tip->sector + back;
    double volume = from->height * tip->sector + tip->height * back + to->height * from->sector;
    double x = to->x - from->x, y = to->y - from->y;
    // A fraction keeps a flat corner from dividing by zero, and a penalty rules it out with no
    // branch.
    double weight = c->tolerance + c->miss_weight * fabs(volume) / (fabs(area) + 0x1p-20);
    static const double penalties[2] = {0, INFINITY};
    bool is_dent = area <= 0;
    c->costs[index] = (x * x + y * y) * weight * weight + penalties[is_dent];
    c->dents += (uint32_t)is_dent - c->is_dent[index];
    c->is_dent[index] = is_dent;
}

static bool is_empty(const cutter* c, const wendi_floor_vertex* places, wendi_corner_indices ear) {
    wendi_ear_plane plane =
        wendi_plane_through(places[ear.at[0]], places[ear.at[1]], places[ear.at[2]]);
    double height;
    for (uint32_t i = c->corners[ear.at[2]].after; i != ear.at[0]; i = c->corners[i].after)
        if (wendi_height_in_ear(&plane, places[i].spot, &height)) return false;
    return true;
}

// The cheapest ear, if there is any.
static bool choose_ear(cutter* c, const wendi_polygon_cut* polygon, wendi_corner_indices* ear) {
    for (;;) {
        uint32_t best = 0;
        double least = INFINITY;
        for (uint32_t i = 0; i < polygon->count; i++) {
            best = c->costs[i] < least ? i : best;
            least = wendi_min_f64(c->costs[i], least);
        }
        if (least == INFINITY) return false;
        c->costs[best] = INFINITY;
        *ear = (wendi_corner_indices){{c->corners[best].before, best, c->corners[best].after}};
        if (!c->dents || is_empty(c, polygon->corners, *ear)) return true;
    }
}

bool wendi_cut_ears(wendi_polygon_cut* polygon, const wendi_floor_vertex* guide,
                    int32_t tolerance) {
    uint32_t count = polygon->count;
    if (count < 3) return false;
    cutter c;
    c.tolerance = guide ? tolerance : 1;
    c.miss_weight = guide ? 8 : 0;
    c.dents = 0;
    wendi_floor_vertex origin = guide ? *guide : polygon->corners[0];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t after = i + 1 < count ? i + 1 : 0;
        wendi_floor_vertex at = polygon->corners[i];
        c.corners[i] =
            (corner){at.spot.x - origin.spot.x,
                     at.spot.y - origin.spot.y,
                     at.height - origin.height,
                     (double)wendi_turn(origin.spot, at.spot, polygon->corners[after].spot),
                     i ? i - 1 : count - 1,
                     after};
        c.is_dent[i] = false;
    }
    for (uint32_t i = 0; i < count; i++) price(&c, i);
    for (wendi_corner_indices* ear = polygon->ears; choose_ear(&c, polygon, ear); ear++) {
        if (ear == &polygon->ears[count - 3]) return true;
        uint32_t before = ear->at[0], after = ear->at[2];
        c.corners[before].after = after;
        c.corners[before].sector = cross(&c.corners[before], &c.corners[after]);
        c.corners[after].before = before;
        price(&c, before);
        price(&c, after);
    }
    return false;
}
