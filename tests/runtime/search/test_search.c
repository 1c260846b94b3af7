// The heap against a sorted array, and the node pool against a plain table.
#include "platform/random.h"
#include "runtime/search/search.h"
#include "tests/support/require.h"

typedef struct entry {
    float priority;
    uint32_t index;
} entry;

// Least last.
static int compare_entries(const void* first, const void* second) {
    const entry *a = first, *b = second;
    if (a->priority != b->priority) return a->priority < b->priority ? 1 : -1;
    return (a->index < b->index) - (a->index > b->index);
}

static const uint32_t capacities[] = {1, 2, 3, 8, 31, 200};

START_TEST(the_heap_pops_in_sorted_order) {
    static const float common[] = {0, 1e-42F, 1, 2.5F, INFINITY};
    uint32_t capacity = capacities[_i], count = 0;
    wendi_heap heap = {.entries = test_allocate((capacity + WENDI_HEAP_SPARE) * sizeof(uint64_t)),
                       .capacity = capacity};
    entry* sorted = test_allocate(capacity * sizeof *sorted);
    uint64_t seed = 1;
    for (uint32_t step = 0; step < 8000; step++) {
        bool is_filling = step / 1000 % 2 == 0;
        if (count == 0 || wendi_random_below(&seed, 4) < (is_filling ? 3U : 1U)) {
            uint32_t pick = wendi_random_below(&seed, 2 * COUNT_OF(common));
            entry added = {pick < COUNT_OF(common) ? common[pick] : 9 * wendi_random_unit(&seed),
                           (uint32_t)wendi_random(&seed)};
            bool has_room = count < capacity;
            REQUIRE(wendi_heap_push(&heap, added.priority, added.index) == has_room,
                    "a push at %u of %u went wrong", count, capacity);
            if (has_room) sorted[count++] = added;
            continue;
        }
        qsort(sorted, count--, sizeof *sorted, compare_entries);
        REQUIRE(wendi_heap_least(&heap) == sorted[count].priority &&
                    wendi_heap_pop(&heap) == sorted[count].index && heap.count == count,
                "step %u popped the wrong entry", step);
    }
    free(sorted);
    free(heap.entries);
}
END_TEST

enum { POOL_NODES = 50, KEYS = 90 };

START_TEST(the_pool_finds_its_keys_and_forgets_them_on_reset) {
    wendi_arena arena = wendi_arena_over(NULL);
    wendi_search_lay_out(POOL_NODES, &arena);
    void* block = test_allocate(arena.used);
    arena = wendi_arena_over(block);
    wendi_search search = wendi_search_lay_out(POOL_NODES, &arena);
    uint64_t seed = 2;
    for (uint32_t round = 0; round < 200; round++) {
        uint32_t nodes[KEYS], count = 0;
        for (uint32_t key = 0; key < KEYS; key++) nodes[key] = WENDI_NONE;
        wendi_search_reset(&search);
        for (uint32_t left = wendi_random_below(&seed, 150); left > 0; left--) {
            uint32_t key = wendi_random_below(&seed, KEYS);
            if (nodes[key] == WENDI_NONE && count < POOL_NODES) nodes[key] = count++;
            // The shift crowds the keys into few buckets.
            REQUIRE(wendi_search_reach(&search, key << round % 6) == nodes[key],
                    "round %u lost key %u", round, key);
        }
    }
    free(block);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("search");
    TCase* tests = test_add_case(suite);
    tcase_add_loop_test(tests, the_heap_pops_in_sorted_order, 0, COUNT_OF(capacities));
    tcase_add_test(tests, the_pool_finds_its_keys_and_forgets_them_on_reset);
    return suite;
}
