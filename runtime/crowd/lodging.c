#include "runtime/crowd/lodging.h"

void wendi_put_walker(const wendi_plot* plot, wendi_walker* walker, wendi_footing footing,
                      uint32_t baked_triangle) {
    walker->position = wendi_out_of_plot(plot, wendi_xy_of(footing.point));
    walker->anchor = wendi_narrow(walker->position);
    walker->height = (float)footing.point.at[2];
    walker->floor_triangle = footing.triangle;
    walker->baked_triangle = baked_triangle;
    walker->room = 0;
    wendi_set_flag(walker, WENDI_ON_PLAIN,
                   wendi_is_on_a_plain(plot->query.ground, footing.triangle));
    wendi_set_flag(walker, WENDI_UNSURE, true);
    wendi_set_flag(walker, WENDI_UNFOOTED, false);
}

static void move_in(wendi_lodging* lodging, const wendi_plot* plot, wend_status status) {
    *lodging = (wendi_lodging){plot->parcel.cell, plot->generation, lodging->awaited,
                               (uint8_t)status, false};
}

static bool drop_in(const wendi_plot* plot, wendi_walker* walker, wendi_lodging* lodging,
                    wend_vec3 position, double radius, float snap) {
    const wendi_ground* ground = plot->query.ground;
    wendi_walk_query query = {.ground = ground, .mesh = &ground->mesh, .options.snap = snap};
    wendi_stand stand;
    if (!wendi_place_walker(&query, position, wendi_max_f64(radius, WENDI_WALKER_SKIN), &stand))
        return false;
    wendi_put_walker(plot, walker, stand.footing, stand.baked_triangle);
    move_in(lodging, plot, WEND_OK);
    return true;
}

// The floor within the snap may be that of a tile nearby.
static bool drop_nearby(const wendi_land* land, uint32_t tried, wendi_walker* walker,
                        wendi_lodging* lodging, wend_vec3 position, double radius, float snap) {
    wendi_exact point = wendi_exact_at(position);
    wendi_cell_range range =
        wendi_cells_round(land->tiling, point, point, wendi_min_f64(snap, land->tiling->side));
    wendi_cell cell = range.first;
    do {
        uint32_t number = wendi_cell_number(land->tiling, cell);
        wendi_plot plot;
        if (number != tried && wendi_open_plot(land, number, &plot) == WEND_OK &&
            drop_in(&plot, walker, lodging, position, radius, snap))
            return true;
    } while (wendi_next_cell(range, &cell));
    return false;
}

bool wendi_drop_walker(const wendi_land* land, wendi_walker* walker, wendi_lodging* lodging,
                       wend_vec3 position, double radius, float snap) {
    wendi_exact point = wendi_onto_chart(&land->chart, position);
    if (land->world && !(wendi_exact_length(point) < WENDI_FARTHEST)) return false;
    wendi_plot plot;
    wend_status status = wendi_open_plot(land, wendi_cell_on_land(land, wendi_xy_of(point)), &plot);
    if (status != WEND_NOT_LOADED)
        return (status == WEND_OK && drop_in(&plot, walker, lodging, position, radius, snap)) ||
               (land->world &&
                drop_nearby(land, plot.parcel.cell, walker, lodging, position, radius, snap));
    walker->position = wendi_xy_of(point);
    walker->height = (float)point.at[2];
    wendi_set_flag(walker, WENDI_UNFOOTED, true);
    move_in(lodging, &plot, WEND_NOT_LOADED);
    lodging->is_on_trust = true;
    return true;
}

static bool is_lodged_in(const wendi_plot* plot, wend_status status, wendi_walker* walker,
                         const wendi_lodging* lodging) {
    if (status != WEND_OK || plot->generation != lodging->generation)
        wendi_set_flag(walker, WENDI_UNFOOTED, true);
    return !(walker->flags & WENDI_UNFOOTED);
}

bool wendi_open_lodging(const wendi_land* land, wendi_walker* walker, const wendi_lodging* lodging,
                        wendi_plot* plot) {
    return is_lodged_in(plot, wendi_open_plot(land, lodging->cell, plot), walker, lodging);
}

// Takes a plot's triangles, just where the walker is. False if there is no floor, or a wall.
static bool step_onto(const wendi_scene* scene, const wendi_plot* plot, wendi_walker* walker,
                      wendi_lodging* lodging) {
    const wendi_ground* ground = plot->query.ground;
    wendi_footing footing = wendi_walker_footing(plot, walker);
    wendi_xy at = wendi_xy_of(footing.point);
    double rise = WENDI_SAME_STOREY * scene->storey;
    if (!wendi_floor_at(&ground->floor, footing.point, walker->height - rise, walker->height + rise,
                        &footing))
        return false;
    uint32_t triangle = wendi_baked_triangle_at(ground, footing.triangle, at);
    wendi_probe probe = {.mesh = &ground->mesh,
                         .from = wendi_settle_in(&ground->mesh, triangle, at),
                         .radius = WENDI_WALKER_SKIN / 4,
                         .triangle = triangle};
    if (wendi_probe_nearest(&probe)) return false;
    footing.point = (wendi_exact){{at.x, at.y, footing.point.at[2]}};
    wendi_put_walker(plot, walker, footing, triangle);
    move_in(lodging, plot, WEND_OK);
    return true;
}

// One that had a footing moves by no more than its radius, and so past no wall that was there.
static void find_footing(const wendi_scene* scene, uint32_t cell, wendi_walker* walker,
                         wendi_lodging* lodging, wendi_plot* plot) {
    const wendi_land* land = &scene->land;
    wend_status status = wendi_enter_plot(scene, cell, plot);
    if (status == WEND_NOT_LOADED) {
        lodging->status = WEND_NOT_LOADED;
        return;
    }
    bool is_on_trust = lodging->is_on_trust;
    if ((lodging->status == WEND_BAD_START && lodging->cell == cell &&
         lodging->generation == plot->generation) ||
        (status == WEND_OK && !is_on_trust && step_onto(scene, plot, walker, lodging)))
        return;
    float snap = is_on_trust ? wendi_walker_snap(&land->chart, walker, scene->snap)
                             : (float)(walker->radius * land->chart.lattice.unit);
    if (!wendi_drop_walker(land, walker, lodging, wendi_walker_position(&land->chart, walker),
                           is_on_trust ? walker->radius + WENDI_WALKER_SKIN : 0, snap))
        move_in(lodging, plot, WEND_BAD_START);
    else
        lodging->is_on_trust &= is_on_trust;
}

static bool enter_lodging(const wendi_scene* scene, wendi_walker* walker,
                          const wendi_lodging* lodging, wendi_plot* plot) {
    return !(walker->flags & WENDI_UNFOOTED) &&
           is_lodged_in(plot, wendi_enter_plot(scene, lodging->cell, plot), walker, lodging);
}

// One that cannot cross a border stays with its old tile, in whose apron it is safe.
const wendi_plot* wendi_lodge_in_world(const wendi_scene* scene, wendi_walker* walker,
                                       wendi_lodging* lodging, wendi_plot* spare) {
    uint32_t cell = wendi_cell_on_land(&scene->land, walker->position);
    bool is_on_link = walker->activity == WEND_WALKER_ON_LINK;
    if (cell != lodging->cell && !is_on_link && !(walker->flags & WENDI_UNFOOTED) &&
        wendi_enter_plot(scene, cell, spare) == WEND_OK && step_onto(scene, spare, walker, lodging))
        return spare;
    if (enter_lodging(scene, walker, lodging, spare)) return spare;
    if (is_on_link) return NULL;
    find_footing(scene, cell, walker, lodging, spare);
    if (enter_lodging(scene, walker, lodging, spare)) return spare;
    if (lodging->status == WEND_OK) lodging->status = WEND_NOT_LOADED;
    return NULL;
}
