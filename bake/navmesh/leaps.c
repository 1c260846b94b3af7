// Finds the navmesh's runs, and pares each down to the corners that can bend a way through it.
#include "bake/navmesh/navmesh.h"
#include "runtime/walk/funnel/cone.h"

enum { SHORTEST_LEAP = 3, MOST_CORNERS = WENDI_LONGEST_LEAP + 2 };

// A vertex that was rounded onto a wall may stick out this far, and still be no corner.
#define FLAT 0.75

typedef struct corner {
    wendi_xy at;
    uint32_t vertex, hand;
    uint32_t number; // in the whole run
} corner;

// The right and left ends of its first portal, and then each corner that replaces one.
typedef struct strip {
    corner corners[MOST_CORNERS];
    uint32_t count;
} strip;

// Whether a side leads into a dead end that is numbered apart from the way on.
static bool leads_aside(const wendi_navmesh* mesh, wendi_side side) {
    wendi_side entry = wendi_across(mesh, side);
    return entry != WENDI_NONE && entry >> 2 > (side >> 2) + 1 &&
           mesh->triangles[entry >> 2].pocket;
}

// The way on from a triangle that is entered by a side, if there is just one; else WENDI_NONE.
static wendi_side only_exit(const wendi_navmesh* mesh, wendi_side entry) {
    wendi_side exit = WENDI_NONE;
    for (wendi_side side = wendi_next_side(entry); side != entry; side = wendi_next_side(side)) {
        if (wendi_across(mesh, side) == WENDI_NONE || leads_aside(mesh, side)) continue;
        if (exit != WENDI_NONE) return WENDI_NONE;
        exit = side;
    }
    return mesh->triangles[entry >> 2].first_link == WENDI_NONE ? exit : WENDI_NONE;
}

static void add_corner(const wendi_navmesh* mesh, strip* run, wendi_side side, uint32_t hand) {
    run->corners[run->count] =
        (corner){wendi_side_start(mesh, side), wendi_side_vertex(mesh, side), hand, run->count};
    run->count++;
}

// Follows the run that begins at a triangle, if any does.
static wendi_leap find_run(const wendi_navmesh* mesh, uint32_t first, double* width, strip* run) {
    wendi_leap leap = {.first_beside = WENDI_NONE};
    wendi_side onward = wendi_side_toward(mesh, first, 4 * first + 4);
    wendi_side entry = onward == 3 ? WENDI_NONE : only_exit(mesh, 4 * first + onward);
    run->count = 0;
    if (entry == WENDI_NONE) return leap;
    leap.entries[0] = entry;
    add_corner(mesh, run, wendi_next_side(entry), WENDI_RIGHT);
    add_corner(mesh, run, entry, WENDI_LEFT);
    *width = wendi_min_f64(*width, wendi_xy_distance(run->corners[0].at, run->corners[1].at));
    uint32_t beside_end = 0;
    for (wendi_side exit; run->count < MOST_CORNERS && entry >> 2 == first + run->count - 2 &&
                          (exit = only_exit(mesh, entry)) != WENDI_NONE;
         entry = wendi_across(mesh, exit)) {
        bool is_left = exit == wendi_next_side(entry);
        add_corner(mesh, run, wendi_previous_side(entry), is_left);
        *width = wendi_min_f64(
            *width, wendi_xy_distance(wendi_side_start(mesh, exit), wendi_side_end(mesh, exit)));
        leap.entries[1] = exit;
        wendi_side aside =
            wendi_across(mesh, is_left ? wendi_previous_side(entry) : wendi_next_side(entry));
        if (aside == WENDI_NONE) continue;
        leap.first_beside = wendi_min_u32(leap.first_beside, aside >> 2);
        beside_end = wendi_max_u32(beside_end, (aside >> 2) + mesh->triangles[aside >> 2].pocket);
    }
    leap.first_beside = wendi_min_u32(leap.first_beside, beside_end);
    leap.beside_count = beside_end - leap.first_beside;
    return leap;
}

// The last corner on that hand before this one.
static const corner* before(const corner* from, uint32_t hand) {
    while ((--from)->hand != hand) continue;
    return from;
}

// Twice the area of the triangle that a corner adds.
static double area_of(const corner* added) {
    return wendi_xy_turn(before(added, WENDI_LEFT)->at, before(added, WENDI_RIGHT)->at, added->at);
}

static bool swap_if_sound(corner* first) {
    corner swapped = first[0];
    first[0] = first[1];
    first[1] = swapped;
    if (area_of(first) > 0 && area_of(first + 1) > 0) return true;
    first[1] = first[0];
    first[0] = swapped;
    return false;
}

// Whether the line between two corners of one hand cuts off only a bay, which no disk of that width
// is pushed into.
static bool spans_a_bay(const strip* whole, const corner* from, const corner* to, double width) {
    double length = wendi_xy_distance(from->at, to->at);
    for (const corner* other = whole->corners; other < whole->corners + whole->count; other++) {
        double left = wendi_xy_turn(from->at, to->at, other->at);
        if (other->hand != from->hand
                ? wendi_xy_square(other->at, wendi_xy_nearest(from->at, to->at, other->at)) <
                      width * width
                : other->number > from->number && other->number < to->number &&
                      (from->hand == WENDI_LEFT ? -left : left) > FLAT * length)
            return false;
    }
    return length > 0;
}

// Whether a corner's triangles, up to the next corner on its hand, sweep no more than about half a
// turn. Round the tip of a wall with no width, or the post of a stair, its walls alone do not tell.
static bool is_blunt(const corner* own, const corner* next) {
    wendi_xy from = before(own, own->hand)->at;
    double inward = own->hand == WENDI_LEFT ? -1 : 1;
    for (const corner* other = own; other < next; other++) {
        wendi_xy at = other == own ? before(own, !own->hand)->at : other->at;
        if (inward * wendi_xy_turn(from, own->at, at) <= 0) return false;
    }
    return inward * wendi_xy_turn(from, own->at, next->at) > 0 ||
           wendi_xy_dot(wendi_xy_sub(own->at, from), wendi_xy_sub(next->at, own->at)) > 0;
}

// Removes a corner. The next on its hand takes any place among those on the other that leaves a
// strip.
static bool remove_corner(const strip* whole, strip* run, uint32_t index, double width) {
    uint32_t hand = run->corners[index].hand, next = index + 1;
    while (next < run->count && run->corners[next].hand != hand) next++;
    if (next == run->count || !is_blunt(&run->corners[index], &run->corners[next]) ||
        !spans_a_bay(whole, before(&run->corners[index], hand), &run->corners[next], width))
        return false;
    for (uint32_t place = index; place < next; place++) {
        strip tried = *run;
        tried.count--;
        for (uint32_t i = index; i < tried.count; i++)
            tried.corners[i] = run->corners[i < place || i >= next ? i + 1 : i == place ? next : i];
        uint32_t sound = index;
        while (sound < next && area_of(&tried.corners[sound]) > 0) sound++;
        if (sound < next) continue;
        *run = tried;
        return true;
    }
    return false;
}

// Delaunay's rule, for the portal between two corners of different hands. It keeps the far sides of
// a corner's triangles away from it, so that the funnel can tell that there is room round it.
static bool is_better_flipped(const corner* first) {
    wendi_xy a = first->at, b = before(first, !first->hand)->at;
    wendi_xy behind = before(first, first->hand)->at, ahead = first[1].at;
    double cotangents =
        wendi_xy_dot(wendi_xy_sub(a, behind), wendi_xy_sub(b, behind)) / area_of(first) +
        wendi_xy_dot(wendi_xy_sub(a, ahead), wendi_xy_sub(b, ahead)) / area_of(first + 1);
    return cotangents < -1e-6;
}

static strip pare(const strip* whole, double width) {
    strip run = *whole;
    for (uint32_t count = 0; count != run.count;) {
        count = run.count;
        for (uint32_t i = 2; i < run.count;) i += !remove_corner(whole, &run, i, width);
    }
    for (bool has_flipped = true; has_flipped;) {
        has_flipped = false;
        for (corner* first = run.corners + 2; first + 1 < run.corners + run.count; first++)
            has_flipped |=
                first->hand != first[1].hand && is_better_flipped(first) && swap_if_sound(first);
    }
    return run;
}

wend_status wendi_add_leaps(const wendi_bake* bake, wendi_built_navmesh* built, double widest,
                            wendi_contents* contents) {
    const wendi_navmesh* mesh = &built->mesh;
    uint32_t triangles = mesh->triangle_count, count = 0, corner_count = 0;
    wendi_leap* leaps = WENDI_NEW(bake->pool, wendi_leap, triangles / SHORTEST_LEAP);
    uint32_t* corners = WENDI_NEW(bake->pool, uint32_t, 2 * (size_t)triangles);
    uint32_t* starts = WENDI_NEW(bake->pool, uint32_t, triangles);
    if (!leaps || !corners || !starts) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < triangles; i++) starts[i] = WENDI_NONE;
    for (uint32_t first = 0; first < triangles; first++) {
        strip run;
        double width = wendi_min_f64(widest, (double)UINT16_MAX * WENDI_LEAP_WIDTH_UNIT);
        wendi_leap leap = find_run(mesh, first, &width, &run);
        if (run.count < 2 + SHORTEST_LEAP) continue;
        // This skips a triangle, so that a path can be cut into pieces between any two leaps.
        first += run.count - 2;
        leap.width = (uint16_t)(width / WENDI_LEAP_WIDTH_UNIT);
        run = pare(&run, wendi_max_f64(leap.width * WENDI_LEAP_WIDTH_UNIT - 2 * FLAT, 0));
        leap.first_corner = corner_count;
        leap.corner_count = (uint16_t)(run.count - 2);
        for (const corner* at = run.corners + 2; at < run.corners + run.count; at++)
            corners[corner_count++] = 2 * at->vertex + at->hand;
        for (const corner* at = run.corners + run.count - 1; at >= run.corners + 2; at--)
            corners[corner_count++] = 2 * before(at, at->hand)->vertex + !at->hand;
        for (uint32_t way = 0; way < 2; way++) starts[leap.entries[way] >> 2] = 2 * count + way;
        leaps[count++] = leap;
    }
    if (count == 0) return WEND_OK;
    for (uint32_t i = 0; i < triangles; i++)
        if (starts[i] != WENDI_NONE) built->triangles[i].pocket |= WENDI_MAY_LEAP;
    *contents->spans[WENDI_LEAPS] = (wendi_span){leaps, count, true};
    *contents->spans[WENDI_LEAP_CORNERS] = (wendi_span){corners, corner_count, true};
    *contents->spans[WENDI_LEAP_STARTS] = (wendi_span){starts, triangles, true};
    return WEND_OK;
}
