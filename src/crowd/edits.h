// What a crowd does about edits of its map. Only the units whose place or path an edit comes near
// do anything at all.
#ifndef WEND_CROWD_EDITS_H
#define WEND_CROWD_EDITS_H

#include "map/mover.h"
#include "wend/crowd.h"

struct wend_unit;

enum { MAX_CROWD_EDITS = 32 };

/// The edits that no update has taken in yet. They are saved, since a loaded map has a new log.
typedef struct wend_crowd_edits {
    wend_coord_box boxes[MAX_CROWD_EDITS]; ///< If there are more, near ones are merged.
    uint32_t count;
    bool cheapened;    ///< Some step may have become possible, or cheaper.
    uint64_t revision; ///< The map's, when its log was last read.
    uint32_t cursor;   ///< The slot whose path is the next to be checked.
    bool has_doubts;   ///< Some paths are yet to be checked.
} wend_crowd_edits;

/// The places whose steps those edits may have changed, for one mover.
typedef struct wend_edit_zone {
    const wend_mover *mover;
    wend_coord_box boxes[4 * MAX_CROWD_EDITS];
    uint32_t count;
    wend_coord_box bounds;
    bool is_total; ///< A mover's own rules or costs have changed.
} wend_edit_zone;

void wend_edits_add(wend_crowd_edits *edits, wend_coord_box box);

/// Adds what is new in the map's log.
void wend_edits_collect(wend_crowd_edits *edits, const wend_map *map);

/// Tells each unit's mode of the edits, and notes which paths are in doubt.
void wend_edits_notice(wend_crowd *crowd);

/// Checks the paths that are in doubt, within the budget.
void wend_edits_check_paths(wend_crowd *crowd);

/// The box around the parts of a zone that meet a box, which is in the log's coordinates.
wend_coord_box wend_edit_zone_within(const wend_edit_zone *zone, wend_coord_box box);

// escape.c

/// Whether a wall covers a mover at a place. If so, `cover` grows by the edits that made that wall;
/// if not, it becomes empty.
bool wend_is_buried(const wend_crowd_edits *edits, const wend_mover *mover, wend_coord coord,
                    wend_coord_box *cover);

/// Among floors: whether the far end of a link has been covered, or has gone, while a unit was on
/// its way there. If so, `cover` gets a box that any wall which did that may lie in.
bool wend_has_lost_landing(const wend_mover *mover, wend_coord coord, wend_coord_box *cover);

typedef struct wend_escape {
    const wend_mover *mover;
    wend_coord coord;
    wend_vec position;
    wend_coord_box cover;
    /// Whether the unit may go to an open place. It may be NULL.
    bool (*is_vacant)(const wend_crowd *crowd, const struct wend_unit *unit, wend_coord coord);
    const wend_crowd *crowd;
    const struct wend_unit *unit;
} wend_escape;

/// Finds the nearest open place to which a buried unit can go straight, through the new wall but
/// through no other. Returns false if there is none.
bool wend_find_exit(const wend_escape *escape, wend_coord *exit);

#endif
