// The flags that fill `wendi_arguments.filter`.
#include "bake/cli/common/flags.h"
#include "platform/error.h"

#include <ctype.h>
#include <stdlib.h>

// Returns the rest of the text, or NULL if it does not begin with an area.
static const char* read_area(const char* text, uint32_t* area) {
    char* end = NULL;
    uint64_t number = strtoull(text, &end, 10);
    *area = (uint32_t)number;
    return isdigit((uint8_t)*text) && number < WEND_MAX_AREAS ? end : NULL;
}

static wend_status parse_area_cost(const wendi_flag* flag, const char* text, void* target,
                                   wend_error* error) {
    wend_filter* filter = target;
    uint32_t area = 0;
    double cost = 0;
    const char* rest = read_area(text, &area);
    if (!rest || *rest != '=' || !wendi_flag_read_numbers(rest + 1, 1, &cost) ||
        !(cost <= 1e6 && cost >= 1e-6))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "%s takes an area from 0 to %d and a cost from 1e-6 to 1e6, such as "
                          "2=0.5, not \"%s\"",
                          flag->name, WEND_MAX_AREAS - 1, text);
    filter->struct_size = sizeof *filter;
    filter->costs[area] = (float)cost;
    return WEND_OK;
}

static wend_status parse_closed_area(const wendi_flag* flag, const char* text, void* target,
                                     wend_error* error) {
    wend_filter* filter = target;
    uint32_t area = 0;
    const char* rest = read_area(text, &area);
    if (!rest || *rest)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s takes an area from 0 to %d, not \"%s\"",
                          flag->name, WEND_MAX_AREAS - 1, text);
    filter->struct_size = sizeof *filter;
    filter->closed_areas |= 1U << area;
    return WEND_OK;
}

const wendi_flag wendi_flag_area_cost = {
    .name = "--area-cost",
    .value_name = "AREA=K",
    .help = "for walkers, make an area K times as dear as plain floor; may be repeated",
    .parse = parse_area_cost,
    .offset = offsetof(wendi_arguments, filter)};

const wendi_flag wendi_flag_close_area = {.name = "--close-area",
                                          .value_name = "AREA",
                                          .help = "keep walkers out of an area; may be repeated",
                                          .parse = parse_closed_area,
                                          .offset = offsetof(wendi_arguments, filter)};
