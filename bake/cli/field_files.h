// Writes a debris field as a level file, with its prefabs beside it.
#ifndef WENDI_CLI_FIELD_FILES_H
#define WENDI_CLI_FIELD_FILES_H

#include "bake/cli/common/flags.h"

#include <jansson.h>

// The level file's name is the arguments' output.
wend_status wendi_write_prefab_field(const wendi_arguments* arguments, json_t* report,
                                     wend_error* error);

#endif
