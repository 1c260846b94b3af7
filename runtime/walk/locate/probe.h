// Moves a disk along the navmesh. Only the walls of its own storey can be met, as it finds them
// by crossing from triangle to triangle.
#ifndef WENDI_WALK_LOCATE_PROBE_H
#define WENDI_WALK_LOCATE_PROBE_H

#include "runtime/format/ground/navmesh.h"

typedef struct wendi_probe {
    const wendi_navmesh* mesh;
    wendi_xy from, to;
    double radius;
    uint32_t triangle;   // going in, the one that holds `from`
    wendi_side wall;     // the one that was met; WENDI_NONE if the navmesh was too dense to tell
    wendi_xy contact;    // on that wall
    uint32_t most_steps; // after which the navmesh counts as too dense; 0 for no limit
    uint32_t steps;      // counts up the triangles visited
} wendi_probe;

// Whether no wall comes nearer the way than the radius. If so, `triangle` then holds `to`.
bool wendi_probe_is_clear(wendi_probe* probe);

// Goes as far as it can: sets `to` to where the disk stops, and `triangle` to the one that holds
// it. Returns whether a wall stopped it. A wall that it is already too near only stops it going
// nearer.
bool wendi_probe_advance(wendi_probe* probe);

// Finds the wall nearest `from`, if one is within the radius, and lowers the radius to its
// distance.
bool wendi_probe_nearest(wendi_probe* probe);

// The direction from the wall that a probe met to `centre`.
static inline wendi_xy wendi_away_from_wall(const wendi_probe* probe, wendi_xy centre) {
    if (probe->wall == WENDI_NONE) return wendi_xy_unit(wendi_xy_sub(probe->from, probe->to));
    if (wendi_xy_square(centre, probe->contact) > 1e-4)
        return wendi_xy_unit(wendi_xy_sub(centre, probe->contact));
    return wendi_xy_unit(wendi_xy_left(wendi_xy_sub(wendi_side_end(probe->mesh, probe->wall),
                                                    wendi_side_start(probe->mesh, probe->wall))));
}

// Moves a point that is in a triangle, or just outside it, to be safely inside.
wendi_xy wendi_settle_in(const wendi_navmesh* mesh, uint32_t triangle, wendi_xy point);

#endif
