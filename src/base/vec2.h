// Vectors on the ground. With y pointing south, as a grid's rows do, "right" is clockwise.
#ifndef WEND_BASE_VEC2_H
#define WEND_BASE_VEC2_H

#include "base/numbers.h"

typedef struct wend_vec2 {
    double x, y;
} wend_vec2;

// fmin() and fmax() are calls, because of their rules for NaN. These are single instructions.

static inline double min_double(double a, double b) {
    return a < b ? a : b;
}

static inline double max_double(double a, double b) {
    return a > b ? a : b;
}

/// NaN gives `low`.
static inline double clamp_double(double value, double low, double high) {
    return min_double(max_double(value, low), high);
}

static inline wend_vec2 vec2_minus(wend_vec2 a, wend_vec2 b) {
    return (wend_vec2){a.x - b.x, a.y - b.y};
}

/// `a` plus `b` times `factor`.
static inline wend_vec2 vec2_plus(wend_vec2 a, wend_vec2 b, double factor) {
    return (wend_vec2){a.x + b.x * factor, a.y + b.y * factor};
}

static inline wend_vec2 vec2_scaled(wend_vec2 a, double factor) {
    return (wend_vec2){a.x * factor, a.y * factor};
}

static inline double vec2_dot(wend_vec2 a, wend_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Above 0 if `b` points to the right of `a`.
static inline double vec2_cross(wend_vec2 a, wend_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// `a`, turned a quarter to the right.
static inline wend_vec2 vec2_right(wend_vec2 a) {
    return (wend_vec2){-a.y, a.x};
}

static inline double vec2_length(wend_vec2 a) {
    return sqrt(vec2_dot(a, a));
}

static inline double vec2_distance(wend_vec2 a, wend_vec2 b) {
    return vec2_length(vec2_minus(a, b));
}

static inline bool vec2_is_zero(wend_vec2 a) {
    return a.x == 0 && a.y == 0;
}

/// The vector of length 1 along `a`, or zero if `a` is too short to have a direction.
static inline wend_vec2 vec2_direction(wend_vec2 a) {
    const double length = vec2_length(a);
    return length > 0 ? vec2_scaled(a, 1 / length) : (wend_vec2){0};
}

/// Shortens a vector to `most`, if it is longer.
static inline wend_vec2 vec2_limited(wend_vec2 a, double most) {
    const double square = vec2_dot(a, a);
    return square > most * most ? vec2_scaled(a, most / sqrt(square)) : a;
}

/// Turns one direction toward another, by at most an angle in radians. Both have length 1. It uses
/// no trigonometry, whose results differ between platforms.
static inline wend_vec2 vec2_turned(wend_vec2 from, wend_vec2 to, double angle) {
    if (angle >= 3.14159)
        return to;
    // This is a Pade approximant for the tangent of half the angle.
    const double half = angle / 2;
    const double t = half * (15 - half * half) / (15 - 6 * half * half);
    const double cosine = (1 - t * t) / (1 + t * t);
    if (vec2_dot(from, to) >= cosine)
        return to;
    return vec2_direction(vec2_plus(vec2_scaled(from, cosine), vec2_right(from),
                                    (vec2_cross(from, to) < 0 ? -2 : 2) * t / (1 + t * t)));
}

/// The angle between two directions of length 1, to within 2%.
static inline double vec2_angle(wend_vec2 a, wend_vec2 b) {
    const double t = vec2_distance(a, b) / (2 + vec2_length(vec2_plus(a, b, 1)));
    return 4 * t / (1 + 0.28 * t * t);
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
static inline wend_vec2 vec2_nearest_on(wend_vec2 a, wend_vec2 b, wend_vec2 point) {
    const wend_vec2 along = vec2_minus(b, a);
    const double ahead = vec2_dot(vec2_minus(point, a), along);
    const double square = vec2_dot(along, along);
    return ahead <= 0 ? a : ahead >= square ? b : vec2_plus(a, along, ahead / square);
}

#endif
