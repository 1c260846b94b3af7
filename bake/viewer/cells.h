// A text's current line, split again: at another separator, or into more fields than it keeps.
#ifndef WENDI_VIEWER_CELLS_H
#define WENDI_VIEWER_CELLS_H

#include "bake/import/common/text.h"

typedef struct wendi_cells {
    const char* at; // NULL after the last
    const char* end;
    char separator; // A space stands for any run of spaces and tabs.
} wendi_cells;

wendi_cells wendi_cells_of(const wendi_text* text, char separator);

// The next cell, without blanks or quotes round it. False after the last.
bool wendi_cells_next(wendi_cells* cells, wendi_field* cell);

#endif
