// An item has a line of its own, so that a mutation can drop or repeat it.
#include "tests/fuzz/baking.h"

#include <unistd.h>

// Single quotes stand for double ones.
#define YARD(graph)                                                                                \
    "{'footprint': {'outline': {'min': [0, 0], 'max': [8, 6]},\n"                                  \
    "'obstacles': [\n"                                                                             \
    "[[2, 2], [4, 2], [3, 4]],\n"                                                                  \
    "{'origin': [6, 0], 'width': 0.5, 'height': 6}],\n"                                            \
    "'elevation': 0},\n"                                                                           \
    "'links': [\n"                                                                                 \
    "{'from': [5, 0, 3], 'to': [7, 0, 3], 'id': 7, 'cost': 1, 'area': 2}],\n"                      \
    "'graphs': {" graph "}}\n"

#define STOREYS(graph)                                                                             \
    "{'meshes': ['storeys.obj'],\n"                                                                \
    "'links': [\n"                                                                                 \
    "{'from': [1, 3, 1], 'to': [1, 0, 3], 'one_way': true},\n"                                     \
    "{'from': [3, 0, 1], 'to': [3, 3, 3]}],\n"                                                     \
    "'regions': [\n"                                                                               \
    "{'outline': [[1, 1], [3, 1], [2, 3]], 'heights': [-1, 1], 'cost': 4, 'area': 1}],\n"          \
    "'graphs': {" graph "},\n"                                                                     \
    "'settings': {'modes': ['surface'],\n"                                                         \
    "'close_seams': true, 'layer_weights': 'length', 'reduction': true, 'time_limit': 1,\n"        \
    "'layers': 'local', 'effort': 0.01, 'seed': 3}}\n"

const char* const fuzz_levels[FUZZ_LEVEL_COUNT] = {
    "{'boxes': [\n"
    "{'min': [0, 0, 0], 'max': [1, 9, 6], 'position': [8, 0, 0], 'rotation': [0, 10, 0]},\n"
    "{'min': [0, 0, 0], 'max': [1, 1, 1], 'matrix': [2, 0, 0, 2, 0, 2, 0, 3, 0, 0, 2, 4]}],\n"
    "'bounds': {'min': [0, 0, 0], 'max': [18, 9, 9]},\n"
    "'seed_points': [[14, 2, 2]],\n"
    "'settings': {'modes': ['fly'], 'voxel': 1, 'radii': [0.75], 'up': 'z', 'scale': 1}}\n",

    "{'prefabs': [\n"
    "{'file': 'rock.3dmap', 'position': [6, 2, 2], 'rotation': [0, 0, 0.6, 0.8]},\n"
    "{'file': 'rock.wend', 'position': [30, 0, 0], 'scale': 2, 'clip': true},\n"
    "'pod.json'],\n"
    "'bounds': {'min': [-2, -2, -2], 'max': [34, 10, 6]},\n"
    "'settings': {'voxel': 1}}\n",

    "{'meshes': [\n"
    "{'file': 'storeys.obj', 'scale': [1, 1, -1], 'position': [0, 0, 4]}],\n"
    "'boxes': [\n"
    "{'min': [1, 0, 1], 'max': [2, 0.25, 2]}],\n"
    "'settings': {'modes': ['fly', 'walk'], 'voxel': 2,\n"
    "'height': [1.5, 3.5], 'step': 0.3, 'slope': 50, 'cell': 0.5, 'layers': 'height'}}\n",

    STOREYS(""),
    STOREYS("'visibility': {}"),
    STOREYS("'grid': {'cell': 3}"),
    YARD(""),
    YARD("'voronoi-visibility': {'clearance': 0.75}"),
    YARD("'waypoint': {'spacing': 3}"),
    YARD("'waypoint': {'points': [[1, 0, 1], [5, 0, 1], [5, 0, 5]], 'edges': [[0, 1], [1, 2]]}"),
    YARD("'navigator': {'unity': 0.5, 'rooms': [[1, 1], [5, 5]]}"),
    YARD("'quadtree': {'cell': 3}"),

    "{'meshes': ['storeys.obj'],\n"
    "'links': [\n"
    "{'from': [1, 3, 1], 'to': [8.5, 1.5, 2], 'one_way': true},\n"
    "{'from': [1, 0, 1], 'to': [1, 3, 3]}],\n"
    "'regions': [\n"
    "{'outline': [[1, 1], [6, 1], [2, 3]], 'heights': [-1, 1], 'cost': 4, 'area': 1}],\n"
    "'settings': {'modes': ['surface'], 'tile': 4, 'max_radius': 1}}\n",

    "{'boxes': [\n"
    "{'min': [0, -1, 0], 'max': [11, 0, 11]},\n"
    "{'min': [5, 0, 2], 'max': [7, 3, 8]}],\n"
    "'settings': {'modes': ['walk'], 'height': [1.5, 2], 'tile': 6}}\n",

    "{'boxes': [\n"
    "{'min': [14, 0, 0], 'max': [17, 20, 6]}],\n"
    "'bounds': {'min': [0, 0, 0], 'max': [80, 24, 8]},\n"
    "'details': [\n"
    "{'min': [1, 1, 1], 'max': [2, 2, 2], 'voxel': 0.5}],\n"
    "'settings': {'modes': ['fly'], 'voxel': 1, 'tile': 16, 'max_radius': 3}}\n"};

// A floor, a ramp to a landing, and a ramp back to a floor above the first.
static const char storeys[] = "v 0 0 0\nv 4 0 0\nv 4 0 2\nv 4 0 4\nv 0 0 4\n"
                              "v 8 1.5 0\nv 8 1.5 1.5\nv 8 1.5 2.5\nv 8 1.5 4\nv 10 1.5 2\n"
                              "v 0 3 0\nv 4 3 0\nv 4 3 2.5\nv 4 3 4\nv 0 3 4\n"
                              "f 1 2 3 4 5\nf 2 6 7 3\nf 6 10 9 8 7\nf 8 9 14 13\n"
                              "f 11 12 13 14 15\n";

static void save_text(const char* path, const char* text) {
    fuzz_save(path, text, strlen(text));
}

void fuzz_save_level(const char* path, const char* text) {
    test_blob copy = test_blob_copy(text, strlen(text));
    for (size_t i = 0; i < copy.size; i++)
        if (copy.bytes[i] == '\'') copy.bytes[i] = '"';
    fuzz_save(path, copy.bytes, copy.size);
    free(copy.bytes);
}

static test_blob bake_seed(const char* path) {
    double patience = fuzz_patience;
    fuzz_patience = 0;
    test_blob blob = fuzz_bake_file(path);
    fuzz_patience = patience;
    FUZZ_REQUIRE(blob.bytes, "%s does not bake: %s", path, fuzz_last_error.message);
    return blob;
}

void fuzz_save_parts(void) {
    if (access("rock.wend", R_OK) == 0) return;
    save_text("storeys.obj", storeys);
    save_text("rock.3dmap", "voxel 3 3 2\n0 0 0\n1 0 0\n1 1 0\n2 2 1\n");
    fuzz_save_level("pod.json", "{'boxes': [{'min': [0, 0, 0], 'max': [2, 1, 1]}]}");
    test_blob rock = bake_seed("rock.3dmap");
    fuzz_save("rock.wend", rock.bytes, rock.size);
    free(rock.bytes);
}

test_blob fuzz_level_blob(size_t index) {
    fuzz_save_parts();
    fuzz_save_level("seed.json", fuzz_levels[index]);
    return bake_seed("seed.json");
}
