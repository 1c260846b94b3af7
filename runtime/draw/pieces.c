// An overlay's docks, and the shapes of its pieces in their places.
#include "runtime/pieces/pieces.h"
#include "runtime/draw/painter.h"

void wendi_draw_docks(const wendi_painter* painter) {
    const wendi_pieces* pieces = painter->def.overlay ? painter->def.overlay->pieces : NULL;
    for (uint32_t slot = 0; pieces && slot < pieces->dock_handles.end; slot++) {
        const wendi_dock* dock = &pieces->docks[slot];
        if (!wendi_slot_is_used(&pieces->dock_handles, slot)) continue;
        wend_vec3 ends[2];
        for (uint32_t i = 0; i < 2; i++) {
            ends[i] = wendi_locus_in(pieces, dock->ends[i], WENDI_MAIN_FRAME);
            wendi_paint_whole(painter, WEND_SHAPE_POINT, &ends[i], dock->is_docked);
        }
        if (dock->is_docked) wendi_paint_whole(painter, WEND_SHAPE_LINE, ends, 1);
    }
}

bool wendi_paint_piece(const wendi_painter* main, uint32_t slot, wendi_painter* painter) {
    const wendi_moving_piece* piece = wendi_piece_at(main->def.overlay->pieces, slot);
    if (!piece) return false;
    const wend_level* level = piece->level;
    *painter = (wendi_painter){
        .level = level, .def = main->def, .kind = main->kind, .rigid = &piece->rigid};
    painter->def.overlay = piece->overlay;
    painter->def.radius = wendi_min_f32(
        main->def.radius, (float)(level->flight.most_radius * level->flight.voxel_size));
    painter->ground = wendi_ground_for(level, level->ground_count ? main->def.height : 0);
    return painter->ground;
}
