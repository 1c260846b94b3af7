/// Pieces that move: a lift, a ferry, a ship's deck, a turning station.
///
/// A piece is a level of its own, baked whole, that an overlay holds in a pose. A query whose
/// options name that overlay takes and gives the main level's coordinates, and enters a piece where
/// a point is on or in one. Agents pass between the two by docks. To a flier outside, a piece is a
/// solid box: its bounds. A zero handle stands for the main level.
///
/// These calls change or read the overlay as those of overlay.h do. `wend_overlay_remove` takes
/// away a dock, or a piece and its docks.
#ifndef WEND_PIECES_H
#define WEND_PIECES_H

#include <wend/overlay.h>

/// Where a piece is, and how it moves. Wend never advances a pose by itself.
typedef struct wend_pose {
    uint32_t struct_size;
    wend_vec3 position; ///< Of the piece's origin.
    float rotation[4];  ///< A quaternion x, y, z, w of any length; zero for none.
    wend_vec3 velocity; ///< Of the origin, a second. Squads keep out of where it will be.
    wend_vec3 spin;     ///< Along the axis that it turns about, in radians a second.
} wend_pose;

typedef struct wend_piece_def {
    uint32_t struct_size;
    uint32_t reserved; ///< Leave zero.
    /// In the main level's unit. It must stay loaded until the piece is removed. Many pieces may
    /// share one.
    const wend_level* level;
    /// NULL, or the piece's doors, obstacles and volumes: an overlay of its `level`, in its own
    /// coordinates. Any pieces of that play no part.
    const wend_overlay* overlay;
} wend_piece_def;

/// Bits of `wend_dock_def.flags`.
enum {
    WEND_DOCK_ONE_WAY = 1, ///< Only from `from` to `to`.
    WEND_DOCK_FLIERS = 2   ///< It serves fliers in place of walkers.
};

/// A link on to a piece, which agents take only while it is docked.
typedef struct wend_dock_def {
    uint32_t struct_size;
    uint32_t flags;
    wend_handle from_piece; ///< Zero for the main level.
    wend_handle to_piece;
    /// Each in its own piece's coordinates, with room for the agents that are to use it. A flier's
    /// end in the main level is outside the piece's bounds.
    wend_vec3 from, to;
    uint32_t id;   ///< Not 0. Paths report it as a link's.
    uint32_t area; ///< Below WEND_MAX_AREAS.
    float cost;    ///< As a length. The default is the distance between the ends when it docked.
    /// What it costs more while it is undocked, to an agent that may wait. The default is 20 m.
    float wait_cost;
    /// It undocks by itself once one end has moved this far from where it docked, as the other sees
    /// it. The default is 0.5 m.
    float slack;
} wend_dock_def;

/// A NULL `pose` puts it at the origin.
WEND_API wend_status wend_overlay_add_piece(const wend_level* level, wend_overlay* overlay,
                                            const wend_piece_def* def, const wend_pose* pose,
                                            wend_handle* handle, wend_error* error);

/// Takes a time that does not depend on the piece's size. No walker plans again for it.
WEND_API wend_status wend_overlay_move_piece(const wend_level* level, wend_overlay* overlay,
                                             wend_handle piece, const wend_pose* pose,
                                             wend_error* error);

/// It starts undocked. Add all of a piece's docks at once, so that crowds know where to wait.
WEND_API wend_status wend_overlay_add_dock(const wend_level* level, wend_overlay* overlay,
                                           const wend_dock_def* def, wend_handle* handle,
                                           wend_error* error);

/// Docks it where its pieces now are, or undocks it.
WEND_API wend_status wend_overlay_set_docked(const wend_level* level, wend_overlay* overlay,
                                             wend_handle dock, bool is_docked, wend_error* error);

/// The piece whose floor a walker at `point` stands on, or comes to by its snap; else zero.
WEND_API wend_status wend_walk_find_piece(const wend_level* level, wend_vec3 point,
                                          const wend_walk_options* options, wend_handle* piece);

/// The piece with flight data whose bounds hold `point`; else zero.
WEND_API wend_status wend_fly_find_piece(const wend_level* level, wend_vec3 point,
                                         const wend_fly_options* options, wend_handle* piece);

/// From the main level's coordinates to a piece's own, in which a place on it stays the same.
WEND_API wend_status wend_overlay_to_piece(const wend_overlay* overlay, wend_handle piece,
                                           wend_vec3 point, wend_vec3* own);

/// And back.
WEND_API wend_status wend_overlay_from_piece(const wend_overlay* overlay, wend_handle piece,
                                             wend_vec3 own, wend_vec3* point);

#endif
