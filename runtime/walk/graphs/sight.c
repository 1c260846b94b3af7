// Triangular expansion, after Bungiu et al., "Efficient Computation of Visibility Polygons".
#include "runtime/walk/graphs/sight.h"

WENDI_INLINE wendi_xy from_eye(wendi_xy eye, wendi_spot spot) {
    return wendi_xy_sub(wendi_xy_at(spot), eye);
}

// `beam` is NULL in the eye's own triangle.
WENDI_INLINE void visit_residents(wendi_lookout* lookout, wendi_xy eye, uint32_t triangle,
                                  const wendi_beam_of_sight* beam) {
    for (uint32_t node = lookout->residents[triangle]; node != WENDI_NONE;
         node = lookout->nodes[node].next) {
        wendi_xy way = wendi_xy_sub(wendi_node_xy(&lookout->nodes[node]), eye);
        lookout->steps++;
        if ((beam && (wendi_xy_cross(from_eye(eye, beam->right), way) <= 0 ||
                      wendi_xy_cross(way, from_eye(eye, beam->left)) <= 0)) ||
            (lookout->range > 0 && wendi_xy_dot(way, way) > lookout->range * lookout->range))
            continue;
        lookout->seen++;
        lookout->visit(lookout->user, node,
                       beam ? sqrtf(beam->width_square) : 2.0 * WENDI_LATTICE_SIDE);
    }
}

// Adds a beam, unless its side stops it. There must be room.
WENDI_INLINE uint32_t add_beam(const wendi_lookout* lookout, wendi_xy eye, uint32_t count,
                               wendi_beam_of_sight beam) {
    if (wendi_across(lookout->mesh, beam.exit) == WENDI_NONE) return count;
    wendi_xy a = wendi_side_start(lookout->mesh, beam.exit),
             b = wendi_side_end(lookout->mesh, beam.exit);
    double square = wendi_xy_square(a, b);
    if (square < lookout->least_width * lookout->least_width ||
        (lookout->range > 0 &&
         wendi_xy_square(eye, wendi_xy_nearest(a, b, eye)) > lookout->range * lookout->range))
        return count;
    beam.width_square = wendi_min_f32(beam.width_square, (float)square);
    lookout->beams[count] = beam;
    return count + 1;
}

bool wendi_look_round(wendi_lookout* lookout, wendi_place eye) {
    const wendi_navmesh* mesh = lookout->mesh;
    if (lookout->beam_capacity < 3) return false;
    visit_residents(lookout, eye.point, eye.triangle, NULL);
    uint32_t count = 0;
    for (wendi_side side = 4 * eye.triangle; side < 4 * eye.triangle + 3; side++)
        count = add_beam(lookout, eye.point, count,
                         (wendi_beam_of_sight){wendi_side_spot(mesh, side),
                                               wendi_side_spot(mesh, wendi_next_side(side)), side,
                                               INFINITY});
    for (uint64_t steps_left = 64 * (uint64_t)mesh->triangle_count; count > 0; steps_left--) {
        if (count == lookout->beam_capacity || steps_left == 0) return false;
        wendi_beam_of_sight beam = lookout->beams[--count];
        wendi_side entry = wendi_across(mesh, beam.exit);
        lookout->steps++;
        visit_residents(lookout, eye.point, entry >> 2, &beam);
        wendi_spot apex = wendi_side_spot(mesh, wendi_previous_side(entry));
        wendi_xy way = from_eye(eye.point, apex);
        bool passes_right = wendi_xy_cross(from_eye(eye.point, beam.right), way) > 0;
        bool passes_left = wendi_xy_cross(way, from_eye(eye.point, beam.left)) > 0;
        if (passes_right)
            count = add_beam(lookout, eye.point, count,
                             (wendi_beam_of_sight){beam.right, passes_left ? apex : beam.left,
                                                   wendi_next_side(entry), beam.width_square});
        if (passes_left)
            count = add_beam(lookout, eye.point, count,
                             (wendi_beam_of_sight){passes_right ? apex : beam.right, beam.left,
                                                   wendi_previous_side(entry), beam.width_square});
    }
    return true;
}
