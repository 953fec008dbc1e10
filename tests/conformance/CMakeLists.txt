find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# The words after NAME are the arguments of conformance.py.
function(whowins_conformance_test name)
  add_test(NAME Conformance.${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/conformance.py $<TARGET_FILE:whowins_cli> ${ARGN})
  # The cost starts these long tests first, so that no core is idle at the end.
  set_tests_properties(Conformance.${name} PROPERTIES TIMEOUT 600 COST 30)
endfunction()

# A random program costs little to run and much to compile, so fewer are exported.
whowins_conformance_test(Scripts --legs machine python)
whowins_conformance_test(RandomPrograms --legs machine python --seeds 1-100)
whowins_conformance_test(ExportedScripts --legs export)
whowins_conformance_test(ExportedRandomPrograms --legs export --seeds 1-16)
whowins_conformance_test(ExportedScripts32 --legs export32)
whowins_conformance_test(ExportedRandomPrograms32 --legs export32 --seeds 17-24)
# Of a search, only the tables depend on the size of a pointer.
whowins_conformance_test(ExportedSearches --legs search)
whowins_conformance_test(ExportedSearches32 ${PROJECT_SOURCE_DIR}/tests/language/tables-of-positions --legs search32)

# The result is not cached, so that installing a 32-bit library is enough to turn these tests on.
set(probe ${CMAKE_CURRENT_BINARY_DIR}/probe32)
file(WRITE ${probe}.cpp "#include <cerrno>\n#include <new>\nint main() { delete new int; }\n")
execute_process(COMMAND c++ -m32 ${probe}.cpp -o ${probe} RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
if(status EQUAL 0)
  execute_process(COMMAND ${probe} RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
endif()
if(NOT status EQUAL 0)
  set_tests_properties(Conformance.ExportedScripts32 Conformance.ExportedRandomPrograms32
                       Conformance.ExportedSearches32 PROPERTIES DISABLED ON)
endif()
