// The baked links.
#include "runtime/draw/painter.h"
#include "runtime/search/overlay.h"
#include "runtime/walk/query/changes.h"

static wend_vec3 place_of(const wendi_ground* ground, const float end[3]) {
    return wendi_from_ground(ground, (wendi_exact){{end[0], end[1], end[2]}});
}

void wendi_draw_links(const wendi_painter* painter) {
    const wendi_ground* ground = painter->ground;
    const wend_overlay* overlay = painter->def.overlay;
    const wendi_ground_changes* changes = overlay ? &overlay->ground[ground->index] : NULL;
    const wendi_navmesh* mesh = &ground->mesh;
    if (changes && changes->obstacles.items) mesh = &changes->obstacles.carver.editor.mesh;
    for (uint32_t index = 0; index < mesh->link_count; index++) {
        const wendi_link* link = &mesh->links[index];
        // An overlay's may be out of use, or only a free slot.
        if (index >= ground->mesh.link_count && link->width < 0) continue;
        wend_vec3 ends[2] = {place_of(ground, link->ends[0]), place_of(ground, link->ends[1])};
        wendi_paint(painter, WEND_SHAPE_LINE, ends, link->area);
        wendi_paint(painter, WEND_SHAPE_POINT, ends, link->area);
    }
}
