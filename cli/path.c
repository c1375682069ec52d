// wend path: one query.
#include "drawing.h"
#include "explain.h"
#include "picture.h"
#include "report.h"
#include "session.h"

static bool same_way(const wend_step *a, const wend_step *b) {
    return a->direction8 == b->direction8 && a->rise == b->rise && !b->is_link;
}

/// Prints the run of steps that starts at `*at`, and moves that past it. Returns its width.
static int print_run(const cli_session *session, const wend_path *path, int32_t *at) {
    const wend_step *step = &path->steps[*at];
    int32_t first = (*at)++;
    const char *how = step->is_link   ? "link to "
                      : step->is_line ? "line to "
                      : step->escapes ? "escape to "
                                      : "";
    // A smoothed path lists only its waypoints, so its steps cannot be counted.
    if (!*how && session->arguments->query.smooth)
        how = "on to ";
    if (*how || session->type == WEND_MAP_GRAPH) {
        const char *kind = wend_level_kind_name(session->level, step->kind);
        cli_label label = place_label(session, path->points[*at]);
        int width = printf("%s%s", how, label.text);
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
    const cli_label first = place_label(session, path->points[0]);
    if (session->type == WEND_MAP_GRAPH)
        column = printf("%s", first.text);
    for (int32_t at = 0; at < path->count - 1;) {
        if (column > 0)
            fputs(column > 64 ? ",\n" : ", ", stdout);
        column = column > 64 ? 0 : column + 2;
        column += print_run(session, path, &at);
    }
    if (column > 0)
        putchar('\n');
}

static void print_for_people(const cli_session *session, const cli_query *question,
                             const wend_path *path) {
    draw_path(session, question, path);
    printf("%s: ", wend_status_name(path->status));
    if (path->status != WEND_FOUND) {
        wend_error why;
        explain_outcome(session, question, path->status, &why);
        puts(why.message);
    }
    if (path->count == 0)
        return;
    cli_label from = place_label(session, question->start);
    cli_label to = place_label(session, path->points[path->count - 1]);
    printf("%s to %s costs %s%.*g in %d step%s (method: %s, nodes expanded: %lld)\n", from.text,
           to.text, path->approximate ? "about " : "", path->cost < 1e6 ? 7 : 10, path->cost,
           path->count - 1, path->count == 2 ? "" : "s", method_name(path->method),
           (long long)path->expanded);
    print_directions(session, path);
}

static cli_exit answer(const cli_session *session) {
    const cli_arguments *arguments = session->arguments;
    wend_error error = {0};
    wend_place goals[MAX_GOALS];
    cli_query question = {.goals = goals, .query = arguments->query};
    if (arguments->in_sight)
        question.query.sight = wend_map_default_mover(session->map);
    warn_of_unused_costs(session);
    if (session_find_start(session, &question.start, &error))
        question.goal_count = session_find_goals(session, goals, &error);
    wend_path path;
    if (question.goal_count == 0 || !session_find_path(session, &question, &path, &error))
        return report_level_error(session, &error);
    if (!picture_path(session, &question, &path, &error))
        return report_error(arguments->json, "%s", error.message);
    (arguments->json ? print_json_result : print_for_people)(session, &question, &path);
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
    .summary = "Finds the cheapest path to a goal, and draws it if the map is small.",
    .details =
        "Exits with 0 if the path arrives, 1 if there is none that does, and 2 for bad input.",
    .example = "wend path levels/keep.txt --from 2,1 --to 40,3 --moves 4",
    .run = run_path,
};
