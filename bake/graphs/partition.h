// A floor while it is divided into convex rooms. Each room lies in one layer, so rooms grow in a
// plane; only the look at what lies beyond a side follows the floor onto other layers.
#ifndef WENDI_PARTITION_H
#define WENDI_PARTITION_H

#include "bake/core/stage.h"
#include "bake/graphs/convex.h"

// In lattice units. A slit narrower than the gap gets no room, and crossings bridge it.
#define WENDI_ROOM_GAP 8.0
#define WENDI_LEAST_CROSSING 32.0

typedef struct wendi_seed {
    wendi_xy point;
    uint32_t triangle; // of the floor
} wendi_seed;

typedef struct wendi_grown_room {
    wendi_seed seed;
    uint32_t layer;
    uint32_t visit;
    wendi_xy low, high;
    wendi_convex outline;
} wendi_grown_room;

// A side of a floor triangle where its layer ends. The triangle is on its left.
typedef struct wendi_border {
    wendi_xy from, to;
    uint32_t triangle;
    uint32_t layer;
    uint32_t visit;
    bool is_wall; // or else a connection
} wendi_border;

// The part of a room's side that another room lies beyond. `rooms[0]` is on its left.
typedef struct wendi_grown_crossing {
    wendi_xy ends[2];
    uint32_t rooms[2];
} wendi_grown_crossing;

typedef struct wendi_bucket_entry {
    uint32_t item; // twice a border, or twice a room plus one
    uint32_t next; // lists end at 0
} wendi_bucket_entry;

typedef struct wendi_partition {
    wendi_pool* pool;
    const wendi_floor* floor;
    wendi_xy low, high; // of the floor
    WENDI_ARRAY(wendi_border) borders;
    WENDI_ARRAY(wendi_grown_room) rooms;
    WENDI_ARRAY(wendi_grown_crossing) crossings;
    uint32_t settled_count; // the rooms after these are still growing, and are in no bucket

    wendi_cell_grid grid; // of the buckets
    uint32_t* buckets;
    WENDI_ARRAY(wendi_bucket_entry) entries;
    uint32_t visit;
    wendi_indices near_borders, near_rooms; // what wendi_gather found
} wendi_partition;

// Here and in the stages that use it, a failed allocation shows at the next wendi_report.
wend_status wendi_partition_init(const wendi_bake* bake, const wendi_floor* floor,
                                 wendi_partition* partition);
void wendi_partition_release(wendi_partition* partition);

// Lists at least the borders and rooms that touch `area`, on one layer or, for WENDI_NONE, on all.
void wendi_gather(wendi_partition* partition, const wendi_convex* area, uint32_t layer);

void wendi_shape_room(wendi_grown_room* room, const wendi_convex* outline);

// Ends the growth of all rooms so far.
void wendi_settle_rooms(wendi_partition* partition);

// The room that holds a point of the floor, or WENDI_NONE. Gathers.
uint32_t wendi_room_holding(wendi_partition* partition, wendi_seed place);

// Follows a straight way over the floor. The triangle is WENDI_NONE if a wall is in the way.
wendi_seed wendi_cross_floor(const wendi_floor* floor, wendi_seed from, wendi_xy to);

#endif
