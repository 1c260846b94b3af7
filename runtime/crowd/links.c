// A walker crosses a link in a straight line, within its limits, and comes to rest at the far end.
#include "runtime/crowd/lodging.h"
#include "runtime/walk/query/link.h"

typedef struct crossing {
    wendi_exact ends[2]; // on the chart
    uint32_t id;
    uint32_t landing; // the floor triangle at the far end, or WENDI_NONE if that is in another tile
} crossing;

static bool is_at(const wendi_stepper* self, wendi_exact end, wendi_exact point) {
    return wendi_exact_distance(end, point) <= self->walker->radius / 2;
}

// These two take the ends that the route has, and give those of the link.
static bool find_in_tile(const wendi_stepper* self, const wendi_plot* plot, crossing* way) {
    const wendi_walk_query* query = &plot->query;
    for (uint32_t i = 0; i < query->mesh->link_count; i++) {
        const wendi_link* link = &query->mesh->links[i];
        wendi_exact from = wendi_chart_point(plot, wendi_link_footing(link, 0).point);
        wendi_exact to = wendi_chart_point(plot, wendi_link_footing(link, 1).point);
        if (link->width < wendi_least_width(self->walker->radius) ||
            query->filter.closed_areas >> link->area & 1 || !is_at(self, from, way->ends[0]) ||
            !is_at(self, to, way->ends[1]))
            continue;
        *way = (crossing){{from, to}, link->id, link->floor_triangles[1]};
        return true;
    }
    return false;
}

static bool find_between_tiles(const wendi_stepper* self, uint32_t cell, crossing* way) {
    const wendi_scene* scene = self->scene;
    const wendi_chart* chart = &scene->land.chart;
    const wendi_tiling* tiling = scene->land.tiling;
    const wendi_gates* gates = wendi_tile_for(&scene->traveller, cell, NULL).gates;
    if (!gates) return false;
    wendi_exact corner = wendi_cell_corner_of(tiling, wendi_numbered_cell(tiling, cell));
    uint16_t width = wendi_gate_width(tiling, self->walker->radius * chart->lattice.unit);
    for (uint32_t i = wendi_first_gate(gates, WENDI_LINK_FACE); i < wendi_gate_count(gates); i++) {
        const wendi_gate* gate = wendi_gate_at(gates, i);
        const wendi_gate_link* link = wendi_link_at(gates, i);
        wendi_exact ends[2];
        for (uint32_t end = 0; end < 2; end++)
            ends[end] = wendi_onto_lattice(
                &chart->lattice, chart->up_axis,
                wendi_exact_step(corner, wendi_exact_of_floats(end ? link->there : link->here), 1));
        // Only the far tile knows the height of its floor.
        if (fabs(ends[1].at[2] - way->ends[1].at[2]) <= scene->storey / 2)
            ends[1].at[2] = way->ends[1].at[2];
        if (!(link->directions & WENDI_LEADS_OUT) || gate->width < width ||
            (gate->area < WEND_MAX_AREAS && scene->filter.closed_areas >> gate->area & 1) ||
            !is_at(self, ends[0], way->ends[0]) || !is_at(self, ends[1], way->ends[1]))
            continue;
        *way = (crossing){{ends[0], ends[1]}, link->id, WENDI_NONE};
        return true;
    }
    return false;
}

// The link may start just over a border from the walker.
static bool find_link(const wendi_stepper* self, crossing* way) {
    if (find_in_tile(self, self->plot, way)) return true;
    const wendi_land* land = &self->scene->land;
    if (!land->world) return false;
    uint32_t cell = wendi_cell_on_land(land, wendi_xy_of(way->ends[0]));
    wendi_plot other;
    if (cell == self->plot->parcel.cell || wendi_enter_plot(self->scene, cell, &other) != WEND_OK ||
        !find_in_tile(self, &other, way))
        return find_between_tiles(self, cell, way);
    way->landing = WENDI_NONE;
    return true;
}

bool wendi_enter_link(wendi_stepper* self) {
    const wendi_land* land = &self->scene->land;
    wendi_walker* walker = self->walker;
    wendi_route_point from = walker->place.point, to = wendi_route_next(self->chunks, from);
    crossing way = {.ends = {wendi_route_at(self->chunks, from), wendi_route_at(self->chunks, to)}};
    if (!find_link(self, &way)) return false;
    wendi_xy end = wendi_xy_of(way.ends[1]);
    self->is_barred = land->world && wendi_lacks_tile(self->scene, wendi_cell_on_land(land, end));
    if (self->is_barred) return true;
    walker->activity = WEND_WALKER_ON_LINK;
    walker->link = way.id;
    walker->climb = 0;
    walker->landing = way.landing;
    wendi_set_flag(walker, WENDI_UNFOOTED, way.landing == WENDI_NONE);
    wendi_set_floats(walker->link_end, way.ends[1]);
    walker->place = (wendi_route_place){to, 0};
    walker->target = wendi_narrow(end);
    walker->beyond -= (float)wendi_xy_distance(end, wendi_xy_of(way.ends[0]));
    return true;
}

void wendi_leave_link(const wendi_plot* plot, wendi_walker* walker) {
    walker->position = wendi_xy_of(wendi_exact_of_floats(walker->link_end));
    walker->height = walker->link_end[2];
    if (!(walker->flags & WENDI_UNFOOTED)) {
        walker->floor_triangle = walker->landing;
        wendi_footing end = wendi_walker_footing(plot, walker);
        wendi_put_walker(
            plot, walker, end,
            wendi_baked_triangle_at(plot->query.ground, end.triangle, wendi_xy_of(end.point)));
    }
    walker->activity =
        walker->first_chunk == WENDI_NO_CHUNK ? WEND_WALKER_WAITING : WEND_WALKER_TRAVELLING;
    walker->lookout = wendi_narrow(walker->position);
    walker->least_left = INFINITY;
    walker->next_look = 0;
    wendi_set_flag(walker, WENDI_NEAR_STOP | WENDI_AT_LINK, false);
}

void wendi_cross_link(wendi_stepper* self) {
    wendi_walker* walker = self->walker;
    double seconds = self->scene->seconds, change = walker->acceleration * seconds;
    wendi_exact way =
        wendi_exact_sub(wendi_exact_of_floats(walker->link_end), wendi_walker_point(walker));
    wendi_exact velocity = {{walker->velocity.x, walker->velocity.y, walker->climb}};
    double distance = wendi_exact_length(way);
    if (distance <= 2 && wendi_exact_length(velocity) <= change) {
        walker->velocity = (wendi_pair){0, 0};
        wendi_leave_link(self->plot, walker);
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
