// Who asks a query of a world, and the few things that it does within one tile. The rest of this
// folder treats walkers and fliers alike.
#ifndef WENDI_WORLD_TRAVELLER_H
#define WENDI_WORLD_TRAVELLER_H

#include "runtime/format/flight/coordinates.h"
#include "runtime/format/level.h"

#include <wend/fly.h>
#include <wend/walk.h>

typedef union wendi_tile_options {
    wend_walk_options walker;
    wend_fly_options flier;
} wendi_tile_options;

// A tile's gates as a flier's volumes and band leave them, in one query.
typedef struct wendi_parted_tile {
    const struct wendi_parted_tile* next;
    const uint16_t* origins; // by gate: the baked one that it is a part of, or WENDI_MAX_GATES
    uint32_t cell;
    uint32_t end_labels[2];
    wendi_gates gates; // A gate's `node` labels its piece of the airspace. There are no detours.
} wendi_parted_tile;

typedef struct wendi_traveller {
    const wendi_world* world;
    const wendi_tiling* tiling;
    wendi_tile_options options; // with no snap, partial path, limit or slice
    wend_filter filter;
    const wend_overlay* overlay;     // the world's, or NULL
    const wendi_parted_tile* parted; // a list
    wendi_exact low, high;           // round where its centre may be
    float radius, snap;
    float ground_depth; // how far below it the ground may matter, if it follows that
    float grain;        // a voxel, or a quarter of the walker's height
    uint32_t work_limit, work_slice;
    uint16_t width; // of the gates that it passes
    bool flies, allows_partial, has_filter, follows_ground;
    bool is_hindered; // a flier, whose volumes or band may part what the bake joined
} wendi_traveller;

// A traveller in one tile. It refers to itself, so it must not be copied.
typedef struct wendi_visit {
    const wendi_traveller* traveller;
    wendi_tile tile;
    const wend_level* level;
    wendi_tile_options options;
    wend_level moved; // a blank tile's, to this cell
} wendi_visit;

// One end of a query.
typedef struct wendi_terminus {
    wend_vec3 place;
    uint32_t cell;
    bool is_loaded, fits, was_moved;
} wendi_terminus;

static inline wendi_exact wendi_exact_at(wend_vec3 place) {
    return (wendi_exact){{place.x, place.y, place.z}};
}

static inline bool wendi_is_world(const wend_level* level) {
    return wendi_level_check(level) == WEND_OK && level->world;
}

static inline uint32_t wendi_cell_of(const wendi_traveller* traveller, wend_vec3 place) {
    return wendi_cell_number(traveller->tiling,
                             wendi_cell_at(traveller->tiling, wendi_exact_at(place)));
}

static inline double wendi_way_for(const wendi_traveller* traveller, wend_vec3 a, wend_vec3 b) {
    return wendi_way_between(traveller->tiling, wendi_exact_at(a), wendi_exact_at(b));
}

// These check the options. The level is a world.
wend_status wendi_begin_walking(wendi_traveller* traveller, const wend_level* level,
                                const wend_walk_options* options);
wend_status wendi_begin_flying(wendi_traveller* traveller, const wend_level* level,
                               const wend_fly_options* options);

// Moves a copy of a blank tile's flight data to a cell that it serves.
void wendi_move_blank(const wendi_world* world, uint32_t blank, uint32_t cell,
                      wendi_flight* flight);

// A cell as the traveller finds it. For a walker, a tile counts as not loaded until the overlay's
// items have been cut into it. `*own`, unless that is NULL, is then the overlay for queries on the
// tile's own level, or NULL if no item touches it. That may move or go whenever the revision of the
// world's overlay or the tile's generation changes, and its own revision means nothing.
wendi_tile wendi_tile_for(const wendi_traveller* traveller, uint32_t cell,
                          const wend_overlay** own);

// Whether the ways through a cell may be longer than was baked.
static inline bool wendi_is_changed_for(const wendi_traveller* traveller, uint32_t cell) {
    return traveller->is_hindered ||
           (traveller->overlay && wendi_tile_for(traveller, cell, NULL).gates !=
                                      wendi_tile_of(traveller->world, cell).gates);
}

static inline const wendi_parted_tile* wendi_parted_tile_of(const wendi_traveller* traveller,
                                                            uint32_t cell) {
    const wendi_parted_tile* parted = traveller->parted;
    while (parted && parted->cell != cell) parted = parted->next;
    return parted;
}

// WEND_NOT_LOADED, or WEND_NOT_FOUND if the cell has no floor. The visit has its tile even then. A
// walker's options have the tile's own overlay.
wend_status wendi_visit_cell(const wendi_traveller* traveller, uint32_t cell, wendi_visit* visit);

// Moves `*place` by at most `snap`, to where the traveller fits. False if there is none.
bool wendi_fit_in_tile(const wendi_visit* visit, float snap, wend_vec3* place, bool* was_moved);

// Moves a walker's `*place` up or down, to a floor between two heights. False if there is none.
bool wendi_drop_in_tile(const wendi_visit* visit, double lowest, double highest, wend_vec3* place);

// How far the traveller gets in a straight line, and still fits.
wend_vec3 wendi_slide_in_tile(const wendi_visit* visit, wend_vec3 from, wend_vec3 toward);

// False if the place is no end at all. Where its tile is not loaded, it is taken on trust. A
// walker's may have a floor but no room.
bool wendi_place_terminus(const wendi_traveller* traveller, wend_vec3 wanted, wendi_terminus* end);

#endif
