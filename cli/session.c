// Opens a level as the options say, and finds the cells that the user names.
#include "cli.h"

#include <string.h>

const char *display_name(const char *path) {
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

bool session_open(cli_session *session, const cli_arguments *arguments,
                  const wend_scenario *scenario, wend_error *error) {
    wend_level_options options = arguments->level;
    options.error = error;
    *session = (cli_session){.arguments = arguments};
    session->level = scenario ? wend_scenario_level(scenario, &options)
                              : wend_level_load(arguments->files[0], &options);
    if (!session->level)
        return false;
    session->map = wend_level_map(session->level);
    session->search = wend_search_create(session->map, &(wend_search_options){.error = error});
    return session->search != NULL;
}

void session_close(cli_session *session) {
    wend_search_destroy(session->search);
    wend_level_destroy(session->level);
}

cli_exit session_run(const cli_arguments *arguments, cli_exit (*work)(const cli_session *session)) {
    cli_session session;
    wend_error error = {0};
    cli_exit status = session_open(&session, arguments, NULL, &error)
                          ? work(&session)
                          : report_error(arguments->json, "%s", error.message);
    session_close(&session);
    return status;
}

bool session_locate(const cli_session *session, const double *numbers, int count, wend_place *place,
                    wend_error *error) {
    if (session->arguments->world) {
        wend_vec position = {numbers[0], numbers[1], count > 2 ? numbers[2] : 0};
        return wend_map_from_world(session->map, position, place) == WEND_OK ||
               fail(error, "the world position %.10g,%.10g is off the map", position.x, position.y);
    }
    for (int i = 0; i < count; i++) {
        if (numbers[i] != floor(numbers[i]))
            return fail(error, "%.10g is not a whole number; for world positions use --world",
                        numbers[i]);
        if (fabs(numbers[i]) > INT32_MAX)
            return fail(error, "%.10g,%.10g is off the map", numbers[0], numbers[1]);
    }
    *place =
        (wend_place){(int32_t)numbers[0], (int32_t)numbers[1], count > 2 ? (int32_t)numbers[2] : 0};
    return true;
}
