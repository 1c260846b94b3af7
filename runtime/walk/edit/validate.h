// Checks an edited navmesh, for asserts and tests.
#ifndef WENDI_WALK_EDIT_VALIDATE_H
#define WENDI_WALK_EDIT_VALIDATE_H

#include "runtime/walk/edit/edit.h"

// The first promise of navmesh.h or store.h that is broken, or NULL. It reads the whole navmesh,
// or with `only_changed` the triangles that the last change saved.
const char* wendi_navmesh_fault(const wendi_editor* editor, bool only_changed);

#endif
