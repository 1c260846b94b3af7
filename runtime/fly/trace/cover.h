// Whether a flier is out of sight.
#ifndef WENDI_FLY_TRACE_COVER_H
#define WENDI_FLY_TRACE_COVER_H

#include "runtime/fly/trace/flier.h"

// Whether walls and solid volumes hide all of the flier's sphere from `eye`. It casts rings of
// exact rays, half a voxel or an eighth of the radius apart, so a narrower chink may go unseen.
bool wendi_is_covered(const wendi_flier* flier, wendi_exact centre, wendi_exact eye,
                      wendi_work* work);

#endif
