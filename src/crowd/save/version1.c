// Reads a saved crowd of version 1. That held its working state among its lasting facts, so this
// picks out the units' options, orders and poses, and steps over the rest.
#include "crowd/save/save.h"

/// The sizes of the parts that are skipped.
enum {
    V1_FLAGS_AND_SEARCH = 3 + 29,
    V1_PROGRESS = 12 + 16,
    V1_TILE_GUIDE_ORIGIN = 12,
    V1_TILE_TIMES_AND_COSTS = 24 + 24,
    V1_TILE_GUIDE = 6,
    V1_TILE_ROUNDS = 12,
    V1_SCRIPT_MOVE = 20,
    V1_DISC_TARGET = 16,
    V1_DISC_STEERING = 32 + 48 + 6,
    V1_DEFAULT_BUDGET = 20000,
};

static void read_version1_tile(wend_codec *codec, const wend_map *map, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    wend_code_own_coord(codec, map, &tile->at);
    wend_code_own_coord(codec, map, &tile->from);
    wend_code_own_coord(codec, map, &unit->home);
    wend_codec_view(codec, V1_TILE_GUIDE_ORIGIN);
    CODE_DOUBLES(codec, -FAR, FAR, &tile->start, &tile->finish);
    wend_codec_view(codec, V1_TILE_TIMES_AND_COSTS);
    wend_code_bool(codec, &tile->wraps);
    wend_codec_view(codec, V1_TILE_GUIDE);
}

static void read_version1_disc(wend_codec *codec, wend_unit *unit) {
    wend_disc *disc = &unit->disc;
    CODE_DOUBLES(codec, 0, FAR, &disc->at.x, &disc->at.y);
    wend_codec_view(codec, V1_DISC_TARGET);
    CODE_DOUBLES(codec, 0, FAR, &disc->home.x, &disc->home.y);
    wend_codec_view(codec, V1_DISC_TARGET);
    CODE_DOUBLES(codec, -FAR, FAR, &disc->velocity.x, &disc->velocity.y);
    wend_codec_view(codec, V1_DISC_STEERING);
}

static void read_version1_unit(wend_codec *codec, wend_crowd *crowd, uint32_t slot,
                               const wend_crowd_parts *parts) {
    const wend_map *map = crowd->map;
    (void)parts;
    if (!crowd->ops) {
        wend_swarm_code(codec, crowd, slot);
        return;
    }
    wend_unit *unit = crowd_unit(crowd, slot);
    wend_walk walk = {0};
    bool pending[2] = {0};
    CODE_BOOLS(codec, &unit->smooth, &unit->nearest, &unit->immovable, &unit->held, &pending[0],
               &pending[1]);
    CODE_DOUBLES(codec, 0, FAR, &unit->radius, &unit->arrival_radius);
    wend_code_u32(codec, &unit->order.type);
    wend_code_own_coord(codec, map, &unit->order.goal);
    wend_code_u64(codec, &unit->order.quarry);
    wend_code_i32(codec, &unit->activity);
    wend_codec_view(codec, V1_PROGRESS);
    wend_code_kinematics(codec, map, &unit->kinematics);
    wend_code_walk(codec, crowd, &walk);
    unit->home = unit->kinematics.coord;
    if (crowd->options.mode == WEND_CROWD_TILES)
        read_version1_tile(codec, map, unit);
    if (crowd->options.mode == WEND_CROWD_FREE)
        read_version1_disc(codec, unit);
    // It did not record how a unit had arrived. One that is off its goal anchors nobody, and sets
    // out again if it is given its order again.
    unit->pack.partial = walk.kept.path.status == WEND_PARTIAL;
    unit->pack.hops =
        unit->order.type == ORDER_GO && coord_equals(unit->home, unit->order.goal) ? 0 : UINT32_MAX;
    unit->arrival_mark = unit->kinematics.position;
    wend_admit_restored(codec, crowd, unit);
    // Without bodies, a unit may be between two places or on a link, so it keeps its walk until it
    // has a new route.
    if (!crowd->ops->has_bodies && codec->status == WEND_OK) {
        const wend_walk prepared = unit->walk;
        unit->walk = walk;
        walk = prepared;
    }
    wend_kept_path_release(&walk.kept, &crowd->memory);
}

void wend_read_crowd_version1(wend_codec *codec, wend_crowd *crowd, const wend_crowd_parts *parts) {
    if (crowd->options.search_budget == V1_DEFAULT_BUDGET)
        crowd->options.search_budget = 0;
    wend_code_double(codec, &crowd->now, 0, FAR);
    wend_code_double(codec, &crowd->top_speed, 0, MOST_GIVEN);
    wend_codec_view(codec, V1_FLAGS_AND_SEARCH);
    wend_code_units(codec, crowd, parts, read_version1_unit);
    if (crowd->options.mode != WEND_CROWD_TILES)
        return;
    uint32_t moves = 0;
    wend_codec_view(codec, V1_TILE_ROUNDS);
    wend_code_u32(codec, &moves);
    wend_codec_view(codec, (uint64_t)moves * V1_SCRIPT_MOVE);
}
