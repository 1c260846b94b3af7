#include "bake/cli/common/blockers.h"

#include <string.h>

enum { SPHERE_NUMBERS = 4, CAPSULE_NUMBERS = 7 };

static wend_status parse_blocker(const wendi_flag* flag, const char* text, void* target,
                                 wend_error* error) {
    wendi_blocker_list* list = target;
    if (list->count == WENDI_MAX_BLOCKERS)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s may be given at most %d times", flag->name,
                          WENDI_MAX_BLOCKERS);
    double* numbers = list->capsules[list->count++];
    if (wendi_flag_read_numbers(text, CAPSULE_NUMBERS, numbers)) return WEND_OK;
    if (!wendi_flag_read_numbers(text, SPHERE_NUMBERS, numbers))
        return wendi_flag_bad_value(flag, "a centre and a radius, or two ends and a radius", text,
                                    error);
    numbers[6] = numbers[3];
    memcpy(numbers + 3, numbers, 3 * sizeof *numbers);
    return WEND_OK;
}

const wendi_flag wendi_flag_blocker = {
    .name = "--blocker",
    .value_name = "X,Y,Z,R",
    .help = "add a solid ball for fliers, or with X,Y,Z,X,Y,Z,R a capsule; may be repeated",
    .parse = parse_blocker,
    .offset = offsetof(wendi_arguments, blockers)};

wend_status wendi_make_blockers(const wendi_arguments* arguments, const wendi_baked_level* baked,
                                wend_overlay** overlay, wend_error* error) {
    *overlay = NULL;
    if (arguments->blockers.count == 0) return WEND_OK;
    wend_overlay_def pools = {.struct_size = sizeof pools, .max_volumes = WENDI_MAX_BLOCKERS};
    WENDI_TRY(wend_host_create_overlay(NULL, baked->level, &pools, overlay, error));
    for (uint32_t i = 0; i < arguments->blockers.count; i++) {
        const double* numbers = arguments->blockers.capsules[i];
        wend_volume_def def = {.struct_size = sizeof def,
                               .shape = WEND_VOLUME_CAPSULE,
                               .position = wendi_level_point(baked, numbers),
                               .end = wendi_level_point(baked, numbers + 3),
                               .radius = (float)numbers[6]};
        WENDI_TRY(wend_overlay_add_volume(baked->level, *overlay, &def, &(wend_handle){0}, error));
    }
    return WEND_OK;
}
