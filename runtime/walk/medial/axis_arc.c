#include "runtime/walk/medial/axis.h"

// The share of the clearance that may be lost halfway between two disks, and the lattice units
// that are never worth another disk.
#define SAG_SHARE 0.03
#define LEAST_SAG 2.0
#define LEAST_STEP 0x1p-12

// Between a corner and a wall an arc is a parabola; otherwise it has no bulge.
typedef struct curve {
    const wendi_navmesh* mesh;
    uint32_t arc;
    wendi_site left, right;
    wendi_xy from, to, bulge;
    double narrowest; // a fraction, which may lie outside the arc
} curve;

static curve curve_of(const wendi_ground* ground, uint32_t arc) {
    const wendi_axis* axis = &ground->axis;
    curve shape = {.mesh = &ground->mesh,
                   .arc = arc,
                   .left = wendi_arc_site(axis, arc ^ 1),
                   .right = wendi_arc_site(axis, arc),
                   .from = wendi_arc_start(axis, arc),
                   .to = wendi_arc_start(axis, arc ^ 1)};
    wendi_site corner = shape.left & WENDI_CORNER ? shape.left : shape.right;
    wendi_site other = shape.left ^ shape.right ^ corner;
    if (!(corner & WENDI_CORNER)) return shape;
    wendi_xy focus = wendi_side_start(shape.mesh, corner & ~WENDI_CORNER);
    wendi_xy chord = wendi_xy_sub(shape.to, shape.from), along = chord;
    if (!(other & WENDI_CORNER)) {
        wendi_xy start = wendi_side_start(shape.mesh, other);
        along = wendi_xy_unit(wendi_xy_sub(wendi_side_end(shape.mesh, other), start));
        double height = wendi_xy_cross(along, wendi_xy_sub(focus, start));
        double run = wendi_xy_dot(along, chord);
        double most = 4 * wendi_max_f64(wendi_arc_clearance(axis, shape.mesh, arc),
                                        wendi_arc_clearance(axis, shape.mesh, arc ^ 1));
        if (height > 0)
            shape.bulge = wendi_xy_scale(wendi_xy_left(along),
                                         -wendi_min_f64(run * run / (2 * height), most));
    }
    double span = wendi_xy_dot(along, chord);
    if (span != 0) shape.narrowest = wendi_xy_dot(along, wendi_xy_sub(focus, shape.from)) / span;
    return shape;
}

static wendi_axis_disk disk_about(const curve* shape, wendi_xy centre) {
    wendi_axis_disk disk = {.centre = centre,
                            .left = wendi_site_foot(shape->mesh, shape->left, centre),
                            .right = wendi_site_foot(shape->mesh, shape->right, centre),
                            .arc = shape->arc};
    disk.radius = sqrt(
        wendi_min_f64(wendi_xy_square(centre, disk.left), wendi_xy_square(centre, disk.right)));
    return disk;
}

static wendi_axis_disk disk_at(const curve* shape, double fraction) {
    return disk_about(shape, wendi_xy_step(wendi_xy_lerp(shape->from, shape->to, fraction),
                                           shape->bulge, fraction * (1 - fraction)));
}

static bool is_close_enough(const wendi_axis_sampler* sampler, const curve* shape,
                            const wendi_axis_disk* a, const wendi_axis_disk* b) {
    double mean = (a->radius + b->radius) / 2, least = wendi_min_f64(a->radius, b->radius);
    if (sampler->spacing > 0 &&
        wendi_xy_distance(a->centre, b->centre) > wendi_max_f64(sampler->spacing, least))
        return false;
    if (!((shape->left | shape->right) & WENDI_CORNER)) return true;
    wendi_xy corner = shape->left & WENDI_CORNER ? a->left : a->right;
    return disk_about(shape, wendi_xy_lerp(a->centre, b->centre, 0.5)).radius + LEAST_SAG >=
               mean * (1 - SAG_SHARE) &&
           wendi_xy_distance(corner, wendi_xy_nearest(a->centre, b->centre, corner)) + LEAST_SAG >=
               wendi_min_f64(sampler->radius, least);
}

void wendi_sample_arc(const wendi_axis_sampler* sampler, uint32_t arc, double from, double to) {
    curve shape = curve_of(sampler->ground, arc);
    wendi_axis_disk last = disk_at(&shape, from);
    sampler->visit(sampler->user, &last);
    while (from < to) {
        double next = shape.narrowest > from && shape.narrowest < to ? shape.narrowest : to;
        wendi_axis_disk disk = disk_at(&shape, next);
        while (next - from > LEAST_STEP && !is_close_enough(sampler, &shape, &last, &disk)) {
            next = (from + next) / 2;
            disk = disk_at(&shape, next);
        }
        sampler->visit(sampler->user, &disk);
        last = disk;
        from = next;
    }
}

double wendi_arc_fraction(const wendi_ground* ground, uint32_t arc, wendi_xy point) {
    curve shape = curve_of(ground, arc);
    // The chord, and so the slab, may stand out past a parabola.
    wendi_axis_disk own = disk_about(&shape, point);
    bool is_left = wendi_xy_square(point, own.left) < wendi_xy_square(point, own.right);
    double fraction = 0.5;
    for (uint32_t halving = 2; halving < 26; halving++) {
        wendi_axis_disk disk = disk_at(&shape, fraction);
        double step = 1.0 / (1U << halving);
        double turn = is_left ? wendi_xy_turn(disk.centre, disk.left, point)
                              : wendi_xy_turn(disk.right, disk.centre, point);
        fraction += turn < 0 ? step : -step;
    }
    return fraction;
}

wendi_footing wendi_arc_footing(const wendi_ground* ground, uint32_t arc) {
    wendi_axis_node node = wendi_axis_node_at(&ground->axis, wendi_arc_node(&ground->axis, arc));
    double height = wendi_floor_height(&ground->floor, node.floor_triangle, node.x, node.y);
    return (wendi_footing){{{node.x, node.y, height}}, node.floor_triangle};
}
