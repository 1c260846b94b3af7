// A tile's search needs few nodes, so on a world a context lends the rest of its memory to the
// search between tiles.
#ifndef WENDI_SEARCH_LOAN_H
#define WENDI_SEARCH_LOAN_H

#include <stdint.h>

typedef struct wendi_loan {
    void* block; // NULL unless it is lent
    uint64_t bytes;
    uint32_t nodes; // that the context was made with
} wendi_loan;

#endif
