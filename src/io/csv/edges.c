// Reads a graph from a table with one edge a row, and tells such a table from a grid of cells.
#include "io/csv/csv.h"
#include "io/vocabulary.h"

#include <stdlib.h>
#include <string.h>

/// How many rows are searched for a header or for a node's name.
enum { FIRST_ROWS = 12 };

typedef enum column_role {
    FROM,
    TO,
    COST,
    ONE_WAY,
    TWO_WAY,
    DIRECTION,
    TYPE,
    KIND,
    STATE,
    BLOCKED,
    OPEN,
    ROLE_COUNT
} column_role;

/// The whole titles of those columns that are not known by a word.
static const char *const titles[ROLE_COUNT] = {
    [FROM] = "from|source|src|start|origin|fromnode|node1|u",
    [TO] = "to|target|dst|dest|destination|end|tonode|node2|v",
    [COST] = "cost|weight|length|distance|dist",
    [TYPE] = "type",
    [KIND] = "kind",
    [STATE] = "status|state",
};

/// The ways in which an edge leads.
typedef enum edge_way { WAY_UNSTATED, WAY_BOTH, WAY_FORWARD, WAY_BACKWARD } edge_way;

typedef struct edge_table {
    wend_csv csv;
    int64_t header_line; ///< 0 if there is no header.
    int32_t width;
    int64_t names, cells; ///< In the first rows: ends that could not be cells, and that could.
    char first_name[41];
    int32_t columns[ROLE_COUNT];        ///< -1 for those that it lacks.
    int64_t priced_line, unpriced_line; ///< The first edge with a cost and without one, or 0.
} edge_table;

/// The role of a column that says which way an edge leads, or whether it can be used.
static column_role role_by_words(const char *title, const char *key) {
    const bool is_negated = wend_name_is_negated(title);
    const wend_sign sign = wend_name_sign(title);
    if (strstr(key, "oneway") || strstr(key, "1way") ||
        wend_name_has_word(title, "directed|unidirectional"))
        return is_negated ? TWO_WAY : ONE_WAY;
    if (strstr(key, "twoway") || strstr(key, "2way") || strstr(key, "bothway") ||
        strstr(key, "bothdir") || strstr(key, "bidir") ||
        wend_name_has_word(title, "undirected|reversible|symmetric"))
        return is_negated ? ONE_WAY : TWO_WAY;
    if (wend_name_has_word(title, "direction|directions|directional|directionality|dir"))
        return DIRECTION;
    if (sign.topic && !sign.is_vague)
        return sign.blocks ? BLOCKED : OPEN;
    if (wend_name_has_word(title, "closed|isclosed"))
        return is_negated ? OPEN : BLOCKED;
    const int32_t state =
        wend_text_choice(key + (strncmp(key, "is", 2) == 0 ? 2 : 0), "disabled|open|enabled");
    return state < 0 ? ROLE_COUNT : state > 0 ? OPEN : BLOCKED;
}

/// Case, spaces, punctuation and a unit in brackets do not count. Returns ROLE_COUNT for no role.
static column_role role_of(const char *title) {
    char name[64];
    char key[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(title, "(["), title);
    wend_text_key(name, key, sizeof key);
    for (column_role role = FROM; role < ROLE_COUNT; role++)
        if (titles[role] && wend_text_choice(key, titles[role]) >= 0)
            return role;
    return role_by_words(name, key);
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

static wend_status leave_out(const char *title, wend_level *level,
                             const wend_level_options *options) {
    if (wend_name_has_word(title, "reverse|reversed|backward|backwards"))
        return wend_level_doubt(level, options,
                                "the column '%.40s' seems to describe the way back; give each way "
                                "a row with one_way, or rename the column",
                                title);
    return wend_level_add_note(level, false, options->error, "the column '%.40s' is not used",
                               title);
}

static wend_status read_header(edge_table *table, wend_level *level,
                               const wend_level_options *options) {
    wend_error *error = options->error;
    const wend_csv *csv = &table->csv;
    const char *unknown = NULL;
    table->width = csv->count;
    table->columns[FROM] = table->columns[TO] = table->columns[COST] = -1;
    for (int32_t i = 0; i < csv->count; i++) {
        const char *title = wend_csv_field(csv, i);
        column_role role = role_of(title);
        const wend_status status =
            role == ROLE_COUNT && *title ? leave_out(title, level, options) : WEND_OK;
        if (status != WEND_OK)
            return status;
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

/// `truth` is -1 if the field is empty.
static wend_status read_truth(const edge_table *table, column_role role, int32_t *truth,
                              wend_error *error) {
    const char *word = field(table, role);
    *truth = wend_csv_is_number(word) ? -1 : wend_word_truth(word);
    *truth = *truth >= 0 ? *truth : wend_text_choice(word, "0|1|n|y|f|t") % 2;
    if (*word && *truth < 0)
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "column %d takes yes or no, true or false, 1 or 0, not '%.40s'",
                            table->columns[role] + 1, word);
    return WEND_OK;
}

static edge_way way_of(const char *word) {
    char key[32];
    wend_text_key(word, key, sizeof key);
    const int32_t arrow = wend_text_choice(word, "<->|->|<-");
    if (arrow >= 0)
        return (edge_way)(WAY_BOTH + arrow);
    if (wend_text_choice(key, "both|bothways|twoway|bidirectional|undirected|mutual") >= 0)
        return WAY_BOTH;
    if (wend_text_choice(key, "forward|forwards|oneway|directed|unidirectional") >= 0)
        return WAY_FORWARD;
    return wend_text_choice(key, "backward|backwards|reverse") >= 0 ? WAY_BACKWARD : WAY_UNSTATED;
}

/// Every column that speaks of the direction counts, so they have to agree.
static wend_status read_direction(const edge_table *table, edge_way *way, wend_error *error) {
    *way = way_of(field(table, DIRECTION));
    if (!*way && *field(table, DIRECTION))
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "column %d takes both, forward or backward, not '%.40s'; rename it if "
                            "it means something else",
                            table->columns[DIRECTION] + 1, field(table, DIRECTION));
    // Gephi gives the direction in the "type" column, which other tools use for other things.
    edge_way others[] = {way_of(field(table, TYPE)), WAY_UNSTATED, WAY_UNSTATED};
    for (column_role role = ONE_WAY; role <= TWO_WAY; role++) {
        int32_t truth = -1;
        const wend_status status = read_truth(table, role, &truth, error);
        if (status != WEND_OK)
            return status;
        if (truth >= 0)
            others[1 + role - ONE_WAY] = truth == (role == ONE_WAY) ? WAY_FORWARD : WAY_BOTH;
    }
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        if (*way && others[i] && (*way == WAY_BOTH) != (others[i] == WAY_BOTH))
            return wend_io_fail(
                error, WEND_ERROR_FORMAT,
                "one column says that this edge is one-way, and another that it is not");
        *way = *way ? *way : others[i];
    }
    return WEND_OK;
}

/// Whether its type, kind or state is a word such as "blocked", to which the caller gives no cost.
static bool is_called_blocked(const edge_table *table, const wend_level_options *options) {
    for (column_role role = TYPE; role <= STATE; role++) {
        const char *word = field(table, role);
        const wend_sign sign = wend_name_sign(word);
        if (((sign.is_plain && sign.blocks) || wend_text_choice(word, "closed|disabled") >= 0) &&
            !(role == KIND && wend_has_cost(options, word)))
            return true;
    }
    return false;
}

/// An edge that is blocked adds only its nodes.
static wend_status add_edge(edge_table *table, int64_t line, double cost, wend_level *level,
                            const wend_level_options *options) {
    wend_error *error = options->error;
    int32_t blocked = -1;
    int32_t open = -1;
    edge_way way = WAY_UNSTATED;
    wend_status status = read_direction(table, &way, error);
    status = status == WEND_OK ? read_truth(table, BLOCKED, &blocked, error) : status;
    status = status == WEND_OK ? read_truth(table, OPEN, &open, error) : status;
    if (status != WEND_OK)
        return status;
    const char *from = field(table, way == WAY_BACKWARD ? TO : FROM);
    const char *to = field(table, way == WAY_BACKWARD ? FROM : TO);
    if (blocked == 1 || open == 0 || is_called_blocked(table, options)) {
        status = wend_level_need_node(level, from, &(wend_place){0}, error);
        return status == WEND_OK ? wend_level_need_node(level, to, &(wend_place){0}, error)
                                 : status;
    }
    int64_t *first = *field(table, COST) ? &table->priced_line : &table->unpriced_line;
    *first = *first ? *first : line;
    wend_link_options link = {.one_way = way >= WAY_FORWARD};
    status = wend_kinds_use(&level->kinds, field(table, KIND), &link.kind, error);
    return status == WEND_OK ? wend_level_add_edge(level, from, to, cost, &link, error) : status;
}

static wend_status read_edge(edge_table *table, int64_t line, wend_level *level,
                             const wend_level_options *options) {
    wend_error *error = options->error;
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
    if (*field(table, COST) &&
        wend_csv_number(&table->csv, field(table, COST), &cost, error) != WEND_OK)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "the cost: %s%s", error->message, hint);
    cost = *field(table, COST) ? wend_level_stated_cost(cost) : WEND_BY_LENGTH;
    return add_edge(table, line, cost, level, options);
}

static wend_status read_row(edge_table *table, const wend_text *text, wend_level *level,
                            const wend_level_options *options) {
    wend_error *error = options->error;
    wend_status status = wend_text_check_name(text->raw.bytes, error);
    if (status != WEND_OK || text->number < table->header_line ||
        strncmp(text->raw.bytes, "sep=", 4) == 0)
        return status;
    status = wend_csv_split(&table->csv, text->raw.bytes, error);
    if (status != WEND_OK || table->csv.count == 0)
        return status;
    return text->number == table->header_line ? read_header(table, level, options)
                                              : read_edge(table, text->number, level, options);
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
    edge_table table = {.columns = {[FROM] = 0, [TO] = 1}};
    for (column_role role = COST; role < ROLE_COUNT; role++)
        table.columns[role] = -1;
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
            wend_io_blame(error, read_row(&table, text, level, options), text->name, text->number);
    wend_csv_release(&table.csv);
    if (status == WEND_OK && wend_graph_nodes(level->map, NULL, 0) == 0)
        return TEXT_FAIL(text, error, "the table has no edges");
    if (status == WEND_OK && table.priced_line && table.unpriced_line)
        status = wend_io_blame(error,
                               wend_level_doubt(level, options,
                                                "the edge on line %lld has no cost, though others "
                                                "have one; fill it in, or delete the row",
                                                (long long)table.unpriced_line),
                               text->name, table.unpriced_line);
    if (status == WEND_OK && !table.header_line &&
        (table.cells > table.names || (table.width == 2 && has_few_names(level->map))))
        status =
            wend_level_add_note(level, true, error,
                                "the table is read as edges, since '%s' is not a cell; if it is a "
                                "grid, give that a --cost, and if not, the header from,to,cost",
                                table.first_name);
    return status == WEND_OK ? warn_of_similar_names(level, error) : status;
}
