// An overlay's volumes and obstacles.
#include "runtime/search/overlay.h"
#include "runtime/draw/painter.h"
#include "runtime/fly/volumes/volumes.h"
#include "runtime/search/result.h"
#include "runtime/walk/query/changes.h"

enum { QUARTER_CHORDS = 6 };
static const double quarter_sines[QUARTER_CHORDS + 1] = {0,        0.258819, 0.5, 0.707107,
                                                         0.866025, 0.965926, 1};

// The rounded rectangle round the volume in a plane across its axis `across`.
static void paint_ring(const wendi_painter* painter, const wendi_volume* volume, uint32_t across,
                       double offset) {
    wendi_exact middle = wendi_exact_step(volume->centre, volume->axes[across], offset);
    wendi_flight grid = wendi_whole_grid(painter->level);
    wend_vec3 ends[2] = {{0, 0, 0}};
    for (uint32_t i = 0; i <= 4 * (QUARTER_CHORDS + 1); i++) {
        uint32_t quarter = i / (QUARTER_CHORDS + 1) % 4, chord = i % (QUARTER_CHORDS + 1);
        wendi_exact point = middle;
        for (uint32_t k = 0; k < 2; k++) {
            uint32_t axis = (across + 1 + k) % 3;
            double sine = quarter_sines[(quarter + k) & 1 ? chord : QUARTER_CHORDS - chord];
            double reach = volume->half.at[axis] + volume->radius * sine;
            point =
                wendi_exact_step(point, volume->axes[axis], (quarter + 1 - k) & 2 ? -reach : reach);
        }
        ends[0] = ends[1];
        ends[1] = wendi_to_level(&grid, point);
        if (i > 0 && !wendi_is_same_place(ends[0], ends[1]))
            wendi_paint(painter, WEND_SHAPE_LINE, ends, volume->effect);
    }
}

void wendi_draw_volumes(const wendi_painter* painter) {
    const wend_overlay* overlay = painter->def.overlay;
    for (uint32_t slot = 0; overlay && slot < overlay->volumes->handles.end; slot++) {
        if (!wendi_slot_is_used(&overlay->volumes->handles, slot)) continue;
        const wendi_volume* volume = &overlay->volumes->items[slot];
        for (uint32_t axis = 0; axis < 3; axis++) {
            double half = volume->half.at[axis];
            paint_ring(painter, volume, axis, half);
            if (half > 0) paint_ring(painter, volume, axis, -half);
        }
    }
}

void wendi_draw_obstacles(const wendi_painter* painter) {
    const wend_overlay* overlay = painter->def.overlay;
    for (uint32_t slot = 0; overlay && slot < overlay->ground->obstacle_handles.end; slot++) {
        if (!wendi_slot_is_used(&overlay->ground->obstacle_handles, slot)) continue;
        const wendi_obstacle* obstacle =
            &overlay->ground[painter->ground->index].obstacles.items[slot];
        const wendi_obstacle_shape* shape = &obstacle->shape;
        double low = wendi_max_f64(shape->lowest, 0);
        double high = wendi_min_f64(shape->highest, WENDI_LATTICE_SIDE);
        for (uint32_t k = 0; k < shape->count; k++)
            wendi_paint_fence(painter, shape->points[k], shape->points[(k + 1) % shape->count], low,
                              high, !obstacle->is_carved);
    }
}
