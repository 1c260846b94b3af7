// Takes a blob apart and packs it again with true checksums, so that a change reaches the
// validator.
#ifndef WEND_TESTS_REPACK_H
#define WEND_TESTS_REPACK_H

#include "runtime/format/blob/blob.h"
#include "tests/support/scene.h"

enum { MAX_PARTS = 64 };

typedef struct blob_parts {
    wendi_header header;
    wendi_section sections[MAX_PARTS];
    uint8_t* payloads[MAX_PARTS];
} blob_parts;

blob_parts unpack(test_blob blob);
test_blob repack(const blob_parts* parts);
test_blob repack_stored(const blob_parts* parts); // Faster, as it does not compress.
void free_parts(blob_parts* parts);

// The index of the first section with these four letters.
uint32_t find_part(const blob_parts* parts, const char* tag);

// A small level with every kind of node and cluster, and more than one component.
test_scene sample_scene(void);

// A few triangles, baked for two flier sizes.
test_blob sample_mesh_blob(void);

// Loads the blob from a block of exactly its size. If it loads, runs every kind of query, and sums
// the answers into `digest`. If not, the error must name a cause.
wend_status load_and_query(test_blob blob, uint64_t* digest, wend_error* error);

// Packs `parts`; the load must give `expected`, with `cause` in its message.
void expect_refusal(const blob_parts* parts, wend_status expected, const char* cause);

#endif
