#include "runtime/walk/edit/obstacles.h"

#include <string.h>

// In lattice units. The first covers rounding, and still lets a disk through a gap that it exactly
// fits. The others are for a cut that came out rough.
static const double growths[] = {1.49, 5.3, 7.9, 10.6, 13.2};
enum { GROWTH_COUNT = sizeof growths / sizeof *growths };

void wendi_obstacles_lay_out(wendi_obstacles* set, wendi_arena* arena, const wendi_ground* ground,
                             uint32_t capacity, uint32_t spare_triangles) {
    wendi_carver_lay_out(&set->carver, arena, ground, capacity, spare_triangles);
    set->items = wendi_arena_take(arena, capacity, sizeof *set->items);
    set->grown = wendi_list_lay_out(arena, GROWTH_COUNT * capacity);
}

void wendi_obstacles_init(wendi_obstacles* set, const wendi_ground* ground, uint32_t capacity) {
    wendi_carver_init(&set->carver, ground);
    memset(set->items, 0, capacity * sizeof *set->items);
}

// False if an obstacle within the lattice has no outline, as rounding left it no area.
static bool draw_outline(wendi_obstacles* set, uint32_t slot) {
    const wendi_obstacle* item = &set->items[slot];
    wendi_outline* outline = &set->carver.cuts[slot].outline;
    if (item->is_carved && wendi_outline_of(&item->shape, growths[item->growth], outline))
        return true;
    outline->count = 0;
    return item->shape.count < 3;
}

static void touch(wendi_obstacles* set, const wendi_outline* outline) {
    wendi_widen_box(&set->touched_low, &set->touched_high, outline->low);
    wendi_widen_box(&set->touched_low, &set->touched_high, outline->high);
}

// The bounds spare reading the points of those that are far off.
static bool overlap(const wendi_outline* own, const wendi_outline* other) {
    return other->count > 0 && other->low.x < own->high.x && own->low.x < other->high.x &&
           other->low.y < own->high.y && own->low.y < other->high.y &&
           wendi_outline_overlaps(own, other->points, other->count);
}

// No fewer than there are: a side of another outline crosses once for each end that is outside.
static uint32_t crossings_with_others(const wendi_obstacles* set, uint32_t slot) {
    const wendi_outline* own = &set->carver.cuts[slot].outline;
    uint32_t count = 0;
    for (uint32_t other = 0; other < set->slot_end; other++) {
        const wendi_outline* outline = &set->carver.cuts[other].outline;
        if (other == slot || !overlap(own, outline)) continue;
        uint32_t before = wendi_bearing_of(own, outline->points[0]).outer;
        for (uint32_t i = 1; i <= outline->count; i++) {
            uint32_t after = wendi_bearing_of(own, outline->points[i]).outer;
            if (!(before & after)) count += (uint32_t)(before != 0) + (after != 0);
            before = after;
        }
    }
    return count;
}

// What lies under another obstacle is not cut until that goes, which must not fail. A vertex takes
// two triangles. There is one at each corner and each crossing, and about one mark for each corner
// and each floor triangle that the sides pass.
static void claim_room(wendi_obstacles* set, uint32_t slot) {
    wendi_carver* carver = &set->carver;
    if (!carver->has_met_another) return;
    uint32_t vertices = 2 * carver->cuts[slot].outline.count + carver->rim_floors +
                        crossings_with_others(set, slot);
    wendi_claim_triangles(&carver->store, slot, wendi_min_u32(2 * vertices, carver->store.spare));
}

static void cut(wendi_obstacles* set, const wendi_ground* ground, uint32_t slot) {
    wendi_carver* carver = &set->carver;
    if (!draw_outline(set, slot)) wendi_call_rough(carver, slot);
    if (carver->cuts[slot].outline.count == 0) return;
    touch(set, &carver->cuts[slot].outline);
    wendi_carve(carver, ground, &set->items[slot].shape, slot, WENDI_NONE);
    claim_room(set, slot);
    wendi_settle_cuts(carver);
}

static void lift(wendi_obstacles* set, const wendi_ground* ground, uint32_t slot) {
    wendi_carver* carver = &set->carver;
    const wendi_outline* own = &carver->cuts[slot].outline;
    if (own->count == 0) return;
    touch(set, own);
    wendi_claim_triangles(&carver->store, slot, 0);
    bool is_shared = wendi_begin_lift(carver, slot);
    for (uint32_t other = 0; is_shared && other < set->slot_end; other++) {
        const wendi_outline* outline = &carver->cuts[other].outline;
        if (other == slot || !overlap(own, outline)) continue;
        wendi_carve(carver, ground, &set->items[other].shape, other, slot);
        // What it took beyond its outline may have lain along this one.
        if (set->items[other].stayed_rough_in) wendi_call_rough(carver, other);
    }
    wendi_end_lift(carver, slot);
}

static uint32_t times_regrown(const wendi_obstacles* set, uint32_t slot) {
    uint32_t times = 0;
    for (uint32_t i = 0; i < set->grown.count; i++) times += set->grown.items[i] == slot;
    return times;
}

// A lift can make other cuts rough, but in one change each tries every growth only once.
static void grow_rough_cuts(wendi_obstacles* set, const wendi_ground* ground) {
    wendi_carver* carver = &set->carver;
    while (carver->rough.count > 0 && !carver->store.is_full) {
        uint32_t slot = carver->rough.items[--carver->rough.count];
        carver->cuts[slot].is_rough = false;
        wendi_obstacle* item = &set->items[slot];
        if (times_regrown(set, slot) == GROWTH_COUNT) {
            if (!item->stayed_rough_in) item->stayed_rough_in = carver->store.change;
            continue;
        }
        lift(set, ground, slot);
        item->growth = (item->growth + 1) % GROWTH_COUNT;
        wendi_list_add(carver, &set->grown, slot);
        cut(set, ground, slot);
    }
}

bool wendi_obstacles_update(wendi_obstacles* set, const wendi_ground* ground, uint32_t slot,
                            const wendi_obstacle_shape* shape) {
    wendi_carver* carver = &set->carver;
    wendi_obstacle* item = &set->items[slot];
    set->updated_slot = slot;
    set->replaced = *item;
    set->touched_low = (wendi_spot){INT32_MAX, INT32_MAX};
    set->touched_high = (wendi_spot){INT32_MIN, INT32_MIN};
    set->grown.count = 0;
    set->slot_end = wendi_max_u32(set->slot_end, slot + 1);
    wendi_begin_change(carver, &ground->mesh);
    lift(set, ground, slot);
    item->is_carved = shape != NULL;
    item->growth = 0;
    item->stayed_rough_in = 0;
    if (shape) {
        item->shape = *shape;
        cut(set, ground, slot);
    } else {
        draw_outline(set, slot);
    }
    grow_rough_cuts(set, ground);
    return !carver->store.is_full && (!shape || !wendi_store_is_low(&carver->store));
}

void wendi_obstacles_end_update(wendi_obstacles* set, bool is_kept) {
    wendi_carver* carver = &set->carver;
    wendi_obstacle* item = &set->items[set->updated_slot];
    if (wendi_end_change(carver, is_kept)) {
        set->carved_count += (uint32_t)item->is_carved - (uint32_t)set->replaced.is_carved;
        return;
    }
    for (uint32_t i = 0; i < set->grown.count; i++) {
        wendi_obstacle* grown = &set->items[set->grown.items[i]];
        grown->growth = (grown->growth + GROWTH_COUNT - 1) % GROWTH_COUNT;
        if (grown->stayed_rough_in == carver->store.change) grown->stayed_rough_in = 0;
        draw_outline(set, set->grown.items[i]);
    }
    *item = set->replaced;
    draw_outline(set, set->updated_slot);
}
