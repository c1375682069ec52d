// wend range and wend flow: the costs of many places at once.
#include "drawing.h"
#include "explain.h"
#include "picture.h"
#include "report.h"
#include "session.h"

#include <stdlib.h>

static int by_cost(const void *first, const void *second) {
    const cli_cell *a = first;
    const cli_cell *b = second;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost) : a->place.x - b->place.x;
}

/// Lists a graph's nodes, cheapest first, and in a flow the node that each leads to.
static void print_nodes(const cli_session *session, const wend_field *field, cli_cell *cells,
                        int32_t count) {
    qsort(cells, (size_t)count, sizeof *cells, by_cost);
    for (const cli_cell *cell = cells; cell < cells + count; cell++) {
        cli_label label = place_label(session, cell->place);
        printf("%10.10g  %s", cell->cost, label.text);
        wend_place next;
        if (wend_field_next(field, cell->place, &next, NULL) == WEND_OK) {
            label = place_label(session, next);
            printf(" -> %s", label.text);
        }
        putchar('\n');
    }
    putchar('\n');
}

/// As print_json_field().
static bool print_for_people(const cli_session *session, const cli_query *question,
                             const wend_field *field, wend_status status, wend_error *error) {
    if (status < 0)
        return fail(error, "%s", wend_field_error(field));
    if (status != WEND_OK) {
        explain_outcome(session, question, status, error);
        printf("%s: %s\n", wend_status_name(status), error->message);
        return true;
    }
    int32_t count = 0;
    cli_cell *cells = list_field(field, &count, error);
    if (!cells)
        return false;
    if (session->type == WEND_MAP_GRAPH)
        print_nodes(session, field, cells, count);
    const bool shown = session->type == WEND_MAP_GRAPH || draw_field(session, question, field);
    double costliest = 0;
    for (int32_t i = 0; i < count; i++)
        costliest = fmax(costliest, cells[i].cost);
    free(cells);
    printf("%d place%s %s, at a cost of up to %.*g%s\n", count, count == 1 ? "" : "s",
           question->goal_count ? "with a way to a goal" : "in range", costliest < 1e6 ? 7 : 10,
           costliest, shown ? "" : "; --json lists them");
    return true;
}

/// Fills and prints a flow if the question has goals, and else a range.
static cli_exit answer(const cli_session *session, const cli_query *question) {
    const cli_arguments *arguments = session->arguments;
    wend_error error = {0};
    wend_field *field = wend_field_create(session->map, &(wend_create_options){.error = &error});
    if (!field)
        return report_error(arguments->json, "%s", error.message);
    const wend_field_query query = {.has_cost_limit = arguments->query.has_cost_limit,
                                    .cost_limit = arguments->query.cost_limit};
    wend_status status =
        question->goal_count
            ? wend_field_flow(field, question->goals, NULL, question->goal_count, &query)
            : wend_field_range(field, question->start, arguments->budget, &query);
    if (!picture_field(session, question, field, status, &error)) {
        wend_field_destroy(field);
        return report_error(arguments->json, "%s", error.message);
    }
    bool good = (arguments->json ? print_json_field : print_for_people)(session, question, field,
                                                                        status, &error);
    wend_field_destroy(field);
    if (!good)
        return report_level_error(session, &error);
    return status == WEND_OK ? EXIT_DONE : EXIT_NO_PATH;
}

static cli_exit answer_range(const cli_session *session) {
    wend_error error = {0};
    cli_query question = {0};
    warn_of_unused_costs(session);
    return session_find_start(session, &question.start, &error)
               ? answer(session, &question)
               : report_level_error(session, &error);
}

static cli_exit answer_flow(const cli_session *session) {
    wend_error error = {0};
    wend_place goals[MAX_GOALS];
    warn_of_unused_costs(session);
    cli_query question = {.goals = goals, .goal_count = session_find_goals(session, goals, &error)};
    return question.goal_count ? answer(session, &question) : report_level_error(session, &error);
}

static cli_exit run_range(const cli_arguments *arguments) {
    return session_run(arguments, answer_range);
}

static cli_exit run_flow(const cli_arguments *arguments) {
    return session_run(arguments, answer_flow);
}

const cli_command range_command = {
    .name = "range",
    .bit = FOR_RANGE,
    .least_files = 1,
    .most_files = 1,
    .usage = "LEVEL --budget C",
    .summary = "Finds every place that can be reached within a budget, and its cost.",
    .details = "A small map is drawn with the last digit of each cost, rounded up.\n"
               "Exits with 0, or with 1 if the start is blocked, and 2 for bad input.",
    .example = "wend range levels/keep.txt --from 7,9 --budget 6",
    .run = run_range,
};

const cli_command flow_command = {
    .name = "flow",
    .bit = FOR_FLOW,
    .least_files = 1,
    .most_files = 1,
    .usage = "LEVEL",
    .summary = "Finds every place's cost to the cheapest goal, and its next step.",
    .details = "A small map is drawn with an arrow for each step.\n"
               "Exits with 0, or with 1 if every goal is blocked, and 2 for bad input.",
    .example = "wend flow levels/keep.txt --to 45,3 --to 2,14",
    .run = run_flow,
};
