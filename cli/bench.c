// wend bench: times a Moving AI scenario, and checks its lengths.
#include "cli.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MOST_COMPLAINTS = 5 };

typedef struct bench_tally {
    int32_t queries, wrong;
    double seconds; ///< Inside wend_find().
} bench_tally;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/// The published lengths are rounded, some of them to two decimals.
static bool is_right(const wend_path *path, double length) {
    if (length == WEND_IMPASSABLE)
        return path->status != WEND_FOUND;
    return path->status == WEND_FOUND && fabs(path->cost - length) <= 0.0051 + 1e-6 * length;
}

static void complain(const cli_session *session, const wend_trial *trial, const wend_path *path) {
    const char *file = session->arguments->files[session->arguments->file_count - 1];
    cli_label from = place_label(session, trial->start);
    cli_label to = place_label(session, trial->goal);
    fprintf(stderr, "wend: %s:%lld: %s to %s should ", display_name(file), (long long)trial->line,
            from.text, to.text);
    if (trial->length == WEND_IMPASSABLE)
        fputs("have no path", stderr);
    else
        fprintf(stderr, "cost %.4f", trial->length);
    if (path->status == WEND_FOUND)
        fprintf(stderr, ", but costs %.4f\n", path->cost);
    else
        fprintf(stderr, ", but is %s\n", wend_status_name(path->status));
}

static bool run_trials(const cli_session *session, wend_scenario *scenario, bench_tally *tally,
                       wend_error *error) {
    const cli_arguments *arguments = session->arguments;
    int32_t total = wend_scenario_count(scenario);
    int32_t count = arguments->sample && arguments->sample < total ? arguments->sample : total;
    bool terminal = isatty(STDERR_FILENO);
    double last_shown = now();
    for (; tally->queries < count; tally->queries++) {
        wend_trial trial;
        int32_t index = (int32_t)((int64_t)tally->queries * total / count);
        if (wend_scenario_play(scenario, index, session->level, &trial, error) != WEND_OK)
            return false;
        wend_path path;
        double before = now();
        wend_find(session->search, trial.start, trial.goal, &arguments->query, &path);
        double after = now();
        tally->seconds += after - before;
        if (path.status < 0)
            return fail(error, "%s", wend_search_error(session->search));
        if (!is_right(&path, trial.length) && tally->wrong++ < MOST_COMPLAINTS)
            complain(session, &trial, &path);
        if (terminal && after - last_shown > 0.25) {
            fprintf(stderr, "%d of %d\r", tally->queries, count);
            last_shown = after;
        }
    }
    if (terminal)
        fprintf(stderr, "%24s\r", "");
    return true;
}

static cli_exit run_bench(const cli_arguments *arguments) {
    if (arguments->file_count == 2 && strcmp(arguments->files[0], "-") == 0 &&
        strcmp(arguments->files[1], "-") == 0)
        return report_error(arguments->json,
                            "the level and the scenario cannot both be standard input");
    double begun = now();
    wend_error error = {0};
    cli_session session = {0};
    bench_tally tally = {0};
    wend_scenario *scenario =
        wend_scenario_load(arguments->files[arguments->file_count - 1], &error);
    bool good =
        scenario &&
        session_open(&session, arguments, arguments->file_count == 1 ? scenario : NULL, &error) &&
        run_trials(&session, scenario, &tally, &error);
    if (good) {
        double prepare_ms = (now() - begun - tally.seconds) * 1e3;
        double us_per_query = tally.seconds * 1e6 / tally.queries;
        size_t bytes = wend_map_bytes(session.map) + wend_search_bytes(session.search);
        if (arguments->json)
            printf("{\"queries\":%d,\"wrong\":%d,\"us_per_query\":%.3f,\"prepare_ms\":%.3f,"
                   "\"bytes\":%zu}\n",
                   tally.queries, tally.wrong, us_per_query, prepare_ms, bytes);
        else
            printf("%d %s, %d wrong, %.1f us a query, %.1f ms to prepare, %zu bytes\n",
                   tally.queries, tally.queries == 1 ? "query" : "queries", tally.wrong,
                   us_per_query, prepare_ms, bytes);
    }
    session_close(&session);
    wend_scenario_destroy(scenario);
    if (!good)
        return report_error(arguments->json, "%s", error.message);
    return tally.wrong ? EXIT_NO_PATH : EXIT_DONE;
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
