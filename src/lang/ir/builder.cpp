#include "lang/ir/builder.hpp"

#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

// Every pass over the lowered form recurses into blocks. This leaves room for the deepest nesting that the parser
// allows, where each level becomes two.
constexpr std::size_t kDeepestLoweredBlocks = 500;

}  // namespace

const Type& int_type() {
  static const Type type{.kind = TypeKind::number, .classes = lang::kInt};
  return type;
}

const Type& bool_type() {
  static const Type type{.kind = TypeKind::number, .classes = lang::kBool};
  return type;
}

const Type& string_type() {
  static const Type type{.kind = TypeKind::string, .classes = lang::kStr};
  return type;
}

const Type& none_type() {
  static const Type type{.kind = TypeKind::none};
  return type;
}

Expr integer(Span span, Int value) {
  return {.kind = Expr::Kind::integer, .span = span, .type = &int_type(), .number = value};
}

Expr boolean(Span span, bool value) {
  return {.kind = Expr::Kind::integer, .span = span, .type = &bool_type(), .number = Int{value}};
}

Expr text(Span span, std::string_view value) {
  return {.kind = Expr::Kind::text, .span = span, .type = &string_type(), .text = std::string(value)};
}

Expr nothing(Span span, const Type& type) { return {.span = span, .type = &type}; }

Expr none(Span span, const Type& type) { return {.kind = Expr::Kind::none, .span = span, .type = &type}; }

Expr compound(Expr::Kind kind, Span span, const Type& type, std::vector<Expr> operands) {
  Expr expr{.kind = kind, .span = span, .type = &type, .operands = std::move(operands)};
  for (const Expr& operand : expr.operands) expr.effects |= operand.effects;
  return expr;
}

Expr apply(Primitive primitive, Span span, const Type& type, std::vector<Expr> operands) {
  Expr expr = compound(Expr::Kind::primitive, span, type, std::move(operands));
  expr.primitive = primitive;
  expr.effects |= effects_of(primitive);
  return expr;
}

Expr negation(Expr condition) {
  const Span span = condition.span;
  if (condition.is(Expr::Kind::integer)) return boolean(span, condition.number == 0);
  if (condition.is(Primitive::logical_not)) return std::move(condition.operands.front());
  if (const auto turned = opposite(condition.primitive); turned && condition.is(Expr::Kind::primitive)) {
    condition.primitive = *turned;
    return condition;
  }
  return apply(Primitive::logical_not, span, bool_type(), operands(std::move(condition)));
}

Stmt conditional_statement(Expr condition, Block body, Block otherwise) {
  If branch{.otherwise = std::move(otherwise)};
  branch.arms.push_back({std::move(condition), std::move(body)});
  return {std::move(branch)};
}

bool is_stable(const Expr& expr) {
  if (expr.is(Primitive::character)) return is_stable(expr.operands.front());
  return expr.is(Expr::Kind::nothing) || expr.is(Expr::Kind::none) || expr.is(Expr::Kind::integer) ||
         expr.is(Expr::Kind::text) || expr.is(Expr::Kind::variable);
}

void Builder::emit(Block statements) {
  for (Stmt& stmt : statements) emit(std::move(stmt));
}

void Builder::evaluate(Expr value) {
  // A global is the one stable expression that can fail: it may not have been assigned.
  if (!is_stable(value) || value.variable.is_global) emit({Evaluate{std::move(value)}});
}

void Builder::when(Expr condition, Callback<void()> fill) {
  Block body = nested(condition.span, fill);
  emit(conditional_statement(std::move(condition), std::move(body)));
}

Block Builder::capture(Callback<void()> fill) {
  Block statements;
  Block* const outer = std::exchange(current_, &statements);
  fill();
  current_ = outer;
  return statements;
}

Block Builder::nested(Span span, Callback<void()> fill) {
  if (++depth_ > kDeepestLoweredBlocks) {
    throw file_.error(span, "the loops and conditions here nest too deep", "move some of them into a helper");
  }
  Block statements = capture(fill);
  --depth_;
  return statements;
}

Variable Builder::new_local(std::string_view name, const Type& type) {
  function_.locals.push_back({std::string(name), &type});
  return {function_.locals.size() - 1};
}

Expr Builder::read(Span span, Variable local) const {
  return {.kind = Expr::Kind::variable, .span = span, .type = function_.locals[local.index].type, .variable = local};
}

Expr Builder::saved(Expr value, std::string_view name) {
  // Keeping the code instead lets a later comparison do without the string.
  if (value.is(Primitive::character)) {
    Expr code = saved(std::move(value.operands.front()), name);
    return apply(Primitive::character, value.span, string_type(), operands(std::move(code)));
  }

  const Span span = value.span;
  const Variable temporary = new_local(name, *value.type);
  assign(temporary, std::move(value));
  return read(span, temporary);
}

Expr Builder::stable(Expr value, std::string_view name) {
  if (is_stable(value)) return value;
  return saved(std::move(value), name);
}

void Operands::add(Callback<Expr()> lower) {
  Expr value;
  Block statements = builder_.capture([&] { value = lower(); });
  add(std::move(statements), std::move(value));
}

void Operands::add(Expr value) { add({}, std::move(value)); }

void Operands::add(Block statements, Expr value) {
  const bool has_effect = value.effects.any() || effects_of(statements).any();
  const bool could_see_effect = !statements.empty() || !is_stable(value);
  if (has_effect || (has_pending_effect_ && could_see_effect)) {
    for (; settled_ < values_.size(); ++settled_) values_[settled_] = builder_.stable(std::move(values_[settled_]));
    has_pending_effect_ = false;
  }

  builder_.emit(std::move(statements));
  has_pending_effect_ |= value.effects.any();
  values_.push_back(std::move(value));
}

}  // namespace whowins::ir
