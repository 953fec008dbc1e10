# What a build by Emscripten needs. scripts/web drives it, and docs/playground.md says what differs there.

# All code must agree on how exceptions are thrown. Every browser that has those also has the vector instructions.
add_compile_options(-fwasm-exceptions -msimd128)
add_link_options(-fwasm-exceptions)
# A size has 32 bits here, so a narrowing that no other target has would be a silent wrong answer.
add_compile_options(-Werror=shorten-64-to-32)

# Makes a target for a library that is only headers. Its folder is linked into one of our own, because the host's C
# headers lie beside it and would hide Emscripten's.
function(whowins_host_library target folder header)
  find_path(WHOWINS_${folder}_PARENT ${folder}/${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH
            PATHS /usr/include /usr/local/include /opt/homebrew/include)
  set(parent ${PROJECT_BINARY_DIR}/host_include)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${WHOWINS_${folder}_PARENT}/${folder} ${parent}/${folder} SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${parent})
endfunction()

whowins_host_library(CLI11::CLI11 CLI App.hpp)
whowins_host_library(nlohmann_json::nlohmann_json nlohmann json.hpp)
whowins_host_library(fmt::fmt-header-only fmt format.h)
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)

# Threads in a browser need headers that a static host does not send. Without them a thread fails to start, and the
# library then does all the work on the caller's.
add_library(Threads::Threads INTERFACE IMPORTED)

# Links a target as NAME.mjs and NAME.wasm. Further arguments are more options for the linker.
function(whowins_wasm_module target name)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SUFFIX .mjs
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE embind)
  # Above -O1 the link runs Binaryen, which is slow, and too old in conda-forge. With the stack first in memory, its
  # overflow is a trap rather than damage to the data.
  target_link_options(${target} PRIVATE -O1 -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH
                      -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -Wl,--stack-first ${ARGN})
endfunction()
