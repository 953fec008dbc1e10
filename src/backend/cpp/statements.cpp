#include <algorithm>
#include <utility>

#include "backend/cpp/translator.hpp"
#include "lang/check/names.hpp"

namespace whowins::emit {
namespace {

void walk_statement(const Stmt& stmt, const auto& visit) {
  for (const Expr& expr : stmt.exprs) walk(expr, visit);
  for (const Block& inner : stmt.blocks) walk(inner, visit);
}

// Whether a variable can be declared where these statements first assign to it, because it occurs nowhere else.
bool is_confined(const Facts& facts, std::size_t group, std::span<const Stmt> statements) {
  int found = 0;
  const auto count = [&](const Expr& expr) { found += expr.is(ExprKind::local) && facts.group[expr.index] == group; };
  for (std::size_t k = 0; k < statements.size(); ++k) {
    const Stmt& stmt = statements[k];
    walk_statement(stmt, count);
    if (found == 0) continue;
    const int inside = std::exchange(found, 0);
    if (stmt.kind == StmtKind::assign || stmt.kind == StmtKind::for_loop) {
      for (const Expr& target : targets_of(stmt)) lang::for_each_assigned(target, count);
    }
    if (found > 0 && stmt.kind == StmtKind::for_loop) {
      walk(stmt.blocks[0], count);
    } else if (found > 0) {
      for (const Stmt& later : statements.subspan(k + 1)) walk_statement(later, count);
    } else {
      return inside == facts.occurrences[group] &&
             std::ranges::any_of(stmt.blocks, [&](const Block& inner) { return is_confined(facts, group, inner); });
    }
    return found == facts.occurrences[group];
  }
  return false;
}

}  // namespace

void Translator::block(const Block& statements) {
  const bool is_outermost = depth_ == 0;
  ++depth_;
  for (std::size_t k = 0; k < statements.size(); ++k) {
    if (is_outermost) declare_ahead(std::span(statements).subspan(k));
    statement(statements[k]);
  }
  --depth_;
}

// Declares the variables of the next statement that outlive the block in which it assigns them.
void Translator::declare_ahead(std::span<const Stmt> rest) {
  const auto declare = [&](const Stmt& stmt) {
    for (const Expr& target : targets_of(stmt)) {
      lang::for_each_assigned(target, [&](const Expr& name) {
        if (is_declared(name) || is_confined(facts_, facts_.group[name.index], rest)) return;
        line(declaration(name), name.type != nullptr && name.type->is(TypeKind::number) ? " = 0;" : ";");
      });
    }
  };
  declare(rest[0]);
  for (const Block& inner : rest[0].blocks) walk_statements(inner, declare);
}

void Translator::statement(const Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::expression: return discard(stmt.exprs[0]);
    case StmtKind::assign: return assignment(stmt);
    case StmtKind::augment: return augment(stmt);
    case StmtKind::remove:
      for (const Expr& target : stmt.exprs) {
        if (target.is(ExprKind::local)) continue;
        if (unit_.sharing.effects(target).any) {
          for (const Expr& arg : target.args) pin(arg, true);
        }
        target.is(ExprKind::index) ? line("pop_from(", arguments(target.args), ");")
                                   : line("erase_slice(", slice_arguments(target), ");");
      }
      return;
    case StmtKind::branch: return branch(stmt);
    case StmtKind::while_loop:
    case StmtKind::for_loop: return loop(stmt);
    case StmtKind::break_loop:
      loops_.back().is_left = true;
      return loops_.back().exit.empty() ? line("break;") : line("goto ", loops_.back().exit, ';');
    case StmtKind::continue_loop: return line("continue;");
    case StmtKind::return_value:
      if (!stmt.exprs.empty()) return return_value(stmt.exprs[0]);
      return line(function_.returns_values ? "std::abort();" : "return;");
    case StmtKind::global: return;
  }
}

// Evaluates it for its effects alone. A judge's input is valid, so `require` has none.
void Translator::discard(const Expr& expr) {
  if (!unit_.sharing.effects(expr).any) return;
  if (expr.is(Builtin::require)) return discard(expr.args[0]);
  const bool is_plain_call = expr.is(ExprKind::call) || expr.is(Builtin::pop) || expr.is(Builtin::read) ||
                             expr.is(Builtin::stop) || expr.type->is(TypeKind::none);
  is_plain_call ? line(value(expr).text, ';') : line("(void)", value(expr).at(Level::atom), ';');
}

void Translator::assignment(const Stmt& stmt) {
  const Expr& source = stmt.exprs[0];
  const Expr& first = stmt.exprs[1];
  const bool is_single = stmt.exprs.size() == 2;
  if (is_single && !is_declared(first) && source.is(Builtin::read) &&
      !read_variables_.contains(facts_.group[first.index]) && facts_.occurrences[facts_.group[first.index]] == 1) {
    return discard(source);
  }
  Item item{.type = source.type};
  if (is_single && source.is(ExprKind::tuple) && is_unpacking(first)) {
    const bool are_new = std::ranges::none_of(first.args, [&](const Expr& part) { return is_declared(part); });
    for (std::size_t k = 0; k < source.args.size(); ++k) {
      const Expr& part = source.args[k];
      Item next{value(part), part.type};
      if (are_new) {
        assign(first.args[k], next);
        continue;
      }
      if (part.kind > ExprKind::string) next.code = {temporary(unit_.type(*part.type), "next", next.code.text)};
      item.parts.push_back(next);
    }
    if (are_new || source.args.empty()) return;
  } else {
    item.code = value(source);
    // A declaration has already named the type.
    const std::string type = unit_.type(*source.type);
    if (is_single && !is_declared(first) && source.is(ExprKind::list) && item.code.text.starts_with(type))
      item.code.text.erase(0, type.size());
    const bool is_used_once = is_single && !is_unpacking(first) && !unit_.sharing.effects(first).any &&
                              !(first.is(ExprKind::slice) && unit_.sharing.effects(source).any);
    if (!is_used_once && source.kind > ExprKind::string)
      item.code = {temporary(unit_.type(*source.type), "value", item.code.text)};
  }
  for (const Expr& target : targets_of(stmt)) assign(target, item);
}

void Translator::assign(const Expr& target, const Item& item) {
  if (is_unpacking(target)) {
    for (std::size_t k = 0; k < target.args.size(); ++k) {
      if (!item.parts.empty()) {
        assign(target.args[k], item.parts[k]);
      } else if (item.type->is(TypeKind::tuple)) {
        assign(target.args[k], {{concat("get<", k, ">(", item.code.text, ')')}, &item.type->item(k)});
      } else {
        const std::string part = concat(item.code.at(Level::atom), '[', k, ']');
        assign(target.args[k],
               {{item.type->is(TypeKind::string) ? concat("string(1, ", part, ')') : part}, &item_type(*item.type)});
      }
    }
    return;
  }
  const Code source = built(item);
  if (target.is(ExprKind::local)) {
    return line(is_declared(target) ? variables_[facts_.group[target.index]] : declaration(target), " = ", source.text,
                ';');
  }
  if (target.is(ExprKind::global)) return line(value(target).text, " = ", source.text, ';');
  if (unit_.sharing.effects(target).any) {
    for (const Expr& arg : target.args) pin(arg, true);
  }
  if (target.is(ExprKind::index)) return line(element(target).text, " = ", source.text, ';');
  line("assign_slice(", as_list(source, *item.type).text, ", ", slice_arguments(target), ");");
}

void Translator::augment(const Stmt& stmt) {
  const Expr& operation = stmt.exprs[0];
  const Expr& left = operation.args[0];
  const Expr& target = is_variable(left) ? stmt.exprs[1] : left;
  const Effects effects = unit_.sharing.effects(operation);
  if (effects.any) {
    for (const Expr& arg : left.args) pin(arg, !effects.on_lists);
  }
  if (left.is(ExprKind::slice)) {
    const std::string part = temporary(unit_.type(*left.type), "part", slice(left).text);
    change_list(operation, part);
    return assign(target, {{part}, left.type});
  }
  if (left.type->is(TypeKind::list)) {
    if (effects.on_lists && unit_.sharing.is_shared(*left.type)) pin(left, false);
    return change_list(operation, value(left).text);
  }
  if (effects.on_lists) pin(left, false);
  const Code old = value(left);
  const Code result = value(operation);
  // Where the operation is one of C++'s own, it has a short form.
  const std::string start = concat(old.text, ' ', spelling(operation.op), ' ');
  const bool is_same = !left.is(ExprKind::local) || facts_.group[left.index] == facts_.group[target.index];
  if (is_same && !pinned_.contains(&left) && result.text.starts_with(start) &&
      (is_variable(left) || !left.type->is(TypeKind::tuple))) {
    return line(old.text, ' ', spelling(operation.op), "= ", value(operation.args[1]).text, ';');
  }
  assign(target, {result, operation.type});
}

void Translator::change_list(const Expr& operation, const std::string& list) {
  const Expr& right = operation.args[1];
  if (operation.op != Operator::add)
    return line("assign_slice(repeated(", list, ", ", value(right).text, "), ", list, ", 0);");
  if (!right.is_lazy()) return line("extend(", list, ", ", items(right).text, ");");
  for_each(right, [&](const Item& item) { line(list, ".push_back(", built(item).text, ");"); });
}

void Translator::branch(const Stmt& stmt) {
  if (stmt.blocks.size() == 1)
    return braced(concat("if (", truth(stmt.exprs[0]).text, ')'), [&] { block(stmt.blocks[0]); });
  for (std::size_t k = 0; k < stmt.blocks.size(); ++k) {
    line(k == 0 ? "" : "} else ", k < stmt.exprs.size() ? concat("if (", truth(stmt.exprs[k]).text, ") {") : "{");
    scoped([&] { block(stmt.blocks[k]); });
  }
  line('}');
}

void Translator::loop(const Stmt& stmt) {
  const bool is_for = stmt.kind == StmtKind::for_loop;
  bool needs_label = stmt.blocks.size() > 1;
  walk(stmt.exprs[0], [&](const Expr& part) { needs_label |= is_for && part.is(ExprKind::generator); });
  loops_.push_back({needs_label ? concat("after_loop", ++labels_) : ""});
  const auto body = [&] { block(stmt.blocks[0]); };
  is_for ? for_each(stmt.exprs[1], stmt.exprs[0], body)
         : braced(concat("while (", truth(stmt.exprs[0]).text, ')'), body);
  const Loop ended = loops_.back();
  loops_.pop_back();
  if (stmt.blocks.size() > 1) braced("", [&] { block(stmt.blocks[1]); });
  if (needs_label && ended.is_left) line(ended.exit, ":;");
}

void Translator::return_value(const Expr& expr) {
  Code result = value(expr);
  if (function_.returns_text) {
    const bool has_parts = expr.type->is(TypeKind::list) || expr.type->is(TypeKind::tuple);
    result = has_parts ? parts_text(result, *expr.type, " ", false) : text_of(result, *expr.type, false);
  } else if (expr.is(ExprKind::tuple) && result.text.starts_with("tuple<")) {
    result.text.erase(0, result.text.find('{'));
  }
  line("return ", result.text, ';');
}

}  // namespace whowins::emit
