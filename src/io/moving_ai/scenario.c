// Reads Moving AI scenarios: version 1, flat or 3D, and the competition's version 2 with its map
// changes.
#include "io/moving_ai/patches.h"
#include "wend/floors.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct scenario_edit {
    int32_t patch;
    wend_place corner;
    int32_t before_trial;
    int64_t line;
} scenario_edit;

struct wend_scenario {
    wend_buffer path;
    wend_buffer map_name; ///< Version 1: as its first trial gives it, or in 3D its second line.
    bool in_volume;
    bool changing; ///< Version 2, which the next three belong to.
    int32_t width, height;
    int32_t length_column; ///< Which of a trial's lengths is the octile one.
    wend_patches patches;
    wend_buffer trials, edits;
    size_t edits_made;
    int32_t earliest_trial; ///< Those before it need a map that has since been edited.
};

static const char *skip_word(const char *at) {
    while (*at && !wend_text_blank_length(at))
        at++;
    return wend_text_skip_blanks(at);
}

static int64_t count_words(const char *line) {
    int64_t words = 0;
    for (; *line; line = skip_word(line))
        words++;
    return words;
}

/// The path of the file with the last part of `name` that lies beside the scenario.
static wend_status path_beside(const wend_scenario *scenario, const char *name, wend_buffer *path,
                               wend_error *error) {
    size_t folder = scenario->path.size;
    while (folder > 0 && !strchr("/\\", scenario->path.bytes[folder - 1]))
        folder--;
    const char *file = name + strlen(name);
    while (file > name && !strchr("/\\", file[-1]))
        file--;
    wend_status status = wend_buffer_append(path, scenario->path.bytes, folder, error);
    return status == WEND_OK ? wend_buffer_append(path, file, strlen(file), error) : status;
}

/// Reads a position with decimals. Its place is 0 along an axis where it is no cell's.
static bool parse_position(const char **at, bool with_z, wend_vec *position, wend_place *place) {
    if (!wend_text_number(at, &position->x) || !wend_text_number(at, &position->y) ||
        (with_z && !wend_text_number(at, &position->z)))
        return false;
    place->x = fabs(position->x) <= INT32_MAX ? (int32_t)position->x : 0;
    place->y = fabs(position->y) <= INT32_MAX ? (int32_t)position->y : 0;
    place->z = fabs(position->z) <= INT32_MAX ? (int32_t)position->z : 0;
    return true;
}

/// Reads two places and a length, with `skipped` other lengths before it. Returns what follows.
static const char *parse_trial(const char *at, bool with_z, int32_t skipped, wend_trial *trial) {
    wend_vec *ends = trial->positions;
    if (!parse_position(&at, with_z, &ends[0], &trial->start) ||
        !parse_position(&at, with_z, &ends[1], &trial->goal))
        return NULL;
    for (int32_t i = 0; i <= skipped; i++)
        if (!wend_text_number(&at, &trial->length))
            return NULL;
    bool moves = ends[0].x != ends[1].x || ends[0].y != ends[1].y || ends[0].z != ends[1].z;
    if (trial->length < 0 || (trial->length == 0 && moves))
        trial->length = WEND_IMPASSABLE;
    return at;
}

static wend_status read_plain_line(wend_scenario *scenario, wend_text *text, const char *line,
                                   wend_error *error) {
    // The map's name may hold spaces, so the seven numbers are counted from the end.
    int64_t words = count_words(line);
    const char *name = skip_word(line);
    const char *numbers = name;
    const char *last_of_name = name;
    for (int64_t i = 1; i < words - 7; i++) {
        last_of_name = numbers;
        numbers = skip_word(numbers);
    }
    // A column too many must not pass for the end of the name, and shift the others.
    bool shifted = words > 9 && wend_text_number(&last_of_name, &(double){0});
    const char *at = numbers;
    int32_t side = 0;
    wend_trial trial = {.line = text->number};
    if (words < 9 || shifted || !wend_text_integer(&at, &side) || !wend_text_integer(&at, &side) ||
        !parse_trial(at, false, 0, &trial))
        return TEXT_FAIL(text, error,
                         "expected 'bucket map width height x y x y length', not '%.80s'", line);
    wend_status status = WEND_OK;
    while (numbers > name && (numbers[-1] == ' ' || numbers[-1] == '\t'))
        numbers--;
    if (!scenario->map_name.bytes)
        status = wend_buffer_append(&scenario->map_name, name, (size_t)(numbers - name), error);
    return status == WEND_OK ? wend_buffer_append(&scenario->trials, &trial, sizeof trial, error)
                             : status;
}

/// Whether the line after the version is a name alone, as in 3D. A trial ends in a number.
static bool is_map_line(const char *line) {
    const char *last = line;
    while (*skip_word(last))
        last = skip_word(last);
    return count_words(line) < 9 && !wend_text_number(&last, &(double){0});
}

static wend_status read_volume_line(wend_scenario *scenario, wend_text *text, const char *line,
                                    wend_error *error) {
    wend_trial trial = {.line = text->number};
    const char *at = parse_trial(line, true, 0, &trial);
    if (!at || !wend_text_number(&at, &(double){0}) || *at)
        return TEXT_FAIL(text, error, "expected 'x y z x y z length ratio', not '%.80s'", line);
    return wend_buffer_append(&scenario->trials, &trial, sizeof trial, error);
}

static wend_status read_command(wend_scenario *scenario, wend_text *text, const char *line,
                                wend_error *error) {
    const char *at = wend_text_after_word(line, "q");
    wend_trial trial = {.line = text->number};
    if (at && parse_trial(skip_word(at), false, scenario->length_column, &trial))
        return wend_buffer_append(&scenario->trials, &trial, sizeof trial, error);

    at = wend_text_after_word(line, "p");
    at = at ? skip_word(at) : "";
    scenario_edit edit = {.before_trial = wend_scenario_count(scenario), .line = text->number};
    if (!wend_text_integer(&at, &edit.patch) || !wend_text_integer(&at, &edit.corner.x) ||
        !wend_text_integer(&at, &edit.corner.y) || *at)
        return TEXT_FAIL(text, error,
                         "expected 'Q bucket x y x y length' or 'P bucket patch x y', not '%.80s'",
                         line);
    if (edit.patch < 0 || edit.patch >= scenario->patches.count)
        return TEXT_FAIL(text, error, "there is no patch %d: the patch file has %d", edit.patch,
                         scenario->patches.count);
    return wend_buffer_append(&scenario->edits, &edit, sizeof edit, error);
}

/// Reads a line of a version 2 header other than its size.
static wend_status read_setting(wend_scenario *scenario, wend_text *text, const char *line,
                                wend_error *error) {
    const char *costs = wend_text_after_word(line, "cost");
    const char *patches = wend_text_after_word(line, "patch");
    if (costs) {
        scenario->length_column = 0;
        for (costs = skip_word(costs); *costs; costs = skip_word(costs), scenario->length_column++)
            if (wend_text_after_word(costs, "octile"))
                return WEND_OK;
        return TEXT_FAIL(text, error, "the scenario gives no 'octile' lengths");
    }
    if (!patches || scenario->patches.count > 0)
        return TEXT_FAIL(
            text, error,
            "expected 'height', 'width', 'cost', one 'patch' or 'commands', not '%.40s'", line);
    wend_buffer path = {0};
    wend_status status = path_beside(scenario, patches, &path, error);
    if (status == WEND_OK)
        status = wend_patches_load(&scenario->patches, path.bytes, error);
    wend_buffer_release(&path);
    return wend_io_blame(error, status, text->name, text->number);
}

static wend_status read_settings(wend_scenario *scenario, wend_text *text, wend_error *error) {
    for (;;) {
        const char *line = NULL;
        bool matched = false;
        wend_status status = wend_text_read(text, &line, error);
        if (status != WEND_OK || !line)
            return status ? status
                          : TEXT_FAIL(text, error, "the file is cut off before 'commands'");
        if (wend_text_after_word(line, "commands"))
            break;
        status = wend_read_moving_ai_side(text, line, &scenario->width, &scenario->height, &matched,
                                          error);
        if (!matched)
            status = read_setting(scenario, text, line, error);
        if (status != WEND_OK)
            return status;
    }
    if (scenario->width == 0 || scenario->height == 0)
        return TEXT_FAIL(text, error, "a height and a width must be stated before 'commands'");
    return WEND_OK;
}

static wend_status read_line(wend_scenario *scenario, wend_text *text, const char *line,
                             wend_error *error) {
    if (scenario->changing)
        return read_command(scenario, text, line, error);
    if (scenario->in_volume)
        return read_volume_line(scenario, text, line, error);
    scenario->in_volume = !scenario->map_name.bytes && is_map_line(line);
    return scenario->in_volume ? wend_buffer_append(&scenario->map_name, line, strlen(line), error)
                               : read_plain_line(scenario, text, line, error);
}

static wend_status read_scenario(wend_scenario *scenario, wend_text *text, wend_error *error) {
    const char *line = NULL;
    wend_status status = wend_text_read(text, &line, error);
    if (status != WEND_OK)
        return status;
    if (!line)
        return TEXT_FAIL(text, error, "the file is empty");
    const char *at = wend_text_after_word(line, "version");
    double version = 1;
    // Scenarios for many units often start with their first trial.
    if (at ? !wend_text_number(&at, &version) || (version != 1 && version != 2)
           : count_words(line) < 9)
        return TEXT_FAIL(text, error, "a scenario starts with 'version 1' or 'version 2'");
    scenario->changing = version == 2;
    if (scenario->changing)
        status = read_settings(scenario, text, error);
    else if (!at)
        status = read_plain_line(scenario, text, line, error);
    while (status == WEND_OK && (status = wend_text_read(text, &line, error)) == WEND_OK && line)
        status = read_line(scenario, text, line, error);
    if (status == WEND_OK && wend_scenario_count(scenario) == 0)
        return TEXT_FAIL(text, error, "the scenario has no queries");
    return status;
}

wend_scenario *wend_scenario_load(const char *path, wend_error *error) {
    wend_text *text = wend_text_open(path, error);
    if (!text)
        return NULL;
    wend_scenario *scenario = calloc(1, sizeof *scenario);
    wend_status status =
        scenario ? wend_buffer_append(&scenario->path, text->name, strlen(text->name), error)
                 : wend_io_fail_memory(error);
    if (scenario && status == WEND_OK)
        status = read_scenario(scenario, text, error);
    wend_text_close(text);
    if (status == WEND_OK)
        return scenario;
    wend_scenario_destroy(scenario);
    return NULL;
}

void wend_scenario_destroy(wend_scenario *scenario) {
    if (!scenario)
        return;
    wend_buffer_release(&scenario->path);
    wend_buffer_release(&scenario->map_name);
    wend_buffer_release(&scenario->trials);
    wend_buffer_release(&scenario->edits);
    wend_patches_release(&scenario->patches);
    free(scenario);
}

int32_t wend_scenario_count(const wend_scenario *scenario) {
    return (int32_t)(scenario->trials.size / sizeof(wend_trial));
}

/// If memory runs out this returns true, so that the reader reports it.
static bool can_open(const char *path) {
    FILE *file = fopen(path, "rb");
    return file ? fclose(file) == 0 : errno == ENOMEM;
}

static bool is_map_name(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && wend_text_choice(ending, ".map|.3dmap|.mesh|.obj|.gltf|.glb|.bsp|.vox") >= 0;
}

/// The scenario's own name less its ending comes first, since the name inside it is often stale.
static wend_status find_map(const wend_scenario *scenario, wend_buffer *path, wend_error *error) {
    const char *own = scenario->path.bytes;
    const char *ending = strrchr(own, '.');
    wend_status status = wend_buffer_append(path, own, ending ? (size_t)(ending - own) : 0, error);
    if (status != WEND_OK || (is_map_name(path->bytes) && can_open(path->bytes)))
        return status;
    path->size = 0;
    status = path_beside(scenario, scenario->map_name.bytes, path, error);
    if (status != WEND_OK || can_open(path->bytes))
        return status;
    wend_io_fail(error, WEND_ERROR_FILE, "its map is not beside it as %.200s; name the level too",
                 path->bytes);
    return wend_io_blame(error, WEND_ERROR_FILE, own, 0);
}

wend_level *wend_scenario_level(const wend_scenario *scenario, const wend_level_options *options) {
    static const wend_level_options defaults = {0};
    options = options ? options : &defaults;
    if (scenario->changing)
        return wend_level_blank(scenario->width, scenario->height, options);
    wend_buffer path = {0};
    wend_level *level = NULL;
    if (find_map(scenario, &path, options->error) == WEND_OK)
        level = wend_level_load(path.bytes, options);
    wend_buffer_release(&path);
    return level;
}

static wend_status make_edits(wend_scenario *scenario, int32_t index, wend_level *level,
                              wend_error *error) {
    const scenario_edit *edits = (const void *)scenario->edits.bytes;
    wend_status status = WEND_OK;
    wend_map_begin_edit(level->map);
    while (status == WEND_OK && scenario->edits_made < scenario->edits.size / sizeof *edits &&
           edits[scenario->edits_made].before_trial <= index) {
        const scenario_edit *edit = &edits[scenario->edits_made];
        status = wend_patches_paste(&scenario->patches, edit->patch, level, edit->corner, error);
        wend_io_blame(error, status, scenario->path.bytes, edit->line);
        scenario->earliest_trial = edit->before_trial;
        scenario->edits_made += status == WEND_OK;
    }
    wend_map_end_edit(level->map);
    return status;
}

/// Turns a trial's positions into the places of a navigation mesh, or checks that they are cells.
static wend_status place_trial(const wend_map *map, bool with_z, wend_trial *trial,
                               wend_error *error) {
    const bool is_mesh = wend_map_type_of(map) == WEND_MAP_NAVMESH;
    for (int32_t i = 0; i < 2; i++) {
        const wend_vec at = trial->positions[i];
        wend_place *place = i ? &trial->goal : &trial->start;
        *place = is_mesh ? wend_ground_place(map, at) : *place;
        if (is_mesh ? wend_map_contains(map, *place)
                    : at.x == place->x && at.y == place->y && at.z == place->z)
            continue;
        char z[32] = "";
        if (with_z)
            snprintf(z, sizeof z, ",%.10g", at.z);
        return wend_io_fail(error, WEND_ERROR_OFF_MAP, "the %s %.10g,%.10g%s is %s",
                            i ? "goal" : "start", at.x, at.y, z,
                            is_mesh ? "out of the mesh's range"
                                    : "not a cell; for positions with decimals use --navmesh");
    }
    return WEND_OK;
}

static wend_status check_trial(const wend_scenario *scenario, const wend_map *map,
                               wend_trial *trial, wend_error *error) {
    wend_map_type type = wend_map_type_of(map);
    const bool has_floors = wend_navmesh_has_floors(map);
    if (has_floors && !scenario->in_volume)
        return wend_io_fail(error, WEND_ERROR_UNSUPPORTED,
                            "this query is for a flat level; with floors, a scenario has the map's "
                            "name on its second line, and then 'x y z x y z length ratio'");
    if (type == WEND_MAP_GRAPH || (type == WEND_MAP_VOLUME || has_floors) != scenario->in_volume)
        return wend_io_fail(error, WEND_ERROR_UNSUPPORTED,
                            "this query is for %s, which the level is not",
                            scenario->in_volume ? "a volume" : "a flat grid");
    if (type == WEND_MAP_NAVMESH && scenario->edits.size > 0)
        return wend_io_fail(error, WEND_ERROR_UNSUPPORTED,
                            "this scenario edits cells, which a navigation mesh does not have");
    if (place_trial(map, scenario->in_volume, trial, error) != WEND_OK)
        return WEND_ERROR_OFF_MAP;
    bool start_on_map = wend_map_contains(map, trial->start);
    if (start_on_map && wend_map_contains(map, trial->goal))
        return WEND_OK;
    const char *end = start_on_map ? "goal" : "start";
    wend_place place = start_on_map ? trial->goal : trial->start;
    wend_place last = wend_map_bounds(map).max;
    if (scenario->in_volume)
        return wend_io_fail(error, WEND_ERROR_OFF_MAP,
                            "the %s %d,%d,%d is off the map, which is %d x %d x %d", end, place.x,
                            place.y, place.z, last.x + 1, last.y + 1, last.z + 1);
    return wend_io_fail(error, WEND_ERROR_OFF_MAP, "the %s %d,%d is off the map, which is %d x %d",
                        end, place.x, place.y, last.x + 1, last.y + 1);
}

wend_status wend_scenario_play(wend_scenario *scenario, int32_t index, wend_level *level,
                               wend_trial *trial, wend_error *error) {
    if (index < scenario->earliest_trial || index >= wend_scenario_count(scenario))
        return wend_io_fail(error, WEND_ERROR_ARGUMENT, "trial %d is not among those from %d to %d",
                            index, scenario->earliest_trial, wend_scenario_count(scenario) - 1);
    memcpy(trial, scenario->trials.bytes + (size_t)index * sizeof *trial, sizeof *trial);
    wend_status status = level->stagger
                             ? wend_io_fail(error, WEND_ERROR_UNSUPPORTED,
                                            "a scenario cannot be played on a staggered map")
                             : check_trial(scenario, level->map, trial, error);
    return status == WEND_OK ? make_edits(scenario, index, level, error)
                             : wend_io_blame(error, status, scenario->path.bytes, trial->line);
}

int32_t wend_scenario_next_edit(const wend_scenario *scenario) {
    const scenario_edit *edits = (const void *)scenario->edits.bytes;
    return scenario->edits_made < scenario->edits.size / sizeof *edits
               ? edits[scenario->edits_made].before_trial
               : wend_scenario_count(scenario);
}
