// The public functions that check and keep the settings for walkers.
#include "bake/baker/input.h"
#include "bake/graphs/graphs.h"
#include "runtime/format/level.h"
#include "runtime/walk/query/link.h"

enum { MAX_REGIONS = 1 << 16 };

enum {
    KNOWN_FLAGS = WEND_GROUND_AS_GIVEN | WEND_GROUND_CLOSE_SEAMS | WEND_GROUND_KEEP_SEAMS |
                  WEND_GROUND_WEIGH_LENGTH
};

static wend_status check_size(const char* name, double value, double limit, wend_error* error) {
    if (value >= 0 && value < limit) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_INPUT, "the %s is %g; it must be above 0 and below %g", name,
                      value, limit);
}

static wend_status read_walker(wend_ground_def known, wendi_agent_limits* limits,
                               wend_error* error) {
    double height = known.agent_height;
    wendi_agent_limits walker = {
        .height = height,
        .step = known.step_height == 0 ? 0.4F * (height / 1.8F) : known.step_height,
        .slope_degrees = known.slope_degrees == 0 ? 45 : known.slope_degrees,
        .crack = known.cell_size == 0 ? height / 12 : known.cell_size};
    WENDI_TRY(check_size("agent's height", walker.height, 1e9, error));
    WENDI_TRY(check_size("step height", walker.step, walker.height, error));
    WENDI_TRY(check_size("slope", walker.slope_degrees, 90, error));
    WENDI_TRY(check_size("cell size", walker.crack, 1e9, error));
    *limits = walker;
    return WEND_OK;
}

// Drops the heights that repeat.
static wend_status read_walkers(wend_ground_def known, float usual, wendi_agent_limits* walkers,
                                uint32_t* count, wend_error* error) {
    if (known.other_height_count >= WEND_MAX_WALKER_HEIGHTS)
        return WENDI_FAIL(error, WEND_BAD_INPUT, "a level has at most %d walker heights",
                          WEND_MAX_WALKER_HEIGHTS);
    if (known.other_height_count > 0 && !known.other_heights)
        return WENDI_BAD_CALL(error, "other_heights is NULL");
    if (known.agent_height == 0) known.agent_height = usual;
    WENDI_TRY(read_walker(known, &walkers[0], error));
    *count = 1;
    for (size_t i = 0; i < known.other_height_count; i++) {
        known.agent_height = known.other_heights[i] == 0 ? usual : known.other_heights[i];
        WENDI_TRY(read_walker(known, &walkers[*count], error));
        uint32_t same = 0;
        while (!wendi_is_same_height((float)walkers[same].height, (float)walkers[*count].height))
            same++;
        *count += same == *count;
    }
    return WEND_OK;
}

wend_status wend_baker_set_ground(wend_baker* baker, const wend_ground_def* ground,
                                  wend_error* error) {
    wend_ground_def known;
    if (!baker || !wendi_read_sized(&known, sizeof known, ground) ||
        known.flags & ~(uint32_t)KNOWN_FLAGS || known.layer_method > WEND_LAYERS_LOCAL)
        return WENDI_BAD_CALL(
            error, "baker is NULL, or ground has a wrong struct_size, flag or layer_method");
    float usual = 1.8F * wendi_metre_in(baker->def.unit_metres);
    wendi_agent_limits walkers[WEND_MAX_WALKER_HEIGHTS];
    uint32_t height_count;
    WENDI_TRY(read_walkers(known, usual, walkers, &height_count, error));
    WENDI_TRY(check_size("effort of local search", known.layer_effort, 1e4, error));
    wendi_ground_input* input = &baker->ground;
    WENDI_TRY(wendi_read_bounds(known.bounds_min, known.bounds_max, &input->bounds, error));
    input->is_wanted = true;
    memcpy(input->walkers, walkers, height_count * sizeof *walkers);
    input->height_count = height_count;
    input->unit_metres = baker->def.unit_metres;
    input->layers =
        (wendi_layer_settings){.method = known.layer_method,
                               .flags = known.flags,
                               .seed = known.layer_seed,
                               .effort = known.layer_effort == 0 ? 1 : known.layer_effort,
                               .skips_reduction = input->layers.skips_reduction,
                               .solver = input->layers.solver};
    return WEND_OK;
}

static wendi_exact place_of(const double pair[2], double height, uint32_t up_axis) {
    wendi_exact place = {{pair[0], pair[1], pair[1]}};
    place.at[up_axis] = height;
    return place;
}

static wend_status copy_rings(wend_baker* baker, const wend_footprint_def* def,
                              wendi_footprint* copy, wend_error* error) {
    uint32_t up_axis = baker->def.up_axis;
    const double* pair = def->points;
    for (uint32_t ring = 0; ring < def->ring_count; ring++) {
        if (def->ring_sizes[ring] < 3)
            return WENDI_FAIL(error, WEND_BAD_INPUT,
                              "ring %u of the footprint has %u points and needs at least 3", ring,
                              def->ring_sizes[ring]);
        for (uint32_t i = 0; i < def->ring_sizes[ring]; i++, pair += 2) {
            if (!(fabs(pair[0]) + fabs(pair[1]) + fabs(def->height) <= WENDI_FARTHEST_COORDINATE))
                return WENDI_FAIL(error, WEND_BAD_INPUT,
                                  "point %u of ring %u of the footprint is (%g, %g) at height %g; "
                                  "it must be finite and within %g of zero",
                                  i, ring, pair[0], pair[1], def->height,
                                  WENDI_FARTHEST_COORDINATE);
            wendi_exact place = place_of(pair, def->height, up_axis);
            if (!WENDI_PUSH(&baker->input_pool, copy->points, place)) return wendi_no_room(error);
        }
        if (!WENDI_PUSH(&baker->input_pool, copy->ring_ends, copy->points.count))
            return wendi_no_room(error);
    }
    return WEND_OK;
}

wend_status wend_baker_set_footprint(wend_baker* baker, const wend_footprint_def* footprint,
                                     wend_error* error) {
    wend_footprint_def known;
    if (!baker || !footprint || !wendi_read_sized(&known, sizeof known, footprint) ||
        known.ring_count == 0 || !known.ring_sizes || !known.points)
        return WENDI_BAD_CALL(
            error,
            "baker or footprint is NULL, or footprint has a wrong struct_size or no outline");
    wendi_footprint copy = {0};
    wend_status status = copy_rings(baker, &known, &copy, error);
    const wendi_footprint* unwanted = status == WEND_OK ? &baker->ground.footprint : &copy;
    WENDI_RELEASE(&baker->input_pool, unwanted->points.items, unwanted->ring_ends.items);
    WENDI_TRY(status);
    baker->ground.footprint = copy;
    return baker->ground.is_wanted ? WEND_OK : wend_baker_set_ground(baker, NULL, error);
}

wend_status wend_baker_add_link(wend_baker* baker, const wend_link_def* link, wend_error* error) {
    wend_link_def known;
    if (!baker || !link || !wendi_read_sized(&known, sizeof known, link))
        return WENDI_BAD_CALL(error, "baker or link is NULL, or link has a wrong struct_size");
    WENDI_TRY(wendi_check_link(&known, error));
    return WENDI_PUSH(&baker->input_pool, baker->ground.features.links, known)
               ? WEND_OK
               : wendi_no_room(error);
}

static void* copy_of(wendi_pool* pool, const void* items, size_t count, size_t item_bytes) {
    void* copy = wendi_allocate(pool, count, item_bytes);
    if (copy && count > 0) memcpy(copy, items, count * item_bytes);
    return copy;
}

wend_status wend_baker_add_region(wend_baker* baker, const wend_region_def* region,
                                  wend_error* error) {
    if (!baker) return WENDI_BAD_CALL(error, "baker is NULL");
    wendi_region known;
    WENDI_TRY(wendi_read_region(region, WEND_BAD_INPUT, &known, error));
    wendi_features* features = &baker->ground.features;
    if (features->regions.count == MAX_REGIONS)
        return WENDI_FAIL(error, WEND_BAD_INPUT, "a level has at most %d regions", MAX_REGIONS);
    if (!WENDI_RESERVE(&baker->input_pool, features->regions, 1)) return wendi_no_room(error);
    known.points = copy_of(&baker->input_pool, known.points, known.point_count, 2 * sizeof(double));
    if (!known.points) return wendi_no_room(error);
    features->regions.items[features->regions.count++] = known;
    return WEND_OK;
}

wend_status wend_baker_add_graph(wend_baker* baker, const wend_graph_def* graph,
                                 wend_error* error) {
    wend_graph_def known;
    if (!baker || !graph || !wendi_read_sized(&known, sizeof known, graph) || known.reserved ||
        !wendi_is_graph_method(known.method) || (known.point_count > 0 && !known.points) ||
        (known.edge_count > 0 && !known.edges))
        return WENDI_BAD_CALL(error, "baker, graph or one of its arrays is NULL, or graph has a "
                                     "wrong struct_size or a method that is no route graph");
    WENDI_TRY(wendi_check_graph(&known, error));
    wendi_pool* pool = &baker->input_pool;
    known.struct_size = sizeof known;
    known.points = copy_of(pool, known.points, known.point_count, 3 * sizeof(double));
    known.edges = copy_of(pool, known.edges, known.edge_count, 2 * sizeof(uint32_t));
    bool is_copied = known.points && known.edges;
    const wend_graph_def* unwanted = is_copied ? &baker->ground.graphs[known.method] : &known;
    WENDI_RELEASE(pool, unwanted->points, unwanted->edges);
    if (!is_copied) return wendi_no_room(error);
    baker->ground.graphs[known.method] = known;
    return baker->ground.is_wanted ? WEND_OK : wend_baker_set_ground(baker, NULL, error);
}
