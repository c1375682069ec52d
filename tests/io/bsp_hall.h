// Writes Quake 2 levels of boxes in a hall of 512 x 64 x 192 whose floor is at a height of 0.
#ifndef WEND_TESTS_IO_BSP_HALL_H
#define WEND_TESTS_IO_BSP_HALL_H

#include "binary.h"

enum {
    ENTITIES,
    PLANES,
    NODES = 4,
    TEXTURES,
    LEAVES = 8,
    LEAF_BRUSHES = 10,
    MODELS = 13,
    BRUSHES,
    SIDES
};
enum { SOLID = 1, WINDOW = 2, LAVA = 8, SLIME = 16, WATER = 32, MIST = 64 };
enum { PLAYER_CLIP = 0x10000, MONSTER_CLIP = 0x20000, LADDER = 0x20000000, LUMPS = 19 };

/// A box across the hall. With a `slope`, its top rises from its foot at that rate.
typedef struct slab {
    int contents;
    float west, east, bottom, top, slope;
} slab;

static blob lumps[LUMPS];
static blob file;
static size_t offsets[LUMPS];

static inline void put_floats(int lump, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        put_int(&lumps[lump], bits);
    }
}

static inline void put_ints(int lump, const int *values, int count) {
    for (int i = 0; i < count; i++)
        put_int(&lumps[lump], values[i]);
}

static inline void put_slab(slab box) {
    const float planes[7][5] = {{-1, 0, 0, -box.west},
                                {1, 0, 0, box.east},
                                {0, -1, 0, 0},
                                {0, 1, 0, 64},
                                {0, 0, -1, -box.bottom},
                                {0, 0, 1, box.top},
                                {-box.slope, 0, 1, box.bottom - box.slope * box.west}};
    const int sides = box.slope > 0 ? 7 : 6;
    put_bytes(&lumps[LEAF_BRUSHES], (uint8_t[2]){(uint8_t)(lumps[BRUSHES].size / 12)}, 2);
    put_ints(BRUSHES, (int[]){(int)lumps[SIDES].size / 4, sides, box.contents}, 3);
    for (int i = 0; i < sides; i++) {
        put_int(&lumps[SIDES], (int64_t)lumps[PLANES].size / 20);
        put_floats(PLANES, planes[i], 5);
    }
}

#define THING(kind, origin, more)                                                                  \
    "{\n\"classname\" \"" kind "\"\n\"origin\" \"" origin "\"\n" more "}\n"

static inline void join_lumps(void) {
    file.size = 0;
    put_bytes(&file, "IBSP&\0\0\0", 8);
    for (size_t i = 0, offset = 8 + 8 * LUMPS; i < LUMPS; offset += lumps[i++].size) {
        put_int(&file, (int64_t)(offsets[i] = offset));
        put_int(&file, (int64_t)lumps[i].size);
    }
    for (int i = 0; i < LUMPS; i++)
        put_bytes(&file, lumps[i].bytes, lumps[i].size);
}

/// The floor is a solid leaf with no brush, as what lies outside a level is. The last slab is model
/// 1, if `entities` uses that.
static inline void make_level(const slab *slabs, int count, const char *entities) {
    static const char usual[] =
        "// A hall\n{ \"classname\" \"worldspawn\" }\n" THING("info_player_start", "32 32 24", "")
            THING("weapon_railgun", "480 32 170", "");
    const int own = strstr(entities, "*1") != NULL;
    for (int i = 0; i < LUMPS; i++)
        lumps[i].size = 0;
    put_bytes(&lumps[ENTITIES], usual, strlen(usual));
    put_bytes(&lumps[ENTITIES], entities, strlen(entities) + 1);
    put_floats(PLANES, (float[5]){0, 0, 1, 0}, 5);
    put_ints(NODES, (int[7]){0, ~1, ~0}, 7);
    put_ints(LEAVES, (int[7]){SOLID}, 7);
    put_ints(LEAVES, (int[7]){[6] = (count - own) << 16}, 7);
    put_ints(LEAVES, (int[7]){[6] = (count - own) | own << 16}, 7);
    put_floats(MODELS, (float[12]){0, 0, -16, 512, 64, 192}, 12);
    const slab last = slabs[count - 1];
    put_floats(MODELS, (float[9]){last.west, 0, last.bottom, last.east, 64, last.top}, 9);
    put_ints(MODELS, (int[3]){~2}, 3);
    for (int i = 0; i < count; i++)
        put_slab(slabs[i]);
    join_lumps();
}

#define WALL(contents)                                                                             \
    { contents, 250, 251, 0, 192, 0 }
#define MODEL(kind, flags) THING(kind, "0 0 0", "\"model\" \"*1\" \"spawnflags\" \"" flags "\"\n")
#define PAD(more) THING("misc_teleporter", "96 32 24", "\"target\" \"far\"\n" more)
#define EXIT THING("misc_teleporter_dest", "400 32 24", "\"targetname\" \"far\"\n")

#endif
