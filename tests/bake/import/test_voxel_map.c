#include "bake/import/voxel_map.h"
#include "platform/random.h"
#include "tests/support/scratch.h"

#define CLEAN "voxel 4 50 600\n1 2 3\n3 49 599\n"

static const char* const spellings[] = {
    CLEAN,
    "voxel 4 50 600\r\n1 2 3\r\n3 49 599\r\n",
    "voxel 4 50 600\r1 2 3\r3 49 599\r",
    "voxel 4 50 600\r\r\n1 2 3\n3 49 599",
    "\xEF\xBB\xBF" CLEAN,
    "\n \t\n  VOXEL\t4\t50  600 \n\n\t1 2 3\t\n\n3 49 599\n\n ",
    "Voxel 4 50 600\n+1 2.0 003\n3\xC2\xA0"
    "4.9E1 599\n",
};

static void assert_clean_map(void) {
    wendi_voxel_map map;
    wend_error error = {0};
    ck_assert_msg(wendi_voxel_map_read("map", &map, &error) == WEND_OK, "%s", error.message);
    const uint32_t counts[] = {4, 50, 600};
    const wend_voxel voxels[] = {{1, 2, 3}, {3, 49, 599}};
    for (size_t i = 0; i < 3; i++) ck_assert_uint_eq(map.grid.voxel_counts[i], counts[i]);
    ck_assert_uint_eq(map.grid.listed_are_free, 0);
    ck_assert_uint_eq(map.voxel_count, 2);
    ck_assert(memcmp(map.voxels, voxels, sizeof voxels) == 0);
    wendi_voxel_map_free(&map);
}

START_TEST(every_spelling_reads_the_same) {
    save("map", spellings[_i]);
    assert_clean_map();
}
END_TEST

START_TEST(wide_encodings_read_the_same) {
    size_t width = _i & 1 ? 4 : 2;
    bool is_big_endian = _i & 2;
    size_t marks = _i & 4 ? 1 : 0;
    uint8_t bytes[4 * sizeof CLEAN];
    size_t size = 0;
    const char* letter = CLEAN;
    for (size_t i = 0; *letter; i++) {
        uint32_t code = i < marks ? 0xFEFF : (uint8_t)*letter++;
        for (size_t part = 0; part < width; part++)
            bytes[size++] = (uint8_t)(code >> 8 * (is_big_endian ? width - 1 - part : part));
    }
    save_bytes("map", bytes, size);
    assert_clean_map();
    save_bytes("map", bytes, size - width - 1);
    wendi_voxel_map map;
    ck_assert_int_eq(wendi_voxel_map_read("map", &map, NULL), WEND_BAD_INPUT);
}
END_TEST

START_TEST(reversed_and_empty_maps_are_read) {
    wendi_voxel_map map;
    save("map", "REV_VOXEL 2 2 2\n0 0 0\n0 0 0\n1 1 1");
    ck_assert_int_eq(wendi_voxel_map_read("map", &map, NULL), WEND_OK);
    ck_assert(map.grid.listed_are_free && map.voxel_count == 3);
    wendi_voxel_map_free(&map);
    save("map", "voxel 8192 1 1");
    ck_assert_int_eq(wendi_voxel_map_read("map", &map, NULL), WEND_OK);
    ck_assert_uint_eq(map.voxel_count, 0);
    wendi_voxel_map_free(&map);
}
END_TEST

static const struct {
    const char *text, *place, *cause;
} faults[] = {
    {"", "map:1:", "is empty"},
    {"\n\n", "map:3:", "the file ends"},
    {"1 2 3\n", "map:1:", "voxel X Y Z"},
    {"voxels 4 4 4\n", "map:1:", "found \"voxels 4 4 4\""},
    {"voxel 4 0 4\n", "map:1:", "size in y is 0"},
    {"voxel 4 4 8193\n", "map:1:", "from 1 to 8192"},
    {"version https://git-lfs.github.com/spec/v1\n", "map:1:", "git lfs pull"},
    {"voxel 4 4 4\r\n\r\n1 2\r\n", "map:3:", "found \"1 2\""},
    {"voxel 4 4 4\r1 1 1\r1 2 3 4", "map:3:", "3 values"},
    {"voxel 4 4 4\n1 1 1 1 1 1 1 1 1 1 1 1\n", "map:2:", "3 values"},
    {"voxel 4 4 4\n1,2,3\n", "map:2:", "spaces or tabs"},
    {"voxel 4 4 4\n1 4 1\n", "map:2:", "y is 4, outside the header's range of 0 to 3"},
    {"voxel 4 4 4\n-1 1 1\n", "map:2:", "x is -1"},
    {"voxel 4 4 4\n1 1 1.5\n", "map:2:", "not a whole number"},
    {"voxel 4 4 4\n1 1 nan\n", "map:2:", "not a number"},
    {"voxel 4 4 4\n1 1 4294967297\n", "map:2:", "too large"},
    {"voxel 4 4 4\n1 1 \033[2J\n", "map:2:", "\"?[2J\""},
};

START_TEST(a_fault_gets_its_file_line_and_cause) {
    save("map", faults[_i].text);
    wendi_voxel_map map;
    wend_error error;
    ck_assert_int_eq(wendi_voxel_map_read("map", &map, &error), WEND_BAD_INPUT);
    ASSERT_CONTAINS(error.message, faults[_i].place);
    ASSERT_CONTAINS(error.message, faults[_i].cause);
    ck_assert_ptr_null(map.voxels);
}
END_TEST

START_TEST(a_damaged_map_is_refused_or_stays_in_bounds) {
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 2000; round++) {
        char bytes[] = CLEAN;
        size_t at = wendi_random_below(&seed, sizeof bytes);
        bytes[at] = (char)wendi_random(&seed);
        save_bytes("map", bytes, wendi_random_below(&seed, sizeof bytes + 1));
        wendi_voxel_map map;
        wend_error error;
        if (wendi_voxel_map_read("map", &map, &error) != WEND_OK)
            ASSERT_CONTAINS(error.message, "map:");
        const uint32_t* counts = map.grid.voxel_counts;
        for (size_t i = 0; i < map.voxel_count; i++)
            ck_assert(map.voxels[i].x < counts[0] && map.voxels[i].y < counts[1] &&
                      map.voxels[i].z < counts[2]);
        wendi_voxel_map_free(&map);
    }
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("voxel map");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, every_spelling_reads_the_same, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, wide_encodings_read_the_same, 0, 8);
    tcase_add_test(tests, reversed_and_empty_maps_are_read);
    tcase_add_loop_test(tests, a_fault_gets_its_file_line_and_cause, 0, COUNT_OF(faults));
    tcase_add_test(tests, a_damaged_map_is_refused_or_stays_in_bounds);
    return suite;
}
