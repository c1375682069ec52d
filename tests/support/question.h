// A random query on a model, with any of its options, and the check of its answer.
#ifndef WEND_TESTS_QUESTION_H
#define WEND_TESTS_QUESTION_H

#include "support/model.h"

enum { QUESTION_GOALS = 48 };

/// What a question may have.
enum {
    ASK_OVERLAY = 1,
    ASK_SEVERAL = 2,
    ASK_NEAREST = 4,
    ASK_NEXT_TO = 8,
    ASK_WITHIN = 16,
    ASK_ESCAPE = 32,
    ASK_LIMITS = 64,
    ASK_WEIGHT = 128,
    ASK_ALL = 255,
};

typedef struct question {
    model *world;
    const mover_model *mover, *sight;
    wend_place start, goals[QUESTION_GOALS];
    int count;
    wend_query query; ///< It lists every cell.
    overlay_model overlay;
} question;

question *question_create(model *world);
void question_destroy(question *q); ///< NULL is ignored.

/// Makes it a new question that has all the options of `always`, and some of `maybe`.
void question_roll(question *q, unsigned always, unsigned maybe);

/// Adds to the overlay and to its model.
void question_mark(question *q, wend_place place, wend_marks marks, double extra);

/// Makes `seen` the question's mover, seeing through its overlay.
void question_look(const question *q, mover_model *seen);

wend_status question_ask(const question *q, wend_search *search, wend_path *path);
wend_status question_begin(const question *q, wend_search *search);
wend_request question_request(const question *q, int tag);

/// Whether its start and all its goals are.
bool question_is_on_map(const question *q);

/// Checks an answer against the world as it is now.
void question_check(const question *q, const wend_path *path);

/// Checks sight and the cost of a line, for the question's mover and overlay.
void question_check_line(const question *q, wend_place from, wend_place to);

/// Checks that the smooth path is legal and no more expensive, and keeps each step of the plain one
/// that is not a line.
void question_check_smooth(const question *q, const wend_path *plain, const wend_path *smooth);

/// Checks that two results are the same to the last bit.
void assert_same_path(const wend_path *a, const wend_path *b);

#endif
