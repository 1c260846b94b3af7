// What `wend run` reports about its rows.
#include "bake/cli/common/report.h"

#include <stdlib.h>

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

static int by_time(const void* a, const void* b) {
    return compare(((const wendi_answer*)a)->microseconds, ((const wendi_answer*)b)->microseconds);
}

static int by_length_ratio(const void* a, const void* b) {
    return compare(((const wendi_answer*)a)->length_ratio, ((const wendi_answer*)b)->length_ratio);
}

// By nearest rank; all zero if there are no answers.
static wendi_answer percentile(const wendi_answer* sorted, size_t count, size_t percent) {
    return count ? sorted[(count * percent + 99) / 100 - 1] : (wendi_answer){0};
}

static double mean(double sum, size_t count) {
    return count ? sum / (double)count : 0;
}

static void report_statuses(json_t* report, const wendi_answer* answers, size_t count) {
    json_t* unsolved = json_object();
    size_t solved = 0, fell_back = 0;
    for (size_t i = 0; i < count; i++) {
        if (answers[i].status == WEND_OK) {
            solved++;
            fell_back += answers[i].fell_back;
            continue;
        }
        const char* name = wend_status_name(answers[i].status);
        json_int_t so_far = json_integer_value(json_object_get(unsolved, name));
        json_object_set_new(unsolved, name, json_integer(so_far + 1));
    }
    wendi_report_count(report, "rows", count);
    wendi_report_count(report, "solved", solved);
    wendi_report_count(report, "fell_back", fell_back);
    json_object_set_new(report, "unsolved", unsolved);
}

static void report_costs(json_t* report, wendi_answer* answers, size_t count) {
    double microseconds = 0;
    double work = 0;
    uint32_t most_work = 0;
    for (size_t i = 0; i < count; i++) {
        microseconds += answers[i].microseconds;
        work += answers[i].work;
        if (answers[i].work > most_work) most_work = answers[i].work;
    }
    qsort(answers, count, sizeof *answers, by_time);
    wendi_report_real(report, "mean_us", mean(microseconds, count), 2);
    wendi_report_real(report, "p50_us", percentile(answers, count, 50).microseconds, 2);
    wendi_report_real(report, "p99_us", percentile(answers, count, 99).microseconds, 2);
    wendi_report_real(report, "max_us", percentile(answers, count, 100).microseconds, 2);
    wendi_report_real(report, "mean_work", mean(work, count), 1);
    wendi_report_count(report, "max_work", most_work);
}

static void report_lengths(json_t* report, wendi_answer* answers, size_t count) {
    qsort(answers, count, sizeof *answers, by_length_ratio);
    for (; count > 0 && answers->length_ratio == 0; count--) answers++;
    if (count == 0) return;
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += answers[i].length_ratio;
    wendi_report_real(report, "mean_length_ratio", mean(sum, count), 6);
    wendi_report_real(report, "p99_length_ratio", percentile(answers, count, 99).length_ratio, 6);
    wendi_report_real(report, "max_length_ratio", percentile(answers, count, 100).length_ratio, 6);
}

void wendi_report_answers(json_t* report, wendi_answer* answers, size_t count) {
    report_statuses(report, answers, count);
    report_costs(report, answers, count);
    report_lengths(report, answers, count);
}
