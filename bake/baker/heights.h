// Bakes a ground for each walker height.
#ifndef WENDI_BAKE_BAKER_HEIGHTS_H
#define WENDI_BAKE_BAKER_HEIGHTS_H

#include "bake/baker/input.h"

// `contents` is by height.
wend_status wendi_bake_heights(const wendi_bake* bake, const wendi_ground_input* input,
                               const wendi_soup* soup, wendi_header* header,
                               wendi_contents* contents);

#endif
