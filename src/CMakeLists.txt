file(GLOB games CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*.game)
add_custom_command(
  OUTPUT catalogue.cpp
  COMMAND ${CMAKE_COMMAND} -DGAMES=${PROJECT_SOURCE_DIR}/games -DOUTPUT=catalogue.cpp -P
          ${PROJECT_SOURCE_DIR}/cmake/embed_games.cmake
  DEPENDS ${games} ${PROJECT_SOURCE_DIR}/cmake/embed_games.cmake
  VERBATIM)
file(GLOB runtime CONFIGURE_DEPENDS backend/cpp/runtime/*.hpp)
add_custom_command(
  OUTPUT runtime_source.cpp
  COMMAND ${CMAKE_COMMAND} -DRUNTIME=${CMAKE_CURRENT_SOURCE_DIR}/backend/cpp/runtime -DOUTPUT=runtime_source.cpp -P
          ${PROJECT_SOURCE_DIR}/cmake/embed_runtime.cmake
  DEPENDS ${runtime} ${PROJECT_SOURCE_DIR}/cmake/embed_runtime.cmake
  VERBATIM)
file(GLOB prelude CONFIGURE_DEPENDS lang/prelude/*.py)
add_custom_command(
  OUTPUT prelude_files.cpp
  COMMAND ${CMAKE_COMMAND} -DPRELUDE=${CMAKE_CURRENT_SOURCE_DIR}/lang/prelude -DOUTPUT=prelude_files.cpp -P
          ${PROJECT_SOURCE_DIR}/cmake/embed_prelude.cmake
  DEPENDS ${prelude} ${PROJECT_SOURCE_DIR}/cmake/embed_prelude.cmake
  VERBATIM)

add_library(whowins STATIC catalogue.cpp prelude_files.cpp runtime_source.cpp)
add_library(whowins::whowins ALIAS whowins)
whowins_configure(whowins)
whowins_allow_in_shared_library(whowins)
# Its own sources are generated, so tools have nothing to see.
set_target_properties(whowins PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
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

# Each part gets the optimisation that pays for its time to compile. Loops over long runs of numbers gain from the vector
# code of -O3, and the inner loops of reading, running and searching get -O2. The commands spend nearly all their time
# in those, so they get -Og, which compiles in half the time.
whowins_part(
  kernels -O3
  "input/(kernels/.*|case_reader|cursor|list|parallel_reader|reader)"
  "solve/formulas/(buckets|chocolate|core_game|multiples)"
  "solve/octal/(dense|heaps_by_value|period|sparse)"
  "commands/discover/columns")
whowins_part(
  engine -O2
  "base/.*"
  "input/(cases|characters|labels|nesting|scanner|spelling)"
  "game/(answer_log|text_feed)"
  "backend/vm/(natives/.*|tabulation/.*|arithmetic|asking|case_constants|choices|comparing|dict|file_rules|heap|machine|packing|set|suspended|values)"
  "solve/octal/grundy_sequence"
  "solve/search/(alpha_beta|move_order|retrograde|solve_cases|sums|transposition_table)"
  "inputs/inputs"
  "commands/discover/(aggregates|comparisons|conditions|equations|keys|measures|operations|steps|trees)")
whowins_part(language -O1 "(lang|backend/vm)/.*")
whowins_part(solvers -O1 "(platform|input|game|solve|inputs|oracle|load|commands/discover)/.*"
             "commands/(grundy|solve)")
get_property(layers GLOBAL PROPERTY WHOWINS_LAYERS)
list(TRANSFORM layers APPEND "/.*")
whowins_part(tools -Og ${layers})

# GCC must copy the jump to the next instruction into each one, which by default it does only if that is very short.
target_compile_options(whowins_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=max-goto-duplication-insns=16>)
target_compile_definitions(whowins_solvers PRIVATE WHOWINS_VERSION="${PROJECT_VERSION}")
