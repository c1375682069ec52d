// Reads graphs in the format of the 9th DIMACS Challenge: arcs from a .gr file, and positions from
// the .co file beside it.
#include "io/level.h"
#include "io/reference.h"

#include <string.h>

/// Nodes that no arc names cost memory but no bytes of the file, so their count is bounded.
enum { MAX_LONE_NODES = 1000000 };

typedef struct dimacs_graph {
    wend_level *level;
    bool stated; ///< There is a 'p' line, which gives the next two.
    int32_t stated_nodes, stated_arcs;
    int64_t arcs;
    int32_t first; ///< The lowest number of a node: 1, unless a 0 has been seen.
    int32_t highest;
} dimacs_graph;

typedef struct node_name {
    char text[12];
} node_name;

static node_name name_of(int32_t number) {
    node_name name;
    snprintf(name.text, sizeof name.text, "%d", number);
    return name;
}

static wend_status note_number(dimacs_graph *graph, int32_t number, wend_error *error) {
    if (number < 0)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "a node's number cannot be %d", number);
    graph->first = number == 0 ? 0 : graph->first;
    graph->highest = number > graph->highest ? number : graph->highest;
    if (graph->stated && graph->highest - graph->first >= graph->stated_nodes)
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "nodes from %d to %d are more than the %d that the 'p' line states",
                            graph->first, graph->highest, graph->stated_nodes);
    return WEND_OK;
}

static wend_status read_problem(dimacs_graph *graph, const char *rest, wend_error *error) {
    const char *at = wend_text_after_word(rest, "sp");
    if (wend_text_after_word(rest, "aux"))
        return wend_io_fail(error, WEND_ERROR_FORMAT, "this file has no arcs; name its .gr file");
    if (graph->stated || graph->arcs > 0)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "a 'p' line comes once, before the arcs");
    if (!at || !wend_text_integer(&at, &graph->stated_nodes) ||
        !wend_text_integer(&at, &graph->stated_arcs) || *at || graph->stated_nodes < 1 ||
        graph->stated_arcs < 0)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "expected 'p sp nodes arcs', not 'p %.60s'",
                            rest);
    if (graph->stated_nodes > WEND_GRAPH_MAX_NODES ||
        graph->stated_nodes > 2 * (int64_t)graph->stated_arcs + MAX_LONE_NODES)
        return wend_io_fail(
            error, WEND_ERROR_LIMIT,
            "the graph is too large: the limit is %d nodes, and %d that have no arc",
            WEND_GRAPH_MAX_NODES, MAX_LONE_NODES);
    graph->stated = true;
    return note_number(graph, graph->first, error);
}

static wend_status read_arc(dimacs_graph *graph, const char *line, wend_error *error) {
    const char *problem = wend_text_after_word(line, "p");
    if (problem)
        return read_problem(graph, problem, error);
    const char *at = wend_text_after_word(line, "a");
    int32_t from = 0;
    int32_t to = 0;
    double cost = 0;
    // A comma could mark thousands as well as decimals.
    if (!at || !wend_text_integer(&at, &from) || !wend_text_integer(&at, &to) || strchr(at, ',') ||
        !wend_text_number(&at, &cost) || *at)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "expected 'a from to cost', not '%.60s'",
                            line);
    if (++graph->arcs > graph->stated_arcs && graph->stated)
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "there are more arcs than the %d that the 'p' line states",
                            graph->stated_arcs);
    wend_status status = note_number(graph, from, error);
    if (status == WEND_OK)
        status = note_number(graph, to, error);
    if (status != WEND_OK)
        return status;
    node_name names[2] = {name_of(from), name_of(to)};
    return wend_level_add_edge(graph->level, names[0].text, names[1].text,
                               wend_level_stated_cost(cost), &(wend_link_options){.one_way = true},
                               error);
}

static wend_status read_position(dimacs_graph *graph, const char *line, wend_error *error) {
    if (wend_text_after_word(line, "p"))
        return WEND_OK;
    const char *at = wend_text_after_word(line, "v");
    int32_t number = 0;
    wend_vec position = {0};
    if (!at || !wend_text_integer(&at, &number) || !wend_text_number(&at, &position.x) ||
        !wend_text_number(&at, &position.y) || *at)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "expected 'v node x y', not '%.60s'", line);
    wend_status status = note_number(graph, number, error);
    if (status != WEND_OK)
        return status;
    node_name name = name_of(number);
    status = wend_graph_add_node(graph->level->map, name.text, &position, NULL);
    return wend_level_check(graph->level, status, error);
}

typedef wend_status line_reader(dimacs_graph *graph, const char *line, wend_error *error);

static wend_status read_lines(dimacs_graph *graph, wend_text *text, line_reader *read,
                              wend_error *error) {
    const char *line = NULL;
    wend_status status = WEND_OK;
    while (status == WEND_OK && (status = wend_text_read(text, &line, error)) == WEND_OK && line)
        if (!wend_text_after_word(line, "c"))
            status = wend_io_blame(error, read(graph, line, error), text->name, text->number);
    return status;
}

/// A node gets its position as it is added, so these are read before the arcs.
static wend_status read_positions_beside(dimacs_graph *graph, const wend_text *arcs,
                                         const wend_level_options *options) {
    wend_error *error = options->error;
    const char *ending = strrchr(arcs->name, '.');
    if (!(arcs->file || options->files.read) || !ending || !wend_text_same_name(ending, ".gr"))
        return WEND_OK;
    wend_buffer path = {0};
    wend_status status = wend_buffer_append(&path, arcs->name, strlen(arcs->name), error);
    if (status != WEND_OK)
        return status;
    memcpy(path.bytes + path.size - 2, ending[1] == 'G' ? "CO" : "co", 3);
    wend_error cause;
    wend_source source;
    const wend_level_options quiet = {
        .error = &cause, .files = options->files, .encoding = options->encoding};
    if (wend_source_open(&source, path.bytes, &quiet) == WEND_OK)
        status = read_lines(graph, source.text, read_position, error);
    else if (cause.status == WEND_ERROR_MEMORY)
        status = wend_io_blame(error, wend_io_fail_memory(error), path.bytes, 0);
    wend_source_close(&source);
    wend_buffer_release(&path);
    return status;
}

static wend_status add_lone_nodes(const dimacs_graph *graph, wend_error *error) {
    wend_map *map = graph->level->map;
    if (graph->arcs < graph->stated_arcs)
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "the file is cut off after %lld of its %d arcs", (long long)graph->arcs,
                            graph->stated_arcs);
    wend_status status = WEND_OK;
    for (int32_t number = graph->first;
         status == WEND_OK && wend_graph_nodes(map, NULL, 0) < graph->stated_nodes; number++) {
        node_name name = name_of(number);
        status = wend_level_need_node(graph->level, name.text, &(wend_place){0}, error);
    }
    return status;
}

wend_status wend_read_dimacs(wend_text *text, wend_level *level,
                             const wend_level_options *options) {
    wend_error *error = options->error;
    dimacs_graph graph = {.level = level, .first = 1};
    wend_status status = wend_level_start_graph(level, options);
    if (status != WEND_OK)
        return wend_io_blame(error, status, text->name, 0);
    status = read_positions_beside(&graph, text, options);
    if (status == WEND_OK)
        status = read_lines(&graph, text, read_arc, error);
    return status == WEND_OK
               ? wend_io_blame(error, add_lone_nodes(&graph, error), text->name, text->number)
               : status;
}
