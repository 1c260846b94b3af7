find_package(Threads REQUIRED)

add_library(wend_perf_host STATIC standalone/host.c)
wend_configure_source(wend_perf_host)
target_link_libraries(wend_perf_host PUBLIC wend_runtime)

add_executable(wend_wall_clock standalone/wall_clock.c standalone/queries.c standalone/port.c)
wend_configure_source(wend_wall_clock)
target_link_libraries(wend_wall_clock PRIVATE wend_perf_host Threads::Threads)

add_executable(wend_overlay_updates overlay/updates.c)
wend_configure_source(wend_overlay_updates)
target_link_libraries(wend_overlay_updates PRIVATE wend_perf_host $<$<NOT:$<BOOL:${WIN32}>>:m>)

add_executable(wend_load_slices load/slices.c)
wend_configure_source(wend_load_slices)
target_link_libraries(wend_load_slices PRIVATE wend_perf_host)

if(NOT TARGET wend_tools)
    return()
endif()

add_library(wend_referee STATIC fly/referee.c)
wend_configure_source(wend_referee)
target_link_libraries(wend_referee PRIVATE m)

add_executable(wend_fly_trial fly/trial.c fly/planner_wend.c)
wend_configure_source(wend_fly_trial)
target_compile_definitions(wend_fly_trial PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(wend_fly_trial PRIVATE wend_referee wend_perf_host wend_tools)

add_executable(wend_fly_field fly/field.c)
wend_configure_source(wend_fly_field)
target_link_libraries(wend_fly_field PRIVATE wend_referee wend_perf_host wend_tools m)

add_executable(wend_fly_blockers fly/blockers.c ${PROJECT_SOURCE_DIR}/tests/support/volume_oracle.c)
wend_configure_source(wend_fly_blockers)
target_link_libraries(wend_fly_blockers PRIVATE wend_perf_host wend_tools m)

add_executable(wend_worst_rows worst/rows.c worst/climb.c worst/trips.c
    ${PROJECT_SOURCE_DIR}/tests/support/volume_oracle.c)
wend_configure_source(wend_worst_rows)
target_compile_definitions(wend_worst_rows PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(wend_worst_rows PRIVATE wend_perf_host wend_tools m)

add_executable(wend_batch_scaling batch/scaling.c worst/trips.c standalone/port.c)
wend_configure_source(wend_batch_scaling)
target_link_libraries(wend_batch_scaling PRIVATE wend_perf_host wend_tools Threads::Threads m)

add_executable(wend_area_trial areas/trial.c ${PROJECT_SOURCE_DIR}/tests/support/cost_oracle.c
    ${PROJECT_SOURCE_DIR}/tests/support/cost_world.c)
wend_configure_source(wend_area_trial)
target_link_libraries(wend_area_trial PRIVATE wend_perf_host wend_bake m)

add_library(wend_mesh_referee STATIC
    mesh/obstacles.c mesh/raster.c mesh/runs.c ${PROJECT_SOURCE_DIR}/tests/support/triangle_oracle.c)
wend_configure_source(wend_mesh_referee)
target_link_libraries(wend_mesh_referee PUBLIC wend_perf_host wend_tools m)

foreach(name clearance pairs passages rocks)
    add_executable(wend_mesh_${name} mesh/${name}.c)
    wend_configure_source(wend_mesh_${name})
    target_link_libraries(wend_mesh_${name} PRIVATE wend_mesh_referee)
endforeach()

add_library(wend_walk_referee STATIC walk/terrain.c walk/referee.c walk/ways.c)
wend_configure_source(wend_walk_referee)
target_link_libraries(wend_walk_referee PUBLIC wend_perf_host m)

foreach(name judge stages)
    add_executable(wend_walk_${name} walk/${name}.c)
    wend_configure_source(wend_walk_${name})
    target_link_libraries(wend_walk_${name} PRIVATE wend_walk_referee wend_mesh_referee)
endforeach()

add_executable(wend_walk_links walk/links.c ${PROJECT_SOURCE_DIR}/tests/support/link_world.c)
wend_configure_source(wend_walk_links)
target_link_libraries(wend_walk_links PRIVATE wend_perf_host wend_tools m)

add_executable(wend_world_rows world/rows.c)
wend_configure_source(wend_world_rows)
target_link_libraries(wend_world_rows PRIVATE wend_tools)

add_executable(wend_world_judge world/judge.c world/site.c crowd/trace.c)
wend_configure_source(wend_world_judge)
target_link_libraries(wend_world_judge PRIVATE wend_walk_referee wend_mesh_referee)

add_library(wend_convoy STATIC world/belt.c world/convoy.c)
wend_configure_source(wend_convoy)
target_link_libraries(wend_convoy PUBLIC wend_mesh_referee)

add_executable(wend_world_space world/space.c)
wend_configure_source(wend_world_space)
target_link_libraries(wend_world_space PRIVATE wend_convoy)

add_executable(wend_crowd_judge crowd/judge.c crowd/trace.c)
wend_configure_source(wend_crowd_judge)
target_link_libraries(wend_crowd_judge PRIVATE wend_walk_referee wend_mesh_referee)

file(GLOB sources CONFIGURE_DEPENDS soak/*.c)
add_executable(wend_soak ${sources} ${PROJECT_SOURCE_DIR}/tests/support/volume_oracle.c)
wend_configure_source(wend_soak)
target_compile_definitions(wend_soak PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(wend_soak PRIVATE wend_walk_referee wend_mesh_referee Threads::Threads)

if(WEND_BUILD_PEERS)
    enable_language(CXX)
    find_package(ompl REQUIRED)
    target_sources(wend_fly_trial PRIVATE fly/planner_ompl.cpp)
    set_target_properties(wend_fly_trial PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    target_compile_definitions(wend_fly_trial PRIVATE WEND_HAS_OMPL)
    target_include_directories(wend_fly_trial SYSTEM PRIVATE ${OMPL_INCLUDE_DIRS})
    # The rest of that list is Boost libraries that Debian's package does not depend on.
    list(GET OMPL_LIBRARIES 0 ompl_library)
    target_link_libraries(wend_fly_trial PRIVATE ${ompl_library})

    find_path(WEND_RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
    find_library(WEND_RECAST_LIBRARY Recast REQUIRED)
    find_library(WEND_DETOUR_LIBRARY Detour REQUIRED)
    add_executable(wend_floor_trial floors/trial.c floors/judge.c floors/recast.cpp)
    add_executable(wend_walk_race walk/race.c)
    add_executable(wend_world_race world/race.c)
    target_link_libraries(wend_world_race PRIVATE wend::zstd)
    foreach(program wend_walk_race wend_world_race)
        target_sources(${program} PRIVATE walk/passes.c walk/detour.cpp floors/recast.cpp)
        target_compile_definitions(${program} PRIVATE _POSIX_C_SOURCE=200809L)
    endforeach()
    find_library(WEND_DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
    add_executable(wend_crowd_trial crowd/trial.c crowd/detour_crowd.cpp floors/recast.cpp)
    target_compile_definitions(wend_crowd_trial PRIVATE _POSIX_C_SOURCE=200809L)
    target_link_libraries(wend_crowd_trial PRIVATE ${WEND_DETOUR_CROWD_LIBRARY})
    foreach(program wend_crowd_trial wend_floor_trial wend_walk_race wend_world_race)
        wend_configure_target(${program})
        set_target_properties(${program} PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
        target_include_directories(${program} SYSTEM PRIVATE ${WEND_RECAST_INCLUDE_DIR})
        target_link_libraries(${program}
            PRIVATE wend_mesh_referee ${WEND_RECAST_LIBRARY} ${WEND_DETOUR_LIBRARY})
    endforeach()
endif()
