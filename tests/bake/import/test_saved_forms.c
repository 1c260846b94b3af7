// A level file with every key bakes to the same bytes however it was saved, and in any locale that
// the bake library finds.
#include "bake/import/bake_input.h"
#include "tests/support/scratch.h"

#include <locale.h>
#include <sys/wait.h>

// Apostrophes stand for quotation marks.
static const char level_text[] =
    "{'meshes': ['a.obj', {'file': 'a.obj', 'position': [0, -2.5, 0], 'rotation': [0, 0, 0],\n"
    "  'scale': 0.5}],\n"
    " 'prefabs': [{'file': 'a.3dmap', 'matrix': [1,0,0,0.5, 0,1,0,0, 0,0,1,0], 'clip': true}],\n"
    " 'boxes': [{'min': [1, 0, 1], 'max': [1.5, 1, 1.5]}],\n"
    " 'footprint': {'outline': {'min': [0, 0], 'max': [10.5, 10]}, 'elevation': 0, 'obstacles':\n"
    "  [[[5, 5], [6.5, 5], [6, 6.5]], {'origin': [7, 1], 'width': 1.5, 'height': 1}]},\n"
    " 'links': [{'from': [1, 0, 8], 'to': [9.5, 0, 8], 'id': 7, 'one_way': true, 'cost': 2.5,\n"
    "  'area': 2}],\n"
    " 'regions': [{'outline': {'min': [3, 3], 'max': [4.5, 4]}, 'heights': [0, 1], 'cost': 4.5,\n"
    "  'area': 1}],\n"
    " 'graphs': {'visibility': {}, 'voronoi-visibility': {'clearance': 0.5},\n"
    "  'waypoint': {'spacing': 2.5, 'points': [[1, 0, 3], [2.5, 0, 9]], 'edges': [[0, 1]]},\n"
    "  'navigator': {'unity': 0.5, 'rooms': [[2, 2.5]]}, 'quadtree': {'cell': 0.5},\n"
    "  'grid': {'cell': 1.5}},\n"
    " 'bounds': {'min': [-1, -3, -1], 'max': [12, 9.5, 12]}, 'seed_points': [[9, 7.5, 9]],\n"
    " 'settings': {'modes': ['fly', 'walk'], 'up': 'y', 'layers': 'local', 'scale': 1,\n"
    "  'layer_weights': 'length', 'voxel': 0.5, 'height': 1.75, 'step': 0.25, 'slope': 40,\n"
    "  'cell': 0.25, 'effort': 0.5, 'seed': 3, 'time_limit': 1.5, 'radii': [0.5],\n"
    "  'close_seams': false, 'reduction': true}}\n";

static const char mesh_text[] = "# a floor\nv 0 0 0\nv 10.5 0 0\nv 10.5 0 10.25\nf 1 3 2\n";
static const char map_text[] = "voxel 8 8 8\n1 2 3\n4 4 4\n";

// Each applies to all three files. With two or four bytes to a unit, they are UTF-16 or -32.
static const struct {
    const char *mark, *old, *replacement;
    size_t unit_bytes;
} forms[] = {{"", "\n", "\n", 1},
             {"\xEF\xBB\xBF", "\n", "\r\n", 1},
             {"\xFF\xFE", "\n", "\r\n", 2},
             {"", "\n", "\r", 2},
             {"", "\n", "\n", 4},
             {"", "\n", "\r", 1},
             {"", "\n", " \n\n", 1},
             {"", " ", "\t", 1},
             {"", "a floor", "h\xF6hle \xA9", 1},
             {"", "'local'", "'LOCAL'", 1},
             {"", "'fly'", "'Fly'", 1},
             {"", "'seed': 3", "'seed': 3.0", 1},
             {"", "[0, 1]]", "[0.0, 1E0]]", 1}};

static void save_in_form(const char* path, const char* text, int32_t form) {
    FILE* file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    fputs(forms[form].mark, file);
    size_t old_length = strlen(forms[form].old);
    while (*text) {
        bool is_replaced = strncmp(text, forms[form].old, old_length) == 0;
        const char letter[] = {*text, 0};
        for (const char* at = is_replaced ? forms[form].replacement : letter; *at; at++)
            fwrite((char[]){(char)(*at == '\'' ? '"' : *at), 0, 0, 0}, 1, forms[form].unit_bytes,
                   file);
        text += is_replaced ? old_length : 1;
    }
    fclose(file);
}

// The caller frees the blob's bytes.
static wendi_file bake_form(int32_t form, const char* locale) {
    save_in_form("a.JSON", level_text, form);
    save_in_form("a.obj", mesh_text, form);
    save_in_form("a.3dmap", map_text, form);
    wendi_bake_overrides overrides = {0};
    wendi_bake_input input;
    wend_baker* baker = NULL;
    wend_error error = {0};
    const void* blob = NULL;
    size_t bytes = 0;
    bool is_read = wendi_bake_input_read("a.JSON", &overrides, &input, &error) == WEND_OK;
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, locale)); // The tool reads with none.
    bool is_baked = is_read && wend_baker_create(NULL, &baker, &error) == WEND_OK &&
                    wendi_bake_input_add(&input, baker, &error) == WEND_OK &&
                    wend_baker_bake(baker, &blob, &bytes, &error) == WEND_OK;
    ck_assert_msg(is_baked, "%s", error.message);
    wendi_file copy = {malloc(bytes), bytes};
    ck_assert_ptr_nonnull(copy.bytes);
    memcpy(copy.bytes, blob, bytes);
    wend_baker_destroy(baker);
    wendi_bake_input_free(&input);
    return copy;
}

static void assert_bakes_as(const wendi_file* clean, int32_t form, const char* locale) {
    wendi_file other = bake_form(form, locale);
    ck_assert_msg(other.size == clean->size && memcmp(other.bytes, clean->bytes, other.size) == 0,
                  "form %d bakes differently", form);
    free(other.bytes);
}

START_TEST(every_form_bakes_the_same_bytes) {
    wendi_file clean = bake_form(0, "C");
    for (int32_t form = 1; form < COUNT_OF(forms); form++) assert_bakes_as(&clean, form, "C");
    free(clean.bytes);
}
END_TEST

// Few machines have such a locale installed, so this compiles one into the working folder.
static bool use_decimal_comma(void) {
    save("map", "CHARMAP\n<U002C> \\x2c\n<U002E> \\x2e\nEND CHARMAP\n");
    save("source", "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"<U002E>\"\n"
                   "grouping 3\nEND LC_NUMERIC\n");
    char folder[256];
    ck_assert_ptr_nonnull(getcwd(folder, sizeof folder));
    if (fork() == 0) {
        execlp("localedef", "localedef", "--quiet", "-c", "-f", "./map", "-i", "./source", "./",
               NULL);
        _exit(1);
    }
    wait(NULL);
    setenv("LOCPATH", "/tmp", 1);
    return setlocale(LC_NUMERIC, strrchr(folder, '/') + 1) != NULL;
}

START_TEST(a_host_with_a_decimal_comma_gets_the_same_bytes_and_messages) {
    wendi_file clean = bake_form(0, "C");
    if (use_decimal_comma()) {
        ck_assert_str_eq(localeconv()->decimal_point, ",");
        char locale[256];
        snprintf(locale, sizeof locale, "%s", setlocale(LC_NUMERIC, NULL));
        setlocale(LC_NUMERIC, "C");
        assert_bakes_as(&clean, 0, locale);
        wend_baker* baker = NULL;
        wend_error error;
        wend_box_def box = {.struct_size = sizeof box, .min = {1234.5}};
        ck_assert_int_eq(wend_baker_create(NULL, &baker, NULL), WEND_OK);
        ck_assert_int_eq(wend_baker_add_box(baker, &box, &error), WEND_BAD_INPUT);
        ASSERT_CONTAINS(error.message, "from 1234.5 to");
        wend_baker_destroy(baker);
    } else {
        puts("SKIPPED: a decimal comma (needs localedef)");
    }
    remove("LC_MESSAGES/SYS_LC_MESSAGES");
    free(clean.bytes);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("saved forms");
    TCase* tests = scratch_case(suite);
    tcase_add_test(tests, every_form_bakes_the_same_bytes);
    tcase_add_test(tests, a_host_with_a_decimal_comma_gets_the_same_bytes_and_messages);
    return suite;
}
