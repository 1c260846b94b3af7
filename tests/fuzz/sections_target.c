// The loader behind zstd and the checksums. An input is a blob whose sections are not compressed,
// and whose header's checksum chooses the queries. A world's tiles follow it in the same form.
#include "runtime/format/blob/sections.h"
#include "runtime/format/section_types.h"
#include "runtime/format/world/tiling.h"
#include "tests/fuzz/baking.h"
#include "tests/fuzz/queries.h"
#include "tests/support/repack.h"

#include <math.h>

static size_t table_end(uint32_t count) {
    return sizeof(wendi_header) + count * sizeof(wendi_section);
}

// Points `parts` into the input, and returns their length. 0 unless that holds all that its table
// lists.
static size_t view(uint8_t* bytes, size_t size, blob_parts* parts) {
    if (size < sizeof parts->header) return 0;
    memcpy(&parts->header, bytes, sizeof parts->header);
    uint32_t count = parts->header.section_count;
    if (count == 0 || count > MAX_PARTS || size < table_end(count)) return 0;
    memcpy(parts->sections, bytes + table_end(0), count * sizeof(wendi_section));
    size_t at = table_end(count);
    for (uint32_t i = 0; i < count; at += parts->sections[i++].decoded_bytes) {
        if (parts->sections[i].decoded_bytes > size - at) return 0;
        parts->payloads[i] = bytes + at;
    }
    return at;
}

static wendi_span items_of(const blob_parts* parts, uint32_t kind, uint32_t item_bytes) {
    for (uint32_t i = 0; i < parts->header.section_count; i++)
        if (parts->sections[i].tag == wendi_section_types[kind].tag)
            return (wendi_span){parts->payloads[i], parts->sections[i].decoded_bytes / item_bytes,
                                true};
    return (wendi_span){0};
}

// A tile has the checksum of its tiling, which would otherwise hide every change to that.
static void match_label(const blob_parts* index, const blob_parts* tile) {
    wendi_tile_label label;
    wendi_tiling tiling;
    wendi_span labels = items_of(tile, WENDI_TILE, sizeof label),
               tilings = items_of(index, WENDI_WORLD_TILINGS, sizeof tiling);
    if (labels.count == 0) return;
    memcpy(&label, labels.items, sizeof label);
    for (uint32_t i = 0; i < tilings.count; i++) {
        memcpy(&tiling, (const uint8_t*)tilings.items + i * sizeof tiling, sizeof tiling);
        if (tiling.first_cell <= label.cell) label.tiling = wendi_tiling_checksum(&tiling);
    }
    memcpy((void*)labels.items, &label, sizeof label);
}

static bool run(const uint8_t* bytes, size_t size) {
    test_blob input = test_blob_copy(bytes, size), file = {0};
    blob_parts first, parts;
    for (size_t at = 0, length; (length = view(input.bytes + at, size - at, &parts));
         at += length) {
        if (at == 0) first = parts;
        match_label(&first, &parts);
        test_blob blob = repack_stored(&parts);
        uint8_t* longer = realloc(file.bytes, file.size + blob.size);
        FUZZ_REQUIRE(longer, "no memory");
        memcpy(longer + file.size, blob.bytes, blob.size);
        file = (test_blob){longer, file.size + blob.size};
        free(blob.bytes);
    }
    bool is_loaded =
        file.bytes && fuzz_load_and_query(file.bytes, file.size, first.header.checksum, false);
    free(file.bytes);
    free(input.bytes);
    return is_loaded;
}

static size_t append(uint8_t* bytes, size_t size, const void* more, size_t count) {
    FUZZ_REQUIRE(size + count <= FUZZ_MAX_BYTES, "a seed is large");
    memcpy(bytes + size, more, count);
    return size + count;
}

static void take_decoded(test_blob file, fuzz_seed_fn* take) {
    uint8_t* bytes = test_allocate(FUZZ_MAX_BYTES);
    size_t size = 0;
    for (size_t at = 0; at < file.size;) {
        blob_parts parts = unpack((test_blob){file.bytes + at, file.size - at});
        size = append(bytes, size, file.bytes + at, table_end(parts.header.section_count));
        for (uint32_t i = 0; i < parts.header.section_count; i++)
            size = append(bytes, size, parts.payloads[i], parts.sections[i].decoded_bytes);
        at += (size_t)parts.header.blob_bytes;
        free_parts(&parts);
    }
    take(bytes, size);
    free(bytes);
    free(file.bytes);
}

static void make_levels(fuzz_seed_fn* take) {
    for (size_t i = 0; i < FUZZ_FIRST_WORLD; i++) take_decoded(fuzz_level_blob(i), take);
    test_scene scene = sample_scene();
    take_decoded(test_blob_copy(scene.blob.bytes, scene.blob.size), take);
    test_scene_free(&scene);
}

static void make_worlds(fuzz_seed_fn* take) {
    for (size_t i = FUZZ_FIRST_WORLD; i < FUZZ_LEVEL_COUNT; i++)
        take_decoded(fuzz_level_blob(i), take);
}

static uint32_t item_bytes_of(const wendi_section* section) {
    for (uint32_t kind = 0; kind < WENDI_SECTION_KINDS; kind++)
        if (wendi_section_types[kind].tag == section->tag &&
            wendi_item_bytes(kind, section->version))
            return wendi_item_bytes(kind, section->version);
    return 4;
}

// `other` is the same field of another item, which validation is likeliest to let through.
static uint32_t changed_word(uint32_t word, uint32_t other, uint64_t* random) {
    static const uint32_t edges[] = {0,       0,        1,         0xFFFF,     1 << 24,
                                     1 << 30, 1U << 31, INT32_MAX, UINT32_MAX, UINT32_MAX};
    static const float reals[] = {NAN, INFINITY, -INFINITY, -1,    1e-42F, 1e-20F, 1e-3F,
                                  1,   0x1p24F,  9e11F,     9e14F, 9e19F,  3e38F};
    switch (fuzz_below(random, 9)) {
    case 0: return FUZZ_PICK(random, edges);
    case 1: memcpy(&word, &FUZZ_PICK(random, reals), sizeof word); return word;
    case 2: return word + fuzz_below(random, 9) - 4;
    case 3: return word ^ 1U << fuzz_below(random, 32);
    case 4: return word ^ fuzz_below(random, 256) << 8 * fuzz_below(random, 4);
    case 5: return fuzz_below(random, 32);
    default: return other;
    }
}

// Changes a field of one item, or of every item.
static void change_field(uint8_t* items, size_t count, size_t item_bytes, uint64_t* random) {
    size_t width = item_bytes % 4 ? 2 - item_bytes % 2 : 4;
    uint8_t* field = items + fuzz_below(random, item_bytes / width) * width;
    size_t first = fuzz_below(random, count), end = first + 1;
    uint64_t same = wendi_random(random);
    uint32_t spread = fuzz_below(random, 8);
    if (spread < 2) first = 0, end = count;
    for (size_t i = first; i < end; i++) {
        uint64_t again = same, *source = spread ? random : &again;
        uint32_t word = 0, other = 0;
        memcpy(&word, field + i * item_bytes, width);
        memcpy(&other, field + fuzz_below(source, count) * item_bytes, width);
        word = changed_word(word, other, source);
        memcpy(field + i * item_bytes, &word, width);
    }
}

// Empties a section, or drops or repeats its last item.
static size_t resize(uint8_t* bytes, size_t size, size_t room, blob_parts* parts, uint32_t index,
                     uint64_t* random) {
    wendi_section* section = &parts->sections[index];
    uint32_t item_bytes = item_bytes_of(section), way = fuzz_below(random, 3);
    uint8_t* end = parts->payloads[index] + section->decoded_bytes;
    size_t tail = (size_t)(bytes + size - end);
    if (way == 2 && size + item_bytes > room) return size;
    if (way == 2) {
        memmove(end, end - item_bytes, tail + item_bytes);
        section->decoded_bytes += item_bytes;
    } else {
        section->decoded_bytes = way ? section->decoded_bytes - item_bytes : 0;
        memmove(parts->payloads[index] + section->decoded_bytes, end, tail);
    }
    memcpy(bytes + table_end(index), section, sizeof *section);
    return (size_t)(parts->payloads[index] - bytes) + section->decoded_bytes + tail;
}

static size_t mutate_blob(uint8_t* bytes, size_t size, size_t room, uint64_t* random) {
    blob_parts parts;
    if (!view(bytes, size, &parts)) return size;
    uint32_t way = fuzz_below(random, 32), index = fuzz_below(random, parts.header.section_count);
    uint32_t item_bytes = item_bytes_of(&parts.sections[index]);
    size_t count = parts.sections[index].decoded_bytes / item_bytes;
    size_t bounds = offsetof(wendi_header, bounds_min);
    if (way == 0) change_field(bytes + bounds, 1, sizeof parts.header - bounds, random);
    if (way == 1) change_field(bytes + table_end(0), parts.header.section_count, 32, random);
    if (way < 2 || count == 0) return size;
    if (way == 2) return resize(bytes, size, room, &parts, index, random);
    change_field(parts.payloads[index], count, item_bytes, random);
    return size;
}

// Half of the changes to a world are to its index.
static size_t mutate(uint8_t* bytes, size_t size, size_t room, uint64_t* random) {
    blob_parts parts;
    size_t chosen = 0, count = 0;
    for (size_t at = 0, length; (length = view(bytes + at, size - at, &parts)); at += length)
        if (fuzz_below(random, ++count) == 0) chosen = at;
    if (count == 0) return size;
    uint32_t queries = (uint32_t)wendi_random(random);
    if (queries & 1) memcpy(bytes + offsetof(wendi_header, checksum), &queries, sizeof queries);
    if (queries & 2) chosen = 0;
    return chosen + mutate_blob(bytes + chosen, size - chosen, room - chosen, random);
}

const fuzz_target fuzz_sections = {"sections", run, make_levels, mutate, 2};
const fuzz_target fuzz_world = {"world", run, make_worlds, mutate, 2};
