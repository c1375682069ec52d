// Reads the .3dmap volumes of the Moving AI benchmarks (Brewer and Sturtevant 2018).
#include "io/level.h"

static wend_status add_wall(wend_level *level, const char *line, wend_error *error) {
    const char *at = line;
    wend_place place;
    if (!wend_text_place(&at, true, &place) || *at)
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "expected a solid cell as 'x y z', not '%.40s'", line);
    bool is_new = wend_map_terrain(level->map, place) != WEND_WALL;
    level->legend.entries[WEND_FLOOR].cells -= is_new;
    level->legend.entries[WEND_WALL].cells += is_new;
    return wend_level_check(level, wend_map_set_terrain(level->map, place, WEND_WALL), error);
}

wend_status wend_read_voxels(wend_text *text, wend_level *level,
                             const wend_level_options *options) {
    wend_error *error = options->error;
    const char *line = NULL;
    wend_status status = wend_text_read(text, &line, error);
    if (!line)
        return status;
    const char *at = wend_text_after_word(line, "voxel");
    wend_place size;
    if (!at || !wend_text_place(&at, true, &size) || *at || size.x < 1 || size.y < 1 || size.z < 1)
        return TEXT_FAIL(text, error, "expected 'voxel' and three sizes from 1 up, not '%.60s'",
                         line);
    status = wend_level_start_volume(level, wend_xyz(0, 0, 0), size, options);
    // An invalid option is reported without a line number.
    wend_io_blame(error, status, text->name, status == WEND_ERROR_ARGUMENT ? 0 : text->number);
    while (status == WEND_OK && (status = wend_text_read(text, &line, error)) == WEND_OK && line)
        status = wend_io_blame(error, add_wall(level, line, error), text->name, text->number);
    return status;
}
