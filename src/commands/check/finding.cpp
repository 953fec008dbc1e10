#include "commands/check/finding.hpp"

#include "base/text.hpp"

namespace whowins::commands::check {
namespace {

// The place and the cause of an error, which are the first line of its text.
std::string headline_of(const Diagnostic& error) { return Error(error.kind, error.cause, error.location).what(); }

std::string failure_sentence(const Counterexample& found, bool is_of_claim) {
  const std::string subject = is_of_claim ? "The claim " : "The solution ";
  const std::string& detail = found.detail;
  switch (found.kind) {
    case FailureKind::wrong_answer: return subject + "gives a wrong answer.";
    case FailureKind::letter_case: return "The answer differs only in letter case.";
    case FailureKind::crash: return subject + (detail.empty() ? "crashes." : concat("crashes with ", detail, '.'));
    case FailureKind::exception: return subject + (detail.empty() ? "throws an exception." : "throws: " + detail);
    case FailureKind::error: return subject + (found.cases > 1 ? "fails." : "fails: " + headline_of(*found.error));
    case FailureKind::too_slow:
      return concat(subject, is_of_claim ? "does not finish in " : "is still running after ", detail, '.');
    case FailureKind::out_of_memory: return concat(subject, "uses more than ", detail, " of memory.");
    case FailureKind::too_much_output: return concat(subject, "prints more than ", detail, '.');
    case FailureKind::wrong_canonical:
      return "canonical() merges positions of different value: the search gives another result with it than without.";
    case FailureKind::contradiction:
      return found.later_inputs.empty() ? "The claim is wrong: the first moves of this input rule out its answer."
                                        : "The claim contradicts itself: these answers cannot all be right.";
  }
  __builtin_unreachable();
}

// With one case, the summary has the first line of the error already.
std::string quote_of_error(const Diagnostic& error, UInt cases) {
  std::string whole = Error(error).what();
  if (cases > 1) return whole;
  return whole.substr(std::min(headline_of(error).size() + 1, whole.size()));
}

void put_into_words(Counterexample& found, const Finding& finding) {
  found.summary = failure_sentence(found, finding.is_of_claim);
  if (found.other_right_answers > 0 && found.kind == FailureKind::wrong_answer) {
    found.summary +=
        concat(" The expected answer is one of ", grouped(found.other_right_answers + 1), " that are right.");
  }
  if (finding.is_at_the_limits && found.cases > 1 && found.kind == FailureKind::wrong_answer)
    found.summary += concat(" The first is that of case ", grouped(found.failing_case), '.');
  if (found.cases > finding.fewest_cases && finding.is_at_the_limits) {
    found.summary += " It takes a file at the limits to show this: ";
    found.summary += found.kind == FailureKind::too_slow ? "does each case cost more than its own size calls for?"
                                                         : "does something pile up from case to case?";
  } else if (found.cases > finding.fewest_cases) {
    found.summary += " It takes several cases in one run to show this: ";
    found.summary += finding.cases_are_numbered ? "does it count the cases, and start each afresh?"
                                                : "is something left over from an earlier case?";
  }

  if (found.error) found.quote = quote_of_error(*found.error, found.cases);
  found.problem = found.quote.empty() ? found.summary : concat(found.summary, '\n', found.quote);
}

std::string warning_about(const Counterexample& found) {
  const std::string input = found.description.empty() ? on_one_line(trimmed(found.input)) : found.description;
  return concat(failure_sentence(found, false), " That is at the limits of start(), on this input: ", input);
}

}  // namespace

CheckReport report_of(const Finding& finding) {
  const Coverage& coverage = finding.coverage;
  CheckReport report{.counterexample = finding.counterexample,
                     .searched = coverage.searched.count,
                     .by_known_solution = coverage.by_known_solution.count,
                     .skipped = coverage.skipped.too_hard + coverage.skipped.overflowed,
                     .inputs = coverage,
                     .claim_was_set_aside = finding.claim_is_refuted || finding.claim_is_incomplete};
  if (report.counterexample) put_into_words(*report.counterexample, finding);
  if (finding.warning) report.warning = warning_about(*finding.warning);

  // A search that cannot be trusted has covered nothing.
  if (report.counterexample && report.counterexample->kind == FailureKind::wrong_canonical) return report;
  report.coverage = describe(coverage);
  if (finding.claim_is_refuted) {
    report.coverage += " The claim in the rules was found to be wrong, so it was set aside.";
  } else if (finding.claim_is_incomplete) {
    report.coverage +=
        " Larger inputs were not tried, as the claim does not list the right answers. It can do so with choose().";
  }
  return report;
}

}  // namespace whowins::commands::check
