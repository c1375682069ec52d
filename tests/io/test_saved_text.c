// Every format gives the same answer however an editor saved it.
#include "command.h"
#include "samples.h"

#include <ctype.h>

typedef enum encoding { PLAIN, LITTLE, BIG } encoding;

typedef struct saving {
    encoding encoding;
    bool mark;
    const char *line_end;
    const char *first;         ///< Comes before the first line.
    int (*recase)(int letter); ///< May be NULL.
} saving;

static const saving savings[] = {
    {PLAIN, false, "\r\n", "", NULL},     {PLAIN, false, "\r", "", NULL},
    {PLAIN, true, "\n", "", NULL},        {PLAIN, false, "\n\n \n", "\n\t\n", NULL},
    {PLAIN, false, " \t \r\n", "", NULL}, {PLAIN, false, "\xC2\xA0\n  ", "  ", NULL},
    {PLAIN, false, "\n", "", tolower},    {PLAIN, false, "\n", "", toupper},
    {LITTLE, true, "\r\n", "", NULL},     {LITTLE, false, "\n", "\n", NULL},
    {LITTLE, false, "\r", "\r", NULL},    {BIG, true, "\r\n", "", NULL},
    {BIG, false, "\n", "\n", NULL},
};

static char bytes[2048];
static size_t size;

static void put(encoding form, const char *text) {
    for (; *text; text++) {
        if (form == BIG)
            bytes[size++] = '\0';
        bytes[size++] = *text;
        if (form == LITTLE)
            bytes[size++] = '\0';
    }
}

/// Fills `bytes` with an ASCII text as `how` would save it.
static void encode(const saving *how, const char *text) {
    static const char *const marks[] = {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};
    size = 0;
    put(PLAIN, how->mark ? marks[how->encoding] : "");
    put(how->encoding, how->first);
    for (; *text; text++) {
        char letter[2] = {(char)(how->recase ? how->recase(*text) : *text)};
        put(how->encoding, *text == '\n' ? how->line_end : letter);
    }
}

static void save(const char *path, const saving *how, const char *text) {
    encode(how, text);
    write_bytes(path, bytes, size);
}

TEST(a_level_reads_the_same_from_memory_file_and_pipe) {
    static const char *const samples[] = {SAMPLE_TEXT, SAMPLE_JSON, SAMPLE_MAP};
    static const command_case piped = {"cat level | wend path - --from 0,0 --to 2,0", 0,
                                       "S#E\n*#*\n***\n", ""};
    for (const saving *how = savings; how < savings + COUNT_OF(savings); how++) {
        for (int i = 0; i < COUNT_OF(samples); i++) {
            save("level", how, samples[i]);
            wend_level *levels[] = {wend_level_parse(bytes, size, NULL),
                                    wend_level_load("level", NULL)};
            for (int k = 0; k < 2; k++) {
                assert_string_equal(draw_level(levels[k]), SAMPLE_DRAWING);
                wend_level_destroy(levels[k]);
            }
            check_commands(&piped, 1);
        }
    }
}

TEST(scenarios_and_patches_read_the_same) {
    for (const saving *how = savings; how < savings + COUNT_OF(savings); how++) {
        save("a.map", how, SAMPLE_MAP);
        save("a.map.scen", how, SAMPLE_SCENARIO);
        assert_int_equal(check_scenario("a.map.scen", 0, 1, AS_READ), 2);
        save(how->recase == toupper ? "A.PATCH" : "a.patch", how, SAMPLE_PATCHES);
        save("b.scen", how, SAMPLE_CHANGES);
        assert_int_equal(check_scenario("b.scen", 0, 1, AS_READ), 2);
    }
}

TEST(graphs_and_volumes_read_the_same) {
    static const char *const graphs[] = {SAMPLE_NEIGHBORS, SAMPLE_EDGES, SAMPLE_DIMACS};
    for (const saving *how = savings; how < savings + COUNT_OF(savings); how++) {
        for (int i = 0; i < COUNT_OF(graphs); i++) {
            encode(how, graphs[i]);
            wend_level *level = wend_level_parse(bytes, size, NULL);
            assert_cost(cost_between(level, "1", "3"), 2.5);
            assert_cost(cost_between(level, "3", "1"), 6);
            wend_level_destroy(level);
        }
        save("v.3dmap", how, SAMPLE_VOXELS);
        save("v.3dmap.3dscen", how, SAMPLE_VOXEL_SCENARIO);
        assert_int_equal(check_scenario("v.3dmap.3dscen", 0, 1, AS_READ), 2);
    }
}

TEST(a_request_is_answered_before_the_pipe_closes) {
    write_file("level", SAMPLE_TEXT);
    for (const saving *how = savings; how < savings + COUNT_OF(savings); how++) {
        if (how->recase)
            continue;
        conversation talk = conversation_start("wend batch level");
        encode(how, "{\"set\":[1,0],\"terrain\":\".\"}\n");
        assert_string_equal(conversation_ask(&talk, bytes, size), "{\"status\":\"ok\"}\n");
        encode(how, "{\"from\":[0,0],\"to\":[2,0]}\n");
        assert_mentions(conversation_ask(&talk, bytes, size), "\"cost\":2.000000");
        assert_int_equal(conversation_end(&talk), 0);
    }
}

TEST(every_line_end_counts_as_one_line) {
    static const refusal cases[] = {{"..\r\n\r\n.", "level:3: ", "1 cell"},
                                    {"..\r\r.", "level:3: ", "1 cell"},
                                    {"..\n\r\n\r.", "level:4: ", "1 cell"}};
    check_refusals(cases, COUNT_OF(cases));
}

TEST(a_line_end_may_straddle_two_reads) {
    char *lines = repeat("", "a\r\n", 20000, "");
    write_file("long", lines);
    free(lines);
    wend_text *text = wend_text_open("long", NULL);
    const char *line = NULL;
    for (int number = 1; number <= 20000; number++) {
        assert_status(wend_text_read(text, &line, NULL), WEND_OK);
        assert_string_equal(line, "a");
        assert_int_equal(wend_text_line_number(text), number);
    }
    assert_status(wend_text_read(text, &line, NULL), WEND_OK);
    assert_null(line);
    wend_text_close(text);
}

TEST(utf16_letters_become_utf8) {
    write_bytes("wide", "\xFE\xFF\x00\xE9\x25\x88\xD8\x3C\xDF\x32", 10);
    wend_text *text = wend_text_open("wide", NULL);
    const char *line = NULL;
    assert_status(wend_text_read(text, &line, NULL), WEND_OK);
    assert_string_equal(line, "\xC3\xA9\xE2\x96\x88\xF0\x9F\x8C\xB2");
    wend_text_close(text);
}

TEST(what_is_not_text_is_refused) {
    wend_error error = {0};
    wend_level_options options = {.error = &error};
    assert_null(wend_level_parse("..\n.\0", 5, &options));
    check_message(&error, "<memory>:2: ", "zero byte");
    assert_null(wend_level_parse("\xFF\xFE.\0.", 5, &options));
    check_message(&error, "<memory>:1: ", "middle of a UTF-16 letter");
    assert_null(wend_level_load("lost", &options));
    check_message(&error, "lost: ", "No such file");
    assert_null(wend_level_load("levels", &options));
    assert_status(error.status, WEND_ERROR_FILE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_reads_the_same_from_memory_file_and_pipe),
        cmocka_unit_test(scenarios_and_patches_read_the_same),
        cmocka_unit_test(graphs_and_volumes_read_the_same),
        cmocka_unit_test(a_request_is_answered_before_the_pipe_closes),
        cmocka_unit_test(every_line_end_counts_as_one_line),
        cmocka_unit_test(a_line_end_may_straddle_two_reads),
        cmocka_unit_test(utf16_letters_become_utf8),
        cmocka_unit_test(what_is_not_text_is_refused),
    };
    return RUN_IN_SCRATCH(tests);
}
