// Bakes a level with Wend and with Recast, each on one thread, and compares them. Prints JSON, and
// lists the exceptions on stderr with y up.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bake/import/baked_level.h"
#include "perf/floors/judge.h"
#include "perf/standalone/host.h"
#include "runtime/format/level.h"

enum { RUNS = 3 };

// Turns the level so that y is up, rounds it to floats, and returns its corners.
static wend_vec3* stand_upright(obstacles* level, bool z_is_up) {
    wend_vec3* corners = allocate(3 * level->count * sizeof *corners);
    for (size_t i = 0; i < 3 * level->count; i++) {
        test_point* point = &level->triangles[i / 3].corners[i % 3];
        if (z_is_up) *point = (test_point){{point->at[0], point->at[2], -point->at[1]}};
        corners[i] = (wend_vec3){(float)point->at[0], (float)point->at[1], (float)point->at[2]};
        *point = (test_point){{corners[i].x, corners[i].y, corners[i].z}};
    }
    return corners;
}

static void find_pieces(const wendi_floor* floor, walkable* mesh) {
    uint32_t* queue = allocate(mesh->count * sizeof *queue);
    for (uint32_t first = 0, done = 0, queued = 0; first < mesh->count; first++) {
        if (mesh->pieces[first]) continue;
        mesh->pieces[first] = first + 1;
        for (queue[queued++] = first; done < queued; done++) {
            for (size_t k = 0; k < 3; k++) {
                uint32_t next = wendi_floor_neighbour(floor, queue[done], k);
                mesh->wall_count += next == WENDI_NONE;
                if (next == WENDI_NONE || mesh->pieces[next]) continue;
                mesh->pieces[next] = first + 1;
                queue[queued++] = next;
            }
        }
    }
    free(queue);
}

static walkable floors_of(const wendi_baked_level* baked) {
    const wendi_ground* ground = &baked->level->ground;
    const wendi_floor* floor = &ground->floor;
    walkable mesh = {.triangles = allocate(floor->triangle_count * sizeof(test_triangle)),
                     .pieces = allocate(floor->triangle_count * sizeof(uint32_t)),
                     .count = floor->triangle_count};
    for (size_t i = 0; i < 3 * mesh.count; i++) {
        wendi_exact point = wendi_floor_point(floor, wendi_floor_corner(floor, i / 3, i % 3));
        wendi_from_level(baked, wendi_from_ground(ground, point),
                         mesh.triangles[i / 3].corners[i % 3].at);
    }
    find_pieces(floor, &mesh);
    return mesh;
}

static walkable wend_bake(const wend_vec3* corners, size_t triangle_count, walker agent) {
    wend_mesh_def mesh = {.struct_size = sizeof mesh,
                          .vertices = corners,
                          .vertex_count = 3 * triangle_count,
                          .triangle_count = triangle_count};
    wend_ground_def ground = {.struct_size = sizeof ground,
                              .agent_height = agent.height,
                              .step_height = agent.step,
                              .cell_size = agent.cell};
    wend_baker* baker = NULL;
    wend_error error;
    const void* blob = NULL;
    size_t blob_bytes = 0;
    clock_t began = clock();
    if (wend_baker_create(NULL, &baker, &error) != WEND_OK ||
        wend_baker_set_ground(baker, &ground, &error) != WEND_OK ||
        wend_baker_add_mesh(baker, &mesh, &error) != WEND_OK ||
        wend_baker_bake(baker, &blob, &blob_bytes, &error) != WEND_OK)
        fail("bake", error.message);
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    wendi_baked_level baked;
    if (wendi_baked_level_load(blob, blob_bytes, &baked, &error) != WEND_OK)
        fail("load", error.message);
    walkable floors = floors_of(&baked);
    floors.seconds = seconds;
    wendi_baked_level_free(&baked);
    wend_baker_destroy(baker);
    return floors;
}

static void release(walkable* mesh) {
    free(mesh->triangles);
    free(mesh->pieces);
}

static void keep_faster(walkable* best, walkable next) {
    if (best->count) next.seconds = fmin(next.seconds, best->seconds);
    release(best);
    *best = next;
}

int main(int argc, char** argv) {
    if (argc != 7) {
        fputs("usage: wend_floor_trial MESH (y | z) RADIUS HEIGHT STEP CELL\n", stderr);
        return 2;
    }
    obstacles level = obstacles_read(argv[1]);
    if (!level.triangles) fail(argv[1], "is not a mesh");
    wend_vec3* corners = stand_upright(&level, strcmp(argv[2], "z") == 0);
    walker agent = {strtof(argv[3], NULL), strtof(argv[4], NULL), strtof(argv[5], NULL),
                    strtof(argv[6], NULL)};
    if (!(agent.step > 0 && agent.cell > 0)) fail("STEP and CELL", "must be above zero");
    walkable wend = {0}, recast = {0};
    for (size_t run = 0; run < RUNS; run++) {
        keep_faster(&wend, wend_bake(corners, level.count, agent));
        keep_faster(&recast, recast_bake(corners, level.count, agent));
    }
    if (recast.count == 0) fail(argv[1], "Recast made no mesh");
    agreement found = compare_meshes(&recast, &wend, &level, agent, stderr);
    height_errors errors = measure_heights(&wend, &level, agent);
    printf("{\"seconds\": %.5f, \"recast_seconds\": %.5f, \"triangles\": %zu, \"walls\": %zu, "
           "\"recast_walls\": %zu, \"covered\": %zu, \"buried\": %zu, \"missed\": %zu, "
           "\"pairs\": %zu, \"parted_pairs\": %zu, \"mean_error\": %.4g, \"p99_error\": %.4g, "
           "\"most_error\": %.4g}\n",
           wend.seconds, recast.seconds, wend.count, wend.wall_count, recast.wall_count,
           found.covered, found.buried, found.missed, found.pairs, found.parted_pairs, errors.mean,
           errors.p99, errors.most);
    release(&wend);
    release(&recast);
    free(corners);
    obstacles_free(&level);
    return 0;
}
