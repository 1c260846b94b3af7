// Makes a cluster of each group of basins, and portals of the saddles between them.
#include "bake/clusters/graph.h"
#include "bake/clusters/relief.h"

enum { SERVED_STEPS = 3 };

typedef struct rectangle {
    int32_t first[2], last[2];
} rectangle;

// A portal, found once and stored for both of its clusters.
typedef struct doorway {
    uint32_t clusters[2];
    wendi_portal portal; // as the first has it, but for the target
} doorway;

typedef struct joiner {
    wendi_pool* pool;
    const wendi_survey* survey;
    uint32_t* clusters; // by basin
    bool* is_done;      // by saddle
    wendi_indices alike;
    WENDI_ARRAY(doorway) doorways;
} joiner;

static uint64_t mask_of(rectangle area) {
    uint64_t row = (2ULL << area.last[0]) - (1ULL << area.first[0]);
    return row * (WENDI_FIRST_COLUMN >> 8 * (7 - area.last[1] + area.first[1]))
           << 8 * area.first[1];
}

// The roundest of the largest rectangles in a face's mask.
static rectangle largest_rectangle(uint64_t mask) {
    rectangle best = {{0, 0}, {7, 7}};
    if (mask == UINT64_MAX) return best;
    int32_t best_score = 0;
    uint64_t wide = mask;
    for (int32_t width = 1; wide; width++, wide &= (wide & ~WENDI_FIRST_COLUMN) >> 1) {
        uint64_t tall = wide;
        int32_t height = 1;
        for (; tall & tall >> 8; height++) tall &= tall >> 8;
        int32_t score = width * height * 16 - width - height;
        if (score <= best_score) continue;
        best_score = score;
        int32_t u = (int32_t)wendi_lowest_bit(tall) & 7, v = (int32_t)wendi_lowest_bit(tall) >> 3;
        best = (rectangle){{u, v}, {u + width - 1, v + height - 1}};
    }
    return best;
}

// From one cluster's hub to the other's.
static wendi_width width_of(const wendi_survey* survey, uint32_t index) {
    const wendi_saddle* saddle = &survey->saddles.items[index];
    return (wendi_width)wendi_min_u32(saddle->width,
                                      wendi_min_u32(survey->basins.items[saddle->basins[0]].link,
                                                    survey->basins.items[saddle->basins[1]].link));
}

static void add_doorway(joiner* state, uint32_t index, rectangle area, wendi_width least) {
    const wendi_survey* survey = state->survey;
    const wendi_saddle* saddle = &survey->saddles.items[index];
    const wendi_opening* opening = &survey->openings.items[index];
    const wendi_octree* tree = &survey->flight->tree;
    wendi_cube cube = wendi_basin_cube(&survey->basins.items[saddle->basins[0]]);
    wendi_voxel first = wendi_first_sample(tree, cube), gate = wendi_saddle_voxel(survey, index);
    int32_t step = cube.side / WENDI_BLOCK_SIDE;
    doorway made = {{state->clusters[saddle->basins[0]], state->clusters[saddle->basins[1]]},
                    {.target_and_axis[2] = (uint8_t)(opening->axis << 6),
                     .plane = opening->plane,
                     .width = width_of(survey, index)}};
    // A large cube's window reaches half a cell past its outermost samples.
    float at_edge = wendi_max_f32(wendi_width_voxels(least) - (float)(step - 1) / 2, 0);
    uint32_t share =
        (uint32_t)wendi_min_f32(16 * at_edge / wendi_width_voxels(made.portal.width), 15);
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t along = (opening->axis + 1 + i) % 3;
        int32_t corner = cube.corner.at[along], most = tree->counts[along] - 1 - corner;
        bool is_last = first.at[along] - corner + (area.last[i] + 1) * step > most;
        made.portal.first[i] = (uint8_t)(area.first[i] * step);
        made.portal.last[i] = (uint8_t)wendi_clamp_i32(
            is_last ? cube.side - 1 : (area.last[i] + 1) * step - 1, 0, most);
        made.portal.gate[i] =
            (uint8_t)((uint32_t)(gate.at[along] - corner) << 2 | (share >> 2 * !i & 3));
    }
    (void)WENDI_PUSH(state->pool, state->doorways, made);
}

// Covers the openings in `alike` with rectangles, so that no way across is far from one of them.
static void add_doorways(joiner* state) {
    const wendi_opening* openings = state->survey->openings.items;
    const uint32_t *alike = state->alike.items, *end = alike + state->alike.count;
    uint64_t shared = 0;
    for (const uint32_t* at = alike; at < end; at++) shared |= openings[*at].cells;
    while (shared) {
        rectangle area = largest_rectangle(shared);
        uint64_t served = mask_of(area);
        for (uint32_t step = 0; step < SERVED_STEPS; step++)
            served = wendi_plane_spread(served) & shared;
        shared &= ~served;
        uint32_t widest = WENDI_NONE, least = UINT16_MAX;
        for (const uint32_t* at = alike; at < end; at++) {
            if (!(openings[*at].cells & served)) continue;
            least = wendi_min_u32(least, openings[*at].least);
            if (widest == WENDI_NONE ||
                width_of(state->survey, *at) > width_of(state->survey, widest))
                widest = *at;
        }
        add_doorway(state, widest, area, (wendi_width)least);
    }
}

// Between the clusters of one cube, only the widest saddle is worth a portal.
static void keep_widest(joiner* state) {
    uint32_t* alike = state->alike.items;
    for (uint32_t i = 1; i < state->alike.count; i++)
        if (width_of(state->survey, alike[i]) > width_of(state->survey, alike[0]))
            alike[0] = alike[i];
    const wendi_opening* opening = &state->survey->openings.items[alike[0]];
    add_doorway(state, alike[0], largest_rectangle(opening->cells), opening->least);
}

// Takes the saddle `first`, and all after it that are between the same two clusters.
static void join_clusters(joiner* state, uint32_t first) {
    const wendi_saddles* saddles = &state->survey->saddles;
    const wendi_basin* basins = state->survey->basins.items;
    const uint32_t* ends = saddles->items[first].basins;
    uint32_t a = state->clusters[ends[0]], b = state->clusters[ends[1]];
    if (a == b || state->is_done[first]) return;
    if (state->survey->openings.items[first].axis == WENDI_STITCH) {
        wendi_portal stitch = {.target_and_axis[2] = WENDI_STITCH << 6,
                               .width = width_of(state->survey, first)};
        (void)WENDI_PUSH(state->pool, state->doorways, (doorway){{a, b}, stitch});
        return;
    }
    state->alike.count = 0;
    for (uint32_t index = first; index < saddles->count; index++) {
        const uint32_t* others = saddles->items[index].basins;
        if (state->survey->openings.items[index].axis == WENDI_STITCH ||
            basins[others[0]].key != basins[ends[0]].key ||
            basins[others[1]].key != basins[ends[1]].key)
            break;
        uint32_t c = state->clusters[others[0]], d = state->clusters[others[1]];
        if (!(c == a && d == b) && !(c == b && d == a)) continue;
        if (!WENDI_PUSH(state->pool, state->alike, index)) return;
        state->is_done[index] = true;
    }
    if (state->alike.count == 0) return;
    if (basins[ends[0]].key == basins[ends[1]].key)
        keep_widest(state);
    else
        add_doorways(state);
}

static wendi_portal portal_from(const wendi_built_graph* graph, const doorway* found,
                                uint32_t end) {
    wendi_voxel given = wendi_cluster_corner(&graph->clusters[found->clusters[0]]);
    wendi_voxel own = wendi_cluster_corner(&graph->clusters[found->clusters[end]]);
    wendi_portal portal = found->portal;
    uint32_t axis = wendi_portal_axis(&portal);
    for (uint32_t i = 0; i < 3; i++)
        portal.target_and_axis[i] = (uint8_t)((found->clusters[!end] | axis << 22) >> 8 * i);
    if (axis == WENDI_STITCH) {
        uint32_t bead = found->clusters[graph->places[found->clusters[!end]].is_bead ? !end : end];
        wendi_voxel gate = wendi_cluster_corner(&graph->clusters[bead]);
        uint8_t* bytes[3] = {&portal.plane, &portal.first[0], &portal.first[1]};
        for (uint32_t i = 0; i < 3; i++)
            *bytes[i] =
                (uint8_t)(gate.at[i] + graph->places[bead].hub[i] - own.at[i] + WENDI_BLOCK_SIDE);
        return portal;
    }
    portal.plane = (uint8_t)(portal.plane + given.at[axis] - own.at[axis]);
    for (uint32_t i = 0; i < 2; i++) {
        int32_t offset = given.at[(axis + 1 + i) % 3] - own.at[(axis + 1 + i) % 3];
        portal.first[i] = (uint8_t)(portal.first[i] + offset);
        portal.last[i] = (uint8_t)(portal.last[i] + offset);
        portal.gate[i] = (uint8_t)(portal.gate[i] + 4 * offset);
    }
    return portal;
}

static wend_status make_clusters(const wendi_bake* bake, joiner* state, wendi_built_graph* graph) {
    const wendi_basins* basins = &state->survey->basins;
    uint32_t count = 0;
    for (uint32_t index = 0; index < basins->count; index++)
        if (basins->items[index].group == index) state->clusters[index] = count++;
    if (count > WENDI_MAX_CLUSTERS) return wendi_too_many_clusters(bake, count);
    *graph = (wendi_built_graph){.clusters = WENDI_NEW(bake->pool, wendi_cluster, count + 1),
                                 .places = WENDI_NEW(bake->pool, wendi_cluster_place, count),
                                 .cluster_count = count,
                                 .landmark_unit = 1};
    if (!graph->clusters || !graph->places) return wendi_out_of_memory(bake);
    for (uint32_t index = 0; index < basins->count; index++) {
        const wendi_basin* basin = &basins->items[index];
        uint32_t cluster = state->clusters[index] = state->clusters[basin->group];
        if (basin->group != index) continue;
        graph->clusters[cluster].cube = (uint32_t)basin->level << 30;
        for (uint32_t axis = 0; axis < 3; axis++)
            graph->clusters[cluster].cube |= wendi_morton_gather(basin->key >> axis) << 10 * axis;
        graph->places[cluster] =
            (wendi_cluster_place){.key = basin->key,
                                  .district = WENDI_NONE,
                                  .hub_width = basin->peak,
                                  .hub = {basin->hub[0], basin->hub[1], basin->hub[2]},
                                  .is_open = basin->is_open,
                                  .is_bead = basin->is_bead};
    }
    return WEND_OK;
}

wend_status wendi_make_portals(const wendi_bake* bake, const wendi_survey* survey,
                               wendi_built_graph* graph) {
    joiner state = {.pool = bake->pool,
                    .survey = survey,
                    .clusters = WENDI_NEW(bake->pool, uint32_t, survey->basins.count),
                    .is_done = WENDI_NEW(bake->pool, bool, survey->saddles.count)};
    if (!state.clusters || !state.is_done) return wendi_out_of_memory(bake);
    WENDI_TRY(make_clusters(bake, &state, graph));
    for (uint32_t index = 0; index < survey->saddles.count; index++) join_clusters(&state, index);

    // Each first_portal counts up to its cluster's end, then back down as the portals go in.
    wendi_cluster* clusters = graph->clusters;
    const doorway* doorways = state.doorways.items;
    for (uint32_t i = 0; i < state.doorways.count; i++)
        for (uint32_t end = 0; end < 2; end++) clusters[doorways[i].clusters[end]].first_portal++;
    for (uint32_t index = 0; index < graph->cluster_count; index++)
        clusters[index + 1].first_portal += clusters[index].first_portal;
    graph->portal_count = 2 * state.doorways.count;
    graph->portals = WENDI_NEW(bake->pool, wendi_portal, graph->portal_count);
    if (!graph->portals) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < state.doorways.count; i++)
        for (uint32_t end = 0; end < 2; end++)
            graph->portals[--clusters[doorways[i].clusters[end]].first_portal] =
                portal_from(graph, &doorways[i], end);
    WENDI_RELEASE(bake->pool, state.clusters, state.is_done, state.alike.items, doorways);
    return wendi_report(bake, "portals", 1);
}
