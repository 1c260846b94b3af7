/// Worlds: levels that were baked in tiles, which load and unload during play.
///
/// A world is a `wend_level`, and the queries take it as they take any other. Its blob is an index
/// and then the tiles. `wend_level_load` loads them all; with WEND_LOAD_NO_TILES it loads the index
/// alone, and the rest of the level's block is room for tiles. A level that was baked whole is a
/// world of one tile, which is always loaded.
///
/// One thread at a time may load, unload and reclaim, while any others query. A query sees each
/// tile as it was or as it is, and never one in part.
#ifndef WEND_WORLD_H
#define WEND_WORLD_H

#include <wend/level.h>

/// How many of a blob's first bytes `wend_world_index_size` needs.
#define WEND_BLOB_HEAD_BYTES 80

typedef struct wend_world_info {
    uint32_t struct_size;
    uint32_t tile_count; ///< Tiles are numbered from 0, and empty ones count.
    uint32_t loaded_tiles;
    /// A `max_nodes` with which a context finds its way between any two tiles. The default serves
    /// all but mazes of small tiles, and ways across hundreds.
    uint32_t suggested_nodes;
    uint64_t tile_room;      ///< The bytes that the level's block has for tiles.
    uint64_t used_tile_room; ///< Those of them that are loaded, loading or not yet reclaimed.
    float tile_size;         ///< 0 in a level that was baked whole.
    /// The largest radius that a walker's queries may have. See also `max_flier_radius`.
    float max_walker_radius;
} wend_world_info;

/// Values of `wend_tile_info.state`.
enum {
    WEND_TILE_EMPTY = 0, ///< It has no floor, or nothing that blocks a flier, and so no blob.
    WEND_TILE_UNLOADED = 1,
    WEND_TILE_LOADED = 2
};

typedef struct wend_tile_info {
    uint32_t struct_size;
    uint32_t state;
    uint64_t blob_offset; ///< Of the tile as it was baked, in the world's blob.
    uint64_t blob_bytes;
    uint64_t room_bytes;  ///< What that takes of the room for tiles.
    wend_vec3 bounds_min; ///< A walker's tile is as high as the world.
    wend_vec3 bounds_max;
    float walker_height; ///< Each height has tiles of its own. 0 in those for fliers.
    uint32_t generation; ///< Differs after each load. 0 unless it is loaded.
} wend_tile_info;

typedef struct wend_tile_def {
    uint32_t struct_size;
    uint32_t work_slice; ///< As in `wend_load_def`.
    /// A part of the world's blob, or what `wend_baker_bake_tile` gave. It says which tile it is.
    const void* blob;
    size_t blob_bytes;
    void* scratch_block; ///< Of the size that `wend_level_measure` gives for the world.
    size_t scratch_bytes;
} wend_tile_def;

/// What a game wants to have loaded.
typedef struct wend_residency_def {
    uint32_t struct_size;
    uint32_t point_count;
    const wend_vec3* points; ///< Such as its agents and its players.
    /// Tiles that come next after those that the points are in, the first most, such as the ones
    /// that a path has named.
    const uint32_t* tiles;
    uint32_t tile_count;
    float reach; ///< A tile is wanted if it is this near a point, and the nearer the more.
} wend_residency_def;

/// The length of a blob's index, from its first bytes, so that a game need read no more than that.
/// For a level that was baked whole, it is the whole blob's.
WEND_API wend_status wend_world_index_size(const void* head, size_t head_bytes, uint64_t* bytes,
                                           wend_error* error);

WEND_API wend_status wend_world_get_info(const wend_level* level, wend_world_info* info);

WEND_API wend_status wend_world_get_tile(const wend_level* level, uint32_t tile,
                                         wend_tile_info* info);

/// Lists the tiles that geometry within a box is baked into, empty ones too. `*count` is how many
/// there are, even if that is over `capacity`.
WEND_API wend_status wend_world_find_tiles(const wend_level* level, wend_vec3 min, wend_vec3 max,
                                           uint32_t* tiles, uint32_t capacity, uint32_t* count);

/// Decodes and validates a tile, and then joins it in place of any that was there. After
/// WEND_PENDING, leave the blob and the scratch as they are and call `wend_level_resume`. Another
/// tile's load abandons this one. WEND_OUT_OF_MEMORY if the room has no gap for it.
WEND_API wend_status wend_world_load_tile(wend_level* level, const wend_tile_def* def,
                                          wend_error* error);

/// Takes a tile out of the world at once. Routes still lead through it, as it last was.
WEND_API wend_status wend_world_unload_tile(wend_level* level, uint32_t tile);

/// Frees the room of the tiles that were unloaded or replaced. Every call on the level that began
/// before they were, or before the last reclaim, must have returned, as between two frames. A
/// search may be paused.
WEND_API void wend_world_reclaim(wend_level* level);

/// Chooses the next step toward what `def` wants. WEND_OK: load `*tile`, which has room.
/// WEND_PENDING: tiles that are wanted less were unloaded for it, so reclaim and ask again.
/// WEND_NOT_FOUND: all are loaded. WEND_OUT_OF_MEMORY: `*tile` would displace one that is wanted
/// more.
WEND_API wend_status wend_world_next_tile(wend_level* level, const wend_residency_def* def,
                                          uint32_t* tile);

#endif
