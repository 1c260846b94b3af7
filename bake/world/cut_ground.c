#include "bake/world/cut_ground.h"

#include "bake/world/hash.h"

// Only the shells that the tile's triangles are in, as the whole world shows them.
static bool cut_shells(wendi_pool* pool, const wendi_shells* whole, uint32_t triangle_count,
                       wendi_shells* shells) {
    uint64_t* keys = WENDI_NEW(pool, uint64_t, triangle_count);
    if (!keys) return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < triangle_count; i++) {
        if (shells->faces[i] != WENDI_NONE)
            keys[count++] = (uint64_t)wendi_shell_face_of(shells, i).shell << 32 | i;
    }
    if (!wendi_sort(pool, keys, count, 32)) return false;
    for (uint32_t i = 0; i < count; i++) {
        if ((i == 0 || keys[i] >> 32 != keys[i - 1] >> 32) &&
            !WENDI_PUSH(pool, shells->all, whole->all.items[keys[i] >> 32]))
            return false;
        uint32_t* face = &shells->faces[(uint32_t)keys[i]];
        *face = 2 * (shells->all.count - 1) + (*face & 1);
    }
    wendi_release(pool, keys);
    return true;
}

static uint64_t hash_triangles(const wendi_tile_input* input) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < input->soup.triangles.count; i++) {
        uint64_t hash = input->soup.areas.items[i];
        if (input->shells.faces && input->shells.faces[i] != WENDI_NONE) {
            wendi_shell_face face = wendi_shell_face_of(&input->shells, i);
            const wendi_shell* shell = &input->shells.all.items[face.shell];
            hash += 256U << (shell->is_room + 2 * (face.is_flipped == shell->is_inside_out));
            hash = wendi_hash_more(hash, &shell->bounds, sizeof shell->bounds);
        }
        sum += wendi_hash_more(hash, &input->soup.vertices.items[3 * (size_t)i],
                               sizeof(wendi_triangle));
    }
    return sum;
}

static bool cut_links(wendi_pool* pool, const wendi_features* whole, wendi_cell_items links,
                      wendi_tile_input* input) {
    const wendi_tiling* tiling = input->tiling;
    for (uint32_t i = 0; i < links.count; i++) {
        wend_link_def link = whole->links.items[links.items[i] - links.first];
        link.struct_size = sizeof link;
        wendi_exact from = {{link.from[0], link.from[1], link.from[2]}};
        wendi_exact to = {{link.to[0], link.to[1], link.to[2]}};
        bool stays = wendi_cell_number(tiling, wendi_cell_at(tiling, from)) ==
                     wendi_cell_number(tiling, wendi_cell_at(tiling, to));
        if (!WENDI_PUSH(pool, input->links, link) ||
            (stays && !WENDI_PUSH(pool, input->ground.features.links, link)))
            return false;
    }
    input->hash = WENDI_HASH_ITEMS(input->hash, input->links);
    return true;
}

static bool cut_regions(wendi_pool* pool, const wendi_features* whole, wendi_tile_input* input) {
    const wendi_bounds* bounds = &input->ground.bounds;
    for (uint32_t i = 0; i < whole->regions.count; i++) {
        const wendi_region* region = &whole->regions.items[i];
        uint32_t sides = 0; // of the tile, that the region is not wholly beyond
        for (uint32_t k = 0; k < 2 * region->point_count; k++) {
            uint32_t axis = k % 2 ? 3 - input->tiling->up_axis : 0;
            sides |= (uint32_t)((region->points[k] >= bounds->low.at[axis]) |
                                (region->points[k] <= bounds->high.at[axis]) << 1)
                     << 2 * (k % 2);
        }
        if (sides != 15) continue;
        if (!WENDI_PUSH(pool, input->ground.features.regions, *region)) return false;
        input->hash = WENDI_HASH_NUMBERS(input->hash, region->min_height, region->max_height);
        input->hash = wendi_hash_more(input->hash, &region->marking, sizeof region->marking);
        input->hash =
            wendi_hash_more(input->hash, region->points, region->point_count * sizeof(double[2]));
    }
    return true;
}

static uint64_t hash_settings(uint64_t hash, const wendi_ground_input* ground,
                              const wendi_agent_limits* walker) {
    const wendi_layer_settings* layers = &ground->layers;
    hash = wendi_hash_more(hash + layers->seed, walker, sizeof *walker);
    hash = WENDI_HASH_NUMBERS(hash, layers->method, layers->flags, layers->effort,
                              layers->skips_reduction, layers->solver != NULL);
    for (uint32_t method = 0; method < WENDI_WALK_METHODS; method++)
        hash = WENDI_HASH_NUMBERS(hash, ground->graphs[method].struct_size > 0,
                                  ground->graphs[method].size);
    return hash;
}

// Floors that are given are not cut, so the tile is as large as its triangles.
static void place_tile(wendi_tile_input* input) {
    const wendi_tiling* tiling = input->tiling;
    wendi_ground_input* ground = &input->ground;
    wendi_cell_box(tiling, input->cell, tiling->apron, &ground->bounds.low, &ground->bounds.high);
    if (ground->layers.flags & WEND_GROUND_AS_GIVEN)
        for (uint32_t i = 0; i < input->soup.vertices.count; i++)
            wendi_bounds_add(&ground->bounds, input->soup.vertices.items[i]);
    ground->lattice = tiling->lattice;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double unit = tiling->lattice.unit, low = ground->bounds.low.at[axis] - tiling->height / 2;
        if (axis != tiling->up_axis)
            ground->lattice.corner[axis] =
                wendi_max_f64(tiling->lattice.corner[axis], (floor(low / unit) - 256) * unit);
    }
}

wend_status wendi_cut_ground(const wendi_bake* bake, const wend_baker* baker,
                             const wendi_world_plan* plan, uint32_t cell, wendi_tile_input* input) {
    const wendi_ground_input* whole = &baker->ground;
    for (uint32_t i = 0; i < whole->height_count; i++)
        if ((float)whole->walkers[i].height == input->tiling->height)
            input->walker = &whole->walkers[i];
    if (!input->walker)
        return WENDI_FAIL(
            bake->error, WEND_BAD_INPUT,
            "it is for walkers %g high, and wend_baker_set_ground named no such height",
            input->tiling->height);
    input->ground = *whole;
    input->ground.features = (wendi_features){0};
    input->ground.seed_count = 0;
    input->ground.most_radius = input->tiling->most_radius;
    input->ground.shells = &input->shells;
    place_tile(input);
    if ((plan->finds_floors &&
         !cut_shells(bake->pool, &plan->shells, input->soup.triangles.count, &input->shells)) ||
        !cut_links(bake->pool, &whole->features, wendi_own_items(plan, cell, WENDI_ITEM_LINK),
                   input) ||
        !cut_regions(bake->pool, &whole->features, input))
        return wendi_out_of_memory(bake);
    input->hash = hash_settings(input->hash + hash_triangles(input), whole, input->walker);
    return WEND_OK;
}
