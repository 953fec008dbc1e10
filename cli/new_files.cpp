#include "new_files.hpp"

#include <unistd.h>

#include <system_error>

#include <whowins/error.hpp>

#include "output.hpp"
#include "render/format.hpp"
#include "render/text.hpp"
#include "signals.hpp"

namespace whowins::cli {
namespace {

namespace fs = std::filesystem;

Error cannot(std::string_view action, const fs::path& path, const std::error_code& problem) {
  return {ErrorKind::io,
          render::format("cannot {} '{}': {}", action, render::printable(path.string()), problem.message())};
}

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

// A hidden folder in which files wait until all are written. Whatever is still in it goes with it.
class Staging {
 public:
  explicit Staging(const fs::path& parent) {
    // An earlier process with this number may have been killed, and have left its folder.
    for (int attempt = 0; path_.empty() || is_taken(path_); ++attempt) {
      path_ = parent / render::format(".whowins-{}-{}", getpid(), attempt);
    }
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

void refuse_to_overwrite(std::span<const NewFile> files, const fs::path& folder) {
  for (const NewFile& file : files) {
    if (!is_taken(folder / file.name)) continue;
    throw Error({.kind = ErrorKind::io,
                 .cause = render::format("'{}' exists, so nothing was written",
                                         render::printable((folder / file.name).string())),
                 .hint = "choose another folder with --out, or remove the old tests"});
  }
}

// If one file cannot be moved, those before it are removed again.
void move_files(std::span<const NewFile> files, const fs::path& from, const fs::path& to) {
  for (std::size_t k = 0; k < files.size(); ++k) {
    std::error_code problem;
    fs::rename(from / files[k].name, to / files[k].name, problem);
    if (!problem) continue;

    std::error_code ignored;
    for (const NewFile& moved : files.first(k)) fs::remove(to / moved.name, ignored);
    throw cannot("write", to / files[k].name, problem);
  }
}

}  // namespace

// A new folder appears by one rename, so even a kill that cannot be caught leaves it whole or absent.
void write_all_or_none(std::span<const NewFile> files, const fs::path& folder) {
  const SignalsHeld held;

  // A path that ends in a slash has no file name.
  const fs::path named = folder.has_filename() ? folder : folder.parent_path();
  const bool is_new = !is_taken(named);
  const Staging staging(is_new ? named.parent_path() : named);
  std::error_code problem;
  fs::create_directories(staging.path(), problem);
  if (problem) throw cannot(is_new ? "make the folder" : "write to the folder", folder, problem);

  for (const NewFile& file : files) {
    if (const int cause = write_file(staging.path() / file.name, file.text); cause != 0) {
      throw cannot("write", folder / file.name, {cause, std::generic_category()});
    }
  }

  if (is_new) {
    fs::rename(staging.path(), named, problem);
    if (problem) throw cannot("make the folder", folder, problem);
  } else {
    refuse_to_overwrite(files, folder);
    move_files(files, staging.path(), folder);
  }
}

}  // namespace whowins::cli
