#include "bake/generate/building.h"

#include "platform/error.h"
#include "platform/random.h"

#define THICKNESS 0.25 // of slabs and walls
#define DOOR_WIDTH 1.25
#define DOOR_HEIGHT 2.25
#define WIDTH (2 * WENDI_CORRIDOR_MIDDLE)
#define CORRIDOR_DOOR (WENDI_CORRIDOR_MIDDLE - DOOR_WIDTH / 2)
#define SPIRAL_GAP 7.0 // from the building to the spiral's axis
#define SPIRAL_INNER 2.0
#define SPIRAL_OUTER 4.5

enum { RISERS_PER_FLIGHT = 8, SEGMENTS_PER_TURN = 24, SPIRAL_TURNS = 2 };

typedef struct mason {
    wendi_model* model;
    const wendi_building_def* def;
    uint64_t seed;
    double length;
} mason;

static void add_slab(mason* self, wendi_extent x, double top, wendi_extent z) {
    wendi_model_add_box(self->model, x, (wendi_extent){top - THICKNESS, top}, z);
}

// In quarters of a metre, both ends included.
static double pick(mason* self, double low, double high) {
    return low + wendi_random_below(&self->seed, (uint32_t)(4 * (high - low)) + 1) / 4.0;
}

typedef struct wall {
    bool runs_along_x;
    double middle; // on the other axis
    wendi_extent run;
    double base;
} wall;

static void add_panel(mason* self, wall where, wendi_extent run, double lift) {
    wendi_extent across = {where.middle - THICKNESS / 2, where.middle + THICKNESS / 2};
    wendi_extent y = {where.base + lift, where.base + WENDI_STOREY_HEIGHT - THICKNESS};
    wendi_model_add_box(self->model, where.runs_along_x ? run : across, y,
                        where.runs_along_x ? across : run);
}

static void add_wall(mason* self, wall where) {
    add_panel(self, where, where.run, 0);
}

static void add_wall_with_door(mason* self, wall where, double door) {
    add_panel(self, where, (wendi_extent){where.run.low, door}, 0);
    add_panel(self, where, (wendi_extent){door, door + DOOR_WIDTH}, DOOR_HEIGHT);
    add_panel(self, where, (wendi_extent){door + DOOR_WIDTH, where.run.high}, 0);
}

static void add_wall_with_any_door(mason* self, wall where) {
    add_wall_with_door(self, where,
                       pick(self, where.run.low + 0.5, where.run.high - 0.5 - DOOR_WIDTH));
}

// Far enough from the walls to leave a way round.
static void add_pillar(mason* self, wendi_extent x, double base, wendi_extent z) {
    double left = pick(self, x.low + 1.25, x.high - 1.75);
    double front = pick(self, z.low + 1.25, z.high - 1.75);
    wendi_model_add_box(self->model, (wendi_extent){left, left + 0.5},
                        (wendi_extent){base, base + WENDI_STOREY_HEIGHT - THICKNESS},
                        (wendi_extent){front, front + 0.5});
}

static void add_rooms(mason* self, double base, bool is_far_side) {
    wendi_extent z = is_far_side ? (wendi_extent){WIDTH - WENDI_ROOM_SIDE, WIDTH}
                                 : (wendi_extent){0, WENDI_ROOM_SIDE};
    uint32_t rooms = self->def->rooms;
    add_wall(self, (wall){true, is_far_side ? z.high : z.low, {0, self->length}, base});
    wendi_extent x = {0, 0};
    for (uint32_t room = 1; room <= rooms; room++) {
        x = (wendi_extent){x.high, room * WENDI_ROOM_SIDE + (room < rooms ? pick(self, -1, 1) : 0)};
        add_wall_with_any_door(self, (wall){true, is_far_side ? z.low : z.high, x, base});
        if (wendi_random_below(&self->seed, 3) == 0) add_pillar(self, x, base, z);
        if (room == rooms) break;
        wall partition = {false, x.high, z, base};
        if (wendi_random_below(&self->seed, 2)) {
            add_wall_with_any_door(self, partition);
        } else {
            add_wall(self, partition);
        }
    }
}

// Two flights with a half landing, up to the landing of the next storey.
static void add_stairs(mason* self, double base) {
    const double tread = 0.3125, riser = WENDI_STOREY_HEIGHT / (2 * RISERS_PER_FLIGHT);
    const double foot = -2, turn = foot - (RISERS_PER_FLIGHT - 1) * tread;
    const wendi_extent both = {WENDI_CORRIDOR_MIDDLE - 2, WENDI_CORRIDOR_MIDDLE + 2};
    double half_way = base + WENDI_STOREY_HEIGHT / 2;
    for (uint32_t step = 1; step < RISERS_PER_FLIGHT; step++) {
        double out = foot - step * tread, back = turn + step * tread;
        add_slab(self, (wendi_extent){out, out + tread}, base + step * riser,
                 (wendi_extent){both.low, both.low + 1.75});
        add_slab(self, (wendi_extent){back - tread, back}, half_way + step * riser,
                 (wendi_extent){both.high - 1.75, both.high});
    }
    add_slab(self, (wendi_extent){turn - 1.75, turn}, half_way, both);
    add_slab(self, (wendi_extent){foot, 0}, base + WENDI_STOREY_HEIGHT, both);
}

static void add_storey(mason* self, double base) {
    add_rooms(self, base, false);
    add_rooms(self, base, true);
    wendi_extent z = {-THICKNESS / 2, WIDTH + THICKNESS / 2};
    add_wall_with_door(self, (wall){false, 0, z, base}, CORRIDOR_DOOR);
    add_wall_with_door(self, (wall){false, self->length, z, base}, CORRIDOR_DOOR);
    add_slab(self, (wendi_extent){-THICKNESS / 2, self->length + THICKNESS / 2},
             base + WENDI_STOREY_HEIGHT, z);
    add_stairs(self, base);
}

// From a table, since libraries' cosines differ.
static double cosine(uint32_t segment) {
    static const double quarter[] = {1, 0.9659258, 0.8660254, 0.7071068, 0.5, 0.2588190, 0};
    uint32_t half = SEGMENTS_PER_TURN / 2, place = segment % SEGMENTS_PER_TURN;
    if (place > half) place = SEGMENTS_PER_TURN - place;
    return 2 * place <= half ? quarter[place] : -quarter[half - place];
}

// Each turn starts facing the building, where a segment on either side is level with a storey.
static wend_vec3 spiral_point(const mason* self, uint32_t segment, double radius, double drop) {
    uint32_t turn = segment / SEGMENTS_PER_TURN, place = segment % SEGMENTS_PER_TURN;
    double climbed = turn + (place ? place - 1.0 : 0) / (SEGMENTS_PER_TURN - 2);
    return wendi_model_point(
        self->length + SPIRAL_GAP - radius * cosine(segment), climbed * WENDI_STOREY_HEIGHT - drop,
        WENDI_CORRIDOR_MIDDLE - radius * cosine(segment + 3 * SEGMENTS_PER_TURN / 4));
}

static void add_spiral(mason* self) {
    for (uint32_t segment = 1; segment <= SPIRAL_TURNS * SEGMENTS_PER_TURN; segment++) {
        wend_vec3 corners[WENDI_SOLID_CORNERS];
        for (uint32_t i = 0; i < WENDI_SOLID_CORNERS; i++)
            corners[i] = spiral_point(self, segment + i / 4, i & 1 ? SPIRAL_OUTER : SPIRAL_INNER,
                                      i & 2 ? 0 : THICKNESS);
        wendi_model_add_solid(self->model, corners);
    }
    wendi_extent bridge = {self->length, self->length + SPIRAL_GAP - SPIRAL_OUTER + 0.25};
    for (uint32_t turn = 1; turn <= SPIRAL_TURNS; turn++)
        add_slab(self, bridge, turn * WENDI_STOREY_HEIGHT,
                 (wendi_extent){WENDI_CORRIDOR_MIDDLE - 1, WENDI_CORRIDOR_MIDDLE + 1});
}

static mason add_storeys(wendi_model* model, const wendi_building_def* def, wendi_extent margins,
                         double side_margin) {
    mason self = {model, def, def->seed, def->rooms * WENDI_ROOM_SIDE};
    add_slab(&self, (wendi_extent){-margins.low, self.length + margins.high}, 0,
             (wendi_extent){-side_margin, WIDTH + side_margin});
    for (uint32_t storey = 0; storey < def->storeys; storey++)
        add_storey(&self, storey * WENDI_STOREY_HEIGHT);
    return self;
}

static void add_building(wendi_model* model, void* def) {
    mason self = add_storeys(model, def, (wendi_extent){9, 14}, 3);
    add_spiral(&self);
}

void wendi_house_add(wendi_model* model, void* def) {
    add_storeys(model, def, (wendi_extent){WENDI_STAIRS_LENGTH, THICKNESS / 2}, THICKNESS / 2);
}

wend_status wendi_building_generate(wendi_building_def def, wendi_building* building,
                                    wend_error* error) {
    *building = (wendi_building){0};
    if (!def.storeys) def.storeys = 3;
    if (!def.rooms) def.rooms = 4;
    if (def.storeys < WENDI_MIN_STOREYS || def.storeys > WENDI_MAX_STOREYS ||
        def.rooms > WENDI_MAX_BUILDING_ROOMS)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "a building has %d to %d storeys, and at most %d rooms in a row",
                          WENDI_MIN_STOREYS, WENDI_MAX_STOREYS, WENDI_MAX_BUILDING_ROOMS);
    building->def = def;
    return wendi_model_build(add_building, &building->def, &building->model, error);
}

wend_mesh_def wendi_building_mesh(const wendi_building* building) {
    return (wend_mesh_def){.struct_size = sizeof(wend_mesh_def),
                           .vertices = building->model.vertices,
                           .vertex_count = building->model.vertex_count,
                           .indices = building->model.indices,
                           .triangle_count = building->model.triangle_count};
}

void wendi_building_free(wendi_building* building) {
    wendi_model_free(&building->model);
}
