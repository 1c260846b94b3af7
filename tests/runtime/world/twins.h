// Obstacles, links and regions on a world, against the same on the level baked whole.
#ifndef WEND_TESTS_RUNTIME_WORLD_TWINS_H
#define WEND_TESTS_RUNTIME_WORLD_TWINS_H

#include "tests/runtime/estate.h"

enum { CLOSED_AREA = 3, DEAR_AREA = 4, ROOMY = 1 << 23 };

// An estate in tiles and whole, each with an overlay.
typedef struct twins {
    estate baked, site; // the second has the obstacles too
    tenancy levels[2];
    wend_overlay* overlays[2];
    tenant* agent;
    wend_filter filter;
    double ratios;
    uint32_t solved, refused;
} twins;

enum { WHOLE, WORLD };

typedef struct item {
    wend_handle handles[2];
} item;

typedef struct patch {
    double x, z, width, depth;
} patch;

wend_overlay* overlay_of(const wend_level* level, uint32_t tile_room);
twins twins_of(estate site, double tile_size, bool streams, uint32_t tile_room);
void twins_free(twins* self);
void patch_outline(patch at, double points[8]);

// Adds it, or else moves it.
wend_status twins_put_obstacle(twins* self, uint32_t which, wend_handle* handle, patch at);

item twins_block(twins* self, patch at);
item twins_paint(twins* self, item own, patch at, uint32_t area);
item twins_join(twins* self, wend_vec3 from, wend_vec3 to, bool is_one_way);
void twins_remove(twins* self, item own);
wend_status twins_find(twins* self, uint32_t which, wend_vec3 start, wend_vec3 goal);

// The world must give the whole level's verdict, and a path that is clear on both.
wend_status twins_compare(twins* self, wend_vec3 start, wend_vec3 goal);

void twins_compare_at_random(twins* self, uint32_t count, uint64_t* seed);
void twins_require_no_seams(const twins* self, double most);
patch patch_random(uint64_t* seed);
void tenancy_load_all(const tenancy* held);
void tenancy_unload_all(const tenancy* held);

#endif
