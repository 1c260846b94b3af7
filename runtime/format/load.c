// Measuring a blob, and loading it at once or in slices.
#include "runtime/format/level.h"

#include "platform/error.h"
#include "platform/sized.h"
#include "runtime/format/section_types.h"

// Where each part of a level goes in its block.
typedef struct layout {
    wend_level* level;
    wendi_contents contents;
    wendi_flight_links flight_links;
    uint64_t bytes;
} layout;

// A load under way, at the start of the scratch block.
typedef struct loader {
    const struct loader* self; // only while it can go on, and where it began
    wendi_slice slice;
    wendi_decoder* decoder;
    wendi_blob blob;
    double origin[3];
    layout parts;
} loader;

typedef struct scratch_layout {
    loader* load;
    void* decoder;
    uint64_t bytes;
} scratch_layout;

static scratch_layout lay_out_scratch(void* block) {
    wendi_arena arena = wendi_arena_over(block);
    loader* load = wendi_arena_take(&arena, 1, sizeof(loader));
    void* decoder = wendi_arena_take(&arena, 1, wendi_decoder_bytes());
    return (scratch_layout){load, decoder, arena.used};
}

// WENDI_SECTION_KINDS for a section that this release does not know.
static uint32_t kind_of(const wendi_section* section) {
    if (section->version != WENDI_SECTION_VERSION || section->index >= WENDI_MAX_SECTION_INDEX)
        return WENDI_SECTION_KINDS;
    uint32_t kind = 0;
    while (kind < WENDI_SECTION_KINDS && wendi_section_types[kind].tag != section->tag) kind++;
    return kind;
}

static wend_status place_section(const wendi_section* section, wendi_contents* contents,
                                 wendi_arena* arena, wend_error* error) {
    wendi_tag_text tag = wendi_spell_tag(section->tag);
    uint32_t kind = kind_of(section);
    if (kind == WENDI_SECTION_KINDS) {
        if (!(section->flags & WENDI_SECTION_REQUIRED)) return WEND_OK;
        return WENDI_FAIL(error, WEND_UNSUPPORTED_BLOB,
                          "section %.*s, version %d, needs a later release of Wend", 4, tag.letters,
                          section->version);
    }
    wendi_span* span = &contents->spans[kind][section->index];
    uint32_t item_bytes = wendi_section_types[kind].item_bytes;
    if (span->present || section->decoded_bytes % item_bytes)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "section %.*s repeats or ends within an item",
                          4, tag.letters);
    uint32_t count = section->decoded_bytes / item_bytes;
    *span = (wendi_span){wendi_arena_take(arena, count, item_bytes), count, true};
    return WEND_OK;
}

static wend_status lay_out(const wendi_blob* blob, void* block, layout* out, wend_error* error) {
    wendi_arena arena = wendi_arena_over(block);
    *out = (layout){.level = wendi_arena_take(&arena, 1, sizeof(wend_level))};
    for (uint32_t i = 0; i < blob->header.section_count; i++) {
        wendi_section section = wendi_blob_section(blob, i);
        WENDI_TRY(place_section(&section, &out->contents, &arena, error));
    }
    out->flight_links = wendi_flight_lay_out(&out->contents, &arena);
    out->bytes = arena.used;
    return WEND_OK;
}

// Whether floats that count from `origin` can name every place in the level closely enough.
static bool floats_suffice(const wendi_header* header, const double origin[3]) {
    double reach = (double)header->tolerance * 0x1p24;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(header->bounds_min[axis] - origin[axis] >= -reach &&
              header->bounds_max[axis] - origin[axis] <= reach))
            return false;
    return true;
}

wend_status wend_level_measure(const void* blob, size_t blob_bytes, wend_level_needs* needs,
                               wend_error* error) {
    if (!wendi_is_sized(needs))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "needs is NULL or its struct_size is not set");
    wendi_blob opened;
    layout measured;
    WENDI_TRY(wendi_blob_open(blob, blob_bytes, &opened, error));
    // A size must be known to be backed by data before the caller sets memory aside for it.
    for (uint32_t i = 0; i < opened.header.section_count; i++) {
        wendi_section section = wendi_blob_section(&opened, i);
        WENDI_TRY(wendi_blob_read(&opened, &section, NULL, NULL, WENDI_WHOLE, error));
    }
    WENDI_TRY(lay_out(&opened, NULL, &measured, error));
    wend_level_needs found = {.format_version = opened.header.format_version,
                              .level_bytes = measured.bytes,
                              .scratch_bytes = lay_out_scratch(NULL).bytes};
    if (!floats_suffice(&opened.header, found.origin))
        memcpy(found.origin, opened.header.bounds_min, sizeof found.origin);
    wendi_write_sized(needs, &found, sizeof found);
    return WEND_OK;
}

static wend_status check_block(const char* name, const void* block, size_t bytes, uint64_t needed,
                               wend_error* error) {
    if (!wendi_is_aligned(block))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s is NULL or not aligned to %d bytes", name,
                          WEND_ALIGNMENT);
    if (bytes < needed)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "%s has %zu bytes and needs %llu", name, bytes,
                          (unsigned long long)needed);
    return WEND_OK;
}

// Writes to neither block unless the arguments are sound.
static wend_status begin(const wend_load_def* def, wend_error* error) {
    wendi_blob blob;
    layout parts;
    WENDI_TRY(wendi_blob_open(def->blob, def->blob_bytes, &blob, error));
    WENDI_TRY(lay_out(&blob, NULL, &parts, error));
    WENDI_TRY(check_block("level_block", def->level_block, def->level_bytes, parts.bytes, error));
    WENDI_TRY(check_block("scratch_block", def->scratch_block, def->scratch_bytes,
                          lay_out_scratch(NULL).bytes, error));
    const wendi_header* header = &blob.header;
    if (!floats_suffice(header, def->origin))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the level lies too far from the origin for floats; set "
                          "wend_load_def.origin to a point near (%g, %g, %g)",
                          header->bounds_min[0], header->bounds_min[1], header->bounds_min[2]);

    scratch_layout scratch = lay_out_scratch(def->scratch_block);
    loader* load = scratch.load;
    *load = (loader){.decoder = wendi_decoder_init(scratch.decoder), .blob = blob};
    if (!load->decoder)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "zstd refused the scratch block");
    memcpy(load->origin, def->origin, sizeof load->origin);
    WENDI_TRY(lay_out(&blob, def->level_block, &load->parts, error));
    wend_level* loaded = load->parts.level;
    *loaded = (wend_level){.fingerprint =
                               wendi_checksum(header->checksum, def->origin, sizeof def->origin),
                           .up_axis = header->up_axis,
                           .resident_bytes = parts.bytes,
                           .loader = load};
    for (uint32_t axis = 0; axis < 3; axis++) {
        loaded->bounds_min[axis] = (float)(header->bounds_min[axis] - def->origin[axis]);
        loaded->bounds_max[axis] = (float)(header->bounds_max[axis] - def->origin[axis]);
    }
    load->self = load;
    return WEND_OK;
}

// Every slice runs this from its start; see slice.h.
static wend_status fill_level(loader* load, wend_error* error) {
    const wendi_header* header = &load->blob.header;
    const wendi_contents* contents = &load->parts.contents;
    // The layout rests on the table, which is read again here.
    if (wendi_table_checksum(load->blob.bytes, header->section_count) != header->checksum)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the blob changed while its load was paused");
    for (uint32_t i = 0; i < header->section_count; i++) {
        wendi_section section = wendi_blob_section(&load->blob, i);
        uint32_t kind = kind_of(&section);
        void* items =
            kind == WENDI_SECTION_KINDS ? NULL : (void*)contents->spans[kind][section.index].items;
        WENDI_TRY(
            wendi_blob_read(&load->blob, &section, items, load->decoder, &load->slice, error));
    }
    wend_level* level = load->parts.level;
    WENDI_TRY(wendi_flight_link(&level->flight, header, contents, &load->parts.flight_links,
                                load->origin, &load->slice, error));
    return wendi_ground_link(&level->ground, header, contents, load->origin, &load->slice, error);
}

static wend_status run_slice(loader* load, uint32_t work, wend_level** level, wend_error* error) {
    wendi_slice_begin(&load->slice, work);
    wend_status status = fill_level(load, error);
    if (status == WEND_PENDING) return status;
    load->self = load->parts.level->loader = NULL;
    WENDI_TRY(status);
    *level = load->parts.level;
    (*level)->magic = WENDI_MAGIC;
    return WEND_OK;
}

wend_status wend_level_load(const wend_load_def* def, wend_level** level, wend_error* error) {
    wend_load_def known;
    if (level) *level = NULL;
    if (!level || !def || !wendi_read_sized(&known, sizeof known, def))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "def or level is NULL, or def has a wrong struct_size or unknown fields");
    WENDI_TRY(begin(&known, error));
    return run_slice(lay_out_scratch(known.scratch_block).load, known.work_slice, level, error);
}

wend_status wend_level_resume(void* scratch_block, uint32_t work_slice, wend_level** level,
                              wend_error* error) {
    if (!level) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "level is NULL");
    *level = NULL;
    loader* load = wendi_is_aligned(scratch_block) ? lay_out_scratch(scratch_block).load : NULL;
    if (!load || load->self != load)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "no load is paused in scratch_block");
    if (load->parts.level->loader != load)
        return WENDI_FAIL(error, WEND_STALE_LEVEL, "the paused load's level_block has been reused");
    return run_slice(load, work_slice, level, error);
}
