// The tiles that a crowd's routes touch: to plan again when one comes or changes, and to tell the
// game which to keep loaded.
#include "runtime/crowd/crowd.h"

// A walker plans on into a tile that has come when it is this near, and so need not slow for it.
#define LEAD_SECONDS 20.0

enum { RECENT_TILES = 256 };

// Returns true to stop.
typedef bool cell_visitor(void* user, uint32_t cell);

static double distance_left(const wendi_walker* walker) {
    if (!wendi_has_route(walker)) return 0;
    return walker->beyond + wendi_xy_distance(wendi_widen(walker->target), walker->position);
}

// One that rides a piece needs only the cell where it is to land.
static bool visit_landing(const wend_crowd* crowd, uint32_t slot, cell_visitor* visit, void* user) {
    const wendi_voyage* voyage = &crowd->riders.voyages[slot];
    const wendi_pieces* pieces = crowd->riders.pieces;
    wendi_land land;
    if (voyage->next_way == WENDI_NONE ||
        wendi_land_for(crowd->level, voyage->height, &land) != WEND_OK)
        return false;
    wendi_locus end = wendi_way_start(pieces, voyage->next_way ^ 1);
    return end.frame == WENDI_MAIN_FRAME &&
           visit(user,
                 wendi_cell_on_land(&land, wendi_xy_of(wendi_onto_chart(&land.chart, end.point))));
}

// Visits a walker's own cell, and then those along the next `reach` of its route. Returns whether
// it was stopped.
static bool visit_cells(const wend_crowd* crowd, uint32_t slot, double reach, cell_visitor* visit,
                        void* user) {
    const wendi_land* land = &wendi_profile_of(&crowd->profiles, slot)->traits.land;
    const wendi_walker* walker = &crowd->walkers[slot];
    const wendi_chunk* chunks = wendi_lane_of(crowd, slot)->pool.chunks;
    if (!land->world) return visit_landing(crowd, slot, visit, user);
    wendi_xy from = walker->position;
    wendi_parcel parcel = wendi_parcel_of(land, wendi_cell_on_land(land, from));
    if (visit(user, parcel.cell)) return true;
    if (!wendi_has_route(walker)) return false;
    wendi_xy to = wendi_xy_of(wendi_attraction_point(chunks, walker->place));
    bool is_link = walker->activity == WEND_WALKER_ON_LINK;
    for (wendi_route_point point = walker->place.point; reach > 0;) {
        double length = wendi_xy_distance(from, to);
        if (length > reach && !is_link) to = wendi_xy_lerp(from, to, reach / length);
        while (!wendi_parcel_holds(&parcel, to, 0)) {
            uint32_t beyond = wendi_cell_on_land(land, to);
            if (!is_link) from = wendi_leave_parcel(land, &parcel, from, to, &beyond);
            if (beyond == WENDI_NONE || beyond == parcel.cell) break;
            parcel = wendi_parcel_of(land, beyond);
            if (visit(user, beyond)) return true;
        }
        reach -= length;
        is_link = wendi_route_has_link(chunks, point);
        point = wendi_route_next(chunks, point);
        if (point == WENDI_NONE) break;
        from = to;
        to = wendi_xy_of(wendi_route_at(chunks, point));
    }
    return false;
}

void wendi_note_changed_tiles(wend_crowd* crowd) {
    const wendi_world* world = crowd->level->world;
    wendi_tile_news* news = &crowd->news;
    news->count = 0;
    news->is_of_all = false;
    if (!world) return;
    for (uint32_t now = wendi_edition_of(world); news->edition != now; news->edition++) {
        uint32_t tile = wendi_tile_that_ended(world, news->edition);
        if (tile == WENDI_NONE) {
            news->is_of_all = true;
            news->edition = now;
            return;
        }
        if (tile < world->cell_count && wendi_tiling_of(world, tile)->height > 0)
            news->tiles[news->count++] = tile;
    }
}

static bool has_changed(void* user, uint32_t cell) {
    const wendi_tile_news* news = user;
    for (uint32_t i = 0; i < news->count; i++)
        if (news->tiles[i] == cell) return true;
    return false;
}

// Any change may have opened a way for one that has none.
static bool is_touched(wend_crowd* crowd, uint32_t slot) {
    wend_status status = crowd->walkers[slot].status;
    return crowd->news.is_of_all ||
           (status != WEND_OK && status != WEND_NOT_LOADED && status != WEND_OUT_OF_POINTS) ||
           visit_cells(crowd, slot, INFINITY, has_changed, &crowd->news);
}

void wendi_heed_tiles(wend_crowd* crowd, uint32_t lane) {
    bool has_news = wendi_has_news(&crowd->news);
    for (uint32_t slot = lane; slot < crowd->handles.end; slot += crowd->lane_count) {
        uint32_t awaited = crowd->lodgings[slot].awaited;
        // A search that is under way sees to both itself.
        if ((awaited == WENDI_NONE && !has_news) || !wendi_slot_is_used(&crowd->handles, slot) ||
            slot == crowd->lanes[lane].slot)
            continue;
        const wendi_walker* walker = &crowd->walkers[slot];
        if (awaited != WENDI_NONE && distance_left(walker) < LEAD_SECONDS * walker->speed &&
            !wendi_lacks_tile(wendi_scene_of(crowd, slot), awaited))
            crowd->needs[slot] = WENDI_FIRST_PLAN;
        else if (has_news && crowd->needs[slot] == WENDI_NO_PLAN && is_touched(crowd, slot))
            crowd->needs[slot] = WENDI_FRESH_PLAN;
    }
}

typedef struct lister {
    uint32_t* tiles;
    uint32_t capacity, count;
    uint32_t recent[RECENT_TILES]; // 1 more than a tile that is listed, which spares most searches
} lister;

static bool list_tile(void* user, uint32_t tile) {
    lister* self = user;
    uint32_t* recent = &self->recent[tile * 0x9E3779B1U >> 24];
    if (*recent == tile + 1) return false;
    *recent = tile + 1;
    for (uint32_t i = 0; i < self->count; i++)
        if (self->tiles[i] == tile) return false;
    if (self->count < self->capacity) self->tiles[self->count++] = tile;
    return self->count == self->capacity;
}

// A tile that is not loaded turns a wanderer back, and can hold up a walker whose route only grazes
// it. Neither's route would ask for it.
static void list_neighbours(const wend_crowd* crowd, uint32_t slot, double reach, lister* out) {
    const wendi_land* land = &wendi_profile_of(&crowd->profiles, slot)->traits.land;
    wendi_xy at = crowd->walkers[slot].position;
    wendi_parcel parcel = wendi_parcel_of(land, wendi_cell_on_land(land, at));
    const double ways[4] = {at.x - parcel.low[0], parcel.high[0] - at.x, at.y - parcel.low[1],
                            parcel.high[1] - at.y};
    for (uint32_t side = 0; side < 4; side++) {
        if (!(ways[side] < reach)) continue;
        uint32_t beside = wendi_cell_beside(land, parcel.cell, side);
        list_tile(out, beside);
        for (uint32_t turn = 2; side < 2 && turn < 4; turn++)
            if (ways[turn] < reach) list_tile(out, wendi_cell_beside(land, beside, turn));
    }
}

wend_status wend_crowd_get_tiles(const wend_level* level, const wend_crowd* crowd, float seconds,
                                 uint32_t* tiles, uint32_t capacity, uint32_t* count) {
    static const double shares[] = {0, 1.0 / 16, 1.0 / 4, 1};
    WENDI_TRY(wendi_crowd_check(level, crowd, NULL));
    if (!count || (!tiles && capacity) || !(seconds >= 0)) return WEND_BAD_ARGUMENT;
    lister out = {.capacity = capacity};
    out.tiles = tiles;
    for (size_t pass = 0; crowd->is_in_world && pass < sizeof shares / sizeof *shares; pass++)
        for (uint32_t slot = 0; slot < crowd->handles.end && out.count < capacity; slot++) {
            if (!wendi_slot_is_used(&crowd->handles, slot)) continue;
            const wendi_walker* walker = &crowd->walkers[slot];
            // At the least, as far as it looks along its route.
            double reach =
                pass ? shares[pass] * seconds * walker->speed + wendi_look_ahead(walker) : 0;
            uint32_t awaited = crowd->lodgings[slot].awaited;
            if (!visit_cells(crowd, slot, reach, list_tile, &out) && awaited != WENDI_NONE &&
                distance_left(walker) < reach)
                list_tile(&out, awaited);
            if (!(walker->flags & WEND_WALKER_WANDERS))
                reach = wendi_min_f64(reach, wendi_look_ahead(walker));
            list_neighbours(crowd, slot, reach, &out);
        }
    *count = out.count;
    return WEND_OK;
}
