// wend batch: one answer a request, whatever goes wrong.
#include "command.h"
#include "samples.h"

#define QUERY "{\"from\":[0,0],\"to\":[2,0]}"
#define ASKING(options) "{\"from\":[0,0],\"to\":[2,0]," options "}"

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
        {"{\"from\":[0,0],\"to\":[2,0],\"fast\":true}", "not take \\\"fast\\\""},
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

TEST(a_path_takes_every_option) {
    static const char *const cases[][2] = {
        {ASKING("\"slice\":1"), "\"cost\":6.000000"},
        {ASKING("\"max_nodes\":1,\"slice\":2"), "{\"status\":\"gave_up\",\"message\""},
        {ASKING("\"max_cost\":1,\"best_so_far\":true"),
         "{\"status\":\"gave_up\",\"cost\":0.000000,\"path\":[[0,0]]"},
        {ASKING("\"max_cost\":0"), "no path costs 0 or less"},
        {"{\"from\":[0,0],\"to\":[0,0],\"max_cost\":0}", "\"status\":\"found\""},
        {ASKING("\"smooth\":true,\"nearest\":false"), "[[0,0],[0,2],[2,2],[2,0]]"},
        {ASKING("\"next_to\":true"), "\"cost\":5.000000"},
        {ASKING("\"within\":2"), "\"cost\":0.000000"},
        {ASKING("\"within\":2,\"in_sight\":true"), "\"cost\":4.000000"},
        {"{\"from\":[1,0],\"to\":[2,2],\"escape\":true}", "\"escapes\":true"},
        {"{\"from\":[0,0],\"to_any\":[\"goal\",[1,1],[1,2]]}", "\"goal_index\":2"},
    };
    assert_int_equal(check_answers(cases, COUNT_OF(cases))->status, 0);
}

TEST(an_overlay_holds_for_one_request) {
    static const char *const cases[][2] = {
        {ASKING("\"blocked\":[[1,2]]"), "unreachable"},
        {ASKING("\"blocked\":[]"), "\"cost\":6.000000"},
        {ASKING("\"blocked\":[[2,1]],\"nearest\":true"), "{\"status\":\"partial\""},
        {ASKING("\"blocked\":[\"start\"]"), "ruled out by the request's overlay"},
        {ASKING("\"no_stop\":[\"goal\"]"), "blocked_goal"},
        {ASKING("\"ends_move\":[[1,2]]"), "unreachable"},
        {ASKING("\"extra_cost\":[[1,2,2],[\"goal\",0.5],[1,2,1]]"), "\"cost\":9.500000"},
        {ASKING("\"blocked\":[[1,2]],\"extra_cost\":[[1,2,2]]"), "unreachable"},
        {"{\"range\":[0,0],\"budget\":2,\"no_stop\":[[0,1]]}", "[[0,0,0.000000],[0,2,2.000000]]"},
        {"{\"sight\":[0,0],\"to\":[0,2],\"blocked\":[[0,1]]}", "\"visible\":false"},
        {"{\"sight\":[0,0],\"to\":[0,2]}", "{\"status\":\"ok\",\"visible\":true}"},
        {"{\"would_block\":[[1,2]],\"from\":[0,0],\"to\":[2,0]}",
         "{\"status\":\"ok\",\"blocks\":true}"},
        {"{\"would_block\":[[1,2]],\"from\":[0,0],\"to\":[0,2]}", "\"blocks\":false"},
        {"{\"would_block\":[[1,2]],\"from\":[0,0],\"to\":[2,0],\"max_nodes\":1}", "gave_up"},
    };
    assert_int_equal(check_answers(cases, COUNT_OF(cases))->status, 0);
}

TEST(a_flow_that_is_asked_again_follows_the_edits) {
    static const char *const cases[][2] = {
        {"{\"flow\":[2,0]}", "[0,0,6.000000]"},
        {"{\"set\":[1,0],\"terrain\":3}", "ok"},
        {"{\"range\":[0,0],\"budget\":0}", "{\"status\":\"ok\",\"cells\":[[0,0,0.000000]]}"},
        {"{\"flow\":[2,0]}", "[0,0,4.000000]"},
        {"{\"set\":[2,0],\"terrain\":\"#\"}", "ok"},
        {"{\"flow\":[2,0]}", "blocked_goal"},
        {"{\"range\":[2,0],\"budget\":1}", "blocked_start"},
        {"{\"set\":[2,0],\"terrain\":\".\"}", "ok"},
        {"{\"flow\":[2,0]}", "[0,0,4.000000]"},
        {"{\"flow\":[2,0],\"blocked\":[[1,0]]}", "[0,0,6.000000]"},
        {"{\"flow\":[2,0],\"max_cost\":0}", "\"cells\":[[2,0,0.000000]]"},
        {"{\"flow\":[2,0],\"max_cost\":0.5}", "\"cells\":[[2,0,0.000000]]"},
        {"{\"flow_any\":[[2,0],[0,1]],\"goal_costs\":[0,2]}", "[0,0,3.000000]"},
        {"{\"flee\":[[0,0]],\"daring\":1,\"blocked\":[[1,0]]}", "[2,0,0.000000]"},
    };
    assert_int_equal(check_answers(cases, COUNT_OF(cases))->status, 0);
}

TEST(a_bad_option_is_named) {
    static const char *const cases[][2] = {
        {ASKING("\"max_nodes\":0"), "from 1 up"},
        {ASKING("\"slice\":1.5"), "from 1 up"},
        {ASKING("\"max_cost\":-1"), "from 0 up"},
        {ASKING("\"nearest\":1"), "true or false"},
        {ASKING("\"in_sight\":true"), "with a distance above 0"},
        {ASKING("\"to_any\":[[0,1]]"), "does not take"},
        {ASKING("\"blocked\":[3,0]"), "a list of places"},
        {ASKING("\"blocked\":[[3,0]]"), "3,0 is off the map"},
        {ASKING("\"extra_cost\":[[1,2]]"), "such as [[3,0,2.5]]"},
        {ASKING("\"extra_cost\":[[]]"), "such as [[3,0,2.5]]"},
        {"{\"from\":[0,0],\"to_any\":[]}", "at least one place"},
        {"{\"range\":[0,0]}", "needs both"},
        {"{\"range\":[0,0],\"budget\":-1}", "from 0 up"},
        {"{\"flow\":[9,9]}", "off the map"},
        {"{\"flow_any\":[[0,0]],\"goal_costs\":[]}", "a number for each goal"},
        {"{\"sight\":[0,0],\"to\":[0,3]}", "0,3 is off the map"},
    };
    assert_int_equal(check_answers(cases, COUNT_OF(cases))->status, 2);
}

TEST(any_count_of_threads_gives_the_same_output) {
    FILE *file = fopen("requests", "w");
    assert_non_null(file);
    for (int i = 0; i < 600; i++) {
        const int x = i * 7 % 50, y = i * 5 % 16;
        if (i % 97 < 3)
            fprintf(file, "{\"set\":[%d,%d],\"terrain\":\"%c\"}\n", x, y, "#.5"[i % 3]);
        else if (i % 10 == 0)
            fputs("{\"flow\":\"goal\"}\n", file);
        else
            fprintf(file, "{\"from\":\"start\",\"to\":[%d,%d],\"nearest\":true}\n", x, y);
    }
    fclose(file);
    static const command_case cases[] = {
        {"wend batch levels/keep.txt <requests >one 2>&1", 2, "", ""},
        {"wend batch levels/keep.txt --threads 2 <requests >two 2>&1", 2, "", ""},
        {"cat requests | wend batch levels/keep.txt --threads 7 >seven 2>/dev/null", 2, "", ""},
        {"cmp one two && wend batch levels/keep.txt <requests 2>/dev/null | cmp - seven", 0, "",
         ""},
    };
    check_commands(cases, COUNT_OF(cases));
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
    static const char *const lines[] = {"wend batch a 2>/dev/null",
                                        "wend batch a --threads 3 2>/dev/null"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        conversation talk = conversation_start(lines[i]);
        assert_mentions(conversation_ask(&talk, "?\n", 2), "<stdin>:1: ");
        assert_mentions(conversation_ask(&talk, QUERY "\n", strlen(QUERY "\n")), "\"found\"");
        assert_int_equal(conversation_end(&talk), 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_change_later_answers),
        cmocka_unit_test(it_goes_on_after_an_error_and_exits_with_2),
        cmocka_unit_test(a_path_takes_every_option),
        cmocka_unit_test(an_overlay_holds_for_one_request),
        cmocka_unit_test(a_flow_that_is_asked_again_follows_the_edits),
        cmocka_unit_test(a_bad_option_is_named),
        cmocka_unit_test(any_count_of_threads_gives_the_same_output),
        cmocka_unit_test(either_file_may_be_standard_input),
        cmocka_unit_test(answers_and_errors_are_flushed_on_a_pipe),
    };
    return RUN_IN_SCRATCH(tests);
}
