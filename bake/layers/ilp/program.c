#include "bake/layers/ilp/program.h"

#include "platform/os/system.h"
#include "platform/vector.h"

#include <stdio.h>

// CLP's own limit is on CPU time, so it runs in slices with the wall clock read between them.
enum { ITERATIONS_PER_SLICE = 500, CLP_OPTIMAL = 0, CLP_AT_LIMIT = 3, CLP_PERTURB = 50 };

static const double* ones(wendi_program* program, uint32_t count) {
    while (program->ones.count <= count)
        if (!WENDI_PUSH(program->bake->pool, program->ones, 1)) return NULL;
    return program->ones.items;
}

static void number_columns(wendi_program* program, const wendi_layer_graph* graph) {
    uint32_t count = 0;
    double total = 0;
    for (uint32_t index = 0; index < 2 * program->column_count; index++) {
        const wendi_layer_edge* edge = &graph->edges[index];
        if (edge->twin < index) continue;
        program->columns[index] = program->columns[edge->twin] = count;
        total += program->costs[count++] = (double)edge->weight;
    }
    // A whole number, so that counts of connections stay whole.
    program->scale = floor(total / count);
    for (uint32_t column = 0; column < count; column++) program->costs[column] /= program->scale;
}

wend_status wendi_program_init(const wendi_bake* bake, const wendi_layer_graph* graph,
                               wendi_program* program) {
    uint32_t count = graph->edge_starts[graph->vertex_count] / 2;
    *program = (wendi_program){.bake = bake,
                               .column_count = count,
                               .columns = WENDI_NEW(bake->pool, uint32_t, 2 * count),
                               .costs = WENDI_NEW(bake->pool, double, count),
                               .cuts = WENDI_NEW(bake->pool, double, count)};
    const wendi_coin* coin = &program->coin;
    WENDI_TRY(wendi_coin_load(&program->coin, bake->error));
    CoinBigIndex* starts = WENDI_NEW(bake->pool, CoinBigIndex, count + 1);
    if (!program->columns || !program->costs || !program->cuts || !starts || !ones(program, count))
        return wendi_out_of_memory(bake);
    number_columns(program, graph);
    program->relaxation = coin->Clp_newModel();
    coin->Clp_setLogLevel(program->relaxation, 0);
    coin->Clp_loadProblem(program->relaxation, (int)count, 0, starts, NULL, NULL, NULL,
                          program->ones.items, program->costs, NULL, NULL);
    wendi_release(bake->pool, starts);
    return WEND_OK;
}

void wendi_program_release(const wendi_program* program) {
    if (program->relaxation) program->coin.Clp_deleteModel(program->relaxation);
    WENDI_RELEASE(program->bake->pool, program->columns, program->costs, program->cuts,
                  program->ones.items);
}

static void keep_answer(wendi_program* program, const double* cuts, double cost) {
    memcpy(program->cuts, cuts, program->column_count * sizeof *cuts);
    program->bound = wendi_max_f64(program->bound, cost * program->scale);
}

// Drops rows with slack, which slow CLP. Doing so only when the bound has risen rules out cycles.
static void prune_rows(wendi_program* program) {
    if (program->bound < program->weight_when_pruned + 0.01 * program->scale) return;
    program->weight_when_pruned = program->bound;
    const wendi_coin* coin = &program->coin;
    int row_count = coin->Clp_numberRows(program->relaxation), count = 0;
    const double* sums = coin->Clp_getRowActivity(program->relaxation);
    int* slack = WENDI_NEW(program->bake->pool, int, (size_t)row_count);
    for (int row = 0; slack && row < row_count; row++)
        if (sums[row] > 1.01) slack[count++] = row;
    coin->Clp_deleteRows(program->relaxation, count, slack);
    wendi_release(program->bake->pool, slack);
}

bool wendi_solve_relaxed(wendi_program* program, const wendi_routes* routes, double deadline) {
    const wendi_coin* coin = &program->coin;
    Clp_Simplex* model = program->relaxation;
    const double* values = ones(program, routes->row_columns.count);
    if (!values) return false;
    coin->Clp_addRows(model, (int)routes->row_starts.count - 1, values, NULL,
                      routes->row_starts.items, routes->row_columns.items, values);
    coin->Clp_setMaximumIterations(model, ITERATIONS_PER_SLICE);
    do {
        if (wendi_clock_seconds() > deadline) return false;
        coin->Clp_setPerturbation(model, CLP_PERTURB);
        coin->Clp_dual(model, 0);
    } while (coin->Clp_status(model) == CLP_AT_LIMIT);
    if (coin->Clp_status(model) != CLP_OPTIMAL) return false;
    keep_answer(program, coin->Clp_getColSolution(model), coin->Clp_objectiveValue(model));
    prune_rows(program);
    return true;
}

// CLP leaves gaps between its columns, which CBC does not take.
static bool copy_rows(wendi_program* program, Cbc_Model* model) {
    const wendi_coin* coin = &program->coin;
    const CoinBigIndex* from = coin->Clp_getVectorStarts(program->relaxation);
    const int* lengths = coin->Clp_getVectorLengths(program->relaxation);
    const int* indices = coin->Clp_getIndices(program->relaxation);
    uint32_t count = program->column_count;
    CoinBigIndex* starts = WENDI_NEW(program->bake->pool, CoinBigIndex, count + 1);
    if (!starts) return false;
    for (uint32_t i = 0; i < count; i++) starts[i + 1] = starts[i] + lengths[i];
    int* rows = WENDI_NEW(program->bake->pool, int, (size_t)starts[count]);
    const double* values = ones(program, (uint32_t)starts[count]);
    if (!rows || !values) return false;
    for (uint32_t i = 0; i < count; i++)
        memcpy(rows + starts[i], indices + from[i], (size_t)lengths[i] * sizeof *rows);
    coin->Cbc_loadProblem(model, (int)count, coin->Clp_numberRows(program->relaxation), starts,
                          rows, values, NULL, values, program->costs, values, NULL);
    for (uint32_t i = 0; i < count; i++) coin->Cbc_setInteger(model, (int)i);
    WENDI_RELEASE(program->bake->pool, starts, rows);
    return true;
}

// A model that has been solved gives stale answers after a change, so each round has its own.
bool wendi_solve_whole(wendi_program* program, double deadline) {
    const wendi_coin* coin = &program->coin;
    double left = wendi_min_f64(deadline - wendi_clock_seconds(), 1e9);
    if (left <= 0) return false;
    program->weight_when_pruned = INFINITY; // a row with slack in fractions may bind whole answers
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%.3f", left);
    Cbc_Model* model = coin->Cbc_newModel();
    bool is_solved = copy_rows(program, model);
    if (is_solved) {
        coin->Cbc_setLogLevel(model, 0);
        coin->Cbc_setParameter(model, "log", "0");
        coin->Cbc_setParameter(model, "slog", "0");
        coin->Cbc_setParameter(model, "timeMode", "elapsed");
        coin->Cbc_setParameter(model, "seconds", seconds);
        coin->Cbc_setParameter(model, "increment", "1e-7");
        coin->Cbc_solve(model);
        is_solved = coin->Cbc_isProvenOptimal(model) && wendi_clock_seconds() < deadline;
    }
    if (is_solved) {
        keep_answer(program, coin->Cbc_getColSolution(model), coin->Cbc_getObjValue(model));
        for (uint32_t i = 0; i < program->column_count; i++)
            program->cuts[i] = round(program->cuts[i]);
    }
    coin->Cbc_deleteModel(model);
    return is_solved;
}
