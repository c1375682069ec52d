// wend batch: one JSON request a line, and one JSON answer a request.
#include "cli.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/// Refuses any key but these two, since ignoring one would answer another question than was asked.
static bool has_only(json_t *request, const char *first, const char *second, wend_error *error) {
    for (void *at = json_object_iter(request); at; at = json_object_iter_next(request, at)) {
        const char *key = json_object_iter_key(at);
        if (strcmp(key, first) != 0 && strcmp(key, second) != 0)
            return fail(error, "a request with \"%s\" takes \"%s\", and not \"%.40s\"", first,
                        second, key);
    }
    return json_object_size(request) == 2 ||
           fail(error, "this request needs both \"%s\" and \"%s\"", first, second);
}

static bool read_place(const cli_session *session, const json_t *request, const char *key,
                       wend_place *place, wend_error *error) {
    const json_t *value = json_object_get(request, key);
    if (json_is_string(value))
        return wend_level_place(session->level, json_string_value(value), place, error) == WEND_OK;
    if (json_is_number(value) && session->type == WEND_MAP_GRAPH) {
        char name[32];
        snprintf(name, sizeof name, "%.17g", json_number_value(value));
        return wend_level_place(session->level, name, place, error) == WEND_OK;
    }
    double numbers[3];
    size_t count = json_array_size(value);
    bool good = count == 2 || count == 3;
    for (size_t i = 0; good && i < count; i++) {
        good = json_is_number(json_array_get(value, i));
        numbers[i] = json_number_value(json_array_get(value, i));
    }
    return good ? session_locate(session, numbers, (int)count, place, error)
                : fail(error, "\"%s\" must be a place, such as %s", key,
                       session->type == WEND_MAP_GRAPH    ? "a node's name"
                       : session->type == WEND_MAP_VOLUME ? "[3,0,1]"
                                                          : "[3,0]");
}

static bool answer_query(const cli_session *session, json_t *request, wend_error *error) {
    wend_place start = {0};
    wend_place goal = {0};
    if (!has_only(request, "from", "to", error) ||
        !read_place(session, request, "from", &start, error) ||
        !read_place(session, request, "to", &goal, error))
        return false;
    wend_query query = session->arguments->query;
    query.every_cell = true;
    wend_path path;
    if (wend_find(session->search, start, goal, &query, &path) < 0)
        return fail(error, "%s", wend_search_error(session->search));
    print_json_result(session, &path, start, goal);
    return true;
}

static bool answer_edit(const cli_session *session, json_t *request, wend_error *error) {
    wend_place place = {0};
    if (!has_only(request, "set", "terrain", error) ||
        !read_place(session, request, "set", &place, error))
        return false;
    const json_t *terrain = json_object_get(request, "terrain");
    const char *name = json_string_value(terrain);
    char number[32];
    if (json_is_number(terrain)) {
        snprintf(number, sizeof number, "%.15g", json_number_value(terrain));
        name = number;
    }
    if (!name)
        return fail(error, "\"terrain\" must be a letter or a number");
    if (wend_level_set(session->level, place, name, error) != WEND_OK)
        return false;
    puts("{\"status\":\"ok\"}");
    return true;
}

static bool answer_line(const cli_session *session, const char *line, wend_error *error) {
    json_error_t fault;
    json_t *request = json_loads(line, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &fault);
    bool good = false;
    if (!request)
        fail(error, "this is not valid JSON: %s; a request is one object on one line", fault.text);
    else if (json_object_get(request, "set"))
        good = answer_edit(session, request, error);
    else if (json_object_get(request, "from") || json_object_get(request, "to"))
        good = answer_query(session, request, error);
    else
        fail(error, "a request has \"from\" and \"to\", or \"set\" and \"terrain\"");
    json_decref(request);
    return good;
}

/// Whether whoever writes the requests may be waiting for each answer.
static bool is_conversation(const char *path) {
    struct stat about;
    int failed = strcmp(path, "-") == 0 ? fstat(0, &about) : stat(path, &about);
    return failed || !S_ISREG(about.st_mode);
}

static const char *requests_file(const cli_arguments *arguments) {
    return arguments->file_count > 1 ? arguments->files[1] : "-";
}

static cli_exit answer_all(const cli_session *session) {
    const char *file = requests_file(session->arguments);
    wend_error error = {0};
    wend_text *text = wend_text_open(file, &error);
    if (!text)
        return report_error(false, "%s", error.message);
    // On other maps a request may yet set such a terrain.
    if (session->type == WEND_MAP_GRAPH)
        warn_of_unused_costs(session);
    bool conversation = is_conversation(file);
    cli_exit status = EXIT_DONE;
    while (!ferror(stdout)) {
        const char *line = NULL;
        if (wend_text_read(text, &line, &error) != WEND_OK)
            status = report_error(true, "%s", error.message);
        if (!line)
            break;
        if (!answer_line(session, line, &error))
            status = report_error(true, "%s:%lld: %s", display_name(file),
                                  (long long)wend_text_line_number(text), error.message);
        if (conversation)
            fflush(stdout);
    }
    wend_text_close(text);
    return status;
}

static cli_exit run_batch(const cli_arguments *arguments) {
    if (strcmp(arguments->files[0], "-") == 0 && strcmp(requests_file(arguments), "-") == 0)
        return report_error(false, "the level and the requests cannot both be standard input");
    return session_run(arguments, answer_all);
}

const cli_command batch_command = {
    .name = "batch",
    .bit = FOR_BATCH,
    .least_files = 1,
    .most_files = 2,
    .usage = "LEVEL [FILE]",
    .summary = "Answers JSON requests, one a line, from a file or from standard input.",
    .details =
        "A query is {\"from\":[0,1],\"to\":[6,1]} and an edit {\"set\":[3,0],\"terrain\":\"#\"}.\n"
        "In a volume a place is [x,y,z], and in a graph a node's name.\n"
        "After a bad request it goes on, and exits with 2 at the end.",
    .example = "echo '{\"from\":[2,1],\"to\":[40,3]}' | wend batch levels/keep.txt",
    .run = run_batch,
};
