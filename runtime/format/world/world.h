// A loaded world: its index, which never changes, and the tiles that come and go in its room.
#ifndef WENDI_FORMAT_WORLD_WORLD_H
#define WENDI_FORMAT_WORLD_WORLD_H

#include "platform/arena.h"
#include "runtime/format/blob/sections.h"
#include "runtime/format/world/gates.h"

#include <stdatomic.h>

typedef enum wendi_berth_state {
    WENDI_BERTH_FREE,
    WENDI_BERTH_LOADING,
    WENDI_BERTH_LOADED,
    WENDI_BERTH_UNLOADED, // until it is reclaimed
    WENDI_BERTH_GATES,    // all that is kept of a changed tile that was unloaded
    WENDI_BERTH_REPLACED  // until it is reclaimed
} wendi_berth_state;

// A run of the room. One that holds a tile goes on with its gates, and then its level.
typedef struct wendi_tile_berth {
    _Alignas(WEND_ALIGNMENT) _Atomic(const wend_level*) level; // NULL unless it is loaded
    uint64_t bytes, loaded_bytes;
    uint64_t input; // as in its label
    uint32_t tile;
    uint32_t generation;
    uint32_t state;
    bool is_changed; // from the index's
} wendi_tile_berth;

enum { WENDI_BERTH_BYTES = WENDI_CACHE_LINE, WENDI_REMEMBERED_EDITIONS = 64 };

_Static_assert(sizeof(wendi_tile_berth) <= WENDI_BERTH_BYTES, "a berth's gates follow it");

// The first records are the blank tiles, whose numbers follow the cells'.
typedef struct wendi_world_record {
    uint32_t blank_count;
    uint32_t gate_count;
    uint32_t graph_methods; // a bit for each whose graph the walkers' tiles have
    float least_rate;       // of any gate, and at most 1
} wendi_world_record;

typedef struct wendi_world {
    wendi_tiling tilings[WENDI_MAX_TILINGS]; // from the host's origin; any for fliers is last
    const wendi_tiling* baked_tilings;
    uint64_t amounts[WENDI_MAX_TILINGS];
    uint32_t tiling_count, walker_tilings;
    uint32_t cell_count, tile_count, record_count;
    wendi_world_record record;
    const uint32_t* cells; // a record, or WENDI_NONE where walkers have no floor
    const wendi_tile_record* records;
    const uint32_t* gate_words;
    uint64_t index_bytes; // in the blob
    double origin[3];

    // By tile: 0, or 1 more than its berth's place in the room, in units of WENDI_BERTH_BYTES.
    _Atomic(uint32_t)* berths;
    _Atomic(uint32_t) edition; // counts the tiles that have joined with other geometry than before
    _Atomic(uint32_t)
        changed_tiles[WENDI_REMEMBERED_EDITIONS]; // a ring, by the edition that each ended
    // Only the thread that loads uses the rest, apart from `room`.
    uint8_t* room;
    uint64_t room_bytes, used_bytes, rover;
    wendi_tile_berth* loading;
    uint32_t loaded_count, last_generation;
} wendi_world;

// One cell, as it is now.
typedef struct wendi_tile {
    const wendi_gates* gates; // NULL if it has no floor
    const wend_level* level;  // NULL if it is not loaded
    uint32_t number;          // of the tile that serves it, which may be a blank
    uint32_t generation;      // 0 if it is not loaded
    uint32_t version;         // the same, loaded or not, for as long as what it holds is
} wendi_tile;

// NULL unless the contents are an index. With no block in the arena, this only measures.
wendi_world* wendi_world_lay_out(const wendi_contents* contents, wendi_arena* arena);

// Validates the decoded index, and points `world` at it.
wend_status wendi_world_link(wendi_world* world, const wendi_contents* contents,
                             const double origin[3], wendi_slice* slice, wend_error* error);

const wendi_tiling* wendi_tiling_of(const wendi_world* world, uint32_t cell);

// NULL for a cell that was baked empty.
const wendi_tile_record* wendi_record_of(const wendi_world* world, uint32_t tile);

wendi_tile_berth* wendi_berth_of(const wendi_world* world, uint32_t tile);

wendi_tile wendi_tile_of(const wendi_world* world, uint32_t cell);

static inline uint32_t wendi_edition_of(const wendi_world* world) {
    return atomic_load_explicit(&world->edition, memory_order_acquire);
}

// The tile whose change ended an earlier edition. WENDI_NONE if too many have changed since.
uint32_t wendi_tile_that_ended(const wendi_world* world, uint32_t edition);

static inline const wendi_tiling* wendi_flight_tiling(const wendi_world* world) {
    return world->walker_tilings < world->tiling_count ? &world->tilings[world->walker_tilings]
                                                       : NULL;
}

static inline uint64_t wendi_berth_room(uint64_t bytes) {
    return (bytes + WENDI_BERTH_BYTES - 1) / WENDI_BERTH_BYTES * WENDI_BERTH_BYTES;
}

// Where a berth's level begins.
static inline uint64_t wendi_berth_head(uint32_t gate_words) {
    return WENDI_BERTH_BYTES + wendi_berth_room(gate_words * sizeof(uint32_t));
}

static inline wendi_gates* wendi_berth_gates(const wendi_tile_berth* berth) {
    return (wendi_gates*)((const uint8_t*)berth + WENDI_BERTH_BYTES);
}

#endif
