/// Loading a baked level into memory that the caller owns.
///
/// A loaded level is read-only: any number of threads may query it at once. Levels share nothing,
/// so any number may be loaded, or loading, at once.
#ifndef WEND_LEVEL_H
#define WEND_LEVEL_H

#include <wend/base.h>

/// The latest blob format. A blob with no ground data, and a migrated one, still have format 1.
#define WEND_FORMAT_VERSION 2

/// The most flier sizes in one level, radius 0 included.
#define WEND_MAX_FLIER_SIZES 8

/// The most walker heights in one level.
#define WEND_MAX_WALKER_HEIGHTS 8

typedef struct wend_level wend_level;

/// What a blob needs in order to load.
typedef struct wend_level_needs {
    uint32_t struct_size;
    uint32_t format_version;
    uint64_t level_bytes;   ///< The block that holds the loaded level.
    uint64_t scratch_bytes; ///< The block that is needed only during the load.
    /// A value for `wend_load_def.origin` that suits this level: zero, unless the level lies too
    /// far out for floats.
    double origin[3];
    /// What a world takes with no tile. `level_bytes` adds the tiles that the blob goes on with.
    uint64_t index_bytes;
} wend_level_needs;

/// Bits of `wend_load_def.flags`.
enum {
    /// Load only a world's index, and keep the rest of `level_block` for tiles. See world.h.
    WEND_LOAD_NO_TILES = 1
};

typedef struct wend_load_def {
    uint32_t struct_size;
    /// Pause with WEND_PENDING after about this much work, in the queries' units of about one
    /// console microsecond. The default never pauses. Pausing does not change the result. A slice
    /// that decodes 64 KB takes about 1,000 however little is asked.
    uint32_t work_slice;
    const void* blob; ///< Any alignment. Not needed once the load has ended.
    size_t blob_bytes;
    void* level_block; ///< Holds the level until it is unloaded, and must not move.
    size_t level_bytes;
    void* scratch_block; ///< Holds a paused load. Free for other use once the load has ended.
    size_t scratch_bytes;
    /// The baked position that queries call (0, 0, 0), for games with a floating origin. The load
    /// fails if the level lies so far from it that floats cannot tell its features apart.
    double origin[3];
    uint32_t flags;
    uint32_t reserved; ///< Leave zero.
} wend_load_def;

/// A jump, ladder or lift between two points of the floor, baked or added to an overlay.
typedef struct wend_link_def {
    uint32_t struct_size;
    uint32_t id; ///< Not 0. Paths report it.
    double
        from[3]; ///< Each end drops or rises to the nearest floor within half the agent's height.
    double to[3];
    float cost;          ///< As a length of walking. The default is the distance between the ends.
    uint32_t area;       ///< Below WEND_MAX_AREAS.
    uint32_t is_one_way; ///< If not 0, only from `from` to `to`.
    uint32_t reserved;   ///< Leave zero.
} wend_link_def;

typedef struct wend_level_info {
    uint32_t struct_size;
    uint32_t format_version;
    uint64_t resident_bytes;
    wend_vec3 bounds_min; ///< Relative to `wend_load_def.origin`, as all positions are.
    wend_vec3 bounds_max;
    uint32_t up_axis;                        ///< 1 for y, 2 for z.
    uint32_t flier_size_count;               ///< 0 if the level has no flight data.
    float flier_radii[WEND_MAX_FLIER_SIZES]; ///< Those named at the bake, ascending from 0.
    float voxel_size;
    uint32_t voxel_counts[3];
    uint64_t blocked_voxels;
    uint32_t octree_nodes;    ///< Those with children.
    uint32_t octree_leaves;   ///< Those that are partly blocked.
    uint32_t clusters;        ///< Of the graph that flight searches run on.
    uint32_t components;      ///< Separate pieces of free space at radius 0.
    uint32_t floor_triangles; ///< 0 if the level has no ground data.
    uint32_t layers;
    uint32_t connections; ///< Edges between triangles of different layers.
    float agent_height;   ///< The default height, which the three counts above are for.
    uint32_t walker_height_count;
    float walker_heights[WEND_MAX_WALKER_HEIGHTS]; ///< As the bake named them, the default first.
    uint32_t reserved;
    /// The largest radius that a flight path may have: a quarter of the level's longest side, or 64
    /// voxels if that is more.
    float max_flier_radius;
    double unit_metres; ///< The length of a level unit, as the bake was told.
} wend_level_info;

/// Reads a blob's table of contents and says how much memory the load takes. Decodes nothing.
WEND_API wend_status wend_level_measure(const void* blob, size_t blob_bytes,
                                        wend_level_needs* needs, wend_error* error);

/// Decodes and validates a blob. The blob need not be trusted: whatever loads is safe to query.
/// `*level` is NULL unless the result is WEND_OK. After WEND_PENDING, leave the blob and both
/// blocks as they are and call `wend_level_resume`; to abandon the load, just reuse or free them.
WEND_API wend_status wend_level_load(const wend_load_def* def, wend_level** level,
                                     wend_error* error);

/// Continues the load that is paused in `scratch_block` for about `work_slice` more units, or to
/// its end if that is 0. Any thread may call it, one at a time. Gives WEND_BAD_ARGUMENT if no load
/// is paused there, and WEND_STALE_LEVEL if another load has taken its `level_block`.
WEND_API wend_status wend_level_resume(void* scratch_block, uint32_t work_slice, wend_level** level,
                                       wend_error* error);

/// Ends a level's life, so that later queries on it give WEND_STALE_LEVEL. No query may be running.
/// The caller then frees or reuses the block; from then on the pointer must not be passed at all.
WEND_API void wend_level_unload(wend_level* level);

WEND_API wend_status wend_level_get_info(const wend_level* level, wend_level_info* info);

#endif
