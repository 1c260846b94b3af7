#include "runtime/gates/parting.h"

#include "runtime/fly/context.h"

// Above the baked components, which are the first labels.
#define FIRST_LABEL (1U << 31)

typedef struct job {
    wendi_parting* parting;
    const wendi_traveller* traveller;
    wendi_work* work;
    wendi_flier flier;
    wendi_gatekeeper keeper;
    wendi_gatehouse house; // with the gates from before
    wendi_gate* gates;
} job;

void wendi_begin_parting(wendi_parting* self, const wendi_traveller* traveller, uint32_t cell,
                         wend_fly_context* shut_off) {
    self->tile = (wendi_parted_tile*)wendi_parted_tile_of(traveller, cell);
    self->shut_off = shut_off;
    self->cell = cell;
    self->is_new = !self->tile;
    self->is_scanning = false;
    self->face = self->is_new ? 0 : WENDI_CELL_FACES;
    self->cursor = 0;
    self->label = (self->label + 1) | FIRST_LABEL;
}

static bool is_in_airspace(const job* self, wendi_f4 hub) {
    wendi_exact point = wendi_to_voxels(self->flier.flight, wendi_place_at(hub));
    self->work->spent += WENDI_AIR_RAY_CYCLES;
    return !self->flier.airspace.volumes ||
           !wendi_airspace_first(&self->flier.airspace, (wendi_segment){point, point}, 0,
                                 &(double){INFINITY});
}

// A neighbour that is parted has the face's gates already, and both sides must have the same.
static void begin_face(const job* self) {
    wendi_parting* parting = self->parting;
    wendi_rim_scan* scan = &parting->scan;
    wendi_cell at = self->house.at;
    if (!wendi_cell_beyond(self->traveller->tiling, parting->face, &at)) return;
    wendi_gatehouse beyond = wendi_gatehouse_at(self->traveller, at);
    const wendi_gatehouse* source = beyond.origins ? &beyond : &self->house;
    uint32_t face = beyond.origins ? parting->face ^ 1 : parting->face;
    for (uint32_t i = wendi_first_gate(source->gates, face); i < source->gates->ends[face]; i++) {
        wendi_gate gate = *wendi_gate_at(source->gates, i);
        gate.face = (uint8_t)parting->face;
        if (wendi_gate_admits(self->traveller, &gate) &&
            is_in_airspace(self, wendi_hub_of(&self->keeper, source, i)))
            wendi_add_face_gate(&scan->list, gate);
    }
    parting->is_scanning = !beyond.origins && self->flier.airspace.volumes;
    if (parting->is_scanning)
        wendi_begin_rim_scan(scan, &self->flier, self->traveller->tiling, self->house.at, face);
}

// The nearest baked gate that it may be a part of.
static uint16_t origin_of(const job* self, const wendi_gate* gate) {
    const wendi_gates* baked = self->house.gates;
    uint32_t origin = WENDI_MAX_GATES;
    float least = INFINITY;
    for (uint32_t i = wendi_first_gate(baked, gate->face); i < baked->ends[gate->face]; i++) {
        const wendi_gate* own = wendi_gate_at(baked, i);
        float way = fabsf(own->hub[0] - gate->hub[0]) + fabsf(own->hub[1] - gate->hub[1]);
        self->work->spent += WENDI_GATE_CYCLES;
        if (way >= least || !wendi_gate_holds_hub(self->traveller->tiling, own, gate)) continue;
        least = way;
        origin = i;
    }
    return (uint16_t)origin;
}

// False if there is no room for a tile.
static bool open_tile(wendi_parting* self) {
    uint64_t head = wendi_berth_room(sizeof *self->tile);
    if (self->room_bytes < self->used_bytes + head) return false;
    uint64_t capacity =
        (self->room_bytes - self->used_bytes - head) / (sizeof(wendi_gate) + sizeof(uint16_t));
    self->tile = (wendi_parted_tile*)(self->room + self->used_bytes);
    *self->tile = (wendi_parted_tile){.cell = self->cell, .end_labels = {WENDI_NONE, WENDI_NONE}};
    self->scan.list = (wendi_face_gates){.gates = (wendi_gate*)(&self->tile->gates + 1),
                                         .capacity = capacity < WENDI_MAX_GATES ? (uint32_t)capacity
                                                                                : WENDI_MAX_GATES};
    return true;
}

static void close_tile(const job* self) {
    wendi_parting* parting = self->parting;
    uint32_t count = parting->scan.list.count;
    uint16_t* origins = (uint16_t*)(self->gates + count);
    for (uint32_t i = 0; i < count; i++) origins[i] = origin_of(self, &self->gates[i]);
    parting->tile->origins = origins;
    parting->tile->gates.ends[WENDI_LINK_FACE] = (uint16_t)count;
    parting->used_bytes = ((uint64_t)((uint8_t*)(origins + count) - parting->room) + 7) / 8 * 8;
}

static wend_status find_gates(const job* self) {
    wendi_parting* parting = self->parting;
    while (parting->face < WENDI_CELL_FACES) {
        if (wendi_must_stop(self->work)) return WEND_PENDING;
        if (parting->is_scanning)
            parting->is_scanning = wendi_scan_rim(&parting->scan, &self->flier, self->work);
        else
            begin_face(self);
        if (parting->scan.list.is_full) return WEND_OUT_OF_NODES;
        if (parting->is_scanning) continue;
        parting->tile->gates.ends[parting->face++] = (uint16_t)parting->scan.list.count;
        if (parting->face == WENDI_CELL_FACES) close_tile(self);
    }
    return WEND_OK;
}

// WENDI_NONE if the flier does not fit there.
static uint32_t label_at(const job* self, wend_vec3 place, uint32_t before) {
    const wendi_parting* parting = self->parting;
    wend_fly_context* context = parting->shut_off;
    wendi_fly_end end;
    if (!wendi_place_end(&self->flier, place, 0, self->work, &end)) return WENDI_NONE;
    if (context && wendi_fast_has_reached(&context->query, &context->fast, &end))
        return parting->label;
    return parting->is_new ? end.component : before;
}

static uint32_t first_with_label(const job* self, uint32_t count, uint32_t label) {
    uint32_t first = 0;
    while (first < count && self->gates[first].node != label) first++;
    return first;
}

static wend_status label_gates(const job* self) {
    wendi_parting* parting = self->parting;
    wendi_gatehouse house = self->house;
    house.gates = &parting->tile->gates;
    for (; parting->cursor < wendi_gate_count(house.gates); parting->cursor++) {
        if (wendi_must_stop(self->work)) return WEND_PENDING;
        wendi_gate* gate = &self->gates[parting->cursor];
        if (gate->width > 0)
            gate->node =
                label_at(self, wendi_place_at(wendi_hub_of(&self->keeper, &house, parting->cursor)),
                         gate->node);
        gate->width = gate->node == WENDI_NONE ? 0 : UINT16_MAX;
        gate->parent = (uint16_t)first_with_label(self, parting->cursor, gate->node);
        gate->parent_width = gate->parent == parting->cursor ? 0 : UINT16_MAX;
    }
    return WEND_OK;
}

static void label_end(const job* self, wendi_gate_end* end, uint32_t* label) {
    uint32_t count = self->parting->cursor;
    if (!end->terminus.is_loaded || end->terminus.cell != self->house.cell) return;
    *label = label_at(self, end->terminus.place, *label);
    end->roots[0] = (uint16_t)first_with_label(self, count, *label);
    end->root_count = *label != WENDI_NONE && end->roots[0] < count;
}

wend_status wendi_run_parting(wendi_parting* self, wendi_traveller* traveller,
                              const wendi_visit* visit, wendi_gate_end ends[2], wendi_work* work) {
    if (!self->tile && !open_tile(self)) return WEND_OUT_OF_NODES;
    job own = {.parting = self,
               .traveller = traveller,
               .work = work,
               .keeper = wendi_gatekeeper_for(traveller),
               .house = wendi_gatehouse_of(traveller, self->cell),
               .gates = (wendi_gate*)(&self->tile->gates + 1)};
    WENDI_TRY(wendi_flier_init(&own.flier, visit->level, &visit->options.flier, true));
    WENDI_TRY(find_gates(&own));
    WENDI_TRY(label_gates(&own));
    for (uint32_t i = 0; i < 2; i++) label_end(&own, &ends[i], &self->tile->end_labels[i]);
    if (self->is_new) {
        self->tile->next = traveller->parted;
        traveller->parted = self->tile;
    }
    return WEND_OK;
}
