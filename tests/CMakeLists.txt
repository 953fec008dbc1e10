find_package(GTest REQUIRED)
include(GoogleTest)

# Test code takes longer to optimise than to run.
function(whowins_configure_test target)
  whowins_configure(${target} ${ARGN})
  target_compile_options(${target} PRIVATE -O0)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(whowins_test_support STATIC ${sources})
whowins_configure(whowins_test_support)
target_include_directories(whowins_test_support PUBLIC .)
target_compile_definitions(whowins_test_support PRIVATE WHOWINS_SOURCE_ROOT="${PROJECT_SOURCE_DIR}"
                                                        WHOWINS_BUILD_ROOT="${PROJECT_BINARY_DIR}")
target_link_libraries(whowins_test_support PUBLIC whowins)

# Files are compiled in batches, so the names in their anonymous namespaces must differ.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(whowins_tests ${sources})
whowins_configure_test(whowins_tests)
set_target_properties(whowins_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
target_link_libraries(whowins_tests PRIVATE whowins_test_support GTest::gtest_main)
add_dependencies(whowins_tests whowins_cli)
gtest_discover_tests(whowins_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)

# Each program in release/ was written against an earlier version, and must go on working as it is.
file(GLOB programs CONFIGURE_DEPENDS release/*.cpp)
foreach(program IN LISTS programs)
  get_filename_component(name ${program} NAME_WE)
  add_executable(release_${name} ${program})
  whowins_configure_test(release_${name} PUBLIC_ONLY)
  target_link_libraries(release_${name} PRIVATE whowins::whowins)
  add_test(NAME Release.${name} COMMAND release_${name})
endforeach()

include(docs.cmake)
add_subdirectory(conformance)

get_property(layers GLOBAL PROPERTY WHOWINS_LAYERS)
foreach(layer IN LISTS layers)
  string(MAKE_C_IDENTIFIER ${layer} name)
  get_property(visible GLOBAL PROPERTY WHOWINS_VISIBLE_FROM_${layer})
  add_test(NAME Layers.${name}
           COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLAYER=${layer}
                   "-DVISIBLE=${visible}" -P
                   ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
endforeach()
add_test(NAME Layers.cli
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFOLDER=cli
                 "-DINCLUDE_PATH=$<TARGET_PROPERTY:whowins_cli,INCLUDE_DIRECTORIES>" -P
                 ${CMAKE_CURRENT_SOURCE_DIR}/front_end.cmake)

add_test(NAME Layers.web
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFOLDER=web/binding -P
                 ${CMAKE_CURRENT_SOURCE_DIR}/front_end.cmake)

if(WHOWINS_INSTALL AND NOT WHOWINS_SANITIZE)
  find_program(DPKG_DEB dpkg-deb)
  foreach(way install fetch deb)
    add_test(NAME Package.${way}
             COMMAND ${CMAKE_COMMAND} -DWAY=${way} -DROOT=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                     -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} -P
                     ${CMAKE_CURRENT_SOURCE_DIR}/package.cmake)
  endforeach()
  set_tests_properties(Package.deb PROPERTIES DISABLED $<NOT:$<BOOL:${DPKG_DEB}>>)
endif()

if(WHOWINS_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()
