#include "render/check.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "render/json.hpp"
#include "render/layout.hpp"
#include "render/style.hpp"

namespace whowins::render {
namespace {

std::string titled_excerpt(std::string_view title, std::string_view text) {
  return styled(Style::bold, title) + '\n' + excerpt(text);
}

// The description stands for an input that would fill the screen.
std::string input_text(const Counterexample& found) {
  if (found.description.empty()) return titled_excerpt("Input:", found.input);
  return styled(Style::bold, "Input:") + '\n' + paragraph(found.description, 2);
}

std::string answers_text(const Counterexample& found) {
  // A run that was cut off has given no answer to speak of.
  const bool is_large_and_cut_off = !found.description.empty() && found.kind != FailureKind::wrong_answer &&
                                    found.kind != FailureKind::letter_case && found.kind != FailureKind::contradiction;
  if (is_large_and_cut_off) return "";

  const std::string_view source = found.judged_by == Method::search ? "exact search" : "the known solution";
  const std::string right = titled_excerpt(fmt::format("Right answer, by {}:", source), found.expected);
  return (found.has_expected ? right : "") + titled_excerpt("Given answer:", found.actual);
}

std::string later_inputs_text(const Counterexample& found) {
  constexpr std::size_t kMostShown = 4;

  std::string text;
  const std::span<const LaterInput> all = found.later_inputs;
  for (const LaterInput& later : all.first(std::min(all.size(), kMostShown))) {
    std::vector<std::string> moves;
    moves.reserve(later.moves.size());
    for (const std::string& label : later.moves) moves.push_back(label.empty() ? "the only move" : printable(label));
    text +=
        '\n' + titled_excerpt(fmt::format("After {}, the game stands as in this input:", joined(moves, " and then ")),
                              later.input);
    text += titled_excerpt("Given answer:", later.actual);
  }
  if (all.size() > kMostShown)
    text += fmt::format("\nThe same holds after {}.\n", counted(all.size() - kMostShown, "other move"));
  return text;
}

std::string advice_for(const Counterexample& found) {
  if (found.kind == FailureKind::letter_case) return "If the judge accepts that, add --ignore-case.";
  if (found.layout_may_differ) {
    return "This is one of the very first inputs. If the program reads by lines, their layout may differ from the "
           "judge's: --layout SAMPLE copies the line ends of a sample input.";
  }
  return "";
}

std::string counterexample_text(const Counterexample& found) {
  std::string text = paragraph(found.summary);
  if (!found.quote.empty()) text += found.quote + '\n';
  text += '\n' + input_text(found) + answers_text(found) + later_inputs_text(found);

  for (const std::string& words : {found.reason, advice_for(found)}) {
    if (!words.empty()) text += '\n' + paragraph(words);
  }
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
    case FailureKind::contradiction: return "contradiction";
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
  const FilesAtTheLimits& files = coverage.at_the_limits;
  return {
      {"exhaustive", input_range_json(coverage.exhaustive)},
      {"searched", input_range_json(coverage.searched)},
      {"by_known_solution", input_range_json(coverage.by_known_solution)},
      {"skipped", json_of(coverage.skipped)},
      {"not_compared", coverage.not_compared},
      {"last_case", coverage.last_case},
      {"has_numbers", coverage.has_numbers},
      {"has_negatives", coverage.has_negatives},
      {"alphabet", coverage.alphabet},
      {"has_trees", coverage.has_trees},
      {"carries_constants", coverage.carries_constants},
      {"self_consistent", input_range_json(coverage.self_consistent)},
      {"at_the_limits",
       {{"count", files.count}, {"unanswered", files.unanswered}, {"cases", files.cases}, {"values", files.values}}}};
}

Json json_of(const Counterexample& found) {
  Json::array_t later_inputs;
  for (const LaterInput& later : found.later_inputs)
    later_inputs.push_back({{"moves", later.moves}, {"input", later.input}, {"actual", later.actual}});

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
          {"other_right_answers", found.other_right_answers},
          {"has_expected", found.has_expected},
          {"description", found.description},
          {"later_inputs", later_inputs},
          {"layout_may_differ", found.layout_may_differ}};
}

Json json_of(const CheckReport& report) {
  return {{"passed", !report.counterexample},
          {"counterexample", json_of(report.counterexample)},
          {"inputs", json_of(report.inputs)},
          {"claim_was_set_aside", report.claim_was_set_aside},
          {"warning", report.warning.empty() ? Json() : Json(report.warning)}};
}

std::string check_text(const CheckReport& report) {
  if (report.counterexample) return counterexample_text(*report.counterexample);

  std::string text = styled(Style::bold, "No mistake found.") + '\n' + paragraph(report.coverage);
  if (!report.warning.empty()) text += '\n' + paragraph("Warning: " + report.warning);
  return text;
}

std::string check_json(const CheckReport& report) { return json_line(json_of(report)); }

}  // namespace whowins::render
