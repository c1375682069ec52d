// The named places and the teleporters of a Quake 2 level, on either kind of map.
#include "io/solid/bsp.h"

#include "wend/floors.h"

enum { MAX_TELEPORTERS = 1024 };

static bool marks_a_place(const bsp_entity *thing) {
    static const char *const starts[] = {"info_player_", "item_", "weapon_", "ammo_", "key_"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncmp(thing->kind, starts[i], strlen(starts[i])) == 0)
            return !bsp_is_a(thing, "info_player_intermission");
    return false;
}

/// A start with a name is for those who come from another level.
static int32_t merit_as_start(const bsp_entity *thing) {
    return bsp_is_a(thing, "info_player_start") ? 2 + !thing->name[0]
                                                : bsp_is_a(thing, "info_player_deathmatch");
}

const bsp_entity *wend_bsp_start(const wend_buffer *entities) {
    const bsp_entity *start = NULL;
    const bsp_entity *thing;
    for (size_t i = 0; (thing = bsp_entity_at(entities, i)) != NULL; i++)
        if (marks_a_place(thing) && merit_as_start(thing) > (start ? merit_as_start(start) : 0))
            start = thing;
    return start;
}

/// Sets `place` to where the entity itself is.
static wend_status warn_of_no_room(const bsp_entity *thing, double scale, wend_place *place,
                                   wend_level *level, wend_error *error) {
    wend_vec at = scaled(thing->origin, scale);
    if (wend_navmesh_has_floors(level->map)) {
        *place = wend_navmesh_place(level->map, at);
    } else {
        wend_map_from_world(level->map, at, place);
        at = (wend_vec){place->x, place->y, place->z};
    }
    return wend_level_add_note(level, true, error,
                               "the mover has no room near the %s at %.10g,%.10g,%.10g",
                               thing->kind, at.x, at.y, at.z);
}

wend_status wend_bsp_add_places(const wend_buffer *entities, const bsp_locator *locator,
                                wend_level *level, wend_error *error) {
    const bsp_entity *first = wend_bsp_start(entities);
    wend_status status = WEND_OK;
    wend_place start = {0};
    const bsp_entity *thing;
    for (size_t i = 0; status == WEND_OK && (thing = bsp_entity_at(entities, i)) != NULL; i++) {
        wend_place place = {0};
        if (!marks_a_place(thing))
            continue;
        if (!locator->find(locator->context, thing, &place))
            status = warn_of_no_room(thing, locator->scale, &place, level, error);
        if (thing == first)
            start = place;
        if (status == WEND_OK)
            status = wend_level_add_place(level, thing->kind, place, error);
    }
    return status == WEND_OK && first ? wend_level_add_place(level, "start", start, error) : status;
}

static wend_status add_teleporter(const wend_buffer *entities, const bsp_locator *locator,
                                  const bsp_entity *thing, wend_level *level, wend_error *error) {
    const bsp_entity *target = wend_bsp_target(entities, thing);
    wend_place from;
    wend_place to;
    if (!target || !locator->find(locator->context, thing, &from) ||
        !locator->find(locator->context, target, &to))
        return wend_level_add_note(
            level, true, error, "the teleporter to '%s' is left out: %s", thing->target,
            target ? "the mover has no room at one of its ends" : "no entity has that name");
    wend_link_options link = {.one_way = true};
    const wend_status status =
        wend_kinds_use(&level->kinds, bsp_is_for_deathmatch(thing) ? "dm_teleporter" : "teleporter",
                       &link.kind, error);
    if (status != WEND_OK)
        return status;
    if (bsp_is_for_deathmatch(thing))
        wend_mover_set_kind_cost(wend_map_default_mover(level->map), link.kind, WEND_IMPASSABLE);
    const double cost = wend_navmesh_has_floors(level->map) ? locator->scale : 1;
    return wend_level_check(level, wend_link_add(level->map, from, to, cost, &link, NULL), error);
}

static wend_status add_teleporters(const wend_buffer *entities, const bsp_locator *locator,
                                   bool for_deathmatch, wend_level *level, wend_error *error) {
    wend_status status = WEND_OK;
    int32_t count = 0;
    const bsp_entity *thing;
    for (size_t i = 0; status == WEND_OK && (thing = bsp_entity_at(entities, i)) != NULL; i++) {
        if (!bsp_is_a(thing, "misc_teleporter|trigger_teleport"))
            continue;
        if (++count > MAX_TELEPORTERS)
            return wend_io_fail(error, WEND_ERROR_LIMIT, "there are more than %d teleporters",
                                MAX_TELEPORTERS);
        if (bsp_is_for_deathmatch(thing) == for_deathmatch)
            status = add_teleporter(entities, locator, thing, level, error);
    }
    return status;
}

wend_status wend_bsp_add_teleporters(const wend_buffer *entities, const bsp_locator *locator,
                                     wend_level *level, wend_error *error) {
    // Disabling a kind while the map has no links avoids recomputing the regions.
    const wend_status status = add_teleporters(entities, locator, true, level, error);
    return status == WEND_OK ? add_teleporters(entities, locator, false, level, error) : status;
}
