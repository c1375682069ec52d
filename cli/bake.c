// wend bake: saves a level as a .wend file.
#include "cli.h"

#include <stdio.h>

static cli_exit run_bake(const cli_arguments *arguments) {
    const double begun = clock_seconds();
    cli_session session;
    wend_error error = {0};
    size_t bytes = 0;
    bool good = session_open(&session, arguments, NULL, &error);
    const double prepare_ms = (clock_seconds() - begun) * 1e3;
    if (good)
        warn_of_unused_costs(&session);
    good = good && wend_level_save(session.level, arguments->output, &bytes, &error) == WEND_OK;
    session_close(&session);
    if (!good)
        return report_error(arguments->json, "%s", error.message);
    if (arguments->json)
        printf("{\"prepare_ms\":%.3f,\"bytes\":%zu}\n", prepare_ms, bytes);
    else
        printf("%s: %zu bytes, %.1f ms to prepare\n", arguments->output, bytes, prepare_ms);
    return EXIT_DONE;
}

const cli_command bake_command = {
    .name = "bake",
    .bit = FOR_BAKE,
    .least_files = 1,
    .most_files = 1,
    .usage = "LEVEL -o FILE",
    .summary = "Saves a level and its mover as a .wend file, which is a level for every command.",
    .details = "The file keeps the options that shape the map and the mover. If saving fails, an\n"
               "older FILE stays whole.",
    .example = "wend bake levels/keep.txt --moves 4 -o keep.wend",
    .run = run_bake,
};
