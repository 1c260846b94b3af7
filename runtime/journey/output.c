// Writes a journey's route to the caller's path.
#include "runtime/fly/trace/flier.h"
#include "runtime/journey/journey.h"
#include "runtime/search/result.h"

// Another thread may have loaded the first since.
static void list_missing(const wendi_journey* self, wend_path* result) {
    const wendi_world_route* route = &self->route;
    for (uint32_t i = route->found_count; i < route->leg_count; i++) {
        wendi_tile tile = wendi_tile_for(&self->traveller, route->legs[i].cell, NULL);
        bool is_listed = tile.level && i > route->found_count;
        for (uint32_t k = 0; k < result->tile_count; k++)
            is_listed |= result->tiles[k] == tile.number;
        if (!is_listed && result->tile_count < result->tile_capacity)
            result->tiles[result->tile_count++] = tile.number;
    }
}

static void add_points(const wendi_journey* self, wend_path* result) {
    const wendi_world_route* route = &self->route;
    wend_vec3 last = {NAN, NAN, NAN};
    for (uint32_t i = 0; i < route->found_count; i++) {
        const wendi_tile_leg* leg = &route->legs[i];
        bool is_last = i + 1 == route->found_count;
        // A crossing is the first point of the leg after it.
        uint32_t first = i > 0 && leg[-1].freedom == WENDI_SKIPPED;
        for (uint32_t k = first; k < leg->point_count - !(is_last || leg->link); k++) {
            wend_vec3 point = route->points[leg->first_point + k];
            wend_point_detail detail = {0};
            if (route->details) detail = route->details[leg->first_point + k];
            if (k + 1 == leg->point_count && !is_last) detail.link = leg->link;
            if (wendi_is_same_place(point, last) && !detail.link) continue;
            wendi_add_point(result, point, detail);
            last = detail.link ? (wend_vec3){NAN, NAN, NAN} : point;
        }
    }
    if (result->point_count == 1)
        wendi_add_point(result, last, route->details ? route->details[0] : (wend_point_detail){0});
}

// Volumes need only a frame, so the legs' tiles may have gone.
uint32_t wendi_first_blocked_leg(wendi_journey* self) {
    const wendi_world_route* route = &self->route;
    const wendi_traveller* traveller = &self->traveller;
    wendi_flight frame = {.voxel_size = traveller->tiling->voxel_size};
    wendi_flier flier = {.flight = &frame, .options = traveller->options.flier};
    flier.options.filter = traveller->has_filter ? &traveller->filter : NULL;
    flier.options.min_altitude = flier.options.max_altitude = 0;
    flier.options.flags &= ~(uint32_t)WEND_FLY_ABOVE_GROUND;
    wendi_set_flier_radius(&flier, traveller->radius / frame.voxel_size);
    if (wendi_read_airspace(&flier, self->level) != WEND_OK || !flier.airspace.volumes)
        return WENDI_NONE;
    uint32_t from_leg = 0, from = 0;
    for (uint32_t i = 0; i < route->found_count; i++) {
        const wendi_tile_leg* leg = &route->legs[i];
        memcpy(frame.corner, wendi_exact_at(leg->from).at, sizeof frame.corner);
        uint32_t end = leg->first_point + leg->point_count - (leg->freedom == WENDI_SKIPPED);
        for (uint32_t to = leg->first_point + 1; to < end; from = to++, from_leg = i) {
            wendi_segment way = {wendi_to_voxels(&frame, route->points[from]),
                                 wendi_to_voxels(&frame, route->points[to])};
            self->work.spent += WENDI_CHECK_LEG_CYCLES;
            if (wendi_airspace_first(&flier.airspace, way, 0, &(double){INFINITY})) return from_leg;
        }
    }
    return WENDI_NONE;
}

static void measure(const wendi_journey* self, wend_path* result) {
    const wendi_world_route* route = &self->route;
    const wendi_traveller* traveller = &self->traveller;
    double length = 0, cost = 0;
    for (uint32_t i = 0; i < route->found_count; i++) {
        const wendi_tile_leg* leg = &route->legs[i];
        length += leg->length;
        cost += leg->cost;
        result->flags |= leg->flags & WEND_PATH_FELL_BACK;
        if (!leg->link || i + 1 == route->found_count) continue;
        wendi_gatehouse house = wendi_gatehouse_of(traveller, leg->cell);
        length += wendi_way_for(traveller, leg->to, leg[1].from);
        if (leg->exit < house.count &&
            wendi_gate_at(house.gates, leg->exit)->face == WENDI_LINK_FACE)
            cost += wendi_gate_link_cost(traveller, house.gates, leg->exit);
    }
    result->length = traveller->flies ? wendi_length_of(result) : (float)length;
    result->cost = traveller->flies ? result->length + (float)(cost - length) : (float)cost;
}

wend_status wendi_write_journey(const wendi_journey* self, wend_path* result) {
    wend_status status = self->stage == WENDI_JOURNEY_DONE ? self->status : WEND_PENDING;
    result->work = wendi_units_spent(&self->work);
    if (status != WEND_OK && status != WEND_PARTIAL && status != WEND_NOT_LOADED) return status;
    add_points(self, result);
    if (result->point_count > result->point_capacity) return WEND_OUT_OF_POINTS;
    measure(self, result);
    if (status == WEND_NOT_LOADED) list_missing(self, result);
    if (self->search.ends[0].terminus.was_moved) result->flags |= WEND_PATH_START_MOVED;
    if (self->search.ends[1].terminus.was_moved && status == WEND_OK)
        result->flags |= WEND_PATH_GOAL_MOVED;
    return status;
}
