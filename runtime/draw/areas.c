// The borders of the floor's areas: the baked ones, and those of an overlay's regions.
#include "runtime/draw/pen.h"
#include "runtime/search/overlay.h"
#include "runtime/walk/areas/prices.h"
#include "runtime/walk/query/changes.h"

// A patch's top marking, if it is of that kind.
static const wendi_marking* top_of(const wendi_area_mesh* areas, uint32_t patch, bool is_baked) {
    uint32_t at = areas->mesh.triangles[patch].marking;
    if (at == WENDI_NONE || (areas->markings[at].owner == WENDI_NONE) != is_baked) return NULL;
    return &areas->markings[at];
}

static void draw_borders(const wendi_painter* painter, const wendi_area_mesh* areas,
                         bool is_baked) {
    const wendi_navmesh* mesh = &areas->mesh;
    const wendi_ground* ground = painter->ground;
    for (uint32_t patch = 0; patch < mesh->triangle_count; patch++) {
        const wendi_marking* own = top_of(areas, patch, is_baked);
        for (wendi_side side = 4 * patch; own && (side & 3) < 3; side++) {
            wendi_side other = wendi_across(mesh, side);
            const wendi_marking* beyond =
                other == WENDI_NONE ? NULL : top_of(areas, other >> 2, is_baked);
            if (beyond && (beyond == own || (!is_baked && beyond->owner == own->owner))) continue;
            wendi_footing centre = wendi_patch_footing(ground, areas, patch);
            wendi_pen pen = {
                painter,
                wendi_follow_floor(ground, centre, wendi_side_start(mesh, side), NULL, NULL),
                own->area};
            wendi_pen_follow_floor(&pen, wendi_side_end(mesh, side));
        }
    }
}

void wendi_draw_regions(const wendi_painter* painter) {
    draw_borders(painter, &painter->ground->areas, true);
}

void wendi_draw_influences(const wendi_painter* painter) {
    const wend_overlay* overlay = painter->def.overlay;
    if (overlay) draw_borders(painter, &overlay->ground[painter->ground->index].areas.areas, false);
}
