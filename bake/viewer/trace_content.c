// A trace as a spreadsheet may have saved it: any usual separator, quotes, columns in any order
// among others, titles above the header, and empty rows.
#include "bake/import/common/encoding.h"
#include "bake/viewer/cells.h"
#include "bake/viewer/content.h"
#include "bake/viewer/table.h"

#include <stdlib.h>

enum { AGENT, STEP, X, COLUMNS = X + 3 };

static const char* const column_names[COLUMNS] = {"agent", "step", "x", "y", "z"};

typedef struct sample {
    int32_t values[COLUMNS];
    size_t line;
} sample;

typedef struct trace_reader {
    wendi_text text;
    const wendi_page_lattice* lattice;
    char separator;
    size_t places[COLUMNS]; // of each column among a line's cells
    size_t cell_count;      // in the header
    sample* samples;
    size_t sample_count;
} trace_reader;

static bool is_header(trace_reader* reader) {
    wendi_text name = reader->text;
    wendi_cells cells = wendi_cells_of(&reader->text, reader->separator);
    uint32_t found = 0;
    for (reader->cell_count = 0; wendi_cells_next(&cells, &name.fields[0]); reader->cell_count++)
        for (uint32_t column = 0; column < COLUMNS; column++) {
            if (!wendi_text_is(&name, 0, column_names[column])) continue;
            if (found >> column & 1) return false;
            reader->places[column] = reader->cell_count;
            found |= 1U << column;
        }
    return found == (1U << COLUMNS) - 1;
}

static wend_status read_header(trace_reader* reader, wend_error* error) {
    wendi_text_next_line(&reader->text);
    wendi_text first_line = reader->text;
    for (; reader->text.field_count > 0; wendi_text_next_line(&reader->text))
        for (const char* separator = ",;\t| "; *separator; separator++) {
            reader->separator = *separator;
            if (is_header(reader)) return WEND_OK;
        }
    return WENDI_TEXT_FAIL(&first_line, error, "expected the header \"step,agent,x,y,z\", but %s",
                           first_line.field_count ? "no line names each of those columns once"
                                                  : "the file is empty");
}

// Where semicolons separate the cells, a comma in one is a decimal point.
static void replace_decimal_commas(trace_reader* reader, wendi_field cell) {
    char* bytes = reader->text.file.bytes;
    for (char* at = bytes + (cell.begin - bytes); reader->separator == ';' && at < cell.end; at++)
        if (*at == ',') *at = '.';
}

// Puts the columns' cells in the fields of `row`. Returns the cells up to the last that is filled.
static size_t pick_cells(trace_reader* reader, wendi_text* row) {
    wendi_cells cells = wendi_cells_of(&reader->text, reader->separator);
    for (uint32_t column = 0; column < COLUMNS; column++)
        row->fields[column] = (wendi_field){cells.end, cells.end};
    size_t filled = 0;
    wendi_field cell;
    for (size_t place = 0; wendi_cells_next(&cells, &cell); place++) {
        if (cell.begin < cell.end) filled = place + 1;
        for (uint32_t column = 0; column < COLUMNS; column++)
            if (reader->places[column] == place) row->fields[column] = cell;
    }
    return filled;
}

static wend_status read_row(trace_reader* reader, wend_error* error) {
    wendi_text row = reader->text;
    size_t filled = pick_cells(reader, &row);
    if (filled == 0) return WEND_OK;
    if (filled > reader->cell_count)
        return WENDI_TEXT_FAIL(&row, error, "the row has %zu values, but the header names %zu",
                               filled, reader->cell_count);
    sample read = {.line = row.line};
    for (uint32_t column = 0; column < COLUMNS; column++) {
        const char* name = column_names[column];
        int32_t* value = &read.values[column];
        if (row.fields[column].begin == row.fields[column].end)
            return WENDI_TEXT_FAIL(&row, error, "the row has no %s", name);
        if (column >= X) replace_decimal_commas(reader, row.fields[column]);
        WENDI_TRY(column < X ? wendi_text_integer(&row, column, name, value, error)
                             : wendi_lattice_read(reader->lattice, column - X, &row, column, value,
                                                  error));
    }
    reader->samples[reader->sample_count++] = read;
    return WEND_OK;
}

static int by_agent_and_step(const void* first, const void* second) {
    const sample *a = first, *b = second;
    for (uint32_t column = AGENT; column <= STEP; column++)
        if (a->values[column] != b->values[column])
            return a->values[column] < b->values[column] ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

static wend_status read_samples(trace_reader* reader, wend_error* error) {
    WENDI_TRY(read_header(reader, error));
    void* samples = NULL;
    WENDI_TRY(wendi_text_allocate_rows(&reader->text, COLUMNS, sizeof(sample), &samples, error));
    reader->samples = samples;
    while (wendi_text_next_line(&reader->text)) WENDI_TRY(read_row(reader, error));
    if (reader->sample_count == 0)
        return wendi_text_unexpected(&reader->text, "rows below the header", error);
    qsort(reader->samples, reader->sample_count, sizeof(sample), by_agent_and_step);
    return WEND_OK;
}

static wend_status tabulate(trace_reader* reader, wendi_table* table, size_t* agent_count,
                            wend_error* error) {
    *agent_count = 0;
    for (size_t i = 0; i < reader->sample_count; i++) {
        const sample* now = &reader->samples[i];
        bool is_new_agent = i == 0 || now[-1].values[AGENT] != now->values[AGENT];
        reader->text.line = now->line;
        if (!is_new_agent && now[-1].values[STEP] == now->values[STEP])
            return WENDI_TEXT_FAIL(&reader->text, error, "line %zu already has agent %d at step %d",
                                   now[-1].line, now->values[AGENT], now->values[STEP]);
        *agent_count += is_new_agent;
        wendi_table_add(table, now->values, COLUMNS);
    }
    return WEND_OK;
}

static wend_status add_residency(const trace_reader* reader, json_t* content,
                                 wendi_residency_log* log, wend_error* error) {
    wendi_sighting* sightings = calloc(reader->sample_count, sizeof *sightings);
    if (!sightings) return wendi_no_memory_to_read(reader->text.path, error);
    for (size_t i = 0; i < reader->sample_count; i++) {
        const int32_t* values = reader->samples[i].values;
        sightings[i] = (wendi_sighting){values[STEP], {values[X], values[X + 1], values[X + 2]}};
    }
    wend_status status =
        wendi_content_add_residency(content, log, sightings, reader->sample_count, error);
    free(sightings);
    return status;
}

wend_status wendi_content_add_trace(json_t* content, const char* path,
                                    const wendi_page_lattice* lattice, wendi_residency_log* log,
                                    size_t* agent_count, wend_error* error) {
    trace_reader reader = {.lattice = lattice};
    WENDI_TRY(wendi_text_open(path, &reader.text, error));
    wendi_table table = {0};
    wend_status status = read_samples(&reader, error);
    if (status == WEND_OK) status = tabulate(&reader, &table, agent_count, error);
    if (status == WEND_OK && log) status = add_residency(&reader, content, log, error);
    free(reader.samples);
    wendi_text_close(&reader.text);
    return wendi_table_finish(&table, status, content, "trace", error);
}
