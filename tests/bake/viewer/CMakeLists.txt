function(add_viewer_test name)
    add_test(NAME bake/viewer/${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
    set_tests_properties(bake/viewer/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT
        "WEND_BUILD=${PROJECT_BINARY_DIR};WEND_SHARED=${WEND_SHARED_DIR};WEND_HAS_PAGE=${has_page}")
endfunction()

get_target_property(has_page wend_viewer HAS_PAGE)
add_viewer_test(inputs)
# Neither of these would learn more from a sanitized tool.
if(NOT WEND_SANITIZE)
    add_viewer_test(browser)
    add_viewer_test(without_node)
endif()
