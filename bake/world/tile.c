#include "bake/world/tile.h"

#include "bake/baker/flight.h"
#include "bake/baker/ground.h"
#include "bake/gates/gates.h"
#include "runtime/load/load.h"

static uint64_t voxels_within(const wendi_tile_input* input, wendi_voxel corner, int32_t side) {
    uint64_t count = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t first = input->first_own.at[axis], end = input->end_own.at[axis];
        count *= (uint64_t)(wendi_clamp_i32(corner.at[axis] + side, first, end) -
                            wendi_clamp_i32(corner.at[axis], first, end));
    }
    return count;
}

static uint64_t count_blocked(const wendi_tile_input* input, const wendi_octree* tree) {
    uint64_t count = 0;
    for (wendi_node node = 0; node < 8 * tree->branch_count; node++) {
        wendi_voxel corner = wendi_node_corner(tree, node);
        int32_t side = wendi_node_side(tree, node);
        uint64_t within = voxels_within(input, corner, side);
        if (wendi_node_is_solid(tree, node))
            count += within;
        else if (side == 4 && within > 0)
            count +=
                wendi_count_bits(wendi_leaf_at(tree, corner) & wendi_leaf_in_bounds(tree, corner));
    }
    return count;
}

static uint64_t count_floor(const wendi_tile_input* input, const wendi_ground* ground) {
    uint32_t cell = wendi_cell_number(input->tiling, input->cell);
    uint64_t count = 0;
    for (uint32_t i = 0; i < ground->floor.triangle_count; i++) {
        wendi_xy centre = wendi_floor_centre(&ground->floor, i);
        wendi_exact place = wendi_off_lattice(&ground->record->lattice, ground->up_axis,
                                              (wendi_exact){{centre.x, centre.y, 0}});
        count += wendi_cell_number(input->tiling, wendi_cell_at(input->tiling, place)) == cell;
    }
    return count;
}

// A tile may have no floor, and may miss a link: its gates tell of that.
static wend_status add_ground(const wendi_bake* bake, const wendi_tile_input* input,
                              wendi_header* header, wendi_contents* contents) {
    wendi_ground_misses misses = {
        .links = {WENDI_NEW(bake->pool, uint8_t, input->ground.features.links.count), UINT8_MAX}};
    if (!misses.links.counts) return wendi_out_of_memory(bake);
    wend_status status = input->is_empty
                             ? WEND_NOT_FOUND
                             : wendi_bake_ground(bake, &input->ground, input->walker, &misses,
                                                 &input->soup, header, contents);
    if (status != WEND_NOT_FOUND) return status;
    wendi_bounds box;
    wendi_cell_box(input->tiling, input->cell, 0, &box.low, &box.high);
    memcpy(header->bounds_min, box.high.at, sizeof header->bounds_min);
    memcpy(header->bounds_max, box.high.at, sizeof header->bounds_max);
    header->tolerance = (float)input->tiling->side * 0x1p24F;
    return WEND_OK;
}

wend_status wendi_bake_tile(const wendi_bake* bake, const wend_baker* baker,
                            const wendi_tile_input* input, wendi_pool* blob_pool,
                            wendi_baked_tile* tile) {
    const wendi_tiling* tiling = input->tiling;
    wendi_header header = wendi_empty_header(baker);
    wendi_contents* contents = WENDI_NEW(bake->pool, wendi_contents, 1);
    if (!contents) return wendi_out_of_memory(bake);
    WENDI_TRY(tiling->height > 0
                  ? add_ground(bake, input, &header, contents)
                  : wendi_bake_flight(bake, &input->flight, &input->soup, &header, contents));
    wend_level level;
    WENDI_TRY(wendi_link_tile(bake, &header, contents, wendi_cell_corner_of(tiling, input->cell),
                              &level));
    wendi_tile_label label = {.input = input->hash,
                              .amount = count_floor(input, &level.ground) +
                                        count_blocked(input, &level.flight.tree),
                              .cell = wendi_cell_number(tiling, input->cell),
                              .tiling = wendi_tiling_checksum(tiling),
                              .is_empty = input->is_empty};
    wendi_gate_draft draft = {.bake = bake, .tiling = tiling, .cell = input->cell, .level = &level};
    WENDI_TRY(wendi_add_gates(&draft, input->links.items, input->links.count, contents,
                              &label.missed_link));
    *contents->spans[WENDI_TILE] = (wendi_span){&label, 1, true};
    wendi_add_unit(baker, contents);
    wendi_packed packed;
    WENDI_TRY(wendi_pack(bake, header, contents, 1, blob_pool, &packed));
    wendi_pool_release_all(bake->pool);
    return wendi_read_tile(bake, packed, blob_pool, tile);
}

wend_status wendi_read_tile(const wendi_bake* bake, wendi_packed blob, wendi_pool* blob_pool,
                            wendi_baked_tile* tile) {
    wendi_blob_needs needs;
    *tile = (wendi_baked_tile){0};
    WENDI_TRY(wendi_measure_blob(blob.bytes, blob.size, true, &needs, bake->error));
    tile->blob = (wendi_packed){blob.bytes, (size_t)needs.header.blob_bytes};
    if (!needs.is_tile || needs.is_index) return WEND_NOT_FOUND;
    uint64_t room_bytes = wendi_room_for(&needs) - wendi_berth_room(sizeof(wend_level));
    if (room_bytes > UINT32_MAX || tile->blob.size > UINT32_MAX)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT, "it takes over 4 GiB; use smaller tiles");
    wend_load_def def = {.blob = blob.bytes,
                         .blob_bytes = blob.size,
                         .level_block = WENDI_NEW(bake->pool, uint8_t, needs.level_bytes),
                         .level_bytes = (size_t)needs.level_bytes,
                         .scratch_block = WENDI_NEW(bake->pool, uint8_t, needs.scratch_bytes),
                         .scratch_bytes = (size_t)needs.scratch_bytes};
    uint32_t* gates = WENDI_NEW(blob_pool, uint32_t, needs.gate_words);
    if (!def.level_block || !def.scratch_block || !gates) return wendi_out_of_memory(bake);
    memcpy(def.origin, needs.header.bounds_min, sizeof def.origin);
    wend_level* level;
    const wendi_contents* contents;
    WENDI_TRY(wendi_begin_load(&def, (wendi_errand){0}, bake->error));
    WENDI_TRY(wendi_run_load(def.scratch_block, 0, &level, &contents, bake->error));
    const uint32_t* words = contents->spans[WENDI_GATES]->items;
    if (contents->spans[WENDI_TILE]->count != 1 || !wendi_gates_are_sound(words, needs.gate_words))
        return WENDI_FAIL(bake->error, WEND_CORRUPT_BLOB, "the tile's gates do not match it");
    memcpy(gates, words, needs.gate_words * sizeof *gates);
    tile->header = needs.header;
    tile->label = *(const wendi_tile_label*)contents->spans[WENDI_TILE]->items;
    tile->gates = (const wendi_gates*)gates;
    tile->room_bytes = (uint32_t)room_bytes;
    tile->has_floor = level->ground.record;
    return WEND_OK;
}
