// The search for a query that prices no floor, and the channel that it gives. Each stage returns
// WEND_PENDING if its slice ends first.
#ifndef WENDI_WALK_SEARCH_CHANNEL_H
#define WENDI_WALK_SEARCH_CHANNEL_H

#include "runtime/walk/search/state.h"

// Follows wendi_begin_walk_search, and goes on until the goal is found.
wend_status wendi_channel_search(wendi_walk_search* walk);

// Gives the funnel `most_steps` more of the traced steps, or a leap more, from the end of its line.
// Returns whether they are the last.
bool wendi_fill_channel(wendi_walk_search* walk, uint32_t most_steps);

#endif
