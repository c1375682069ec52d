#include "io/vocabulary.h"

#include <stdarg.h>
#include <string.h>

enum { WORD_SIZE = 40, MAX_STATED = 32 };

#define NEGATIONS "no|not|non|un|without|never|cannot|cant|ignore|disable|disabled"
#define FILLERS                                                                                    \
    "is|has|can|be|ge|layer|layers|tile|tiles|map|grid|area|areas|zone|zones|object|objects|mask|" \
    "data|level|type|kind|side|from|on|enabled|move|moves|movement|player|players|unit|units|"     \
    "path|all"
/// What else can be blocked, and what is only drawn near walls.
#define OTHER_MATTERS                                                                              \
    "sight|los|vision|view|light|lights|lighting|sound|rain|bullet|bullets|projectile|"            \
    "projectiles|trigger|triggers|sensor|camera|shadow|shadows|decor|deco|decoration|decorations|" \
    "decal|decals|color|colour"

static bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter) {
    return (letter >= 'a' && letter <= 'z') || (uint8_t)letter >= 0x80;
}

/// Copies the next word in lower case, and moves past it. Returns false if there is none.
static bool next_word(const char **name, char word[WORD_SIZE]) {
    const char *at = *name;
    size_t length = 0;
    while (*at && !is_upper(*at) && !is_lower(*at))
        at++;
    for (; is_upper(*at) || is_lower(*at); at++) {
        if (length > 0 && is_upper(*at) && (is_lower(at[-1]) || is_lower(at[1])))
            break;
        if (length + 1 < WORD_SIZE)
            word[length++] = (char)wend_text_lower_case(*at);
    }
    word[length] = '\0';
    *name = at;
    return length > 0;
}

static bool is_among(const char *word, const char *words) {
    return wend_text_choice(word, words) >= 0;
}

bool wend_name_has_word(const char *name, const char *words) {
    for (char word[WORD_SIZE]; next_word(&name, word);)
        if (is_among(word, words))
            return true;
    return false;
}

bool wend_name_is_negated(const char *name) {
    return wend_name_has_word(name, NEGATIONS);
}

bool wend_name_means_floor(const char *name) {
    return wend_name_has_word(name, "floor|floors|ground") && !wend_name_is_negated(name) &&
           !wend_name_has_word(name, OTHER_MATTERS "|above|over|detail|details|back|fore");
}

static bool read_number(const char *word, double *number) {
    word = wend_text_skip_blanks(word);
    return wend_text_number(&word, number) && !*word;
}

int32_t wend_word_truth(const char *word) {
    double number = 0;
    return read_number(word, &number) ? number != 0
                                      : wend_text_choice(word, "false|true|no|yes|off|on|none") % 2;
}

static wend_topic topic_of(const char *word) {
    static const char *const words[] = {
        [TOPIC_SOLID] = "solid|solids",
        [TOPIC_BLOCKING] = "blocks|blocked|blocking|blocker|blockers",
        [TOPIC_WALL] = "wall|walls",
        [TOPIC_OBSTACLE] = "obstacle|obstacles|barrier|barriers|block",
        [TOPIC_WALKING] = "walkable|passable|passible|traversable"};
    for (int topic = TOPIC_SOLID; topic <= TOPIC_WALKING; topic++)
        if (is_among(word, words[topic]))
            return (wend_topic)topic;
    return TOPIC_NONE;
}

/// A word may be run together with a prefix, as in "unwalkable" and "issolid".
static wend_sign sign_of_word(const char *word) {
    static const char *const prefixes[] = {"",   "is",  "has", "un",     "im",
                                           "no", "non", "not", "without"};
    enum { FIRST_NEGATION = 3 };
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (strncmp(word, prefixes[i], strlen(prefixes[i])) != 0)
            continue;
        const char *rest = word + strlen(prefixes[i]);
        const bool collides = strncmp(rest, "collid", 6) == 0 || strncmp(rest, "collision", 9) == 0;
        const wend_topic topic = collides ? TOPIC_COLLISION : topic_of(rest);
        if (topic)
            return (wend_sign){.topic = topic,
                               .blocks = (topic == TOPIC_WALKING) == (i >= FIRST_NEGATION)};
    }
    // No other word holds this one.
    return (wend_sign){.topic = strstr(word, "collision") ? TOPIC_COLLISION : TOPIC_NONE,
                       .blocks = true};
}

wend_sign wend_name_sign(const char *name) {
    wend_sign sign = {.is_plain = true, .side = WEND_NO_DIRECTION};
    bool is_negated = false;
    bool follows_can = false;
    const bool is_background = wend_name_has_word(name, "bg|background");
    // "Walls and decor" and "Walls without shadows" are about walls too.
    const bool is_other = wend_name_has_word(name, OTHER_MATTERS) &&
                          !wend_name_has_word(name, "and|or|with|" NEGATIONS) &&
                          !strpbrk(name, "&+/");
    for (char word[WORD_SIZE]; !is_other && next_word(&name, word);) {
        const bool is_verb = (follows_can || is_negated) && is_among(word, "walk|pass");
        const wend_sign own = sign_of_word(is_verb || is_among(word, "canwalk") ? "walkable"
                                           : is_among(word, "nowalk")           ? "unwalkable"
                                                                                : word);
        follows_can = is_among(word, "can");
        const int32_t side =
            wend_text_choice(word, "north|east|south|west|up|right|down|left|top|right|bottom");
        if (own.topic) {
            // In "walls_no_collision" the last word decides, and in "no_collision_walls" the first.
            const bool is_noun = own.topic == TOPIC_WALL || own.topic == TOPIC_OBSTACLE;
            if (!sign.topic || !is_noun) {
                sign.topic = own.topic;
                sign.blocks = own.blocks != is_negated;
            }
            sign.is_vague = is_negated = false;
        } else if (is_among(word, NEGATIONS)) {
            is_negated = true;
        } else if (!is_among(word, FILLERS)) {
            sign.side = side >= 0 ? (wend_direction)(side % 4 * 2) : sign.side;
            sign.is_plain &= side >= 0;
            is_negated &= side >= 0;
            sign.is_vague = sign.topic == TOPIC_WALL || sign.topic == TOPIC_OBSTACLE;
        }
    }
    sign.is_vague |= is_background && sign.topic > TOPIC_COLLISION;
    // As in "collision_disabled".
    sign.blocks = sign.blocks != is_negated && sign.topic;
    return sign;
}

wend_sign wend_property_sign(const char *name, const char *value) {
    wend_sign sign = wend_name_sign(name);
    const wend_sign told = wend_name_sign(value);
    const int32_t truth = wend_word_truth(value);
    const bool is_plain = sign.topic && sign.is_plain;
    double number = 0;
    if (is_plain && truth >= 0) {
        sign.blocks = (truth == 1) == sign.blocks;
        return sign;
    }
    if (told.topic &&
        (is_plain || wend_name_has_word(name, "type|kind|class|terrain|tag|category")))
        return told;
    // A true "collides_with_boats" is unclear, but "collision_group=1" says nothing.
    if (!is_plain && (sign.is_vague || truth != sign.blocks || read_number(value, &number)))
        sign.topic = TOPIC_NONE;
    sign.is_vague = true;
    return sign;
}

/// Copies the next item of a list with commas, without the blanks around it, and moves past it.
static bool next_item(const char **list, char *item, size_t size) {
    if (!*list || !**list)
        return false;
    const char *at = wend_text_skip_blanks(*list);
    const size_t length = strcspn(at, ",");
    snprintf(item, size, "%.*s", (int)wend_text_trimmed_size(at, length < size ? length : size),
             at);
    *list = at + length + (at[length] == ',');
    return true;
}

wend_stated wend_find_stated(wend_level *level, const wend_level_options *options, const char *name,
                             const char *value) {
    const char *lists[] = {options->walls, options->floors};
    char wanted[256];
    char item[256];
    if ((!lists[0] && !lists[1]) || !*name)
        return NOT_STATED;
    snprintf(wanted, sizeof wanted, "%s%s%s", name, value ? "=" : "", value ? value : "");
    for (uint32_t list = 0; list < 2; list++) {
        // A name with a comma in it has to be the whole list.
        if (lists[list] && strchr(wanted, ',') && wend_text_same_name(lists[list], wanted)) {
            level->stated_found[list] = UINT32_MAX;
            return list == 0 ? STATED_WALL : STATED_FLOOR;
        }
        for (uint32_t i = 0; i < MAX_STATED && next_item(&lists[list], item, sizeof item); i++) {
            if (wend_text_same_name(item, wanted)) {
                level->stated_found[list] |= 1U << i;
                return list == 0 ? STATED_WALL : STATED_FLOOR;
            }
        }
    }
    return NOT_STATED;
}

wend_stated wend_find_stated_property(wend_level *level, const wend_level_options *options,
                                      const char *name, const char *value) {
    const wend_stated stated = wend_find_stated(level, options, name, value);
    return stated || wend_word_truth(value) == 0 ? stated
                                                 : wend_find_stated(level, options, name, NULL);
}

wend_status wend_check_stated(const wend_level *level, const wend_level_options *options) {
    const char *lists[] = {options->walls, options->floors};
    char item[256];
    for (uint32_t list = 0; list < 2; list++) {
        const char *flag = list == 0 ? "--wall" : "--floor";
        for (uint32_t i = 0; next_item(&lists[list], item, sizeof item); i++) {
            if (i == MAX_STATED)
                return wend_io_fail(options->error, WEND_ERROR_LIMIT, "%s takes at most %d names",
                                    flag, MAX_STATED);
            if (!(level->stated_found[list] >> i & 1U))
                return wend_io_fail(options->error, WEND_ERROR_ARGUMENT,
                                    "%s names '%.80s', which is given twice or is no layer, class, "
                                    "value or property of the level; `wend info` lists them",
                                    flag, item);
        }
    }
    return WEND_OK;
}

wend_status wend_level_doubt(wend_level *level, const wend_level_options *options,
                             const char *format, ...) {
    char message[480];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return options->survey ? wend_level_add_note(level, true, options->error, "%s", message)
                           : wend_io_fail(options->error, WEND_ERROR_FORMAT, "%s", message);
}
