// The rasteriser's heights against triangles clipped to each cell.
#include "bake/raster/heightfield.h"
#include "platform/random.h"
#include "tests/support/require.h"

enum { SIDE = 12, TALL = 100000, MOST_CORNERS = 8 };

static wendi_pool pool;
static wendi_heightfield window;

static void rasterise(wendi_triangle triangle) {
    wendi_pool_release_all(&pool);
    wendi_pool_init(&pool, wendi_allocator_or_default((wend_allocator){0}));
    wendi_corner_indices indices = {{0, 1, 2}};
    wendi_soup soup = {.vertices = {triangle.corners, 3, 3}, .triangles = {&indices, 1, 1}};
    wendi_shell_face face = {WENDI_NONE, false};
    wendi_tile_entry entries[2] = {{0, 0}, {0, 0}};
    wendi_raster raster = {.soup = &soup,
                           .shells = {.faces = &face},
                           .axes = {0, 1, 2},
                           .cell_size = 1,
                           .per_unit = 1,
                           .cell = 2000,
                           .cell_counts = {SIDE, SIDE},
                           .highest = TALL,
                           .steepest = 1,
                           .entries = {entries, 2, 2}};
    window = (wendi_heightfield){.pool = &pool, .raster = &raster, .side = SIDE};
    bool is_filled = wendi_fill_spans(&window, &(wendi_tile){1, true});
    window.raster = NULL;
    ck_assert(is_filled);
}

static const wendi_height_span* span_at(int32_t x, int32_t y) {
    uint32_t index = wendi_column_at(&window, x, y)->spans;
    return index ? &window.spans.items[index] : NULL;
}

// Keeps the part of a polygon where `sign` times a coordinate is at least `sign` times `limit`.
static uint32_t clip(wendi_exact* corners, uint32_t count, uint32_t axis, double sign,
                     double limit) {
    wendi_exact kept[MOST_CORNERS];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        wendi_exact a = corners[i], b = corners[(i + 1) % count];
        double from = sign * (a.at[axis] - limit), to = sign * (b.at[axis] - limit);
        if (from >= 0) kept[kept_count++] = a;
        if (from * to < 0) kept[kept_count++] = wendi_exact_lerp(a, b, from / (from - to));
    }
    for (uint32_t i = 0; i < kept_count; i++) corners[i] = kept[i];
    return kept_count;
}

static bool matches_clipping(const wendi_triangle* triangle, int32_t x, int32_t y) {
    wendi_exact corners[MOST_CORNERS] = {triangle->corners[0], triangle->corners[1],
                                         triangle->corners[2]};
    uint32_t count = clip(corners, clip(corners, 3, 0, 1, x), 0, -1, x + 1);
    count = clip(corners, clip(corners, count, 1, 1, y), 1, -1, y + 1);
    const wendi_height_span* span = span_at(x, y);
    if (!count || !span) return !count && !span;
    double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        low = fmin(low, corners[i].at[2]);
        high = fmax(high, corners[i].at[2]);
    }
    return fabs(span->low - low) < 0.51 && fabs(span->high - high) < 0.51;
}

// In turn: any triangle, a level one, one with an upright edge, and one that all but stands on
// edge.
static wendi_triangle random_triangle(uint64_t* seed, uint32_t kind) {
    wendi_triangle triangle;
    wendi_exact* at = triangle.corners;
    for (uint32_t k = 0; k < 3; k++)
        for (uint32_t axis = 0; axis < 3; axis++)
            at[k].at[axis] = (1.6 * wendi_random_unit(seed) - 0.3) * (axis < 2 ? SIDE : TALL);
    if (kind == 1) at[1].at[2] = at[2].at[2] = at[0].at[2];
    double share = kind == 2 ? 0 : wendi_random_unit(seed);
    for (uint32_t axis = 0; axis < 2 && kind >= 2; axis++)
        at[2].at[axis] = at[0].at[axis] + share * (at[1].at[axis] - at[0].at[axis]);
    if (kind == 3) at[2].at[0] += ldexp(1, -(int)wendi_random_below(seed, 56));
    return triangle;
}

START_TEST(each_cell_has_the_heights_of_its_part_of_a_triangle) {
    uint64_t seed = 1;
    for (uint32_t trial = 0; trial < 2000; trial++) {
        wendi_triangle triangle = random_triangle(&seed, trial % 4);
        rasterise(triangle);
        for (int32_t cell = 0; cell < SIDE * SIDE; cell++)
            if (!matches_clipping(&triangle, cell % SIDE, cell / SIDE))
                ck_abort_msg("trial %u differs in cell %d, %d", trial, cell % SIDE, cell / SIDE);
    }
}
END_TEST

// As a quarter turn leaves it: each corner is on the border, or one rounding error to either side.
START_TEST(a_wall_along_a_border_has_no_gap) {
    uint32_t axis = (uint32_t)_i;
    const double across[3] = {nextafter(5, 0), 5, nextafter(5, 6)};
    for (uint32_t noise = 0; noise < 27; noise++) {
        wendi_triangle wall = {{{{0, 0, 0}}, {{SIDE, SIDE, 0}}, {{0.5, 0.5, TALL}}}};
        for (uint32_t k = 0, rest = noise; k < 3; k++, rest /= 3)
            wall.corners[k].at[axis] = across[rest % 3];
        rasterise(wall);
        for (int32_t along = 1; along < SIDE; along++) {
            int32_t filled = 0;
            for (int32_t side = 4; side <= 5; side++) {
                const wendi_height_span* span = axis ? span_at(along, side) : span_at(side, along);
                filled += span ? span->high - span->low : 0;
            }
            ck_assert_msg(filled + 2 >= TALL * (SIDE - along) / (SIDE - 0.5),
                          "noise %u leaves a gap at %d", noise, along);
        }
    }
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("spans");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, each_cell_has_the_heights_of_its_part_of_a_triangle);
    tcase_add_loop_test(tests, a_wall_along_a_border_has_no_gap, 0, 2);
    return suite;
}
