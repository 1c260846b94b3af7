#include "runtime/format/world/world.h"

#include <string.h>

wendi_world* wendi_world_lay_out(const wendi_contents* contents, wendi_arena* arena) {
    if (!contents->spans[WENDI_WORLD]->present) return NULL;
    wendi_world* world = wendi_arena_take(arena, 1, sizeof *world);
    void* berths = wendi_arena_take(
        arena, (uint64_t)contents->spans[WENDI_WORLD_CELLS]->count + WENDI_MAX_BLANKS,
        sizeof *world->berths);
    if (world) *world = (wendi_world){.berths = berths};
    return world;
}

static bool tiling_is_sound(const wendi_tiling* tiling, uint32_t first_cell) {
    uint64_t cells = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        cells *= tiling->counts[axis];
        if (cells - 1 >= WENDI_MAX_CELLS || !(tiling->low[axis] <= tiling->high[axis]) ||
            !(fabs(tiling->corner[axis]) + fabs(tiling->low[axis]) + fabs(tiling->high[axis]) +
                  fabs(tiling->lattice.corner[axis]) <=
              1e16) ||
            (wendi_is_column_axis(tiling, axis) && tiling->counts[axis] != 1))
            return false;
    }
    double grain = tiling->height > 0 ? tiling->lattice.unit : tiling->voxel_size;
    // No bake comes near this. Gates span the apron, and an overlay's edits walk along them.
    double most_apron =
        2 * (tiling->height > 0 ? (double)tiling->most_radius + tiling->height : tiling->side);
    return tiling->first_cell == first_cell && tiling->side >= 1e-6 && tiling->side <= 1e12 &&
           tiling->most_radius > 0 && tiling->most_radius <= 1e12F && tiling->apron > 0 &&
           tiling->apron <= most_apron && tiling->height >= 0 && tiling->height <= 1e9F &&
           grain >= 1e-12 && grain <= 1e9 && (tiling->up_axis == 1 || tiling->up_axis == 2);
}

static bool link_tilings(wendi_world* world, const wendi_span* span, const double origin[3]) {
    if (span->count - 1 >= WENDI_MAX_TILINGS) return false;
    world->tiling_count = span->count;
    world->baked_tilings = span->items;
    world->cell_count = world->walker_tilings = 0;
    for (uint32_t i = 0; i < span->count; i++) {
        wendi_tiling* tiling = &world->tilings[i];
        *tiling = ((const wendi_tiling*)span->items)[i];
        if (!tiling_is_sound(tiling, world->cell_count) || world->walker_tilings != i) return false;
        world->cell_count += wendi_cell_count(tiling);
        world->walker_tilings += tiling->height > 0;
        for (uint32_t axis = 0; axis < 3; axis++) {
            tiling->corner[axis] -= origin[axis];
            tiling->low[axis] -= origin[axis];
            tiling->high[axis] -= origin[axis];
            tiling->lattice.corner[axis] -= origin[axis];
        }
    }
    return world->walker_tilings <= WEND_MAX_WALKER_HEIGHTS;
}

static wend_status malformed(wend_error* error) {
    return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the world's index is malformed");
}

// A flier's cell has its own record or a blank's, and a walker's its own or none.
static bool cell_is_sound(const wendi_world* world, uint32_t cell, uint32_t record_count) {
    uint32_t record = world->cells[cell];
    bool is_flight = wendi_tiling_of(world, cell)->height == 0;
    if (record >= record_count) return record == WENDI_NONE && !is_flight;
    return record < world->record.blank_count ? is_flight : world->records[record].cell == cell;
}

wend_status wendi_world_link(wendi_world* world, const wendi_contents* contents,
                             const double origin[3], wendi_slice* slice, wend_error* error) {
    const wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    uint32_t records = spans[WENDI_WORLD_TILES]->count, words = spans[WENDI_GATES]->count;
    if (spans[WENDI_WORLD]->count != 1 ||
        !link_tilings(world, spans[WENDI_WORLD_TILINGS], origin) ||
        spans[WENDI_WORLD_CELLS]->count != world->cell_count || spans[WENDI_GROUND]->present ||
        spans[WENDI_FLY_GRID]->present)
        return malformed(error);
    world->record = *(const wendi_world_record*)spans[WENDI_WORLD]->items;
    if (world->record.blank_count > wendi_min_u32(records, WENDI_MAX_BLANKS) ||
        !(world->record.least_rate > 0 && world->record.least_rate <= 1))
        return malformed(error);
    world->tile_count = world->cell_count + world->record.blank_count;
    world->record_count = records;
    world->cells = spans[WENDI_WORLD_CELLS]->items;
    world->records = spans[WENDI_WORLD_TILES]->items;
    world->gate_words = spans[WENDI_GATES]->items;
    memcpy(world->origin, origin, sizeof world->origin);
    WENDI_PASS(slice, i, records, WENDI_LOAD_TILE_CYCLES) {
        const wendi_tile_record* record = &world->records[i];
        // In order, so that checking them all takes no longer than the index is long.
        if (record->cell >= world->cell_count || record->first_word != slice->carried[0] ||
            !wendi_gates_are_sound(world->gate_words + record->first_word,
                                   words - record->first_word))
            return malformed(error);
        const wendi_gates* gates = (const wendi_gates*)(world->gate_words + record->first_word);
        slice->carried[0] += wendi_gate_words(gates);
        slice->spent += (uint64_t)wendi_gate_count(gates) * WENDI_LOAD_GATE_CYCLES;
        world->amounts[wendi_tiling_of(world, record->cell) - world->tilings] += record->amount;
    }
    WENDI_PASS(slice, i, world->tile_count, WENDI_LOAD_CELL_CYCLES) {
        if (i < world->cell_count && !cell_is_sound(world, i, records)) return malformed(error);
        atomic_init(&world->berths[i], 0);
    }
    return WEND_OK;
}

const wendi_tiling* wendi_tiling_of(const wendi_world* world, uint32_t cell) {
    const wendi_tiling* tiling = &world->tilings[world->tiling_count - 1];
    while (tiling->first_cell > cell) tiling--;
    return tiling;
}

const wendi_tile_record* wendi_record_of(const wendi_world* world, uint32_t tile) {
    if (tile >= world->cell_count) return &world->records[tile - world->cell_count];
    uint32_t record = world->cells[tile];
    return record == WENDI_NONE || record < world->record.blank_count ? NULL
                                                                      : &world->records[record];
}

wendi_tile_berth* wendi_berth_of(const wendi_world* world, uint32_t tile) {
    uint32_t place = atomic_load_explicit(&world->berths[tile], memory_order_acquire);
    return place ? (wendi_tile_berth*)(world->room + (size_t)(place - 1) * WENDI_BERTH_BYTES)
                 : NULL;
}

wendi_tile wendi_tile_of(const wendi_world* world, uint32_t cell) {
    wendi_tile tile = {.number = cell};
    const wendi_tile_berth* berth = wendi_berth_of(world, cell);
    uint32_t record = world->cells[cell];
    if (!berth && record < world->record.blank_count)
        berth = wendi_berth_of(world, tile.number = world->cell_count + record);
    if (berth) {
        tile.gates = wendi_berth_gates(berth);
        tile.level = atomic_load_explicit(&berth->level, memory_order_acquire);
        tile.generation = tile.level ? berth->generation : 0;
        tile.version = berth->is_changed ? berth->generation : 0;
    } else if (record != WENDI_NONE) {
        tile.gates = (const wendi_gates*)(world->gate_words + world->records[record].first_word);
    }
    return tile;
}

uint32_t wendi_tile_that_ended(const wendi_world* world, uint32_t edition) {
    uint32_t tile = atomic_load_explicit(&world->changed_tiles[edition % WENDI_REMEMBERED_EDITIONS],
                                         memory_order_acquire);
    return wendi_edition_of(world) - edition < WENDI_REMEMBERED_EDITIONS ? tile : WENDI_NONE;
}
