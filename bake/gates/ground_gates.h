// A walker's gates: the basins of clearance along the lines where its floors leave the cell.
#ifndef WENDI_BAKE_GATES_GROUND_GATES_H
#define WENDI_BAKE_GATES_GROUND_GATES_H

#include "bake/gates/draft.h"

void wendi_find_ground_gates(wendi_gate_draft* draft, uint32_t face);

// Adds a gate if the link leaves the cell. False if an end that is in the cell has no floor.
bool wendi_find_link_gate(wendi_gate_draft* draft, const wend_link_def* link);

#endif
