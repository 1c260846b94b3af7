#include "bake/graphs/growth.h"

// In lattice units.
#define SPECK 1.0
#define TOUCH 1e-3 // what enters a room by no more than this only touches it
#define SHAVE 4.0  // a slant may cut this much off, as a straight wall is rounded to a kinked one

// A side that has come this many steps takes longer ones, so that a tiny unity costs little time.
#define EVEN_STEPS 64

// What a moving side meets first.
typedef struct contact {
    double limit; // of the side when it does
    wendi_xy from, to;
} contact;

static void meet(const wendi_growth* growth, uint32_t side, wendi_xy from, wendi_xy to,
                 contact* first) {
    double range[2] = {0, 1};
    for (uint32_t i = 0; i < growth->plane_count; i++)
        if (!wendi_clip_range(growth->planes[i], TOUCH, from, to, range)) return;
    wendi_xy normal = growth->planes[side].normal;
    double limit = wendi_min_f64(wendi_xy_dot(normal, wendi_xy_lerp(from, to, range[0])),
                                 wendi_xy_dot(normal, wendi_xy_lerp(from, to, range[1])));
    if (limit < first->limit) *first = (contact){limit, from, to};
}

// Among what was gathered. The limit is infinite if nothing enters the growth's planes.
static contact first_contact(const wendi_partition* partition, const wendi_growth* growth,
                             uint32_t side) {
    contact first = {.limit = INFINITY};
    for (uint32_t i = 0; i < partition->near_borders.count; i++) {
        const wendi_border* border = &partition->borders.items[partition->near_borders.items[i]];
        meet(growth, side, border->from, border->to, &first);
    }
    for (uint32_t i = 0; i < partition->near_rooms.count; i++) {
        uint32_t room = partition->near_rooms.items[i];
        const wendi_convex* other = &partition->rooms.items[room].outline;
        for (uint32_t k = 0; room != growth->room && k < other->count; k++)
            meet(growth, side, other->corners[k], wendi_corner_after(other, k), &first);
    }
    return first;
}

static wendi_growth square_at(wendi_xy centre, wendi_xy along, double half_side) {
    wendi_growth growth = {.room = WENDI_NONE, .plane_count = 4};
    for (uint32_t i = 0; i < 4; i++, along = wendi_xy_left(along)) {
        growth.planes[i] = (wendi_half_plane){along, wendi_xy_dot(along, centre) + half_side};
        growth.stops[i] = INFINITY;
    }
    return growth;
}

static wendi_growth square_from(wendi_xy corner, double side) {
    return square_at(wendi_xy_step(corner, (wendi_xy){1, 1}, side / 2), (wendi_xy){1, 0}, side / 2);
}

static void reshape(wendi_partition* partition, const wendi_growth* growth) {
    wendi_convex outline;
    wendi_convex_of(growth->planes, growth->plane_count, &outline);
    wendi_shape_room(&partition->rooms.items[growth->room], &outline);
}

bool wendi_square_is_open(wendi_partition* partition, uint32_t layer, wendi_xy corner,
                          double side) {
    wendi_growth square = square_from(corner, side);
    wendi_convex outline;
    wendi_convex_of(square.planes, 4, &outline);
    wendi_gather(partition, &outline, layer);
    partition->near_rooms.count = 0;
    return first_contact(partition, &square, 0).limit == INFINITY;
}

bool wendi_plant(wendi_partition* partition, wendi_seed seed, wendi_xy along,
                 wendi_growth* growth) {
    if (wendi_room_holding(partition, seed) != WENDI_NONE) return false;
    *growth = square_at(seed.point, along, SPECK);
    wendi_grown_room room = {.seed = seed,
                             .layer = wendi_floor_layer(partition->floor, seed.triangle)};
    wendi_convex_of(growth->planes, 4, &room.outline);
    wendi_gather(partition, &room.outline, room.layer);
    if (first_contact(partition, growth, 0).limit < INFINITY ||
        !WENDI_PUSH(partition->pool, partition->rooms, room))
        return false;
    growth->room = partition->rooms.count - 1;
    reshape(partition, growth);
    return true;
}

void wendi_confine(wendi_partition* partition, wendi_growth* growth, wendi_xy corner, double side) {
    wendi_growth square = square_from(corner, side);
    for (uint32_t i = 0; i < 4; i++) {
        growth->stops[i] = square.planes[i].limit;
        growth->planes[i].limit = wendi_min_f64(growth->planes[i].limit, growth->stops[i]);
    }
    reshape(partition, growth);
}

// A side can follow what it met if that line leaves the room whole, so if a corner met it.
static bool add_slant(wendi_growth* growth, uint32_t side, const contact* met, wendi_xy seed) {
    wendi_half_plane slant = wendi_xy_turn(met->from, met->to, seed) > 0
                                 ? wendi_left_of(met->from, met->to)
                                 : wendi_left_of(met->to, met->from);
    if (growth->plane_count == WENDI_MAX_ROOM_CORNERS || wendi_beyond(slant, seed) > -SPECK / 2 ||
        wendi_xy_dot(slant.normal, growth->planes[side].normal) > 1 - 1e-14)
        return false;
    wendi_convex outline;
    wendi_convex_of(growth->planes, growth->plane_count, &outline);
    if (wendi_convex_beyond(&outline, slant) > SHAVE) return false;
    growth->planes[growth->plane_count++] = slant;
    return true;
}

// Returns whether the side moved.
static bool move_side(wendi_partition* partition, wendi_growth* growth, uint32_t side,
                      double step) {
    const wendi_grown_room* room = &partition->rooms.items[growth->room];
    wendi_half_plane* plane = &growth->planes[side];
    double start = plane->limit;
    // Slants may have cut the side off for now.
    if (start >= growth->stops[side] || wendi_convex_beyond(&room->outline, *plane) < -SPECK / 8)
        return false;
    step = wendi_max_f64(step, -wendi_beyond(*plane, room->seed.point) / EVEN_STEPS);
    double target = plane->limit = wendi_min_f64(start + step, growth->stops[side]);
    wendi_convex swept;
    wendi_convex_of(growth->planes, growth->plane_count, &swept);
    wendi_convex_clip(&swept, (wendi_half_plane){wendi_xy_scale(plane->normal, -1), SPECK - start});
    wendi_gather(partition, &swept, room->layer);
    for (;;) {
        plane->limit = target;
        contact met = first_contact(partition, growth, side);
        if (met.limit == INFINITY) break;
        plane->limit = wendi_max_f64(met.limit, start);
        if (add_slant(growth, side, &met, room->seed.point)) continue;
        growth->stops[side] = plane->limit;
        break;
    }
    reshape(partition, growth);
    return plane->limit > start;
}

void wendi_grow_rooms(wendi_partition* partition, wendi_growth* growths, uint32_t count,
                      double unity) {
    double step = wendi_max_f64(unity / 2 - SPECK, SPECK);
    for (bool has_grown = true; has_grown && !partition->pool->failed;) {
        has_grown = false;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t side = 0; side < 4; side++)
                has_grown |= move_side(partition, &growths[i], side, step);
        step = wendi_max_f64(unity, SPECK);
    }
    wendi_settle_rooms(partition);
}
