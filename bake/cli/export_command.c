#include "bake/cli/command.h"
#include "bake/cli/common/files.h"
#include "bake/cli/common/query.h"
#include "bake/cli/writers.h"
#include "runtime/format/level.h"

#include <string.h>

static void report_rooms(const wendi_ground* ground, json_t* report) {
    wendi_report_count(report, "rooms", ground->rooms[WEND_WALK_NAVIGATOR].count);
    wendi_report_count(report, "crossings", ground->rooms[WEND_WALK_NAVIGATOR].crossing_count);
    wendi_report_real(report, "coverage", ground->graphs[WEND_WALK_NAVIGATOR].record->coverage, 6);
}

// `*count` tells how many of `outputs` were opened, also after a failure.
static wend_status write_files(const wendi_arguments* arguments, const wendi_baked_level* baked,
                               wendi_output outputs[2], size_t* count, wendi_layer_counts* written,
                               wend_error* error) {
    const wendi_ground* ground = &baked->level->ground;
    WENDI_TRY(wendi_require_ground_data(arguments->operands[0], &baked->info, error));
    if (arguments->rooms_file) {
        if (baked->level->world)
            return WENDI_FAIL(error, WEND_NOT_BAKED,
                              "%s is a world, whose tiles' rooms overlap; bake it without --tile",
                              arguments->operands[0]);
        if (!ground->graphs[WEND_WALK_NAVIGATOR].record)
            return WENDI_FAIL(error, WEND_NOT_BAKED,
                              "%s has no rooms; bake it with --graph navigator",
                              arguments->operands[0]);
        WENDI_TRY(wendi_open_output(arguments, arguments->rooms_file, &outputs[*count], error));
        wendi_write_rooms(ground, outputs[(*count)++].stream);
    }
    if (!arguments->layers_file) return WEND_OK;
    WENDI_TRY(wendi_open_output(arguments, arguments->layers_file, &outputs[*count], error));
    return wendi_write_layers(baked->level, outputs[(*count)++].stream, written, error);
}

static wend_status export_level(const wendi_arguments* arguments, json_t* report,
                                wend_error* error) {
    const char *layers = arguments->layers_file, *rooms = arguments->rooms_file;
    if (!layers && !rooms)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "--layers FILE.obj is missing, or else --rooms FILE.json");
    if (layers && rooms && (strcmp(layers, rooms) == 0 || wendi_same_file(layers, rooms)))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "--layers and --rooms name the same file");
    wendi_baked_level baked;
    WENDI_TRY(wendi_open_level(arguments, &baked, error));
    wendi_output outputs[2];
    size_t count = 0;
    wendi_layer_counts written = {0};
    wend_status status = write_files(arguments, &baked, outputs, &count, &written, error);
    status = wendi_outputs_close(outputs, count, status, error);
    if (status == WEND_OK && rooms) report_rooms(&baked.level->ground, report);
    wendi_report_ground(report, &baked.info);
    if (status == WEND_OK && layers) {
        wendi_report_count(report, "floor_triangles", written.triangles);
        wendi_report_count(report, "layers", written.layers);
    }
    wendi_baked_level_free(&baked);
    return status;
}

const wendi_command wendi_command_export = {
    .name = "export",
    .usage = "LEVEL.wend [--layers FILE.obj] [--rooms FILE.json] [FLAGS]",
    .summary = "Write a level's walkable surface as a mesh, or its rooms",
    .details = "Each layer is one group. Triangles face up, in the level's own coordinates.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {&wendi_flag_layers_file, &wendi_flag_rooms_file},
    .run = export_level};
