#include "perf/worst/climb.h"

#include <math.h>
#include <time.h>

#include "platform/random.h"

enum { WORK, TIME, MEASURES };
enum { FREE_POINTS = 1000, LEAST_CHARGE = 50, SAMPLING_SHARE = 4, STEP_OCTAVES = 10 };
enum { SWAP, BORROW, RESAMPLE, MOVE_KINDS = 12 };

typedef struct climber {
    wendi_trip trip;
    double score;
} climber;

typedef struct expedition {
    const wend_level_info* info;
    wendi_path_finder* finder;
    const wendi_trips* samples;
    climber climbers[CLIMBERS]; // Climber i goes by measure i % MEASURES.
    climb_result result;
    uint64_t seed, spent;
} expedition;

uint32_t point_allowance(const wendi_path_finder* finder) {
    return finder->path.point_count > FREE_POINTS ? finder->path.point_count - FREE_POINTS : 0;
}

void voxel_of(const wend_level_info* info, wend_vec3 point, int32_t voxel[3]) {
    const float offsets[3] = {point.x - info->bounds_min.x, point.y - info->bounds_min.y,
                              point.z - info->bounds_min.z};
    for (size_t i = 0; i < 3; i++)
        voxel[i] = (int32_t)fminf(fmaxf(offsets[i] / info->voxel_size, 0),
                                  (float)info->voxel_counts[i] - 1);
}

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// The query's cost over what the target allows it.
static double run(expedition* all, const wendi_trip* trip, size_t measure) {
    double began = thread_seconds();
    wend_status status = wendi_path_finder_find(all->finder, trip->start, trip->goal);
    double cost = measure == TIME ? thread_seconds() - began : all->finder->path.work;
    all->spent += all->finder->path.work + LEAST_CHARGE;
    all->result.tries++;
    all->result.gave_up += status == WEND_OUT_OF_BUDGET || status == WEND_OUT_OF_NODES;
    return cost / (FREE_POINTS + point_allowance(all->finder));
}

static void offer(expedition* all, climber* to, wendi_trip trip, size_t measure) {
    double score = run(all, &trip, measure);
    // One long time may be an interrupt's.
    if (measure == TIME && score > to->score) score = fmin(score, run(all, &trip, measure));
    if (score > to->score) *to = (climber){trip, score};
}

static climber* lowest(expedition* all, size_t measure) {
    climber* found = &all->climbers[measure];
    for (size_t i = measure; i < CLIMBERS; i += MEASURES)
        if (all->climbers[i].score < found->score) found = &all->climbers[i];
    return found;
}

// A place near `point` where the agent may fit. A flier's is a voxel's centre, as in a scenario.
static wend_vec3 settle(const expedition* all, wend_vec3 point, float reach) {
    const wendi_path_finder* finder = all->finder;
    if (finder->walk_context) {
        wend_floor_point floor = {.struct_size = sizeof floor};
        wend_status status =
            wend_walk_nearest_free(finder->level, point, 2 * reach, &finder->walker, &floor);
        return status == WEND_OK ? floor.point : point;
    }
    int32_t voxel[3];
    voxel_of(all->info, point, voxel);
    return wendi_row_end(all->info, voxel);
}

// Steps are of every scale, as the cost is rough at every scale.
static wend_vec3 step_from(expedition* all, wend_vec3 point) {
    wend_vec3 low = all->info->bounds_min, high = all->info->bounds_max;
    float size = fmaxf(high.x - low.x, fmaxf(high.y - low.y, high.z - low.z));
    float reach = size * exp2f(-STEP_OCTAVES * wendi_random_unit(&all->seed));
    point.x += fminf(reach, high.x - low.x) * (wendi_random_unit(&all->seed) - 0.5F);
    point.y += fminf(reach, high.y - low.y) * (wendi_random_unit(&all->seed) - 0.5F);
    point.z += fminf(reach, high.z - low.z) * (wendi_random_unit(&all->seed) - 0.5F);
    return settle(all, point, reach);
}

static wendi_trip vary(expedition* all, wendi_trip trip) {
    uint32_t kind = wendi_random_below(&all->seed, MOVE_KINDS);
    if (kind == SWAP) return (wendi_trip){trip.goal, trip.start, 0};
    wendi_trip other =
        kind == BORROW
            ? all->climbers[wendi_random_below(&all->seed, CLIMBERS)].trip
            : all->samples->items[wendi_random_below(&all->seed, (uint32_t)all->samples->count)];
    bool moves_start = wendi_random_below(&all->seed, 2);
    wend_vec3* end = moves_start ? &trip.start : &trip.goal;
    *end = kind > RESAMPLE ? step_from(all, *end) : moves_start ? other.start : other.goal;
    return trip;
}

climb_result climb(const wendi_baked_level* baked, wendi_path_finder* finder,
                   const wendi_trips* samples, uint64_t work) {
    expedition all = {.info = &baked->info, .finder = finder, .samples = samples, .seed = 1};
    for (size_t i = 0; i < CLIMBERS; i++) all.climbers[i].trip = samples->items[0];
    for (size_t i = 0; i < samples->count && all.spent < work / SAMPLING_SHARE; i++)
        offer(&all, lowest(&all, i % MEASURES), samples->items[i], i % MEASURES);
    for (size_t i = 0; all.spent < work; i = (i + 1) % CLIMBERS)
        offer(&all, &all.climbers[i], vary(&all, all.climbers[i].trip), i % MEASURES);
    for (size_t i = 0; i < CLIMBERS; i++) all.result.worst[i] = all.climbers[i].trip;
    return all.result;
}
