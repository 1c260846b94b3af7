// A page, and what it shows, gathered in one JSON object. page/content.ts has its layout.
#ifndef WENDI_VIEWER_CONTENT_H
#define WENDI_VIEWER_CONTENT_H

#include "bake/viewer/residency.h"

#include <jansson.h>
#include <stdio.h>

// The bounds, and every kind of data that the runtime draws. `overlay` may be NULL.
wend_status wendi_content_add_level(json_t* content, const wendi_baked_level* baked,
                                    const wend_overlay* overlay, wend_error* error);

// A file with a line for each path: "x y z x y z ..." or "none". Counts those that are not "none".
wend_status wendi_content_add_paths(json_t* content, const char* path,
                                    const wendi_baked_level* baked, size_t* path_count,
                                    wend_error* error);

// A CSV file with the columns step, agent, x, y and z. `log` may be NULL.
wend_status wendi_content_add_trace(json_t* content, const char* path,
                                    const wendi_page_lattice* lattice, wendi_residency_log* log,
                                    size_t* agent_count, wend_error* error);

// Fails, saying how to get it, if this build has no page.
wend_status wendi_page_check(wend_error* error);

wend_status wendi_page_write(const json_t* content, FILE* stream, wend_error* error);

#endif
