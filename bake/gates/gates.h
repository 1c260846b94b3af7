// From a baked tile to its gates. runtime/format/world/gates.h says what those are.
#ifndef WENDI_BAKE_GATES_GATES_H
#define WENDI_BAKE_GATES_GATES_H

#include "bake/gates/draft.h"

// Points a level at the sections, as a load about `origin` would.
wend_status wendi_link_tile(const wendi_bake* bake, const wendi_header* header,
                            const wendi_contents* contents, wendi_exact origin, wend_level* level);

// Sets the section, from a draft with no gates. `links` are those with an end in the cell.
// `*missed_link` is the least id of those that have no floor there, or 0.
wend_status wendi_add_gates(wendi_gate_draft* draft, const wend_link_def* links,
                            uint32_t link_count, wendi_contents* contents, uint32_t* missed_link);

#endif
