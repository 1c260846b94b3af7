#include "bake/import/mesh/source.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool wendi_begins_with(const wendi_file* file, const char* prefix) {
    return file->size >= strlen(prefix) && memcmp(file->bytes, prefix, strlen(prefix)) == 0;
}

wend_status wendi_rewrite_text(wendi_mesh_source* source, wendi_rewrite_fn* rewrite,
                               wend_error* error) {
    wendi_narrow_to_ascii(&source->file);
    wendi_text text = {.path = source->path, .file = source->file};
    source->file = (wendi_file){.bytes = malloc(wendi_tidy_capacity(text.file.size))};
    wend_status status = source->file.bytes ? rewrite(&text, source, error)
                                            : wendi_no_memory_to_read(source->path, error);
    wendi_text_close(&text);
    return status;
}

void wendi_write_field(wendi_file* tidy, wendi_field field, char ending) {
    memcpy(tidy->bytes + tidy->size, field.begin, (size_t)(field.end - field.begin));
    tidy->size += (size_t)(field.end - field.begin);
    tidy->bytes[tidy->size++] = ending;
}

void wendi_write_words(wendi_file* tidy, const char* words) {
    wendi_write_field(tidy, (wendi_field){words, words + strlen(words)}, '\n');
}

void wendi_write_line(wendi_file* tidy, const wendi_text* text) {
    wendi_field field = text->fields[0];
    do wendi_write_field(tidy, field, ' ');
    while (wendi_text_next_field(text, &field));
    tidy->bytes[tidy->size - 1] = '\n';
}

wend_status wendi_check_vertex_line(const wendi_text* text, const char* layout, wend_error* error) {
    static const char* const names[] = {"the vertex's x", "the vertex's y", "the vertex's z"};
    if (text->field_count < 4) return wendi_text_unexpected(text, layout, error);
    for (size_t axis = 0; axis < 3; axis++) {
        double value = 0;
        wend_error cause = {0};
        // Commas are the exporter's fault, and not one vertex's.
        if (wendi_text_real(text, axis + 1, names[axis], &value, &cause) != WEND_OK)
            return WENDI_FAIL(error, WEND_BAD_INPUT, "%s%s", cause.message,
                              strstr(cause.message, "commas") ? ""
                                                              : "; repair or delete that vertex");
        if (fabs(value) > FLT_MAX)
            return WENDI_TEXT_FAIL(text, error, "%s is too large; repair or delete that vertex",
                                   names[axis]);
    }
    return WEND_OK;
}
