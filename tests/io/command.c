// Starts the command through a shell, and collects what it prints.
#include "command.h"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 30000 };

static _Noreturn void become_shell(const char *line) {
    execl("/bin/sh", "sh", "-c", "PATH=$PWD:$PATH; eval \"$1\"", "sh", line, (char *)NULL);
    _exit(127);
}

static int wait_for(pid_t child) {
    int status = 0;
    assert_true(child > 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void read_file(const char *path, char *text, size_t capacity) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, capacity - 1, file)] = '\0';
    fclose(file);
}

const outcome *run(const char *line) {
    static outcome last;
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "r", stdin) && freopen(".out", "w", stdout) &&
            freopen(".err", "w", stderr))
            become_shell(line);
        _exit(127);
    }
    last.status = wait_for(child);
    read_file(".out", last.out, sizeof last.out);
    read_file(".err", last.err, sizeof last.err);
    // A sanitizer's exit status can pass for one of the command's own.
    if (strstr(last.err, "Sanitizer") || strstr(last.err, "runtime error"))
        fail_msg("%s\n%s", line, last.err);
    return &last;
}

static bool matches(const char *text, const char *part) {
    return *part ? strstr(text, part) != NULL : !*text;
}

void check_commands(const command_case *cases, int count) {
    for (const command_case *wanted = cases; wanted < cases + count; wanted++) {
        const outcome *got = run(wanted->line);
        if (got->status != wanted->status || !matches(got->out, wanted->out) ||
            !matches(got->err, wanted->err))
            fail_msg("%s\nstatus %d, wanted %d\nout: %s\nwanted: %s\nerr: %s\nwanted: %s",
                     wanted->line, got->status, wanted->status, got->out, wanted->out, got->err,
                     wanted->err);
    }
}

conversation conversation_start(const char *line) {
    int in[2];
    int out[2];
    assert_int_equal(pipe(in), 0);
    assert_int_equal(pipe(out), 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(in[0], STDIN_FILENO);
        dup2(out[1], STDOUT_FILENO);
        close(in[1]);
        close(out[0]);
        become_shell(line);
    }
    close(in[0]);
    close(out[1]);
    return (conversation){child, in[1], out[0]};
}

const char *conversation_ask(const conversation *talk, const void *bytes, size_t size) {
    static char answer[1024];
    assert_int_equal(write(talk->to, bytes, size), size);
    size_t length = 0;
    do {
        if (poll(&(struct pollfd){.fd = talk->from, .events = POLLIN}, 1, PATIENCE_MS) != 1)
            fail_msg("no answer came while the pipe was open");
        assert_int_equal(read(talk->from, answer + length, 1), 1);
    } while (answer[length++] != '\n' && length < sizeof answer - 1);
    answer[length] = '\0';
    return answer;
}

int conversation_end(const conversation *talk) {
    close(talk->to);
    int status = wait_for(talk->child);
    close(talk->from);
    return status;
}
