#include "runtime/fly/volumes/band.h"

#include "runtime/fly/volumes/ground.h"
#include "runtime/fly/volumes/tiles_below.h"

#define SHORTEST_STRIDE 12.0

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

static double exit_in_part(const wendi_band* band, wendi_ground_finder* finder,
                           const axis_walk axes[3], wendi_interval part) {
    uint32_t u = finder->across[0], v = finder->across[1];
    double exit = INFINITY;
    wendi_voxel voxel = {{0, 0, 0}};
    for (layers rows = layers_of(&axes[u], part); rows.next != rows.end && exit > 1;
         rows.next += rows.direction) {
        wendi_interval row = part_in(&axes[u], part, voxel.at[u] = rows.next);
        for (layers columns = layers_of(&axes[v], row); columns.next != columns.end && exit > 1;
             columns.next += columns.direction) {
            wendi_interval column = part_in(&axes[v], row, voxel.at[v] = columns.next);
            exit = exit_in_column(band, finder, &axes[finder->up], voxel, column);
        }
    }
    return exit;
}

bool wendi_is_aloft(const wendi_airspace* air, wendi_box box, wendi_work* work) {
    uint32_t up = air->flight->up_axis;
    double below = air->flight->voxels_below;
    if (box.high.at[up] + below > air->band.high || box.low.at[up] + below < air->band.low)
        return false;
    box.low.at[up] -= wendi_max_f64(air->band.low, 0);
    return air->band.low <= 0 || !wendi_box_has_any_ground(air->flight, box, work);
}

// Space beside the level has the ground of its edge.
static wendi_box bounds_of(const axis_walk axes[3], wendi_interval part, uint32_t up) {
    wendi_box box;
    for (uint32_t i = 0; i < 3; i++) {
        double a = axes[i].way.from + axes[i].way.step * part.first;
        double b = axes[i].way.from + axes[i].way.step * part.last;
        box.low.at[i] = wendi_min_f64(a, b) - 2 * axes[i].margin;
        box.high.at[i] = wendi_max_f64(a, b) + 2 * axes[i].margin;
        if (i == up) continue;
        box.low.at[i] = wendi_min_f64(box.low.at[i], axes[i].last);
        box.high.at[i] = wendi_max_f64(box.high.at[i], 0);
    }
    return box;
}

// It strides through open air, and goes voxel by voxel elsewhere.
static double exit_over_ground(const wendi_airspace* air, wendi_segment way, double margin,
                               wendi_work* work) {
    wendi_ground_finder finder;
    wendi_ground_finder_init(&finder, air->flight, wendi_band_depth(&air->band), work);
    axis_walk axes[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        axes[axis] = (axis_walk){course_along(way, axis), margin, finder.tree->counts[axis] - 1};
    double length = wendi_exact_distance(way.from, way.to), exit = INFINITY, stride = 1;
    double shortest =
        wendi_max_f64(SHORTEST_STRIDE / (length + 1), SHORTEST_STRIDE / WENDI_MAX_SIDE);
    if (wendi_min_f64(way.from.at[finder.up], way.to.at[finder.up]) + air->flight->voxels_below >
        air->band.high)
        shortest = 1;
    for (wendi_interval part = {0, 0}; part.first < 1 && exit > 1;) {
        part.last = wendi_min_f64(part.first + stride, 1);
        work->spent += WENDI_GROUND_VOXEL_CYCLES;
        if (wendi_is_aloft(air, bounds_of(axes, part, finder.up), work)) {
            stride *= 2;
        } else if (stride > 2 * shortest) {
            stride = wendi_max_f64(stride / 4, shortest);
            continue;
        } else {
            exit = exit_in_part(&air->band, &finder, axes, part);
        }
        part.first = part.last;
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
        wendi_ground_finder_init(&finder, air->flight, INFINITY, work);
        wendi_exact inside =
            wendi_exact_clamp(point, (wendi_exact){{0, 0, 0}}, wendi_far_corner(finder.tree));
        ground = wendi_ground_under(&finder, wendi_voxel_at(finder.tree, inside));
    }
    depth = wendi_min_f64(depth, (air->band.high - air->band.low) / 2);
    *height = wendi_min_f64(wendi_max_f64(*height, ground + air->band.low + depth),
                            ground + air->band.high - depth);
    return point;
}
