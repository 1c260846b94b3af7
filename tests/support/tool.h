// Runs the built tool as a user would, in the test's scratch folder.
#ifndef WEND_TESTS_TOOL_H
#define WEND_TESTS_TOOL_H

#include "tests/support/scratch.h"

#include <jansson.h>
#include <sys/types.h>

// The last run's.
extern char tool_output[1 << 16];
extern char tool_errors[1 << 12];

// In bytes, for the runs that follow; 0 is no limit. A sanitized tool's memory has none.
extern uint64_t tool_memory_limit, tool_file_size_limit;

// Splits `line` at spaces, and asserts the exit status.
void run_tool(int32_t expected_exit, const char* line);

// The same, with standard error on a terminal.
void run_tool_on_terminal(int32_t expected_exit, const char* line);

// Does not wait for it.
pid_t start_tool(const char* line);

// A key of the one JSON object that the last run printed; valid until the next run.
json_t* result(const char* key);
double result_number(const char* key);
const char* result_text(const char* key);

bool files_are_equal(const char* first, const char* second);

// Writes wall.3dmap and bakes wall.wend: 16 voxels a side, with a wall at x = 8 that has a hole at
// y, z = 12, and a sealed cell at 3, 12, 3.
enum { WALL_SIDE = 16 };
void bake_wall(void);
bool wall_blocks(int32_t x, int32_t y, int32_t z);

#endif
