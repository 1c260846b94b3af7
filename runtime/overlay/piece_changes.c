#include "runtime/overlay/piece_changes.h"

#include "platform/error.h"
#include "platform/sized.h"
#include "runtime/fly/volumes/volumes.h"
#include "runtime/overlay/ground_items.h"

#define FARTHEST 1e9

wendi_pieces wendi_pieces_lay_out(wendi_arena* arena, const wend_overlay_def* def) {
    uint32_t first = 4 * WENDI_MAX_OVERLAY_SLOTS;
    wendi_pieces pieces = {.handles = wendi_handles_lay_out(arena, first, def->max_pieces)};
    pieces.dock_handles = wendi_handles_lay_out(arena, first + WENDI_MAX_PIECES, def->max_docks);
    pieces.items = wendi_arena_take(arena, def->max_pieces, sizeof *pieces.items);
    pieces.docks = wendi_arena_take(arena, def->max_docks, sizeof *pieces.docks);
    return pieces;
}

static wend_status find_slot(const wendi_handles* handles, wend_handle handle, const char* kind,
                             uint32_t* slot, wend_error* error) {
    *slot = wendi_slot_of(handles, handle);
    if (*slot != WENDI_NONE) return WEND_OK;
    return WENDI_FAIL(error, WEND_NOT_FOUND, "handle %u.%u was removed, or is not a %s's",
                      handle.slot, handle.generation, kind);
}

static uint32_t hull_slot(const wend_overlay* overlay, uint32_t slot) {
    return overlay->volumes->handles.capacity + slot;
}

static wend_status set_pose(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                            wendi_moving_piece piece, const wend_pose* given, wend_error* error) {
    wend_pose pose;
    if (!wendi_read_sized(&pose, sizeof pose, given))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the pose has a bad struct_size");
    const float* turn = pose.rotation;
    piece.rigid.origin = wendi_exact_at(pose.position);
    wendi_turn_axes(piece.rigid.axes, turn[0], turn[1], turn[2], turn[3]);
    piece.velocity = wendi_exact_at(pose.velocity);
    piece.spin = wendi_exact_at(pose.spin);
    double sum = wendi_exact_length(piece.rigid.origin) + wendi_exact_length(piece.velocity) +
                 wendi_exact_length(piece.spin);
    for (uint32_t i = 0; i < 3; i++) sum += wendi_exact_length(piece.rigid.axes[i]);
    if (!(sum <= FARTHEST))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the pose is not finite, or is absurdly large");
    if (wendi_serves_fliers(level)) {
        wendi_exact middle = wendi_exact_lerp(piece.low, piece.high, 0.5);
        wend_volume_def def = {
            .struct_size = sizeof def,
            .shape = WEND_VOLUME_BOX,
            .position = wendi_rounded_vec3(wendi_carry_out(&piece.rigid, middle)),
            .half_extents = wendi_rounded_vec3(wendi_exact_sub(piece.high, middle)),
            .rotation = {turn[0], turn[1], turn[2], turn[3]}};
        wendi_volume hull;
        WENDI_TRY(wendi_read_volume(level, &def, &hull, error));
        wendi_volumes_set(overlay->volumes, hull_slot(overlay, slot), &hull);
    }
    overlay->pieces->items[slot] = piece;
    return WEND_OK;
}

static wend_status read_piece(const wend_level* level, const wend_piece_def* given,
                              wendi_moving_piece* piece, wend_error* error) {
    wend_piece_def def;
    if (!wendi_read_sized(&def, sizeof def, given) || def.reserved ||
        wendi_level_check(def.level) != WEND_OK)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the piece is NULL, or has a bad struct_size or no level that is loaded");
    if (def.level->world)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "a piece's level must be baked whole");
    if (def.level->unit_metres != level->unit_metres)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the piece's unit is %g m, and the level's %g m", def.level->unit_metres,
                          level->unit_metres);
    if (def.overlay && wendi_overlay_check(def.level, def.overlay) != WEND_OK)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the piece's overlay is not one of its level");
    *piece = (wendi_moving_piece){.level = def.level, .overlay = def.overlay};
    for (uint32_t axis = 0; axis < 3; axis++) {
        piece->low.at[axis] = def.level->bounds_min[axis];
        piece->high.at[axis] = def.level->bounds_max[axis];
    }
    return WEND_OK;
}

wend_status wend_overlay_add_piece(const wend_level* level, wend_overlay* overlay,
                                   const wend_piece_def* def, const wend_pose* pose,
                                   wend_handle* handle, wend_error* error) {
    if (!handle) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`handle` is NULL");
    *handle = (wend_handle){0};
    WENDI_TRY(wendi_require_overlay(level, overlay, error));
    wendi_pieces* pieces = overlay->pieces;
    wendi_moving_piece piece;
    WENDI_TRY(read_piece(level, def, &piece, error));
    uint32_t slot = wendi_free_slot(&pieces->handles);
    if (slot == WENDI_NONE)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "the overlay has its max_pieces, %u",
                          pieces->handles.capacity);
    WENDI_TRY(set_pose(level, overlay, slot, piece, pose, error));
    *handle = wendi_use_slot(&pieces->handles, slot);
    pieces->roster++;
    overlay->revision++;
    return WEND_OK;
}

static wendi_exact far_end_of(const wendi_pieces* pieces, const wendi_dock* dock) {
    return wendi_exact_at(wendi_locus_in(pieces, dock->ends[1], dock->ends[0].frame));
}

static bool is_dock_of(const wendi_pieces* pieces, uint32_t dock, uint32_t frame) {
    const wendi_locus* ends = pieces->docks[dock].ends;
    return wendi_slot_is_used(&pieces->dock_handles, dock) &&
           (ends[0].frame == frame || ends[1].frame == frame);
}

wend_status wend_overlay_move_piece(const wend_level* level, wend_overlay* overlay,
                                    wend_handle piece, const wend_pose* pose, wend_error* error) {
    uint32_t slot;
    WENDI_TRY(wendi_require_overlay(level, overlay, error));
    wendi_pieces* pieces = overlay->pieces;
    WENDI_TRY(find_slot(&pieces->handles, piece, "piece", &slot, error));
    WENDI_TRY(set_pose(level, overlay, slot, pieces->items[slot], pose, error));
    pieces->moves++;
    for (uint32_t i = 0; i < pieces->dock_handles.end; i++) {
        wendi_dock* dock = &pieces->docks[i];
        if (!is_dock_of(pieces, i, slot) || !dock->is_docked ||
            wendi_exact_distance(far_end_of(pieces, dock), dock->berth) <= dock->slack)
            continue;
        dock->is_docked = false;
        pieces->dockings++;
    }
    return WEND_OK;
}

// A tile that is not loaded is taken on trust.
static wend_status check_end(const wend_level* level, wend_vec3 point, bool flies, const char* name,
                             wend_error* error) {
    WENDI_TRY(wendi_require_level(level, flies ? WENDI_FLIGHT_DATA : WENDI_GROUND_DATA, error));
    wend_status status = flies ? wend_fly_reachable(level, NULL, point, point, NULL)
                               : wend_walk_reachable(level, NULL, point, point, NULL);
    if (status != WEND_BAD_START && status != WEND_BAD_GOAL) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                      "the dock's `%s`, (%g, %g, %g), is %s of its own level, in that one's "
                      "coordinates",
                      name, point.x, point.y, point.z,
                      flies ? "not in the free air" : "not on the floor");
}

static wend_status read_dock(const wend_level* level, const wendi_pieces* pieces,
                             const wend_dock_def* given, wendi_dock* dock, wend_error* error) {
    wend_dock_def def;
    if (!given || !wendi_read_sized(&def, sizeof def, given) ||
        def.flags & ~(uint32_t)(WEND_DOCK_ONE_WAY | WEND_DOCK_FLIERS))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the dock is NULL, or has a bad struct_size or unknown flags");
    if (def.id == 0 || def.area >= WEND_MAX_AREAS ||
        !(def.cost >= 0 && def.wait_cost >= 0 && def.slack >= 0 &&
          def.cost + def.wait_cost <= FARTHEST))
        return WENDI_FAIL(
            error, WEND_BAD_ARGUMENT,
            "dock %u needs an id above 0, an area below %d, costs from 0 to 1e9 and a "
            "slack that is a length",
            def.id, WEND_MAX_AREAS);
    float metre = wendi_metre_in(level->unit_metres);
    *dock = (wendi_dock){.ends = {{WENDI_MAIN_FRAME, def.from}, {WENDI_MAIN_FRAME, def.to}},
                         .cost = def.cost,
                         .wait_cost = def.wait_cost > 0 ? def.wait_cost : 20 * metre,
                         .slack = def.slack > 0 ? def.slack : metre / 2,
                         .id = def.id,
                         .area = (uint8_t)def.area,
                         .flags = (uint8_t)def.flags};
    for (uint32_t i = 0; i < 2; i++) {
        wendi_locus* end = &dock->ends[i];
        wend_handle piece = i ? def.to_piece : def.from_piece;
        if (!wendi_is_no_handle(piece))
            WENDI_TRY(find_slot(&pieces->handles, piece, "piece", &end->frame, error));
        WENDI_TRY(
            check_end(end->frame == WENDI_MAIN_FRAME ? level : pieces->items[end->frame].level,
                      end->point, def.flags & WEND_DOCK_FLIERS, i ? "to" : "from", error));
    }
    if (dock->ends[0].frame != dock->ends[1].frame) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                      "the dock's ends are on one piece, or on none; that takes a link");
}

wend_status wend_overlay_add_dock(const wend_level* level, wend_overlay* overlay,
                                  const wend_dock_def* def, wend_handle* handle,
                                  wend_error* error) {
    if (!handle) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`handle` is NULL");
    *handle = (wend_handle){0};
    WENDI_TRY(wendi_require_overlay(level, overlay, error));
    wendi_pieces* pieces = overlay->pieces;
    wendi_dock dock;
    WENDI_TRY(read_dock(level, pieces, def, &dock, error));
    uint32_t slot = wendi_free_slot(&pieces->dock_handles);
    if (slot == WENDI_NONE)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "the overlay has its max_docks, %u",
                          pieces->dock_handles.capacity);
    pieces->docks[slot] = dock;
    *handle = wendi_use_slot(&pieces->dock_handles, slot);
    pieces->roster++;
    overlay->revision++;
    return WEND_OK;
}

wend_status wend_overlay_set_docked(const wend_level* level, wend_overlay* overlay,
                                    wend_handle dock, bool is_docked, wend_error* error) {
    uint32_t slot;
    WENDI_TRY(wendi_require_overlay(level, overlay, error));
    wendi_pieces* pieces = overlay->pieces;
    WENDI_TRY(find_slot(&pieces->dock_handles, dock, "dock", &slot, error));
    wendi_dock* item = &pieces->docks[slot];
    pieces->dockings += item->is_docked != is_docked;
    item->is_docked = is_docked;
    if (!is_docked) return WEND_OK;
    item->berth = far_end_of(pieces, item);
    item->length = (float)wendi_exact_distance(item->berth, wendi_exact_at(item->ends[0].point));
    return WEND_OK;
}

bool wendi_remove_piece_or_dock(const wend_level* level, wend_overlay* overlay,
                                wend_handle handle) {
    wendi_pieces* pieces = overlay->pieces;
    uint32_t piece = wendi_slot_of(&pieces->handles, handle);
    uint32_t dock = wendi_slot_of(&pieces->dock_handles, handle);
    if (piece == WENDI_NONE && dock == WENDI_NONE) return false;
    for (uint32_t i = 0; i < pieces->dock_handles.end; i++)
        if (i == dock || (piece != WENDI_NONE && is_dock_of(pieces, i, piece)))
            wendi_release_slot(&pieces->dock_handles, i);
    pieces->roster++;
    overlay->revision++;
    if (piece == WENDI_NONE) return true;
    // So that the sum of the revisions never comes back to what it was.
    overlay->revision += wendi_revision_of(pieces->items[piece].overlay);
    wendi_release_slot(&pieces->handles, piece);
    if (wendi_serves_fliers(level))
        wendi_volumes_set(overlay->volumes, hull_slot(overlay, piece), NULL);
    return true;
}
