#include "runtime/walk/context.h"

#include "platform/sized.h"

enum { DEFAULT_NODES = 3584, DENSE_GRAPH_NODES = 16384, MIN_NODES = 16, MAX_NODES = 1 << 24 };

// Returns the bytes needed, or 0 if `def` is invalid. With no block it only measures.
static uint64_t lay_out(const wend_walk_context_def* def, void* block,
                        wend_walk_context** context) {
    wend_walk_context_def known;
    if (!wendi_read_sized(&known, sizeof known, def)) return 0;
    uint32_t nodes = known.max_nodes ? known.max_nodes : DEFAULT_NODES;
    if (nodes < MIN_NODES || nodes > MAX_NODES) return 0;

    wendi_arena arena = wendi_arena_over(block);
    *context = wendi_arena_take(&arena, 1, sizeof **context);
    wendi_search search = wendi_search_lay_out(nodes, &arena);
    wendi_limits* limits = wendi_arena_take(&arena, nodes, sizeof *limits);
    if (*context)
        **context = (wend_walk_context){
            .magic = WENDI_WALK_CONTEXT_MAGIC,
            .search = search,
            .limits = limits,
            .funnel = {.channel = (uint32_t*)limits,
                       .channel_capacity = (uint32_t)(nodes * sizeof *limits / sizeof(uint32_t)),
                       .disks = (wendi_disk*)search.open.entries,
                       .disk_capacity =
                           (uint32_t)(search.open.capacity * sizeof(uint64_t) / sizeof(wendi_disk)),
                       .line = (wendi_line_point*)search.nodes,
                       .line_capacity =
                           (uint32_t)(nodes * sizeof *search.nodes / sizeof(wendi_line_point))}};
    return arena.used;
}

uint32_t wend_walk_suggested_nodes(uint32_t method) {
    bool is_dense = method == WEND_WALK_VORONOI_VISIBILITY || method == WEND_WALK_QUADTREE ||
                    method == WEND_WALK_GRID;
    return is_dense ? DENSE_GRAPH_NODES : DEFAULT_NODES;
}

size_t wend_walk_context_size(const wend_walk_context_def* def) {
    wend_walk_context* unused;
    return wendi_size_or_zero(lay_out(def, NULL, &unused));
}

wend_status wend_walk_context_init(const wend_walk_context_def* def, void* block, size_t bytes,
                                   wend_walk_context** context, wend_error* error) {
    if (!context) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`context` is NULL");
    *context = NULL;
    wend_status status =
        wendi_check_block("context", block, bytes, wend_walk_context_size(def), error);
    if (status == WEND_OK) lay_out(def, block, context);
    return status;
}
