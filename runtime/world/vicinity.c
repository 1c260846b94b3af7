#include "runtime/world/vicinity.h"

wendi_vicinity wendi_vicinity_of(const wendi_traveller* traveller, wend_vec3 point, double reach) {
    return (wendi_vicinity){.traveller = traveller,
                            .point = wendi_exact_at(point),
                            .reach = reach,
                            .status = WEND_NOT_FOUND};
}

static bool is_done(const wendi_vicinity* self) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (self->cell.at[axis] < self->done.first.at[axis] ||
            self->cell.at[axis] > self->done.last.at[axis])
            return false;
    return self->rings > 1;
}

static bool covers_all(const wendi_vicinity* self) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (self->range.first.at[axis] > 0 ||
            self->range.last.at[axis] + 1 < self->traveller->tiling->counts[axis])
            return false;
    return true;
}

// Each ring is twice as wide as the last, so skipping the cells within it costs little.
static bool next_cell(wendi_vicinity* self) {
    const wendi_tiling* tiling = self->traveller->tiling;
    if (self->rings > 0) {
        if (wendi_next_cell(self->range, &self->cell)) return true;
        if (self->margin >= self->reach || covers_all(self)) return false;
        self->margin = wendi_max_f64(2 * self->margin, tiling->side / 2);
    }
    self->rings++;
    self->done = self->range;
    self->range = wendi_cells_round(tiling, self->point, self->point,
                                    wendi_min_f64(self->margin, self->reach));
    self->cell = self->range.first;
    return true;
}

bool wendi_visit_next(wendi_vicinity* self, wendi_visit* visit) {
    const wendi_traveller* traveller = self->traveller;
    while (next_cell(self)) {
        if (is_done(self)) continue;
        double way = wendi_way_to_cell(traveller->tiling, self->point, self->cell);
        // Rounding may have put the point just out of bounds.
        if (self->rings == 1 ? way > self->reach + traveller->grain / 8 : way >= self->reach)
            continue;
        wend_status status =
            wendi_visit_cell(traveller, wendi_cell_number(traveller->tiling, self->cell), visit);
        if (status == WEND_OK) return true;
        if (status == WEND_NOT_FOUND) continue;
        self->reach = way;
        self->status = status;
    }
    return false;
}
