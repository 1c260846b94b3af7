# Builds the Godot add-on against an installed Wend, as a game would; see docs/guide/bindings.md.
# BUILD/sample becomes a Godot project, and BUILD/sample/addons/wend the add-on.
cmake_minimum_required(VERSION 3.21)
project(wend_godot LANGUAGES C)

set(GODOT_HEADERS "" CACHE PATH "A copy of godot-headers for Godot 3, or Godot 3's source tree")
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(NOT TARGET wend::runtime)
    find_package(wend 1.0 REQUIRED)
endif()
if(NOT TARGET wend::any_cpu)
    message(FATAL_ERROR "The add-on needs the baker, and this Wend was built without it")
endif()

set(module ${GODOT_HEADERS}/modules/gdnative)
if(EXISTS ${GODOT_HEADERS}/gdnative_api_struct.gen.h)
    set(headers ${GODOT_HEADERS})
elseif(EXISTS ${module}/gdnative_api.json)
    # The source tree lacks one header, which its own script makes.
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
    file(MAKE_DIRECTORY ${generated})
    execute_process(COMMAND ${Python3_EXECUTABLE} -B -c "import sys
sys.path[:0] = ['.', 'modules/gdnative']
from gdnative_builders import build_gdnative_api_struct
build_gdnative_api_struct(sys.argv[1:3], sys.argv[3:], None)"
        ${generated}/gdnative_api_struct.gen.h ${generated}/unused.cpp ${module}/gdnative_api.json
        WORKING_DIRECTORY ${GODOT_HEADERS} COMMAND_ERROR_IS_FATAL ANY)
    set(headers ${module}/include ${generated})
else()
    message(FATAL_ERROR "Set GODOT_HEADERS to a copy of godot-headers for Godot 3, or to Godot 3's "
        "source tree. \"${GODOT_HEADERS}\" is neither.")
endif()

set(sample ${CMAKE_CURRENT_BINARY_DIR}/sample)
set(addon ${sample}/addons/wend)

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_library(wend_godot MODULE ${sources})
set_target_properties(wend_godot PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden PREFIX "" LIBRARY_OUTPUT_DIRECTORY $<1:${addon}/bin>)
target_include_directories(wend_godot SYSTEM PRIVATE ${headers})
target_link_libraries(wend_godot PRIVATE wend::any_cpu $<$<NOT:$<BOOL:${WIN32}>>:m>)
if(NOT MSVC)
    target_compile_options(wend_godot PRIVATE -Wall -Wextra -Wconversion -Wshadow)
endif()
if(NOT WIN32 AND NOT APPLE)
    # Godot exports a zstd of its own, which would silently stand in for the one linked here.
    # The last flag unhooks zstd's weak tracing calls.
    target_link_options(wend_godot PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined
        LINKER:-z,nodynamic-undefined-weak)
endif()

add_executable(old_engine EXCLUDE_FROM_ALL tests/old_engine.c)
target_include_directories(old_engine SYSTEM PRIVATE ${headers})
target_link_libraries(old_engine PRIVATE ${CMAKE_DL_LIBS})

function(copy_folder from to)
    file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${from} ${from}/*)
    foreach(name IN LISTS names)
        configure_file(${from}/${name} ${to}/${name} COPYONLY)
    endforeach()
endfunction()

copy_folder(sample ${sample})
copy_folder(addon ${addon})
foreach(class Level Navigation Blocker Region Squad Flier Crowd Walker DebugDraw)
    configure_file(class.gdns.in ${addon}/Wend${class}.gdns @ONLY)
endforeach()
