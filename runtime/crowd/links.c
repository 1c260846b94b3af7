// A walker crosses a link in a straight line, within its limits, and comes to rest at the far end.
#include "runtime/crowd/walker.h"

#include "runtime/walk/query/link.h"

static bool is_at(const wendi_stepper* self, const wendi_link* link, uint32_t end,
                  wendi_route_point point) {
    return wendi_exact_distance(wendi_link_footing(link, end).point,
                                wendi_route_at(self->chunks, point)) <= self->walker->radius / 2;
}

bool wendi_enter_link(wendi_stepper* self) {
    const wendi_walk_query* query = &self->scene->query;
    wendi_walker* walker = self->walker;
    wendi_route_point from = walker->place.point, to = wendi_route_next(self->chunks, from);
    for (uint32_t i = 0; i < query->mesh->link_count; i++) {
        const wendi_link* link = &query->mesh->links[i];
        if (link->width < wendi_least_width(walker->radius) ||
            query->filter.closed_areas >> link->area & 1 || !is_at(self, link, 0, from) ||
            !is_at(self, link, 1, to))
            continue;
        wendi_footing end = wendi_link_footing(link, 1);
        walker->activity = WEND_WALKER_ON_LINK;
        walker->link = link->id;
        walker->climb = 0;
        walker->landing = end.triangle;
        wendi_set_floats(walker->link_end, end.point);
        walker->place = (wendi_route_place){to, 0};
        walker->target = wendi_narrow(wendi_xy_of(end.point));
        walker->beyond -= (float)wendi_xy_distance(wendi_xy_of(end.point),
                                                   wendi_xy_of(wendi_link_footing(link, 0).point));
        return true;
    }
    return false;
}

void wendi_leave_link(const wendi_ground* ground, wendi_walker* walker) {
    wendi_footing end = {wendi_exact_of_floats(walker->link_end), walker->landing};
    wendi_put_walker(ground, walker, end,
                     wendi_baked_triangle_at(ground, end.triangle, wendi_xy_of(end.point)));
    walker->activity =
        walker->first_chunk == WENDI_NO_CHUNK ? WEND_WALKER_WAITING : WEND_WALKER_TRAVELLING;
    walker->lookout = walker->anchor;
    walker->least_left = INFINITY;
    walker->next_look = 0;
    wendi_set_flag(walker, WENDI_NEAR_STOP | WENDI_AT_LINK, false);
}

void wendi_cross_link(wendi_stepper* self) {
    wendi_walker* walker = self->walker;
    double seconds = self->scene->seconds, change = walker->acceleration * seconds;
    wendi_exact way = wendi_exact_sub(wendi_exact_of_floats(walker->link_end),
                                      wendi_walker_footing(walker).point);
    wendi_exact velocity = {{walker->velocity.x, walker->velocity.y, walker->climb}};
    double distance = wendi_exact_length(way);
    if (distance <= 2 && wendi_exact_length(velocity) <= change) {
        walker->velocity = (wendi_pair){0, 0};
        wendi_leave_link(self->scene->query.ground, walker);
        return;
    }
    double speed = wendi_min_f64(wendi_min_f64(walker->speed, distance / seconds),
                                 sqrt(walker->acceleration * distance));
    wendi_exact wanted = wendi_exact_lerp((wendi_exact){{0}}, way, speed / (distance + 1e-9));
    velocity = wendi_exact_lerp(
        velocity, wanted, change / wendi_max_f64(wendi_exact_distance(velocity, wanted), change));
    walker->velocity = wendi_narrow(wendi_xy_of(velocity));
    walker->climb = (float)velocity.at[2];
    if (walker->flags & WEND_WALKER_HOST_MOVES) return;
    walker->position = wendi_xy_step(walker->position, wendi_xy_of(velocity), seconds);
    walker->height += (float)(velocity.at[2] * seconds);
}
