#include "runtime/format/blob/blob.h"

#include "platform/bits.h"
#include "platform/error.h"
#include "runtime/format/blob/rows.h"

#include <math.h>
#include <string.h>
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

// Of a coded section.
enum { ROWS_PER_STEP = 64, BYTES_PER_STEP = 16384 };

static uint32_t mix_word(uint32_t sum, uint32_t word) {
    sum = (sum ^ word) * 0x9E3779B1U;
    return sum << 13 | sum >> 19;
}

uint32_t wendi_checksum(uint32_t sum, const void* data, size_t bytes) {
    const uint8_t* at = data;
    for (; bytes >= 4; bytes -= 4, at += 4) {
        uint32_t word;
        memcpy(&word, at, 4);
        sum = mix_word(sum, word);
    }
    for (; bytes > 0; bytes--) sum = mix_word(sum, *at++);
    return sum;
}

static size_t table_end(uint32_t section_count) {
    return sizeof(wendi_header) + section_count * sizeof(wendi_section);
}

uint32_t wendi_table_checksum(const uint8_t* bytes, uint32_t section_count) {
    size_t first = offsetof(wendi_header, section_count);
    return wendi_checksum(WENDI_CHECKSUM_START, bytes + first, table_end(section_count) - first);
}

wendi_tag_text wendi_spell_tag(uint32_t tag) {
    wendi_tag_text text;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t letter = tag >> 8 * i & 255;
        text.letters[i] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    return text;
}

wendi_section wendi_blob_section(const wendi_blob* blob, uint32_t index) {
    wendi_section section;
    memcpy(&section, blob->bytes + table_end(index), sizeof section);
    return section;
}

static wend_status damaged(const wendi_section* section, const char* how, wend_error* error) {
    wendi_tag_text tag = wendi_spell_tag(section->tag);
    return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "section %.*s %s", 4, tag.letters, how);
}

static wend_status too_short(const wendi_section* section, wend_error* error) {
    return damaged(section, "does not hold the bytes that the table says", error);
}

static wend_status check_sections(const wendi_blob* blob, wend_error* error) {
    uint64_t end = table_end(blob->header.section_count);
    for (uint32_t i = 0; i < blob->header.section_count; i++) {
        wendi_section section = wendi_blob_section(blob, i);
        if (section.offset != end || section.stored_bytes > blob->header.blob_bytes - end)
            return damaged(&section, "is out of place", error);
        if (section.decoded_bytes > WENDI_MAX_SECTION_BYTES)
            return damaged(&section, "is larger than the limit of 1 GiB", error);
        end += section.stored_bytes;
    }
    if (end != blob->header.blob_bytes)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the sections do not fill the blob");
    return WEND_OK;
}

static bool describes_a_place(const wendi_header* header) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(header->bounds_min[axis] >= -1e15 && header->bounds_max[axis] <= 1e15 &&
              header->bounds_min[axis] <= header->bounds_max[axis]))
            return false;
    return header->tolerance > 0 && isfinite(header->tolerance) &&
           (header->up_axis == 1 || header->up_axis == 2);
}

static wend_status truncated(size_t size, uint64_t needed, wend_error* error) {
    return WENDI_FAIL(error, WEND_TRUNCATED_BLOB, "the blob ends after %zu of at least %llu bytes",
                      size, (unsigned long long)needed);
}

wend_status wendi_blob_open(const void* bytes, size_t size, wendi_blob* blob, wend_error* error) {
    if (!bytes) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the blob is NULL");
    wendi_header* header = &blob->header;
    *blob = (wendi_blob){.bytes = bytes};
    memcpy(header, bytes, size < sizeof *header ? size : sizeof *header);
    if (size >= sizeof header->magic && header->magic != WENDI_MAGIC)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "not a Wend blob: it does not start with WEND");
    if (size < sizeof *header) return truncated(size, sizeof *header, error);
    if (header->format_version < 1 || header->format_version > WEND_FORMAT_VERSION)
        return WENDI_FAIL(error, WEND_UNSUPPORTED_BLOB,
                          "the blob has format %u, and this release reads up to format %d",
                          header->format_version, WEND_FORMAT_VERSION);
    if (header->section_count > WENDI_MAX_SECTIONS)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the blob lists %u sections; the limit is %d",
                          header->section_count, WENDI_MAX_SECTIONS);
    size_t table_bytes = table_end(header->section_count);
    if (size < table_bytes) return truncated(size, table_bytes, error);
    if (header->checksum != wendi_table_checksum(bytes, header->section_count))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the header fails its checksum");
    if (size < header->blob_bytes) return truncated(size, header->blob_bytes, error);
    if (header->blob_bytes < table_bytes || !describes_a_place(header))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the header's size or bounds are impossible");
    return check_sections(blob, error);
}

// zstd's state follows it.
struct wendi_decoder {
    _Alignas(WEND_ALIGNMENT) wendi_row_coder rows;
    wendi_row_shape shape;
    wendi_symbol_table tables[WENDI_MOST_CONTEXTS];
    ZSTD_DCtx* frames;
};

size_t wendi_decoder_bytes(void) {
    return sizeof(wendi_decoder) + ZSTD_estimateDCtxSize();
}

wendi_decoder* wendi_decoder_init(void* block) {
    wendi_decoder* decoder = block;
    decoder->frames = ZSTD_initStaticDCtx(decoder + 1, ZSTD_estimateDCtxSize());
    return decoder->frames ? decoder : NULL;
}

// The stored size of the frame at `at`, or 0 unless it is whole and says that it holds `expected`.
static uint32_t measure_frame(const uint8_t* at, uint32_t left, uint32_t expected) {
    // The magic number keeps out zstd's legacy formats, whose decoders allocate.
    uint32_t magic = 0;
    if (left >= sizeof magic) memcpy(&magic, at, sizeof magic);
    if (magic != ZSTD_MAGICNUMBER) return 0;
    size_t bytes =
        ZSTD_findFrameCompressedSize(at, wendi_min_u32(left, WENDI_MAX_STORED_FRAME_BYTES));
    return ZSTD_isError(bytes) || ZSTD_getFrameContentSize(at, bytes) != expected ? 0
                                                                                  : (uint32_t)bytes;
}

static uint32_t decoded_frame_bytes(const wendi_section* section, uint32_t frame) {
    return wendi_min_u32(section->decoded_bytes - frame * WENDI_FRAME_BYTES, WENDI_FRAME_BYTES);
}

// What compresses less takes longer, up to where zstd stores bytes with few matches.
static uint32_t decoding_cycles(const wendi_section* section, uint32_t frame) {
    uint64_t stored = wendi_min_u32(section->stored_bytes, section->decoded_bytes);
    uint32_t per_byte = WENDI_BLOB_DECODED_BYTE_CYCLES +
                        (uint32_t)(stored * WENDI_BLOB_STORED_BYTE_CYCLES / section->decoded_bytes);
    return WENDI_BLOB_FRAME_CYCLES + decoded_frame_bytes(section, frame) *
                                         wendi_min_u32(per_byte, WENDI_BLOB_MOST_BYTE_CYCLES);
}

static wend_status check_end(const wendi_section* section, uint32_t bytes_read, bool is_decoded,
                             uint32_t sum, wend_error* error) {
    if (bytes_read != section->stored_bytes)
        return damaged(section, "has bytes after its last frame", error);
    return is_decoded && sum != section->checksum ? damaged(section, "fails its checksum", error)
                                                  : WEND_OK;
}

static wend_status read_frames(const wendi_blob* blob, const wendi_section* section, void* out,
                               wendi_decoder* decoder, wendi_slice* slice, wend_error* error) {
    uint32_t frames = (section->decoded_bytes + WENDI_FRAME_BYTES - 1) / WENDI_FRAME_BYTES;
    if (frames == 0) return check_end(section, 0, out, WENDI_CHECKSUM_START, error);
    uint32_t *bytes_read = &slice->carried[0], *sum = &slice->carried[1];
    WENDI_PASS(slice, frame, frames,
               out ? decoding_cycles(section, frame) : WENDI_BLOB_FRAME_HEADER_CYCLES) {
        const uint8_t* at = blob->bytes + section->offset + *bytes_read;
        uint32_t expected = decoded_frame_bytes(section, frame);
        uint32_t stored = measure_frame(at, section->stored_bytes - *bytes_read, expected);
        if (stored == 0) return too_short(section, error);
        *bytes_read += stored;
        if (out) {
            uint8_t* decoded = (uint8_t*)out + (size_t)frame * WENDI_FRAME_BYTES;
            if (ZSTD_decompressDCtx(decoder->frames, decoded, expected, at, stored) != expected)
                return damaged(section, "cannot be decoded", error);
            *sum = wendi_checksum(frame ? *sum : WENDI_CHECKSUM_START, decoded, expected);
        }
        if (frame + 1 == frames) WENDI_TRY(check_end(section, *bytes_read, out, *sum, error));
    }
    return WEND_OK;
}

static bool read_shape(const uint8_t* at, const wendi_section* section, wendi_row_shape* shape) {
    if (section->stored_bytes == 0) return false;
    uint32_t row = *at;
    if (wendi_column_count(row) < wendi_mesh_columns(row) ||
        section->stored_bytes <= wendi_shape_bytes(row) || section->decoded_bytes == 0 ||
        section->decoded_bytes % wendi_row_bytes(row) ||
        section->decoded_bytes / WENDI_MOST_CODED_RATIO > section->stored_bytes)
        return false;
    memcpy(shape, at, wendi_shape_bytes(row));
    return true;
}

static bool begin_rows(wendi_decoder* decoder, const uint8_t* at, const wendi_section* section,
                       wendi_row_shape shape, void* out) {
    uint32_t head = wendi_shape_bytes(shape.row);
    decoder->shape = shape;
    decoder->rows =
        (wendi_row_coder){.reader = wendi_begin_symbols(at + head, section->stored_bytes - head),
                          .tables = decoder->tables,
                          .words = out};
    for (uint32_t i = 0; i < wendi_context_count(shape.row); i++)
        if (!wendi_read_symbol_table(&decoder->rows.reader, &decoder->tables[i])) return false;
    return true;
}

// By the shape that it began on, should the blob have changed in a pause.
static bool read_step(wendi_decoder* decoder, const wendi_section* section, uint32_t step) {
    uint32_t rows = section->decoded_bytes / wendi_row_bytes(decoder->shape.row);
    uint32_t end = wendi_min_u32((step + 1) * ROWS_PER_STEP, rows);
    wendi_code_rows(&decoder->rows, false, decoder->shape, step * ROWS_PER_STEP, end);
    return end < rows || wendi_symbols_have_ended(&decoder->rows.reader);
}

static uint32_t step_cycles(wendi_row_shape shape, uint32_t rows, uint32_t step) {
    uint32_t numbers = wendi_column_count(shape.row);
    for (uint32_t i = 0; i < WENDI_MOST_COLUMNS; i++)
        numbers += (shape.columns[i] & WENDI_COLUMN_IS_ROUND) != 0;
    return wendi_min_u32(rows - step * ROWS_PER_STEP, ROWS_PER_STEP) * numbers *
               WENDI_BLOB_CODED_WORD_CYCLES +
           (step ? 0 : wendi_context_count(shape.row) * WENDI_BLOB_CONTEXT_CYCLES);
}

static wend_status read_rows(const wendi_blob* blob, const wendi_section* section, void* out,
                             wendi_decoder* decoder, wendi_slice* slice, wend_error* error) {
    const uint8_t* at = blob->bytes + section->offset;
    wendi_row_shape shape = {0};
    if (!read_shape(at, section, &shape)) return too_short(section, error);
    if (!out) return WEND_OK;
    uint32_t rows = section->decoded_bytes / wendi_row_bytes(shape.row);
    WENDI_PASS(slice, step, (rows - 1) / ROWS_PER_STEP + 1, step_cycles(shape, rows, step)) {
        if ((step == 0 && !begin_rows(decoder, at, section, shape, out)) ||
            !read_step(decoder, section, step))
            return damaged(section, "cannot be decoded", error);
    }
    // A row is finished only once its neighbours are.
    uint32_t bytes = section->decoded_bytes, *sum = &slice->carried[0];
    WENDI_PASS(slice, step, (bytes - 1) / BYTES_PER_STEP + 1,
               wendi_min_u32(bytes - step * BYTES_PER_STEP, BYTES_PER_STEP) *
                   WENDI_BLOB_SUMMED_BYTE_CYCLES) {
        uint32_t done = step * BYTES_PER_STEP, run = wendi_min_u32(bytes - done, BYTES_PER_STEP);
        *sum = wendi_checksum(step ? *sum : WENDI_CHECKSUM_START, (const uint8_t*)out + done, run);
        if (done + run == bytes)
            WENDI_TRY(check_end(section, section->stored_bytes, true, *sum, error));
    }
    return WEND_OK;
}

wend_status wendi_blob_read(const wendi_blob* blob, const wendi_section* section, void* out,
                            wendi_decoder* decoder, wendi_slice* slice, wend_error* error) {
    return blob->header.format_version > 1 && section->flags & WENDI_SECTION_CODED
               ? read_rows(blob, section, out, decoder, slice, error)
               : read_frames(blob, section, out, decoder, slice, error);
}
