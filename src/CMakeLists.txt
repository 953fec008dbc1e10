file(GLOB games CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*.game)
add_custom_command(
  OUTPUT catalogue.cpp
  COMMAND ${CMAKE_COMMAND} -DGAMES=${PROJECT_SOURCE_DIR}/games -DOUTPUT=catalogue.cpp -P
          ${PROJECT_SOURCE_DIR}/cmake/embed_games.cmake
  DEPENDS ${games} ${PROJECT_SOURCE_DIR}/cmake/embed_games.cmake
  VERBATIM)
add_custom_command(
  OUTPUT runtime_source.cpp
  COMMAND ${CMAKE_COMMAND} -DRUNTIME=${CMAKE_CURRENT_SOURCE_DIR}/backend/cpp/runtime.hpp -DOUTPUT=runtime_source.cpp -P
          ${PROJECT_SOURCE_DIR}/cmake/embed_runtime.cmake
  DEPENDS backend/cpp/runtime.hpp ${PROJECT_SOURCE_DIR}/cmake/embed_runtime.cmake
  VERBATIM)

add_library(whowins STATIC catalogue.cpp runtime_source.cpp)
add_library(whowins::whowins ALIAS whowins)
whowins_configure(whowins)
# Its own sources are generated, so tools have nothing to see.
set_target_properties(whowins PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(whowins PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(whowins PRIVATE Threads::Threads)

whowins_layer(platform)
whowins_layer(base USES platform)
whowins_layer(input USES base)
whowins_layer(game USES input)
whowins_layer(lang USES base)
whowins_layer(backend/cpp USES lang game)
whowins_layer(backend/vm USES lang game)
whowins_layer(solve/formulas USES game)
whowins_layer(solve/octal USES game)
whowins_layer(solve/search USES solve/octal)
whowins_layer(inputs USES game)
whowins_layer(oracle USES inputs solve/search)
whowins_layer(load USES backend/vm solve/formulas solve/search)
whowins_layer(commands USES load oracle backend/cpp)

target_compile_definitions(whowins_load PRIVATE WHOWINS_VERSION="${PROJECT_VERSION}")
# Most loops in these run over a handful of items, where the vector code of -O3 costs more than it gains.
foreach(layer lang backend_cpp backend_vm solve_search inputs oracle load commands)
  target_compile_options(whowins_${layer} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()
