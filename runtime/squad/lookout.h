// What one flier sees of a level, in a chart's frame. It holds one tile at a time, and takes up
// another as a question leads there. A level that was baked whole is its one tile. What is not
// loaded is never clear.
#ifndef WENDI_SQUAD_LOOKOUT_H
#define WENDI_SQUAD_LOOKOUT_H

#include "runtime/fly/trace/sweep.h"
#include "runtime/squad/chart.h"

// It refers to itself, so it must not be copied, and is good only until the public call returns.
typedef struct wendi_air_lookout {
    wendi_flier flier; // in the tile's voxels, or in the frame while it holds none
    wendi_sight sight;
    const wendi_air_chart* chart;
    double radius; // in the frame
    bool has_band;
    bool has_tile;
    bool has_missed; // it has wanted a tile that is not loaded

    // Only in a world.
    uint32_t cell, generation;
    wendi_f4 cell_low, cell_high;
    wendi_exact corner; // of the tile's grid, in the frame
    double scale;       // the tile's voxels in one of the frame's
    wendi_flight moved; // a blank tile's, to its cell
} wendi_air_lookout;

// A place that the flier fits.
typedef struct wendi_perch {
    wendi_f4 point;
    wendi_f4 refuge; // near by and in view, with some room to spare
    wend_vec3 place; // as a path would report it
    // Differs between places that no way joins. In a world only a search can tell, and it is 0.
    uint32_t component;
} wendi_perch;

// The lookout has its flier, in the frame.
void wendi_post_lookout(wendi_air_lookout* look, const wendi_air_chart* chart, wendi_work* work);

// Makes another for the same flier.
void wendi_fork_lookout(wendi_air_lookout* look, const wendi_air_lookout* other);

// Makes one for a point, which sees only walls and solid volumes.
void wendi_fork_eye(wendi_air_lookout* look, const wendi_air_lookout* other);

// From here on, neither its band nor a keep-in volume holds it.
void wendi_lookout_lift_limits(wendi_air_lookout* look);

// In a world, whether both points are in the cell of a tile that it holds.
WENDI_INLINE bool wendi_lookout_holds(const wendi_air_lookout* look, wendi_f4 a, wendi_f4 b) {
    return (wendi_f4_at_most(look->cell_low, wendi_f4_min(a, b)) &
            wendi_f4_at_most(wendi_f4_max(a, b), look->cell_high) & 7) == 7 &&
           look->has_tile;
}

// In level units: how far under a cell the flier's ground may matter, or negative if not at all.
float wendi_lookout_depth(const wendi_air_lookout* look);

// A cell of a world, as wendi_tile_for gives it to this flier.
wendi_tile wendi_lookout_tile(const wendi_air_lookout* look, uint32_t cell);

bool wendi_look_up_tile(wendi_air_lookout* look, wendi_f4 point);
bool wendi_look_through_tiles(wendi_air_lookout* look, wendi_f4 from, wendi_f4 to);

// Takes up the tile at a point. False if that is not loaded.
WENDI_INLINE bool wendi_look_at(wendi_air_lookout* look, wendi_f4 point) {
    return !look->chart->world || wendi_look_up_tile(look, point);
}

// As wendi_sees.
WENDI_INLINE bool wendi_look_along(wendi_air_lookout* look, wendi_f4 from, wendi_f4 to) {
    return look->chart->world ? wendi_look_through_tiles(look, from, to)
                              : wendi_sees(&look->sight, from, to);
}

// As wendi_has_leeway, and as the gap of wendi_measure_leeway.
bool wendi_look_wider(wendi_air_lookout* look, wendi_f4 from, wendi_f4 to, float extra);
float wendi_look_for_gap(wendi_air_lookout* look, wendi_f4 point, float limit);

// Whether a way comes within the skin of a closed volume, or of the limits.
bool wendi_look_for_volumes(wendi_air_lookout* look, wendi_f4 from, wendi_f4 to);

// Whether a short way, which starts clear of those, touches them.
bool wendi_enters_closed_air(wendi_air_lookout* look, wendi_segment way);

typedef enum wendi_touch { WENDI_TOUCH_ANY, WENDI_TOUCH_WALL, WENDI_CENTRE_IN_WALL } wendi_touch;

// Exact, and false in a tile that is not loaded.
bool wendi_look_for_touch(wendi_air_lookout* look, wendi_segment way, wendi_touch kind);

bool wendi_is_past_limits(wendi_air_lookout* look, wendi_exact point, double margin);

// As wendi_nearest_in_limits.
wendi_f4 wendi_look_into_limits(wendi_air_lookout* look, wendi_f4 point, double depth);

// These give WEND_OK, WEND_NOT_FOUND, or WEND_NOT_LOADED and a perch that is taken on trust. The
// first two are as wendi_place_end and wendi_place_in_the_open.
wend_status wendi_find_perch(wendi_air_lookout* look, wend_vec3 place, float snap,
                             wendi_perch* perch);
wend_status wendi_find_open_perch(wendi_air_lookout* look, wend_vec3 place, wendi_perch* perch);

// The nearest place to a target, which may hug a wall or stand in any volume, for any radius.
wend_status wendi_find_target_perch(wendi_air_lookout* look, wend_vec3 target, double radius,
                                    wendi_perch* perch);

#endif
