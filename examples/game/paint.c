// Every shape is made of convex polygons,
// and every letter of square dots.
#include "paint.h"

enum { OVAL_POINTS = 28 };

void fill(SDL_Renderer *renderer, const wend_vec *points, int count, uint32_t rgba) {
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

void oval(SDL_Renderer *renderer, double x, double y, double across, double down, uint32_t rgba) {
    const int count = across < 3 ? 6 : across < 16 ? OVAL_POINTS / 2 : OVAL_POINTS;
    wend_vec points[OVAL_POINTS];
    for (int i = 0; i < count; i++)
        points[i] =
            (wend_vec){x + across * cos(TURN * i / count), y + down * sin(TURN * i / count), 0};
    fill(renderer, points, count, rgba);
}

void bar(SDL_Renderer *renderer, wend_vec a, wend_vec b, double width, uint32_t rgba) {
    const double scale = fmax(width, 1) / 2 / fmax(hypot(b.x - a.x, b.y - a.y), 1e-9);
    const double x = (a.y - b.y) * scale, y = (b.x - a.x) * scale;
    const wend_vec points[] = {
        {a.x + x, a.y + y, 0}, {b.x + x, b.y + y, 0}, {b.x - x, b.y - y, 0}, {a.x - x, a.y - y, 0}};
    fill(renderer, points, 4, rgba);
}

void box(SDL_Renderer *renderer, double x, double y, double width, double height, uint32_t rgba) {
    SDL_SetRenderDrawColor(renderer, (Uint8)(rgba >> 24), (Uint8)(rgba >> 16), (Uint8)(rgba >> 8),
                           (Uint8)rgba);
    SDL_RenderFillRectF(renderer, &(SDL_FRect){(float)x, (float)y, (float)width, (float)height});
}

void ring(SDL_Renderer *renderer, wend_vec center, double radius, uint32_t rgba) {
    wend_vec last = {center.x + radius, center.y, 0};
    for (int i = 1; i <= OVAL_POINTS; i++) {
        const double angle = TURN * i / OVAL_POINTS;
        const wend_vec next = {center.x + radius * cos(angle), center.y + radius * sin(angle), 0};
        bar(renderer, last, next, 2, rgba);
        last = next;
    }
}

/// Each glyph is its character and then its five rows, which are all equally wide.
static const char *const glyphs[] = {
    "A.##.#..######..##..#",      "B###.#..####.#..####.",      "C.####...#...#....###",
    "D###.#..##..##..####.",      "E#####...###.#...####",      "F#####...###.#...#...",
    "G.####...#.###..#.###",      "H#..##..######..##..#",      "I###.#..#..#.###",
    "J...#...#...##..#.##.",      "K#..##.#.##..#.#.#..#",      "L#..#..#..#..###",
    "M#...###.###.#.##...##...#", "N#..###.##.###..##..#",      "O.##.#..##..##..#.##.",
    "P###.#..####.#...#...",      "Q.##.#..##..##.#..#.#",      "R###.#..####.#.#.#..#",
    "S.####....##....####.",      "T#####..#....#....#....#..", "U#..##..##..##..#.##.",
    "V#...##...#.#.#..#.#...#..", "W#...##...##.#.###.###...#", "X#...#.#.#...#...#.#.#...#",
    "Y#...#.#.#...#....#....#..", "Z####...#.##.#...####",      "0####.##.##.####",
    "1.#.##..#..#.###",           "2###..#####..###",           "3###..#.##..####",
    "4#.##.####..#..#",           "5####..###..####",           "6####..####.####",
    "7###..#..#.#..#.",           "8####.#####.####",           "9####.####..####"};

int print(SDL_Renderer *renderer, int x, int y, int dot, const char *text, uint32_t rgba) {
    for (; *text; text++) {
        const char *dots = "..........";
        for (size_t i = 0; i < SDL_arraysize(glyphs); i++)
            if (glyphs[i][0] == SDL_toupper(*text))
                dots = glyphs[i] + 1;
        const int width = (int)strlen(dots) / 5;
        for (int row = 0; renderer && row < 5; row++)
            for (int column = 0; column < width; column++)
                if (dots[row * width + column] == '#')
                    box(renderer, x + column * dot, y + row * dot, dot, dot, rgba);
        x += (width + 1) * dot;
    }
    return x;
}
