// What a level's letters and numbers mean, and which terrain each has become.
#ifndef WEND_IO_LEGEND_H
#define WEND_IO_LEGEND_H

#include "io/base/common.h"

/// The letters that a plain level may hold without being given a cost.
#define CELL_LETTERS ".#@0123456789OoXxSsEe"

enum { LEGEND_SIZE = 256, LEGEND_NAME_SIZE = 32 };

typedef struct wend_legend_entry {
    char name[LEGEND_NAME_SIZE];
    double number; ///< The name as a number, or NaN.
    double cost;
    int64_t cells; ///< How many the file gave it.
} wend_legend_entry;

/// Which names have a meaning before the caller gives any.
typedef enum wend_dialect { DIALECT_PLAIN, DIALECT_MOVING_AI, DIALECT_VOLUME } wend_dialect;

typedef struct wend_legend {
    wend_dialect dialect;
    int32_t count;
    wend_legend_entry entries[LEGEND_SIZE];
} wend_legend;

/// The terrain and extra cost that a name gives a cell. Once all terrains are in use, a number
/// becomes a cheaper terrain plus an extra cost.
typedef struct wend_meaning {
    wend_terrain terrain;
    double extra;
} wend_meaning;

/// Starts with floor, wall, a volume's own terrains and the caller's costs.
wend_status wend_legend_init(wend_legend *legend, wend_dialect dialect,
                             const wend_level_options *options, wend_error *error);

/// Starts it for a map that has no names for its terrains, given how many cells have each. Those
/// that have no usual name are named by their numbers.
void wend_legend_describe(wend_legend *legend, const wend_map *map, const int64_t *cells);

/// Whether it is the cost of ground that can be entered.
bool wend_legend_is_cost(double cost);

/// Whether a caller may give this cost. One that is impassable becomes WEND_IMPASSABLE.
bool wend_legend_take_cost(double *cost);

/// Sets what a name costs, and gives it a terrain if it has none.
wend_status wend_legend_give_cost(wend_legend *legend, wend_named_cost given, wend_error *error);

/// Finds the terrain with a name, or adds it as impassable if the caller has given it no cost.
wend_status wend_legend_need_wall(wend_legend *legend, const char *name, wend_terrain *terrain,
                                  wend_error *error);

/// The terrain that a name has so far, or -1.
int32_t wend_legend_index(const wend_legend *legend, const char *name);

/// Looks a name up, and gives it a terrain if it has a meaning but none yet. With `any_format`, a
/// Moving AI legend takes the names of plain levels too.
wend_status wend_legend_find(wend_legend *legend, const char *name, bool any_format,
                             wend_meaning *meaning, wend_error *error);

wend_status wend_legend_find_number(wend_legend *legend, double number, wend_meaning *meaning,
                                    wend_error *error);

/// Whether the file gave any cell a terrain that cannot be entered.
bool wend_legend_has_walls(const wend_legend *legend);

/// Tells the map's default mover what the terrains from `first` on cost.
void wend_legend_apply(const wend_legend *legend, int32_t first, wend_map *map);

#endif
