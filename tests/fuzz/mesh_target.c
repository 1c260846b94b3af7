// Mesh files; the first byte chooses the format.
#include "tests/fuzz/target.h"
#include "tests/support/samples.h"

#include <math.h>

static const char* const paths[] = {"input.obj", "input.ply", "input.stl", "input.gltf",
                                    "input.glb", "input.fbx", "input.dae"};

static bool run(const uint8_t* bytes, size_t size) {
    if (size < 2) return false;
    const char* path = paths[bytes[0] % COUNT_OF(paths)];
    if (strstr(path, ".gl"))
        fuzz_save_confined(path, bytes + 1, size - 1);
    else
        fuzz_save(path, bytes + 1, size - 1);
    wendi_mesh_file file;
    wend_error error = {0};
    wend_status status = wendi_mesh_file_read(path, &file, &error);
    for (uint32_t i = 0; i < file.instances.count; i++) {
        const wendi_mesh_part* part = file.instances.items[i].part;
        for (uint32_t k = 0; k < part->indices.count; k++)
            FUZZ_REQUIRE(part->indices.items[k] < part->vertices.count &&
                             isfinite(part->vertices.items[part->indices.items[k]].at[0]),
                         "a triangle's corner is missing or not finite");
    }
    wendi_mesh_file_free(&file);
    return fuzz_succeeded(status, &error);
}

static void make_seeds(fuzz_seed_fn* take) {
    save_samples();
    for (size_t i = 0; i < SAMPLE_COUNT; i++)
        for (int32_t format = 0; format < COUNT_OF(paths); format++)
            if (strcmp(strchr(samples[i].name, '.'), strchr(paths[format], '.')) == 0)
                fuzz_take_file(take, (uint8_t)format, samples[i].name);
    fuzz_take_text(take, 0,
                   "# concave\no a\nv 0 0 0\nv 4 0 0 1\nv 1 1 0\nv 0 4 \\\n0\nv -1 1 0\nvt 0 0\n"
                   "vn 0 0 1\nf 1/1/1 2/1/1 3//1 -2 -1\nl 1 2\n");
}

const fuzz_target fuzz_mesh = {"mesh", run, make_seeds, fuzz_mutate_text, 60};
