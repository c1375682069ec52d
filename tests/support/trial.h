// A random range, flow or flight on a model, and the check of what the field then holds.
#ifndef WEND_TESTS_TRIAL_H
#define WEND_TESTS_TRIAL_H

#include "support/question.h"

typedef enum filling { RANGE, FLOW, FLIGHT } filling;

typedef struct trial {
    question *q;
    filling kind;
    wend_field *field;
    wend_search *search;
    wend_field_query query;
    double limit, goal_costs[QUESTION_GOALS];
    mover_model mover;
    double costs[MODEL_CELLS]; ///< The right ones, whatever the limit.
    bool holds[MODEL_CELLS];
} trial;

/// Rolls a new one of the same kind. Only if it is `priced` do a flow's goals have costs.
void trial_roll(trial *t, bool priced);

wend_status trial_fill(const trial *t, wend_field *field);

/// Checks the status of the last fill or update, the field's costs, and some of its paths.
void trial_check(trial *t, wend_status status);

#endif
