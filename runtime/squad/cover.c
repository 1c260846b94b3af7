#include "runtime/squad/cover.h"

#include "platform/space.h"

enum { LEAST_RINGS = 3, MOST_RINGS = 8 };

#define RAY_SPACING 0.5

// The disc within the sphere whose rim is the outline that the eye sees.
typedef struct outline {
    wendi_air_lookout* view;
    wendi_exact eye, centre;
    wendi_exact axes[2];
} outline;

static bool is_hidden(const outline* disc, wendi_exact point) {
    disc->view->sight.work->spent += WENDI_SWEEP_CYCLES;
    return wendi_look_for_touch(disc->view, (wendi_segment){point, disc->eye}, WENDI_TOUCH_ANY);
}

// Each side of a hexagon gets `count` rays, which are then put on the circle.
static bool hides_ring(const outline* disc, double radius, uint32_t count) {
    static const double corners[7][2] = {{1, 0},         {0.5, 0.866},  {-0.5, 0.866}, {-1, 0},
                                         {-0.5, -0.866}, {0.5, -0.866}, {1, 0}};
    for (uint32_t i = 0; i < 6 * count; i++) {
        const double *from = corners[i % 6], *to = corners[i % 6 + 1];
        uint32_t step = i / 6;
        wendi_exact side = {{0, 0, 0}};
        for (uint32_t k = 0; k < 2; k++)
            side = wendi_exact_step(side, disc->axes[k], from[k] * (count - step) + to[k] * step);
        if (!is_hidden(disc, wendi_exact_step(disc->centre, wendi_exact_unit(side), radius)))
            return false;
    }
    return true;
}

bool wendi_is_covered(wendi_air_lookout* view, double radius, wendi_exact centre, wendi_exact eye) {
    double distance = wendi_exact_distance(centre, eye);
    if (distance <= radius) return false;
    wendi_exact toward = wendi_exact_unit(wendi_exact_sub(eye, centre));
    outline disc = {.view = view,
                    .eye = eye,
                    .centre = wendi_exact_step(centre, toward, radius * radius / distance)};
    if (!is_hidden(&disc, centre)) return false;
    if (radius == 0) return true;

    disc.axes[0] = wendi_exact_of(wendi_f4_any_side(wendi_rounded(toward)));
    disc.axes[1] = wendi_exact_cross(toward, disc.axes[0]);
    double rim = radius * sqrt(1 - radius * radius / (distance * distance));
    uint32_t rings =
        (uint32_t)wendi_min_f64(wendi_max_f64(ceil(rim / RAY_SPACING), LEAST_RINGS), MOST_RINGS);
    // The ring outside the rim finds the corner of an opening that pokes between two rays.
    for (uint32_t ring = rings + 1; ring > 0; ring--)
        if (!hides_ring(&disc, rim * ring / rings, ring)) return false;
    return true;
}
