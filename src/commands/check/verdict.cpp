#include "commands/check/verdict.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <set>

#include "base/text.hpp"

namespace whowins::commands::check {
namespace {

using Tokens = std::vector<std::string_view>;

Tokens tokens_of(std::string_view text, std::size_t most = std::numeric_limits<std::size_t>::max()) {
  constexpr std::string_view kSpace = " \t\r\n\v\f";
  Tokens tokens;
  while (tokens.size() < most) {
    const std::size_t first = text.find_first_not_of(kSpace);
    if (first == std::string_view::npos) break;

    text.remove_prefix(first);
    tokens.push_back(text.substr(0, text.find_first_of(kSpace)));
    text.remove_prefix(tokens.back().size());
  }
  return tokens;
}

std::size_t longest_of(const game::Answer& right) {
  std::size_t longest = right.text.size();
  for (const std::string& other : right.others) longest = std::max(longest, other.size());
  return longest;
}

// How far an output is right.
struct Agreement {
  std::size_t right_cases = 0;
  bool is_whole = false;
};

// One right answer may be the start of another, so this follows every place at which the cases so far can end.
Agreement agreement_of(const oracle::CaseOrder& cases, std::string_view output, bool ignores_case) {
  // The right output has fewer tokens than bytes, so this many show a surplus without listing a whole flood.
  std::size_t most_tokens = 0;
  for (const oracle::Sample* sample : cases) most_tokens += longest_of(sample->right) + 1;
  const std::string lowered = ignores_case ? lowercase(output) : "";
  const Tokens printed = tokens_of(ignores_case ? lowered : output, most_tokens);

  std::set<std::size_t> ends{0};
  for (std::size_t done = 0; done < cases.size(); ++done) {
    if (!cases[done]->is_answered) return {done, true};
    std::set<std::size_t> next_ends;
    const auto try_text = [&](const std::string& right) {
      const std::string text = ignores_case ? lowercase(right) : right;
      const Tokens wanted = tokens_of(text);
      for (const std::size_t end : ends) {
        const std::span<const std::string_view> rest = std::span(printed).subspan(end);
        if (rest.size() >= wanted.size() && std::ranges::equal(wanted, rest.first(wanted.size())))
          next_ends.insert(end + wanted.size());
      }
    };
    try_text(cases[done]->right.text);
    std::ranges::for_each(cases[done]->right.others, try_text);
    if (next_ends.empty()) return {done};
    ends = std::move(next_ends);
  }
  return {cases.size(), ends.contains(printed.size())};
}

}  // namespace

Reply run_cases(const Candidate& candidate, const oracle::CaseOrder& cases, std::string_view file) {
  // No right output is padded with this much white space.
  constexpr UInt kMostPadding = UInt{1} << 20;
  // An endless loop prints this much well within a time limit, and a program that only prints too much never does.
  constexpr UInt kFlood = UInt{32} << 20;
  // An answer that is not known may be as long as a number for each value of its input.
  constexpr UInt kBytesForAValue = 24;

  UInt to_keep = kMostPadding;
  UInt unknown = 0;
  for (const oracle::Sample* sample : cases) {
    to_keep += 2 * longest_of(sample->right);
    if (!sample->is_answered) unknown += kBytesForAValue * (1 + sample->input.values);
  }
  return candidate.run({.input = file, .output_to_keep = to_keep, .output_limit = std::max(to_keep, kFlood) + unknown});
}

std::optional<Verdict> verdict_on(const Candidate& candidate, const oracle::CaseOrder& cases, Reply reply) {
  assert(!cases.empty());
  if (reply.is_inconclusive) return std::nullopt;

  const auto [right_cases, is_whole] = agreement_of(cases, reply.output, candidate.ignores_case);
  if (!reply.failure && is_whole) return std::nullopt;

  FailureKind kind = reply.failure.value_or(FailureKind::wrong_answer);
  if (!reply.failure && agreement_of(cases, reply.output, /*ignores_case=*/true).is_whole)
    kind = FailureKind::letter_case;
  return Verdict{std::move(reply), kind, std::min(right_cases, cases.size() - 1)};
}

}  // namespace whowins::commands::check
