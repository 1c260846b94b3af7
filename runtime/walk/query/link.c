#include "runtime/walk/query/link.h"

#include "platform/error.h"

wend_status wendi_check_link(const wend_link_def* def, wend_error* error) {
    double sum = 0;
    for (uint32_t axis = 0; axis < 3; axis++) sum += def->from[axis] + def->to[axis];
    if (def->id == 0 || def->area >= WEND_MAX_AREAS || def->reserved || !isfinite(sum) ||
        !(def->cost >= 0 && def->cost <= 1e9F))
        return WENDI_FAIL(
            error, WEND_BAD_INPUT,
            "link %u has area %u and cost %g; it needs an id above 0, an area below %d, "
            "a cost from 0 to 1e9 and finite ends",
            def->id, def->area, def->cost, WEND_MAX_AREAS);
    return WEND_OK;
}

wend_status wendi_make_link(const wendi_walk_query* query, const wend_link_def* def,
                            wendi_link* link) {
    const wendi_ground* ground = query->ground;
    double rise = ground->record->agent_height / 2 / ground->lattice.unit;
    *link = (wendi_link){.width = INFINITY, .id = def->id, .area = def->area, .next = WENDI_NONE};
    wendi_stand ends[2];
    for (uint32_t end = 0; end < 2; end++) {
        const double* at = end ? def->to : def->from;
        wendi_exact point = wendi_onto_lattice(&ground->lattice, ground->up_axis,
                                               (wendi_exact){{at[0], at[1], at[2]}});
        wendi_footing footing;
        if (!wendi_floor_at(&ground->floor, point, point.at[2] - rise, point.at[2] + rise,
                            &footing) ||
            !wendi_stand_at(query, footing, &ends[end]))
            return end ? WEND_BAD_GOAL : WEND_BAD_START;
        wendi_probe probe = wendi_probe_from(query, &ends[end], ends[end].point, INFINITY);
        wendi_probe_nearest(&probe);
        link->width = wendi_min_f32(link->width, (float)(2 * probe.radius));
        link->ends[end][0] = (float)ends[end].point.x;
        link->ends[end][1] = (float)ends[end].point.y;
        link->ends[end][2] = (float)footing.point.at[2];
        link->triangles[end] = ends[end].triangle;
        link->floor_triangles[end] = footing.triangle;
    }
    double cost = def->cost > 0
                      ? def->cost / ground->lattice.unit
                      : wendi_exact_distance(ends[0].footing.point, ends[1].footing.point);
    link->cost = (float)wendi_min_f64(cost, 1e14);
    return WEND_OK;
}
