find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ../src/render/*.cpp)
add_executable(whowins_cli ${sources})
whowins_configure(whowins_cli)
target_include_directories(whowins_cli PRIVATE .)
target_link_libraries(whowins_cli PRIVATE whowins CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(whowins_cli PROPERTIES OUTPUT_NAME whowins RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Code that runs once is faster when there is less of it to load.
set_source_files_properties(flags.cpp ../src/render/json.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)

if(WHOWINS_STATIC_CLI AND NOT WHOWINS_SANITIZE)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static;-Wl,--gc-sections" WHOWINS_LINKS_STATICALLY)
  if(WHOWINS_LINKS_STATICALLY)
    target_link_options(whowins_cli PRIVATE -static -Wl,--gc-sections)
  endif()
endif()
