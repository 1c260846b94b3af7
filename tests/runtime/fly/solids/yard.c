#include "tests/runtime/fly/solids/yard.h"

#include "bake/import/common/transform.h"
#include "platform/random.h"

#include <math.h>

static test_point carried(const double* m, test_point point) {
    test_point moved;
    for (size_t row = 0; row < 3; row++) {
        moved.at[row] = m[4 * row + 3];
        for (size_t i = 0; i < 3; i++) moved.at[row] += m[4 * row + i] * point.at[i];
    }
    return moved;
}

static void add_box(test_yard* yard, test_point low, test_point high) {
    ck_assert(yard->box_count < YARD_BOXES && yard->triangle_count + 12 <= YARD_TRIANGLES);
    test_point* corners = yard->boxes[yard->box_count++].corners;
    for (size_t i = 0; i < 8; i++)
        for (size_t axis = 0; axis < 3; axis++)
            corners[i].at[axis] = (i >> axis & 1 ? high : low).at[axis];
    for (size_t face = 0; face < 6; face++) {
        size_t axis = face / 2, base = (face & 1) << axis;
        size_t u = 1U << (axis + 1) % 3, v = 1U << (axis + 2) % 3;
        for (size_t half = 0; half < 2; half++)
            yard->triangles[yard->triangle_count++] = (test_triangle){
                {corners[base], corners[base + (half ? u : v)], corners[base + u + v]}};
    }
}

// Moves what was added since `triangle` and `box`.
static void carry(test_yard* yard, size_t triangle, size_t box, const double* m) {
    for (; triangle < yard->triangle_count; triangle++)
        for (size_t i = 0; i < 3; i++)
            yard->triangles[triangle].corners[i] = carried(m, yard->triangles[triangle].corners[i]);
    for (; box < yard->box_count; box++)
        for (size_t i = 0; i < 8; i++)
            yard->boxes[box].corners[i] = carried(m, yard->boxes[box].corners[i]);
}

static test_model litter(test_yard* yard, double reach, uint64_t* seed) {
    test_model model = model_new(1, 0);
    model_add_litter(&model, 60, reach, seed);
    model_add_box(&model, POINT(-4.25, -3, 1), POINT(1, 2.5, 6));
    for (size_t i = 0; i < model.triangle_count; i++)
        yard->triangles[yard->triangle_count++] = model.triangles[i];
    add_box(yard, model.boxes[0][0], model.boxes[0][1]);
    return model;
}

static test_blob crumbs(test_yard* yard, uint64_t* seed) {
    test_grid grid = test_grid_new(11, 9, 10);
    for (size_t i = 0; i < 3; i++) grid.corner[i] = -5;
    for (int32_t i = 0; i < 25; i++) {
        int32_t x = (int32_t)wendi_random_below(seed, 9), y = (int32_t)wendi_random_below(seed, 8);
        int32_t z = (int32_t)wendi_random_below(seed, 10), width = i % 3, height = i % 2;
        test_grid_fill(&grid, BOX(x, y, z, x + width, y + height, z), true);
        add_box(yard, POINT(x - 5, y - 5, z - 5), POINT(x + width - 4, y + height - 4, z - 4));
    }
    test_blob blob = test_bake(&grid);
    test_grid_free(&grid);
    return blob;
}

// Uses up the blob, whose geometry the yard has from `triangle` and `box` on.
static void place(test_yard* yard, wend_baker* baker, test_blob blob, const size_t firsts[2],
                  test_point at, uint64_t* seed) {
    static const double scales[] = {1, 1, 0.6, 1.3};
    double scale = scales[wendi_random_below(seed, 4)];
    test_point turn = random_point(seed, 2);
    wendi_transform placing = wendi_transform_then(
        wendi_transform_scaling(wendi_random_below(seed, 3) ? scale : -scale, scale, scale).m,
        wendi_transform_quaternion((double[]){turn.at[0], turn.at[1], turn.at[2], 1}).m);
    for (size_t i = 0; i < 3; i++) placing.m[4 * i + 3] = at.at[i] + random_between(seed, -1, 1);
    wend_prefab_def prefab = {
        .struct_size = sizeof prefab, .blob = blob.bytes, .blob_bytes = blob.size};
    wend_placement_def def = {.struct_size = sizeof def, .transform = placing.m};
    wend_error error;
    REQUIRE(wend_baker_add_prefab(baker, &prefab, &def.prefab, &error) == WEND_OK &&
                wend_baker_place_prefab(baker, &def, &error) == WEND_OK,
            "%s", error.message);
    carry(yard, firsts[0], firsts[1], placing.m);
    free(blob.bytes);
}

static void place_piece(test_yard* yard, wend_baker* baker, bool is_mesh, test_point at,
                        uint64_t* seed) {
    const size_t firsts[2] = {yard->triangle_count, yard->box_count};
    test_model model = is_mesh ? litter(yard, 5, seed) : model_new(1, 0);
    place(yard, baker, is_mesh ? model_bake(&model, NULL) : crumbs(yard, seed), firsts, at, seed);
}

static wend_baker* new_baker(const wend_baker_def* def, double side) {
    wend_flight_def flight = {
        .struct_size = sizeof flight, .voxel_size = 1, .bounds_max = {side, side, side}};
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(def, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_flight(baker, &flight, NULL), WEND_OK);
    return baker;
}

test_yard* yard_new(yard_kind kind, uint64_t seed, const wend_baker_def* def) {
    test_yard* yard = calloc(1, sizeof *yard);
    ck_assert_ptr_nonnull(yard);
    const test_point middle = POINT(YARD_SIDE / 2.0, YARD_SIDE / 2.0, YARD_SIDE / 2.0);
    if (kind == YARD_MESH) {
        test_model model = litter(yard, 14, &seed);
        model.reach = YARD_SIDE / 2.0;
        model_jostle(&model, true, &seed);
        model_move(&model, middle);
        carry(yard, 0, 0, model.frame);
        yard->blob = model_bake(&model, def);
    } else {
        wend_baker* baker = new_baker(def, YARD_SIDE);
        if (kind == YARD_NESTED) {
            wend_baker* inner = new_baker(def, 0);
            place_piece(yard, inner, true, POINT(-2, 0, 0), &seed);
            place_piece(yard, inner, false, POINT(4, 1, 0), &seed);
            place(yard, baker, test_finish_bake(inner), (const size_t[2]){0}, middle, &seed);
        } else {
            place_piece(yard, baker, kind == YARD_PLACED_MESH, middle, &seed);
            place_piece(yard, baker, kind == YARD_PLACED_MESH, POINT(38, 30, 32), &seed);
        }
        yard->blob = test_finish_bake(baker);
    }
    wend_error error;
    REQUIRE(wendi_baked_level_load(yard->blob.bytes, yard->blob.size, &yard->baked, &error) ==
                WEND_OK,
            "%s", error.message);
    return yard;
}

void yard_free(test_yard* yard) {
    wendi_baked_level_free(&yard->baked);
    free(yard->blob.bytes);
    free(yard);
}

static bool box_holds(const yard_box* box, test_point point) {
    for (size_t edge = 1; edge <= 4; edge *= 2) {
        double along = 0, square = 0;
        for (size_t i = 0; i < 3; i++) {
            double step = box->corners[edge].at[i] - box->corners[0].at[i];
            along += step * (point.at[i] - box->corners[0].at[i]);
            square += step * step;
        }
        if (along < 0 || along > square) return false;
    }
    return true;
}

double yard_clearance(const test_yard* yard, test_point from, test_point to) {
    for (size_t i = 0; i < yard->box_count; i++)
        if (box_holds(&yard->boxes[i], from)) return 0;
    return oracle_segment_to_triangles(from, to, yard->triangles, yard->triangle_count, INFINITY);
}

test_point yard_point(const test_yard* yard, double reach, uint64_t* seed) {
    const test_point* corners =
        yard->triangles[wendi_random_below(seed, (uint32_t)yard->triangle_count)].corners;
    double u = random_between(seed, 0, 1), v = random_between(seed, 0, 1 - u);
    test_point point = random_point(seed, reach);
    for (size_t i = 0; i < 3; i++) {
        double at = point.at[i] + corners[0].at[i] * (1 - u - v) + corners[1].at[i] * u +
                    corners[2].at[i] * v;
        point.at[i] = (float)fmin(fmax(at, 0), YARD_SIDE);
    }
    return point;
}
