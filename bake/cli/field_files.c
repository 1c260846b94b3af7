#include "bake/cli/writers.h"

#include "bake/cli/common/progress.h"
#include "bake/cli/common/report.h"
#include "bake/cli/level_writer.h"
#include "bake/generate/debris.h"

#include <inttypes.h>

typedef struct field_writer {
    wendi_level_writer level;
    wendi_kit kit;
} field_writer;

static wendi_side_name prefab_name(const wendi_kit* kit, uint32_t index) {
    wendi_side_name name;
    snprintf(name.ending, sizeof name.ending, "%s-%" PRIu32 ".wend",
             kit->pieces[index].is_wreck ? "wreck" : "asteroid", index + 1);
    return name;
}

static wend_status write_prefab(field_writer* writer, uint32_t index, wend_baker* baker,
                                wend_error* error) {
    const void* blob = NULL;
    size_t bytes = 0;
    FILE* stream = NULL;
    WENDI_TRY(wendi_level_writer_open_side(&writer->level, prefab_name(&writer->kit, index),
                                           &stream, error));
    WENDI_TRY(wendi_kit_piece_add(&writer->kit.pieces[index], baker, error));
    WENDI_TRY(wend_baker_bake(baker, &blob, &bytes, error));
    fwrite(blob, 1, bytes, stream);
    return WEND_OK;
}

static wend_status write_prefabs(field_writer* writer, wend_error* error) {
    wendi_progress progress = wendi_progress_begin();
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < writer->kit.piece_count && status == WEND_OK; i++) {
        wendi_progress_show("baking prefabs", (float)i / (float)writer->kit.piece_count, &progress);
        wend_baker* baker = NULL;
        status = wend_baker_create(NULL, &baker, error);
        if (status == WEND_OK) status = write_prefab(writer, i, baker, error);
        wend_baker_destroy(baker);
    }
    wendi_progress_end(&progress);
    return status;
}

static void write_matrix(const wendi_piece* piece, FILE* stream) {
    double transform[12];
    wendi_kit_transform(piece, transform);
    for (size_t i = 0; i < 12; i++)
        fprintf(stream, "%s%.9g", i ? ", " : ", \"matrix\": [", transform[i]);
    fputs("]}", stream);
}

static wend_status write_level(const wendi_arguments* arguments, const wendi_debris* debris,
                               field_writer* writer, wend_error* error) {
    FILE* stream = writer->level.stream;
    uint32_t size = arguments->size;
    uint64_t seed = ~arguments->seed; // apart from the draws that scattered the field
    fprintf(stream,
            "{\n  \"settings\": {\"voxel\": 1},\n  \"bounds\": {\"min\": [0, 0, 0], \"max\": "
            "[%" PRIu32 ", %" PRIu32 ", %" PRIu32 "]},\n  \"prefabs\": [",
            size, size, size);
    for (uint32_t i = 0; i < debris->piece_count; i++) {
        const wendi_piece* piece = &debris->pieces[i];
        uint32_t prefab = wendi_kit_choose(&writer->kit, piece, &seed);
        WENDI_TRY(wendi_level_writer_begin_entry(&writer->level, prefab_name(&writer->kit, prefab),
                                                 error));
        write_matrix(piece, stream);
    }
    fputs("\n  ]\n}\n", stream);
    return write_prefabs(writer, error);
}

wend_status wendi_write_prefab_field(const wendi_arguments* arguments, json_t* report,
                                     wend_error* error) {
    wendi_debris debris;
    WENDI_TRY(wendi_debris_scatter(arguments->size, arguments->seed, &debris, error));
    field_writer writer = {0};
    wend_status status =
        wendi_level_writer_open(arguments->output, WENDI_MAX_KIT_PIECES, &writer.level, error);
    if (status == WEND_OK) status = write_level(arguments, &debris, &writer, error);
    status = wendi_level_writer_close(&writer.level, status, error);
    if (status == WEND_OK) {
        wendi_report_count(report, "asteroids", debris.piece_count - debris.wreck_count);
        wendi_report_count(report, "wrecks", debris.wreck_count);
        wendi_report_count(report, "prefabs", writer.kit.piece_count);
    }
    wendi_debris_free(&debris);
    return status;
}
