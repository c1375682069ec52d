// Turns SDL's events into the commands of meadow.h.
// The panel at the bottom of the window lists them for the player.
#include "controls.h"

#include <SDL.h>

const wend_formation formations[FORMATIONS] = {WEND_FORMATION_LINE, WEND_FORMATION_COLUMN,
                                               WEND_FORMATION_BOX, WEND_FORMATION_WEDGE,
                                               WEND_FORMATION_KEEP};

bool controls_drag(const controls *c) {
    return hypot(c->pointer.x - c->pressed.x, c->pointer.y - c->pressed.y) > 8;
}

static wend_vec on_map(int x, int y) {
    return (wend_vec){fmin(fmax(x, 0), WIDTH - 1), fmin(fmax(y, 0), HEIGHT - 1), 0};
}

static void leave_mark(controls *c, const game *g, wend_vec at, bool is_red) {
    c->mark = at;
    c->mark_fades_at = g->clock + 0.5;
    c->mark_is_red = is_red;
}

static void pick(controls *c, meadow *m) {
    const int clicked = meadow_at(m, PLAYER, c->pointer);
    if (!c->shift)
        c->selected = 0;
    if (controls_drag(c))
        c->selected |= meadow_in_box(m, PLAYER, c->pressed, c->pointer);
    else if (clicked != NOBODY)
        c->selected |= ONLY(clicked);
}

static void send(controls *c, game *g) {
    const int enemy = controls_drag(c) ? NOBODY : meadow_at(&g->meadow, COMPUTER, c->pressed);
    march how = {.goal = c->pressed, .formation = formations[c->formation], .queue = c->shift};
    if (controls_drag(c))
        how.facing = (wend_vec){c->pointer.x - c->pressed.x, c->pointer.y - c->pressed.y, 0};
    if (enemy != NOBODY)
        meadow_attack(&g->meadow, c->selected, enemy);
    else
        meadow_march(&g->meadow, c->selected, how);
    leave_mark(c, g, c->pressed, enemy != NOBODY);
}

static void handle_button(controls *c, game *g, const SDL_MouseButtonEvent *event) {
    c->pointer = on_map(event->x, event->y);
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        c->button = event->y < HEIGHT ? event->button : 0;
        c->pressed = c->pointer;
    } else if (event->button == c->button) {
        if (c->button == SDL_BUTTON_LEFT)
            pick(c, &g->meadow);
        else if (c->button == SDL_BUTTON_RIGHT && c->selected)
            send(c, g);
        c->button = 0;
    }
}

static void handle_key(controls *c, game *g, const SDL_KeyboardEvent *event) {
    static const SDL_Keycode arrows[] = {SDLK_LEFT, SDLK_RIGHT, SDLK_UP, SDLK_DOWN};
    const SDL_Keycode key = event->keysym.sym;
    const bool down = event->type == SDL_KEYDOWN;
    for (int i = 0; i < 4; i++)
        if (key == arrows[i])
            c->arrows[i] = down;
    if (key == SDLK_LSHIFT || key == SDLK_RSHIFT)
        c->shift = down;
    if (!down || event->repeat)
        return;
    c->quits |= key == SDLK_ESCAPE;
    c->restarts |= key == SDLK_r;
    c->debugs ^= key == SDLK_d;
    if (key >= SDLK_1 && key < SDLK_1 + FORMATIONS) {
        c->formation = key - SDLK_1;
    } else if (key == SDLK_SPACE) {
        c->selected =
            meadow_in_box(&g->meadow, PLAYER, (wend_vec){0}, (wend_vec){WIDTH, HEIGHT, 0});
    } else if (key == SDLK_s) {
        meadow_stop(&g->meadow, c->selected);
    } else if (key == SDLK_b) {
        leave_mark(c, g, c->pointer, !meadow_toggle_tower(&g->meadow, c->pointer));
    } else if (key == SDLK_p || key == SDLK_a) {
        meadow_march(&g->meadow, c->selected,
                     (march){.goal = c->pointer,
                             .formation = formations[c->formation],
                             .queue = c->shift,
                             .patrol = key == SDLK_p,
                             .alert = true});
        leave_mark(c, g, c->pointer, key == SDLK_a);
    }
}

void controls_read(controls *c, game *g) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        c->quits |= event.type == SDL_QUIT;
        if (event.type == SDL_MOUSEMOTION)
            c->pointer = on_map(event.motion.x, event.motion.y);
        else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
            handle_button(c, g, &event.button);
        else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
            handle_key(c, g, &event.key);
    }
    meadow_drive_hero(&g->meadow,
                      (wend_vec){c->arrows[1] - c->arrows[0], c->arrows[3] - c->arrows[2], 0});
}
