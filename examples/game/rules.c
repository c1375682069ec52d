// Wend brings a soldier within range of its target. What happens then is decided here,
// and so is where the computer sends its army.
#include "rules.h"

#include <math.h>

bool rules_begin(game *g) {
    *g = (game){.next_raid = TRUCE};
    for (int i = 0; i < SOLDIERS; i++)
        g->fighters[i] = (fighter){.health = kinds[level_recruit(i).kind].health,
                                   .struck_at = -9,
                                   .hurt_at = -9,
                                   .victim = NOBODY};
    return meadow_open(&g->meadow);
}

int rules_survivors(const game *g, int team) {
    int count = 0;
    for (int i = HERO + 1; i < SOLDIERS; i++)
        count += g->meadow.soldiers[i].id && g->meadow.soldiers[i].team == team;
    return count;
}

static void land(game *g, const fighter *attacker, soldier_kind kind) {
    const int index = attacker->victim;
    const soldier *body = &g->meadow.soldiers[index];
    fighter *victim = &g->fighters[index];
    victim->health -= kinds[kind].damage;
    victim->hurt_at = g->clock;
    if (victim->health <= 0) {
        meadow_fell(&g->meadow, index);
        victim->health = index == HERO ? kinds[CHAMPION].health : 0;
        for (int i = 0; i < SOLDIERS; i++) // Or shots would follow the hero back to the camp.
            if (g->fighters[i].victim == index)
                g->fighters[i].victim = NOBODY;
    } else if (kind == TANK && body->kind != TANK) {
        const double x = attacker->to.x - attacker->from.x, y = attacker->to.y - attacker->from.y;
        const double scale = 1.5 * TILE / fmax(hypot(x, y), 1);
        meadow_knock_back(&g->meadow, index, (wend_vec){x * scale, y * scale, 0});
    }
}

static void fight(game *g, int index) {
    const soldier *s = &g->meadow.soldiers[index];
    fighter *f = &g->fighters[index];
    if (g->clock - f->struck_at >= kinds[s->kind].reload && meadow_in_range(&g->meadow, index)) {
        f->struck_at = g->clock;
        f->victim = s->target;
        f->from = s->pose.position;
    }
    if (f->victim == NOBODY)
        return;
    f->to = g->meadow.soldiers[f->victim].pose.position;
    if (g->clock - f->struck_at >= FLIGHT_TIME) {
        land(g, f, s->kind);
        f->victim = NOBODY;
    }
}

/// The computer sends all who are not fighting toward the hero, and they attack what they meet.
static void raid(game *g) {
    squad idle = 0;
    for (int i = 0; i < SOLDIERS; i++)
        if (g->meadow.soldiers[i].team == COMPUTER && g->meadow.soldiers[i].target == NOBODY)
            idle |= ONLY(i);
    meadow_march(&g->meadow, idle,
                 (march){.goal = g->meadow.soldiers[HERO].pose.position,
                         .formation = WEND_FORMATION_BOX,
                         .alert = true});
    g->next_raid = g->clock + 8;
}

void rules_update(game *g, double seconds) {
    g->clock += seconds;
    if (g->clock >= g->next_raid && rules_survivors(g, PLAYER) > 0)
        raid(g);
    meadow_update(&g->meadow, seconds);
    for (int i = 0; i < SOLDIERS; i++)
        fight(g, i);
}
