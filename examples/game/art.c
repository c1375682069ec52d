// Everything is made of convex polygons. Colours are 0xRRGGBBAA.
#include "art.h"

enum { OVAL_POINTS = 28 };

#define TURN 6.283185307179586

static void fill(SDL_Renderer *renderer, const wend_vec *points, int count, uint32_t rgba) {
    const SDL_Color color = {(Uint8)(rgba >> 24), (Uint8)(rgba >> 16), (Uint8)(rgba >> 8),
                             (Uint8)rgba};
    SDL_Vertex vertices[3 * OVAL_POINTS];
    int used = 0;
    for (int i = 2; i < count; i++) {
        const int corners[3] = {0, i - 1, i};
        for (int j = 0; j < 3; j++)
            vertices[used++] = (SDL_Vertex){
                {(float)points[corners[j]].x, (float)points[corners[j]].y}, color, {0, 0}};
    }
    SDL_RenderGeometry(renderer, NULL, vertices, used, NULL, 0);
}

static void oval(SDL_Renderer *renderer, double x, double y, double across, double down,
                 uint32_t rgba) {
    const int count = across < 3 ? 6 : across < 16 ? OVAL_POINTS / 2 : OVAL_POINTS;
    wend_vec points[OVAL_POINTS];
    for (int i = 0; i < count; i++)
        points[i] =
            (wend_vec){x + across * cos(TURN * i / count), y + down * sin(TURN * i / count), 0};
    fill(renderer, points, count, rgba);
}

static void bar(SDL_Renderer *renderer, wend_vec a, wend_vec b, double width, uint32_t rgba) {
    const double scale = fmax(width, 1) / 2 / fmax(hypot(b.x - a.x, b.y - a.y), 1e-9);
    const double x = (a.y - b.y) * scale, y = (b.x - a.x) * scale;
    const wend_vec points[] = {
        {a.x + x, a.y + y, 0}, {b.x + x, b.y + y, 0}, {b.x - x, b.y - y, 0}, {a.x - x, a.y - y, 0}};
    fill(renderer, points, 4, rgba);
}

/// Hashes a number to a value from 0 to 1.
static double scatter(int number) {
    const uint32_t mixed = (uint32_t)number * 2654435761U;
    return (double)((mixed ^ mixed >> 15) * 2246822519U >> 8) / (1 << 24);
}

static void draw_grass(SDL_Renderer *renderer) {
    SDL_SetRenderDrawColor(renderer, 0x8C, 0xC2, 0x6B, 0xFF);
    SDL_RenderClear(renderer);
    for (int i = 0; i < 400; i++) {
        const double x = scatter(2 * i) * COLUMNS * TILE, y = scatter(2 * i + 1) * ROWS * TILE;
        if (i % 9 == 0)
            oval(renderer, x, y, 2.5, 2.5, i % 2 ? 0xFFF8E0FF : 0xF6D65AFF);
        else
            fill(renderer, (wend_vec[]){{x - 2, y, 0}, {x + 2, y, 0}, {x + 1, y - 6, 0}}, 3,
                 0x76AE58FF);
    }
}

/// It is drawn in two passes, so that ponds which overlap share one shore.
static void draw_prop(SDL_Renderer *renderer, const prop *p, int pass, double clock) {
    const double x = p->x, y = p->y, size = p->size;
    if (p->kind == FENCE) {
        const double dx = cos(p->angle * TURN / 360) * size / 2,
                     dy = sin(p->angle * TURN / 360) * size / 2;
        if (pass == 0)
            bar(renderer, (wend_vec){x - dx, y - dy, 0}, (wend_vec){x + dx, y + dy, 0}, 6,
                0x9A6B3FFF);
        for (int i = -3; pass == 1 && i <= 3; i++)
            oval(renderer, x + dx * i / 3, y + dy * i / 3, 6, 6, 0x6F4A2AFF);
    } else if (pass == 0 && p->kind == POND) {
        oval(renderer, x, y, size + 7, size + 7, 0xE2D5A0FF);
    } else if (pass == 0) {
        oval(renderer, x + 3, y + 5, size, size, 0x5F9149FF);
    } else if (p->kind == POND) {
        oval(renderer, x, y, size, size, 0x6DB4DDFF);
        for (int i = -1; i <= 1; i++)
            oval(renderer, x + i * size / 3 + 4 * sin(clock + i), y - i * size / 4, 11, 1.5,
                 0xB9E0F4FF);
    } else if (p->kind == ROCK) {
        oval(renderer, x, y, size, size, 0x868C94FF);
        oval(renderer, x - size / 6, y - size / 5, size * 0.68, size * 0.6, 0xA7ADB4FF);
    } else {
        for (int i = 0; i < 7; i++)
            oval(renderer, x + size / 2 * cos(i), y + size / 2 * sin(i), size / 2, size / 2,
                 i % 2 ? 0x3F8A48FF : 0x4C9B52FF);
    }
}

/// The pose gives one of eight facings, as it would pick a row of a sprite sheet.
static void draw_walker(SDL_Renderer *renderer, const wend_pose *pose, bool is_hero, bool selected,
                        double clock) {
    const double ahead_x = sin(pose->facing8 * TURN / 8), ahead_y = -cos(pose->facing8 * TURN / 8);
    const double stride = pose->moving ? 4 * sin(14 * clock) : 0;
    const double x = pose->position.x, feet = pose->position.y + 6, y = feet - fabs(stride) / 3;
    if (selected)
        oval(renderer, x, feet, 12, 7, 0xFFFFFFD0);
    oval(renderer, x, feet, 9, 4.5, 0x00000040);
    for (int side = -1; side <= 1; side += 2)
        oval(renderer, x + side * (stride * ahead_x - 3 * ahead_y),
             feet - 1 + side * (stride * ahead_y + 3 * ahead_x) / 2, 3, 2.5, 0x4A3527FF);
    oval(renderer, x, y - 9, 7, 8, is_hero ? 0xD8432EFF : 0x3A6FC4FF);
    oval(renderer, x, y - 21, 6.5, 6.5, is_hero ? 0xE8B23AFF : 0x5A3E2BFF);
    if (ahead_y < -0.5)
        return;
    oval(renderer, x + 2 * ahead_x, y - 19.5, 4.8, 4.5, 0xF5D0AEFF);
    for (int side = -1; side <= 1; side += 2)
        oval(renderer, x + 4 * ahead_x + side * 2.3 * ahead_y, y - 20, 1.1, 1.4, 0x22222AFF);
}

void art_draw_meadow(SDL_Renderer *renderer, const meadow *m, double clock) {
    draw_grass(renderer);
    for (int i = 0; i < 2 * prop_count; i++)
        draw_prop(renderer, &props[i % prop_count], i / prop_count, clock);
    // Row by row, so that those in front hide those behind.
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; i < WALKERS; i++) {
            const wend_pose pose = meadow_pose(m, i);
            if ((int)(pose.position.y / TILE) == row)
                draw_walker(renderer, &pose, i == HERO, m->selected[i], clock + i);
        }
    }
    static wend_pose midges[MIDGES];
    for (int i = wend_crowd_units(m->swarm, NULL, midges, MIDGES); i-- > 0;) {
        const double buzz = clock * (3 + 4 * scatter(i)) + i, reach = 6 + 22 * scatter(-i);
        oval(renderer, midges[i].position.x + reach * cos(buzz),
             midges[i].position.y - 12 + reach * sin(1.3 * buzz), 1.6, 1.6, 0x2A2433D0);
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

void art_draw_debug(SDL_Renderer *renderer, const meadow *m) {
    meadow_draw_debug(m, &(wend_canvas){.polygon = debug_polygon,
                                        .line = debug_line,
                                        .circle = debug_circle,
                                        .context = renderer,
                                        .details = WEND_SHOW_ROUTES});
}

void art_draw_selection(SDL_Renderer *renderer, wend_vec a, wend_vec b) {
    fill(renderer, (wend_vec[]){a, {b.x, a.y, 0}, b, {a.x, b.y, 0}}, 4, 0xFFFFFF50);
}
