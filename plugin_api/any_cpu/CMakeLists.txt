# wend::any_cpu is all of Wend as one static library, and what the plugin and the tool are made of.
# On x86-64 it holds the runtime and the baker twice, and each public function picks the build that
# the CPU can run.
get_target_property(host_sources wend_host SOURCES)
add_library(wend_any_cpu STATIC ${host_sources})
add_library(wend::any_cpu ALIAS wend_any_cpu)
wend_configure_source(wend_any_cpu)
set_target_properties(wend_any_cpu PROPERTIES EXPORT_NAME any_cpu)
target_link_libraries(wend_any_cpu PUBLIC wend_bake)
if(NOT WEND_HAS_TWO_BUILDS)
    return()
endif()

get_target_property(runtime_sources wend_runtime SOURCES)
get_target_property(bake_sources wend_bake SOURCES)
set(sources ${runtime_sources} ${bake_sources})

list(TRANSFORM sources REPLACE "[^/]+$" "*.h" OUTPUT_VARIABLE patterns)
list(REMOVE_DUPLICATES patterns)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.h ../include/*.h)
file(GLOB beside_sources CONFIGURE_DEPENDS ${patterns})
list(APPEND headers ${beside_sources})
list(REMOVE_DUPLICATES headers)
file(CONFIGURE OUTPUT headers.txt CONTENT "${headers}") # Too long for a command line on Windows.
add_custom_command(OUTPUT names.stamp BYPRODUCTS tuned_names.h portable_names.h tool_names.h
    COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/names.cmake
    COMMAND ${CMAKE_COMMAND} -E touch names.stamp
    DEPENDS names.cmake ${CMAKE_CURRENT_BINARY_DIR}/headers.txt ${headers} VERBATIM)
add_custom_target(wend_names DEPENDS names.stamp)

add_library(wend_portable STATIC ${sources})
wend_configure_source(wend_portable)
wend_rename(wend_portable portable)
target_link_libraries(wend_portable PRIVATE wend::zstd $<$<NOT:$<BOOL:${WIN32}>>:m>)

# The tuned build is wend::runtime and wend::bake themselves, but for the files that define a public
# function. Those are compiled again under other names, so the linker never asks for the originals.
set(entries "")
foreach(source IN LISTS sources)
    file(STRINGS ${source} definition REGEX "^[a-z][a-z0-9_ *]* wend_[a-z0-9_]+\\(" LIMIT_COUNT 1)
    if(definition)
        list(APPEND entries ${source})
    endif()
endforeach()
set(wend_is_tuned ON)
add_library(wend_tuned OBJECT ${entries})
wend_configure_source(wend_tuned)
wend_rename(wend_tuned tuned)
target_link_libraries(wend_tuned PRIVATE wend::zstd)

# The linter has seen these files once already.
set_target_properties(wend_portable wend_tuned PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
set_target_properties(wend_portable PROPERTIES EXPORT_NAME portable)
target_sources(wend_any_cpu PRIVATE cpu.c dispatch.c $<TARGET_OBJECTS:wend_tuned>)
target_link_libraries(wend_any_cpu PRIVATE wend_portable)
