// The marks of the environment graph against a test of every pair.
#include "bake/layers/environment.h"
#include "platform/random.h"
#include "tests/bake/layers/floors.h"
#include "tests/support/require.h"

// Winds loose triangles, and chains them so that they count as one connected piece.
static void chain(wendi_surface* surface) {
    uint32_t count = surface->triangles.count;
    for (uint32_t i = 0; i < count; i++) {
        bool turns_left =
            wendi_turn(wendi_surface_spot(surface, i, 0), wendi_surface_spot(surface, i, 1),
                       wendi_surface_spot(surface, i, 2)) > 0;
        surface->triangles.items[i] = (wendi_floor_triangle){
            {3 * i, 3 * i + 2 - turns_left, 3 * i + 1 + turns_left},
            {i ? i - 1 : WENDI_NONE, i + 1 < count ? i + 1 : WENDI_NONE, WENDI_NONE},
            0};
    }
}

static void add_loose_triangle(wendi_pool* pool, wendi_surface* surface, const double* at) {
    if ((at[2] - at[0]) * (at[5] - at[1]) == (at[3] - at[1]) * (at[4] - at[0])) return;
    for (uint32_t k = 0; k < 3; k++) test_add_vertex(pool, surface, at[2 * k], at[2 * k + 1], 0);
    uint32_t first = surface->vertices.count - 3;
    test_add_triangle(pool, surface, first, first + 1, first + 2);
}

static uint32_t require_exact_marks(const wendi_bake* bake, wendi_surface* surface) {
    chain(surface);
    wendi_layer_graph graph;
    REQUIRE_STATUS(wendi_build_environment(bake, surface, false, &graph), WEND_OK);
    REQUIRE_STATUS(wendi_mark_overlaps(bake, surface, 1, &graph), WEND_OK);
    for (uint32_t a = 0; a < graph.vertex_count; a++) {
        uint8_t* times_marked = test_allocate(graph.vertex_count);
        WENDI_EACH_MARK(mark, &graph, a) times_marked[*mark]++;
        for (uint32_t b = 0; b < graph.vertex_count; b++) {
            double depth = a == b ? 0 : test_overlap_depth(surface, a, b);
            REQUIRE(times_marked[b] == (depth > WENDI_OVERLAP_TOLERANCE),
                    "%u and %u overlap by %g and have %u marks", a, b, depth, times_marked[b]);
        }
        free(times_marked);
    }
    return graph.mark_starts[graph.vertex_count] / 2;
}

// Corners on a coarse grid make many triangles touch, coincide or share a line.
START_TEST(random_triangles_of_all_sizes) {
    static const uint32_t counts[] = {1, 2, 8, 9, 64, 65, 300, 513, 1500};
    wendi_pool pool;
    wendi_bake bake = test_begin_bake(&pool);
    wendi_surface surface = {0};
    uint64_t seed = (uint64_t)_i;
    double step = _i % 2 ? 16 : 0x1p-10; // up to the lattice's far side, or near the tolerance
    while (surface.triangles.count < counts[_i / 2]) {
        uint32_t size = 2U << wendi_random_below(&seed, 6);
        double at[6];
        for (uint32_t axis = 0; axis < 2; axis++) {
            uint32_t low = wendi_random_below(&seed, 65 - size);
            for (uint32_t k = 0; k < 3; k++)
                at[2 * k + axis] = step * (low + wendi_random_below(&seed, size + 1));
        }
        add_loose_triangle(&pool, &surface, at);
    }
    uint32_t marks = require_exact_marks(&bake, &surface);
    ck_assert(marks > 0 || surface.triangles.count < 64);
    wendi_pool_release_all(&pool);
}
END_TEST

START_TEST(touching_and_hairlines_are_not_overlaps) {
    static const double depths[] = {-0.01, 0, 0.0005, 0.001, 0.5};
    wendi_pool pool;
    wendi_bake bake = test_begin_bake(&pool);
    wendi_surface surface = {0};
    add_loose_triangle(&pool, &surface, (double[]){5, 0, 5, 9, 0, 4});
    add_loose_triangle(&pool, &surface, (double[]){5 - depths[_i], 1, 5 - depths[_i], 8, 9, 4});
    ck_assert_uint_eq(require_exact_marks(&bake, &surface), depths[_i] >= 0.001);
    wendi_pool_release_all(&pool);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("overlaps");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, random_triangles_of_all_sizes, 0, 18);
    tcase_add_loop_test(tests, touching_and_hairlines_are_not_overlaps, 0, 5);
    return suite;
}
