# Each file here but main.cpp, harness.cpp and search_problems.cpp is one part of the benchmark.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(whowins_bench ${sources})
whowins_configure(whowins_bench)
target_compile_definitions(whowins_bench PRIVATE WHOWINS_BUILD_ROOT="${PROJECT_BINARY_DIR}"
                                                 WHOWINS_COMPILER="${CMAKE_CXX_COMPILER}")
set_target_properties(whowins_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(whowins_bench PRIVATE whowins)
add_dependencies(whowins_bench whowins_cli)

# Each baseline is a program of its own, built as a judge would build it.
file(GLOB sources CONFIGURE_DEPENDS baselines/*.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(baseline_${name} ${source})
  whowins_configure(baseline_${name})
  target_compile_options(baseline_${name} PRIVATE -O2)
  add_dependencies(whowins_bench baseline_${name})
endforeach()
