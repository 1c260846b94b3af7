// Mesh files; the first byte chooses the format. Wend checks all of an OBJ, PLY or STL, so those go
// on through Assimp. Of the others only Wend's own step runs.
#include "bake/import/mesh/source.h"
#include "tests/fuzz/target.h"
#include "tests/support/samples.h"

#include <math.h>

static const struct {
    const char* path;
    wendi_prepare_fn* prepare;
} formats[] = {{"input.obj", NULL},
               {"input.ply", NULL},
               {"input.stl", NULL},
               {"input.gltf", wendi_gltf_prepare},
               {"input.glb", wendi_gltf_prepare},
               {"input.fbx", wendi_fbx_prepare},
               {"input.dae", wendi_collada_prepare}};

static wend_status check_mesh(const wend_mesh_def* mesh, void* user, wend_error* error) {
    (void)user, (void)error;
    const wend_vec3* vertices = mesh->vertices;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        FUZZ_REQUIRE(mesh->indices[i] < mesh->vertex_count &&
                         isfinite(vertices[mesh->indices[i]].x),
                     "a triangle's corner is missing or not finite");
    return WEND_OK;
}

static bool run(const uint8_t* bytes, size_t size) {
    if (size < 2) return false;
    size_t format = bytes[0] % COUNT_OF(formats);
    wendi_prepare_fn* prepare = formats[format].prepare;
    wendi_mesh_file file = {0};
    wendi_mesh_source source = {.path = formats[format].path, .result = &file};
    wend_error error = {0};
    wend_status status = WEND_OK;
    if (prepare == wendi_gltf_prepare) {
        fuzz_save_confined(source.path, bytes + 1, size - 1);
    } else {
        fuzz_save(source.path, bytes + 1, size - 1);
    }
    if (prepare) {
        status = wendi_file_read(source.path, &source.file, &error);
        if (status == WEND_OK) status = prepare(&source, &error);
        free(source.file.bytes);
    } else {
        status = wendi_mesh_file_read(source.path, &file, &error);
        wendi_mesh_file_visit(&file, NULL, check_mesh, NULL, NULL);
    }
    wendi_mesh_file_free(&file);
    return fuzz_succeeded(status, &error);
}

static void make_seeds(fuzz_seed_fn* take) {
    save_samples();
    for (size_t i = 0; i < SAMPLE_COUNT; i++)
        for (int32_t format = 0; format < COUNT_OF(formats); format++)
            if (strcmp(strchr(samples[i].name, '.'), strchr(formats[format].path, '.')) == 0)
                fuzz_take_file(take, (uint8_t)format, samples[i].name);
    fuzz_take_text(take, 0,
                   "# concave\no a\nv 0 0 0\nv 4 0 0 1\nv 1 1 0\nv 0 4 \\\n0\nv -1 1 0\nvt 0 0\n"
                   "vn 0 0 1\nf 1/1/1 2/1/1 3//1 -2 -1\nl 1 2\n");
}

const fuzz_target fuzz_mesh = {"mesh", run, make_seeds, fuzz_mutate_text, 60};
