// wend batch: one JSON request a line, and one JSON answer a request.
//
// The threads take turns to read a line, and answer side by side. Whichever finishes the oldest
// request writes out all the answers that are ready, so none waits for more input.
#include "request.h"
#include "request_values.h"
#include "session.h"
#include "threads.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/// How far each thread may run ahead of a slow request.
enum { REPLIES_A_THREAD = 16 };

typedef struct reply {
    json_t *request;
    int64_t line; ///< 0 if the message names its own.
    char *text;
    size_t size;
    bool good, ready;
    wend_error error;
} reply;

typedef struct stream {
    const char *file;
    bool interactive;
    cli_worker *workers;
    reply *ring;
    int32_t ring_size;

    pthread_mutex_t reading; ///< Guards the next two. An edit holds it throughout.
    wend_text *text;
    int64_t taken;

    pthread_mutex_t writing; ///< Guards the rest, the output, and each reply's `ready`.
    pthread_cond_t progress;
    int64_t written;
    cli_exit status;
} stream;

/// Waits until at most `most` of the requests taken are unanswered. Returns whether the output
/// still works.
static bool await_answers(stream *s, int64_t most) {
    pthread_mutex_lock(&s->writing);
    while (s->taken - s->written > most)
        pthread_cond_wait(&s->progress, &s->writing);
    bool works = !ferror(stdout);
    pthread_mutex_unlock(&s->writing);
    return works;
}

/// Reads the next request into its reply. Returns NULL after the last.
static reply *take_request(stream *s) {
    if (!await_answers(s, s->ring_size - 1))
        return NULL;
    reply *next = &s->ring[s->taken % s->ring_size];
    const char *line = NULL;
    next->line = 0;
    if (wend_text_read(s->text, &line, &next->error) == WEND_OK && !line)
        return NULL;
    if (line) {
        next->line = wend_text_line_number(s->text);
        next->request = request_parse(line, &next->error);
    }
    s->taken++;
    return next;
}

static void answer(cli_worker *worker, reply *to) {
    to->good = false;
    if (!to->request)
        return;
    FILE *out = worker->session.out = open_memstream(&to->text, &to->size);
    to->good = out && worker_answer(worker, to->request, &to->error);
    bool whole = out && !ferror(out);
    if ((out && fclose(out) != 0) || !whole)
        to->good = fail(&to->error, "no memory for the answer");
    json_decref(to->request);
    to->request = NULL;
}

static void write_reply(stream *s, reply *ready) {
    if (ready->good)
        fwrite(ready->text, 1, ready->size, stdout);
    else if (ready->line)
        s->status = report_error(true, "%s:%lld: %s", display_name(s->file), (long long)ready->line,
                                 ready->error.message);
    else
        s->status = report_error(true, "%s", ready->error.message);
    free(ready->text);
    ready->text = NULL;
    ready->ready = false;
}

static void deliver(stream *s, reply *done) {
    pthread_mutex_lock(&s->writing);
    done->ready = true;
    for (; s->ring[s->written % s->ring_size].ready; s->written++)
        write_reply(s, &s->ring[s->written % s->ring_size]);
    if (s->interactive)
        fflush(stdout);
    pthread_cond_signal(&s->progress);
    pthread_mutex_unlock(&s->writing);
}

static void serve(void *job, int32_t item, int32_t worker) {
    stream *s = job;
    (void)item;
    for (;;) {
        pthread_mutex_lock(&s->reading);
        reply *next = take_request(s);
        bool edits = next && request_edits(next->request);
        if (edits) {
            await_answers(s, 1);
            answer(&s->workers[worker], next);
        }
        pthread_mutex_unlock(&s->reading);
        if (!next)
            return;
        if (!edits)
            answer(&s->workers[worker], next);
        deliver(s, next);
    }
}

/// Whether whoever writes the requests may be waiting for each answer.
static bool is_interactive(const char *path) {
    struct stat about;
    int failed = strcmp(path, "-") == 0 ? fstat(0, &about) : stat(path, &about);
    return failed || !S_ISREG(about.st_mode);
}

static const char *requests_file(const cli_arguments *arguments) {
    return arguments->file_count > 1 ? arguments->files[1] : "-";
}

static bool open_stream(stream *s, const cli_session *session, int32_t threads, wend_error *error) {
    s->ring_size = threads * REPLIES_A_THREAD;
    s->ring = calloc((size_t)s->ring_size, sizeof *s->ring);
    s->workers = calloc((size_t)threads, sizeof *s->workers);
    if (!s->ring || !s->workers)
        return fail(error, "no memory for %d threads", threads);
    for (int32_t i = 0; i < threads; i++)
        if (!worker_open(&s->workers[i], session, error))
            return false;
    s->text = wend_text_open(s->file, error);
    s->interactive = is_interactive(s->file);
    return s->text != NULL;
}

static cli_exit answer_all(const cli_session *session) {
    const wend_threads threads = cli_threads(session->arguments);
    stream s = {.file = requests_file(session->arguments),
                .reading = PTHREAD_MUTEX_INITIALIZER,
                .writing = PTHREAD_MUTEX_INITIALIZER,
                .progress = PTHREAD_COND_INITIALIZER};
    wend_error error = {0};
    // On other maps a request may yet set such a terrain.
    if (session->type == WEND_MAP_GRAPH)
        warn_of_unused_costs(session);
    if (open_stream(&s, session, threads.count, &error))
        threads.parallel_for(threads.context, threads.count, serve, &s);
    else
        s.status = report_error(false, "%s", error.message);
    wend_text_close(s.text);
    for (int32_t i = 0; s.workers && i < threads.count; i++)
        worker_close(&s.workers[i]);
    free(s.workers);
    free(s.ring);
    return s.status;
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
        "  {\"from\":P,\"to\":P}              a path; \"to_any\":[P,...] for several goals\n"
        "  {\"range\":P,\"budget\":C}         the places within a budget\n"
        "  {\"flow\":P}                     each place's cost to a goal; or \"flow_any\":[P,...]\n"
        "  {\"flee\":[P,...]}               each place's danger from these threats\n"
        "  {\"sight\":P,\"to\":P}             whether one place sees another\n"
        "  {\"would_block\":[P,...],\"from\":P,\"to\":P}   whether these walls would block the "
        "path\n"
        "  {\"set\":P,\"terrain\":\"#\"}        an edit\n"
        "P is [x,y], in 3D [x,y,z], or a name. A path also takes \"nearest\", \"next_to\",\n"
        "\"within\", \"in_sight\", \"escape\", \"smooth\", \"max_nodes\", \"max_cost\", "
        "\"best_so_far\"\n"
        "and \"slice\". All but an edit take \"blocked\", \"no_stop\" and \"ends_move\" with "
        "[P,...],\n"
        "and \"extra_cost\" with [[x,y,C],...], which hold for that request only.\n"
        "After a bad request it goes on, and exits with 2 at the end.",
    .example = "echo '{\"from\":[2,1],\"to\":[40,3]}' | wend batch levels/keep.txt",
    .run = run_batch,
};
