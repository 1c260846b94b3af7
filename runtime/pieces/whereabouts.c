// Which frame a point belongs to.
#include "platform/sized.h"
#include "runtime/pieces/asker.h"

// Of a walker's height: a piece's floor wins over one that is about as near, as it lies on top.
#define FAVOUR (1.0 / 32)

uint32_t wendi_floor_revision(const wend_overlay* overlay) {
    if (!overlay) return 0;
    uint32_t revision = overlay->revision;
    for (uint32_t slot = 0; overlay->pieces && slot < overlay->pieces->handles.end; slot++) {
        const wendi_moving_piece* piece = wendi_piece_at(overlay->pieces, slot);
        if (piece && piece->overlay) revision += piece->overlay->revision;
    }
    return revision;
}

// A floor that an end would drop or rise to is nearer than any that it must be snapped to.
static double way_to_floor(const wend_level* level, wend_vec3 point, float rise, float snap) {
    wendi_exact exact = wendi_exact_at(point), above = exact;
    above.at[level->up_axis] += rise;
    wend_floor_point floor = {.struct_size = sizeof floor};
    double least = INFINITY;
    for (uint32_t i = 0; i < 2; i++)
        if (wend_walk_floor_below(level, i ? point : wendi_rounded_vec3(above), rise, &floor) ==
            WEND_OK)
            least = wendi_min_f64(least, wendi_exact_distance(exact, wendi_exact_at(floor.point)));
    if (least <= rise) return least;
    if (snap > 0 && wend_walk_nearest_floor(level, point, rise + snap, &floor) == WEND_OK)
        return rise + wendi_exact_distance(exact, wendi_exact_at(floor.point));
    return INFINITY;
}

wendi_locus wendi_walker_locus(const wend_level* level, const wendi_pieces* pieces, wend_vec3 point,
                               float snap) {
    wendi_locus locus = {WENDI_MAIN_FRAME, point};
    double least = INFINITY;
    float height = 0;
    for (uint32_t slot = 0; slot < pieces->handles.end; slot++) {
        const wendi_moving_piece* piece = wendi_piece_at(pieces, slot);
        if (!piece || !piece->level->ground.record) continue;
        float own_height = piece->level->ground.record->agent_height;
        wend_vec3 own = wendi_point_in(&piece->rigid, point);
        if (!(wendi_way_to_hull(piece, wendi_exact_at(own)) <= own_height / 2 + snap)) continue;
        double way = way_to_floor(piece->level, own, own_height / 2, snap);
        if (!(way < least)) continue;
        least = way;
        height = own_height;
        locus = (wendi_locus){slot, own};
    }
    least -= FAVOUR * height;
    if (locus.frame != WENDI_MAIN_FRAME && least > 0 &&
        way_to_floor(level, point, height / 2, snap) < least)
        return (wendi_locus){WENDI_MAIN_FRAME, point};
    return locus;
}

// Of two that hold it, the smaller is taken to be in the larger.
wendi_locus wendi_flier_locus(const wendi_pieces* pieces, wend_vec3 point) {
    wendi_locus locus = {WENDI_MAIN_FRAME, point};
    double least = INFINITY;
    for (uint32_t slot = 0; slot < pieces->handles.end; slot++) {
        const wendi_moving_piece* piece = wendi_piece_at(pieces, slot);
        if (!piece || !wendi_serves_fliers(piece->level)) continue;
        wend_vec3 own = wendi_point_in(&piece->rigid, point);
        double size = wendi_exact_distance(piece->low, piece->high);
        if (wendi_way_to_hull(piece, wendi_exact_at(own)) != 0 || size >= least) continue;
        least = size;
        locus = (wendi_locus){slot, own};
    }
    return locus;
}

static wend_status find_piece(const wend_level* level, bool flies, const void* options,
                              wend_vec3 point, wend_handle* piece) {
    if (!piece) return WEND_BAD_ARGUMENT;
    *piece = (wend_handle){0};
    wendi_asker asker;
    WENDI_TRY(wendi_begin_asking(&asker, level, flies, options));
    if (!wendi_is_finite(point)) return WEND_BAD_START;
    if (asker.pieces)
        *piece = wendi_frame_handle(asker.pieces, wendi_locus_of(&asker, point).frame);
    return WEND_OK;
}

wend_status wend_walk_find_piece(const wend_level* level, wend_vec3 point,
                                 const wend_walk_options* options, wend_handle* piece) {
    return find_piece(level, false, options, point, piece);
}

wend_status wend_fly_find_piece(const wend_level* level, wend_vec3 point,
                                const wend_fly_options* options, wend_handle* piece) {
    return find_piece(level, true, options, point, piece);
}

static wend_status find_rigid(const wend_overlay* overlay, wend_handle piece,
                              const wend_vec3* result, const wendi_rigid** rigid) {
    if (!overlay || overlay->magic != WENDI_OVERLAY_MAGIC || !result) return WEND_BAD_ARGUMENT;
    uint32_t frame = wendi_slot_of(&overlay->pieces->handles, piece);
    *rigid = wendi_rigid_of(overlay->pieces, frame);
    return *rigid || wendi_is_no_handle(piece) ? WEND_OK : WEND_NOT_FOUND;
}

wend_status wend_overlay_to_piece(const wend_overlay* overlay, wend_handle piece, wend_vec3 point,
                                  wend_vec3* own) {
    const wendi_rigid* rigid;
    WENDI_TRY(find_rigid(overlay, piece, own, &rigid));
    *own = wendi_point_in(rigid, point);
    return WEND_OK;
}

wend_status wend_overlay_from_piece(const wend_overlay* overlay, wend_handle piece, wend_vec3 own,
                                    wend_vec3* point) {
    const wendi_rigid* rigid;
    WENDI_TRY(find_rigid(overlay, piece, point, &rigid));
    *point = wendi_point_out(rigid, own);
    return WEND_OK;
}
