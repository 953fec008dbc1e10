# The settings that all of this project's own targets share. With PUBLIC_ONLY a target is a client of the library, and
# cannot include its private headers.
function(whowins_configure target)
  cmake_parse_arguments(PARSE_ARGV 1 is PUBLIC_ONLY "" "")
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  if(NOT is_PUBLIC_ONLY)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  endif()
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
  # Looking for warnings takes the compiler time, which a user who only builds the program should not pay.
  if(WHOWINS_WERROR)
    target_compile_options(${target} PRIVATE -Werror -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow
                                             -Wno-missing-field-initializers)
    # GCC 12 sees overlaps in std::string's own code that cannot happen (GCC bug 105329).
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  endif()
  if(WHOWINS_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${WHOWINS_SANITIZE} -fno-sanitize-recover=all
                                             -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
    # These check every use of a pointer, which makes the tests too slow for CI. The address sanitizer finds most of
    # the accesses that they would stop. The fuzzers do not run in CI, so they keep all checks.
    if(NOT WHOWINS_BUILD_FUZZERS)
      target_compile_options(${target} PRIVATE -fno-sanitize=null,object-size,pointer-overflow,vptr)
    endif()
    target_compile_definitions(${target} PRIVATE WHOWINS_SANITIZED)
    # The tests start thousands of processes, each of which would otherwise relocate the sanitizers' tables.
    target_link_options(${target} PUBLIC -fsanitize=${WHOWINS_SANITIZE} -no-pie)
  endif()
  if(WHOWINS_BUILD_FUZZERS)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Gives a target the optimisation that suits it in a release build. Most of the time of a build goes on the standard
# library's headers and templates, so with WHOWINS_UNITY the target's files are also compiled as one.
function(whowins_optimise target level)
  # WebAssembly has to be downloaded, so there all but the inner loops are made small.
  if(EMSCRIPTEN AND level MATCHES "^-O[g1]$")
    set(level -Oz)
  endif()
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WHOWINS_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# A user may link the library into a shared one. WebAssembly would pay for that at every access to a global.
function(whowins_allow_in_shared_library target)
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

# A part of the library, which is compiled with one level of optimisation. It has the files of src/ whose paths match any
# of the further arguments, which are regular expressions, and that no earlier part has.
function(whowins_part name level)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(JOIN ARGN "|" patterns)
  list(FILTER sources INCLUDE REGEX "^(${patterns})\\.cpp$")
  get_property(taken GLOBAL PROPERTY WHOWINS_SOURCES)
  list(REMOVE_ITEM sources ${taken})
  set_property(GLOBAL APPEND PROPERTY WHOWINS_SOURCES ${sources})

  set(target whowins_${name})
  add_library(${target} OBJECT ${sources})
  whowins_configure(${target})
  whowins_optimise(${target} ${level})
  whowins_allow_in_shared_library(${target})
  target_sources(whowins PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

# One folder of src/, which may include only itself and the folders that it USES, directly or through them.
# tests/layers.cmake holds it to that.
function(whowins_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" USES)
  set(visible ${folder})
  foreach(used IN LISTS layer_USES)
    get_property(through GLOBAL PROPERTY WHOWINS_VISIBLE_FROM_${used})
    list(APPEND visible ${through})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_property(GLOBAL PROPERTY WHOWINS_VISIBLE_FROM_${folder} ${visible})
  set_property(GLOBAL APPEND PROPERTY WHOWINS_LAYERS ${folder})
endfunction()
