#include "bake/import/mesh/fbx_records.h"

#include <zlib.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION_AT = 23, FIRST_WIDE_VERSION = 7500, MOST_DEPTH = 64, MOST_DEFLATION = 1032 };

#define DAMAGED "the file is damaged; export it again"

typedef struct parser {
    wendi_mesh_reader* reader;
    const char *at, *end;
    uint8_t offset_bytes;
} parser;

bool wendi_fbx_is(wendi_field field, const char* word) {
    return field.begin && (size_t)(field.end - field.begin) == strlen(word) &&
           memcmp(field.begin, word, strlen(word)) == 0;
}

const wendi_fbx_record* wendi_fbx_child(const wendi_fbx_record* record, const char* name) {
    static const wendi_fbx_record none;
    for (record = record->child; record; record = record->next)
        if (wendi_fbx_is(record->name, name)) return record;
    return &none;
}

static bool is_wanted_array(const wendi_fbx_record* record) {
    return wendi_fbx_is(record->name, "Vertices") || wendi_fbx_is(record->name, "Materials") ||
           wendi_fbx_is(record->name, "PolygonVertexIndex") ||
           wendi_fbx_is(record->name, "Indexes");
}

static wendi_fbx_record* add_record(parser* self, wendi_fbx_record** place, uint32_t depth) {
    if (depth > MOST_DEPTH)
        wendi_refuse_mesh(self->reader, "records are nested more than %d deep, so " DAMAGED,
                          MOST_DEPTH);
    return *place = wendi_scratch(self->reader, 1, sizeof **place);
}

static void add_number(parser* self, wendi_fbx_record* record, double number, int64_t id) {
    if (record->numbers.count < WENDI_FBX_IDS) record->ids[record->numbers.count] = id;
    WENDI_APPEND(self->reader, record->numbers, number);
}

static void add_word(wendi_fbx_record* record, const char* begin, const char* end) {
    if (record->word_count < WENDI_FBX_WORDS)
        record->words[record->word_count++] = (wendi_field){begin, end};
}

static const char* take(parser* self, uint64_t bytes) {
    if (bytes > (uint64_t)(self->end - self->at)) wendi_refuse_mesh(self->reader, WENDI_CUT_SHORT);
    return (self->at += bytes) - bytes;
}

static uint64_t take_whole(parser* self, uint8_t bytes) {
    return wendi_bits_at(take(self, bytes), (wendi_scalar){'u', bytes, false});
}

static void read_binary_array(parser* self, wendi_fbx_record* record, wendi_scalar type) {
    uint64_t count = take_whole(self, 4), is_deflated = take_whole(self, 4);
    uint64_t stored = take_whole(self, 4);
    const char* bytes = take(self, stored);
    if (!is_wanted_array(record) || count == 0) return;
    uLongf size = count * type.bytes;
    if (size > stored * (is_deflated ? MOST_DEFLATION : 1))
        wendi_refuse_mesh(self->reader, DAMAGED);
    char* inflated = is_deflated ? wendi_scratch(self->reader, size, 1) : NULL;
    if (inflated && (uncompress((Bytef*)inflated, &size, (const Bytef*)bytes, stored) != Z_OK ||
                     size != count * type.bytes))
        wendi_refuse_mesh(self->reader, DAMAGED);
    for (size_t i = 0; i < count; i++)
        add_number(self, record,
                   wendi_scalar_at((inflated ? inflated : bytes) + i * type.bytes, type), 0);
    wendi_release(&self->reader->scratch, inflated);
}

static void read_binary_value(parser* self, wendi_fbx_record* record) {
    static const char codes[] = "BCYILFDbcyilfd"; // The small letters are arrays.
    static const uint8_t sizes[] = {1, 1, 2, 4, 8, 4, 8};
    char code = *take(self, 1);
    if (code == 'S' || code == 'R') {
        size_t length = take_whole(self, 4);
        const char* text = take(self, length);
        add_word(record, text, text + strnlen(text, length)); // The class follows a zero byte.
        return;
    }
    const char* known = code ? strchr(codes, code) : NULL;
    if (!known) wendi_refuse_mesh(self->reader, DAMAGED);
    size_t kind = (size_t)(known - codes) % sizeof sizes;
    wendi_scalar type = {strchr("FDfd", code) ? 'f' : 'i', sizes[kind], false};
    if (code >= 'a') {
        read_binary_array(self, record, type);
    } else {
        const char* at = take(self, type.bytes);
        add_number(self, record, wendi_scalar_at(at, type), (int64_t)wendi_bits_at(at, type));
    }
}

// Each record begins with the offset of its end, and one with an offset of 0 ends a list.
static void read_binary(parser* self, wendi_fbx_record* parent, const char* end, uint32_t depth) {
    const char* file = self->reader->file->bytes;
    for (wendi_fbx_record** place = &parent->child; depth == 0 || self->at < end;) {
        uint64_t next = take_whole(self, self->offset_bytes);
        uint64_t values = take_whole(self, self->offset_bytes);
        take(self, self->offset_bytes);
        size_t length = take_whole(self, 1);
        if (next == 0) return;
        wendi_fbx_record* record = add_record(self, place, depth);
        record->name.begin = take(self, length);
        record->name.end = self->at;
        if (next > (uint64_t)(self->end - file)) wendi_refuse_mesh(self->reader, WENDI_CUT_SHORT);
        for (; values > 0; values--) read_binary_value(self, record);
        read_binary(self, record, file + next, depth + 1);
        if (self->at != file + next) wendi_refuse_mesh(self->reader, DAMAGED);
        place = &record->next;
    }
}

// A brace, a string with its quotes, a name with its colon, or a value. Empty at the end.
static wendi_field next_token(parser* self) {
    while (*(self->at += strspn(self->at, " \t\r\n,")) == ';')
        self->at += strcspn(self->at, "\r\n");
    const char* begin = self->at;
    if (*begin == '"') {
        self->at += 1 + strcspn(begin + 1, "\"");
        if (!*self->at++) wendi_refuse_mesh(self->reader, WENDI_CUT_SHORT);
    } else if (*begin == '{' || *begin == '}') {
        self->at++;
    } else {
        self->at += strcspn(begin, " \t\r\n,{}\";:");
        const char* colon = self->at + strspn(self->at, " \t");
        if (*colon == ':') self->at = colon + 1;
    }
    if (self->at == begin && self->at < self->end) wendi_refuse_mesh(self->reader, DAMAGED);
    return (wendi_field){begin, self->at};
}

static void read_text_value(parser* self, wendi_fbx_record* record, wendi_field token) {
    if (*token.begin == '"') {
        const char* colons = memmem(token.begin, (size_t)(token.end - token.begin), "::", 2);
        add_word(record, colons ? colons + 2 : token.begin + 1, token.end - 1);
        return;
    }
    double number = 0;
    if (!wendi_parse_number(token.begin, token.end, &number)) number = NAN;
    add_number(self, record, number,
               record->numbers.count < WENDI_FBX_IDS ? strtoll(token.begin, NULL, 10) : 0);
}

// An array is "*COUNT { a: VALUES }".
static void read_text_array(parser* self, wendi_fbx_record* record, wendi_field count) {
    bool is_wanted = is_wanted_array(record);
    for (wendi_field token; *(token = next_token(self)).begin != '}';) {
        if (token.begin == token.end) wendi_refuse_mesh(self->reader, WENDI_CUT_SHORT);
        if (is_wanted && *token.begin != '{' && token.end[-1] != ':')
            read_text_value(self, record, token);
    }
    if (is_wanted && record->numbers.count != strtoull(count.begin + 1, NULL, 10))
        wendi_refuse_mesh(self->reader,
                          "an array has %u numbers, and not as many as it says; export it again, "
                          "with a decimal point",
                          record->numbers.count);
}

static void read_text(parser* self, wendi_fbx_record* parent, uint32_t depth) {
    wendi_fbx_record* record = NULL;
    for (;;) {
        wendi_field token = next_token(self);
        bool is_end = token.begin == token.end;
        if (depth == 0 ? is_end : *token.begin == '}') return;
        if (is_end) wendi_refuse_mesh(self->reader, WENDI_CUT_SHORT);
        if (token.end[-1] == ':') {
            record = add_record(self, record ? &record->next : &parent->child, depth);
            record->name = (wendi_field){token.begin, token.begin + strcspn(token.begin, " \t:")};
        } else if (!record || *token.begin == '}' || (*token.begin == '{' && record->child)) {
            wendi_refuse_mesh(self->reader, "this is not FBX, or " WENDI_CUT_SHORT);
        } else if (*token.begin == '{') {
            read_text(self, record, depth + 1);
        } else if (*token.begin == '*') {
            read_text_array(self, record, token);
        } else {
            read_text_value(self, record, token);
        }
    }
}

const wendi_fbx_record* wendi_read_fbx_records(wendi_mesh_reader* reader) {
    wendi_fbx_record* root = wendi_scratch(reader, 1, sizeof *root);
    bool is_binary = wendi_begins_with(reader->file, "Kaydara FBX Binary");
    wendi_file file = is_binary ? *reader->file : wendi_mesh_text(reader).file;
    parser self = {reader, file.bytes, file.bytes + file.size, 0};
    if (is_binary) {
        take(&self, VERSION_AT);
        self.offset_bytes = take_whole(&self, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
        read_binary(&self, root, self.end, 0);
    } else {
        read_text(&self, root, 0);
        // The connections come after all the objects.
        const char* links = wendi_fbx_child(root, "Connections")->name.begin;
        if (!links || !strchr(links, '}'))
            wendi_refuse_mesh(reader, "this is not FBX, or " WENDI_CUT_SHORT);
    }
    return root;
}
