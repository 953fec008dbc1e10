#include "lang/ir/lower.hpp"

#include "lang/ir/lowering.hpp"

namespace whowins::ir {

Program lower(const lang::Program& checked) {
  Program lowered;
  lowered.functions.resize(checked.functions.size());
  for (const lang::Function& function : checked.functions) Lowering(checked, function, lowered).run();
  return lowered;
}

Lowering::Lowering(const lang::Program& checked, const lang::Function& source, Program& lowered)
    : checked_(checked),
      source_(source),
      lowered_(lowered),
      function_(lowered.functions[source.index]),
      build_(function_, checked.file) {}

void Lowering::run() {
  function_.name = source_.name;
  function_.parameters = source_.parameters.size();
  function_.result = source_.result;
  function_.effects = source_.effects;

  bind_variables();
  block(source_.body);
  if (source_.reaches_its_end) return_from(source_.body.empty() ? source_.span : source_.body.back().span, nullptr);
}

}  // namespace whowins::ir
