#include "runtime/fly/context.h"

#include "platform/sized.h"

enum { MIN_NODES = 16, MAX_NODES = 1 << 26, MIN_ROUTE_POINTS = 64 };

// 0 if `def` is invalid.
static uint32_t nodes_of(const wend_fly_context_def* def) {
    wend_fly_context_def known;
    if (!wendi_read_sized(&known, sizeof known, def)) return 0;
    uint32_t nodes = known.max_nodes ? known.max_nodes : wend_fly_suggested_nodes(WEND_FLY_FAST);
    return nodes < MIN_NODES || nodes > MAX_NODES ? 0 : nodes;
}

// Returns the bytes needed. With no block it only measures.
static uint64_t lay_out(uint32_t nodes, void* block, wend_fly_context** context) {
    wendi_arena arena = wendi_arena_over(block);
    *context = wendi_arena_take(&arena, 1, sizeof **context);
    // The pool follows the route, so that a long route can grow into it.
    wendi_polyline route = {.capacity = wendi_max_u32(nodes / 4, MIN_ROUTE_POINTS) / 4 * 4};
    route.points = wendi_arena_take(&arena, route.capacity, sizeof(wendi_f4));
    wendi_search search = wendi_search_lay_out(nodes, &arena);
    uint8_t* marks = wendi_arena_take(&arena, route.capacity + WENDI_POINTS_PER_NODE * nodes, 1);
    if (!*context) return arena.used;
    // Field by field, since a context is too large for the stack.
    memset(*context, 0, sizeof **context);
    (*context)->magic = WENDI_FLY_CONTEXT_MAGIC;
    (*context)->loan.nodes = nodes;
    (*context)->query.search = search;
    (*context)->query.route = route;
    (*context)->shaper.tightener.marks = marks;
    return arena.used;
}

size_t wend_fly_context_size(const wend_fly_context_def* def) {
    wend_fly_context* unused;
    return nodes_of(def) ? wendi_size_or_zero(lay_out(nodes_of(def), NULL, &unused)) : 0;
}

wend_status wend_fly_context_init(const wend_fly_context_def* def, void* block, size_t bytes,
                                  wend_fly_context** context, wend_error* error) {
    if (!context) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`context` is NULL");
    *context = NULL;
    wend_status status =
        wendi_check_block("context", block, bytes, wend_fly_context_size(def), error);
    if (status == WEND_OK) lay_out(nodes_of(def), block, context);
    return status;
}

void wendi_lend_fly_context(wend_fly_context* context, bool lends) {
    if (lends == (context->loan.block != NULL)) return;
    wend_fly_context* same;
    uint32_t nodes = context->loan.nodes;
    uint64_t whole = lay_out(nodes, NULL, &same) - WENDI_CACHE_LINE;
    wendi_arena_unguard(context, (size_t)whole);
    uint64_t kept = lay_out(lends ? wendi_max_u32(nodes / 2, MIN_NODES) : nodes, context, &same);
    context->loan = (wendi_loan){lends ? (uint8_t*)context + kept : NULL, whole - kept, nodes};
}
