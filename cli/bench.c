// wend bench: times a Moving AI scenario, and checks its lengths.
#include "session.h"
#include "threads.h"

#include <stdlib.h>
#include <unistd.h>

/// A round is the trials that run side by side. It is long enough that starting threads counts for
/// little, and ends early at an edit.
enum { MOST_MISMATCHES = 5, ROUND_A_THREAD = 256 };

typedef struct bench_attempt {
    wend_trial trial;
    wend_status status;
    double cost, seconds;
} bench_attempt;

typedef struct bench_run {
    cli_session session;
    wend_scenario *scenario;
    wend_threads threads;
    wend_search **searches; ///< One a thread.
    bench_attempt *round;
    int32_t count; ///< Of the trials to run.
    int32_t queries, wrong;
    double seconds;      ///< Inside wend_find(), summed over the threads.
    double wall_seconds; ///< Elapsed time of all rounds.
} bench_run;

/// The published lengths are rounded, some of them to two decimals.
static bool is_right(const cli_session *session, const bench_attempt *attempt) {
    const double length = attempt->trial.length;
    if (length == WEND_IMPASSABLE)
        return attempt->status != WEND_FOUND;
    const double tolerance = session->type == WEND_MAP_NAVMESH ? 0.005 : 0.0051 + 1e-6 * length;
    return attempt->status == WEND_FOUND && fabs(attempt->cost - length) <= tolerance;
}

static void report_mismatch(const cli_session *session, const bench_attempt *attempt) {
    const wend_trial *trial = &attempt->trial;
    const char *file = session->arguments->files[session->arguments->file_count - 1];
    cli_label from = place_label(session, trial->start);
    cli_label to = place_label(session, trial->goal);
    fprintf(stderr, "wend: %s:%lld: %s to %s should ", display_name(file), (long long)trial->line,
            from.text, to.text);
    if (trial->length == WEND_IMPASSABLE)
        fputs("have no path", stderr);
    else
        fprintf(stderr, "cost %.4f", trial->length);
    if (attempt->status == WEND_FOUND)
        fprintf(stderr, ", but costs %.4f\n", attempt->cost);
    else
        fprintf(stderr, ", but is %s\n", wend_status_name(attempt->status));
}

static bool open_run(bench_run *run, const cli_arguments *arguments, wend_error *error) {
    run->scenario = wend_scenario_load(arguments->files[arguments->file_count - 1], error);
    if (!run->scenario || !session_open(&run->session, arguments,
                                        arguments->file_count == 1 ? run->scenario : NULL, error))
        return false;
    const int32_t total = wend_scenario_count(run->scenario);
    run->count = arguments->sample && arguments->sample < total ? arguments->sample : total;
    run->searches = calloc((size_t)run->threads.count, sizeof(wend_search *));
    run->round = calloc((size_t)run->threads.count * ROUND_A_THREAD, sizeof *run->round);
    bool room = run->searches && run->round;
    for (int32_t i = 0; room && i < run->threads.count; i++) {
        run->searches[i] = wend_search_create(run->session.map, NULL);
        room = run->searches[i] != NULL;
    }
    return room || fail(error, "no memory for %d threads", run->threads.count);
}

static void close_run(bench_run *run) {
    for (int32_t i = 0; run->searches && i < run->threads.count; i++)
        wend_search_destroy(run->searches[i]);
    free(run->searches);
    free(run->round);
    session_close(&run->session);
    wend_scenario_destroy(run->scenario);
}

/// Makes the edits that are due, and fills the round. Returns its length, or 0 for an error.
static int32_t fill_round(bench_run *run, wend_error *error) {
    const int64_t total = wend_scenario_count(run->scenario);
    int32_t size = 0;
    for (; size < run->threads.count * ROUND_A_THREAD && run->queries + size < run->count; size++) {
        int32_t index = (int32_t)((run->queries + size) * total / run->count);
        if (size > 0 && index >= wend_scenario_next_edit(run->scenario))
            break;
        if (wend_scenario_play(run->scenario, index, run->session.level, &run->round[size].trial,
                               error) != WEND_OK)
            return 0;
    }
    return size;
}

static void attempt_trial(void *job, int32_t item, int32_t worker) {
    const bench_run *run = job;
    bench_attempt *attempt = &run->round[item];
    wend_path path;
    double before = clock_seconds();
    wend_find(run->searches[worker], attempt->trial.start, attempt->trial.goal,
              &run->session.arguments->query, &path);
    attempt->seconds = clock_seconds() - before;
    attempt->status = path.status;
    attempt->cost = path.cost;
}

static bool score_round(bench_run *run, int32_t size, wend_error *error) {
    for (const bench_attempt *attempt = run->round; attempt < run->round + size; attempt++) {
        if (attempt->status < 0) {
            // The search that failed has been reused, so the query is run again to get its message.
            const cli_query again = {.start = attempt->trial.start,
                                     .goals = &attempt->trial.goal,
                                     .goal_count = 1,
                                     .query = run->session.arguments->query};
            fail(error, "%s", wend_status_name(attempt->status));
            session_find_path(&run->session, &again, &(wend_path){0}, error);
            return false;
        }
        run->queries++;
        run->seconds += attempt->seconds;
        if (!is_right(&run->session, attempt) && run->wrong++ < MOST_MISMATCHES)
            report_mismatch(&run->session, attempt);
    }
    return true;
}

static bool run_trials(bench_run *run, wend_error *error) {
    const bool terminal = isatty(STDERR_FILENO);
    double last_shown = clock_seconds();
    while (run->queries < run->count) {
        const int32_t size = fill_round(run, error);
        const double before = clock_seconds();
        run->threads.parallel_for(run->threads.context, size, attempt_trial, run);
        const double after = clock_seconds();
        run->wall_seconds += after - before;
        if (size == 0 || !score_round(run, size, error))
            return false;
        if (terminal && after - last_shown > 0.25) {
            fprintf(stderr, "%d of %d\r", run->queries, run->count);
            last_shown = after;
        }
    }
    if (terminal)
        fprintf(stderr, "%24s\r", "");
    return true;
}

static void print_figures(const bench_run *run, double total_seconds) {
    const double prepare_ms = (total_seconds - run->wall_seconds) * 1e3;
    const double us_per_query = run->seconds * 1e6 / run->queries;
    const double wall_ms = run->wall_seconds * 1e3;
    const int32_t threads = run->threads.count;
    size_t bytes = wend_map_bytes(run->session.map);
    for (int32_t i = 0; i < threads; i++)
        bytes += wend_search_bytes(run->searches[i]);
    if (run->session.arguments->json)
        printf("{\"queries\":%d,\"wrong\":%d,\"us_per_query\":%.3f,\"prepare_ms\":%.3f,"
               "\"bytes\":%zu,\"threads\":%d,\"wall_ms\":%.3f}\n",
               run->queries, run->wrong, us_per_query, prepare_ms, bytes, threads, wall_ms);
    else
        printf("%d %s, %d wrong, %.1f us a query, %.1f ms for all on %d thread%s, %.1f ms to "
               "prepare, %zu bytes\n",
               run->queries, run->queries == 1 ? "query" : "queries", run->wrong, us_per_query,
               wall_ms, threads, threads == 1 ? "" : "s", prepare_ms, bytes);
}

static cli_exit run_bench(const cli_arguments *arguments) {
    double begun = clock_seconds();
    wend_error error = {0};
    bench_run run = {.threads = cli_threads(arguments)};
    bool good = open_run(&run, arguments, &error) && run_trials(&run, &error);
    if (good)
        print_figures(&run, clock_seconds() - begun);
    close_run(&run);
    if (!good)
        return report_error(arguments->json, "%s", error.message);
    return run.wrong ? EXIT_NO_PATH : EXIT_DONE;
}

const cli_command bench_command = {
    .name = "bench",
    .bit = FOR_BENCH,
    .least_files = 1,
    .most_files = 2,
    .usage = "[LEVEL] SCEN",
    .summary = "Times the queries of a .scen or .3dscen scenario, and checks their lengths.",
    .details = "With no LEVEL, version 1 uses the map beside SCEN, and version 2 an open one.\n"
               "Exits with 0 if every length is right, 1 if any is wrong, and 2 for bad input.",
    .example = "wend bench levels/cave.map levels/cave.map.scen --sample 10",
    .run = run_bench,
};
