// Looks at the first rows of a table for its separator, and for the row where its cells begin.
#include "io/csv/layout.h"

#include <string.h>

enum { FIRST_ROWS = 24 };

/// What a row's fields are like.
typedef struct row_shape {
    int64_t line;
    int32_t first, end; ///< The first field that is not empty, and one past the last.
    int32_t fields;     ///< Empty ones too.
    int32_t cells;      ///< Those that have a meaning.
    int32_t unknowns;   ///< Those that have none, and are not empty.
    int32_t run;        ///< From this field on they count up, as 1,2,3 or A,B,C do.
    bool worded;        ///< It starts with a word that has no meaning.
    bool drawn;         ///< It starts as a row of a text grid does.
    bool spaced;        ///< A field holds cells with spaces between them.
    bool symbols;       ///< It holds a '#' or a '.', which no node is called.
    bool repeats;       ///< Two neighbours are the same, as no titles are.
} row_shape;

static bool is_cell(const char *field, const wend_level_options *options) {
    if (wend_csv_is_number(field))
        return field[0] != '0' || field[1] < '0' || field[1] > '9';
    return (*field && !field[1] && strchr(CELL_LETTERS, *field)) || wend_has_cost(options, field);
}

static bool is_spaced(const char *field) {
    const char *at = field;
    while (*at && strchr(CELL_LETTERS, *at) && at[1] == ' ')
        at = wend_text_skip_blanks(at + 1);
    return at != field && *at && !at[1] && strchr(CELL_LETTERS, *at);
}

/// The name that a spreadsheet gives to a column, counted from 0.
static void name_column(int32_t column, char name[8]) {
    size_t length = 0;
    for (int32_t rest = column; rest >= 0; rest = rest / 26 - 1)
        length++;
    name[length] = '\0';
    for (; length > 0; column = column / 26 - 1)
        name[--length] = (char)('A' + column % 26);
}

/// Whether the fields from `first` on are 0,1,2... or 1,2,3... or A,B,C...
static bool counts_up(const wend_csv *csv, int32_t first) {
    const char start = *wend_csv_field(csv, first);
    for (int32_t i = 0; first + i < csv->count; i++) {
        char name[16];
        if (start == '0' || start == '1')
            snprintf(name, sizeof name, "%d", start - '0' + i);
        else
            name_column(i, name);
        if (!wend_text_same_name(wend_csv_field(csv, first + i), name))
            return false;
    }
    return csv->count - first >= 2;
}

static row_shape shape_of(const wend_csv *csv, int64_t line, const wend_level_options *options) {
    row_shape row = {.line = line, .end = csv->count, .fields = csv_width(csv), .run = -1};
    while (!*wend_csv_field(csv, row.first))
        row.first++;
    for (int32_t i = row.first; i < row.end; i++) {
        const char *field = wend_csv_field(csv, i);
        const bool cell = is_cell(field, options);
        row.cells += cell;
        row.unknowns += *field && !cell;
        row.spaced |= is_spaced(field);
        row.symbols |= strcmp(field, "#") == 0 || strcmp(field, ".") == 0;
        row.repeats |= *field && strcmp(field, wend_csv_field(csv, i + 1)) == 0;
    }
    const char *lead = wend_csv_field(csv, row.first);
    const bool strange = !is_cell(lead, options) && !wend_csv_is_number(lead);
    row.worded = strange && lead[wend_text_letter_length(lead)];
    row.drawn = row.worded && strpbrk(lead, ".#") && !lead[strspn(lead, CELL_LETTERS)];
    // Among spaces, a comment's mark is a field of its own.
    if (csv->used == ' ' && strcmp(lead, "#") == 0 && row.unknowns > 0) {
        row.worded = true;
        row.cells = 0;
    }
    if (counts_up(csv, row.first))
        row.run = row.first;
    else if (strange && counts_up(csv, row.first + 1))
        row.run = row.first + 1;
    return row;
}

/// Splits the first rows that are not empty. With `rows` it describes them, and without, it finds
/// the separator that gives the most fields.
static wend_status look(wend_text *text, const wend_level_options *options, char *separator,
                        row_shape *rows, int32_t *count) {
    int32_t votes[UINT8_MAX + 1] = {0};
    wend_csv csv = {.separator = *separator};
    wend_status status = WEND_OK;
    const char *line = "";
    wend_text_rewind(text);
    while (line && *count < FIRST_ROWS && text->number < WEND_GRID_MAX_SIDE) {
        status = wend_text_read(text, &line, options->error);
        if (!line || strncmp(line, "sep=", 4) == 0) {
            if (line && !rows)
                votes[(uint8_t)(*separator = line[4])] = INT32_MAX / 2;
            continue;
        }
        // The reader reports what is wrong with a row.
        text->out_of_memory |= wend_csv_split(&csv, text->raw.bytes, NULL) == WEND_ERROR_MEMORY;
        if (csv.count == 0)
            continue;
        if (rows)
            rows[*count] = shape_of(&csv, text->number, options);
        ++*count;
        votes[(uint8_t)csv.used] += csv_width(&csv) - 1;
        if (votes[(uint8_t)csv.used] > votes[(uint8_t)*separator])
            *separator = csv.used;
    }
    wend_csv_release(&csv);
    return status;
}

/// Whether a row names the columns of `next` but for the first, which then names the rows.
static bool has_corner(const row_shape *row, const row_shape *next) {
    const bool names = row->first == next->first + 1 && row->cells == 0 && !row->repeats;
    return row->end == next->end && !next->worded && (names || row->run == next->first + 1);
}

/// Whether a row that lies above `next` and all the cells is no part of the grid, whose rows have
/// `end` fields. A row that could be cells is read as cells, so that a mistake in it is reported.
static bool is_title(const row_shape *row, const row_shape *next, int32_t end) {
    if (has_corner(row, next) || (row->run == row->first && row->unknowns > 0))
        return true;
    return row->worded && (row->end != end || (row->cells == 0 && !row->repeats));
}

static void judge(const row_shape *rows, int32_t count, wend_csv_layout *layout) {
    int32_t lowest = 0;
    while (lowest < count - 1 && (rows[lowest].worded || rows[lowest].cells == 0))
        lowest++;
    const row_shape *row = rows;
    while (!rows[lowest].worded && row < rows + count - 1 && !row->drawn && !layout->labelled &&
           is_title(row, row + 1, rows[lowest].end)) {
        layout->last_title = row->line;
        layout->labelled = has_corner(row, row + 1);
        row++;
    }
    layout->margin = row->first + layout->labelled;
    if (row->drawn || row->fields < 2)
        return;
    bool known = true;
    bool symbols = false;
    // Without a header no list of edges is wider, so a stray word among cells is a typing mistake.
    const bool wide = row->end > EDGE_COLUMNS;
    int32_t balance = 0;
    for (; row < rows + count; row++) {
        known &= row->unknowns == 0;
        symbols |= row->symbols;
        balance += row->cells - 2 * row->unknowns;
    }
    layout->confidence = known || symbols || (wide && balance > 0) ? CERTAIN : POSSIBLE;
}

/// Whether most of the first rows are numbers with spaces between them, as NumPy writes them. If
/// all are single digits, they are a text grid's letters.
static bool has_spaced_numbers(wend_text *text, int32_t rows) {
    const char *line = NULL;
    int32_t balance = 0;
    bool long_number = false;
    wend_text_rewind(text);
    // These lines have been read once, so they hold no error.
    for (int32_t i = 0; i < rows && wend_text_read(text, &line, NULL) == WEND_OK && line; i++) {
        const char *at = line;
        int32_t numbers = 0;
        while (wend_text_number(&at, &(double){0}))
            numbers++;
        const bool fits = numbers > 1 && !*at;
        balance += fits ? 1 : -1;
        long_number |= fits && !is_spaced(line);
    }
    return long_number && balance > 0;
}

wend_status wend_csv_find_layout(wend_text *text, const wend_level_options *options,
                                 wend_csv_layout *layout) {
    row_shape rows[FIRST_ROWS];
    int32_t count = 0;
    *layout = (wend_csv_layout){0};
    wend_status status = look(text, options, &layout->separator, NULL, &count);
    if (status == WEND_OK && !layout->separator && has_spaced_numbers(text, count))
        layout->separator = ' ';
    count = 0;
    if (status != WEND_OK || !layout->separator ||
        wend_has_cost(options, (const char[]){layout->separator, '\0'}))
        return status;
    status = look(text, options, &layout->separator, rows, &count);
    // Tabs among spaces are the blanks of a text grid.
    for (int32_t i = 0; i < count; i++)
        if (rows[i].spaced && layout->separator == '\t')
            return status;
    if (count > 0)
        judge(rows, count, layout);
    return status;
}
