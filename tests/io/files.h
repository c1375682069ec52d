// Files and levels for the tests of the readers. A level is drawn as its costs: '#' for a wall, '.'
// for 1, a digit for 2 to 9 and '+' for any other, with a line feed after each row.
#ifndef WEND_TESTS_IO_FILES_H
#define WEND_TESTS_IO_FILES_H

#include "support/check.h"
#include "wend/internal/tools.h"

#include <stdio.h>
#include <stdlib.h>

/// Runs the tests in a new folder, which holds links named "wend" and "levels".
#define RUN_IN_SCRATCH(tests) cmocka_run_group_tests(tests, enter_scratch, leave_scratch)

int enter_scratch(void **state);
int leave_scratch(void **state);

/// The path of something in the data folder, which lasts until the next call. Skips the test if
/// there is no such folder.
const char *in_data(const char *name);

/// Checks each row below the header of a file of tab-separated values in the data folder, and
/// returns how many there were.
int check_table(const char *name, int columns, void (*check)(char *const *row));

/// Files that earlier releases wrote. They are never written again.
#define KEPT "levels/../tests/io/saved/"

/// Reads a whole file, which must fit, and returns its size.
size_t read_bytes(const char *path, void *bytes, size_t capacity);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_file(const char *path, const char *text);

/// Reads a level that must be good. The list of `costs` ends with a NULL name, or is NULL.
wend_level *parse_level(const char *text, const wend_named_cost *costs);

// The address sanitizer reserves terabytes of addresses.
#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer) || !defined(__linux__)
#define CAPS_MEMORY false
#else
#define CAPS_MEMORY true
#endif

/// Reads a file called "level" while the process may hold only 200 MB of addresses beyond twice its
/// size, and is killed after about 2 s of processor time (10 s without CAPS_MEMORY). `megabytes`
/// allows as many more, and a second for every 50.
wend_level *parse_capped(const void *bytes, size_t size, wend_level_options options,
                         size_t megabytes);

/// A level's notes, one a line, with "warning: " before those that warn. They last until the next
/// call.
const char *notes_of(const wend_level *level);

/// The drawing lasts until the next call.
const char *draw_level(const wend_level *level);

typedef struct level_case {
    const char *text, *drawing;
    wend_named_cost costs[4];
} level_case;

/// A text, how its message starts when the file is called "level", and a part of the rest.
typedef struct refusal {
    const char *text, *where, *cause;
} refusal;

void check_levels(const level_case *cases, int count);
void check_refusals(const refusal *cases, int count);
void check_message(const wend_error *error, const char *where, const char *cause);

/// The cost of the path between two named places, or WEND_IMPASSABLE.
double cost_between(const wend_level *level, const char *from, const char *to);

/// `head`, `count` times `part`, and `tail`, to be freed with free().
char *repeat(const char *head, const char *part, size_t count, const char *tail);

/// What is done to a level before it is played. Reloading writes to the scratch folder.
typedef enum preparation { AS_READ, BAKED, RELOADED } preparation;

/// Plays every `stride`th query from `first` on, on the scenario's own level. Fails at a wrong
/// length, and returns how many it played.
int32_t check_scenario(const char *path, int32_t first, int32_t stride, preparation how);

#endif
