// The game's data: the ground, the kinds of soldier, and where the two armies begin.
// World units are pixels.
#ifndef GAME_LEVEL_H
#define GAME_LEVEL_H

#include <wend/wend.h>

enum { TILE = 20, COLUMNS = 60, ROWS = 32, WIDTH = COLUMNS * TILE, HEIGHT = ROWS * TILE };

/// A ridge cuts the map in two, and the choke is the only gap in it. These are in cells.
enum { CHOKE_X = 30, CHOKE_Y = 16, CHOKE_WIDTH = 4 };

enum { GRASS = WEND_FLOOR, CLIFF = WEND_WALL, WATER, TREE, TOWER };
enum { PLAYER, COMPUTER };
enum { GROUND, AIR };

typedef enum soldier_kind { CHAMPION, SWORDSMAN, ARCHER, TANK, FLYER } soldier_kind;

typedef struct traits {
    double radius, speed;
    double acceleration, turn_rate; ///< 0 is no limit.
    double range;                   ///< 0 is for those that must touch their target.
    double health, damage, reload;
    bool hits_air;
} traits;

/// By soldier_kind.
extern const traits kinds[];

typedef struct recruit {
    soldier_kind kind;
    uint8_t team;
    wend_place place;
} recruit;

enum { SOLDIERS = 44, HERO = 0 };

recruit level_recruit(int index);

wend_terrain level_ground(int x, int y);

#endif
