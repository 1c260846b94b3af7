// The attraction, boundary and noise forces. Each is given as the velocity that it alone would
// settle at, and the step eases toward their sum.
#include "runtime/crowd/walker.h"

#define NOISE_HERTZ 0.4
#define BOUNDARY_STRENGTH 0.4
#define CATCH_UP_SECONDS 0.8

WENDI_INLINE double gradient_at(uint32_t knot) {
    knot = (knot ^ knot >> 15) * 0x2C1B3C6DU;
    return (double)((knot ^ knot >> 13) * 0x297A2D39U >> 8) * 0x1p-22 - 2;
}

// Perlin's gradient noise in one dimension, from -1 to 1.
WENDI_INLINE double perlin(double time, uint32_t stream) {
    int64_t knot = (int64_t)time;
    double along = time - (double)knot;
    double fade = along * along * along * (along * (along * 6 - 15) + 10);
    double before = gradient_at(stream + (uint32_t)knot) * along;
    return before + fade * (gradient_at(stream + (uint32_t)knot + 1) * (along - 1) - before);
}

// Zero past the preferred clearance, and steep at the wall, where the hard limit takes over. It
// turns a walker and never holds it back, or a narrow door would repel it.
static wendi_xy boundary(const wendi_stepper* self, wendi_xy heading, double most_clearance) {
    const wendi_walker* walker = self->walker;
    double liked = wendi_min_f64(walker->clearance, most_clearance);
    wendi_xy push = {0, 0};
    for (uint32_t i = 0; i < self->wall_count; i++) {
        double gap = wendi_max_f64(self->walls[i].distance - walker->radius, 0);
        if (gap < liked)
            push = wendi_xy_step(push, self->walls[i].normal, (liked - gap) / (gap + liked / 2));
    }
    wendi_xy across = wendi_xy_left(heading);
    // In a throng it puts up with the wall.
    double turn = (walker->flags & WENDI_HELD ? BOUNDARY_STRENGTH / 4 : BOUNDARY_STRENGTH) *
                  wendi_xy_dot(push, across);
    return wendi_xy_scale(across, wendi_max_f64(wendi_min_f64(turn, 0.7), -0.7));
}

static wendi_xy keep_place(const wendi_stepper* self) {
    const wendi_walker* walker = self->walker;
    wendi_xy place = {walker->goal[0] + walker->target.x, walker->goal[1] + walker->target.y};
    wendi_xy wish = wendi_xy_step(wendi_widen(walker->lead_velocity),
                                  wendi_xy_sub(place, walker->position), 1 / CATCH_UP_SECONDS);
    wish =
        wendi_xy_step(wish, boundary(self, wendi_xy_unit(wish), INFINITY), wendi_xy_length(wish));
    return wendi_xy_capped(wish, walker->speed);
}

WENDI_HOT wendi_xy wendi_wished_velocity(const wendi_stepper* self, double left) {
    const wendi_walker* walker = self->walker;
    if (walker->activity == WEND_WALKER_IN_GROUP) return keep_place(self);
    if (walker->activity != WEND_WALKER_TRAVELLING) return (wendi_xy){0, 0};
    double distance = left - walker->beyond;
    wendi_xy heading = wendi_xy_scale(wendi_xy_sub(wendi_widen(walker->target), walker->position),
                                      1 / (distance + 1e-3));
    double speed = walker->flags & WENDI_LEADS ? walker->pace : walker->speed;
    if (walker->flags & (WENDI_NEAR_STOP | WENDI_LOST)) {
        if (walker->flags & (WENDI_AT_LINK | WENDI_LOST)) left = distance;
        speed = wendi_min_f64(speed, wendi_min_f64(sqrt(0.5 * walker->acceleration * left),
                                                   left / (0.4 + self->scene->seconds)));
    }
    uint32_t stream = (self->slot + self->scene->noise_seed) * 0x9E3779B1U;
    double sway = perlin(self->scene->now * NOISE_HERTZ + (stream >> 24) / 256.0, stream);
    wendi_xy sum = wendi_xy_step(heading, wendi_xy_left(heading), sway * walker->noise / 255);
    if (self->wall_count) {
        // In a tight turn, far walls must not steer it into the near one.
        double most = wendi_min_f64(left / 2, wendi_max_f64(distance, walker->radius));
        sum = wendi_xy_step(sum, boundary(self, heading, most), 1);
    }
    return wendi_xy_scale(sum, speed / sqrt(wendi_xy_dot(sum, sum) + 1e-6));
}
