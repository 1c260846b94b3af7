// The calls that change an overlay.
#include "platform/error.h"
#include "platform/sized.h"
#include "runtime/fly/volumes/volumes.h"
#include "runtime/overlay/ground_items.h"
#include "runtime/overlay/piece_changes.h"
#include "runtime/overlay/world_items.h"
#include "runtime/walk/query/link.h"

static wend_status check_addition(const wend_level* level, const wend_overlay* overlay,
                                  bool is_for_fliers, wend_handle* handle, wend_error* error) {
    if (!handle) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`handle` is NULL");
    *handle = (wend_handle){0};
    WENDI_TRY(wendi_require_overlay(level, overlay, error));
    return wendi_require_level(level, is_for_fliers ? WENDI_FLIGHT_DATA : WENDI_GROUND_DATA, error);
}

static wend_status find_slot(const wendi_handles* handles, wend_handle handle, uint32_t* slot,
                             wend_error* error) {
    *slot = wendi_slot_of(handles, handle);
    if (*slot != WENDI_NONE) return WEND_OK;
    return WENDI_FAIL(error, WEND_NOT_FOUND, "handle %u.%u was removed, or is not for this call",
                      handle.slot, handle.generation);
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
    WENDI_TRY(wendi_require_overlay(level, overlay, error));
    WENDI_TRY(find_slot(&overlay->volumes->handles, handle, &slot, error));
    WENDI_TRY(wendi_read_volume(level, def, &volume, error));
    set_volume(overlay, slot, &volume);
    return WEND_OK;
}

static wend_status find_item(const wend_level* level, const wend_overlay* overlay,
                             wendi_item_kind kind, wend_handle handle, uint32_t* slot,
                             wend_error* error) {
    WENDI_TRY(wendi_require_overlay(level, overlay, error));
    return find_slot(wendi_handles_for(overlay->ground, kind), handle, slot, error);
}

static wend_status put_item(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                            const wendi_ground_item* item, wend_error* error) {
    return level->world ? wendi_put_world_item(level, overlay, slot, item, error)
                        : wendi_put_item(level, overlay, slot, item, error);
}

static wend_status add_item(const wend_level* level, wend_overlay* overlay,
                            const wendi_ground_item* item, wend_handle* handle, wend_error* error) {
    static const char* const pools[WENDI_ITEM_KINDS] = {"obstacles", "links", "influences"};
    wendi_handles* handles = wendi_handles_for(overlay->ground, item->kind);
    uint32_t slot = wendi_free_slot(handles);
    if (slot == WENDI_NONE)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "the overlay has its max_%s, %u",
                          pools[item->kind], handles->capacity);
    WENDI_TRY(put_item(level, overlay, slot, item, error));
    *handle = wendi_handle_at(handles, slot);
    return WEND_OK;
}

static wend_status read_obstacle(const wend_obstacle_def* given, wend_obstacle_def* def,
                                 wend_error* error) {
    if (given && wendi_read_sized(def, sizeof *def, given) && !def->reserved &&
        !(def->flags & ~(uint32_t)WEND_OBSTACLE_OPEN))
        return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                      "the obstacle is NULL, or has a bad struct_size or unknown options");
}

wend_status wend_overlay_add_obstacle(const wend_level* level, wend_overlay* overlay,
                                      const wend_obstacle_def* def, wend_handle* handle,
                                      wend_error* error) {
    wendi_ground_item item = {.kind = WENDI_OBSTACLE_ITEM};
    WENDI_TRY(check_addition(level, overlay, false, handle, error));
    WENDI_TRY(read_obstacle(def, &item.obstacle, error));
    return add_item(level, overlay, &item, handle, error);
}

wend_status wend_overlay_move_obstacle(const wend_level* level, wend_overlay* overlay,
                                       wend_handle handle, const wend_obstacle_def* def,
                                       wend_error* error) {
    uint32_t slot;
    wendi_ground_item item = {.kind = WENDI_OBSTACLE_ITEM};
    WENDI_TRY(find_item(level, overlay, item.kind, handle, &slot, error));
    WENDI_TRY(read_obstacle(def, &item.obstacle, error));
    return put_item(level, overlay, slot, &item, error);
}

wend_status wend_overlay_set_open(const wend_level* level, wend_overlay* overlay,
                                  wend_handle handle, bool is_open, wend_error* error) {
    uint32_t slot;
    WENDI_TRY(find_item(level, overlay, WENDI_OBSTACLE_ITEM, handle, &slot, error));
    return level->world ? wendi_set_world_door(level, overlay, slot, is_open, error)
                        : wendi_set_door(level, overlay, slot, is_open, error);
}

static wend_status read_link(const wend_link_def* given, wend_link_def* def, wend_error* error) {
    if (!given || !wendi_read_sized(def, sizeof *def, given))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the link is NULL, or has a bad struct_size");
    if (wendi_check_link(def, error) == WEND_OK) return WEND_OK;
    if (error) error->status = WEND_BAD_ARGUMENT;
    return WEND_BAD_ARGUMENT;
}

wend_status wend_overlay_add_link(const wend_level* level, wend_overlay* overlay,
                                  const wend_link_def* def, wend_handle* handle,
                                  wend_error* error) {
    wendi_ground_item item = {.kind = WENDI_LINK_ITEM};
    WENDI_TRY(check_addition(level, overlay, false, handle, error));
    WENDI_TRY(read_link(def, &item.link, error));
    return add_item(level, overlay, &item, handle, error);
}

wend_status wend_overlay_add_region(const wend_level* level, wend_overlay* overlay,
                                    const wend_region_def* def, wend_handle* handle,
                                    wend_error* error) {
    wendi_ground_item item = {.kind = WENDI_REGION_ITEM};
    WENDI_TRY(check_addition(level, overlay, false, handle, error));
    WENDI_TRY(wendi_read_region(def, WEND_BAD_ARGUMENT, &item.region, error));
    return add_item(level, overlay, &item, handle, error);
}

wend_status wend_overlay_move_region(const wend_level* level, wend_overlay* overlay,
                                     wend_handle handle, const wend_region_def* def,
                                     wend_error* error) {
    uint32_t slot;
    wendi_ground_item item = {.kind = WENDI_REGION_ITEM};
    WENDI_TRY(find_item(level, overlay, item.kind, handle, &slot, error));
    WENDI_TRY(wendi_read_region(def, WEND_BAD_ARGUMENT, &item.region, error));
    return put_item(level, overlay, slot, &item, error);
}

wend_status wend_overlay_add_influence(const wend_level* level, wend_overlay* overlay,
                                       const wend_influence_def* def, wend_handle* handle,
                                       wend_error* error) {
    wendi_ground_item item = {.kind = WENDI_REGION_ITEM};
    WENDI_TRY(check_addition(level, overlay, false, handle, error));
    WENDI_TRY(wendi_read_influence(def, level->up_axis, &item.region, error));
    return add_item(level, overlay, &item, handle, error);
}

wend_status wend_overlay_move_influence(const wend_level* level, wend_overlay* overlay,
                                        wend_handle handle, const wend_influence_def* def,
                                        wend_error* error) {
    uint32_t slot;
    wendi_ground_item item = {.kind = WENDI_REGION_ITEM};
    WENDI_TRY(find_item(level, overlay, item.kind, handle, &slot, error));
    WENDI_TRY(wendi_read_influence(def, level->up_axis, &item.region, error));
    return put_item(level, overlay, slot, &item, error);
}

wend_status wend_overlay_remove(const wend_level* level, wend_overlay* overlay, wend_handle handle,
                                wend_error* error) {
    WENDI_TRY(wendi_require_overlay(level, overlay, error));
    if (wendi_remove_piece_or_dock(level, overlay, handle)) return WEND_OK;
    uint32_t slot = wendi_slot_of(&overlay->volumes->handles, handle);
    if (slot != WENDI_NONE) {
        wendi_release_slot(&overlay->volumes->handles, slot);
        set_volume(overlay, slot, NULL);
        return WEND_OK;
    }
    wendi_item_kind kind = WENDI_OBSTACLE_ITEM;
    if (wendi_slot_of(&overlay->ground->link_handles, handle) != WENDI_NONE) kind = WENDI_LINK_ITEM;
    if (wendi_slot_of(&overlay->ground->region_handles, handle) != WENDI_NONE)
        kind = WENDI_REGION_ITEM;
    WENDI_TRY(find_item(level, overlay, kind, handle, &slot, error));
    if (!level->world) return wendi_remove_item(level, overlay, kind, slot, error);
    wendi_remove_world_item(level, overlay, kind, slot);
    return WEND_OK;
}

wend_status wend_overlay_update(const wend_level* level, wend_overlay* overlay, wend_error* error) {
    WENDI_TRY(wendi_require_overlay(level, overlay, error));
    return overlay->world ? wendi_catch_up_world(level, overlay, error) : WEND_OK;
}
