#include "runtime/format/ground/navmesh.h"

#include "platform/error.h"

const wendi_navmesh_landmarks wendi_no_landmarks = {{0}, 0};

// An overlay moves links between chains, and one that was in a wrong chain could close a loop.
static bool may_follow(const wendi_navmesh* mesh, uint32_t link, uint32_t end, uint32_t triangle) {
    return link == WENDI_NONE || (link < end && mesh->links[link].triangles[0] == triangle);
}

bool wendi_triangle_is_sound(const wendi_navmesh* mesh, uint32_t index) {
    const wendi_navmesh_triangle* triangle = &mesh->triangles[index];
    for (uint32_t k = 0; k < 3; k++) {
        wendi_side side = 4 * index + k, other = triangle->across[k];
        if (triangle->corners[k] >= mesh->vertex_count) return false;
        if (other == WENDI_NONE) continue;
        if (other >> 2 >= mesh->triangle_count || (other & 3) == 3 ||
            wendi_across(mesh, other) != side ||
            wendi_side_vertex(mesh, wendi_next_side(other)) != triangle->corners[k])
            return false;
    }
    return wendi_turn(wendi_side_spot(mesh, 4 * index), wendi_side_spot(mesh, 4 * index + 1),
                      wendi_side_spot(mesh, 4 * index + 2)) > 0;
}

static bool link_is_sound(const wendi_navmesh* mesh, uint32_t floor_triangle_count,
                          uint32_t index) {
    const wendi_link* link = &mesh->links[index];
    for (uint32_t end = 0; end < 2; end++) {
        if (link->triangles[end] >= mesh->triangle_count ||
            link->floor_triangles[end] >= floor_triangle_count)
            return false;
        for (uint32_t axis = 0; axis < 3; axis++)
            if (!(link->ends[end][axis] >= 0 && link->ends[end][axis] <= WENDI_LATTICE_SIDE))
                return false;
    }
    return link->cost >= 0 && link->cost <= 1e15F && link->area < WEND_MAX_AREAS &&
           may_follow(mesh, link->next, index, link->triangles[0]);
}

wend_status wendi_navmesh_check(const wendi_navmesh* mesh, uint32_t floor_triangle_count,
                                wendi_slice* slice, wend_error* error) {
    if (mesh->triangle_count > WENDI_MAX_NAVMESH_TRIANGLES ||
        !(mesh->landmark_unit > 0 && mesh->landmark_unit < 1e12F))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the navmesh's size is impossible");
    WENDI_PASS(slice, i, mesh->triangle_count, WENDI_LOAD_NAVMESH_TRIANGLE_CYCLES) {
        if (!wendi_triangle_is_sound(mesh, i) ||
            !may_follow(mesh, mesh->triangles[i].first_link, mesh->link_count, i))
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB,
                              "triangle %u of the navmesh's %u is malformed", i,
                              mesh->triangle_count);
    }
    WENDI_PASS(slice, i, mesh->link_count, WENDI_LOAD_NAVMESH_LINK_CYCLES) {
        if (!link_is_sound(mesh, floor_triangle_count, i))
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "link %u is malformed", i);
    }
    return WEND_OK;
}
