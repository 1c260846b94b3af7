// WendNavigation's queries. Points come and go in world space. An answer such as "unreachable" is
// only a status; a call that could never work is also an error.
#include <math.h>

#include "navigation.h"

typedef struct query {
    navigation* owner;
    const wend_level* level;
    wend_vec3 from, to;
    wend_filter filter;
    wend_fly_options fly;
    wend_walk_options walk;
    bool is_searched;
} query;

typedef enum medium { AIR, GROUND } medium;

// The arguments are a point, a point or a distance, and a radius.
static bool begin(query* q, instance* base, godot_variant** arguments, medium where, float radius) {
    navigation* self = (navigation*)base;
    const char* refusal = prepare_navigation(self);
    if (!refusal) refusal = where == AIR ? check_flight(self, 0) : check_ground(self);
    if (refusal) return fail(base, WEND_NOT_BAKED, "%s", refusal), false;
    refusal = where == AIR ? check_flight(self, radius) : NULL;
    if (where == GROUND && radius > self->loaded->world.max_walker_radius)
        refusal = "the radius is too large for this level";
    if (radius < 0) refusal = "the radius must not be negative";
    if (refusal) return fail(base, WEND_BAD_RADIUS, "%s", refusal), false;
    bool has_distance = type_of(arguments[1]) != GODOT_VARIANT_TYPE_VECTOR3;
    if (has_distance && as_real(arguments[1]) < 0)
        return fail(base, WEND_BAD_ARGUMENT, "max_distance must not be negative"), false;
    *q = (query){.owner = self,
                 .level = self->loaded->level,
                 .from = point_in(&self->frame, as_point(arguments[0])),
                 .to = point_in(&self->frame, as_point(arguments[1])),
                 .filter = {sizeof q->filter, .keep_in_areas = 1u << self->query_keep_in_area},
                 .fly = {.struct_size = sizeof q->fly,
                         .flags = (self->query_allow_partial ? WEND_FLY_ALLOW_PARTIAL : 0u) |
                                  (self->query_above_ground ? WEND_FLY_ABOVE_GROUND : 0u),
                         .radius = radius,
                         .snap = self->query_snap,
                         .filter = &q->filter,
                         .overlay = self->overlay,
                         .margin = self->query_margin,
                         .min_altitude = self->query_min_altitude,
                         .max_altitude = self->query_max_altitude},
                 .walk = {.struct_size = sizeof q->walk,
                          .flags = self->query_allow_partial ? WEND_WALK_ALLOW_PARTIAL : 0,
                          .radius = radius,
                          .clearance = self->query_clearance,
                          .height = self->query_height,
                          .snap = self->query_snap,
                          .overlay = self->overlay}};
    return true;
}

static bool begin_search(query* q, instance* base, godot_variant** arguments, medium where) {
    if (!begin(q, base, arguments, where, as_real(arguments[2]))) return false;
    navigation* self = q->owner;
    uint32_t nodes = self->query_max_nodes;
    if (nodes > 0 && nodes < 16) nodes = 16;
    wend_fly_context_def fly = {.struct_size = sizeof fly, .max_nodes = nodes};
    wend_walk_context_def walk = {.struct_size = sizeof walk, .max_nodes = nodes};
    wend_error error;
    wend_status status = WEND_OK;
    if (where == AIR && !self->fly_context)
        status = wend_host_create_fly_context(&godot.host, &fly, &self->fly_context, &error);
    if (where == GROUND && !self->walk_context)
        status = wend_host_create_walk_context(&godot.host, &walk, &self->walk_context, &error);
    return status == WEND_OK || fail(base, status, "query_max_nodes: %s", error.message);
}

// Returns whether the status is WEND_OK.
static bool end(const query* q, wend_status status) {
    instance* self = &q->owner->base;
    self->status = status;
    if (status == WEND_OUT_OF_NODES)
        warn(self, "the search ran out of nodes; raise query_max_nodes");
    if (status == WEND_BAD_ARGUMENT && (q->fly.min_altitude != 0 || q->fly.max_altitude != 0))
        fail(self, status,
             "an argument is out of range, or query_max_altitude is not 3 voxels above "
             "query_min_altitude");
    else if (status == WEND_BAD_ARGUMENT || status == WEND_BAD_RADIUS)
        fail(self, status, "an argument is out of range (%s)", wend_status_name(status));
    if (status == WEND_BAD_HEIGHT)
        fail(
            self, status,
            "query_height is above any that was baked; add it to the level's ground_other_heights");
    return status == WEND_OK;
}

static godot_variant end_with_point(const query* q, wend_status status, const wend_vec3* point) {
    return end(q, status) ? from_point(point_out(&q->owner->frame, *point)) : from_nothing();
}

// Empty if the way is clear, as Godot's own `intersect_ray` is.
static godot_variant end_with_hit(const query* q, wend_status status, wend_vec3 point,
                                  wend_vec3 normal) {
    if (end(q, status)) return empty_value(GODOT_VARIANT_TYPE_DICTIONARY);
    // A sweep that cannot even start must not look like a clear one.
    if (status != WEND_BLOCKED) point = q->from, normal = (wend_vec3){0};
    godot_dictionary hit;
    godot.core->godot_dictionary_new(&hit);
    set_entry(&hit, "position", from_point(point_out(&q->owner->frame, point)));
    set_entry(&hit, "normal", from_point(direction_out(&q->owner->frame, normal)));
    return from_dictionary(&hit);
}

static wend_status search_air(void* source, wend_path* path) {
    query* q = source;
    if (q->is_searched) return wend_fly_resume(q->level, q->owner->fly_context, 0, path);
    q->is_searched = true;
    return wend_fly_find_path(q->level, q->owner->fly_context, q->from, q->to, &q->fly, path);
}

static wend_status search_ground(void* source, wend_path* path) {
    query* q = source;
    if (q->is_searched) return wend_walk_resume(q->level, q->owner->walk_context, 0, path);
    q->is_searched = true;
    return wend_walk_find_path(q->level, q->owner->walk_context, q->from, q->to, &q->walk, path);
}

static godot_variant get_path(instance* self, godot_variant** arguments, medium where) {
    float* cost = &((navigation*)self)->path_cost;
    *cost = INFINITY;
    query q;
    if (!begin_search(&q, self, arguments, where)) return from_nothing();
    wend_status status;
    godot_variant path =
        read_path(q.owner, where == AIR ? search_air : search_ground, &q, &status, cost);
    end(&q, status);
    return path;
}

static godot_variant get_flight_path(instance* self, godot_variant** arguments) {
    return get_path(self, arguments, AIR);
}

static godot_variant get_ground_path(instance* self, godot_variant** arguments) {
    return get_path(self, arguments, GROUND);
}

static godot_variant get_path_cost(instance* self, godot_variant** arguments) {
    (void)arguments;
    return from_real(((navigation*)self)->path_cost);
}

static godot_variant can_fly(instance* self, godot_variant** arguments) {
    query q;
    return from_bool(
        begin_search(&q, self, arguments, AIR) &&
        end(&q, wend_fly_reachable(q.level, q.owner->fly_context, q.from, q.to, &q.fly)));
}

static godot_variant can_walk(instance* self, godot_variant** arguments) {
    query q;
    return from_bool(
        begin_search(&q, self, arguments, GROUND) &&
        end(&q, wend_walk_reachable(q.level, q.owner->walk_context, q.from, q.to, &q.walk)));
}

static godot_variant sweep_flight(instance* self, godot_variant** arguments) {
    query q;
    float radius = as_real(arguments[2]);
    // A sweep takes any radius, baked or not.
    if (!begin(&q, self, arguments, AIR, fminf(radius, 0))) return from_nothing();
    q.fly.radius = radius;
    wend_fly_hit hit = {.struct_size = sizeof hit};
    wend_status status = wend_fly_raycast(q.level, q.from, q.to, &q.fly, &hit);
    return end_with_hit(&q, status, hit.point, hit.normal);
}

static godot_variant sweep_ground(instance* self, godot_variant** arguments) {
    query q;
    if (!begin(&q, self, arguments, GROUND, as_real(arguments[2]))) return from_nothing();
    wend_walk_hit hit = {.struct_size = sizeof hit};
    wend_status status = wend_walk_raycast(q.level, q.from, q.to, &q.walk, &hit);
    return end_with_hit(&q, status, hit.point, hit.normal);
}

static godot_variant slide_on_ground(instance* self, godot_variant** arguments) {
    query q;
    if (!begin(&q, self, arguments, GROUND, as_real(arguments[2]))) return copy_of(arguments[0]);
    wend_walk_hit hit = {.struct_size = sizeof hit};
    wend_status status = wend_walk_move(q.level, q.from, q.to, &q.walk, &hit);
    if (!end(&q, status) && status != WEND_BLOCKED) return copy_of(arguments[0]);
    return from_point(point_out(&q.owner->frame, hit.point));
}

static godot_variant get_closest_flight_point(instance* self, godot_variant** arguments) {
    query q;
    if (!begin(&q, self, arguments, AIR, as_real(arguments[2]))) return from_nothing();
    wend_vec3 point;
    return end_with_point(
        &q, wend_fly_nearest_free(q.level, q.from, as_real(arguments[1]), &q.fly, &point), &point);
}

static godot_variant get_closest_ground_point(instance* self, godot_variant** arguments) {
    query q;
    if (!begin(&q, self, arguments, GROUND, 0)) return from_nothing();
    wend_floor_point found = {.struct_size = sizeof found};
    return end_with_point(
        &q, wend_walk_nearest_floor(q.level, q.from, as_real(arguments[1]), &found), &found.point);
}

static godot_variant get_closest_free_ground_point(instance* self, godot_variant** arguments) {
    query q;
    if (!begin(&q, self, arguments, GROUND, as_real(arguments[2]))) return from_nothing();
    wend_floor_point found = {.struct_size = sizeof found};
    wend_status status =
        wend_walk_nearest_free(q.level, q.from, as_real(arguments[1]), &q.walk, &found);
    return end_with_point(&q, status, &found.point);
}

static godot_variant get_random_flight_point(instance* self, godot_variant** arguments) {
    query q;
    if (!begin(&q, self, arguments, AIR, as_real(arguments[2]))) return from_nothing();
    wend_vec3 point;
    wend_status status = wend_fly_random_point(q.level, q.from, as_real(arguments[1]), &q.fly,
                                               &q.owner->seed, &point);
    return end_with_point(&q, status, &point);
}

static godot_variant get_random_ground_point(instance* self, godot_variant** arguments) {
    query q;
    if (!begin(&q, self, arguments, GROUND, as_real(arguments[2]))) return from_nothing();
    wend_floor_point found = {.struct_size = sizeof found};
    wend_status status = wend_walk_random_point(q.level, q.from, as_real(arguments[1]), &q.walk,
                                                &q.owner->seed, &found);
    return end_with_point(&q, status, &found.point);
}

static godot_variant set_seed(instance* self, godot_variant** arguments) {
    ((navigation*)self)->seed = godot.core->godot_variant_as_uint(arguments[0]);
    return from_nothing();
}

#define BETWEEN(name, result)                                                                      \
    {                                                                                              \
#name, name, GODOT_VARIANT_TYPE_##result, {                                                \
            ARGUMENT(from, VECTOR3), ARGUMENT(to, VECTOR3), ARGUMENT(radius, REAL)                 \
        }                                                                                          \
    }
#define AROUND(name, ...)                                                                          \
    {                                                                                              \
#name, name, GODOT_VARIANT_TYPE_NIL, {                                                     \
            ARGUMENT(point, VECTOR3), __VA_ARGS__                                                  \
        }                                                                                          \
    }

const method_info query_methods[] = {
    BETWEEN(get_flight_path, POOL_VECTOR3_ARRAY),
    BETWEEN(get_ground_path, POOL_VECTOR3_ARRAY),
    {"get_path_cost", get_path_cost, GODOT_VARIANT_TYPE_REAL, {{0}}},
    BETWEEN(can_fly, BOOL),
    BETWEEN(can_walk, BOOL),
    BETWEEN(sweep_flight, NIL),
    BETWEEN(sweep_ground, NIL),
    BETWEEN(slide_on_ground, NIL),
    AROUND(get_closest_flight_point, ARGUMENT(max_distance, REAL), ARGUMENT(radius, REAL)),
    AROUND(get_closest_ground_point, ARGUMENT(max_distance, REAL)),
    AROUND(get_closest_free_ground_point, ARGUMENT(max_distance, REAL), ARGUMENT(radius, REAL)),
    AROUND(get_random_flight_point, ARGUMENT(max_distance, REAL), ARGUMENT(radius, REAL)),
    AROUND(get_random_ground_point, ARGUMENT(max_distance, REAL), ARGUMENT(radius, REAL)),
    {"set_seed", set_seed, GODOT_VARIANT_TYPE_NIL, {ARGUMENT(seed, INT)}},
    {0}};
