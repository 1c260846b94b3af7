// A squad that starts in a knot, some way from the player, and hunts it.
#include "bake/cli/common/query.h"
#include "bake/cli/simulation.h"
#include "bake/generate/player.h"
#include "bake/import/tile_file.h"
#include "platform/os/system.h"
#include "platform/random.h"

#include <stdlib.h>
#include <wend/squad.h>
#include <wend/world.h>

enum { START_CHOICES = 32, SPAWN_TRIES = 400 };

#define FRAME_SECONDS (1.0F / 60)
#define PLAYER_SPEED 16.0F
#define START_GAP 200.0
#define KNOT_REACH 20.0 // In times an agent's size.
#define MIN_RANGE 10.0F
#define MAX_RANGE 40.0F
// Two frames past the default period.
#define OLDEST_PLAN (0.5F + 2.5F * FRAME_SECONDS)

typedef struct hunt {
    wendi_simulation* run;
    wendi_player player;
    wend_overlay* blockers;
    wend_squad* squad;
    wend_handle* handles;
    wend_vec3* starts;
    uint64_t seed;
    uint64_t since_contact, in_range, old_plans; // In steps of one agent.
} hunt;

static double gap(wend_vec3 a, wend_vec3 b) {
    return wendi_exact_distance((wendi_exact){{a.x, a.y, a.z}}, (wendi_exact){{b.x, b.y, b.z}});
}

static wend_vec3 choose_base(hunt* self) {
    wend_vec3 player = wendi_player_position(&self->player), base = player;
    double wanted = START_GAP * self->run->metre;
    for (uint32_t i = 0; i < START_CHOICES; i++) {
        wend_vec3 place = player;
        wend_fly_random_point(self->run->baked.level, player, (float)(1.2 * wanted),
                              &self->player.finder.flier, &self->seed, &place);
        if (fabs(gap(place, player) - wanted) < fabs(gap(base, player) - wanted)) base = place;
    }
    return base;
}

// Each starts near an earlier one.
static bool choose_start(hunt* self, uint32_t index, wend_vec3 base) {
    double room = 2.5 * self->player.size;
    for (uint32_t attempt = 0; attempt < SPAWN_TRIES; attempt++) {
        wend_vec3* start = &self->starts[index];
        wend_vec3 near = index ? self->starts[wendi_random_below(&self->seed, index)] : base;
        bool is_apart = wend_fly_random_point(
                            self->run->baked.level, near, (float)room * (2 + (float)attempt / 8),
                            &self->player.finder.flier, &self->seed, start) == WEND_OK;
        for (uint32_t i = 0; i < index && is_apart; i++)
            is_apart = gap(*start, self->starts[i]) > room;
        if (is_apart) return true;
    }
    return false;
}

static wend_status form_squad(hunt* self, float radius, wend_error* error) {
    const wendi_arguments* arguments = self->run->arguments;
    const wend_level* level = self->run->baked.level;
    wend_world_info world = {.struct_size = sizeof world};
    wend_world_get_info(level, &world);
    wend_squad_def pools = {.struct_size = sizeof pools,
                            .max_agents = arguments->squad,
                            .max_nodes = world.suggested_nodes,
                            .seed = arguments->seed};
    self->handles = calloc(arguments->squad, sizeof *self->handles);
    self->starts = calloc(arguments->squad, sizeof *self->starts);
    if (!self->handles || !self->starts)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for %u agents", arguments->squad);
    WENDI_TRY(wend_host_create_squad(NULL, level, &pools, &self->squad, error));
    // The default, and then the choices of --formation.
    static const uint32_t formations[] = {WEND_FORMATION_WEDGE, WEND_FORMATION_WEDGE,
                                          WEND_FORMATION_LINE, WEND_FORMATION_COLUMN,
                                          WEND_FORMATION_NONE};
    wend_squad_tactics tactics = {.struct_size = sizeof tactics,
                                  .formation = formations[arguments->formation],
                                  .min_range = MIN_RANGE * self->run->metre,
                                  .max_range = MAX_RANGE * self->run->metre};
    WENDI_TRY(wend_squad_set_tactics(level, self->squad, &tactics, error));
    wend_fly_options limits = {0};
    WENDI_TRY(wendi_read_flight_flags(arguments, &self->run->baked, &limits, error));
    wend_flier_def flier = {.struct_size = sizeof flier,
                            .flags = arguments->above_ground ? WEND_FLIER_ABOVE_GROUND : 0,
                            .radius = radius,
                            .margin = limits.margin,
                            .min_altitude = limits.min_altitude,
                            .max_altitude = limits.max_altitude};
    WENDI_TRY(wendi_tile_file_load_round(&self->run->baked, wendi_player_position(&self->player),
                                         (float)START_GAP * self->run->metre, error));
    wend_vec3 base = choose_base(self);
    WENDI_TRY(wendi_tile_file_load_round(&self->run->baked, base,
                                         (float)(KNOT_REACH * self->player.size), error));
    for (uint32_t i = 0; i < arguments->squad; i++) {
        if (!choose_start(self, i, base))
            return WENDI_FAIL(error, WEND_BAD_INPUT, "the level has room for only %u agents", i);
        WENDI_TRY(wend_squad_add_agent(level, self->squad, &flier, self->starts[i],
                                       &self->handles[i], error));
    }
    return WEND_OK;
}

static void record_step(hunt* self, wend_vec3 player) {
    uint32_t count = self->run->arguments->squad, in_range = 0;
    wendi_simulation_trace(self->run, -1, player);
    for (uint32_t i = 0; i < count; i++) {
        wend_flier_state state = {.struct_size = sizeof state};
        wend_squad_get_agent(self->squad, self->handles[i], &state);
        wendi_simulation_trace(self->run, (int32_t)i, state.position);
        in_range += gap(state.position, player) >= MIN_RANGE * self->run->metre &&
                    gap(state.position, player) <= MAX_RANGE * self->run->metre;
        self->old_plans += state.plan_age > OLDEST_PLAN;
    }
    self->in_range += in_range;
    if (self->in_range > 0) self->since_contact += count;
}

static wend_status fly(hunt* self, json_t* report, wend_error* error) {
    wendi_simulation* run = self->run;
    wend_squad_step step = {.struct_size = sizeof step,
                            .seconds = FRAME_SECONDS,
                            .overlay = self->blockers,
                            .jobs = &run->jobs};
    while (run->steps < run->arguments->steps) {
        WENDI_TRY(wendi_player_fly(&self->player, FRAME_SECONDS, error));
        wend_squad_get_tiles(run->baked.level, self->squad, run->tiles, run->tile_capacity,
                             &run->tile_count);
        WENDI_TRY(wendi_simulation_load_tiles(run, error));
        step.target = wendi_player_position(&self->player);
        double began = wendi_clock_seconds();
        wend_squad_update(run->baked.level, self->squad, &step, NULL);
        wendi_simulation_note_step(run, began);
        record_step(self, step.target);
    }
    wend_squad_info info = {.struct_size = sizeof info};
    wend_squad_get_info(self->squad, &info);
    wendi_report_count(report, "replans", info.replans);
    wendi_report_count(report, "searches", info.searches);
    wendi_report_real(report, "in_range_share",
                      (double)self->in_range / wendi_max_f64((double)self->since_contact, 1), 4);
    wendi_report_real(report, "old_plan_share",
                      (double)self->old_plans / run->steps / info.agent_count, 4);
    return WEND_OK;
}

static wend_status run_hunt(hunt* self, json_t* report, wend_error* error) {
    const wendi_arguments* arguments = self->run->arguments;
    const wendi_baked_level* baked = &self->run->baked;
    float radius =
        arguments->agent_radius.is_given ? arguments->agent_radius.value : self->run->metre;
    WENDI_TRY(wendi_require_flier_size(arguments->operands[0], &baked->info, radius, error));
    WENDI_TRY(wendi_make_blockers(arguments, baked, &self->blockers, error));
    wend_fly_options options = {.struct_size = sizeof options,
                                .radius = radius,
                                .snap = baked->info.voxel_size,
                                .overlay = self->blockers};
    WENDI_TRY(wendi_player_init(&self->player, baked, &options, PLAYER_SPEED * self->run->metre,
                                arguments->seed, error));
    WENDI_TRY(form_squad(self, radius, error));
    return fly(self, report, error);
}

wend_status wendi_simulate_squad(wendi_simulation* run, json_t* report, wend_error* error) {
    hunt* self = calloc(1, sizeof *self);
    if (!self) return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for a player");
    self->run = run;
    self->seed = ~run->arguments->seed;
    wend_status status = run_hunt(self, report, error);
    wendi_path_finder_free(&self->player.finder);
    wend_host_destroy(self->blockers);
    wend_host_destroy(self->squad);
    free(self->handles);
    free(self->starts);
    free(self);
    return status;
}
