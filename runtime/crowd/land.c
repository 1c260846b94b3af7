#include "runtime/crowd/land.h"

#include "runtime/world/traveller.h"

// Of the walkers' height: how far within its apron's end a tile's false walls may lie.
#define EDGE_ERROR (1.0 / 64)

static wendi_land land_of_tiling(const wendi_world* world, const wendi_tiling* tiling) {
    // Every height takes the first one's lattice, as walkers of all heights meet.
    wendi_land land = {.world = world,
                       .tiling = tiling,
                       .chart = {world->tilings->lattice, world->tilings->up_axis, NULL},
                       .height = tiling->height,
                       .most_radius = tiling->most_radius,
                       .first_cell = tiling->first_cell};
    const wendi_lattice* lattice = &land.chart.lattice;
    land.side = tiling->side / lattice->unit;
    land.apron = (tiling->apron - EDGE_ERROR * tiling->height) / lattice->unit;
    const uint32_t strides[3] = {1, tiling->counts[0], tiling->counts[0] * tiling->counts[1]};
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t axis = (land.chart.up_axis + 1 + i) % 3;
        land.corner[i] = (tiling->corner[axis] - lattice->corner[axis]) / lattice->unit;
        land.counts[i] = tiling->counts[axis];
        land.strides[i] = strides[axis];
    }
    return land;
}

wend_status wendi_land_for(const wend_level* level, float height, wendi_land* land) {
    if (level->world) {
        wendi_traveller traveller;
        wend_walk_options options = {.struct_size = sizeof options, .height = height};
        WENDI_TRY(wendi_begin_walking(&traveller, level, &options));
        *land = land_of_tiling(level->world, traveller.tiling);
        return WEND_OK;
    }
    if (!level->ground.record) return WEND_NOT_BAKED;
    const wendi_ground* ground = wendi_ground_for(level, height);
    if (!ground) return WEND_BAD_HEIGHT;
    *land = (wendi_land){.ground = ground,
                         .chart = {ground->lattice, ground->up_axis, NULL},
                         .height = ground->record->agent_height,
                         .most_radius = INFINITY,
                         .side = 1,
                         .counts = {1, 1},
                         .strides = {1, 1}};
    return WEND_OK;
}

uint32_t wendi_cell_on_land(const wendi_land* land, wendi_xy point) {
    uint32_t cell = land->first_cell;
    for (uint32_t axis = 0; axis < 2; axis++) {
        double along = ((axis ? point.y : point.x) - land->corner[axis]) / land->side;
        if (along > 0)
            cell += (uint32_t)wendi_min_f64(along, land->counts[axis] - 1) * land->strides[axis];
    }
    return cell;
}

wendi_parcel wendi_parcel_of(const wendi_land* land, uint32_t cell) {
    wendi_parcel parcel = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}, cell};
    for (uint32_t axis = 0; land->world && axis < 2; axis++) {
        uint32_t at = (cell - land->first_cell) / land->strides[axis] % land->counts[axis];
        if (at > 0) parcel.low[axis] = land->corner[axis] + land->side * at;
        if (at + 1 < land->counts[axis])
            parcel.high[axis] = land->corner[axis] + land->side * (at + 1);
    }
    return parcel;
}

wendi_xy wendi_leave_parcel(const wendi_land* land, const wendi_parcel* parcel, wendi_xy from,
                            wendi_xy to, uint32_t* beyond) {
    double least = 1;
    *beyond = WENDI_NONE;
    for (uint32_t axis = 0; axis < 2; axis++) {
        double start = axis ? from.y : from.x, step = (axis ? to.y : to.x) - start;
        if (step == 0) continue;
        double share = ((step > 0 ? parcel->high : parcel->low)[axis] - start) / step;
        if (!(share < least)) continue;
        least = share;
        *beyond = wendi_cell_beside(land, parcel->cell, 2 * axis + (step > 0));
    }
    return least < 1 ? wendi_xy_lerp(from, to, wendi_max_f64(least, 0)) : to;
}

wend_status wendi_plot_of_tile(const wendi_land* land, uint32_t cell, wendi_tile tile,
                               wendi_plot* plot) {
    plot->parcel = wendi_parcel_of(land, cell);
    plot->generation = tile.generation;
    if (!tile.level) return tile.gates ? WEND_NOT_LOADED : WEND_NOT_FOUND;
    const wendi_ground* ground = plot->query.ground = &tile.level->ground;
    const wendi_chart* chart = &land->chart;
    if (!ground->record) return WEND_NOT_FOUND;
    wendi_exact corner;
    memcpy(corner.at, ground->lattice.corner, sizeof corner.at);
    corner = wendi_onto_lattice(&chart->lattice, chart->up_axis, corner);
    plot->shift = wendi_xy_of(corner);
    // Only a damaged tile does not lie on the chart.
    return ground->lattice.unit == chart->lattice.unit && ground->up_axis == chart->up_axis &&
                   fabs(corner.at[2]) < 1
               ? WEND_OK
               : WEND_NOT_FOUND;
}

wend_status wendi_open_plot(const wendi_land* land, uint32_t cell, wendi_plot* plot) {
    if (land->world) return wendi_plot_of_tile(land, cell, wendi_tile_of(land->world, cell), plot);
    plot->shift = (wendi_xy){0, 0};
    plot->query.ground = land->ground;
    plot->parcel = wendi_parcel_of(land, 0);
    plot->generation = 1;
    return WEND_OK;
}
