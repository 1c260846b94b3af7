#include "bake/core/strays.h"

enum { BINS = 64, STRAY_GAP_BINS = 16 };

typedef struct bin {
    wendi_bounds bounds; // of the triangles that start here
    uint32_t count;
    uint32_t last_reached;
} bin;

typedef struct histogram {
    wendi_bounds bounds;
    uint32_t axis;
    double span;
    bin bins[BINS];
} histogram;

static wend_status fill_bins(const wendi_bake* bake, const wendi_soup* soup, uint32_t part,
                             void* user) {
    (void)bake, (void)part;
    histogram* self = user;
    uint32_t axis = self->axis;
    double low = self->bounds.low.at[axis];
    for (uint32_t i = 0; i < soup->triangles.count; i++) {
        wendi_triangle triangle = wendi_soup_triangle(soup, i);
        wendi_bounds own = wendi_triangle_bounds(&triangle);
        if (!wendi_bounds_hold(&self->bounds, own.low) ||
            !wendi_bounds_hold(&self->bounds, own.high))
            continue;
        bin* home = &self->bins[(uint32_t)((own.low.at[axis] - low) / self->span * (BINS - 1))];
        uint32_t last = (uint32_t)((own.high.at[axis] - low) / self->span * (BINS - 1));
        wendi_bounds_add(&home->bounds, own.low);
        wendi_bounds_add(&home->bounds, own.high);
        home->count++;
        if (last > home->last_reached) home->last_reached = last;
    }
    return WEND_OK;
}

// Most of the triangles, if they lie together far from the others; or else none.
static bin find_bulk(const histogram* self, uint64_t triangle_count) {
    const bin* bins = self->bins;
    for (uint32_t i = 0; i < BINS;) {
        bin group = {wendi_no_bounds(), 0, i};
        for (; i < BINS && i <= group.last_reached + STRAY_GAP_BINS; i++) {
            if (bins[i].count == 0) continue;
            wendi_bounds_add(&group.bounds, bins[i].bounds.low);
            wendi_bounds_add(&group.bounds, bins[i].bounds.high);
            group.count += bins[i].count;
            if (bins[i].last_reached > group.last_reached)
                group.last_reached = bins[i].last_reached;
        }
        if (group.count >= (double)triangle_count * 0.8 &&
            wendi_longest_side(group.bounds) * BINS < self->span)
            return group;
    }
    return (bin){0};
}

wend_status wendi_parts_bounds(const wendi_bake* bake, const wendi_parts* parts,
                               wendi_bounds* bounds) {
    *bounds = parts->bounds;
    uint32_t strays = 0;
    for (uint32_t next = 0; next < 3;) {
        uint32_t axis = next++;
        double span = bounds->high.at[axis] - bounds->low.at[axis];
        if (span == 0 || span < wendi_longest_side(*bounds)) continue;
        histogram counted = {.bounds = *bounds, .axis = axis, .span = span};
        for (uint32_t i = 0; i < BINS; i++) counted.bins[i].bounds = wendi_no_bounds();
        WENDI_TRY(wendi_visit_parts(bake, "bounds", parts, fill_bins, &counted));
        bin bulk = find_bulk(&counted, parts->triangle_count);
        if (bulk.count == 0) continue;
        *bounds = bulk.bounds;
        strays = (uint32_t)parts->triangle_count - bulk.count;
        next = 0;
    }
    if (strays > 0)
        WENDI_WARN(bake,
                   "%u stray triangles lie far from the rest and are left out; set the bounds "
                   "to bake them",
                   strays);
    return WEND_OK;
}

wendi_bounds wendi_soup_bounds(const wendi_bake* bake, const wendi_soup* soup) {
    wendi_parts parts = wendi_one_part(soup);
    wendi_bounds bounds;
    (void)wendi_parts_bounds(bake, &parts, &bounds); // only a fetch can fail
    return bounds;
}
