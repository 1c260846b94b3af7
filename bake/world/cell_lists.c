#include "bake/world/cell_lists.h"

// It either marks cells or lists their items.
typedef struct sorter {
    const wend_baker* baker;
    const wendi_tiling* tiling;
    const wendi_soup* soup;
    wendi_cell_lists lists;
    bool* marks;
    uint64_t total;
} sorter;

// By the separating axes that do not lie along the box's own.
static bool triangle_meets(const wendi_triangle* triangle, wendi_bounds box) {
    wendi_exact middle = wendi_exact_lerp(box.low, box.high, 0.5);
    wendi_exact half = wendi_exact_sub(box.high, middle);
    for (uint32_t i = 0; i < 10; i++) {
        wendi_exact along = {{i / 3 == 0, i / 3 == 1, i / 3 == 2}};
        wendi_exact side =
            wendi_exact_sub(triangle->corners[(i + 1) % 3], triangle->corners[i % 3]);
        wendi_exact axis = i < 9 ? wendi_exact_cross(side, along) : wendi_triangle_normal(triangle);
        double reach = 0, low = INFINITY, high = -INFINITY;
        for (uint32_t k = 0; k < 3; k++) {
            double at = wendi_exact_dot(axis, wendi_exact_sub(triangle->corners[k], middle));
            reach += fabs(axis.at[k]) * half.at[k];
            low = wendi_min_f64(low, at);
            high = wendi_max_f64(high, at);
        }
        if (low > reach || high < -reach) return false;
    }
    return true;
}

static uint32_t place_in(wendi_cell_range range, wendi_cell cell) {
    uint32_t place = 0;
    for (uint32_t axis = 3; axis-- > 0;)
        place = place * (range.last.at[axis] - range.first.at[axis] + 1) + cell.at[axis] -
                range.first.at[axis];
    return place;
}

// The first pass counts, and the second fills each list from its end.
static void add_item(sorter* self, wendi_cell cell, uint32_t item) {
    if (self->marks) {
        self->marks[wendi_cell_number(self->tiling, cell)] = true;
        return;
    }
    uint32_t* start = &self->lists.starts[place_in(self->lists.range, cell)];
    self->total++;
    if (self->lists.items)
        self->lists.items[--*start] = item;
    else
        ++*start;
}

// A walker's column has no top or bottom, since a solid's far side tells what is inside it.
bool wendi_cells_taking(const wendi_tiling* tiling, wendi_bounds bounds, wendi_cell_range* range) {
    double margin = wendi_baked_margin(tiling);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!wendi_is_column_axis(tiling, axis) &&
            (bounds.low.at[axis] > tiling->high[axis] + margin ||
             bounds.high.at[axis] < tiling->low[axis] - margin))
            return false;
    *range = wendi_cells_round(tiling, bounds.low, bounds.high, margin);
    return true;
}

static void add_near(sorter* self, wendi_bounds bounds, const wendi_triangle* triangle,
                     uint32_t item) {
    const wendi_tiling* tiling = self->tiling;
    const wendi_exact ones = {{1, 1, 1}};
    double margin = wendi_baked_margin(tiling);
    wendi_cell_range range;
    if (!wendi_cells_taking(tiling, bounds, &range)) return;
    uint32_t spans = 0;
    for (uint32_t axis = 0; axis < 3; axis++) spans += range.last.at[axis] > range.first.at[axis];
    wendi_cell cell = range.first;
    do {
        wendi_bounds box = bounds;
        if (triangle && spans > 1) {
            wendi_cell_box(tiling, cell, 0, &box.low, &box.high);
            box = (wendi_bounds){wendi_exact_step(box.low, ones, -margin),
                                 wendi_exact_step(box.high, ones, margin)};
        }
        if (tiling->height > 0) {
            box.low.at[tiling->up_axis] = bounds.low.at[tiling->up_axis] - margin;
            box.high.at[tiling->up_axis] = bounds.high.at[tiling->up_axis] + margin;
        }
        if (!triangle || spans < 2 || triangle_meets(triangle, box)) add_item(self, cell, item);
    } while (wendi_next_cell(range, &cell));
}

static void add_link(sorter* self, const wend_link_def* link, uint32_t item) {
    wendi_cell from =
        wendi_cell_at(self->tiling, (wendi_exact){{link->from[0], link->from[1], link->from[2]}});
    wendi_cell to =
        wendi_cell_at(self->tiling, (wendi_exact){{link->to[0], link->to[1], link->to[2]}});
    add_item(self, from, item);
    if (wendi_cell_number(self->tiling, from) != wendi_cell_number(self->tiling, to))
        add_item(self, to, item);
}

static wendi_bounds flight_item_bounds(const sorter* self, uint32_t kind, uint32_t index) {
    const wendi_flight_input* input = &self->baker->flight;
    if (kind == WENDI_ITEM_SOLID) return self->soup->solids.items[index].bounds;
    if (kind == WENDI_ITEM_PLACEMENT) {
        const wendi_placement* placement = &input->prefabs.placements.items[index];
        return wendi_placed_bounds(&placement->frame,
                                   &input->prefabs.shapes.items[placement->shape].extent);
    }
    wendi_voxel first = wendi_key_corner(input->voxels.blocks.items[index].key);
    wendi_exact corner = {{input->grid.corner[0], input->grid.corner[1], input->grid.corner[2]}};
    return (wendi_bounds){
        wendi_exact_step(corner, wendi_exact_in(first, 0), input->grid.voxel_size),
        wendi_exact_step(corner, wendi_exact_in(first, WENDI_BLOCK_SIDE), input->grid.voxel_size)};
}

static void sort_item(sorter* self, uint32_t kind, uint32_t item) {
    const wend_baker* baker = self->baker;
    uint32_t index = item - self->lists.first_items[kind];
    bool walks = self->tiling->height > 0;
    if (kind == WENDI_ITEM_TRIANGLE) {
        wendi_triangle triangle = wendi_soup_triangle(self->soup, index);
        wendi_bounds bounds = wendi_triangle_bounds(&triangle),
                     world = wendi_tiling_bounds(self->tiling);
        if (!walks || !(baker->ground.layers.flags & WEND_GROUND_AS_GIVEN) ||
            wendi_bounds_within(&bounds, &world))
            add_near(self, bounds, &triangle, item);
    } else if (kind == WENDI_ITEM_LINK) {
        if (walks && !self->marks) add_link(self, &baker->ground.features.links.items[index], item);
    } else if (!walks) {
        add_near(self, flight_item_bounds(self, kind, index), NULL, item);
    }
}

static void sort_items(sorter* self) {
    const uint32_t* firsts = self->lists.first_items;
    for (uint32_t kind = WENDI_INPUT_KINDS; kind-- > 0;)
        for (uint32_t item = firsts[kind + 1]; item-- > firsts[kind];) sort_item(self, kind, item);
}

static sorter sorter_for(const wend_baker* baker, const wendi_tiling* tiling,
                         const wendi_soup* soup) {
    sorter self = {.baker = baker, .tiling = tiling, .soup = soup ? soup : &baker->soup};
    const uint32_t counts[WENDI_INPUT_KINDS] = {
        self.soup->triangles.count, self.soup->solids.count, baker->flight.prefabs.placements.count,
        baker->ground.features.links.count, baker->flight.voxels.blocks.count};
    uint32_t* firsts = self.lists.first_items;
    for (uint32_t kind = 0; kind < WENDI_INPUT_KINDS; kind++)
        firsts[kind + 1] = firsts[kind] + (soup && kind > WENDI_ITEM_SOLID ? 0 : counts[kind]);
    return self;
}

void wendi_mark_cells(const wend_baker* baker, const wendi_tiling* tiling, const wendi_soup* soup,
                      bool* has_geometry) {
    sorter self = sorter_for(baker, tiling, soup);
    self.marks = has_geometry;
    sort_items(&self);
}

wend_status wendi_list_cells(const wendi_bake* bake, const wend_baker* baker,
                             const wendi_tiling* tiling, const wendi_soup* soup,
                             wendi_cell_range range, wendi_cell_lists* lists) {
    sorter self = sorter_for(baker, tiling, soup);
    uint32_t count = place_in(range, range.last) + 1;
    self.lists.range = range;
    self.lists.starts = WENDI_NEW(bake->pool, uint32_t, count + 1);
    if (!self.lists.starts) return wendi_out_of_memory(bake);
    sort_items(&self);
    if (self.total > INT32_MAX)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "the tiles would hold %llu pieces of geometry; use larger ones",
                          (unsigned long long)self.total);
    for (uint32_t i = 0; i < count; i++) self.lists.starts[i + 1] += self.lists.starts[i];
    self.lists.items = WENDI_NEW(bake->pool, uint32_t, self.total);
    if (!self.lists.items) return wendi_out_of_memory(bake);
    sort_items(&self);
    *lists = self.lists;
    return WEND_OK;
}

wendi_cell_items wendi_items_in(const wendi_cell_lists* lists, wendi_cell cell,
                                wendi_input_kind kind) {
    if (!wendi_range_has_cell(lists->range, cell)) return (wendi_cell_items){lists->items, 0, 0};
    const uint32_t* start = &lists->starts[place_in(lists->range, cell)];
    uint32_t first = start[0], end = start[1];
    while (first < end && lists->items[first] < lists->first_items[kind]) first++;
    while (first < end && lists->items[end - 1] >= lists->first_items[kind + 1]) end--;
    return (wendi_cell_items){lists->items + first, end - first, lists->first_items[kind]};
}
