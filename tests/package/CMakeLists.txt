# Another project that uses whowins: from its source if WHOWINS_SOURCE is set, and otherwise as installed.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(WHOWINS_SOURCE)
  include(FetchContent)
  FetchContent_Declare(whowins SOURCE_DIR ${WHOWINS_SOURCE})
  FetchContent_MakeAvailable(whowins)
  if(TARGET whowins_tests OR TARGET whowins_cli)
    message(FATAL_ERROR "whowins brought more than its library along")
  endif()
else()
  find_package(whowins 1.0 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE whowins::whowins)
