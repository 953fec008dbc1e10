#include "backend/vm/constant_use.hpp"

#include <algorithm>

#include "lang/ir/walk.hpp"

namespace whowins::vm {
namespace {

void add_seen_keys(const lang::Program& program, const ir::Program& lowered, const lang::Function* entry,
                   ir::Families& seen) {
  using enum ir::Primitive;
  if (entry == nullptr) return;
  for (const lang::Function* function : program.reachable_from(*entry)) {
    ir::walk(lowered.functions[function->index].body, [&](const ir::Expr& expr) {
      if (expr.is_any({table_size, keys, values, first_key, last_key, has_key, lookup_or})) {
        if (const ir::Type& table = *expr.operands.front().type; table.is(ir::TypeKind::dict))
          seen.insert(&table.mapped());
      } else if (expr.is_any({copy_table, equal, not_equal})) {
        ir::add_families(*expr.operands.front().type, seen);
      }
    });
  }
}

// A key that one case adds to a constant of the file would keep the default of that case for all later ones.
void add_defaults_of_case(const lang::Program& program, const lang::Type& type, ir::Families& seen) {
  const auto depends_on_case = [&](std::size_t factory) { return program.depends_on_case(program.functions[factory]); };
  if (type.is(ir::TypeKind::dict) && std::ranges::any_of(type.callees, depends_on_case)) seen.insert(&type.mapped());
  for (const lang::Type* item : type.items) add_defaults_of_case(program, *item, seen);
}

bool claim_changes_its_case(const lang::Program& program, const ir::Program& lowered) {
  ir::Families of_case;
  for (const lang::Global& global : program.globals) {
    if (global.of_case) ir::add_families(*global.type, of_case);
  }
  return !of_case.empty() && ir::Changes(lowered).touches(program.claim->index, of_case);
}

}  // namespace

ConstantUse constant_use_of(const lang::Program& program, const ir::Program& lowered) {
  ConstantUse use;
  for (const lang::Global& global : program.globals) {
    if (!global.of_case || program.carries_constants)
      add_defaults_of_case(program, *global.type, use.keys_seen_by_search);
  }
  if (program.carries_constants) add_seen_keys(program, lowered, program.start, use.keys_seen_by_search);
  use.keys_seen_by_claim = use.keys_seen_by_search;

  for (const lang::Function* entry :
       {program.move, program.result, program.canonical, program.answer, program.drawing}) {
    add_seen_keys(program, lowered, entry, use.keys_seen_by_search);
  }
  if (program.claim == nullptr) return use;

  add_seen_keys(program, lowered, program.claim, use.keys_seen_by_claim);
  if (program.reaches(*program.claim, ir::Primitive::value_of)) {
    use.keys_seen_by_search.merge(use.keys_seen_by_claim);
    use.keys_seen_by_claim = use.keys_seen_by_search;
  } else if (!program.carries_constants && !program.claim->effects.chooses) {
    use.claim_owns_case = claim_changes_its_case(program, lowered);
  }
  return use;
}

}  // namespace whowins::vm
