# Script: writes the headers in RUNTIME, from which exported programs take their helpers, into the C++ file OUTPUT.
file(READ "${RUNTIME}/outline.hpp" source)
string(REGEX MATCHALL "[a-z_]+\\.hpp" names "${source}")
foreach(name IN LISTS names)
  file(READ "${RUNTIME}/${name}" part)
  string(FIND "${part}" "// @" first_section)
  string(SUBSTRING "${part}" ${first_section} -1 sections)
  string(REPLACE "#include \"${name}\"" "${sections}" source "${source}")
endforeach()

file(WRITE "${OUTPUT}" "// Generated from backend/cpp/runtime/.
#include <string_view>

namespace whowins::cpp {
std::string_view runtime_source() { return R\"runtime(${source})runtime\"; }
}
")
