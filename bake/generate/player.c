#include "bake/generate/player.h"

#include "bake/generate/scenario_rows.h"
#include "bake/generate/streamed_path.h"
#include "bake/import/tile_file.h"
#include "bake/import/trips.h"
#include "platform/bits.h"
#include "platform/error.h"
#include "platform/random.h"

#include <stdlib.h>
#include <string.h>

enum { VOTERS = 32, CHOICES = 12, GOAL_TRIES = 16 };

// In times its size.
#define WALL_REACH 12.0
#define USUAL_LEG 120.0
// It never flies slower than this share of its top speed, and regains all of that in half a second.
#define SLOWEST 0.25
#define AGILITY 2.0

static wendi_exact exact_of(wend_vec3 point) {
    return (wendi_exact){{point.x, point.y, point.z}};
}

static wend_vec3 rounded(wendi_exact point) {
    return (wend_vec3){(float)point.at[0], (float)point.at[1], (float)point.at[2]};
}

wend_vec3 wendi_player_position(const wendi_player* player) {
    return rounded(player->position);
}

// The share of 26 directions in which a wall is near.
static float tightness_at(const wendi_player* player, wend_vec3 place) {
    uint32_t hits = 0;
    for (int32_t i = 0; i < 27; i++) {
        const int32_t steps[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        wendi_exact direction = wendi_exact_unit((wendi_exact){{steps[0], steps[1], steps[2]}});
        wendi_exact end = wendi_exact_step(exact_of(place), direction, WALL_REACH * player->size);
        hits += wend_fly_raycast(player->finder.level, place, rounded(end), NULL, NULL) != WEND_OK;
    }
    return (float)hits / 26;
}

// Where a tile is not loaded, the gates' word is taken.
static bool are_joined(const wendi_player* player, wend_vec3 a, wend_vec3 b) {
    wend_fly_options options = player->finder.flier;
    options.overlay = NULL;
    wend_status status =
        wend_fly_reachable(player->finder.level, player->finder.fly_context, a, b, &options);
    return status == WEND_OK || status == WEND_NOT_LOADED;
}

static wend_status load_round(const wendi_player* player, wend_vec3 place, double sizes,
                              wend_error* error) {
    return wendi_tile_file_load_round(&player->baked, place, (float)(sizes * player->size), error);
}

// Starts in the component that most of the trips are in, and keeps their places there.
static wend_status choose_haunts(wendi_player* player, const wendi_trips* trips,
                                 wend_error* error) {
    size_t most = 0;
    for (size_t i = 0; i < trips->count && i < VOTERS; i++) {
        size_t votes = 0;
        WENDI_TRY(load_round(player, trips->items[i].start, 0, error));
        for (size_t k = 0; k < trips->count; k++)
            votes += are_joined(player, trips->items[i].start, trips->items[k].start);
        if (votes > most) player->position = exact_of(trips->items[i].start);
        most = votes > most ? votes : most;
    }
    for (size_t i = 0; i < 2 * trips->count; i++) {
        wend_vec3 place = i & 1 ? trips->items[i / 2].goal : trips->items[i / 2].start;
        WENDI_TRY(load_round(player, place, WALL_REACH, error));
        if (!are_joined(player, wendi_player_position(player), place)) continue;
        player->tightness[player->haunt_count] = tightness_at(player, place);
        player->haunts[player->haunt_count++] = place;
    }
    return WEND_OK;
}

// For a level with no obstacles to keep near.
static wend_status choose_open_haunts(wendi_player* player, wend_error* error) {
    const wend_level_info* info = &player->baked.info;
    wend_vec3 middle =
        rounded(wendi_exact_lerp(exact_of(info->bounds_min), exact_of(info->bounds_max), 0.5));
    WENDI_TRY(load_round(player, middle, USUAL_LEG, error));
    while (player->haunt_count < WENDI_PLAYER_HAUNTS &&
           wend_fly_random_point(player->finder.level, middle, INFINITY, &player->finder.flier,
                                 &player->seed, &player->haunts[player->haunt_count]) == WEND_OK)
        player->haunt_count++;
    player->position = exact_of(player->haunts[0]);
    return WEND_OK;
}

wend_status wendi_player_init(wendi_player* player, const wendi_baked_level* baked,
                              const wend_fly_options* options, float top_speed, uint64_t seed,
                              wend_error* error) {
    memset(player, 0, sizeof *player);
    player->baked = *baked;
    player->top_speed = top_speed;
    player->size = wendi_max_f64(options->radius, baked->info.voxel_size);
    player->seed = seed;
    WENDI_TRY(wendi_path_finder_create(baked->level, options, 1 << 16, &player->finder, error));
    if (baked->info.blocked_voxels == 0) WENDI_TRY(choose_open_haunts(player, error));
    if (player->haunt_count > 0) return WEND_OK;
    wendi_scenario_def def = {
        .row_count = WENDI_PLAYER_HAUNTS / 2, .seed = seed, .radius = options->radius};
    wendi_scenario scenario;
    uint64_t abandoned = 0;
    WENDI_TRY(wendi_scenario_generate(baked, &def, &scenario, &abandoned, error));
    wendi_trips trips = {0};
    wend_status status = wendi_trips_of_voxels(&scenario, &baked->info, &trips, error);
    wendi_scenario_free(&scenario);
    if (status == WEND_OK) status = choose_haunts(player, &trips, error);
    free(trips.items);
    if (status != WEND_OK || player->haunt_count > 0) return status;
    return WENDI_FAIL(error, WEND_BAD_INPUT, "the level has no room for a flier of radius %g",
                      (double)options->radius);
}

static wend_vec3 choose_goal(wendi_player* player) {
    wend_vec3 goal = wendi_player_position(player);
    double usual = USUAL_LEG * player->size, best = -INFINITY;
    if (player->legs++ & 1) {
        wend_fly_random_point(player->finder.level, goal, (float)usual, &player->finder.flier,
                              &player->seed, &goal);
        return goal;
    }
    for (uint32_t i = 0; i < CHOICES; i++) {
        uint32_t haunt = wendi_random_below(&player->seed, player->haunt_count);
        double distance = wendi_exact_distance(player->position, exact_of(player->haunts[haunt]));
        double worth = player->tightness[haunt] - fabs(distance - usual) / usual / 4;
        if (worth > best) goal = player->haunts[haunt];
        best = wendi_max_f64(best, worth);
    }
    return goal;
}

// A leg whose tiles do not all fit at once keeps its corners.
static bool take_leg(wendi_player* player) {
    const wendi_path_finder* finder = &player->finder;
    wend_path smooth = {.struct_size = sizeof smooth,
                        .point_capacity = WENDI_PLAYER_POINTS,
                        .points = player->points};
    wend_status status =
        wend_fly_smooth_path(finder->level, &finder->path, &finder->flier, &smooth);
    if (status == WEND_NOT_LOADED) {
        smooth.point_count = wendi_min_u32(finder->path.point_count, WENDI_PLAYER_POINTS);
        memcpy(player->points, finder->path.points, smooth.point_count * sizeof *player->points);
    } else if (status != WEND_OK) {
        return false;
    }
    player->point_count = smooth.point_count;
    return true;
}

// It has no points if it finds none.
static wend_status find_next_leg(wendi_player* player, wend_error* error) {
    wendi_path_finder* finder = &player->finder;
    wend_vec3 start = wendi_player_position(player);
    player->point_count = player->next_point = 0;
    for (uint32_t i = 0; i < GOAL_TRIES; i++) {
        WENDI_TRY(load_round(player, start, USUAL_LEG, error));
        wend_error cause = {0};
        wend_status status =
            wendi_find_streamed_path(&player->baked, finder, start, choose_goal(player), &cause);
        if (cause.status != WEND_OK) return WENDI_FAIL(error, cause.status, "%s", cause.message);
        if (status == WEND_OK && finder->path.length >= player->size && take_leg(player)) break;
    }
    return WEND_OK;
}

// It slows for the bends within half a second, and for the end of its leg.
static double speed_allowed(const wendi_player* player) {
    wendi_exact from = player->position, heading = {{0, 0, 0}};
    double least_cosine = 1, left = player->top_speed / 2;
    for (uint32_t i = player->next_point; i < player->point_count && left > 0; i++) {
        wendi_exact step = wendi_exact_sub(exact_of(player->points[i]), from);
        if (wendi_exact_length(step) == 0) continue;
        if (wendi_exact_length(heading) == 0) heading = wendi_exact_unit(step);
        least_cosine =
            wendi_min_f64(least_cosine, wendi_exact_dot(heading, wendi_exact_unit(step)));
        left -= wendi_exact_length(step);
        from = exact_of(player->points[i]);
    }
    return player->top_speed * wendi_max_f64(left > 0 ? 0 : least_cosine, SLOWEST);
}

wend_status wendi_player_fly(wendi_player* player, double seconds, wend_error* error) {
    double change = AGILITY * player->top_speed * seconds;
    player->speed =
        wendi_max_f64(wendi_min_f64(speed_allowed(player), player->speed + change),
                      wendi_max_f64(player->speed - change, SLOWEST * player->top_speed));
    for (double left = player->speed * seconds; left > 0;) {
        if (player->next_point == player->point_count) WENDI_TRY(find_next_leg(player, error));
        if (player->point_count == 0) break;
        wendi_exact next = exact_of(player->points[player->next_point]);
        double gap = wendi_exact_distance(player->position, next);
        player->position =
            gap <= left ? next : wendi_exact_lerp(player->position, next, left / gap);
        player->next_point += gap <= left;
        left -= gap;
    }
    return WEND_OK;
}
