// What is saved of each mover: its rules, its costs and its pattern.
#include "save/sections.h"
#include "wend/follow.h"
#include "wend/pattern.h"

static void code_rules(wend_codec *codec, wend_rules *rules) {
    wend_code_i32(codec, &rules->moves);
    wend_code_i32(codec, &rules->corners);
    code_finite(codec, &rules->diagonal);
    wend_code_i32(codec, &rules->size);
    wend_code_bool(codec, &rules->walks);
    wend_code_i32(codec, &rules->height);
    wend_code_i32(codec, &rules->step);
    wend_code_i32(codec, &rules->drop);
}

/// A number that a mover has for each terrain, or for each kind.
typedef struct mover_table {
    double usual; ///< The default value. Only values that differ from it are saved.
    double (*get)(const wend_mover *mover, uint8_t index);
    wend_status (*set)(wend_mover *mover, uint8_t index, double value);
} mover_table;

static double get_speed(const wend_mover *mover, wend_terrain terrain) {
    return mover->speeds[terrain];
}

static double get_footing(const wend_mover *mover, wend_terrain terrain) {
    return mover->map->ops->has_heights ? mover->volume.footing[terrain] : WEND_FOOTING_PLAIN;
}

static wend_status set_footing(wend_mover *mover, wend_terrain terrain, double footing) {
    if (footing > UINT8_MAX || footing != floor(footing))
        return WEND_ERROR_ARGUMENT;
    return wend_mover_set_footing(mover, terrain, (wend_footing)footing);
}

static void code_table(wend_codec *codec, wend_mover *mover, const mover_table *table) {
    double values[TERRAIN_COUNT];
    uint8_t listed[TERRAIN_COUNT] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < TERRAIN_COUNT; i++) {
        values[i] = codec->in ? table->usual : table->get(mover, (uint8_t)i);
        if (values[i] != table->usual)
            listed[count++] = (uint8_t)i;
    }
    wend_code_u32(codec, &count);
    for (uint32_t i = 0; i < count && codec_check(codec, count <= TERRAIN_COUNT); i++) {
        wend_code_bytes(codec, &listed[i], 1);
        wend_code_double(codec, &values[listed[i]], 0, HUGE_VAL);
    }
    for (uint32_t i = 0; i < TERRAIN_COUNT && codec_has_read(codec); i++)
        if (values[i] != table->get(mover, (uint8_t)i))
            codec_accept(codec, table->set(mover, (uint8_t)i, values[i]));
}

enum { PLACE_BYTES = 12, MOVE_BYTES = PLACE_BYTES + 17 };

/// Reads or writes a move, except for the cells that it needs, which come after it.
static void code_move(wend_codec *codec, wend_move *move) {
    code_place(codec, &move->offset);
    wend_code_bytes(codec, &move->kind, 1);
    code_finite(codec, &move->cost);
    wend_code_count(codec, (uint32_t *)&move->open_count, PLACE_BYTES);
    wend_code_count(codec, (uint32_t *)&move->solid_count, PLACE_BYTES);
}

static void write_pattern(wend_codec *codec, const wend_pattern *pattern) {
    for (uint32_t i = 0; i < pattern->count; i++) {
        const wend_leap *leap = &pattern->leaps[i];
        code_move(codec,
                  &(wend_move){.offset = {leap->offset.x, leap->offset.y, leap->offset.z},
                               .kind = leap->kind,
                               .cost = leap->given,
                               .open_count = (int32_t)leap->open_count,
                               .solid_count = (int32_t)(leap->needed_count - leap->open_count)});
        for (const wend_coord *at = leap->needed; at < leap->needed + leap->needed_count; at++)
            code_place(codec, &(wend_place){at->x, at->y, at->z});
    }
}

/// Reads `count` places into those from `*next` on, moves that past them, and returns the first.
static const wend_place *read_places(wend_codec *codec, wend_place **next, int32_t count) {
    const wend_place *first = *next;
    for (int32_t i = 0; i < count && codec_check(codec, codec_left(codec) >= PLACE_BYTES); i++)
        code_place(codec, (*next)++);
    return first;
}

static void read_pattern(wend_codec *codec, wend_mover *mover, uint32_t count) {
    wend_memory *memory = &mover->map->memory;
    const size_t room = codec_left(codec) / PLACE_BYTES;
    wend_move *moves = wend_memory_take(memory, count, sizeof *moves);
    wend_place *places = wend_memory_take(memory, room, sizeof *places);
    wend_place *next = places;
    codec_need(codec, moves && places, WEND_ERROR_MEMORY);
    for (uint32_t i = 0; moves && i < count && codec->status == WEND_OK; i++) {
        code_move(codec, &moves[i]);
        moves[i].open = read_places(codec, &next, moves[i].open_count);
        moves[i].solid = read_places(codec, &next, moves[i].solid_count);
    }
    if (codec->status == WEND_OK)
        codec_accept(codec, wend_mover_set_pattern(mover, moves, (int32_t)count));
    RELEASE(memory, moves, count);
    RELEASE(memory, places, room);
}

static uint32_t count_transitions(const wend_mover *mover) {
    return mover->map->ops->has_move_tables ? mover->grid.moves.step_rules.transition_count : 0;
}

static void code_transition(wend_codec *codec, wend_mover *mover, uint32_t pair) {
    uint8_t ends[2] = {(uint8_t)(pair / TERRAIN_COUNT), (uint8_t)pair};
    double cost = wend_mover_transition_cost(mover, ends[0], ends[1]);
    if (!codec->in && cost == 0)
        return;
    wend_code_bytes(codec, ends, 2);
    wend_code_double(codec, &cost, 0, HUGE_VAL);
    if (codec_has_read(codec))
        codec_accept(codec, wend_mover_set_transition_cost(mover, ends[0], ends[1], cost));
}

/// A mover that has no rules for slopes, heights or transitions leaves this part out.
static void code_step_rules(wend_codec *codec, wend_mover *mover) {
    wend_rules rules = mover->rules;
    // It has begun with those of the default mover.
    for (uint32_t pair = 0; codec->in && count_transitions(mover) > 0; pair++)
        if (pair / TERRAIN_COUNT != pair % TERRAIN_COUNT)
            wend_mover_set_transition_cost(mover, (uint8_t)(pair / TERRAIN_COUNT), (uint8_t)pair,
                                           0);
    uint32_t count = count_transitions(mover);
    if (codec->in ? codec_left(codec) == 0
                  : !rules_speak_of_heights(&rules) && rules.slope == 0 && count == 0)
        return;
    double *numbers[] = {&rules.climb_cost, &rules.descent_cost, &rules.max_climb,
                         &rules.max_descent, &rules.slope};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        wend_code_double(codec, numbers[i], WEND_NEVER, HUGE_VAL);
    if (codec_has_read(codec))
        codec_accept(codec, wend_mover_set_rules(mover, &rules));
    wend_code_count(codec, &count, 10);
    const uint32_t end = codec->in || count == 0 ? count : TERRAIN_COUNT * TERRAIN_COUNT;
    for (uint32_t i = 0; i < end && codec->status == WEND_OK; i++)
        code_transition(codec, mover, i);
}

static void code_body_rules(wend_codec *codec, wend_rules *rules) {
    double jumps[2] = {(double)rules->jump_length, (double)rules->jump_height};
    double *numbers[] = {&rules->body_height, &rules->max_climb, &rules->max_descent,
                         &rules->slope,       &jumps[0],         &jumps[1]};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        wend_code_double(codec, numbers[i], WEND_NEVER, (double)FLT_MAX);
    rules->jump_length = (float)jumps[0];
    rules->jump_height = (float)jumps[1];
    wend_code_bool(codec, &rules->overhangs);
}

void wend_code_mover(wend_codec *codec, wend_map *map, wend_mover *mover) {
    static const mover_table tables[] = {
        {1, wend_mover_terrain_cost, wend_mover_set_terrain_cost},
        {1, wend_mover_kind_cost, wend_mover_set_kind_cost},
        {0, get_speed, wend_mover_set_terrain_speed},
        {WEND_FOOTING_PLAIN, get_footing, set_footing},
    };
    wend_rules rules = mover ? mover->rules : (wend_rules){0};
    code_rules(codec, &rules);
    if (map->ops->is_continuous)
        code_finite(codec, &rules.radius);
    if (map_has_floors(map))
        code_body_rules(codec, &rules);
    if (!mover && wend_mover_count(map) == WEND_SAVE_MAX_MOVERS)
        wend_fail(&map->error, WEND_ERROR_LIMIT, "it may have at most %d movers",
                  WEND_SAVE_MAX_MOVERS);
    else if (!mover && codec->status == WEND_OK)
        mover = wend_mover_create(map, &rules);
    if (!mover) {
        codec_accept(codec, map->error.status);
        return;
    }
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        code_table(codec, mover, &tables[i]);
    uint32_t count = mover->pattern.count;
    wend_code_count(codec, &count, MOVE_BYTES);
    if (!codec->in)
        write_pattern(codec, &mover->pattern);
    else if (count > 0)
        read_pattern(codec, mover, count);
    if (!map_has_floors(map))
        code_step_rules(codec, mover);
}
