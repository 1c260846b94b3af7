#!/usr/bin/env bash
# The guides' C blocks compile and do what the pages say, and the names in their text exist.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

include=$root/plugin_api/include

# check_page PAGE <GAME: a function of the page that the game does not call fails as unused.
check_page() {
    local page=$root/docs/guide/$1.md name
    awk -v page="$page" '/^```/ { inside = 0 } inside { print }
        /^```c$/ { inside = 1; printf "#line %d \"%s\"\n", NR + 1, page }' "$page" >page.h
    cat prelude.h - >"$1.c"
    "$CC" -std=c17 -pedantic -Wall -Wextra -Wconversion -Wno-unused-parameter -Werror -I "$include" \
        "$1.c" -L "$build/lib" -lwend_plugin -Wl,-rpath,"$build/lib" -ldl -lm -o "$1"
    "./$1" "$build/lib/libwend_plugin.so"
    grep -oE '\b(wend|WEND)_\w+' "$page" | sort -u | while read -r name; do
        grep -qrw "$name" "$include" "$root/cmake" "$root/CMakeLists.txt" || fail "$1 names $name"
    done
}

# A floor of 20 by 20, with a wall 3 high across three quarters of it.
"$wend" bake "$root/plugin_api/examples/game/yard.json" --fly --walk --voxel 0.25 --radius 0.25 \
    -o yard.wend >log

cat >prelude.h <<'END'
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <wend/host.h>
#define OK(call) assert((call) == WEND_OK)
static char yard[1 << 20];
static size_t read_yard(void) { return fread(yard, 1, sizeof yard, fopen("yard.wend", "rb")); }
END

check_page engine <<'END'
static int logs, blocks, loops, zones, open_zones;
static size_t allocated;
static void engine_log(const char* message) { logs += message[0] != 0; }
static void* engine_alloc(void* heap, size_t bytes, size_t alignment) {
    return blocks++, allocated += bytes, aligned_alloc(alignment, (bytes | (alignment - 1)) + 1);
}
static void engine_free(void* heap, void* block) { blocks--, free(block); }
static size_t engine_worker_count(void* scheduler) { return 2; }
static void engine_run_and_wait(void* scheduler, uint32_t count, wend_task_fn* run, void* task) {
    for (loops++; count--;) run(count, count % 2, task);
}
static void engine_begin_zone(const char* name, void* user) { zones++, open_zones++; }
static void engine_end_zone(void* user) { open_zones--; }
#include "page.h"

int main(int argc, char** argv) {
    assert(open_wend(argv[1])->version == WEND_API_VERSION && logs == 0);
    assert(!open_wend("./missing.so") && logs == 1);
    size_t bytes = read_yard();
    assert(!load_level(NULL, yard, bytes / 2) && logs == 2 && blocks == 0);
    wend_level* level = load_level(NULL, yard, bytes);
    assert(level && blocks == 1);

    wend_level_needs needs = {.struct_size = sizeof needs};
    OK(wend_level_measure(yard, bytes, &needs, NULL));
    wend_host host = {.struct_size = sizeof host, .allocator = {allocate, release, NULL}};
    wend_crowd_def def = {.struct_size = sizeof def, .max_agents = 300};
    wend_fly_context* flier;
    wend_walk_context* walker;
    wend_overlay* overlay;
    wend_squad* squad;
    wend_crowd* crowd;
    allocated = 0;
    OK(wend_host_create_fly_context(&host, NULL, &flier, NULL));
    OK(wend_host_create_walk_context(&host, NULL, &walker, NULL));
    OK(wend_host_create_overlay(&host, level, NULL, &overlay, NULL));
    OK(wend_host_create_squad(&host, level, NULL, &squad, NULL));
    OK(wend_host_create_crowd(&host, level, &def, &crowd, NULL));
    assert(budget(level, 1, 300) + 5 * 96 == needs.level_bytes + allocated);

    for (int i = 0; i < 300; i++) {
        wend_walker_def idle = {.struct_size = sizeof idle};
        wend_vec3 at = {1 + 0.6F * (float)(i % 10), 0, 1 + 0.6F * (float)(i / 10)};
        wend_handle agent;
        OK(wend_crowd_add_agent(level, crowd, &idle, at, &agent, NULL));
    }
    OK(update_crowd(level, crowd, NULL));
    assert(loops > 0 && zones == 2 && open_zones == 0);

    // A floor at a height of 3 m, with a triangle of each winding.
    wend_vec3 floor[] = {{0, 0, 300}, {900, 0, 300}, {900, 900, 300},
                         {0, 0, 300}, {0, 900, 300}, {900, 900, 300}}, points[8];
    wend_path path = {.struct_size = sizeof path, .point_capacity = 8, .points = points};
    wend_baker* baker;
    const void* blob;
    OK(bake_z_up(&baker, floor, 2, &blob, &bytes, NULL));
    level = load_level(NULL, blob, bytes);
    OK(wend_walk_find_path(level, walker, (wend_vec3){5, 2, 3}, (wend_vec3){2, 6, 3}, NULL, &path));
    assert(fabsf(path.length - 5) < 0.01F);
}
END

check_page ai <<'END'
#include "page.h"

static const wend_vec3 start = {2, 0.6F, 7}, goal = {18, 0.6F, 7};

static float apart(wend_vec3 a, wend_vec3 b) { return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z); }

int main(void) {
    wend_level* level;
    wend_fly_context* flier;
    wend_walk_context* walker;
    wend_overlay* overlay;
    wend_squad* squad;
    wend_crowd* crowd;
    OK(wend_host_load_level(NULL, yard, read_yard(), NULL, &level, NULL));
    OK(wend_host_create_fly_context(NULL, NULL, &flier, NULL));
    OK(wend_host_create_walk_context(NULL, NULL, &walker, NULL));
    OK(wend_host_create_overlay(NULL, level, NULL, &overlay, NULL));
    OK(wend_host_create_squad(NULL, level, NULL, &squad, NULL));
    OK(wend_host_create_crowd(NULL, level, NULL, &crowd, NULL));

    // Over the wall is 16.8 at best, and round it 23.3.
    static route plan;
    wend_status status = plan_flight(level, flier, WEND_OK, start, goal, &plan);
    assert(status == WEND_PENDING);
    while (status == WEND_PENDING) status = plan_flight(level, flier, status, start, goal, &plan);
    assert(status == WEND_OK && plan.path.length > 16.8F && plan.path.length < 18);

    uint64_t seed = 1;
    wend_vec3 place, enemy = {14, 1, 7};
    assert(can_see(level, overlay, goal, enemy) && !can_see(level, overlay, start, enemy));
    assert(find_cover(level, goal, enemy, &seed, &place) && !can_see(level, NULL, place, enemy));
    place = somewhere_near(level, start, &seed);
    assert(apart(place, start) > 0.61F && apart(place, start) < 5.1F);
    assert(apart(slide(level, start, (wend_vec3){12, 0, 9}), (wend_vec3){8.6F, 0, 9}) < 0.3F);

    wend_handle door, jump, agent;
    OK(add_door(level, overlay, (double[]){9, 14, 11, 14, 11, 21, 9, 21}, &door));
    OK(walk_to(level, walker, overlay, start, goal, &plan));
    assert(plan.path.length > 23.3F && !needs_new_path(level, overlay, &plan, 0));
    assert(tank_can_reach(level, walker, overlay, start, goal));
    OK(wend_overlay_set_open(level, overlay, door, false, NULL));
    assert(needs_new_path(level, overlay, &plan, 0));
    assert(walk_to(level, walker, overlay, start, goal, &plan) == WEND_PARTIAL);

    OK(add_jump(level, overlay, (wend_vec3){7, 0, 7}, (wend_vec3){13, 0, 7}, &jump));
    OK(walk_to(level, walker, overlay, start, goal, &plan));
    assert(plan.path.point_count == 4 && plan.details[1].link == 7);
    assert(!tank_can_reach(level, walker, overlay, start, goal));

    OK(spawn_walker(level, crowd, start, goal, &agent));
    wend_crowd_step step = {.struct_size = sizeof step, .seconds = 0.1F};
    for (int i = 0; !pose_walker(crowd, agent, &place); i++) {
        assert(i < 300);
        OK(wend_crowd_update(level, crowd, &step, NULL));
    }
    assert(apart(place, goal) < 0.7F);

    wend_flier_def drone = {.struct_size = sizeof drone, .radius = 0.25F};
    wend_flier_state state = {.struct_size = sizeof state};
    OK(surround(level, squad));
    OK(wend_squad_add_agent(level, squad, &drone, start, &agent, NULL));
    for (int i = 0; i < 300; i++) OK(hunt(level, squad, enemy, 1.0F / 30));
    OK(wend_squad_get_agent(squad, agent, &state));
    assert(apart(state.position, enemy) > 2.9F && apart(state.position, enemy) < 6.1F);
    assert(can_see(level, NULL, state.position, enemy));
}
END

check_page batches <<'END'
#include "page.h"

static void run_backwards(wend_task_fn* run, void* task, uint32_t count, void* user) {
    while (count--) run(count, count % WORKERS, task);
}

int main(void) {
    static plans all;
    wend_level* level;
    OK(wend_host_load_level(NULL, yard, read_yard(), NULL, &level, NULL));
    for (int i = 0; i < WORKERS; i++)
        OK(wend_host_create_walk_context(NULL, NULL, &all.contexts[i], NULL));
    for (int i = 0; i < AGENTS; i++)
        all.starts[i] = (wend_vec3){2, 0, 7}, all.goals[i] = (wend_vec3){i % 2 ? 18 : 5, 0, 7};
    OK(plan_all(level, &(wend_jobs){run_backwards, NULL, WORKERS}, &all));
    for (int i = 0; i < AGENTS; i++)
        assert(all.statuses[i] == WEND_OK && (all.paths[i].length > 23) == i % 2);
}
END

check_page pieces <<'END'
#include "page.h"

// The ferry is a second yard.
int main(void) {
    wend_level* level;
    wend_overlay* overlay;
    wend_walk_context* walker;
    OK(wend_host_load_level(NULL, yard, read_yard(), NULL, &level, NULL));
    OK(wend_host_create_overlay(NULL, level, NULL, &overlay, NULL));
    OK(wend_host_create_walk_context(NULL, NULL, &walker, NULL));
    const wend_vec3 quays[] = {{19, 0, 7}, {1, 0, 7}}, gates[] = {{1, 0, 7}, {19, 0, 7}};
    ferry boat = add_ferry(level, overlay, level, quays, gates);
    wend_walk_options options = {.struct_size = sizeof options, .overlay = overlay};
    wend_vec3 start = {18, 0, 7}, aboard = {25, 0, 7};
    sail(level, overlay, boat, (wend_vec3){21, 0, 0}, 0);
    OK(wend_walk_reachable(level, walker, start, aboard, &options));
    sail(level, overlay, boat, (wend_vec3){21, 0, 0}, -1);
    assert(wend_walk_reachable(level, walker, start, aboard, &options) == WEND_UNREACHABLE);
}
END

"$wend" bake "$root/plugin_api/examples/game/yard.json" --walk --tile 5 -o yard.wend >log
check_page worlds <<'END'
#include <wend/bake.h>
static const void* engine_read(uint64_t offset, uint64_t bytes) { return yard + offset; }
#include "page.h"

int main(void) {
    static _Alignas(WEND_ALIGNMENT) char block[1 << 20], scratch[1 << 18];
    read_yard();
    wend_level* level = open_world(block, sizeof block, scratch, sizeof scratch);
    wend_walk_context* walker;
    OK(wend_host_create_walk_context(NULL, NULL, &walker, NULL));
    wend_vec3 start = {2, 0, 7}, goal = {18, 0, 7}, points[64];
    uint32_t tiles[4];
    wend_path path = {.struct_size = sizeof path, .point_capacity = 64, .points = points,
                      .tiles = tiles, .tile_capacity = 4};
    wend_status status = wend_walk_find_path(level, walker, start, goal, NULL, &path);
    assert(status == WEND_NOT_LOADED);
    while (status == WEND_NOT_LOADED) {
        OK(stream(level, start, &path, scratch, sizeof scratch));
        status = wend_walk_resume(level, walker, 0, &path);
    }
    assert(status == WEND_OK && path.length > 21);

    // The wall is gone.
    wend_baker* baker;
    wend_box_def floor = {.struct_size = sizeof floor, .min = {0, -1, 0}, .max = {20, 0, 20}};
    OK(wend_baker_create(NULL, &baker, NULL));
    OK(wend_baker_set_ground(baker, NULL, NULL));
    OK(wend_baker_add_box(baker, &floor, NULL));
    rebuild(level, baker, (wend_vec3){0, 0, 0}, (wend_vec3){20, 3, 20}, scratch, sizeof scratch);
    OK(wend_walk_find_path(level, walker, start, goal, NULL, &path));
    assert(path.length < 16.01F);
}
END
