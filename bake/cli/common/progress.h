// One line of progress on standard error, drawn only on a terminal.
#ifndef WENDI_BAKE_CLI_COMMON_PROGRESS_H
#define WENDI_BAKE_CLI_COMMON_PROGRESS_H

#include <wend/base.h>

typedef struct wendi_progress {
    bool is_shown;
    double next_draw_seconds;
} wendi_progress;

wendi_progress wendi_progress_begin(void);

// A wend_progress_fn, whose `progress` is a wendi_progress. Never cancels.
bool wendi_progress_show(const char* stage, float fraction, void* progress);

// A wend_warning_fn. Prints on a line of its own, terminal or not.
void wendi_progress_warn(const char* message, void* progress);

// Erases the line.
void wendi_progress_end(const wendi_progress* progress);

#endif
