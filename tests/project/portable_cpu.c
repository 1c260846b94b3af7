// Stands in for plugin_api/any_cpu/cpu.c, so that the portable path can be tested at full speed.
#include "plugin_api/any_cpu/cpu.h"

_Atomic uint32_t wendi_cpu_path = WENDI_PATH_PORTABLE;

uint32_t wendi_choose_cpu_path(void) {
    return WENDI_PATH_PORTABLE;
}
