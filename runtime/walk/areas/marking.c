// Once its border is cut, a region holds each patch whose centre it holds.
#include "runtime/walk/areas/outline.h"
#include "runtime/walk/areas/prices.h"
#include "runtime/walk/edit/obstacle_shape.h"
#include "runtime/walk/locate/floor_scan.h"

// The baker shares a marking with any of this many before it, so that equal regions merge.
enum { SHARED_MARKINGS = 256 };

static bool meets_box(const wendi_navmesh* mesh, uint32_t patch, const wendi_region_box* box) {
    uint32_t outside = 0xF;
    for (wendi_side side = 4 * patch; (side & 3) < 3; side++) {
        wendi_xy a = wendi_side_start(mesh, side), b = wendi_side_end(mesh, side);
        wendi_xy deepest = {b.y < a.y ? box->high.at[0] : box->low.at[0],
                            b.x > a.x ? box->high.at[1] : box->low.at[1]};
        if (wendi_xy_turn(a, b, deepest) < 0) return false;
        outside &= (uint32_t)(a.x < box->low.at[0]) | (uint32_t)(a.x > box->high.at[0]) << 1 |
                   (uint32_t)(a.y < box->low.at[1]) << 2 | (uint32_t)(a.y > box->high.at[1]) << 3;
    }
    return outside == 0;
}

static void list_patch(wendi_area_editor* self, uint32_t patch) {
    self->patch_visits[patch] = self->visit;
    self->home_visits[self->editor.triangles[patch].home] = self->visit;
    self->listed[self->listed_count++] = patch;
}

// A point of a floor triangle within the box. False if it has none.
static bool find_seed(const wendi_floor* floor, uint32_t index, const wendi_region_box* box,
                      wendi_xy* seed) {
    wendi_clipped piece = {.count = 3};
    for (uint32_t k = 0; k < 3; k++)
        piece.points[k] = wendi_floor_point(floor, wendi_floor_corner(floor, index, k));
    for (uint32_t i = 0; i < 6 && piece.count > 0; i++) {
        wendi_exact normal = {{0}};
        normal.at[i / 2] = i % 2 ? -1 : 1;
        double least = i % 2 ? -box->high.at[i / 2] : box->low.at[i / 2];
        wendi_clip(&piece, normal, wendi_min_f64(wendi_max_f64(least, -1e9), 1e9));
    }
    *seed = (wendi_xy){0, 0};
    for (uint32_t i = 0; i < piece.count; i++)
        *seed = wendi_xy_step(*seed, wendi_xy_of(piece.points[i]), 1.0 / piece.count);
    return piece.count > 0;
}

static bool bears(const wendi_area_editor* self, uint32_t patch, uint32_t owner) {
    if (owner == WENDI_NONE) return false;
    uint32_t marking = self->editor.triangles[patch].marking;
    while (marking != WENDI_NONE && self->markings[marking].owner != owner)
        marking = self->markings[marking].under;
    return marking != WENDI_NONE;
}

// Lists the patches on the box's floors that meet it, and perhaps some on other storeys. Rounding
// can take a border out of its box, so it also lists those beyond that `owner` has marked.
static void list_box(wendi_area_editor* self, const wendi_ground* ground,
                     const wendi_region_box* box, uint32_t owner) {
    const wendi_navmesh* mesh = &self->editor.mesh;
    wendi_floor_scan scan =
        wendi_floor_scan_over(&ground->floor, wendi_xy_of(box->low), wendi_xy_of(box->high));
    self->visit++;
    for (uint32_t index, done = 0; wendi_next_floor(&scan, &index);) {
        wendi_xy seed;
        if (!find_seed(&ground->floor, index, box, &seed)) continue;
        uint32_t home = wendi_baked_triangle_at(ground, index, seed);
        if (self->home_visits[home] == self->visit) continue;
        uint32_t patch = wendi_patch_at(&self->areas, home, seed);
        if (self->patch_visits[patch] != self->visit) list_patch(self, patch);
        for (; done < self->listed_count; done++)
            for (wendi_side side = 4 * self->listed[done]; (side & 3) < 3; side++) {
                wendi_side other = wendi_across(mesh, side);
                if (other != WENDI_NONE && self->patch_visits[other >> 2] != self->visit &&
                    (meets_box(mesh, other >> 2, box) || bears(self, other >> 2, owner)))
                    list_patch(self, other >> 2);
            }
    }
}

static bool is_same(const wendi_marking* a, const wendi_marking* b) {
    return a->under == b->under && a->owner == b->owner && a->area == b->area &&
           a->adds == b->adds && a->cost == b->cost;
}

// The marking that is `top` on `under`. WENDI_NONE if there is no room. No marking below
// `*free_from` is unused.
static uint32_t stack_on(wendi_area_editor* self, wendi_marking top, uint32_t under,
                         uint32_t* free_from) {
    uint32_t count = self->areas.marking_count, *known = &self->successors[under + 1];
    bool is_baked = top.owner == WENDI_NONE;
    // Nothing will take a baked region off again.
    if (is_baked && !top.adds && under != WENDI_NONE && !self->markings[under].adds)
        under = self->markings[under].under;
    top.under = under;
    if (*known < count && is_same(&self->markings[*known], &top)) return *known;
    for (uint32_t i = count; is_baked && i-- > count - wendi_min_u32(count, SHARED_MARKINGS);)
        if (is_same(&self->markings[i], &top)) return *known = i;
    while (*free_from < count && self->markings[*free_from].cost != 0) ++*free_from;
    if (*free_from == self->marking_capacity) return WENDI_NONE;
    self->areas.marking_count += *free_from == count;
    self->markings[*free_from] = top;
    return *known = *free_from;
}

static bool holds(const wendi_area_editor* self, const wendi_ground* ground,
                  const wendi_region* region, const wendi_region_box* box, uint32_t patch) {
    if (!wendi_region_surrounds(ground, region, wendi_patch_centre(&self->areas, patch)))
        return false;
    double height = wendi_patch_footing(ground, &self->areas, patch).point.at[2];
    return height >= box->low.at[2] && height <= box->high.at[2];
}

// Takes an owner's markings out of the listed patches and of all other markings.
static void unstack(wendi_area_editor* self, uint32_t owner, uint32_t heir) {
    wendi_marking* markings = self->markings;
    for (uint32_t i = 0; i < self->listed_count; i++) {
        uint32_t* top = &self->editor.triangles[self->listed[i]].marking;
        if (*top != WENDI_NONE && markings[*top].owner == owner) *top = markings[*top].under;
    }
    uint32_t* count = &self->areas.marking_count;
    for (wendi_marking* item = markings; item < markings + *count; item++)
        if (item->cost != 0 && item->under != WENDI_NONE && markings[item->under].owner == owner)
            item->under = markings[item->under].under;
    for (wendi_marking* item = markings; item < markings + *count; item++) {
        if (item->owner == owner) *item = (wendi_marking){WENDI_NONE, WENDI_NONE, .cost = 0};
        if (item->owner == heir && heir != WENDI_NONE) item->owner = owner;
    }
    while (*count > 0 && markings[*count - 1].cost == 0) --*count;
}

bool wendi_mark_region(wendi_area_editor* self, const wendi_ground* ground,
                       const wendi_region* region, uint32_t owner) {
    wendi_region_box box = wendi_region_bounds(ground, region);
    wendi_marking top = region->marking;
    top.owner = owner;
    wendi_begin_area_change(self);
    wendi_cut_region(self, ground, region, box);
    bool has_room = !self->editor.overflowed;
    if (has_room) list_box(self, ground, &box, WENDI_NONE);
    for (uint32_t i = 0, free_from = 0; i < self->listed_count && has_room; i++) {
        if (!holds(self, ground, region, &box, self->listed[i])) continue;
        uint32_t* marking = &self->editor.triangles[self->listed[i]].marking;
        uint32_t stacked = stack_on(self, top, *marking, &free_from);
        has_room = stacked != WENDI_NONE;
        if (has_room) *marking = stacked;
    }
    if (!has_room && owner != WENDI_NONE) unstack(self, owner, WENDI_NONE);
    wendi_end_area_change(self);
    return has_room;
}

void wendi_unmark_region(wendi_area_editor* self, const wendi_ground* ground, wendi_region_box box,
                         uint32_t owner, uint32_t heir) {
    wendi_begin_area_change(self);
    // Tidying may since have moved the border a little.
    for (uint32_t axis = 0; axis < 3; axis++) {
        box.low.at[axis] -= 4 * WENDI_AREA_SNAP;
        box.high.at[axis] += 4 * WENDI_AREA_SNAP;
    }
    list_box(self, ground, &box, owner);
    unstack(self, owner, heir);
    wendi_end_area_change(self);
}

bool wendi_mark_floor(wendi_area_editor* self, const wendi_ground* ground, const uint8_t* areas) {
    const wendi_floor* floor = &ground->floor;
    wendi_begin_area_change(self);
    for (uint32_t i = 0; i < 3 * floor->triangle_count && !self->editor.overflowed; i++) {
        wendi_floor_triangle triangle = wendi_floor_triangle_at(floor, i / 3);
        uint32_t next = triangle.neighbours[i % 3];
        if (next == WENDI_NONE || areas[next] >= areas[i / 3]) continue;
        wendi_cut_areas(
            self, ground, i / 3, wendi_xy_at(floor->vertices[triangle.corners[i % 3]].spot),
            wendi_xy_at(floor->vertices[triangle.corners[wendi_next_corner(i % 3)]].spot));
    }
    if (self->editor.overflowed) return false;
    for (uint32_t patch = 0, free_from = 0; patch < self->editor.mesh.triangle_count; patch++) {
        uint8_t area = areas[wendi_patch_footing(ground, &self->areas, patch).triangle];
        wendi_marking top = {.owner = WENDI_NONE, .area = area, .cost = 1};
        if (area != 0)
            self->editor.triangles[patch].marking = stack_on(self, top, WENDI_NONE, &free_from);
        self->listed[self->listed_count++] = patch;
    }
    wendi_end_area_change(self);
    return true;
}
