#include "bake/import/mesh/source.h"

#include <ctype.h>
#include <string.h>

enum { TITLE_BYTES = 80, HEADER_BYTES = 84, FACET_BYTES = 50 };

static wend_status copy_vertex(const wendi_text* text, wendi_file* tidy, wend_error* error) {
    WENDI_TRY(wendi_check_vertex_line(text, "\"vertex X Y Z\"", error));
    size_t start = tidy->size;
    wendi_write_line(tidy, text);
    for (size_t i = start; i < tidy->size; i++) tidy->bytes[i] = (char)tolower(tidy->bytes[i]);
    return WEND_OK;
}

static bool has_ending(wendi_text text) {
    bool is_ended = false;
    while (wendi_text_next_line(&text))
        if (wendi_text_is(&text, 0, "endsolid") ||
            (text.field_count > 1 && wendi_text_is(&text, 0, "end") &&
             wendi_text_is(&text, 1, "solid"))) {
            is_ended = true;
        } else if (wendi_text_is(&text, 0, "facet") || wendi_text_is(&text, 0, "solid")) {
            is_ended = false;
        }
    return is_ended;
}

// Makes one solid, with no name in which Assimp could find keywords, and no normals, in which
// exporters write all sorts of NaN.
static wend_status rewrite(wendi_text* text, wendi_mesh_source* source, wend_error* error) {
    wendi_file* tidy = &source->file;
    if (!has_ending(*text))
        return WENDI_MESH_FAIL(text, error, "%s", "there is no \"endsolid\", so " WENDI_CUT_SHORT);
    size_t vertices = 0;
    while (wendi_text_next_line(text)) {
        if (wendi_text_is(text, 0, "endloop") && vertices % 3 != 0)
            return WENDI_TEXT_FAIL(text, error, "%s", "the facet does not have three vertices");
        if (!wendi_text_is(text, 0, "vertex")) continue;
        if (vertices == 0) wendi_write_words(tidy, "solid");
        if (vertices++ % 3 == 0) wendi_write_words(tidy, "facet normal 0 0 0");
        WENDI_TRY(copy_vertex(text, tidy, error));
    }
    if (vertices < 3) return WENDI_MESH_FAIL(text, error, "%s", WENDI_NO_TRIANGLES);
    wendi_write_words(tidy, "endsolid");
    return WEND_OK;
}

// A binary file's title may begin with "solid" too, but text in UTF-8 has no zero byte, and in
// UTF-16 it has one in every other place.
static bool is_text(const wendi_file* file) {
    char head[4 * HEADER_BYTES];
    wendi_file copy = {head, file->size < sizeof head ? file->size : sizeof head};
    memcpy(head, file->bytes, copy.size);
    wendi_narrow_to_ascii(&copy);
    wendi_text text = {.file = copy};
    return !memchr(head, 0, copy.size) && wendi_text_next_line(&text) &&
           wendi_text_is(&text, 0, "solid");
}

wend_status wendi_stl_prepare(wendi_mesh_source* source, wend_error* error) {
    wendi_file* file = &source->file;
    if (is_text(file)) return wendi_rewrite_text(source, rewrite, error);
    if (file->size < HEADER_BYTES) return WENDI_MESH_FAIL(source, error, "%s", WENDI_CUT_SHORT);
    size_t facets = wendi_read_unsigned(file->bytes + TITLE_BYTES, 4, false);
    size_t present = (file->size - HEADER_BYTES) / FACET_BYTES;
    if (facets == 0) return WENDI_MESH_FAIL(source, error, "%s", WENDI_NO_TRIANGLES);
    if (present < facets)
        return WENDI_MESH_FAIL(source, error, "%zu of %zu triangles are there, so " WENDI_CUT_SHORT,
                               present, facets);
    // Assimp tells a binary file by its exact size, and some exporters pad.
    file->size = HEADER_BYTES + facets * FACET_BYTES;
    return WEND_OK;
}
