// Visits the tiles round a point, roughly from the nearest on, in search of the nearest something.
#ifndef WENDI_WORLD_VICINITY_H
#define WENDI_WORLD_VICINITY_H

#include "runtime/world/traveller.h"

typedef struct wendi_vicinity {
    const wendi_traveller* traveller;
    wendi_exact point;
    double reach;       // falls to the nearest find, or tile that is not loaded
    wend_status status; // WEND_NOT_FOUND, or which of those it is
    wendi_cell cell;    // of the visit
    double margin;
    wendi_cell_range range, done;
    uint32_t rings;
} wendi_vicinity;

wendi_vicinity wendi_vicinity_of(const wendi_traveller* traveller, wend_vec3 point, double reach);

// The next loaded tile within reach; the point's own is first. False after the last.
bool wendi_visit_next(wendi_vicinity* self, wendi_visit* visit);

// For something that a tile found within the reach. False if it is no nearer than the last.
static inline bool wendi_note_find(wendi_vicinity* self, double distance) {
    if (self->status != WEND_NOT_FOUND && distance >= self->reach) return false;
    self->reach = distance;
    self->status = WEND_OK;
    return true;
}

#endif
