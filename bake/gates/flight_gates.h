// A flier's gates: the basins of clearance on a face of the cell, at the voxels that it cuts.
#ifndef WENDI_BAKE_GATES_FLIGHT_GATES_H
#define WENDI_BAKE_GATES_FLIGHT_GATES_H

#include "bake/gates/draft.h"

void wendi_find_flight_gates(wendi_gate_draft* draft, uint32_t face);

#endif
