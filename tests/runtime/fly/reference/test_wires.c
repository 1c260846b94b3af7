// A wire along the voxels' edges leaves every voxel open, though diagonals and boxes cross it.
#include "tests/support/world.h"

START_TEST(no_method_crosses_a_wire_between_open_voxels) {
    test_model model = model_new(1, 12);
    for (int32_t x = -9; x <= 9; x++)
        for (int32_t y = -9; y <= 9; y++)
            model_add_triangle(&model, POINT(x, y, -20), POINT(x + 0.001, y, -20), POINT(x, y, 20));
    test_world* world = world_new(&model);
    for (int32_t i = 0; i < 6; i++)
        world_expect(world, POINT(-10.5, i - 10.5, -2.5), POINT(10.5 - 3 * i, 10.5, 2 * i - 2.5),
                     _i ? 0.3F : 0, WEND_OK);
    world_free(world);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("wires");
    tcase_add_loop_test(test_add_case(suite), no_method_crosses_a_wire_between_open_voxels, 0, 2);
    return suite;
}
