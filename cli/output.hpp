#pragma once

#include <exception>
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

/// Writes to standard error, where a failure has nowhere to be reported.
void tell(std::string_view text);

}  // namespace whowins::cli
