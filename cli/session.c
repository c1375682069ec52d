// Opens a level as the options say, finds the places that the user names, and searches it.
#include "session.h"

#include "arguments.h"
#include "threads.h"

#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

double clock_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

cli_exit report_level_error(const cli_session *session, const wend_error *error) {
    const cli_arguments *arguments = session->arguments;
    return report_error(arguments->json, "%s: %s", display_name(arguments->files[0]),
                        error->message);
}

static bool show_progress(void *context, double done) {
    double *last_shown = context;
    if (clock_seconds() - *last_shown > 0.2) {
        fprintf(stderr, "baking: %.0f%%\r", 100 * done);
        *last_shown = clock_seconds();
    }
    return true;
}

/// Builds the default mover's index, and shows progress on a terminal.
static bool bake_level(const cli_session *session, wend_error *error) {
    const bool terminal = isatty(STDERR_FILENO);
    const double begun = clock_seconds();
    double last_shown = begun;
    // To the library, a limit of 0 means the default.
    const double bytes =
        is_given(session->arguments, "index-mb") ? fmax(session->arguments->index_mb * 1e6, 1) : 0;
    const wend_bake_options options = {.max_bytes = (uint64_t)bytes,
                                       .threads = cli_threads(session->arguments),
                                       .progress = terminal ? show_progress : NULL,
                                       .context = &last_shown};
    const wend_status status = wend_mover_bake(wend_map_default_mover(session->map), &options);
    if (last_shown != begun)
        fprintf(stderr, "%16s\r", "");
    return status == WEND_OK || fail(error, "%s: %s", display_name(session->arguments->files[0]),
                                     wend_map_error(session->map));
}

/// Applies --corners avoid and --radius 0 to a saved mover. The loader cannot, because it takes 0
/// as no choice. A mover that is left with no radius gets the command's usual one.
static bool adjust_rules(cli_session *session, wend_error *error) {
    wend_mover *mover = wend_map_default_mover(session->map);
    const wend_rules *given = &session->arguments->level.rules;
    double radius = session->rules.radius;
    if (session->has_floors)
        return true;
    if (is_given(session->arguments, "radius"))
        radius = given->radius;
    else if (session->type == WEND_MAP_NAVMESH && radius == 0)
        radius = session->arguments->usual_radius;
    if (is_given(session->arguments, "corners") && session->rules.corners != given->corners)
        session->rules.corners = given->corners;
    else if (session->rules.radius != radius)
        session->rules.radius = radius;
    else
        return true;
    return wend_mover_set_rules(mover, &session->rules) == WEND_OK ||
           fail(error, "%s", wend_map_error(session->map));
}

static bool shut_doors(const cli_session *session, wend_error *error) {
    for (int32_t i = 0; i < session->arguments->door_count; i++)
        if (wend_level_set_door(session->level, session->arguments->doors[i], true, error) !=
            WEND_OK)
            return false;
    return true;
}

static void print_warnings(const cli_session *session) {
    const char *note;
    bool warns;
    for (int32_t i = 0; (note = wend_level_note(session->level, i, &warns)) != NULL; i++)
        if (warns)
            fprintf(stderr, "wend: %s: warning: %s\n", display_name(session->arguments->files[0]),
                    note);
}

static bool is_same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool check_outputs(const cli_arguments *arguments, wend_error *error) {
    if (arguments->picture && wend_picture_check(arguments->picture, error) != WEND_OK)
        return false;
    if (arguments->export_file && is_same_file(arguments->export_file, arguments->files[0]))
        return fail(error, "%s: --export would replace the level itself", arguments->export_file);
    return !arguments->export_file || wend_export_check(arguments->export_file, error) == WEND_OK;
}

bool session_open(cli_session *session, const cli_arguments *arguments,
                  const wend_scenario *scenario, wend_error *error) {
    wend_level_options options = arguments->level;
    options.error = error;
    options.threads = cli_threads(arguments);
    *session = (cli_session){.arguments = arguments, .out = stdout};
    if (!check_outputs(arguments, error))
        return false;
    session->level = scenario ? wend_scenario_level(scenario, &options)
                              : wend_level_load(arguments->files[0], &options);
    if (!session->level)
        return false;
    session->map = wend_level_map(session->level);
    session->type = wend_map_type_of(session->map);
    session->has_floors = wend_navmesh_has_floors(session->map);
    wend_grid_options layout;
    wend_map_layout(session->map, &layout);
    session->decimals = (int)fmax(ceil(-log10(layout.frame.cell_size.x) - 1e-9), 0);
    wend_error cause;
    wend_mover_rules(wend_map_default_mover(session->map), &session->rules);
    if (!check_options_fit(arguments, session->map, &cause) || !adjust_rules(session, &cause) ||
        !shut_doors(session, &cause))
        return fail(error, "%s: %s", display_name(arguments->files[0]), cause.message);
    print_warnings(session);
    if (arguments->bake && !bake_level(session, error))
        return false;
    session->search = wend_search_create(session->map, &(wend_create_options){.error = error});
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

void warn_of_unused_costs(const cli_session *session) {
    const cli_arguments *arguments = session->arguments;
    for (int32_t i = 0; i < arguments->level.cost_count; i++)
        if (!wend_level_holds(session->level, arguments->costs[i].terrain))
            fprintf(stderr, "wend: %s: warning: --cost names '%s', which the level does not hold\n",
                    display_name(arguments->files[0]), arguments->costs[i].terrain);
}

const char *place_form(const cli_session *session) {
    if (session->type == WEND_MAP_GRAPH)
        return "NAME";
    return session_is_3d(session) ? "X,Y,Z" : "X,Y";
}

/// Writes a coordinate to the mesh's precision, with no zeros at its end. Returns its length.
static int write_coordinate(const cli_session *session, double value, char *text) {
    enum { ROOM = 64 };
    int length = snprintf(text, ROOM, "%.*f", session->decimals, value);
    if (length >= ROOM)
        return snprintf(text, ROOM, "%.17g", value);
    while (session->decimals > 0 && text[length - 1] == '0')
        length--;
    length -= text[length - 1] == '.';
    text[length] = '\0';
    return strcmp(text, "-0") == 0 ? snprintf(text, ROOM, "0") : length;
}

static cli_label position_label(const cli_session *session, wend_place place) {
    cli_label label;
    const wend_vec at = wend_ground_position(session->map, place);
    const double numbers[3] = {at.x, at.y, at.z};
    for (int i = 0, length = 0; i < 2 + session->has_floors; i++) {
        if (i > 0)
            label.text[length++] = ',';
        length += write_coordinate(session, numbers[i], label.text + length);
    }
    return label;
}

cli_label place_label(const cli_session *session, wend_place place) {
    if (session->type == WEND_MAP_NAVMESH)
        return position_label(session, place);
    cli_label label;
    const char *name = wend_graph_node_name(session->map, place);
    place = wend_level_to_cell(session->level, place);
    if (name)
        snprintf(label.text, sizeof label.text, "%s", name);
    else if (session->type == WEND_MAP_VOLUME)
        snprintf(label.text, sizeof label.text, "%d,%d,%d", place.x, place.y, place.z);
    else
        snprintf(label.text, sizeof label.text, "%d,%d", place.x, place.y);
    return label;
}

/// Whether a place is past the edge of a staggered map, whose grid reaches further.
static bool is_past_stagger(const cli_session *session, wend_place place) {
    wend_tiling stagger;
    const wend_box box = wend_level_cells(session->level, &stagger);
    const wend_place cell = wend_level_to_cell(session->level, place);
    return stagger != WEND_SQUARES &&
           (cell.x < box.min.x || cell.x > box.max.x || cell.y < box.min.y || cell.y > box.max.y);
}

/// Whether a walker that has been moved from a wall's cell to `ground` could as well have been
/// moved to the opposite side. The cells do not tell which side of a thin wall a position is on.
static bool has_two_sides(const cli_session *session, wend_place cell, wend_place ground) {
    const wend_mover *mover = wend_map_default_mover(session->map);
    const int32_t body = session->rules.size - 1;
    const int32_t x = (cell.x > ground.x + body) - (cell.x < ground.x);
    const int32_t y = (cell.y > ground.y + body) - (cell.y < ground.y);
    const wend_place beyond = {x ? cell.x + x - (x < 0) * body : ground.x,
                               y ? cell.y + y - (y < 0) * body : ground.y, ground.z};
    const wend_terrain between = wend_map_terrain(session->map, wend_xyz(cell.x, cell.y, ground.z));
    return (x || y) && wend_mover_terrain_cost(mover, between) == WEND_IMPASSABLE &&
           wend_mover_cell_cost(mover, beyond) != WEND_IMPASSABLE;
}

/// Finds the place for a world position. It snaps a walker to the ground, and on a graph takes the
/// nearest node.
static bool locate_in_world(const cli_session *session, wend_vec position, wend_place *place,
                            wend_error *error) {
    const wend_mover *mover = wend_map_default_mover(session->map);
    if (session->type == WEND_MAP_GRAPH)
        return wend_mover_snap(mover, position, HUGE_VAL, place) == WEND_OK ||
               fail(error, "the graph's nodes have no positions; give a node's name");
    if (wend_map_from_world(session->map, position, place) != WEND_OK ||
        is_past_stagger(session, *place))
        return session->type == WEND_MAP_VOLUME
                   ? fail(error, "the world position %.10g,%.10g,%.10g is off the map", position.x,
                          position.y, position.z)
                   : fail(error, "the world position %.10g,%.10g is off the map", position.x,
                          position.y);
    wend_place ground;
    if (!session->rules.walks || wend_mover_snap(mover, position, HUGE_VAL, &ground) != WEND_OK)
        return true;
    if (has_two_sides(session, *place, ground))
        return fail(
            error,
            "the world position %.10g,%.10g,%.10g is in the cell of a wall, and could be on "
            "either side of it; move it away from the wall, or give a smaller --cell-size",
            position.x, position.y, position.z);
    *place = ground;
    return true;
}

/// Unnamed nodes occur only in a graph that a game saved. They are identified by slot and
/// generation.
static bool is_unnamed_node(const cli_session *session, const double *numbers) {
    if (fabs(numbers[0]) > INT32_MAX || fabs(numbers[1]) > INT32_MAX)
        return false;
    const wend_place node = wend_xy((int32_t)numbers[0], (int32_t)numbers[1]);
    return wend_map_contains(session->map, node) && !wend_graph_node_name(session->map, node);
}

static bool locate_on_mesh(const cli_session *session, const double *numbers, int count,
                           wend_place *place, wend_error *error) {
    const wend_vec at = {numbers[0], numbers[1], count > 2 ? numbers[2] : 0};
    if (session->has_floors && count < 3)
        return fail(error, "a place on a navigation mesh with floors has three coordinates");
    if (!session->has_floors && at.z != 0)
        return fail(error, "a place on a flat navigation mesh has two coordinates");
    *place = wend_ground_place(session->map, at);
    if (wend_map_contains(session->map, *place))
        return true;
    return session->has_floors
               ? fail(error, "the position %.10g,%.10g,%.10g is out of the mesh's range", at.x,
                      at.y, at.z)
               : fail(error, "the position %.10g,%.10g is out of the mesh's range", at.x, at.y);
}

bool session_locate(const cli_session *session, const double *numbers, int count, wend_place *place,
                    wend_error *error) {
    if (session->type == WEND_MAP_NAVMESH)
        return locate_on_mesh(session, numbers, count, place, error);
    if (session->type == WEND_MAP_VOLUME && count < 3)
        return fail(error, "a place in a volume has three coordinates");
    if (session->arguments->world)
        return locate_in_world(
            session, (wend_vec){numbers[0], numbers[1], count > 2 ? numbers[2] : 0}, place, error);
    if (session->type == WEND_MAP_GRAPH && !is_unnamed_node(session, numbers))
        return fail(error,
                    "a graph's nodes go by name; for the one nearest a position use --world");
    for (int i = 0; i < count; i++) {
        if (numbers[i] != floor(numbers[i]))
            return fail(error, "%.10g is not a whole number; for world positions use --world",
                        numbers[i]);
        if (fabs(numbers[i]) > INT32_MAX)
            return fail(error, "the coordinate %.10g is off the map", numbers[i]);
    }
    const wend_place cell = {(int32_t)numbers[0], (int32_t)numbers[1],
                             count > 2 ? (int32_t)numbers[2] : 0};
    *place = wend_level_from_cell(session->level, cell);
    return !is_past_stagger(session, *place) || fail(error, "%d,%d is off the map", cell.x, cell.y);
}

/// Finds the place that `option` gave as `text`, or else the level's place called `fallback`.
static bool find_end(const cli_session *session, const char *option, const char *text,
                     const char *fallback, wend_place *place, wend_error *error) {
    wend_error cause = {0};
    const char *form = place_form(session);
    if (!text)
        return wend_level_place(session->level, fallback, place, &cause) == WEND_OK ||
               fail(error, "%s; give %s %s", cause.message, option, form);
    // A name comes first, since a node may be called "3,4".
    if (wend_level_place(session->level, text, place, &cause) == WEND_OK)
        return true;
    double numbers[3];
    int count = parse_numbers(text, numbers, 3);
    if (count >= 2 && session_locate(session, numbers, count, place, &cause))
        return true;
    if (count >= 2 || session->type == WEND_MAP_GRAPH)
        return fail(error, "%s: %s", option, cause.message);
    return fail(error, "%s takes %s or a name, and %s", option, form, cause.message);
}

bool session_find_start(const cli_session *session, wend_place *start, wend_error *error) {
    return find_end(session, "--from", session->arguments->from, "start", start, error);
}

int32_t session_find_goals(const cli_session *session, wend_place goals[MAX_GOALS],
                           wend_error *error) {
    const cli_arguments *arguments = session->arguments;
    int32_t count = arguments->to_count ? arguments->to_count : 1;
    for (int32_t i = 0; i < count; i++)
        if (!find_end(session, "--to", arguments->to[i], "goal", &goals[i], error))
            return 0;
    return count;
}

bool session_find_path(const cli_session *session, const cli_query *question, wend_path *path,
                       wend_error *error) {
    wend_search *search = session->search;
    wend_query query = question->query;
    query.every_cell = session->type != WEND_MAP_NAVMESH;
    wend_status status = question->slice
                             ? wend_search_begin(search, question->start, question->goals,
                                                 question->goal_count, &query)
                             : wend_find_any(search, question->start, question->goals,
                                             question->goal_count, &query, path);
    while (status == WEND_RUNNING)
        status = wend_search_step(search, question->slice, path);
    return status >= 0 || fail(error, "%s", wend_search_error(search));
}
