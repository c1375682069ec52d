// Arithmetic on positions and boxes with z up.
#ifndef WEND_IO_SOLID_VECTORS_H
#define WEND_IO_SOLID_VECTORS_H

#include "io/solid/solid.h"

/// `from` plus `way` times `factor`.
static inline wend_vec moved(wend_vec from, wend_vec way, double factor) {
    return (wend_vec){from.x + way.x * factor, from.y + way.y * factor, from.z + way.z * factor};
}

static inline wend_vec way_to(wend_vec from, wend_vec to) {
    return moved(to, from, -1);
}

static inline wend_vec at_height(wend_vec point, double z) {
    return (wend_vec){point.x, point.y, z};
}

static inline wend_vec raised(wend_vec point, double rise) {
    return at_height(point, point.z + rise);
}

static inline double dot_of(wend_vec a, wend_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double length_of(wend_vec v) {
    return sqrt(dot_of(v, v));
}

static inline double distance_between(wend_vec a, wend_vec b) {
    return length_of(way_to(a, b));
}

/// As seen from above.
static inline double flat_distance(wend_vec a, wend_vec b) {
    return distance_between(at_height(a, 0), at_height(b, 0));
}

/// One of eight level directions of length 1.
static inline wend_vec compass_way(int32_t index) {
    static const double sines[8] = {0, 0.7071, 1, 0.7071, 0, -0.7071, -1, -0.7071};
    return (wend_vec){sines[(index + 2) % 8], sines[index % 8], 0};
}

static inline wend_vec extent_middle(wend_extent box) {
    return scaled(moved(box.min, box.max, 1), 0.5);
}

static inline wend_extent extent_moved(wend_extent box, wend_vec offset) {
    return (wend_extent){moved(box.min, offset, 1), moved(box.max, offset, 1)};
}

static inline wend_extent extent_grown(wend_extent box, double margin) {
    return (wend_extent){moved(box.min, (wend_vec){1, 1, 1}, -margin),
                         moved(box.max, (wend_vec){1, 1, 1}, margin)};
}

static inline wend_extent extent_union(wend_extent box, wend_extent other) {
    wend_extent_add(&box, other.min);
    wend_extent_add(&box, other.max);
    return box;
}

static inline bool extents_meet(wend_extent a, wend_extent b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline wend_vec extent_nearest(wend_extent box, wend_vec point) {
    return (wend_vec){fmin(fmax(point.x, box.min.x), box.max.x),
                      fmin(fmax(point.y, box.min.y), box.max.y),
                      fmin(fmax(point.z, box.min.z), box.max.z)};
}

#endif
