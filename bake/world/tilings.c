#include "bake/world/tilings.h"

#include "bake/baker/ground.h"
#include "bake/baker/voxel_grid.h"
#include "bake/core/strays.h"

// The default largest radius, in voxels. Solids are kept past a tile's voxels, which is cheap. A
// voxel map's apron has to hold the flier's whole body, and a wall that stands for what is beyond.
#define SOLIDS_RADIUS 16.0
#define APRON_SPARE 2.5

// The default voxel is that of a level of so many tiles, or so many metres if that is more.
#define TILES_PER_LEVEL 4.0
#define METRES_PER_LEVEL 256.0

// In walker heights. Walls tend to lie at round numbers, and borders had better not.
#define BORDER_SHIFT 0.0913

static double whole_blocks(double voxels) {
    return ceil(voxels / WENDI_BLOCK_SIDE) * WENDI_BLOCK_SIDE;
}

static wend_status set_counts(const wendi_bake* bake, const double counts[3],
                              wendi_tiling* tiling) {
    double cells = 1;
    for (uint32_t axis = 0; axis < 3; axis++) cells *= wendi_max_f64(counts[axis], 1);
    if (!(cells <= WENDI_MAX_CELLS))
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "tiles of %g would make %g of them, and the limit is %d; use larger ones",
                          tiling->side, cells, WENDI_MAX_CELLS);
    for (uint32_t axis = 0; axis < 3; axis++)
        tiling->counts[axis] = (uint32_t)wendi_max_f64(counts[axis], 1);
    return WEND_OK;
}

// So that most edits leave the tiling as it is, and a game may build higher or dig deeper.
static wendi_bounds round_out(wendi_bounds bounds, uint32_t up_axis, double height) {
    double grain = 0x1p-20;
    while (grain < wendi_max_f64(wendi_longest_side(bounds) / 16, 4 * height)) grain *= 2;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double spare = axis == up_axis;
        bounds.low.at[axis] = (floor(bounds.low.at[axis] / grain) - spare) * grain;
        bounds.high.at[axis] = (ceil(bounds.high.at[axis] / grain) + spare) * grain;
    }
    return bounds;
}

static wend_status tile_ground(const wendi_bake* bake, const wend_baker* baker, wendi_bounds bounds,
                               double height, wendi_tiling* tiling) {
    const wendi_world_input* world = &baker->world;
    wendi_lattice lattice = wendi_lattice_round(bounds);
    wendi_doubt_lattice(bake, &lattice, bounds, height);
    double unit = lattice.unit, radius = world->max_radius > 0 ? world->max_radius : height;
    *tiling = (wendi_tiling){.side = floor(world->tile_size / unit + 0.5) * unit,
                             .lattice = lattice,
                             .apron = (float)(wendi_max_f64(radius, height / 4) + height / 32),
                             .most_radius = (float)radius,
                             .height = (float)height,
                             .up_axis = baker->def.up_axis};
    if (tiling->side < height / 2)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "the tile size is %g; it must be at least half the walker's height of %g",
                          world->tile_size, height);
    // No vertex lies on a border.
    double shift = (floor(wendi_min_f64(height * BORDER_SHIFT, radius) / unit) + 0.375) * unit;
    double counts[3] = {1, 1, 1};
    for (uint32_t axis = 0; axis < 3; axis++) {
        tiling->corner[axis] = tiling->low[axis] = bounds.low.at[axis];
        tiling->high[axis] = bounds.high.at[axis];
        if (axis == tiling->up_axis) continue;
        tiling->corner[axis] = floor(tiling->low[axis] / tiling->side) * tiling->side + shift;
        counts[axis] = ceil((tiling->high[axis] - tiling->corner[axis]) / tiling->side);
    }
    return set_counts(bake, counts, tiling);
}

// The largest radius, in the tiling's voxels, that even its smallest and finest tile could serve.
static double radius_limit(const wendi_world_input* world, const wendi_tiling* tiling) {
    double side = tiling->side / tiling->voxel_size, apron = tiling->apron / tiling->voxel_size;
    int32_t least[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        double last = wendi_tiling_voxels(tiling, axis) - (tiling->counts[axis] - 1) * side;
        least[axis] =
            (int32_t)(tiling->counts[axis] > 1 ? wendi_min_f64(last, side) + apron : last);
    }
    uint32_t halvings = 0;
    for (uint32_t i = 0; i < world->details.count; i++)
        halvings = wendi_max_u32(halvings, wendi_halvings_for(tiling, &world->details.items[i]));
    for (uint32_t axis = 0; axis < 3; axis++)
        least[axis] = (int32_t)wendi_min_f64((double)least[axis] * (1U << halvings), INT32_MAX);
    return (double)wendi_most_radius(least) / (1U << halvings);
}

static wend_status tile_flight(const wendi_bake* bake, const wend_baker* baker,
                               const wendi_parts* parts, wendi_tiling* tiling) {
    const wendi_world_input* world = &baker->world;
    const wendi_flight_input* input = &baker->flight;
    wendi_grid_record grid = input->grid;
    bool is_voxel_map = grid.voxel_size > 0;
    if (is_voxel_map && world->details.count > 0)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT, "a voxel map's tiles cannot be made finer");
    double span = wendi_max_f64(TILES_PER_LEVEL * world->tile_size,
                                METRES_PER_LEVEL / baker->def.unit_metres);
    if (!is_voxel_map) WENDI_TRY(wendi_choose_grid(bake, parts, input, span, &grid));
    double voxel = grid.voxel_size;
    double asked = wendi_max_f64(world->max_radius, input->radii[input->size_count - 1]) / voxel;
    double apron = whole_blocks(is_voxel_map ? asked + APRON_SPARE : 1);
    double side =
        wendi_max_f64(whole_blocks(world->tile_size / voxel - WENDI_BLOCK_SIDE / 2.0), apron);
    *tiling = (wendi_tiling){.side = side * voxel,
                             .apron = (float)(apron * voxel),
                             .voxel_size = grid.voxel_size,
                             .up_axis = baker->def.up_axis};
    double counts[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        tiling->low[axis] = grid.corner[axis];
        tiling->high[axis] = grid.corner[axis] + voxel * grid.counts[axis];
        // Borders pass through voxels' centres. The last cell takes in what is less than an apron.
        tiling->corner[axis] = grid.corner[axis] + voxel / 2;
        counts[axis] = floor((grid.counts[axis] + side - apron) / side);
    }
    WENDI_TRY(set_counts(bake, counts, tiling));
    double limit = radius_limit(world, tiling);
    if (asked > limit)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "these tiles serve fliers up to a radius of %g, not %g; use larger tiles "
                          "or voxels",
                          limit * voxel, asked * voxel);
    double usual = wendi_min_f64(is_voxel_map ? apron - APRON_SPARE : SOLIDS_RADIUS, limit);
    tiling->most_radius = (float)(wendi_max_f64(asked, world->max_radius > 0 ? 0 : usual) * voxel);
    return WEND_OK;
}

wend_status wendi_choose_tilings(const wendi_bake* bake, const wend_baker* baker,
                                 const wendi_parts* parts, wendi_tilings* tilings) {
    const wendi_ground_input* ground = &baker->ground;
    *tilings = baker->world.given;
    if (tilings->count > 0) return WEND_OK;
    if (ground->is_wanted) {
        if (parts->triangle_count == 0)
            return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                              "walkers need meshes or boxes, and the world has none");
        wendi_bounds bounds = ground->bounds;
        if (wendi_longest_side(bounds) == 0) {
            WENDI_TRY(wendi_parts_bounds(bake, parts, &bounds));
            bounds = round_out(bounds, baker->def.up_axis, ground->walkers->height);
        }
        for (uint32_t i = 0; i < ground->height_count; i++)
            WENDI_TRY(tile_ground(bake, baker, bounds, ground->walkers[i].height,
                                  &tilings->items[tilings->count++]));
    }
    if (baker->flight.is_wanted || !ground->is_wanted)
        WENDI_TRY(tile_flight(bake, baker, parts, &tilings->items[tilings->count++]));
    for (uint32_t i = 1; i < tilings->count; i++)
        tilings->items[i].first_cell =
            tilings->items[i - 1].first_cell + wendi_cell_count(&tilings->items[i - 1]);
    return WEND_OK;
}
