// The baked medial axis: its points against every wall, and its loops against the floor's holes.
#include "runtime/walk/medial/axis.h"
#include "tests/runtime/walk/medial/flat_floor.h"

#include <math.h>

enum { YARDS = 200, ROUND_WALLS = 360 };

static triangle_soup mesh;

static const wendi_ground* ground_of(const floors* level) {
    return &level->baked.level->ground;
}

static uint32_t root_of(const uint32_t* parents, uint32_t item) {
    while (parents[item]) item = parents[item] - 1;
    return item;
}

// Returns 1 if the two were apart.
static uint32_t join(uint32_t* parents, uint32_t a, uint32_t b) {
    a = root_of(parents, a);
    b = root_of(parents, b);
    if (a != b) parents[a] = b + 1;
    return a != b;
}

// Equal counts of pieces and equal Euler characteristics mean as many loops as holes.
static void expect_the_floors_shape(const wendi_ground* ground) {
    const wendi_floor* floor = &ground->floor;
    const wendi_axis* axis = &ground->axis;
    uint32_t* parents = test_allocate(floor->triangle_count * sizeof *parents);
    int64_t pieces = floor->triangle_count, sides = 0, axis_pieces = axis->node_count;
    for (uint32_t side = 0; side < 3 * floor->triangle_count; side++) {
        uint32_t next = wendi_floor_neighbour(floor, side / 3, side % 3);
        sides += next > side / 3;
        if (next != WENDI_NONE) pieces -= join(parents, side / 3, next);
    }
    free(parents);
    bool* is_used = test_allocate(floor->vertex_count);
    int64_t vertices = 0;
    for (uint32_t i = 0; i < 3 * floor->triangle_count; i++) {
        bool* own = &is_used[wendi_floor_corner(floor, i / 3, i % 3)];
        vertices += !*own;
        *own = true;
    }
    free(is_used);
    parents = test_allocate(axis->node_count * sizeof *parents);
    for (uint32_t arc = 0; arc < axis->arc_count; arc += 2)
        axis_pieces -= join(parents, wendi_arc_node(axis, arc), wendi_arc_node(axis, arc + 1));
    free(parents);
    ck_assert_int_eq(axis_pieces, pieces);
    ck_assert_int_eq((int64_t)axis->node_count - axis->arc_count / 2,
                     vertices - sides + floor->triangle_count);
}

typedef struct judge {
    const floors* level;
    double height, rise;
} judge;

static wend_vec3 place_of(const judge* state, wendi_xy point) {
    return wendi_from_ground(ground_of(state->level),
                             (wendi_exact){{point.x, point.y, state->height}});
}

static void expect_medial(void* user, const wendi_axis_disk* disk) {
    const judge* state = user;
    wend_vec3 centre = place_of(state, disk->centre);
    const wend_vec3 feet[2] = {place_of(state, disk->left), place_of(state, disk->right)};
    double nearest = wall_distance(state->level, centre, state->rise);
    for (uint32_t i = 0; i < 2; i++)
        REQUIRE(fabs(flat_distance(centre, feet[i]) - nearest) < YARD_SLACK &&
                    wall_distance(state->level, feet[i], state->rise) < YARD_SLACK,
                VEC3_FORMAT " is %g from a wall, and has the wall point " VEC3_FORMAT,
                VEC3_PARTS(centre), nearest, VEC3_PARTS(feet[i]));
}

static void expect_an_exact_axis(floors* level, double rise) {
    const wendi_ground* ground = ground_of(level);
    expect_the_floors_shape(ground);
    for (uint32_t arc = 0; arc < ground->axis.arc_count; arc += 2) {
        judge state = {level, wendi_arc_footing(ground, arc).point.at[2], rise};
        wendi_axis_sampler sampler = {.ground = ground, .visit = expect_medial, .user = &state};
        REQUIRE(wendi_arc_site(&ground->axis, arc) != wendi_arc_site(&ground->axis, arc + 1),
                "one site twice");
        wendi_sample_arc(&sampler, arc, 0, 0.37);
        wendi_sample_arc(&sampler, arc, 0.37, 1);
        double nearest =
            wall_distance(level, place_of(&state, wendi_arc_start(&ground->axis, arc)), rise);
        double clearance = wendi_arc_clearance(&ground->axis, &ground->mesh, arc);
        REQUIRE(fabs(clearance * ground->lattice.unit - nearest) < YARD_SLACK, "clearance");
    }
    floors_free(level);
}

START_TEST(points_are_equally_far_from_two_walls_with_none_nearer) {
    expect_an_exact_axis(yard_of((uint64_t)_i), INFINITY);
}
END_TEST

START_TEST(a_spiral_has_one_axis_through_its_layers) {
    mesh.count = 0;
    soup_add_spiral(&mesh);
    expect_an_exact_axis(floors_of(&mesh), 1.5);
}
END_TEST

START_TEST(a_round_room_has_all_its_walls_on_one_circle) {
    mesh.count = 0;
    wend_vec3 rim[ROUND_WALLS];
    for (uint32_t i = 0; i < ROUND_WALLS; i++)
        rim[i] = VEC3((float)(20 * cos(2 * M_PI * i / ROUND_WALLS)), 0,
                      (float)(20 * sin(2 * M_PI * i / ROUND_WALLS)));
    for (uint32_t i = 0; i < ROUND_WALLS; i++)
        soup_add_triangle(&mesh, VEC3(0, 0, 0), rim[(i + 1) % ROUND_WALLS], rim[i]);
    expect_an_exact_axis(floors_of(&mesh), INFINITY);
}
END_TEST

// Eighths of a turn about one vertex, as the flights of a stair that share a wall can be.
START_TEST(a_floor_may_wind_more_than_a_turn_round_a_corner) {
    mesh.count = 0;
    wend_vec3 last = {4, 0, 0};
    for (int32_t i = 1; i <= _i; i++) {
        wend_vec3 next = {4 * cosf(0.786F * (float)i), 0.4F * (float)i,
                          4 * sinf(0.786F * (float)i)};
        soup_add_triangle(&mesh, VEC3(0, 2, 0), next, last);
        last = next;
    }
    floors* level = floors_of(&mesh);
    const wendi_ground* ground = ground_of(level);
    expect_the_floors_shape(ground);
    double length = 0;
    for (uint32_t arc = 0; arc < ground->axis.arc_count; arc++) {
        wendi_xy at = wendi_arc_start(&ground->axis, arc);
        // The next arc from its node has another site.
        uint32_t beside = wendi_arc_next(&ground->axis, arc ^ 1);
        ck_assert_double_eq_tol(wendi_arc_clearance(&ground->axis, &ground->mesh, arc),
                                wendi_arc_clearance(&ground->axis, &ground->mesh, beside), 2);
        if (wendi_arc_site(&ground->axis, arc) & WENDI_CORNER)
            length += wendi_xy_distance(at, wendi_arc_start(&ground->axis, arc ^ 1));
    }
    // Halfway out, for all but a quarter turn at each end.
    ck_assert_double_eq_tol(length * ground->lattice.unit / (0.786 * _i - M_PI), 1.9, 0.1);
    floors_free(level);
}
END_TEST

static void add_length(const wend_shape* shape, void* user) {
    ((double*)user)[shape->kind == WEND_DRAW_DISKS] +=
        distance_between(shape->points[0], shape->points[1]);
}

START_TEST(a_rectangle_is_drawn_with_five_edges_and_two_disks) {
    mesh.count = 0;
    soup_add_rectangle(&mesh, 0, 0, 10, 4, 1);
    floors* level = floors_of(&mesh);
    double lengths[2] = {0, 0};
    wend_draw_def def = {.struct_size = sizeof def,
                         .kinds = WEND_DRAW_AXIS | WEND_DRAW_DISKS,
                         .draw = add_length,
                         .user = lengths};
    REQUIRE_STATUS(wend_level_draw(level->baked.level, &def), WEND_OK);
    ck_assert_double_eq_tol(lengths[0], 6 + 4 * sqrt(8), YARD_SLACK);
    ck_assert_double_eq_tol(lengths[1], 2 * 4 * M_PI, 0.1);
    floors_free(level);
}
END_TEST

START_TEST(a_damaged_axis_is_refused) {
    floors* level = yard_of(1);
    const wendi_ground* ground = ground_of(level);
    wendi_axis axis = ground->axis;
    ck_assert(axis.arcs.is_narrow && axis.entries.is_narrow);
    uint8_t* arc = (uint8_t*)axis.arcs.items;
    wendi_axis_node* node = (wendi_axis_node*)axis.nodes;
    uint8_t* const fields[] = {arc,
                               arc + 2,
                               arc + 4,
                               (uint8_t*)&node->floor_triangle,
                               (uint8_t*)axis.entries.items,
                               (uint8_t*)&axis.arc_count,
                               (uint8_t*)&axis.entry_count};
    for (int32_t i = 0; i <= COUNT_OF(fields); i++) {
        uint32_t count = ground->floor.triangle_count;
        REQUIRE_STATUS(wendi_axis_check_sliced(&axis, &ground->mesh, count, WENDI_WHOLE, NULL),
                       WEND_OK);
        uint32_t high = fields[i % COUNT_OF(fields)] == (uint8_t*)&axis.arc_count ? 3 : 1;
        if (i == COUNT_OF(fields))
            node->x = NAN;
        else
            fields[i][high] ^= 0x40;
        REQUIRE_STATUS(wendi_axis_check_sliced(&axis, &ground->mesh, count, WENDI_WHOLE, NULL),
                       WEND_CORRUPT_BLOB);
        if (i < COUNT_OF(fields)) fields[i][high] ^= 0x40;
    }
    floors_free(level);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("axis");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, points_are_equally_far_from_two_walls_with_none_nearer, 0,
                        test_sample(YARDS));
    tcase_add_test(tests, a_spiral_has_one_axis_through_its_layers);
    tcase_add_test(tests, a_round_room_has_all_its_walls_on_one_circle);
    tcase_add_loop_test(tests, a_floor_may_wind_more_than_a_turn_round_a_corner, 8, 18);
    tcase_add_test(tests, a_rectangle_is_drawn_with_five_edges_and_two_disks);
    tcase_add_test(tests, a_damaged_axis_is_refused);
    return suite;
}
