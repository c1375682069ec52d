// Shapes and letters on an SDL renderer, so that the game needs no image or font files.
// Colours are 0xRRGGBBAA.
#ifndef GAME_PAINT_H
#define GAME_PAINT_H

#include <SDL.h>
#include <wend/base.h>

#define TURN 6.283185307179586

/// A convex polygon.
void fill(SDL_Renderer *renderer, const wend_vec *points, int count, uint32_t rgba);
void box(SDL_Renderer *renderer, double x, double y, double width, double height, uint32_t rgba);
void oval(SDL_Renderer *renderer, double x, double y, double across, double down, uint32_t rgba);
void bar(SDL_Renderer *renderer, wend_vec a, wend_vec b, double width, uint32_t rgba);
void ring(SDL_Renderer *renderer, wend_vec center, double radius, uint32_t rgba);

/// Writes capitals and digits that are 5 dots high, and returns the x at which they end. With no
/// renderer it only measures.
int print(SDL_Renderer *renderer, int x, int y, int dot, const char *text, uint32_t rgba);

#endif
