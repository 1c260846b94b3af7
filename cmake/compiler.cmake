if(WEND_SANITIZE)
    add_compile_options(-fsanitize=${WEND_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(WENDI_ASSERTS)
    add_link_options(-fsanitize=${WEND_SANITIZE})
endif()

# The compiler knows its target better than CMAKE_SYSTEM_PROCESSOR does.
function(wend_check_target result condition)
    include(CheckCSourceCompiles)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    set(CMAKE_REQUIRED_QUIET ON)
    check_c_source_compiles("#if ${condition}\nextern int yes;\n#else\n#error\n#endif" ${result})
endfunction()
wend_check_target(WEND_IS_X86_64 "defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))")
wend_check_target(WEND_IS_X86_32 "defined(__i386__)")

# Whether wend::any_cpu holds a portable build beside the tuned one. A sanitizer needs only one.
set(WEND_HAS_TWO_BUILDS OFF)
if(WEND_SIMD AND WEND_IS_X86_64 AND NOT WEND_SANITIZE)
    set(WEND_HAS_TWO_BUILDS ON)
endif()

# A folder changes these for the targets that follow in it.
set(wend_is_tuned ON) # They may use Jaguar's instructions.
set(wend_is_tool OFF) # They call the portable build's internals.

# Adds flags in GCC's spelling, as one group: CMake would drop any that the game has also given.
function(wend_add_flags target)
    set(flags ${ARGN})
    if(MSVC)
        list(TRANSFORM flags PREPEND /clang:)
    endif()
    list(JOIN flags " " group)
    target_compile_options(${target} PRIVATE "SHELL:${group}")
endfunction()

# Undoes each of a game's flags that could change an answer, or the CPU that is needed. A target's
# flags come after the game's, and the last wins. platform/exact_math.h refuses what still gets by.
function(wend_override_host_flags target)
    if(CMAKE_C_COMPILER_ID STREQUAL MSVC)
        target_compile_options(${target} PRIVATE "SHELL:/fp:precise /GL-")
        return()
    endif()
    # Clang warns unless contraction is off first, and some versions then turn it on again.
    # Link-time optimisation would compile Wend's code anew, under the game's flags.
    set(flags -ffp-contract=off -fno-fast-math -fno-unsafe-math-optimizations -fno-finite-math-only
        -ffp-contract=off -fno-math-errno -fno-lto)
    if(MSVC) # clang-cl would warn of the game's /arch.
        target_compile_options(${target} PRIVATE -Wno-unused-command-line-argument)
    elseif(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 10
            AND NOT wend_IS_TOP_LEVEL) # clang-tidy, which reads Wend's own build, lacks these.
        list(APPEND flags -fno-single-precision-constant -fno-allow-store-data-races)
    endif()
    if(WEND_IS_X86_64)
        list(APPEND flags -march=x86-64 -mno-popcnt -mno-bmi -mno-bmi2 -mno-lzcnt -mno-movbe)
    endif()
    if(WEND_IS_X86_64 OR WEND_IS_X86_32)
        # With SSE3 goes all that builds on it, FMA included.
        list(APPEND flags -mno-sse3 -msse2 -mfpmath=sse)
    endif()
    wend_add_flags(${target} ${flags})
    if(NOT MSVC)
        # Else the plugin would turn on flush-to-zero in its host. Only an -O undoes -Ofast.
        target_link_options(${target} PRIVATE
            "SHELL:-O2 -fno-fast-math -fno-unsafe-math-optimizations")
    endif()
endfunction()

# Compiles a target under the names that plugin_api/any_cpu/names.cmake gives that `kind`.
function(wend_rename target kind)
    set(header ${PROJECT_BINARY_DIR}/plugin_api/any_cpu/${kind}_names.h)
    if(MSVC)
        target_compile_options(${target} PRIVATE /FI${header})
    else()
        target_compile_options(${target} PRIVATE "SHELL:-include \"${header}\"")
    endif()
    add_dependencies(${target} wend_names)
endfunction()

# Gives a target the language level, include paths and instruction set that all of Wend shares.
function(wend_configure_target target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PRIVATE
        ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/plugin_api/include)
    wend_override_host_flags(${target})
    if(CMAKE_C_COMPILER_ID STREQUAL MSVC) # Atomics need Visual Studio 17.5.
        target_compile_options(${target} PRIVATE /experimental:c11atomics)
    elseif(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wall -Wextra)
    endif()
    if(NOT WEND_SIMD)
        target_compile_definitions(${target} PRIVATE WEND_NO_SIMD)
    elseif(WEND_IS_X86_64 AND wend_is_tuned AND CMAKE_C_COMPILER_ID STREQUAL MSVC)
        target_compile_options(${target} PRIVATE /arch:AVX)
    elseif(WEND_IS_X86_64 AND wend_is_tuned)
        # Jaguar's instruction set without SSE4a, which Intel lacks.
        wend_add_flags(${target} -mavx -mpopcnt -mbmi -mprefer-vector-width=128)
    endif()
    if(wend_is_tool)
        wend_rename(${target} tool)
        target_link_libraries(${target} PRIVATE wend_portable)
    endif()
endfunction()

# The same for product code, which also gets the conversion check.
function(wend_configure_source target)
    wend_configure_target(${target})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wconversion -Wshadow)
    endif()
    if(MINGW) # Its isfinite and isnan set this off for every double.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()
