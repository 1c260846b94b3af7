#include "bake/world/cut_flight.h"

#include "bake/baker/voxel_grid.h"
#include "bake/world/hash.h"
#include "bake/world/tilings.h"

static uint32_t halvings_in(const wendi_world_input* world, const wendi_tile_input* input) {
    wendi_bounds box;
    wendi_cell_box(input->tiling, input->cell, 0, &box.low, &box.high);
    uint32_t most = 0;
    for (uint32_t i = 0; i < world->details.count && !input->is_empty; i++) {
        const wend_detail_def* detail = &world->details.items[i];
        bool meets = true;
        for (uint32_t axis = 0; axis < 3; axis++)
            meets &= detail->min[axis] < box.high.at[axis] && detail->max[axis] > box.low.at[axis];
        if (meets) most = wendi_max_u32(most, wendi_halvings_for(input->tiling, detail));
    }
    return most;
}

// Sets `*first` to the tile's first voxel among the world's.
static wend_status place_grid(const wendi_bake* bake, uint32_t halvings, wendi_tile_input* input,
                              wendi_voxel* first) {
    const wendi_tiling* tiling = input->tiling;
    wendi_grid_record* grid = &input->flight.grid;
    double voxel = tiling->voxel_size, scale = 1U << halvings;
    double side = floor(tiling->side / voxel + 0.5), apron = floor(tiling->apron / voxel + 0.5);
    *grid = (wendi_grid_record){.voxel_size = (float)(voxel / scale),
                                .is_from_triangles = input->soup.triangles.count > 0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        double own = input->cell.at[axis] * side, low = wendi_max_f64(own - apron, 0);
        bool is_last = input->cell.at[axis] + 1 == tiling->counts[axis];
        double end = is_last ? wendi_tiling_voxels(tiling, axis) : own + side;
        double count = (end + (is_last ? 0 : apron) - low) * scale;
        if (count > WENDI_MAX_SIDE)
            return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                              "with its overlap it is %g voxels of %g across, and the limit is %d; "
                              "use smaller tiles or larger voxels",
                              count, grid->voxel_size, WENDI_MAX_SIDE);
        first->at[axis] = (int32_t)low;
        grid->corner[axis] = tiling->low[axis] + voxel * low;
        grid->counts[axis] = (int32_t)count;
        input->first_own.at[axis] = (int32_t)((own - low) * scale);
        input->end_own.at[axis] = (int32_t)((end - low) * scale);
    }
    return wendi_check_grid(grid, bake->error);
}

static wendi_voxel moved(wendi_voxel voxel, wendi_voxel offset, int32_t factor) {
    for (uint32_t axis = 0; axis < 3; axis++) voxel.at[axis] += factor * offset.at[axis];
    return voxel;
}

static wendi_voxel nearest_in(const wendi_grid_record* grid, wendi_voxel voxel) {
    for (uint32_t axis = 0; axis < 3; axis++)
        voxel.at[axis] = wendi_clamp_i32(voxel.at[axis], 0, grid->counts[axis] - 1);
    return voxel;
}

// Blocks the tile's nearest voxel for each that is blocked in a block beyond it.
static bool project_block(wendi_pool* pool, const wendi_flight_input* whole, wendi_voxel corner,
                          wendi_voxel first, wendi_flight_input* tile) {
    const wendi_block* listed = wendi_voxel_set_find(&whole->voxels, wendi_block_key(corner));
    uint32_t key = wendi_block_key(nearest_in(&tile->grid, moved(corner, first, -1)));
    if (whole->listed_are_free ? !wendi_voxel_set_find(&tile->voxels, key) : !listed) return true;
    wendi_block* own = wendi_voxel_set_block(pool, &tile->voxels, key);
    if (!own) return false;
    wendi_block inside = wendi_block_in_bounds(whole->grid.counts, corner), shadow = {{0}};
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) {
        uint64_t bits = listed ? listed->planes[z] : 0;
        for (bits = whole->listed_are_free ? inside.planes[z] & ~bits : bits; bits;
             bits &= bits - 1) {
            wendi_voxel voxel = wendi_block_voxel(corner, 64 * z + wendi_lowest_bit(bits));
            wendi_block_add(&shadow,
                            wendi_block_index(nearest_in(&tile->grid, moved(voxel, first, -1))));
        }
    }
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        own->planes[z] = whole->listed_are_free ? own->planes[z] & ~shadow.planes[z]
                                                : own->planes[z] | shadow.planes[z];
    return true;
}

// What is blocked just outside the tile blocks its outermost voxels. No flier in its cell comes
// near those, and one in its apron is then safe.
static bool cut_voxels(wendi_pool* pool, const wendi_flight_input* whole, wendi_cell_items blocks,
                       wendi_voxel first, wendi_tile_input* input) {
    wendi_flight_input* tile = &input->flight;
    for (uint32_t i = 0; i < blocks.count; i++) {
        const wendi_keyed_block* block =
            &whole->voxels.blocks.items[blocks.items[i] - blocks.first];
        wendi_voxel corner = moved(wendi_key_corner(block->key), first, -1);
        if (!wendi_in_same_block(corner, nearest_in(&tile->grid, corner))) continue;
        wendi_block* own = wendi_voxel_set_block(pool, &tile->voxels, wendi_block_key(corner));
        if (!own) return false;
        *own = block->block;
    }
    int32_t reach = (int32_t)(input->tiling->most_radius / input->tiling->voxel_size) + 1;
    wendi_cell_range range;
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t low = first.at[axis] - reach,
                high = first.at[axis] + tile->grid.counts[axis] + reach;
        range.first.at[axis] = (uint32_t)wendi_clamp_i32(low, 0, INT32_MAX) / WENDI_BLOCK_SIDE;
        range.last.at[axis] =
            (uint32_t)(wendi_min_i32(high, whole->grid.counts[axis]) - 1) / WENDI_BLOCK_SIDE;
    }
    wendi_cell block = range.first;
    do {
        wendi_voxel corner;
        for (uint32_t axis = 0; axis < 3; axis++)
            corner.at[axis] = (int32_t)block.at[axis] * WENDI_BLOCK_SIDE;
        wendi_voxel own = moved(corner, first, -1);
        if (!wendi_in_same_block(own, nearest_in(&tile->grid, own)) &&
            !project_block(pool, whole, corner, first, tile))
            return false;
    } while (wendi_next_cell(range, &block));
    return true;
}

static uint64_t hash_geometry(const wendi_world_plan* plan, const wendi_tile_input* input) {
    const wendi_flight_input* flight = &input->flight;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < input->soup.triangles.count; i++)
        sum +=
            wendi_hash_more(0, &input->soup.vertices.items[3 * (size_t)i], sizeof(wendi_triangle));
    for (uint32_t i = 0; i < input->soup.solids.count; i++)
        sum += wendi_hash_more(0, &input->soup.solids.items[i], sizeof(wendi_solid));
    for (uint32_t i = 0; i < flight->prefabs.placements.count; i++) {
        const wendi_placement* placement = &flight->prefabs.placements.items[i];
        sum += wendi_hash_more(plan->shape_hashes[placement->shape], &placement->frame,
                               sizeof placement->frame);
    }
    for (uint32_t i = 0; i < flight->voxels.blocks.count; i++) {
        const wendi_keyed_block* block = &flight->voxels.blocks.items[i];
        sum += wendi_hash_more(block->key, &block->block, sizeof block->block);
    }
    return sum;
}

static bool is_on_grid(const wendi_tiling* tiling, const wendi_grid_record* grid) {
    bool is_same = grid->voxel_size == tiling->voxel_size;
    for (uint32_t axis = 0; axis < 3; axis++)
        is_same &= grid->corner[axis] == tiling->low[axis] &&
                   grid->counts[axis] == wendi_tiling_voxels(tiling, axis);
    return is_same;
}

wend_status wendi_cut_flight(const wendi_bake* bake, const wend_baker* baker,
                             const wendi_world_plan* plan, uint32_t cell, wendi_tile_input* input) {
    const wendi_flight_input* whole = &baker->flight;
    if (whole->grid.voxel_size > 0 && !is_on_grid(input->tiling, &whole->grid))
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT, "the voxel grid is not that of the world");
    wendi_flight_input* flight = &input->flight;
    *flight = (wendi_flight_input){.size_count = whole->size_count,
                                   .prefabs.shapes = whole->prefabs.shapes,
                                   .is_tile = true,
                                   .listed_are_free = whole->listed_are_free};
    memcpy(flight->radii, whole->radii, whole->size_count * sizeof *whole->radii);
    wendi_voxel first;
    WENDI_TRY(place_grid(bake, halvings_in(&baker->world, input), input, &first));
    wendi_cell_items placements = wendi_own_items(plan, cell, WENDI_ITEM_PLACEMENT);
    wendi_cell_items blocks = wendi_own_items(plan, cell, WENDI_ITEM_BLOCK);
    if (!WENDI_RESERVE(bake->pool, flight->prefabs.placements, placements.count) ||
        (blocks.count > 0 && !cut_voxels(bake->pool, whole, blocks, first, input)))
        return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < placements.count; i++)
        flight->prefabs.placements.items[flight->prefabs.placements.count++] =
            whole->prefabs.placements.items[placements.items[i] - placements.first];
    uint64_t hash = WENDI_HASH_NUMBERS(input->hash + hash_geometry(plan, input),
                                       flight->grid.voxel_size, flight->listed_are_free);
    input->hash = wendi_hash_more(hash, flight->radii, sizeof flight->radii);
    return WEND_OK;
}
