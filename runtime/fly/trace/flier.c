#include "runtime/fly/trace/flier.h"

#include "runtime/search/filter.h"
#include "runtime/search/overlay.h"

wend_status wendi_read_airspace(wendi_flier* flier, const wend_level* level) {
    const wend_fly_options* options = &flier->options;
    wendi_airspace* air = &flier->airspace;
    air->volumes = NULL;
    WENDI_TRY(wendi_read_band(flier->flight, options->min_altitude, options->max_altitude,
                              options->flags & WEND_FLY_ABOVE_GROUND, &air->band, NULL));
    air->flight = flier->flight;
    air->lead = 0;
    air->ignores_movers = false;
    air->is_solids_only = options->flags & WEND_FLY_SOLIDS_ONLY;
    if (!wendi_read_filter(&air->filter, options->filter, 1)) return WEND_BAD_ARGUMENT;
    air->keep_in_areas = air->filter.keep_in_areas ? air->filter.keep_in_areas : 1;
    if (air->is_solids_only) wendi_lift_limits(air);
    if (options->overlay) WENDI_TRY(wendi_volumes_check(level, options->overlay));
    wendi_airspace_refresh(air, options->overlay);
    return WEND_OK;
}

wend_status wendi_read_fly_options(wend_fly_options* known, const wend_fly_options* options) {
    if (!wendi_read_sized(known, sizeof *known, options) || known->method > WEND_FLY_GRID ||
        known->flags &
            ~(uint32_t)(WEND_FLY_ALLOW_PARTIAL | WEND_FLY_SOLIDS_ONLY | WEND_FLY_ABOVE_GROUND) ||
        !(known->snap >= 0) || !(known->margin >= 0) || known->reserved || known->reserved_end)
        return WEND_BAD_ARGUMENT;
    return WEND_OK;
}

wend_status wendi_flier_init(wendi_flier* flier, const wend_level* level,
                             const wend_fly_options* options, bool needs_graph) {
    WENDI_TRY(wendi_level_check(level));
    flier->is_thorough = false;
    wend_fly_options* known = &flier->options;
    WENDI_TRY(wendi_read_fly_options(known, options));
    const wendi_flight* flight = flier->flight = &level->flight;
    if (flight->radius_count == 0) return WEND_NOT_BAKED;
    double radius = known->radius / flight->voxel_size;
    // Judged in the floats that wend_level_info gives.
    if (!(radius >= 0 && radius <= WENDI_MAX_RADIUS) ||
        (needs_graph && known->radius > (float)(flight->most_radius * flight->voxel_size)))
        return WEND_BAD_RADIUS;
    wendi_set_flier_radius(flier, radius);
    return wendi_read_airspace(flier, level);
}
