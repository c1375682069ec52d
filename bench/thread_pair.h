// A parallel-for on two threads: the caller, and a helper that sleeps between jobs.
#ifndef WEND_BENCH_THREAD_PAIR_H
#define WEND_BENCH_THREAD_PAIR_H

#include <wend/wend.h>

/// Exits on failure.
wend_threads bench_thread_pair_open(void);
void bench_thread_pair_close(const wend_threads *threads);

#endif
