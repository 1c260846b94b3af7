// Draco's decoder, which has only a C++ interface.
#ifndef WENDI_BAKE_IMPORT_MESH_DRACO_H
#define WENDI_BAKE_IMPORT_MESH_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// A mesh of `points` and `triangles`, or NULL if it is damaged or too large.
void* wendi_draco_decode(const char* bytes, size_t size, uint32_t* points, uint32_t* triangles);
void wendi_draco_release(void* mesh);

void wendi_draco_corners(const void* mesh, double* corners);

// Gives `width` numbers for each point. False if the mesh has no such attribute.
bool wendi_draco_attribute(const void* mesh, uint32_t id, uint32_t width, double* values);

#ifdef __cplusplus
}
#endif

#endif
