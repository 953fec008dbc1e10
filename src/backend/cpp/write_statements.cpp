#include <algorithm>
#include <utility>

#include "backend/cpp/function_writer.hpp"
#include "base/text.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::cpp {
namespace {

bool always_returns(const ir::Block& block) {
  if (block.empty()) return false;
  const auto* branch = block.back().as<ir::If>();
  if (branch == nullptr) return block.back().as<ir::Return>() != nullptr;
  return always_returns(branch->otherwise) &&
         std::ranges::all_of(branch->arms, [](const ir::If::Arm& arm) { return always_returns(arm.body); });
}

std::string label_after(ir::Label label) { return concat("after_loop", label); }
std::string label_of_next_pass(ir::Label label) { return concat("next_pass", label); }

}  // namespace

FunctionWriter::FunctionWriter(Unit& unit, std::size_t index)
    : unit_(unit),
      index_(index),
      function_(unit.submitted.program.functions[index]),
      local_names_(function_.locals.size()),
      is_read_(function_.locals.size()),
      gotos_(function_.labels) {
  ir::walk(function_.body, [&](const ir::Expr& expr) {
    if (expr.is(ir::Expr::Kind::variable) && !expr.variable.is_global) is_read_[expr.variable.index] = true;
  });
  find_gotos(function_.body, std::nullopt);
}

void FunctionWriter::find_gotos(const ir::Block& block, std::optional<ir::Label> innermost) {
  for (const ir::Stmt& stmt : block) {
    if (const auto* exit = stmt.as<ir::Break>()) gotos_[exit->label].breaks |= exit->label != innermost;
    if (const auto* exit = stmt.as<ir::Continue>()) gotos_[exit->label].continues |= exit->label != innermost;
    const ir::Loop* loop = ir::as_loop(stmt);
    for_each_block(stmt, [&](const ir::Block& inner) { find_gotos(inner, loop != nullptr ? loop->label : innermost); });
  }
}

std::string FunctionWriter::signature() {
  std::vector<std::string> parameters;
  for (std::size_t k = 0; k < function_.parameters; ++k) {
    const Passing passing = unit_.representation.passing(function_, k);
    local_names_[k] = unit_.names.for_variable(function_.locals[k].name);
    const bool is_only_assigned = !is_read_[k] && ir::assigns(function_.body, {k});
    parameters.push_back(concat(
        is_only_assigned ? "[[maybe_unused]] " : "", passing == Passing::by_constant_reference ? "const " : "",
        unit_.variable_type(*function_.locals[k].type), passing == Passing::by_value ? " " : "& ", local_names_[k]));
  }

  const bool lists_moves = unit_.submitted.search && index_ == unit_.submitted.search->move();
  if (lists_moves) {
    visit_ = unit_.names.for_variable("visit");
    parameters.push_back("Visit " + visit_);
  }
  return concat(lists_moves ? "template <class Visit>\n[[gnu::always_inline]] inline " : "",
                unit_.variable_type(*function_.result), ' ', unit_.function_names[index_], '(',
                joined(parameters, ", "), ')');
}

std::string FunctionWriter::definition(std::span<const ir::Stmt* const> statements) {
  const Names::Scope parameters(unit_.names);
  braced(signature(), [&] {
    if (function_.is_generator) return generator_body();
    for (const ir::Stmt* stmt : statements) {
      const bool is_last_bare_return = stmt == &function_.body.back() && stmt->as<ir::Return>() != nullptr &&
                                       function_.result->is(ir::TypeKind::none);
      if (!is_last_bare_return) statement(*stmt);
    }
    // Valid input never gets here, but the compiler cannot know that.
    if (!function_.result->is(ir::TypeKind::none) && !always_returns(function_.body)) line("std::abort();");
  });
  return std::move(text_);
}

std::string FunctionWriter::definition() {
  std::vector<const ir::Stmt*> statements;
  statements.reserve(function_.body.size());
  for (const ir::Stmt& stmt : function_.body) statements.push_back(&stmt);
  return definition(statements);
}

// The generator is a lambda that holds all the locals. A `switch` leads to where it left off.
void FunctionWriter::generator_body() {
  for (std::size_t local = function_.parameters; local < function_.locals.size(); ++local) {
    if (is_read_[local] || ir::assigns(function_.body, {local})) line(declaration({local}) + "{};");
  }

  const std::string item_type = unit_.type(function_.result->item());
  const std::string place = unit_.names.for_variable("place");
  yielded_ = unit_.names.for_variable("yielded");
  line(concat("return ", unit_.helpers.use("make_generator"), '<', item_type, ">([=](int ", place, ", ", item_type,
              "& ", yielded_, ") mutable {"));
  ++indent_;
  braced(concat("switch (", place, ')'), [&] {
    line("case 0:;");
    block(function_.body);
  });
  line("return -1;");
  --indent_;
  line("});");
}

void FunctionWriter::line(std::string_view text) { text_ += concat(std::string(2 * indent_, ' '), text, '\n'); }

void FunctionWriter::braced(std::string_view head, Callback<void()> body) {
  line(concat(head, head.empty() ? "{" : " {"));
  ++indent_;
  const Names::Scope scope(unit_.names);
  body();
  --indent_;
  line("}");
}

void FunctionWriter::block(const ir::Block& statements) {
  for (const ir::Stmt& stmt : statements) statement(stmt);
}

// A body of one short statement shares the line of its head.
void FunctionWriter::headed(std::string_view head, const ir::Block& body) {
  constexpr std::size_t kLongestLine = 100;
  const std::optional<std::string> only = body.size() == 1 ? as_one_line(body.front()) : std::nullopt;
  if (only && 2 * indent_ + head.size() + only->size() < kLongestLine) return line(concat(head, ' ', *only));
  braced(head, [&] { block(body); });
}

// Nothing for a statement that declares a name or has a block.
std::optional<std::string> FunctionWriter::as_one_line(const ir::Stmt& stmt) {
  if (const auto* assign = stmt.as<ir::Assign>(); assign != nullptr && !assign->declares) {
    const std::string target = variable(assign->target).text;
    if (unit_.representation.moves(*assign)) return concat(target, " = std::move(", value(assign->value).text, ");");
    return assignment(target, {.kind = ir::Expr::Kind::variable, .variable = assign->target}, assign->value);
  }
  if (const auto* evaluate = stmt.as<ir::Evaluate>()) {
    if (evaluate->value.is_any({ir::Primitive::undo_item, ir::Primitive::undo_all})) return std::nullopt;
    return evaluation(evaluate->value);
  }
  if (const auto* exit = stmt.as<ir::Break>()) {
    return exit->label == innermost_loop_ ? "break;" : concat("goto ", label_after(exit->label), ';');
  }
  if (const auto* exit = stmt.as<ir::Continue>()) {
    return exit->label == innermost_loop_ ? "continue;" : concat("goto ", label_of_next_pass(exit->label), ';');
  }
  if (const auto* exit = stmt.as<ir::Return>()) {
    if (function_.is_generator) return "return -1;";
    return exit->value ? concat("return ", initialiser(*exit->value), ';') : "return;";
  }
  return std::nullopt;
}

std::string FunctionWriter::declaration(ir::Variable local, bool is_reference) {
  const std::string type = unit_.variable_type(*function_.locals[local.index].type);
  local_names_[local.index] = unit_.names.for_variable(function_.locals[local.index].name);
  return concat(is_read_[local.index] ? "" : "[[maybe_unused]] ", is_reference ? concat("const ", type, '&') : type,
                ' ', local_names_[local.index]);
}

// The type has been named already, so a list or tuple needs only its braces.
std::string FunctionWriter::initialiser(const ir::Expr& value) {
  const bool is_display = value.is(ir::Primitive::make_list) || value.is(ir::Primitive::make_tuple);
  if (is_display || value.is(ir::Expr::Kind::nothing)) return concat('{', arguments(value.operands), '}');
  return this->value(value).text;
}

// `old_value` is how the value would read the place, for the sake of `+=` and its kin.
std::string FunctionWriter::assignment(const std::string& place, const ir::Expr& old_value, const ir::Expr& value) {
  const std::optional<Infix> infix = own_operator(value);
  if (infix && !value.type->is_bool() && is_same(value.operands.front(), old_value)) {
    return concat(place, ' ', infix->spelling, "= ", this->value(value.operands.back()).text, ';');
  }
  return concat(place, " = ", this->value(value).text, ';');
}

std::string FunctionWriter::evaluation(const ir::Expr& expr) {
  if (expr.is(ir::Primitive::set_element)) {
    ir::Expr place{.kind = ir::Expr::Kind::primitive, .primitive = ir::Primitive::element};
    place.operands = {expr.operands[0], expr.operands[1]};
    return assignment(element(place).text, place, expr.operands[2]);
  }

  if (expr.is(ir::Primitive::store_cell)) {
    const ir::Expr place{
        .kind = ir::Expr::Kind::primitive, .primitive = ir::Primitive::load_cell, .operands = {expr.operands[0]}};
    return assignment('*' + value(expr.operands[0]).text, place, expr.operands[1]);
  }

  const bool acts_itself = expr.is(ir::Expr::Kind::call) ||
                           expr.is_any({ir::Primitive::collect, ir::Primitive::call_value}) ||
                           (expr.is(ir::Expr::Kind::primitive) && ir::effects_of(expr.primitive).any());
  const Code code = value(expr);
  return acts_itself ? code.text + ';' : concat("(void)", code.at(Precedence::atom), ';');
}

void FunctionWriter::statement(const ir::Stmt& stmt) {
  if (const std::optional<std::string> simple = as_one_line(stmt)) return line(*simple);

  if (const auto* assign = stmt.as<ir::Assign>()) {
    const bool moves = unit_.representation.moves(*assign);
    const std::string first = moves ? concat("std::move(", value(assign->value).text, ')') : initialiser(assign->value);
    const bool is_empty_list = assign->value.is(ir::Primitive::make_list) && assign->value.operands.empty();
    line(concat(declaration(assign->target), is_empty_list ? "" : " = " + first, ';'));
  } else if (const auto* evaluate = stmt.as<ir::Evaluate>()) {
    undo(evaluate->value);
  } else if (const auto* declare = stmt.as<ir::Declare>()) {
    line(declaration(declare->local) + "{};");
  } else if (const auto* yield = stmt.as<ir::Yield>()) {
    line(concat(yielded_, " = ", value(yield->value).text, ';'));
    line(concat("return ", ++yields_, ';'));
    line(concat("case ", yields_, ":;"));
  } else if (const auto* arms = stmt.as<ir::If>()) {
    branch(*arms);
  } else if (const auto* labelled = stmt.as<ir::Labelled>()) {
    braced("", [&] { block(labelled->body); });
    if (gotos_[labelled->label].breaks) line(label_after(labelled->label) + ":;");
  } else {
    const Names::Scope variables_of_loop(unit_.names);
    if (const auto* loop = stmt.as<ir::While>()) while_loop(*loop);
    if (const auto* loop = stmt.as<ir::ForRange>()) range_loop(*loop);
    if (const auto* loop = stmt.as<ir::ForEach>()) item_loop(*loop);
  }
  static_assert(std::variant_size_v<decltype(stmt.node)> == 12, "write the new kind of statement here");
}

void FunctionWriter::branch(const ir::If& branch) {
  const auto test = [&](const ir::If::Arm& arm) { return concat("if (", value(arm.condition).text, ')'); };
  if (branch.arms.size() == 1 && branch.otherwise.empty())
    return headed(test(branch.arms.front()), branch.arms.front().body);

  const auto write_arm = [&](const std::string& head, const ir::Block& body) {
    line(head + " {");
    ++indent_;
    const Names::Scope scope(unit_.names);
    block(body);
    --indent_;
  };
  for (const ir::If::Arm& arm : branch.arms) {
    write_arm(concat(&arm == branch.arms.data() ? "" : "} else ", test(arm)), arm.body);
  }
  if (!branch.otherwise.empty()) write_arm("} else", branch.otherwise);
  line("}");
}

void FunctionWriter::while_loop(const ir::While& loop) {
  if (loop.condition.is(ir::Primitive::next_way)) return replay_loop(loop);
  if (!loop.counter) return loop_body(concat("while (", value(loop.condition).text, ')'), loop);

  const std::string start = function_.is_generator ? variable(*loop.counter).text : declaration(*loop.counter);
  loop_body(concat("for (", start, " = 0; ", value(loop.condition).text, "; ++", variable(*loop.counter).text, ')'),
            loop);
}

void FunctionWriter::range_loop(const ir::ForRange& loop) {
  const bool counts_itself = loop.declares && !ir::assigns(loop.body, loop.variable);
  const std::string name = unit_.names.for_variable(counts_itself ? function_.locals[loop.variable.index].name : "k");
  if (counts_itself) local_names_[loop.variable.index] = name;
  const std::string first_line = counts_itself ? "" : start_of_pass(loop, name);
  const std::string start = value(loop.start).text;

  const bool rises = loop.step.is_integer(1);
  if (!rises && !loop.step.is_integer(-1)) {
    const Code numbers = applied("Range", concat(start, ", ", value(loop.stop).text, ", ", value(loop.step).text));
    const bool is_unused = counts_itself && !is_read_[loop.variable.index];
    return loop_body(concat("for (", is_unused ? "[[maybe_unused]] Int " : "Int ", name, " : ", numbers.text, ')'),
                     loop, first_line);
  }

  std::string declarations = concat("Int ", name, " = ", start);
  std::string stop = arithmetic(value(loop.stop)).at(Precedence::shift);
  if (!is_invariant(loop.stop, loop)) {
    stop = unit_.names.for_variable("end");
    declarations += concat(", ", stop, " = ", value(loop.stop).text);
  }
  loop_body(concat("for (", declarations, "; ", name, rises ? " < " : " > ", stop, rises ? "; ++" : "; --", name, ')'),
            loop, first_line);
}

// Whether the loop can test against the expression itself, because that is cheap and keeps its value.
bool FunctionWriter::is_invariant(const ir::Expr& expr, const ir::For& loop) const {
  if (expr.is(ir::Expr::Kind::variable)) return !expr.is(loop.variable) && !ir::assigns(loop.body, expr.variable);
  if (expr.is(ir::Primitive::length)) {
    return is_invariant(expr.operands.front(), loop) && leaves_alone(loop.body, *expr.operands.front().type);
  }
  const bool is_arithmetic = expr.is(ir::Expr::Kind::integer) || (own_operator(expr) && !expr.type->is_sequence());
  return is_arithmetic &&
         std::ranges::all_of(expr.operands, [&](const ir::Expr& operand) { return is_invariant(operand, loop); });
}

void FunctionWriter::item_loop(const ir::ForEach& loop) {
  const std::string sequence = value(loop.sequence).text;
  if (!leaves_alone(loop.body, *loop.sequence.type)) {
    // The body may move the items of the list, or add more.
    const std::string index = unit_.names.for_variable("k");
    const std::string head =
        concat("for (Int ", index, " = 0; ", index, " < ", applied("len", sequence).text, "; ++", index, ')');
    return loop_body(head, loop, start_of_pass(loop, concat(sequence, '[', index, ']')));
  }

  if (!loop.declares) {
    const std::string item = unit_.names.for_variable("item");
    return loop_body(concat("for (const auto& ", item, " : ", sequence, ')'), loop, start_of_pass(loop, item));
  }
  const bool is_reference = function_.locals[loop.variable.index].type->is_sequence() && can_refer_to_items(loop);
  loop_body(concat("for (", declaration(loop.variable, is_reference), " : ", sequence, ')'), loop);
}

// The statement that gives the loop's variable its item, where the head of the loop cannot.
std::string FunctionWriter::start_of_pass(const ir::For& loop, const std::string& item) {
  return concat(loop.declares ? declaration(loop.variable) : variable(loop.variable).text, " = ", item, ';');
}

void FunctionWriter::loop_body(std::string_view head, const ir::Loop& loop, const std::string& first_line,
                               bool needs_braces) {
  const std::optional<ir::Label> outer = std::exchange(innermost_loop_, loop.label);
  const Gotos gotos = gotos_[loop.label];
  if (first_line.empty() && !gotos.continues && !needs_braces) {
    headed(head, loop.body);
  } else {
    braced(head, [&] {
      if (!first_line.empty()) line(first_line);
      if (!gotos.continues) return block(loop.body);
      // The braces keep the `goto` from passing a declaration.
      braced("", [&] { block(loop.body); });
      line(label_of_next_pass(loop.label) + ":;");
    });
  }

  innermost_loop_ = outer;
  if (gotos.breaks) line(label_after(loop.label) + ":;");
}

}  // namespace whowins::cpp
