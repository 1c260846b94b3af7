#include "runtime/overlay/ground_items.h"

#include "runtime/walk/query/link.h"

void wendi_lay_out_item_handles(wendi_ground_changes* changes, wendi_arena* arena,
                                const wendi_change_pools* pools) {
    const uint32_t* slots = pools->slots;
    changes->obstacle_handles = wendi_handles_lay_out(arena, 0, slots[WENDI_OBSTACLE_ITEM]);
    changes->link_handles =
        wendi_handles_lay_out(arena, WENDI_MAX_OVERLAY_SLOTS, slots[WENDI_LINK_ITEM]);
    changes->region_handles =
        wendi_handles_lay_out(arena, 3 * WENDI_MAX_OVERLAY_SLOTS, slots[WENDI_REGION_ITEM]);
}

static uint32_t link_capacity(const wendi_ground* ground, const wendi_change_pools* pools) {
    return ground->mesh.link_count + 2 * pools->slots[WENDI_LINK_ITEM];
}

void wendi_lay_out_changes(wendi_ground_changes* changes, wendi_arena* arena,
                           const wendi_ground* ground, const wendi_change_pools* pools) {
    if (pools->triangles > 0) {
        wendi_obstacles_lay_out(&changes->obstacles, arena, ground,
                                pools->slots[WENDI_OBSTACLE_ITEM], pools->triangles);
        wendi_links_lay_out(&changes->links, arena, link_capacity(ground, pools));
    }
    if (pools->patches == 0) return;
    wendi_area_editor_lay_out(&changes->areas, arena, ground, pools->patches,
                              pools->patches / 4 + 1);
    if (ground->index == 0)
        changes->region_boxes =
            wendi_arena_take(arena, pools->slots[WENDI_REGION_ITEM], sizeof *changes->region_boxes);
}

void wendi_lay_out_change_scratch(wendi_ground_changes* changes, wendi_arena* arena,
                                  const wendi_change_pools* pools) {
    if (pools->triangles > 0) wendi_carver_lay_out_scratch(&changes->obstacles.carver, arena);
    if (pools->patches > 0) wendi_area_editor_lay_out_scratch(&changes->areas, arena);
}

void wendi_init_changes(wendi_ground_changes* changes, const wendi_ground* ground,
                        const wendi_change_pools* pools) {
    if (pools->patches > 0) wendi_area_editor_init(&changes->areas, ground);
    if (pools->triangles == 0) return;
    wendi_obstacles_init(&changes->obstacles, ground, pools->slots[WENDI_OBSTACLE_ITEM]);
    wendi_links_init(&changes->links, ground, link_capacity(ground, pools));
    changes->obstacles.carver.editor.mesh.links = changes->links.items;
    changes->obstacles.carver.editor.mesh.link_count = ground->mesh.link_count;
}

// Changes every height's navmesh, or none.
static wend_status recut(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                         const wendi_obstacle_shape* shapes, wend_error* error) {
    bool has_room = true;
    uint32_t begun = 0;
    for (; has_room && begun < level->ground_count; begun++)
        has_room =
            wendi_obstacles_update(&overlay->ground[begun].obstacles, wendi_ground_at(level, begun),
                                   slot, shapes ? &shapes[begun] : NULL);
    for (uint32_t i = 0; i < begun; i++) {
        wendi_ground_changes* changes = &overlay->ground[i];
        wendi_obstacles_end_update(&changes->obstacles, has_room);
        if (has_room) wendi_links_refresh(&changes->links, &changes->obstacles);
    }
    if (!has_room)
        return WENDI_FAIL(
            error, WEND_OUT_OF_MEMORY,
            "the overlay has no room for the obstacle's triangles; raise max_triangles");
    overlay->revision++;
    return WEND_OK;
}

// An obstacle reaches down to the feet of those who would stand in it, so its shape is by height.
static wend_status put_obstacle(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                                const wend_obstacle_def* def, wend_error* error) {
    wendi_obstacle_shape shapes[WEND_MAX_WALKER_HEIGHTS];
    for (uint32_t i = 0; i < level->ground_count; i++)
        WENDI_TRY(wendi_read_obstacle(wendi_ground_at(level, i), def, &shapes[i], error));
    bool is_open = wendi_slot_is_used(&overlay->ground->obstacle_handles, slot)
                       ? !overlay->ground->obstacles.items[slot].is_carved
                       : (def->flags & WEND_OBSTACLE_OPEN) != 0;
    if (!is_open) return recut(level, overlay, slot, shapes, error);
    for (uint32_t i = 0; i < level->ground_count; i++)
        overlay->ground[i].obstacles.items[slot].shape = shapes[i];
    return WEND_OK;
}

wend_status wendi_set_door(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                           bool is_open, wend_error* error) {
    const wendi_obstacle* door = &overlay->ground->obstacles.items[slot];
    if (door->is_carved != is_open) return WEND_OK;
    wendi_obstacle_shape shapes[WEND_MAX_WALKER_HEIGHTS];
    for (uint32_t i = 0; i < level->ground_count; i++)
        shapes[i] = overlay->ground[i].obstacles.items[slot].shape;
    return recut(level, overlay, slot, is_open ? NULL : shapes, error);
}

// A link on each height's baked navmesh.
typedef struct placed_link {
    wendi_link links[WEND_MAX_WALKER_HEIGHTS];
    bool has_floors[WEND_MAX_WALKER_HEIGHTS];
    bool is_one_way;
} placed_link;

// Call it once the slot is taken, or with no link once it is released.
static void set_link(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                     const placed_link* placed) {
    for (uint32_t i = 0; i < level->ground_count; i++) {
        wendi_ground_changes* changes = &overlay->ground[i];
        const wendi_ground* ground = wendi_ground_at(level, i);
        uint32_t baked_count = ground->mesh.link_count, first = baked_count + 2 * slot;
        if (!placed) wendi_links_remove(&changes->links, ground, &changes->obstacles, first);
        if (placed && placed->has_floors[i]) {
            wendi_link back = wendi_reverse_link(&placed->links[i]);
            wendi_links_add(&changes->links, ground, &changes->obstacles, first, &placed->links[i]);
            if (!placed->is_one_way)
                wendi_links_add(&changes->links, ground, &changes->obstacles, first + 1, &back);
        }
        changes->obstacles.carver.editor.mesh.link_count =
            baked_count + 2 * overlay->ground->link_handles.end;
    }
    overlay->revision++;
}

wend_status wendi_refuse_link(const wend_link_def* def, wend_status status, wend_error* error) {
    return WENDI_FAIL(error, status, "link %u has no floor at its `%s`", def->id,
                      status == WEND_BAD_START ? "from" : "to");
}

static wend_status put_link(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                            const wend_link_def* def, wend_error* error) {
    placed_link placed = {.is_one_way = def->is_one_way};
    wend_status status = WEND_BAD_START;
    for (uint32_t i = 0; i < level->ground_count; i++) {
        const wendi_ground* ground = wendi_ground_at(level, i);
        wendi_walk_query baked = {.ground = ground, .mesh = &ground->mesh};
        wend_status own = wendi_make_link(&baked, def, &placed.links[i]);
        placed.has_floors[i] = own == WEND_OK;
        if (status != WEND_OK && own != WEND_BAD_START) status = own;
    }
    if (status != WEND_OK) return wendi_refuse_link(def, status, error);
    wendi_use_slot(&overlay->ground->link_handles, slot);
    set_link(level, overlay, slot, &placed);
    return WEND_OK;
}

// The new place is marked before the old one is cleared, so that a failure changes nothing.
static wend_status set_region(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                              const wendi_region* region, wend_error* error) {
    const wendi_handles* handles = &overlay->ground->region_handles;
    wendi_region_box* box = &overlay->ground->region_boxes[slot];
    wendi_region_box new_box = region ? wendi_region_bounds(&level->ground, region) : *box;
    bool moves = wendi_slot_is_used(handles, slot);
    uint32_t owner = moves ? handles->capacity : slot;
    for (uint32_t i = 0; region && i < level->ground_count; i++) {
        if (wendi_mark_region(&overlay->ground[i].areas, wendi_ground_at(level, i), region, owner))
            continue;
        while (i-- > 0)
            wendi_unmark_region(&overlay->ground[i].areas, wendi_ground_at(level, i), new_box,
                                owner, WENDI_NONE);
        return WENDI_FAIL(
            error, WEND_OUT_OF_MEMORY,
            "the overlay has no room for the region's border; raise max_region_triangles");
    }
    for (uint32_t i = 0; moves && i < level->ground_count; i++)
        wendi_unmark_region(&overlay->ground[i].areas, wendi_ground_at(level, i), *box, slot,
                            owner);
    *box = new_box;
    overlay->revision++;
    return WEND_OK;
}

wend_status wendi_put_item(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                           const wendi_ground_item* item, wend_error* error) {
    if (item->kind == WENDI_LINK_ITEM) return put_link(level, overlay, slot, &item->link, error);
    WENDI_TRY(item->kind == WENDI_OBSTACLE_ITEM
                  ? put_obstacle(level, overlay, slot, &item->obstacle, error)
                  : set_region(level, overlay, slot, &item->region, error));
    wendi_handles* handles = wendi_handles_for(overlay->ground, item->kind);
    if (!wendi_slot_is_used(handles, slot)) wendi_use_slot(handles, slot);
    return WEND_OK;
}

wend_status wendi_remove_item(const wend_level* level, wend_overlay* overlay, wendi_item_kind kind,
                              uint32_t slot, wend_error* error) {
    if (kind == WENDI_OBSTACLE_ITEM) WENDI_TRY(wendi_set_door(level, overlay, slot, true, error));
    if (kind == WENDI_REGION_ITEM) set_region(level, overlay, slot, NULL, NULL);
    wendi_release_slot(wendi_handles_for(overlay->ground, kind), slot);
    if (kind == WENDI_LINK_ITEM) set_link(level, overlay, slot, NULL);
    return WEND_OK;
}
