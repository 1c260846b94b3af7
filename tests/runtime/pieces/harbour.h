// Two banks and a terrace, with a lift, a ferry and a station that move, and plain lists of their
// boxes to judge by. Y is up.
#ifndef WEND_TESTS_RUNTIME_PIECES_HARBOUR_H
#define WEND_TESTS_RUNTIME_PIECES_HARBOUR_H

#include "tests/runtime/estate.h"

enum { LAND, LIFT, FERRY, STATION, ANNEX, CRAFTS };
// A dock's id is one more.
enum { LIFT_FOOT, LIFT_HEAD, WEST_QUAY, EAST_QUAY, HANGAR, GANGWAY, AIRLOCK, DOCKS };

// Where the lift and the ferry dock. The ferry lies along x.
#define LIFT_AT(height) ((wend_vec3){17.6F, height, 4})
#define FERRY_AT(x) ((wend_vec3){x, 0, 20})
#define FERRY_WEST 19.1F
#define FERRY_EAST 28.9F
#define TERRACE 6.0F
// The station is a room of 12 a side, with a door toward its -z and a wall across most of it.
#define STATION_AT ((wend_vec3){24, 24, 24})

typedef struct craft {
    estate boxes;
    uint32_t floor_count; // the first boxes, whose tops are walked on
    tenancy held;
    wend_handle handle;
    wend_vec3 position, axis; // of its turn, unit
    double angle;
} craft;

typedef struct harbour {
    craft crafts[CRAFTS];
    const wend_level* level;
    wend_overlay* overlay;
    wend_dock_def dock_defs[DOCKS];
    wend_handle docks[DOCKS];
    bool is_docked[DOCKS];
} harbour;

// With the lift at the foot and the ferry in the west, and all undocked. A `tile_size` of 0 bakes
// the land whole.
harbour* harbour_new(double tile_size);
void harbour_free(harbour* self);

// For an unchecked fixture: the tests then inherit the blobs, whole and in such tiles.
void harbour_bake(double tile_size);

// Adds docks between pieces, and docks them: GANGWAY joins the ferry to the lift, and AIRLOCK the
// station to a second one, the annex. With `is_reversed`, their ends are named the other way round.
void harbour_couple(harbour* self, bool is_reversed);
// Each pair sails and turns, and stays together.
void harbour_sail_coupled(harbour* self, double time);

// `velocity` and `turn_rate` are only passed on.
void harbour_move(harbour* self, uint32_t index, wend_vec3 position, double angle,
                  wend_vec3 velocity, double turn_rate);
void harbour_put(harbour* self, uint32_t index, wend_vec3 position, double angle);
void harbour_dock(harbour* self, uint32_t dock, bool is_docked);

// Fails the test if the handle is of none.
uint32_t harbour_craft_of(const harbour* self, wend_handle piece);

wend_vec3 craft_out(const craft* self, wend_vec3 own);
wend_vec3 craft_in(const craft* self, wend_vec3 point);

// These take a craft's own coordinates. The first is the distance to the nearest box, and the
// second to the nearest wall or edge of the floor that a walker is on; negative if it is on none.
double craft_gap(const craft* self, wend_vec3 own);
double craft_room(const craft* self, wend_vec3 own);

// The least distance to any craft's boxes.
double harbour_gap(const harbour* self, wend_vec3 point);

#endif
