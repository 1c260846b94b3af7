// The floors that walkers of one height have: a grid of cells, each with a tile that may be loaded.
// A level that was baked whole is one cell without end.
//
// Walkers, bodies and routes lie on one lattice for the whole level, the *chart*. A tile's own
// lattice is a whole number of units off that.
#ifndef WENDI_CROWD_LAND_H
#define WENDI_CROWD_LAND_H

#include "platform/rigid.h"
#include "runtime/walk/query/query.h"

typedef struct wendi_chart {
    wendi_lattice lattice;
    uint32_t up_axis;
    const wendi_rigid* rigid; // NULL, unless places are those outside the piece that it is of
} wendi_chart;

typedef struct wendi_land {
    const wendi_world* world; // NULL in a whole level
    union {
        const wendi_ground* ground;
        const wendi_tiling* tiling; // in a world
    };
    wendi_chart chart;
    float height;      // that was baked, in level units as the next is
    float most_radius; // of a walker
    double corner[2], side;
    double apron; // past its cell, in which a tile has the true walls and no others
    uint32_t first_cell, counts[2], strides[2];
} wendi_land;

// The outermost go on without end.
typedef struct wendi_parcel {
    double low[2], high[2];
    uint32_t cell;
} wendi_parcel;

// A cell whose tile is loaded. It is good only until the public call returns.
typedef struct wendi_plot {
    wendi_xy shift;         // of the tile's lattice, on the chart
    wendi_walk_query query; // a bare plot has only its ground
    wendi_parcel parcel;
    uint32_t generation;
} wendi_plot;

// WEND_NOT_BAKED or WEND_BAD_HEIGHT. The level is loaded.
wend_status wendi_land_for(const wend_level* level, float height, wendi_land* land);

uint32_t wendi_cell_on_land(const wendi_land* land, wendi_xy point);
wendi_parcel wendi_parcel_of(const wendi_land* land, uint32_t cell);

// Side 2a is the lower along axis a, and 2a + 1 the upper. It must be one that has an end.
static inline uint32_t wendi_cell_beside(const wendi_land* land, uint32_t cell, uint32_t side) {
    return side & 1 ? cell + land->strides[side / 2] : cell - land->strides[side / 2];
}

// Where a straight way leaves a cell for `*beyond`; else `to`, and WENDI_NONE.
wendi_xy wendi_leave_parcel(const wendi_land* land, const wendi_parcel* parcel, wendi_xy from,
                            wendi_xy to, uint32_t* beyond);

// Makes a bare plot of a world's tile. WEND_NOT_LOADED, or WEND_NOT_FOUND if the cell has no floor.
// It has its cell and generation even then.
wend_status wendi_plot_of_tile(const wendi_land* land, uint32_t cell, wendi_tile tile,
                               wendi_plot* plot);

// The same for a cell of any level, as it is now.
wend_status wendi_open_plot(const wendi_land* land, uint32_t cell, wendi_plot* plot);

static inline wendi_exact wendi_onto_chart(const wendi_chart* chart, wend_vec3 place) {
    wendi_exact point = {{place.x, place.y, place.z}};
    return wendi_onto_lattice(&chart->lattice, chart->up_axis,
                              chart->rigid ? wendi_carry_in(chart->rigid, point) : point);
}

static inline wend_vec3 wendi_off_chart(const wendi_chart* chart, wendi_exact point) {
    wendi_exact place = wendi_off_lattice(&chart->lattice, chart->up_axis, point);
    if (chart->rigid) place = wendi_carry_out(chart->rigid, place);
    return (wend_vec3){(float)place.at[0], (float)place.at[1], (float)place.at[2]};
}

WENDI_INLINE wendi_xy wendi_into_plot(const wendi_plot* plot, wendi_xy point) {
    return wendi_xy_sub(point, plot->shift);
}

WENDI_INLINE wendi_xy wendi_out_of_plot(const wendi_plot* plot, wendi_xy point) {
    return wendi_xy_step(point, plot->shift, 1);
}

WENDI_INLINE wendi_exact wendi_chart_point(const wendi_plot* plot, wendi_exact point) {
    return (wendi_exact){{point.at[0] + plot->shift.x, point.at[1] + plot->shift.y, point.at[2]}};
}

WENDI_INLINE bool wendi_parcel_holds(const wendi_parcel* parcel, wendi_xy point, double margin) {
    return point.x >= parcel->low[0] - margin && point.x <= parcel->high[0] + margin &&
           point.y >= parcel->low[1] - margin && point.y <= parcel->high[1] + margin;
}

// Whether a plot knows all the floor under a disk.
WENDI_INLINE bool wendi_plot_covers(const wendi_land* land, const wendi_plot* plot, wendi_xy centre,
                                    double radius) {
    return !land->world || wendi_parcel_holds(&plot->parcel, centre, land->apron - radius);
}

#endif
