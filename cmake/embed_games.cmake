# Script: writes the rule files in GAMES into the C++ file OUTPUT.
file(GLOB files "${GAMES}/*.game")
set(names "")
foreach(file IN LISTS files)
  get_filename_component(name "${file}" NAME_WLE)
  list(APPEND names ${name})
endforeach()
list(SORT names)

set(entries "")
foreach(name IN LISTS names)
  file(READ "${GAMES}/${name}.game" source)
  string(APPEND entries "      CatalogueEntry{\"${name}\", R\"game(${source})game\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Generated from games/.
#include <array>

#include \"load/catalogue.hpp\"

std::span<const whowins::load::CatalogueEntry> whowins::load::catalogue() {
  static constexpr std::array kEntries{
${entries}  };
  return kEntries;
}
")
