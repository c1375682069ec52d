// The ground is worked out from a few shapes, and the armies from one roster,
// so that the game needs no data files.
#include "level.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const traits kinds[] = {
    [CHAMPION] = {.radius = 9, .speed = 95, .health = 260, .damage = 22, .reload = 0.6},
    [SWORDSMAN] = {.radius = 8, .speed = 70, .health = 110, .damage = 10, .reload = 0.8},
    [ARCHER] = {.radius = 7,
                .speed = 64,
                .range = 110,
                .health = 60,
                .damage = 8,
                .reload = 1.2,
                .hits_air = true},
    [TANK] = {.radius = 18,
              .speed = 48,
              .acceleration = 70,
              .turn_rate = 2.2,
              .range = 135,
              .health = 340,
              .damage = 24,
              .reload = 2.6},
    [FLYER] = {.radius = 10,
               .speed = 110,
               .acceleration = 220,
               .range = 70,
               .health = 120,
               .damage = 7,
               .reload = 0.7,
               .hits_air = true},
};

recruit level_recruit(int index) {
    // A letter for each soldier, in the order of soldier_kind, and a string for each rank.
    static const char letters[] = "CSATF";
    static const char *const ranks[2][5] = {{"C", "SSSSSS", "SSSSSS", "AAAAAAAA", "TFT"},
                                            {"SSSSS", "SSSSS", "AAAAAAA", "TFT", ""}};
    for (int i = 0; i < 10; i++) {
        const int team = i / 5, rank = i % 5, count = (int)strlen(ranks[team][rank]);
        if (index < count) {
            const int kind = (int)(strchr(letters, ranks[team][rank][index]) - letters);
            const int x = team == PLAYER ? 14 - 2 * rank : 50 + 2 * rank;
            const int y = CHOKE_Y + (2 * index + 1 - count) * (count == 3 ? 2 : 1);
            return (recruit){(soldier_kind)kind, (uint8_t)team, wend_xy(x, y)};
        }
        index -= count;
    }
    return (recruit){0};
}

wend_terrain level_ground(int x, int y) {
    static const struct {
        wend_terrain terrain;
        double x, y, radius;
    } patches[] = {{WATER, 19, 4.5, 2.9}, {WATER, 22, 5.5, 2.2}, {WATER, 41, 27, 2.9},
                   {WATER, 44, 28, 2.2},  {TREE, 2, 2, 2.3},     {TREE, 6, 1, 1.5},
                   {TREE, 20, 28, 2.1},   {TREE, 2, 29, 1.5},    {TREE, 40, 3, 2.1},
                   {TREE, 57, 29, 2.3},   {TREE, 56, 2, 1.5}};
    const int from_middle = abs(2 * (y - CHOKE_Y) + 1);
    const double bend = from_middle > 10 ? 1.4 * sin(0.45 * y) : 0;
    if (from_middle > CHOKE_WIDTH && fabs(x + 0.5 - CHOKE_X - bend) < 2)
        return CLIFF;
    for (size_t i = 0; i < sizeof patches / sizeof *patches; i++)
        if (hypot(x - patches[i].x, y - patches[i].y) < patches[i].radius)
            return patches[i].terrain;
    return GRASS;
}
