// Keeps only the floors that seed points lead to.
#ifndef WENDI_BAKE_SURFACE_SEEDS_H
#define WENDI_BAKE_SURFACE_SEEDS_H

#include "bake/surface/surface.h"

typedef struct wendi_seeding {
    const wendi_exact* seeds; // in level coordinates
    uint32_t seed_count;
    const wend_link_def* links;
    uint32_t link_count;
    double reach;         // how far above a point its floor may be, and below a link's end
    bool may_all_miss;    // as the seeds of fliers may
    bool* are_links_gone; // set for each link whose floors were dropped
} wendi_seeding;

// A seed marks the floor under it, and a link passes the mark on either way. The surface is linked
// before and after.
wend_status wendi_keep_seeded_floors(const wendi_bake* bake, const wendi_seeding* seeding,
                                     wendi_surface* surface);

#endif
