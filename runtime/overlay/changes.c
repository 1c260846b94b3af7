// The calls that change an overlay.
#include "runtime/walk/query/changes.h"
#include "platform/error.h"
#include "platform/sized.h"
#include "runtime/fly/volumes/volumes.h"
#include "runtime/search/overlay.h"
#include "runtime/walk/query/link.h"

static wend_status check_pair(const wend_level* level, const wend_overlay* overlay,
                              wend_error* error) {
    wend_status status = wendi_level_check(level);
    if (status == WEND_OK) status = wendi_overlay_check(level, overlay);
    if (status == WEND_STALE_LEVEL)
        return WENDI_FAIL(error, status, "the level was unloaded, or is not the overlay's");
    return status == WEND_OK ? WEND_OK
                             : WENDI_FAIL(error, status, "a level and an overlay are needed");
}

static wend_status check_addition(const wend_level* level, const wend_overlay* overlay,
                                  bool is_for_fliers, wend_handle* handle, wend_error* error) {
    if (!handle) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`handle` is NULL");
    *handle = (wend_handle){0};
    WENDI_TRY(check_pair(level, overlay, error));
    return wendi_require_level(level, is_for_fliers ? WENDI_FLIGHT_DATA : WENDI_GROUND_DATA, error);
}

static wend_status find_slot(const wendi_handles* handles, wend_handle handle, uint32_t* slot,
                             wend_error* error) {
    *slot = wendi_slot_of(handles, handle);
    if (*slot != WENDI_NONE) return WEND_OK;
    return WENDI_FAIL(error, WEND_NOT_FOUND, "handle %u.%u was removed, or is not for this call",
                      handle.slot, handle.generation);
}

static wend_status find_obstacle(const wend_level* level, const wend_overlay* overlay,
                                 wend_handle handle, uint32_t* slot, wend_error* error) {
    WENDI_TRY(check_pair(level, overlay, error));
    return find_slot(&overlay->ground->obstacle_handles, handle, slot, error);
}

static void set_volume(wend_overlay* overlay, uint32_t slot, const wendi_volume* volume) {
    wendi_volumes_set(overlay->volumes, slot, volume);
    overlay->revision++;
}

wend_status wend_overlay_add_volume(const wend_level* level, wend_overlay* overlay,
                                    const wend_volume_def* def, wend_handle* handle,
                                    wend_error* error) {
    wendi_volume volume;
    WENDI_TRY(check_addition(level, overlay, true, handle, error));
    WENDI_TRY(wendi_read_volume(level, def, &volume, error));
    uint32_t slot = wendi_free_slot(&overlay->volumes->handles);
    if (slot == WENDI_NONE)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "the overlay has its max_volumes, %u",
                          overlay->volumes->handles.capacity);
    *handle = wendi_use_slot(&overlay->volumes->handles, slot);
    set_volume(overlay, slot, &volume);
    return WEND_OK;
}

wend_status wend_overlay_move_volume(const wend_level* level, wend_overlay* overlay,
                                     wend_handle handle, const wend_volume_def* def,
                                     wend_error* error) {
    uint32_t slot;
    wendi_volume volume;
    WENDI_TRY(check_pair(level, overlay, error));
    WENDI_TRY(find_slot(&overlay->volumes->handles, handle, &slot, error));
    WENDI_TRY(wendi_read_volume(level, def, &volume, error));
    set_volume(overlay, slot, &volume);
    return WEND_OK;
}

// An obstacle reaches down to the feet of those who would stand in it, so its shape is by height.
static wend_status read_obstacle(const wend_level* level, const wend_obstacle_def* given,
                                 wend_obstacle_def* def, wendi_obstacle_shape* shapes,
                                 wend_error* error) {
    if (!given || !wendi_read_sized(def, sizeof *def, given) || def->reserved ||
        def->flags & ~(uint32_t)WEND_OBSTACLE_OPEN)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the obstacle is NULL, or has a bad struct_size or unknown options");
    for (uint32_t i = 0; i < level->ground_count; i++)
        WENDI_TRY(wendi_read_obstacle(wendi_ground_at(level, i), def, &shapes[i], error));
    return WEND_OK;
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

static wend_status place(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                         const wendi_obstacle_shape* shapes, bool is_open, wend_error* error) {
    if (!is_open) return recut(level, overlay, slot, shapes, error);
    for (uint32_t i = 0; i < level->ground_count; i++)
        overlay->ground[i].obstacles.items[slot].shape = shapes[i];
    return WEND_OK;
}

wend_status wend_overlay_add_obstacle(const wend_level* level, wend_overlay* overlay,
                                      const wend_obstacle_def* def, wend_handle* handle,
                                      wend_error* error) {
    wend_obstacle_def known;
    wendi_obstacle_shape shapes[WEND_MAX_WALKER_HEIGHTS];
    WENDI_TRY(check_addition(level, overlay, false, handle, error));
    WENDI_TRY(read_obstacle(level, def, &known, shapes, error));
    uint32_t slot = wendi_free_slot(&overlay->ground->obstacle_handles);
    if (slot == WENDI_NONE)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "the overlay has its max_obstacles, %u",
                          overlay->ground->obstacle_handles.capacity);
    WENDI_TRY(place(level, overlay, slot, shapes, known.flags & WEND_OBSTACLE_OPEN, error));
    *handle = wendi_use_slot(&overlay->ground->obstacle_handles, slot);
    return WEND_OK;
}

wend_status wend_overlay_move_obstacle(const wend_level* level, wend_overlay* overlay,
                                       wend_handle handle, const wend_obstacle_def* def,
                                       wend_error* error) {
    uint32_t slot;
    wend_obstacle_def known;
    wendi_obstacle_shape shapes[WEND_MAX_WALKER_HEIGHTS];
    WENDI_TRY(find_obstacle(level, overlay, handle, &slot, error));
    WENDI_TRY(read_obstacle(level, def, &known, shapes, error));
    return place(level, overlay, slot, shapes, !overlay->ground->obstacles.items[slot].is_carved,
                 error);
}

wend_status wend_overlay_set_open(const wend_level* level, wend_overlay* overlay,
                                  wend_handle handle, bool is_open, wend_error* error) {
    uint32_t slot;
    WENDI_TRY(find_obstacle(level, overlay, handle, &slot, error));
    const wendi_obstacle* door = &overlay->ground->obstacles.items[slot];
    if (door->is_carved != is_open) return WEND_OK;
    wendi_obstacle_shape shapes[WEND_MAX_WALKER_HEIGHTS];
    for (uint32_t i = 0; i < level->ground_count; i++)
        shapes[i] = overlay->ground[i].obstacles.items[slot].shape;
    return recut(level, overlay, slot, is_open ? NULL : shapes, error);
}

// A link on each height's baked navmesh.
typedef struct placed_link {
    wend_link_def def;
    wendi_link links[WEND_MAX_WALKER_HEIGHTS];
    bool has_floors[WEND_MAX_WALKER_HEIGHTS];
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
            if (!placed->def.is_one_way)
                wendi_links_add(&changes->links, ground, &changes->obstacles, first + 1, &back);
        }
        changes->obstacles.carver.editor.mesh.link_count =
            baked_count + 2 * overlay->ground->link_handles.end;
    }
    overlay->revision++;
}

static wend_status read_link(const wend_level* level, const wend_link_def* given,
                             placed_link* placed, wend_error* error) {
    wend_link_def* def = &placed->def;
    if (!given || !wendi_read_sized(def, sizeof *def, given))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the link is NULL, or has a bad struct_size");
    if (wendi_check_link(def, error) != WEND_OK) {
        if (error) error->status = WEND_BAD_ARGUMENT;
        return WEND_BAD_ARGUMENT;
    }
    wend_status status = WEND_BAD_START;
    for (uint32_t i = 0; i < level->ground_count; i++) {
        const wendi_ground* ground = wendi_ground_at(level, i);
        wendi_walk_query baked = {.ground = ground, .mesh = &ground->mesh};
        wend_status own = wendi_make_link(&baked, def, &placed->links[i]);
        placed->has_floors[i] = own == WEND_OK;
        if (status != WEND_OK && own != WEND_BAD_START) status = own;
    }
    if (status == WEND_OK) return WEND_OK;
    return WENDI_FAIL(error, status, "link %u has no floor at its `%s`", def->id,
                      status == WEND_BAD_START ? "from" : "to");
}

wend_status wend_overlay_add_link(const wend_level* level, wend_overlay* overlay,
                                  const wend_link_def* def, wend_handle* handle,
                                  wend_error* error) {
    placed_link link;
    WENDI_TRY(check_addition(level, overlay, false, handle, error));
    WENDI_TRY(read_link(level, def, &link, error));
    uint32_t slot = wendi_free_slot(&overlay->ground->link_handles);
    if (slot == WENDI_NONE)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "the overlay has its max_links, %u",
                          overlay->ground->link_handles.capacity);
    *handle = wendi_use_slot(&overlay->ground->link_handles, slot);
    set_link(level, overlay, slot, &link);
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

static wend_status add_region(const wend_level* level, wend_overlay* overlay,
                              const wendi_region* region, wend_handle* handle, wend_error* error) {
    wendi_handles* handles = &overlay->ground->region_handles;
    uint32_t slot = wendi_free_slot(handles);
    if (slot == WENDI_NONE)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "the overlay has its max_influences, %u",
                          handles->capacity);
    WENDI_TRY(set_region(level, overlay, slot, region, error));
    *handle = wendi_use_slot(handles, slot);
    return WEND_OK;
}

static wend_status find_region(const wend_level* level, const wend_overlay* overlay,
                               wend_handle handle, uint32_t* slot, wend_error* error) {
    WENDI_TRY(check_pair(level, overlay, error));
    return find_slot(&overlay->ground->region_handles, handle, slot, error);
}

wend_status wend_overlay_add_region(const wend_level* level, wend_overlay* overlay,
                                    const wend_region_def* def, wend_handle* handle,
                                    wend_error* error) {
    wendi_region region;
    WENDI_TRY(check_addition(level, overlay, false, handle, error));
    WENDI_TRY(wendi_read_region(def, WEND_BAD_ARGUMENT, &region, error));
    return add_region(level, overlay, &region, handle, error);
}

wend_status wend_overlay_move_region(const wend_level* level, wend_overlay* overlay,
                                     wend_handle handle, const wend_region_def* def,
                                     wend_error* error) {
    uint32_t slot;
    wendi_region region;
    WENDI_TRY(find_region(level, overlay, handle, &slot, error));
    WENDI_TRY(wendi_read_region(def, WEND_BAD_ARGUMENT, &region, error));
    return set_region(level, overlay, slot, &region, error);
}

wend_status wend_overlay_add_influence(const wend_level* level, wend_overlay* overlay,
                                       const wend_influence_def* def, wend_handle* handle,
                                       wend_error* error) {
    wendi_region region;
    WENDI_TRY(check_addition(level, overlay, false, handle, error));
    WENDI_TRY(wendi_read_influence(def, level->up_axis, &region, error));
    return add_region(level, overlay, &region, handle, error);
}

wend_status wend_overlay_move_influence(const wend_level* level, wend_overlay* overlay,
                                        wend_handle handle, const wend_influence_def* def,
                                        wend_error* error) {
    uint32_t slot;
    wendi_region region;
    WENDI_TRY(find_region(level, overlay, handle, &slot, error));
    WENDI_TRY(wendi_read_influence(def, level->up_axis, &region, error));
    return set_region(level, overlay, slot, &region, error);
}

wend_status wend_overlay_remove(const wend_level* level, wend_overlay* overlay, wend_handle handle,
                                wend_error* error) {
    WENDI_TRY(check_pair(level, overlay, error));
    uint32_t slot = wendi_slot_of(&overlay->volumes->handles, handle);
    if (slot != WENDI_NONE) {
        wendi_release_slot(&overlay->volumes->handles, slot);
        set_volume(overlay, slot, NULL);
        return WEND_OK;
    }
    slot = wendi_slot_of(&overlay->ground->region_handles, handle);
    if (slot != WENDI_NONE) {
        set_region(level, overlay, slot, NULL, NULL);
        wendi_release_slot(&overlay->ground->region_handles, slot);
        return WEND_OK;
    }
    slot = wendi_slot_of(&overlay->ground->link_handles, handle);
    if (slot != WENDI_NONE) {
        wendi_release_slot(&overlay->ground->link_handles, slot);
        set_link(level, overlay, slot, NULL);
        return WEND_OK;
    }
    WENDI_TRY(wend_overlay_set_open(level, overlay, handle, true, error));
    wendi_release_slot(&overlay->ground->obstacle_handles,
                       wendi_slot_of(&overlay->ground->obstacle_handles, handle));
    return WEND_OK;
}
