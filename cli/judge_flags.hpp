#pragma once

#include <optional>
#include <string>

#include <whowins/input.hpp>

#include "flags.hpp"

namespace whowins::cli {

/// The flags by which `check` and `gen` are told how the judge writes its inputs and reads the outputs.
class JudgeFlags {
 public:
  void declare(Flags& flags);
  /// Opens the sample. The result refers to this object.
  Options added_to(Options options);

 private:
  std::optional<std::string> sample_path_;
  std::optional<Input> sample_;
  bool ignores_case_ = false;
};

}  // namespace whowins::cli
