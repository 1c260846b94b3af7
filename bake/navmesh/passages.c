// Which disks get from one triangle to another: Kruskal's forest of the widest ways.
#include "bake/navmesh/navmesh.h"

#include <string.h>

// The widest first. `way` is a side, or past the last side a link.
static uint64_t sort_key(const wendi_built_navmesh* built, double exact_width, uint32_t way) {
    float width = (float)wendi_min_f64(exact_width, built->widest);
    uint32_t bits;
    memcpy(&bits, &width, sizeof bits);
    return (uint64_t)~bits << 32 | way;
}

static void join(wendi_passage* passages, uint8_t* ranks, uint32_t a, uint32_t b, uint64_t key) {
    a = wendi_passage_root(passages, a, 0);
    b = wendi_passage_root(passages, b, 0);
    if (a == b) return;
    uint32_t child = ranks[a] < ranks[b] ? a : b, parent = a + b - child,
             bits = ~(uint32_t)(key >> 32);
    passages[child].parent = parent;
    memcpy(&passages[child].width, &bits, sizeof bits);
    if (ranks[a] == ranks[b]) ranks[parent]++;
}

wend_status wendi_find_passages(const wendi_bake* bake, wendi_built_navmesh* built) {
    const wendi_navmesh* mesh = &built->mesh;
    uint32_t side_end = 4 * mesh->triangle_count, count = 0;
    uint64_t* ways = WENDI_NEW(bake->pool, uint64_t, side_end / 2 + mesh->link_count);
    uint8_t* ranks = WENDI_NEW(bake->pool, uint8_t, mesh->triangle_count);
    built->passages = WENDI_NEW(bake->pool, wendi_passage, mesh->triangle_count);
    if (!ways || !ranks || !built->passages) return wendi_out_of_memory(bake);
    for (wendi_side side = 0; side < side_end; side++) {
        built->passages[side >> 2].parent = WENDI_NONE;
        if ((side & 3) < 3 && wendi_across(mesh, side) < side)
            ways[count++] = sort_key(
                built, wendi_xy_distance(wendi_side_start(mesh, side), wendi_side_end(mesh, side)),
                side);
    }
    for (uint32_t i = 0; i < mesh->link_count; i++)
        ways[count++] = sort_key(built, mesh->links[i].width, side_end + i);
    if (!wendi_sort(bake->pool, ways, count, 32)) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t way = (uint32_t)ways[i];
        if (way < side_end)
            join(built->passages, ranks, way >> 2, wendi_across(mesh, way) >> 2, ways[i]);
        else
            join(built->passages, ranks, mesh->links[way - side_end].triangles[0],
                 mesh->links[way - side_end].triangles[1], ways[i]);
    }
    WENDI_RELEASE(bake->pool, ways, ranks);
    return WEND_OK;
}
