// The viewer's HTML file.
#include "bake/viewer/content.h"

// The text before and after the content. bundle.mjs generates them; without Node both are empty.
extern const uint8_t wendi_page_head[], wendi_page_tail[];

wend_status wendi_page_check(wend_error* error) {
    if (wendi_page_head[0]) return WEND_OK;
    return WENDI_FAIL(error, WEND_IO_ERROR,
                      "this wend was built without its viewer, which needs Node.js and the npm "
                      "registry at build time. Install Node.js 18 or later with npm (on Debian: "
                      "apt-get install nodejs npm), then run ./dev build, or CMake, again");
}

// With no "<" in it, nothing that the content holds can end its element.
static int write_escaped(const char* text, size_t size, void* stream) {
    for (size_t begin = 0, end = 0; begin < size; begin = ++end) {
        while (end < size && text[end] != '<') end++;
        fwrite(text + begin, 1, end - begin, stream);
        if (end < size) fputs("\\u003c", stream);
    }
    return 0;
}

wend_status wendi_page_write(const json_t* content, FILE* stream, wend_error* error) {
    fputs((const char*)wendi_page_head, stream);
    if (json_dump_callback(content, write_escaped, stream, JSON_COMPACT | JSON_ENSURE_ASCII) != 0)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "not enough memory to write the page");
    fputs((const char*)wendi_page_tail, stream);
    return WEND_OK;
}
