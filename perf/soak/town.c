#include "perf/soak/town.h"

#include "perf/soak/pools.h"
#include "tests/support/triangle_oracle.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { LOAD_SLICE = 10, TILES_PER_HOUSE = 9, ROOM_SHARE = 3 };

static wend_box_def box_of(const town* self, uint32_t plot) {
    uint32_t row = plot / PLOTS;
    double x = (plot % PLOTS + 0.5) * PLOT_SIDE, z = (row + 0.5) * PLOT_SIDE;
    const double* half = self->houses[plot].half;
    return (wend_box_def){sizeof(wend_box_def), .min = {x - half[0], 0, z - half[1]},
                          .max = {x + half[0], 3, z + half[1]}};
}

uint32_t town_plot_at(wend_vec3 point) {
    return (uint32_t)fmin(fmax(point.z / PLOT_SIDE, 0), PLOTS - 1) * PLOTS +
           (uint32_t)fmin(fmax(point.x / PLOT_SIDE, 0), PLOTS - 1);
}

double house_distance(const town* self, uint32_t plot, wend_vec3 from, wend_vec3 to) {
    wend_box_def box = box_of(self, plot);
    test_point low = {{box.min[0], 0, box.min[2]}}, high = {{box.max[0], 0, box.max[2]}};
    const test_triangle halves[2] = {{{low, {{box.max[0], 0, box.min[2]}}, high}},
                                     {{low, {{box.min[0], 0, box.max[2]}}, high}}};
    return oracle_segment_to_triangles((test_point){{from.x, 0, from.z}},
                                       (test_point){{to.x, 0, to.z}}, halves, 2, INFINITY);
}

static wend_baker* new_baker(const town* self) {
    wend_baker_def def = {.struct_size = sizeof def, .allocator = self->host->allocator};
    wend_ground_def ground = {sizeof ground, .bounds_min = {0, -2, 0},
                              .bounds_max = {TOWN_SIDE, 6, TOWN_SIDE}};
    wend_world_def world = {sizeof world, .tile_size = TOWN_TILE, .level = self->level};
    wend_box_def box = {sizeof box, .min = {0, -1, 0}, .max = {TOWN_SIDE, 0, TOWN_SIDE}};
    wend_baker* baker = NULL;
    REQUIRE(wend_baker_create(&def, &baker, NULL));
    REQUIRE(wend_baker_set_ground(baker, &ground, NULL));
    REQUIRE(wend_baker_set_world(baker, &world, NULL));
    REQUIRE(wend_baker_add_box(baker, &box, NULL));
    for (uint32_t plot = 0; plot < PLOTS * PLOTS; plot++) {
        box = box_of(self, plot);
        if (self->houses[plot].stands) REQUIRE(wend_baker_add_box(baker, &box, NULL));
    }
    return baker;
}

static void keep_blob(town* self, uint32_t tile, const void* bytes, size_t size) {
    free(self->blobs[tile].bytes);
    self->blobs[tile] = (tile_blob){memcpy(allocate(size + 1), bytes, size), size};
}

void town_begin(town* self, const wend_host* host, uint64_t seed) {
    *self = (town){.host = host, .seed = seed};
    for (house* it = self->houses; it < self->houses + (size_t)PLOTS * PLOTS; it++) {
        for (uint32_t axis = 0; axis < 2; axis++)
            it->half[axis] = draw(&self->seed, 0.5, PLOT_SIDE / 2.0 - 1);
        it->stands = wendi_random_below(&self->seed, 2);
    }
    wend_baker* baker = new_baker(self);
    wend_load_def def = {.struct_size = sizeof def, .flags = WEND_LOAD_NO_TILES};
    wend_level_needs needs = {.struct_size = sizeof needs};
    REQUIRE(wend_baker_bake(baker, &def.blob, &def.blob_bytes, NULL));
    REQUIRE(wend_level_measure(def.blob, def.blob_bytes, &needs, NULL));
    def.level_bytes = needs.index_bytes + (needs.level_bytes - needs.index_bytes) / ROOM_SHARE;
    def.level_block = self->block = allocate(def.level_bytes);
    def.scratch_bytes = self->scratch_bytes = needs.scratch_bytes;
    def.scratch_block = self->scratch = allocate(def.scratch_bytes);
    REQUIRE(wend_level_load(&def, &self->level, NULL));
    wend_tile_info info = {.struct_size = sizeof info};
    for (; wend_world_get_tile(self->level, self->tile_count, &info) == WEND_OK;
         self->tile_count++) {
        if (self->tile_count == MOST_TILES) fail("the town", "has too many tiles");
        keep_blob(self, self->tile_count, (const uint8_t*)def.blob + info.blob_offset,
                  info.blob_bytes);
    }
    wend_baker_destroy(baker);
}

uint64_t town_end(town* self) {
    while (self->is_loading) town_stream(self, NULL, 0);
    for (uint32_t tile = 0; tile < self->tile_count; tile++) {
        REQUIRE(wend_world_unload_tile(self->level, tile));
        free(self->blobs[tile].bytes);
    }
    // Each reclaim may move one tile's gates.
    for (uint32_t i = 0; i <= 2 * self->tile_count; i++) wend_world_reclaim(self->level);
    uint64_t lost = world_items_out(self->level);
    wend_level_unload(self->level);
    free(self->block);
    free(self->scratch);
    return lost;
}

static wend_status load_tile(town* self, uint32_t tile, uint32_t slice) {
    wend_tile_def def = {
        sizeof def,         slice, self->blobs[tile].bytes, self->blobs[tile].size, self->scratch,
        self->scratch_bytes};
    return wend_world_load_tile(self->level, &def, NULL);
}

bool town_stream(town* self, const uint32_t* tiles, uint32_t count) {
    wend_world_reclaim(self->level);
    wend_residency_def wanted = {sizeof wanted, .tiles = tiles, .tile_count = count};
    uint32_t tile = 0;
    if (!self->is_loading && wend_world_next_tile(self->level, &wanted, &tile) != WEND_OK)
        return false;
    wend_status status =
        self->is_loading ? wend_level_resume(self->scratch, LOAD_SLICE, &(wend_level*){NULL}, NULL)
                         : load_tile(self, tile, LOAD_SLICE);
    self->is_loading = status == WEND_PENDING;
    if (!self->is_loading) require(status, "a tile's load");
    return !self->is_loading;
}

typedef struct works {
    town* town;
    uint32_t tiles[TILES_PER_HOUSE], count;
} works;

static void* bake_tiles(void* user) {
    const works* job = user;
    wend_baker* baker = new_baker(job->town);
    for (uint32_t i = 0; i < job->count; i++) {
        const void* bytes = NULL;
        size_t size = 0;
        REQUIRE(wend_baker_bake_tile(baker, job->tiles[i], &bytes, &size, NULL));
        keep_blob(job->town, job->tiles[i], bytes, size);
    }
    wend_baker_destroy(baker);
    return NULL;
}

// Any tile may have to make room, whoever stands on it.
static void swap_tile(town* self, uint32_t tile) {
    wend_status status = load_tile(self, tile, 0);
    for (uint32_t i = 0, first = wendi_random_below(&self->seed, self->tile_count);
         status == WEND_OUT_OF_MEMORY && i < self->tile_count; i++) {
        REQUIRE(wend_world_unload_tile(self->level, (first + i) % self->tile_count));
        wend_world_reclaim(self->level);
        status = load_tile(self, tile, 0);
    }
    require(status, "a tile's swap");
}

uint32_t town_rebuild(town* self, uint32_t plot) {
    self->houses[plot].stands ^= true;
    wend_box_def box = box_of(self, plot);
    works job = {.town = self};
    REQUIRE(wend_world_find_tiles(self->level, (wend_vec3){(float)box.min[0], 0, (float)box.min[2]},
                                  (wend_vec3){(float)box.max[0], 3, (float)box.max[2]}, job.tiles,
                                  TILES_PER_HOUSE, &job.count));
    if (job.count > TILES_PER_HOUSE) fail("a house", "is in too many tiles");
    // A job of its own, as the bound on the stack is the runtime's.
    pthread_t thread;
    if (pthread_create(&thread, NULL, bake_tiles, &job) || pthread_join(thread, NULL))
        fail("pthread", "cannot run a bake");
    for (uint32_t i = 0; i < job.count; i++) swap_tile(self, job.tiles[i]);
    self->is_loading = false;
    return job.count;
}
