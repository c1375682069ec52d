// The clock, statistics, random numbers, file lists and verdicts that the suites share.
#include "measure.h"

#include <dirent.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("wend-bench: ", stderr);
    // The analyzer loses sight of va_start when it is given several files at once.
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(2);
}

void *bench_allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block)
        bench_fail("out of memory");
    return block;
}

double bench_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    // Counting from the first call keeps nanoseconds within a double's precision.
    static time_t first;
    if (!first)
        first = now.tv_sec;
    return (double)(now.tv_sec - first) * 1e6 + (double)now.tv_nsec * 1e-3;
}

void bench_mean_add(bench_mean *mean, double value) {
    mean->log_sum += log(value);
    mean->count++;
}

double bench_mean_value(bench_mean mean) {
    return mean.count ? exp(mean.log_sum / mean.count) : (double)NAN;
}

static int compare_numbers(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/// How many of `count` values make up `percent` of them; at least one.
static int share_of(int count, double percent) {
    return (int)fmax(1, ceil(count * percent / 100));
}

double bench_percentile(double *values, int count, double percent) {
    qsort(values, (size_t)count, sizeof *values, compare_numbers);
    return values[share_of(count, percent) - 1];
}

double bench_tail_mean(double *values, int count, double percent) {
    qsort(values, (size_t)count, sizeof *values, compare_numbers);
    int tail = share_of(count, percent);
    double sum = 0;
    for (int i = count - tail; i < count; i++)
        sum += values[i];
    return sum / tail;
}

int32_t bench_random(uint64_t *state, int32_t limit) {
    // The high half of Knuth's 64-bit linear congruential generator, scaled to the limit.
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((*state >> 32) * (uint64_t)limit >> 32);
}

static bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), wanted = strlen(suffix);
    return length >= wanted && strcmp(text + length - wanted, suffix) == 0;
}

bench_names bench_list(const char *folder, const char *suffix) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return (bench_names){0};
    bench_names list = {.names = bench_allocate((size_t)count, sizeof(char *))};
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        size_t size = strlen(name) + 1;
        if (name[0] != '.' && ends_with(name, suffix))
            list.names[list.count++] = memcpy(bench_allocate(size, 1), name, size);
        free(entries[i]);
    }
    free(entries);
    return list;
}

void bench_names_free(bench_names *list) {
    for (int i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
}

void bench_join(char path[BENCH_PATH_SIZE], const char *folder, const char *name) {
    if (snprintf(path, BENCH_PATH_SIZE, "%s/%s", folder, name) >= BENCH_PATH_SIZE)
        bench_fail("the path of %s is too long", name);
}

void bench_verdict(const char *what, double measured, bench_bound bound, double target,
                   const char *unit) {
    static const char *const words[] = {"at least", "at most", "under"};
    if (isnan(measured)) {
        printf("%s: not measured on these maps\n", what);
        return;
    }
    bool met = bound == BENCH_AT_LEAST  ? measured >= target
               : bound == BENCH_AT_MOST ? measured <= target
                                        : measured < target;
    printf("%s: %.4g%s, target %s %g%s, %s\n", what, measured, unit, words[bound], target, unit,
           met ? "met" : "MISSED");
}
