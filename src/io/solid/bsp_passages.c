// Links for swimming, crouching, narrow ledges and long falls in a Quake 2 level. From each site a
// body rises to some height, goes straight out for as long as something holds it up, and comes down
// on the first ground that it can. The mesh has the bottom of each pool.
#include "io/solid/bsp_scene.h"

/// A player swims if the liquid is over its waist, and leaps out onto a bank of at most BANK.
enum { WAIST = 23, BANK = 20 };

enum { STRIDE = 8, LONGEST = 1024, DEEPEST = 8192, SWIM_RISE = 32 };

/// How far apart the links along an edge are.
enum { SWIM_SPACING = 192, CROUCH_SPACING = 96, FALL_SPACING = 384 };

static bool is_swimmable(uint32_t liquids) {
    return liquids && !(liquids & CONTENTS_LAVA);
}

/// The liquids that hold a body up at a height, or from which it can leap to that.
static uint32_t liquids_under(bsp_scene *scene, wend_vec feet) {
    return wend_bsp_liquid_at(scene, raised(feet, WAIST)) |
           wend_bsp_liquid_at(scene, raised(feet, -BANK));
}

/// Returns the liquids that a body swims up through, or 0 if it cannot get that high.
static uint32_t swim_up(bsp_scene *scene, wend_vec feet, double top) {
    uint32_t all = wend_bsp_liquid_at(scene, raised(feet, WAIST));
    for (int32_t down = BANK; is_swimmable(all) && top - down > feet.z + WAIST; down += SWIM_RISE) {
        const uint32_t liquids = wend_bsp_liquid_at(scene, at_height(feet, top - down));
        all = liquids ? all | liquids : 0;
    }
    return is_swimmable(all) ? all : 0;
}

/// Finds the ground under a point that is off the site's own, if the body can come down on it.
static bool come_down(bsp_scene *scene, const bsp_site *site, bsp_body body, wend_vec over,
                      double depth, wend_vec *ground) {
    if (!wend_bsp_land(scene, over, depth, ground) || wend_bsp_walks_to(scene, site->at, *ground))
        return false;
    const wend_vec choices[2] = {wend_bsp_make_room(scene, *ground), *ground};
    for (uint32_t i = 0; i < 2; i++) {
        const wend_vec top = at_height(choices[i], over.z);
        if (choices[i].z <= over.z + scene->step &&
            scene_is_clear(scene, body, at_height(site->at, over.z), top) &&
            scene_is_clear(scene, body, top, choices[i])) {
            *ground = choices[i];
            return true;
        }
    }
    return false;
}

/// How far out from a site a body gets at a height.
static double free_run(bsp_scene *scene, const bsp_site *site, bsp_body body, double z,
                       double most) {
    const wend_vec start = at_height(site->at, z);
    return most *
           wend_bsp_sweep(scene, body, start, moved(start, site->outward, most), CONTENTS_BLOCKING)
               .share;
}

/// Goes out at one height, and returns whether it came down anywhere. `liquids` are those that the
/// body has risen through.
static bool swim_out(bsp_scene *scene, const bsp_site *site, double z, uint32_t liquids) {
    const bsp_body body = scene_walker(scene);
    const double run = free_run(scene, site, body, z, LONGEST);
    double dry = 0;
    for (int32_t out = STRIDE; out <= run && dry <= 4 * scene->radius; out += STRIDE) {
        const wend_vec over = moved(at_height(site->at, z), site->outward, out);
        const uint32_t here = liquids_under(scene, over);
        if (here & CONTENTS_LAVA)
            return false;
        liquids |= here;
        dry = here ? 0 : dry + STRIDE;
        wend_vec ground;
        if (out < scene->radius || !come_down(scene, site, body, over, DEEPEST, &ground))
            continue;
        // Deep water breaks any fall.
        const uint32_t pool = swim_up(scene, ground, ground.z);
        const uint32_t all = liquids | pool;
        if (!all || (!pool && z - ground.z > fmax(scene->drop, scene->step)))
            return false;
        const bool returns = z - ground.z <= scene->step || swim_up(scene, ground, z);
        // A drop does as well as a dive that cannot be swum back.
        if (returns || liquids || z - ground.z > scene->drop)
            wend_bsp_offer_link(
                scene,
                (bsp_link){site->at, ground, all & CONTENTS_SLIME ? "slime" : "water", !returns},
                SWIM_SPACING);
        return true;
    }
    return false;
}

static void swim_from(bsp_scene *scene, const bsp_site *edge) {
    const bsp_site *site = &(bsp_site){wend_bsp_make_room(scene, edge->at), edge->outward};
    const wend_vec beyond = moved(site->at, site->outward, 3 * scene->radius);
    const wend_extent around = {raised(beyond, -DEEPEST), raised(beyond, WAIST)};
    if (!wend_bsp_next_solid(scene, extent_grown(around, 3 * scene->radius),
                             CONTENTS_WATER | CONTENTS_SLIME, &(uint32_t){0}) ||
        swim_out(scene, site, site->at.z, 0))
        return;
    for (int32_t rise = SWIM_RISE; rise < DEEPEST; rise += SWIM_RISE) {
        const wend_vec top = raised(site->at, rise);
        const uint32_t liquids = swim_up(scene, site->at, top.z);
        if (!liquids || !scene_is_clear(scene, scene_walker(scene), site->at, top) ||
            swim_out(scene, site, top.z, liquids))
            return;
    }
}

/// Crawls out at one height, and returns whether it came down anywhere.
static bool crouch_out(bsp_scene *scene, const bsp_site *site, double z) {
    const bsp_body body = {scene->radius, 0.5, scene->height / 2};
    const double near = 3 * scene->radius;
    if (free_run(scene, site, body, z, near) < near ||
        !scene_is_clear(scene, (bsp_body){scene->radius, scene->step, body.top}, site->at,
                        at_height(site->at, z)))
        return false;
    const double upright =
        free_run(scene, site, (bsp_body){body.radius, 0.5, scene->height}, z, near);
    const double run = upright < near ? free_run(scene, site, body, z, LONGEST) : 0;
    for (int32_t out = (int32_t)fmax(upright, 0) + 2 * STRIDE; out <= run; out += STRIDE) {
        const wend_vec over = moved(at_height(site->at, z), site->outward, out);
        const bool is_held = !scene_is_clear(scene, body, over, raised(over, -scene->step));
        wend_vec ground;
        if (wend_bsp_liquid_at(scene, raised(over, 1)) & CONTENTS_LAVA)
            return false;
        if (scene_is_clear(scene, scene_walker(scene), over, over) &&
            come_down(scene, site, body, over, is_held ? scene->step : scene->drop, &ground)) {
            const bool returns =
                z - ground.z <= fmax(scene->step, scene->jump_height - scene->step);
            wend_bsp_offer_link(scene, (bsp_link){site->at, ground, "crouch", !returns},
                                CROUCH_SPACING);
            return true;
        }
        if (!is_held && !swim_up(scene, over, z))
            return false;
    }
    return false;
}

/// The player's box stands on anything under any part of it, so it goes where the mesh does not.
static bool is_held_up(bsp_scene *scene, wend_vec feet) {
    const bsp_hit hit =
        wend_bsp_sweep(scene, (bsp_body){scene->radius, 0, 1}, raised(feet, scene->step),
                       raised(feet, -scene->step), CONTENTS_BLOCKING);
    return hit.share < 1 && hit.normal.z >= PLAYER_GROUND;
}

/// Walks out upright, along a ledge or a beam or through a tight gap, or else off the edge.
static void walk_out(bsp_scene *scene, const bsp_site *site) {
    const bsp_body body = scene_walker(scene);
    const double run = free_run(scene, site, body, site->at.z, LONGEST);
    for (int32_t out = 4 * STRIDE; out <= run; out += STRIDE) {
        const wend_vec over = moved(site->at, site->outward, out);
        const bool is_held = is_held_up(scene, over);
        wend_vec ground;
        if (wend_bsp_liquid_at(scene, raised(over, 1)))
            return;
        if (!come_down(scene, site, body, over,
                       is_held ? scene->step : fmax(scene->fall, scene->drop), &ground)) {
            if (is_held)
                continue;
            return;
        }
        const double fall = over.z - ground.z;
        if (fall <= scene->step)
            wend_bsp_offer_last_resort(scene, (bsp_link){site->at, ground, "ledge", false},
                                       CROUCH_SPACING);
        else if (fall > scene->drop && fall <= scene->fall && !swim_up(scene, ground, ground.z))
            wend_bsp_offer_last_resort(scene, (bsp_link){site->at, ground, "fall", true},
                                       FALL_SPACING);
        return;
    }
}

static void squeeze_from(bsp_scene *scene, const bsp_site *site) {
    const double highest = fmin(fmax(scene->step, scene->jump_height - scene->step), LONGEST);
    walk_out(scene, site);
    for (int32_t rise = 0; rise <= highest; rise += STRIDE)
        if (crouch_out(scene, site, site->at.z + rise))
            break;
}

void wend_bsp_link_passages(bsp_scene *scene) {
    const bsp_site *sites = (const void *)scene->sites.bytes;
    for (size_t i = 0; i < scene->sites.size / sizeof *sites && scene->status == WEND_OK; i++) {
        swim_from(scene, &sites[i]);
        squeeze_from(scene, &sites[i]);
        // An edge bulges toward a narrow way out, and most of those run along an axis.
        for (int32_t way = 0; way < 8; way += 2) {
            const double agreement = dot_of(compass_way(way), sites[i].outward);
            if (agreement > 0.7 && agreement < 1 - 1e-6)
                squeeze_from(scene, &(bsp_site){sites[i].at, compass_way(way)});
        }
    }
}
