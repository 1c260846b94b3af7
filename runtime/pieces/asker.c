#include "runtime/pieces/asker.h"

#include "runtime/fly/trace/flier.h"
#include "runtime/search/filter.h"
#include "runtime/walk/query/query.h"

wend_status wendi_begin_asking(wendi_asker* asker, const wend_level* level, bool flies,
                               const void* options) {
    WENDI_TRY(wendi_level_check(level));
    *asker = (wendi_asker){.level = level, .flies = flies};
    wend_fly_options* flier = &asker->options.flier;
    wend_walk_options* walker = &asker->options.walker;
    if (flies) {
        WENDI_TRY(wendi_read_fly_options(flier, options));
        if (!wendi_read_filter(&asker->filter, flier->filter, 1)) return WEND_BAD_ARGUMENT;
        if (!(flier->radius >= 0 && isfinite(flier->radius))) return WEND_BAD_RADIUS;
        flier->struct_size = sizeof *flier;
    } else {
        WENDI_TRY(wendi_read_walk_options(walker, &asker->filter, options));
        walker->struct_size = sizeof *walker;
        asker->waits_for_docks = walker->flags & WEND_WALK_WAIT_FOR_DOCKS;
    }
    if (flies ? flier->filter : walker->filter) asker->filter.struct_size = sizeof asker->filter;
    asker->overlay = flies ? flier->overlay : walker->overlay;
    if (!asker->overlay) return WEND_OK;
    WENDI_TRY(wendi_overlay_check(level, asker->overlay));
    asker->pieces = asker->overlay->pieces;
    return WEND_OK;
}

wendi_entry wendi_enter_frame(const wendi_asker* asker, uint32_t frame) {
    wendi_entry entry = {asker->level, NULL, asker->options};
    wend_fly_options* flier = &entry.options.flier;
    wend_walk_options* walker = &entry.options.walker;
    *(asker->flies ? &flier->filter : &walker->filter) =
        asker->filter.struct_size ? &asker->filter : NULL;
    if (frame == WENDI_MAIN_FRAME) return entry;
    const wendi_moving_piece* piece = &asker->pieces->items[frame];
    entry.level = piece->level;
    entry.rigid = &piece->rigid;
    if (asker->flies) {
        // Altitudes are the main level's.
        flier->min_altitude = flier->max_altitude = 0;
        flier->overlay = piece->overlay;
        return entry;
    }
    walker->overlay = piece->overlay;
    wend_graph_info graph = {.struct_size = sizeof graph};
    if (walker->method > WEND_WALK_MEDIAL &&
        wend_walk_get_graph_info(piece->level, walker->method, &graph) == WEND_NOT_BAKED)
        walker->method = WEND_WALK_CORRIDOR;
    return entry;
}

double wendi_way_cost(const wendi_asker* asker, uint32_t way) {
    if (asker->shuns_docks || !wendi_slot_is_used(&asker->pieces->dock_handles, way / 2))
        return INFINITY;
    const wendi_dock* dock = &asker->pieces->docks[way / 2];
    if (((dock->flags & WEND_DOCK_FLIERS) != 0) != asker->flies ||
        (way & 1 && dock->flags & WEND_DOCK_ONE_WAY) ||
        !(dock->is_docked || asker->waits_for_docks) ||
        asker->filter.closed_areas >> dock->area & 1)
        return INFINITY;
    double cost = dock->cost > 0 ? dock->cost : dock->length;
    if (asker->filter.costs[dock->area] != 0) cost *= asker->filter.costs[dock->area];
    return dock->is_docked ? cost : cost + dock->wait_cost;
}
