#include "commands/discover/probe.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "commands/discover/extension.hpp"

namespace whowins::commands::discover {
namespace {

// Returns false if a number is so large that the sum of two might not fit a cell.
bool append_cells(const Value& value, std::vector<Cell>& cells) {
  constexpr UInt kLargest = 1'000'000'000;

  if (value.kind == Value::Kind::text) {
    for (std::string_view rest = value.text; !rest.empty();) cells.push_back(static_cast<Cell>(take_utf8(rest)));
    return true;
  }
  if (value.kind == Value::Kind::list || value.kind == Value::Kind::tuple)
    return std::ranges::all_of(value.items, [&](const Value& item) { return append_cells(item, cells); });

  cells.push_back(static_cast<Cell>(value.number));
  return magnitude(value.number) <= kLargest;
}

}  // namespace

bool is_comfortable(const inputs::MadeInput& input) {
  // A product of a few numbers up to this still fits a cell.
  constexpr UInt kMagnitude = 3000;
  constexpr UInt kValues = 48;
  constexpr std::size_t kBytesOfAPosition = 400;
  return input.magnitude <= kMagnitude && input.values <= kValues &&
         input.entered.first.bytes.size() <= kBytesOfAPosition;
}

Probe::Probe(const lang::Program& program, SourceSet& sources, Meter& meter)
    : program_(program), sources_(sources), meter_(meter), name_(Draft(sources.draft).fresh("probe")) {
  compile();
}

// Writes a function that returns a list of tuples. Each source has a line, so the place of an error names its culprit.
std::string Probe::code() const {
  std::string body = "return [(\n";
  for (const Source& source : sources_.all) {
    // To add 0 makes a number that is None fail here.
    const bool is_number = source.sort == Sort::number || source.sort == Sort::operand;
    body += source.sort == Sort::nothing ? "0,\n" : concat(is_number ? "0 + (" : "(", source.whole(), "),\n");
  }
  body += concat(") ", sources_.loop_over_parts, ']');

  // Only a function that is called gets compiled, and only one that the claim calls may ask whose turn it is.
  const std::string parameters = joined(sources_.draft.parameters(), ", ");
  return concat("def ", name_, '(', parameters, "):\n", indented(body),
                sources_.claim_with(concat("return len(", name_, '(', parameters, "))")));
}

void Probe::compile() {
  while (true) {
    meter_.check();
    try {
      rules_ = extended_rules(program_, code(), meter_);
      return;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::rules || !drop_culprits(error)) throw;
    }
  }
}

// Returns whether any source that was still in use could be blamed.
bool Probe::drop_culprits(const Error& error) {
  const UInt line = error.location().line;
  // An error above the added code is in a helper, which a source gave a value that it was not written for.
  const auto calls_a_helper = [&](const Source& source) {
    return std::ranges::any_of(program_.functions, [&](const lang::Function& helper) {
      return helper.is_top_level && !helper.is_builtin && source.text.starts_with(helper.name + '(');
    });
  };

  bool has_dropped = false;
  UInt own_line = first_added_line(program_) + 2;
  for (Source& source : sources_.all) {
    const bool is_culprit = line < first_added_line(program_) ? calls_a_helper(source) : line == own_line;
    ++own_line;
    if (!is_culprit || source.sort == Sort::nothing) continue;
    source.sort = Sort::nothing;
    has_dropped = true;
  }
  return has_dropped;
}

std::optional<std::vector<Observation>> Probe::observe(const inputs::MadeInput& input) {
  // These are ample for a list of a few hundred values, which is as long as a searched input gets.
  constexpr UInt kSteps = 1'000'000;

  std::optional<Value> table;
  while (!table) {
    try {
      rules_->enter(input.entered);
      table = within_steps(meter_, kSteps, [&] { return rules_->evaluate(name_, input.entered); });
      if (!table) return std::nullopt;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::rules) throw;
      if (!drop_culprits(error)) return std::nullopt;
      compile();
    }
  }

  std::vector<Observation> observations;
  for (const Value& values : table->items) {
    Observation& observation = observations.emplace_back();
    for (std::size_t k = 0; k < values.items.size(); ++k) {
      if (append_cells(values.items[k], observation.emplace_back()) || sources_.all[k].sort == Sort::nothing) continue;
      if (!is_comfortable(input)) return std::nullopt;
      sources_.all[k].sort = Sort::nothing;
    }
  }
  return observations;
}

}  // namespace whowins::commands::discover
