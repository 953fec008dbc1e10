#include "lang/ir/offers.hpp"

#include <algorithm>
#include <utility>

#include "lang/ir/builder.hpp"
#include "lang/ir/edit.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::ir {
namespace {

Expr int_operation(Primitive primitive, Span span, std::vector<Expr> operands = {}) {
  return apply(primitive, span, int_type(), std::move(operands));
}

// What a payoff for Alice is worth to the mover.
Expr worth_to_mover(Expr payoff) {
  const Span span = payoff.span;
  if (payoff.is(Primitive::turn)) return integer(span, 1);
  if (payoff.is(Primitive::negate) && payoff.operands.front().is(Primitive::turn)) return integer(span, -1);
  return int_operation(Primitive::multiply, span, operands(std::move(payoff), int_operation(Primitive::turn, span)));
}

class Offerer {
 public:
  Offerer(Program& program, Function& move, const lang::SourceFile& file)
      : move_(move), build_(move, file), no_options_(*add_tuple_type(program, {})) {
    // Locals are quicker and plainer, but a helper could not reach them.
    if (delegates_play(program, move)) {
      points_ = int_operation(Primitive::points_scored, {});
      next_ = int_operation(Primitive::next_mover, {});
      return;
    }
    if (uses(Primitive::score)) points_ = build_.read({}, build_.new_local("points", int_type()));
    if (uses(Primitive::set_turn)) next_ = build_.read({}, build_.new_local("next", int_type()));
  }

  void run() {
    replace_statements(move_.body, [&](Stmt stmt) { return replacement(std::move(stmt)); });
    initialise(points_, integer({}, 0));
    initialise(next_, int_operation(Primitive::negate, {}, operands(int_operation(Primitive::turn, {}))));
    move_.result = &none_type();
  }

 private:
  [[nodiscard]] bool uses(Primitive primitive) const {
    return has_any(move_.body, [&](const Expr& expr) { return expr.is(primitive); });
  }

  Block replacement(Stmt stmt) {
    if (auto* exit = stmt.as<Return>()) return offer(std::move(*exit->value), points_, next_);

    Expr* value = whole_value(stmt);
    if (evaluates(stmt, Primitive::finish)) {
      const Span span = value->span;
      Expr worth = worth_to_mover(std::move(value->operands.front()));
      if (!points_.is_integer(0)) worth = int_operation(Primitive::add, span, operands(points_, std::move(worth)));
      return offer(nothing(span, int_type()), std::move(worth), integer(span, 0));
    }
    if (evaluates(stmt, Primitive::score) && points_.is(Expr::Kind::variable)) {
      return {{Assign{points_.variable, int_operation(Primitive::add, value->span, {points_, value->operands[0]})}}};
    }
    if (evaluates(stmt, Primitive::set_turn) && next_.is(Expr::Kind::variable)) {
      return {{Assign{next_.variable, std::move(value->operands.front())}}};
    }
    return {std::move(stmt)};
  }

  [[nodiscard]] Block offer(Expr position, Expr points, Expr next) const {
    const Span span = position.span;
    Expr options = apply(Primitive::make_tuple, span, no_options_, {});
    Expr stops = apply(Primitive::offer, span, bool_type(),
                       operands(std::move(position), std::move(points), std::move(next), std::move(options)));
    return {conditional_statement(std::move(stops), {{Return{span}}}), rejection(span)};
  }

  // The later this stands, the fewer choices follow it, each of which needs its own copy of the local.
  void initialise(const Expr& local, Expr value) {
    if (!local.is(Expr::Kind::variable)) return;
    const auto first_use = std::ranges::find_if(move_.body, [&](const Stmt& stmt) {
      return assigns({stmt}, local.variable) ||
             has_any(stmt, [&](const Expr& expr) { return expr.is(local.variable); });
    });

    // There is no need to start from 0 if the first use adds to that.
    auto* assign = first_use == move_.body.end() ? nullptr : first_use->as<Assign>();
    if (assign != nullptr && assign->target == local.variable && value.is_integer(0)) {
      assign->value = Expr(std::move(assign->value.operands.back()));
      return;
    }
    move_.body.insert(first_use, {Assign{local.variable, std::move(value)}});
  }

  Function& move_;
  Builder build_;
  const Type& no_options_;
  Expr points_ = integer({}, 0);
  Expr next_ = nothing({}, int_type());
};

}  // namespace

void offer_moves(Program& program, Function& move, const lang::SourceFile& file) { Offerer(program, move, file).run(); }

void ignore_play(Function& answer) {
  replace_statements(answer.body, [](Stmt stmt) -> Block {
    if (evaluates(stmt, Primitive::finish)) return {rejection(whole_value(stmt)->span)};
    if (!evaluates(stmt, Primitive::score) && !evaluates(stmt, Primitive::set_turn)) return {std::move(stmt)};
    return {{Evaluate{std::move(whole_value(stmt)->operands.front())}}};
  });
}

bool delegates_play(const Program& program, const Function& function) {
  return has_any(function.body, [&](const Expr& expr) {
    return !functions_run_by(expr).empty() && own_effects(program, expr).changes_game;
  });
}

}  // namespace whowins::ir
