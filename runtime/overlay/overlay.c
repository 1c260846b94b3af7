// Lays out an overlay.
#include "runtime/search/overlay.h"
#include "platform/sized.h"
#include "runtime/fly/volumes/volumes.h"
#include "runtime/walk/query/changes.h"

enum { DEFAULT_OBSTACLES = 64, DEFAULT_LINKS = 32, MAX_SLOTS = 1 << 16, MAX_TRIANGLES = 1 << 22 };
enum { DEFAULT_VOLUMES = 64, TRIANGLES_PER_OBSTACLE = 32, EXTRA_TRIANGLES = 256 };
enum { DEFAULT_INFLUENCES = 32 };

static bool read_def(const wend_overlay_def* given, wend_overlay_def* def) {
    if (!wendi_read_sized(def, sizeof *def, given) || def->max_obstacles > MAX_SLOTS ||
        def->max_links > MAX_SLOTS || def->max_volumes > MAX_SLOTS ||
        def->max_influences > MAX_SLOTS || def->max_triangles > MAX_TRIANGLES ||
        def->max_region_triangles > 4 * MAX_TRIANGLES)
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
} overlay_parts;

static void lay_out_ground(const wendi_ground* ground, const wend_overlay_def* def,
                           wendi_arena* arena, wendi_ground_changes* changes) {
    const wendi_navmesh* baked = &ground->mesh;
    wendi_obstacles_lay_out(&changes->obstacles, arena, baked, def->max_obstacles,
                            def->max_triangles);
    wendi_links_lay_out(&changes->links, arena, link_capacity(baked, def));
    uint32_t patches = def->max_region_triangles;
    if (patches == 0) patches = wendi_patches_for_regions(ground, def->max_influences);
    wendi_area_editor_lay_out(&changes->areas, arena, ground, patches, patches / 4 + 1);
    if (ground->index > 0) return;
    changes->obstacle_handles = wendi_handles_lay_out(arena, 0, def->max_obstacles);
    changes->link_handles = wendi_handles_lay_out(arena, MAX_SLOTS, def->max_links);
    changes->region_handles = wendi_handles_lay_out(arena, 3 * MAX_SLOTS, def->max_influences);
    changes->region_boxes =
        wendi_arena_take(arena, def->max_influences, sizeof *changes->region_boxes);
}

// The parts come first in the arena. With no block, this only measures.
static void lay_out(const wend_level* level, const wend_overlay_def* def, wendi_arena* arena,
                    overlay_parts* parts) {
    wendi_arena_take(arena, 1, sizeof *parts);
    uint32_t count = wendi_max_u32(level->ground_count, 1);
    wendi_ground_changes measured = {0}, *grounds = wendi_arena_take(arena, count, sizeof *grounds);
    if (grounds) memset(grounds, 0, count * sizeof *grounds);
    *parts = (overlay_parts){
        .head = {WENDI_OVERLAY_MAGIC, level->fingerprint, 0, &parts->volumes, grounds}};
    if (wendi_serves_fliers(level)) {
        parts->volumes = wendi_volumes_lay_out(level, def->max_volumes, arena);
        parts->volumes.handles = wendi_handles_lay_out(arena, 2 * MAX_SLOTS, def->max_volumes);
    }
    for (uint32_t i = 0; i < level->ground_count; i++)
        lay_out_ground(wendi_ground_at(level, i), def, arena, grounds ? &grounds[i] : &measured);
}

static void init_ground(const wendi_ground* ground, const wend_overlay_def* def,
                        wendi_ground_changes* made) {
    const wendi_navmesh* baked = &ground->mesh;
    wendi_obstacles_init(&made->obstacles, baked, def->max_obstacles);
    wendi_area_editor_init(&made->areas, ground);
    wendi_links_init(&made->links, ground, link_capacity(baked, def));
    made->obstacles.carver.editor.mesh.links = made->links.items;
    made->obstacles.carver.editor.mesh.link_count = baked->link_count;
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
    for (uint32_t i = 0; i < level->ground_count; i++)
        init_ground(wendi_ground_at(level, i), &known, &parts->head.ground[i]);
    return WEND_OK;
}

uint32_t wend_overlay_revision(const wend_overlay* overlay) {
    return overlay ? overlay->revision : 0;
}
