#include "bake/world/plan.h"

#include "bake/baker/flight.h"
#include "bake/world/hash.h"
#include "bake/world/tilings.h"

typedef struct sorter {
    const wend_baker* baker;
    wendi_world_plan* plan;
    const wendi_tiling* tiling;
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

// The first pass counts, and the second fills each list from its end.
static void add_item(sorter* self, wendi_cell cell, uint32_t item) {
    uint32_t* start = &self->plan->starts[wendi_cell_number(self->tiling, cell)];
    self->total++;
    if (self->plan->items)
        self->plan->items[--*start] = item;
    else
        ++*start;
}

// A walker's column has no top or bottom, since a solid's far side tells what is inside it.
static void add_near(sorter* self, wendi_bounds bounds, const wendi_triangle* triangle,
                     uint32_t item) {
    const wendi_tiling* tiling = self->tiling;
    const wendi_exact ones = {{1, 1, 1}};
    double margin = wendi_baked_margin(tiling);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!wendi_is_column_axis(tiling, axis) &&
            (bounds.low.at[axis] > tiling->high[axis] + margin ||
             bounds.high.at[axis] < tiling->low[axis] - margin))
            return;
    wendi_cell_range range = wendi_cells_round(tiling, bounds.low, bounds.high, margin);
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

static wendi_bounds flight_item_bounds(const wend_baker* baker, uint32_t kind, uint32_t index) {
    const wendi_flight_input* input = &baker->flight;
    if (kind == WENDI_ITEM_SOLID) return baker->soup.solids.items[index].bounds;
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
    uint32_t index = item - self->plan->first_items[kind];
    bool walks = self->tiling->height > 0;
    if (kind == WENDI_ITEM_TRIANGLE) {
        wendi_triangle triangle = wendi_soup_triangle(&baker->soup, index);
        wendi_bounds bounds = wendi_triangle_bounds(&triangle),
                     world = wendi_tiling_bounds(self->tiling);
        if (!walks || !(baker->ground.layers.flags & WEND_GROUND_AS_GIVEN) ||
            wendi_bounds_within(&bounds, &world))
            add_near(self, bounds, &triangle, item);
    } else if (kind == WENDI_ITEM_LINK) {
        if (walks) add_link(self, &baker->ground.features.links.items[index], item);
    } else if (!walks) {
        add_near(self, flight_item_bounds(baker, kind, index), NULL, item);
    }
}

static void sort_items(sorter* self) {
    wendi_world_plan* plan = self->plan;
    for (uint32_t i = 0; i < plan->tilings.count; i++) {
        self->tiling = &plan->tilings.items[i];
        for (uint32_t kind = WENDI_INPUT_KINDS; kind-- > 0;)
            for (uint32_t item = plan->first_items[kind + 1]; item-- > plan->first_items[kind];)
                sort_item(self, kind, item);
    }
}

static wend_status fill_cells(const wendi_bake* bake, const wend_baker* baker,
                              wendi_world_plan* plan) {
    const uint32_t counts[WENDI_INPUT_KINDS] = {
        baker->soup.triangles.count, baker->soup.solids.count,
        baker->flight.prefabs.placements.count, baker->ground.features.links.count,
        baker->flight.voxels.blocks.count};
    for (uint32_t kind = 0; kind < WENDI_INPUT_KINDS; kind++)
        plan->first_items[kind + 1] = plan->first_items[kind] + counts[kind];
    plan->starts = WENDI_NEW(bake->pool, uint32_t, plan->cell_count + 1);
    if (!plan->starts) return wendi_out_of_memory(bake);
    sorter self = {.baker = baker, .plan = plan};
    sort_items(&self);
    if (self.total > INT32_MAX)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "the tiles would hold %llu pieces of geometry; use larger ones",
                          (unsigned long long)self.total);
    for (uint32_t cell = 0; cell < plan->cell_count; cell++)
        plan->starts[cell + 1] += plan->starts[cell];
    plan->items = WENDI_NEW(bake->pool, uint32_t, self.total);
    if (!plan->items) return wendi_out_of_memory(bake);
    sort_items(&self);
    return WEND_OK;
}

static uint64_t hash_shape(const wendi_prefab_shape* shape) {
    uint64_t hash = WENDI_HASH_ITEMS(0, shape->boxes);
    for (uint32_t i = 0; i < shape->body_count; i++) {
        hash = WENDI_HASH_ITEMS(hash, shape->bodies[i].triangles);
        hash = WENDI_HASH_ITEMS(hash, shape->bodies[i].boxes);
        hash = WENDI_HASH_ITEMS(hash, shape->bodies[i].voxels);
    }
    for (uint32_t i = 0; i < shape->parts.count; i++) {
        const wendi_placed_body* part = &shape->parts.items[i];
        hash = wendi_hash_more(hash + (uint64_t)(part->body - shape->bodies), &part->frame,
                               sizeof part->frame);
    }
    return hash;
}

// Whether these reach a tile depends on all the others.
static wend_status check_input(const wend_baker* baker, wend_error* error) {
    const char* whole = baker->flight.seeds.count > 0              ? "seed points"
                        : baker->ground.footprint.points.count > 0 ? "a footprint"
                                                                   : NULL;
    for (uint32_t method = 0; method < WENDI_WALK_METHODS; method++)
        if (baker->ground.graphs[method].point_count > 0) whole = "a graph's own points";
    if (whole)
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "a level with %s cannot be baked in tiles; bake it whole, or without",
                          whole);
    return wendi_check_placements(&baker->flight, error);
}

static wend_status make_plan(const wendi_bake* bake, const wend_baker* baker,
                             wendi_world_plan* plan) {
    WENDI_TRY(wendi_report(bake, "planning", 0));
    WENDI_TRY(check_input(baker, bake->error));
    WENDI_TRY(wendi_choose_tilings(bake, baker, &plan->tilings));
    const wendi_tiling* last = &plan->tilings.items[plan->tilings.count - 1];
    plan->cell_count = last->first_cell + wendi_cell_count(last);
    if (plan->tilings.items->height > 0 && !(baker->ground.layers.flags & WEND_GROUND_AS_GIVEN) &&
        !wendi_find_shells(bake->pool, &baker->soup, &plan->shells))
        return wendi_out_of_memory(bake);
    const wendi_prefabs* prefabs = &baker->flight.prefabs;
    plan->shape_hashes = WENDI_NEW(bake->pool, uint64_t, prefabs->shapes.count);
    if (!plan->shape_hashes) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < prefabs->shapes.count; i++)
        plan->shape_hashes[i] = hash_shape(&prefabs->shapes.items[i]);
    WENDI_TRY(fill_cells(bake, baker, plan));
    return wendi_report(bake, "planning", 1);
}

// Input only grows, so its counts and settings tell whether it has changed.
wend_status wendi_plan_world(const wendi_bake* bake, wend_baker* baker,
                             const wendi_world_plan** plan) {
    wendi_world_input* world = &baker->world;
    const uint8_t* input = (const uint8_t*)baker + offsetof(wend_baker, soup);
    *plan = world->plan;
    if (*plan && memcmp((*plan)->made_from, input, sizeof(*plan)->made_from) == 0) return WEND_OK;
    world->plan = NULL;
    wendi_pool_release_all(&baker->plan_pool);
    wendi_bake own = *bake;
    own.pool = &baker->plan_pool;
    wendi_world_plan* made = WENDI_NEW(own.pool, wendi_world_plan, 1);
    if (!made) return wendi_out_of_memory(bake);
    WENDI_TRY(make_plan(&own, baker, made));
    memcpy(made->made_from, input, sizeof made->made_from);
    *plan = world->plan = made;
    return WEND_OK;
}

wendi_cell_items wendi_items_in(const wendi_world_plan* plan, uint32_t cell,
                                wendi_input_kind kind) {
    uint32_t first = plan->starts[cell], end = plan->starts[cell + 1];
    while (first < end && plan->items[first] < plan->first_items[kind]) first++;
    while (first < end && plan->items[end - 1] >= plan->first_items[kind + 1]) end--;
    return (wendi_cell_items){plan->items + first, end - first, plan->first_items[kind]};
}
