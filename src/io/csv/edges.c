// Reads a graph from a table with one edge a row, and tells such a table from a grid of cells.
#include "io/csv/csv.h"
#include "io/level.h"

#include <stdlib.h>
#include <string.h>

/// How many rows are searched for a header or for a node's name.
enum { FIRST_ROWS = 12 };

typedef enum column_role { FROM, TO, COST, ONE_WAY, TWO_WAY, TYPE, KIND, ROLE_COUNT } column_role;

static const char *const titles[ROLE_COUNT] = {
    [FROM] = "from|source|src|start|origin|fromnode|node1|u",
    [TO] = "to|target|dst|dest|destination|end|tonode|node2|v",
    [COST] = "cost|weight|length|distance|dist",
    [ONE_WAY] = "oneway|directed",
    [TWO_WAY] = "twoway|bidirectional|undirected",
    [TYPE] = "type",
    [KIND] = "kind",
};

typedef struct edge_table {
    wend_csv csv;
    int64_t header_line; ///< 0 if there is no header.
    int32_t width;
    int64_t names, cells; ///< In the first rows: ends that could not be cells, and that could.
    char first_name[41];
    int32_t columns[ROLE_COUNT]; ///< -1 for those that it lacks.
} edge_table;

/// Case, spaces, punctuation and a unit in brackets do not count. Returns ROLE_COUNT for no role.
static column_role role_of(const char *title) {
    char key[32] = {0};
    for (size_t size = 0; *title && !strchr("([", *title) && size < sizeof key - 1; title++)
        if (!strchr(" _-?#:*", *title))
            key[size++] = *title;
    column_role role = FROM;
    while (role < ROLE_COUNT && wend_text_choice(key, titles[role]) < 0)
        role++;
    return role;
}

/// A row such as "start,end,5" is an edge.
static bool is_header(const wend_csv *csv) {
    unsigned roles = 0;
    for (int32_t i = 0; i < csv->count; i++) {
        if (wend_csv_is_number(wend_csv_field(csv, i)))
            return false;
        roles |= 1U << role_of(wend_csv_field(csv, i));
    }
    return (roles >> FROM & 1U) && (roles >> TO & 1U);
}

/// Whether a field could not be a grid's cell, nor a run of them.
static bool is_node_name(const char *field, const wend_level_options *options) {
    if (wend_csv_is_number(field))
        return field[0] == '0' && field[1] >= '0' && field[1] <= '9';
    bool plain = !field[strspn(field, CELL_LETTERS)];
    return !plain && !strchr(field, '#') && !wend_has_cost(options, field);
}

static void count_end(edge_table *table, const char *field, const wend_level_options *options) {
    if (!is_node_name(field, options))
        table->cells++;
    else if (table->names++ == 0)
        snprintf(table->first_name, sizeof table->first_name, "%s", field);
}

/// Finds the header if there is one, and fixes the separator. Without a header, `found` takes
/// a first row of few columns, and a name in either of the first two.
static wend_status find_header(wend_text *text, const wend_level_options *options,
                               edge_table *table, bool *found) {
    enum { MOST_COLUMNS = 5 };
    wend_csv *csv = &table->csv;
    char separator = 0;
    for (int32_t row = 0; row < FIRST_ROWS; row++) {
        const char *line = NULL;
        wend_status status = wend_text_read(text, &line, options->error);
        if (status != WEND_OK)
            return status;
        const wend_status split = line ? wend_csv_split(csv, text->raw.bytes, NULL) : WEND_OK;
        text->out_of_memory |= split == WEND_ERROR_MEMORY;
        if (!line || split != WEND_OK || csv->count == 0)
            continue;
        if (is_header(csv)) {
            table->header_line = text->number;
            separator = csv->used;
            break;
        }
        if (table->width == 0) {
            table->width = csv->count;
            separator = csv->used;
        }
        count_end(table, wend_csv_field(csv, 0), options);
        count_end(table, wend_csv_field(csv, 1), options);
    }
    csv->separator = separator;
    *found = table->header_line ||
             (table->names > 0 && table->width >= 2 && table->width <= MOST_COLUMNS &&
              !wend_has_cost(options, (const char[]){separator, '\0'}));
    return WEND_OK;
}

wend_status wend_detect_csv_edges(wend_text *text, const wend_level_options *options,
                                  wend_confidence *confidence) {
    edge_table table = {0};
    bool found = false;
    wend_status status = find_header(text, options, &table, &found);
    *confidence = table.header_line ? CERTAIN : found ? POSSIBLE : UNLIKELY;
    wend_csv_release(&table.csv);
    return status;
}

static wend_status read_header(edge_table *table, wend_error *error) {
    const wend_csv *csv = &table->csv;
    const char *unknown = NULL;
    table->width = csv->count;
    table->columns[FROM] = table->columns[TO] = table->columns[COST] = -1;
    for (int32_t i = 0; i < csv->count; i++) {
        const char *title = wend_csv_field(csv, i);
        column_role role = role_of(title);
        if (role == ROLE_COUNT)
            unknown = *title ? title : unknown;
        else if (table->columns[role] < 0)
            table->columns[role] = i;
        else
            return wend_io_fail(error, WEND_ERROR_FORMAT,
                                "the columns '%.40s' and '%.40s' mean the same; rename one",
                                wend_csv_field(csv, table->columns[role]), title);
    }
    if (unknown && table->columns[COST] < 0)
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "no column is called 'cost'; rename '%.40s' if it is that, or else add "
                            "an empty one",
                            unknown);
    return WEND_OK;
}

static const char *field(const edge_table *table, column_role role) {
    return wend_csv_field(&table->csv, table->columns[role]);
}

static wend_status read_direction(const edge_table *table, bool *one_way, wend_error *error) {
    // Gephi gives the direction in the "type" column, which other tools use for other things.
    *one_way = wend_text_same_name(field(table, TYPE), "directed");
    for (column_role role = ONE_WAY; role <= TWO_WAY; role++) {
        const char *word = field(table, role);
        int32_t choice = wend_text_choice(word, "no|yes|false|true|0|1|n|y");
        if (*word && choice < 0)
            return wend_io_fail(error, WEND_ERROR_FORMAT,
                                "column %d takes yes or no, true or false, 1 or 0, not '%.40s'",
                                table->columns[role] + 1, word);
        if (*word)
            *one_way = (choice % 2 == 1) == (role == ONE_WAY);
    }
    return WEND_OK;
}

static wend_status read_edge(edge_table *table, wend_level *level, wend_error *error) {
    const char *hint = table->header_line
                           ? ""
                           : "; a header such as from,to,cost names the columns of edges, and "
                             "in a grid each word needs a --cost";
    if (table->csv.count > table->width)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "this row has %d columns, not %d%s",
                            table->csv.count, table->width, hint);
    if (!*field(table, FROM) || !*field(table, TO))
        return wend_io_fail(error, WEND_ERROR_FORMAT, "this row does not name two nodes");
    if (table->columns[COST] >= csv_width(&table->csv))
        return wend_io_fail(error, WEND_ERROR_FORMAT, "this row ends before its cost");
    double cost = 0;
    wend_link_options way = {0};
    if (*field(table, COST) &&
        wend_csv_number(&table->csv, field(table, COST), &cost, error) != WEND_OK)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "the cost: %s%s", error->message, hint);
    cost = *field(table, COST) ? wend_level_stated_cost(cost) : WEND_BY_LENGTH;
    wend_status status = read_direction(table, &way.one_way, error);
    if (status == WEND_OK)
        status = wend_kinds_use(&level->kinds, field(table, KIND), &way.kind, error);
    return status == WEND_OK
               ? wend_level_add_edge(level, field(table, FROM), field(table, TO), cost, &way, error)
               : status;
}

static wend_status read_row(edge_table *table, const wend_text *text, wend_level *level,
                            wend_error *error) {
    if (text->number < table->header_line || strncmp(text->raw.bytes, "sep=", 4) == 0)
        return WEND_OK;
    wend_status status = wend_csv_split(&table->csv, text->raw.bytes, error);
    if (status != WEND_OK || table->csv.count == 0)
        return status;
    return text->number == table->header_line ? read_header(table, error)
                                              : read_edge(table, level, error);
}

/// Orders names whatever their case, and as if they did not end in a full stop.
static int compare_loosely(const void *first, const void *second) {
    const char *a = *(const char *const *)first;
    const char *b = *(const char *const *)second;
    for (;; a++, b++) {
        const int x = strcmp(a, ".") == 0 ? 0 : wend_text_lower_case(*a);
        const int y = strcmp(b, ".") == 0 ? 0 : wend_text_lower_case(*b);
        if (x != y || !x)
            return x - y;
    }
}

/// A table has no list of nodes to check against, so a misspelled name creates a new node.
static wend_status warn_of_similar_names(wend_level *level, wend_error *error) {
    const int32_t count = wend_graph_nodes(level->map, NULL, 0);
    wend_place *nodes = calloc((size_t)count, sizeof *nodes);
    const char **names = calloc((size_t)count, sizeof *names);
    wend_status status = WEND_OK;
    if (nodes && names) {
        wend_graph_nodes(level->map, nodes, count);
        for (int32_t i = 0; i < count; i++)
            names[i] = wend_graph_node_name(level->map, nodes[i]);
        qsort(names, (size_t)count, sizeof *names, compare_loosely);
        int32_t i = 1;
        while (i < count && compare_loosely(&names[i - 1], &names[i]) != 0)
            i++;
        const int32_t first = i < count && strcmp(names[i - 1], names[i]) > 0;
        if (i < count)
            status = wend_level_add_note(
                level, true, error,
                "'%.40s' and '%.40s' are two nodes, though their names look alike",
                names[i - 1 + first], names[i - first]);
    } else {
        status = wend_io_fail_memory(error);
    }
    free(nodes);
    free(names);
    return status;
}

/// A grid of words repeats a few of them, as in TRUE,FALSE. A list of edges over so few nodes would
/// have to repeat an edge, or lead from a node to itself.
static bool has_few_names(const wend_map *map) {
    const int64_t nodes = wend_graph_nodes(map, NULL, 0);
    return wend_map_links(map, NULL, NULL, 0) > nodes * (nodes - 1) / 2;
}

wend_status wend_read_csv_edges(wend_text *text, wend_level *level,
                                const wend_level_options *options) {
    wend_error *error = options->error;
    edge_table table = {.columns = {0, 1, 2, -1, -1, -1, -1}};
    // These rows were read to tell the format, so they are among those that the text has kept.
    wend_status status = find_header(text, options, &table, &(bool){false});
    wend_text_rewind(text);
    table.width = table.width > 2 ? 3 : 2;
    table.columns[COST] = table.width > 2 ? 2 : -1;
    if (status == WEND_OK)
        status = wend_io_blame(error, wend_level_start_graph(level, options), text->name, 0);
    const char *line = NULL;
    while (status == WEND_OK && (status = wend_text_read(text, &line, error)) == WEND_OK && line)
        status =
            wend_io_blame(error, read_row(&table, text, level, error), text->name, text->number);
    wend_csv_release(&table.csv);
    if (status == WEND_OK && wend_map_links(level->map, NULL, NULL, 0) == 0)
        return TEXT_FAIL(text, error, "the table has no edges");
    if (status == WEND_OK && !table.header_line &&
        (table.cells > table.names || (table.width == 2 && has_few_names(level->map))))
        status =
            wend_level_add_note(level, true, error,
                                "the table is read as edges, since '%s' is not a cell; if it is a "
                                "grid, give that a --cost, and if not, the header from,to,cost",
                                table.first_name);
    return status == WEND_OK ? warn_of_similar_names(level, error) : status;
}
