// What a command is, and the arguments that it runs with. Only main.c runs the commands.
#ifndef WEND_CLI_COMMANDS_H
#define WEND_CLI_COMMANDS_H

#include "errors.h"
#include "wend/wend.h"

#include <math.h>

/// The commands, as bits, so that an option can list those that take it.
enum {
    FOR_PATH = 1,
    FOR_BATCH = 2,
    FOR_BENCH = 4,
    FOR_INFO = 8,
    FOR_RANGE = 16,
    FOR_FLOW = 32,
    FOR_SIM = 64,
    FOR_BAKE = 128
};

enum { MAX_COSTS = 240, MAX_FILES = 2, MAX_GOALS = 1024, MAX_DOORS = 256 };

typedef struct cli_arguments {
    const char *files[MAX_FILES];
    int file_count;
    const char *from, *to[MAX_GOALS];
    int32_t to_count;
    const char *doors[MAX_DOORS]; ///< Those to shut.
    int32_t door_count;
    int32_t sample; ///< 0 for all.
    int32_t threads;
    int32_t units, ticks; ///< 0 for all the pairs, and for the default limit.
    wend_crowd_mode mode;
    const char *trace, *output, *picture, *export_file;
    double budget, index_mb, speed;
    double height, step, drop; ///< In cells or in world units, as the level turns out.
    double usual_radius; ///< For the mover of a navigation mesh that has none, and is given none.
    bool json, world, help, in_sight, explain, bake;
    uint64_t given; ///< A bit for each option that was given.
    wend_named_cost costs[MAX_COSTS];
    wend_level_options level;
    wend_query query;
} cli_arguments;

typedef struct cli_command {
    const char *name;
    unsigned bit;
    int least_files, most_files;
    const char *usage, *summary, *details, *example;
    cli_exit (*run)(const cli_arguments *arguments);
} cli_command;

extern const cli_command path_command, range_command, flow_command, batch_command, bench_command,
    info_command, sim_command, bake_command;

#endif
