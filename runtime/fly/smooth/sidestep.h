// Bends a route round small volumes in open air, which is much cheaper than a search.
#ifndef WENDI_FLY_SMOOTH_SIDESTEP_H
#define WENDI_FLY_SMOOTH_SIDESTEP_H

#include "runtime/fly/smooth/polyline.h"
#include "runtime/fly/trace/sight.h"

// True if the route now meets no closed volume of `sight->air`. After false it is of no use.
bool wendi_sidestep(wendi_polyline* route, wendi_sight* sight);

#endif
