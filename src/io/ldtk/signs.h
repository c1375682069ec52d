// What the names, tags and fields of an LDtk level say about walls, and what the caller says.
#ifndef WEND_IO_LDTK_SIGNS_H
#define WEND_IO_LDTK_SIGNS_H

#include "io/ldtk/ldtk.h"

/// Where a thing has several signs, a later one here counts for more.
typedef enum wend_ldtk_sense {
    SENSE_UNKNOWN,
    SENSE_TERRAIN, ///< Such as water, which is open unless its layer blocks.
    SENSE_OPEN,
    SENSE_VAGUE, ///< It may or may not mean walls.
    SENSE_WALL,
    SENSE_CONFLICT,
    SENSE_STATED_FLOOR,
    SENSE_STATED_WALL,
} wend_ldtk_sense;

/// What --wall and --floor say of `name`, or unless `value` is NULL of "name=value".
wend_ldtk_sense wend_ldtk_stated(const wend_ldtk *ldtk, const char *name, const char *value);

/// What the caller says of a name, or else the name itself.
wend_ldtk_sense wend_ldtk_name_sense(const wend_ldtk *ldtk, const char *name);

/// The same for an IntGrid value, whose name may also be that of some kind of ground.
wend_ldtk_sense wend_ldtk_value_sense(const wend_ldtk *ldtk, const char *name);

/// Two signs of one thing, taken together.
wend_ldtk_sense wend_ldtk_join(wend_ldtk_sense a, wend_ldtk_sense b);

wend_ldtk_sense wend_ldtk_entity_sense(const wend_ldtk *ldtk, const json_t *entity);

/// Lets --wall and --floor name entities that only other levels have.
void wend_ldtk_find_stated_entities(const wend_ldtk *ldtk);

enum { LDTK_TAG_SIZE = 44 };

typedef struct wend_ldtk_tag {
    wend_ldtk_sense sense;
    char name[LDTK_TAG_SIZE]; ///< The enum tag or the item of custom data that gives the sense.
} wend_ldtk_tag;

/// Fills `tags` with a wend_ldtk_tag for each tile of a layer's tileset, up to the last one whose
/// enum tags or custom data say something.
bool wend_ldtk_read_tags(const wend_ldtk *ldtk, const json_t *layer, wend_buffer *tags);

#endif
