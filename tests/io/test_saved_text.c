// Every format gives the same answer however an editor saved it.
#include "command.h"
#include "samples.h"

#include <ctype.h>
#include <locale.h>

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

TEST(an_encoding_is_taken_from_the_mark_or_else_the_option) {
#define EDGES "printf 'from,to\\nCaf\\351,b\\n' | "
#define TO_CAFE "wend path - --from b --to Caf\xC3\xA9 --json"
    static const command_case cases[] = {
        {EDGES TO_CAFE " --encoding windows-1252", 0, "\"Caf\xC3\xA9\"]", ""},
        {EDGES "iconv -f latin1 -t utf-16 | " TO_CAFE " --encoding koi8-r", 0, "found", ""},
        {EDGES "iconv -f latin1 -t utf-32 | " TO_CAFE, 0, "found", ""},
        {EDGES "wend info - --encoding klingon", 2, "", "does not know the encoding 'klingon'"},
        {"printf 'from,to\\n\\226\\345,b' | wend path - --from b --to \xE9\x96\x80 --encoding "
         "shift_jis",
         0, "found", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_character_may_straddle_two_reads) {
    char *table = repeat("from,to\n", "\x96\xE5,ab\n", 20000, "");
    write_file("long", table);
    const wend_level_options options = {.encoding = "shift_jis"};
    wend_level *levels[] = {wend_level_load("long", &options),
                            wend_level_parse(table, strlen(table), &options)};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(wend_mover_open_count(wend_map_default_mover(wend_level_map(levels[i]))),
                         2);
        wend_level_destroy(levels[i]);
    }
    free(table);
}

TEST(invalid_utf8_is_refused_except_in_comments) {
    static const refusal names[] = {
        {"from,to\nCaf\xE9,b\n", "level:2: ", "not valid UTF-8"},
        {"from,to,kind\na,b,\xC0\x80\n", "level:2: ", "not valid UTF-8"},
        {"Caf\xE9 map\n1,0\n1,1\n", "level:1: ", "not valid UTF-8"},
        {"..\n.\xE9\n", "level:2: ", "not valid UTF-8"},
        {"{\"Caf\xE9\":[]}", "level:1: ", "not valid UTF-8"},
        {"<map class='Caf\xE9'/>", "level:1: ", "not valid UTF-8"},
    };
    check_refusals(names, COUNT_OF(names));
    static const command_case others[] = {
        {"printf 'c Caf\\351\\na 1 2 3\\n' | wend info -", 0, "2 nodes", ""},
        {"printf 'c \\201\\na 1 2 3\\n' | wend info - --encoding windows-1252", 0, "2 nodes", ""},
    };
    check_commands(others, COUNT_OF(others));
}

TEST(xml_in_utf8_is_read_whatever_it_declares) {
    static const char *const declared[] = {"utf-8", "utf-16", "windows-1252"};
    for (int i = 0; i < COUNT_OF(declared); i++) {
        snprintf(
            bytes, sizeof bytes,
            "<?xml version='1.0' encoding='%s'?><map width='2' height='1' tilewidth='8' "
            "tileheight='8'><layer name='collision'><data encoding='csv'>0,1</data></layer></map>",
            declared[i]);
        check_levels(&(level_case){.text = bytes, .drawing = ".#\n"}, 1);
    }
}

/// Where no German locale is installed, this runs in the C locale.
TEST(numbers_do_not_depend_on_the_locale) {
    setlocale(LC_NUMERIC, "de_DE.UTF-8");
    wend_level *level = parse_level("from,to,cost\na,b,1.25\nb,c,.5e1\nc,d,+250E-2\n", NULL);
    setlocale(LC_NUMERIC, "C");
    assert_cost(cost_between(level, "a", "d"), 8.75);
    wend_level_destroy(level);
}

TEST(what_is_not_text_is_refused) {
    wend_error error = {0};
    wend_level_options options = {.error = &error};
    assert_null(wend_level_parse("..\n.\0", 5, &options));
    check_message(&error, "<memory>:2: ", "zero byte");
    assert_null(wend_level_parse("\xFF\xFE.\0.", 5, &options));
    check_message(&error, "<memory>:1: ", "middle of a UTF-16LE character");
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
        cmocka_unit_test(an_encoding_is_taken_from_the_mark_or_else_the_option),
        cmocka_unit_test(a_character_may_straddle_two_reads),
        cmocka_unit_test(invalid_utf8_is_refused_except_in_comments),
        cmocka_unit_test(xml_in_utf8_is_read_whatever_it_declares),
        cmocka_unit_test(numbers_do_not_depend_on_the_locale),
        cmocka_unit_test(what_is_not_text_is_refused),
    };
    return RUN_IN_SCRATCH(tests);
}
