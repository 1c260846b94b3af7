// What fliers must keep clear of: the level's solids, and the voxels that cover them.
#ifndef WENDI_BAKER_FLIGHT_GEOMETRY_H
#define WENDI_BAKER_FLIGHT_GEOMETRY_H

#include "bake/baker/input.h"
#include "bake/octree/build.h"

// Lists the blocked voxels. Unless those are all the geometry there is, adds the solids to
// `contents`, from where wendi_solids_of gives them to a wendi_flight.
wend_status wendi_bake_geometry(const wendi_bake* bake, const wendi_flight_input* input,
                                const wendi_soup* soup, const wendi_grid_record* grid,
                                wendi_contents* contents, wendi_voxel_list* list);

#endif
