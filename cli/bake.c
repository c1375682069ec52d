// wend bake: builds the index, as --bake does, and saves the level as a .wend file.
#include "report.h"
#include "session.h"

static cli_exit run_bake(const cli_arguments *arguments) {
    const double begun = clock_seconds();
    cli_session session;
    wend_error error = {0};
    size_t bytes = 0;
    bool good = session_open(&session, arguments, NULL, &error);
    const double prepare_ms = (clock_seconds() - begun) * 1e3;
    wend_index_info index = {0};
    if (good) {
        warn_of_unused_costs(&session);
        wend_mover_index(wend_map_default_mover(session.map), &index);
    }
    good = good && wend_level_save(session.level, arguments->output, &bytes, &error) == WEND_OK;
    session_close(&session);
    if (!good)
        return report_error(arguments->json, "%s", error.message);
    if (arguments->json)
        printf("{\"prepare_ms\":%.3f,\"bytes\":%zu,\"index\":\"%s\"}\n", prepare_ms, bytes,
               index_name(index.type));
    else
        printf("%s: %zu bytes, %.1f ms to prepare, index: %s\n", arguments->output, bytes,
               prepare_ms, index_name(index.type));
    return EXIT_DONE;
}

const cli_command bake_command = {
    .name = "bake",
    .bit = FOR_BAKE,
    .least_files = 1,
    .most_files = 1,
    .usage = "LEVEL -o FILE",
    .summary = "Builds an index and saves it with the level, as a .wend file for any command.",
    .details = "The file keeps the options that shape the map and the mover. If saving fails, an\n"
               "older FILE stays whole.",
    .example = "wend bake levels/keep.txt --moves 4 -o keep.wend",
    .run = run_bake,
};
