// What the names in a level say about walls. Every reader uses this one vocabulary. A name is
// matched by whole words, which end at punctuation, at a digit, and at a capital as in camelCase.
#ifndef WEND_IO_VOCABULARY_H
#define WEND_IO_VOCABULARY_H

#include "io/level.h"

/// The kind of word that a name has.
typedef enum wend_topic {
    TOPIC_NONE,
    TOPIC_COLLISION, ///< "Collides", "collision".
    TOPIC_SOLID,
    TOPIC_BLOCKING, ///< "Blocks", "blocked".
    TOPIC_WALL,
    TOPIC_OBSTACLE,
    TOPIC_WALKING, ///< "Walkable", "impassable".
} wend_topic;

typedef struct wend_sign {
    wend_topic topic;
    /// False for "walkable" and for "no_collision", and true for "not_walkable".
    bool blocks;
    /// It has no other words than those like "is", "layer" and "movement", and a side.
    bool is_plain;
    /// The word is not what the name is about, as in "Wall back". It may or may not mean walls.
    bool is_vague;
    wend_direction side; ///< As in "collide_left"; or WEND_NO_DIRECTION.
} wend_sign;

/// It has no topic if it is plainly about something else, as "Wall shadows" and "blocks_light" are.
wend_sign wend_name_sign(const char *name);

/// Whether one of a name's words is among `words`, which have '|' between them.
bool wend_name_has_word(const char *name, const char *words);

/// Whether a name has a word such as "not" or "without".
bool wend_name_is_negated(const char *name);

/// Whether it is a name such as "Floor" or "Ground 2".
bool wend_name_means_floor(const char *name);

/// 1 for "true", "yes", "on" or a number other than 0; 0 for their opposites and "none"; and
/// otherwise -1.
int32_t wend_word_truth(const char *word);

/// What a property says, by its name and its truth as in "solid=true", or by its value as in
/// "kind=wall". It is vague if it speaks of walls and is not understood.
wend_sign wend_property_sign(const char *name, const char *value);

/// What the options `walls` and `floors` say.
typedef enum wend_stated { NOT_STATED, STATED_WALL, STATED_FLOOR } wend_stated;

/// Looks for `name` in them; or, unless `value` is NULL, for "name=value". Case does not matter. A
/// match is noted in the level, for wend_check_stated().
wend_stated wend_find_stated(wend_level *level, const wend_level_options *options, const char *name,
                             const char *value);

/// Looks for "name=value"; and for the name alone, which stands for any value but a false one.
wend_stated wend_find_stated_property(wend_level *level, const wend_level_options *options,
                                      const char *name, const char *value);

/// Fails if the options state something that wend_find_stated() has never matched.
wend_status wend_check_stated(const wend_level *level, const wend_level_options *options);

/// Refuses a level whose walls are in doubt. With the option `survey` it only adds a warning. The
/// message gives the cause, and the flag that settles it.
wend_status wend_level_doubt(wend_level *level, const wend_level_options *options,
                             const char *format, ...) WEND_IO_PRINTF(3, 4);

#endif
