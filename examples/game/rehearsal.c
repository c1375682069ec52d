// The script, at 10 frames a second.
#include "rehearsal.h"

#include <stdio.h>

static void drag(int from_x, int from_y, int to_x, int to_y) {
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .x = from_x, .y = from_y}});
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONUP, .x = to_x, .y = to_y}});
}

static void press_d(void) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_d}});
}

static void expect(rehearsal *r, bool holds, const char *what) {
    if (!holds)
        fprintf(stderr, "frame %d: it is not so that %s\n", r->frame, what);
    r->failed |= !holds;
}

static bool is_near(wend_pose pose, double x, double y, double tiles) {
    return hypot(pose.position.x - x, pose.position.y - y) < tiles * TILE;
}

static Uint32 corner_pixel(SDL_Renderer *renderer) {
    Uint32 pixel = 0;
    SDL_RenderReadPixels(renderer, &(SDL_Rect){1, 1, 1, 1}, SDL_PIXELFORMAT_ARGB8888, &pixel,
                         sizeof pixel);
    return pixel;
}

static void photograph(rehearsal *r, SDL_Renderer *renderer, const char *name) {
    if (!r->pictures)
        return;
    char path[1024];
    snprintf(path, sizeof path, "%s%s.bmp", r->pictures, name);
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    expect(r,
           shot &&
               SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, shot->pixels,
                                    shot->pitch) == 0 &&
               SDL_SaveBMP(shot, path) == 0,
           "the picture was saved");
    SDL_FreeSurface(shot);
}

static void check_ending(rehearsal *r, const meadow *m) {
    const wend_vec hero = meadow_pose(m, HERO).position;
    for (int i = HERO + 1; i < WALKERS; i++)
        expect(r, is_near(meadow_pose(m, i), 492, 516, 4), "the band has gathered at its goal");
    static wend_pose midges[MIDGES];
    int near = 0;
    for (int i = wend_crowd_units(m->swarm, NULL, midges, MIDGES); i-- > 0;)
        near += is_near(midges[i], hero.x, hero.y, 2);
    expect(r, near > MIDGES / 2, "most of the swarm has caught the hero");
}

void rehearse(rehearsal *r, const meadow *m, SDL_Renderer *renderer) {
    const wend_pose hero = meadow_pose(m, HERO);
    expect(r, wend_mover_cell_cost(wend_map_default_mover(m->map), hero.place) < 6,
           "the hero keeps out of the pond between it and its goal");
    switch (r->frame++) {
    case 0:
        drag(612, 300, 612, 300);
        break;
    case 10:
        drag(30, 200, 130, 350);
        drag(492, 516, 492, 516);
        break;
    case 28:
        photograph(r, renderer, "game");
        r->corner_pixel = corner_pixel(renderer);
        press_d();
        break;
    case 29:
        photograph(r, renderer, "debug");
        expect(r, corner_pixel(renderer) != r->corner_pixel, "D shows the debug drawing");
        press_d();
        break;
    case 120:
        expect(r, hero.activity == WEND_ACTIVITY_ARRIVED && is_near(hero, 612, 300, 0.5),
               "the hero has arrived");
        check_ending(r, m);
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
        break;
    default:
        break;
    }
}
