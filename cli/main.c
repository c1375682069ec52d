// The wend command: picks a command, and prints help.
#include "arguments.h"

#include <errno.h>
#include <string.h>

static const cli_command *const commands[] = {&path_command,  &range_command, &flow_command,
                                              &batch_command, &bench_command, &sim_command,
                                              &bake_command,  &info_command};
enum { COMMAND_COUNT = sizeof commands / sizeof(const cli_command *) };

static void print_overview(FILE *to) {
    fputs("Usage: wend COMMAND [OPTIONS]\n\nFinds paths in game levels.\n\nCommands:\n", to);
    for (int i = 0; i < COMMAND_COUNT; i++)
        fprintf(to, "  %-6s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nA level is a grid (text, CSV, JSON rows, Moving AI, Tiled, LDtk, PNG or PGM),\n"
          "a JSON scene, a navigation mesh (.mesh, glTF or GLB), a volume (.3dmap, .vox,\n"
          "OBJ or Quake 2 BSP), a graph (JSON, CSV or DIMACS), or a .wend file; - reads\n"
          "standard input. --navmesh makes a navigation mesh of a grid or a volume.\n"
          "Run 'wend COMMAND --help' for a command's options, or 'wend --version'.\n"
          "\nExample:\n  wend path levels/keep.txt\n",
          to);
}

static cli_exit print_help(const cli_command *command) {
    printf("Usage: wend %s %s [OPTIONS]\n\n%s\n%s\n\nOptions:\n", command->name, command->usage,
           command->summary, command->details);
    print_options(command);
    printf("\nExample:\n  %s\n", command->example);
    return EXIT_DONE;
}

static cli_exit run(int count, char **words) {
    if (count == 0) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    bool help = !strcmp(words[0], "help") || !strcmp(words[0], "--help") || !strcmp(words[0], "-h");
    if (help && count == 1) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    if (!strcmp(words[0], "--version")) {
        printf("wend %s\n", wend_version());
        return EXIT_DONE;
    }
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(words[help], commands[i]->name) != 0)
            continue;
        cli_arguments arguments = {.help = help};
        if (!help && !parse_arguments(commands[i], count - 1, words + 1, &arguments))
            return EXIT_BAD_INPUT;
        return arguments.help ? print_help(commands[i]) : commands[i]->run(&arguments);
    }
    return report_error(false, "'%s' is not a command; see 'wend --help'", words[help]);
}

int main(int argc, char **argv) {
    cli_exit status = run(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = report_error(false, "cannot write the output: %s", strerror(errno));
    return (int)status;
}
