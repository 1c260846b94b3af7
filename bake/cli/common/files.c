#include "bake/cli/common/files.h"

#include "bake/import/tile_file.h"
#include "platform/os/file.h"

#include <float.h>
#include <inttypes.h>

wend_status wendi_open_output(const wendi_arguments* arguments, const char* path,
                              wendi_output* output, wend_error* error) {
    const char* const inputs[] = {arguments->operands[0], arguments->operands[1],
                                  arguments->scenario, arguments->shown_paths,
                                  arguments->shown_trace};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++)
        if (inputs[i] && wendi_same_file(path, inputs[i]))
            return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                              "writing %s would overwrite the input %s; choose another name", path,
                              inputs[i]);
    return wendi_output_open(path, output, error);
}

wend_status wendi_check_scenario_kind(const char* path, bool is_for_walkers, wend_error* error) {
    if (!wendi_has_extension(path, is_for_walkers ? ".3dscen" : ".walkscen")) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_INPUT, "%s is a scenario for %s", path,
                      is_for_walkers ? "fliers, not walkers" : "walkers, not fliers");
}

wend_status wendi_open_level(const wendi_arguments* arguments, wendi_baked_level* baked,
                             wend_error* error) {
    const char* path = arguments->operands[0];
    wend_status status = arguments->resident
                             ? wendi_tile_file_open(path, arguments->resident, baked, error)
                             : wendi_baked_level_read(path, baked, error);
    if (status == WEND_OK || status == WEND_IO_ERROR || !wendi_is_bake_input_path(path))
        return status;
    return WENDI_FAIL(error, status, "%s is not a baked level; `wend bake` makes one of it", path);
}

void wendi_write_obj_face(FILE* stream, const uint32_t corners[3]) {
    fprintf(stream, "f %" PRIu32 " %" PRIu32 " %" PRIu32 "\n", corners[0] + 1, corners[1] + 1,
            corners[2] + 1);
}

void wendi_write_point(FILE* stream, const wendi_baked_level* baked, wend_vec3 point,
                       char separator) {
    const double* origin = baked->needs.origin;
    // A float's digits, unless a far origin adds its own in front.
    bool is_far = origin[0] != 0 || origin[1] != 0 || origin[2] != 0;
    int32_t digits = is_far ? DBL_DECIMAL_DIG : FLT_DECIMAL_DIG;
    double at[3];
    wendi_from_level(baked, point, at);
    fprintf(stream, "%.*g%c%.*g%c%.*g", digits, at[0], separator, digits, at[1], separator, digits,
            at[2]);
}
