// Bakes a seeded field of rocks from memory, on all cores, and prints its cost as JSON. A rock is a
// stretched sphere of 4 RINGS² triangles, and the field is a cube of SIDE unit voxels.
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bake/generate/piece.h"
#include "bake/import/baked_level.h"
#include "perf/standalone/host.h"
#include "platform/os/system.h"
#include "platform/os/thread_pool.h"

enum { LEAST_RADIUS = 8, MOST_RADIUS = 24 };

typedef struct metered_heap {
    atomic_size_t bytes, peak;
} metered_heap;

static void* metered_allocate(size_t bytes, void* user) {
    metered_heap* heap = user;
    uint8_t* block = malloc(bytes + WEND_ALIGNMENT);
    if (!block) return NULL;
    memcpy(block, &bytes, sizeof bytes);
    size_t now = atomic_fetch_add(&heap->bytes, bytes) + bytes, peak = heap->peak;
    while (peak < now && !atomic_compare_exchange_weak(&heap->peak, &peak, now)) continue;
    return block + WEND_ALIGNMENT;
}

static void metered_release(void* block, void* user) {
    if (!block) return;
    metered_heap* heap = user;
    uint8_t* start = (uint8_t*)block - WEND_ALIGNMENT;
    size_t bytes = 0;
    memcpy(&bytes, start, sizeof bytes);
    heap->bytes -= bytes;
    free(start);
}

// A unit sphere's triangles, corner by corner. The caller frees them.
static wend_vec3* make_sphere(size_t rings) {
    static const size_t down[6] = {0, 1, 1, 0, 1, 0}, across[6] = {0, 0, 1, 0, 1, 1};
    size_t count = 12 * rings * rings;
    wend_vec3* corners = allocate(count * sizeof *corners);
    double step = acos(-1) / (double)rings;
    for (size_t i = 0; i < count; i++) {
        size_t ring = i / 6 % rings + down[i % 6];
        size_t slice = (i / 6 / rings + across[i % 6]) % (2 * rings);
        double tilt = step * (double)ring, turn = step * (double)slice;
        corners[i] = (wend_vec3){(float)(sin(tilt) * cos(turn)), (float)cos(tilt),
                                 (float)(sin(tilt) * sin(turn))};
    }
    return corners;
}

static void check(wend_status status, const wend_error* error) {
    if (status != WEND_OK) fail("bake", error->message);
}

static void add_rocks(wend_baker* baker, wend_mesh_def rock, size_t count, double side) {
    wend_error error;
    wend_flight_def flight = {
        .struct_size = sizeof flight, .voxel_size = 1, .bounds_max = {side, side, side}};
    check(wend_baker_set_flight(baker, &flight, &error), &error);
    uint64_t seed = 1;
    double transform[12] = {0};
    rock.transform = transform;
    for (size_t i = 0; i < count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            transform[5 * axis] = wendi_random_between(&seed, LEAST_RADIUS, MOST_RADIUS);
            transform[4 * axis + 3] = wendi_random_between(&seed, MOST_RADIUS, side - MOST_RADIUS);
        }
        check(wend_baker_add_mesh(baker, &rock, &error), &error);
    }
}

static void measure(wend_mesh_def rock, size_t count, double side) {
    metered_heap heap = {0};
    wend_baker_def def = {.struct_size = sizeof def,
                          .allocator = {metered_allocate, metered_release, &heap}};
    wendi_thread_pool_start(0, &def.jobs);
    wend_baker* baker = NULL;
    wend_error error;
    const void* blob = NULL;
    size_t blob_bytes = 0;
    double began = wendi_clock_seconds();
    clock_t cpu_began = clock();
    check(wend_baker_create(&def, &baker, &error), &error);
    add_rocks(baker, rock, count, side);
    check(wend_baker_bake(baker, &blob, &blob_bytes, &error), &error);
    double seconds = wendi_clock_seconds() - began;
    double cpu_seconds = (double)(clock() - cpu_began) / CLOCKS_PER_SEC;
    wendi_baked_level baked;
    check(wendi_baked_level_load(blob, blob_bytes, &baked, &error), &error);
    printf("{\"triangles\": %zu, \"leaves\": %u, \"seconds\": %.4f, \"cpu_seconds\": %.4f, "
           "\"peak_bytes\": %zu}\n",
           count * rock.triangle_count, baked.info.octree_leaves, seconds, cpu_seconds,
           (size_t)heap.peak);
    wendi_baked_level_free(&baked);
    wend_baker_destroy(baker);
    wendi_thread_pool_stop(&def.jobs);
}

int main(int argc, char** argv) {
    size_t rings = argc == 4 ? strtoul(argv[2], NULL, 10) : 0;
    if (rings < 2 || rings > 1000) {
        fputs("usage: wend_mesh_rocks ROCKS RINGS SIDE, with RINGS from 2 to 1000\n", stderr);
        return 2;
    }
    wend_vec3* corners = make_sphere(rings);
    wend_mesh_def rock = {.struct_size = sizeof rock,
                          .vertices = corners,
                          .vertex_count = 12 * rings * rings,
                          .triangle_count = 4 * rings * rings};
    measure(rock, strtoul(argv[1], NULL, 10), strtod(argv[3], NULL));
    free(corners);
    return 0;
}
