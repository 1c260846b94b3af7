// What `wend run` reports about its rows.
#ifndef WENDI_CLI_RUN_STATISTICS_H
#define WENDI_CLI_RUN_STATISTICS_H

#include "bake/cli/common/report.h"

typedef struct wendi_answer {
    wend_status status;
    uint32_t work;
    bool fell_back; // The default method answered.
    double microseconds;
    double length_ratio; // Over the optimum; 0 without a path or an optimum.
} wendi_answer;

// Reorders `answers`.
void wendi_report_answers(json_t* report, wendi_answer* answers, size_t count);

#endif
