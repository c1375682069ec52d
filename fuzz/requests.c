// Fuzzes what `wend batch` reads. An input's first byte picks a level, the rest of its first line
// has the options, and each other line is a request. It runs from the root of the checkout.
#include "request.h"
#include "support/check.h"
#include "support/fuzzer.h"
#include "support/input.h"
#include "support/probe.h"

#include <stdlib.h>

enum { MOST_WORDS = 16, MOST_REQUESTS = 12 };

static const char *const levels[] = {"levels/keep.txt",  "levels/marsh.csv", "levels/stairs.3dmap",
                                     "levels/town.json", "levels/roads.csv", "levels/quarry.tmj",
                                     "levels/mill.ldtk", "levels/yard.json"};

/// A request gets a message, or one line of JSON with a status.
static void probe_request(cli_worker *worker, const char *line) {
    wend_error error = {0};
    char *text = NULL;
    size_t size = 0;
    json_t *request = request_parse(line, &error);
    worker->session.out = open_memstream(&text, &size);
    const bool good = request && worker_answer(worker, request, &error);
    fclose(worker->session.out);
    json_t *answer = good ? json_loadb(text, size, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    if (good)
        assert_true(json_is_string(json_object_get(answer, "status")) &&
                    strchr(text, '\n') == text + size - 1);
    else
        assert_true(error.message[0]);
    json_decref(answer);
    json_decref(request);
    free(text);
}

static bool open_level(char *line, cli_arguments *arguments, cli_session *session) {
    static FILE *nowhere;
    char *words[MOST_WORDS + 1] = {(char *)levels[(uint8_t)*line % COUNT_OF(levels)]};
    int count = 1;
    for (char *word = strtok(line + 1, " "); word && count < MOST_WORDS; word = strtok(NULL, " "))
        words[count++] = word;
    // Complaints about the options would fill the log.
    FILE *const errors = stderr;
    stderr = nowhere = nowhere ? nowhere : fopen("/dev/null", "w");
    bool good = parse_arguments(&batch_command, count, words, arguments);
    wend_error error = {0};
    arguments->threads = 1;
    arguments->level.allocator = capped_allocator();
    good = good && session_open(session, arguments, NULL, &error);
    stderr = errors;
    assert_int_not_equal(error.status, WEND_ERROR_FILE);
    return good;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    return mutate_input(bytes, size, room, &(rng){.state = seed});
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    memcpy(text, bytes, size);
    char *rest = NULL;
    char *line = strtok_r(text, "\n", &rest);
    cli_arguments arguments = {0};
    cli_session session = {0};
    cli_worker worker = {0};
    if (line && open_level(line, &arguments, &session) &&
        worker_open(&worker, &session, &(wend_error){0}))
        for (int i = 0; i < MOST_REQUESTS && (line = strtok_r(NULL, "\n", &rest)) != NULL; i++)
            probe_request(&worker, line);
    worker_close(&worker);
    session_close(&session);
    free(text);
    return 0;
}
