#include "runtime/walk/edit/anchors.h"

void wendi_divide_anchors(wendi_mesh_store* store, uint32_t from, uint32_t to, uint32_t left,
                          uint32_t right) {
    const uint32_t lists[2] = {wendi_drop_anchors(store, left), wendi_drop_anchors(store, right)};
    if ((lists[0] & lists[1]) == WENDI_NONE) return;
    wendi_spot a = store->vertices[from].spot, b = store->vertices[to].spot;
    int64_t x = b.x - a.x, y = b.y - a.y, least = 3 * (x * a.y - y * a.x);
    for (uint32_t i = 0; i < 2; i++)
        for (uint32_t at = lists[i], next; at != WENDI_NONE; at = next) {
            wendi_spot centre = store->anchors[at].tripled;
            next = store->anchors[at].next;
            wendi_hold_anchor(store, x * centre.y - y * centre.x >= least ? left : right, at);
        }
}

uint32_t wendi_store_walk(const wendi_mesh_store* store, uint32_t triangle, wendi_xy from,
                          wendi_xy point) {
    wendi_xy back = wendi_xy_sub(from, point);
    for (uint32_t steps = 0; steps < store->first_head; steps++) {
        const uint32_t* corners = store->triangles[triangle].corners;
        wendi_xy at[3];
        for (uint32_t k = 0; k < 3; k++)
            at[k] = wendi_xy_sub(wendi_xy_at(store->vertices[corners[k]].spot), point);
        uint32_t exits = (uint32_t)(wendi_xy_cross(at[0], at[1]) < 0) |
                         (uint32_t)(wendi_xy_cross(at[1], at[2]) < 0) << 1 |
                         (uint32_t)(wendi_xy_cross(at[2], at[0]) < 0) << 2;
        if (exits == 0) break;
        uint32_t exit = wendi_lowest_bit(exits), other = exit;
        if (exits & (exits - 1)) {
            uint32_t shared = exits == 5 ? 0 : exit + 1, before = wendi_previous_corner(shared);
            exit = wendi_xy_cross(back, at[shared]) < 0 ? before : shared;
            other = before + shared - exit;
        }
        wendi_side entry = wendi_twin(store, 4 * triangle + exit);
        if (entry == WENDI_NONE) entry = wendi_twin(store, 4 * triangle + other);
        if (entry == WENDI_NONE) break;
        triangle = entry >> 2;
    }
    return triangle;
}

void wendi_settle_anchors(wendi_mesh_store* store) {
    for (uint32_t i = 0; i < store->queue_count; i++) {
        uint32_t triangle = store->queue[i];
        for (uint32_t* place = &store->states[triangle].first_anchor; *place != WENDI_NONE;) {
            uint32_t at = *place;
            wendi_xy centre = wendi_anchor_place(&store->anchors[at]);
            uint32_t holder = wendi_store_walk(store, triangle, centre, centre);
            if (holder == triangle || !wendi_store_can_save(store, 0)) {
                place = &store->anchors[at].next;
                continue;
            }
            *place = store->anchors[at].next;
            wendi_queue_triangle(store, holder);
            wendi_hold_anchor(store, holder, at);
        }
    }
}
