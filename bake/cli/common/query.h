// From flags to the queries of a flier or a walker.
#ifndef WENDI_BAKE_CLI_COMMON_QUERY_H
#define WENDI_BAKE_CLI_COMMON_QUERY_H

#include "bake/cli/common/blockers.h"
#include "bake/generate/path_finder.h"
#include "bake/import/baked_level.h"

typedef struct wendi_tool_query {
    wendi_baked_level baked;
    wendi_path_finder finder;
    wend_overlay* blockers;
} wendi_tool_query;

wend_status wendi_require_flight_data(const char* path, const wend_level_info* info,
                                      wend_error* error);

wend_status wendi_require_ground_data(const char* path, const wend_level_info* info,
                                      wend_error* error);

// Ground data, and a --nodes and --height that a walker may have.
wend_status wendi_require_walker_search(const wendi_arguments* arguments,
                                        const wend_level_info* info, wend_error* error);

// The ground method that --method names, if the level can serve it.
wend_status wendi_read_walker_method(const wendi_arguments* arguments, const wend_level* level,
                                     uint32_t* method, wend_error* error);

wend_status wendi_require_flier_size(const char* path, const wend_level_info* info, float radius,
                                     wend_error* error);

// For fliers: fails if there is a filter or an obstacle.
wend_status wendi_refuse_ground_flags(const wendi_arguments* arguments, wend_error* error);

// For walkers: fails if there is a margin or an altitude.
wend_status wendi_refuse_flight_flags(const wendi_arguments* arguments, wend_error* error);

// Sets the margin and the band, if the level can serve them.
wend_status wendi_read_flight_flags(const wendi_arguments* arguments,
                                    const wendi_baked_level* baked, wend_fly_options* options,
                                    wend_error* error);

static inline const wend_filter* wendi_filter_of(const wendi_arguments* arguments) {
    return arguments->filter.struct_size ? &arguments->filter : NULL;
}

// Loads the level and checks that it serves the agent. On failure there is nothing to close.
wend_status wendi_tool_query_open(const wendi_arguments* arguments, wendi_tool_query* query,
                                  wend_error* error);

void wendi_tool_query_close(wendi_tool_query* query);

#endif
