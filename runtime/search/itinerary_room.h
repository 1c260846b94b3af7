// Where a context keeps a search among pieces between its slices. That uses the rest of the context
// for each leg, so it works on a copy of this.
#ifndef WENDI_SEARCH_ITINERARY_ROOM_H
#define WENDI_SEARCH_ITINERARY_ROOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct wendi_itinerary_room {
    bool is_used;
    uint8_t bytes[1663];
} wendi_itinerary_room;

#endif
