// The ground, the soldiers and their shots, from back to front.
// Soldiers are drawn from the poses that Wend gave in the last update.
#include "art.h"

#include "paint.h"
#include "panel.h"

static const uint32_t team_colors[] = {0x3A6FD4FF, 0xCE4234FF},
                      team_shades[] = {0x27498CFF, 0x8A2A22FF};

/// Hashes a number to a value from 0 to 1.
static double scatter(int number) {
    const uint32_t mixed = (uint32_t)number * 2654435761U;
    return (double)((mixed ^ mixed >> 15) * 2246822519U >> 8) / (1 << 24);
}

/// The point that lies some way ahead of `from`, and some way to the right.
static wend_vec step(wend_vec from, wend_vec heading, double ahead, double right) {
    return (wend_vec){from.x + heading.x * ahead - heading.y * right,
                      from.y + heading.y * ahead + heading.x * right, 0};
}

static void draw_grass(SDL_Renderer *renderer) {
    box(renderer, 0, 0, WIDTH, HEIGHT, 0x8CC26BFF);
    for (int i = 0; i < 40; i++)
        oval(renderer, scatter(3000 + i) * WIDTH, scatter(4000 + 7 * i) * HEIGHT, 40 + i,
             20 + i / 2.0, 0x87BD66FF);
    for (int x = 0; x <= WIDTH; x += 12)
        oval(renderer, x, HEIGHT / 2.0 + 26 * sin((x - WIDTH / 2.0) / 130), 22, 17 + 5 * scatter(x),
             0xBDB77EFF);
    for (int i = 0; i < 500; i++) {
        const double x = scatter(2 * i) * WIDTH, y = scatter(2 * i + 1) * HEIGHT;
        if (i % 9 == 0)
            oval(renderer, x, y, 2, 2, i % 2 ? 0xFFF8E0FF : 0xF6D65AFF);
        else
            fill(renderer, (wend_vec[]){{x - 2, y, 0}, {x + 2, y, 0}, {x + 1, y - 5, 0}}, 3,
                 0x76AE58FF);
    }
}

static void draw_tower(SDL_Renderer *renderer, double x, double y) {
    box(renderer, x, y, 40, 40, 0x7D7466FF);
    box(renderer, x + 1, y - 8, 38, 34, 0xCFC5B0FF);
    box(renderer, x + 7, y - 2, 26, 22, 0x9C917DFF);
    for (int i = 0; i < 3; i++)
        box(renderer, x + 1 + 15 * i, y - 12, 8, 6, 0xE4DBC8FF);
    box(renderer, x + 15, y + 29, 10, 11, 0x4A3527FF);
    box(renderer, x + 19, y - 10, 2, 22, 0x4A3527FF);
    fill(renderer, (wend_vec[]){{x + 21, y - 10, 0}, {x + 35, y - 5, 0}, {x + 21, y, 0}}, 3,
         team_colors[PLAYER]);
}

/// It is drawn in three passes, so that neighbours share one shore or one cliff face.
static void draw_cell(SDL_Renderer *renderer, const game *g, int column, int row, int pass) {
    const wend_terrain ground = meadow_ground(&g->meadow, column, row);
    const double x = (column + 0.5) * TILE, y = (row + 0.5) * TILE;
    const double luck = scatter(row * COLUMNS + column);
    if (ground == WATER && pass < 2) {
        oval(renderer, x, y, 20 - 5 * pass, 20 - 5 * pass, pass ? 0x6DB4DDFF : 0xE2D5A0FF);
    } else if (ground == WATER && luck < 0.3) {
        oval(renderer, x + 3 * sin(g->clock + row), y, 7, 1.2, 0xB9E0F4FF);
    } else if ((ground == CLIFF || ground == TREE) && pass == 0) {
        oval(renderer, x + 3, y + 3, 14, 12, 0x5F9149FF);
    } else if (ground == CLIFF && pass == 1) {
        oval(renderer, x, y - 1, 14, 13, 0x62686FFF);
    } else if (ground == CLIFF) {
        const wend_vec peak = {x + 8 * luck - 4, y - 10 - 12 * luck, 0};
        fill(renderer, (wend_vec[]){peak, {x - 13, y + 7, 0}, {x + 2, y + 10, 0}}, 3, 0xA7ADB4FF);
        fill(renderer, (wend_vec[]){peak, {x + 2, y + 10, 0}, {x + 13, y + 6, 0}}, 3, 0x7E858EFF);
    } else if (ground == TREE && pass == 2) {
        box(renderer, x - 2, y, 4, 9, 0x6F4A2AFF);
        oval(renderer, x + 4 * luck - 2, y - 6, 13, 12, 0x357A40FF);
        oval(renderer, x + 4 * luck - 5, y - 9, 8, 7, 0x4C9B52FF);
    } else if (ground == TOWER && pass == 2 && column % 2 == 0 && row % 2 == 0) {
        draw_tower(renderer, column * TILE, row * TILE);
    }
}

static void draw_weapon(SDL_Renderer *renderer, const soldier *s, wend_vec chest, double swing) {
    const wend_vec way = s->pose.heading;
    if (s->kind == ARCHER) {
        for (int side = -1; side <= 1; side += 2)
            bar(renderer, step(chest, way, 10, 0), step(chest, way, 6, 8 * side), 2, 0x6F4A2AFF);
        return;
    }
    const wend_vec shield = step(chest, way, 3, -6);
    bar(renderer, step(chest, way, 2, 6), step(chest, way, 13 + 7 * swing, 8 - 9 * swing), 2.5,
        0xF0F4F8FF);
    oval(renderer, shield.x, shield.y, 4, 4.5, team_shades[s->team]);
}

/// The pose gives one of eight facings, as it would pick a row of a sprite sheet.
static void draw_walker(SDL_Renderer *renderer, const soldier *s, uint32_t coat, double swing,
                        double clock) {
    const double ahead_x = sin(s->pose.facing8 * TURN / 8),
                 ahead_y = -cos(s->pose.facing8 * TURN / 8);
    const double stride = s->pose.moving ? 3 * sin(14 * clock) : 0;
    const double x = s->pose.position.x, feet = s->pose.position.y + 4, y = feet - fabs(stride) / 3;
    const uint32_t hat = s->kind == CHAMPION ? 0xF2C230FF
                         : s->kind == ARCHER ? team_shades[s->team]
                                             : 0xC4CCD6FF;
    oval(renderer, x, feet, 8, 4, 0x00000040);
    for (int side = -1; side <= 1; side += 2)
        oval(renderer, x + side * (stride * ahead_x - 3 * ahead_y),
             feet - 1 + side * (stride * ahead_y + 3 * ahead_x) / 2, 2.5, 2, 0x4A3527FF);
    oval(renderer, x, y - 7, kinds[s->kind].radius - 2, 6.5, coat);
    draw_weapon(renderer, s, (wend_vec){x, y - 7, 0}, swing);
    oval(renderer, x, y - 16, 5.2, 5.2, hat);
    for (int i = -1; s->kind == CHAMPION && i <= 1; i++)
        bar(renderer, (wend_vec){x + 3 * i, y - 18, 0}, (wend_vec){x + 5 * i, y - 25, 0}, 2.5, hat);
    if (ahead_y > -0.5)
        oval(renderer, x + 2 * ahead_x, y - 14.5, 3.6, 3.2, 0xF5D0AEFF);
}

static void draw_tank(SDL_Renderer *renderer, const soldier *s, uint32_t coat, double recoil) {
    const wend_vec at = s->pose.position, way = s->pose.heading;
    oval(renderer, at.x + 2, at.y + 3, 19, 18, 0x00000030);
    for (int side = -1; side <= 1; side += 2)
        bar(renderer, step(at, way, -15, 10 * side), step(at, way, 15, 10 * side), 8, 0x33363CFF);
    bar(renderer, step(at, way, -13, 0), step(at, way, 13, 0), 18, team_shades[s->team]);
    bar(renderer, at, step(at, way, 23 - 6 * recoil, 0), 4.5, 0xC4CCD6FF);
    oval(renderer, at.x, at.y, 8.5, 8.5, coat);
    oval(renderer, at.x - 2, at.y - 2, 3, 3, 0xFFFFFF60);
}

static void draw_flyer(SDL_Renderer *renderer, const soldier *s, uint32_t coat, double clock) {
    const wend_vec way = s->pose.heading, at = {s->pose.position.x, s->pose.position.y - 14, 0};
    oval(renderer, at.x, at.y + 20, 11, 5, 0x00000030);
    for (int side = -1; side <= 1; side += 2) {
        const wend_vec tip = step(at, way, -5, side * (19 + 4 * sin(9 * clock)));
        fill(renderer, (wend_vec[]){step(at, way, 8, 0), tip, step(at, way, -6, 0)}, 3, 0xF4F1E8FF);
        oval(renderer, tip.x, tip.y, 2.5, 2.5, coat);
    }
    fill(renderer,
         (wend_vec[]){step(at, way, 15, 0), step(at, way, 3, 5), step(at, way, -16, 0),
                      step(at, way, 3, -5)},
         4, coat);
}

static void draw_soldier(SDL_Renderer *renderer, const game *g, int index) {
    const soldier *s = &g->meadow.soldiers[index];
    const fighter *f = &g->fighters[index];
    const uint32_t coat = g->clock - f->hurt_at < 0.08 ? 0xFFFFFFFF : team_colors[s->team];
    const double swing = sin(fmin((g->clock - f->struck_at) / FLIGHT_TIME, 1) * TURN / 2);
    if (s->kind == TANK)
        draw_tank(renderer, s, coat, swing);
    else if (s->kind == FLYER)
        draw_flyer(renderer, s, coat, g->clock);
    else
        draw_walker(renderer, s, coat, swing, g->clock + index);
}

static void draw_shot(SDL_Renderer *renderer, const fighter *f, soldier_kind kind, double clock) {
    const double flown = (clock - f->struck_at) / FLIGHT_TIME;
    const double x = f->to.x - f->from.x, y = f->to.y - f->from.y, length = fmax(hypot(x, y), 1);
    const wend_vec at = {f->from.x + x * flown, f->from.y + y * flown - 6, 0};
    if (kind == TANK && flown < 1) {
        oval(renderer, at.x, at.y, 4, 4, 0x22222AFF);
    } else if (kind == TANK && flown < 2) {
        oval(renderer, f->to.x, f->to.y - 4, 10 * flown, 10 * flown,
             0xFF9A3000 | (uint32_t)(230 * (2 - flown)));
        oval(renderer, f->to.x, f->to.y - 4, 9 * (2 - flown), 9 * (2 - flown), 0xFFF0A0FF);
    } else if (kinds[kind].range > 0 && flown < 1) {
        bar(renderer, at, step(at, (wend_vec){x / length, y / length, 0}, -12, 0), 2,
            kind == FLYER ? 0xFFF0A0FF : 0x3A2A1CFF);
    }
}

static void draw_health(SDL_Renderer *renderer, const soldier *s, double health) {
    const double share = health / kinds[s->kind].health, width = 2 * kinds[s->kind].radius;
    const double x = s->pose.position.x - width / 2, y = s->pose.position.y - 25;
    if (!s->id || share >= 1)
        return;
    box(renderer, x - 1, y - 1, width + 2, 5, 0x1E2530C0);
    box(renderer, x, y, ceil(width * share), 3, share > 0.35 ? 0x7CE06AFF : 0xFFB040FF);
}

static void draw_armies(SDL_Renderer *renderer, const game *g) {
    const soldier *soldiers = g->meadow.soldiers;
    for (const soldier *s = soldiers; s < soldiers + SOLDIERS; s++) {
        const double radius = kinds[s->kind].radius;
        if (!s->id)
            oval(renderer, s->pose.position.x, s->pose.position.y, radius, radius * 0.6,
                 team_shades[s->team] - 0xA0);
    }
    // Line by line, so that those in front hide those behind. Flyers are in front of them all.
    for (int line = 0; line <= HEIGHT; line++)
        for (int i = 0; i < SOLDIERS; i++)
            if (soldiers[i].id &&
                line == (soldiers[i].kind == FLYER ? HEIGHT : (int)soldiers[i].pose.position.y))
                draw_soldier(renderer, g, i);
    for (int i = 0; i < SOLDIERS; i++) {
        draw_shot(renderer, &g->fighters[i], soldiers[i].kind, g->clock);
        draw_health(renderer, &soldiers[i], g->fighters[i].health);
    }
    for (int i = 0; i < MIDGES; i++) {
        const wend_vec at = g->meadow.midges[i].position;
        const double buzz = g->clock * (3 + 4 * scatter(i)) + i, reach = 6 + 22 * scatter(-i);
        box(renderer, at.x + reach * cos(buzz), at.y - 12 + reach * sin(1.3 * buzz), 2, 2,
            0x2A243370);
    }
}

static void debug_polygon(void *renderer, const wend_vec *points, int32_t count,
                          const wend_ink *ink) {
    // The flow's arrows are enough, and its shading would hide the costs.
    if (ink->role != WEND_ROLE_FIELD)
        fill(renderer, points, count, ink->color);
}

static void debug_line(void *renderer, const wend_vec *from, const wend_vec *to,
                       const wend_ink *ink) {
    bar(renderer, *from, *to, ink->size, ink->color);
}

static void debug_circle(void *renderer, const wend_vec *center, const wend_ink *ink) {
    oval(renderer, center->x, center->y, ink->size, ink->size, ink->color);
}

static void draw_pointer(SDL_Renderer *renderer, const controls *c, double clock) {
    const wend_vec a = c->pressed, b = c->pointer;
    if (clock < c->mark_fades_at)
        ring(renderer, c->mark, 4 + 30 * (c->mark_fades_at - clock),
             c->mark_is_red ? 0xFF4030FF : 0xFFFFFFFF);
    if (c->button == SDL_BUTTON_LEFT) {
        fill(renderer, (wend_vec[]){a, {b.x, a.y, 0}, b, {a.x, b.y, 0}}, 4, 0xFFFFFF50);
    } else if (c->button == SDL_BUTTON_RIGHT && controls_drag(c)) {
        const double length = hypot(b.x - a.x, b.y - a.y);
        const wend_vec way = {(b.x - a.x) / length, (b.y - a.y) / length, 0};
        bar(renderer, a, b, 3, 0xFFFFFFFF);
        fill(renderer, (wend_vec[]){step(b, way, 12, 0), step(b, way, 0, 7), step(b, way, 0, -7)},
             3, 0xFFFFFFFF);
    }
}

void art_draw(SDL_Renderer *renderer, const game *g, const controls *c) {
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 0xFF);
    SDL_RenderClear(renderer);
    if (c->debugs) {
        meadow_draw_debug(&g->meadow,
                          &(wend_canvas){.polygon = debug_polygon,
                                         .line = debug_line,
                                         .circle = debug_circle,
                                         .context = renderer,
                                         .arrow_stride = 2,
                                         .details = WEND_SHOW_ROUTES | WEND_SHOW_ORDERS});
    } else {
        draw_grass(renderer);
        for (int i = 0; i < 3 * ROWS * COLUMNS; i++)
            draw_cell(renderer, g, i % COLUMNS, i / COLUMNS % ROWS, i / (ROWS * COLUMNS));
    }
    for (int i = 0; i < SOLDIERS; i++) {
        const soldier *s = &g->meadow.soldiers[i];
        if (s->id && c->selected & ONLY(i))
            ring(renderer, s->pose.position, kinds[s->kind].radius + 3, 0xFFFFFFA0);
    }
    if (!c->debugs)
        draw_armies(renderer, g);
    draw_pointer(renderer, c, g->clock);
    panel_draw(renderer, g, c);
}
