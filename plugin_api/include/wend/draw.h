/// Debug drawing: a level's data as shapes, for the host's own renderer.
#ifndef WEND_DRAW_H
#define WEND_DRAW_H

#include <wend/level.h>

/// Kinds of data, as bits. Later releases add the next bits up.
enum {
    WEND_DRAW_BLOCKED = 1,      ///< Quads between blocked and free voxels, facing the free side.
    WEND_DRAW_OCTREE = 2,       ///< A box for each childless node. Its id n means a side of 4 << n.
    WEND_DRAW_CLUSTERS = 4,     ///< The box round each cluster. Its id is the component.
    WEND_DRAW_PORTALS = 8,      ///< A quad for each way between clusters. Its id is the component.
    WEND_DRAW_FLOORS = 16,      ///< The walkable triangles, facing up. The id is the layer.
    WEND_DRAW_WALLS = 32,       ///< A line for each edge where a floor ends. Its id is the layer.
    WEND_DRAW_CONNECTIONS = 64, ///< A line for each edge between layers. Its id is the lesser.
    WEND_DRAW_AXIS = 128,       ///< Lines along the medial axis. The id is the layer.
    WEND_DRAW_DISKS = 256,      ///< Lines round the clearance at each of its forks, by layer.
    WEND_DRAW_LINKS = 512,    ///< A line and its first point for each way of a baked link, by area.
    WEND_DRAW_REGIONS = 1024, ///< The borders of the baked areas and regions. The id is the area.
    WEND_DRAW_VOLUMES = 2048, ///< Lines round each of the overlay's volumes. The id is the effect.
    WEND_DRAW_OBSTACLES = 4096, ///< The edges of its obstacles. The id is 1 for an open door.
    WEND_DRAW_GRAPHS = 8192,    ///< The nodes and lines of each route graph. The id is its method.
    WEND_DRAW_ROOMS = 16384, ///< Lines just inside each of NaviGator's rooms. The id is its number.
    WEND_DRAW_QUADRANTS = 32768,   ///< The same for a quadtree's cells. The id is the layer.
    WEND_DRAW_CELLS = 65536,       ///< The same for a grid's.
    WEND_DRAW_INFLUENCES = 131072, ///< The borders of the overlay's regions, by area.
    WEND_DRAW_TILES = 262144,      ///< A box for each tile of a world that is not empty, by state.
    WEND_DRAW_GATES = 524288, ///< A quad and a point for each way into one. The id is 1 for fliers.
    WEND_DRAW_DOCKS = 1048576 ///< Their ends, and a line if they are docked. The id is 1 then.
};

/// Bits of `wend_draw_kind_info.flags`.
enum {
    WEND_DRAW_KIND_OPAQUE = 1,        ///< A surface of the level. Other kinds are overlays.
    WEND_DRAW_KIND_PER_FLIER_SIZE = 2 ///< Depends on `wend_draw_def.radius`.
};

/// What a menu or a legend needs. The strings are static.
typedef struct wend_draw_kind_info {
    uint32_t struct_size;
    uint32_t flags;
    const char* name;        ///< One lower-case word, which stays the same in later releases.
    const char* description; ///< One sentence.
    const char* id_name;     ///< What the shapes' ids stand for, or NULL if they are all 0.
} wend_draw_kind_info;

/// Values of `wend_shape.type`.
enum {
    WEND_SHAPE_POINT = 0,    ///< One point.
    WEND_SHAPE_LINE = 1,     ///< Two ends.
    WEND_SHAPE_TRIANGLE = 2, ///< Three corners: (p1 - p0) x (p2 - p0) points to the front.
    WEND_SHAPE_QUAD = 3,     ///< The four corners of a parallelogram, wound as a triangle's.
    WEND_SHAPE_BOX = 4       ///< The least and the greatest corner.
};

typedef struct wend_shape {
    uint32_t kind; ///< One WEND_DRAW_ bit.
    uint32_t type;
    uint32_t id; ///< A small number to choose a colour by.
    uint32_t point_count;
    wend_vec3 points[4];
} wend_shape;

/// `shape` is valid during the call.
typedef void wend_draw_fn(const wend_shape* shape, void* user);

typedef struct wend_draw_def {
    uint32_t struct_size;
    uint32_t kinds; ///< WEND_DRAW_ bits. The default is all; unknown ones are ignored.
    wend_draw_fn* draw;
    void* user;
    /// Only shapes whose bounds touch this box are drawn, and they are drawn whole. The default,
    /// all zero, is everywhere.
    wend_vec3 view_min;
    wend_vec3 view_max;
    float radius;                ///< The flier's, as in `wend_fly_options`.
    uint32_t reserved;           ///< Leave zero.
    const wend_overlay* overlay; ///< May be NULL. Its links, gates and pieces show, but no cuts.
    float height;           ///< Selects the walkers' floors, as `wend_walk_options.height` does.
    uint32_t also_reserved; ///< Leave zero.
} wend_draw_def;

/// Describes the kind with that one bit, or returns WEND_NOT_FOUND. To list the kinds, shift 1
/// left until it does.
WEND_API wend_status wend_draw_get_kind_info(uint32_t kind, wend_draw_kind_info* info);

/// Calls `def->draw` for each shape, kind by kind and always in the same order. A kind that the
/// level lacks has no shapes. Never allocates, and may run beside queries. It has no work budget:
/// it visits every node, cluster and triangle, and the view saves only the shapes' cost.
///
/// Of a world it visits the loaded tiles that are in view, and cuts their shapes to their bounds.
/// Tiles, gates, volumes, obstacles and the links between tiles are drawn even where none is
/// loaded.
WEND_API wend_status wend_level_draw(const wend_level* level, const wend_draw_def* def);

#endif
