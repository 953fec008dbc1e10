#include "commands/discover/measurer.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "commands/discover/extension.hpp"

namespace whowins::commands::discover {

Measurer::Measurer(const lang::Program& program, const MeasureSet& measures, Meter& meter)
    : program_(program), measures_(measures), meter_(meter), dropped_(measures.all.size()) {
  // A parameter may hide a built-in, such as `sum`. To drop all its callers now saves a compilation for each.
  for (std::size_t k = 0; k < dropped_.size(); ++k) {
    const std::string& text = measures.all[k].text;
    dropped_[k] = std::ranges::any_of(measures.parameters, [&](const std::string& name) {
      return mentions(text, name) && text.find(name + '(') != std::string::npos;
    });
  }
  compile();
}

// Writes a function that returns a list of rows, with each measure on a line of its own.
std::string Measurer::write_code() {
  std::string body = "return [[\n";
  for (std::size_t k = 0; k < dropped_.size(); ++k) {
    // To add 0 turns a bool into an int.
    body += dropped_[k] ? "0,\n" : concat("0 + ", measures_.all[k].text, ",\n");
  }
  body += concat("] ", measures_.loop_over_parts, ']');

  UInt line = first_added_line(program_) + 1;  // the first after the function's head
  definition_on_line_.clear();
  for (const Definition* definition : measures_.definitions_for(body)) {
    for (std::size_t k = split(definition->code, '\n').size(); k > 0; --k) definition_on_line_[line++] = definition;
  }
  ++line;  // that of the `return`
  measure_on_line_.clear();
  for (std::size_t k = 0; k < dropped_.size(); ++k) measure_on_line_[line++] = k;

  // Only a function that is called gets compiled, and only one that the claim calls may ask whose turn it is.
  const std::string call = concat(measures_.unused_name, '(', joined(measures_.parameters, ", "), ')');
  return measures_.function_with(measures_.unused_name, body) +
         measures_.function_with("claim", concat("return 0 * ", call, "[0][0]"));
}

void Measurer::compile() {
  while (true) {
    meter_.check();
    try {
      rules_ = extended_rules(program_, write_code(), meter_);
      return;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::rules || !drop_culprits(error)) throw;
    }
  }
}

// Returns whether any measure that was still in use could be blamed.
bool Measurer::drop_culprits(const Error& error) {
  const std::vector<bool> before = dropped_;
  const UInt line = error.location().line;

  if (const auto measure = measure_on_line_.find(line); measure != measure_on_line_.end()) {
    dropped_[measure->second] = true;
  } else if (const auto definition = definition_on_line_.find(line); definition != definition_on_line_.end()) {
    drop_users_of(definition->second->name);
  } else if (line < first_added_line(program_)) {
    // The error is in a helper of the rules, which some measure gave a value that it was not written for.
    for (const lang::Function& helper : program_.functions) {
      if (!helper.name.empty() && !helper.is_builtin) drop_users_of(helper.name);
    }
  }
  return dropped_ != before;
}

// Drops the measures that use this name, directly or through definitions.
void Measurer::drop_users_of(std::string_view name) {
  std::vector<std::string_view> names{name};
  const auto uses_any = [&](std::string_view code) {
    return std::ranges::any_of(names, [&](std::string_view used) { return mentions(code, used); });
  };

  for (const Definition& definition : measures_.definitions) {
    if (uses_any(definition.code)) names.emplace_back(definition.name);
  }
  for (std::size_t k = 0; k < dropped_.size(); ++k) {
    if (uses_any(measures_.all[k].text)) dropped_[k] = true;
  }
}

std::optional<std::vector<Measurer::Row>> Measurer::measure(const game::Case& entered) {
  // These allow a few hundred measures on a list of a few hundred values, which is as long as a searched input gets.
  constexpr UInt kSteps = 3'000'000;

  std::optional<Value> table;
  while (!table) {
    try {
      rules_->enter(entered);
      table = within_steps(meter_, kSteps, [&] { return rules_->evaluate(measures_.unused_name, entered); });
      if (!table) return std::nullopt;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::rules) throw;
      if (!drop_culprits(error)) return std::nullopt;
      compile();
    }
  }

  std::vector<Row> rows;
  for (const Value& values : table->items) {
    Row& row = rows.emplace_back();
    for (const Value& value : values.items) row.push_back(value.number);
  }
  return rows;
}

}  // namespace whowins::commands::discover
