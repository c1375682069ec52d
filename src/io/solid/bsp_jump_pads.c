// Links for the jump pads and wind tunnels of a Quake 2 level. A trigger_push sets the velocity of
// a body that touches it, so each flight is simulated: once as it comes, and then with the little
// steering that a player has in the air.
#include "io/solid/bsp_scene.h"

/// A pad's `speed` is a tenth of the velocity that it gives.
enum { USUAL_SPEED = 1000, SPEED_FACTOR = 10, FASTEST = 4096 };

enum { MAX_PADS = 256, TICKS_A_SECOND = 40, LONGEST_FLIGHT = 20 * TICKS_A_SECOND };

/// A body that goes up faster leaves the ground.
enum { LIFT_OFF = 180 };

typedef struct jump_pad {
    wend_extent feet; ///< Where a body touches it.
    wend_vec velocity;
} jump_pad;

typedef struct flight {
    bsp_scene *scene;
    const jump_pad *pads;
    size_t pad_count;
    wend_vec at, velocity;
} flight;

/// Returns whether any pad pushes the body.
static bool take_push(flight *body) {
    bool is_pushed = false;
    scene_spend(body->scene, (double)body->pad_count);
    for (size_t i = 0; i < body->pad_count; i++)
        if (extents_meet(body->pads[i].feet, (wend_extent){body->at, body->at})) {
            body->velocity = body->pads[i].velocity;
            is_pushed = true;
        }
    return is_pushed;
}

/// Moves for one tick, and slides along what it meets. Returns whether it has met ground.
static bool glide(flight *body) {
    const bsp_body shape = {body->scene->radius, 0, body->scene->height};
    bool is_grounded = false;
    double time = 1.0 / TICKS_A_SECOND;
    for (uint32_t bumps = 0; bumps < 4 && time > 0; bumps++) {
        const wend_vec end = moved(body->at, body->velocity, time);
        const bsp_hit hit = wend_bsp_sweep(body->scene, shape, body->at, end, CONTENTS_BLOCKING);
        if (hit.share < 0)
            return true;
        body->at = moved(moved(body->at, body->velocity, time * hit.share), hit.normal, 0.01);
        body->velocity = moved(body->velocity, hit.normal, -dot_of(body->velocity, hit.normal));
        is_grounded |= hit.normal.z >= PLAYER_GROUND && body->velocity.z <= LIFT_OFF;
        time *= 1 - hit.share;
    }
    return is_grounded;
}

/// It steers toward `steer` whenever it rises more slowly than `below`. Returns whether it lands.
static bool fly(flight *body, wend_vec steer, double below) {
    for (uint32_t tick = 0; tick < LONGEST_FLIGHT; tick++) {
        const bool is_pushed = take_push(body);
        if (!is_pushed && body->velocity.z < below && dot_of(body->velocity, steer) < PLAYER_SPEED)
            body->velocity = moved(body->velocity, steer, (double)PLAYER_SPEED / TICKS_A_SECOND);
        body->velocity.z -= (double)BSP_GRAVITY / TICKS_A_SECOND;
        if (wend_bsp_liquid_at(body->scene, body->at) & CONTENTS_LAVA)
            return false;
        if (glide(body) && !is_pushed)
            return true;
    }
    return false;
}

/// The body may have landed with only its side on a ledge.
static bool find_landing(const flight *body, wend_vec *found) {
    bsp_scene *scene = body->scene;
    if (!wend_bsp_snap(scene, body->at, 2 * scene->radius, found))
        return false;
    const double top = fmax(body->at.z, found->z);
    if (fabs(found->z - body->at.z) > scene->step + scene->radius ||
        !scene_is_clear(scene, (bsp_body){1, scene->step, scene->height}, at_height(body->at, top),
                        at_height(*found, top)))
        return false;
    *found = wend_bsp_make_room(scene, *found);
    return true;
}

static void link_pad(flight start, const jump_pad *pad) {
    bsp_scene *scene = start.scene;
    const wend_vec foot = at_height(extent_middle(pad->feet), pad->feet.min.z + scene->height);
    wend_vec ground;
    // Its foot may be sunk in the floor.
    if (!wend_bsp_land(scene, foot, scene->height + scene->jump_height, &ground) &&
        !wend_bsp_snap(scene, foot, 2 * scene->height, &ground))
        return;
    start.at = extent_nearest(pad->feet, raised(ground, 1));
    if (flat_distance(start.at, ground) > scene->radius ||
        start.at.z - ground.z > fmax(scene->jump_height - scene->step, 0) + 1)
        return;
    // On a slope, a body rests on its rim.
    if (!scene_is_clear(scene, (bsp_body){scene->radius, 0, scene->height}, start.at, start.at))
        start.at.z += scene->radius;
    wend_vec unsteered = ground;
    for (int32_t i = 0; i <= 16; i++) {
        flight body = start;
        wend_vec end;
        if (!fly(&body, i ? compass_way(i) : (wend_vec){0}, i > 8 ? FASTEST : PLAYER_SPEED) ||
            !find_landing(&body, &end))
            continue;
        // Steering is for the ledges round the top of the flight.
        if (i > 0 && (end.z < ground.z + scene->step || end.z < unsteered.z - scene->step))
            continue;
        unsteered = i == 0 ? end : unsteered;
        wend_bsp_offer_link(scene, (bsp_link){ground, end, "jump_pad", true}, HUGE_VAL);
    }
}

void wend_bsp_link_jump_pads(bsp_scene *scene) {
    jump_pad pads[MAX_PADS];
    size_t count = 0;
    const bsp_entity *thing;
    for (size_t i = 0; (thing = bsp_entity_at(scene->entities, i)) != NULL; i++) {
        if (!thing->model || !bsp_is_a(thing, "trigger_push") || bsp_is_for_deathmatch(thing))
            continue;
        if (count == MAX_PADS) {
            if (scene->status == WEND_OK)
                scene->status = wend_io_fail(scene->error, WEND_ERROR_LIMIT,
                                             "there are more than %d jump pads", MAX_PADS);
            return;
        }
        wend_extent feet = bsp_entity_box(scene->file, thing);
        feet.min = moved(feet.min, (wend_vec){scene->radius, scene->radius, scene->height}, -1);
        feet.max = moved(feet.max, (wend_vec){scene->radius, scene->radius, 1}, 1);
        const double speed = SPEED_FACTOR * (thing->speed != 0 ? thing->speed : USUAL_SPEED);
        // A trigger with no angles has no direction.
        if (length_of(thing->angles) > 0)
            pads[count++] = (jump_pad){
                feet, scaled(wend_bsp_heading(thing), fmax(fmin(speed, FASTEST), -FASTEST))};
    }
    for (size_t i = 0; i < count; i++)
        link_pad((flight){.scene = scene, .pads = pads, .pad_count = count}, &pads[i]);
}
