// Every flag of the tool, declared once. Each command names those that it takes.
#ifndef WENDI_BAKE_CLI_COMMON_FLAGS_H
#define WENDI_BAKE_CLI_COMMON_FLAGS_H

#include "bake/import/bake_input.h"

enum { WENDI_MAX_OPERANDS = 2, WENDI_MAX_BLOCKERS = 64 };

typedef struct wendi_blocker_list {
    double capsules[WENDI_MAX_BLOCKERS][7]; // Two ends and a radius.
    uint32_t count;
} wendi_blocker_list;

typedef struct wendi_obstacle_list {
    wendi_corners* boxes; // On the heap.
    uint32_t count;
} wendi_obstacle_list;

typedef struct wendi_optional_length {
    float value;
    bool is_given;
} wendi_optional_length;

typedef struct wendi_altitudes {
    double range[2];
    bool is_given;
} wendi_altitudes;

// A command line, parsed. A flag that was not given is zero.
typedef struct wendi_arguments {
    const char* operands[WENDI_MAX_OPERANDS];
    uint32_t operand_count;
    const char* output;
    const char* paths;
    const char* layers_file;
    const char* rooms_file;
    const char* shown_paths;
    const char* shown_trace;
    const char* trace;
    const char* scenario;
    double from[3];
    double to[3];
    float radius;
    float snap;
    float clearance;
    float margin;
    wendi_altitudes altitude;
    float walker_height;
    const char* method;
    uint32_t nodes;
    uint32_t work_limit;
    uint32_t random;
    uint32_t rows;
    uint32_t size;
    uint32_t storeys;
    uint32_t rooms;
    uint32_t threads;
    uint32_t steps;
    uint32_t squad;
    uint32_t crowd;
    uint32_t formation; // Choices, counted from 1.
    uint32_t avoidance;
    wendi_optional_length agent_radius;
    uint64_t seed;
    uint64_t resident;
    wendi_blocker_list blockers;
    wendi_obstacle_list obstacles;
    wend_filter filter;
    wendi_bake_overrides bake;
    bool fly;
    bool walk;
    bool partial;
    bool above_ground;
    bool wander;
    bool update;
    bool json;
    bool help;
} wendi_arguments;

typedef struct wendi_flag wendi_flag;

// Stores `text` at `target`, or fails with WEND_BAD_ARGUMENT.
typedef wend_status wendi_flag_parser(const wendi_flag* flag, const char* text, void* target,
                                      wend_error* error);

struct wendi_flag {
    const char* name;
    const char* alias;      // Another spelling, or NULL.
    const char* value_name; // NULL for a switch.
    const char* help;
    wendi_flag_parser* parse;
    size_t offset;              // Into wendi_arguments.
    uint32_t least, most;       // For counts.
    const char* const* choices; // For a choice: its names, up to a NULL.
};

extern const wendi_flag wendi_flag_output, wendi_flag_paths, wendi_flag_from, wendi_flag_to,
    wendi_flag_radius, wendi_flag_snap, wendi_flag_method, wendi_flag_nodes, wendi_flag_work_limit,
    wendi_flag_random, wendi_flag_rows, wendi_flag_size, wendi_flag_threads, wendi_flag_seed,
    wendi_flag_fly, wendi_flag_walk, wendi_flag_clearance, wendi_flag_partial, wendi_flag_json,
    wendi_flag_help, wendi_flag_margin, wendi_flag_altitude, wendi_flag_above_ground;
extern const wendi_flag wendi_flag_shown_paths, wendi_flag_shown_trace, wendi_flag_layers_file,
    wendi_flag_rooms_file, wendi_flag_storeys, wendi_flag_rooms, wendi_flag_blocker,
    wendi_flag_obstacle, wendi_flag_area_cost, wendi_flag_close_area, wendi_flag_update,
    wendi_flag_resident;

extern const wendi_flag wendi_flag_steps, wendi_flag_squad, wendi_flag_agent_radius,
    wendi_flag_formation, wendi_flag_trace, wendi_flag_step_threads, wendi_flag_crowd,
    wendi_flag_scenario, wendi_flag_avoidance, wendi_flag_wander, wendi_flag_walker_height;

// Those that fill `wendi_arguments.bake`.
extern const wendi_flag wendi_flag_voxel, wendi_flag_radii, wendi_flag_up, wendi_flag_scale,
    wendi_flag_unit, wendi_flag_bounds, wendi_flag_seed_point, wendi_flag_bake_fly,
    wendi_flag_bake_walk, wendi_flag_surface, wendi_flag_height, wendi_flag_step, wendi_flag_slope,
    wendi_flag_cell, wendi_flag_close_seams, wendi_flag_keep_seams, wendi_flag_layers,
    wendi_flag_layer_weights, wendi_flag_no_reduction, wendi_flag_effort, wendi_flag_layer_seed,
    wendi_flag_time_limit, wendi_flag_graph, wendi_flag_tile, wendi_flag_max_radius;

// By the values of `wend_fly_options.method`, up to a NULL.
extern const char* const wendi_flier_methods[];
#define WENDI_METHOD_NAMES                                                                         \
    "fast, octree, theta or grid for fliers; corridor, medial, " WENDI_GRAPH_NAMES " for walkers"

// For parsers: the error for `text` that is not `wanted`.
wend_status wendi_flag_bad_value(const wendi_flag* flag, const char* wanted, const char* text,
                                 wend_error* error);

// For parsers: whether `text` is exactly `count` numbers with commas between. NaN is one.
bool wendi_flag_read_numbers(const char* text, size_t count, double* numbers);

// They store true, a float of 0 or more, a uint64_t, and one more than the place of a choice.
wendi_flag_parser wendi_flag_parse_switch, wendi_flag_parse_length, wendi_flag_parse_seed,
    wendi_flag_parse_choice;

#endif
