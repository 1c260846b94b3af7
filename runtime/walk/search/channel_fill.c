// A way that is too long for the funnel's memory goes through it in pieces.
#include "runtime/walk/search/channel.h"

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

// Gives back the steps after the one where the piece ends.
static void cut_short(wendi_walk_search* walk, uint32_t choices) {
    wendi_funnel* funnel = &walk->funnel;
    uint32_t count = 0;
    double least = INFINITY;
    funnel->end = wendi_line_at(&funnel->line[funnel->line_count - 1]);
    for (uint32_t i = funnel->channel_count; i-- > 0;) {
        if (count > 0 && i + choices < funnel->channel_count) break;
        wendi_xy end;
        double square = width_square(walk->query.mesh, funnel->channel[i]);
        if (square >= least || !find_end(walk, funnel->channel[i], &end)) continue;
        least = square;
        count = i + 1;
        funnel->end = end;
    }
    while (funnel->channel_count > count)
        walk->steps.next -= funnel->channel[--funnel->channel_count] >= WENDI_CHANNEL_LINK ? 9 : 1;
}

bool wendi_fill_channel(wendi_walk_search* walk, uint32_t most_steps) {
    wendi_funnel* funnel = &walk->funnel;
    const wendi_navmesh* mesh = walk->query.mesh;
    wendi_steps steps = walk->steps;
    uint32_t triangle = walk->traced.triangle, count = 0;
    for (; count < most_steps && steps.next < steps.capacity; count++) {
        uint32_t step = wendi_take_step(&steps);
        if (step == WENDI_LINK_STEP) {
            uint32_t link = wendi_take_link(&steps);
            funnel->channel[count] = WENDI_CHANNEL_LINK + link;
            triangle = mesh->links[link].triangles[1];
        } else {
            funnel->channel[count] = 4 * triangle + step / 4;
            triangle = wendi_across(mesh, funnel->channel[count]) >> 2;
        }
    }
    walk->work.spent += (uint64_t)count * WENDI_FILL_STEP_CYCLES;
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
