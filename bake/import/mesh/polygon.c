#include "bake/import/mesh/polygon.h"

#include "platform/ears.h"

#include <stdlib.h>

// A corner that is nearer to a cut than this share of its length counts as on it.
#define FLATNESS 1e-3

// The ears that a polygon has left. One that crosses itself runs out, and the rest becomes a fan.
typedef enum ear_kind { STOUT_EARS, THIN_EARS, NO_EARS } ear_kind;

typedef struct polygon {
    const wendi_exact* vertices;
    const uint32_t* corners;
    wendi_exact normal;
    double flatness; // FLATNESS times the normal's length
    ear_kind kind;
} polygon;

static wendi_exact corner(const polygon* shape, uint32_t index) {
    return shape->vertices[shape->corners[index]];
}

static wendi_exact area_of(wendi_exact a, wendi_exact b, wendi_exact c) {
    return wendi_exact_cross(wendi_exact_sub(b, a), wendi_exact_sub(c, a));
}

// Positive where a, b, c turn the way that the polygon does.
static double turn(const polygon* shape, wendi_exact a, wendi_exact b, wendi_exact c) {
    return wendi_exact_dot(area_of(a, b, c), shape->normal);
}

static bool is_same(wendi_exact a, wendi_exact b) {
    return a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2];
}

// A triangle with no area would leave its middle corner out of the floor's edge.
static double margin_of(const polygon* shape, wendi_exact from, wendi_exact to) {
    wendi_exact cut = wendi_exact_sub(to, from);
    return shape->kind == STOUT_EARS ? shape->flatness * wendi_exact_dot(cut, cut) : 0;
}

static double price(void* self, const wendi_ear_clipper* clipper, uint32_t tip) {
    const polygon* shape = self;
    if (shape->kind == NO_EARS || clipper->left == 3) return 0;
    wendi_exact a = corner(shape, clipper->ears[tip].previous), b = corner(shape, tip),
                c = corner(shape, clipper->ears[tip].next);
    return is_same(a, b) || turn(shape, a, b, c) >= margin_of(shape, a, c) ? 0 : INFINITY;
}

static bool is_empty(void* self, const wendi_ear_clipper* clipper, uint32_t tip) {
    const polygon* shape = self;
    if (shape->kind == NO_EARS || clipper->left == 3) return true;
    wendi_ear ear = clipper->ears[tip];
    wendi_exact a = corner(shape, ear.previous), b = corner(shape, tip),
                c = corner(shape, ear.next);
    if (turn(shape, a, b, c) == 0) return true;
    double margin = margin_of(shape, a, c);
    for (uint32_t i = clipper->ears[ear.next].next; i != ear.previous; i = clipper->ears[i].next) {
        wendi_exact other = corner(shape, i);
        // The seam that leads to a hole passes its ends twice.
        if (is_same(other, a) || is_same(other, b) || is_same(other, c)) continue;
        if (turn(shape, a, b, other) >= 0 && turn(shape, b, c, other) >= 0 &&
            turn(shape, c, a, other) >= -margin)
            return false;
    }
    return true;
}

bool wendi_polygon_split(const wendi_exact* vertices, const uint32_t* corners, uint32_t count,
                         uint32_t* triangles) {
    polygon shape = {vertices, corners, {{0}}, 0, STOUT_EARS};
    wendi_ear* ears = malloc(count * sizeof *ears);
    if (!ears) return false;
    for (uint32_t i = 2; count > 3 && i < count; i++)
        shape.normal = wendi_exact_step(
            shape.normal, area_of(corner(&shape, 0), corner(&shape, i - 1), corner(&shape, i)), 1);
    shape.flatness = FLATNESS * wendi_exact_length(shape.normal);
    wendi_ear_clipper clipper = wendi_begin_clipping(ears, count);
    clipper.start = 1;
    while (clipper.left >= 3) {
        clipper.is_priced = false; // Where sides cross, a clip can free an ear anywhere.
        uint32_t tip = wendi_clip_ear(&clipper, price, is_empty, &shape);
        if (tip == UINT32_MAX) {
            shape.kind = shape.kind == STOUT_EARS ? THIN_EARS : NO_EARS;
            continue;
        }
        *triangles++ = corners[ears[tip].previous];
        *triangles++ = corners[tip];
        *triangles++ = corners[ears[tip].next];
    }
    free(ears);
    return true;
}
