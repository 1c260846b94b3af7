// The environment graph of a surface.
#ifndef WENDI_ENVIRONMENT_H
#define WENDI_ENVIRONMENT_H

#include "bake/layers/graph.h"
#include "bake/surface/surface.h"

// In level units. Rounding leaves hairline overlaps, which are not worth a connection. This is a
// little under the 0.001 that is promised, to leave room for rounding on export.
#define WENDI_OVERLAP_TOLERANCE 0.0009

// A vertex for each triangle of a surface that has some, with no marks yet.
wend_status wendi_build_environment(const wendi_bake* bake, const wendi_surface* surface,
                                    bool weighs_length, wendi_layer_graph* graph);

// Sets the marks of such a graph. Triangles that no route joins never share a layer, so their
// overlaps are left unmarked. So are those with a whole band between them, of `band_count` equal
// bands of height.
wend_status wendi_mark_overlaps(const wendi_bake* bake, const wendi_surface* surface,
                                uint32_t band_count, wendi_layer_graph* graph);

// Whether any two triangles with the same label overlap.
wend_status wendi_labels_overlap(const wendi_bake* bake, const wendi_surface* surface,
                                 const uint32_t* labels, bool* do_overlap);

// How many triangles lie over or under a typical one, with itself.
uint32_t wendi_count_storeys(const wendi_surface* surface);

#endif
