if(WEND_SANITIZE)
    add_compile_options(-fsanitize=${WEND_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(WENDI_ASSERTS)
    add_link_options(-fsanitize=${WEND_SANITIZE})
endif()

# Gives a target the language level, include paths and instruction set that all of Wend shares.
function(wend_configure_target target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PRIVATE
        ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/plugin_api/include)
    if(NOT WEND_SIMD)
        target_compile_definitions(${target} PRIVATE WEND_NO_SIMD)
    endif()
    if(MSVC)
        # The default /fp:precise fuses nothing. Atomics need Visual Studio 17.5.
        target_compile_options(${target} PRIVATE /experimental:c11atomics)
        if(WEND_SIMD AND CMAKE_SYSTEM_PROCESSOR STREQUAL AMD64)
            target_compile_options(${target} PRIVATE /arch:AVX)
        endif()
        return()
    endif()
    # A fused multiply-add rounds differently, and answers must be the same on every CPU.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra)
    if(WEND_SIMD AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        # Jaguar's instruction set without SSE4a, which Intel lacks.
        target_compile_options(${target} PRIVATE -mavx -mpopcnt -mbmi -mprefer-vector-width=128)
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
