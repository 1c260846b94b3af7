// A path query on a world, in the memory that a context lends. It searches the gates, finds a leg
// in each tile, and moves the crossings until the path runs straight over them. If the legs prove
// dearer than the search thought, it searches again with what it has learnt.
#ifndef WENDI_JOURNEY_JOURNEY_H
#define WENDI_JOURNEY_JOURNEY_H

#include "runtime/gates/flood.h"
#include "runtime/gates/gate_search.h"
#include "runtime/gates/parting.h"
#include "runtime/search/loan.h"

typedef enum wendi_journey_stage {
    WENDI_JOURNEY_IDLE,
    WENDI_JOURNEY_SOUNDING,
    WENDI_JOURNEY_SEARCHING,
    WENDI_JOURNEY_FLOODING,
    WENDI_JOURNEY_FINDING_LEGS,
    WENDI_JOURNEY_PARTING,
    WENDI_JOURNEY_RELAXING,
    WENDI_JOURNEY_SKIPPING,
    WENDI_JOURNEY_DONE
} wendi_journey_stage;

// Crossings that have been moved, and the legs round them, which are the route's spare ones.
typedef struct wendi_trial {
    uint32_t first, count; // of the legs that they would replace; a count of 0 if there is none
    uint32_t fresh_count, found_count;
    uint32_t moves_left;
    float whole_cost; // of the route, when relaxing began
} wendi_trial;

typedef struct wendi_journey {
    wendi_journey_stage stage;
    wend_status status; // once done
    const wend_level* level;
    uint32_t fingerprint, edition;
    uint32_t revision; // of the overlay
    uint64_t sky;      // how often a flier's volumes had changed, at the last review
    uint32_t reviews;  // that have found fault
    void* context;     // that lent it
    wendi_traveller traveller;
    wend_vec3 wanted[2];
    wendi_work work;

    wendi_gate_search search;
    uint8_t* search_block; // which a hindered flier's parted tiles share
    uint64_t search_bytes;
    uint32_t greed;         // how far the search has had to favour the goal's direction
    uint32_t rounds;        // of lessons about costs
    uint32_t idle_rounds;   // the last of those, that found nothing better
    uint32_t most_nodes;    // that the search may take before the flood is asked
    wendi_gate_flood flood; // in the memory of `best`
    uint64_t flood_bytes;
    wendi_world_route route;
    wendi_world_route best; // of the earlier rounds; it has no legs in the first
    uint32_t cursor;        // a leg, or an end
    wendi_trial trial;
    wendi_parting parting;

    wendi_visit visit; // of the leg that is being found
    uint32_t visited_cell;
    bool needs_route; // and not only a verdict
    bool met_changes; // in this round: an overlay had made a leg much dearer
    bool is_leg_paused;
    uint32_t leg_work; // that has been charged
    uint32_t patience; // the work that legs which fail may still take

    // Of this route. Legs before it fail only because their crossings were moved for its sake.
    uint32_t farthest_failure;
    wendi_lesson failure_lesson;
} wendi_journey;

// NULL if the loan is too small. `is_new` if the context has only just lent it.
wendi_journey* wendi_open_journey(void* context, const wendi_loan* loan, bool is_new, bool flies);

// The journey has its traveller.
void wendi_begin_journey(wendi_journey* self, const wend_level* level, wend_vec3 start,
                         wend_vec3 goal, bool needs_route);

// Runs a slice. It begins again if a tile that it rests on has changed, and keeps the legs in those
// that have only gone.
wend_status wendi_run_journey(wendi_journey* self, uint32_t work_slice);

// Whether a partial route stops short because there is no way, and not for want of work or nodes.
static inline bool wendi_found_no_way(const wendi_journey* self) {
    const wendi_gate_end* goal = &self->search.ends[1];
    return self->route.is_partial &&
           ((self->search.pool.open.count == 0 && !self->search.is_full) ||
            (goal->terminus.is_loaded && goal->root_count == 0));
}

// soundings.c. From the end at the cursor on.
wend_status wendi_take_soundings(wendi_journey* self);

// legs.c

static inline bool wendi_has_tile_of(const wendi_journey* self, const wendi_tile_leg* leg) {
    return wendi_tile_for(&self->traveller, leg->cell, NULL).level;
}

static inline bool wendi_can_find_leg(const wendi_journey* self) {
    const wendi_world_route* route = &self->route;
    return route->found_count < route->leg_count &&
           wendi_has_tile_of(self, &route->legs[route->found_count]);
}

// Searches a leg's tile, and writes its points from `leg->first_point`. WEND_STALE_LEVEL if the
// tile has changed.
wend_status wendi_find_leg(wendi_journey* self, wendi_tile_leg* leg, bool is_partial);

// Whether a leg that was found starts where the one before it ends.
bool wendi_legs_meet(const wendi_journey* self, const wendi_tile_leg* before,
                     const wendi_tile_leg* after);

// Moves a walker's `*place` up or down, to the floor at a gate. False if there is none.
bool wendi_drop_to_gate(const wendi_journey* self, const wendi_gatehouse* house, uint32_t gate,
                        wend_vec3* place);

// Finds those of the route up to the first tile that is not loaded. WEND_BLOCKED after a lesson,
// and WEND_UNREACHABLE if the next one's tile must be parted.
wend_status wendi_find_legs(wendi_journey* self);

// The next leg has failed. WEND_OK to try it again, or as above.
wend_status wendi_mend_leg(wendi_journey* self, wend_status failure);

// beeline.c. Writes spare legs to stand for those from `first` to `last`, along the line between a
// corner of each. Returns how many, or 0 if there are none such.
uint32_t wendi_plan_beeline(wendi_journey* self, const wendi_tile_leg* first,
                            const wendi_tile_leg* last, wend_vec3 before, wend_vec3 after);

// relax.c

void wendi_begin_relaxing(wendi_journey* self);
wend_status wendi_relax_crossings(wendi_journey* self);

// Leaves out the crossings of a flier that it can fly straight past, from the cursor on.
wend_status wendi_skip_crossings(wendi_journey* self);

// output.c

// The first of a flier's legs that its volumes now block, or WENDI_NONE.
uint32_t wendi_first_blocked_leg(wendi_journey* self);

// Returns the query's status.
wend_status wendi_write_journey(const wendi_journey* self, wend_path* result);

#endif
