// Reads a caller's wend_filter.
#ifndef WENDI_FILTER_H
#define WENDI_FILTER_H

#include "platform/sized.h"

#include <wend/base.h>

// Zero stands for the default.
static inline bool wendi_is_cost(float cost) {
    return cost == 0 || (cost >= 1 && cost <= 1e6F);
}

static inline bool wendi_read_filter(wend_filter* filter, const wend_filter* given,
                                     float least_cost) {
    if (!wendi_read_sized(filter, sizeof *filter, given)) return false;
    for (uint32_t area = 0; given && area < WEND_MAX_AREAS; area++)
        if (!wendi_is_cost(filter->costs[area]) &&
            !(filter->costs[area] >= least_cost && filter->costs[area] < 1))
            return false;
    return true;
}

#endif
