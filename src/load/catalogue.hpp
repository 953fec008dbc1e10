#pragma once

#include <span>
#include <string_view>

namespace whowins::load {

struct CatalogueEntry {
  std::string_view name;
  std::string_view source;
};

/// The files in games/, by name. The build generates the definition.
std::span<const CatalogueEntry> catalogue();

}  // namespace whowins::load
