#include "commands/discover/measurer.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace whowins::discover {

Probe::Probe(const lang::Program& program, const Vocabulary& vocabulary, const Extender& extend, Meter& meter)
    : program_(program), vocabulary_(vocabulary), extend_(extend), meter_(meter), dropped_(vocabulary.measures.size()) {
  // A parameter may hide a built-in.
  for (std::size_t k = 0; k < dropped_.size(); ++k) {
    const std::string& text = vocabulary.measures[k].text;
    dropped_[k] = std::ranges::any_of(vocabulary.parameters, [&](const std::string& name) {
      return mentions(text, name) && text.find(name + '(') != std::string::npos;
    });
  }
  compile();
}

// Each measure has a line of its own, so the line of an error says which one is at fault.
void Probe::compile() {
  const bool of_parts = !vocabulary_.loop_over_parts.empty();
  for (;;) {
    meter_.check();
    std::string body = of_parts ? "return [measured for measures in [[\n" : "return [\n";
    for (std::size_t k = 0; k < dropped_.size(); ++k)
      body += dropped_[k] ? "0,\n" : concat("0 + ", vocabulary_.measures[k].text, ",  # ", k, '\n');
    body += of_parts ? concat("] ", vocabulary_.loop_over_parts, "] for measured in measures]") : "]";
    std::string code = vocabulary_.claim_with(body);
    // Only beside an `answer` may a claim return a list.
    if (program_.answer == nullptr)
      code += concat("def answer(value_of_game, ", joined(vocabulary_.parameters, ", "), "):\n    return 0\n");
    const std::vector<std::string_view> lines = split(code, '\n');
    lines_.assign(lines.begin(), lines.end());
    try {
      rules_ = extend_(code)(meter_);
      return;
    } catch (const Error& error) {
      if (!drop_culprit(error)) throw;
    }
  }
}

bool Probe::drop_culprit(const Error& error) {
  if (error.kind() != ErrorKind::rules) return false;
  const std::vector<bool> before = dropped_;
  const auto drop_users_of = [&](std::string_view name) {
    std::vector<std::string_view> names{name};
    for (const Definition& definition : vocabulary_.definitions) {
      if (std::ranges::any_of(names, [&](std::string_view used) { return mentions(definition.code, used); }))
        names.emplace_back(definition.name);
    }
    for (std::size_t k = 0; k < dropped_.size(); ++k) {
      if (std::ranges::any_of(names,
                              [&](std::string_view used) { return mentions(vocabulary_.measures[k].text, used); }))
        dropped_[k] = true;
    }
  };
  const auto own_lines = static_cast<UInt>(std::ranges::count(program_.file.text(), '\n')) + 2;
  const UInt line = error.location().line - own_lines;
  if (line >= lines_.size()) {
    for (const lang::Function& helper : program_.functions) {
      if (!helper.name.empty()) drop_users_of(helper.name);
    }
  } else if (const std::size_t mark = lines_[line].rfind(",  # "); mark != std::string::npos) {
    dropped_.at(std::stoul(lines_[line].substr(mark + 5))) = true;
  } else {
    for (const Definition& definition : vocabulary_.definitions) {
      if (definition.code.find(trimmed(lines_[line])) != std::string::npos) drop_users_of(definition.name);
    }
  }
  return dropped_ != before;
}

std::optional<std::vector<Int>> Probe::measure(const game::Case& entered) {
  constexpr UInt kSteps = 3'000'000;
  for (;;) {
    try {
      rules_->enter(entered);
      const std::optional<game::Answer> answer =
          within_steps(meter_, kSteps, [&] { return rules_->claim(entered, {}); });
      if (!answer) return std::nullopt;
      std::vector<Int> values;
      for (const std::string_view number : split(answer->text, ' ')) {
        if (!number.empty()) std::from_chars(number.data(), number.data() + number.size(), values.emplace_back());
      }
      return values;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::rules) throw;
      if (!drop_culprit(error)) return std::nullopt;
      compile();
    }
  }
}

}  // namespace whowins::discover
