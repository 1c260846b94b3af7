/// Wend's objects on the host's heap, for games and bindings that do not plan their memory by hand.
///
/// Each call here measures, allocates one block and initialises it. Nothing allocates afterwards.
/// Link `wend::host`, or the plugin. A NULL host selects malloc and free, and no log.
#ifndef WEND_HOST_H
#define WEND_HOST_H

#include <wend/wend.h>

/// Told of each failure of a call here, on the calling thread. `message` is valid during the call.
typedef void wend_log_fn(wend_status status, const char* message, void* user);

/// Jobs and a profiler go to the calls that use them, and drawing to `wend_level_draw`.
typedef struct wend_host {
    uint32_t struct_size;
    uint32_t reserved; ///< Leave zero.
    wend_allocator allocator;
    wend_log_fn* log;
    void* log_user;
} wend_host;

/// The C library's malloc and free, which an all-zero allocator also selects.
WEND_API wend_status wend_get_fast_allocator(wend_allocator* allocator);

/// Loads a whole blob, with all of a world's tiles. `origin` is three numbers as in
/// `wend_load_def`, or NULL for zero.
WEND_API wend_status wend_host_load_level(const wend_host* host, const void* blob,
                                          size_t blob_bytes, const double* origin,
                                          wend_level** level, wend_error* error);

/// Loads a world's index and no tile, with `tile_room` bytes for those. The blob may end after the
/// index. A level that was baked whole loads as above.
WEND_API wend_status wend_host_load_world(const wend_host* host, const void* blob,
                                          size_t blob_bytes, const double* origin, size_t tile_room,
                                          wend_level** level, wend_error* error);

/// As `wend_world_load_tile`, in one slice, and with scratch memory that it frees again.
WEND_API wend_status wend_host_load_tile(const wend_host* host, wend_level* level, const void* blob,
                                         size_t blob_bytes, wend_error* error);

WEND_API wend_status wend_host_create_fly_context(const wend_host* host,
                                                  const wend_fly_context_def* def,
                                                  wend_fly_context** context, wend_error* error);

WEND_API wend_status wend_host_create_walk_context(const wend_host* host,
                                                   const wend_walk_context_def* def,
                                                   wend_walk_context** context, wend_error* error);

WEND_API wend_status wend_host_create_overlay(const wend_host* host, const wend_level* level,
                                              const wend_overlay_def* def, wend_overlay** overlay,
                                              wend_error* error);

WEND_API wend_status wend_host_create_squad(const wend_host* host, const wend_level* level,
                                            const wend_squad_def* def, wend_squad** squad,
                                            wend_error* error);

WEND_API wend_status wend_host_create_crowd(const wend_host* host, const wend_level* level,
                                            const wend_crowd_def* def, wend_crowd** crowd,
                                            wend_error* error);

/// Frees what a call above made, or nothing if it is NULL. Destroy a level after all that was made
/// for it.
WEND_API void wend_host_destroy(void* object);

#endif
