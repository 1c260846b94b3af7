// Measures how far the ways between a tile's gates are from straight.
#ifndef WENDI_BAKE_GATES_DETOURS_H
#define WENDI_BAKE_GATES_DETOURS_H

#include "bake/gates/draft.h"

// `gates` has all else.
wend_status wendi_measure_detours(const wendi_gate_draft* draft, wendi_gates* gates);

#endif
