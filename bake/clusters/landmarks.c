// Measures every cluster's distance from a few landmarks of its component. Differences between
// those distances tell a search how far round it has to go (Goldberg and Harrelson's ALT).
#include "bake/core/landmarks.h"
#include "bake/clusters/wave.h"
#include "bake/core/union_find.h"
#include "runtime/format/flight/window.h"

#include <string.h>

// A way that a turn would lengthen by no more voxels than this counts as straight.
#define STRAIGHT_ENOUGH 0.1F

// A new way into a cluster is not worked out unless it could save this many voxels.
#define LEAST_GAIN 0.02F

// Ways wind if they are this much longer than straight lines, on average. In open space the
// measured distances are one or two percent over.
#define WINDING 1.08

enum { FAIR_SHARE = 8, MOST_LANDMARKS = WENDI_LANDMARKS + WENDI_MORE_LANDMARKS };

typedef struct landmark_set {
    uint32_t first, end;          // the landmarks of this batch
    wendi_landmark_picker picker; // its distances are rough
    wendi_wave* waves;            // by worker
    const wendi_built_graph* graph;
    uint32_t* spaces;                    // by cluster: those that no thread parts
    uint32_t* landmarks[MOST_LANDMARKS]; // by component
    float* distances[MOST_LANDMARKS];    // by cluster
} landmark_set;

static wendi_f4 centre_of(const wendi_built_graph* graph, uint32_t index) {
    const wendi_cluster* cluster = &graph->clusters[index];
    const uint8_t* hub = graph->places[index].hub;
    if (graph->places[index].is_bead)
        return wendi_f4_add(wendi_voxel_centre(wendi_cluster_corner(cluster)),
                            wendi_f4_set(hub[0], hub[1], hub[2], 0));
    float half = (float)wendi_cluster_side(cluster) / 2;
    return wendi_f4_add(wendi_voxel_corner(wendi_cluster_corner(cluster)),
                        wendi_f4_set(half, half, half, 0));
}

// Lowers `steps` to the distance from `sources`, one to a component, counted from centre to centre.
// That is enough to choose landmarks by, and each call covers only the new source's surroundings.
static void count_steps(const wendi_built_graph* graph, const uint32_t* sources, float* steps,
                        wendi_wave* wave) {
    wave->distances = steps;
    for (uint32_t component = 0; component < graph->component_count; component++) {
        steps[sources[component]] = 0;
        wendi_wave_push(wave, &(wendi_arrival){.cluster = sources[component]});
    }
    for (wendi_arrival here; wendi_wave_pop(wave, &here);) {
        const wendi_cluster* cluster = &graph->clusters[here.cluster];
        for (uint32_t i = cluster->first_portal; i < cluster[1].first_portal; i++) {
            uint32_t target = wendi_portal_target(&graph->portals[i]);
            int32_t sides =
                wendi_cluster_side(cluster) + wendi_cluster_side(&graph->clusters[target]);
            float through = here.distance + (float)sides / WENDI_BLOCK_SIDE;
            if (through >= steps[target]) continue;
            steps[target] = through;
            wendi_wave_push(wave, &(wendi_arrival){.cluster = target, .distance = through});
        }
    }
}

static wend_status choose_landmarks(const wendi_bake* bake, landmark_set* state) {
    const wendi_built_graph* graph = state->graph;
    for (uint32_t i = state->first; i < state->end; i++) {
        state->landmarks[i] = WENDI_NEW(bake->pool, uint32_t, graph->component_count);
        state->distances[i] = wendi_new_distances(bake->pool, graph->cluster_count);
        if (!state->landmarks[i] || !state->distances[i]) return wendi_out_of_memory(bake);
        wendi_pick_landmarks(&state->picker, state->landmarks[i]);
        count_steps(graph, state->landmarks[i], state->picker.nearest, state->waves);
    }
    return WEND_OK;
}

// Where the way from an arrival's source to `exit` enters its cluster.
static wendi_f4 entry_of(const wendi_built_graph* graph, const wendi_arrival* here, wendi_f4 source,
                         wendi_f4 exit) {
    if (here->from == WENDI_NONE) return source;
    const wendi_portal* portal = &graph->portals[here->portal];
    wendi_f4 corner = wendi_voxel_corner(wendi_cluster_corner(&graph->clusters[here->from]));
    return wendi_window_crossing(wendi_portal_window(portal, corner), wendi_portal_axis(portal),
                                 source, exit);
}

static void set_source(wendi_arrival* arrival, wendi_f4 source) {
    float lanes[4];
    wendi_f4_store(lanes, source);
    memcpy(arrival->source, lanes, sizeof arrival->source);
}

// Carries the wave through a cluster's portals. It keeps its source while it runs straight, so that
// distances are close to Euclidean and not to those of a grid.
static void pass_on(wendi_wave* wave, const wendi_arrival* here, float* distances) {
    const wendi_built_graph* graph = wave->graph;
    const wendi_cluster* cluster = &graph->clusters[here->cluster];
    wendi_f4 corner = wendi_voxel_corner(wendi_cluster_corner(cluster));
    wendi_f4 source = wendi_f4_set(here->source[0], here->source[1], here->source[2], 0);
    for (uint32_t i = cluster->first_portal; i < cluster[1].first_portal; i++) {
        const wendi_portal* portal = &graph->portals[i];
        uint32_t target = wendi_portal_target(portal), axis = wendi_portal_axis(portal);
        wendi_f4 centre = centre_of(graph, target);
        float at_best = here->source_distance + wendi_f4_distance(source, centre);
        if (at_best + LEAST_GAIN >= distances[target]) continue;
        wendi_arrival next = *here;
        wendi_window window = wendi_portal_window(portal, corner);
        wendi_f4 exit = wendi_window_crossing(window, axis, source, centre);
        wendi_f4 entry = entry_of(graph, here, source, exit);
        float straight = wendi_f4_distance(source, exit),
              to_entry = wendi_f4_distance(source, entry);
        if (to_entry + wendi_f4_distance(entry, exit) - straight > STRAIGHT_ENOUGH) {
            set_source(&next, entry);
            next.source_distance += to_entry;
            exit = wendi_window_crossing(window, axis, entry, centre);
            straight = wendi_f4_distance(entry, exit);
        }
        next.distance = next.source_distance + straight + wendi_f4_distance(exit, centre);
        if (next.distance >= distances[target]) continue;
        distances[target] = next.distance;
        next.cluster = target;
        next.from = here->cluster;
        next.portal = i;
        wendi_wave_push(wave, &next);
    }
}

static void measure_from(uint32_t item, uint32_t worker, void* task) {
    const landmark_set* state = task;
    const wendi_built_graph* graph = state->graph;
    uint32_t landmark = state->first + item;
    float* distances = state->distances[landmark];
    wendi_wave* wave = &state->waves[worker];
    wave->distances = distances;
    for (uint32_t component = 0; component < graph->component_count; component++) {
        wendi_arrival start = {.cluster = state->landmarks[landmark][component],
                               .from = WENDI_NONE};
        set_source(&start, centre_of(graph, start.cluster));
        distances[start.cluster] = 0;
        wendi_wave_push(wave, &start);
    }
    // A settled cluster's distance is negated until the end, so that nothing improves on it.
    for (wendi_arrival here; wendi_wave_pop(wave, &here);) {
        distances[here.cluster] = -here.distance;
        pass_on(wave, &here, distances);
    }
    for (uint32_t index = 0; index < graph->cluster_count; index++)
        distances[index] = fabsf(distances[index]);
}

static wend_status add_landmarks(const wendi_bake* bake, landmark_set* state, uint32_t count) {
    state->first = state->end;
    state->end += count;
    WENDI_TRY(choose_landmarks(bake, state));
    return wendi_run(bake, "landmarks", measure_from, state, count);
}

static bool ways_wind(const landmark_set* state) {
    const wendi_built_graph* graph = state->graph;
    double round = 0, straight = 0;
    for (uint32_t i = 0; i < state->end; i++)
        for (uint32_t index = 0; index < graph->cluster_count; index++) {
            uint32_t source = state->landmarks[i][graph->components[index]];
            if (state->spaces[source] != state->spaces[index]) continue;
            round += state->distances[i][index];
            straight += wendi_f4_distance(centre_of(graph, index), centre_of(graph, source));
        }
    return round > WINDING * straight;
}

static void store_distances(const landmark_set* state, wendi_built_graph* graph) {
    // Steps finer than a voxel would only cost bytes.
    float farthest = UINT16_MAX;
    for (uint32_t i = 0; i < state->end; i++)
        for (uint32_t index = 0; index < graph->cluster_count; index++)
            farthest = wendi_max_f32(farthest, state->distances[i][index]);
    graph->landmark_unit = farthest / UINT16_MAX;
    for (uint32_t index = 0; index < graph->cluster_count; index++)
        for (uint32_t i = 0; i < state->end; i++) {
            uint16_t* stored = i < WENDI_LANDMARKS
                                   ? &graph->clusters[index].landmark_distances[i]
                                   : &graph->more_landmarks[index].distances[i - WENDI_LANDMARKS];
            *stored = (uint16_t)(state->distances[i][index] / graph->landmark_unit);
        }
}

// A landmark in a cavity at the end of a thread would be the farthest place, and no use. So the
// candidates are in those spaces between threads that are a fair share of their component.
static bool list_candidates(wendi_pool* pool, landmark_set* state) {
    const wendi_built_graph* graph = state->graph;
    wendi_landmark_picker* picker = &state->picker;
    uint32_t count = graph->cluster_count,
             *spaces = state->spaces = WENDI_NEW(pool, uint32_t, count);
    uint32_t* sizes = WENDI_NEW(pool, uint32_t, count);
    uint32_t* largest = WENDI_NEW(pool, uint32_t, graph->component_count);
    if (!spaces || !sizes || !largest) return false;
    wendi_make_sets(spaces, count);
    for (uint32_t index = 0, i = 0; index < count; index++)
        for (; i < graph->clusters[index + 1].first_portal; i++)
            if (wendi_portal_axis(&graph->portals[i]) != WENDI_STITCH)
                wendi_unite_sets(spaces, index, wendi_portal_target(&graph->portals[i]));
    wendi_number_sets(spaces, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t component = picker->pieces[i] = graph->components[i], size = ++sizes[spaces[i]];
        largest[component] = wendi_max_u32(largest[component], size);
    }
    // Each component's last candidate comes before all the rest.
    picker->candidate_count = graph->component_count;
    for (uint32_t i = 0; i < count; i++)
        if (FAIR_SHARE * sizes[spaces[i]] >= largest[picker->pieces[i]])
            picker->candidates[picker->pieces[i]] = picker->candidates[picker->candidate_count++] =
                i;
    WENDI_RELEASE(pool, sizes, largest);
    return true;
}

wend_status wendi_measure_landmarks(const wendi_bake* bake, wendi_built_graph* graph) {
    uint32_t workers = wendi_worker_count(bake), count = graph->cluster_count,
             components = graph->component_count;
    wendi_landmark_picker picker = {count,
                                    components,
                                    components + count,
                                    WENDI_NEW(bake->pool, uint32_t, count),
                                    wendi_new_distances(bake->pool, count),
                                    WENDI_NEW(bake->pool, uint32_t, components + count)};
    landmark_set state = {
        .graph = graph, .picker = picker, .waves = WENDI_NEW(bake->pool, wendi_wave, workers)};
    if (!picker.pieces || !picker.nearest || !picker.candidates || !state.waves)
        return wendi_out_of_memory(bake);
    if (!list_candidates(bake->pool, &state)) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < workers; i++)
        state.waves[i] = (wendi_wave){.pool = bake->pool, .graph = graph};
    WENDI_TRY(add_landmarks(bake, &state, WENDI_LANDMARKS));
    if (ways_wind(&state)) {
        graph->more_landmarks = WENDI_NEW(bake->pool, wendi_more_landmarks, graph->cluster_count);
        WENDI_TRY(add_landmarks(bake, &state, WENDI_MORE_LANDMARKS));
    }
    store_distances(&state, graph);
    for (uint32_t i = 0; i < state.end; i++) {
        WENDI_RELEASE(bake->pool, state.landmarks[i], state.distances[i]);
    }
    for (uint32_t i = 0; i < workers; i++) wendi_wave_release(&state.waves[i]);
    WENDI_RELEASE(bake->pool, state.waves, state.spaces, picker.pieces, picker.nearest,
                  picker.candidates);
    return WEND_OK;
}
