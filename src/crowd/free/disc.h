// What a unit of a free crowd holds. Positions and velocities are on the ground: see map/surface.h.
#ifndef WEND_CROWD_FREE_DISC_H
#define WEND_CROWD_FREE_DISC_H

#include "map/surface.h"

/// How a disc follows its path.
typedef struct wend_corridor {
    wend_vec2 corner; ///< The next point of the path.
    wend_vec2 aim;    ///< What it heads for: that point, one beside it, or one on the way to it.
    int32_t corner_z, aim_z; ///< Among floors, the heights of those two.
    double beyond;           ///< The length of the path after that point.
    double check_in;         ///< The seconds until it next checks what it can see.
    bool detours;            ///< It cannot go straight to the corner, and heads back to its path.
    bool hugs_corner;        ///< It has found no way past the corner at a distance.
    bool is_in_column;       ///< Its aim is its place in a column: see column.c.
    bool wades; ///< It has been held up, and no longer minds expensive ground on this leg.
} wend_corridor;

/// The narrowest place ahead of a disc, while others come the other way.
typedef struct wend_passage {
    wend_vec2 middle, along;
    double low, high; ///< How far to the right of the middle its lane lies.
    bool keeps_right;
    bool is_narrow;   ///< Too narrow for a column.
    double awareness; ///< From 1 when it has just seen oncoming traffic, down to 0.
    double lane_time; ///< For so many more seconds it keeps to its lane around corners.
    double leaving;   ///< For so many more seconds it counts as being in a passage.
    double check_in;  ///< The seconds until it next looks ahead.
} wend_passage;

/// A range of distances to the right of a line.
typedef struct wend_side_range {
    double low, high;
} wend_side_range;

/// What a disc knows of the great numbers around it: see mass.c.
typedef struct wend_mass {
    double throng_time;   ///< For so many more seconds it counts as being in a throng.
    double oncoming_time; ///< For so many more seconds it counts on another mass coming its way.
    double drift;         ///< How far it goes to the right for each step forward, to pass that.
    double look_in;       ///< The seconds until it next looks for one.
    wend_vec2 course;     ///< The way that it will go through the narrowest place ahead, or zero.
    wend_vec2 convoy_course; ///< That of the disc from which its stream has its rank.
    wend_side_range abreast; ///< The width that its column needs, to its left and its right.
    bool is_on_wrong_side;   ///< Of the ground that its column shares with the oncoming mass.
} wend_mass;

/// The spot that a disc has chosen within its range of a goal: see surround.c.
typedef struct wend_surround {
    wend_vec2 bearing; ///< From the goal.
    int32_t flank;     ///< 1 if it is moving along the flank to its right, -1 if to its left, and
                       ///< otherwise 0.
    bool has_spot;
    bool is_around; ///< It is not the one straight ahead.
    bool is_direct; ///< A wall keeps it from going around, so it goes straight there.
} wend_surround;

enum { MAX_REFUGE_POINTS = 6 };

/// A disc that has left its way, to let another pass.
typedef struct wend_yield {
    wend_id winner;  ///< The other, or 0.
    wend_vec2 point; ///< It waits until that one has passed this.
    int32_t point_z;
    double rank, deadline;
    double retry_time; ///< Before this it asks nobody to make way, and looks for no refuge.
    bool is_urgent;    ///< It goes before the winner, until it is out of the way.
    bool gives_turn;   ///< The winner was waiting itself, for too long.
    bool leads;        ///< The two change places, and it goes on first, once the other waits.
    /// The way to its refuge, backward. It waits when it has passed them all.
    uint32_t count;
    wend_vec2 points[MAX_REFUGE_POINTS];
} wend_yield;

/// A disc that is in a gridlock: see gridlock.c.
typedef struct wend_shadow {
    wend_id id;        ///< In the crowd of shadows, or 0.
    wend_vec2 at;      ///< The middle of the cell that the shadow holds.
    double check_in;   ///< The seconds until it next looks at its neighbours.
    double retry_time; ///< It gets no new shadow before this.
    /// It has been at the middle of a cell, and since then goes straight from middle to middle. If
    /// it slid around others it could lock with them again.
    bool is_on_rails;
    uint32_t quiet_checks; ///< How often in a row it has found nothing in conflict with it.
    double since;          ///< When it got its shadow.
} wend_shadow;

/// These numbers are saved.
typedef enum wend_leap_stage {
    LEAP_NONE,
    LEAP_CLAIMED,   ///< Others are leaving its way.
    LEAP_ANNOUNCED, ///< The way is clear, and the game has had its event.
    LEAP_UNDER_WAY,
} wend_leap_stage;

/// A disc's drop or jump: see leap.c.
typedef struct wend_disc_leap {
    wend_coord start, end;
    uint32_t stage;
    double hurdle;
    double seconds, share; ///< How long it takes, and how much of it is done.
    double time;           ///< When it goes on to the next stage, or gives up its claim.
    bool pushes_on;        ///< With no claim: until then it walks on, as if there were no link.
} wend_disc_leap;

/// See link_queue.c.
typedef struct wend_link_queue {
    double since;
    uint32_t place; ///< How many are before it.
    bool has_joined;
    bool is_close; ///< One of those stands just ahead of it.
} wend_link_queue;

typedef struct wend_disc {
    wend_vec2 at, velocity;
    double height; ///< Among floors: that of its feet, above the ground's origin.
    /// The velocity that it would have taken in the last step, if others had made room.
    wend_vec2 intent;
    wend_vec2 correction;        ///< What others have lately made it add to its own wish.
    wend_vec2 smoothed_velocity; ///< Its recent motion, which it faces along.
    wend_corridor corridor;
    wend_passage passage;
    wend_mass mass;
    /// The part of its direction that goes to the right of its way, and what that is turning to.
    double swerve, swerve_goal;
    double think_in; ///< The seconds until it next chooses that.
    /// The ranks that it has from those who go its way, and from one that pushes it.
    double convoy, borrowed;
    uint32_t source;  ///< One more than the slot of the unit that the push comes from.
    double blocked;   ///< For how many seconds it has hardly moved the way that it wants to.
    double pushed;    ///< For how long it has been pushed; if negative, for how long it has not.
    double pack_time; ///< For how long it has been beside the pack at its goal.
    wend_vec2 spot;   ///< Where it waits near its goal: see parking.c.
    double waiting_since; ///< At that spot.
    wend_vec2 orbit;      ///< The way that it goes around that pack, or zero.
    int32_t
        orbit_hand; ///< 1 if that is to the right, -1 if to the left, and 0 before it has chosen.
    double overdue_until; ///< It has got nowhere for long, and until then has the highest band.
    wend_vec2 home;
    double link_left;    ///< The seconds that it has left of a link.
    double link_from;    ///< The crowd's time from which they count.
    double landed_until; ///< Among floors: until then it has just come out of a link.
    bool makes_way; ///< It is not on a trip, and one that is has just been in its way or pushed it.
    bool has_exit;  ///< It is inside a wall, and `home` is the way out.
    bool is_braking;      ///< It has no way to go, and will make its home where it comes to rest.
    wend_vec2 end_offset; ///< From the position of its path's last point to where it stops.
    double turning_time;  ///< What its last step spent on turning, as a vehicle.
    wend_surround surround;
    wend_shadow shadow;
    wend_yield yield;
    wend_disc_leap leap;
    wend_link_queue queue;
} wend_disc;

#endif
