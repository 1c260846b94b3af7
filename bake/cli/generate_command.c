#include "bake/cli/command.h"
#include "bake/cli/common/files.h"
#include "bake/cli/common/progress.h"
#include "bake/cli/writers.h"
#include "bake/generate/building.h"
#include "bake/generate/debris.h"
#include "bake/generate/terrain.h"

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
    for (const wend_vec3* at = building.model.vertices;
         at < building.model.vertices + building.model.vertex_count; at++)
        fprintf(stream, "v %.9g %.9g %.9g\n", (double)at->x, (double)at->y, (double)at->z);
    for (uint32_t i = 0; i < building.model.triangle_count; i++)
        wendi_write_obj_face(stream, &building.model.indices[3 * i]);
    wendi_report_count(report, "storeys", building.def.storeys);
    wendi_report_count(report, "rooms", 2 * building.def.rooms * building.def.storeys);
    wendi_report_count(report, "triangles", building.model.triangle_count);
    wendi_building_free(&building);
    return WEND_OK;
}

typedef wend_status stream_writer(const wendi_arguments* arguments, FILE* stream, json_t* report,
                                  wend_error* error);

typedef struct level_kind {
    const char* name;
    const char* size_unit; // NULL if it takes --storeys and --rooms instead.
    uint32_t least_size, most_size;
    const char* extensions;
    const char* extension; // of the one file that `write` fills, if any
    stream_writer* write;
    wend_status (*write_level_file)(const wendi_arguments*, json_t*, wend_error*);
} level_kind;

static const level_kind kinds[] = {
    {"debris", "VOXELS", WENDI_MIN_DEBRIS_SIZE, WEND_MAX_VOXELS_PER_SIDE, ".3dmap or .json",
     ".3dmap", write_debris, wendi_write_prefab_field},
    {"building", NULL, 0, 0, ".obj", ".obj", write_building, NULL},
    {"terrain", "METRES", WENDI_MIN_TERRAIN_SIZE, WENDI_MAX_TERRAIN_SIZE, ".json", NULL, NULL,
     wendi_write_terrain}};

static wend_status check_flags(const wendi_arguments* arguments, const level_kind* kind,
                               wend_error* error) {
    if (kind->size_unit && !arguments->size)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "--size %s is missing", kind->size_unit);
    if (kind->size_unit ? arguments->storeys || arguments->rooms : arguments->size)
        return WENDI_FAIL(
            error, WEND_BAD_ARGUMENT,
            "debris and terrain take --size, and a building takes --storeys and --rooms");
    if (arguments->size < kind->least_size || arguments->size > kind->most_size)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s takes a --size from %u to %u, not %u",
                          kind->name, kind->least_size, kind->most_size, arguments->size);
    return WEND_OK;
}

static wend_status write_kind(const wendi_arguments* arguments, const level_kind* kind,
                              json_t* report, wend_error* error) {
    WENDI_TRY(check_flags(arguments, kind, error));
    if (kind->write_level_file && wendi_has_extension(arguments->output, ".json"))
        return kind->write_level_file(arguments, report, error);
    if (!kind->write || !wendi_has_extension(arguments->output, kind->extension))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "-o must name a %s file, not %s",
                          kind->extensions, arguments->output);
    wendi_output output;
    WENDI_TRY(wendi_output_open(arguments->output, &output, error));
    return wendi_output_close(&output, kind->write(arguments, output.stream, report, error), error);
}

static wend_status generate(const wendi_arguments* arguments, json_t* report, wend_error* error) {
    const char* name = arguments->operands[0];
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strcmp(name, kinds[i].name) == 0)
            return write_kind(arguments, &kinds[i], report, error);
    return wendi_unknown_word("kind of level", name, "debris, building or terrain", error);
}

const wendi_command wendi_command_generate = {
    .name = "generate",
    .usage = "KIND -o FILE [FLAGS]",
    .summary = "Make a level to try things on",
    .details = "debris is a cube of space with asteroids and hollow wrecks, of --size: a .3dmap,\n"
               "or a .json level file with its prefabs beside it.\n"
               "building has rooms, stairs and a spiral ramp: an .obj, in metres, with y up.\n"
               "terrain has hills, rivers, roads and villages, of --size metres: a .json level\n"
               "file with its meshes beside it.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {&wendi_flag_output, &wendi_flag_size, &wendi_flag_storeys, &wendi_flag_rooms,
              &wendi_flag_seed},
    .required_flags = 1,
    .run = generate};
