// Writes a model as binary glTF.
#ifndef WENDI_GENERATE_GLB_H
#define WENDI_GENERATE_GLB_H

#include "bake/generate/model.h"

#include <stdio.h>

// The triangles from `first_painted` on have `material`, a short word; there is at least one before
// them. The model has fewer than 65,536 vertices.
void wendi_glb_write(const wendi_model* model, uint32_t first_painted, const char* material,
                     FILE* stream);

#endif
