// An overlay's volumes and obstacles.
#include "runtime/search/overlay.h"
#include "runtime/draw/painter.h"
#include "runtime/fly/volumes/volumes.h"
#include "runtime/search/result.h"
#include "runtime/world/changed_tiles.h"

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
    for (uint32_t slot = 0; overlay && slot < overlay->volumes->slot_end; slot++) {
        if (!wendi_holds_volume(overlay->volumes, slot)) continue;
        const wendi_volume* volume = &overlay->volumes->items[slot];
        for (uint32_t axis = 0; axis < 3; axis++) {
            double half = volume->half.at[axis];
            paint_ring(painter, volume, axis, half);
            if (half > 0) paint_ring(painter, volume, axis, -half);
        }
    }
}

// One side of a prism: along the bottom, up the corner and back along the top.
static void paint_fence(const wendi_painter* painter, const wendi_exact bottom[2], double top,
                        bool is_open) {
    wend_vec3 stroke[4];
    for (uint32_t i = 0; i < 4; i++) {
        wendi_exact at = bottom[i % 3 == 0];
        if (i >= 2) at.at[painter->level->up_axis] = top;
        stroke[i] = wendi_rounded_vec3(at);
    }
    for (uint32_t line = 0; line < 3; line++)
        wendi_paint(painter, WEND_SHAPE_LINE, &stroke[line], is_open);
}

static void paint_obstacle(const wendi_painter* painter, const wendi_obstacle* obstacle) {
    const wendi_ground* ground = painter->ground;
    const wendi_obstacle_shape* shape = &obstacle->shape;
    double top = ground->lattice.corner[ground->up_axis] +
                 wendi_min_f64(shape->highest, WENDI_LATTICE_SIDE) * ground->lattice.unit;
    for (uint32_t k = 0; k < shape->count; k++) {
        wendi_exact bottom[2];
        for (uint32_t end = 0; end < 2; end++) {
            wendi_xy at = shape->points[(k + end) % shape->count];
            bottom[end] =
                wendi_off_lattice(&ground->lattice, ground->up_axis,
                                  (wendi_exact){{at.x, at.y, wendi_max_f64(shape->lowest, 0)}});
        }
        paint_fence(painter, bottom, top, !obstacle->is_carved);
    }
}

// As it was defined, since no tile holds an open door.
static void paint_world_obstacle(const wendi_painter* painter, const wendi_world_item* item) {
    const wend_obstacle_def* def = &item->def.obstacle;
    const wendi_tiling* tiling = painter->level->world->tilings;
    uint32_t up = painter->level->up_axis;
    for (uint32_t k = 0; k < def->point_count; k++) {
        wendi_exact bottom[2];
        for (uint32_t end = 0; end < 2; end++) {
            const double* at = &def->points[2 * (size_t)((k + end) % def->point_count)];
            bottom[end] = (wendi_exact){{at[0], at[1], at[1]}};
            bottom[end].at[up] = wendi_max_f64(def->min_height, tiling->low[up]);
        }
        paint_fence(painter, bottom, wendi_min_f64(def->max_height, tiling->high[up]),
                    !item->is_in_force);
    }
}

void wendi_draw_obstacles(const wendi_painter* painter) {
    const wend_overlay* overlay = painter->def.overlay;
    for (uint32_t slot = 0; overlay && slot < overlay->ground->obstacle_handles.end; slot++) {
        if (!wendi_slot_is_used(&overlay->ground->obstacle_handles, slot)) continue;
        if (overlay->world)
            paint_world_obstacle(painter, &overlay->world->items[WENDI_OBSTACLE_ITEM][slot]);
        else
            paint_obstacle(painter, &overlay->ground[painter->ground->index].obstacles.items[slot]);
    }
}
