// Makes one sheet of the patches. Each takes in the corners of its neighbours that lie along its
// sides, so that there are no T-junctions.
#include "bake/raster/draft.h"

#include <string.h>

typedef struct stitcher {
    wendi_pool* pool;
    wendi_draft* draft;
    WENDI_ARRAY(wendi_grid_corner) posts; // sorted; one for each vertex
    uint32_t* row_starts;                 // by y, and one more: the first of them
    uint64_t* by_column;                  // x, then the vertex
    uint32_t* column_places;              // of each vertex in that order
    uint32_t (*borders)[4]; // for each vertex, the edge that leaves it along each side of a patch
    wendi_polygon_cut polygon;
    wendi_ear_plane ears[WENDI_MOST_POLYGON_CORNERS];
    uint32_t rim[WENDI_MOST_POLYGON_CORNERS];
    uint32_t* notes[WENDI_MOST_POLYGON_CORNERS]; // where to put the edge that leaves each corner
} stitcher;

static int32_t post_x(wendi_grid_corner post) {
    return (int32_t)(post >> 32 & 0xFFFF);
}

static bool gather_posts(stitcher* s, const wendi_flat_patches* tiles, uint32_t tile_count) {
    uint64_t posts = 0, samples = 0;
    for (const wendi_flat_patches* tile = tiles; tile < tiles + tile_count; tile++) {
        posts += 4ULL * tile->all.count + tile->posts.count;
        samples += tile->samples.count;
    }
    if (!WENDI_RESERVE(s->pool, s->posts, posts + 1) || !s->posts.items ||
        !WENDI_RESERVE(s->pool, s->draft->samples, samples))
        return false;
    for (const wendi_flat_patches* tile = tiles; tile < tiles + tile_count; tile++) {
        for (uint32_t i = 0; i < 4 * tile->all.count; i++)
            s->posts.items[s->posts.count++] = tile->all.items[i / 4].corners[i % 4];
        for (uint32_t i = 0; i < tile->posts.count; i++)
            s->posts.items[s->posts.count++] = tile->posts.items[i];
    }
    if (!wendi_sort(s->pool, s->posts.items, s->posts.count, 0)) return false;
    uint32_t kept = s->posts.count > 0;
    for (uint32_t i = 1; i < s->posts.count; i++) {
        bool is_new = s->posts.items[i] != s->posts.items[i - 1];
        s->posts.items[kept] = s->posts.items[i];
        kept += is_new;
    }
    s->posts.count = kept;
    return true;
}

static bool make_vertices(stitcher* s) {
    wendi_sheet* sheet = &s->draft->sheet;
    uint32_t count = s->posts.count;
    s->by_column = WENDI_NEW(s->pool, uint64_t, count);
    s->column_places = WENDI_NEW(s->pool, uint32_t, count);
    uint32_t rows = (uint32_t)s->draft->raster->cell_counts[1] + 1;
    s->row_starts = WENDI_NEW(s->pool, uint32_t, rows + 1);
    s->borders = wendi_allocate(s->pool, count, sizeof *s->borders);
    sheet->exits = WENDI_NEW(s->pool, uint32_t, count);
    // A mesh has about two triangles to a vertex.
    if (!s->by_column || !s->column_places || !s->row_starts || !s->borders || !sheet->exits ||
        !WENDI_RESERVE(s->pool, sheet->vertices, count) ||
        !WENDI_RESERVE(s->pool, sheet->edges, 6ULL * count))
        return false;
    memset(s->borders, 0xFF, count * sizeof *s->borders);
    memset(sheet->exits, 0xFF, count * sizeof *sheet->exits);
    for (uint32_t i = 0; i < count; i++) {
        wendi_grid_corner post = s->posts.items[i];
        sheet->vertices.items[sheet->vertices.count++] = (wendi_floor_vertex){
            wendi_raster_spot(s->draft->raster, post_x(post), (int32_t)(post >> 48)),
            (int32_t)((uint32_t)post >> 4)};
        s->by_column[i] = (uint64_t)post_x(post) << 32 | i;
        s->row_starts[(post >> 48) + 1]++;
    }
    for (uint32_t y = 0; y < rows; y++) s->row_starts[y + 1] += s->row_starts[y];
    if (!wendi_sort(s->pool, s->by_column, count, 32)) return false;
    for (uint32_t i = 0; i < count; i++) s->column_places[(uint32_t)s->by_column[i]] = i;
    return true;
}

static uint32_t vertex_of(const stitcher* s, wendi_grid_corner post) {
    uint32_t first = s->row_starts[post >> 48];
    for (uint32_t count = s->row_starts[(post >> 48) + 1] - first; count > 1; count -= count / 2)
        if (s->posts.items[first + count / 2] <= post) first += count / 2;
    return first;
}

static void add_to_rim(stitcher* s, uint32_t side, uint32_t vertex) {
    s->notes[s->polygon.count] = &s->borders[vertex][side];
    s->rim[s->polygon.count] = vertex;
    s->polygon.corners[s->polygon.count++] = s->draft->sheet.vertices.items[vertex];
}

// A vertex on the line of a side is the patch's own if treads meet there on the patch's side of the
// line, at the patch's height. Those of any other storey are a whole headroom away.
static void add_side(stitcher* s, uint32_t side, uint32_t from, uint32_t to) {
    const wendi_floor_vertex* vertices = s->draft->sheet.vertices.items;
    wendi_floor_vertex start = vertices[from], end = vertices[to];
    double rise = (end.height - start.height) / wendi_spot_distance(start.spot, end.spot);
    uint32_t fan = 1U << side | 1U << ((side + 1) & 3), step = side < 2 ? 1 : UINT32_MAX;
    bool is_column = side & 1;
    uint32_t last = is_column ? s->column_places[to] : to;
    add_to_rim(s, side, from);
    for (uint32_t i = (is_column ? s->column_places[from] : from) + step; i != last; i += step) {
        uint32_t vertex = is_column ? (uint32_t)s->by_column[i] : i;
        wendi_floor_vertex at = vertices[vertex];
        if ((s->posts.items[vertex] & fan) != fan || wendi_same_spot(at.spot, end.spot) ||
            wendi_same_spot(at.spot, s->polygon.corners[s->polygon.count - 1].spot))
            continue;
        double expected = start.height + rise * wendi_spot_distance(start.spot, at.spot);
        if (fabs(at.height - expected) <= 3 * s->draft->raster->tolerance)
            add_to_rim(s, side, vertex);
    }
}

// Joins the ears to each other, and notes their edges along the rim.
static void add_ears(stitcher* s) {
    wendi_sheet* sheet = &s->draft->sheet;
    wendi_edge* edges = sheet->edges.items;
    uint32_t count = s->polygon.count - 2, first = sheet->edges.count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t* at = s->polygon.ears[i].at;
        uint32_t edge = first + 3 * i;
        for (uint32_t k = 0; k < 3; k++) {
            edges[edge + k] = (wendi_edge){s->rim[at[k]], WENDI_NONE};
            sheet->exits[s->rim[at[k]]] = edge + k;
        }
        *s->notes[at[0]] = edge;
        *s->notes[at[1]] = edge + 1;
        s->notes[at[0]] = &edges[edge + 2].twin;
        s->draft->first_samples.items[s->draft->first_samples.count++] = WENDI_NONE;
    }
    sheet->edges.count += 3 * count;
    *s->notes[s->polygon.ears[count - 1].at[2]] = sheet->edges.count - 1;
    for (uint32_t cut = first + 2; cut + 1 < sheet->edges.count; cut += 3)
        edges[edges[cut].twin].twin = cut;
}

static bool add_patch(stitcher* s, const wendi_flat_patch* patch, const wendi_sample* samples) {
    wendi_draft* draft = s->draft;
    uint32_t corners[4];
    for (uint32_t k = 0; k < 4; k++) corners[k] = vertex_of(s, patch->corners[k]);
    s->polygon.count = 0;
    for (uint32_t k = 0; k < 4; k++) add_side(s, k, corners[k], corners[(k + 1) & 3]);
    wendi_cut_ears(&s->polygon, NULL, 0); // a rectangle always has a triangulation
    uint32_t count = s->polygon.count - 2, first = draft->first_samples.count;
    if (!WENDI_RESERVE(s->pool, draft->sheet.edges, 3 * count) ||
        !WENDI_RESERVE(s->pool, draft->first_samples, count))
        return false;
    add_ears(s);
    if (patch->sample_count) wendi_find_ear_planes(&s->polygon, count, s->ears);
    for (uint32_t i = 0, ear = count - 1; i < patch->sample_count; i++) {
        wendi_sample sample = samples[i];
        double height;
        ear = wendi_ear_at(s->ears, count, ear, sample.at.spot, &height);
        sample.next = draft->first_samples.items[first + ear];
        draft->first_samples.items[first + ear] = draft->samples.count;
        draft->samples.items[draft->samples.count++] = sample;
    }
    return true;
}

static void pair_borders(const stitcher* s) {
    wendi_sheet* sheet = &s->draft->sheet;
    for (uint32_t vertex = 0; vertex < sheet->vertices.count; vertex++) {
        uint32_t sides = 0;
        for (uint32_t k = 0; k < 4; k++)
            sides |= (uint32_t)(s->borders[vertex][k] != WENDI_NONE) << k;
        for (; sides; sides &= sides - 1) {
            uint32_t side = wendi_lowest_bit(sides), edge = s->borders[vertex][side];
            uint32_t back = s->borders[wendi_edge_end(sheet, edge)][side ^ 2];
            if (back != WENDI_NONE && wendi_edge_end(sheet, back) == vertex)
                sheet->edges.items[edge].twin = back;
            else
                sheet->exits[vertex] = edge;
        }
    }
}

bool wendi_stitch_patches(wendi_pool* pool, wendi_flat_patches* tiles, uint32_t tile_count,
                          wendi_draft* draft) {
    stitcher s = {.pool = pool, .draft = draft};
    if (!gather_posts(&s, tiles, tile_count) || !make_vertices(&s)) return false;
    for (const wendi_flat_patches* tile = tiles; tile < tiles + tile_count; tile++) {
        for (uint32_t i = 0, sample = 0; i < tile->all.count; i++) {
            const wendi_flat_patch* patch = &tile->all.items[i];
            if (!add_patch(&s, patch, patch->sample_count ? &tile->samples.items[sample] : NULL))
                return false;
            sample += patch->sample_count;
        }
        WENDI_RELEASE(pool, tile->all.items, tile->samples.items, tile->posts.items);
    }
    pair_borders(&s);
    WENDI_RELEASE(pool, s.posts.items, s.row_starts, s.by_column, s.column_places, s.borders);
    return true;
}
