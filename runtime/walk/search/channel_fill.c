// A way that is too long for the funnel's memory goes through it in pieces.
#include "runtime/walk/search/channel.h"
#include "runtime/walk/search/run.h"

// A piece ends at the narrowest of this many sides, where that bends the line least.
enum { CHOICES = 32 };

// Where a piece may end after a step: the middle of its side, if the walker fits there.
static bool find_end(wendi_walk_search* walk, uint32_t step, wendi_xy* end) {
    const wendi_navmesh* mesh = walk->query.mesh;
    if (step >= WENDI_CHANNEL_LINK) {
        *end = wendi_link_end(&mesh->links[step - WENDI_CHANNEL_LINK], 1);
        return true;
    }
    uint32_t triangle = wendi_across(mesh, step) >> 2;
    *end = wendi_settle_in(
        mesh, triangle,
        wendi_xy_lerp(wendi_side_start(mesh, step), wendi_side_end(mesh, step), 0.5));
    wendi_probe probe = {
        .mesh = mesh, .from = *end, .to = *end, .radius = walk->query.radius, .triangle = triangle};
    walk->work.spent += WENDI_PROBE_CYCLES;
    return wendi_probe_is_clear(&probe);
}

static double width_square(const wendi_navmesh* mesh, uint32_t step) {
    return step >= WENDI_CHANNEL_LINK
               ? 0
               : wendi_xy_square(wendi_side_start(mesh, step), wendi_side_end(mesh, step));
}

// Gives back the steps after the one where the piece ends. That is not within a leap, nor just
// before one, as a leg begins with a side of its own triangle.
static void cut_short(wendi_walk_search* walk, uint32_t choices) {
    wendi_funnel* funnel = &walk->funnel;
    wendi_steps rest = walk->steps;
    uint32_t count = 0;
    double least = INFINITY;
    funnel->end = wendi_line_at(&funnel->line[funnel->line_count - 1]);
    for (uint32_t i = funnel->channel_count; i-- > 0 && (count == 0 || choices > 0);) {
        uint32_t step = funnel->channel[i];
        if (wendi_is_leaping(step)) continue;
        double square = width_square(walk->query.mesh, step);
        wendi_xy end;
        if (square < least && wendi_peek_step(rest) != 4 * WENDI_LEAP &&
            find_end(walk, step, &end)) {
            least = square;
            count = i + 1;
            funnel->end = end;
            walk->steps.next = rest.next;
        }
        rest.next -= step >= WENDI_CHANNEL_LINK ? 9 : 1;
        choices -= choices > 0;
    }
    if (count == 0) walk->steps.next = rest.next;
    funnel->channel_count = count;
}

bool wendi_fill_channel(wendi_walk_search* walk, uint32_t most_steps) {
    wendi_funnel* funnel = &walk->funnel;
    const wendi_navmesh* mesh = walk->query.mesh;
    wendi_steps steps = walk->steps;
    const wendi_navmesh_triangle* triangles = mesh->triangles;
    const wendi_floor_vertex* vertices = mesh->vertices;
    uint32_t *channel = funnel->channel, count = 0;
    float *xs = funnel->xs, *ys = funnel->ys;
    const wendi_leaps* leaps = &walk->portals.leaps;
    uint32_t first = steps.next;
    for (wendi_side entry = 4 * walk->traced.triangle;
         count < most_steps && steps.next < steps.capacity; count++) {
        uint32_t step = wendi_take_step(&steps), exit = step / 4;
        if (exit < 3) {
            const wendi_navmesh_triangle* triangle = &triangles[entry >> 2];
            channel[count] = (entry & ~3U) + exit;
            wendi_note_corner(xs + count, ys + count, vertices, triangle, entry & 3, exit);
            entry = triangle->across[exit];
        } else if (step == WENDI_LINK_STEP) {
            uint32_t link = wendi_take_link(&steps);
            channel[count] = WENDI_CHANNEL_LINK + link;
            xs[count] = ys[count] = 0;
            entry = 4 * mesh->links[link].triangles[1];
        } else {
            static const float signs[2] = {-1, 1};
            uint32_t start = leaps->starts[entry >> 2];
            const uint32_t* corners = wendi_leap_corners(leaps, start);
            size_t length = leaps->items[start / 2].corner_count;
            for (size_t i = 0; i < length; i++) {
                wendi_spot spot = vertices[corners[i] / 2].spot;
                (channel + count)[i] = WENDI_CHANNEL_LEAP + corners[i] / 2;
                (xs + count)[i] = (float)spot.x * signs[corners[i] % 2];
                (ys + count)[i] = (float)spot.y;
            }
            count += (uint32_t)length - 1;
            channel[count] = wendi_leap_exit(leaps, start);
            entry = wendi_across(mesh, channel[count]);
        }
    }
    walk->work.spent += (uint64_t)(steps.next - first) * WENDI_FILL_STEP_CYCLES +
                        (uint64_t)count * WENDI_FILL_CORNER_CYCLES;
    walk->steps = steps;
    funnel->channel_count = count;
    funnel->end = walk->goal.point;
    bool is_last = steps.next == steps.capacity;
    if (!is_last || walk->is_partial) cut_short(walk, is_last ? 1 : CHOICES);
    if (funnel->channel_count == 0) return is_last;
    uint32_t last = funnel->channel[funnel->channel_count - 1];
    walk->traced.triangle = last >= WENDI_CHANNEL_LINK
                                ? mesh->links[last - WENDI_CHANNEL_LINK].triangles[1]
                                : wendi_across(mesh, last) >> 2;
    return is_last;
}
