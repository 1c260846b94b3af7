// The baked links.
#include "runtime/draw/painter.h"

static wend_vec3 place_of(const wendi_ground* ground, const float end[3]) {
    return wendi_from_ground(ground, (wendi_exact){{end[0], end[1], end[2]}});
}

void wendi_draw_links(const wendi_painter* painter) {
    const wendi_ground* ground = painter->ground;
    for (uint32_t index = 0; index < ground->mesh.link_count; index++) {
        const wendi_link* link = &ground->mesh.links[index];
        wend_vec3 ends[2] = {place_of(ground, link->ends[0]), place_of(ground, link->ends[1])};
        wendi_paint(painter, WEND_SHAPE_LINE, ends, link->area);
        wendi_paint(painter, WEND_SHAPE_POINT, ends, link->area);
    }
}
