# The settings that all of this project's own targets share.
function(whowins_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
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
function(whowins_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" USES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(whowins_${name} OBJECT ${sources})
  whowins_configure(whowins_${name})
  set(visible ${name})
  foreach(used IN LISTS layer_USES)
    get_target_property(through whowins_${used} WHOWINS_VISIBLE)
    list(APPEND visible ${through})
  endforeach()
  set_target_properties(whowins_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON WHOWINS_VISIBLE "${visible}")
  target_compile_options(whowins_${name} PRIVATE -fno-semantic-interposition)
  target_sources(whowins PRIVATE $<TARGET_OBJECTS:whowins_${name}>)
  set_property(GLOBAL APPEND PROPERTY WHOWINS_LAYERS ${name})
endfunction()
