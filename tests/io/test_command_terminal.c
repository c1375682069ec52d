// What the command draws in a terminal, and in a pipe.
#include "command.h"

#include <fcntl.h>
#include <unistd.h>

/// Runs a line with its output on a terminal. The text lasts until the next call.
static const char *on_terminal(const char *line) {
    static char shown[4096];
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    // Held open, so that what is written waits to be read.
    const int screen = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
    char redirected[256];
    snprintf(redirected, sizeof redirected, "%s >%s", line, ptsname(terminal));
    assert_int_equal(run(redirected)->status, 0);
    assert_int_equal(write(screen, "@", 1), 1);
    size_t size = 0;
    while (size == 0 || shown[size - 1] != '@') {
        const ssize_t more = read(terminal, shown + size, sizeof shown - 1 - size);
        assert_true(more > 0);
        size += (size_t)more;
    }
    shown[size] = '\0';
    close(screen);
    close(terminal);
    return shown;
}

TEST(a_terminal_gets_arrows_and_colours_unless_it_refuses_them) {
    write_file("a.txt", "S..\n##.\nE..\n");
    const char *coloured = on_terminal("NO_COLOR= TERM=xterm wend path a.txt");
    assert_mentions(coloured, "\033[0;1;38;5;160;48;5;254m\u2192 ");
    assert_mentions(coloured, "\033[0m\r\n\r\nfound");
    static const char *const plain[] = {"NO_COLOR=1 TERM=xterm wend path a.txt",
                                        "NO_COLOR= TERM=dumb wend path a.txt"};
    for (int i = 0; i < COUNT_OF(plain); i++)
        assert_mentions(on_terminal(plain[i]), "S\u2192\u2193\r\n##\u2193\r\nE\u2190\u2190\r\n");
    check_commands(
        &(command_case){"NO_COLOR= TERM=xterm wend path a.txt", 0, "S**\n##*\nE**\n", ""}, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_terminal_gets_arrows_and_colours_unless_it_refuses_them),
    };
    return RUN_IN_SCRATCH(tests);
}
