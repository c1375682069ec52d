// A Quake 2 level on its way to being a navigation mesh: its brushes as convex solids that a body
// can be swept against, and the links that are found among them. Lengths are in the file's units,
// and a body's position is that of its feet.
#ifndef WEND_IO_SOLID_BSP_SCENE_H
#define WEND_IO_SOLID_BSP_SCENE_H

#include "io/solid/bsp.h"
#include "wend/floors.h"

/// Tests of a box or a plane, over the whole level.
#define BSP_MAX_STEPS 1e9

/// The game's gravity, and the player's speed, in units and seconds.
enum { BSP_GRAVITY = 800, PLAYER_SPEED = 300 };

/// The least z of the normal of ground that the player stands on.
#define PLAYER_GROUND 0.7

/// A brush. Its planes are in the file, and are shifted by its model's offset.
typedef struct bsp_solid {
    wend_extent box; ///< Before it is shifted.
    uint32_t first_side, side_count, contents, model;
} bsp_solid;

/// A node of a bounding volume hierarchy, which is stored in the order of a walk.
typedef struct bsp_branch {
    wend_extent box;
    uint32_t after;         ///< The first node that is not within it.
    const bsp_solid *solid; ///< NULL unless it is a leaf.
} bsp_branch;

/// A point near an edge of the mesh.
typedef struct bsp_site {
    wend_vec at, outward;
} bsp_site;

typedef struct bsp_scene {
    const bsp_file *file;
    const wend_buffer *entities;
    bsp_part *parts;
    wend_level *level;
    wend_error *error;
    wend_status status; ///< Once this is an error, searches find nothing and sweeps are blocked.
    double steps;
    wend_extent world;
    double low_ceiling; ///< Ground with no more room than this over it is left out.
    bsp_solid *solids;
    bsp_branch *branches; ///< Over the solids of the models that are present.
    uint32_t solid_count, branch_count;
    uint32_t ridden; ///< A model that sweeps pass through, unless it is 0.
    double radius, height, step, drop, jump_height; ///< The default mover's.
    double fall; ///< The furthest that it falls when it has to, or 0.
    const wend_mover *mover;
    wend_search *search;
    wend_buffer sites, links;
} bsp_scene;

/// Records a status, and returns whether all is still well.
static inline bool scene_check(bsp_scene *scene, wend_status status) {
    scene->status = scene->status == WEND_OK ? status : scene->status;
    return scene->status == WEND_OK;
}

/// Counts work, and returns whether all is still well.
static inline bool scene_spend(bsp_scene *scene, double steps) {
    scene->steps += steps;
    if (!(scene->steps <= BSP_MAX_STEPS) && scene->status == WEND_OK)
        scene->status = wend_io_fail(scene->error, WEND_ERROR_LIMIT,
                                     "its brushes and entities need more than %g steps to become "
                                     "a navigation mesh",
                                     BSP_MAX_STEPS);
    return scene->status == WEND_OK;
}

static inline bool scene_append(bsp_scene *scene, wend_buffer *to, const void *bytes, size_t size) {
    return scene->status == WEND_OK &&
           scene_check(scene, wend_buffer_append(to, bytes, size, scene->error));
}

// Solids. See bsp_solids.c.

void wend_bsp_list_solids(bsp_scene *scene);

/// Builds the hierarchy, and must be called again when the parts have changed.
void wend_bsp_index_solids(bsp_scene *scene);

/// The next solid that meets a box and has any of the contents, or NULL. `cursor` starts at 0.
const bsp_solid *wend_bsp_next_solid(bsp_scene *scene, wend_extent box, uint32_t contents,
                                     uint32_t *cursor);

bsp_plane wend_bsp_side(const bsp_scene *scene, const bsp_solid *solid, uint32_t side);

/// An upright cylinder, whose ends are measured from the feet. At a brush's upright edges it may
/// collide as the box round it does.
typedef struct bsp_body {
    double radius, bottom, top;
} bsp_body;

typedef struct bsp_hit {
    double share; ///< Of the way that is free: 1 if all is, and -1 if it starts within a solid.
    wend_vec normal;
} bsp_hit;

bsp_hit wend_bsp_sweep(bsp_scene *scene, bsp_body body, wend_vec from, wend_vec to,
                       uint32_t contents);

/// The liquids at a point.
uint32_t wend_bsp_liquid_at(bsp_scene *scene, wend_vec point);

/// Whether the world's tree has a point in a solid leaf, as all that is outside the level is.
bool wend_bsp_is_buried(bsp_scene *scene, wend_vec point);

static inline bool scene_is_clear(bsp_scene *scene, bsp_body body, wend_vec from, wend_vec to) {
    return wend_bsp_sweep(scene, body, from, to, CONTENTS_BLOCKING).share == 1;
}

/// The mover, less what it steps over.
static inline bsp_body scene_walker(const bsp_scene *scene) {
    return (bsp_body){scene->radius, scene->step, scene->height};
}

// Faces. See bsp_faces.c.

enum { BSP_MAX_CORNERS = 64 };

typedef struct bsp_polygon {
    uint32_t count;
    wend_vec corners[BSP_MAX_CORNERS];
} bsp_polygon;

/// Returns false if the side has no face, as a bevel has not.
bool wend_bsp_face(bsp_scene *scene, const bsp_solid *solid, uint32_t side, bsp_polygon *face);

wend_vec wend_bsp_face_middle(const bsp_polygon *face);

/// Appends three world positions and a terrain for each triangle that a player can touch.
void wend_bsp_list_triangles(bsp_scene *scene, wend_buffer *corners, wend_buffer *terrains);

// Models that move. See bsp_motion.c and bsp_doors.c.

/// A model's two positions, as offsets from where it is drawn.
typedef struct bsp_motion {
    wend_vec open, shut; ///< A lift is open at the bottom.
    bool is_lift;
    bool stays; ///< It is part of the ground and the walls, where it is open.
} bsp_motion;

/// For a door or a func_plat.
bsp_motion wend_bsp_motion(bsp_scene *scene, const bsp_entity *thing);

/// The direction that an entity's angles give.
wend_vec wend_bsp_heading(const bsp_entity *thing);

/// Finds the level box that a model carries a player on, where it is drawn. Returns false if it is
/// too small for that.
bool wend_bsp_deck(bsp_scene *scene, const bsp_entity *thing, wend_extent *deck);

/// Gives the level its doors. There is a motion for each entity.
void wend_bsp_add_doors(bsp_scene *scene, const bsp_motion *motions);

// Footholds on the default mover's mesh. See bsp_footing.c.

void wend_bsp_list_sites(bsp_scene *scene);

/// Finds the point of the mesh that is nearest to a position, and at most `reach` away.
bool wend_bsp_snap(bsp_scene *scene, wend_vec point, double reach, wend_vec *found);

/// Finds the point of the mesh that a body comes to if it falls from a position by at most `depth`,
/// and then takes a short step.
bool wend_bsp_land(bsp_scene *scene, wend_vec from, double depth, wend_vec *found);

/// Moves a point of the mesh away from its edges, so that a slightly larger body can stand there.
wend_vec wend_bsp_make_room(bsp_scene *scene, wend_vec point);

/// Whether the mover walks from one point of the mesh to another in a straight line.
bool wend_bsp_walks_to(bsp_scene *scene, wend_vec from, wend_vec to);

/// Whether there is a path between two points of the mesh, at a cost of at most `most`.
bool wend_bsp_leads_to(bsp_scene *scene, wend_vec from, wend_vec to, double most);

/// Adds the teleporters and the named places, once the map has its other links.
void wend_bsp_mark_entities(bsp_scene *scene);

// Links. See bsp_links.c.

typedef struct bsp_link {
    wend_vec from, to;
    const char *kind;
    bool one_way;
} bsp_link;

/// Keeps a link, unless walking does as well, or one of its kind has both ends within `spacing`.
void wend_bsp_offer_link(bsp_scene *scene, bsp_link link, double spacing);

/// The same, but only if the map has no path between its ends that costs less than it does.
void wend_bsp_offer_last_resort(bsp_scene *scene, bsp_link link, double spacing);

/// Gives the map the links that were kept.
void wend_bsp_add_links(bsp_scene *scene);

void wend_bsp_link_ladders(bsp_scene *scene);
void wend_bsp_link_platforms(bsp_scene *scene, const bsp_motion *motions);
void wend_bsp_link_passages(bsp_scene *scene);
void wend_bsp_link_jump_pads(bsp_scene *scene);

#endif
