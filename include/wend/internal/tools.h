// What wend-io has for the command and the benchmark alone. It is not installed, exported or
// promised.
#ifndef WEND_INTERNAL_TOOLS_H
#define WEND_INTERNAL_TOOLS_H

#include "wend/io.h"

/// Whether the file gave any cell, edge or link this name, as wend_named_cost would understand it.
bool wend_level_holds(const wend_level *level, const char *name);

/// Tells, before any work is done, whether `path` ends in .svg or .png and looks as if it can be
/// written. Returns WEND_OK, WEND_ERROR_ARGUMENT or WEND_ERROR_FILE.
wend_status wend_picture_check(const char *path, wend_error *error);

/// The same, for a name that ends in .obj.
wend_status wend_export_check(const char *path, wend_error *error);

/// On a navigation mesh: from a position as the user writes it to a place, and back. On a flat one
/// that is x and y along the two horizontal axes. With floors it is a world position, which snaps
/// to the default mover's floor from about a step away.
wend_place wend_ground_place(const wend_map *map, wend_vec point);
wend_vec wend_ground_position(const wend_map *map, wend_place place);

// Scenarios ---------------------------------------------------------------------------------------

/// A Moving AI scenario, flat or 3D: queries with their right answers, and in version 2, edits
/// between them.
typedef struct wend_scenario wend_scenario;

typedef struct wend_trial {
    wend_place start, goal;
    /// The published length, or WEND_IMPASSABLE if there is no path.
    double length;
    /// Where it stands in the file.
    int64_t line;
    /// The start and the goal as the scenario gives them, which may be with decimals.
    wend_vec positions[2];
} wend_trial;

/// Returns a scenario to be freed with wend_scenario_destroy(), or NULL.
wend_scenario *wend_scenario_load(const char *path, wend_error *error);

/// NULL is ignored.
void wend_scenario_destroy(wend_scenario *scenario);

/// Reads the level that goes with a scenario: for version 1 the map that lies beside the file, and
/// for version 2 an open one. Returns a level to be freed with wend_level_destroy(), or NULL.
wend_level *wend_scenario_level(const wend_scenario *scenario, const wend_level_options *options);

int32_t wend_scenario_count(const wend_scenario *scenario);

/// Gives trial `index`, after making on `level` the edits that come before it and that no earlier
/// call has made. Returns WEND_OK, WEND_ERROR_ARGUMENT for an index that is out of range or comes
/// before edits already made, WEND_ERROR_OFF_MAP, WEND_ERROR_FORMAT for a letter with no meaning,
/// or WEND_ERROR_UNSUPPORTED for a level of another kind than the scenario is for.
wend_status wend_scenario_play(wend_scenario *scenario, int32_t index, wend_level *level,
                               wend_trial *trial, wend_error *error);

/// The first trial that wend_scenario_play() would make an edit before, or the count if there is
/// none. The trials before it share one map, so they can run side by side.
int32_t wend_scenario_next_edit(const wend_scenario *scenario);

// Text --------------------------------------------------------------------------------------------

/// Sets `code` to the character at `at`, and returns its length in bytes, or 0 if it is not UTF-8.
size_t wend_utf8_decode(const char *at, uint32_t *code);

/// Reads lines of text as UTF-8, with any line ends. A byte-order mark selects UTF-16 or UTF-32.
typedef struct wend_text wend_text;

/// Returns a reader to be freed with wend_text_close(), or NULL. On a pipe or a terminal it waits
/// for no more than the line that it is asked for.
wend_text *wend_text_open(const char *path, wend_error *error);

/// NULL is ignored.
void wend_text_close(wend_text *text);

/// Sets `line` to the next line that is not blank, in UTF-8 and with no space at either end, or to
/// NULL after the last. It lasts until the next call. Returns WEND_OK, WEND_ERROR_FILE,
/// WEND_ERROR_FORMAT if this is not text, WEND_ERROR_LIMIT or WEND_ERROR_MEMORY.
wend_status wend_text_read(wend_text *text, const char **line, wend_error *error);

/// The number of the line that was read last, from 1.
int64_t wend_text_line_number(const wend_text *text);

#endif
