/// Queries for agents that walk.
///
/// Nothing here allocates, blocks or keeps global state. Lengths and clearances are measured on the
/// ground plane. A disk fits where it touches a wall, to within a thousandth of a level unit, or a
/// millionth of the level's size if that is more. Work is counted as fly.h describes.
///
/// On a world, a query gives WEND_NOT_LOADED where its answer may lie in a tile that is not loaded.
/// Each tile numbers its own layers.
#ifndef WEND_WALK_H
#define WEND_WALK_H

#include <wend/level.h>

/// The memory of one path search. Use each from one thread at a time, on any level.
typedef struct wend_walk_context wend_walk_context;

typedef struct wend_walk_context_def {
    uint32_t struct_size;
    /// Search nodes, from 16 to 2^24; the default is 1,920. A search reuses them, and can cover
    /// about 130 times as many triangles of the navmesh, or 35 times if it prices or closes floor.
    /// A path may cross 32 times as many.
    uint32_t max_nodes;
} wend_walk_context_def;

/// Values of `wend_walk_options.method`.
enum {
    WEND_WALK_CORRIDOR = 0, ///< The short path that keeps the radius, and the clearance if it can.
    WEND_WALK_MEDIAL = 1,   ///< The same route, along the middle of the floor.
    // The rest are route graphs, which give WEND_NOT_BAKED unless `wend_baker_add_graph` added
    // them. Where one cannot serve a query, the corridor method answers, with WEND_PATH_FELL_BACK.
    WEND_WALK_VISIBILITY = 2,         ///< The shortest path.
    WEND_WALK_VORONOI_VISIBILITY = 3, ///< Keeps a baked clearance, or else the middle of the floor.
    WEND_WALK_WAYPOINT = 4,           ///< By a network of points.
    WEND_WALK_NAVIGATOR = 5,          ///< By convex rooms and the passages between them.
    WEND_WALK_QUADTREE = 6,           ///< By square cells, large in the open.
    WEND_WALK_GRID = 7                ///< By equal cells.
};

/// Bits of `wend_walk_options.flags`.
enum {
    /// Where the goal cannot be reached, or has a floor but no room for the walker, return
    /// WEND_PARTIAL with a path to the reachable place that is nearest it in a straight line. Where
    /// the work limit or the context runs out, that is the nearest place that the search found.
    WEND_WALK_ALLOW_PARTIAL = 1,
    /// Take docks that are undocked too, at their `wait_cost`, as crowds do. See pieces.h.
    WEND_WALK_WAIT_FOR_DOCKS = 2
};

/// Options of the ground queries. NULL selects all the defaults.
typedef struct wend_walk_options {
    uint32_t struct_size;
    uint32_t method;
    uint32_t flags;
    float radius; ///< The walker's. Any works, with no new bake.
    /// How far along the ground an end that does not fit may be moved. It is never moved through a
    /// wall. An end always drops or rises to the nearest floor within half the agent's height.
    float snap;
    uint32_t work_limit; ///< The most work for the search. By default there is no limit.
    uint32_t work_slice; ///< Pause with WEND_PENDING after about this much work.
    float clearance;     ///< How much farther from corners a path keeps, where there is room.
    const wend_filter* filter;
    const wend_overlay* overlay; ///< NULL for the level as it was baked.
    /// The walker's. It gets the floors of the least baked height that is at least this, or
    /// WEND_BAD_HEIGHT. The default is the first that the bake named, which calls with no options
    /// use.
    float height;
    uint32_t reserved; ///< Leave zero.
} wend_walk_options;

/// A wall that a query met.
typedef struct wend_walk_hit {
    uint32_t struct_size;
    float distance;   ///< How far the walker went; for wend_walk_clearance, how far the wall is.
    wend_vec3 point;  ///< Where the walker's centre ended, on the floor.
    wend_vec3 normal; ///< Unit and level, away from the wall; zero if there was none.
    uint32_t layer;   ///< Of `point`.
    wend_vec3 wall; ///< The point of the wall that it touched or is nearest to, at its own height.
} wend_walk_hit;

/// A point of the floor.
typedef struct wend_floor_point {
    uint32_t struct_size;
    uint32_t layer;
    wend_vec3 point;
} wend_floor_point;

/// A route graph that a level holds.
typedef struct wend_graph_info {
    uint32_t struct_size;
    uint32_t node_count;
    uint64_t resident_bytes;
    uint64_t edge_count; ///< Each direction counts.
    float size;          ///< `wend_graph_def.size`, or the default that the bake chose.
    float coverage;      ///< The share of the floor that it serves, from 0 to 1; in a world, of the
                         ///< worst loaded tile's.
} wend_graph_info;

/// WEND_NOT_BAKED if the level has no graph for that method.
WEND_API wend_status wend_walk_get_graph_info(const wend_level* level, uint32_t method,
                                              wend_graph_info* info);

/// A `max_nodes` that is enough for `method` on typical levels. With too few, a route graph falls
/// back more often.
WEND_API uint32_t wend_walk_suggested_nodes(uint32_t method);

/// The bytes that a context needs, or 0 if `def` is invalid. NULL selects the defaults.
WEND_API size_t wend_walk_context_size(const wend_walk_context_def* def);

/// Makes a context in `block`, which must not move. The caller frees it; there is nothing to undo.
WEND_API wend_status wend_walk_context_init(const wend_walk_context_def* def, void* block,
                                            size_t bytes, wend_walk_context** context,
                                            wend_error* error);

/// Finds a path, abandoning any search that was paused in `context`. Its points lie on the floor,
/// and the lines between them within 0.2 of it. `path` has points only after WEND_OK or
/// WEND_PARTIAL, though a paused search may have begun to fill its buffers. After
/// WEND_OUT_OF_POINTS, `wend_walk_resume` with a larger buffer returns the path.
WEND_API wend_status wend_walk_find_path(const wend_level* level, wend_walk_context* context,
                                         wend_vec3 start, wend_vec3 goal,
                                         const wend_walk_options* options, wend_path* path);

/// Continues a paused search, as `wend_fly_resume` does. Also gives WEND_STALE_LEVEL if the
/// search's overlay, which must still exist, has changed.
WEND_API wend_status wend_walk_resume(const wend_level* level, wend_walk_context* context,
                                      uint32_t work_slice, wend_path* path);

/// WEND_OK if a path exists and WEND_UNREACHABLE if not. Baked data answers that with no search,
/// unless one-way links, the filter or the overlay might close the way. Then it searches in
/// `context`, abandoning any search that was paused there, or gives WEND_OUT_OF_NODES if that is
/// NULL. If the filter closes any floor, that costs as much as finding the path.
WEND_API wend_status wend_walk_reachable(const wend_level* level, wend_walk_context* context,
                                         wend_vec3 start, wend_vec3 goal,
                                         const wend_walk_options* options);

/// Whether a path can still be walked from its point `first` on, with the options' radius and
/// overlay, and by the floor and links that its filter allows. Does not search. Returns WEND_OK or
/// WEND_BLOCKED; then `*blocked`, if not NULL, is the point that starts the first stretch that
/// cannot. It is set after WEND_NOT_LOADED too.
WEND_API wend_status wend_walk_check_path(const wend_level* level, const wend_path* path,
                                          uint32_t first, const wend_walk_options* options,
                                          uint32_t* blocked);

/// The distance from `point` to the nearest wall of its own storey. WEND_NOT_FOUND if none is
/// within `max_distance` (INFINITY for any). The options' radius plays no part.
WEND_API wend_status wend_walk_clearance(const wend_level* level, wend_vec3 point,
                                         float max_distance, const wend_walk_options* options,
                                         wend_walk_hit* hit);

/// Sweeps the walker along the floor from `from` to above or below `to`, up and down any slopes.
/// Returns WEND_OK if it gets there and WEND_BLOCKED if a wall or closed floor stops it. `hit` may
/// be NULL.
WEND_API wend_status wend_walk_raycast(const wend_level* level, wend_vec3 from, wend_vec3 to,
                                       const wend_walk_options* options, wend_walk_hit* hit);

/// The same, but the walker slides along the walls that it meets.
WEND_API wend_status wend_walk_move(const wend_level* level, wend_vec3 from, wend_vec3 to,
                                    const wend_walk_options* options, wend_walk_hit* hit);

/// A random point that the walker can reach from `start`, within `max_distance` of it in a straight
/// line (INFINITY for anywhere), or the start if it finds no other. Points are spread evenly.
/// Advances `*seed`; equal seeds give equal points. In a world they come from the loaded tiles.
WEND_API wend_status wend_walk_random_point(const wend_level* level, wend_vec3 start,
                                            float max_distance, const wend_walk_options* options,
                                            uint64_t* seed, wend_floor_point* point);

/// The highest floor under `point`, no more than `max_drop` below it (INFINITY for any). A floor
/// less than the baked step height above the point counts too. WEND_NOT_FOUND if there is none.
WEND_API wend_status wend_walk_floor_below(const wend_level* level, wend_vec3 point, float max_drop,
                                           wend_floor_point* floor);

/// The nearest point of any floor, in a straight line of at most `max_distance` (INFINITY for any).
/// WEND_NOT_FOUND if there is none.
WEND_API wend_status wend_walk_nearest_floor(const wend_level* level, wend_vec3 point,
                                             float max_distance, wend_floor_point* floor);

/// The same, but the nearest point where the options' walker fits, clear of the walls and of the
/// overlay's obstacles, and off closed floor. It may lie beyond a wall from `point`.
WEND_API wend_status wend_walk_nearest_free(const wend_level* level, wend_vec3 point,
                                            float max_distance, const wend_walk_options* options,
                                            wend_floor_point* floor);

#endif
