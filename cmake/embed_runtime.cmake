# Script: writes the headers in RUNTIME, from which exported programs take their helpers, into the C++ file OUTPUT.
file(READ "${RUNTIME}/outline.hpp" source)
string(REGEX MATCHALL "[a-z_]+\\.hpp" names "${source}")
foreach(name IN LISTS names)
  file(READ "${RUNTIME}/${name}" part)
  string(FIND "${part}" "// @" first_section)
  string(SUBSTRING "${part}" ${first_section} -1 sections)
  string(REPLACE "#include \"${name}\"" "${sections}" source "${source}")
endforeach()

# Compilers limit a string literal to 64 KB, even one that is written in pieces, so each section gets its own.
string(REPLACE "\n// @" ")runtime\",\nR\"runtime(\n// @" source "${source}")

file(WRITE "${OUTPUT}" "// Generated from backend/cpp/runtime/.
#include <string>
#include <string_view>

namespace whowins::cpp {
std::string_view runtime_source() {
  static constexpr const char* kSections[] = {R\"runtime(${source})runtime\"};
  static const std::string source = [] {
    std::string text;
    for (const char* section : kSections) text += section;
    return text;
  }();
  return source;
}
}
")
