# Script: writes the modules in PRELUDE into the C++ file OUTPUT.
file(GLOB files "${PRELUDE}/*.py")
set(entries "")
foreach(file IN LISTS files)
  get_filename_component(name "${file}" NAME_WLE)
  file(READ "${file}" source)
  string(APPEND entries "      PreludeFile{\"${name}\", R\"prelude(${source})prelude\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Generated from lang/prelude/.
#include <array>

#include \"lang/check/prelude.hpp\"

std::span<const whowins::lang::PreludeFile> whowins::lang::prelude_files() {
  static constexpr std::array kFiles{
${entries}  };
  return kFiles;
}
")
