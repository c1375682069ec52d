// Reads the entities of a Quake 2 level, and tells what their models are to a player. The game is
// taken to be for one player.
#include "io/solid/bsp.h"

enum { MAX_ENTITIES = 16384 };

/// Spawn flags of a wall that waits for a trigger.
enum { WALL_WAITS = 0x3, WALL_STARTS_ON = 0x4 };

typedef struct scanner {
    const uint8_t *at, *end;
} scanner;

enum { TOKEN_END = 0, TOKEN_WORD = 'w' };

/// Returns one of those, or a brace. A word that is too long is cut short.
static int next_token(scanner *from, char word[BSP_NAME_SIZE]) {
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
        if (length < BSP_NAME_SIZE - 1)
            word[length++] = (char)(*from->at < ' ' || *from->at > '~' ? '?' : *from->at);
    word[length] = '\0';
    from->at += quoted && from->at < from->end;
    return TOKEN_WORD;
}

/// As in the game, what is not a number counts as 0.
static double loose_number(const char **at) {
    double number = 0;
    return wend_text_number(at, &number) && fabs(number) < 1e9 ? number : 0;
}

static void take_motion(bsp_entity *thing, const char *key, const char *at) {
    double *const numbers[] = {&thing->speed, &thing->lip, &thing->height, &thing->angles.y,
                               &thing->angles.x};
    const int32_t field = wend_text_choice(key, "speed|lip|height|angle|angles");
    if (field >= 0)
        *numbers[field] = loose_number(&at);
    if (wend_text_same_name(key, "angles"))
        thing->angles.y = loose_number(&at);
}

/// Returns false if the value is invalid.
static bool take_field(const bsp_file *file, bsp_entity *thing, const char *key,
                       const char value[BSP_NAME_SIZE]) {
    const char *at = wend_text_skip_blanks(value);
    char *const names[] = {thing->kind, thing->name, thing->target, thing->victim, thing->team};
    const int32_t field = wend_text_choice(key, "classname|targetname|target|killtarget|team");
    if (field >= 0)
        snprintf(names[field], BSP_NAME_SIZE, "%s", value);
    take_motion(thing, key, at);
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

static void mark_victims(wend_buffer *entities) {
    bsp_entity *all = (void *)entities->bytes;
    const size_t count = entities->size / sizeof *all;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; all[i].victim[0] && j < count; j++)
            all[j].is_victim |= all[j].model && wend_text_same_name(all[i].victim, all[j].name);
}

wend_status wend_bsp_read_entities(const bsp_file *file, wend_buffer *entities, wend_error *error) {
    scanner from = {file->entities.bytes, file->entities.bytes + file->entities.count};
    char key[BSP_NAME_SIZE] = "";
    char value[BSP_NAME_SIZE] = "";
    wend_status status = WEND_OK;
    for (int token, count = 0; status == WEND_OK && (token = next_token(&from, key)); count++) {
        bsp_entity thing = {0};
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
    if (status == WEND_OK)
        mark_victims(entities);
    return status;
}

const bsp_entity *wend_bsp_target(const wend_buffer *entities, const bsp_entity *thing) {
    const bsp_entity *target = NULL;
    for (size_t i = 0; thing->target[0] && (target = bsp_entity_at(entities, i)) != NULL; i++)
        if (wend_text_same_name(target->name, thing->target))
            break;
    return target;
}

static bool is_standing_wall(const bsp_entity *thing) {
    if (bsp_is_for_deathmatch(thing))
        return false;
    // Some compilers leave the editor's groups and details as models of their own.
    return bsp_is_a(thing, "func_conveyor|func_button|func_group|func_detail|func_detail_wall|"
                           "func_detail_fence") ||
           (bsp_is_a(thing, "func_wall") &&
            (!(thing->flags & WALL_WAITS) || thing->flags & WALL_STARTS_ON));
}

bsp_role wend_bsp_role(const bsp_entity *thing) {
    if (thing->model == 0)
        return ROLE_NONE;
    if (bsp_is_a(thing, "func_door|func_door_rotating|func_door_secret|func_explosive") ||
        (is_standing_wall(thing) && thing->is_victim))
        return ROLE_DOOR;
    if (is_standing_wall(thing) || bsp_is_a(thing, "func_water"))
        return ROLE_STANDING;
    if (bsp_is_a(thing, "func_plat|func_plat2|func_train|trigger_push"))
        return ROLE_RIDE;
    return strncmp(thing->kind, "trigger_", 8) == 0 || bsp_is_a(thing, "func_areaportal")
               ? ROLE_NONE
               : ROLE_OTHER;
}

void wend_bsp_find_parts(const wend_buffer *entities, bsp_part *parts, int32_t counts[ROLE_COUNT]) {
    const bsp_entity *thing;
    parts[0].present = true;
    for (size_t i = 0; (thing = bsp_entity_at(entities, i)) != NULL; i++) {
        const bsp_role role = wend_bsp_role(thing);
        counts[role]++;
        if (role == ROLE_STANDING)
            parts[thing->model] = (bsp_part){true, thing->origin};
    }
}
