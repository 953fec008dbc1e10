#include "judge_flags.hpp"

namespace whowins::cli {

void JudgeFlags::declare(Flags& flags) {
  flags.option("--layout", "SAMPLE", "End the lines of each input as this sample of the judge's does",
               [this](const std::string& path) { sample_path_ = path; });
  flags.flag("--ignore-case", "Let a program print Yes for YES", ignores_case_);
}

Options JudgeFlags::added_to(Options options) {
  if (sample_path_) {
    sample_ = *sample_path_ == "-" ? Input::standard_input() : Input::file(*sample_path_);
    options.layout_sample = &*sample_;
  }
  options.ignores_case = ignores_case_;
  return options;
}

}  // namespace whowins::cli
