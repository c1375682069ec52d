// Real Tiled maps against the counts of another reader. WEND_DATA names the folder that has them.
#include "files.h"

enum { MOST_FIELDS = 6 };

typedef struct table_row {
    char *fields[MOST_FIELDS];
    const wend_level *level;
    int32_t rank; ///< Among its file's rows.
} table_row;

static void for_each_row(const char *table, void (*check)(const table_row *row)) {
    const char *folder = getenv("WEND_DATA");
    char path[1024];
    char line[512];
    char file[512] = "";
    if (!folder || !*folder) {
        skip();
        return;
    }
    snprintf(path, sizeof path, "%s/tiled/%s", folder, table);
    wend_text *text = wend_text_open(path, NULL);
    const char *read = NULL;
    wend_level *level = NULL;
    table_row row = {0};
    assert_non_null(text);
    wend_text_read(text, &read, NULL);
    while (wend_text_read(text, &read, NULL) == WEND_OK && read) {
        snprintf(line, sizeof line, "%s", read);
        for (int i = 0; i < MOST_FIELDS; i++)
            row.fields[i] = strtok(i ? NULL : line, "\t");
        row.rank = strcmp(file, line) == 0 ? row.rank + 1 : 0;
        if (row.rank == 0) {
            wend_error error = {0};
            wend_level_destroy(level);
            snprintf(file, sizeof file, "%s", line);
            snprintf(path, sizeof path, "%s/tiled/%s", folder, file);
            row.level = level = wend_level_load(path, &(wend_level_options){.error = &error});
            assert_string_equal(error.message, "");
        }
        check(&row);
    }
    assert_non_null(level);
    wend_level_destroy(level);
    wend_text_close(text);
}

/// The note that has both parts, or NULL.
static const char *find_note(const wend_level *level, const char *part, const char *other) {
    const char *note;
    for (int32_t i = 0; (note = wend_level_note(level, i, NULL)) != NULL; i++)
        if (strstr(note, part) && strstr(note, other))
            break;
    return note;
}

static void check_layer(const table_row *row) {
    char size[64];
    char stated[64];
    const wend_box cells = wend_level_cells(row->level, NULL);
    const char *infinite = find_note(row->level, "infinite", "nominal");
    snprintf(stated, sizeof stated, " %s x %s;", row->fields[2], row->fields[3]);
    snprintf(size, sizeof size, " %d x %d;", cells.max.x + 1, cells.max.y + 1);
    assert_mentions(infinite ? infinite : size, stated);
    assert_mentions(wend_level_note(row->level, 0, NULL), row->fields[1]);
    int64_t filled = 0;
    const char *name = wend_level_layer(row->level, row->rank, &filled);
    assert_string_equal(name ? name : "-", row->fields[4]);
    assert_int_equal(filled, strtol(row->fields[5], NULL, 10));
}

static void check_collisions(const table_row *row) {
    static const char *const reasons[] = {"collision shape", "'collides'"};
    char layer[128];
    snprintf(layer, sizeof layer, "of layer '%s'", row->fields[1]);
    for (int i = 0; i < 2; i++) {
        const char *note = find_note(row->level, layer, reasons[i]);
        assert_int_equal(note ? strtol(note + strlen("walls:"), NULL, 10) : 0,
                         strtol(row->fields[2 + i], NULL, 10));
    }
}

TEST(every_layer_has_its_published_size_and_count) {
    for_each_row("expected.tsv", check_layer);
}

TEST(every_layer_has_its_published_colliding_tiles) {
    for_each_row("expected-tile-collision.tsv", check_collisions);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layer_has_its_published_size_and_count),
        cmocka_unit_test(every_layer_has_its_published_colliding_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
