// Lays out an overlay.
#include "runtime/search/overlay.h"
#include "platform/sized.h"
#include "runtime/fly/volumes/volumes.h"
#include "runtime/walk/edit/changes.h"

enum { DEFAULT_OBSTACLES = 64, DEFAULT_LINKS = 32, MAX_SLOTS = 1 << 16, MAX_TRIANGLES = 1 << 22 };
enum { DEFAULT_VOLUMES = 64, TRIANGLES_PER_OBSTACLE = 32, EXTRA_TRIANGLES = 256 };
enum { DEFAULT_INFLUENCES = 32 };

static bool read_def(const wend_overlay_def* given, wend_overlay_def* def) {
    if (!wendi_read_sized(def, sizeof *def, given) || def->max_obstacles > MAX_SLOTS ||
        def->max_links > MAX_SLOTS || def->max_volumes > MAX_SLOTS ||
        def->max_influences > MAX_SLOTS || def->max_triangles > MAX_TRIANGLES)
        return false;
    if (def->max_obstacles == 0) def->max_obstacles = DEFAULT_OBSTACLES;
    if (def->max_volumes == 0) def->max_volumes = DEFAULT_VOLUMES;
    if (def->max_links == 0) def->max_links = DEFAULT_LINKS;
    if (def->max_influences == 0) def->max_influences = DEFAULT_INFLUENCES;
    if (def->max_triangles == 0)
        def->max_triangles = TRIANGLES_PER_OBSTACLE * def->max_obstacles + EXTRA_TRIANGLES;
    return true;
}

static uint32_t link_capacity(const wendi_navmesh* baked, const wend_overlay_def* def) {
    return baked->link_count + 2 * def->max_links;
}

typedef struct overlay_parts {
    wend_overlay head;
    wendi_volumes volumes;
    wendi_ground_changes ground;
} overlay_parts;

// The parts come first in the arena. With no block, this only measures.
static void lay_out(const wend_level* level, const wend_overlay_def* def, wendi_arena* arena,
                    overlay_parts* parts) {
    const wendi_navmesh* baked = &level->ground.mesh;
    wendi_ground_changes* ground = &parts->ground;
    wendi_arena_take(arena, 1, sizeof *parts);
    *parts = (overlay_parts){
        .head = {WENDI_OVERLAY_MAGIC, level->fingerprint, 0, &parts->volumes, ground}};
    if (level->flight.size_count > 0) {
        parts->volumes = wendi_volumes_lay_out(&level->flight, def->max_volumes, arena);
        parts->volumes.handles = wendi_handles_lay_out(arena, 2 * MAX_SLOTS, def->max_volumes);
    }
    if (!level->ground.record) return;
    ground->obstacle_handles = wendi_handles_lay_out(arena, 0, def->max_obstacles);
    ground->link_handles = wendi_handles_lay_out(arena, MAX_SLOTS, def->max_links);
    wendi_obstacles_lay_out(&ground->obstacles, arena, baked, def->max_obstacles,
                            def->max_triangles);
    wendi_links_lay_out(&ground->links, arena, link_capacity(baked, def));
    ground->influences.handles = wendi_handles_lay_out(arena, 3 * MAX_SLOTS, def->max_influences);
    ground->influences.items =
        wendi_arena_take(arena, def->max_influences, sizeof(wendi_influence));
}

size_t wend_overlay_size(const wend_level* level, const wend_overlay_def* def) {
    wend_overlay_def known;
    if (wendi_level_check(level) != WEND_OK || !read_def(def, &known)) return 0;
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
    size_t needed = read_def(def, &known) ? wend_overlay_size(level, def) : 0;
    WENDI_TRY(wendi_check_block("overlay", block, bytes, needed, error));
    wendi_arena arena = wendi_arena_over(block);
    overlay_parts* parts = (void*)arena.block;
    lay_out(level, &known, &arena, parts);
    *overlay = &parts->head;
    if (!level->ground.record) return WEND_OK;
    const wendi_navmesh* baked = &level->ground.mesh;
    wendi_ground_changes* made = &parts->ground;
    wendi_obstacles_init(&made->obstacles, baked, known.max_obstacles);
    wendi_links_init(&made->links, baked, link_capacity(baked, &known));
    made->obstacles.carver.editor.mesh.links = made->links.items;
    made->obstacles.carver.editor.mesh.link_count = baked->link_count;
    return WEND_OK;
}

uint32_t wend_overlay_revision(const wend_overlay* overlay) {
    return overlay ? overlay->revision : 0;
}
