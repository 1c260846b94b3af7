// The public game maps, as they were exported, against their exact optima.
#include "tests/support/tool.h"

#include <math.h>

static const char* const names[] = {"brc202d", "orz900d", "Aurora"};

static FILE* open_file(const char* path, const char* mode) {
    FILE* file = fopen(path, mode);
    ck_assert_msg(file, "%s does not open", path);
    return file;
}

static double length_of(char* line) {
    double length = 0, last[3] = {NAN, NAN, NAN};
    while (*line != '\n') {
        double at[3];
        for (uint32_t axis = 0; axis < 3; axis++) at[axis] = strtod(line, &line);
        if (!isnan(last[0])) length += hypot(at[0] - last[0], at[2] - last[2]);
        memcpy(last, at, sizeof at);
    }
    return length;
}

// A shorter one went through a wall.
START_TEST(every_row_is_solved_and_none_is_shorter_than_its_optimum) {
    static char line[1 << 16];
    char path[1024];
    snprintf(line, sizeof line, "bake %s/data/games/%s.obj --surface -o a.wend", WEND_SHARED_DIR,
             names[_i]);
    run_tool(0, line);
    snprintf(path, sizeof path, "%s/data/games/%s.obj.walkscen", WEND_SHARED_DIR, names[_i]);
    snprintf(line, sizeof line, "run a.wend %s --paths a.txt --json", path);
    run_tool(0, line);
    ck_assert_double_eq(result_number("solved"), 2000);
    FILE *rows = open_file(path, "r"), *paths = open_file("a.txt", "r");
    for (int32_t row = -2; fgets(line, sizeof line, rows); row++) {
        if (row < 0) continue;
        char* field = line;
        double optimum = 0;
        for (uint32_t i = 0; i < 7; i++) optimum = strtod(field, &field);
        ck_assert(fgets(line, sizeof line, paths) && strchr(line, '\n'));
        double length = length_of(line);
        ck_assert_msg(length > optimum - 0.002, "row %d is %f, not %f", row, length, optimum);
    }
    fclose(rows);
    fclose(paths);
}
END_TEST

START_TEST(a_maze_of_one_quad_a_cell_loads_in_18_mb) {
    char line[1024];
    snprintf(line, sizeof line, "%s/data/games/maze512-2-0.map", WEND_SHARED_DIR);
    FILE *map = open_file(line, "r"), *mesh = open_file("a.obj", "w");
    for (int32_t z = -4; fgets(line, sizeof line, map); z++)
        for (int32_t x = 0; z >= 0 && line[x]; x++)
            if (line[x] == '.')
                fprintf(mesh, "v %d 0 %d\nv %d 0 %d\nv %d 0 %d\nv %d 0 %d\nf -4 -3 -2 -1\n", x, z,
                        x, z + 1, x + 1, z + 1, x + 1, z);
    fclose(map);
    fclose(mesh);
    run_tool(0, "bake a.obj --surface -o a.wend");
    run_tool(0, "info a.wend --json");
    ck_assert_double_eq(result_number("layers"), 1);
    ck_assert_double_lt(result_number("resident_bytes"), 18e6);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("game maps");
    TCase* tests = scratch_case(suite);
    if (!test_has_shared("game maps")) return suite;
    tcase_add_loop_test(tests, every_row_is_solved_and_none_is_shorter_than_its_optimum, 0,
                        test_sample(COUNT_OF(names)));
    tcase_add_test(tests, a_maze_of_one_quad_a_cell_loads_in_18_mb);
    return suite;
}
