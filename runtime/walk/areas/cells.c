#include "runtime/walk/areas/cells.h"

WENDI_INLINE bool is_passable(const wendi_cell_map* map, wendi_side side) {
    return wendi_across(map->mesh, side) != WENDI_NONE &&
           wendi_xy_square(wendi_side_start(map->mesh, side), wendi_side_end(map->mesh, side)) >=
               map->least_width * map->least_width;
}

WENDI_INLINE wendi_exit whole_side(const wendi_navmesh* mesh, wendi_side side, uint32_t step) {
    return (wendi_exit){{wendi_side_start(mesh, side), wendi_side_end(mesh, side)}, step};
}

static uint32_t triangle_exits(const wendi_cell_map* map, uint32_t triangle, wendi_exit* exits) {
    uint32_t count = 0;
    for (uint32_t k = 0; k < 3; k++)
        if (is_passable(map, 4 * triangle + k))
            exits[count++] = whole_side(map->mesh, 4 * triangle + k, 4 * k + 3);
    return count;
}

static uint32_t patch_exits(const wendi_cell_map* map, wendi_walk_cell cell, wendi_exit* exits) {
    const wendi_navmesh* patches = &map->areas->mesh;
    uint32_t count = 0;
    for (uint32_t k = 0; k < 3; k++) {
        wendi_side entry = wendi_across(patches, 4 * cell.patch + k);
        if (entry == WENDI_NONE) continue;
        uint32_t home = patches->triangles[entry >> 2].home, crossed = 3;
        if (home != cell.triangle) {
            const wendi_side* across = map->baked->triangles[cell.triangle].across;
            for (crossed = 0; crossed < 3 && across[crossed] >> 2 != home;) crossed++;
            if (crossed == 3 || !is_passable(map, 4 * cell.triangle + crossed)) continue;
        }
        exits[count++] = whole_side(patches, 4 * cell.patch + k, 4 * crossed + k);
    }
    return count;
}

// Narrows a side of one triangle to the part within another. The turns are exact. Sets `*along` to
// the other's side that it lies on, going the same way, or 3.
static bool clip_side(wendi_exit* side, const wendi_navmesh* mesh, uint32_t triangle,
                      uint32_t* along) {
    double first = 0, last = 1;
    *along = 3;
    for (uint32_t k = 0; k < 3; k++) {
        wendi_xy a = wendi_side_start(mesh, 4 * triangle + k),
                 b = wendi_side_end(mesh, 4 * triangle + k);
        double right = wendi_xy_turn(a, b, side->ends[0]),
               left = wendi_xy_turn(a, b, side->ends[1]);
        if (right == 0 && left == 0 &&
            wendi_xy_dot(wendi_xy_sub(b, a), wendi_xy_sub(side->ends[1], side->ends[0])) > 0)
            *along = k;
        else if (right <= 0 && left <= 0)
            return false;
        else if (right < 0)
            first = wendi_max_f64(first, right / (right - left));
        else if (left < 0)
            last = wendi_min_f64(last, right / (right - left));
    }
    wendi_xy from = side->ends[0], to = side->ends[1];
    side->ends[0] = wendi_xy_lerp(from, to, first);
    side->ends[1] = wendi_xy_lerp(from, to, last);
    return first < last;
}

static uint32_t overlap_exits(const wendi_cell_map* map, wendi_walk_cell cell, wendi_exit* exits) {
    const wendi_navmesh* patches = &map->areas->mesh;
    uint32_t count = 0, along;
    for (uint32_t k = 0; k < 3; k++) {
        exits[count] = whole_side(patches, 4 * cell.patch + k, 0);
        if (wendi_across(patches, 4 * cell.patch + k) == WENDI_NONE ||
            !clip_side(&exits[count], map->mesh, cell.triangle, &along) ||
            (along != 3 && !is_passable(map, 4 * cell.triangle + along)))
            continue;
        exits[count++].step = 4 * along + k;
    }
    for (uint32_t k = 0; k < 3; k++) {
        exits[count] = whole_side(map->mesh, 4 * cell.triangle + k, 4 * k + 3);
        count += is_passable(map, 4 * cell.triangle + k) &&
                 clip_side(&exits[count], patches, cell.patch, &along) && along == 3;
    }
    return count;
}

uint32_t wendi_cell_exits(const wendi_cell_map* map, wendi_walk_cell cell,
                          wendi_exit exits[WENDI_MAX_CELL_EXITS]) {
    if (!map->areas) return triangle_exits(map, cell.triangle, exits);
    return wendi_is_whole_patch(map, cell) ? patch_exits(map, cell, exits)
                                           : overlap_exits(map, cell, exits);
}
