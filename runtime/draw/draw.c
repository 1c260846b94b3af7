#include "platform/sized.h"
#include "runtime/draw/painter.h"
#include "runtime/pieces/pieces.h"

#include <float.h>

typedef struct kind_row {
    wendi_draw_kind_fn* draw;
    uint32_t flags;
    const char* name;
    const char* id_name;
    const char* description;
} kind_row;

// Row n is the kind with bit n.
static const kind_row kinds[] = {
    {wendi_draw_blocked, WEND_DRAW_KIND_PER_FLIER_SIZE | WEND_DRAW_KIND_OPAQUE, "blocked", NULL,
     "The voxels that a flier's centre cannot enter."},
    {wendi_draw_octree, WEND_DRAW_KIND_PER_FLIER_SIZE, "octree", "layer",
     "Nodes without children. Those of layer 0 are 4 voxels a side."},
    {wendi_draw_clusters, WEND_DRAW_KIND_PER_FLIER_SIZE, "clusters", "component",
     "Bounds of the pieces of free space. No path joins two components."},
    {wendi_draw_portals, WEND_DRAW_KIND_PER_FLIER_SIZE, "portals", "component",
     "Where a flier crosses from one cluster to the next."},
    {wendi_draw_floors, WEND_DRAW_KIND_OPAQUE, "floors", "layer",
     "Where a walker can stand. No layer overlaps itself from above."},
    {wendi_draw_walls, 0, "walls", "layer", "Where a floor ends, at an obstacle or a drop."},
    {wendi_draw_connections, 0, "connections", "layer",
     "Where a walker crosses to a layer with a higher number."},
    {wendi_draw_axis, 0, "axis", "layer", "The middle of the floor, where two walls are nearest."},
    {wendi_draw_disks, 0, "disks", "layer", "The room to walk in, at each fork of the axis."},
    {wendi_draw_links, 0, "links", "area", "Jumps, ladders and lifts. A dot marks each way in."},
    {wendi_draw_regions, 0, "regions", "area", "The borders of the floor's areas."},
    {wendi_draw_volumes, 0, "volumes", "effect", "Air that is solid (0), closed (1) or dear (2)."},
    {wendi_draw_obstacles, 0, "obstacles", "open", "What blocks walkers for now, and open doors."},
    {wendi_draw_graphs, 0, "graphs", "method",
     "Route graphs: visibility (2), Voronoi-visibility (3), waypoint (4), NaviGator (5), quadtree "
     "(6) and grid (7)."},
    {wendi_draw_rooms, 0, "rooms", "room", "NaviGator's convex rooms."},
    {wendi_draw_quadrants, 0, "quadrants", "layer", "The quadtree's cells, in pieces at walls."},
    {wendi_draw_cells, 0, "cells", "layer", "The grid's cells, in pieces at walls."},
    {wendi_draw_influences, 0, "influences", "area",
     "The borders of regions that were added in play."},
    {wendi_draw_tiles, 0, "tiles", "state", "A world's tiles: not loaded (1) or loaded (2)."},
    {wendi_draw_gates, 0, "gates", "agent",
     "Where walkers (0) and fliers (1) enter a tile. A dot marks the widest place."},
    {wendi_draw_docks, 0, "docks", "docked",
     "The ends of each dock of a piece, joined while it is docked."},
};

enum { KIND_COUNT = sizeof kinds / sizeof *kinds, KEPT_BLOCKS = 128 };

// A world holds these itself, and its tiles the others.
enum {
    WORLDWIDE_KINDS = WEND_DRAW_VOLUMES | WEND_DRAW_OBSTACLES | WEND_DRAW_TILES | WEND_DRAW_GATES |
                      WEND_DRAW_DOCKS
};

wend_status wend_draw_get_kind_info(uint32_t kind, wend_draw_kind_info* info) {
    if (!wendi_is_sized(info)) return WEND_BAD_ARGUMENT;
    if (wendi_count_bits(kind) != 1 || wendi_lowest_bit(kind) >= KIND_COUNT) return WEND_NOT_FOUND;
    const kind_row* row = &kinds[wendi_lowest_bit(kind)];
    wend_draw_kind_info ours = {.flags = row->flags,
                                .name = row->name,
                                .description = row->description,
                                .id_name = row->id_name};
    wendi_write_sized(info, &ours, sizeof ours);
    return WEND_OK;
}

static bool is_zero(wend_vec3 point) {
    return point.x == 0 && point.y == 0 && point.z == 0;
}

static bool settle_view(wend_draw_def* def) {
    if (is_zero(def->view_min) && is_zero(def->view_max)) {
        def->view_min = (wend_vec3){-FLT_MAX, -FLT_MAX, -FLT_MAX};
        def->view_max = (wend_vec3){FLT_MAX, FLT_MAX, FLT_MAX};
    }
    return def->view_min.x <= def->view_max.x && def->view_min.y <= def->view_max.y &&
           def->view_min.z <= def->view_max.z;
}

static void draw_flight(wendi_painter painter, wendi_draw_kind_fn* draw) {
    wendi_work work = {0};
    wendi_open_tree open;
    uint64_t room[KEPT_BLOCKS * WENDI_KEPT_BLOCK_BYTES / 8];
    painter.flight = &painter.level->flight;
    painter.open = &open;
    wendi_open_tree_begin(&open, painter.flight,
                          (float)(painter.def.radius / painter.flight->voxel_size), room,
                          sizeof room, &work);
    draw(&painter);
}

static void draw_kind(const wendi_painter* painter, const kind_row* row) {
    if (!(row->flags & WEND_DRAW_KIND_PER_FLIER_SIZE))
        row->draw(painter);
    else if (painter->level->flight.radius_count > 0)
        draw_flight(*painter, row->draw);
}

static void draw_in_tiles(wendi_painter painter, const kind_row* row) {
    const wendi_traveller* traveller =
        painter.travellers[!!(row->flags & WEND_DRAW_KIND_PER_FLIER_SIZE)];
    if (!traveller) return;
    const wendi_tiling* tiling = traveller->tiling;
    wendi_cell_range range = wendi_cells_in_view(&painter, tiling);
    wendi_cell cell = range.first;
    do {
        wendi_visit visit;
        if (wendi_visit_cell(traveller, wendi_cell_number(tiling, cell), &visit) != WEND_OK)
            continue;
        // Fliers' borders pass through the voxels' centres, and these between voxels.
        const wendi_exact ones = {{1, 1, 1}};
        double shift = traveller->flies ? -tiling->voxel_size / 2 : 0;
        wendi_cell_share share = wendi_share_of(tiling, cell, 0);
        share.low = wendi_exact_step(share.low, ones, shift);
        share.high = wendi_exact_step(share.high, ones, shift);
        painter.share = &share;
        painter.level = visit.level;
        painter.ground = &visit.level->ground;
        painter.def.overlay = traveller->flies ? NULL : visit.options.walker.overlay;
        draw_kind(&painter, row);
    } while (wendi_next_cell(range, &cell));
}

static void draw_in_pieces(const wendi_painter* painter, const kind_row* row) {
    if (!wendi_has_pieces(painter->def.overlay) || painter->kind == WEND_DRAW_DOCKS) return;
    wendi_painter own;
    for (uint32_t slot = 0; slot < painter->def.overlay->pieces->handles.end; slot++)
        if (wendi_paint_piece(painter, slot, &own)) draw_kind(&own, row);
}

static wend_status meet_travellers(wendi_painter* painter, wendi_traveller travellers[2]) {
    const wend_level* level = painter->level;
    const wend_draw_def* def = &painter->def;
    wend_walk_options walker = {sizeof walker, .overlay = def->overlay, .height = def->height};
    wend_fly_options flier = {sizeof flier, .radius = def->radius};
    for (uint32_t flies = 0; flies < 2; flies++) {
        wend_status status = flies ? wendi_begin_flying(&travellers[1], level, &flier)
                                   : wendi_begin_walking(&travellers[0], level, &walker);
        if (status == WEND_NOT_BAKED) continue;
        WENDI_TRY(status);
        painter->travellers[flies] = &travellers[flies];
    }
    return WEND_OK;
}

wend_status wend_level_draw(const wend_level* level, const wend_draw_def* def) {
    WENDI_TRY(wendi_level_check(level));
    wendi_painter painter = {.level = level};
    if (!wendi_read_sized(&painter.def, sizeof painter.def, def) || !painter.def.draw ||
        painter.def.reserved || painter.def.also_reserved || !settle_view(&painter.def))
        return WEND_BAD_ARGUMENT;
    if (painter.def.overlay) WENDI_TRY(wendi_overlay_check(level, painter.def.overlay));
    const wendi_flight* flight = &level->flight;
    if (!(painter.def.radius >= 0) ||
        (flight->radius_count > 0 &&
         painter.def.radius > (float)(flight->most_radius * flight->voxel_size)))
        return WEND_BAD_RADIUS;
    painter.ground = wendi_ground_for(level, level->ground_count ? painter.def.height : 0);
    if (!painter.ground) return WEND_BAD_HEIGHT;
    wendi_traveller travellers[2];
    if (level->world) WENDI_TRY(meet_travellers(&painter, travellers));
    for (uint32_t i = 0; i < KIND_COUNT; i++) {
        painter.kind = 1U << i;
        if (painter.def.kinds && !(painter.def.kinds & painter.kind)) continue;
        if (level->world && !(painter.kind & WORLDWIDE_KINDS))
            draw_in_tiles(painter, &kinds[i]);
        else
            draw_kind(&painter, &kinds[i]);
        if (painter.kind == WEND_DRAW_LINKS) wendi_draw_links_between_tiles(&painter);
        draw_in_pieces(&painter, &kinds[i]);
    }
    return WEND_OK;
}
