/// Changes to a loaded level during play: volumes for fliers; obstacles, doors, links and
/// regions for walkers.
///
/// The level itself never changes. A query sees an overlay when its options name it. Any number of
/// queries may read one at once, but none while it is being changed. Nothing here allocates.
///
/// A change that fails changes nothing. It gives WEND_OUT_OF_MEMORY if a pool is full,
/// WEND_NOT_FOUND for a stale handle, WEND_BAD_ARGUMENT for a bad shape and WEND_STALE_LEVEL if the
/// overlay was made for another level.
///
/// On a world, items may lie over any tiles, loaded or not. A game that streams or rebakes tiles
/// calls `wend_overlay_update` after it has loaded some.
#ifndef WEND_OVERLAY_H
#define WEND_OVERLAY_H

#include <wend/fly.h>
#include <wend/walk.h>

/// The most corners of an obstacle.
#define WEND_MAX_OBSTACLE_POINTS 16

/// The sizes of an overlay's pools.
typedef struct wend_overlay_def {
    uint32_t struct_size;
    uint32_t max_obstacles; ///< Doors included. At most 65,536; the default is 64.
    uint32_t max_links;     ///< At most 65,536; the default is 32.
    /// Room for the triangles that obstacles add to the floor, at most 2^22. The default, 32 for
    /// each obstacle and 256 more, suits boxes and barrels; raise it for very large obstacles.
    /// Together they may cover about three times as many of the floor's triangles.
    uint32_t max_triangles;
    uint32_t max_volumes;    ///< At most 65,536; the default is 64.
    uint32_t max_influences; ///< Regions of both kinds. At most 65,536; the default is 32.
    /// Room for the triangles that their borders add to the floor, at most 2^24. The default suits
    /// outlines of up to 16 corners.
    uint32_t max_region_triangles;
    /// On a world, the bytes for the loaded tiles that obstacles, links and regions touch. Each
    /// takes about 14,000, and 130 for each triangle of its navmesh. The default is 880,000 for
    /// each walker height, and more for each of those items whose number you set.
    uint32_t tile_room;
    uint32_t max_pieces; ///< See pieces.h. At most 256; the default is 4.
    uint32_t max_docks;  ///< At most 256; the default is four for each piece.
} wend_overlay_def;

/// Bits of `wend_obstacle_def.flags`.
enum {
    WEND_OBSTACLE_OPEN = 1 ///< A door that starts open. Only read when the obstacle is added.
};

/// A convex polygon between two heights. It blocks each floor where an agent of its baked height
/// would stand in it, so not one that is level with its top. It may overlap other obstacles, cross
/// walls and lie outside the level.
typedef struct wend_obstacle_def {
    uint32_t struct_size;
    uint32_t point_count; ///< From 3 to WEND_MAX_OBSTACLE_POINTS, in either winding.
    const double* points; ///< Two numbers each: x and z where y is up, x and y where z is. Copied.
    double min_height;
    double max_height; ///< Above `min_height`. Either may be infinite.
    uint32_t flags;
    uint32_t reserved; ///< Leave zero.
} wend_obstacle_def;

/// Floor that is dearer for now, whatever its area. What each field and each influence region adds
/// to the multiplier is summed. A filter that closes its area closes the floor under it.
typedef struct wend_influence_def {
    uint32_t struct_size;
    uint32_t point_count; ///< As for `wend_region_def`, and so are the points.
    const double* points;
    double min_height;
    double max_height; ///< Not below `min_height`. Either may be infinite.
    /// Danger: the multiplier, from 1e-6 to 1e6, for a query whose filter sets none. Default 1.
    float cost;
    uint32_t area; ///< Below WEND_MAX_AREAS.
    /// How full of walkers it is, from 0 to 1 for a standstill. The multiplier is that of the time
    /// to cross, 1 / (1 - density), up to 20.
    float density;
    /// The multiplier straight against `flow`, from 1 to 1e6; the default is 4. It falls with the
    /// cosine, to 1 across the flow or with it.
    float flow_cost;
    float flow[2]; ///< The preferred direction, in the points' axes and of any length, or zero.
} wend_influence_def;

/// Values of `wend_volume_def.shape`.
enum { WEND_VOLUME_SPHERE = 0, WEND_VOLUME_BOX = 1, WEND_VOLUME_CAPSULE = 2 };

/// Values of `wend_volume_def.effect`.
enum {
    WEND_VOLUME_SOLID = 0,    ///< A blocker, which every query treats as a wall.
    WEND_VOLUME_KEEP_OUT = 1, ///< The same, except to a query with WEND_FLY_SOLIDS_ONLY.
    WEND_VOLUME_COSTLY = 2,   ///< Dearer to fly through, or closed by a filter.
    /// A flier's centre stays in the union of those whose areas are its filter's `keep_in_areas`,
    /// if there are any. Each counts as 1/64 of a voxel larger, so that two which abut are joined.
    WEND_VOLUME_KEEP_IN = 3
};

/// A part of the air. It may overlap others, cross walls and lie outside the level. It reaches at
/// most 16,384 voxels from its centre, or a world's diagonal if that is more. Fields that its shape
/// or effect does not use are ignored.
typedef struct wend_volume_def {
    uint32_t struct_size;
    uint32_t shape;
    wend_vec3 position;     ///< The centre; of a capsule, one end of its axis.
    wend_vec3 end;          ///< The other end of a capsule's axis.
    wend_vec3 half_extents; ///< Of a box.
    float rotation[4];      ///< Of a box, as a quaternion x, y, z, w of any length; zero for none.
    float radius;           ///< Of a sphere or a capsule. A box grows by it, with round edges.
    uint32_t effect;
    float cost; ///< The multiplier, from 1 to 1e6, for a query whose filter sets none. Default 1.
    uint32_t area; ///< Below WEND_MAX_AREAS.
} wend_volume_def;

/// The bytes that an overlay of `level` needs, or 0 if either argument is invalid. NULL selects the
/// default pools.
WEND_API size_t wend_overlay_size(const wend_level* level, const wend_overlay_def* def);

/// Makes an empty overlay in `block`, which must not move. The caller frees it; there is nothing to
/// undo. Squads, crowds and paused searches tell overlays apart by address and revision, so give a
/// replacement another block than the one that they last saw.
WEND_API wend_status wend_overlay_init(const wend_level* level, const wend_overlay_def* def,
                                       void* block, size_t bytes, wend_overlay** overlay,
                                       wend_error* error);

/// Counts the changes so far, so that a caller need not check its paths again until it differs.
WEND_API uint32_t wend_overlay_revision(const wend_overlay* overlay);

/// Cuts obstacles, links and regions into the tiles of a world that have been loaded or replaced.
/// Until then, a walker's query with this overlay takes a tile that they touch as not loaded. Like
/// a change, it may not run beside a query, but it leaves the revision and paused searches alone.
/// WEND_OUT_OF_MEMORY if some tile still waits for `tile_room`; the rest are done.
WEND_API wend_status wend_overlay_update(const wend_level* level, wend_overlay* overlay,
                                         wend_error* error);

WEND_API wend_status wend_overlay_add_volume(const wend_level* level, wend_overlay* overlay,
                                             const wend_volume_def* def, wend_handle* handle,
                                             wend_error* error);

/// Gives a volume a new place, shape or effect. The time does not depend on its size.
WEND_API wend_status wend_overlay_move_volume(const wend_level* level, wend_overlay* overlay,
                                              wend_handle handle, const wend_volume_def* def,
                                              wend_error* error);

WEND_API wend_status wend_overlay_add_obstacle(const wend_level* level, wend_overlay* overlay,
                                               const wend_obstacle_def* def, wend_handle* handle,
                                               wend_error* error);

/// Gives an obstacle a new place or shape. An open door stays open.
WEND_API wend_status wend_overlay_move_obstacle(const wend_level* level, wend_overlay* overlay,
                                                wend_handle handle, const wend_obstacle_def* def,
                                                wend_error* error);

/// Any obstacle can serve as a door: while it is open, it blocks nothing. Closing it needs room
/// as adding it does.
WEND_API wend_status wend_overlay_set_open(const wend_level* level, wend_overlay* overlay,
                                           wend_handle handle, bool is_open, wend_error* error);

/// A link, baked or added, is out of use while an obstacle leaves no room at one of its ends.
/// It serves the walker heights that have a floor at both, and fails only if none has. An end in a
/// tile that is not loaded is taken on trust.
WEND_API wend_status wend_overlay_add_link(const wend_level* level, wend_overlay* overlay,
                                           const wend_link_def* def, wend_handle* handle,
                                           wend_error* error);

/// Puts a region on top of the floor's areas. It takes time in line with the floor triangles within
/// the outline's bounds, as each change to a region of either kind does.
WEND_API wend_status wend_overlay_add_region(const wend_level* level, wend_overlay* overlay,
                                             const wend_region_def* def, wend_handle* handle,
                                             wend_error* error);

/// Gives a region a new place, shape or price, and puts it on top.
WEND_API wend_status wend_overlay_move_region(const wend_level* level, wend_overlay* overlay,
                                              wend_handle handle, const wend_region_def* def,
                                              wend_error* error);

WEND_API wend_status wend_overlay_add_influence(const wend_level* level, wend_overlay* overlay,
                                                const wend_influence_def* def, wend_handle* handle,
                                                wend_error* error);

/// Gives an influence region a new place, shape or price.
WEND_API wend_status wend_overlay_move_influence(const wend_level* level, wend_overlay* overlay,
                                                 wend_handle handle, const wend_influence_def* def,
                                                 wend_error* error);

/// Removes a volume, an obstacle, a link, a region, a piece or a dock.
WEND_API wend_status wend_overlay_remove(const wend_level* level, wend_overlay* overlay,
                                         wend_handle handle, wend_error* error);

#endif
