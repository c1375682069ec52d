// wend path: one query.
#include "cli.h"

#include <stdio.h>

/// Finds the place that `option` gave as `text`, or else the level's place called `fallback`.
static bool find_end(const cli_session *session, const char *option, const char *text,
                     const char *fallback, wend_place *place, wend_error *error) {
    wend_error cause = {0};
    if (!text)
        return wend_level_place(session->level, fallback, place, &cause) == WEND_OK ||
               fail(error, "%s; give %s X,Y", cause.message, option);
    double numbers[3];
    int count = parse_numbers(text, numbers, 3);
    if (count >= 2)
        return session_locate(session, numbers, count, place, &cause) ||
               fail(error, "%s: %s", option, cause.message);
    return wend_level_place(session->level, text, place, &cause) == WEND_OK ||
           fail(error, "%s takes X,Y or a name, and %s", option, cause.message);
}

/// Prints the runs of steps, as in "east 3, northeast 1", folded to fit a terminal.
static void print_directions(const wend_path *path) {
    int column = 0;
    for (int32_t i = 0, end = 0; i < path->count - 1; i = end) {
        while (path->steps[end].direction8 == path->steps[i].direction8)
            end++;
        if (i > 0)
            fputs(column > 64 ? ",\n" : ", ", stdout);
        column = column > 64 ? 0 : column + 2;
        column += printf("%s %d", wend_direction_name(path->steps[i].direction8), end - i);
    }
    if (path->count > 1)
        putchar('\n');
}

static void print_for_people(const cli_session *session, const wend_path *path, wend_place start,
                             wend_place goal) {
    draw_map(session, path, start, goal);
    if (path->status != WEND_FOUND) {
        wend_error why;
        explain_no_path(session, path, start, goal, &why);
        printf("%s: %s\n", wend_status_name(path->status), why.message);
        return;
    }
    printf("found: %d,%d to %d,%d costs %.7g in %d step%s (method: %s, nodes expanded: %lld)\n",
           start.x, start.y, goal.x, goal.y, path->cost, path->count - 1,
           path->count == 2 ? "" : "s", method_name(path->method), (long long)path->expanded);
    print_directions(path);
}

static cli_exit answer(const cli_session *session) {
    const cli_arguments *arguments = session->arguments;
    const char *file = display_name(arguments->files[0]);
    wend_error error = {0};
    wend_place start = {0};
    wend_place goal = {0};
    if (!find_end(session, "--from", arguments->from, "start", &start, &error) ||
        !find_end(session, "--to", arguments->to, "goal", &goal, &error))
        return report_error(arguments->json, "%s: %s", file, error.message);

    wend_query query = arguments->query;
    query.every_cell = true;
    wend_path path;
    if (wend_find(session->search, start, goal, &query, &path) < 0)
        return report_error(arguments->json, "%s: %s", file, wend_search_error(session->search));
    if (arguments->json)
        print_json_result(session, &path, start, goal);
    else
        print_for_people(session, &path, start, goal);
    return path.status == WEND_FOUND ? EXIT_DONE : EXIT_NO_PATH;
}

static cli_exit run_path(const cli_arguments *arguments) {
    return session_run(arguments, answer);
}

const cli_command path_command = {
    .name = "path",
    .bit = FOR_PATH,
    .least_files = 1,
    .most_files = 1,
    .usage = "LEVEL",
    .summary = "Finds the cheapest path between two cells, and draws it if the map is small.",
    .details = "Exits with 0 if there is a path, 1 if there is none, and 2 for bad input.",
    .example = "wend path levels/keep.txt --from 2,1 --to 40,3 --moves 4",
    .run = run_path,
};
