/// Wend's baker as a library: from geometry in memory to a blob in memory.
///
/// Use a baker from one thread at a time. The same input gives the same blob, in whatever order its
/// geometry is added and however many workers run.
#ifndef WEND_BAKE_H
#define WEND_BAKE_H

#include <wend/walk.h>

/// The most voxels along one side of a level.
#define WEND_MAX_VOXELS_PER_SIDE 8192

/// The largest flier radius in the largest level, in voxels. See `max_flier_radius`.
#define WEND_MAX_RADIUS_VOXELS 2048

/// The most triangles in one level.
#define WEND_MAX_TRIANGLES 100000000

typedef struct wend_baker wend_baker;

/// Reports, on the thread that called the baker, that `fraction` (0 to 1) of `stage` is done.
/// Return false to cancel.
typedef bool wend_progress_fn(const char* stage, float fraction, void* user);

/// Reports, on the same thread, something in the input that the bake worked round.
typedef void wend_warning_fn(const char* message, void* user);

typedef struct wend_baker_def {
    uint32_t struct_size;
    uint32_t up_axis; ///< 1 for y (the default), 2 for z. Recorded; nothing is rotated.
    wend_allocator allocator;
    wend_jobs jobs;
    wend_progress_fn* progress;
    void* progress_user; ///< Passed to `progress` and `warning`.
    wend_warning_fn* warning;
    /// The length of a level unit: 0.01 for centimetres, and by default 1. Nothing is scaled, but
    /// every default that is given in metres, here and at run time, is put into this unit.
    double unit_metres;
} wend_baker_def;

/// A level that is given voxel by voxel. Voxel (i, j, k) is the cube from
/// `corner + voxel_size * (i, j, k)` to `corner + voxel_size * (i + 1, j + 1, k + 1)`.
typedef struct wend_grid_def {
    uint32_t struct_size;
    uint32_t voxel_counts[3];
    double corner[3];
    float voxel_size;         ///< Default 1.
    uint32_t listed_are_free; ///< If not 0, the added voxels are free and all others are blocked.
} wend_grid_def;

typedef struct wend_voxel {
    uint32_t x, y, z;
} wend_voxel;

/// Triangles, in any winding. They need not be closed, welded or free of slivers.
typedef struct wend_mesh_def {
    uint32_t struct_size;
    uint32_t vertex_stride; ///< Bytes from one vertex to the next. Default 12.
    const void* vertices;   ///< Each starts with three floats.
    size_t vertex_count;
    const uint32_t* indices; ///< Three to a triangle. NULL takes the vertices in order.
    size_t triangle_count;
    /// Twelve numbers, row by row: x' = t[0] x + t[1] y + t[2] z + t[3], and so on. NULL for none.
    const double* transform;
    const uint8_t* triangle_areas; ///< One to a triangle, where 0 takes `area`. NULL for all 0.
    uint32_t area;                 ///< Of its floors, below WEND_MAX_AREAS. 0 for none.
    uint32_t reserved;             ///< Leave zero.
    /// In place of `vertices`, for a mesh far from its origin: each starts with three doubles, and
    /// the default stride is 24.
    const double* double_vertices;
} wend_mesh_def;

/// A solid box.
typedef struct wend_box_def {
    uint32_t struct_size;
    uint32_t area; ///< As for a mesh.
    double min[3];
    double max[3];
    const double* transform; ///< As for a mesh.
} wend_box_def;

/// A piece to place many times: a level that was baked for fliers.
typedef struct wend_prefab_def {
    uint32_t struct_size;
    uint32_t reserved; ///< Leave zero.
    const void* blob;  ///< Any alignment. Not needed once the prefab is added.
    size_t blob_bytes;
} wend_prefab_def;

/// Bits of `wend_placement_def.flags`.
enum {
    /// Cut off what lies outside the level's bounds, in place of failing.
    WEND_PLACEMENT_CLIP = 1
};

typedef struct wend_placement_def {
    uint32_t struct_size;
    uint32_t prefab; ///< From `wend_baker_add_prefab`.
    uint32_t flags;
    uint32_t reserved; ///< Leave zero.
    /// As for a mesh, from the coordinates that the prefab was baked in. It may move, turn, mirror
    /// and evenly scale, but not stretch or shear.
    const double* transform;
} wend_placement_def;

/// How to bake for fliers.
typedef struct wend_flight_def {
    uint32_t struct_size;
    /// Unless a grid is set. The default is that of the finest prefab, or else suits the bounds and
    /// the radii; `wend_level_get_info` tells what it was.
    float voxel_size;
    /// Hints: the radii that most fliers will have, in any order. Every radius is served without.
    const float* radii;
    size_t radius_count;
    /// Unless a grid is set: the space to bake, rounded up to whole voxels. Meshes and boxes
    /// outside are ignored. The default, all zero, is the geometry's bounds with room to fly round
    /// it.
    double bounds_min[3];
    double bounds_max[3];
} wend_flight_def;

/// Bits of `wend_ground_def.flags`.
enum {
    /// Take every triangle as floor, as it is, in place of finding the floors of a whole level.
    WEND_GROUND_AS_GIVEN = 1,
    /// With that: join floors where a vertex lies on another's edge. This is the default.
    WEND_GROUND_CLOSE_SEAMS = 2,
    /// Make the connections between layers short, in place of few.
    WEND_GROUND_WEIGH_LENGTH = 4,
    /// With WEND_GROUND_AS_GIVEN: leave those seams as walls, whatever else is set.
    WEND_GROUND_KEEP_SEAMS = 8
};

/// Values of `wend_ground_def.layer_method`.
enum {
    WEND_LAYERS_HEIGHT = 0, ///< The height heuristic.
    WEND_LAYERS_LOCAL = 1   ///< Local search: slower, with fewer connections.
};

/// How to bake for walkers. Nothing is shrunk by a radius: one bake serves every size.
typedef struct wend_ground_def {
    uint32_t struct_size;
    uint32_t flags;
    float agent_height;  ///< The headroom that a floor needs. Default 1.8 m.
    float step_height;   ///< The highest step that joins two floors. Default 2/9 of the height.
    float slope_degrees; ///< The steepest floor, below 90. Default 45.
    float cell_size;     ///< The widest crack that is floor. Default 1/12 of the height.
    uint32_t layer_method;
    float layer_effort;  ///< The work of local search, as a multiple of the default.
    uint64_t layer_seed; ///< Of local search.
    /// The part of the meshes and boxes to bake. The default, all zero, is all of them.
    double bounds_min[3];
    double bounds_max[3];
    /// Heights to bake besides `agent_height`, which is the queries' default; fewer than
    /// WEND_MAX_WALKER_HEIGHTS. Each has floors of its own, and its own default step.
    const float* other_heights;
    size_t other_height_count;
} wend_ground_def;

/// A flat floor, given as polygons of any winding. Obstacles may be concave, overlap each other and
/// cross the outline.
typedef struct wend_footprint_def {
    uint32_t struct_size;
    uint32_t ring_count;        ///< The outline, then the obstacles.
    const uint32_t* ring_sizes; ///< The points of each, at least three.
    const double* points;       ///< Two numbers each: x and z where y is up, x and y where z is.
    double height;
} wend_footprint_def;

/// A route graph: another source of routes for `wend_walk_find_path`.
typedef struct wend_graph_def {
    uint32_t struct_size;
    uint32_t method; ///< From WEND_WALK_VISIBILITY to WEND_WALK_GRID.
    /// The method's one length: the clearance of a Voronoi-visibility graph, the spacing of
    /// waypoints, NaviGator's unity, a quadtree's smallest cell or a grid's cell.
    float size;
    uint32_t reserved; ///< Leave zero.
    /// Three numbers each: a designer's waypoints, or the seeds of NaviGator's rooms. Each drops or
    /// rises to the nearest floor within half the agent's height. With none, the bake places them.
    const double* points;
    size_t point_count;
    /// Two indices each: the waypoints that are joined, both ways. With none, the bake joins them.
    const uint32_t* edges;
    size_t edge_count;
} wend_graph_def;

/// A flat, rectangular level at height 0 for NaviGator. Points are two numbers each, as in a
/// footprint. No size has a default.
typedef struct wend_navigator_def {
    uint32_t struct_size;
    float unity; ///< The side of a seed, and the step that it grows by.
    double origin[2];
    double width;  ///< From the origin, along a point's first axis.
    double height; ///< Along its second.
    uint32_t obstacle_count;
    uint32_t room_count;
    const uint32_t* obstacle_sizes; ///< The points of each. They may be concave, and may overlap.
    const double* obstacle_points;
    const double* rooms; ///< The seeds. The bake plants more on the floor that they leave.
} wend_navigator_def;

/// A box in which fliers get finer voxels, such as a hangar in open space.
typedef struct wend_detail_def {
    double min[3];
    double max[3];
    /// The tiles that the box meets halve the world's voxels until they are no larger than this.
    double voxel_size;
} wend_detail_def;

/// Adds the meshes and boxes of one part of a world to `baker`, which is lent for nothing else.
typedef wend_status wend_part_fn(uint32_t part, wend_baker* baker, void* user, wend_error* error);

/// Takes a finished tile, whose blob lasts for the call. Tiles come in any order; in the world's
/// blob they follow the index in the order of `place`, which counts from 0.
typedef wend_status wend_take_tile_fn(uint32_t place, const void* blob, size_t blob_bytes,
                                      void* user, wend_error* error);

/// May set `*blob`, until its next call, to what an earlier bake gave for the tile that
/// `wend_world_get_tile` knows by this number. It is treated as `wend_baker_add_tiles` would.
typedef wend_status wend_old_tile_fn(uint32_t tile, const void** blob, size_t* blob_bytes,
                                     void* user, wend_error* error);

/// How to cut a level into tiles; see world.h. The callbacks run on the thread that called the
/// baker, and one that fails ends the bake with its status.
typedef struct wend_world_def {
    uint32_t struct_size;
    uint32_t detail_count;
    double tile_size; ///< For fliers it is rounded to a multiple of 8 voxels.
    /// The largest radius that queries may have. Each tile overlaps its neighbours by that much.
    /// The default is the walker's height; for fliers it is 16 voxels, 5.5 in a voxel map, or the
    /// largest radius named.
    double max_radius;
    const wend_detail_def* details; ///< Copied.
    /// A loaded world, to bake tiles for in play, or NULL. It gives the tile size, the largest
    /// radius, the bounds and the voxel size. The baker needs only the geometry that
    /// `wend_world_find_tiles` ties to a tile, and the rest of any closed solid there.
    const wend_level* level;
    /// Geometry besides what was added, which the baker asks for when it needs it and then drops.
    /// It asks several times, and a part must be the same until the world is set again.
    uint32_t part_count;
    uint32_t reserved; ///< Leave zero.
    wend_part_fn* add_part;
    void* part_user;
    /// With this, `wend_baker_bake` keeps no tile, and its blob is the index alone.
    wend_take_tile_fn* take_tile;
    wend_old_tile_fn* old_tile; ///< May be NULL.
    void* tile_user;            ///< Passed to those two.
} wend_world_def;

/// NULL selects the defaults.
WEND_API wend_status wend_baker_create(const wend_baker_def* def, wend_baker** baker,
                                       wend_error* error);

/// Frees the baker and its blob. Accepts NULL.
WEND_API void wend_baker_destroy(wend_baker* baker);

/// Sets how to bake for fliers, in place of any earlier settings. NULL selects the defaults.
WEND_API wend_status wend_baker_set_flight(wend_baker* baker, const wend_flight_def* flight,
                                           wend_error* error);

/// Bakes for walkers; for fliers too only if `wend_baker_set_flight` is called or a prefab is
/// placed. NULL selects the defaults.
WEND_API wend_status wend_baker_set_ground(wend_baker* baker, const wend_ground_def* ground,
                                           wend_error* error);

/// Bakes for walkers, with this as the floor in place of any meshes.
WEND_API wend_status wend_baker_set_footprint(wend_baker* baker,
                                              const wend_footprint_def* footprint,
                                              wend_error* error);

/// Adds a link for walkers. It serves the heights that have a floor at both its ends. If none has,
/// the bake fails and names it.
WEND_API wend_status wend_baker_add_link(wend_baker* baker, const wend_link_def* link,
                                         wend_error* error);

/// Copies a region, which lies over the floor's own areas and the regions that were added before.
WEND_API wend_status wend_baker_add_region(wend_baker* baker, const wend_region_def* region,
                                           wend_error* error);

/// Bakes for walkers, with a copy of this graph in place of any earlier one of its method. The bake
/// fails, naming them, if points have no floor or edges cross a wall at every height.
WEND_API wend_status wend_baker_add_graph(wend_baker* baker, const wend_graph_def* graph,
                                          wend_error* error);

/// Short for `wend_baker_set_footprint` and then `wend_baker_add_graph` for WEND_WALK_NAVIGATOR.
WEND_API wend_status wend_baker_set_navigator(wend_baker* baker,
                                              const wend_navigator_def* navigator,
                                              wend_error* error);

/// Copies a mesh. If an index is out of range or a vertex in use is not finite, nothing is added.
WEND_API wend_status wend_baker_add_mesh(wend_baker* baker, const wend_mesh_def* mesh,
                                         wend_error* error);

WEND_API wend_status wend_baker_add_box(wend_baker* baker, const wend_box_def* box,
                                        wend_error* error);

/// Copies a prefab's geometry, and sets `*id` to its number in this baker, from 1. If the
/// blob does not load, has no flight data or is empty, nothing is added and `*id` is 0.
WEND_API wend_status wend_baker_add_prefab(wend_baker* baker, const wend_prefab_def* prefab,
                                           uint32_t* id, wend_error* error);

/// Bakes for fliers, who keep clear of the prefab's exact shape at any angle, and what
/// was sealed stays sealed. Prefabs may overlap each other, voxels and meshes; walkers ignore
/// them. An unknown prefab gives WEND_BAD_ARGUMENT, and one outside the grid or the flight bounds
/// WEND_BAD_INPUT; neither is placed. If the bounds are set afterwards, the bake checks them.
WEND_API wend_status wend_baker_place_prefab(wend_baker* baker, const wend_placement_def* placement,
                                             wend_error* error);

/// Marks a point of the playable space. With any seeds, the free space that none of them reaches
/// (the inside of solids, the void round an interior) is baked as blocked. Walkers get only the
/// floors under the seeds, and those that are joined to them on foot or by baked links.
WEND_API wend_status wend_baker_add_seed(wend_baker* baker, const double point[3],
                                         wend_error* error);

/// Sets the voxel grid, once, before adding voxels. A level has either voxels or meshes and boxes.
WEND_API wend_status wend_baker_set_grid(wend_baker* baker, const wend_grid_def* grid,
                                         wend_error* error);

/// Adds voxels, which may repeat. If one lies outside the grid, none is added.
WEND_API wend_status wend_baker_add_voxels(wend_baker* baker, const wend_voxel* voxels,
                                           size_t count, wend_error* error);

/// Bakes all that was added, and checks that the result loads. The baker owns `*blob` until its
/// next bake or its end. After a failure the baker keeps its input and may bake again.
WEND_API wend_status wend_baker_bake(wend_baker* baker, const void** blob, size_t* blob_bytes,
                                     wend_error* error);

/// Makes the bakes that follow give a world of tiles, which the workers share out. A world takes no
/// seeds, footprint or placed points of graphs.
WEND_API wend_status wend_baker_set_world(wend_baker* baker, const wend_world_def* world,
                                          wend_error* error);

/// How many tiles the world has to bake, empty ones too. They are numbered from 0.
WEND_API wend_status wend_baker_count_tiles(wend_baker* baker, uint32_t* count, wend_error* error);

/// Bakes one tile, to the bytes that it has in the whole world's blob, for a build farm or for
/// `wend_world_load_tile`. The baker owns `*blob` until its next bake or its end.
WEND_API wend_status wend_baker_bake_tile(wend_baker* baker, uint32_t tile, const void** blob,
                                          size_t* blob_bytes, wend_error* error);

/// Copies a tile that was baked before, or all those of a world's blob, for `wend_baker_bake` to
/// use where it would bake the same. It passes over what does not suit or is damaged.
WEND_API wend_status wend_baker_add_tiles(wend_baker* baker, const void* blob, size_t blob_bytes,
                                          wend_error* error);

/// After `wend_baker_bake`: how many tiles the blob holds, and how many of them it had to bake.
WEND_API void wend_baker_get_tile_counts(const wend_baker* baker, uint32_t* tiles, uint32_t* baked);

/// Converts a blob of release 1 that has flight data, which the runtime refuses, and checks that
/// the result loads. It takes about as long as a bake. The baker lends its allocator, jobs and
/// callbacks, and its input plays no part. It owns `*blob` until its next bake or its end. A blob
/// that loads as it is comes back itself.
WEND_API wend_status wend_baker_migrate(wend_baker* baker, const void* old_blob, size_t old_bytes,
                                        const void** blob, size_t* blob_bytes, wend_error* error);

#endif
