// Goes ahead of a walker along straight ways, a piece in each tile.
#ifndef WENDI_CROWD_SCOUT_H
#define WENDI_CROWD_SCOUT_H

#include "runtime/crowd/walker.h"
#include "runtime/walk/locate/follow_floor.h"

// It may refer to itself, so it must not be copied.
typedef struct wendi_scout {
    const wendi_scene* scene;
    const wendi_plot* plot;
    const wendi_navmesh* mesh; // and the next two, once the stepper has its walls
    uint32_t triangle, patch;
    wendi_xy at;           // on the chart, where the last piece ended
    wendi_xy from, to;     // of that piece, on the plot's lattice
    wendi_footing footing; // likewise; from here the way to `from` is straight
    uint32_t beyond;       // the cell that the piece ended at, or WENDI_NONE
    bool is_trapped;
    wendi_plot spare;
} wendi_scout;

WENDI_INLINE void wendi_send_scout(wendi_scout* scout, const wendi_stepper* stepper) {
    scout->scene = stepper->scene;
    scout->plot = stepper->plot;
    scout->mesh = stepper->mesh;
    scout->triangle = stepper->triangle;
    scout->patch = stepper->patch;
    scout->at = stepper->walker->position;
    scout->footing = wendi_walker_footing(stepper->plot, stepper->walker);
    scout->is_trapped = stepper->walker->flags & WENDI_TRAPPED;
}

// Takes as much of a disk's way to `to` as the plot can answer for.
WENDI_INLINE void wendi_take_piece(wendi_scout* scout, wendi_xy to, double radius) {
    const wendi_land* land = &scout->scene->land;
    scout->beyond = WENDI_NONE;
    if (!wendi_plot_covers(land, scout->plot, to, radius))
        to = wendi_leave_parcel(land, &scout->plot->parcel, scout->at, to, &scout->beyond);
    scout->from = wendi_into_plot(scout->plot, scout->at);
    scout->to = wendi_into_plot(scout->plot, scout->at = to);
}

WENDI_INLINE wendi_probe wendi_piece_probe(const wendi_scout* scout, double radius) {
    return (wendi_probe){.mesh = scout->mesh,
                         .from = scout->from,
                         .to = scout->to,
                         .radius = radius,
                         .triangle = scout->triangle};
}

// Goes on into the tile beyond a piece that was clear. False if that is not loaded, or has no such
// floor; the scout then has no plot.
bool wendi_cross_border(wendi_scout* scout);

// Goes as far as a disk can, as wendi_probe_advance does, and returns whether it was stopped.
bool wendi_advance_scout(wendi_scout* scout, wendi_xy to, double radius, bool heeds_closed);

// Follows a way that is clear, as wendi_follow_floor does, and sets `footing`. False if it leads to
// a tile that is gone.
bool wendi_scout_floor(wendi_scout* scout, wendi_xy to, wendi_floor_visitor* visit, void* user);

#endif
