#include "commands/discover/extension.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "load/rule_file.hpp"

namespace whowins::commands::discover {

std::unique_ptr<game::Rules> extended_rules(const lang::Program& program, std::string_view code, Meter& meter) {
  return load::RuleFile(program.file.name(), concat(program.file.text(), '\n', code)).rules()(meter);
}

UInt first_added_line(const lang::Program& program) {
  const UInt own_lines = 1 + static_cast<UInt>(std::ranges::count(program.file.text(), '\n'));
  return own_lines + 1;
}

}  // namespace whowins::commands::discover
