#include "runtime/crowd/scout.h"

bool wendi_cross_border(wendi_scout* scout) {
    const wendi_ground* ground = scout->plot->query.ground;
    wendi_footing footing = scout->footing;
    if (wendi_xy_square(wendi_xy_of(footing.point), scout->from) > 1)
        footing = wendi_follow_floor(ground, footing, scout->from, NULL, NULL);
    double height = wendi_follow_floor(ground, footing, scout->to, NULL, NULL).point.at[2];
    double rise = WENDI_SAME_STOREY * scout->scene->storey;
    scout->plot = NULL;
    if (wendi_enter_plot(scout->scene, scout->beyond, &scout->spare) != WEND_OK) return false;
    const wendi_walk_query* query = &scout->spare.query;
    wendi_xy at = wendi_into_plot(&scout->spare, scout->at);
    wendi_stand stand;
    if (!wendi_floor_at(&query->ground->floor, (wendi_exact){{at.x, at.y, height}}, height - rise,
                        height + rise, &footing))
        return false;
    bool is_free = wendi_stand_at(query, footing, &stand);
    if (!is_free && !scout->is_trapped) return false;
    scout->plot = &scout->spare;
    scout->mesh = is_free ? query->mesh : &query->ground->mesh;
    scout->triangle = is_free ? stand.triangle : stand.baked_triangle;
    scout->patch = stand.patch;
    scout->footing = footing;
    scout->at = wendi_out_of_plot(scout->plot, stand.point);
    return true;
}

bool wendi_advance_scout(wendi_scout* scout, wendi_xy to, double radius, bool heeds_closed) {
    do {
        wendi_take_piece(scout, to, radius);
        wendi_probe probe = wendi_piece_probe(scout, radius);
        bool is_stopped = wendi_probe_advance(&probe);
        scout->triangle = probe.triangle;
        scout->to = probe.to;
        if (heeds_closed) {
            scout->to = wendi_stop_before_closed(&scout->plot->query, scout->patch, probe.from,
                                                 probe.to, NULL);
            is_stopped |= wendi_xy_square(scout->to, probe.to) > 0;
        }
        scout->at = wendi_out_of_plot(scout->plot, scout->to);
        if (is_stopped || scout->beyond == WENDI_NONE) return is_stopped;
    } while (wendi_cross_border(scout));
    return true;
}

bool wendi_scout_floor(wendi_scout* scout, wendi_xy to, wendi_floor_visitor* visit, void* user) {
    do {
        wendi_take_piece(scout, to, 0);
        scout->footing =
            wendi_follow_floor(scout->plot->query.ground, scout->footing, scout->to, visit, user);
        if (scout->beyond == WENDI_NONE) return true;
        if (visit) visit(user, scout->footing);
        scout->from = scout->to;
    } while (wendi_cross_border(scout));
    return false;
}
