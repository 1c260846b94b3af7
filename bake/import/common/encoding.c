#include "bake/import/common/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <stdlib.h>
#include <string.h>

enum { SAMPLE_BYTES = 64, CERTAIN = 100 };

const char* wendi_wide_encoding(const wendi_file* file) {
    UErrorCode fault = U_ZERO_ERROR;
    UCharsetDetector* detector = ucsdet_open(&fault);
    ucsdet_setText(detector, file->bytes,
                   file->size < SAMPLE_BYTES ? (int32_t)file->size : SAMPLE_BYTES, &fault);
    const UCharsetMatch* match = ucsdet_detect(detector, &fault);
    bool is_certain = match && ucsdet_getConfidence(match, &fault) == CERTAIN;
    const char* name = is_certain ? ucsdet_getName(match, &fault) : "";
    ucsdet_close(detector);
    return strstr(name, "UTF-16") || strstr(name, "UTF-32") ? name : NULL;
}

wend_status wendi_decode_text(const char* path, wendi_file* file, wend_error* error) {
    const char* encoding = wendi_wide_encoding(file);
    if (!encoding) return WEND_OK;
    if (file->size >= INT32_MAX / 2)
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "%s: %s text must be under 1 GiB; save it as UTF-8", path, encoding);
    int32_t size = (int32_t)file->size, room = size + size / 2 + 4;
    char* utf8 = calloc((size_t)room, 1);
    UErrorCode fault = utf8 ? U_ZERO_ERROR : U_MEMORY_ALLOCATION_ERROR;
    size = ucnv_convert("UTF-8", encoding, utf8, room, file->bytes, size, &fault);
    free(file->bytes);
    *file = (wendi_file){utf8, (size_t)size};
    return U_SUCCESS(fault) ? WEND_OK : wendi_no_memory_to_read(path, error);
}

wend_status wendi_text_read(const char* path, wendi_file* file, wend_error* error) {
    WENDI_TRY(wendi_file_read(path, file, error));
    wend_status status = wendi_decode_text(path, file, error);
    if (status != WEND_OK) free(file->bytes);
    return status;
}

bool wendi_begins_with(const wendi_file* file, const char* prefix) {
    return file->size >= strlen(prefix) && memcmp(file->bytes, prefix, strlen(prefix)) == 0;
}

wendi_file wendi_trimmed(wendi_file file) {
    while (wendi_begins_with(&file, "\xEF\xBB\xBF"))
        file = (wendi_file){file.bytes + 3, file.size - 3};
    size_t end = file.size;
    while (end > 0 && file.bytes[end - 1] == 0) end--;
    // Many zeros within a line are what a copy that broke off leaves.
    if (end + 1 == file.size || (end > 0 && strchr("\r\n", file.bytes[end - 1]))) file.size = end;
    return file;
}
