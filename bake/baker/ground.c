#include "bake/baker/ground.h"

#include "bake/core/strays.h"
#include "bake/graphs/graphs.h"
#include "bake/medial/axis.h"
#include "bake/navmesh/areas.h"
#include "bake/navmesh/compact.h"
#include "bake/navmesh/navmesh.h"
#include "bake/surface/cells.h"
#include "bake/surface/seeds.h"

// The lattice's unit is this, unless a level is too large for it or is smaller than one unit
// across.
#define USUAL_UNIT 0x1p-14

// In lattice units: more than a query adds to a walker's width.
enum { WIDTH_SLACK = 256 };

// In walker heights. Wider walkers are rare, and to serve them leaps would need more corners.
#define LEAP_WIDTH 1.5

wendi_lattice wendi_lattice_round(wendi_bounds bounds) {
    double longest = wendi_longest_side(bounds);
    double margin = longest / 64;
    wendi_lattice lattice = {.unit = USUAL_UNIT};
    while (longest < lattice.unit / USUAL_UNIT && lattice.unit > 0x1p-30) lattice.unit /= 2;
    while (longest + 2 * margin > lattice.unit * (WENDI_LATTICE_SIDE - 1024)) lattice.unit *= 2;
    for (uint32_t axis = 0; axis < 3; axis++)
        lattice.corner[axis] =
            (floor((bounds.low.at[axis] - margin) / lattice.unit) - 256) * lattice.unit;
    return lattice;
}

void wendi_doubt_lattice(const wendi_bake* bake, const wendi_lattice* lattice, wendi_bounds bounds,
                         double height) {
    if (lattice->unit > height / 256)
        WENDI_WARN(bake,
                   "the level is %g across, so its floors are rounded to steps of %g; remove stray "
                   "geometry or set the bounds",
                   wendi_longest_side(bounds), lattice->unit);
}

static wendi_bounds bounds_to_bake(const wendi_bake* bake, const wendi_ground_input* input,
                                   const wendi_soup* soup) {
    wendi_bounds bounds = wendi_no_bounds();
    for (uint32_t i = 0; i < input->footprint.points.count; i++)
        wendi_bounds_add(&bounds, input->footprint.points.items[i]);
    if (input->footprint.points.count > 0) return bounds;
    return wendi_longest_side(input->bounds) > 0 ? input->bounds : wendi_soup_bounds(bake, soup);
}

// To fliers, a piece that moves is solid to its bounds, so those hold its walls and its keel too.
static void cover_geometry(const wendi_soup* soup, wendi_bounds bounds, wendi_header* header) {
    for (uint32_t i = 0; i < soup->triangles.count; i++) {
        wendi_triangle triangle = wendi_soup_triangle(soup, i);
        wendi_bounds own = wendi_triangle_bounds(&triangle);
        bool is_within = true;
        for (uint32_t axis = 0; axis < 3; axis++) {
            own.low.at[axis] = wendi_max_f64(own.low.at[axis], bounds.low.at[axis]);
            own.high.at[axis] = wendi_min_f64(own.high.at[axis], bounds.high.at[axis]);
            is_within &= own.low.at[axis] <= own.high.at[axis];
        }
        for (uint32_t axis = 0; axis < 3 && is_within; axis++) {
            header->bounds_min[axis] = wendi_min_f64(header->bounds_min[axis], own.low.at[axis]);
            header->bounds_max[axis] = wendi_max_f64(header->bounds_max[axis], own.high.at[axis]);
        }
    }
}

static wend_status make_surface(const wendi_bake* bake, const wendi_ground_input* input,
                                const wendi_agent_limits* walker, const wendi_soup* soup,
                                wendi_header* header, wendi_surface* surface) {
    bool has_footprint = input->footprint.points.count > 0;
    if (!has_footprint && soup->triangles.count == 0)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "walkers need meshes, boxes or a footprint, and the level has none");
    if (has_footprint && (soup->triangles.count > 0 || wendi_longest_side(input->bounds) > 0))
        WENDI_WARN(bake, "walkers get the whole footprint as their floor; meshes, boxes and bounds "
                         "apply only to fliers");
    wendi_bounds bounds = bounds_to_bake(bake, input, soup);
    uint32_t flags = input->layers.flags;
    bool is_tile = input->shells;
    surface->lattice = is_tile ? input->lattice : wendi_lattice_round(bounds);
    if (!is_tile) wendi_doubt_lattice(bake, &surface->lattice, bounds, walker->height);
    if (!is_tile && !has_footprint && !(flags & WEND_GROUND_AS_GIVEN))
        cover_geometry(soup, bounds, header);
    if (has_footprint)
        WENDI_TRY(wendi_fill_footprint(bake, &input->footprint, surface));
    else if (flags & WEND_GROUND_AS_GIVEN)
        WENDI_TRY(wendi_weld_surface(bake, soup, bounds, input->unit_metres,
                                     !(flags & WEND_GROUND_KEEP_SEAMS), surface));
    else
        WENDI_TRY(wendi_find_floors(bake, soup, input->shells, bounds, walker, surface));
    WENDI_TRY(wendi_link_surface(bake, surface));
    if (surface->triangles.count > 0) return WEND_OK;
    if (is_tile) return WEND_NOT_FOUND;
    if (has_footprint)
        return WENDI_FAIL(
            bake->error, WEND_BAD_INPUT,
            "the footprint has no floor: its outline has no area outside its obstacles");
    return WENDI_FAIL(
        bake->error, WEND_BAD_INPUT,
        "there is no floor: none of the %u triangles within the bounds has any area seen "
        "from above, in a level %g across with %s up; check the up axis and the scale",
        soup->triangles.count, wendi_longest_side(bounds), surface->up_axis == 1 ? "y" : "z");
}

// Layers part along sides, and merging takes away the shortest, so it waits if they are wanted.
static wend_status merge_and_layer(const wendi_bake* bake, const wendi_ground_input* input,
                                   wendi_surface* surface, uint32_t* layer_count) {
    const wendi_layer_settings* settings = &input->layers;
    bool merges = settings->flags & WEND_GROUND_AS_GIVEN && input->footprint.points.count == 0,
         waits = settings->flags & WEND_GROUND_WEIGH_LENGTH;
    if (merges && !waits) WENDI_TRY(wendi_merge_facets(bake, surface));
    WENDI_TRY(wendi_find_layers(bake, settings, surface, layer_count));
    return merges && waits ? wendi_merge_facets(bake, surface) : WEND_OK;
}

static uint32_t count_connections(const wendi_floor* floor) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < floor->triangle_count; index++)
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t next = wendi_floor_neighbour(floor, index, k);
            count +=
                next < index && wendi_floor_layer(floor, next) != wendi_floor_layer(floor, index);
        }
    return count;
}

static void describe_place(const wendi_surface* surface, const wendi_floor* floor,
                           wendi_header* header) {
    header->tolerance =
        wendi_min_f32(header->tolerance, (float)(surface->lattice.unit * WENDI_GROUND_TOLERANCE));
    for (uint32_t vertex = 0; vertex < floor->vertex_count; vertex++) {
        wendi_exact place = wendi_off_lattice(&surface->lattice, surface->up_axis,
                                              wendi_floor_point(floor, vertex));
        for (uint32_t axis = 0; axis < 3; axis++) {
            header->bounds_min[axis] = wendi_min_f64(header->bounds_min[axis], place.at[axis]);
            header->bounds_max[axis] = wendi_max_f64(header->bounds_max[axis], place.at[axis]);
        }
    }
}

static wend_status add_navmesh(const wendi_bake* bake, const wendi_features* features,
                               const uint8_t* areas, const wendi_ground_input* input,
                               wendi_ground ground, wendi_ground_record* record,
                               wendi_contents* contents) {
    const wendi_floor* floor = &ground.floor;
    bool is_tile = input->shells;
    // A tile serves its largest radius, with as much clearance again.
    double widest = is_tile ? 4 * input->most_radius / ground.lattice.unit + WIDTH_SLACK : INFINITY;
    wendi_built_navmesh built;
    WENDI_TRY(wendi_build_navmesh(bake, floor, widest, &built));
    WENDI_TRY(wendi_place_features(bake, features, ground, &built));
    WENDI_TRY(wendi_find_pockets(bake, floor, &built));
    WENDI_TRY(wendi_find_passages(bake, &built));
    WENDI_TRY(wendi_add_navmesh_landmarks(bake, is_tile, &built));
    const wendi_navmesh* mesh = &built.mesh;
    // A world has more need of memory, and the ways through its tiles are short.
    if (!is_tile)
        WENDI_TRY(wendi_add_leaps(
            bake, &built, LEAP_WIDTH * record->agent_height / ground.lattice.unit, contents));
    for (uint32_t i = 0; i < features->links.count; i++)
        record->has_one_way_links |= features->links.items[i].is_one_way != 0;
    record->landmark_unit = mesh->landmark_unit;
    wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    *spans[WENDI_NAVMESH_VERTICES] = (wendi_span){mesh->vertices, mesh->vertex_count, true};
    *spans[WENDI_NAVMESH_TRIANGLES] = (wendi_span){mesh->triangles, mesh->triangle_count, true};
    if (mesh->landmark_table)
        *spans[WENDI_NAVMESH_DISTANCES] =
            (wendi_span){mesh->landmark_table, mesh->vertex_count, true};
    *spans[WENDI_NAVMESH_HOMES] = (wendi_span){built.homes, floor->triangle_count, true};
    *spans[WENDI_NAVMESH_PASSAGES] = (wendi_span){built.passages, mesh->triangle_count, true};
    *spans[WENDI_NAVMESH_LINKS] = (wendi_span){mesh->links, mesh->link_count, true};
    ground.mesh = *mesh;
    ground.homes = wendi_wide_table(built.homes);
    WENDI_TRY(wendi_add_areas(bake, &ground, areas, features, contents));
    return wendi_add_axis(bake, is_tile, &ground, contents);
}

wend_status wendi_bake_ground(const wendi_bake* bake, const wendi_ground_input* input,
                              const wendi_agent_limits* walker, const wendi_ground_misses* misses,
                              const wendi_soup* soup, wendi_header* header,
                              wendi_contents* contents) {
    wendi_surface surface = {.up_axis = header->up_axis};
    WENDI_TRY(make_surface(bake, input, walker, soup, header, &surface));
    wendi_seeding seeding = {.seeds = input->seeds,
                             .seed_count = input->seed_count,
                             .links = input->features.links.items,
                             .link_count = input->features.links.count,
                             .reach = walker->height / 2,
                             .may_all_miss = input->has_fliers,
                             .are_links_gone =
                                 WENDI_NEW(bake->pool, bool, input->features.links.count)};
    if (!seeding.are_links_gone) return wendi_out_of_memory(bake);
    WENDI_TRY(wendi_keep_seeded_floors(bake, &seeding, &surface));
    uint32_t layer_count;
    WENDI_TRY(merge_and_layer(bake, input, &surface, &layer_count));
    WENDI_TRY(wendi_order_surface(bake, &surface));
    wendi_floor floor = wendi_floor_of(&surface);
    // A world has more need of memory than of the quickest look-up.
    double cells_per_triangle = input->shells ? 1.0 / 6 : WENDI_CELLS_PER_TRIANGLE;
    WENDI_TRY(wendi_fill_cells(bake, WENDI_FLOOR_MARGIN, cells_per_triangle, &floor));
    floor.layer_count = layer_count;
    describe_place(&surface, &floor, header);

    wendi_ground_record* record = WENDI_NEW(bake->pool, wendi_ground_record, 1);
    if (!record) return wendi_out_of_memory(bake);
    *record = (wendi_ground_record){.lattice = surface.lattice,
                                    .agent_height = (float)walker->height,
                                    .step_height = (float)walker->step,
                                    .grid = floor.grid,
                                    .layer_count = layer_count,
                                    .connection_count = count_connections(&floor)};
    wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    *spans[WENDI_GROUND] = (wendi_span){record, 1, true};
    *spans[WENDI_FLOOR_VERTICES] = (wendi_span){floor.vertices, floor.vertex_count, true};
    *spans[WENDI_FLOOR_TRIANGLES] = (wendi_span){floor.triangles.items, floor.triangle_count, true};
    *spans[WENDI_FLOOR_CELLS] = (wendi_span){floor.cell_starts.items,
                                             floor.grid.counts[0] * floor.grid.counts[1] + 1, true};
    *spans[WENDI_FLOOR_CELL_TRIANGLES] =
        (wendi_span){floor.cell_triangles.items, floor.cell_triangle_count, true};
    wendi_ground ground = {
        .record = record, .lattice = surface.lattice, .up_axis = surface.up_axis, .floor = floor};
    wendi_features features = input->features;
    features.link_misses = misses->links;
    features.are_links_gone = seeding.are_links_gone;
    WENDI_TRY(add_navmesh(bake, &features, surface.areas, input, ground, record, contents));
    WENDI_TRY(wendi_add_graphs(bake, input->graphs, misses->graphs, header, contents));
    return wendi_compact_ground(bake, contents);
}
