/// Queries for agents that fly.
///
/// Nothing here allocates, blocks or keeps global state. Touching a blocked voxel counts as hitting
/// it. Work is counted in units of about one microsecond on a modelled 1.75 GHz console core; the
/// count is the same on every machine.
///
/// On a world, a query gives WEND_NOT_LOADED where its answer may lie in a tile that is not loaded.
#ifndef WEND_FLY_H
#define WEND_FLY_H

#include <wend/level.h>

/// The memory of one path search. Use each from one thread at a time, on any level.
typedef struct wend_fly_context wend_fly_context;

typedef struct wend_fly_context_def {
    uint32_t struct_size;
    /// Search nodes, from 16 to 2^26. The default suits WEND_FLY_FAST;
    /// `wend_fly_suggested_nodes` has a figure for each method.
    uint32_t max_nodes;
} wend_fly_context_def;

/// Values of `wend_fly_options.method`.
enum {
    WEND_FLY_FAST = 0,   ///< Any-angle search over baked clusters. The one to ship with.
    WEND_FLY_OCTREE = 1, ///< Greedy A* over octree nodes, as in Warframe.
    WEND_FLY_THETA = 2,  ///< Lazy Theta* over octree nodes.
    WEND_FLY_GRID = 3    ///< The optimal 26-connected voxel path, by jump point search.
};

/// Bits of `wend_fly_options.flags`.
enum {
    /// Where the goal cannot be reached, or the work limit or node pool runs out, return
    /// WEND_PARTIAL with a path to the nearest place that the search found. Making that path
    /// takes work beyond the limit.
    WEND_FLY_ALLOW_PARTIAL = 1,
    /// Heed only walls and solid volumes, as a line of sight would.
    WEND_FLY_SOLIDS_ONLY = 2,
    /// Altitudes count from the first blocked voxel below, or else from the bottom of the level.
    WEND_FLY_ABOVE_GROUND = 4
};

/// Options of every flight query. NULL selects all the defaults.
typedef struct wend_fly_options {
    uint32_t struct_size;
    uint32_t method;
    uint32_t flags;
    /// The flier's radius. Any up to `wend_level_info.max_flier_radius`.
    float radius;
    /// How far an end that does not fit may be moved. It is never moved through a wall. An end
    /// that is clear of the geometry needs none, nor at radius 0 does one on the floor of a mesh.
    float snap;
    /// The most work for the whole search; UINT32_MAX lifts the limit. The default keeps
    /// WEND_FLY_FAST, _OCTREE and _THETA within 100 ms modelled, and leaves _GRID unlimited. On a
    /// world that holds for each tile of the way, and for all the dead ends together.
    uint32_t work_limit;
    /// Pause with WEND_PENDING after about this much work. The default never pauses. Pausing does
    /// not change the result, unless the overlay changes meanwhile.
    uint32_t work_slice;
    uint32_t reserved; ///< Leave zero.
    const wend_filter* filter;
    /// NULL for the level as it was baked. While it holds any volume, or there is a band or a
    /// margin, WEND_FLY_FAST answers for the other methods, and the path has WEND_PATH_FELL_BACK.
    /// So it does where the only way is tighter than the voxels can show.
    const wend_overlay* overlay;
    /// How much more than its radius a path keeps from walls and closed volumes, where there is
    /// room. Where there is less, it keeps to the middle. It closes no way and moves no end.
    /// More than 64 voxels counts as that.
    float margin;
    /// The band that the flier's centre keeps, along the level's up axis; none if both are zero.
    /// Either may be infinite. It is at least two voxels thick, or three above the ground. An end
    /// outside it does not fit, so `snap` may move it in.
    float min_altitude, max_altitude;
    uint32_t reserved_end; ///< Leave zero.
} wend_fly_options;

/// Where a ray stopped.
typedef struct wend_fly_hit {
    uint32_t struct_size;
    float distance;   ///< How far the flier went: all the way if nothing was hit.
    wend_vec3 point;  ///< The flier's centre at first contact; as a path's end it needs `snap`.
    wend_vec3 normal; ///< Unit, away from the surface; zero if clear, or if `from` is inside.
    float fraction;   ///< The distance, as a share of the way from `from` to `to`.
} wend_fly_hit;

/// Whether a place to engage from must see the target. Walls and solid volumes block the view.
/// It is the flier's centre that sees, and all of its sphere that is hidden.
enum { WEND_SIGHT_PREFERRED = 0, WEND_SIGHT_NEEDED = 1, WEND_SIGHT_HIDDEN = 2 };

/// What is wanted of a place from which to engage a target.
typedef struct wend_engagement_def {
    uint32_t struct_size;
    uint32_t sight;
    wend_vec3 target; ///< Inside the level's bounds. No flier need fit there.
    float min_range, max_range;
    float spacing;          ///< The least distance from each of `mates`.
    const wend_vec3* mates; ///< The places that others have taken.
    uint32_t mate_count;
    uint32_t reserved; ///< Leave zero.
} wend_engagement_def;

/// A `max_nodes` that is enough for `method` on typical levels.
WEND_API uint32_t wend_fly_suggested_nodes(uint32_t method);

/// The bytes that a context needs, or 0 if `def` is invalid. NULL selects the defaults.
WEND_API size_t wend_fly_context_size(const wend_fly_context_def* def);

/// Makes a context in `block`, which must not move. The caller frees it; there is nothing to undo.
WEND_API wend_status wend_fly_context_init(const wend_fly_context_def* def, void* block,
                                           size_t bytes, wend_fly_context** context,
                                           wend_error* error);

/// Finds a path, abandoning any search that was paused in `context`.
/// `path` has points only after WEND_OK or WEND_PARTIAL. After WEND_OUT_OF_POINTS,
/// `wend_fly_resume` with a larger buffer returns the path without searching again.
WEND_API wend_status wend_fly_find_path(const wend_level* level, wend_fly_context* context,
                                        wend_vec3 start, wend_vec3 goal,
                                        const wend_fly_options* options, wend_path* path);

/// Continues a paused search for about `work_slice` more units, or to its end if that is 0.
/// Once the search has ended, returns its result again. Gives WEND_STALE_LEVEL if `level` is NULL,
/// unloaded or not the one that the search began on.
///
/// The search's overlay must still exist, and may have changed. A path is clear of the volumes as
/// they are when it is returned, so one that is fetched again may be mended first, or pause again.
/// WEND_UNREACHABLE rests on no volume that moved after the search met it. If moving volumes keep
/// shutting the way, the search ends with WEND_BLOCKED, or a partial path where that is allowed.
WEND_API wend_status wend_fly_resume(const wend_level* level, wend_fly_context* context,
                                     uint32_t work_slice, wend_path* path);

/// Sweeps a sphere of exactly `options->radius`, up to 16,384 voxels, from `from` to `to`. A sphere
/// that is wholly outside the bounds meets nothing. Returns WEND_OK if it is clear, WEND_BLOCKED if
/// not. A NULL `hit` is faster.
WEND_API wend_status wend_fly_raycast(const wend_level* level, wend_vec3 from, wend_vec3 to,
                                      const wend_fly_options* options, wend_fly_hit* hit);

/// The nearest place within `max_distance` of `point` where the flier fits, in a straight line
/// that crosses no surface; `point` itself if it fits there and is not shut in. A point on a floor
/// is above it, and one in something solid leaves that first. WEND_NOT_FOUND if there is none.
WEND_API wend_status wend_fly_nearest_free(const wend_level* level, wend_vec3 point,
                                           float max_distance, const wend_fly_options* options,
                                           wend_vec3* nearest);

/// WEND_OK if a path exists and WEND_UNREACHABLE if not. Baked components answer that with no
/// search, unless a volume of the overlay might close the way. Then it searches in `context`,
/// abandoning any search that was paused there, or gives WEND_OUT_OF_NODES if that is NULL.
WEND_API wend_status wend_fly_reachable(const wend_level* level, wend_fly_context* context,
                                        wend_vec3 start, wend_vec3 goal,
                                        const wend_fly_options* options);

/// Whether a path that was found is still clear of the overlay's volumes from its point `first` on,
/// for the options' radius and filter. Looks at walls only in a world, whose tiles may have
/// changed. Returns WEND_OK, WEND_BLOCKED or WEND_NOT_LOADED; after the last two `*blocked`, if not
/// NULL, is the point that starts the first such stretch.
WEND_API wend_status wend_fly_check_path(const wend_level* level, const wend_path* path,
                                         uint32_t first, const wend_fly_options* options,
                                         uint32_t* blocked);

/// A random point that the flier can reach from `start`, within `max_distance` of it in a straight
/// line (INFINITY for anywhere). Advances `*seed`; equal seeds give equal points. In a world they
/// come from the loaded tiles.
WEND_API wend_status wend_fly_random_point(const wend_level* level, wend_vec3 start,
                                           float max_distance, const wend_fly_options* options,
                                           uint64_t* seed, wend_vec3* point);

/// A place that meets `def` and that the flier can reach from `start`. It prefers near places and
/// those with a straight way to them, and tries up to 256, so WEND_NOT_FOUND does not prove that
/// there is none. `context` is as for `wend_fly_reachable`, and `seed` as above. In a world,
/// WEND_NOT_LOADED if it found none but lacked a tile, or if the way to one leads through such.
WEND_API wend_status wend_fly_find_engagement(const wend_level* level, wend_fly_context* context,
                                              wend_vec3 start, const wend_engagement_def* def,
                                              const wend_fly_options* options, uint64_t* seed,
                                              wend_vec3* point);

/// A curve through the corners of a clear path, as short segments that are clear too. A leg with no
/// room to curve in the loaded tiles stays straight. `smooth` needs a buffer of its own, of up to
/// 12 points a leg and one more.
WEND_API wend_status wend_fly_smooth_path(const wend_level* level, const wend_path* path,
                                          const wend_fly_options* options, wend_path* smooth);

#endif
