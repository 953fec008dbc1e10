#pragma once

#include <exception>
#include <filesystem>
#include <string>
#include <string_view>

namespace whowins::cli {

/// Nobody reads standard output any more, as after `| head`. That is no error.
struct ClosedPipe : std::exception {};

/// Standard output, buffered. A failed write throws.
class Output {
 public:
  void write(std::string_view text);
  void flush();

 private:
  std::string pending_;
};

/// Returns 0 or the cause of a failure.
int write_all(int descriptor, std::string_view text);

enum class Existing { replace, refuse };
void write_file(const std::filesystem::path& path, std::string_view text, Existing existing);

/// Writes to standard error, where a failure has nowhere to be reported.
void tell(std::string_view text);

}  // namespace whowins::cli
