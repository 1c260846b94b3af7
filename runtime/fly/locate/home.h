// Finds the cluster of a point where the flier fits, and so which places it can reach.
#ifndef WENDI_FLY_LOCATE_HOME_H
#define WENDI_FLY_LOCATE_HOME_H

#include "runtime/fly/locate/ends.h"

// Takes an end's point and voxel, and sets its anchor, cluster, component and `loose`. False if the
// bake left that space out.
bool wendi_find_home(const wendi_flier* flier, wendi_fly_end* end, wendi_work* work);

// For ends whose components differ. An end may see hubs of several, so this looks for one that both
// have, and gives them homes there. False if there is none.
bool wendi_share_home(const wendi_flier* flier, wendi_fly_end* from, wendi_fly_end* to,
                      wendi_work* work);

#endif
