#include "bake/cli/common/report.h"

#include "bake/graphs/names.h"
#include "runtime/format/level.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wend/world.h>

// As many digits as a double always keeps, so that 0.1 prints as 0.1.
enum { DIGITS = DBL_DIG };

void wendi_report_count(json_t* report, const char* key, uint64_t count) {
    json_object_set_new(report, key, json_integer((json_int_t)count));
}

void wendi_report_real(json_t* report, const char* key, double value, int32_t decimals) {
    char digits[DBL_MAX_10_EXP + 32];
    snprintf(digits, sizeof digits, "%.*f", decimals, value);
    json_object_set_new(report, key, json_real(strtod(digits, NULL)));
}

// JSON must be UTF-8, which a file's name need not be.
static json_t* ascii_string(const char* text) {
    char ascii[sizeof(wend_error)];
    snprintf(ascii, sizeof ascii, "%s", text);
    for (char* at = ascii; *at; at++)
        if ((uint8_t)*at > '~') *at = '?';
    return json_string(ascii);
}

void wendi_report_text(json_t* report, const char* key, const char* text) {
    json_t* string = json_string(text);
    json_object_set_new(report, key, string ? string : ascii_string(text));
}

json_t* wendi_json_float(float value) {
    char digits[32];
    for (int32_t count = FLT_DIG; count <= FLT_DECIMAL_DIG; count++) {
        snprintf(digits, sizeof digits, "%.*g", count, (double)value);
        if (strtof(digits, NULL) == value) break;
    }
    return json_real(strtod(digits, NULL));
}

// With all its digits: a corner may pass an obstacle by less than a shorter form would move it.
json_t* wendi_json_point(const wendi_baked_level* baked, wend_vec3 point) {
    double position[3];
    wendi_from_level(baked, point, position);
    return json_pack("[fff]", position[0], position[1], position[2]);
}

void wendi_report_size(json_t* report, const wend_level_info* info) {
    wend_vec3 low = info->bounds_min, high = info->bounds_max;
    const double sides[3] = {high.x - low.x, high.y - low.y, high.z - low.z};
    json_t* size = json_array();
    for (size_t i = 0; i < 3; i++)
        json_array_append_new(size, json_real(round(sides[i] * info->unit_metres * 1e3) / 1e3));
    json_object_set_new(report, "unit_metres", json_real(info->unit_metres));
    json_object_set_new(report, "size_metres", size);
}

void wendi_report_grid(json_t* report, const wend_level_info* info) {
    json_t* radii = json_array();
    for (uint32_t i = 0; i < info->flier_size_count; i++)
        json_array_append_new(radii, wendi_json_float(info->flier_radii[i]));
    json_object_set_new(report, "flier_radii", radii);
    json_object_set_new(report, "voxel_size", wendi_json_float(info->voxel_size));
    json_t* counts = json_array();
    for (size_t i = 0; i < 3; i++)
        json_array_append_new(counts, json_integer(info->voxel_counts[i]));
    json_object_set_new(report, "voxel_counts", counts);
}

void wendi_report_ground(json_t* report, const wend_level_info* info) {
    wendi_report_count(report, "floor_triangles", info->floor_triangles);
    // In a world, each tile has its own.
    if (info->layers > 0) {
        wendi_report_count(report, "layers", info->layers);
        wendi_report_count(report, "connections", info->connections);
    }
    json_t* heights = json_array();
    for (uint32_t i = 0; i < info->walker_height_count; i++)
        json_array_append_new(heights, wendi_json_float(info->walker_heights[i]));
    json_object_set_new(report, "walker_heights", heights);
}

void wendi_report_world(json_t* report, const wendi_baked_level* baked) {
    const wendi_world* world = baked->level->world;
    if (!world) return;
    const wendi_tiling* flight = wendi_flight_tiling(world);
    // Its index does not list the radii that the bake named.
    json_object_del(report, "flier_radii");
    wendi_report_count(report, "tiles", world->record_count);
    if (world->walker_tilings > 0) {
        json_object_set_new(report, "walker_tile_size",
                            wendi_json_float((float)world->tilings->side));
        json_object_set_new(report, "max_walker_radius",
                            wendi_json_float(world->tilings->most_radius));
    }
    if (flight) {
        json_object_set_new(report, "flier_tile_size", wendi_json_float((float)flight->side));
        json_object_set_new(report, "max_flier_radius", wendi_json_float(flight->most_radius));
    }
    uint64_t largest = 0;
    wend_tile_info tile = {.struct_size = sizeof tile};
    for (uint32_t i = 0; wend_world_get_tile(baked->level, i, &tile) == WEND_OK; i++)
        if (tile.room_bytes > largest) largest = tile.room_bytes;
    wendi_report_count(report, "index_bytes", world->index_bytes);
    wendi_report_count(report, "index_resident_bytes", baked->needs.index_bytes);
    wendi_report_count(report, "max_tile_resident_bytes", largest);
}

void wendi_report_graphs(json_t* report, const wend_level* level) {
    for (uint32_t method = 0; method < WENDI_WALK_METHODS; method++) {
        wend_graph_info info = {.struct_size = sizeof info};
        if (wend_walk_get_graph_info(level, method, &info) != WEND_OK) continue;
        json_t* graph = json_object();
        wendi_report_count(graph, "nodes", info.node_count);
        wendi_report_count(graph, "edges", info.edge_count);
        wendi_report_count(graph, "resident_bytes", info.resident_bytes);
        const char* size = wendi_graph_size_name(method);
        if (size) json_object_set_new(graph, size, wendi_json_float(info.size));
        wendi_report_real(graph, "coverage", info.coverage, 6);
        json_object_set_new(report, wendi_walker_methods[method], graph);
    }
}

void wendi_report_bound(json_t* report, double lower_bound, bool is_optimal) {
    if (lower_bound == floor(lower_bound)) {
        wendi_report_count(report, "lower_bound", (uint64_t)lower_bound);
    } else {
        wendi_report_real(report, "lower_bound", lower_bound, 6);
    }
    json_object_set_new(report, "optimal", json_boolean(is_optimal));
}

static void print_scalar(const json_t* value) {
    if (json_is_string(value)) {
        printf(" %s", json_string_value(value));
    } else if (json_is_number(value)) {
        printf(" %.*g", DIGITS, json_number_value(value));
    } else {
        printf(" %s", json_is_true(value) ? "yes" : "no");
    }
}

// A scalar, or an array or object of scalars.
static void print_line(const char* label, int32_t width, json_t* value) {
    printf("%-*s", width, label);
    if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++) print_scalar(json_array_get(value, i));
    } else if (json_is_object(value)) {
        if (json_object_size(value) == 0) printf(" none");
        for (void* at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            printf(" %s", json_object_iter_key(at));
            print_scalar(json_object_iter_value(at));
        }
    } else {
        print_scalar(value);
    }
    printf("\n");
}

static void print_for_people(json_t* report) {
    const char* key = NULL;
    json_t* value = NULL;
    int32_t width = 0;
    json_object_foreach(report, key, value) {
        if ((int32_t)strlen(key) >= width) width = (int32_t)strlen(key) + 1;
    }
    json_object_foreach(report, key, value) {
        bool is_table = json_is_array(json_array_get(value, 0));
        if (!is_table) print_line(key, width, value);
        for (size_t i = 0; is_table && i < json_array_size(value); i++)
            print_line(i == 0 ? key : "", width, json_array_get(value, i));
    }
}

void wendi_report_print(json_t* report, bool as_json) {
    if (!as_json) {
        print_for_people(report);
        return;
    }
    json_dumpf(report, stdout, JSON_REAL_PRECISION(DIGITS));
    printf("\n");
}
