// The "graphs" of a level file, and the --graph flags that add to them.
#ifndef WENDI_IMPORT_GRAPH_SETTINGS_H
#define WENDI_IMPORT_GRAPH_SETTINGS_H

#include "bake/graphs/names.h"
#include "bake/import/common/json.h"

#include <wend/bake.h>

typedef struct wendi_graph_request {
    bool is_wanted;
    float size;          // In baked units; 0 is unset.
    double (*points)[3]; // In the file's units.
    size_t point_count;
    uint32_t (*edges)[2];
    size_t edge_count;
} wendi_graph_request;

typedef struct wendi_graph_requests {
    wendi_graph_request items[WENDI_WALK_METHODS];
    bool has_any;
} wendi_graph_requests;

// The caller frees `graphs`, also after a failure.
wend_status wendi_graph_requests_read(const wendi_json* node, wendi_graph_requests* graphs,
                                      wend_error* error);

// Makes points of the seeds of rooms that were read as two numbers, once the up axis is known.
void wendi_graph_requests_lift(wendi_graph_requests* graphs, uint32_t up_axis, double elevation);

// Adds every graph that either asks for. A flag's size overrides the file's.
wend_status wendi_graph_requests_add(const wendi_graph_requests* filed,
                                     const wendi_graph_requests* flagged, double scale,
                                     wend_baker* baker, wend_error* error);

void wendi_graph_requests_free(wendi_graph_requests* graphs);

#endif
