// The obstacles in a copy of the navmesh, by slot.
#ifndef WENDI_WALK_EDIT_OBSTACLES_H
#define WENDI_WALK_EDIT_OBSTACLES_H

#include "runtime/walk/edit/anchors.h"
#include "runtime/walk/edit/carve.h"

typedef struct wendi_obstacle {
    wendi_obstacle_shape shape;
    uint32_t growth; // which of the growths it is cut with
    uint32_t
        stayed_rough_in; // the first change since it was put here in which no growth helped, or 0
    bool is_carved;
} wendi_obstacle;

typedef struct wendi_obstacles {
    wendi_carver carver;
    wendi_obstacle* items;
    wendi_index_list grown; // by the update in hand, once for each growth
    uint32_t slot_end;      // past the last that was ever cut
    uint32_t carved_count;
    wendi_spot touched_low, touched_high; // round every outline that the last update cut or lifted
    uint32_t updated_slot;
    wendi_obstacle replaced; // what was there
} wendi_obstacles;

void wendi_obstacles_lay_out(wendi_obstacles* set, wendi_arena* arena, const wendi_ground* ground,
                             uint32_t capacity, uint32_t spare_triangles);
void wendi_obstacles_init(wendi_obstacles* set, const wendi_ground* ground, uint32_t capacity);

// Takes a slot's obstacle out of the navmesh, and cuts `shape` in its place unless that is NULL.
// Returns whether there was room. The update must then be ended, and may be kept only if there was.
bool wendi_obstacles_update(wendi_obstacles* set, const wendi_ground* ground, uint32_t slot,
                            const wendi_obstacle_shape* shape);

// Unless it is kept, leaves the navmesh as it was.
void wendi_obstacles_end_update(wendi_obstacles* set, bool is_kept);

// The triangle that now holds a point of a baked one.
WENDI_INLINE uint32_t wendi_obstacles_locate(const wendi_obstacles* set, uint32_t baked,
                                             wendi_xy point) {
    return wendi_store_locate(&set->carver.store, baked, point);
}

// The slot of the obstacle that covers a triangle, or WENDI_NONE.
WENDI_INLINE uint32_t wendi_obstacle_over(const wendi_obstacles* set, uint32_t triangle) {
    return set->carver.store.states[triangle].cover;
}

#endif
