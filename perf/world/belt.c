#include "perf/world/belt.h"

#include "perf/standalone/host.h"
#include "platform/random.h"

#include <math.h>
#include <stdlib.h>

enum { RINGS = 4, SLICES = 2 * RINGS, ROCK_TRIANGLES = 2 * SLICES * (RINGS - 1) };

#define CLOUD_RADIUS 110.0
#define WATCH_RADIUS 100.0

double belt_distance(test_point a, test_point b) {
    double x = a.at[0] - b.at[0], y = a.at[1] - b.at[1], z = a.at[2] - b.at[2];
    return sqrt(x * x + y * y + z * z);
}

static double between(uint64_t* seed, double low, double high) {
    return low + (high - low) * wendi_random_unit(seed);
}

typedef struct pose {
    test_point centre;
    double angles[3], halves[3];
} pose;

static pose random_pose(test_point centre, double least, double most, uint64_t* seed) {
    pose self = {.centre = centre};
    for (size_t axis = 0; axis < 3; axis++) {
        self.angles[axis] = between(seed, 0, 2 * acos(-1));
        self.halves[axis] = between(seed, least, most);
    }
    return self;
}

static test_point posed(const pose* self, test_point point) {
    for (size_t axis = 0; axis < 3; axis++) point.at[axis] *= self->halves[axis];
    for (size_t axis = 0; axis < 3; axis++) {
        double u = point.at[(axis + 1) % 3], v = point.at[(axis + 2) % 3];
        point.at[(axis + 1) % 3] = u * cos(self->angles[axis]) - v * sin(self->angles[axis]);
        point.at[(axis + 2) % 3] = u * sin(self->angles[axis]) + v * cos(self->angles[axis]);
    }
    for (size_t axis = 0; axis < 3; axis++) point.at[axis] += self->centre.at[axis];
    return point;
}

static void add_triangle(belt* debris, test_point a, test_point b, test_point c) {
    belt_piece* piece = &debris->pieces[debris->piece_count - 1];
    test_triangle triangle = {{a, b, c}};
    debris->triangles[debris->triangle_count++] = triangle;
    piece->count++;
    for (size_t i = 0; i < 3; i++)
        piece->radius = fmax(piece->radius, belt_distance(piece->centre, triangle.corners[i]));
}

static void begin_piece(belt* debris, test_point centre) {
    debris->pieces[debris->piece_count++] = (belt_piece){centre, .first = debris->triangle_count};
}

static void add_hull(belt* debris, test_point centre, uint64_t* seed) {
    pose hull = random_pose(centre, BELT_HULL_ROOM, 2 * BELT_HULL_ROOM, seed);
    begin_piece(debris, centre);
    for (size_t face = 0; face < 5; face++) {
        test_point corners[4];
        for (size_t i = 0; i < 4; i++) {
            corners[i].at[face / 2] = face % 2 ? 1 : -1;
            corners[i].at[(face / 2 + 1) % 3] = i % 2 ? 1 : -1;
            corners[i].at[(face / 2 + 2) % 3] = i / 2 ? 1 : -1;
            corners[i] = posed(&hull, corners[i]);
        }
        add_triangle(debris, corners[0], corners[1], corners[3]);
        add_triangle(debris, corners[0], corners[3], corners[2]);
    }
}

static void add_rock(belt* debris, test_point centre, double radius, uint64_t* seed) {
    pose rock = random_pose(centre, radius / 2, radius, seed);
    test_point corners[RINGS + 1][SLICES];
    for (size_t ring = 0; ring <= RINGS; ring++) {
        for (size_t slice = 0; slice < SLICES; slice++) {
            double tilt = acos(-1) * (double)ring / RINGS, turn = acos(-1) * (double)slice / RINGS;
            double across = ring % RINGS ? sin(tilt) * between(seed, 0.7, 1) : 0;
            corners[ring][slice] =
                posed(&rock, (test_point){{across * cos(turn), cos(tilt), across * sin(turn)}});
        }
    }
    begin_piece(debris, centre);
    for (size_t ring = 1; ring < RINGS; ring++) {
        for (size_t slice = 0; slice < SLICES; slice++) {
            size_t next = (slice + 1) % SLICES;
            const test_point* own = corners[ring];
            add_triangle(debris, corners[ring - 1][slice], own[next], own[slice]);
            add_triangle(debris, own[slice], own[next], corners[ring + 1][next]);
        }
    }
}

static void add_cloud(belt* debris, test_point centre, uint64_t* seed) {
    size_t first = debris->piece_count;
    add_hull(debris, centre, seed);
    while (debris->piece_count < first + BELT_CLOUD_PIECES) {
        double radius = between(seed, 8, 32);
        test_point place = centre;
        for (size_t axis = 0; axis < 3; axis++)
            place.at[axis] += between(seed, -CLOUD_RADIUS, CLOUD_RADIUS);
        bool fits = belt_distance(place, centre) + radius < CLOUD_RADIUS;
        for (const belt_piece* other = debris->pieces + first;
             other < debris->pieces + debris->piece_count; other++)
            fits &= belt_distance(place, other->centre) > radius + other->radius + 4;
        if (fits) add_rock(debris, place, radius, seed);
    }
}

belt belt_scatter(double side, uint32_t cuts, uint64_t seed) {
    size_t clouds = (size_t)cuts * cuts * cuts, pieces = clouds * BELT_CLOUD_PIECES;
    double plot = side / cuts, rim = CLOUD_RADIUS + 20;
    if (!(plot > 2 * rim)) fail("the belt", "its plots are too small for a cloud");
    belt debris = {side, allocate(pieces * sizeof(belt_piece)),
                   .triangles = allocate(pieces * ROCK_TRIANGLES * sizeof(test_triangle))};
    for (size_t i = 0; i < clouds; i++) {
        const size_t steps[3] = {i % cuts, i / cuts % cuts, i / cuts / cuts};
        test_point centre;
        for (size_t axis = 0; axis < 3; axis++)
            centre.at[axis] = plot * (double)steps[axis] + between(&seed, rim, plot - rim);
        add_cloud(&debris, centre, &seed);
    }
    return debris;
}

void belt_free(belt* debris) {
    free(debris->pieces);
    free(debris->triangles);
}

static void look_round(const belt* debris, belt_watch* watch, test_point centre) {
    *watch = (belt_watch){centre, .has_looked = true};
    for (const belt_piece* piece = debris->pieces; piece < debris->pieces + debris->piece_count;
         piece++) {
        if (belt_distance(piece->centre, centre) > piece->radius + WATCH_RADIUS) continue;
        if (watch->count == sizeof watch->pieces / sizeof(const belt_piece*))
            fail("the belt", "too many pieces are near one point");
        watch->pieces[watch->count++] = piece;
    }
}

double belt_gap(const belt* debris, belt_watch* watch, test_point from, test_point to,
                double limit) {
    double reach = belt_distance(from, to) + limit;
    if (reach > WATCH_RADIUS) fail("the belt", "a step is too long to judge");
    if (!watch->has_looked || belt_distance(watch->centre, from) + reach > WATCH_RADIUS)
        look_round(debris, watch, from);
    for (size_t i = 0; i < watch->count; i++) {
        const belt_piece* piece = watch->pieces[i];
        if (belt_distance(piece->centre, from) > piece->radius + reach) continue;
        limit = oracle_segment_to_triangles(from, to, debris->triangles + piece->first,
                                            piece->count, limit);
    }
    return limit;
}
