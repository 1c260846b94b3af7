// What a kind of data draws with. To add a kind, write its function and list it in draw.c.
#ifndef WENDI_DRAW_PAINTER_H
#define WENDI_DRAW_PAINTER_H

#include "platform/rigid.h"
#include "runtime/fly/trace/open_tree.h"
#include "runtime/format/level.h"
#include "runtime/world/cell_share.h"
#include "runtime/world/traveller.h"

#include <wend/draw.h>

typedef struct wendi_painter {
    const wend_level* level;
    const wendi_flight* flight; // NULL if the level has no flight data
    wendi_open_tree* open;      // for the radius, if it has
    const wendi_ground* ground; // empty if it has no ground data
    wend_draw_def def;
    uint32_t kind;
    const wendi_traveller* travellers[2]; // a world's walker and flier, if it has tiles for them
    const wendi_cell_share* share;        // NULL unless `level` is a tile
    const wendi_rigid* rigid;             // NULL unless it is a piece
} wendi_painter;

typedef void wendi_draw_kind_fn(const wendi_painter* painter);

wendi_draw_kind_fn wendi_draw_blocked, wendi_draw_octree, wendi_draw_clusters, wendi_draw_portals;
wendi_draw_kind_fn wendi_draw_floors, wendi_draw_walls, wendi_draw_connections;
wendi_draw_kind_fn wendi_draw_axis, wendi_draw_disks, wendi_draw_graphs;
wendi_draw_kind_fn wendi_draw_rooms, wendi_draw_quadrants, wendi_draw_cells, wendi_draw_influences;
wendi_draw_kind_fn wendi_draw_links, wendi_draw_regions;
wendi_draw_kind_fn wendi_draw_volumes, wendi_draw_obstacles;
wendi_draw_kind_fn wendi_draw_tiles, wendi_draw_gates, wendi_draw_links_between_tiles;
wendi_draw_kind_fn wendi_draw_docks;

// Makes the painter for a slot of the overlay's pieces. False if there is nothing to draw.
bool wendi_paint_piece(const wendi_painter* main, uint32_t slot, wendi_painter* painter);

static inline wendi_cell_range wendi_cells_in_view(const wendi_painter* painter,
                                                   const wendi_tiling* tiling) {
    return wendi_cells_round(tiling, wendi_exact_at(painter->def.view_min),
                             wendi_exact_at(painter->def.view_max), tiling->apron);
}

// Hands a shape to the host, if it is in view. `points` holds as many as the type has.
void wendi_paint_whole(const wendi_painter* painter, uint32_t type, const wend_vec3* points,
                       uint32_t id);

// The same, but of a tile only the part in its own cell.
void wendi_paint(const wendi_painter* painter, uint32_t type, const wend_vec3* points, uint32_t id);

// The voxels from `low` up to, but without, `high`.
typedef struct wendi_voxel_box {
    wendi_voxel low, high;
} wendi_voxel_box;

// The part of a cube that is within the level's bounds. False if there is none, or if it is out of
// view.
bool wendi_visible_cube(const wendi_painter* painter, wendi_voxel corner, int32_t side,
                        wendi_voxel_box* box);

void wendi_paint_voxel_box(const wendi_painter* painter, wendi_voxel_box box, uint32_t id);

// One face of the box, facing outward.
void wendi_paint_voxel_face(const wendi_painter* painter, wendi_voxel_box box, uint32_t face,
                            uint32_t id);

#endif
