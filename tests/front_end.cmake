# Script: fails if the front end in ROOT/FOLDER can reach the library's private headers, whether through its
# INCLUDE_PATH or by a path of its own.
cmake_minimum_required(VERSION 3.21)

set(private ${ROOT}/src)
foreach(folder IN LISTS INCLUDE_PATH)
  cmake_path(IS_PREFIX private ${folder} NORMALIZE is_inside)
  cmake_path(IS_PREFIX folder ${private} NORMALIZE is_above)
  if(is_inside OR is_above)
    message(SEND_ERROR "${FOLDER} may not have ${folder} on its include path")
  endif()
endforeach()

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/${FOLDER}/*.?pp)
if(NOT files)
  message(FATAL_ERROR "${FOLDER} has no source files")
endif()
foreach(file IN LISTS files)
  file(STRINGS ${ROOT}/${file} includes REGEX "^ *# *include *[\"<](/|[^\">]*\\.\\./)")
  foreach(include IN LISTS includes)
    message(SEND_ERROR "${file} may not have ${include}")
  endforeach()
endforeach()
