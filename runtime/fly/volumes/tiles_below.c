#include "runtime/fly/volumes/tiles_below.h"

#include "runtime/format/flight/coordinates.h"
#include "runtime/format/level.h"

typedef struct descent {
    const wendi_flight* top;
    wendi_cell cell;
    const wendi_flight* flight; // of the tile that it has come to
    double scale;               // its voxels to one of the top's
    wendi_exact offset;         // the top's corner, in those
} descent;

static descent descent_from(const wendi_flight* top) {
    return (descent){top, .cell = wendi_numbered_cell(wendi_flight_tiling(top->world), top->cell)};
}

// On to the next loaded tile that has geometry, while that could lie above the height `lowest`.
static bool descend(descent* self, double lowest, wendi_work* work) {
    const wendi_flight* top = self->top;
    const wendi_tiling* tiling = wendi_flight_tiling(top->world);
    uint32_t up = top->up_axis;
    while (wendi_cell_corner_of(tiling, self->cell).at[up] + tiling->voxel_size >
               top->corner[up] + lowest * top->voxel_size &&
           wendi_cell_beyond(tiling, 2 * up, &self->cell)) {
        uint32_t cell = wendi_cell_number(tiling, self->cell);
        wendi_tile tile = wendi_tile_of(top->world, cell);
        work->spent += WENDI_GROUND_NODE_CYCLES;
        if (!tile.level || tile.number != cell) continue;
        const wendi_flight* flight = self->flight = &tile.level->flight;
        self->scale = top->voxel_size / flight->voxel_size;
        for (uint32_t axis = 0; axis < 3; axis++)
            self->offset.at[axis] = (top->corner[axis] - flight->corner[axis]) / flight->voxel_size;
        return true;
    }
    return false;
}

int32_t wendi_ground_in_tiles_below(const wendi_flight* flight, wendi_voxel column, int32_t depth,
                                    wendi_work* work) {
    uint32_t up = flight->up_axis;
    column.at[up] = 0;
    for (descent way = descent_from(flight); descend(&way, -depth, work);) {
        const wendi_octree* tree = &way.flight->tree;
        wendi_exact at = wendi_exact_step(way.offset, wendi_exact_in(column, 0.75), way.scale);
        if (at.at[up] < 0) continue;
        wendi_voxel voxel = wendi_voxel_at(
            tree, wendi_exact_clamp(at, (wendi_exact){{0, 0, 0}}, wendi_far_corner(tree)));
        // Its highest layer may stand for what lies above it, and is another's apron in any case.
        if (way.cell.at[up] + 1 < wendi_flight_tiling(flight->world)->counts[up])
            voxel.at[up] = wendi_min_i32(voxel.at[up], tree->counts[up] - 2);
        int32_t ground = wendi_top_of_column(tree, up, voxel, work);
        if (ground <= (way.flight->voxels_below > 0)) continue;
        double height = ceil((ground - way.offset.at[up]) / way.scale - WENDI_SKIN);
        return (int32_t)wendi_min_f64(wendi_max_f64(height, -flight->voxels_below), 1);
    }
    return -flight->voxels_below;
}

bool wendi_box_has_any_ground(const wendi_flight* flight, wendi_box box, wendi_work* work) {
    if (wendi_box_has_ground(&flight->tree, box, work)) return true;
    uint32_t up = flight->up_axis;
    if (flight->voxels_below == 0 || box.low.at[up] >= 1) return false;
    // A ground of finer voxels is rounded up to one of this tile's.
    box.low.at[up] -= 1;
    for (descent way = descent_from(flight); descend(&way, box.low.at[up], work);) {
        wendi_box part = {wendi_exact_step(way.offset, box.low, way.scale),
                          wendi_exact_step(way.offset, box.high, way.scale)};
        for (uint32_t axis = 0; axis < 3; axis++) {
            if (axis == up) continue;
            part.low.at[axis] =
                wendi_min_f64(part.low.at[axis] - way.scale, way.flight->tree.counts[axis] - 1);
            part.high.at[axis] = wendi_max_f64(part.high.at[axis] + way.scale, 0);
        }
        if (wendi_box_has_ground(&way.flight->tree, part, work)) return true;
    }
    return false;
}
