#include "bake/import/mesh/reader.h"

#include <string.h>

// Cuts a trailing comment off the current line, and joins on the next while it ends in a backslash.
// Returns how many lines were joined on.
static size_t complete_line(wendi_text* text) {
    size_t start = (size_t)(text->fields[0].begin - text->file.bytes);
    for (size_t joined = 0;;) {
        char* begin = text->file.bytes + start;
        char* end = text->file.bytes + text->offset;
        char* last = end;
        while ((uint8_t)last[-1] <= ' ') last--;
        char* comment = memchr(begin, '#', (size_t)(last - begin));
        // Windows prints NaN as -1.#IND, which is no comment.
        if (comment && comment[-1] != '.') {
            memset(comment, ' ', (size_t)(last - comment));
        } else if (last[-1] == '\\') {
            memset(last - 1, ' ', (size_t)(end - last) + 1);
            joined++;
        } else {
            return joined;
        }
        text->offset = start;
        text->line--;
        wendi_text_next_line(text);
    }
}

typedef struct obj_state {
    wendi_names materials;
    double highest; // Of the vertices that faces use, from 1. A face may precede them.
    size_t highest_line;
    bool has_lines_or_points;
} obj_state;

static void read_face(wendi_mesh_reader* reader, const wendi_text* text, obj_state* state) {
    uint32_t count = reader->part.vertices.count;
    bool is_sound = text->field_count >= 4;
    for (wendi_field field = text->fields[0]; is_sound && wendi_text_next_field(text, &field);) {
        const char* slash = memchr(field.begin, '/', (size_t)(field.end - field.begin));
        double index = 0;
        is_sound = wendi_parse_number(field.begin, slash ? slash : field.end, &index) && index != 0;
        if (-index > count)
            wendi_require(reader,
                          WENDI_TEXT_FAIL(text, &reader->error,
                                          "the face counts %g vertices back, but only %u come "
                                          "before it",
                                          -index, count));
        if (index < 0) index += count + 1;
        if (is_sound) wendi_add_corner(reader, index - 1);
        if (index <= state->highest) continue;
        state->highest = index;
        state->highest_line = text->line;
    }
    if (!is_sound)
        wendi_require(reader, wendi_text_unexpected(
                                  text, "a face, \"f A B C ...\", with vertices counted from 1",
                                  &reader->error));
    wendi_end_faces(reader, WENDI_POLYGON, state->materials.count - 1);
}

// A name may hold spaces, and a # that begins no word.
static void read_material(wendi_mesh_reader* reader, const wendi_text* text, obj_state* state) {
    wendi_field last = text->fields[0];
    const char *begin = text->field_count > 1 ? text->fields[1].begin : last.end, *end = begin;
    while (wendi_text_next_field(text, &last) && (last.begin == begin || *last.begin != '#'))
        end = last.end;
    const char* name = wendi_keep_text(reader, begin, (size_t)(end - begin));
    WENDI_KEEP(reader, state->materials, name);
}

static void read_line(wendi_mesh_reader* reader, wendi_text* text, obj_state* state) {
    wendi_field word = text->fields[0];
    bool is_vertex = wendi_text_is(text, 0, "v");
    if (is_vertex || wendi_text_is(text, 0, "f")) {
        size_t joined = complete_line(text);
        if (is_vertex)
            wendi_add_text_vertex(reader, text, 1);
        else
            read_face(reader, text, state);
        text->line += joined;
    } else if (wendi_text_is(text, 0, "usemtl")) {
        read_material(reader, text, state);
    } else if (wendi_text_is(text, 0, "surf")) {
        wendi_refuse_mesh(reader, "the surface on line %zu " WENDI_NOT_POLYGONS, text->line);
    } else if (memchr(word.begin, 0, (size_t)(word.end - word.begin))) {
        wendi_require(reader, wendi_text_unexpected(text, "a line of an OBJ file", &reader->error));
    }
    state->has_lines_or_points |= wendi_text_is(text, 0, "l") || wendi_text_is(text, 0, "p");
}

void wendi_read_obj(wendi_mesh_reader* reader) {
    wendi_text text = wendi_mesh_text(reader);
    wendi_text_plain_spaces(&text);
    obj_state state = {0};
    bool ends_within_line = text.file.size && !strchr("\r\n", text.file.bytes[text.file.size - 1]);
    while (wendi_text_next_line(&text)) {
        text.may_be_cut = ends_within_line && text.offset == text.file.size;
        read_line(reader, &text, &state);
    }
    uint32_t count = reader->part.vertices.count;
    if (state.highest == 0)
        wendi_refuse_mesh(reader, WENDI_NO_TRIANGLES "; or else " WENDI_CUT_SHORT);
    // The format has no counts. Either sign alone is common in whole files; both together are not.
    if (ends_within_line && state.highest < count && !state.has_lines_or_points)
        wendi_refuse_mesh(reader, "the last line has no end and no face uses the last vertices, so "
                                  "it seems that " WENDI_CUT_SHORT
                                  ", or if it is whole, add a line break at its end");
    text.line = state.highest_line;
    if (state.highest > count)
        wendi_require(reader,
                      WENDI_TEXT_FAIL(&text, &reader->error,
                                      "the face uses vertex %g, but the file has %u; export it "
                                      "again",
                                      state.highest, count));
    wendi_place_whole_file(reader, state.materials);
}
