#include "lang/syntax/templates.hpp"

#include "base/text.hpp"
#include "lang/syntax/parser.hpp"

namespace whowins::lang {
namespace {

void hide_if_marked(std::string& name) {
  if (name.ends_with('_')) name = hidden_name(std::string_view(name).substr(0, name.size() - 1));
}

void fill_in(Expr& expr, const std::vector<Expr>& parts) {
  for (Expr& arg : expr.args) fill_in(arg, parts);
  if (!expr.is(ExprKind::name) && !expr.is(ExprKind::named_call)) return;

  const bool is_placeholder = expr.text.size() == 2 && expr.text[0] == '_' && is_digit(expr.text[1]);
  if (!is_placeholder) {
    hide_if_marked(expr.text);
    expr.is_library = expr.is(ExprKind::named_call);
    return;
  }

  Expr part = parts.at(static_cast<std::size_t>(expr.text[1] - '0'));
  if (expr.is(ExprKind::named_call)) part = call_of(std::move(part), expr.span, std::move(expr.args));
  expr.become(std::move(part));
}

void fill_in(Function& function, Span span, const std::vector<Expr>& parts) {
  move_to(function, span);
  for (Parameter& parameter : function.signature) hide_if_marked(parameter.name);
  walk_statements(function.body, [&](Stmt& stmt) {
    for (Expr& expr : stmt.exprs) fill_in(expr, parts);
  });
}

}  // namespace

void move_to(Function& function, Span span) {
  function.span = span;
  for (Parameter& parameter : function.signature) parameter.span = span;
  for (Expr& parameter : function.parameters) parameter.span = span;
  walk_statements(function.body, [&](Stmt& stmt) { stmt.span = span; });
  walk(function.body, [&](Expr& expr) { expr.span = span; });
}

Block expand_block(Module& module, Span span, std::string_view text, const std::vector<Expr>& parts) {
  const std::size_t first_new = module.functions.size();
  Function holder;
  ErrorList errors;
  parse(SourceFile("<template>", text), module, holder, errors);
  errors.throw_if_any();

  fill_in(holder, span, parts);
  for (std::size_t k = first_new; k < module.functions.size(); ++k) fill_in(module.functions[k], span, parts);
  return std::move(holder.body);
}

Expr expand(Module& module, Span span, std::string_view text, const std::vector<Expr>& parts) {
  // A string that stood alone would be taken for a docstring.
  return std::move(expand_block(module, span, concat("value = ", text), parts).front().value());
}

}  // namespace whowins::lang
