// The page holds positions as whole steps from the level's least corner: they pack well, and stay
// exact however far from zero the level lies.
#ifndef WENDI_VIEWER_LATTICE_H
#define WENDI_VIEWER_LATTICE_H

#include "bake/import/baked_level.h"
#include "bake/import/common/text.h"

typedef struct wendi_page_lattice {
    double corner[3]; // in the input's own coordinates
    double extent[3];
    double step;
} wendi_page_lattice;

wendi_page_lattice wendi_lattice_of(const wendi_baked_level* baked);

// The three steps of a point as queries have it.
void wendi_lattice_place(const wendi_page_lattice* lattice, const wendi_baked_level* baked,
                         wend_vec3 point, int32_t* steps);

// The steps of a field of the current line.
wend_status wendi_lattice_read(const wendi_page_lattice* lattice, uint32_t axis,
                               const wendi_text* text, size_t field, int32_t* steps,
                               wend_error* error);

#endif
