#include "bake/import/declarations.h"

#include "bake/core/soup.h"
#include "runtime/format/level.h"

#include <math.h>
#include <stdio.h>

// In metres: a level or a walker outside these plainly has another unit than its file says.
#define LEAST_LEVEL 2.5
#define MOST_LEVEL 20000.0
#define LEAST_WALKER 0.05
#define MOST_WALKER 50.0

#define UNIT_ADVICE "give --unit METRES for the real one, or --scale to convert it"

#define WARN(input, ...)                                                                           \
    do {                                                                                           \
        char message[2 * sizeof(wend_error)];                                                      \
        snprintf(message, sizeof message, __VA_ARGS__);                                            \
        if ((input)->overrides->warning)                                                           \
            (input)->overrides->warning(message, (input)->overrides->warning_user);                \
    } while (0)

static const wendi_mesh_file* file_at(const wendi_bake_input* input, size_t entry) {
    return &input->files[input->level.meshes[entry].first];
}

// Which of +y and +z a mesh's declared up is within 45 degrees of, once it is placed; or 0.
static uint32_t placed_up(const wendi_bake_input* input, size_t entry) {
    size_t own = file_at(input, entry)->up_axis;
    const double* up = input->level.meshes[entry].transform.m + own;
    if (own == 0) return 0;
    return up[4] > hypot(up[0], up[8]) ? 1 : up[8] > hypot(up[0], up[4]) ? 2 : 0;
}

// `entry` is the first mesh that declares an axis. A mesh that is tipped over may be a fallen prop,
// so only a level that is turned as a whole turns its up.
static uint32_t choose_up(const wendi_bake_input* input, size_t entry) {
    const wendi_level_file* level = &input->level;
    uint32_t declared = file_at(input, entry)->up_axis, placed = placed_up(input, entry);
    bool is_agreed = placed && !level->box_count && !level->footprint.ring_count;
    size_t doubted = placed == declared ? SIZE_MAX : entry;
    for (size_t i = 0; i < level->mesh_count; i++) {
        uint32_t own = placed_up(input, i);
        is_agreed &= own == placed;
        if (own && own == file_at(input, i)->up_axis && own != declared) doubted = i;
    }
    if (is_agreed) return placed;
    if (doubted != SIZE_MAX)
        WARN(input, "%s is taken as up, but %s stands otherwise; turn it, or give --up",
             wendi_up_axis_names[declared - 1], level->meshes[doubted].path);
    return declared;
}

wend_status wendi_settle_up_axis(wendi_bake_input* input, wend_error* error) {
    wendi_bake_settings* settings = &input->settings;
    for (size_t i = 0; !settings->up_axis && i < input->level.mesh_count; i++) {
        const wendi_mesh_file* file = file_at(input, i);
        if (file->up_axis) settings->up_axis = choose_up(input, i);
        if (!file->other_up) continue;
        wend_error cause;
        wendi_describe(&cause, WEND_BAD_INPUT,
                       "%s declares %s, and up must be +y or +z; place it with a \"rotation\" in a "
                       "level file, and give --up",
                       input->level.meshes[i].path, file->other_up);
        if ((settings->modes.walk || settings->modes.surface) && !input->is_ground_optional)
            return WENDI_FAIL(error, WEND_BAD_INPUT, "%s", cause.message);
        WARN(input, "baked for fliers only, with y up: %s", cause.message);
        settings->modes = (wendi_modes){.fly = true};
        input->is_ground_optional = false;
        break;
    }
    if (!settings->up_axis) settings->up_axis = 1;
    return WEND_OK;
}

static bool is_near(double a, double b) {
    return fabs(a - b) <= 1e-4 * b;
}

static double size_at(const wendi_bake_input* input, size_t entry) {
    const double* m = input->level.meshes[entry].transform.m;
    return hypot(hypot(m[0], m[4]), m[8]);
}

// 0 if the mesh declares none, or its placement resizes it to anything but metres.
static double unit_at(const wendi_bake_input* input, size_t entry) {
    double unit = file_at(input, entry)->unit, size = size_at(input, entry);
    if (!wendi_is_unit(unit)) return 0;
    if (is_near(size, unit)) return 1;
    return is_near(size, 1) ? unit : 0;
}

static double longest_side(const wendi_bake_input* input) {
    wendi_bounds bounds = wendi_no_bounds();
    wendi_exact at;
    for (size_t entry = 0; entry < input->level.mesh_count; entry++) {
        const wendi_mesh_file* file = file_at(input, entry);
        for (uint32_t i = 0; i < 8; i++) {
            double corner[3];
            for (uint32_t axis = 0; axis < 3; axis++)
                corner[axis] = (i >> axis & 1 ? file->high : file->low).at[axis];
            wendi_transform_point(&input->level.meshes[entry].transform, corner, at.at);
            wendi_bounds_add(&bounds, at);
        }
    }
    for (size_t i = 0; i < 2 * input->level.box_count; i++) {
        const wendi_placed_box* box = &input->level.boxes[i / 2];
        wendi_transform_point(&box->transform, i % 2 ? box->corners.max : box->corners.min, at.at);
        wendi_bounds_add(&bounds, at);
    }
    return wendi_longest_side(bounds);
}

// Exporters often leave their default unit on numbers that are metres.
static double believe(const wendi_bake_input* input, const char* path, double unit) {
    if (!wendi_is_unit(unit)) {
        WARN(input,
             "%s declares a unit of %g m, which no level can have, so it is taken as 1 "
             "m; " UNIT_ADVICE,
             path, unit);
        return 1;
    }
    const wendi_heights* heights = &input->settings.walk.heights;
    bool has_height = heights->count > 0;
    double metres = unit * (has_height ? heights->items[0] : longest_side(input));
    bool is_small = metres < (has_height ? LEAST_WALKER : LEAST_LEVEL);
    bool is_large = metres > (has_height ? MOST_WALKER : MOST_LEVEL);
    if (!is_small && !is_large) return unit;
    bool are_metres_likelier = is_small ? unit < 1 : unit > 1;
    WARN(input, "%s declares a unit of %g m, which would make the %s %.3g m %s%s; " UNIT_ADVICE,
         path, unit, has_height ? "walker" : "level", metres, has_height ? "tall" : "long",
         are_metres_likelier ? ", so it is taken as 1 m" : "");
    return are_metres_likelier ? 1 : unit;
}

void wendi_settle_unit(wendi_bake_input* input) {
    wendi_bake_settings* settings = &input->settings;
    const char* path = NULL;
    double unit = 1;
    for (size_t i = 0; settings->unit == 0 && i < input->level.mesh_count; i++) {
        double own = unit_at(input, i);
        if (own == 0 || (path && is_near(own, unit))) continue;
        if (path) {
            WARN(input,
                 "%s declares a unit of %g m, and %s one of %g m; give one of them a \"scale\", as "
                 "meshes are not resized to agree",
                 path, unit, input->level.meshes[i].path, own);
            break;
        }
        path = input->level.meshes[i].path;
        unit = own;
    }
    // Failing those, a resized mesh keeps its unit, unless that brings it nearer to metres.
    for (size_t i = 0; !path && settings->unit == 0 && i < input->level.mesh_count; i++) {
        double own = file_at(input, i)->unit, size = size_at(input, i);
        if (own == 0 || fabs(log(size / own)) <= fabs(log(size))) continue;
        path = input->level.meshes[i].path;
        unit = own;
    }
    if (path && settings->scale == 0) settings->unit = believe(input, path, unit);
    if (path && settings->scale != 0 && unit != 1 && !is_near(settings->scale, unit))
        WARN(input,
             "%s declares a unit of %g m, but a scale of %g is taken to give metres; give --unit "
             "METRES if it does not",
             path, unit, settings->scale);
    if (settings->unit == 0) settings->unit = 1;
}
