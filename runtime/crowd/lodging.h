// Which tile a walker stands in. Its triangles are that tile's, so it finds its footing again when
// it crosses a border, and when the tile is another than it was.
#ifndef WENDI_CROWD_LODGING_H
#define WENDI_CROWD_LODGING_H

#include "runtime/crowd/walker.h"

typedef struct wendi_lodging {
    uint32_t cell, generation;
    uint32_t awaited; // the tile that its route stops short of, or WENDI_NONE
    uint8_t status;   // what stops it: WEND_NOT_LOADED, or WEND_BAD_START if its floor is gone
    bool is_on_trust; // it was put where no tile was loaded, and has yet to be snapped
} wendi_lodging;

// `footing` is on the plot's lattice.
void wendi_put_walker(const wendi_plot* plot, wendi_walker* walker, wendi_footing footing,
                      uint32_t baked_triangle);

// On the baked floor, moved by at most `snap` level units to have `radius` round it. That is at
// least the skin, as rounding decides which side of a wall a point on it is. Where the tile is not
// loaded, the place is taken on trust. After a failure nothing has changed.
bool wendi_drop_walker(const wendi_land* land, wendi_walker* walker, wendi_lodging* lodging,
                       wend_vec3 position, double radius, float snap);

// Opens the bare plot that a walker's triangles are of. False if that is gone.
bool wendi_open_lodging(const wendi_land* land, wendi_walker* walker, const wendi_lodging* lodging,
                        wendi_plot* plot);

const wendi_plot* wendi_lodge_in_world(const wendi_scene* scene, wendi_walker* walker,
                                       wendi_lodging* lodging, wendi_plot* spare);

// The plot to take a step in, which may be `spare`. NULL if the walker has no footing.
WENDI_INLINE const wendi_plot* wendi_lodge(const wendi_scene* scene, wendi_walker* walker,
                                           wendi_lodging* lodging, wendi_plot* spare) {
    if (scene->land.world) return wendi_lodge_in_world(scene, walker, lodging, spare);
    return walker->flags & WENDI_UNFOOTED ? NULL : &scene->plot;
}

// host_moves.c

// Takes a walker to a place nearby, by the way that it must have gone. False if there is none, so
// that it was teleported.
bool wendi_move_walker(const wendi_land* land, wendi_walker* walker, wendi_lodging* lodging,
                       wend_vec3 position, float snap);

#endif
