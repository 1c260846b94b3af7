// The unit and the up axis that a level's meshes declare.
#ifndef WENDI_BAKE_IMPORT_DECLARATIONS_H
#define WENDI_BAKE_IMPORT_DECLARATIONS_H

#include "bake/import/input_state.h"

// These set what the settings leave unset, once the meshes are read and the modes are settled.
wend_status wendi_settle_up_axis(wendi_bake_input* input, wend_error* error);
void wendi_settle_unit(wendi_bake_input* input);

#endif
