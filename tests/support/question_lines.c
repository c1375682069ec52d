// The checks of sight, lines and smoothing against plain geometry.
#include "support/question.h"

void question_check_line(const question *q, wend_place from, wend_place to) {
    mover_model mover;
    wend_place images[9];
    bool visible = false;
    double cost = 0;
    question_look(q, &mover);
    assert_status(wend_line_of_sight(mover.mover, from, to, q->query.overlay, &visible), WEND_OK);
    assert_status(wend_line_cost(mover.mover, from, to, q->query.overlay, &cost),
                  mover.move_count ? WEND_ERROR_UNSUPPORTED : WEND_OK);
    bool right_sight = false;
    bool right_cost = mover.move_count > 0;
    for (int i = model_images(q->world, from, to, images); i-- > 0;) {
        right_sight |= visible == model_sees(&mover, from, images[i]);
        right_cost = right_cost || same_cost(cost, model_line_cost(&mover, from, images[i]));
    }
    if (!right_sight || !right_cost)
        fail_msg("from %d,%d,%d to %d,%d,%d %s is wrong: sight is %d, and the cost %g", from.x,
                 from.y, from.z, to.x, to.y, to.z, right_sight ? "the cost" : "sight", visible,
                 cost);
    bool seen = false;
    wend_line_of_sight(mover.mover, to, from, q->query.overlay, &seen);
    assert_int_equal(seen, visible);
}

void question_check_smooth(const question *q, const wend_path *plain, const wend_path *smooth) {
    mover_model mover;
    question_look(q, &mover);
    double most = 0;
    int kept = 0;
    assert_true(same_place(smooth->points[0], plain->points[0]));
    assert_true(same_place(smooth->points[smooth->count - 1], plain->points[plain->count - 1]));
    for (int i = 0; i + 1 < plain->count; i++) {
        const wend_step *step = &plain->steps[i];
        const bool is_stride = step->rise && mover.rules.walks;
        if (!step->escapes && !step->wraps &&
            (is_stride ? !step->id && !mover.move_count
                       : oracle_step_taken(&mover.oracle, plain, i).next_door)) {
            const double line = model_line_cost(&mover, plain->points[i], plain->points[i + 1]);
            most += is_stride && line == WEND_IMPASSABLE ? 0 : line;
            if (!is_stride || line < WEND_IMPASSABLE)
                continue;
        }
        most += step->cost;
        kept += !(step->rise && step->direction8 == WEND_NO_DIRECTION) || step->id;
    }
    double total = 0;
    for (int i = 0; i + 1 < smooth->count; i++) {
        const wend_step *step = &smooth->steps[i];
        total += step->cost;
        if (i > smooth->steps->escapes)
            assert_false(model_marks(&mover, smooth->points[i]) & WEND_MARK_ENDS_MOVE);
        if (step->is_line)
            assert_cost(step->cost,
                        model_line_cost(&mover, smooth->points[i], smooth->points[i + 1]));
        else if (step->id || !step->rise || step->direction8 != WEND_NO_DIRECTION)
            kept -= step->escapes || oracle_step_taken(&mover.oracle, smooth, i).cost >= 0;
    }
    assert_int_equal(kept, 0);
    assert_true(total < WEND_IMPASSABLE);
    assert_cost(smooth->cost, total);
    assert_cost(total, fmin(total, most));
}
