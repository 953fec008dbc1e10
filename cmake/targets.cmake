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
  target_compile_options(
    ${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wno-missing-field-initializers
                      -ffunction-sections -fdata-sections $<$<BOOL:${WHOWINS_WERROR}>:-Werror>)
  # GCC 12 sees overlaps in std::string's own code that cannot happen (GCC bug 105329).
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  if(WHOWINS_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${WHOWINS_SANITIZE} -fno-sanitize-recover=all
                                             -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
    target_compile_definitions(${target} PRIVATE WHOWINS_SANITIZED)
    target_link_options(${target} PUBLIC -fsanitize=${WHOWINS_SANITIZE})
  endif()
  if(WHOWINS_BUILD_FUZZERS)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# One folder of src/, which may include only itself and the folders that it USES, directly or through them.
# tests/layers.cmake holds it to that.
function(whowins_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" USES)
  string(MAKE_C_IDENTIFIER whowins_${folder} target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} OBJECT ${sources})
  whowins_configure(${target})
  set(visible ${folder})
  foreach(used IN LISTS layer_USES)
    string(MAKE_C_IDENTIFIER whowins_${used} used_target)
    get_target_property(through ${used_target} WHOWINS_VISIBLE)
    list(APPEND visible ${through})
  endforeach()
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON WHOWINS_VISIBLE "${visible}")
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_sources(whowins PRIVATE $<TARGET_OBJECTS:${target}>)
  set_property(GLOBAL APPEND PROPERTY WHOWINS_LAYERS ${folder})
endfunction()
