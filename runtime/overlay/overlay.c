// Lays out an overlay.
#include "runtime/search/overlay.h"
#include "platform/sized.h"
#include "runtime/fly/volumes/volumes.h"
#include "runtime/overlay/ground_items.h"
#include "runtime/overlay/piece_changes.h"
#include "runtime/overlay/world_items.h"

enum { DEFAULT_OBSTACLES = 64, DEFAULT_LINKS = 32, MAX_TRIANGLES = 1 << 22 };
enum { DEFAULT_VOLUMES = 64, TRIANGLES_PER_OBSTACLE = 32, EXTRA_TRIANGLES = 256 };
enum { DEFAULT_INFLUENCES = 32, DEFAULT_PIECES = 4, DOCKS_PER_PIECE = 4 };

// Bytes of a world's default room: the least, which keeps the default overlay within a megabyte;
// about what a tile of open country takes to cut, what the plainest does, and what one more item
// there does; and for each triangle that the def asks for.
enum { LEAST_ROOM = 880000, ROOM_PER_TILE = 32000, LEAST_PER_TILE = 16000, ROOM_PER_ITEM = 6500 };
enum { ROOM_PER_TRIANGLE = 256, ROOM_PER_PATCH = 128 };

// Each item of a count that was named may lie in a tile of its own, but only loaded tiles are cut.
static uint32_t room_for(const wendi_world* world, const wend_overlay_def* def) {
    if (def->tile_room > 0) return def->tile_room;
    double items = (double)def->max_obstacles + def->max_links + def->max_influences;
    double for_all_tiles =
        4 * (double)world->room_bytes + (double)LEAST_PER_TILE * world->cell_count;
    double bytes = LEAST_ROOM +
                   wendi_min_f64(ROOM_PER_TILE * items, for_all_tiles + ROOM_PER_ITEM * items) +
                   (double)ROOM_PER_TRIANGLE * def->max_triangles +
                   (double)ROOM_PER_PATCH * def->max_region_triangles;
    return (uint32_t)wendi_min_f64(world->walker_tilings * bytes, UINT32_MAX);
}

static bool read_def(const wend_level* level, const wend_overlay_def* given,
                     wend_overlay_def* def) {
    if (!wendi_read_sized(def, sizeof *def, given) ||
        def->max_obstacles > WENDI_MAX_OVERLAY_SLOTS || def->max_links > WENDI_MAX_OVERLAY_SLOTS ||
        def->max_volumes > WENDI_MAX_OVERLAY_SLOTS ||
        def->max_influences > WENDI_MAX_OVERLAY_SLOTS || def->max_triangles > MAX_TRIANGLES ||
        def->max_region_triangles > 4 * MAX_TRIANGLES || def->max_pieces > WENDI_MAX_PIECES ||
        def->max_docks > WENDI_MAX_DOCKS)
        return false;
    if (level->world) def->tile_room = room_for(level->world, def);
    if (def->max_obstacles == 0) def->max_obstacles = DEFAULT_OBSTACLES;
    if (def->max_volumes == 0) def->max_volumes = DEFAULT_VOLUMES;
    if (def->max_links == 0) def->max_links = DEFAULT_LINKS;
    if (def->max_influences == 0) def->max_influences = DEFAULT_INFLUENCES;
    if (def->max_pieces == 0) def->max_pieces = DEFAULT_PIECES;
    if (def->max_docks == 0)
        def->max_docks = wendi_min_u32(DOCKS_PER_PIECE * def->max_pieces, WENDI_MAX_DOCKS);
    return true;
}

typedef struct overlay_parts {
    wend_overlay head;
    wendi_volumes volumes;
    wendi_pieces pieces;
} overlay_parts;

// With no `ground`, only the slots.
static wendi_change_pools pools_for(const wendi_ground* ground, const wend_overlay_def* def) {
    wendi_change_pools pools = {{def->max_obstacles, def->max_links, def->max_influences},
                                def->max_triangles,
                                def->max_region_triangles};
    if (ground && pools.triangles == 0)
        pools.triangles = TRIANGLES_PER_OBSTACLE * def->max_obstacles + EXTRA_TRIANGLES;
    if (ground && pools.patches == 0)
        pools.patches = wendi_patches_for_regions(ground, def->max_influences);
    return pools;
}

// The parts come first in the arena. With no block, this only measures; else the overlay is empty.
static void lay_out(const wend_level* level, const wend_overlay_def* def, wendi_arena* arena,
                    overlay_parts* parts) {
    wendi_arena_take(arena, 1, sizeof *parts);
    uint32_t count = wendi_max_u32(level->ground_count, 1);
    wendi_ground_changes measured = {0}, *grounds = wendi_arena_take(arena, count, sizeof *grounds);
    if (grounds) memset(grounds, 0, count * sizeof *grounds);
    *parts = (overlay_parts){.head = {WENDI_OVERLAY_MAGIC, level->fingerprint, 0, &parts->volumes,
                                      grounds, NULL, &parts->pieces}};
    parts->pieces = wendi_pieces_lay_out(arena, def);
    if (wendi_serves_fliers(level)) {
        parts->volumes = wendi_volumes_lay_out(level, def->max_volumes + def->max_pieces, arena);
        parts->volumes.handles =
            wendi_handles_lay_out(arena, 2 * WENDI_MAX_OVERLAY_SLOTS, def->max_volumes);
    }
    if (!wendi_serves_walkers(level)) return;
    wendi_change_pools pools = pools_for(NULL, def);
    wendi_lay_out_item_handles(grounds ? grounds : &measured, arena, &pools);
    if (level->world)
        parts->head.world = wendi_lay_out_changed_world(arena, &pools, def->tile_room);
    for (uint32_t i = 0; i < level->ground_count; i++) {
        const wendi_ground* ground = wendi_ground_at(level, i);
        wendi_ground_changes* changes = grounds ? &grounds[i] : &measured;
        pools = pools_for(ground, def);
        wendi_lay_out_changes(changes, arena, ground, &pools);
        wendi_lay_out_change_scratch(changes, arena, &pools);
        if (grounds) wendi_init_changes(changes, ground, &pools);
    }
}

size_t wend_overlay_size(const wend_level* level, const wend_overlay_def* def) {
    wend_overlay_def known;
    if (wendi_level_check(level) != WEND_OK || !read_def(level, def, &known)) return 0;
    wendi_arena arena = wendi_arena_over(NULL);
    overlay_parts measured;
    lay_out(level, &known, &arena, &measured);
    return wendi_size_or_zero(arena.used);
}

wend_status wend_overlay_init(const wend_level* level, const wend_overlay_def* def, void* block,
                              size_t bytes, wend_overlay** overlay, wend_error* error) {
    if (!overlay) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`overlay` is NULL");
    *overlay = NULL;
    WENDI_TRY(wendi_require_level(level, 0, error));
    wend_overlay_def known;
    size_t needed = read_def(level, def, &known) ? wend_overlay_size(level, def) : 0;
    WENDI_TRY(wendi_check_block("overlay", block, bytes, needed, error));
    wendi_arena arena = wendi_arena_over(block);
    overlay_parts* parts = (void*)arena.block;
    lay_out(level, &known, &arena, parts);
    *overlay = &parts->head;
    return WEND_OK;
}

uint32_t wend_overlay_revision(const wend_overlay* overlay) {
    return overlay ? overlay->revision + overlay->pieces->dockings + overlay->pieces->moves : 0;
}
