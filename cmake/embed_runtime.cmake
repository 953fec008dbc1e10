# Script: writes the header RUNTIME, from which exported programs take their helpers, into the C++ file OUTPUT.
file(READ "${RUNTIME}" source)
file(WRITE "${OUTPUT}" "// Generated from backend/cpp/runtime.hpp.
#include <string_view>

namespace whowins::cpp {
std::string_view runtime_source() { return R\"runtime(${source})runtime\"; }
}
")
