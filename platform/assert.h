// States an invariant of Wend's own. What a caller or a file can get wrong earns a status instead.
#ifndef WENDI_ASSERT_H
#define WENDI_ASSERT_H

// The sanitized and fuzzed builds define this. Others keep no reference to the C library's assert.
#ifdef WENDI_ASSERTS
#undef NDEBUG
#include <assert.h>
#define WENDI_ASSERT(condition) assert(condition)
#else
#define WENDI_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
