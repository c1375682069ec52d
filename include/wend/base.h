// The values that every part of Wend shares: places, directions, statuses, errors and allocators.
//
// Conventions of the whole API:
// - In an options struct zero means the default, and NULL stands for a struct of zeros. Start from
//   `{0}` or a designated initialiser: `reserved` members are for future versions, and must be
//   zero.
// - No pointer may be NULL, unless it points to options or to an empty array, or a function says
//   so.
// - A call that fails leaves its objects as they were. A wend_error is written only on failure.
// - A call that takes only const objects may run on many threads at once. One that takes a
//   non-const object must be the only call on that object.
// - Costs count cells. Positions, sizes and speeds are in the game's own world units.
// - Lines that begin with `@` say how long an array is, what may be NULL, and which pointers Wend
//   keeps, where a name does not. The bindings for other languages are generated from them.
// - For other languages: `bool` is one byte, and all functions and callbacks are plain C calls.
//   Those that are `static inline` only fill in a struct, and are not in the library.
#ifndef WEND_BASE_H
#define WEND_BASE_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef WEND_API
#if defined(WEND_MAKING_DLL)
#define WEND_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WEND_API __attribute__((visibility("default")))
#else
#define WEND_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define WEND_VERSION "0.1.0"
/// The same as major * 10000 + minor * 100 + patch.
#define WEND_VERSION_NUMBER 100

/// The version of the library that is running, as "major.minor.patch".
WEND_API const char *wend_version(void);

/// The range of a cell's cost. Sums are clamped to it, and rounded once to three decimals.
#define WEND_MIN_COST 0.001
#define WEND_MAX_COST 10000.0

/// The cost of what cannot be entered. It is finite so that a game built with fast math can compare
/// with it. Where a call accepts it, any larger value means the same.
#define WEND_IMPASSABLE ((double)FLT_MAX)

/// The most that a path may cost. A more expensive one is WEND_ERROR_LIMIT.
#define WEND_MAX_PATH_COST 4e9

/// The outcome of a call. Errors are negative, and only WEND_FOUND means that a path reaches the
/// goal.
typedef int32_t wend_status;
enum {
    WEND_OK = 0,
    WEND_FOUND = 1,
    WEND_UNREACHABLE = 2,
    WEND_BLOCKED_START = 3,
    WEND_BLOCKED_GOAL = 4,
    WEND_GAVE_UP = 5, ///< A limit was reached before the answer was known.
    WEND_PARTIAL = 6, ///< The goal is unreachable; the path ends as near to it as possible.
    WEND_RUNNING = 7, ///< A sliced search needs more steps.
    WEND_STALE = 8,   ///< An edit has invalidated a path or a field.

    WEND_ERROR_ARGUMENT = -1,    ///< A value is out of range, or is not a number.
    WEND_ERROR_OFF_MAP = -2,     ///< A place lies outside the map.
    WEND_ERROR_MEMORY = -3,      ///< The allocator returned NULL.
    WEND_ERROR_LIMIT = -4,       ///< A size or a total is past a documented limit.
    WEND_ERROR_STATE = -5,       ///< The call is out of order, such as a query inside an edit.
    WEND_ERROR_FILE = -6,        ///< A file could not be read or written.
    WEND_ERROR_FORMAT = -7,      ///< A file's contents are invalid.
    WEND_ERROR_UNSUPPORTED = -8, ///< The call has no meaning on this kind of map.
    WEND_ERROR_NOT_FOUND = -9,   ///< An id or a name is unknown, or has been removed.
    WEND_ERROR_BLOCKED = -10,    ///< A unit cannot be put where a wall or another unit is.
};

/// A static name such as "found", "blocked_start" or "error_off_map"; "unknown" for other values.
WEND_API const char *wend_status_name(wend_status status);

/// A failure, with a message for a person that names the cause and the place.
typedef struct wend_error {
    wend_status status;
    char message[508];
} wend_error;

/// Where memory comes from. With both functions NULL it comes from malloc and free.
/// Objects keep a copy of this struct, so only `context` has to outlive them.
/// @keeps allocate, release, context
typedef struct wend_allocator {
    /// Returns `size` bytes aligned as malloc's are, or NULL. `size` is never 0.
    void *(*allocate)(void *context, size_t size);
    /// Frees a block. `size` is the size that it was allocated with. `block` is never NULL.
    void (*release)(void *context, void *block, size_t size);
    void *context;
} wend_allocator;

/// A place on a map: a cell, or a graph's node. x is the column, y is the row, and z is up. On a
/// flat grid z is 0.
typedef struct wend_place {
    int32_t x, y, z;
} wend_place;

/// The places from `min` to `max`, both included.
typedef struct wend_box {
    wend_place min, max;
} wend_box;

/// A position or an extent in the game's own units.
typedef struct wend_vec {
    double x, y, z;
} wend_vec;

/// The cell in column `x` and row `y`.
static inline wend_place wend_xy(int32_t x, int32_t y) {
    wend_place place = {x, y, 0};
    return place;
}

/// A cell of a volume.
static inline wend_place wend_xyz(int32_t x, int32_t y, int32_t z) {
    wend_place place = {x, y, z};
    return place;
}

/// The cells from (`min_x`, `min_y`) to (`max_x`, `max_y`), both included.
static inline wend_box wend_rect(int32_t min_x, int32_t min_y, int32_t max_x, int32_t max_y) {
    wend_box box = {{min_x, min_y, 0}, {max_x, max_y, 0}};
    return box;
}

/// The cells of a volume from `min` to `max`, both included.
static inline wend_box wend_cuboid(wend_place min, wend_place max) {
    wend_box box = {min, max};
    return box;
}

/// Names a link, an edge or an object on one map, a unit of one crowd, or a request of one queue.
/// It is never 0, and its owner never uses it for anything else, of the same type or another.
typedef uint64_t wend_id;

/// One of 256 classes that a game may give to links, edges and moves, such as door or jump.
typedef uint8_t wend_kind;

/// A compass direction, clockwise from north. North is toward lower y, east toward higher x.
typedef uint8_t wend_direction;
enum {
    WEND_NORTH = 0,
    WEND_NORTHEAST = 1,
    WEND_EAST = 2,
    WEND_SOUTHEAST = 3,
    WEND_SOUTH = 4,
    WEND_SOUTHWEST = 5,
    WEND_WEST = 6,
    WEND_NORTHWEST = 7,
    WEND_NO_DIRECTION = 8,
};

/// A static name such as "north" or "northeast"; "none" for other values.
WEND_API const char *wend_direction_name(wend_direction direction);

#ifdef __cplusplus
}
#endif

#endif
