// The entities of a Quake 2 level: the walls among them, the places that they mark, and the
// teleporters. Doors and switches are taken to be open, and the game to be for one player.
#include "io/solid/bsp.h"

enum { MAX_ENTITIES = 16384, MAX_TELEPORTERS = 1024, NAME_SIZE = 64 };

/// Spawn flags: of a wall that waits for a trigger, and of what is in no game for one player.
enum { WALL_WAITS = 0x3, WALL_STARTS_ON = 0x4, ONLY_IN_DEATHMATCH = 0x700 };

typedef struct entity {
    char kind[NAME_SIZE], name[NAME_SIZE], target[NAME_SIZE], victim[NAME_SIZE];
    wend_vec origin;
    int32_t model, flags; ///< The model is 0 if it has none of its own.
} entity;

static const entity *entity_at(const wend_buffer *entities, size_t index) {
    return index < entities->size / sizeof(entity)
               ? (const entity *)(const void *)entities->bytes + index
               : NULL;
}

static bool is_a(const entity *thing, const char *kinds) {
    return wend_text_choice(thing->kind, kinds) >= 0;
}

static bool is_for_deathmatch(const entity *thing) {
    return (thing->flags & ONLY_IN_DEATHMATCH) == ONLY_IN_DEATHMATCH;
}

// Reading -----------------------------------------------------------------------------------------

typedef struct scanner {
    const uint8_t *at, *end;
} scanner;

enum { TOKEN_END = 0, TOKEN_WORD = 'w' };

/// Returns one of those, or a brace. A word that is too long is cut short.
static int next_token(scanner *from, char word[NAME_SIZE]) {
    for (bool comment = false; from->at < from->end && *from->at; from->at++) {
        comment = *from->at != '\n' &&
                  (comment || (from->end - from->at > 1 && memcmp(from->at, "//", 2) == 0));
        if (!comment && *from->at > ' ')
            break;
    }
    if (from->at == from->end || !*from->at)
        return TOKEN_END;
    if (*from->at == '{' || *from->at == '}')
        return *from->at++;
    const bool quoted = *from->at == '"';
    size_t length = 0;
    for (from->at += quoted; from->at < from->end && (quoted ? *from->at != '"' : *from->at > ' ');
         from->at++)
        if (length < NAME_SIZE - 1)
            word[length++] = (char)(*from->at < ' ' || *from->at > '~' ? '?' : *from->at);
    word[length] = '\0';
    from->at += quoted && from->at < from->end;
    return TOKEN_WORD;
}

/// Returns false if the value is invalid.
static bool take_field(const bsp_file *file, entity *thing, const char *key,
                       const char value[NAME_SIZE]) {
    const char *at = wend_text_skip_blanks(value);
    char *const names[] = {thing->kind, thing->name, thing->target, thing->victim};
    const int32_t field = wend_text_choice(key, "classname|targetname|target|killtarget");
    if (field >= 0)
        snprintf(names[field], NAME_SIZE, "%s", value);
    if (wend_text_same_name(key, "origin") && *at)
        return wend_text_number(&at, &thing->origin.x) && wend_text_number(&at, &thing->origin.y) &&
               wend_text_number(&at, &thing->origin.z);
    if (wend_text_same_name(key, "model") && *at++ == '*')
        return wend_text_integer(&at, &thing->model) && thing->model >= 0 &&
               (size_t)thing->model < file->models.count;
    double flags = 0;
    if (wend_text_same_name(key, "spawnflags") && wend_text_number(&at, &flags))
        thing->flags = (int32_t)fmod(fabs(flags), 0x10000);
    return true;
}

wend_status wend_bsp_read_entities(const bsp_file *file, wend_buffer *entities, wend_error *error) {
    scanner from = {file->entities.bytes, file->entities.bytes + file->entities.count};
    char key[NAME_SIZE] = "";
    char value[NAME_SIZE] = "";
    wend_status status = WEND_OK;
    for (int token, count = 0; status == WEND_OK && (token = next_token(&from, key)); count++) {
        entity thing = {0};
        bool good = token == '{';
        while (good && (token = next_token(&from, key)) != '}') {
            good = token == TOKEN_WORD && next_token(&from, value) == TOKEN_WORD;
            if (good && !take_field(file, &thing, key, value))
                return wend_io_fail(error, WEND_ERROR_FORMAT, "entity %d cannot have the %s '%s'",
                                    count, key, value);
        }
        if (!good)
            return wend_io_fail(error, WEND_ERROR_FORMAT,
                                "entity %d is not a list of keys and values in braces", count);
        if (count == MAX_ENTITIES)
            return wend_io_fail(error, WEND_ERROR_LIMIT, "there are more than %d entities",
                                MAX_ENTITIES);
        status = wend_buffer_append(entities, &thing, sizeof thing, error);
    }
    return status;
}

// Walls -------------------------------------------------------------------------------------------

static bool is_standing_wall(const entity *thing) {
    if (is_for_deathmatch(thing))
        return false;
    // Some compilers leave the editor's groups and details as models of their own.
    return is_a(thing, "func_conveyor|func_button|func_group|func_detail|func_detail_wall|"
                       "func_detail_fence") ||
           (is_a(thing, "func_wall") &&
            (!(thing->flags & WALL_WAITS) || thing->flags & WALL_STARTS_ON));
}

static bool is_removed_in_play(const wend_buffer *entities, const entity *thing) {
    const entity *other;
    for (size_t i = 0; thing->name[0] && (other = entity_at(entities, i)) != NULL; i++)
        if (other->victim[0] && wend_text_same_name(other->victim, thing->name))
            return true;
    return false;
}

wend_status wend_bsp_find_parts(const wend_buffer *entities, bsp_part *parts, wend_level *level,
                                wend_error *error) {
    int32_t doors = 0;
    int32_t lifts = 0;
    int32_t others = 0;
    const entity *thing;
    parts[0].present = true;
    for (size_t i = 0; (thing = entity_at(entities, i)) != NULL; i++) {
        if (thing->model == 0)
            continue;
        const bool opens =
            is_a(thing, "func_door|func_door_rotating|func_door_secret|func_explosive") ||
            (is_standing_wall(thing) && is_removed_in_play(entities, thing));
        if (opens)
            doors++;
        else if (is_standing_wall(thing) || is_a(thing, "func_water"))
            parts[thing->model] = (bsp_part){true, thing->origin};
        else if (is_a(thing, "func_plat|func_plat2|func_train|trigger_push"))
            lifts++;
        else
            others += strncmp(thing->kind, "trigger_", 8) != 0 && !is_a(thing, "func_areaportal");
    }
    wend_status status = WEND_OK;
    if (doors + others > 0)
        status = wend_level_add_note(
            level, false, error,
            "doors and walls that can be removed are taken as open: %d; other brush "
            "entities that are left out: %d",
            doors, others);
    if (status == WEND_OK && lifts > 0)
        status = wend_level_add_note(level, true, error,
                                     "lifts, trains and jump pads are not modelled: %d", lifts);
    return status;
}

// Places ------------------------------------------------------------------------------------------

/// Finds an open place for the default mover that touches a point of the file, or the ground below
/// it.
static bool find_footing(const bsp_file *file, const wend_map *map, wend_vec cell, wend_vec point,
                         wend_place *place) {
    // A player's middle is 24 over its feet and an item's 15. Each reaches about 16 to a side.
    const double reach = fmax(48 * file->scale, 1.5 * fmax(cell.x, fmax(cell.y, cell.z)));
    const wend_mover *mover = wend_map_default_mover(map);
    point = scaled(point, file->scale);
    if (wend_mover_snap(mover, (wend_vec){point.x, point.y, point.z - 16 * file->scale}, reach,
                        place) == WEND_OK)
        return true;
    wend_place ground;
    if (wend_map_from_world(map, point, &ground) != WEND_OK)
        return false;
    for (; wend_map_terrain(map, ground) == WEND_FLOOR; ground.z--)
        point.z = wend_map_to_world(map, ground).z;
    return wend_mover_snap(mover, point, reach, place) == WEND_OK;
}

static bool marks_a_place(const entity *thing) {
    static const char *const starts[] = {"info_player_", "item_", "weapon_", "ammo_", "key_"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncmp(thing->kind, starts[i], strlen(starts[i])) == 0)
            return !is_a(thing, "info_player_intermission");
    return false;
}

/// A start with a name is for those who come from another level.
static int32_t merit_as_start(const entity *thing) {
    return is_a(thing, "info_player_start") ? 2 + !thing->name[0]
                                            : is_a(thing, "info_player_deathmatch");
}

static wend_status add_places(const bsp_file *file, const wend_buffer *entities, wend_vec cell,
                              wend_level *level, wend_error *error) {
    wend_status status = WEND_OK;
    wend_place start = {0};
    int32_t best = 0;
    const entity *thing;
    for (size_t i = 0; status == WEND_OK && (thing = entity_at(entities, i)) != NULL; i++) {
        wend_place place = {0};
        if (!marks_a_place(thing))
            continue;
        if (!find_footing(file, level->map, cell, thing->origin, &place)) {
            wend_map_from_world(level->map, scaled(thing->origin, file->scale), &place);
            status = wend_level_add_note(level, true, error,
                                         "the mover has no room near the %s at %d,%d,%d",
                                         thing->kind, place.x, place.y, place.z);
        }
        if (merit_as_start(thing) > best) {
            best = merit_as_start(thing);
            start = place;
        }
        if (status == WEND_OK)
            status = wend_level_add_place(level, thing->kind, place, error);
    }
    return status == WEND_OK && best ? wend_level_add_place(level, "start", start, error) : status;
}

// Teleporters -------------------------------------------------------------------------------------

/// A pad is entered at its origin, and a trigger at the middle of its foot, or else of its whole.
static bool find_entrance(const bsp_file *file, const wend_map *map, wend_vec cell,
                          const entity *thing, wend_place *place) {
    if (thing->model == 0)
        return find_footing(file, map, cell, thing->origin, place);
    const wend_vec min = little_vec(bsp_record(&file->models, (size_t)thing->model));
    const wend_vec max = little_vec(bsp_record(&file->models, (size_t)thing->model) + MODEL_MAX);
    const wend_vec middle = {thing->origin.x + (min.x + max.x) / 2,
                             thing->origin.y + (min.y + max.y) / 2,
                             thing->origin.z + (min.z + max.z) / 2};
    return find_footing(file, map, cell,
                        (wend_vec){middle.x, middle.y, thing->origin.z + min.z + 16}, place) ||
           find_footing(file, map, cell, middle, place);
}

static wend_status add_teleporter(const bsp_file *file, const wend_buffer *entities, wend_vec cell,
                                  const entity *thing, wend_level *level, wend_error *error) {
    const entity *target = NULL;
    for (size_t i = 0; thing->target[0] && (target = entity_at(entities, i)) != NULL; i++)
        if (wend_text_same_name(target->name, thing->target))
            break;
    wend_place from;
    wend_place to;
    if (!target || !find_entrance(file, level->map, cell, thing, &from) ||
        !find_footing(file, level->map, cell, target->origin, &to))
        return wend_level_add_note(
            level, true, error, "the teleporter to '%s' is left out: %s", thing->target,
            target ? "the mover has no room at one of its ends" : "no entity has that name");
    wend_link_options link = {.one_way = true};
    const wend_status status =
        wend_kinds_use(&level->kinds, is_for_deathmatch(thing) ? "dm_teleporter" : "teleporter",
                       &link.kind, error);
    if (status != WEND_OK)
        return status;
    if (is_for_deathmatch(thing))
        wend_mover_set_kind_cost(wend_map_default_mover(level->map), link.kind, WEND_IMPASSABLE);
    return wend_level_check(level, wend_link_add(level->map, from, to, 1, &link, NULL), error);
}

static wend_status add_teleporters(const bsp_file *file, const wend_buffer *entities, wend_vec cell,
                                   bool for_deathmatch, wend_level *level, wend_error *error) {
    wend_status status = WEND_OK;
    int32_t count = 0;
    const entity *thing;
    for (size_t i = 0; status == WEND_OK && (thing = entity_at(entities, i)) != NULL; i++) {
        if (!is_a(thing, "misc_teleporter|trigger_teleport"))
            continue;
        if (++count > MAX_TELEPORTERS)
            return wend_io_fail(error, WEND_ERROR_LIMIT, "there are more than %d teleporters",
                                MAX_TELEPORTERS);
        if (is_for_deathmatch(thing) == for_deathmatch)
            status = add_teleporter(file, entities, cell, thing, level, error);
    }
    return status;
}

wend_status wend_bsp_add_places(const bsp_file *file, const wend_buffer *entities,
                                const wend_frame *frame, wend_level *level, wend_error *error) {
    // Snapping needs a map that is finished.
    wend_legend_apply(&level->legend, 0, level->map);
    wend_map_end_edit(level->map);
    wend_status status = add_places(file, entities, frame->cell_size, level, error);
    // Disabling a kind while the map has no links avoids recomputing the regions.
    if (status == WEND_OK)
        status = add_teleporters(file, entities, frame->cell_size, true, level, error);
    if (status == WEND_OK)
        status = add_teleporters(file, entities, frame->cell_size, false, level, error);
    wend_map_begin_edit(level->map);
    return status;
}
