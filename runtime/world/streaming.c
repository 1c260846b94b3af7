// Tells a game of a world's tiles, unloads them, and chooses which to load.
#include "platform/sized.h"
#include "runtime/format/world/room.h"
#include "runtime/world/traveller.h"

#include <wend/world.h>

// A search takes a node for each gate at most, and a world lends it part of a context.
enum { NODES_PER_GATE = 3, LEAST_NODES = 4096, MOST_NODES = 1 << 18 };

wend_status wend_world_get_info(const wend_level* level, wend_world_info* info) {
    WENDI_TRY(wendi_level_check(level));
    if (!wendi_is_sized(info)) return WEND_BAD_ARGUMENT;
    const wendi_world* world = level->world;
    wend_world_info found = {.tile_count = 1,
                             .loaded_tiles = 1,
                             .max_walker_radius = level->ground_count ? INFINITY : 0};
    if (world) {
        uint64_t nodes = (uint64_t)world->record.gate_count * NODES_PER_GATE + LEAST_NODES;
        found = (wend_world_info){
            .tile_count = world->tile_count,
            .loaded_tiles = world->loaded_count,
            .suggested_nodes = nodes < MOST_NODES ? (uint32_t)nodes : MOST_NODES,
            .tile_room = world->room_bytes,
            .used_tile_room = world->used_bytes,
            .tile_size = (float)world->tilings->side,
            .max_walker_radius = world->walker_tilings ? world->tilings->most_radius : 0};
    }
    wendi_write_sized(info, &found, sizeof found);
    return WEND_OK;
}

static wend_tile_info describe(const wendi_world* world, uint32_t tile) {
    const wendi_tile_record* record = wendi_record_of(world, tile);
    const wendi_tile_berth* berth = wendi_berth_of(world, tile);
    const wendi_tiling* tiling = wendi_tiling_of(world, tile);
    wendi_exact low = {{tiling->low[0], tiling->low[1], tiling->low[2]}};
    wendi_exact high = {{tiling->high[0], tiling->high[1], tiling->high[2]}};
    if (tile < world->cell_count)
        wendi_cell_box(tiling, wendi_numbered_cell(tiling, tile), 0, &low, &high);
    wend_tile_info info = {.state = record || berth ? WEND_TILE_UNLOADED : WEND_TILE_EMPTY,
                           .bounds_min = wendi_rounded_vec3(low),
                           .bounds_max = wendi_rounded_vec3(high),
                           .walker_height = tiling->height};
    if (berth && atomic_load_explicit(&berth->level, memory_order_acquire)) {
        info.state = WEND_TILE_LOADED;
        info.generation = berth->generation;
    }
    if (record) {
        info.blob_offset = world->index_bytes + record->offset;
        info.blob_bytes = record->blob_bytes;
        info.room_bytes = record->room_bytes + wendi_berth_room(sizeof(wend_level));
    }
    return info;
}

wend_status wend_world_get_tile(const wend_level* level, uint32_t tile, wend_tile_info* info) {
    WENDI_TRY(wendi_level_check(level));
    if (!wendi_is_sized(info) || tile >= (level->world ? level->world->tile_count : 1))
        return WEND_BAD_ARGUMENT;
    const float *low = level->bounds_min, *high = level->bounds_max;
    wend_tile_info found = {.state = WEND_TILE_LOADED,
                            .bounds_min = {low[0], low[1], low[2]},
                            .bounds_max = {high[0], high[1], high[2]},
                            .generation = 1};
    if (level->world) found = describe(level->world, tile);
    wendi_write_sized(info, &found, sizeof found);
    return WEND_OK;
}

wend_status wend_world_find_tiles(const wend_level* level, wend_vec3 min, wend_vec3 max,
                                  uint32_t* tiles, uint32_t capacity, uint32_t* count) {
    WENDI_TRY(wendi_level_check(level));
    if (!count || (!tiles && capacity) || !(min.x <= max.x && min.y <= max.y && min.z <= max.z))
        return WEND_BAD_ARGUMENT;
    *count = !level->world;
    if (!level->world && capacity) *tiles = 0;
    for (uint32_t i = 0; level->world && i < level->world->tiling_count; i++) {
        const wendi_tiling* tiling = &level->world->tilings[i];
        wendi_cell_range range = wendi_cells_round(tiling, wendi_exact_at(min), wendi_exact_at(max),
                                                   wendi_baked_margin(tiling));
        wendi_cell cell = range.first;
        do {
            if (*count < capacity) tiles[*count] = wendi_cell_number(tiling, cell);
            ++*count;
        } while (wendi_next_cell(range, &cell));
    }
    return WEND_OK;
}

wend_status wend_world_unload_tile(wend_level* level, uint32_t tile) {
    WENDI_TRY(wendi_level_check(level));
    if (!level->world || tile >= level->world->tile_count) return WEND_BAD_ARGUMENT;
    wendi_unload_berth(level->world, tile);
    return WEND_OK;
}

void wend_world_reclaim(wend_level* level) {
    if (wendi_level_check(level) == WEND_OK && level->world) wendi_reclaim_berths(level->world);
}

// The lower, the more a tile is wanted: first those that points are in, then those that are named,
// and then the rest by their distance.
static double rank_at(const wend_residency_def* def, double way) {
    return way > 0 ? way : -1.0 - def->tile_count;
}

// Blanks are small, and serve many cells.
static double rank_of(const wendi_world* world, const wend_residency_def* def, uint32_t tile) {
    if (tile >= world->cell_count) return rank_at(def, 0);
    const wendi_tiling* tiling = wendi_tiling_of(world, tile);
    wendi_cell cell = wendi_numbered_cell(tiling, tile);
    double least = INFINITY;
    for (uint32_t i = 0; i < def->point_count; i++)
        least =
            wendi_min_f64(least, wendi_way_to_cell(tiling, wendi_exact_at(def->points[i]), cell));
    for (uint32_t i = 0; i < def->tile_count && least > 0; i++)
        if (def->tiles[i] == tile) return (double)i - def->tile_count;
    return rank_at(def, least);
}

typedef struct choice {
    uint32_t tile;
    double rank;
} choice;

static void consider(const wendi_world* world, uint32_t cell, double rank, choice* best) {
    if (rank >= best->rank) return;
    wendi_tile tile = {.number = cell};
    if (cell < world->cell_count) tile = wendi_tile_of(world, cell);
    if (describe(world, tile.number).state == WEND_TILE_UNLOADED)
        *best = (choice){tile.number, rank};
}

static choice most_wanted(const wendi_world* world, const wend_residency_def* def) {
    choice best = {WENDI_NONE, INFINITY};
    for (uint32_t i = 0; i < def->tile_count; i++)
        consider(world, def->tiles[i], (double)i - def->tile_count, &best);
    for (uint32_t i = 0; i < def->point_count * world->tiling_count; i++) {
        const wendi_tiling* tiling = &world->tilings[i % world->tiling_count];
        wendi_exact point = wendi_exact_at(def->points[i / world->tiling_count]);
        wendi_cell_range range = wendi_cells_round(
            tiling, point, point, wendi_min_f64(def->reach, wendi_max_f64(best.rank, 0)));
        if (best.rank <= rank_at(def, 0)) break;
        wendi_cell cell = range.first;
        do {
            double way = wendi_way_to_cell(tiling, point, cell);
            if (way <= def->reach)
                consider(world, wendi_cell_number(tiling, cell), rank_at(def, way), &best);
        } while (wendi_next_cell(range, &cell));
    }
    return best;
}

// Unloads the tiles that are wanted least, until the gaps that they leave might do.
static wend_status make_room(wendi_world* world, const wend_residency_def* def, choice wanted,
                             uint64_t bytes) {
    for (uint64_t freed = 0; freed < bytes;) {
        choice least = {WENDI_NONE, wanted.rank};
        bool awaits_reclaim = false;
        for (wendi_tile_berth* berth = NULL; (berth = wendi_next_berth(world, berth));) {
            awaits_reclaim |=
                berth->state == WENDI_BERTH_REPLACED || berth->state == WENDI_BERTH_UNLOADED;
            if (berth->state != WENDI_BERTH_LOADED) continue;
            double rank = rank_of(world, def, berth->tile);
            if (rank > least.rank) least = (choice){berth->tile, rank};
        }
        if (least.tile == WENDI_NONE) return awaits_reclaim ? WEND_PENDING : WEND_OUT_OF_MEMORY;
        if (awaits_reclaim && freed == 0) break;
        freed += wendi_berth_of(world, least.tile)->bytes;
        wendi_unload_berth(world, least.tile);
    }
    return WEND_PENDING;
}

wend_status wend_world_next_tile(wend_level* level, const wend_residency_def* def, uint32_t* tile) {
    WENDI_TRY(wendi_level_check(level));
    wend_residency_def known;
    if (!tile || !wendi_read_sized(&known, sizeof known, def) || !(known.reach >= 0) ||
        (!known.points && known.point_count) || (!known.tiles && known.tile_count))
        return WEND_BAD_ARGUMENT;
    wendi_world* world = level->world;
    if (!world) return WEND_NOT_FOUND;
    for (uint32_t i = 0; i < known.tile_count; i++)
        if (known.tiles[i] >= world->tile_count) return WEND_BAD_ARGUMENT;
    for (uint32_t i = 0; i < known.point_count; i++)
        if (!wendi_is_finite(known.points[i])) return WEND_BAD_ARGUMENT;
    choice wanted = most_wanted(world, &known);
    if (wanted.tile == WENDI_NONE) return WEND_NOT_FOUND;
    *tile = wanted.tile;
    const wendi_tile_berth* changed = wendi_berth_of(world, wanted.tile);
    uint64_t bytes = changed ? changed->loaded_bytes : describe(world, wanted.tile).room_bytes;
    return wendi_find_gap(world, bytes) ? WEND_OK : make_room(world, &known, wanted, bytes);
}
