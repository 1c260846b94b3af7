#include "bake/baker/migrate.h"

#include "bake/clusters/graph.h"
#include "runtime/format/section_types.h"

#include <string.h>

// Release 1 had one of these for each flier size.
#define SIZE_TAG WENDI_TAG('F', 'S', 'I', 'Z')
typedef struct size_record {
    float radius;
    uint32_t of_its_graph[3];
} size_record;

typedef struct migration {
    const wendi_bake* bake;
    wendi_blob blob;
    wendi_decoder* decoder;
    wendi_contents contents;
    float radii[WEND_MAX_FLIER_SIZES];
    bool has_depths;
} migration;

static bool has_sizes(const wendi_blob* blob) {
    for (uint32_t i = 0; i < blob->header.section_count; i++)
        if (wendi_blob_section(blob, i).tag == SIZE_TAG) return true;
    return false;
}

static bool is_of_the_graph(const wendi_section* section) {
    static const char tags[][4] = {{'F', 'C', 'L', 'U'}, {'F', 'P', 'L', 'A'}, {'F', 'P', 'O', 'R'},
                                   {'F', 'R', 'E', 'G'}, {'F', 'R', 'P', 'L'}, {'F', 'R', 'P', 'O'},
                                   {'F', 'L', 'A', 'N'}, {'F', 'D', 'E', 'P'}};
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++)
        if (memcmp(tags[i], &section->tag, 4) == 0) return true;
    return false;
}

static wend_status bad_section(const migration* state, const wendi_section* section) {
    return WENDI_FAIL(state->bake->error, WEND_CORRUPT_BLOB,
                      "section %.*s is not as release 1 wrote it", 4,
                      wendi_spell_tag(section->tag).letters);
}

static wend_status decode(const migration* state, const wendi_section* section, void* out) {
    return wendi_blob_read(&state->blob, section, out, state->decoder, WENDI_WHOLE,
                           state->bake->error);
}

static wend_status take_radius(migration* state, const wendi_section* section) {
    size_record record;
    if (section->decoded_bytes != sizeof record) return bad_section(state, section);
    WENDI_TRY(decode(state, section, &record));
    state->radii[section->index] = record.radius;
    wendi_span* span = state->contents.spans[WENDI_FLY_RADII];
    *span = (wendi_span){state->radii, wendi_max_u32(span->count, section->index + 1U), true};
    return WEND_OK;
}

static wend_status take_section(migration* state, const wendi_section* section) {
    state->has_depths |= section->tag == wendi_section_types[WENDI_FLY_DEPTHS].tag;
    if (is_of_the_graph(section)) return WEND_OK;
    uint32_t kind = 0;
    while (kind < WENDI_SECTION_KINDS && wendi_section_types[kind].tag != section->tag) kind++;
    bool is_known = (kind < WENDI_SECTION_KINDS || section->tag == SIZE_TAG) &&
                    section->version == WENDI_SECTION_VERSION &&
                    section->index < WENDI_MAX_SECTION_INDEX;
    if (!is_known)
        return section->flags & WENDI_SECTION_REQUIRED ? bad_section(state, section) : WEND_OK;
    if (section->tag == SIZE_TAG) return take_radius(state, section);

    wendi_span* span = &state->contents.spans[kind][section->index];
    uint32_t item_bytes = wendi_section_types[kind].item_bytes;
    if (span->present || section->decoded_bytes % item_bytes) return bad_section(state, section);
    // Its size must be backed by data before memory is set aside for it.
    WENDI_TRY(decode(state, section, NULL));
    uint8_t* items = WENDI_NEW(state->bake->pool, uint8_t, section->decoded_bytes);
    if (!items) return wendi_out_of_memory(state->bake);
    *span = (wendi_span){items, section->decoded_bytes / item_bytes, true};
    return decode(state, section, items);
}

static wend_status take_sections(migration* state) {
    uint8_t* decoder_block = WENDI_NEW(state->bake->pool, uint8_t, wendi_decoder_bytes());
    state->decoder = decoder_block ? wendi_decoder_init(decoder_block) : NULL;
    if (!state->decoder) return wendi_out_of_memory(state->bake);
    for (uint32_t i = 0; i < state->blob.header.section_count; i++) {
        wendi_section section = wendi_blob_section(&state->blob, i);
        WENDI_TRY(take_section(state, &section));
    }
    // Where the geometry is voxels, the wider sizes' octrees tell nothing that it does not.
    const wendi_span* grid = state->contents.spans[WENDI_FLY_GRID];
    if (grid->count == 1 && ((const wendi_grid_record*)grid->items)->is_from_triangles)
        return WEND_OK;
    for (uint32_t index = 1; index < WENDI_MAX_SECTION_INDEX; index++)
        state->contents.spans[WENDI_FLY_BRANCHES][index] =
            state->contents.spans[WENDI_FLY_LEAVES][index] = (wendi_span){0};
    return WEND_OK;
}

static wend_status rebuild_graph(migration* state, bool is_shape_only) {
    const wendi_bake* bake = state->bake;
    wendi_arena arena = wendi_arena_over(NULL);
    wendi_flight_lay_out(&state->contents, &arena);
    uint8_t* block = WENDI_NEW(bake->pool, uint8_t, arena.used);
    if (!block) return wendi_out_of_memory(bake);
    arena = wendi_arena_over(block);
    wendi_flight_links links = wendi_flight_lay_out(&state->contents, &arena);
    wendi_flight flight;
    WENDI_TRY(wendi_flight_link_geometry(&flight, &state->blob.header, &state->contents, &links,
                                         state->blob.header.bounds_min, WENDI_WHOLE, bake->error));
    wendi_survey survey;
    WENDI_TRY(wendi_survey_space(bake, &flight, &survey));
    // Only a level of prefabs was given depths wherever its ways wind.
    wendi_graph_wishes wishes = {.radii = flight.radii,
                                 .radius_count = flight.radius_count,
                                 .is_shape_only = is_shape_only,
                                 .is_assembled = state->has_depths};
    return wendi_add_graph(bake, &survey, &wishes, &state->contents);
}

wend_status wendi_migrate(const wendi_bake* bake, bool is_shape_only, wendi_pool* blob_pool,
                          wendi_packed* blob) {
    wendi_blob old;
    WENDI_TRY(wendi_blob_open(blob->bytes, blob->size, &old, bake->error));
    if (!has_sizes(&old)) return WEND_OK;
    migration* state = WENDI_NEW(bake->pool, migration, 1);
    if (!state) return wendi_out_of_memory(bake);
    state->bake = bake;
    state->blob = old;
    WENDI_TRY(take_sections(state));
    WENDI_TRY(rebuild_graph(state, is_shape_only));
    return wendi_pack(bake, old.header, &state->contents, 1, blob_pool, blob);
}
