// Runs the real command as a user would: from a shell, in a folder of its own, with `whowins` on the PATH.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

namespace whowins::test {

struct Ran {
  int status = 0;  ///< 128 and the signal, if one ended it.
  std::string out;
  std::string err;

  bool operator==(const Ran&) const = default;
};

std::ostream& operator<<(std::ostream& stream, const Ran& ran);

/// Success, this output, and nothing on standard error.
inline Ran prints(std::string out) { return {0, std::move(out), ""}; }
/// Exit status 2, no output, and this message.
inline Ran refuses(std::string err) { return {2, "", std::move(err)}; }

std::string read_file(const std::filesystem::path& path);
std::filesystem::path source_root();
std::filesystem::path build_root();

/// A temporary folder, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::filesystem::path path(std::string_view name = "") const { return root_ / "work" / name; }
  void write(std::string_view name, std::string_view text) const;
  /// Copies a file or folder of the source tree to the same relative path.
  void copy_from_source(std::string_view name) const;

  /// Runs `command` with sh in this folder. `input` is its standard input, as a file.
  [[nodiscard]] Ran run(const std::string& command, std::string_view input = "") const;

 private:
  std::filesystem::path root_;
};

/// The same in a fresh folder.
inline Ran run(const std::string& command, std::string_view input = "") { return Scratch().run(command, input); }

/// A command whose three standard streams are a terminal.
class Terminal {
 public:
  explicit Terminal(const std::string& command);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  [[nodiscard]] const Scratch& scratch() const { return scratch_; }
  void type(std::string_view keys) const;
  /// Waits until `text` has been shown. False if the command ends first.
  bool shows(std::string_view text);
  /// Waits for the end. `out` is all that was shown, with what was typed, and with "\n" for line ends.
  Ran finish();

 private:
  bool read_more();

  Scratch scratch_;
  int keyboard_;
  pid_t child_ = 0;
  std::string shown_;
};

}  // namespace whowins::test
