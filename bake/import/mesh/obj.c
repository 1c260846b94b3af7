// Hands Assimp only vertices and faces. Groups and materials would make it reorder the faces and
// look for other files.
#include "bake/import/mesh/source.h"

#include "bake/import/common/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct obj_counts {
    size_t vertices, faces, triangles;
    size_t materials;     // Those whose lines are past.
    double highest_index; // A face may come before its vertices.
    size_t highest_index_line;
    bool has_lines_or_points;
} obj_counts;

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

static wend_status copy_vertex(const wendi_text* text, wendi_file* tidy, wend_error* error) {
    WENDI_TRY(wendi_check_vertex_line(text, "a vertex, \"v X Y Z\"", error));
    tidy->bytes[tidy->size++] = 'v';
    tidy->bytes[tidy->size++] = ' ';
    for (size_t i = 1; i <= 3; i++) {
        // Assimp drops a vertex that has a number like .5.
        if (*text->fields[i].begin == '.') tidy->bytes[tidy->size++] = '0';
        wendi_write_field(tidy, text->fields[i], i < 3 ? ' ' : '\n');
    }
    return WEND_OK;
}

static bool parse_index(wendi_field field, double* index) {
    for (const char* at = field.begin; at < field.end; at++)
        if (*at > '9' || *at == '.') return false;
    return wendi_parse_number(field.begin, field.end, index) && *index != 0;
}

static wend_status copy_face(const wendi_text* text, obj_counts* counts, wendi_file* tidy,
                             wend_error* error) {
    const char* layout = "a face, \"f A B C ...\", with vertices counted from 1";
    if (text->field_count < 4) return wendi_text_unexpected(text, layout, error);
    tidy->bytes[tidy->size++] = 'f';
    tidy->bytes[tidy->size++] = ' ';
    for (wendi_field field = text->fields[0]; wendi_text_next_field(text, &field);) {
        const char* slash = memchr(field.begin, '/', (size_t)(field.end - field.begin));
        wendi_field vertex = {field.begin, slash ? slash : field.end};
        double index = 0;
        if (!parse_index(vertex, &index)) return wendi_text_unexpected(text, layout, error);
        if (-index > (double)counts->vertices)
            return WENDI_TEXT_FAIL(text, error,
                                   "the face counts %g vertices back, but only %zu come before it",
                                   -index, counts->vertices);
        if (index < 0) index += (double)counts->vertices + 1;
        if (index > counts->highest_index) counts->highest_index_line = text->line;
        counts->highest_index = fmax(counts->highest_index, index);
        vertex.begin += *vertex.begin == '+';
        wendi_write_field(tidy, vertex, ' ');
    }
    tidy->bytes[tidy->size - 1] = '\n';
    counts->triangles += text->field_count - 3;
    return WEND_OK;
}

static wend_status copy_line(wendi_text* text, obj_counts* counts, wendi_file* tidy,
                             wend_error* error) {
    bool is_vertex = wendi_text_is(text, 0, "v");
    if (!is_vertex && !wendi_text_is(text, 0, "f")) {
        counts->has_lines_or_points |= wendi_text_is(text, 0, "l") || wendi_text_is(text, 0, "p");
        bool is_binary =
            memchr(text->fields[0].begin, 0, (size_t)(text->fields[0].end - text->fields[0].begin));
        return is_binary ? wendi_text_unexpected(text, "a line of an OBJ file", error) : WEND_OK;
    }
    size_t joined = complete_line(text);
    WENDI_TRY(is_vertex ? copy_vertex(text, tidy, error) : copy_face(text, counts, tidy, error));
    ++*(is_vertex ? &counts->vertices : &counts->faces);
    text->line += joined;
    return WEND_OK;
}

static void pass_materials(const wendi_mesh_part* part, size_t line, obj_counts* counts) {
    while (counts->materials < part->material_count &&
           part->materials[counts->materials].first <= line)
        part->materials[counts->materials++].first = counts->triangles;
}

static wend_status rewrite(wendi_text* text, wendi_mesh_source* source, wend_error* error) {
    wendi_file* tidy = &source->file;
    obj_counts counts = {0};
    bool ends_within_line =
        text->file.size && !strchr("\r\n", text->file.bytes[text->file.size - 1]);
    while (wendi_text_next_line(text)) {
        pass_materials(&source->only_part, text->line, &counts);
        wend_error cause = {0};
        if (copy_line(text, &counts, tidy, &cause) == WEND_OK) continue;
        bool is_cut = ends_within_line && text->offset == text->file.size;
        return WENDI_FAIL(error, WEND_BAD_INPUT, "%s%s", cause.message,
                          is_cut ? "; it seems that " WENDI_CUT_SHORT : "");
    }
    pass_materials(&source->only_part, SIZE_MAX, &counts);
    if (counts.faces == 0)
        return WENDI_MESH_FAIL(text, error, "%s%s", WENDI_NO_TRIANGLES,
                               counts.vertices ? "; or else " WENDI_CUT_SHORT : "");
    // The format has no counts. Either sign alone is common in whole files; both together are not.
    if (ends_within_line && counts.highest_index < (double)counts.vertices &&
        !counts.has_lines_or_points)
        return WENDI_MESH_FAIL(text, error,
                               "the last line has no end and no face uses the last vertices, so it "
                               "seems that %s, or if it is whole, add a line break at its end",
                               WENDI_CUT_SHORT);
    if (counts.highest_index <= (double)counts.vertices) return WEND_OK;
    text->line = counts.highest_index_line;
    return WENDI_TEXT_FAIL(text, error,
                           "the face uses vertex %g, but the file has %zu; export it again",
                           counts.highest_index, counts.vertices);
}

// Runs before the text is narrowed to ASCII, so that names keep their letters. Each `first` is a
// line, until `rewrite` gets there.
static wend_status list_materials(wendi_mesh_source* source, wend_error* error) {
    wendi_mesh_part* part = &source->only_part;
    wendi_text text = {.path = source->path, .file = source->file};
    for (size_t capacity = 0; wendi_text_next_line(&text);) {
        if (!wendi_text_is(&text, 0, "usemtl")) continue;
        if (part->material_count == capacity) {
            capacity = 2 * capacity + 8;
            void* grown = realloc(part->materials, capacity * sizeof *part->materials);
            if (!grown) return wendi_no_memory_to_read(source->path, error);
            part->materials = grown;
        }
        wendi_field last = text.fields[0];
        const char *begin = text.field_count > 1 ? text.fields[1].begin : last.end, *end = begin;
        while (wendi_text_next_field(&text, &last) && (last.begin == begin || *last.begin != '#'))
            end = last.end;
        char* name = strndup(begin, (size_t)(end - begin));
        if (!name) return wendi_no_memory_to_read(source->path, error);
        part->materials[part->material_count++] = (wendi_mesh_material){name, text.line};
    }
    return WEND_OK;
}

wend_status wendi_obj_prepare(wendi_mesh_source* source, wend_error* error) {
    WENDI_TRY(wendi_convert_to_utf8(source->path, &source->file, error));
    if (memmem(source->file.bytes, source->file.size, "usemtl", strlen("usemtl")))
        WENDI_TRY(list_materials(source, error));
    return wendi_rewrite_text(source, rewrite, error);
}
