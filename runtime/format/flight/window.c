#include "runtime/format/flight/window.h"

#define ZERO WENDI_PICK_ZERO
// From the portal's first byte.
#define PLANE WENDI_PICK(3)
#define U(end) WENDI_PICK(4 + 2 * (end))
#define V(end) WENDI_PICK(5 + 2 * (end))
// From its plane's.
#define GATE_PLANE WENDI_PICK(0)
#define GATE_U WENDI_PICK(5)
#define GATE_V WENDI_PICK(6)

const wendi_window_recipe wendi_window_recipes[4] = {
    {{PLANE, U(0), V(0), ZERO},
     {PLANE, U(1), V(1), ZERO},
     {GATE_PLANE, ZERO, ZERO, ZERO},
     {ZERO, GATE_U, GATE_V, ZERO},
     {0, 0.5F, 0.5F, 0}},
    {{V(0), PLANE, U(0), ZERO},
     {V(1), PLANE, U(1), ZERO},
     {ZERO, GATE_PLANE, ZERO, ZERO},
     {GATE_V, ZERO, GATE_U, ZERO},
     {0.5F, 0, 0.5F, 0}},
    {{U(0), V(0), PLANE, ZERO},
     {U(1), V(1), PLANE, ZERO},
     {ZERO, ZERO, GATE_PLANE, ZERO},
     {GATE_U, GATE_V, ZERO, ZERO},
     {0.5F, 0.5F, 0, 0}},
    {{PLANE, U(0), V(0), ZERO},
     {PLANE, U(0), V(0), ZERO},
     {GATE_PLANE, WENDI_PICK(1), WENDI_PICK(2), ZERO},
     {ZERO, ZERO, ZERO, ZERO},
     {-7.5F, -7.5F, -7.5F, 0}}};
