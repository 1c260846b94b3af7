#include "runtime/format/world/gates.h"

wendi_exact wendi_gate_hub(const wendi_tiling* tiling, wendi_exact corner, const wendi_gates* gates,
                           uint32_t index) {
    const wendi_gate* gate = wendi_gate_at(gates, index);
    if (gate->face == WENDI_LINK_FACE) {
        const float* here = wendi_link_at(gates, index)->here;
        return wendi_exact_step(corner, (wendi_exact){{here[0], here[1], here[2]}}, 1);
    }
    uint32_t axis = gate->face / 2U;
    if (gate->face & 1) corner.at[axis] += tiling->side;
    for (uint32_t k = 0; k < 2; k++) corner.at[(axis + 1 + k) % 3] += gate->hub[k];
    return corner;
}

void wendi_gate_box(const wendi_tiling* tiling, wendi_exact corner, const wendi_gates* gates,
                    uint32_t index, wendi_exact* low, wendi_exact* high) {
    const wendi_gate* gate = wendi_gate_at(gates, index);
    *low = *high = wendi_gate_hub(tiling, corner, gates, index);
    for (uint32_t k = 0; k < 2 && gate->face != WENDI_LINK_FACE; k++) {
        uint32_t axis = (gate->face / 2U + 1 + k) % 3;
        wendi_gate_scale scale = wendi_gate_scale_along(tiling, axis);
        low->at[axis] = corner.at[axis] + scale.least + scale.step * gate->first[k];
        high->at[axis] = corner.at[axis] + scale.least + scale.step * gate->last[k];
    }
}

static bool is_a_place(const float* numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!(fabsf(numbers[i]) <= 1e15F)) return false;
    return true;
}

static bool gate_is_sound(const wendi_gates* gates, uint32_t face, uint32_t index) {
    const wendi_gate* gate = wendi_gate_at(gates, index);
    if (gate->face != face || gate->parent >= wendi_gate_count(gates) ||
        !is_a_place(gate->hub, 2) || gate->area > WEND_MAX_AREAS || !(gate->rate > 0) ||
        !is_a_place(&gate->rate, 1))
        return false;
    if (face != WENDI_LINK_FACE) return true;
    const wendi_gate_link* link = wendi_link_at(gates, index);
    return is_a_place(link->here, 3) && is_a_place(link->there, 3) && link->cost >= 0 &&
           is_a_place(&link->cost, 1);
}

bool wendi_gates_are_sound(const uint32_t* words, uint32_t count) {
    const wendi_gates* gates = (const wendi_gates*)words;
    if (count < sizeof *gates / sizeof *words || wendi_gate_count(gates) > WENDI_MAX_GATES)
        return false;
    for (uint32_t face = 0; face <= WENDI_LINK_FACE; face++)
        if (wendi_first_gate(gates, face) > gates->ends[face]) return false;
    if (wendi_gate_words(gates) > count) return false;
    for (uint32_t face = 0; face <= WENDI_LINK_FACE; face++)
        for (uint32_t i = wendi_first_gate(gates, face); i < gates->ends[face]; i++)
            if (!gate_is_sound(gates, face, i)) return false;
    return true;
}
