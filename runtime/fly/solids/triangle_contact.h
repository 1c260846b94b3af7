// Where a moving sphere first touches a triangle, exactly. Touching counts as a hit.
#ifndef WENDI_FLY_SOLIDS_TRIANGLE_CONTACT_H
#define WENDI_FLY_SOLIDS_TRIANGLE_CONTACT_H

#include "platform/triangle.h"
#include "runtime/fly/volumes/contact.h"

// The fraction at which it does, or infinity. The radius must be more than rounding, so that no
// ray slips between two triangles.
double wendi_triangle_contact(const wendi_segment* way, double radius,
                              const wendi_triangle* triangle);

#endif
