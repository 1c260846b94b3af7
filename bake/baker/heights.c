#include "bake/baker/heights.h"

#include "bake/baker/ground.h"

// Passes on what one height's bake reports, and says which that is.
typedef struct relay {
    const wendi_bake* bake;
    double height;
} relay;

static bool relay_progress(const char* stage, float fraction, void* user) {
    const wendi_bake* bake = ((const relay*)user)->bake;
    return bake->progress(stage, fraction, bake->user);
}

static void relay_warning(const char* message, void* user) {
    const relay* from = user;
    WENDI_WARN(from->bake, "at height %g, %s", from->height, message);
}

static wendi_misses new_misses(const wendi_bake* bake, const wendi_ground_input* input,
                               size_t count) {
    return (wendi_misses){WENDI_NEW(bake->pool, uint8_t, count), input->height_count};
}

wend_status wendi_bake_heights(const wendi_bake* bake, const wendi_ground_input* input,
                               const wendi_soup* soup, wendi_header* header,
                               wendi_contents* contents) {
    wendi_ground_misses misses = {.links = new_misses(bake, input, input->features.links.count)};
    if (!misses.links.counts) return wendi_out_of_memory(bake);
    for (uint32_t method = 0; method < WENDI_WALK_METHODS; method++) {
        const wend_graph_def* graph = &input->graphs[method];
        if (graph->struct_size == 0) continue;
        misses.graphs[method] = new_misses(bake, input, graph->point_count + graph->edge_count);
        if (!misses.graphs[method].counts) return wendi_out_of_memory(bake);
    }
    if (input->height_count == 1)
        return wendi_bake_ground(bake, input, input->walkers, &misses, soup, header, contents);
    for (uint32_t i = 0; i < input->height_count; i++) {
        relay from = {bake, input->walkers[i].height};
        wend_error error = {0};
        wendi_bake own = *bake;
        own.progress = bake->progress ? relay_progress : NULL;
        own.warning = relay_warning;
        own.user = &from;
        own.error = &error;
        wend_status status =
            wendi_bake_ground(&own, input, &input->walkers[i], &misses, soup, header, &contents[i]);
        if (status != WEND_OK)
            return WENDI_FAIL(bake->error, status, "at height %g, %s", from.height, error.message);
    }
    return WEND_OK;
}
