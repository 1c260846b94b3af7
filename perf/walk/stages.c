// Bakes a surface on one thread, and prints the CPU milliseconds from the start of its navmesh
// to the start of packing: all that the corridor map takes.
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "bake/import/bake_input.h"
#include "perf/standalone/host.h"

typedef struct stopwatch {
    clock_t began, ended;
} stopwatch;

static bool note_stage(const char* stage, float fraction, void* user) {
    (void)fraction;
    stopwatch* watch = user;
    if (!watch->began && strcmp(stage, "navmesh") == 0) watch->began = clock();
    if (!watch->ended && strcmp(stage, "packing") == 0) watch->ended = clock();
    return true;
}

int main(int argc, char** argv) {
    if (argc != 2) {
        fputs("usage: wend_walk_stages SURFACE\n", stderr);
        return 2;
    }
    stopwatch watch = {0};
    wend_baker_def def = {
        .struct_size = sizeof def, .progress = note_stage, .progress_user = &watch};
    wendi_bake_overrides overrides = {.settings.modes.surface = true};
    wendi_bake_input input;
    wend_baker* baker = NULL;
    const void* blob = NULL;
    size_t bytes = 0;
    wend_error error;
    if (wendi_bake_input_read(argv[1], &overrides, &input, &error) != WEND_OK ||
        wend_baker_create(&def, &baker, &error) != WEND_OK ||
        wendi_bake_input_add(&input, baker, &error) != WEND_OK ||
        wend_baker_bake(baker, &blob, &bytes, &error) != WEND_OK)
        fail("bake", error.message);
    if (!watch.began || watch.ended < watch.began) fail("bake", "its stages have other names");
    printf("%.3f\n", 1000 * (double)(watch.ended - watch.began) / CLOCKS_PER_SEC);
    wend_baker_destroy(baker);
    wendi_bake_input_free(&input);
    return 0;
}
