// Nothing lies between a point and its nearest wall, so the part of that disk in any cell is
// convex. The wall is then in view from where a straight walk enters the cell, and a look round
// from there that keeps to the cell never meets the tile's own edge.
#include "runtime/world/wall_distance.h"
#include "runtime/world/queries.h"

#include "platform/sized.h"
#include "runtime/walk/query/query.h"
#include "runtime/world/cell_share.h"
#include "runtime/world/rays.h"
#include "runtime/world/vicinity.h"

enum { MOST_VIEWS = 256 };

// The part of a side that is in view.
typedef struct side_view {
    wendi_xy right, left;
    wendi_side side;
} side_view;

typedef struct lookout {
    const wendi_navmesh* mesh;
    wendi_xy eye, centre;
    wendi_xy low, high;
    double reach; // from the centre; falls to that of `wall`
    wendi_xy wall;
    bool has_met;
} lookout;

static void bound_cell(const wendi_visit* visit, wendi_cell cell, lookout* self) {
    const wendi_ground* ground = &visit->level->ground;
    wendi_cell_share share =
        wendi_share_of(visit->traveller->tiling, cell, visit->traveller->grain / 8);
    self->low = wendi_xy_of(wendi_onto_lattice(&ground->lattice, ground->up_axis, share.low));
    self->high = wendi_xy_of(wendi_onto_lattice(&ground->lattice, ground->up_axis, share.high));
}

// Keeps the part where a linear function, given at both ends, is not negative.
static bool keep_part(side_view* view, double at_right, double at_left) {
    if (at_right < 0 && at_left < 0) return false;
    if (at_right < 0 || at_left < 0)
        *(at_right < 0 ? &view->right : &view->left) =
            wendi_xy_lerp(view->right, view->left, at_right / (at_right - at_left));
    return true;
}

// `window` is NULL for a side of the eye's own triangle.
static bool see_side(const lookout* self, wendi_side side, const side_view* window,
                     side_view* view) {
    *view = (side_view){wendi_side_start(self->mesh, side), wendi_side_end(self->mesh, side), side};
    wendi_xy eye = self->eye, low = self->low, high = self->high;
    if (window && !(wendi_xy_turn(eye, view->right, view->left) > 0 &&
                    keep_part(view, wendi_xy_turn(eye, window->right, view->right),
                              wendi_xy_turn(eye, window->right, view->left)) &&
                    keep_part(view, -wendi_xy_turn(eye, window->left, view->right),
                              -wendi_xy_turn(eye, window->left, view->left))))
        return false;
    return keep_part(view, view->right.x - low.x, view->left.x - low.x) &&
           keep_part(view, view->right.y - low.y, view->left.y - low.y) &&
           keep_part(view, high.x - view->right.x, high.x - view->left.x) &&
           keep_part(view, high.y - view->right.y, high.y - view->left.y);
}

static wendi_xy nearest_of(const lookout* self, const side_view* view) {
    return wendi_xy_nearest(view->right, view->left, self->centre);
}

static double way_to(const lookout* self, const side_view* view) {
    return wendi_xy_distance(self->centre, nearest_of(self, view));
}

// A navmesh that is too dense, or damaged, ends the look as a wall would.
static void look_round(lookout* self, uint32_t triangle) {
    side_view views[MOST_VIEWS];
    uint32_t count = 0;
    for (uint32_t k = 0; k < 3; k++) count += see_side(self, 4 * triangle + k, NULL, &views[count]);
    for (uint64_t steps = 0; count > 0; steps++) {
        side_view view = views[--count];
        double way = way_to(self, &view);
        if (!(way < self->reach)) continue;
        wendi_side other = wendi_across(self->mesh, view.side);
        if (other == WENDI_NONE || count + 2 > MOST_VIEWS ||
            steps > 64 * (uint64_t)self->mesh->triangle_count) {
            self->reach = way;
            self->wall = nearest_of(self, &view);
            self->has_met = true;
            continue;
        }
        side_view* next = &views[count];
        count += see_side(self, wendi_next_side(other), &view, &views[count]);
        count += see_side(self, wendi_previous_side(other), &view, &views[count]);
        if (next + 2 == views + count && way_to(self, next) < way_to(self, next + 1)) {
            view = next[0];
            next[0] = next[1];
            next[1] = view;
        }
    }
}

static void note_wall(wendi_vicinity* near, wend_vec3 wall, wend_walk_hit* hit) {
    const wendi_tiling* tiling = near->traveller->tiling;
    wendi_exact at = wendi_exact_at(wall);
    at.at[tiling->up_axis] = near->point.at[tiling->up_axis];
    double distance = wendi_exact_distance(near->point, at);
    if (distance > near->reach || !wendi_note_find(near, distance)) return;
    hit->distance = (float)distance;
    hit->wall = wendi_rounded_vec3(at);
    hit->normal = wendi_rounded_vec3(wendi_exact_unit(wendi_exact_sub(near->point, at)));
}

static void search_cell(wendi_vicinity* near, const wendi_visit* visit, wend_walk_hit* hit) {
    const wendi_traveller* traveller = near->traveller;
    wendi_exact low, high;
    wendi_cell_box(traveller->tiling, near->cell, 0, &low, &high);
    wend_walk_hit walk = {.point = hit->point, .wall = hit->point};
    wend_status status = wendi_walk_through_tiles(
        traveller, wendi_rounded_vec3(wendi_exact_clamp(near->point, low, high)), &walk);
    // Whatever stopped it lies in a nearer cell.
    if (status != WEND_OK) return;
    wendi_walk_query query;
    wendi_stand stand;
    if (wendi_walk_query_init(&query, visit->level, &visit->options.walker) != WEND_OK) return;
    query.options.snap = traveller->grain / 16;
    if (!wendi_place_walker(&query, walk.point, 0, &stand)) {
        note_wall(near, walk.point, hit);
        return;
    }
    lookout self = {.mesh = query.mesh,
                    .eye = stand.point,
                    .centre = wendi_xy_of(wendi_to_ground(query.ground, hit->point)),
                    .reach = near->reach / query.ground->lattice.unit};
    bound_cell(visit, near->cell, &self);
    look_round(&self, stand.triangle);
    if (self.has_met)
        note_wall(near, wendi_from_ground(query.ground, (wendi_exact){{self.wall.x, self.wall.y}}),
                  hit);
}

// How far from a point of its cell a tile's walls are all true.
static double sure_reach(const wendi_traveller* traveller, const wendi_terminus* start) {
    const wendi_tiling* tiling = traveller->tiling;
    wendi_cell_share share =
        wendi_share_of(tiling, wendi_numbered_cell(tiling, start->cell), tiling->most_radius);
    wendi_exact at = wendi_exact_at(start->place);
    double least = INFINITY;
    for (uint32_t axis = 0; axis < 3; axis++)
        least = wendi_min_f64(least, wendi_min_f64(at.at[axis] - share.low.at[axis],
                                                   share.high.at[axis] - at.at[axis]));
    return least;
}

wend_status wendi_find_nearest_wall(const wendi_traveller* traveller, const wendi_terminus* start,
                                    float max_distance, wend_walk_hit* hit) {
    wendi_visit visit;
    WENDI_TRY(wendi_visit_cell(traveller, start->cell, &visit));
    double sure = wendi_max_f64(sure_reach(traveller, start), 0);
    wend_walk_hit found = {.struct_size = sizeof found};
    visit.options.walker.snap = traveller->grain / 8;
    wend_status status =
        wendi_walk_clearance(visit.level, start->place, (float)wendi_min_f64(max_distance, sure),
                             &visit.options.walker, &found);
    if (status == WEND_NOT_FOUND && max_distance > sure) {
        // Closed floor is no wall.
        wendi_traveller heedless = *traveller;
        heedless.has_filter = false;
        wendi_vicinity near = wendi_vicinity_of(&heedless, start->place, max_distance);
        wendi_walk_sweep(visit.level, start->place, start->place, &visit.options.walker, 0, &found);
        found.point = start->place;
        while (wendi_visit_next(&near, &visit)) search_cell(&near, &visit, &found);
        status = near.status;
    }
    if (status == WEND_OK) wendi_write_sized(hit, &found, sizeof found);
    return status;
}

wend_status wendi_begin_as_point(wendi_traveller* traveller, const wend_level* level,
                                 const wend_walk_options* options) {
    wend_walk_options known;
    WENDI_TRY(wendi_read_walk_options(&known, &(wend_filter){0}, options));
    known.struct_size = sizeof known;
    known.radius = 0;
    return wendi_begin_walking(traveller, level, &known);
}

wend_status wendi_level_walk_clearance(const wend_level* level, wend_vec3 point, float max_distance,
                                       const wend_walk_options* options, wend_walk_hit* hit) {
    if (!wendi_is_world(level))
        return wendi_walk_clearance(level, point, max_distance, options, hit);
    wendi_traveller traveller;
    wendi_terminus start;
    WENDI_TRY(wendi_begin_as_point(&traveller, level, options));
    if (!wendi_is_sized(hit) || !(max_distance >= 0)) return WEND_BAD_ARGUMENT;
    if (!wendi_place_terminus(&traveller, point, &start) || !start.fits) return WEND_BAD_START;
    return wendi_find_nearest_wall(&traveller, &start, max_distance, hit);
}
