#include "bake/cli/writers.h"

#include "bake/cli/common/progress.h"
#include "bake/cli/common/report.h"
#include "bake/cli/level_writer.h"
#include "bake/generate/glb.h"
#include "bake/generate/terrain.h"

#include <inttypes.h>
#include <math.h>

#define ROAD_MATERIAL "road"
#define ROAD_AREA "1"

enum { SKY = 24 }; // over the highest ground: a house, and headroom on its roof

typedef struct terrain_writer {
    wendi_level_writer level;
    wendi_landscape land;
    uint32_t chunks_per_side;
    uint32_t structure_triangles[WENDI_STRUCTURE_COUNT];
    uint64_t triangle_count, house_count, bridge_count;
    float lowest, highest;
} terrain_writer;

static wendi_side_name structure_name(uint32_t structure) {
    wendi_side_name name = {"bridge.glb"};
    if (structure != WENDI_BRIDGE)
        snprintf(name.ending, sizeof name.ending, "house-%" PRIu32 ".glb", structure + 1);
    return name;
}

// Frees the model.
static wend_status write_model(terrain_writer* writer, wendi_side_name name, wendi_model* model,
                               uint32_t first_road, wend_error* error) {
    FILE* stream = NULL;
    wend_status status = wendi_level_writer_open_side(&writer->level, name, &stream, error);
    if (status == WEND_OK) wendi_glb_write(model, first_road, ROAD_MATERIAL, stream);
    wendi_model_free(model);
    return status;
}

static wend_status write_structure(terrain_writer* writer, uint32_t structure, wend_error* error) {
    wendi_model model;
    WENDI_TRY(wendi_structure_generate(&writer->land, structure, &model, error));
    writer->structure_triangles[structure] = model.triangle_count;
    return write_model(writer, structure_name(structure), &model, model.triangle_count, error);
}

static wend_status write_placement(terrain_writer* writer, const wendi_placed_structure* placed,
                                   wend_error* error) {
    bool is_bridge = placed->structure == WENDI_BRIDGE;
    WENDI_TRY(
        wendi_level_writer_begin_entry(&writer->level, structure_name(placed->structure), error));
    fprintf(writer->level.stream,
            ", \"matrix\": [%.9g, 0, %.9g, %.12g, 0, 1, 0, %.12g, %.9g, 0, %.9g, %.12g]%s}",
            placed->cosine, placed->sine, (double)placed->position.x, (double)placed->position.y,
            0 - placed->sine, placed->cosine, (double)placed->position.z,
            is_bridge ? ", \"area\": " ROAD_AREA : "");
    writer->triangle_count += writer->structure_triangles[placed->structure];
    writer->bridge_count += is_bridge;
    writer->house_count += !is_bridge;
    return WEND_OK;
}

static wend_status write_chunk(terrain_writer* writer, uint32_t column, uint32_t row,
                               wend_error* error) {
    wendi_terrain_chunk chunk;
    WENDI_TRY(wendi_chunk_generate(&writer->land, (int32_t)column * WENDI_CHUNK_SIDE,
                                   (int32_t)row * WENDI_CHUNK_SIDE, &chunk, error));
    wend_vec3 low, high;
    wendi_model_bounds(&chunk.model, &low, &high);
    writer->lowest = fminf(writer->lowest, low.y);
    writer->highest = fmaxf(writer->highest, high.y);
    writer->triangle_count += chunk.model.triangle_count;
    wendi_side_name name;
    snprintf(name.ending, sizeof name.ending, "ground-%" PRIu32 "-%" PRIu32 ".glb", column, row);
    WENDI_TRY(write_model(writer, name, &chunk.model, chunk.first_road, error));
    WENDI_TRY(wendi_level_writer_begin_entry(&writer->level, name, error));
    fprintf(writer->level.stream, ", \"position\": [%" PRId32 ", 0, %" PRId32 "]}", chunk.x,
            chunk.z);
    for (uint32_t i = 0; i < chunk.structure_count; i++)
        WENDI_TRY(write_placement(writer, &chunk.structures[i], error));
    return WEND_OK;
}

static wend_status write_level(terrain_writer* writer, wend_error* error) {
    for (uint32_t i = 0; i < WENDI_STRUCTURE_COUNT; i++)
        WENDI_TRY(write_structure(writer, i, error));
    FILE* stream = writer->level.stream;
    fputs("{\n  \"materials\": {\"" ROAD_MATERIAL "\": " ROAD_AREA "},\n  \"meshes\": [", stream);
    uint32_t side = writer->chunks_per_side;
    wendi_progress progress = wendi_progress_begin();
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < side * side && status == WEND_OK; i++) {
        wendi_progress_show("writing terrain", (float)i / (float)(side * side), &progress);
        status = write_chunk(writer, i % side, i / side, error);
    }
    wendi_progress_end(&progress);
    fprintf(stream,
            "\n  ],\n  \"bounds\": {\"min\": [0, %g, 0], \"max\": [%" PRId32 ", %g, %" PRId32
            "]}\n}\n",
            floor((double)writer->lowest) - 1, writer->land.size,
            ceil((double)writer->highest) + SKY, writer->land.size);
    return status;
}

wend_status wendi_write_terrain(const wendi_arguments* arguments, json_t* report,
                                wend_error* error) {
    uint32_t side = (arguments->size + WENDI_CHUNK_SIDE - 1) / WENDI_CHUNK_SIDE;
    terrain_writer writer = {.land = {(int32_t)arguments->size, arguments->seed},
                             .chunks_per_side = side,
                             .lowest = INFINITY,
                             .highest = -INFINITY};
    wend_status status = wendi_level_writer_open(
        arguments->output, WENDI_STRUCTURE_COUNT + side * side, &writer.level, error);
    if (status == WEND_OK) status = write_level(&writer, error);
    WENDI_TRY(wendi_level_writer_close(&writer.level, status, error));
    wendi_report_count(report, "triangles", writer.triangle_count);
    wendi_report_count(report, "chunks", side * side);
    wendi_report_count(report, "houses", writer.house_count);
    wendi_report_count(report, "bridges", writer.bridge_count);
    return WEND_OK;
}
