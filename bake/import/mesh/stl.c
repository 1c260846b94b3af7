#include "bake/import/mesh/reader.h"

#include <string.h>

enum { TITLE_BYTES = 80, HEADER_BYTES = 84, FACET_BYTES = 50, NORMAL_BYTES = 12 };

static void read_text(wendi_mesh_reader* reader) {
    wendi_text text = wendi_mesh_text(reader);
    wendi_text_plain_spaces(&text);
    bool is_ended = false;
    while (wendi_text_next_line(&text)) {
        text.may_be_cut = text.offset == text.file.size;
        if (wendi_text_is(&text, 0, "vertex")) {
            wendi_add_text_vertex(reader, &text, 1);
        } else if (wendi_text_is(&text, 0, "endloop") && reader->part.vertices.count % 3 != 0) {
            wendi_require(reader, WENDI_TEXT_FAIL(&text, &reader->error, "%s",
                                                  "the facet does not have three vertices"));
        } else if (wendi_text_is(&text, 0, "facet") || wendi_text_is(&text, 0, "solid")) {
            is_ended = false;
        }
        is_ended |= wendi_text_is(&text, 0, "endsolid") ||
                    (wendi_text_is(&text, 0, "end") && wendi_text_is(&text, 1, "solid"));
    }
    if (!is_ended) wendi_refuse_mesh(reader, "there is no \"endsolid\", so " WENDI_CUT_SHORT);
}

static void read_binary(wendi_mesh_reader* reader) {
    const wendi_file* file = reader->file;
    if (file->size < HEADER_BYTES) wendi_refuse_mesh(reader, WENDI_CUT_SHORT);
    size_t facets = wendi_bits_at(file->bytes + TITLE_BYTES, WENDI_UINT32);
    size_t present = (file->size - HEADER_BYTES) / FACET_BYTES;
    if (present < facets)
        wendi_refuse_mesh(reader, "%zu of %zu triangles are there, so " WENDI_CUT_SHORT, present,
                          facets);
    if (present > facets && (file->size - HEADER_BYTES) % FACET_BYTES == 0)
        wendi_refuse_mesh(reader, "it has %zu triangles and counts %zu; export it again", present,
                          facets);
    for (size_t i = 0; i < 3 * facets; i++) {
        const char* floats = file->bytes + HEADER_BYTES + i / 3 * FACET_BYTES + NORMAL_BYTES;
        double at[3];
        for (size_t axis = 0; axis < 3; axis++)
            at[axis] = wendi_scalar_at(floats + 4 * (i % 3 * 3 + axis), WENDI_FLOAT32);
        wendi_add_vertex(reader, at);
    }
}

// A binary file's title may begin with "solid" too, but its count or its numbers hold a zero byte.
static bool is_text(wendi_mesh_reader* reader) {
    const wendi_file* file = reader->file;
    if (file->size >= HEADER_BYTES &&
        file->size ==
            HEADER_BYTES + FACET_BYTES * wendi_bits_at(file->bytes + TITLE_BYTES, WENDI_UINT32))
        return false;
    // A title of zeros would pass for UTF-32.
    if (wendi_wide_encoding(file))
        return file->size < TITLE_BYTES || !memmem(file->bytes, TITLE_BYTES, (char[8]){0}, 8);
    wendi_text text = wendi_text_of(reader->path, *file);
    size_t head = text.file.size < 4 * HEADER_BYTES ? text.file.size : 4 * HEADER_BYTES;
    return !memchr(file->bytes, 0, head) && wendi_text_next_line(&text) &&
           wendi_text_is(&text, 0, "solid");
}

void wendi_read_stl(wendi_mesh_reader* reader) {
    (is_text(reader) ? read_text : read_binary)(reader);
    for (uint32_t i = 0; i < reader->part.vertices.count; i++) wendi_add_corner(reader, i);
    wendi_end_faces(reader, WENDI_TRIANGLES, 0);
    wendi_place_whole_file(reader, (wendi_names){0});
}
