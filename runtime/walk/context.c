#include "runtime/walk/context.h"

#include "platform/sized.h"

enum {
    DEFAULT_NODES = 1920,
    GRAPH_NODES = 3584,
    DENSE_GRAPH_NODES = 16384,
    MIN_NODES = 16,
    MAX_NODES = 1 << 24
};

enum { MAX_FLOOD = 2048, LEAST_PAGES = 64, LEAST_STEPS = 100 };

// Over the search's nodes, buckets and heap.
static void lay_out_line(wendi_funnel* funnel, wendi_arena arena, uint32_t nodes) {
    wendi_arena measured = {0};
    wendi_search search = wendi_search_lay_out(nodes, &measured);
    funnel->line_capacity = nodes * (uint32_t)(sizeof *search.nodes / sizeof *funnel->line);
    funnel->line = wendi_arena_take(&arena, funnel->line_capacity, sizeof *funnel->line);
    wendi_arena_take(&arena, search.bucket_mask + 1, sizeof *search.buckets);
    funnel->disk_capacity = nodes / 2;
    funnel->disks = wendi_arena_take(&arena, funnel->disk_capacity, sizeof *funnel->disks);
}

// Over the pages of the search's table.
static void lay_out_channel(wend_walk_context* context, wendi_arena arena, uint32_t nodes) {
    wendi_funnel* funnel = &context->walk.funnel;
    uint32_t steps = wendi_max_u32(5 * nodes / 2, LEAST_STEPS);
    funnel->channel_capacity = steps - (WENDI_LONGEST_LEAP + WENDI_SPARE_CORNERS + 1);
    funnel->channel = wendi_arena_take(&arena, 3 * steps, sizeof *funnel->channel);
    if (funnel->channel) {
        funnel->xs = (float*)(funnel->channel + steps) + 1;
        funnel->ys = funnel->xs + steps;
    }
    wendi_weighted* weighted = &context->weighted;
    weighted->capacity = wendi_max_u32(nodes / 4, MIN_NODES);
    weighted->points = wendi_arena_take(&arena, weighted->capacity, sizeof *weighted->points);
}

// Each over the nodes' limits.
static void lay_out_way(wend_walk_context* context, wendi_arena arena, uint32_t nodes) {
    uint32_t bytes = nodes * (uint32_t)sizeof(wendi_limits);
    wendi_route_memory* route = &context->route.memory;
    wendi_arena joining = arena, routing = arena, flooding = arena;
    wendi_stand_in* stand_in = &context->stand_in;
    stand_in->queue_capacity = bytes / (uint32_t)sizeof *stand_in->queue;
    stand_in->queue =
        wendi_arena_take(&flooding, stand_in->queue_capacity, sizeof *stand_in->queue);
    route->beam_capacity = bytes / (uint32_t)sizeof *route->beams;
    route->beams = wendi_arena_take(&joining, route->beam_capacity, sizeof *route->beams);
    route->stop_capacity = bytes / (uint32_t)sizeof *route->stops;
    route->stops = wendi_arena_take(&routing, route->stop_capacity, sizeof *route->stops);
    context->walk.steps = (wendi_steps){wendi_arena_take(&arena, bytes, 1), .capacity = 2 * bytes};
}

// 0 if `def` is invalid.
static uint32_t nodes_of(const wend_walk_context_def* def) {
    wend_walk_context_def known;
    if (!wendi_read_sized(&known, sizeof known, def)) return 0;
    uint32_t nodes = known.max_nodes ? known.max_nodes : DEFAULT_NODES;
    return nodes < MIN_NODES || nodes > MAX_NODES ? 0 : nodes;
}

// Returns the bytes needed. With no block it only measures.
static uint64_t lay_out(uint32_t nodes, void* block, wend_walk_context** context) {
    wendi_arena arena = wendi_arena_over(block);
    *context = wendi_arena_take(&arena, 1, sizeof **context);
    wend_walk_context measured;
    wend_walk_context* made = *context ? *context : &measured;
    *made = (wend_walk_context){.magic = WENDI_WALK_CONTEXT_MAGIC,
                                .loan.nodes = nodes,
                                .stand_in.walk = &made->walk,
                                .weighted.walk = &made->walk};
    wendi_walk_search* walk = &made->walk;
    // A stage's arrays lie over those of an earlier stage, which are taken last for the guards'
    // sake.
    lay_out_line(&walk->funnel, arena, nodes);
    walk->search = wendi_search_lay_out(nodes, &arena);
    lay_out_way(made, arena, nodes);
    walk->limits = wendi_arena_take(&arena, nodes, sizeof *walk->limits);
    lay_out_channel(made, arena, nodes);
    walk->recycler =
        wendi_recycler_lay_out(nodes, wendi_max_u32(nodes + nodes / 16, LEAST_PAGES), &arena);
    wendi_enclosure* flood = &walk->enclosure;
    flood->capacity = wendi_min_u32(nodes, MAX_FLOOD);
    flood->cells = wendi_arena_take(&arena, flood->capacity, sizeof *flood->cells);
    walk->guide = wendi_guide_lay_out(nodes, &arena);
    return arena.used;
}

uint32_t wend_walk_suggested_nodes(uint32_t method) {
    bool is_dense = method == WEND_WALK_VORONOI_VISIBILITY || method == WEND_WALK_QUADTREE ||
                    method == WEND_WALK_GRID;
    if (!wendi_is_graph_method(method)) return DEFAULT_NODES;
    return is_dense ? DENSE_GRAPH_NODES : GRAPH_NODES;
}

size_t wend_walk_context_size(const wend_walk_context_def* def) {
    wend_walk_context* unused;
    return nodes_of(def) ? wendi_size_or_zero(lay_out(nodes_of(def), NULL, &unused)) : 0;
}

wend_status wend_walk_context_init(const wend_walk_context_def* def, void* block, size_t bytes,
                                   wend_walk_context** context, wend_error* error) {
    if (!context) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`context` is NULL");
    *context = NULL;
    wend_status status =
        wendi_check_block("context", block, bytes, wend_walk_context_size(def), error);
    if (status == WEND_OK) lay_out(nodes_of(def), block, context);
    return status;
}

void wendi_lend_walk_context(wend_walk_context* context, bool lends) {
    if (lends == (context->loan.block != NULL)) return;
    wend_walk_context* same;
    uint32_t nodes = context->loan.nodes;
    uint64_t whole = lay_out(nodes, NULL, &same) - WENDI_CACHE_LINE;
    wendi_arena_unguard(context, (size_t)whole);
    uint64_t kept = lay_out(lends ? wendi_max_u32(nodes / 4, MIN_NODES) : nodes, context, &same);
    context->loan = (wendi_loan){lends ? (uint8_t*)context + kept : NULL, whole - kept, nodes};
}
