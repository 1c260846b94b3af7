#include "bake/import/mesh/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Compression and instancing let a small file stand for a great deal.
enum { FREE_MIB = 512, MOST_GROWTH = 256, NODE_COST = 256, MOST_NODE_DEPTH = 1024 };

void wendi_refuse_mesh(wendi_mesh_reader* reader, const char* format, ...) {
    char cause[sizeof(wend_error)];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    for (char* at = cause; *at; at++) // Names from the file must not steer a terminal.
        if ((uint8_t)*at < ' ') *at = ' ';
    wendi_describe(&reader->error, WEND_BAD_INPUT, "%s: %s", reader->path, cause);
    longjmp(reader->way_out, 1);
}

void wendi_spend(wendi_mesh_reader* reader, uint64_t bytes) {
    reader->bytes_spent += bytes;
    if (reader->bytes_spent > ((uint64_t)FREE_MIB << 20) + MOST_GROWTH * reader->bytes_read)
        wendi_refuse_mesh(reader,
                          "the file is damaged, or unpacks to more than the limit of %d MiB and %d "
                          "times its size",
                          FREE_MIB, MOST_GROWTH);
}

void wendi_enter_node(wendi_mesh_reader* reader, uint32_t depth) {
    wendi_spend(reader, NODE_COST);
    if (depth > MOST_NODE_DEPTH)
        wendi_refuse_mesh(reader, "a node is nested more than %d deep, or within itself",
                          MOST_NODE_DEPTH);
}

void* wendi_scratch(wendi_mesh_reader* reader, size_t count, size_t item_bytes) {
    wendi_spend(reader, (uint64_t)count * item_bytes);
    void* items = wendi_allocate(&reader->scratch, count, item_bytes);
    wendi_require_memory(reader, items);
    return items;
}

char* wendi_keep_text(wendi_mesh_reader* reader, const char* text, size_t length) {
    wendi_spend(reader, length);
    char* copy = WENDI_NEW(&reader->result->pool, char, length + 1);
    wendi_require_memory(reader, copy);
    return memcpy(copy, text, length);
}

void wendi_hold(wendi_mesh_reader* reader, void* thing, void (*release)(void* thing)) {
    bool is_held =
        thing && WENDI_PUSH(&reader->scratch, reader->held, (wendi_held){release, thing});
    if (thing && !is_held) release(thing);
    wendi_require_memory(reader, is_held);
}

static void release_file(void* file) {
    free(((wendi_file*)file)->bytes);
}

wendi_file* wendi_load_mesh_bytes(wendi_mesh_reader* reader, const char* path) {
    wendi_file* file = wendi_scratch(reader, 1, sizeof *file);
    wendi_hold(reader, file, release_file);
    wend_status status = wendi_file_read(path, file, &reader->error);
    if (status != WEND_OK && reader->file) // The file that names this one is to blame.
        wendi_describe(&reader->error, status, "%s: %s", reader->path, reader->error.message);
    wendi_require(reader, status);
    reader->bytes_read += file->size;
    return file;
}

wendi_text wendi_mesh_text(wendi_mesh_reader* reader) {
    wendi_require(reader, wendi_decode_text(reader->path, reader->file, &reader->error));
    return wendi_text_of(reader->path, *reader->file);
}

uint64_t wendi_bits_at(const char* at, wendi_scalar type) {
    bool is_negative = type.kind == 'i' && at[type.is_big_endian ? 0 : type.bytes - 1] & 0x80;
    uint64_t bits = is_negative ? UINT64_MAX : 0;
    for (size_t i = 0; i < type.bytes; i++)
        bits = bits << 8 | (uint8_t)at[type.is_big_endian ? i : type.bytes - 1 - i];
    return bits;
}

double wendi_scalar_at(const char* at, wendi_scalar type) {
    union {
        uint64_t bits;
        double wide;
    } value = {wendi_bits_at(at, type)};
    union {
        uint32_t bits;
        float narrow;
    } half = {(uint32_t)value.bits};
    if (type.kind == 'f') return type.bytes == sizeof(float) ? half.narrow : value.wide;
    return (double)(int64_t)value.bits;
}
