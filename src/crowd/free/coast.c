// Most discs have nothing to decide in most steps. One that nothing disturbs promises to keep its
// velocity for a short way, and skips its stages until that is done. It makes the promise only if
// the whole way is clear, and its neighbours then keep clear of it. Stopping early is always safe.
#include "crowd/crowd.h"
#include "crowd/save/save.h"

/// A disc coasts for at most this share of its radius, and half a cell.
#define COAST_RADII 0.75
/// It does not coast while its swerve, or what others ask of it, is further off than this.
#define STEADY 0.6

double wend_coast_length(const wend_unit *unit, const wend_body *body) {
    return min_double(COAST_RADII * body->radius, unit_cell(unit) / 2);
}

static bool is_undisturbed(const wend_encounter *e) {
    const wend_disc *disc = &e->unit->disc;
    const wend_body *body = e->body;
    const wend_vec2 off = vec2_minus(disc->velocity, e->wish);
    if (e->is_near_wall || !wend_disc_is_on_ground(e->crowd, e->unit) || e->pusher ||
        e->has_anchor || body->quarry || body->is_yielding || body->has_shadow ||
        body->is_queueing || e->unit->is_driven || disc->surround.has_spot ||
        (e->unit->has_limits &&
         (vec2_dot(off, off) > 1e-4 * body->speed * body->speed ||
          (!vec2_is_zero(body->way) &&
           body->left < body->speed * body->speed / max_double(e->unit->acceleration, 1e-30) &&
           e->unit->acceleration > 0))) ||
        disc->blocked > 0 || e->borrowed > 0 || fabs(disc->swerve - disc->swerve_goal) > STEADY ||
        vec2_dot(off, off) > STEADY * STEADY * body->speed * body->speed)
        return false;
    if (vec2_is_zero(body->way))
        return vec2_is_zero(disc->velocity) && vec2_is_zero(disc->intent) &&
               !unit_is_travelling(e->unit);
    return !unit_is_ranged(e->unit) &&
           min_double(body->reach, body->left - e->unit->arrival_radius) >
               unit_cell(e->unit) + body->radius;
}

void wend_coast_begin(const wend_encounter *e) {
    wend_disc *disc = &e->unit->disc;
    if (!is_undisturbed(e) || e->clearance_count > MAX_CLEARANCES)
        return;
    double seconds = wend_coast_length(e->unit, e->body) / e->body->speed;
    for (const wend_half_plane *room = e->clearances; room < e->clearances + e->clearance_count;
         room++) {
        const double closing = -vec2_dot(room->normal, disc->velocity);
        if (closing > 0 && closing * seconds > room->least)
            seconds = room->least / closing;
    }
    e->crowd->free.coasts[e->body - e->crowd->free.bodies] =
        (wend_coast){.left = max_double(seconds - e->crowd->free.seconds, 0),
                     .at = vec2_plus(disc->at, disc->velocity, e->crowd->free.seconds),
                     .velocity = disc->velocity,
                     .mover = e->unit->core.mover};
}

void wend_coast_move(const wend_crowd *crowd, uint32_t slot) {
    const wend_free *f = &crowd->free;
    wend_coast *coast = &f->coasts[slot];
    wend_unit *unit = crowd_unit(crowd, slot);
    coast->left -= f->seconds;
    coast->done += f->seconds;
    if (vec2_is_zero(coast->velocity))
        return;
    unit->disc.at = coast->at = vec2_plus(coast->at, coast->velocity, f->seconds);
    unit->kinematics.position = disc_position(crowd->map, f, coast->at);
    if ((crowd->map->ops->is_continuous ||
         !coord_equals(f->surface->place_at(coast->mover, unit->kinematics.coord, coast->at),
                       unit->kinematics.coord)) &&
        wend_disc_update_place(crowd, unit) &&
        unit->core.speed * wend_speed_at(coast->mover, unit->kinematics.coord) !=
            f->bodies[slot].speed)
        coast->left = 0;
    coast->at = unit->disc.at;
}

void wend_coast_code(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    wend_free *f = &crowd->free;
    wend_coast *coast = &f->coasts[unit->slot];
    CODE_DOUBLES(codec, 0, FAR, &coast->left, &coast->done);
    if (coast->left == 0 || codec->status != WEND_OK)
        return;
    if (codec->in)
        *coast = (wend_coast){coast->left, coast->done, unit->disc.at, unit->disc.velocity,
                              unit->core.mover};
    wend_body *body = &f->bodies[unit->slot];
    if (codec->in)
        *body = (wend_body){.radius = unit->radius,
                            .group = unit->group,
                            .is_immovable = unit->immovable,
                            .may_resist = disc_may_resist(unit),
                            .layer = unit->core.layer};
    CODE_DOUBLES(codec, -2, 2, &body->way.x, &body->way.y, &body->course.x, &body->course.y,
                 &body->convoy_course.x, &body->convoy_course.y, &body->awareness, &body->drift,
                 &body->jam, &body->pace_share);
    CODE_DOUBLES(codec, -FAR, FAR, &body->intent.x, &body->intent.y, &body->encroachment,
                 &body->throng_time, &body->reach);
    CODE_DOUBLES(codec, 0, 4 * FAR, &body->left);
    CODE_DOUBLES(codec, -1, 2 * RANK_IMMOVABLE, &body->rank, &body->borrowed, &body->seniority);
    wend_code_double(codec, &body->speed, unit->core.speed / WEND_MAX_COST / 2,
                     unit->core.speed / WEND_MIN_COST * 2);
    if (codec->in)
        body->beat = body->radius / body->speed;
    wend_code_u32(codec, &body->source);
    wend_code_own_coord(codec, crowd->map, &body->coord);
    CODE_BOOLS(codec, &body->is_blocked, &body->is_in_stream, &body->is_in_mass, &body->is_stalled,
               &body->is_on_order, &body->has_destination);
    codec_check(codec, (!body->is_on_order || unit->group != NO_GROUP) &&
                           coast->left * vec2_length(unit->disc.velocity) <= unit->radius);
}
