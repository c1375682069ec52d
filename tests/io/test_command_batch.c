// wend batch: one answer a request, whatever goes wrong.
#include "command.h"
#include "samples.h"

#define QUERY "{\"from\":[0,0],\"to\":[2,0]}"

/// Sends each request, and checks that the answer on the same line holds the text beside it.
static const outcome *check_answers(const char *const cases[][2], int count) {
    write_file("a", SAMPLE_TEXT);
    FILE *file = fopen("requests", "w");
    assert_non_null(file);
    for (int i = 0; i < count; i++)
        fprintf(file, "%s\n", cases[i][0]);
    fclose(file);
    const outcome *got = run("wend batch a requests --cost mud=4");
    const char *at = got->out;
    for (int i = 0; i < count; i++) {
        char answer[512];
        int length = (int)strcspn(at, "\n");
        snprintf(answer, sizeof answer, "%.*s", length, at);
        assert_mentions(answer, cases[i][1]);
        at += length + 1;
    }
    assert_string_equal(at, "");
    return got;
}

TEST(edits_change_later_answers) {
    static const char *const cases[][2] = {
        {QUERY, "{\"status\":\"found\",\"cost\":6.000000,"},
        {"{\"set\":[1,2],\"terrain\":\"#\"}", "{\"status\":\"ok\"}"},
        {QUERY, "{\"status\":\"unreachable\""},
        {"{\"set\":[1,0],\"terrain\":2.5}", "{\"status\":\"ok\"}"},
        {"{\"to\":\"goal\",\"from\":\"start\"}", "\"cost\":3.500000,\"path\":[[0,0],[1,0],[2,0]]"},
        {"{\"set\":[1,0],\"terrain\":\"mud\"}", "{\"status\":\"ok\"}"},
        {QUERY, "\"cost\":5.000000"},
        {"{\"from\":[1,1],\"to\":[0,0]}", "{\"status\":\"blocked_start\""},
    };
    const outcome *got = check_answers(cases, COUNT_OF(cases));
    assert_int_equal(got->status, 0);
    assert_string_equal(got->err, "");
}

TEST(it_goes_on_after_an_error_and_exits_with_2) {
    static const char *const cases[][2] = {
        {"{", "{\"status\":\"error\",\"message\":\"requests:1: this is not valid JSON"},
        {"[" QUERY ",", "one object on one line"},
        {"[1]", "requests:3: a request has"},
        {"{\"from\":[0,0]}", "needs both"},
        {"{\"from\":[0,0],\"to\":[2,0],\"fast\":true}", "not \\\"fast\\\""},
        {"{\"from\":[0,0],\"to\":[2,0],\"to\":[0,1]}", "duplicate"},
        {"{\"from\":[0],\"to\":[2,0]}", "must be a place"},
        {"{\"from\":[0,0],\"to\":[3,0]}", "requests:8: the goal 3,0 is off the map"},
        {"{\"set\":[0,-1],\"terrain\":\"#\"}", "off the map"},
        {"{\"set\":[1,0],\"terrain\":\"?\"}", "'?' has no meaning"},
        {"{\"set\":[1,0],\"terrain\":null}", "a letter or a number"},
        {"{\"set\":[1,0],\"terrain\":\"wall\"}", "a wall is '#'"},
        {QUERY, "\"cost\":6.000000"},
    };
    const outcome *got = check_answers(cases, COUNT_OF(cases));
    assert_int_equal(got->status, 2);
    assert_mentions(got->err, "wend: requests:11: ");
}

TEST(either_file_may_be_standard_input) {
    static const command_case cases[] = {
        {"cat a | wend batch - requests", 0, "\"cost\":6.000000", ""},
        {"wend batch a < requests", 0, "\"cost\":6.000000", ""},
        {"wend batch a", 0, "", ""},
        {"wend batch a lost", 2, "", "lost: No such file"},
    };
    write_file("a", SAMPLE_TEXT);
    write_file("requests", QUERY);
    check_commands(cases, COUNT_OF(cases));
}

TEST(answers_and_errors_are_flushed_on_a_pipe) {
    write_file("a", SAMPLE_TEXT);
    conversation talk = conversation_start("wend batch a 2>/dev/null");
    assert_mentions(conversation_ask(&talk, "?\n", 2), "<stdin>:1: ");
    assert_mentions(conversation_ask(&talk, QUERY "\n", strlen(QUERY "\n")), "\"found\"");
    assert_int_equal(conversation_end(&talk), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_change_later_answers),
        cmocka_unit_test(it_goes_on_after_an_error_and_exits_with_2),
        cmocka_unit_test(either_file_may_be_standard_input),
        cmocka_unit_test(answers_and_errors_are_flushed_on_a_pipe),
    };
    return RUN_IN_SCRATCH(tests);
}
