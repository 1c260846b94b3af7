#include "tests/runtime/squad/wing.h"

#include "tests/support/geometry_oracle.h"

#include <math.h>

test_wing* test_wing_new(test_grid grid) {
    test_wing* wing = test_allocate(sizeof *wing);
    wing->sky = test_sky_new(grid, 1);
    wend_squad_def def = {.struct_size = sizeof def, .max_agents = WING_AGENTS};
    size_t bytes = wend_squad_size(&def);
    wing->block = test_allocate(bytes);
    REQUIRE_STATUS(
        wend_squad_init(wing->sky.scene.baked.level, &def, wing->block, bytes, &wing->squad, NULL),
        WEND_OK);
    wing->step = (wend_squad_step){.struct_size = sizeof wing->step,
                                   .seconds = 1.0F / WING_RATE,
                                   .overlay = wing->sky.overlay};
    return wing;
}

void test_wing_free(test_wing* wing) {
    test_sky_free(&wing->sky);
    free(wing->block);
    free(wing);
}

static wend_flier_state state_of(const test_wing* wing, int32_t index) {
    wend_flier_state state = {.struct_size = sizeof state};
    REQUIRE_STATUS(wend_squad_get_agent(wing->squad, wing->handles[index], &state), WEND_OK);
    return state;
}

void test_wing_add(test_wing* wing, wend_vec3 position, wend_flier_def def) {
    def.struct_size = sizeof def;
    def.radius = 1;
    REQUIRE_STATUS(wend_squad_add_agent(wing->sky.scene.baked.level, wing->squad, &def, position,
                                        &wing->handles[wing->count], NULL),
                   WEND_OK);
    wing->states[wing->count] = state_of(wing, wing->count);
    wing->count++;
}

void test_wing_send(test_wing* wing, wend_vec3 position, wend_vec3 goal) {
    test_wing_add(wing, position, (wend_flier_def){.flags = WEND_FLIER_HAS_GOAL, .goal = goal});
}

void test_wing_remove(test_wing* wing, int32_t index) {
    REQUIRE_STATUS(wend_squad_remove_agent(wing->squad, wing->handles[index]), WEND_OK);
    wing->count--;
    wing->handles[index] = wing->handles[wing->count];
    wing->states[index] = wing->states[wing->count];
}

void test_wing_update(test_wing* wing) {
    REQUIRE_STATUS(wend_squad_update(wing->sky.scene.baked.level, wing->squad, &wing->step, NULL),
                   WEND_OK);
    for (int32_t i = 0; i < wing->count; i++) wing->states[i] = state_of(wing, i);
}

static void check_move(const test_wing* wing, const wend_flier_state* old,
                       const wend_flier_state* now) {
    const test_grid* grid = &wing->sky.scene.grid;
    double seconds = wing->step.seconds;
    REQUIRE(test_gap(old->position, now->position) <= 20 * seconds &&
                test_gap(old->velocity, now->velocity) <= 40 * seconds &&
                2 * asin(fmin(test_gap(old->heading, now->heading) / 2, 1)) <= 2 * M_PI * seconds,
            "a limit is broken at " VEC3_FORMAT, VEC3_PARTS(now->position));
    test_point from = test_grid_point(grid, old->position),
               to = test_grid_point(grid, now->position);
    double radius = 1 / grid->voxel_size;
    REQUIRE(oracle_clearance(grid, from, to, radius + 1e-6) > radius ||
                oracle_clearance(grid, from, from, radius + 1e-6) <= radius,
            "a wall is touched at " VEC3_FORMAT, VEC3_PARTS(now->position));
    REQUIRE(oracle_margin(grid, to) >= 0 || oracle_margin(grid, from) < 0, "%s", "out of bounds");
    REQUIRE(test_sky_gap(&wing->sky, now->position, now->position) > 1 ||
                test_sky_gap(&wing->sky, old->position, old->position) <= 1,
            "a volume is touched at " VEC3_FORMAT, VEC3_PARTS(now->position));
}

wend_status test_wing_frame(test_wing* wing) {
    wend_status status =
        wend_squad_update(wing->sky.scene.baked.level, wing->squad, &wing->step, NULL);
    wend_flier_state now[WING_AGENTS];
    for (int32_t i = 0; i < wing->count; i++) {
        now[i] = state_of(wing, i);
        check_move(wing, &wing->states[i], &now[i]);
        for (int32_t k = 0; k < i; k++)
            REQUIRE(
                test_gap(now[i].position, now[k].position) >=
                    fmin(2, test_gap(wing->states[i].position, wing->states[k].position) - 1e-4),
                "%d and %d touch", i, k);
        wend_path point = {.point_count = 1, .points = &now[i].position};
        wing->digest = wing->digest * 31 + test_path_digest(WEND_OK, &point);
    }
    for (int32_t i = 0; i < wing->count; i++) wing->states[i] = now[i];
    return status;
}

void test_wing_fly(test_wing* wing, int32_t frames) {
    for (int32_t i = 0; i < frames; i++) REQUIRE_STATUS(test_wing_frame(wing), WEND_OK);
}

int32_t test_wing_count(const test_wing* wing, uint32_t activity) {
    int32_t count = 0;
    for (int32_t i = 0; i < wing->count; i++) count += wing->states[i].activity == activity;
    return count;
}

void test_wing_arrive(test_wing* wing, int32_t seconds) {
    for (int32_t frame = 0; test_wing_count(wing, WEND_FLIER_ARRIVED) < wing->count; frame++) {
        REQUIRE(frame < seconds * WING_RATE, "%d of %d arrived",
                test_wing_count(wing, WEND_FLIER_ARRIVED), wing->count);
        test_wing_fly(wing, 1);
    }
}

test_grid test_holed_wall(int32_t depth, int32_t width) {
    test_grid grid = test_grid_new(200, 60, 100);
    int32_t half = width / 2;
    test_grid_fill(&grid, BOX(100, 0, 0, 99 + depth, 59, 99), true);
    if (width > 0)
        test_grid_fill(&grid, BOX(100, 30 - half, 50 - half, 99 + depth, 30 + half, 50 + half),
                       false);
    return grid;
}
