#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace whowins::cli {

struct NewFile {
  std::string name;
  std::string_view text;
};

/// Writes all these files into the folder, which is made if need be, or else throws and writes none. It overwrites
/// nothing. A signal takes effect when it is done. No other thread may be at work.
void write_all_or_none(std::span<const NewFile> files, const std::filesystem::path& folder);

}  // namespace whowins::cli
