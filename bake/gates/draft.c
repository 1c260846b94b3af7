#include "bake/gates/draft.h"

static uint16_t as_steps(double steps) {
    return (uint16_t)wendi_min_f64(wendi_max_f64(steps, 0), UINT16_MAX);
}

void wendi_add_gate(wendi_gate_draft* draft, const wendi_gate_basin* basin) {
    wendi_gate gate = {.width = wendi_gate_width(draft->tiling, basin->radius),
                       .face = (uint8_t)basin->face,
                       .area = (uint8_t)basin->area,
                       .rate = basin->rate,
                       .node = basin->node};
    for (uint32_t k = 0; k < 2 && basin->face != WENDI_LINK_FACE; k++) {
        uint32_t axis = (basin->face / 2 + 1 + k) % 3;
        wendi_gate_scale scale = wendi_gate_scale_along(draft->tiling, axis);
        double low = (basin->bounds.low.at[axis] - scale.least) / scale.step;
        double high = (basin->bounds.high.at[axis] - scale.least) / scale.step;
        // A window must not reach into a wall, but its heights must hold its floor.
        bool rounds_out = wendi_is_column_axis(draft->tiling, axis) || high - low < 1;
        gate.first[k] = as_steps(rounds_out ? floor(low) : ceil(low));
        gate.last[k] = as_steps(rounds_out ? ceil(high) : floor(high));
        gate.hub[k] = (float)basin->hub.at[axis] + 0.0F;
    }
    (void)WENDI_PUSH(draft->bake->pool, draft->gates, gate);
}

void wendi_tie_gate(wendi_gate_draft* draft, uint32_t node, double radius) {
    wendi_gate_tie tie = {node, (uint16_t)(draft->gates.count - 1),
                          wendi_gate_width(draft->tiling, radius)};
    (void)WENDI_PUSH(draft->bake->pool, draft->ties, tie);
}
