#include "bake/cli/writers.h"

#include "bake/cli/common/files.h"
#include "bake/cli/common/progress.h"
#include "bake/cli/common/report.h"
#include "bake/generate/debris.h"

#include <inttypes.h>
#include <string.h>

typedef struct field_writer {
    const char* level_path;
    wendi_kit kit;
    char paths[WENDI_MAX_KIT_PIECES][WENDI_PATH_BYTES];
    wendi_output outputs[1 + WENDI_MAX_KIT_PIECES]; // The level file, then its prefabs.
    size_t output_count;
} field_writer;

// Sets the prefab's path to such as LEVEL-wreck-2.wend.
static wend_status name_prefab(field_writer* writer, uint32_t index, wend_error* error) {
    int32_t length = snprintf(writer->paths[index], WENDI_PATH_BYTES, "%.*s-%s-%" PRIu32 ".wend",
                              (int32_t)wendi_stem_length(writer->level_path), writer->level_path,
                              writer->kit.pieces[index].is_wreck ? "wreck" : "asteroid", index + 1);
    if (length < WENDI_PATH_BYTES) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the name after -o is too long");
}

static wend_status open_next(field_writer* writer, const char* path, FILE** stream,
                             wend_error* error) {
    WENDI_TRY(wendi_output_open(path, &writer->outputs[writer->output_count], error));
    *stream = writer->outputs[writer->output_count++].stream;
    return WEND_OK;
}

static wend_status write_prefab(field_writer* writer, uint32_t index, wend_baker* baker,
                                wend_error* error) {
    const void* blob = NULL;
    size_t bytes = 0;
    FILE* stream = NULL;
    WENDI_TRY(open_next(writer, writer->paths[index], &stream, error));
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

static wend_status write_placement(const char* path, const wendi_piece* piece, FILE* stream,
                                   wend_error* error) {
    const char* name = wendi_file_name(path);
    json_t* quoted = strchr(name, '\\') ? NULL : json_string(name);
    if (!quoted)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "a level file cannot name %s; use UTF-8 with no backslash", name);
    fputs("\n    {\"file\": ", stream);
    json_dumpf(quoted, stream, JSON_ENCODE_ANY);
    json_decref(quoted);
    double transform[12];
    wendi_kit_transform(piece, transform);
    for (size_t i = 0; i < 12; i++)
        fprintf(stream, "%s%.9g", i ? ", " : ", \"matrix\": [", transform[i]);
    fputs("]}", stream);
    return WEND_OK;
}

static wend_status write_level(const wendi_arguments* arguments, const wendi_debris* debris,
                               field_writer* writer, wend_error* error) {
    FILE* stream = NULL;
    WENDI_TRY(open_next(writer, writer->level_path, &stream, error));
    uint32_t size = arguments->size;
    uint64_t seed = ~arguments->seed; // apart from the draws that scattered the field
    fprintf(stream,
            "{\n  \"settings\": {\"voxel\": 1},\n  \"bounds\": {\"min\": [0, 0, 0], \"max\": "
            "[%" PRIu32 ", %" PRIu32 ", %" PRIu32 "]},\n  \"prefabs\": [",
            size, size, size);
    for (uint32_t i = 0; i < debris->piece_count; i++) {
        const wendi_piece* piece = &debris->pieces[i];
        if (i > 0) fputc(',', stream);
        uint32_t prefab = wendi_kit_choose(&writer->kit, piece, &seed);
        WENDI_TRY(name_prefab(writer, prefab, error));
        WENDI_TRY(write_placement(writer->paths[prefab], piece, stream, error));
    }
    fputs("\n  ]\n}\n", stream);
    return write_prefabs(writer, error);
}

wend_status wendi_write_prefab_field(const wendi_arguments* arguments, json_t* report,
                                     wend_error* error) {
    wendi_debris debris;
    WENDI_TRY(wendi_debris_scatter(arguments->size, arguments->seed, &debris, error));
    field_writer writer = {.level_path = arguments->output};
    wend_status status = write_level(arguments, &debris, &writer, error);
    status = wendi_outputs_close(writer.outputs, writer.output_count, status, error);
    if (status == WEND_OK) {
        wendi_report_count(report, "asteroids", debris.piece_count - debris.wreck_count);
        wendi_report_count(report, "wrecks", debris.wreck_count);
        wendi_report_count(report, "prefabs", writer.kit.piece_count);
    }
    wendi_debris_free(&debris);
    return status;
}
