// The script, at 30 frames a second. Each scene begins a new game, commands it only through SDL's
// events, and measures the outcome from the soldiers' positions.
#include "rehearsal.h"

#include "art.h"

#include <stdio.h>

enum { FPS = 30, PASS_X = CHOKE_X * TILE, PASS_Y = CHOKE_Y * TILE };

typedef struct rehearsal {
    SDL_Renderer *renderer;
    const char *pictures;
    game game;
    controls controls;
    const soldier *soldiers;
    bool failed;
} rehearsal;

static void expect(rehearsal *r, bool holds, const char *what) {
    if (!holds)
        fprintf(stderr, "at %.1f s it is not so that %s\n", r->game.clock, what);
    r->failed |= !holds;
}

static void drag(Uint8 button, int from_x, int from_y, int to_x, int to_y) {
    SDL_PushEvent(&(SDL_Event){
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = button, .x = from_x, .y = from_y}});
    SDL_PushEvent(&(SDL_Event){
        .button = {.type = SDL_MOUSEBUTTONUP, .button = button, .x = to_x, .y = to_y}});
}

static void click(Uint8 button, wend_vec at) {
    drag(button, (int)at.x, (int)at.y, (int)at.x, (int)at.y);
}

static void key(Uint32 type, SDL_Keycode code) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = type, .keysym.sym = code}});
}

static void press_at(SDL_Keycode code, int x, int y) {
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
    key(SDL_KEYDOWN, code);
}

static double distance(wend_vec a, wend_vec b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static void frame(rehearsal *r) {
    controls_read(&r->controls, &r->game);
    rules_update(&r->game, 1.0 / FPS);
    bool clear = true;
    for (const soldier *s = r->soldiers; s < r->soldiers + SOLDIERS; s++)
        clear &= !s->id || s->kind == FLYER ||
                 meadow_ground(&r->game.meadow, (int)(s->pose.position.x / TILE),
                               (int)(s->pose.position.y / TILE)) == GRASS;
    expect(r, clear || r->failed, "all but the flyers keep to the grass");
}

static void run(rehearsal *r, int seconds) {
    for (int i = 0; i < seconds * FPS; i++)
        frame(r);
}

/// Draws the game, saves it if pictures are wanted, and returns the colour of a corner.
static Uint32 photograph(rehearsal *r, const char *name) {
    art_draw(r->renderer, &r->game, &r->controls);
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(r->renderer, &width, &height);
    SDL_Surface *shot =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    bool good = shot && SDL_RenderReadPixels(r->renderer, NULL, SDL_PIXELFORMAT_RGB888,
                                             shot->pixels, shot->pitch) == 0;
    const Uint32 corner = good ? *(const Uint32 *)shot->pixels : 0;
    if (good && r->pictures) {
        char path[1024];
        snprintf(path, sizeof path, "%s%s.bmp", r->pictures, name);
        good = SDL_SaveBMP(shot, path) == 0;
    }
    expect(r, good, "the picture was taken");
    SDL_FreeSurface(shot);
    SDL_RenderPresent(r->renderer);
    return corner;
}

/// The box around the middles of the player's soldiers on the ground.
typedef struct extent {
    double west, east, north, south;
} extent;

static extent army_extent(const rehearsal *r) {
    extent e = {WIDTH, 0, HEIGHT, 0};
    for (const soldier *s = r->soldiers; s < r->soldiers + SOLDIERS; s++) {
        const wend_vec at = s->pose.position;
        if (s->id && s->team == PLAYER && s->kind != FLYER)
            e = (extent){fmin(e.west, at.x), fmax(e.east, at.x), fmin(e.north, at.y),
                         fmax(e.south, at.y)};
    }
    return e;
}

static void march_through_the_choke(rehearsal *r) {
    r->game.next_raid = INFINITY;
    drag(SDL_BUTTON_LEFT, 60, 100, 340, 540);
    key(SDL_KEYDOWN, SDLK_3);
    drag(SDL_BUTTON_RIGHT, 740, PASS_Y, 800, PASS_Y);
    frame(r);
    expect(r, r->controls.selected == ONLY(rules_survivors(&r->game, PLAYER) + 1) - 1,
           "the box selects the player's army, and no one else");
    double longest = 0;
    for (int second = 1; second <= 25; second++) {
        run(r, 1);
        const extent e = army_extent(r);
        longest = fmax(longest, e.east - e.west);
        if (second == 8) {
            const Uint32 corner = photograph(r, "march");
            key(SDL_KEYDOWN, SDLK_d);
            frame(r);
            expect(r, photograph(r, "debug") != corner, "D shows the debug drawing");
            key(SDL_KEYDOWN, SDLK_d);
        }
    }
    photograph(r, "box");
    const extent e = army_extent(r);
    expect(r, longest < 14 * TILE, "the army keeps together on the way");
    expect(r, e.west > PASS_X + 2 * TILE, "all have come through the choke");
    expect(r,
           e.south - e.north > CHOKE_WIDTH * TILE && e.south - e.north < 10 * TILE &&
               e.east - e.west < 10 * TILE,
           "the box has formed again, wider than the choke");
    for (const soldier *s = r->soldiers; s->team == PLAYER; s++)
        expect(r,
               s->pose.activity == WEND_ACTIVITY_ARRIVED && !s->pose.partial &&
                   s->pose.heading.x > 0.95,
               "each has arrived, and faces the way of the drag");
    key(SDL_KEYDOWN, SDLK_1);
    drag(SDL_BUTTON_RIGHT, 300, PASS_Y, 360, PASS_Y);
    run(r, 30);
    photograph(r, "line");
    const extent line = army_extent(r);
    expect(r, line.east - line.west < 3 * TILE && line.south - line.north > 20 * TILE,
           "they come back through it, and form a line");
}

static void close_the_choke(rehearsal *r) {
    r->game.next_raid = INFINITY;
    key(SDL_KEYDOWN, SDLK_SPACE);
    click(SDL_BUTTON_RIGHT, (wend_vec){740, PASS_Y, 0});
    run(r, 2);
    press_at(SDLK_b, PASS_X, PASS_Y - TILE);
    press_at(SDLK_b, PASS_X, PASS_Y + TILE);
    run(r, 20);
    photograph(r, "towers");
    expect(r, army_extent(r).east < PASS_X, "two towers stop the army");
    for (const soldier *s = r->soldiers; s->team == PLAYER; s++)
        if (s->kind == FLYER)
            expect(r, s->pose.position.x > PASS_X + 2 * TILE, "the flyer passes over them");
    press_at(SDLK_b, PASS_X, PASS_Y - TILE);
    press_at(SDLK_b, PASS_X, PASS_Y + TILE);
    run(r, 20);
    photograph(r, "opened");
    expect(r, army_extent(r).west > PASS_X, "the army goes on once they are down");
}

/// Runs until the hero is at a position, and returns whether that took less than 8 seconds.
static bool hero_passes(rehearsal *r, wend_vec position) {
    for (int i = 0; i < 8 * FPS; i++) {
        frame(r);
        if (distance(r->soldiers[HERO].pose.position, position) < TILE)
            return true;
    }
    return false;
}

static void lead_the_hero(rehearsal *r) {
    const wend_pose *hero = &r->soldiers[HERO].pose;
    const wend_vec start = hero->position, first = {500, 200, 0}, second = {500, 440, 0};
    click(SDL_BUTTON_LEFT, start);
    click(SDL_BUTTON_RIGHT, first);
    key(SDL_KEYDOWN, SDLK_LSHIFT);
    click(SDL_BUTTON_RIGHT, second);
    key(SDL_KEYUP, SDLK_LSHIFT);
    expect(r, hero_passes(r, first) && hero_passes(r, second), "shift queues a waypoint");
    run(r, 1);
    press_at(SDLK_p, (int)first.x, (int)first.y);
    expect(r, hero_passes(r, first) && hero_passes(r, second) && hero_passes(r, first),
           "the hero patrols");
    key(SDL_KEYDOWN, SDLK_LEFT);
    run(r, 1);
    key(SDL_KEYUP, SDLK_LEFT);
    run(r, 25);
    expect(r,
           distance(hero->position, (wend_vec){first.x - kinds[CHAMPION].speed, first.y, 0}) <
               1.5 * TILE,
           "an arrow key drives the hero, who then stays");
    int near = 0;
    for (int i = 0; i < MIDGES; i++)
        near += distance(r->game.meadow.midges[i].position, hero->position) < 2 * TILE;
    expect(r, near > MIDGES / 2, "most of the swarm has caught the hero");
}

typedef struct tally {
    int blows[FLYER + 1]; ///< By the kind that dealt them.
    int most_around, knock_backs;
} tally;

static void watch_battle(rehearsal *r, tally *t) {
    int around[SOLDIERS] = {0};
    for (int i = 0; i < SOLDIERS; i++) {
        const soldier *s = &r->soldiers[i];
        const fighter *f = &r->game.fighters[i];
        const traits *kind = &kinds[s->kind];
        const double speed = hypot(s->pose.velocity.x, s->pose.velocity.y);
        t->knock_backs += s->id && r->game.clock - f->hurt_at < 0.2 && speed > 1.4 * kind->speed;
        if (kind->range == 0 && meadow_in_range(&r->game.meadow, i))
            t->most_around = (int)fmax(t->most_around, ++around[s->target]);
        if (f->struck_at < r->game.clock || f->victim == NOBODY)
            continue;
        const soldier_kind victim = r->soldiers[f->victim].kind;
        const double gap = distance(f->from, f->to) - kind->radius - kinds[victim].radius;
        expect(r, gap < kind->range + TILE, "a blow comes from within range");
        expect(r, kind->hits_air || victim != FLYER, "only archers and flyers hit a flyer");
        t->blows[s->kind]++;
    }
}

static void fight_a_battle(rehearsal *r) {
    const int ours = rules_survivors(&r->game, PLAYER), enemy = ours + 3;
    key(SDL_KEYDOWN, SDLK_SPACE);
    key(SDL_KEYDOWN, SDLK_4);
    drag(SDL_BUTTON_RIGHT, 720, PASS_Y, 780, PASS_Y);
    run(r, 10);
    click(SDL_BUTTON_RIGHT, r->soldiers[enemy].pose.position);
    frame(r);
    expect(r, r->soldiers[HERO].target == enemy, "a right click on an enemy attacks it");
    tally t = {0};
    for (int i = 0; i < 150 * FPS && rules_survivors(&r->game, PLAYER) > 0 &&
                    rules_survivors(&r->game, COMPUTER) > 0;
         i++) {
        frame(r);
        watch_battle(r, &t);
        if (i == 7 * FPS + 5)
            photograph(r, "battle");
    }
    photograph(r, "ending");
    expect(r, !rules_survivors(&r->game, PLAYER) != !rules_survivors(&r->game, COMPUTER),
           "one side wins, with no more orders from the player");
    expect(r, rules_survivors(&r->game, PLAYER) < ours, "the computer fights back");
    for (int kind = CHAMPION; kind <= FLYER; kind++)
        expect(r, t.blows[kind] > 0, "every kind of soldier fights");
    expect(r, t.most_around >= 3, "swordsmen surround a target");
    expect(r, t.knock_backs > 0, "a tank's shot knocks someone back");
    expect(r, r->game.meadow.second_choices > 0, "someone finds no room, and takes another target");
}

static void await_the_raid(rehearsal *r) {
    const int ours = rules_survivors(&r->game, PLAYER);
    r->game.next_raid = 0;
    run(r, 35);
    photograph(r, "raid");
    expect(r, rules_survivors(&r->game, PLAYER) < ours,
           "the computer comes through the choke, and attacks");
}

bool rehearse(SDL_Renderer *renderer, const char *pictures) {
    static void (*const scenes[])(rehearsal *) = {march_through_the_choke, close_the_choke,
                                                  lead_the_hero, fight_a_battle, await_the_raid};
    static rehearsal r;
    r = (rehearsal){.renderer = renderer, .pictures = pictures, .soldiers = r.game.meadow.soldiers};
    for (size_t i = 0; i < SDL_arraysize(scenes); i++) {
        r.controls = (controls){.formation = 2};
        const bool begun = rules_begin(&r.game);
        expect(&r, begun, "the game has begun");
        if (begun)
            scenes[i](&r);
        meadow_close(&r.game.meadow);
    }
    return !r.failed;
}
