#include "bake/floors/shells.h"

#include "bake/floors/patches.h"

typedef struct measure {
    wendi_exact origin;
    double volume;
    double agreeing_area; // less that of the flipped faces
    uint32_t face_count;
} measure;

typedef struct finder {
    wendi_pool* pool; // of the result
    wendi_pool* scratch;
    const wendi_parts* parts;
    wendi_part_shells* shells;
    wendi_patches patches;
    measure* measures;
    wendi_soup boxes; // only their solids
} finder;

// The runs hold the faces of patches at first.
static wend_status add_part(const wendi_bake* bake, const wendi_soup* soup, uint32_t part,
                            void* user) {
    finder* f = user;
    uint32_t count = soup->triangles.count;
    uint32_t* faces = WENDI_NEW(bake->pool, uint32_t, count);
    if (!faces || !wendi_add_patches(bake->pool, &f->patches, soup, part, faces))
        return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < count; i++)
        if ((i + 1 == count || faces[i + 1] != faces[i]) &&
            !WENDI_PUSH(f->pool, f->shells->runs, (wendi_face_run){i + 1, faces[i]}))
            return wendi_out_of_memory(bake);
    f->shells->first_runs[part + 1] = f->shells->runs.count;
    return WEND_OK;
}

static bool number_shells(finder* f) {
    const wendi_face_sets* sets = &f->patches.sets;
    wendi_shells* whole = &f->shells->whole;
    uint32_t* faces = WENDI_NEW(f->scratch, uint32_t, sets->parents.count / 2); // by patch
    if (!faces) return false;
    for (uint32_t i = 0; i < sets->parents.count / 2; i++) {
        uint32_t root = wendi_find_set(sets->parents.items, 2 * i);
        faces[i] = WENDI_NONE;
        if (wendi_is_open_face(sets, 2 * i)) continue;
        faces[i] = root == 2 * i ? 2 * whole->all.count : faces[root / 2] ^ root % 2;
        if (root == 2 * i &&
            !WENDI_PUSH(f->pool, whole->all, (wendi_shell){.bounds = wendi_no_bounds()}))
            return false;
    }
    for (uint32_t i = 0; i < f->shells->runs.count; i++) {
        uint32_t* face = &f->shells->runs.items[i].face;
        *face = faces[*face / 2] == WENDI_NONE ? WENDI_NONE : faces[*face / 2] ^ *face % 2;
    }
    f->measures = WENDI_NEW(f->scratch, measure, whole->all.count);
    return f->measures;
}

static void measure_face(const finder* f, const wendi_triangle* triangle, uint32_t face) {
    for (uint32_t k = 0; k < 3; k++)
        wendi_bounds_add(&f->shells->whole.all.items[face / 2].bounds, triangle->corners[k]);
    measure* sum = &f->measures[face / 2];
    if (sum->face_count++ == 0) sum->origin = triangle->corners[0];
    wendi_exact normal = wendi_triangle_normal(triangle);
    double sign = face % 2 ? -1 : 1;
    sum->volume +=
        sign * wendi_exact_dot(normal, wendi_exact_sub(triangle->corners[0], sum->origin));
    sum->agreeing_area += sign * wendi_exact_length(normal);
}

// Face by face, so that the sums round alike however the level is parted.
static wend_status measure_part(const wendi_bake* bake, const wendi_soup* soup, uint32_t part,
                                void* user) {
    finder* f = user;
    const wendi_face_run* run = &f->shells->runs.items[f->shells->first_runs[part]];
    for (uint32_t i = 0; i < soup->triangles.count; i++) {
        run += i == run->end;
        if (run->face == WENDI_NONE) continue;
        wendi_triangle triangle = wendi_soup_triangle(soup, i);
        measure_face(f, &triangle, run->face);
    }
    for (uint32_t i = 0; i < soup->solids.count; i++)
        if (!WENDI_PUSH(f->scratch, f->boxes.solids, soup->solids.items[i]))
            return wendi_out_of_memory(bake);
    return WEND_OK;
}

static bool has_shell(const wendi_part_shells* shells, uint32_t part) {
    for (uint32_t i = shells->first_runs[part]; i < shells->first_runs[part + 1]; i++)
        if (shells->runs.items[i].face != WENDI_NONE) return true;
    return false;
}

static bool lies_in_boxes(const wendi_soup* soup, const wendi_bounds* bounds) {
    wendi_exact middle = wendi_exact_lerp(bounds->low, bounds->high, 0.5);
    bool is_inside = wendi_soup_is_solid_at(soup, middle);
    for (uint32_t i = 0; i < 8 && is_inside; i++) {
        wendi_exact corner;
        for (uint32_t axis = 0; axis < 3; axis++)
            corner.at[axis] = (i >> axis & 1 ? bounds->high : bounds->low).at[axis];
        is_inside = wendi_soup_is_solid_at(soup, wendi_exact_lerp(middle, corner, 0.25));
    }
    return is_inside;
}

// A shell round all the rest of the level is its sky or its outer walls, however it is wound.
static void tell_rooms_from_solids(const finder* f) {
    const wendi_shells* whole = &f->shells->whole;
    uint32_t inward_faces = 0;
    for (uint32_t i = 0; i < whole->all.count; i++) {
        const measure* sum = &f->measures[i];
        whole->all.items[i].is_room = sum->volume * sum->agreeing_area < 0;
        whole->all.items[i].is_inside_out = sum->volume < 0;
        if (whole->all.items[i].is_room) inward_faces += sum->face_count;
    }
    for (uint32_t i = 0; i < whole->all.count; i++) {
        wendi_shell* shell = &whole->all.items[i];
        shell->is_room |= inward_faces == 0 && wendi_shell_encloses(shell, &f->parts->bounds) &&
                          f->measures[i].face_count < f->parts->triangle_count;
        shell->is_room = shell->is_room && !lies_in_boxes(&f->boxes, &shell->bounds);
    }
}

static wend_status find(const wendi_bake* bake, finder* f) {
    f->shells->first_runs = WENDI_NEW(f->pool, uint32_t, f->parts->count + 1);
    if (!f->shells->first_runs || !wendi_begin_patches(f->scratch, f->parts, &f->patches))
        return wendi_out_of_memory(bake);
    WENDI_TRY(wendi_visit_parts(bake, "shells", f->parts, add_part, f));
    wendi_join_at_crowded_edges(&f->patches.sets);
    if (!number_shells(f)) return wendi_out_of_memory(bake);
    for (uint32_t part = 0; part < f->parts->count; part++)
        if (has_shell(f->shells, part))
            WENDI_TRY(wendi_visit_part(bake, f->parts, part, measure_part, f));
    tell_rooms_from_solids(f);
    return WEND_OK;
}

wend_status wendi_find_part_shells(const wendi_bake* bake, const wendi_parts* parts,
                                   wendi_part_shells* shells) {
    *shells = (wendi_part_shells){0};
    wendi_pool scratch;
    wendi_pool_init(&scratch, bake->pool->allocator);
    finder f = {.pool = bake->pool, .scratch = &scratch, .parts = parts, .shells = shells};
    wend_status status = find(bake, &f);
    wendi_pool_release_all(&scratch);
    return status;
}

bool wendi_shells_of_part(wendi_pool* pool, const wendi_part_shells* all, uint32_t part,
                          wendi_shells* shells) {
    uint32_t first = all->first_runs[part], end = all->first_runs[part + 1];
    *shells = all->whole;
    shells->faces = WENDI_NEW(pool, uint32_t, first < end ? all->runs.items[end - 1].end : 0);
    if (!shells->faces) return false;
    for (uint32_t run = first, i = 0; run < end; run++)
        while (i < all->runs.items[run].end) shells->faces[i++] = all->runs.items[run].face;
    return true;
}

bool wendi_find_shells(wendi_pool* pool, const wendi_soup* soup, wendi_shells* shells) {
    wendi_parts parts = wendi_one_part(soup);
    wendi_part_shells all;
    if (wendi_find_part_shells(&(wendi_bake){.pool = pool}, &parts, &all) != WEND_OK ||
        !wendi_shells_of_part(pool, &all, 0, shells))
        return false;
    WENDI_RELEASE(pool, all.runs.items, all.first_runs);
    return true;
}
