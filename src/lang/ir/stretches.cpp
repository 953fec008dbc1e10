#include "lang/ir/stretches.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "lang/ir/builder.hpp"
#include "lang/ir/changes.hpp"
#include "lang/ir/edit.hpp"
#include "lang/ir/inlining.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

// The items from `first` up to but not including `last`.
struct Stretch {
  Expr first;
  Expr last;
};

Expr computed(Primitive primitive, const Expr& left, const Expr& right) {
  if (primitive == Primitive::add && right.is_integer(0)) return left;
  if (primitive == Primitive::add && right.is(Expr::Kind::integer) && right.number < 0 && right.number != kIntMin) {
    return computed(Primitive::subtract, left, integer(right.span, -right.number));
  }
  const Type& type = opposite(primitive) ? bool_type() : int_type();
  return apply(primitive, right.span, type, {left, right});
}

Expr either(const Expr& condition, const Expr& if_true, const Expr& if_false) {
  return compound(Expr::Kind::conditional, condition.span, *if_true.type, {condition, if_true, if_false});
}

// Picks by the sign of an index, at once if that is a literal.
Expr by_sign(const Expr& index, const Expr& if_negative, const Expr& otherwise) {
  if (index.is(Expr::Kind::integer)) return index.number < 0 ? if_negative : otherwise;
  return either(computed(Primitive::less, index, integer(index.span, 0)), if_negative, otherwise);
}

// The offset for which a bound of a slice stands.
Expr offset_of(const Expr& bound, const Stretch& within) {
  using enum Primitive;
  if (bound.is_integer(0)) return within.first;
  if (bound.is_integer(kIntMax)) return within.last;
  const Expr size = computed(subtract, within.last, within.first);
  return by_sign(bound, computed(maximum, computed(add, within.last, bound), within.first),
                 computed(add, within.first, computed(minimum, bound, size)));
}

bool is_plain_slice(const Expr& expr, Primitive primitive) {
  return expr.is(primitive) && expr.operands.back().is_integer(1) &&
         std::ranges::none_of(expr.operands, [](const Expr& operand) { return operand.effects.any(); });
}

// The value that stands at this index among the alternatives.
Expr one_of(const Expr& index, std::vector<Expr> alternatives, const Type& type) {
  Expr value = std::move(alternatives.back());
  for (std::size_t k = alternatives.size() - 1; k-- > 0;) {
    const Expr is_it = computed(Primitive::equal, index, integer(index.span, static_cast<Int>(k)));
    value = compound(Expr::Kind::conditional, index.span, type, {is_it, alternatives[k], value});
  }
  return value;
}

// Whether it chooses among a few options that are written out, and each is or has a value of this kind.
bool chooses_among_written(const Expr& choice, TypeKind kind) {
  // Each option nests one level deeper than the last, and a row has only so many ways to lose its ends.
  constexpr std::size_t kMostOptions = 16;

  if (!choice.is(Primitive::choose_item)) return false;
  const Expr& options = choice.operands.front();
  const auto has_kind = [&](const Expr& value) { return value.type->is(kind); };
  const auto fits = [&](const Expr& option) {
    if (!choice.type->is(TypeKind::tuple)) return has_kind(option);
    return option.is(Primitive::make_tuple) && std::ranges::any_of(option.operands, has_kind);
  };
  return options.is_any({Primitive::make_list, Primitive::make_tuple}) && !options.effects.any() &&
         !options.operands.empty() && options.operands.size() <= kMostOptions &&
         std::ranges::all_of(options.operands, fits);
}

// A stretch inside another value would have to be copied, as in `x, a = choose([(a[0], a[1:]), (a[-1], a[:-1])])`. So
// this chooses the number of the option instead, and gives each of its fields a local.
void spread_options(Function& move, TypeKind kind, const lang::SourceFile& file) {
  Builder build(move, file);
  std::map<std::size_t, int> assignments;
  walk_statements(move.body, [&](const Stmt& stmt) {
    if (const std::optional<Variable> target = assigned_by(stmt)) ++assignments[target->index];
  });

  std::map<std::size_t, std::vector<Expr>> fields;  // of the tuples that are assigned in no other place
  replace_statements(move.body, [&](Stmt stmt) -> Block {
    const auto* assign = stmt.as<Assign>();
    if (assign == nullptr || !chooses_among_written(assign->value, kind)) return {std::move(stmt)};
    const Span span = assign->value.span;
    const Type& type = *assign->value.type;
    const std::vector<Expr>& options = assign->value.operands.front().operands;

    return build.capture([&] {
      const std::vector bounds{integer(span, 0), integer(span, std::ssize(options)), integer(span, 1)};
      const Expr index = build.saved(apply(Primitive::choose_number, span, int_type(), bounds), "option");
      if (!type.is(TypeKind::tuple)) return build.assign(assign->target, one_of(index, options, type));

      std::vector<Expr> values;
      for (std::size_t k = 0; k < type.items.size(); ++k) {
        std::vector<Expr> alternatives;
        alternatives.reserve(options.size());
        for (const Expr& option : options) alternatives.push_back(option.operands[k]);
        values.push_back(build.saved(one_of(index, std::move(alternatives), type.item(k)), "part"));
      }
      const std::size_t target = assign->target.index;
      if (target >= move.parameters && assignments[target] == 1) fields[target] = values;
      build.assign(assign->target, apply(Primitive::make_tuple, span, type, std::move(values)));
    });
  });

  rewrite(move.body, [&](Expr& expr) {
    if (!expr.is(Primitive::field) || !expr.operands[0].is(Expr::Kind::variable)) return;
    const Variable tuple = expr.operands[0].variable;
    if (tuple.is_global || !fields.contains(tuple.index)) return;
    expr = fields[tuple.index][static_cast<std::size_t>(expr.operands[1].number)];
  });
}

class Cutter {
 public:
  Cutter(Program& program, Function& move, std::size_t index, const lang::SourceFile& file)
      : program_(program), move_(move), index_(index), build_(move, file), whole_(build_.read({}, {index})) {}

  bool run(std::size_t values) {
    find_cut_locals();
    if (!is_stretch(whole_)) return false;
    is_cut_in_place_ = has_any(move_.body, [&](const Expr& expr) { return cuts_in_place(expr); });

    Type* number = &program_.types.emplace_back(int_type());
    pair_ = add_tuple_type(program_, {number, number});
    const Stretch given = stretch_of(whole_);
    replace_statements(move_.body, [&](Stmt stmt) { return build_.capture([&] { statement(stmt, values); }); });
    refresh_effects(program_, move_);
    if (has_failed_) return false;

    make_parameters(given);
    return true;
  }

 private:
  // Each local is taken to hold a stretch until one of its assignments may give it something else.
  void find_cut_locals() {
    cut_locals_.insert(index_);
    for (std::size_t k = move_.parameters; k < move_.locals.size(); ++k) cut_locals_.insert(k);
    for (std::size_t before = 0; std::exchange(before, cut_locals_.size()) != cut_locals_.size();) {
      walk_statements(move_.body, [&](const Stmt& stmt) {
        const auto* assign = stmt.as<Assign>();
        const std::optional<Variable> target = assigned_by(stmt);
        if (target && (assign == nullptr || !is_stretch(assign->value))) cut_locals_.erase(target->index);
      });
    }
  }

  [[nodiscard]] bool is_stretch(const Expr& expr) const {
    if (!expr.type->is(whole_.type->kind)) return false;
    if (expr.is(Expr::Kind::variable)) return !expr.variable.is_global && cut_locals_.contains(expr.variable.index);
    if (expr.is(Expr::Kind::conditional)) {
      return !expr.effects.any() && is_stretch(expr.operands[1]) && is_stretch(expr.operands[2]);
    }
    return (is_plain_slice(expr, Primitive::slice) || expr.is(Primitive::copy)) && is_stretch(expr.operands.front());
  }

  // Whether it may be the very list that a local holds, rather than a copy.
  [[nodiscard]] bool is_named_stretch(const Expr& expr) const {
    return is_stretch(expr) && !expr.is(Expr::Kind::primitive);
  }

  [[nodiscard]] bool cuts_in_place(const Expr& expr) const {
    if (!expr.is_any({Primitive::pop, Primitive::erase_slice})) return false;
    const std::vector<Expr>& parts = expr.operands;
    if (!parts[0].is(Expr::Kind::variable) || !is_stretch(parts[0])) return false;
    if (expr.is(Primitive::pop)) return is_an_end(parts[1], /*follows_locals=*/true);
    return is_plain_slice(expr, Primitive::erase_slice) && (parts[1].is_integer(0) || parts[2].is_integer(kIntMax));
  }

  // Whether the index is certainly 0 or -1.
  [[nodiscard]] bool is_an_end(const Expr& index, bool follows_locals) const {
    const auto is_end = [&](const Expr& one) { return is_an_end(one, follows_locals); };
    if (index.is(Expr::Kind::conditional)) return is_end(index.operands[1]) && is_end(index.operands[2]);
    if (index.is(Primitive::choose_item)) {
      const Expr& options = index.operands.front();
      return options.is_any({Primitive::make_list, Primitive::make_tuple}) &&
             std::ranges::all_of(options.operands, is_end);
    }
    if (!index.is(Expr::Kind::variable)) return index.is_integer(0) || index.is_integer(-1);

    bool always = follows_locals && !index.variable.is_global && index.variable.index >= move_.parameters;
    walk_statements(original_, [&](const Stmt& stmt) {
      if (assigned_by(stmt) != index.variable) return;
      always = always && stmt.as<Assign>() != nullptr && is_an_end(*whole_value(stmt), /*follows_locals=*/false);
    });
    return always;
  }

  Stretch stretch_of(const Expr& expr) {
    if (expr.is(Expr::Kind::variable)) {
      const auto [entry, is_new] = offsets_.try_emplace(expr.variable.index);
      if (is_new) entry->second = {new_offset("first"), new_offset("last")};
      return entry->second;
    }
    if (expr.is(Expr::Kind::conditional)) {
      const Expr condition = rewritten(expr.operands[0]);
      const Stretch one = stretch_of(expr.operands[1]);
      const Stretch other = stretch_of(expr.operands[2]);
      return {either(condition, one.first, other.first), either(condition, one.last, other.last)};
    }

    Stretch outer = stretch_of(expr.operands[0]);
    if (expr.is(Primitive::copy)) return outer;
    Stretch part{offset_of(rewritten(expr.operands[1]), outer), offset_of(rewritten(expr.operands[2]), outer)};
    const bool may_cross = !is_same(part.first, outer.first) && !is_same(part.last, outer.last);
    if (may_cross) part.last = computed(Primitive::maximum, part.first, part.last);
    return part;
  }

  Expr new_offset(std::string_view name) { return build_.read({}, build_.new_local(name, int_type())); }

  // Sizes and items come from the whole. Any other use of a stretch gets a copy of it.
  Expr rewritten(Expr expr) {
    if (is_stretch(expr)) {
      const Stretch stretch = stretch_of(expr);
      return apply(Primitive::slice, expr.span, *expr.type, {whole_, stretch.first, stretch.last, integer({}, 1)});
    }
    if (expr.is_any({Primitive::length, Primitive::element}) && is_stretch(expr.operands[0]) && !expr.effects.any()) {
      const Stretch stretch = stretch_of(expr.operands[0]);
      if (expr.is(Primitive::length)) return computed(Primitive::subtract, stretch.last, stretch.first);
      return item_of(stretch, rewritten(expr.operands[1]), *expr.type);
    }

    for (Expr& operand : expr.operands) {
      if (is_named_stretch(operand) && may_keep_operand(expr)) note_second_name();
      operand = rewritten(std::move(operand));
    }
    return expr;
  }

  [[nodiscard]] Expr item_of(const Stretch& stretch, const Expr& index, const Type& type) const {
    const Expr offset = computed(Primitive::add, by_sign(index, stretch.last, stretch.first), index);
    return apply(Primitive::element, index.span, type, {whole_, offset});
  }

  [[nodiscard]] bool may_keep_operand(const Expr& expr) const {
    if (expr.is_any({Primitive::sorted, Primitive::slice, Primitive::concatenate, Primitive::make_set})) return false;
    return holds_lists(*expr.type) || expr.is(Primitive::collect) || own_effects(program_, expr).changes_lists;
  }

  // A copy would not see what is later cut from the list under its other name.
  void note_second_name() { has_failed_ |= is_cut_in_place_; }

  void statement(Stmt& stmt, std::size_t values) {
    const Expr* value = whole_value(stmt);
    const std::optional<Variable> target = assigned_by(stmt);
    if (value != nullptr && cuts_in_place(*value)) return cut(*value, target);
    if (value != nullptr && target && is_named_stretch(*value)) note_second_name();
    if (value != nullptr && target && is_stretch(build_.read({}, *target))) {
      return assign_offsets(stretch_of(build_.read({}, *target)), stretch_of(*value));
    }

    auto* loop = stmt.as<ForEach>();
    if (auto* exit = stmt.as<Return>()) {
      exit->value = position_of(std::move(*exit->value), values);
    } else if (loop != nullptr && is_stretch(loop->sequence)) {
      const Variable end = stretch_of(loop->sequence).last.variable;
      has_failed_ |= assigns(loop->body, end) || assigns(loop->body, stretch_of(loop->sequence).first.variable);
      loop->sequence = build_.saved(rewritten(loop->sequence), "items");
    } else {
      for_each_expression(stmt, [&](Expr& expr) { expr = rewritten(std::move(expr)); });
    }
    build_.emit(std::move(stmt));
  }

  void assign_offsets(const Stretch& target, Stretch value) {
    if (mentions(value.last, target.first.variable)) value.last = build_.saved(std::move(value.last), "end");
    if (!is_same(value.first, target.first)) build_.assign(target.first.variable, std::move(value.first));
    if (!is_same(value.last, target.last)) build_.assign(target.last.variable, std::move(value.last));
  }

  void cut(const Expr& change, std::optional<Variable> target) {
    const std::vector<Expr>& parts = change.operands;
    const Stretch stretch = stretch_of(parts[0]);
    if (change.is(Primitive::erase_slice)) {
      const bool is_front = parts[1].is_integer(0);
      const Expr offset = offset_of(rewritten(parts[is_front ? 2 : 1]), stretch);
      return build_.assign(is_front ? stretch.first.variable : stretch.last.variable, offset);
    }

    const Expr index = build_.stable(rewritten(parts[1]), "end");
    const Expr one = integer(index.span, 1);
    const Stmt at_front{Assign{stretch.first.variable, computed(Primitive::add, stretch.first, one)}};
    const Stmt at_back{Assign{stretch.last.variable, computed(Primitive::subtract, stretch.last, one)}};
    const Expr item = item_of(stretch, index, *change.type);
    has_failed_ |= target && index.is(*target);
    if (target) build_.assign(*target, item);
    if (index.is(Expr::Kind::integer)) return build_.emit(index.number == 0 ? at_front : at_back);
    build_.emit(conditional_statement(computed(Primitive::equal, index, integer({}, 0)), {at_front}, {at_back}));
  }

  // What is returned, which is a tuple unless the position has one value.
  Expr position_of(Expr position, std::size_t values) {
    if (position.is(Expr::Kind::conditional)) {
      const std::vector<Expr>& parts = position.operands;
      return either(rewritten(parts[0]), position_of(parts[1], values), position_of(parts[2], values));
    }
    if (values == 1 && is_stretch(position)) {
      const Stretch stretch = stretch_of(position);
      return apply(Primitive::make_tuple, position.span, *pair_, {stretch.first, stretch.last});
    }
    if (values == 1 || !position.is(Primitive::make_tuple)) {
      has_failed_ |= !position.is(Expr::Kind::nothing);
      return position;
    }

    for (std::size_t k = 0; k < values; ++k) {
      Expr& value = position.operands[k];
      value = k == index_ ? position_of(std::move(value), 1) : rewritten(std::move(value));
    }
    std::vector<Type*> items = position.type->items;
    items[index_] = pair_;
    position.type = add_tuple_type(program_, std::move(items));
    return position;
  }

  // The parameters are the first locals, so the two offsets change places with the locals that follow those.
  void make_parameters(const Stretch& given) {
    const std::size_t first = given.first.variable.index;
    const std::size_t parameters = move_.parameters;
    rename_locals(move_.body, [&](Variable& local) {
      if (local.index == first || local.index == first + 1) {
        local.index -= first - parameters;
      } else if (local.index >= parameters && local.index < first) {
        local.index += 2;
      }
    });
    const auto at = [&](std::size_t index) { return move_.locals.begin() + static_cast<std::ptrdiff_t>(index); };
    std::rotate(at(parameters), at(first), at(first + 2));
    move_.parameters += 2;
  }

  Program& program_;
  Function& move_;
  const Block original_ = move_.body;
  std::size_t index_;
  Builder build_;
  const Expr whole_;
  Type* pair_ = nullptr;
  std::set<std::size_t> cut_locals_;
  std::map<std::size_t, Stretch> offsets_;  // the two locals that stand for each of those
  bool is_cut_in_place_ = false;
  bool has_failed_ = false;
};

}  // namespace

bool cut_by_offsets(Program& program, Function& move, std::size_t index, std::size_t values,
                    const lang::SourceFile& file) {
  const Type& type = *move.locals[index].type;
  const bool has_plain_items = type.is(TypeKind::string) || (type.is(TypeKind::list) && !holds_lists(type.item()));
  if (!has_plain_items || type.may_be(lang::kNone)) return false;

  Families families;
  add_families(type, families);
  const Changes changes(program);
  const auto may_change_it = [&](const Expr& expr) {
    return own_effects(program, expr).changes_lists && changes.touches(expr, families);
  };
  Function trial = inlined(program, move, file, may_change_it);
  spread_options(trial, type.kind, file);
  if (!Cutter(program, trial, index, file).run(values)) return false;

  // A change that remains may have been meant for a stretch, unless it names another value of the position.
  const auto is_other_value = [&](const Expr& list) {
    return list.is(Expr::Kind::variable) && list.variable.index < values && !assigns(trial.body, list.variable);
  };
  const bool may_be_wrong = has_any(trial.body, [&](const Expr& expr) {
    return may_change_it(expr) && !(functions_run_by(expr).empty() && is_other_value(expr.operands.front()));
  });
  if (may_be_wrong) return false;

  move = std::move(trial);
  return true;
}

}  // namespace whowins::ir
