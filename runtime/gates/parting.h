// Parts a tile's gates as a flier's volumes and band do, once a leg there has failed. That depends
// on the query, so an overlay cannot do it beforehand as it does for walkers.
//
// Each piece of a face that they leave either has a baked hub or touches their rim, so a gate for
// each arc of that rim misses no way. A search that runs out of places has seen a whole piece of
// the tile's airspace, and the gates that it came to get a label of their own.
#ifndef WENDI_GATES_PARTING_H
#define WENDI_GATES_PARTING_H

#include "runtime/gates/ends.h"
#include "runtime/gates/rim_gates.h"

typedef struct wendi_parting {
    uint8_t* room;
    uint64_t room_bytes, used_bytes;
    wend_fly_context* shut_off; // whose search has run out of places in the tile, or NULL
    wendi_parted_tile* tile;
    wendi_rim_scan scan;
    uint32_t cell;
    uint32_t face, cursor; // that are next to get gates, and a label
    uint32_t label;        // of what `shut_off` has reached
    bool is_new, is_scanning;
} wendi_parting;

void wendi_begin_parting(wendi_parting* self, const wendi_traveller* traveller, uint32_t cell,
                         wend_fly_context* shut_off);

// WEND_OK, WEND_PENDING or WEND_OUT_OF_NODES. The traveller then has the tile, and those of the
// ends that lie in it have their roots.
wend_status wendi_run_parting(wendi_parting* self, wendi_traveller* traveller,
                              const wendi_visit* visit, wendi_gate_end ends[2], wendi_work* work);

// Of a gate, or past the last of the end `end`.
static inline uint32_t wendi_parted_label(const wendi_parted_tile* tile, uint32_t gate,
                                          uint32_t end) {
    return gate < wendi_gate_count(&tile->gates) ? wendi_gate_at(&tile->gates, gate)->node
                                                 : tile->end_labels[end];
}

#endif
