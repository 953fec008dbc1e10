#pragma once

#include "lang/check/program.hpp"
#include "lang/ir/changes.hpp"

namespace whowins::vm {

/// During play, constants are frozen. This says where Python's answer can be given although it would change one.
struct ConstantUse {
  /// Reading a missing key of a defaultdict adds it, which shows only to code that looks at its size or its keys. These
  /// are the families of the dicts at which the search and the answer look, and those at which the claim does.
  ir::Families keys_seen_by_search;
  ir::Families keys_seen_by_claim;
  /// The claim changes constants of its case, and nothing runs after it that could see that.
  bool claim_owns_case = false;
};

ConstantUse constant_use_of(const lang::Program& program, const ir::Program& lowered);

}  // namespace whowins::vm
