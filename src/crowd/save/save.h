// The parts of a saved crowd that its modes and its older versions share. One function describes a
// part in both directions, and the order of its calls is the format.
#ifndef WEND_CROWD_SAVE_SAVE_H
#define WEND_CROWD_SAVE_SAVE_H

#include "crowd/crowd.h"

void wend_code_coord(wend_codec *codec, wend_coord *coord);

/// A place's z, on a map with floors.
void wend_code_height(wend_codec *codec, int32_t *z);

void wend_code_box(wend_codec *codec, wend_coord_box *box);

/// One that is read must be on the map, or have been.
void wend_code_own_coord(wend_codec *codec, const wend_map *map, wend_coord *coord);

// Each of these takes a list of pointers that ends with NULL. The macros add that.
void wend_code_bools(wend_codec *codec, bool *const *values);
void wend_code_doubles(wend_codec *codec, double min, double max, double *const *values);
void wend_code_costs(wend_codec *codec, wend_fixed_cost *const *values);

#define CODE_BOOLS(codec, ...) wend_code_bools(codec, (bool *const[]){__VA_ARGS__, NULL})
#define CODE_DOUBLES(codec, min, max, ...)                                                         \
    wend_code_doubles(codec, min, max, (double *const[]){__VA_ARGS__, NULL})
#define CODE_COSTS(codec, ...) wend_code_costs(codec, (wend_fixed_cost *const[]){__VA_ARGS__, NULL})

void wend_code_vec(wend_codec *codec, wend_vec *v);
void wend_code_kinematics(wend_codec *codec, const wend_map *map, wend_kinematics *kinematics);
void wend_code_walk(wend_codec *codec, wend_crowd *crowd, wend_walk *walk);

/// The map's type and size, and the crowd's options.
void wend_code_crowd_options(wend_codec *codec, const wend_map *map, wend_crowd_options *options);

typedef void wend_unit_coder(wend_codec *codec, wend_crowd *crowd, uint32_t slot,
                             const wend_crowd_parts *parts);

/// The units' slots and ids, and then each unit: its mover, field, tag and speed, and what
/// `code_unit` describes.
void wend_code_units(wend_codec *codec, wend_crowd *crowd, const wend_crowd_parts *parts,
                     wend_unit_coder *code_unit);

/// A unit's order in hand, and those that wait.
void wend_code_orders(wend_codec *codec, wend_crowd *crowd, wend_unit *unit,
                      const wend_crowd_parts *parts);

/// Checks a unit whose options, order and pose have been read, and sets up the rest of it. If it
/// has somewhere to go, it will ask for a route in the next update.
void wend_admit_restored(wend_codec *codec, wend_crowd *crowd, wend_unit *unit);

/// Everything else that the next updates depend on. See work.c.
void wend_code_crowd_work(wend_codec *codec, wend_crowd *crowd, const wend_crowd_parts *parts);

/// The clock, and the units' options, orders and poses.
void wend_code_crowd_units(wend_codec *codec, wend_crowd *crowd, const wend_crowd_parts *parts);

/// Reads what follows the options in version 1.
void wend_read_crowd_version1(wend_codec *codec, wend_crowd *crowd, const wend_crowd_parts *parts);

#endif
