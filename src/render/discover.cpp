#include "render/discover.hpp"

#include <fmt/format.h>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "render/json.hpp"
#include "render/layout.hpp"
#include "render/wording.hpp"

namespace whowins::render {
namespace {

std::string evidence_text(const Discovery& discovery) {
  std::string text = describe(discovery.inputs);
  if (discovery.consistent_inputs == 0) return text;
  return text + fmt::format(" On {} of any size, it agrees with what it says of the positions that the moves lead to.",
                            whowins::counted(discovery.consistent_inputs, "input"));
}

std::string no_survivor_text(const Discovery& discovery) {
  std::string text = fmt::format("No formula survived. {} were solved, and they refuted {}.",
                                 whowins::counted(discovery.inputs.searched.count, "input"),
                                 whowins::counted(discovery.refuted, "formula"));
  const SkippedInputs& skipped = discovery.inputs.skipped;
  if (skipped.overflowed > 0) text += ' ' + overflows_text(skipped.overflowed, skipped.first_overflow);
  return text;
}

std::string_view discovery_end_name(DiscoveryEnd end) {
  switch (end) {
    case DiscoveryEnd::found: return "found";
    case DiscoveryEnd::no_formula: return "no_formula";
    case DiscoveryEnd::out_of_time: return "out_of_time";
    case DiscoveryEnd::nothing_solved: return "nothing_solved";
  }
  return "";
}

}  // namespace

std::string discovery_summary(const Discovery& discovery) {
  switch (discovery.end) {
    case DiscoveryEnd::found:
      return fmt::format("Found in {}. {}", duration_text(discovery.elapsed), evidence_text(discovery));
    case DiscoveryEnd::no_formula:
    case DiscoveryEnd::out_of_time: return no_survivor_text(discovery);
    case DiscoveryEnd::nothing_solved: return "No input could be solved in time.";
  }
  return "";
}

std::string discovery_comment(const Discovery& discovery) {
  const std::string text = paragraph("A conjecture by whowins discover, not a proof. " + evidence_text(discovery));
  std::string comment = "\n";
  for (const std::string_view line : whowins::split(whowins::trimmed(text), '\n'))
    comment += fmt::format("# {}\n", line);
  return comment;
}

std::string discovery_json(const Discovery& discovery) {
  return json_line({{"end", discovery_end_name(discovery.end)},
                    {"claim", discovery.end == DiscoveryEnd::found ? Json(discovery.claim) : Json()},
                    {"inputs", json_of(discovery.inputs)},
                    {"consistent_inputs", discovery.consistent_inputs},
                    {"refuted", discovery.refuted},
                    {"seconds", discovery.elapsed.count()}});
}

}  // namespace whowins::render
