// Discovery runs its measures and its formulas as rules, by compiling the rule file again with more code at its end.
#pragma once

#include <memory>
#include <string_view>

#include "game/rules.hpp"
#include "lang/check/program.hpp"

namespace whowins::commands::discover {

/// The rules with this code added at their end. Throws an `Error` of the kind `rules` if that does not compile.
std::unique_ptr<game::Rules> extended_rules(const lang::Program& program, std::string_view code, Meter& meter);

/// The number that the first line of the added code has in errors.
UInt first_added_line(const lang::Program& program);

}  // namespace whowins::commands::discover
