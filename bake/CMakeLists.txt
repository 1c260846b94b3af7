# The bake library works from memory and needs only zstd, so that a game can link it.
file(GLOB sources CONFIGURE_DEPENDS core/*.c pack/*.c voxels/*.c solids/*.c prefabs/*.c octree/*.c
    clusters/*.c surface/*.c floors/*.c layers/*.c navmesh/*.c medial/*.c graphs/*.c gates/*.c
    baker/*.c world/*.c)
add_library(wend_bake STATIC ${sources})
add_library(wend::bake ALIAS wend_bake)
wend_configure_source(wend_bake)
set_target_properties(wend_bake PROPERTIES EXPORT_NAME bake)
target_link_libraries(wend_bake PUBLIC wend_runtime PRIVATE wend::zstd)

if(NOT WEND_BUILD_TOOLS)
    return()
endif()

# The tool starts on any CPU: its own code is portable, and its public calls go to wend::any_cpu.
if(WEND_HAS_TWO_BUILDS)
    set(wend_is_tuned OFF)
    set(wend_is_tool ON)
endif()

# What the tool, the tests and the benchmarks share: the OS layer, file import and generators.
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/platform/os/*.c import/*.c
    import/*/*.c import/*/*.cpp generate/*.c layers/ilp/*.c)
add_library(wend_tools STATIC ${sources})
wend_configure_source(wend_tools)
target_compile_definitions(wend_tools PRIVATE _GNU_SOURCE)
target_link_libraries(wend_tools PUBLIC wend_bake wend_host PRIVATE Threads::Threads m)

# Text is decoded by ICU. COLLADA is XML, FBX is deflated, and glTF has Base64 and two codecs.
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(LibXml2 REQUIRED)
find_package(ZLIB REQUIRED)
find_library(WEND_MESHOPT_LIBRARY meshoptimizer REQUIRED)
find_library(WEND_DRACO_LIBRARY draco REQUIRED)
find_path(WEND_MESHOPT_INCLUDE_DIR meshoptimizer.h REQUIRED)
find_path(WEND_DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
target_include_directories(wend_tools SYSTEM PRIVATE
    ${WEND_MESHOPT_INCLUDE_DIR} ${WEND_DRACO_INCLUDE_DIR})
target_link_libraries(wend_tools PRIVATE ICU::uc ICU::i18n LibXml2::LibXml2 ZLIB::ZLIB resolv
    ${WEND_MESHOPT_LIBRARY} ${WEND_DRACO_LIBRARY})

# Level files are JSON, as are the tool's results, which its tests read.
find_path(WEND_JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(WEND_JANSSON_LIBRARY jansson REQUIRED)
target_include_directories(wend_tools SYSTEM PUBLIC ${WEND_JANSSON_INCLUDE_DIR})
target_link_libraries(wend_tools PUBLIC ${WEND_JANSSON_LIBRARY})

# The ILP loads CBC when it is first used.
find_path(WEND_CBC_INCLUDE_DIR Cbc_C_Interface.h PATH_SUFFIXES coin coin-or REQUIRED)
find_library(WEND_CBC_LIBRARY CbcSolver REQUIRED)
target_include_directories(wend_tools SYSTEM PRIVATE ${WEND_CBC_INCLUDE_DIR})
target_compile_definitions(wend_tools PRIVATE WEND_CBC_LIBRARY="${WEND_CBC_LIBRARY}")
target_link_libraries(wend_tools PRIVATE ${CMAKE_DL_LIBS})

add_subdirectory(viewer)

file(GLOB sources CONFIGURE_DEPENDS cli/*.c cli/common/*.c)
add_executable(wend ${sources})
add_executable(wend::tool ALIAS wend)
wend_configure_source(wend)
set_target_properties(wend PROPERTIES EXPORT_NAME tool)
target_compile_definitions(wend PRIVATE WEND_VERSION="${PROJECT_VERSION}")
target_link_libraries(wend PRIVATE wend_any_cpu wend_viewer wend_tools)
