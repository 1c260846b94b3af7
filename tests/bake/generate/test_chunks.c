#include "bake/generate/terrain.h"
#include "tests/support/require.h"

#include <stdlib.h>

// A side of a triangle, in the world's coordinates, with its lesser end first.
typedef struct edge {
    float ends[6];
} edge;

static int compare_floats(const float* a, const float* b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
    return 0;
}

static int compare_edges(const void* a, const void* b) {
    return compare_floats(((const edge*)a)->ends, ((const edge*)b)->ends, 6);
}

// Returns the area from above, in which closed solids count for nothing.
static double add_edges(const wendi_terrain_chunk* chunk, edge* edges, size_t* count) {
    double area = 0;
    for (uint32_t side = 0; side < 3 * chunk->model.triangle_count; side++) {
        float ends[2][3];
        for (uint32_t i = 0; i < 2; i++) {
            wend_vec3 at =
                chunk->model.vertices[chunk->model.indices[side / 3 * 3 + (side + i) % 3]];
            ends[i][0] = at.x + (float)chunk->x;
            ends[i][1] = at.y;
            ends[i][2] = at.z + (float)chunk->z;
        }
        area += ((double)ends[0][2] * ends[1][0] - (double)ends[0][0] * ends[1][2]) / 2;
        size_t first = compare_floats(ends[0], ends[1], 3) > 0;
        for (size_t i = 0; i < 6; i++) edges[*count].ends[i] = ends[first ^ i / 3][i % 3];
        ++*count;
    }
    return area;
}

// A size that is no multiple of a chunk, nor of a cell.
START_TEST(chunks_cover_the_square_with_no_free_edge_inside) {
    wendi_landscape land = {601, 3};
    edge* edges = calloc(1 << 18, sizeof *edges);
    ck_assert_ptr_nonnull(edges);
    size_t count = 0;
    double area = 0;
    for (int32_t i = 0; i < 9; i++) {
        wendi_terrain_chunk chunk;
        REQUIRE_STATUS(wendi_chunk_generate(&land, i % 3 * WENDI_CHUNK_SIDE,
                                            i / 3 * WENDI_CHUNK_SIDE, &chunk, NULL),
                       WEND_OK);
        area += add_edges(&chunk, edges, &count);
        wendi_model_free(&chunk.model);
    }
    ck_assert_double_eq_tol(area, land.size * land.size, 1e-3);
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count;) {
        const float* ends = edges[i].ends;
        bool is_outer = false;
        for (size_t axis = 0; axis < 3; axis += 2)
            is_outer |=
                ends[axis] == ends[3 + axis] && (ends[axis] == 0 || ends[axis] == (float)land.size);
        size_t first = i;
        while (i < count && compare_edges(&edges[first], &edges[i]) == 0) i++;
        REQUIRE(i - first == (is_outer ? 1 : 2), "%zu triangles meet at %g, %g", i - first,
                (double)ends[0], (double)ends[2]);
    }
    free(edges);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("chunks");
    tcase_add_test(test_add_case(suite), chunks_cover_the_square_with_no_free_edge_inside);
    return suite;
}
