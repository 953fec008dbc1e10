#include "render/check.hpp"

#include <fmt/format.h>

#include "render/json.hpp"
#include "render/layout.hpp"
#include "render/style.hpp"

namespace whowins::render {
namespace {

std::string titled_excerpt(std::string_view title, std::string_view text) {
  return styled(Style::bold, title) + '\n' + excerpt(text);
}

std::string counterexample_text(const Counterexample& found) {
  std::string text = paragraph(found.summary);
  if (!found.quote.empty()) text += found.quote + '\n';

  const std::string_view source = found.judged_by == Method::search ? "exact search" : "the known solution";
  text += '\n' + titled_excerpt("Input:", found.input);
  text += titled_excerpt(fmt::format("Right answer, by {}:", source), found.expected);
  text += titled_excerpt("Given answer:", found.actual);

  if (!found.reason.empty()) text += '\n' + paragraph(found.reason);
  return text;
}

std::string_view failure_name(FailureKind kind) {
  switch (kind) {
    case FailureKind::wrong_answer: return "wrong_answer";
    case FailureKind::letter_case: return "letter_case";
    case FailureKind::crash: return "crash";
    case FailureKind::exception: return "exception";
    case FailureKind::error: return "error";
    case FailureKind::too_slow: return "too_slow";
    case FailureKind::out_of_memory: return "out_of_memory";
    case FailureKind::too_much_output: return "too_much_output";
    case FailureKind::wrong_canonical: return "wrong_canonical";
  }
  return "";
}

Json input_range_json(const InputRange& range) {
  return {{"count", range.count}, {"length", json_of(range.length)}, {"magnitude", json_of(range.magnitude)}};
}

}  // namespace

Json json_of(const SkippedInputs& skipped) {
  return {{"too_hard", skipped.too_hard},
          {"overflowed", skipped.overflowed},
          {"first_overflow", json_of(skipped.first_overflow)}};
}

Json json_of(const Coverage& coverage) {
  return {{"exhaustive", input_range_json(coverage.exhaustive)},
          {"searched", input_range_json(coverage.searched)},
          {"by_known_solution", input_range_json(coverage.by_known_solution)},
          {"skipped", json_of(coverage.skipped)},
          {"not_compared", coverage.not_compared},
          {"last_case", coverage.last_case},
          {"has_numbers", coverage.has_numbers},
          {"has_negatives", coverage.has_negatives},
          {"alphabet", coverage.alphabet},
          {"has_trees", coverage.has_trees},
          {"carries_constants", coverage.carries_constants}};
}

Json json_of(const Counterexample& found) {
  return {{"kind", failure_name(found.kind)},
          {"input", found.input},
          {"expected", found.expected},
          {"actual", found.actual},
          {"judged_by", found.judged_by == Method::search ? "search" : "known_solution"},
          {"cases", found.cases},
          {"failing_case", found.failing_case},
          {"detail", found.detail},
          {"error", json_of(found.error)},
          {"summary", found.summary},
          {"quote", found.quote},
          {"reason", found.reason},
          {"other_right_answers", found.other_right_answers}};
}

Json json_of(const CheckReport& report) {
  return {{"passed", !report.counterexample},
          {"counterexample", json_of(report.counterexample)},
          {"inputs", json_of(report.inputs)},
          {"claim_was_set_aside", report.claim_was_set_aside}};
}

std::string check_text(const CheckReport& report) {
  if (report.counterexample) return counterexample_text(*report.counterexample);
  return styled(Style::bold, "No mistake found.") + '\n' + paragraph(report.coverage);
}

std::string check_json(const CheckReport& report) { return json_line(json_of(report)); }

}  // namespace whowins::render
