// Validates a graph of clusters or of regions.
#ifndef WENDI_FORMAT_FLIGHT_CLUSTER_CHECK_H
#define WENDI_FORMAT_FLIGHT_CLUSTER_CHECK_H

#include "runtime/format/flight/clusters.h"
#include "runtime/format/blob/slice.h"

wend_status wendi_graph_check(const wendi_cluster_graph* graph, const int32_t counts[3],
                              uint32_t region_count, wendi_slice* slice, wend_error* error);

#endif
