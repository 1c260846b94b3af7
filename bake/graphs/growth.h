// Grows a convex room from a seed, as NaviGator does in the Alchemist simulator: the sides of a
// square move out in turn, and where a corner meets an oblique wall, a new side follows that wall.
#ifndef WENDI_GROWTH_H
#define WENDI_GROWTH_H

#include "bake/graphs/partition.h"

typedef struct wendi_growth {
    uint32_t room;
    uint32_t plane_count;
    wendi_half_plane planes[WENDI_MAX_ROOM_CORNERS]; // the four sides that move, then the slants
    double stops[4];                                 // the limit that each may reach
} wendi_growth;

// Adds a room the size of a speck, with sides along and across the unit vector `along`. False if a
// border or a room is there.
bool wendi_plant(wendi_partition* partition, wendi_seed seed, wendi_xy along, wendi_growth* growth);

// Keeps a room that was planted along x within a square.
void wendi_confine(wendi_partition* partition, wendi_growth* growth, wendi_xy corner, double side);

// Whether no border of the layer enters a square.
bool wendi_square_is_open(wendi_partition* partition, uint32_t layer, wendi_xy corner, double side);

// Grows rooms to squares of side `unity`, then side by side by `unity` until none can, and settles
// them.
void wendi_grow_rooms(wendi_partition* partition, wendi_growth* growths, uint32_t count,
                      double unity);

// How new rooms grow. Lengths are in lattice units.
typedef struct wendi_planting {
    double unity;
    // If not 0, a room keeps to a square of a grid from the floor's corner: the largest open one
    // whose side is this doubled up to `doublings` times, or else the smallest.
    double cell_size;
    uint32_t doublings;
} wendi_planting;

// Plants a room at the longest stretch of a wall or a side that has bare floor beside it, and so on
// until there is none.
wend_status wendi_fill_floor(const wendi_bake* bake, wendi_partition* partition,
                             wendi_planting planting);

wend_status wendi_find_crossings(const wendi_bake* bake, wendi_partition* partition);

#endif
