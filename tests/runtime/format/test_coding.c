// Coded sections: any words come back, and damage to the stored bytes is refused.
#include "bake/pack/write_rows.h"
#include "platform/random.h"
#include "runtime/format/blob/rows.h"
#include "tests/support/repack.h"
#include "tests/support/source_triangles.h"

enum { MOST_ROWS = 300, MOST_WORDS = MOST_ROWS * WENDI_MOST_COLUMNS };

typedef struct coded {
    wendi_section section;
    uint8_t bytes[8 * MOST_WORDS];
} coded;

static void write_rows(const wendi_row_shape* shape, void* words, uint32_t rows, coded* out) {
    wendi_pool pool;
    wendi_pool_init(&pool, wendi_allocator_or_default((wend_allocator){0}));
    uint32_t bytes = rows * wendi_row_bytes(shape->row), size = 0;
    const uint8_t* stored = wendi_write_rows(&pool, *shape, words, bytes, &size);
    ck_assert(stored && size <= sizeof out->bytes);
    memcpy(out->bytes, stored, size);
    wendi_pool_release_all(&pool);
    out->section = (wendi_section){.flags = WENDI_SECTION_CODED,
                                   .checksum = wendi_checksum(WENDI_CHECKSUM_START, words, bytes),
                                   .stored_bytes = size,
                                   .decoded_bytes = bytes};
}

// In the shortest slices, between blocks of exactly their sizes. With no `expected`, only checks
// the size.
static wend_status read_rows(const coded* in, const void* expected) {
    test_blob stored = test_blob_copy(in->bytes, in->section.stored_bytes);
    void *block = test_allocate(wendi_decoder_bytes()),
         *words = expected ? test_allocate(in->section.decoded_bytes) : NULL;
    wendi_decoder* decoder = wendi_decoder_init(block);
    wendi_blob blob = {stored.bytes, {.format_version = 2}};
    wendi_slice slice = {0};
    wend_status status = WEND_PENDING;
    while (status == WEND_PENDING) {
        wendi_slice_begin(&slice, 1);
        status = wendi_blob_read(&blob, &in->section, words, decoder, &slice, NULL);
    }
    if (status == WEND_OK && words) ck_assert_mem_eq(words, expected, in->section.decoded_bytes);
    free(words);
    free(block);
    free(stored.bytes);
    return status;
}

static uint32_t any_word(uint32_t last, uint64_t* seed) {
    uint32_t noise = (uint32_t)wendi_random(seed), shift = wendi_random_below(seed, 32);
    const uint32_t choices[] = {
        last,       last + 1, last ^ 1U << 31, noise, noise >> shift, last + (noise << shift),
        UINT32_MAX, 0};
    return choices[wendi_random_below(seed, COUNT_OF(choices))];
}

START_TEST(any_words_come_back_in_any_shape) {
    static uint32_t words[MOST_WORDS];
    static coded section;
    for (uint64_t round = 0, seed = 1; round < 300; round++) {
        wendi_row_shape shape = {.row = (uint8_t)wendi_random_below(&seed, WENDI_ROW_IS_TRIANGLE)};
        for (uint32_t i = 0; i < WENDI_MOST_COLUMNS; i++)
            shape.columns[i] = (uint8_t)wendi_random(&seed);
        for (uint32_t i = 1; i < MOST_WORDS; i++) words[i] = any_word(words[i - 1], &seed);
        write_rows(&shape, words, 1 + wendi_random_below(&seed, MOST_ROWS), &section);
        REQUIRE_STATUS(read_rows(&section, words), WEND_OK);
    }
}
END_TEST

START_TEST(a_size_must_be_backed_by_data) {
    enum { ROWS = 1 << 20 };
    static coded section;
    void* zeros = test_allocate(ROWS * sizeof(uint32_t));
    write_rows(&(wendi_row_shape){0}, zeros, ROWS, &section);
    REQUIRE_STATUS(read_rows(&section, zeros), WEND_OK);
    section.section.decoded_bytes *= 2;
    REQUIRE_STATUS(read_rows(&section, NULL), WEND_CORRUPT_BLOB);
    free(zeros);
}
END_TEST

// Much of the judging is the sanitizers'.
START_TEST(noise_is_refused_in_any_shape) {
    static coded section;
    for (uint64_t round = 0, seed = 2; round < 1024; round++) {
        for (uint32_t i = 0; i < 512; i++) section.bytes[i] = (uint8_t)wendi_random(&seed);
        section.bytes[0] = (uint8_t)round;
        section.section = (wendi_section){.flags = WENDI_SECTION_CODED,
                                          .stored_bytes = wendi_random_below(&seed, 512),
                                          .decoded_bytes = wendi_row_bytes(section.bytes[0]) *
                                                           wendi_random_below(&seed, MOST_ROWS)};
        REQUIRE_STATUS(read_rows(&section, section.bytes), WEND_CORRUPT_BLOB);
    }
}
END_TEST

static test_blob spiral_blob(void) {
    static triangle_soup soup;
    soup_add_spiral(&soup);
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(soup_set_ground(&soup, baker, NULL), WEND_OK);
    REQUIRE_STATUS(soup_add_to_baker(&soup, baker, NULL), WEND_OK);
    return test_finish_bake(baker);
}

// A few bits of a shape mean nothing, so a flip may also leave the words as they were.
START_TEST(a_flip_in_a_baked_section_is_refused_or_changes_nothing) {
    static coded in;
    test_blob blob = spiral_blob();
    blob_parts parts = unpack(blob);
    for (uint32_t i = 0; i < parts.header.section_count; i++) {
        in.section = parts.sections[i];
        ck_assert(in.section.flags & WENDI_SECTION_CODED &&
                  in.section.stored_bytes <= sizeof in.bytes);
        memcpy(in.bytes, blob.bytes + in.section.offset, in.section.stored_bytes);
        in.section.offset = 0;
        REQUIRE_STATUS(read_rows(&in, parts.payloads[i]), WEND_OK);
        for (uint32_t at = 0; at < in.section.stored_bytes; at += 1 + at / 16) {
            in.bytes[at] ^= (uint8_t)(1U << at % 8);
            wend_status status = read_rows(&in, parts.payloads[i]);
            in.bytes[at] ^= (uint8_t)(1U << at % 8);
            ck_assert(status == WEND_CORRUPT_BLOB || status == WEND_OK);
        }
        in.section.stored_bytes--;
        REQUIRE_STATUS(read_rows(&in, parts.payloads[i]), WEND_CORRUPT_BLOB);
        in.section.stored_bytes += 2;
        REQUIRE_STATUS(read_rows(&in, parts.payloads[i]), WEND_CORRUPT_BLOB);
    }
    free_parts(&parts);
    free(blob.bytes);
}
END_TEST

START_TEST(a_ground_takes_under_two_thirds_of_what_zstd_makes_of_it) {
    test_blob blob = spiral_blob();
    blob_parts parts = unpack(blob);
    test_blob framed = repack(&parts);
    ck_assert_uint_lt(3 * blob.size, 2 * framed.size);
    free_parts(&parts);
    free(framed.bytes);
    free(blob.bytes);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("coding");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, any_words_come_back_in_any_shape);
    tcase_add_test(tests, a_size_must_be_backed_by_data);
    tcase_add_test(tests, noise_is_refused_in_any_shape);
    tcase_add_test(tests, a_flip_in_a_baked_section_is_refused_or_changes_nothing);
    tcase_add_test(tests, a_ground_takes_under_two_thirds_of_what_zstd_makes_of_it);
    return suite;
}
