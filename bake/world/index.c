#include "bake/world/index.h"

#include "runtime/format/level.h"

// Along each axis a cell is the first, the last, both or neither.
static uint32_t shape_of(const wendi_tiling* tiling, uint32_t number) {
    wendi_cell cell = wendi_numbered_cell(tiling, number);
    uint32_t shape = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        shape = 4 * shape + 2U * (cell.at[axis] == 0) + (cell.at[axis] + 1 == tiling->counts[axis]);
    return shape;
}

wend_status wendi_list_tiles(const wendi_bake* bake, const wendi_world_plan* plan,
                             wendi_tile_list* list) {
    *list = (wendi_tile_list){.cells = WENDI_NEW(bake->pool, uint32_t, plan->cell_count)};
    if (!list->cells) return wendi_out_of_memory(bake);
    uint32_t blanks[WENDI_MAX_BLANKS] = {0}; // by shape: 1 more than its tile
    for (uint32_t cell = 0; cell < plan->cell_count; cell++) {
        const wendi_tiling* tiling = wendi_planned_tiling(plan, cell);
        list->cells[cell] = WENDI_NONE;
        if (tiling->height > 0 || plan->has_geometry[cell]) continue;
        uint32_t* blank = &blanks[shape_of(tiling, cell)];
        if (*blank == 0 && !WENDI_PUSH(bake->pool, list->sources, cell))
            return wendi_out_of_memory(bake);
        if (*blank == 0) *blank = ++list->blank_count;
        list->cells[cell] = *blank - 1;
    }
    for (uint32_t cell = 0; cell < plan->cell_count; cell++) {
        if (!plan->has_geometry[cell]) continue;
        list->cells[cell] = list->sources.count;
        if (!WENDI_PUSH(bake->pool, list->sources, cell)) return wendi_out_of_memory(bake);
    }
    list->tiles = WENDI_NEW(bake->pool, wendi_baked_tile, list->sources.count);
    return list->tiles ? WEND_OK : wendi_out_of_memory(bake);
}

static void widen(wendi_header* header, const double low[3], const double high[3],
                  float tolerance) {
    header->tolerance = wendi_min_f32(header->tolerance, tolerance);
    for (uint32_t axis = 0; axis < 3; axis++) {
        header->bounds_min[axis] = wendi_min_f64(header->bounds_min[axis], low[axis]);
        header->bounds_max[axis] = wendi_max_f64(header->bounds_max[axis], high[axis]);
    }
}

static wendi_header describe(const wend_baker* baker, const wendi_world_plan* plan,
                             const wendi_tile_list* list) {
    wendi_header header = wendi_empty_header(baker);
    const wendi_tiling* last = &plan->tilings.items[plan->tilings.count - 1];
    if (last->height == 0) widen(&header, last->low, last->high, INFINITY);
    for (uint32_t i = 0; i < list->sources.count; i++) {
        const wendi_header* own = &list->tiles[i].header;
        if (list->tiles[i].has_floor)
            widen(&header, own->bounds_min, own->bounds_max, own->tolerance);
        else
            header.tolerance = wendi_min_f32(header.tolerance, own->tolerance);
    }
    return header;
}

static wend_status pack_index(const wendi_bake* bake, const wend_baker* baker,
                              const wendi_world_plan* plan, const wendi_tile_list* list,
                              wendi_packed* packed) {
    uint32_t count = list->sources.count;
    wendi_contents* contents = WENDI_NEW(bake->pool, wendi_contents, 1);
    wendi_tile_record* records = WENDI_NEW(bake->pool, wendi_tile_record, count);
    if (!contents || !records) return wendi_out_of_memory(bake);
    wendi_world_record world = {.blank_count = list->blank_count, .least_rate = 1};
    for (uint32_t method = 0; method < WENDI_WALK_METHODS; method++)
        world.graph_methods |= (uint32_t)(baker->ground.graphs[method].struct_size > 0) << method;
    wendi_indices words = {0};
    uint64_t offset = 0;
    for (uint32_t i = 0; i < count; offset += list->tiles[i++].blob.size) {
        const wendi_baked_tile* tile = &list->tiles[i];
        records[i] = (wendi_tile_record){
            offset,           tile->label.input,      0,          (uint32_t)tile->blob.size,
            tile->room_bytes, list->sources.items[i], words.count};
        uint32_t own = wendi_gate_words(tile->gates);
        if (!WENDI_RESERVE(bake->pool, words, own)) return wendi_out_of_memory(bake);
        memcpy(words.items + words.count, tile->gates, own * sizeof *words.items);
        words.count += own;
        for (uint32_t k = 0; k < wendi_gate_count(tile->gates); k++)
            world.least_rate = wendi_min_f32(world.least_rate, wendi_gate_at(tile->gates, k)->rate);
    }
    for (uint32_t cell = 0; cell < plan->cell_count; cell++) {
        if (list->cells[cell] == WENDI_NONE) continue;
        const wendi_baked_tile* tile = &list->tiles[list->cells[cell]];
        records[list->cells[cell]].amount += tile->label.amount;
        world.gate_count =
            wendi_min_u32(world.gate_count + wendi_gate_count(tile->gates), INT32_MAX);
    }
    *contents->spans[WENDI_WORLD] = (wendi_span){&world, 1, true};
    *contents->spans[WENDI_WORLD_TILINGS] =
        (wendi_span){plan->tilings.items, plan->tilings.count, true};
    *contents->spans[WENDI_WORLD_CELLS] = (wendi_span){list->cells, plan->cell_count, true};
    *contents->spans[WENDI_WORLD_TILES] = (wendi_span){records, count, true};
    *contents->spans[WENDI_GATES] = (wendi_span){words.items, words.count, true};
    wendi_add_unit(baker, contents);
    WENDI_TRY(wendi_pack(bake, describe(baker, plan, list), contents, 1, bake->pool, packed));
    return wendi_check_packed(bake, *packed);
}

wend_status wendi_join_tiles(const wendi_bake* bake, const wend_baker* baker,
                             const wendi_world_plan* plan, const wendi_tile_list* list,
                             wendi_pool* blob_pool, wendi_packed* packed) {
    wendi_packed index;
    WENDI_TRY(pack_index(bake, baker, plan, list, &index));
    uint32_t count = baker->world.host.take_tile ? 0 : list->sources.count;
    size_t size = index.size;
    for (uint32_t i = 0; i < count; i++) size += list->tiles[i].blob.size;
    uint8_t* bytes = WENDI_NEW(blob_pool, uint8_t, size);
    if (!bytes) return wendi_out_of_memory(bake);
    *packed = (wendi_packed){bytes, size};
    memcpy(bytes, index.bytes, index.size);
    bytes += index.size;
    for (uint32_t i = 0; i < count; bytes += list->tiles[i++].blob.size)
        memcpy(bytes, list->tiles[i].blob.bytes, list->tiles[i].blob.size);
    return WEND_OK;
}
