#include "bake/baker/input.h"
#include "bake/cli/command.h"
#include "bake/cli/common/files.h"
#include "bake/cli/common/progress.h"
#include "bake/cli/tile_store.h"
#include "bake/layers/ilp/ilp.h"
#include "platform/os/system.h"
#include "platform/os/thread_pool.h"
#include "runtime/format/level.h"

enum { DEFAULT_ILP_SECONDS = 60 };

typedef struct bake_job {
    wendi_bake_input input;
    wendi_progress progress;
    wend_baker_def def;
    const wendi_output* output;
    wendi_tile_store tiles;
    json_t* report;
    bool updates;
    bool has_begun; // The baker took the input and its settings.
} bake_job;

static void warn_of_unused_flags(bake_job* job) {
    const wendi_bake_overrides* flags = job->input.overrides;
    const wendi_walk_settings* walk = &flags->settings.walk;
    wendi_modes modes = job->input.settings.modes;
    bool finds_floors = modes.walk && job->input.level.footprint.ring_count == 0;
    bool has_ground = modes.walk || modes.surface;
    uint32_t solver = has_ground ? job->input.settings.walk.layers : 0;
    const struct {
        bool is_unused;
        const char* message;
    } checks[] = {
        {!modes.fly && (flags->settings.radii.is_given || flags->settings.voxel_size > 0),
         "--radius and --voxel have no effect without --fly"},
        {!modes.fly && job->input.level.prefab_count > 0,
         "prefabs block only fliers, and have no effect without --fly"},
        {!has_ground && (walk->heights.count > 0 || walk->step > 0 || walk->layers ||
                         walk->layer_weights || walk->skips_reduction),
         "the flags for walkers have no effect without --walk or --surface"},
        {!finds_floors && (walk->slope > 0 || walk->cell > 0),
         "--slope and --cell have no effect unless --walk finds the floors of a mesh"},
        {!modes.surface && walk->closes_seams, "--close-seams has no effect without --surface"},
        {!modes.surface && walk->keeps_seams, "--keep-seams has no effect without --surface"},
        {walk->closes_seams && walk->keeps_seams, "--close-seams has no effect with --keep-seams"},
        {solver != WENDI_LAYERS_LOCAL && (walk->effort > 0 || walk->seed.is_given),
         "--effort and --seed have no effect without --layers local"},
        {job->input.settings.tile_size == 0 && flags->settings.max_radius > 0,
         "--max-radius has no effect without --tile"},
        {job->input.settings.tile_size == 0 && job->input.level.detail_count > 0,
         "details have no effect without --tile"},
        {solver != WENDI_LAYERS_ILP && walk->time_limit > 0,
         "--time-limit has no effect without --layers ilp; --effort bounds local search"}};
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++)
        if (checks[i].is_unused) wendi_progress_warn(checks[i].message, &job->progress);
}

// Only the level tells what the baker chose and found.
static wend_status report_level(const void* blob, size_t bytes, json_t* report, wend_error* error) {
    wendi_baked_level baked = {0};
    wend_status status = wendi_baked_level_load_index(blob, bytes, UINT64_MAX, &baked, error);
    if (status == WEND_OK) {
        wendi_report_size(report, &baked.info);
        if (baked.info.flier_size_count > 0) wendi_report_grid(report, &baked.info);
        if (baked.info.floor_triangles > 0) wendi_report_ground(report, &baked.info);
        if (!baked.level->world) wendi_report_graphs(report, baked.level);
        wendi_report_world(report, &baked);
    }
    wendi_baked_level_free(&baked);
    return status;
}

static wend_status store_tiles(bake_job* job, wend_baker* baker, wend_error* error) {
    baker->world.host.take_tile = wendi_tile_store_take;
    baker->world.host.old_tile = wendi_tile_store_find;
    baker->world.host.tile_user = &job->tiles;
    return wendi_tile_store_open(job->output, job->updates, &job->tiles, error);
}

static void report_tiles(const wend_baker* baker, json_t* report) {
    uint32_t tiles, baked;
    wend_baker_get_tile_counts(baker, &tiles, &baked);
    wendi_report_count(report, "tiles_baked", baked);
}

static wend_status write_blob(bake_job* job, wend_baker* baker, wend_error* error) {
    wendi_bake_input* input = &job->input;
    WENDI_TRY(wendi_bake_input_add(input, baker, error));
    const wendi_bake_settings settings = input->settings;
    bool has_meshes = !input->is_voxel_map;
    bool uses_ilp =
        settings.walk.layers == WENDI_LAYERS_ILP && (settings.modes.walk || settings.modes.surface);
    wendi_ilp ilp;
    wendi_ilp_init(&ilp,
                   settings.walk.time_limit > 0 ? settings.walk.time_limit : DEFAULT_ILP_SECONDS);
    if (uses_ilp) baker->ground.layers.solver = &ilp.solver;
    baker->ground.layers.skips_reduction = settings.walk.skips_reduction;
    if (has_meshes) wendi_report_count(job->report, "triangles", input->triangle_count);
    if (input->level.prefab_count > 0) {
        wendi_report_count(job->report, "prefabs", input->prefab_name_count);
        wendi_report_count(job->report, "placements", input->level.prefab_count);
    }
    // The baker has its copy of all but parts, and only a second try would need this one.
    if (!input->is_ground_optional && baker->world.host.part_count == 0)
        wendi_bake_input_free(input);
    if (settings.tile_size > 0) WENDI_TRY(store_tiles(job, baker, error));
    job->has_begun = true;
    const void* blob = NULL;
    size_t bytes = 0;
    WENDI_TRY(wend_baker_bake(baker, &blob, &bytes, error));
    if (has_meshes || settings.tile_size > 0)
        WENDI_TRY(report_level(blob, bytes, job->report, error));
    if (settings.tile_size > 0) report_tiles(baker, job->report);
    if (uses_ilp && settings.tile_size == 0)
        wendi_report_bound(job->report, ilp.lower_bound, ilp.is_optimal);
    fwrite(blob, 1, bytes, job->output->stream);
    wendi_report_count(job->report, "bytes", bytes + job->tiles.finished_bytes);
    return settings.tile_size > 0 ? wendi_tile_store_write(&job->tiles, error) : WEND_OK;
}

static wend_status try_bake(bake_job* job, wend_error* error) {
    wend_baker* baker = NULL;
    WENDI_TRY(wend_baker_create(&job->def, &baker, error));
    wend_status status = write_blob(job, baker, error);
    wend_baker_destroy(baker);
    wendi_tile_store_close(&job->tiles);
    return status;
}

static wend_status bake_with_fallback(bake_job* job, wend_error* error) {
    wend_status status = try_bake(job, error);
    if (status != WEND_BAD_INPUT || !job->has_begun || !job->input.is_ground_optional)
        return status;
    wend_error cause = *error;
    job->input.settings.modes = (wendi_modes){.fly = true};
    job->input.is_ground_optional = false;
    WENDI_TRY(try_bake(job, error));
    char message[sizeof cause + 64];
    snprintf(message, sizeof message, "baked for fliers only: %s", cause.message);
    wendi_progress_warn(message, &job->progress);
    return WEND_OK;
}

static wend_status bake_input(const wendi_arguments* arguments, bake_job* job, wend_error* error) {
    if (wendi_bake_input_uses(&job->input, arguments->output))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "writing %s would overwrite a file that %s uses; choose another name",
                          arguments->output, job->input.path);
    if (arguments->update && job->input.settings.tile_size == 0)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "--update needs --tile");
    job->updates = arguments->update;
    warn_of_unused_flags(job);
    job->def = (wend_baker_def){.struct_size = sizeof job->def,
                                .up_axis = job->input.settings.up_axis,
                                .unit_metres = job->input.settings.unit,
                                .progress = wendi_progress_show,
                                .progress_user = &job->progress,
                                .warning = wendi_progress_warn};
    wendi_thread_pool_start(arguments->threads, &job->def.jobs);
    wend_status status = bake_with_fallback(job, error);
    wendi_thread_pool_stop(&job->def.jobs);
    return status;
}

static wend_status bake(const wendi_arguments* arguments, json_t* report, wend_error* error) {
    double began = wendi_clock_seconds();
    if (arguments->bake.settings.modes.walk && arguments->bake.settings.modes.surface)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "choose --walk for a whole level, or --surface for floors alone");
    // Swapped arguments would otherwise cost someone their level.
    if (wendi_is_bake_input_path(arguments->output))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "-o names the baked level, and would overwrite the source %s",
                          arguments->output);
    wendi_output output;
    WENDI_TRY(wendi_open_output(arguments, arguments->output, &output, error));
    bake_job job = {.progress = wendi_progress_begin(), .output = &output, .report = report};
    wendi_progress_show("reading", 0, &job.progress);
    wendi_bake_overrides overrides = arguments->bake;
    overrides.warning = wendi_progress_warn;
    overrides.warning_user = &job.progress;
    wend_status status =
        wendi_bake_input_read(arguments->operands[0], &overrides, &job.input, error);
    if (status == WEND_OK) status = bake_input(arguments, &job, error);
    wendi_bake_input_free(&job.input);
    wendi_progress_end(&job.progress);
    WENDI_TRY(wendi_output_close(&output, status, error));
    wendi_report_real(report, "seconds", wendi_clock_seconds() - began, 4);
    return WEND_OK;
}

const wendi_command wendi_command_bake = {
    .name = "bake",
    .usage = "INPUT -o LEVEL.wend [FLAGS]",
    .summary = "Bake a level",
    .details =
        "INPUT is a mesh (" WENDI_MESH_EXTENSIONS "), a .3dmap voxel map or\n"
        "a .json level file, which flags override. With none of --fly, --walk and --surface,\n"
        "a mesh is baked for fliers and walkers. The result does not depend on --threads.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {&wendi_flag_output,        &wendi_flag_bake_fly,     &wendi_flag_bake_walk,
              &wendi_flag_surface,       &wendi_flag_up,           &wendi_flag_scale,
              &wendi_flag_unit,          &wendi_flag_bounds,       &wendi_flag_voxel,
              &wendi_flag_radii,         &wendi_flag_seed_point,   &wendi_flag_height,
              &wendi_flag_step,          &wendi_flag_slope,        &wendi_flag_cell,
              &wendi_flag_close_seams,   &wendi_flag_keep_seams,   &wendi_flag_layers,
              &wendi_flag_layer_weights, &wendi_flag_no_reduction, &wendi_flag_effort,
              &wendi_flag_layer_seed,    &wendi_flag_time_limit,   &wendi_flag_graph,
              &wendi_flag_tile,          &wendi_flag_max_radius,   &wendi_flag_update,
              &wendi_flag_threads},
    .required_flags = 1,
    .run = bake};
