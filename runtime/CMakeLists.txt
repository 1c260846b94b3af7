file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB platform_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/platform/*.c)
add_library(wend_runtime STATIC ${platform_sources} ${sources})
add_library(wend::runtime ALIAS wend_runtime)
wend_configure_source(wend_runtime)
set_target_properties(wend_runtime PROPERTIES OUTPUT_NAME wend EXPORT_NAME runtime)
target_include_directories(wend_runtime PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/plugin_api/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(wend_runtime PRIVATE wend::zstd $<$<NOT:$<BOOL:${WIN32}>>:m>)
