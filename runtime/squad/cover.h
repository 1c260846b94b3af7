// Whether a flier is out of sight.
#ifndef WENDI_SQUAD_COVER_H
#define WENDI_SQUAD_COVER_H

#include "runtime/squad/lookout.h"

// Whether walls and solid volumes hide all of a flier's sphere from `eye`. It casts rings of
// exact rays, half a voxel or an eighth of the radius apart, so a narrower chink may go unseen.
// `view` is from wendi_fork_eye.
bool wendi_is_covered(wendi_air_lookout* view, double radius, wendi_exact centre, wendi_exact eye);

#endif
