#include "bake/cli/common/progress.h"

#include "platform/os/system.h"

#define ERASE_LINE "\r\033[K"

static const double seconds_between_draws = 0.05;

wendi_progress wendi_progress_begin(void) {
    return (wendi_progress){.is_shown = wendi_is_terminal(stderr)};
}

bool wendi_progress_show(const char* stage, float fraction, void* progress) {
    wendi_progress* line = progress;
    if (!line->is_shown) return true;
    double now = wendi_clock_seconds();
    // A stage's start is always drawn, or a long one would run under the name of the last.
    if (fraction > 0 && now < line->next_draw_seconds) return true;
    line->next_draw_seconds = now + seconds_between_draws;
    fprintf(stderr, ERASE_LINE "%s %.0f%%", stage, 100.0 * fraction);
    return true;
}

void wendi_progress_warn(const char* message, void* progress) {
    wendi_progress_end(progress);
    fprintf(stderr, "wend: warning: %s\n", message);
}

void wendi_progress_end(const wendi_progress* progress) {
    if (progress->is_shown) fputs(ERASE_LINE, stderr);
}
