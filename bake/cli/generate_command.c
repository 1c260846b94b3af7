#include "bake/cli/command.h"
#include "bake/cli/common/files.h"
#include "bake/cli/common/progress.h"
#include "bake/cli/writers.h"
#include "bake/generate/building.h"
#include "bake/generate/debris.h"

#include <inttypes.h>
#include <string.h>

typedef struct map_writer {
    FILE* stream;
    uint64_t voxel_count;
} map_writer;

static void write_voxel(wend_voxel voxel, void* user) {
    map_writer* writer = user;
    fprintf(writer->stream, "%" PRIu32 " %" PRIu32 " %" PRIu32 "\n", voxel.x, voxel.y, voxel.z);
    writer->voxel_count++;
}

static wend_status write_debris(const wendi_arguments* arguments, FILE* stream, json_t* report,
                                wend_error* error) {
    uint32_t size = arguments->size;
    wendi_debris debris;
    WENDI_TRY(wendi_debris_scatter(size, arguments->seed, &debris, error));
    fprintf(stream, "voxel %" PRIu32 " %" PRIu32 " %" PRIu32 "\n", size, size, size);
    map_writer writer = {.stream = stream};
    wendi_progress progress = wendi_progress_begin();
    for (uint32_t i = 0; i < debris.piece_count && !ferror(stream); i++) {
        wendi_progress_show("writing debris", (float)i / (float)debris.piece_count, &progress);
        wendi_piece_voxels(&debris.pieces[i], write_voxel, &writer);
    }
    wendi_progress_end(&progress);
    wendi_report_count(report, "asteroids", debris.piece_count - debris.wreck_count);
    wendi_report_count(report, "wrecks", debris.wreck_count);
    wendi_report_count(report, "blocked_voxels", writer.voxel_count);
    wendi_debris_free(&debris);
    return WEND_OK;
}

static wend_status write_building(const wendi_arguments* arguments, FILE* stream, json_t* report,
                                  wend_error* error) {
    wendi_building building;
    wendi_building_def def = {arguments->storeys, arguments->rooms, arguments->seed};
    WENDI_TRY(wendi_building_generate(def, &building, error));
    for (const wend_vec3* at = building.vertices; at < building.vertices + building.vertex_count;
         at++)
        fprintf(stream, "v %.9g %.9g %.9g\n", (double)at->x, (double)at->y, (double)at->z);
    for (uint32_t i = 0; i < building.triangle_count; i++)
        wendi_write_obj_face(stream, &building.indices[3 * i]);
    wendi_report_count(report, "storeys", building.def.storeys);
    wendi_report_count(report, "rooms", 2 * building.def.rooms * building.def.storeys);
    wendi_report_count(report, "triangles", building.triangle_count);
    wendi_building_free(&building);
    return WEND_OK;
}

static wend_status check_flags(const wendi_arguments* arguments, bool is_debris,
                               wend_error* error) {
    if (is_debris && !arguments->size)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "--size VOXELS is missing");
    if (is_debris ? arguments->storeys || arguments->rooms : arguments->size)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "debris takes --size, and a building takes --storeys and --rooms");
    if (wendi_has_extension(arguments->output, is_debris ? ".3dmap" : ".obj") ||
        (is_debris && wendi_has_extension(arguments->output, ".json")))
        return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "-o must name a %s file, not %s",
                      is_debris ? ".3dmap or .json" : ".obj", arguments->output);
}

static wend_status generate(const wendi_arguments* arguments, json_t* report, wend_error* error) {
    const char* kind = arguments->operands[0];
    bool is_debris = strcmp(kind, "debris") == 0;
    if (!is_debris && strcmp(kind, "building") != 0)
        return wendi_unknown_word("kind of level", kind, "debris or building", error);
    WENDI_TRY(check_flags(arguments, is_debris, error));
    if (wendi_has_extension(arguments->output, ".json"))
        return wendi_write_prefab_field(arguments, report, error);
    wendi_output output;
    WENDI_TRY(wendi_output_open(arguments->output, &output, error));
    wend_status status =
        (is_debris ? write_debris : write_building)(arguments, output.stream, report, error);
    return wendi_output_close(&output, status, error);
}

const wendi_command wendi_command_generate = {
    .name = "generate",
    .usage = "KIND -o FILE [FLAGS]",
    .summary = "Make a level to try things on",
    .details = "debris is a cube of space with asteroids and hollow wrecks, of --size: a .3dmap,\n"
               "or a .json level file with its prefabs beside it.\n"
               "building has rooms, stairs and a spiral ramp: an .obj, in metres, with y up.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {&wendi_flag_output, &wendi_flag_size, &wendi_flag_storeys, &wendi_flag_rooms,
              &wendi_flag_seed},
    .required_flags = 1,
    .run = generate};
