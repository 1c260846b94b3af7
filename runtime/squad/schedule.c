// Shares a frame's work among the agents that are due a plan, and among their searches.
#include "platform/jobs.h"
#include "runtime/squad/squad.h"

enum { UNITS_PER_AGENT = 20, LEAST_BUDGET = 400, UNITS_PER_PLAN = 100 };

// Successive multiples of this spread evenly over a period, however many there are.
#define GOLDEN_SHARE 0.6180339887

static uint32_t slot_at(const wend_squad* squad, uint32_t index) {
    return (uint32_t)squad->queue[index];
}

// Keeps the `most` that have waited longest, in order. Waits count more with priority.
static void enqueue(wend_squad* squad, uint32_t slot, double since, uint32_t most) {
    double wait = (squad->now - since + squad->seconds) * (1 + squad->agents[slot].def.priority);
    uint64_t entry = (uint64_t)wendi_min_f64(wait * 1e4, UINT32_MAX) << 32 | slot;
    uint32_t at = squad->queue_count;
    squad->queue_count += at < most;
    for (; at > 0 && squad->queue[at - 1] >> 32 < entry >> 32; at--)
        if (at < most) squad->queue[at] = squad->queue[at - 1];
    if (at < most) squad->queue[at] = entry;
}

// Each slot has its own beat, so agents stay staggered whatever delays or hurries them.
static double next_beat(const wend_squad* squad, uint32_t slot) {
    double phase = slot * GOLDEN_SHARE;
    double beats = floor((squad->now + squad->seconds / 2) / squad->period - phase) + 1;
    return (beats + phase) * squad->period - squad->seconds / 2;
}

static void replan_one(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    wend_squad* squad = task;
    wendi_agent* agent = &squad->agents[slot_at(squad, item)];
    uint64_t spent = wendi_choose_dock(squad, agent);
    wendi_replan(squad, slot_at(squad, item));
    agent->plan_cycles += (uint32_t)spent;
}

// Returns the cycles spent.
static uint64_t replan_those_due(wend_squad* squad, uint32_t most) {
    squad->queue_count = 0;
    for (uint32_t slot = 0; slot < squad->handles.end; slot++) {
        const wendi_agent* agent = &squad->agents[slot];
        if (wendi_slot_is_used(&squad->handles, slot) && agent->replan_at <= squad->now &&
            agent->search != WENDI_SEARCHING && !wendi_is_crossing(agent))
            enqueue(squad, slot, agent->replan_at, most);
    }
    uint64_t spent = 0;
    for (uint32_t i = 0; i < squad->queue_count; i++)
        spent += wendi_locate_target(squad, slot_at(squad, i));
    wendi_jobs_run(&squad->jobs, replan_one, squad, squad->queue_count);
    for (uint32_t i = 0; i < squad->queue_count; i++) {
        uint32_t slot = slot_at(squad, i);
        wendi_agent* agent = &squad->agents[slot];
        agent->replan_at = next_beat(squad, slot);
        wendi_take_post(squad, slot, agent->wanted.offset);
        spent += agent->plan_cycles;
    }
    return spent;
}

// Lane n of those at work takes every `lanes_at_work`th search of the queue, from its `first`.
static void run_lane(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    wend_squad* squad = task;
    wendi_lane* lane = &squad->lanes[item];
    uint32_t next = lane->first;
    for (lane->spent = 0; lane->spent < lane->budget;) {
        if (lane->slot == WENDI_NONE) {
            if (next >= squad->queue_count) return;
            lane->slot = slot_at(squad, next);
            next += squad->lanes_at_work;
        }
        lane->spent += wendi_run_search(squad, lane, lane->budget - lane->spent);
    }
}

// A paused search must not read an overlay that the game may have freed.
static void drop_stale_searches(wend_squad* squad) {
    for (wendi_lane* lane = squad->lanes; lane < squad->lanes + squad->lane_count; lane++) {
        if (lane->slot == WENDI_NONE) continue;
        wendi_agent* agent = &squad->agents[lane->slot];
        if (lane->overlay == agent->wing->flier.options.overlay) continue;
        agent->search = WENDI_QUEUED;
        lane->slot = WENDI_NONE;
    }
}

// Free lanes get the most urgent searches. Returns the cycles spent.
static uint64_t run_searches(wend_squad* squad, uint64_t budget) {
    squad->queue_count = 0;
    for (uint32_t slot = 0; slot < squad->handles.end; slot++)
        if (wendi_slot_is_used(&squad->handles, slot) && squad->agents[slot].search == WENDI_QUEUED)
            enqueue(squad, slot, squad->agents[slot].queued_at, squad->handles.capacity);
    wendi_lane *lanes = squad->lanes, *end = lanes + squad->lane_count;
    uint32_t count = 0;
    for (wendi_lane* lane = lanes; lane < end; lane++)
        lane->first = lane->slot == WENDI_NONE && count < squad->queue_count ? count++ : WENDI_NONE;
    for (wendi_lane* lane = lanes; lane < end; lane++)
        if (lane->slot != WENDI_NONE) lane->first = count++;
    if (count == 0) return 0;
    squad->lanes_at_work = count;
    for (wendi_lane* lane = lanes; lane < end; lane++)
        lane->budget = lane->first == WENDI_NONE ? 0 : budget / count + 1;
    wendi_jobs_run(&squad->jobs, run_lane, squad, squad->lane_count);
    uint64_t spent = 0;
    for (const wendi_lane* lane = lanes; lane < end; lane++) spent += lane->spent;
    return spent;
}

void wendi_schedule_plans(wend_squad* squad) {
    uint32_t units = squad->tactics.work_budget;
    if (units == 0) units = wendi_max_u32(UNITS_PER_AGENT * squad->info.agent_count, LEAST_BUDGET);
    uint64_t budget = (uint64_t)units * WENDI_CYCLES_PER_UNIT;
    drop_stale_searches(squad);
    uint64_t spent = replan_those_due(squad, wendi_max_u32(units / UNITS_PER_PLAN, 1));
    // Searches always get a share, or a squad that is short of work would never end one.
    spent += run_searches(squad, spent < budget * 3 / 4 ? budget - spent : budget / 4);
    squad->info.work = wendi_units_spent(&(wendi_work){.spent = spent});
    for (uint32_t i = 0; i < squad->lane_count; i++) {
        squad->info.searches += squad->lanes[i].searches;
        squad->lanes[i].searches = 0;
    }
    for (uint32_t slot = 0; slot < squad->handles.end; slot++) {
        wendi_agent* agent = &squad->agents[slot];
        squad->info.replans += agent->has_new_plan;
        agent->has_new_plan = false;
    }
}
