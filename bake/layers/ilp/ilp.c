// Rows are added as answers break them: first to the linear relaxation, and once that breaks none,
// to the integer program. Every answer is a lower bound, and one that is whole and breaks no row is
// the optimum. Usually the bound meets the best known layers before then.
#include "bake/layers/ilp/ilp.h"

#include "bake/core/union_find.h"
#include "bake/layers/ilp/program.h"
#include "platform/os/system.h"
#include "platform/vector.h"

// The solvers' rounding, relative to a weight.
#define ROUNDING 1e-6

typedef struct timer {
    const wendi_bake* bake;
    double deadline;
    bool has_run_out;
} timer;

static bool has_time(const char* stage, float fraction, void* user) {
    timer* limit = user;
    if (wendi_report(limit->bake, stage, fraction) != WEND_OK) return false;
    limit->has_run_out = wendi_clock_seconds() > limit->deadline;
    return !limit->has_run_out;
}

// Good layers are a better answer if time runs out, and let the bound end the proof sooner.
static wend_status improve_start(const wendi_ilp* ilp, const wendi_bake* bake,
                                 const wendi_layer_graph* graph, uint32_t* labels) {
    timer limit = {bake, wendi_clock_seconds() + ilp->seconds / 2, false};
    wendi_bake timed = {bake->pool, bake->jobs, has_time, NULL, &limit, NULL};
    wend_status status = wendi_search_layers(&timed, graph, 0, ilp->search_effort, labels);
    if (status == WEND_OK || limit.has_run_out) return WEND_OK;
    if (atomic_load(&bake->pool->failed)) return wendi_out_of_memory(bake);
    return WENDI_FAIL(bake->error, status, "the bake was cancelled");
}

static bool is_whole(const wendi_program* program) {
    for (uint32_t column = 0; column < program->column_count; column++)
        if (fabs(program->cuts[column] - round(program->cuts[column])) > 1e-9) return false;
    return true;
}

static void label_uncut_pieces(const wendi_program* program, const wendi_layer_graph* graph,
                               uint32_t* labels) {
    wendi_make_sets(labels, graph->vertex_count);
    for (uint32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
        WENDI_EACH_EDGE(edge, graph, vertex) {
            if (program->cuts[program->columns[edge->twin]] <= 0.5)
                wendi_unite_sets(labels, vertex, edge->to);
        }
    }
    wendi_number_sets(labels, graph->vertex_count);
}

// Weights are whole, so a bound rounds up.
static double whole_bound(const wendi_program* program) {
    return ceil(program->bound * (1 - ROUNDING));
}

static bool meets(const wendi_program* program, int64_t weight) {
    return whole_bound(program) >= (double)weight * (1 - 2 * ROUNDING);
}

static wend_status prove(wendi_program* program, wendi_routes* routes, double deadline,
                         uint32_t* labels) {
    int64_t weight = wendi_cut_weight(routes->graph, labels);
    for (bool is_solved = true; is_solved && !meets(program, weight);) {
        uint32_t found = wendi_find_routes(routes, program->cuts, deadline);
        WENDI_TRY(
            wendi_report(program->bake, "lower bound", (float)(program->bound / (double)weight)));
        if (wendi_clock_seconds() > deadline) break;
        if (found) {
            is_solved = wendi_solve_relaxed(program, routes, deadline);
        } else if (is_whole(program)) {
            label_uncut_pieces(program, routes->graph, labels);
            break;
        } else {
            is_solved = wendi_solve_whole(program, deadline);
        }
    }
    return wendi_report(program->bake, "lower bound", 1);
}

static wend_status improve(void* self, const wendi_bake* bake, const wendi_layer_graph* graph,
                           uint32_t* labels) {
    wendi_ilp* ilp = self;
    double deadline = wendi_clock_seconds() + ilp->seconds;
    ilp->lower_bound = 0;
    ilp->is_optimal = !wendi_cut_weight(graph, labels);
    if (ilp->is_optimal) return WEND_OK;
    wendi_program program;
    wendi_routes routes = {.pool = bake->pool};
    wend_status status = wendi_program_init(bake, graph, &program);
    if (status == WEND_OK) status = improve_start(ilp, bake, graph, labels);
    if (status == WEND_OK)
        status = wendi_routes_init(bake->pool, graph, program.columns, &routes)
                     ? prove(&program, &routes, deadline, labels)
                     : wendi_out_of_memory(bake);
    int64_t weight = wendi_cut_weight(graph, labels);
    ilp->is_optimal = meets(&program, weight);
    ilp->lower_bound =
        graph->weight_unit * (ilp->is_optimal ? (double)weight : whole_bound(&program));
    wendi_routes_release(&routes);
    wendi_program_release(&program);
    return status;
}

void wendi_ilp_init(wendi_ilp* ilp, double seconds) {
    *ilp = (wendi_ilp){.solver = {improve, ilp}, .seconds = seconds, .search_effort = 1};
}
