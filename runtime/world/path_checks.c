// The public calls that go over a path again. Each part of it is judged by the tile of its own
// cell.
#include "platform/sized.h"
#include "runtime/fly/locate/sides.h"
#include "runtime/fly/queries.h"
#include "runtime/fly/smooth/smooth.h"
#include "runtime/search/result.h"
#include "runtime/walk/locate/follow_floor.h"
#include "runtime/walk/query/check_path.h"
#include "runtime/world/queries.h"
#include "runtime/world/rays.h"

static wend_vec3 point_along(const wendi_cell_span* span, double fraction) {
    return wendi_rounded_vec3(wendi_exact_step(span->from, span->step, fraction));
}

typedef struct retread {
    wendi_traveller traveller;
    wend_vec3 place;
    const wend_level* level; // of the tile that the rest is about, or NULL
    wendi_walk_query query;
    wendi_path_checker checker;
    wendi_footing footing;
} retread;

// Neighbours' walls differ by rounding, which the snap allows for.
static bool enter_tile(retread* self, const wendi_visit* visit) {
    if (visit->level == self->level) return true;
    wendi_stand stand;
    self->level = NULL;
    if (wendi_walk_query_init(&self->query, visit->level, &visit->options.walker) != WEND_OK)
        return false;
    self->query.options.snap = (float)(2 * WENDI_WALK_SKIN * self->query.ground->lattice.unit);
    if (!wendi_place_walker(&self->query, self->place, 0, &stand)) return false;
    self->level = visit->level;
    self->footing = stand.footing;
    self->checker.query = &self->query;
    wendi_retread_from(&self->checker, &stand);
    return true;
}

static wend_status walk_stretch(retread* self, wend_vec3 from, wend_vec3 to) {
    wendi_cell_span span = wendi_first_span(self->traveller.tiling, from, to);
    do {
        wendi_visit visit;
        bool is_own;
        WENDI_TRY(wendi_visit_span(&self->traveller, &span, &visit, &is_own));
        const wendi_ground* ground = &visit.level->ground;
        wendi_exact end = wendi_onto_lattice(&ground->lattice, ground->up_axis,
                                             wendi_exact_step(span.from, span.step, span.last));
        if (!enter_tile(self, &visit) || !wendi_retread_way(&self->checker, wendi_xy_of(end)))
            return is_own ? WEND_BLOCKED : WEND_NOT_LOADED;
        self->footing = wendi_follow_floor(ground, self->footing, self->checker.point, NULL, NULL);
        self->place = wendi_from_ground(ground, self->footing.point);
    } while (wendi_next_span(&span));
    return WEND_OK;
}

// The id of a link between cells that the walker may take in a direction at `place`, or 0.
static uint32_t gate_link_at(const wendi_traveller* traveller, wend_vec3 place, uint32_t direction,
                             uint32_t id, wend_vec3 other_end) {
    const wendi_tiling* tiling = traveller->tiling;
    wendi_exact point = wendi_exact_at(place);
    double error = traveller->grain / 8;
    wendi_cell_range range = wendi_cells_round(tiling, point, point, error);
    wendi_cell cell = range.first;
    do {
        const wendi_gates* gates =
            wendi_tile_for(traveller, wendi_cell_number(tiling, cell), NULL).gates;
        if (!gates) continue;
        wendi_exact corner = wendi_cell_corner_of(tiling, cell);
        for (uint32_t i = wendi_first_gate(gates, WENDI_LINK_FACE); i < wendi_gate_count(gates);
             i++) {
            const wendi_gate* gate = wendi_gate_at(gates, i);
            const wendi_gate_link* link = wendi_link_at(gates, i);
            wendi_exact there = {{link->there[0], link->there[1], link->there[2]}};
            if ((id == 0 || link->id == id) && link->directions & direction &&
                gate->width >= traveller->width &&
                !(traveller->filter.closed_areas >> gate->area % WEND_MAX_AREAS & 1) &&
                wendi_exact_distance(wendi_gate_hub(tiling, corner, gates, i), point) <= error &&
                wendi_way_between(tiling, wendi_exact_step(corner, there, 1),
                                  wendi_exact_at(other_end)) <= tiling->height)
                return link->id;
        }
    } while (wendi_next_cell(range, &cell));
    return 0;
}

// An `id` of 0 accepts any link. WEND_NOT_FOUND if there is none.
static wend_status take_link(retread* self, wend_vec3 from, wend_vec3 to, uint32_t id) {
    if (!wendi_retread_link(&self->checker, from, to, id)) {
        id = gate_link_at(&self->traveller, from, WENDI_LEADS_OUT, id, to);
        if (id == 0 || !gate_link_at(&self->traveller, to, WENDI_LEADS_IN, id, from))
            return WEND_NOT_FOUND;
    }
    self->level = NULL;
    self->place = to;
    return walk_stretch(self, to, to);
}

// With no details, a link shows in that the walk is blocked or ends on another storey.
static wend_status pass_stretch(retread* self, const wend_path* path, uint32_t index) {
    wend_vec3 from = path->points[index], to = path->points[index + 1];
    if (!wendi_is_finite(to)) return WEND_BLOCKED;
    uint32_t link = path->details ? path->details[index].link : 0;
    if (link || !path->details) {
        wend_status status = take_link(self, from, to, link);
        if (status != WEND_NOT_FOUND) return status;
        if (link) return WEND_BLOCKED;
    }
    WENDI_TRY(walk_stretch(self, from, to));
    return path->details || wendi_retread_ends_at(&self->checker, to) ? WEND_OK : WEND_BLOCKED;
}

static wend_status check_walk(const wend_level* level, const wend_path* path,
                              const wend_walk_options* options, uint32_t* index) {
    retread self = {.place = path->points[*index]};
    WENDI_TRY(wendi_begin_walking(&self.traveller, level, options));
    if (!wendi_is_finite(self.place)) return WEND_BLOCKED;
    WENDI_TRY(walk_stretch(&self, self.place, self.place));
    for (; *index + 1 < path->point_count; ++*index) WENDI_TRY(pass_stretch(&self, path, *index));
    return WEND_OK;
}

static wend_status tell_stretch(wend_status status, uint32_t index, uint32_t* blocked) {
    if (blocked && (status == WEND_BLOCKED || status == WEND_NOT_LOADED)) *blocked = index;
    return status;
}

wend_status wendi_level_walk_check_path(const wend_level* level, const wend_path* path,
                                        uint32_t first, const wend_walk_options* options,
                                        uint32_t* blocked) {
    wend_path known;
    WENDI_TRY(wendi_level_check(level));
    if (!wendi_read_sized(&known, sizeof known, path) || !known.points ||
        first >= known.point_count || known.point_count > known.point_capacity)
        return WEND_BAD_ARGUMENT;
    wend_status status = level->world ? check_walk(level, &known, options, &first)
                                      : wendi_walk_check_path(level, &known, options, &first);
    return tell_stretch(status, first, blocked);
}

// A path's own ends may lie on a surface, so the walls just there do not count.
static bool meets_wall(const wendi_visit* visit, const wendi_cell_span* span, wend_vec3 from,
                       wend_vec3 to, bool is_first, bool is_last) {
    const wendi_flight* flight = &visit->level->flight;
    double voxels = wendi_exact_length(span->step) / flight->voxel_size + 1e-30;
    double spared = (1.0 / 16 + 32 * wendi_place_rounding(flight)) / voxels;
    double overlap = 1 / (1024 * voxels);
    double first = wendi_max_f64(span->first - overlap, is_first ? spared : 0),
           last = wendi_min_f64(span->last + overlap, is_last ? 1 - spared : 1);
    wend_fly_options bare = {.struct_size = sizeof bare, .radius = visit->traveller->radius};
    return first <= last &&
           wendi_fly_raycast(visit->level, from, to, first, last, &bare, NULL) != WEND_OK;
}

static wend_status fly_stretch(const wendi_traveller* traveller, const wend_path* path,
                               uint32_t index) {
    uint32_t next = wendi_min_u32(index + 1, path->point_count - 1);
    wend_vec3 from = path->points[index], to = path->points[next];
    if (!wendi_is_finite(from) || !wendi_is_finite(to)) return WEND_BAD_ARGUMENT;
    bool is_first = wendi_is_same_place(from, path->points[0]),
         is_last = next + 1 == path->point_count;
    wendi_cell_span span = wendi_first_span(traveller->tiling, from, to);
    do {
        wendi_visit visit;
        bool is_own;
        WENDI_TRY(wendi_visit_span(traveller, &span, &visit, &is_own));
        wend_vec3 ends[2] = {point_along(&span, span.first), point_along(&span, span.last)};
        wend_path piece = {.struct_size = sizeof piece, .points = ends, .point_count = 2};
        WENDI_TRY(wendi_fly_check_path(visit.level, &piece, 0, &visit.options.flier, NULL));
        if (meets_wall(&visit, &span, from, to, is_first, is_last))
            return is_own ? WEND_BLOCKED : WEND_NOT_LOADED;
    } while (wendi_next_span(&span));
    return WEND_OK;
}

wend_status wendi_level_fly_check_path(const wend_level* level, const wend_path* path,
                                       uint32_t first, const wend_fly_options* options,
                                       uint32_t* blocked) {
    if (!wendi_is_world(level)) return wendi_fly_check_path(level, path, first, options, blocked);
    wendi_traveller traveller;
    WENDI_TRY(wendi_begin_flying(&traveller, level, options));
    if (!wendi_holds_route(path) || first >= path->point_count) return WEND_BAD_ARGUMENT;
    for (uint32_t i = first; i == first || i + 1 < path->point_count; i++)
        WENDI_TRY(tell_stretch(fly_stretch(&traveller, path, i), i, blocked));
    return WEND_OK;
}

static bool is_clear(const void* traveller, wend_vec3 from, wend_vec3 to) {
    return wendi_cast_through_tiles(traveller, from, to, NULL) == WEND_OK;
}

wend_status wendi_level_fly_smooth_path(const wend_level* level, const wend_path* path,
                                        const wend_fly_options* options, wend_path* smooth) {
    if (!wendi_is_world(level)) return wendi_fly_smooth_path(level, path, options, smooth);
    wendi_traveller traveller;
    WENDI_TRY(wendi_begin_flying(&traveller, level, options));
    traveller.options.flier.radius += traveller.grain * WENDI_SKIN / 2;
    const double *low = traveller.tiling->low, *high = traveller.tiling->high;
    wendi_curve_room room = {wendi_rounded_vec3((wendi_exact){{low[0], low[1], low[2]}}),
                             wendi_rounded_vec3((wendi_exact){{high[0], high[1], high[2]}}),
                             is_clear, &traveller};
    return wendi_curve_path(&room, path, smooth);
}
