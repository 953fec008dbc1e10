// Most answers depend on their input only through two or three measures. Those can be found before any formula is, and
// arithmetic over them alone reaches far deeper than arithmetic over all measures.
#pragma once

#include "commands/discover/question.hpp"
#include "commands/discover/terms.hpp"

namespace whowins::commands::discover {

struct Keys {
  std::vector<TermId> measures;
  /// How much the examples say about the way in which the answer depends on those. However many examples there are, it
  /// is little if the keys have only a few values between them.
  int bits = 0;
};

/// How much the examples say about the answer at all.
int bits_in_examples(const Question& question, Observations rows);

/// Finds up to three cheap measures such that rows which agree in all of them have the same answer. Many different
/// examples must so agree, or that would say nothing.
std::optional<Keys> keys_to(const Question& question, Observations rows, const Terms& terms, Meter& meter);

}  // namespace whowins::commands::discover
