cmake_minimum_required(VERSION 3.21)
project(
  whowins
  VERSION 1.0.0
  DESCRIPTION "Says who wins an Alice-and-Bob game, and why"
  LANGUAGES CXX)

# A project that pulls this one in gets the library alone, which needs no other package.
option(WHOWINS_BUILD_CLI "Build the whowins command" ${PROJECT_IS_TOP_LEVEL})
option(WHOWINS_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(WHOWINS_STATIC_CLI "Link the command statically where possible, which halves its start-up time" ON)
option(WHOWINS_UNITY "Compile the source in a few large files, which takes a third of the time" ON)
option(WHOWINS_WERROR "Turn warnings on, as errors" OFF)
option(WHOWINS_BUILD_FUZZERS "Build the libFuzzer targets, which needs Clang" OFF)
set(WHOWINS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
endif()

include(GNUInstallDirs)
include(cmake/targets.cmake)
find_package(Threads REQUIRED)

add_subdirectory(src)
if(WHOWINS_BUILD_CLI)
  add_subdirectory(src/render)
  add_subdirectory(cli)
endif()
if(PROJECT_IS_TOP_LEVEL AND WHOWINS_BUILD_CLI)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
if(WHOWINS_INSTALL)
  include(cmake/install.cmake)
endif()
