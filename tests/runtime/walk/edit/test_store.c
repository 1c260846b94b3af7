// Long series of changes, with an audit of the whole carved navmesh after each.
#include "runtime/search/overlay.h"
#include "runtime/walk/edit/validate.h"
#include "runtime/walk/query/changes.h"
#include "tests/runtime/game.h"

#include <math.h>
#include <string.h>

enum { STEPS = 200, SEEDS = 80 };

// In lattice units: how far rounding may leave a border from its obstacle's outline.
#define SLACK 8

typedef struct audit {
    const wendi_carver* carver;
    const wendi_mesh_store* store;
    const wendi_navmesh* mesh;
    uint32_t step;
} audit;

// Positive to the left.
static double offset_from(wendi_spot a, wendi_spot b, double x, double y) {
    return ((double)(b.x - a.x) * (y - a.y) - (double)(b.y - a.y) * (x - a.x)) /
           test_length(b.x - a.x, b.y - a.y);
}

static double depth_in(const wendi_spot* points, uint32_t count, double x, double y) {
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++)
        least = fmin(least, offset_from(points[i], points[(i + 1) % count], x, y));
    return least;
}

// The least that one convex polygon must move across a side of another to be clear of it.
static double reach_into(const wendi_spot* points, uint32_t count, const wendi_spot* others,
                         uint32_t other_count) {
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        double most = -INFINITY;
        for (const wendi_spot* at = others; at < others + other_count; at++)
            most = fmax(most, offset_from(points[i], points[(i + 1) % count], at->x, at->y));
        least = fmin(least, most);
    }
    return least;
}

// One with no room for a rounded point is covered whole.
static bool is_sliver(const wendi_spot spots[3]) {
    for (uint32_t k = 0; k < 3; k++) {
        wendi_spot top = spots[(k + 2) % 3];
        if (offset_from(spots[k], spots[(k + 1) % 3], top.x, top.y) < SLACK / 2.0) return true;
    }
    return false;
}

static void audit_cover(const audit* it, uint32_t cover, const wendi_spot spots[3]) {
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        const wendi_outline* outline = &it->carver->cuts[slot].outline;
        for (uint32_t k = 0; slot == cover && !is_sliver(spots) && k < 3; k++)
            REQUIRE(outline->count > 0 &&
                        depth_in(outline->points, outline->count, spots[k].x, spots[k].y) > -SLACK,
                    "step %u: obstacle %u covers too much", it->step, slot);
        if (cover != WENDI_NONE || outline->count == 0) continue;
        REQUIRE(fmin(reach_into(outline->points, outline->count, spots, 3),
                     reach_into(spots, 3, outline->points, outline->count)) < SLACK,
                "step %u: there is floor within obstacle %u", it->step, slot);
    }
}

static void audit_navmesh(const audit* it) {
    const char* fault = wendi_navmesh_fault(&it->carver->editor, false);
    REQUIRE(!fault, "step %u: %s", it->step, fault);
    wendi_spot spots[3];
    for (uint32_t i = 0; i < it->mesh->triangle_count; i++) {
        if (it->store->states[i].cover == it->store->unused) continue;
        wendi_triangle_spots(it->mesh, i, spots);
        audit_cover(it, it->store->states[i].cover, spots);
    }
    for (uint32_t i = 0; i < it->store->baked_triangles; i++) {
        const wendi_anchor* anchor = &it->store->anchors[i];
        wendi_triangle_spots(it->mesh, anchor->holder, spots);
        REQUIRE(depth_in(spots, 3, anchor->tripled.x / 3.0, anchor->tripled.y / 3.0) > -SLACK,
                "step %u: anchor %u has strayed", it->step, i);
    }
}

START_TEST(the_navmesh_stays_whole_and_ends_as_it_was_baked) {
    game state = game_of_seed((uint32_t)_i);
    const wendi_carver* carver = &state.place->overlay->ground->obstacles.carver;
    audit it = {carver, &carver->store, &carver->editor.mesh, 0};
    for (; it.step < STEPS; it.step++) {
        change_something(&state);
        audit_navmesh(&it);
    }
    remove_obstacles(&state);
    const wendi_navmesh* baked = &state.place->baked.level->ground.mesh;
    ck_assert_uint_eq(it.store->free.vertices, it.store->spare);
    ck_assert_uint_eq(it.store->free.triangles, it.store->spare);
    REQUIRE(memcmp(it.mesh->triangles, baked->triangles,
                   baked->triangle_count * sizeof *baked->triangles) == 0,
            "the baked navmesh has not come back");
    yard_free(state.place);
}
END_TEST

START_TEST(the_validator_notices_a_broken_joint) {
    game state = game_of_seed(1);
    wendi_editor* editor = &state.place->overlay->ground->obstacles.carver.editor;
    wendi_side side = 0;
    while (wendi_across(&editor->mesh, side) == WENDI_NONE) side++;
    editor->triangles[0].across[side] = wendi_next_side(editor->triangles[0].across[side]);
    ck_assert_str_eq(wendi_navmesh_fault(editor, false), "two sides are joined wrongly");
    yard_free(state.place);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("carved navmeshes");
    tcase_add_loop_test(test_add_case(suite), the_navmesh_stays_whole_and_ends_as_it_was_baked, 0,
                        test_sample(SEEDS));
    // Here an outline crosses a needle along a wall twice.
    tcase_add_loop_test(test_add_case(suite), the_navmesh_stays_whole_and_ends_as_it_was_baked, 710,
                        711);
    tcase_add_test(test_add_case(suite), the_validator_notices_a_broken_joint);
    return suite;
}
