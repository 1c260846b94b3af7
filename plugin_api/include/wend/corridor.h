/// Corridors: the free floor round a route, as a chain of disks along the medial axis.
///
/// Nothing here allocates, blocks or keeps global state. Lengths are measured as in walk.h.
#ifndef WEND_CORRIDOR_H
#define WEND_CORRIDOR_H

#include <wend/walk.h>

/// The largest disk that fits about a point of the axis, and where it touches the walls.
typedef struct wend_corridor_disk {
    wend_vec3 centre; ///< On the floor.
    float radius;
    /// The nearest wall point on each hand, at the centre's height. Left is as seen from above in a
    /// right-handed level, facing along the corridor.
    wend_vec3 left;
    wend_vec3 right;
    uint32_t layer;
    uint32_t link; ///< The id of the link that leads to the next disk, or 0 to walk there.
} wend_corridor_disk;

/// A corridor query's result. The caller sets the first three fields; Wend sets the others.
typedef struct wend_corridor {
    uint32_t struct_size;
    uint32_t disk_capacity;    ///< How many disks `disks` has room for.
    wend_corridor_disk* disks; ///< In order from the start.
    uint32_t disk_count;       ///< Disks written; after WEND_OUT_OF_POINTS, the capacity needed.
    /// After WEND_BLOCKED, WEND_BAD_START or WEND_NOT_LOADED, the first point not reached.
    uint32_t failed_point;
} wend_corridor;

/// Retracts a route onto the medial axis, with no search. The route is a path that was found, or
/// any rough one: set `points` and `point_count`, and `details` if it takes links. It is walked
/// from the floor at its first point, and again after each link; other heights play no part. It may
/// touch walls, and where it turns back the corridor has no spur.
///
/// The first disk holds the route's start and the last its end. There is a disk at each narrowest
/// place, so a walker fits the corridor if it fits them all; the options' radius plays no part. A
/// disk that is blended between two neighbours is within a few percent of the true one. Where the
/// axis forks, two disks have the same centre, with the wall points before and after the opening.
///
/// With an overlay, disks are at most about their radius apart. Each shrinks to the nearest
/// obstacle, which replaces the wall point on its side, and has radius 0 inside one.
///
/// In a world, each tile's piece of the route is retracted by itself. So a disk stops at the edge
/// of its tile's overlap as it would at a wall, and a spur can remain at a border. A walker that
/// fits the route still fits every disk.
///
/// Returns WEND_BLOCKED if the route crosses a baked wall, WEND_BAD_START if its start or a link's
/// end has no floor, and WEND_NOT_FOUND if that floor is too small to have an axis.
WEND_API wend_status wend_walk_corridor(const wend_level* level, const wend_path* route,
                                        const wend_walk_options* options, wend_corridor* corridor);

#endif
