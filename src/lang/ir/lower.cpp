#include "lang/ir/lower.hpp"

#include "lang/ir/lowering.hpp"

namespace whowins::ir {

Program lower(const lang::Program& checked, Purpose purpose) {
  Program lowered;
  lowered.functions.resize(checked.functions.size());
  for (const lang::Function& function : checked.functions) Lowering(checked, function, purpose, lowered).run();
  return lowered;
}

Lowering::Lowering(const lang::Program& checked, const lang::Function& source, Purpose purpose, Program& lowered)
    : checked_(checked),
      source_(source),
      purpose_(purpose),
      lowered_(lowered),
      function_(lowered.functions[source.index]),
      build_(function_, checked.file) {}

void Lowering::run() {
  function_.name = source_.name;
  function_.parameters = source_.parameters.size();
  function_.result = gives_no_value(source_) ? &none_type() : source_.result;
  if (returns_variables()) {
    const Type pair{.kind = TypeKind::tuple, .classes = lang::kTuple, .items = {source_.result, checked_.claimed}};
    function_.result = purpose_ == Purpose::claim_alone ? checked_.claimed : &lowered_.types.emplace_back(pair);
  }
  function_.is_generator = source_.is_generator;
  function_.effects = source_.effects;

  bind_variables();
  if (&source_ == checked_.start && checked_.caches_depend_on_case) empty_caches();
  block(source_.body);
  if (!source_.reaches_its_end) return;

  // A result may have been remembered before a constant that it depends on got its last value.
  if (&source_ == checked_.constants) empty_caches();
  return_from(source_.body.empty() ? source_.span : source_.body.back().span, nullptr);
}

void Lowering::empty_caches() {
  for (std::size_t index = 0; index < checked_.globals.size(); ++index) {
    const lang::Global& global = checked_.globals[index];
    if (!global.is_cache) continue;
    Expr cache{.kind = Expr::Kind::variable, .span = source_.span, .type = global.type, .variable = {index, true}};
    build_.evaluate(apply(Primitive::forget, source_.span, none_type(), operands(std::move(cache))));
  }
}

}  // namespace whowins::ir
