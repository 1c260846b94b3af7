// Counts the items that are out of the runtime's pools. Nothing else in the soak looks inside it.
#ifndef WEND_PERF_SOAK_POOLS_H
#define WEND_PERF_SOAK_POOLS_H

#include <wend/wend.h>

uint64_t squad_items_out(const wend_squad* squad);
uint64_t crowd_items_out(const wend_crowd* crowd);
uint64_t overlay_items_out(const wend_overlay* overlay);
uint64_t world_items_out(const wend_level* level);

#endif
