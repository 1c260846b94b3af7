#include "runtime/fly/volumes/band.h"

#include "runtime/fly/volumes/ground.h"

// How far inside the band an open voxel's centre is.
#define CENTRE_MARGIN (2 * WENDI_SKIN)

wend_status wendi_read_band(const wendi_flight* flight, float min_altitude, float max_altitude,
                            bool is_above_ground, wendi_band* band, wend_error* error) {
    *band = (wendi_band){.kind = WENDI_NO_BAND};
    if (min_altitude == 0 && max_altitude == 0) return WEND_OK;
    double base = is_above_ground ? 0 : flight->corner[flight->up_axis];
    double low = (min_altitude - base) / flight->voxel_size;
    double high = (max_altitude - base) / flight->voxel_size;
    int32_t least = is_above_ground ? 3 : 2;
    double thickness = high - (is_above_ground && low < 0 ? 0 : low);
    if (!(thickness >= (double)least - WENDI_SKIN))
        return WENDI_FAIL(
            error, WEND_BAD_ARGUMENT,
            "the greatest altitude must be at least %d voxels, or %g, above the least", least,
            least * flight->voxel_size);
    *band = (wendi_band){low, high, is_above_ground ? WENDI_GROUND_BAND : WENDI_LEVEL_BAND};
    if (is_above_ground && low <= 0) band->low = -INFINITY;
    // A surface may lie at the bottom of the voxel that it blocks.
    if (is_above_ground && (flight->is_from_triangles || flight->solids.nodes)) band->high--;
    return WEND_OK;
}

// A segment along one axis.
typedef struct course {
    double from, step, per_step;
} course;

static course course_along(wendi_segment way, uint32_t axis) {
    double step = way.to.at[axis] - way.from.at[axis];
    return (course){way.from.at[axis], step, fabs(step) > 1e-100 ? 1 / step : 0};
}

// Where a part of the segment first leaves the heights from `low` to `high`, or infinity.
WENDI_INLINE double exit_from(const course* climb, wendi_interval part, double low, double high) {
    double first = climb->from + climb->step * part.first;
    double last = climb->from + climb->step * part.last;
    if (first < low || first > high) return part.first;
    if (last >= low && last <= high) return INFINITY;
    return wendi_min_f64(((last < low ? low : high) - climb->from) * climb->per_step, part.last);
}

// The layers of voxels, across one axis, that a part of a segment comes within a margin of.
typedef struct layers {
    int32_t next, end, direction;
} layers;

// Any height over the level has the same ground as its top layer, so the outer layers run on.
typedef struct axis_walk {
    course way;
    double margin, last;
} axis_walk;

WENDI_INLINE int32_t layer_at(const axis_walk* axis, double fraction, double offset) {
    double place = axis->way.from + axis->way.step * fraction + offset;
    return (int32_t)wendi_min_f64(wendi_max_f64(place, 0), axis->last);
}

WENDI_INLINE layers layers_of(const axis_walk* axis, wendi_interval part) {
    int32_t direction = axis->way.step < 0 ? -1 : 1;
    double margin = direction * axis->margin;
    return (layers){layer_at(axis, part.first, -margin),
                    layer_at(axis, part.last, margin) + direction, direction};
}

WENDI_INLINE wendi_interval part_in(const axis_walk* axis, wendi_interval part, int32_t layer) {
    if (axis->way.per_step == 0) return part;
    double low = layer == 0 ? -INFINITY : layer - axis->margin;
    double high = layer == axis->last ? INFINITY : layer + 1 + axis->margin;
    double a = (low - axis->way.from) * axis->way.per_step;
    double b = (high - axis->way.from) * axis->way.per_step;
    double first = wendi_min_f64(wendi_max_f64(wendi_min_f64(a, b), part.first), part.last);
    return (wendi_interval){first,
                            wendi_max_f64(wendi_min_f64(wendi_max_f64(a, b), part.last), first)};
}

static double exit_in_column(const wendi_band* band, wendi_ground_finder* finder,
                             const axis_walk* climb, wendi_voxel voxel, wendi_interval part) {
    for (layers up = layers_of(climb, part); up.next != up.end; up.next += up.direction) {
        finder->work->spent += WENDI_GROUND_VOXEL_CYCLES;
        voxel.at[finder->up] = up.next;
        int32_t ground = wendi_ground_under(finder, voxel);
        double exit =
            exit_from(&climb->way, part_in(climb, part, up.next),
                      ground + band->low + climb->margin, ground + band->high - climb->margin);
        if (exit <= 1) return exit;
    }
    return INFINITY;
}

static double exit_over_ground(const wendi_airspace* air, wendi_segment way, double margin,
                               wendi_work* work) {
    wendi_ground_finder finder;
    wendi_ground_finder_init(&finder, air->flight, work);
    axis_walk axes[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        axes[axis] = (axis_walk){course_along(way, axis), margin, finder.tree->counts[axis] - 1};
    uint32_t u = finder.across[0], v = finder.across[1];
    const wendi_interval whole = {0, 1};
    double exit = INFINITY;
    wendi_voxel voxel = {{0, 0, 0}};
    for (layers rows = layers_of(&axes[u], whole); rows.next != rows.end && exit > 1;
         rows.next += rows.direction) {
        wendi_interval row = part_in(&axes[u], whole, voxel.at[u] = rows.next);
        for (layers columns = layers_of(&axes[v], row); columns.next != columns.end && exit > 1;
             columns.next += columns.direction) {
            wendi_interval column = part_in(&axes[v], row, voxel.at[v] = columns.next);
            exit = exit_in_column(&air->band, &finder, &axes[finder.up], voxel, column);
        }
    }
    return exit;
}

double wendi_band_exit(const wendi_airspace* air, wendi_segment way, double margin,
                       wendi_work* work) {
    work->spent += WENDI_BAND_CYCLES;
    if (air->band.kind == WENDI_GROUND_BAND) return exit_over_ground(air, way, margin, work);
    double low = air->band.low + margin, high = air->band.high - margin;
    course climb = course_along(way, air->flight->up_axis);
    // An end on the band's very edge is inside it, however the step was rounded.
    double from = climb.from, to = way.to.at[air->flight->up_axis];
    if (from >= low && from <= high && to >= low && to <= high) return INFINITY;
    return wendi_min_f64(exit_from(&climb, (wendi_interval){0, 1}, low, high), 1);
}

wendi_exact wendi_band_nearest(const wendi_airspace* air, wendi_exact point, double depth,
                               wendi_work* work) {
    double ground = 0, *height = &point.at[air->flight->up_axis];
    if (air->band.kind == WENDI_GROUND_BAND) {
        wendi_ground_finder finder;
        wendi_ground_finder_init(&finder, air->flight, work);
        wendi_exact inside =
            wendi_exact_clamp(point, (wendi_exact){{0, 0, 0}}, wendi_far_corner(finder.tree));
        ground = wendi_ground_under(&finder, wendi_voxel_at(finder.tree, inside));
    }
    depth = wendi_min_f64(depth, (air->band.high - air->band.low) / 2);
    *height = wendi_min_f64(wendi_max_f64(*height, ground + air->band.low + depth),
                            ground + air->band.high - depth);
    return point;
}

wendi_cube_state wendi_band_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side,
                                 int32_t rim, wendi_work* work) {
    const wendi_flight* flight = air->flight;
    uint32_t up = flight->up_axis;
    double low = air->band.low + CENTRE_MARGIN, high = air->band.high - CENTRE_MARGIN;
    double bottom = wendi_clamp_i32(corner.at[up] - rim, 0, WENDI_MAX_SIDE) + 0.5;
    double top = wendi_min_i32(corner.at[up] + side + rim, flight->tree.counts[up]) - 0.5;
    work->spent += WENDI_BAND_CYCLES;
    // Every ground lies between 0 and this.
    double ground = 0;
    if (air->band.kind == WENDI_GROUND_BAND) {
        double depth = bottom > high ? high : wendi_max_f64(low, 0);
        ground = wendi_highest_ground(flight, corner, side, bottom - depth, work);
    }
    if (top < low || bottom > ground + high) return WENDI_CUBE_CLOSED;
    double roof = air->band.kind == WENDI_GROUND_BAND ? top + 0.5 : top;
    return bottom >= ground + low && roof <= high ? WENDI_CUBE_EVEN : WENDI_CUBE_SPLIT;
}

// A flier may pass through a voxel that a mesh blocks, so the way up into one must be in the band.
WENDI_INLINE bool holds_centre(const wendi_band* band, int32_t altitude, bool is_under_blocked) {
    return altitude + 0.5 >= band->low + CENTRE_MARGIN &&
           altitude + (is_under_blocked ? 1 : 0.5) <= band->high - CENTRE_MARGIN;
}

static bool is_blocked_at(const wendi_octree* tree, wendi_voxel voxel) {
    return wendi_in_bounds(tree, voxel) && !wendi_is_free(tree, voxel);
}

bool wendi_band_closes(const wendi_airspace* air, wendi_voxel voxel) {
    int32_t* height = &voxel.at[air->flight->up_axis];
    if (air->band.kind == WENDI_LEVEL_BAND) return !holds_centre(&air->band, *height, false);
    wendi_work work = {0};
    wendi_ground_finder finder;
    wendi_ground_finder_init(&finder, air->flight, &work);
    if (!wendi_in_bounds(finder.tree, voxel)) return true;
    int32_t altitude = *height - wendi_ground_under(&finder, voxel);
    ++*height;
    return !holds_centre(&air->band, altitude, is_blocked_at(finder.tree, voxel));
}

// Removes what is closed from 4 x 4 columns of a block, going up from `corner`.
static void carve_columns(const wendi_band* band, wendi_ground_finder* finder, wendi_voxel corner,
                          wendi_block* block) {
    uint32_t up = finder->up, u = finder->across[0], v = finder->across[1];
    uint64_t leaves[3];
    for (int32_t i = 0; i < 3; i++) {
        wendi_voxel voxel = corner;
        voxel.at[up] += 4 * i;
        leaves[i] = wendi_in_bounds(finder->tree, voxel) ? wendi_leaf_at(finder->tree, voxel) : 0;
    }
    int32_t height = wendi_min_i32(WENDI_BLOCK_SIDE + 1, finder->tree->counts[up] - corner.at[up]);
    for (uint32_t column = 0; column < 16; column++) {
        wendi_voxel voxel = corner;
        voxel.at[u] += (int32_t)(column & 3);
        voxel.at[v] += (int32_t)(column >> 2);
        uint32_t cell = wendi_cell_index(voxel, 0), index = wendi_block_index(voxel), blocked = 0;
        for (int32_t i = 0; i < height; i++)
            blocked |= (uint32_t)(leaves[i / 4] >> (cell + ((uint32_t)i % 4 << 2 * up)) & 1) << i;
        voxel.at[up]--;
        int32_t altitude = voxel.at[up] - wendi_ground_under(finder, voxel);
        for (uint32_t i = 0; i < WENDI_BLOCK_SIDE; i++, blocked >>= 1, index += 1U << 3 * up) {
            altitude = blocked & 1 ? -1 : altitude + 1;
            if (!holds_centre(band, altitude, blocked & 2))
                block->planes[index / 64] &= ~(1ULL << index % 64);
        }
    }
}

static void carve_over_ground(const wendi_airspace* air, wendi_voxel corner, wendi_block* block,
                              wendi_work* work) {
    wendi_ground_finder finder;
    wendi_ground_finder_init(&finder, air->flight, work);
    work->spent += WENDI_GROUND_BLOCK_CYCLES;
    for (int32_t tile = 0; tile < 4; tile++) {
        wendi_voxel voxel = corner;
        voxel.at[finder.across[0]] += 4 * (tile & 1);
        voxel.at[finder.across[1]] += 4 * (tile >> 1);
        if (wendi_in_bounds(finder.tree, voxel)) carve_columns(&air->band, &finder, voxel, block);
    }
}

void wendi_band_carve(const wendi_airspace* air, wendi_voxel corner, wendi_block* block,
                      wendi_work* work) {
    if (air->band.kind == WENDI_GROUND_BAND) {
        carve_over_ground(air, corner, block, work);
        return;
    }
    uint32_t up = air->flight->up_axis;
    work->spent += 2 * (uint64_t)WENDI_BAND_CYCLES;
    uint64_t kept = UINT64_MAX;
    for (uint32_t i = 0; i < WENDI_BLOCK_SIDE; i++) {
        if (holds_centre(&air->band, corner.at[up] + (int32_t)i, false)) continue;
        if (up == 2)
            block->planes[i] = 0;
        else
            kept &= ~(0xFFULL << 8 * i);
    }
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) block->planes[z] &= kept;
}
