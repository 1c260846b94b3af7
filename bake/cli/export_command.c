#include "bake/cli/command.h"
#include "bake/cli/common/files.h"
#include "bake/cli/common/query.h"
#include "bake/cli/writers.h"
#include "runtime/format/level.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Straight from the lattice and with every digit, so that a reader gets the very same surface.
// Leaves out those that only other meshes use, and gives the rest their numbers plus one.
static void write_vertices(const wendi_ground* ground, uint32_t* names, FILE* stream) {
    for (uint32_t corner = 0, count = 0; corner < 3 * ground->floor.triangle_count; corner++) {
        uint32_t vertex = wendi_floor_corner(&ground->floor, corner / 3, corner % 3);
        if (names[vertex]) continue;
        names[vertex] = ++count;
        wendi_exact place = wendi_off_lattice(&ground->record->lattice, ground->up_axis,
                                              wendi_floor_point(&ground->floor, vertex));
        fprintf(stream, "v %.17g %.17g %.17g\n", place.at[0], place.at[1], place.at[2]);
    }
}

static int compare_keys(const void* a, const void* b) {
    uint64_t first = *(const uint64_t*)a, second = *(const uint64_t*)b;
    return (first > second) - (first < second);
}

static void write_faces(const wendi_floor* floor, const uint32_t* names, uint64_t* order,
                        FILE* stream) {
    for (uint32_t i = 0; i < floor->triangle_count; i++)
        order[i] = (uint64_t)wendi_floor_layer(floor, i) << 32 | i;
    qsort(order, floor->triangle_count, sizeof *order, compare_keys);
    uint32_t layer = WENDI_NONE;
    for (uint32_t i = 0; i < floor->triangle_count; i++) {
        wendi_floor_triangle triangle = wendi_floor_triangle_at(floor, (uint32_t)order[i]);
        if (triangle.layer != layer) fprintf(stream, "g layer%" PRIu32 "\n", triangle.layer);
        layer = triangle.layer;
        for (uint32_t k = 0; k < 3; k++) triangle.corners[k] = names[triangle.corners[k]] - 1;
        wendi_write_obj_face(stream, triangle.corners);
    }
}

static wend_status write_floor(const wendi_ground* ground, FILE* stream, wend_error* error) {
    uint32_t* names = calloc(ground->floor.vertex_count, sizeof *names);
    uint64_t* order = calloc(ground->floor.triangle_count, sizeof *order);
    bool has_room = names && order;
    if (has_room) {
        write_vertices(ground, names, stream);
        write_faces(&ground->floor, names, order, stream);
    }
    free(names);
    free(order);
    return has_room ? WEND_OK
                    : WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory to sort the triangles");
}

static void report_rooms(const wendi_ground* ground, json_t* report) {
    wendi_report_count(report, "rooms", ground->rooms[WEND_WALK_NAVIGATOR].count);
    wendi_report_count(report, "crossings", ground->rooms[WEND_WALK_NAVIGATOR].crossing_count);
    wendi_report_real(report, "coverage", ground->graphs[WEND_WALK_NAVIGATOR].record->coverage, 6);
}

// `*count` tells how many of `outputs` were opened, also after a failure.
static wend_status write_files(const wendi_arguments* arguments, const wendi_baked_level* baked,
                               wendi_output outputs[2], size_t* count, wend_error* error) {
    const wendi_ground* ground = &baked->level->ground;
    WENDI_TRY(wendi_require_ground_data(arguments->operands[0], &baked->info, error));
    if (arguments->rooms_file) {
        if (!ground->graphs[WEND_WALK_NAVIGATOR].record)
            return WENDI_FAIL(error, WEND_NOT_BAKED,
                              "%s has no rooms; bake it with --graph navigator",
                              arguments->operands[0]);
        WENDI_TRY(wendi_open_output(arguments, arguments->rooms_file, &outputs[*count], error));
        wendi_write_rooms(ground, outputs[(*count)++].stream);
    }
    if (!arguments->layers_file) return WEND_OK;
    WENDI_TRY(wendi_open_output(arguments, arguments->layers_file, &outputs[*count], error));
    FILE* stream = outputs[(*count)++].stream;
    return write_floor(ground, stream, error);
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
    wend_status status = write_files(arguments, &baked, outputs, &count, error);
    status = wendi_outputs_close(outputs, count, status, error);
    if (status == WEND_OK && rooms) report_rooms(&baked.level->ground, report);
    wendi_report_ground(report, &baked.info);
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
