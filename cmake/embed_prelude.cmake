# Script: writes the modules in PRELUDE into the C++ file OUTPUT.
file(GLOB files "${PRELUDE}/*.py")
set(indices "")
set(entries "")
foreach(file IN LISTS files)
  get_filename_component(name "${file}" NAME_WLE)
  file(READ "${file}" source)

  # A name is defined by a line that starts with `def name(` or with `name =`.
  string(REGEX MATCHALL "\n(def [A-Za-z0-9_]+|[a-z_]+ =)" defined "${source}")
  list(TRANSFORM defined REPLACE "\n(def )?([A-Za-z0-9_]+)( =)?" "\"\\2\"")
  list(REMOVE_DUPLICATES defined)
  list(JOIN defined ", " defined)
  string(APPEND indices "  static constexpr std::string_view ${name}_names[] = {${defined}};\n")
  string(APPEND entries "      PreludeFile{\"${name}\", ${name}_names, R\"prelude(${source})prelude\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Generated from lang/prelude/.
#include <array>

#include \"lang/check/prelude.hpp\"

std::span<const whowins::lang::PreludeFile> whowins::lang::prelude_files() {
${indices}  static constexpr std::array kFiles{
${entries}  };
  return kFiles;
}
")
