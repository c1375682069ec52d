// What every suite needs: a clock, statistics, seeded random numbers, sorted lists of files, and a
// verdict on a target.
#ifndef WEND_BENCH_MEASURE_H
#define WEND_BENCH_MEASURE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum { BENCH_PATH_SIZE = 4096 };

/// Prints a message and exits with status 2: the benchmark could not be run.
_Noreturn void bench_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/// Zeroed memory, to be freed with free(). Exits if there is none.
void *bench_allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/// Microseconds since some fixed moment.
double bench_now(void);

/// A running geometric mean. Start from zeros.
typedef struct bench_mean {
    double log_sum;
    int count;
} bench_mean;

void bench_mean_add(bench_mean *mean, double value);

/// NaN if nothing was added.
double bench_mean_value(bench_mean mean);

/// The least value that `percent` of them do not exceed. Sorts `values`, which is not empty.
double bench_percentile(double *values, int count, double percent);

/// The mean of the largest `percent` of them, or of one at least. Sorts likewise.
double bench_tail_mean(double *values, int count, double percent);

/// A number from 0 to `limit` - 1. Any `state` is a seed, and gives the same numbers everywhere.
int32_t bench_random(uint64_t *state, int32_t limit);

typedef struct bench_names {
    char **names;
    int count;
} bench_names;

/// The names in `folder` that end in `suffix`, sorted, with hidden ones left out. There are none
/// if it is not a folder.
bench_names bench_list(const char *folder, const char *suffix);
void bench_names_free(bench_names *list);

/// Writes "folder/name" to `path`.
void bench_join(char path[BENCH_PATH_SIZE], const char *folder, const char *name);

typedef enum bench_bound { BENCH_AT_LEAST, BENCH_AT_MOST, BENCH_UNDER } bench_bound;

/// Prints "what: measured, target, met" or "..., MISSED". `unit` follows both numbers. NaN
/// stands for a figure that was not measured.
void bench_verdict(const char *what, double measured, bench_bound bound, double target,
                   const char *unit);

#endif
