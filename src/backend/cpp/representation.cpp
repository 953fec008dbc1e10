#include "backend/cpp/representation.hpp"

#include <algorithm>

#include "lang/ir/walk.hpp"

namespace whowins::cpp {
namespace {

using ir::Expr;
using ir::Primitive;
using ir::Type;
using ir::TypeKind;

int compare_shapes(const Type& a, const Type& b) {
  if (a.kind != b.kind) return a.kind < b.kind ? -1 : 1;
  if (a.items.size() != b.items.size()) return a.items.size() < b.items.size() ? -1 : 1;
  for (std::size_t k = 0; k < a.items.size(); ++k) {
    if (const int order = compare_shapes(*a.items[k], *b.items[k]); order != 0) return order;
  }
  return 0;
}

// Whether the expression names a value that exists already, rather than making one.
bool is_place(const Expr& expr) {
  return expr.is(Expr::Kind::variable) || expr.is(Primitive::element) || expr.is(Primitive::field) ||
         expr.is(Primitive::load_cell);
}

// Whether it is `s = s + t`, which C++ does in place.
bool appends_to_its_target(const ir::Assign& assign) {
  const Expr& value = assign.value;
  return value.is(Primitive::concatenate) && value.type->is(TypeKind::string) &&
         value.operands.front().is(assign.target);
}

}  // namespace

bool has_same_shape(const Type& a, const Type& b) { return compare_shapes(a, b) == 0; }

bool is_uniform_tuple(const Type& type) {
  const auto is_like_the_first = [&](const Type* item) { return has_same_shape(*item, *type.items.front()); };
  return type.is(TypeKind::tuple) && !type.items.empty() && std::ranges::all_of(type.items, is_like_the_first);
}

bool claims_one_value(const lang::Program& checked) {
  return checked.claimed == nullptr && checked.position->items.size() == 1;
}

bool is_stored_as_bool(const Type& type) { return type.is_bool() && type.reserves == 0; }

bool is_never_called(const Type& type) { return type.is(TypeKind::function) && type.items.empty(); }

bool is_pointer(const Type& type) {
  return type.is(TypeKind::iterator) || (type.is(TypeKind::function) && !is_never_called(type));
}

bool leaves_alone(const ir::Block& block, const Type& sequence) {
  if (!sequence.is(TypeKind::list)) return true;
  bool may_change = false;
  ir::walk(block, [&](const Expr& expr) {
    const bool runs_rules =
        expr.is(Expr::Kind::call) || (expr.is(Expr::Kind::primitive) && ir::runs_rules(expr.primitive));
    may_change |= runs_rules && expr.effects.changes_lists;
    may_change |= expr.is(Expr::Kind::primitive) && ir::effects_of(expr.primitive).changes_lists &&
                  has_same_shape(*expr.operands.front().type, sequence);
  });
  return !may_change;
}

bool can_refer_to_items(const ir::ForEach& loop) {
  return loop.declares && !ir::assigns(loop.body, loop.variable) && leaves_alone(loop.body, *loop.sequence.type);
}

bool Representation::ByShape::operator()(const Type* a, const Type* b) const { return compare_shapes(*a, *b) < 0; }

Representation::Representation(const lang::Program& checked, const ir::Program& program,
                               std::span<const std::size_t> functions)
    : program_(program) {
  for (const std::size_t index : functions) {
    const ir::Function& function = program.functions[index];
    const bool is_start = index == checked.start->index;
    for (const ir::Local& parameter : std::span(function.locals).first(function.parameters)) {
      share_inner_lists(*parameter.type);
      if (function.is_generator) share(*parameter.type);
    }
    find_moves(function.body);

    ir::walk_statements(function.body, [&](const ir::Stmt& stmt) {
      // The first position is a deep copy in any case, so returning it shares nothing, unless one of its values may
      // still change another.
      if (const auto* exit = stmt.as<ir::Return>();
          is_start && exit != nullptr && exit->value && !exit->value->effects.changes_lists) {
        const Expr& position = *exit->value;
        const bool is_display = position.is(Primitive::make_tuple) && !claims_one_value(checked);
        for (const Expr& part : is_display ? std::span(position.operands) : std::span(&position, 1)) visit(part);
      } else {
        visit(function, stmt);
      }
    });
  }
}

bool Representation::holds_shared_parts(const Type& type) const {
  return (type.is(TypeKind::list) && is_shared(type)) || type.is_table() ||
         std::ranges::any_of(type.items, [&](const Type* item) { return holds_shared_parts(*item); });
}

Passing Representation::passing(const ir::Function& function, std::size_t parameter) const {
  const Type& type = *function.locals[parameter].type;
  const bool is_cheap = type.is(TypeKind::function) ? is_never_called(type) : !type.is_sequence() || is_shared(type);
  if (is_cheap || function.is_generator || ir::assigns(function.body, {parameter})) return Passing::by_value;
  if (!function.effects.changes_lists) return Passing::by_constant_reference;
  // Any other value may lie in a list that the function changes, where a reference to it would not last.
  return type.is(TypeKind::list) ? Passing::by_reference : Passing::by_value;
}

// Values of this type are copied, and so must be cheap to copy and stay one value.
void Representation::share(const Type& type) {
  if (type.is(TypeKind::list) || type.is(TypeKind::string)) {
    shared_.insert(&type);
  } else {
    share_items(type);
  }
}

void Representation::share_items(const Type& type) {
  for (const Type* item : type.items) share(*item);
}

// A list inside another value is always shared. Then nothing can refer into a container that a later change moves.
void Representation::share_inner_lists(const Type& type) {
  // What a dict, a function, a generator or a cell gives is a copy.
  if (type.is(TypeKind::dict)) share(type.mapped());
  if (!type.is_sequence() && !type.is_table()) share_items(type);

  for (const Type* item : type.items) {
    if (item->is(TypeKind::list)) shared_.insert(item);
    share_inner_lists(*item);
  }
}

// The value gets a further name.
void Representation::keep(const Expr& value) {
  if (is_place(value)) share(*value.type);
}

void Representation::find_moves(const ir::Block& block) {
  std::set<std::size_t> declared_here;
  for (const ir::Stmt& stmt : block) {
    if (const auto* assign = stmt.as<ir::Assign>(); assign != nullptr && assign->declares) {
      declared_here.insert(assign->target.index);
    }
  }

  // Going backwards, a local is dropped from the set at its last mention.
  const auto note_mention = [&](const Expr& expr) {
    if (expr.is(Expr::Kind::variable) && !expr.variable.is_global) declared_here.erase(expr.variable.index);
  };
  for (auto stmt = block.rbegin(); stmt != block.rend(); ++stmt) {
    if (const auto* assign = stmt->as<ir::Assign>()) {
      const Expr& value = assign->value;
      const bool is_local = value.is(Expr::Kind::variable) && !value.variable.is_global;
      if (is_local && value.type->is_sequence() && declared_here.contains(value.variable.index)) moves_.insert(assign);
    }
    for_each_expression(*stmt, [&](const Expr& expr) { ir::walk(expr, note_mention); });
    for_each_block(*stmt, [&](const ir::Block& inner) {
      ir::walk(inner, note_mention);
      find_moves(inner);
    });
  }
}

void Representation::visit(const ir::Function& function, const ir::Stmt& stmt) {
  if (const auto* assign = stmt.as<ir::Assign>()) {
    if (appends_to_its_target(*assign)) return visit(assign->value.operands.back());
    if (!moves(*assign)) keep(assign->value);
  }
  if (const auto* loop = stmt.as<ir::ForEach>(); loop != nullptr && !can_refer_to_items(*loop)) {
    share_items(*loop->sequence.type);
  }
  if (const auto* exit = stmt.as<ir::Return>(); exit != nullptr && exit->value) {
    // The function's own variable ends with it.
    const Expr& value = *exit->value;
    const bool is_own =
        value.is(Expr::Kind::variable) && !value.variable.is_global && value.variable.index >= function.parameters;
    if (!is_own) keep(value);
  }
  for_each_expression(stmt, [&](const Expr& expr) { visit(expr); });
}

void Representation::visit(const Expr& expr) {
  share_inner_lists(*expr.type);
  if (expr.is(Expr::Kind::call)) visit_call(expr);
  if (expr.is(Expr::Kind::primitive)) visit_primitive(expr);
  for (const Expr& operand : expr.operands) {
    if (expr.is(Expr::Kind::conditional)) keep(operand);
    if (expr.is(Expr::Kind::closure)) share(*operand.type);
    visit(operand);
  }
}

void Representation::visit_call(const Expr& call) {
  for (std::size_t k = 0; k < call.operands.size(); ++k) {
    const Expr& argument = call.operands[k];
    const Passing way = passing(program_.functions[call.callee], k);
    if (way == Passing::by_value) keep(argument);
    // A plain reference cannot bind a temporary.
    if (way == Passing::by_reference && !argument.is(Expr::Kind::variable)) share(*argument.type);
  }
}

void Representation::visit_primitive(const Expr& expr) {
  using enum Primitive;
  if (expr.operands.empty()) return;
  const Expr& first = expr.operands.front();
  const Expr& last = expr.operands.back();

  if (expr.is_any({make_list, make_tuple})) {
    for (const Expr& item : expr.operands) keep(item);
  }
  if (expr.is_any({collect, append, set_element, insert})) keep(last);
  if (expr.is_any({slice, concatenate, repeat, copy, sorted, extend, set_slice})) share_items(*first.type);
  if (expr.is_any({least, greatest})) share(*expr.type);

  // The machine cuts a string, adds to its end, and changes the front of a list without touching the rest.
  const bool cuts = expr.is_any({strip, lstrip, rstrip}) || (expr.is(slice) && last.is_integer(1));
  if (expr.type->is(TypeKind::string) && (cuts || expr.is(concatenate))) keep(first);
  if (expr.is_any({split_at, split_words}) && !last.is_integer(-1)) keep(first);
  if (expr.is_any({set_slice, erase_slice, insert}) || (expr.is(pop) && !last.is_integer(-1))) share(*first.type);
}

}  // namespace whowins::cpp
