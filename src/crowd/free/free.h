// Free crowds: discs that steer around each other. Each step has two stages that any number of
// threads can share, since a disc writes only to itself, and then one that runs alone.
//
//   free.c             the mode: admitting discs, and what the crowd asks of them
//   step.c             the stages of a step
//   coast.c            skipping those, for a disc that has nothing to decide
//   state.c            saving a disc
//   floor.c            keeping to its own floor, where there are several
//   1. corridor.c      following a path, in a lane beside it
//      polyline.c      the way ahead, as a line through points
//      column.c        marching abreast, in a mass
//      parking.c       filling the ground around the goal from the far side
//      preferred.c     the way that each disc would go if it were alone
//      link_queue.c    standing back until it has its turn at a link
//      surround.c       finding room within its range of a goal
//   2. swerve.c        turning aside early for those that are ahead
//      right_of_way.c  who gives way to whom, among those that are close
//      orca.c          the velocity nearest to its wish that touches nothing
//      vehicle.c       the limits on its acceleration and its turning
//      motion.c        all of these for one disc, and its move
//      memory.c        its timers
//      mass.c          throngs, and passing a whole crowd that comes the other way
//      passage.c       keeping right in a passage, or taking turns if it is too narrow for that
//      pack.c          arriving beside the units that are at the goal already
//      help.c          what it asks of the last stage
//   3. refuge.c        leaving a passage that is too narrow for two
//      gridlock.c      handing a jam that persists to a tile crowd
//      link.c          taking links
//      leap.c          taking turns at drops and jumps
#ifndef WEND_CROWD_FREE_FREE_H
#define WEND_CROWD_FREE_FREE_H

#include "crowd/free/orca.h"
#include "crowd/proximity.h"
#include "crowd/unit.h"

/// Among floors, a disc that has got nowhere for this many cells' walk may be trapped on a small
/// top.
#define TRAPPED_CELLS 24.0

/// A *rank* decides who gives way. It is in one of these bands, and within a band it is higher for
/// a unit that set out earlier. Its fraction says how fresh it is, when one disc has it from
/// another.
#define RANK_BAND 8589934592.0
#define RANK_RESTING 0.0
/// For discs that overlap, so that those around them make room.
#define RANK_SPREADING 1.999
#define RANK_RETURNING (1 * RANK_BAND)
/// Near the goal of a group, so that those who leave it can get out; or on the left in a passage.
#define RANK_ARRIVING (2 * RANK_BAND)
#define RANK_ORDERED (3 * RANK_BAND)
/// In a passage, or just out of one: those who come out go before those who want to go in.
#define RANK_PASSING (4 * RANK_BAND)
#define RANK_OVERDUE (5 * RANK_BAND)
/// Among floors, it has just come out of a link.
#define RANK_LANDED (RANK_OVERDUE + 15 * RANK_BAND / 32)
#define RANK_IMMOVABLE (6 * RANK_BAND)
#define RANK_FRESH 0.999

/// What its neighbours need to know of a disc. It stays the same while they all move.
typedef struct wend_body {
    wend_vec2 at, velocity;
    double radius, speed;
    double pace_share; ///< Of that speed, which it keeps below for the sake of its group.
    double coast_left; ///< Above 0 if it keeps its velocity in this step, and for how long.
    /// The time that it takes to go as far as its radius. Most of its timings count in this.
    double beat;
    wend_vec2 intent;
    wend_vec2 way; ///< Where it wants to go, of length 1; or zero.
    double rank, borrowed;
    uint32_t group;
    uint32_t quarry, source; ///< One more than their slots, or 0.
    bool is_pinned, is_immovable;
    bool may_resist; ///< It has a team, a priority or a range: see unit_resists().
    uint8_t layer;
    bool is_blocked;   ///< It has hardly moved for a while.
    bool is_stalled;   ///< It has come no nearer to its goal for a while.
    bool is_yielding;  ///< It is on its way to a refuge, or waits there.
    bool is_in_stream; ///< It has lately had neighbours that go its way.
    bool is_in_mass;
    bool has_shadow, is_on_rails;
    bool is_queueing, stands_in_queue; ///< For a link, among floors.
    bool is_leaping;                   ///< It has a claim on a drop or a jump.
    bool is_on_order;                  ///< Its way leads to the goal of its order.
    bool has_destination;              ///< It is on the last leg of its trip.
    wend_coord coord;
    double seniority; ///< The part of its rank that it shares with its stream.
    double jam; ///< From 0 for one that gets on, to 1 for one that has been blocked for a while.
    double encroachment; ///< How far it is to the left of its lane, if that is in the other lane.
    double left;         ///< Of its trip.
    double reach;        ///< How far it may go along its way.
    /// These are as in its wend_passage and its wend_mass.
    double awareness, drift, throng_time;
    wend_vec2 course, convoy_course;
    /// With a range: whether it has a spot there, the middle of its goal, and how far it is out of
    /// range.
    bool has_spot;
    wend_vec2 target;
    double range_left;
    /// In a queue: where its link starts, and when it joined.
    wend_vec2 queue_at;
    double queued_since;
} wend_body;

/// A disc's promise to keep its velocity: see coast.c. It holds all that a step then needs.
typedef struct wend_coast {
    double left, done; ///< In seconds.
    wend_vec2 at, velocity;
    const wend_mover *mover;
} wend_coast;

/// What a disc asks of the stage that runs alone.
enum {
    ASK_WAYPOINT = 1 << 0,
    ASK_FACING = 1 << 1,
    ASK_LINK = 1 << 2,
    ASK_ARRIVE = 1 << 3,
    ASK_END = 1 << 4, ///< It is at the end of a path that does not end its order.
    ASK_REJOIN = 1 << 5,
    ASK_RETURN = 1 << 6,
    ASK_NO_PATH = 1 << 7,
    ASK_FLOW = 1 << 8, ///< Its field has a way for it again.
    ASK_EMERGE = 1 << 9,
    ASK_REFUGE = 1 << 10,
    ASK_CLEAR = 1 << 11,
    ASK_RELEASE = 1 << 12,
    ASK_WAIT = 1 << 13, ///< Another has the passage ahead of it.
    ASK_SHADOW = 1 << 14,
    ASK_RESUME = 1 << 16,  ///< There is room for it within its range now.
    ASK_PARKING = 1 << 15, ///< It is ready for the next stage of that.
    ASK_DETOUR = 1 << 17,  ///< A wall alone has long held it up.
};

typedef struct wend_disc_report {
    uint32_t pusher, blocker; ///< Slots, for ASK_REFUGE, ASK_WAIT and ASK_CLEAR.
    wend_vec2 entrance;       ///< For ASK_WAIT.
    int32_t entrance_z;
    wend_pack_place place; ///< For ASK_ARRIVE.
} wend_disc_report;

/// The highest speed among some discs, in their own radii.
typedef struct wend_pace {
    double radii;
    double move, coast; ///< How far they may go: in a second, and while they coast.
} wend_pace;

enum { DISCS_A_TASK = 256 };

typedef struct wend_free {
    const wend_surface_ops *surface;
    wend_vec origin;

    // By slot.
    wend_body *bodies;
    wend_coast *coasts;
    uint32_t *asks;
    wend_disc_report *reports;
    uint32_t body_capacity, coast_capacity, ask_capacity, report_capacity;
    wend_proximity proximity;
    wend_list linked;    ///< Among floors: the discs that have landed or made a claim in this step.
    wend_crowd *shadows; ///< NULL until there is a gridlock.
    wend_pace *paces;    ///< By task.
    uint32_t pace_capacity;

    double seconds;       ///< Of the step.
    double top_speed;     ///< Of any disc in it.
    double longest_coast; ///< No disc goes further than this in it, or has promised to.
    double most_seconds;  ///< The step is no longer than this, even before its length is known.
    bool wakes_all;       ///< A disc has appeared where others may have promised to go.
    double update_end;
    uint32_t epoch; ///< Counts up now and then, for the rules that take turns.
    bool is_last_step;
} wend_free;

enum { MAX_CLEARANCES = 16 };

/// After being blocked for this many beats, a disc has the other leave its way.
#define DEMAND_BEATS 6.0
/// A disc that has got nowhere for this many cells' walk does not try its old path again.
#define REJOIN_CELLS 12.0

/// One disc's step, while it is being worked out.
typedef struct wend_encounter {
    const wend_crowd *crowd;
    wend_unit *unit;
    const wend_body *body;
    double elapsed, beats; ///< The time for which this step decides, which includes any coasting
                           ///< before it, in seconds and in its beats.
    double pace;           ///< Its speed, or less if that would take it past its aim.
    bool is_near_wall;
    wend_vec2 heading; ///< A vehicle's new one, or zero.
    wend_vec2 wish;    ///< Its preferred velocity, with its swerve and its slide along walls.
    wend_vec2 aside;   ///< What it adds to that, to step out of others' way.
    wend_vec2 spread;  ///< What gets it out of overlaps that it began with.
    double convoy, borrowed, awareness, drift, throng_time;
    wend_vec2 convoy_course;
    uint32_t source;
    bool meets_waiting;
    uint32_t pusher, blocker; ///< One more than their slots, or 0.
    double blocker_cosine;
    bool has_anchor;
    wend_pack_place place; ///< What it would have, beside its best anchor.
    /// For each neighbour, the direction away from it and how much nearer the disc may coast.
    uint32_t clearance_count;
    wend_half_plane clearances[MAX_CLEARANCES];
    wend_planes planes;
} wend_encounter;

static inline bool disc_may_resist(const wend_unit *unit) {
    return unit_is_partisan(&unit->core) || unit_is_ranged(unit);
}

static inline double body_rank(const wend_body *body) {
    return max_double(body->rank, body->borrowed);
}

/// The radius that it keeps from walls. A disc as wide as a corridor could never find its way in.
static inline double disc_wall_radius(const wend_unit *unit) {
    const wend_vec cell = unit->core.mover->map->placement.cell;
    // On a continuous map its middle stays where its mover's can be, whatever its own radius.
    if (unit->core.mover->map->ops->is_continuous)
        return unit->core.mover->rules.radius + cell.x;
    return min_double(unit->radius,
                      0.49 * unit->core.mover->rules.size * min_double(cell.x, fabs(cell.y)));
}

/// By how much a raycast overstates the room that a disc has.
static inline double disc_inset(const wend_unit *unit) {
    const wend_mover *mover = unit->core.mover;
    return mover->map->ops->is_continuous
               ? 0
               : disc_wall_radius(unit) - 0.5 * mover->body.x * cell_width(mover->map);
}

/// Whether it waits for a link's time to pass, or has a drop or a jump to itself.
static inline bool disc_has_link(const wend_disc *disc) {
    return disc->link_left > 0 || disc->leap.stage != LEAP_NONE;
}

/// The place of the point of its path that it is heading for, as far as floors go.
static inline wend_coord disc_corner_place(const wend_unit *unit) {
    return coord_at_height(unit->core.mover->map, unit->disc.corridor.corner,
                           unit->disc.corridor.corner_z);
}

/// Whether it is on the floor of that point, given that it is near as seen from above.
static inline bool disc_is_level_with_corner(const wend_unit *unit) {
    return is_level_with(unit->core.mover, unit->kinematics.coord.z, unit->disc.corridor.corner_z);
}

static inline wend_vec disc_position(const wend_map *map, const wend_free *f, wend_vec2 at) {
    return vec_plus(f->origin, surface_to_world(&map->placement, at));
}

void wend_free_move(wend_crowd *crowd, double seconds);

/// Copies a disc's position and velocity into its pose.
void wend_disc_show(const wend_crowd *crowd, wend_unit *unit);

/// Whether a ray from a disc to a point is clear, and at what cost.
wend_ray_hit wend_disc_cast(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 to);

/// The same, but it is clear only if it ends on the floor that leads there from `near`.
wend_ray_hit wend_disc_cast_to(const wend_crowd *crowd, const wend_unit *unit, wend_coord near,
                               wend_vec2 to);

/// As wend_proximity_find(), for the discs on a unit's layer and on the floor of a place.
uint32_t wend_discs_near(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                         wend_vec2 at, double reach, uint32_t *slots, uint32_t capacity);

/// Among floors: brings the place, the height and the pose of a disc up to date, after it has moved
/// for a step. It keeps the disc on its floor, whatever rounding has done.
void wend_disc_follow_floor(const wend_crowd *crowd, wend_unit *unit);

/// False while its feet are on their way up or down a step.
bool wend_disc_is_on_ground(const wend_crowd *crowd, const wend_unit *unit);

/// Sends a disc out of a wall that covers it, or off a floor that has gone.
void wend_disc_step_out(wend_crowd *crowd, wend_unit *unit, bool was_escaping);

wend_vec2 wend_corridor_point(const wend_crowd *crowd, const wend_unit *unit, int32_t point);
void wend_corridor_begin(const wend_crowd *crowd, wend_unit *unit);

/// Heads for the next point of the path.
void wend_corridor_advance(const wend_crowd *crowd, wend_unit *unit);

/// Passes the corners that the disc has come to, and keeps its aim in sight. Returns what it asks.
uint32_t wend_corridor_follow(const wend_crowd *crowd, wend_unit *unit);

enum { MAX_POLYLINE_POINTS = 48 };

/// The way that a disc has ahead of it, as a line through points.
typedef struct wend_polyline {
    wend_vec2 points[MAX_POLYLINE_POINTS];
    int32_t heights[MAX_POLYLINE_POINTS]; ///< As their places have them.
    const wend_mover *mover;
    uint32_t count;
    bool is_whole; ///< Its last point is where the disc will stop.
} wend_polyline;

/// Traces a disc's path or flow, up to any link, for at least `length` if it can.
void wend_polyline_trace(const wend_crowd *crowd, const wend_unit *unit, double length,
                         wend_polyline *lane);

/// Traces the path itself, from the point of its present leg that is nearest to the disc.
void wend_polyline_trace_path(const wend_crowd *crowd, const wend_unit *unit, double length,
                              wend_polyline *lane);

/// The point of a lane that is nearest to a position, leaving out what passes over or under the
/// height `z`. It is FAR away if all of it does. `way` may be NULL, and gets its direction there.
wend_vec2 wend_polyline_nearest(const wend_polyline *lane, wend_vec2 at, int32_t z, wend_vec2 *way);

/// Among floors, the place so far along a lane, or at its end.
wend_coord wend_polyline_place(const wend_polyline *lane, double distance);

/// Finds the point so far along a lane, and its direction there. Returns false if the lane is
/// shorter.
bool wend_polyline_point(const wend_polyline *lane, double distance, wend_vec2 *at, wend_vec2 *way);

/// Keeps up what a disc knows of masses. `decay` is the share by which its memories fade in this
/// step.
void wend_mass_remember(const wend_encounter *encounter, double decay);

/// How much width the discs abreast of one need, across a direction.
wend_side_range wend_column_measure(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 way);

/// Aims a member of a mass at its place in the column. `rate` is what the ground costs along
/// its path. Returns false if it has to follow the path itself.
bool wend_column_choose_aim(const wend_crowd *crowd, wend_unit *unit, double rate);

/// Turns a disc that is on its order's path toward its spot near the goal. Returns what it asks.
uint32_t wend_parking_steer(const wend_crowd *crowd, wend_unit *unit, wend_body *body);
void wend_parking_advance(wend_crowd *crowd, wend_unit *unit);

/// Looks for a free spot within a disc's range of its goal, if it is near that. Returns whether it
/// has one.
bool wend_surround_choose(const wend_crowd *crowd, wend_unit *unit, const wend_body *body);

/// What a disc heads for if it has such a spot, or is moving along the flank.
wend_vec2 wend_surround_aim(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body);

/// The speed from which a disc with limits can still slow down for its goal and its corners.
double wend_vehicle_pace(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body);

/// The velocity nearest to a safe one that such a disc can take in this step. It is safe too.
wend_vec2 wend_vehicle_limit(wend_encounter *encounter, wend_vec2 velocity);

/// Whether the disc in one slot stays where it is for that in another, though it is not pinned.
bool wend_disc_resists(const wend_crowd *crowd, uint32_t slot, uint32_t other);

/// Looks ahead for a passage, and for discs that come through it. Returns what the disc asks.
uint32_t wend_passage_look(const wend_encounter *encounter);

/// Turns a disc's way toward its lane of the passage ahead. Returns whether it is on the wrong
/// side.
bool wend_passage_steer(const wend_unit *unit, wend_body *body);

/// Fills in a disc's body. Returns what it asks.
uint32_t wend_disc_prepare(const wend_crowd *crowd, wend_unit *unit, wend_body *body);

/// How far a disc that rests may be from its home before it goes back.
double wend_disc_tolerance(const wend_unit *unit);

/// Moves a disc by one step. Returns what it asks.
uint32_t wend_disc_move(const wend_crowd *crowd, wend_unit *unit);

/// Brings a disc's place up to date with its position. Returns whether that may have changed.
bool wend_disc_update_place(const wend_crowd *crowd, wend_unit *unit);

void wend_disc_remember(const wend_encounter *encounter);
uint32_t wend_disc_ask_for_help(const wend_encounter *encounter);

/// How far a disc may coast.
double wend_coast_length(const wend_unit *unit, const wend_body *body);

/// Lets a disc that has chosen its velocity keep that for a while, if it safely can.
void wend_coast_begin(const wend_encounter *encounter);

void wend_coast_move(const wend_crowd *crowd, uint32_t slot);

// A disc's parts of a saved crowd, as in wend_crowd_ops.
void wend_coast_code(wend_codec *codec, wend_crowd *crowd, wend_unit *unit);
void wend_disc_code_pose(wend_codec *codec, wend_crowd *crowd, wend_unit *unit);
void wend_disc_code_work(wend_codec *codec, wend_crowd *crowd, wend_unit *unit);

/// The swerve that takes a disc past the others ahead with the least delay.
double wend_choose_swerve(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body);

/// Whether the disc in one slot has to give way to that in another.
bool wend_gives_way(const wend_crowd *crowd, uint32_t slot, uint32_t other);

/// Takes in a neighbour that is within `range`. `away` leads from it to the disc.
void wend_meet(wend_encounter *encounter, uint32_t other, wend_vec2 away, double gap, double range);

/// Whether the disc in one slot may arrive beside that in another, and so must not push it. If so,
/// `place` gets what it would have there, unless that is NULL.
bool wend_pack_is_anchor(const wend_crowd *crowd, uint32_t slot, uint32_t other,
                         wend_pack_place *place);

/// Whether a disc would rather go around to another side of the pack than take this place.
bool wend_pack_is_too_far(const wend_crowd *crowd, const wend_unit *unit, double depth);

/// Sets the way that a disc goes around its pack, if the place straight ahead is too far out.
void wend_pack_choose_orbit(const wend_crowd *crowd, wend_unit *unit, const wend_body *body);

/// Whether a disc that has taken its step should now stay where it is.
bool wend_pack_should_settle(const wend_encounter *encounter);

/// Has a disc that is being pushed along a passage leave it, if the passage is too narrow for both.
void wend_refuge_consider(wend_crowd *crowd, wend_unit *unit, wend_unit *pusher);

/// Does the same for a disc that has long been in the way of one with the right of way.
void wend_refuge_demand(wend_crowd *crowd, wend_unit *unit, wend_unit *blocker);

/// Has a disc wait beside the entrance of a passage, until another has come out of it.
void wend_refuge_wait(wend_crowd *crowd, wend_unit *unit, wend_unit *winner,
                      const wend_disc_report *report);

/// Lets a disc go on from its refuge, if the other has passed.
void wend_refuge_review(wend_crowd *crowd, wend_unit *unit);

/// Whether walls leave a disc room for no more than about two others beside it, across a direction.
bool wend_is_tight(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 way);

/// Returns NULL for a lack of memory.
wend_crowd *wend_gridlock_need_shadows(wend_crowd *crowd);

bool wend_gridlock_is_possible(const wend_unit *unit);
void wend_gridlock_join(wend_crowd *crowd, wend_unit *unit);
void wend_gridlock_leave(wend_crowd *crowd, wend_unit *unit);

/// Moves the shadows on, after a step of the discs.
void wend_gridlock_step(wend_crowd *crowd);

/// For a disc that is at the near end of a link.
void wend_disc_take_link(wend_crowd *crowd, wend_unit *unit);

/// Among floors: has a disc that is on its path join or leave the queue for a link. Returns whether
/// it should stand where it is.
bool wend_link_queue_holds(const wend_crowd *crowd, wend_unit *unit, wend_body *body);

/// Finds a disc's place in its queue.
void wend_link_queue_count(const wend_encounter *encounter);

/// What keeps a disc from some room among floors, from the least to the worst: discs that can be
/// pushed, that are taking links, or that will not move.
enum { HINDRANCE_NONE, HINDRANCE_LOOSE, HINDRANCE_BUSY, HINDRANCE_FIRM };
typedef uint32_t wend_hindrance;

/// With `wakes`, the discs near the place decide again in the next step.
wend_hindrance wend_hindrance_at(wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                                 bool wakes);

/// Has a disc that is at a drop or a jump claim it, or see whether the way is clear by now.
void wend_leap_claim(wend_crowd *crowd, wend_unit *unit, const wend_step *step, wend_coord start,
                     wend_coord end);

/// Moves a disc whose way is clear by a step. Returns whether it has landed.
bool wend_leap_go_on(wend_crowd *crowd, wend_unit *unit);

/// How far from a disc its middle may yet get, in a leap.
double wend_leap_extent(const wend_crowd *crowd, const wend_unit *unit, const wend_disc_leap *leap);

/// Keeps a disc out of the room that the one in a slot has claimed.
void wend_leap_keep_out(wend_encounter *encounter, uint32_t slot);

/// The direction in which one disc leaves another that is on the same spot.
wend_vec2 wend_way_apart(uint32_t slot, uint32_t other);

#endif
