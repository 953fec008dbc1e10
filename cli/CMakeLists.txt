if(EMSCRIPTEN)
  set(system node)
else()
  set(system linux)
endif()
file(GLOB sources CONFIGURE_DEPENDS *.cpp platform/*_${system}.cpp)
# Of the copies of a template that several files have, the linker keeps the first. That should be the best optimised.
add_executable(whowins_cli $<TARGET_OBJECTS:whowins_kernels> $<TARGET_OBJECTS:whowins_engine> ${sources})
whowins_configure(whowins_cli PUBLIC_ONLY)
target_include_directories(whowins_cli PRIVATE .)
target_link_libraries(whowins_cli PRIVATE whowins_render CLI11::CLI11)
set_target_properties(whowins_cli PROPERTIES OUTPUT_NAME whowins RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Nearly all of this runs once. Only the allocation functions run all the time.
whowins_optimise(whowins_cli -Og)
set_source_files_properties(allocation.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

if(EMSCRIPTEN)
  whowins_wasm_module(whowins_cli command -sENVIRONMENT=node -sNODERAWFS -sINVOKE_RUN=0
                      -sEXPORTED_RUNTIME_METHODS=callMain,ENV,FS)
elseif(WHOWINS_STATIC_CLI AND NOT WHOWINS_SANITIZE)
  include(CheckLinkerFlag)
  # Without position independence, the first exception would take milliseconds to sort the tables for unwinding.
  check_linker_flag(CXX "-static-pie;-Wl,--gc-sections" WHOWINS_LINKS_STATICALLY)
  if(WHOWINS_LINKS_STATICALLY)
    target_link_options(whowins_cli PRIVATE -static-pie -Wl,--gc-sections)
  endif()
endif()
