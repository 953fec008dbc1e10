#include "render/gen.hpp"

#include <algorithm>
#include <cassert>

#include <fmt/format.h>

#include "base/text.hpp"
#include "render/json.hpp"
#include "render/layout.hpp"
#include "render/wording.hpp"

namespace whowins::render {
namespace {

std::vector<std::string> test_row(const TestFile& test) {
  // An answer of this many characters still leaves the row on one line.
  constexpr std::size_t kLongestShownAnswer = 30;

  const auto lines = static_cast<std::uint64_t>(std::ranges::count(test.output, '\n'));
  const bool is_shown = lines == 1 && test.output.size() < kLongestShownAnswer;
  return {test.name, byte_size(test.input.size()),
          is_shown ? on_one_line(test.output) : whowins::counted(lines, "line") + " of answers"};
}

std::string large_tests_note(const TestSet& set) {
  switch (set.large_tests) {
    case LargeTests::no_known_solution:
      return paragraph(
          "There are no tests past the reach of search, because only a claim() in the rules could answer them.");
    case LargeTests::known_solution_refuted:
      return paragraph("There are no tests past the reach of search, because the claim is wrong: see 'whowins check'.");
    case LargeTests::allowed: break;
  }
  if (!set.value_limit) return "";
  return paragraph(
      fmt::format("The memory limit allows a test up to {}.", whowins::counted(*set.value_limit, "value")));
}

std::string kill_note(const KillAttempt& attempt, std::string_view program) {
  const std::string name = whowins::printable(program);
  if (!attempt.test) {
    return paragraph(fmt::format("No test was found that breaks '{}'. {}", name, describe(attempt.report.inputs)));
  }
  return paragraph(
      fmt::format("Test {} breaks '{}'. {}", *attempt.test + 1, name, attempt.report.counterexample->summary));
}

std::string_view large_tests_name(LargeTests large_tests) {
  switch (large_tests) {
    case LargeTests::allowed: return "allowed";
    case LargeTests::no_known_solution: return "no_known_solution";
    case LargeTests::known_solution_refuted: return "known_solution_refuted";
  }
  return "";
}

}  // namespace

std::string test_set_text(const TestSet& set, std::string_view folder, std::span<const std::string> wrong_programs) {
  assert(wrong_programs.size() == set.kills.size());

  Rows rows;
  for (const TestFile& test : set.tests) rows.push_back(test_row(test));
  std::string text = fmt::format("Wrote {} to {}, each as NAME.in and NAME.out:\n{}",
                                 whowins::counted(set.tests.size(), "test"), whowins::printable(folder), columns(rows));

  if (set.needs_checker)
    text += paragraph("Several outputs can be right, and each NAME.out has only one, so the judge needs a checker.");
  text += large_tests_note(set);
  if (set.was_cut_short) text += paragraph("The time ran out, so some tests may be missing.");
  if (set.skipped.overflowed > 0) text += paragraph(overflows_text(set.skipped.overflowed, set.skipped.first_overflow));
  for (std::size_t k = 0; k < set.kills.size(); ++k) text += kill_note(set.kills[k], wrong_programs[k]);
  return text;
}

std::string test_set_json(const TestSet& set, std::string_view folder, std::span<const std::string> wrong_programs) {
  assert(wrong_programs.size() == set.kills.size());

  Json::array_t tests;
  for (const TestFile& test : set.tests) {
    tests.push_back({{"name", test.name},
                     {"kind", to_string(test.kind)},
                     {"input_bytes", test.input.size()},
                     {"output_bytes", test.output.size()}});
  }

  Json::array_t kills;
  for (std::size_t k = 0; k < set.kills.size(); ++k) {
    const KillAttempt& attempt = set.kills[k];
    kills.push_back({{"program", wrong_programs[k]},
                     {"test", attempt.test ? Json(set.tests[*attempt.test].name) : Json()},
                     {"report", json_of(attempt.report)}});
  }

  return json_line({{"folder", folder},
                    {"tests", tests},
                    {"kills", kills},
                    {"large_tests", large_tests_name(set.large_tests)},
                    {"value_limit", json_of(set.value_limit)},
                    {"skipped", json_of(set.skipped)},
                    {"was_cut_short", set.was_cut_short},
                    {"needs_checker", set.needs_checker}});
}

}  // namespace whowins::render
