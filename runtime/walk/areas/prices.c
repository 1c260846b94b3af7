#include "runtime/walk/areas/prices.h"

#include "runtime/walk/edit/edit.h"

// In lattice units. A way that is in a patch for less only grazes it.
#define GRAZE 0.5

wendi_prices wendi_prices_for(const wendi_area_mesh* areas, const wend_filter* filter) {
    const wendi_area_summary* summary = &areas->summary;
    wendi_prices prices = {.least_rate = 1, .has_closed = summary->present & filter->closed_areas};
    bool is_priced = prices.has_closed || summary->has_delays;
    for (uint32_t left = summary->present & ~filter->closed_areas; left; left &= left - 1) {
        uint32_t area = wendi_lowest_bit(left);
        float asked = filter->costs[area];
        is_priced |= asked == 0 ? summary->priced >> area & 1 : asked != 1;
        prices.least_rate =
            wendi_min_f32(prices.least_rate, asked == 0 ? summary->least_costs[area] : asked);
    }
    prices.areas = is_priced ? areas : NULL;
    return prices;
}

// Costs above 1 add up, and the least of those below 1 scales the sum.
wendi_price wendi_marking_price(const wendi_area_mesh* areas, const wend_filter* filter,
                                uint32_t marking) {
    wendi_price price = {.rate = 1};
    float scale = 1;
    for (bool is_hidden = false; marking != WENDI_NONE; marking = areas->markings[marking].under) {
        const wendi_marking* item = &areas->markings[marking];
        if (is_hidden && !item->adds) continue;
        is_hidden |= !item->adds;
        if (filter->closed_areas >> item->area & 1) return (wendi_price){.rate = INFINITY};
        float cost = filter->costs[item->area] != 0 ? filter->costs[item->area] : item->cost;
        scale = wendi_min_f32(scale, cost);
        price.rate += wendi_max_f32(cost - 1, 0) + item->delay;
        price.upflow[0] += item->upflow[0];
        price.upflow[1] += item->upflow[1];
    }
    price.rate *= scale;
    return price;
}

wendi_xy wendi_patch_centre(const wendi_area_mesh* areas, uint32_t patch) {
    wendi_xy middle = wendi_xy_lerp(wendi_side_start(&areas->mesh, 4 * patch),
                                    wendi_side_end(&areas->mesh, 4 * patch), 0.5);
    return wendi_xy_lerp(middle, wendi_side_start(&areas->mesh, 4 * patch + 2), 1.0 / 3);
}

wendi_footing wendi_patch_footing(const wendi_ground* ground, const wendi_area_mesh* areas,
                                  uint32_t patch) {
    wendi_xy centre = wendi_patch_centre(areas, patch);
    uint32_t home = areas->mesh.triangles[patch].home;
    wendi_exact point = {{centre.x, centre.y, 0}};
    wendi_footing found = {point, 0};
    double lowest = 0;
    while (wendi_floor_at(&ground->floor, point, lowest, INFINITY, &found)) {
        if (wendi_baked_triangle_at(ground, found.triangle, centre) == home) return found;
        lowest = found.point.at[2] + WENDI_FLOOR_MARGIN;
    }
    // A sliver's centre may be just outside its home.
    point.at[2] = ground->mesh.vertices[ground->mesh.triangles[home].corners[0]].height;
    wendi_floor_at(&ground->floor, point, 0, INFINITY, &found);
    return found;
}

// The side by which a line leaves a patch, and at what fraction. WENDI_NONE if it ends there.
WENDI_INLINE wendi_side find_exit(const wendi_navmesh* mesh, const wendi_area_ray* way,
                                  wendi_side entry, bool stays_home, double* fraction) {
    wendi_side exit = WENDI_NONE;
    wendi_xy a = wendi_side_start(mesh, 4 * way->patch);
    for (wendi_side side = 4 * way->patch; (side & 3) < 3; side++) {
        wendi_xy b = wendi_side_end(mesh, side);
        double after = wendi_xy_turn(a, b, way->to);
        wendi_side other = wendi_across(mesh, side);
        // A way along a wall may be just beyond it.
        if (after < 0 && side != entry && other != WENDI_NONE &&
            (!stays_home || mesh->triangles[other >> 2].home == mesh->triangles[way->patch].home)) {
            double before = wendi_max_f64(wendi_xy_turn(a, b, way->from), 0);
            double at = before / (before - after);
            if (exit == WENDI_NONE || at < *fraction) exit = side, *fraction = at;
        }
        a = b;
    }
    return exit;
}

static double square_to_patch(const wendi_navmesh* mesh, uint32_t patch, wendi_xy point) {
    double least = INFINITY;
    for (wendi_side side = 4 * patch; (side & 3) < 3; side++) {
        wendi_xy a = wendi_side_start(mesh, side), b = wendi_side_end(mesh, side);
        if (wendi_xy_turn(a, b, point) < 0)
            least = wendi_min_f64(least, wendi_xy_square(wendi_xy_nearest(a, b, point), point));
    }
    return least == INFINITY ? 0 : least;
}

uint32_t wendi_nearest_patch(const wendi_navmesh* mesh, uint32_t patch, uint32_t home,
                             wendi_xy point) {
    double least = square_to_patch(mesh, patch, point);
    for (uint32_t last = WENDI_NONE;
         patch != last && least > WENDI_NAVMESH_ERROR * WENDI_NAVMESH_ERROR;) {
        last = patch;
        for (uint32_t k = 0; k < 3; k++) {
            wendi_side first = wendi_first_side(mesh, 4 * last + k), side = first;
            do {
                double square = square_to_patch(mesh, side >> 2, point);
                if (square < least &&
                    (home == WENDI_NONE || mesh->triangles[side >> 2].home == home))
                    least = square, patch = side >> 2;
                side = wendi_turn_left(mesh, side);
            } while (side != WENDI_NONE && side != first);
        }
    }
    return patch;
}

uint32_t wendi_patch_at(const wendi_area_mesh* areas, uint32_t home, wendi_xy point) {
    wendi_area_ray way = {wendi_patch_centre(areas, areas->entries[home]), point,
                          .patch = areas->entries[home]};
    for (wendi_side entry = WENDI_NONE; way.steps++ < areas->mesh.triangle_count;) {
        double fraction;
        wendi_side exit = find_exit(&areas->mesh, &way, entry, true, &fraction);
        if (exit == WENDI_NONE) break;
        entry = wendi_across(&areas->mesh, exit);
        way.patch = entry >> 2;
    }
    // Rounding leaves dents in a home's sides, which can stop a way that runs along one.
    return wendi_nearest_patch(&areas->mesh, way.patch, home, point);
}

bool wendi_cross_areas(const wendi_area_mesh* areas, const wend_filter* filter, float least,
                       float most, wendi_area_ray* way) {
    const wendi_navmesh* mesh = &areas->mesh;
    wendi_xy step = wendi_xy_sub(way->to, way->from);
    double length = sqrt(wendi_xy_dot(step, step));
    wendi_side entry = WENDI_NONE;
    way->fraction = 0;
    for (uint32_t last_step = way->steps + mesh->triangle_count;; way->patch = entry >> 2) {
        double reached = 1;
        wendi_side exit = find_exit(mesh, way, entry, false, &reached);
        bool ends = exit == WENDI_NONE || way->steps++ == last_step;
        double share = ends ? 1 - way->fraction : wendi_max_f64(reached - way->fraction, 0);
        wendi_price price = wendi_patch_price(areas, filter, way->patch);
        if (price.rate >= least && price.rate <= most) {
            if (share > 0)
                way->cost +=
                    share * (price.rate * length +
                             wendi_max_f64(step.x * price.upflow[0] + step.y * price.upflow[1], 0));
        } else if (share * length > GRAZE + way->leeway) {
            way->exit = entry == WENDI_NONE ? entry : wendi_across(mesh, entry);
            if (entry != WENDI_NONE) way->patch = way->exit >> 2;
            return false;
        }
        way->fraction += share;
        if (ends) return true;
        entry = wendi_across(mesh, exit);
    }
}
