#include "tests/support/tool.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

char tool_output[1 << 16];
char tool_errors[1 << 12];
uint64_t tool_memory_limit, tool_file_size_limit;

static json_t* printed;

static void become_tool(const char* line, int output, int errors) {
    char* words[32] = {WEND_TOOL};
    static char copy[1024];
    snprintf(copy, sizeof copy, "%s", line);
    size_t count = 1;
    for (char* word = strtok(copy, " "); word; word = strtok(NULL, " ")) words[count++] = word;
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    for (int32_t inherited = STDERR_FILENO + 1; inherited < 64; inherited++) close(inherited);
    signal(SIGINT, SIG_DFL); // A shell has its background jobs ignore it.
    // A sanitizer reserves terabytes of addresses.
    if (tool_memory_limit && !test_is_sanitized())
        setrlimit(RLIMIT_AS, &(struct rlimit){tool_memory_limit, tool_memory_limit});
    if (tool_file_size_limit)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){tool_file_size_limit, tool_file_size_limit});
    execv(WEND_TOOL, words);
    _exit(127);
}

pid_t start_tool(const char* line) {
    pid_t tool = fork();
    if (tool == 0) become_tool(line, STDOUT_FILENO, STDERR_FILENO);
    return tool;
}

static void read_text(int source, char* text, size_t capacity) {
    size_t size = 0;
    for (ssize_t got = 1; got > 0; size += got > 0 ? (size_t)got : 0)
        got = read(source, text + size, capacity - 1 - size);
    text[size] = 0;
    close(source);
}

// `errors` is a pair of descriptors, to read from and to write to.
static void run_with(int32_t expected_exit, const char* line, const int errors[2]) {
    int output[2];
    ck_assert_int_eq(pipe(output), 0);
    pid_t tool = fork();
    if (tool == 0) become_tool(line, output[1], errors[1]);
    close(output[1]);
    close(errors[1]);
    read_text(output[0], tool_output, sizeof tool_output);
    read_text(errors[0], tool_errors, sizeof tool_errors);
    int ending = 0;
    ck_assert_int_eq(waitpid(tool, &ending, 0), tool);
    ck_assert_msg(WIFEXITED(ending) && WEXITSTATUS(ending) == expected_exit,
                  "`wend %s` ended with 0x%x: %.900s", line, ending, tool_errors);
    json_decref(printed);
    printed = json_loads(tool_output, 0, NULL);
}

void run_tool(int32_t expected_exit, const char* line) {
    int errors[2];
    ck_assert_int_eq(pipe(errors), 0);
    run_with(expected_exit, line, errors);
}

void run_tool_on_terminal(int32_t expected_exit, const char* line) {
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    setenv("TERM", "xterm", 1);
    run_with(expected_exit, line, (int[]){screen, open(ptsname(screen), O_RDWR | O_NOCTTY)});
}

json_t* result(const char* key) {
    json_t* value = json_object_get(printed, key);
    ck_assert_msg(value, "no %s in %.900s", key, tool_output);
    return value;
}

double result_number(const char* key) {
    ck_assert(json_is_number(result(key)));
    return json_number_value(result(key));
}

const char* result_text(const char* key) {
    ck_assert(json_is_string(result(key)));
    return json_string_value(result(key));
}

bool files_are_equal(const char* first, const char* second) {
    FILE* a = fopen(first, "rb");
    FILE* b = fopen(second, "rb");
    ck_assert(a && b);
    bool are_equal = true;
    while (are_equal && !feof(a)) are_equal = fgetc(a) == fgetc(b);
    fclose(a);
    fclose(b);
    return are_equal;
}

bool wall_blocks(int32_t x, int32_t y, int32_t z) {
    if (x == 8) return y != 12 || z != 12;
    bool is_by_cell = abs(x - 3) <= 1 && abs(y - 12) <= 1 && abs(z - 3) <= 1;
    return is_by_cell && (x != 3 || y != 12 || z != 3);
}

void bake_wall(void) {
    FILE* map = fopen("wall.3dmap", "w");
    ck_assert_ptr_nonnull(map);
    fputs("voxel 16 16 16\n", map);
    for (int32_t i = 0; i < WALL_SIDE * WALL_SIDE * WALL_SIDE; i++) {
        int32_t x = i / WALL_SIDE / WALL_SIDE, y = i / WALL_SIDE % WALL_SIDE, z = i % WALL_SIDE;
        if (wall_blocks(x, y, z)) fprintf(map, "%d %d %d\n", x, y, z);
    }
    fclose(map);
    run_tool(0, "bake wall.3dmap -o wall.wend --json");
}
