// The scratch folder, and the checks that the tests of every format share.
#include "files.h"

#include <ftw.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static char scratch[4096];

int enter_scratch(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/wend-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
    return !mkdtemp(scratch) || chdir(scratch) || symlink(WEND_COMMAND, "wend") ||
           symlink(WEND_LEVELS, "levels");
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

int leave_scratch(void **state) {
    (void)state;
    return chdir("/") || nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *in_data(const char *name) {
    static char path[4096];
    const char *folder = getenv("WEND_DATA");
    if (!folder || !*folder)
        skip();
    snprintf(path, sizeof path, "%s/%s", folder ? folder : "", name);
    return path;
}

int check_table(const char *name, int columns, void (*check)(char *const *row)) {
    wend_text *table = wend_text_open(in_data(name), NULL);
    const char *line = NULL;
    int rows = -1;
    assert_non_null(table);
    while (wend_text_read(table, &line, NULL) == WEND_OK && line) {
        char copy[1024];
        char *row[16];
        snprintf(copy, sizeof copy, "%s", line);
        for (int i = 0; i < columns; i++)
            assert_non_null(row[i] = strtok(i ? NULL : copy, "\t"));
        if (rows++ >= 0)
            check(row);
    }
    wend_text_close(table);
    return rows;
}

size_t read_bytes(const char *path, void *bytes, size_t capacity) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, capacity, file);
    assert_true(feof(file));
    fclose(file);
    return size;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_file(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

wend_level *parse_level(const char *text, const wend_named_cost *costs) {
    wend_error error = {0};
    wend_level_options options = {.costs = costs, .error = &error};
    while (costs && costs[options.cost_count].terrain)
        options.cost_count++;
    wend_level *level = wend_level_parse(text, strlen(text), &options);
    if (!level)
        fail_msg("%s, in:\n%.200s", error.message, text);
    return level;
}

/// Returns the limit that was in force.
static rlim_t cap(int resource, rlim_t most) {
    struct rlimit old;
    assert_int_equal(getrlimit(resource, &old), 0);
    const struct rlimit new = {most < old.rlim_max ? most : old.rlim_max, old.rlim_max};
    assert_int_equal(setrlimit(resource, &new), 0);
    return old.rlim_cur;
}

wend_level *parse_capped(const void *bytes, size_t size, wend_level_options options,
                         size_t megabytes) {
    const rlim_t used = (rlim_t)(clock() / CLOCKS_PER_SEC) + 1;
    const rlim_t seconds = cap(RLIMIT_CPU, used + (2 + megabytes / 50) * (CAPS_MEMORY ? 1 : 5));
    const rlim_t memory = CAPS_MEMORY ? cap(RLIMIT_AS, 2 * size + ((200 + megabytes) << 20)) : 0;
    options.name = "level";
    wend_level *level = wend_level_parse(bytes, size, &options);
    if (CAPS_MEMORY)
        cap(RLIMIT_AS, memory);
    cap(RLIMIT_CPU, seconds);
    return level;
}

const char *notes_of(const wend_level *level) {
    static char notes[8192];
    const char *note;
    bool warns;
    assert_non_null(level);
    notes[0] = '\0';
    for (int32_t i = 0; (note = wend_level_note(level, i, &warns)) != NULL; i++)
        snprintf(notes + strlen(notes), sizeof notes - strlen(notes), "%s%s\n",
                 warns ? "warning: " : "", note);
    return notes;
}

static int cost_letter(double cost) {
    if (cost == WEND_IMPASSABLE)
        return '#';
    if (cost > 9 || cost != floor(cost))
        return '+';
    return cost == 1 ? '.' : '0' + (int)cost;
}

const char *draw_level(const wend_level *level) {
    static char drawing[1024];
    assert_non_null(level);
    wend_map *map = wend_level_map(level);
    wend_place last = wend_map_bounds(map).max;
    assert_true((last.x + 2) * (last.y + 1) < COUNT_OF(drawing));
    char *at = drawing;
    for (int32_t y = 0; y <= last.y; y++) {
        for (int32_t x = 0; x <= last.x; x++)
            *at++ =
                (char)cost_letter(wend_mover_cell_cost(wend_map_default_mover(map), wend_xy(x, y)));
        *at++ = '\n';
    }
    *at = '\0';
    return drawing;
}

void check_levels(const level_case *cases, int count) {
    for (int i = 0; i < count; i++) {
        wend_level *level = parse_level(cases[i].text, cases[i].costs);
        assert_string_equal(draw_level(level), cases[i].drawing);
        wend_level_destroy(level);
    }
}

void check_message(const wend_error *error, const char *where, const char *cause) {
    assert_true(error->status < 0);
    if (strncmp(error->message, where, strlen(where)) != 0)
        fail_msg("\"%s\" does not start with \"%s\"", error->message, where);
    assert_mentions(error->message, cause);
}

void check_refusals(const refusal *cases, int count) {
    for (int i = 0; i < count; i++) {
        wend_error error = {0};
        const wend_level_options options = {.error = &error};
        if (parse_capped(cases[i].text, strlen(cases[i].text), options, 0))
            fail_msg("this was not refused:\n%.200s", cases[i].text);
        check_message(&error, cases[i].where, cases[i].cause);
        assert_null(wend_level_parse(cases[i].text, strlen(cases[i].text), NULL));
    }
}

double cost_between(const wend_level *level, const char *from, const char *to) {
    wend_error error = {0};
    wend_place ends[2] = {{0}};
    assert_non_null(level);
    wend_level_place(level, from, &ends[0], &error);
    wend_level_place(level, to, &ends[1], &error);
    assert_string_equal(error.message, "");
    wend_path path;
    wend_search *search = wend_search_create(wend_level_map(level), NULL);
    assert_true(wend_find(search, ends[0], ends[1], NULL, &path) > 0);
    wend_search_destroy(search);
    return path.status == WEND_FOUND ? path.cost : WEND_IMPASSABLE;
}

char *repeat(const char *head, const char *part, size_t count, const char *tail) {
    char *text = malloc(strlen(head) + strlen(part) * count + strlen(tail) + 1);
    if (!text)
        abort();
    char *at = stpcpy(text, head);
    for (size_t i = 0; i < count; i++)
        at = stpcpy(at, part);
    stpcpy(at, tail);
    return text;
}

static wend_level *prepare(wend_level *level, preparation how) {
    if (how != AS_READ)
        assert_status(wend_mover_bake(wend_map_default_mover(wend_level_map(level)), NULL),
                      WEND_OK);
    if (how != RELOADED)
        return level;
    size_t size;
    assert_status(wend_level_save(level, "reloaded.wend", &size, NULL), WEND_OK);
    wend_level_destroy(level);
    return wend_level_load("reloaded.wend", NULL);
}

int32_t check_scenario(const char *path, int32_t first, int32_t stride, preparation how) {
    wend_error error = {0};
    wend_scenario *scenario = wend_scenario_load(path, &error);
    wend_level *level =
        scenario ? wend_scenario_level(scenario, &(wend_level_options){.error = &error}) : NULL;
    assert_string_equal(error.message, "");
    level = prepare(level, how);
    wend_search *search = wend_search_create(wend_level_map(level), NULL);
    int32_t played = 0;
    for (int32_t i = first; i < wend_scenario_count(scenario); i += stride, played++) {
        wend_trial trial;
        wend_path found;
        assert_status(wend_scenario_play(scenario, i, level, &trial, NULL), WEND_OK);
        assert_true(wend_find(search, trial.start, trial.goal, NULL, &found) > 0);
        double cost = found.status == WEND_FOUND ? found.cost : WEND_IMPASSABLE;
        // Some lengths are published to two decimals.
        if (trial.length == WEND_IMPASSABLE
                ? cost != WEND_IMPASSABLE
                : fabs(cost - trial.length) > 0.0051 + 1e-6 * trial.length)
            fail_msg("%s:%lld: %.6f is not %.6f", path, (long long)trial.line, cost, trial.length);
    }
    wend_search_destroy(search);
    wend_level_destroy(level);
    wend_scenario_destroy(scenario);
    return played;
}
