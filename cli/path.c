// wend path: one query.
#include "cli.h"

#include <stdio.h>

/// Finds the place that `option` gave as `text`, or else the level's place called `fallback`.
static bool find_end(const cli_session *session, const char *option, const char *text,
                     const char *fallback, wend_place *place, wend_error *error) {
    wend_error cause = {0};
    const char *form = place_form(session);
    if (!text)
        return wend_level_place(session->level, fallback, place, &cause) == WEND_OK ||
               fail(error, "%s; give %s %s", cause.message, option, form);
    // A name comes first, since a node may be called "3,4".
    if (wend_level_place(session->level, text, place, &cause) == WEND_OK)
        return true;
    double numbers[3];
    int count = parse_numbers(text, numbers, 3);
    if (count >= 2 && session_locate(session, numbers, count, place, &cause))
        return true;
    if (count >= 2 || session->type == WEND_MAP_GRAPH)
        return fail(error, "%s: %s", option, cause.message);
    return fail(error, "%s takes %s or a name, and %s", option, form, cause.message);
}

static bool same_way(const wend_step *a, const wend_step *b) {
    return a->direction8 == b->direction8 && a->rise == b->rise && !b->is_link;
}

/// Prints the run of steps that starts at `*at`, and moves that past it. Returns its width.
static int print_run(const cli_session *session, const wend_path *path, int32_t *at) {
    const wend_step *step = &path->steps[*at];
    int32_t first = (*at)++;
    if (step->is_link || session->type == WEND_MAP_GRAPH) {
        const char *kind = wend_level_kind_name(session->level, step->kind);
        cli_label label = place_label(session, path->points[*at]);
        int width = printf("%s%s", step->is_link ? "link to " : "", label.text);
        return kind ? width + printf(" (%s)", kind) : width;
    }
    while (*at < path->count - 1 && same_way(step, &path->steps[*at]))
        ++*at;
    bool level = step->direction8 != WEND_NO_DIRECTION;
    const char *rise = step->rise > 0 ? "up" : "down";
    return printf("%s%s%s %d", level ? wend_direction_name(step->direction8) : "",
                  level && step->rise ? " and " : "", step->rise ? rise : "", *at - first);
}

/// Prints the runs of steps, as in "east 3, northeast 1", or the nodes, folded to fit a terminal.
static void print_directions(const cli_session *session, const wend_path *path) {
    int column = 0;
    if (session->type == WEND_MAP_GRAPH)
        column = printf("%s", wend_graph_node_name(session->map, path->points[0]));
    for (int32_t at = 0; at < path->count - 1;) {
        if (column > 0)
            fputs(column > 64 ? ",\n" : ", ", stdout);
        column = column > 64 ? 0 : column + 2;
        column += print_run(session, path, &at);
    }
    if (column > 0)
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
    cli_label from = place_label(session, start);
    cli_label to = place_label(session, goal);
    printf("found: %s to %s costs %.*g in %d step%s (method: %s, nodes expanded: %lld)\n",
           from.text, to.text, path->cost < 1e6 ? 7 : 10, path->cost, path->count - 1,
           path->count == 2 ? "" : "s", method_name(path->method), (long long)path->expanded);
    print_directions(session, path);
}

static cli_exit answer(const cli_session *session) {
    const cli_arguments *arguments = session->arguments;
    const char *file = display_name(arguments->files[0]);
    wend_error error = {0};
    wend_place start = {0};
    wend_place goal = {0};
    warn_of_unused_costs(session);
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
    .summary = "Finds the cheapest path between two places, and draws it if the map is small.",
    .details = "Exits with 0 if there is a path, 1 if there is none, and 2 for bad input.",
    .example = "wend path levels/keep.txt --from 2,1 --to 40,3 --moves 4",
    .run = run_path,
};
