// A route's corridor. In a world, each piece of it is retracted onto the axis of its own tile.
#include "platform/error.h"
#include "runtime/search/result.h"
#include "runtime/walk/locate/follow_floor.h"
#include "runtime/walk/medial/corridor.h"
#include "runtime/world/queries.h"
#include "runtime/world/rays.h"
#include "runtime/world/wall_distance.h"

typedef struct survey {
    const wend_level* level;
    const wend_walk_options* options;
    const wendi_rigid* rigid;
    wendi_corridor_builder builder;
    wendi_traveller traveller; // These three serve only a world.
    const wend_level* tile;
    wendi_footing footing; // under the route
} survey;

static wend_status enter_tile(survey* self, wendi_visit* visit, wend_vec3 place) {
    // Neighbours' walls differ by rounding.
    visit->options.walker.snap = self->traveller.grain / 8;
    WENDI_TRY(
        wendi_open_corridor_piece(&self->builder, visit->level, &visit->options.walker, place));
    self->tile = visit->level;
    self->footing = self->builder.start.footing;
    return WEND_OK;
}

static wend_status begin_leg(survey* self, wend_vec3* start) {
    if (!self->level->world)
        return wendi_open_corridor_piece(&self->builder, self->level, self->options, *start);
    wendi_terminus end;
    wendi_visit visit;
    if (!wendi_place_terminus(&self->traveller, *start, &end)) return WEND_BAD_START;
    WENDI_TRY(wendi_visit_cell(&self->traveller, end.cell, &visit));
    return enter_tile(self, &visit, *start = end.place);
}

static wend_status go_through_tiles(survey* self, wend_vec3 from, wend_vec3 to) {
    wendi_corridor_builder* builder = &self->builder;
    wendi_cell_span span = wendi_first_span(self->traveller.tiling, from, to);
    do {
        wendi_visit visit;
        bool is_own;
        WENDI_TRY(wendi_visit_span(&self->traveller, &span, &visit, &is_own));
        if (visit.level != self->tile) {
            wend_vec3 border = wendi_from_ground(builder->query.ground, self->footing.point);
            wendi_close_corridor_piece(builder, 0);
            if (enter_tile(self, &visit, border) != WEND_OK) return WEND_BLOCKED;
        }
        const wendi_ground* ground = builder->query.ground;
        wendi_exact end = wendi_onto_lattice(&ground->lattice, ground->up_axis,
                                             wendi_exact_step(span.from, span.step, span.last));
        if (!wendi_extend_corridor(builder, wendi_xy_of(end))) return WEND_BLOCKED;
        self->footing =
            wendi_follow_floor(ground, self->footing, builder->retraction.walk.point, NULL, NULL);
    } while (wendi_next_span(&span));
    return WEND_OK;
}

static wend_status go_straight(survey* self, wend_vec3 from, wend_vec3 to) {
    if (!wendi_is_finite(to)) return WEND_BAD_ARGUMENT;
    if (self->level->world) return go_through_tiles(self, from, to);
    wendi_xy end = wendi_xy_of(wendi_to_ground(self->builder.query.ground, to));
    return wendi_extend_corridor(&self->builder, end) ? WEND_OK : WEND_BLOCKED;
}

static uint32_t link_after(const wend_path* route, uint32_t point) {
    return route->details && point + 1 < route->point_count ? route->details[point].link : 0;
}

static wend_vec3 point_of(const survey* self, const wend_path* route, uint32_t index) {
    wend_vec3 point = route->points[index];
    return self->rigid ? wendi_rounded_vec3(wendi_carry_in(self->rigid, wendi_exact_at(point)))
                       : point;
}

// Retracts the route from point `*next` up to a link or its end, and moves `*next` past that.
static wend_status retract_leg(survey* self, const wend_path* route, uint32_t* next) {
    wend_vec3 from = point_of(self, route, *next);
    WENDI_TRY(begin_leg(self, &from));
    for (++*next; *next < route->point_count && !link_after(route, *next - 1); ++*next) {
        WENDI_TRY(go_straight(self, from, point_of(self, route, *next)));
        from = point_of(self, route, *next);
    }
    wendi_close_corridor_piece(&self->builder, link_after(route, *next - 1));
    return WEND_OK;
}

// Only the baked floor decides where the route may go.
static wend_status begin_in_world(survey* self) {
    WENDI_TRY(wendi_begin_as_point(&self->traveller, self->level, self->options));
    self->traveller.has_filter = false;
    self->builder.least_joint = self->traveller.tiling->most_radius / 2;
    return WEND_OK;
}

wend_status wendi_level_walk_corridor(const wend_level* level, const wendi_rigid* rigid,
                                      const wend_path* route, const wend_walk_options* options,
                                      wend_corridor* corridor) {
    survey self = {
        level, options, rigid,
        .builder.result = {.disk_capacity = corridor->disk_capacity, .disks = corridor->disks}};
    WENDI_TRY(wendi_level_check(level));
    if (level->world) WENDI_TRY(begin_in_world(&self));
    for (uint32_t next = 0; next < route->point_count;) {
        wend_status status = retract_leg(&self, route, &next);
        if (status == WEND_OK) continue;
        corridor->failed_point = next;
        return status;
    }
    corridor->disk_count = self.builder.result.disk_count;
    return corridor->disk_count > corridor->disk_capacity ? WEND_OUT_OF_POINTS : WEND_OK;
}
