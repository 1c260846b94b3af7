// Bakes a yard with a wall across it, and finds a way for a flier and for a walker.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wend/plugin.h>

static wend_error error;

static void check(wend_status status) {
    if (status == WEND_OK) return;
    fprintf(stderr, "status %u: %s\n", status, error.message);
    exit(1);
}

#ifdef LOADS_PLUGIN
#include <dlfcn.h>

static const wend_api* api;
#define WEND(name) api->name

static void load_plugin(const char* path) {
    void* library = path ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    void* entry = library ? dlsym(library, "wend_get_api") : NULL;
    if (!entry) {
        fprintf(stderr, "%s\n", path ? dlerror() : "usage: game libwend_plugin.so");
        exit(2);
    }
    wend_get_api_fn* get_api;
    memcpy(&get_api, &entry, sizeof get_api);
    check(get_api(WEND_API_VERSION, &api, &error));
}
#else
#define WEND(name) wend_##name
#endif

static wend_level* bake_yard(const wend_host* host) {
    wend_baker_def def = {.struct_size = sizeof def, .allocator = host->allocator};
    wend_box_def floor = {.struct_size = sizeof floor, .min = {0, -1, 0}, .max = {20, 0, 20}};
    wend_box_def wall = {.struct_size = sizeof wall, .min = {9, 0, 0}, .max = {11, 3, 15}};
    wend_flight_def flight = {.struct_size = sizeof flight, .voxel_size = 0.25F};
    wend_ground_def ground = {.struct_size = sizeof ground};
    wend_baker* baker;
    check(WEND(baker_create)(&def, &baker, &error));
    check(WEND(baker_set_flight)(baker, &flight, &error));
    check(WEND(baker_set_ground)(baker, &ground, &error));
    check(WEND(baker_add_box)(baker, &floor, &error));
    check(WEND(baker_add_box)(baker, &wall, &error));
    const void* blob;
    size_t bytes;
    wend_level* level;
    check(WEND(baker_bake)(baker, &blob, &bytes, &error));
    check(WEND(host_load_level)(host, blob, bytes, NULL, &level, &error));
    WEND(baker_destroy)(baker);
    return level;
}

int main(int argc, char** argv) {
#ifdef LOADS_PLUGIN
    load_plugin(argc == 2 ? argv[1] : NULL);
#else
    (void)argc, (void)argv;
#endif
    wend_host host = {.struct_size = sizeof host};
    wend_level* level = bake_yard(&host);
    wend_fly_context* flier;
    wend_walk_context* walker;
    check(WEND(host_create_fly_context)(&host, NULL, &flier, &error));
    check(WEND(host_create_walk_context)(&host, NULL, &walker, &error));

    wend_vec3 start = {2, 0.6F, 7}, goal = {18, 0.6F, 7}, points[64];
    wend_path path = {.struct_size = sizeof path, .point_capacity = 64, .points = points};
    check(WEND(fly_find_path)(level, flier, start, goal, NULL, &path));
    printf("flying: %.1f\n", path.length);
    check(WEND(walk_find_path)(level, walker, start, goal, NULL, &path));
    printf("walking: %.1f\n", path.length);

    WEND(host_destroy)(walker);
    WEND(host_destroy)(flier);
    WEND(host_destroy)(level);
    return 0;
}
