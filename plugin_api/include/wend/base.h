/// Types that every part of Wend shares.
///
/// Structs that begin with `struct_size` can grow in later releases. Set that field to the
/// struct's `sizeof` and zero the rest: zero always selects the default.
///
/// Arguments come in one order: the level, the object, the inputs, the options, the results and the
/// error. Calls that make or change something take an error, which names the cause of a failure.
/// Queries, getters and the removal of an agent give a status alone.
#ifndef WEND_BASE_H
#define WEND_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(WEND_API)
// The host has its own linkage.
#elif defined(__cplusplus)
#define WEND_API extern "C"
#else
#define WEND_API extern
#endif

/// Every memory block handed to Wend must start at a multiple of this many bytes.
#define WEND_ALIGNMENT 16

/// Floors, regions, links and cost volumes name one of this many areas, which a filter prices.
#define WEND_MAX_AREAS 32

/// A position or direction, in the level's own axes and units.
typedef struct wend_vec3 {
    float x, y, z;
} wend_vec3;

/// The outcome of a call: one of the values below. Later releases may add values.
typedef uint32_t wend_status;
enum {
    WEND_OK = 0,
    WEND_PENDING = 1,           ///< The work slice ended. Resume to go on.
    WEND_PARTIAL = 2,           ///< The path is clear but stops short of the goal.
    WEND_UNREACHABLE = 3,       ///< There is no way from the start to the goal.
    WEND_BLOCKED = 4,           ///< A ray hit something, or moving volumes kept shutting the way.
    WEND_NOT_FOUND = 5,         ///< No point within the given distance qualifies.
    WEND_BAD_START = 6,         ///< The start is not finite, is out of bounds or does not fit.
    WEND_BAD_GOAL = 7,          ///< The same for the goal.
    WEND_BAD_RADIUS = 8,        ///< The radius is negative or larger than any that was baked.
    WEND_BAD_ARGUMENT = 9,      ///< A null, misaligned or out-of-range argument.
    WEND_OUT_OF_BUDGET = 10,    ///< The work limit ran out. A path may still exist.
    WEND_OUT_OF_NODES = 11,     ///< The context is too small. A path may still exist.
    WEND_OUT_OF_POINTS = 12,    ///< The caller's point buffer is too small for the path.
    WEND_OUT_OF_MEMORY = 13,    ///< A block is too small, or the baker's allocator failed.
    WEND_STALE_LEVEL = 14,      ///< The level was unloaded, or is not the one the search began on.
    WEND_NOT_BAKED = 15,        ///< The level lacks the kind of data that the query needs.
    WEND_TRUNCATED_BLOB = 16,   ///< The blob ends early.
    WEND_CORRUPT_BLOB = 17,     ///< The blob is damaged, or is not a Wend blob.
    WEND_UNSUPPORTED_BLOB = 18, ///< The blob needs a later release.
    WEND_BAD_INPUT = 19,        ///< The baker's input is malformed or past a limit.
    WEND_CANCELLED = 20,        ///< The progress callback stopped the bake.
    WEND_IO_ERROR = 21,         ///< A tool could not read or write a file.
    WEND_UNSUPPORTED_VERSION = 22, ///< The host needs a later release of the library.
    WEND_BAD_HEIGHT = 23,          ///< The walker's height is negative or above any that was baked.
    WEND_NOT_LOADED = 24           ///< The answer lies in a tile that is not loaded. See world.h.
};

/// A failure, with its cause in words. Every function that takes one also accepts NULL.
typedef struct wend_error {
    wend_status status;
    char message[508]; ///< UTF-8, ends with a zero byte.
} wend_error;

/// The status in lower case without its prefix, such as "bad_start". Never NULL.
WEND_API const char* wend_status_name(wend_status status);

/// An agent, or something in an overlay. All zero is never valid, and neither is a handle once it
/// is removed.
typedef struct wend_handle {
    uint32_t slot;
    uint32_t generation;
} wend_handle;

/// Bits of `wend_path.flags`.
enum {
    WEND_PATH_START_MOVED = 1, ///< The first point is the start after snapping.
    WEND_PATH_GOAL_MOVED = 2,  ///< The last point is the goal after snapping.
    WEND_PATH_FELL_BACK = 4    ///< The default method answered, as the one asked for could not.
};

/// More about one point of a path. A flier's has no layers, and its only links are docks.
typedef struct wend_point_detail {
    uint32_t layer;
    uint32_t link; ///< The id of the link that leads to the next point, or 0 to walk there.
} wend_point_detail;

/// A path query's result. The caller sets the first three fields and `details`; Wend sets the
/// others.
typedef struct wend_path {
    uint32_t struct_size;
    uint32_t point_capacity;    ///< How many points `points` has room for.
    wend_vec3* points;          ///< The corners from start to goal, both included; at least two.
    uint32_t point_count;       ///< Points written; after WEND_OUT_OF_POINTS, the capacity needed.
    uint32_t flags;             ///< WEND_PATH_ bits.
    float length;               ///< In level units.
    uint32_t work;              ///< Work units spent so far, over all slices.
    wend_point_detail* details; ///< NULL, or room for `point_capacity` items.
    float cost; ///< Of a path that was found: its length, as areas, links and volumes price it.
    uint32_t reserved;
    /// NULL, or room for `tile_capacity` numbers, which the caller sets. After WEND_NOT_LOADED they
    /// are the route's tiles that are not loaded, in order, and the points are the way to the
    /// first. Once that is loaded, resuming the search plans again.
    uint32_t* tiles;
    uint32_t tile_capacity;
    uint32_t tile_count; ///< Those written.
    /// NULL, or room for `point_capacity` items: the piece that each point is on or in, or zero.
    wend_handle* pieces;
} wend_path;

/// What a query makes of floors, links and cost volumes, by their areas.
typedef struct wend_filter {
    uint32_t struct_size;
    /// Bit a forbids the floor, links and cost volumes of area a. A walker's centre keeps off it.
    uint32_t closed_areas;
    /// Multipliers in place of each one's own: from 1e-6 to 1e6 for walkers, and from 1 for fliers.
    /// Plain floor is not of area 0: it has none, and always costs its length.
    float costs[WEND_MAX_AREAS];
    /// Bit a holds a flier within the keep-in volumes of area a. The default is area 0 alone.
    uint32_t keep_in_areas;
} wend_filter;

/// The most corners of a region's outline.
#define WEND_MAX_REGION_POINTS 4096

/// Gives an area and a cost to the floor within an outline and between two heights, such as a road
/// or a lake. It replaces the area that the floor had, so the last region there wins. A region of
/// area 0 replaces nothing, and adds its cost as an influence region does.
typedef struct wend_region_def {
    uint32_t struct_size;
    uint32_t point_count; ///< From 3 to WEND_MAX_REGION_POINTS, of any shape and winding.
    const double* points; ///< Two numbers each: x and z where y is up, x and y where z is.
    double min_height;
    double max_height; ///< Not below `min_height`. Either may be infinite.
    /// The multiplier, from 1e-6 to 1e6, for a query whose filter sets none. Default 1.
    float cost;
    uint32_t area; ///< Below WEND_MAX_AREAS.
} wend_region_def;

/// Run-time changes to one level; see overlay.h.
typedef struct wend_overlay wend_overlay;

/// The host's heap. All zero selects malloc and free. Workers call it at the same time.
typedef struct wend_allocator {
    void* (*allocate)(size_t bytes, void* user); ///< Aligned to WEND_ALIGNMENT, or NULL.
    void (*release)(void* block, void* user);
    void* user;
} wend_allocator;

/// The host's profiler. Wend brackets the phases of an update with these, on the calling thread.
typedef struct wend_profiler {
    void (*begin)(const char* name, void* user); ///< `name` is static.
    void (*end)(void* user);
    void* user;
} wend_profiler;

/// One item of a parallel loop. `worker` is below `wend_jobs.worker_count`, and no two calls that
/// run at the same time have the same one.
typedef void wend_task_fn(uint32_t item, uint32_t worker, void* task);

/// Runs items [0, count) in any order, and returns when all are done.
typedef void wend_parallel_for_fn(wend_task_fn* run, void* task, uint32_t count, void* user);

/// The host's job system. All zero runs everything on the calling thread. Results never depend on
/// the number of workers.
typedef struct wend_jobs {
    wend_parallel_for_fn* parallel_for;
    void* user;
    size_t worker_count;
} wend_jobs;

#endif
