// Plays a long game and prints, as JSON, what a judge saw in each sixth of it.
#include "perf/soak/soak.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PERIODS = 6, STACK_BYTES = 1 << 20, PAINT = 0xA5 };

typedef struct game {
    fliers* fliers;
    walkers* walkers;
    townsfolk* townsfolk;
    streaming* streaming;
    uint64_t frames; // in a period
    tally flown[PERIODS], walked[PERIODS], in_town[PERIODS];
    streaming_tally streamed;
    uintptr_t stack_top;
} game;

// Not zeroed, as a game's heap is not.
static void* count_allocation(size_t bytes, void* live_blocks) {
    ++*(int64_t*)live_blocks;
    return memset(allocate(bytes), 0xCD, bytes);
}

static void count_release(void* block, void* live_blocks) {
    *(int64_t*)live_blocks -= block != NULL;
    free(block);
}

static void* play(void* user) {
    game* self = user;
    self->stack_top = (uintptr_t)__builtin_frame_address(0);
    for (uint64_t period = 0, frame = 0; period < PERIODS; period++) {
        self->flown[period] = self->walked[period] = self->in_town[period] = empty_tally();
        for (; frame < (period + 1) * self->frames; frame++) {
            double now = (double)frame / FRAME_RATE;
            if (self->fliers) fliers_step(self->fliers, now, &self->flown[period]);
            if (self->walkers && frame % FRAMES_PER_CROWD_STEP == 0)
                walkers_step(self->walkers, now, &self->walked[period]);
            if (self->townsfolk && frame % FRAMES_PER_CROWD_STEP == 0)
                townsfolk_step(self->townsfolk, now, &self->in_town[period]);
            if (self->streaming) streaming_step(self->streaming, &self->streamed);
        }
    }
    return NULL;
}

// Returns how much of the stack was written to, by the judges too.
static size_t play_on_painted_stack(game* self) {
    uint8_t* stack = memset(allocate(STACK_BYTES), PAINT, STACK_BYTES);
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) || pthread_attr_setstack(&attributes, stack, STACK_BYTES) ||
        pthread_create(&thread, &attributes, play, self) || pthread_join(thread, NULL))
        fail("pthread", "cannot run a thread on a stack of the program's own");
    pthread_attr_destroy(&attributes);
    size_t untouched = 0;
    while (stack[untouched] == PAINT) untouched++;
    size_t used = self->stack_top - (uintptr_t)&stack[untouched];
    free(stack);
    return used;
}

static void print_tallies(const char* name, const tally* tallies) {
    printf("\"%s\": [", name);
    for (const tally* it = tallies; it < tallies + PERIODS; it++)
        printf("%s\n{\"wall_gap\": %.5f, \"obstacle_gap\": %.5f, \"agent_gap\": %.5f, "
               "\"speed\": %.4f, \"acceleration\": %.4f, \"stall\": %.1f, \"trip\": %.1f, "
               "\"off_floor\": %" PRIu64 ", \"arrivals\": %" PRIu64 ", \"links\": %" PRIu64
               ", \"plans\": %" PRIu64 ", \"tile_loads\": %" PRIu64 ", \"rebakes\": %" PRIu64
               ", \"work\": %.1f}",
               it == tallies ? "" : ",", it->wall_gap, it->obstacle_gap, it->agent_gap,
               it->speed_share, it->acceleration_share, it->stall_seconds, it->trip_seconds,
               it->off_floor, it->arrivals, it->links, it->plans, it->tile_loads, it->rebakes,
               (double)it->work / fmax((double)it->updates, 1));
    puts("],");
}

static bool has_part(const char* chosen, const char* part) {
    return !chosen || strcmp(chosen, part) == 0;
}

int main(int argc, char** argv) {
    uint64_t seconds = argc == 3 || argc == 4 ? strtoull(argv[1], NULL, 10) : 0;
    const char* part = argc == 4 ? argv[3] : NULL;
    if (seconds < 1 || seconds > UINT32_MAX ||
        !(has_part(part, "fliers") || has_part(part, "walkers") || has_part(part, "townsfolk") ||
          has_part(part, "streaming"))) {
        fputs("usage: wend_soak SECONDS SEED [fliers|walkers|townsfolk|streaming]\n", stderr);
        return 2;
    }
    uint64_t seed = strtoull(argv[2], NULL, 10), lost_items = 0;
    int64_t live_blocks = 0;
    wend_host host = {.struct_size = sizeof host,
                      .allocator = {count_allocation, count_release, &live_blocks}};
    game self = {.frames = seconds * FRAME_RATE / PERIODS};
    if (has_part(part, "fliers")) self.fliers = fliers_begin(&host, seed);
    if (has_part(part, "walkers")) self.walkers = walkers_begin(&host, seed);
    if (has_part(part, "townsfolk")) self.townsfolk = townsfolk_begin(&host, seed);
    if (has_part(part, "streaming")) self.streaming = streaming_begin(&host, seed);
    size_t stack_bytes = play_on_painted_stack(&self);
    if (self.fliers) lost_items += fliers_end(self.fliers);
    if (self.walkers) lost_items += walkers_end(self.walkers);
    if (self.townsfolk) lost_items += townsfolk_end(self.townsfolk);
    if (self.streaming) streaming_end(self.streaming);
    putchar('{');
    if (self.fliers) print_tallies("fliers", self.flown);
    if (self.walkers) print_tallies("walkers", self.walked);
    if (self.townsfolk) print_tallies("townsfolk", self.in_town);
    printf("\"loads\": %" PRIu64 ", \"changed_answers\": %" PRIu64 ", \"lost_blocks\": %" PRId64
           ", \"lost_items\": %" PRIu64 ", \"stack_bytes\": %zu}\n",
           self.streamed.loads, self.streamed.changed_answers, live_blocks, lost_items,
           stack_bytes);
    return 0;
}
