#include "runtime/walk/edit/links.h"

#include "runtime/walk/locate/probe.h"

static const wendi_link unused_link = {.width = -1, .next = WENDI_NONE};

static wendi_link_base base_of(const wendi_link* link) {
    return (wendi_link_base){{link->triangles[0], link->triangles[1]}, link->width};
}

void wendi_links_lay_out(wendi_links* links, wendi_arena* arena, uint32_t count) {
    links->items = wendi_arena_take(arena, count, sizeof *links->items);
    links->bases = wendi_arena_take(arena, count, sizeof *links->bases);
    links->index = wendi_link_index_lay_out(count, arena);
}

// From nothing, so that a removed link leaves no trace.
static void fill_index(wendi_links* links, const wendi_ground* ground, uint32_t count) {
    wendi_link_index_clear(&links->index, &ground->floor.grid, WENDI_WHOLE);
    for (uint32_t i = 0; i < count; i++)
        if (links->bases[i].width >= 0) wendi_link_index_add(&links->index, i, &links->items[i]);
}

void wendi_links_init(wendi_links* links, const wendi_ground* ground, uint32_t count) {
    const wendi_navmesh* baked = &ground->mesh;
    for (uint32_t i = 0; i < count; i++) {
        links->items[i] = i < baked->link_count ? baked->links[i] : unused_link;
        links->bases[i] = base_of(&links->items[i]);
        if (i < baked->link_count)
            wendi_link_index_measure(&links->index, baked, i, &baked->links[i]);
    }
    fill_index(links, ground, baked->link_count);
}

// What points to a link, or would, in the chain of the triangle that it leaves.
static uint32_t* place_in_chain(wendi_links* links, wendi_mesh_store* store, uint32_t index) {
    uint32_t* place = &store->triangles[links->items[index].triangles[0]].first_link;
    while (*place != WENDI_NONE && *place > index) place = &links->items[*place].next;
    return place;
}

static void unchain(wendi_links* links, wendi_mesh_store* store, uint32_t index) {
    uint32_t* place = place_in_chain(links, store, index);
    if (*place == index) *place = links->items[index].next;
    links->items[index].next = WENDI_NONE;
}

static void settle(wendi_links* links, wendi_obstacles* obstacles, uint32_t index) {
    wendi_mesh_store* store = &obstacles->carver.store;
    const wendi_navmesh* mesh = &obstacles->carver.editor.mesh;
    wendi_link* link = &links->items[index];
    link->width = links->bases[index].width;
    for (uint32_t end = 0; end < 2; end++) {
        uint32_t triangle = link->triangles[end] = wendi_obstacles_locate(
            obstacles, links->bases[index].triangles[end], wendi_link_end(link, end));
        if (wendi_obstacle_over(obstacles, triangle) != WENDI_NONE) link->width = -1;
        // A wall that a split moved by its rounding does not count as nearer.
        wendi_probe probe = {.mesh = mesh, .radius = link->width / 2 - 2, .triangle = triangle};
        if (probe.radius <= 0) continue;
        probe.from = wendi_settle_in(mesh, triangle, wendi_link_end(link, end));
        if (wendi_probe_nearest(&probe)) link->width = (float)(2 * probe.radius);
    }
    if (link->width < 0) return;
    uint32_t* place = place_in_chain(links, store, index);
    link->next = *place;
    *place = index;
}

void wendi_links_add(wendi_links* links, const wendi_ground* ground, wendi_obstacles* obstacles,
                     uint32_t index, const wendi_link* link) {
    links->items[index] = *link;
    links->bases[index] = base_of(link);
    wendi_link_index_measure(&links->index, &ground->mesh, index, link);
    wendi_link_index_add(&links->index, index, link);
    settle(links, obstacles, index);
}

void wendi_links_remove(wendi_links* links, const wendi_ground* ground, wendi_obstacles* obstacles,
                        uint32_t first) {
    for (uint32_t index = first; index < first + 2; index++) {
        unchain(links, &obstacles->carver.store, index);
        links->items[index] = unused_link;
        links->bases[index] = base_of(&unused_link);
    }
    fill_index(links, ground, obstacles->carver.editor.mesh.link_count);
}

// Whether the last update changed the triangle at one end of a link, or a wall within reach of it.
static bool is_touched(const wendi_obstacles* obstacles, const wendi_link* link, uint32_t end,
                       double reach) {
    const wendi_mesh_store* store = &obstacles->carver.store;
    wendi_xy at = wendi_link_end(link, end);
    wendi_spot low = obstacles->touched_low, high = obstacles->touched_high;
    return store->states[link->triangles[end]].saved_in == store->change ||
           (at.x + reach >= low.x && at.x - reach <= high.x && at.y + reach >= low.y &&
            at.y - reach <= high.y);
}

void wendi_links_refresh(wendi_links* links, wendi_obstacles* obstacles) {
    for (uint32_t i = 0; i < obstacles->carver.editor.mesh.link_count; i++) {
        double width = links->bases[i].width, reach = width / 2 + WENDI_NAVMESH_ERROR;
        if (width < 0 || (!is_touched(obstacles, &links->items[i], 0, reach) &&
                          !is_touched(obstacles, &links->items[i], 1, reach)))
            continue;
        unchain(links, &obstacles->carver.store, i);
        settle(links, obstacles, i);
    }
}
