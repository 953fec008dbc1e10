#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "lang/syntax/operators.hpp"
#include "lang/syntax/parser.hpp"

namespace whowins::lang {
namespace {

class StatementParser : ExpressionParser {
 public:
  explicit StatementParser(const SourceFile& source) : ExpressionParser(source, tokenize(source)) {}

  Module module() {
    Module result;
    Block& constants = result.constants.body;
    if (at(TokenKind::string)) {
      statement(constants);
      if (constants.front().value().is(ExprKind::string)) result.docstring = constants.front().value().text;
    }

    while (!at(TokenKind::end)) {
      if (at("def")) {
        result.functions.push_back(function(constants));
      } else {
        statement(constants);
      }
    }
    drop_docstrings(constants);
    return result;
  }

 private:
  static void drop_docstrings(Block& block) {
    std::erase_if(block,
                  [](const Stmt& s) { return s.kind == StmtKind::expression && s.value().is(ExprKind::string); });
  }

  // Python computes a default once, where the function is defined, so it becomes a constant of its own.
  Expr default_value(const std::string& constant_name, Block& constants) {
    Expr value = expression();
    const bool is_plain_literal =
        value.args.empty() && !value.is(ExprKind::name) && !value.is(ExprKind::list) && !value.is(ExprKind::named_call);
    if (is_plain_literal) return value;

    Expr constant = node(ExprKind::name, value.span);
    constant.text = constant_name;
    constants.push_back({StmtKind::assign, constant.span, operands(std::move(value), constant)});
    return constant;
  }

  Function function(Block& constants) {
    expect("def");
    const Expr title = name();
    Function result{.name = title.text, .span = title.span};

    expect("(");
    while (!at(")")) {
      if (at("*") || at("**")) throw unsupported("*args and **kwargs are", "name each parameter, or pass a list");
      Expr& parameter = result.parameters.emplace_back(name());
      if (accept(":")) skip_annotation();
      if (accept("=")) parameter.args.push_back(default_value(concat(title.text, "__", parameter.text), constants));
      if (!accept(",")) break;
    }
    expect(")", "or ','");
    if (accept("->")) skip_annotation();

    is_in_function_ = true;
    result.body = block("def");
    is_in_function_ = false;
    drop_docstrings(result.body);
    return result;
  }

  // Types are inferred, so an annotation may be anything with balanced brackets.
  void skip_annotation() {
    for (int depth = 0; !at(TokenKind::newline) && !at(TokenKind::end); take()) {
      if (depth == 0 && (at(",") || at(")") || at("=") || at(":") || at(";"))) return;
      if (at("(") || at("[")) ++depth;
      if (at(")") || at("]")) --depth;
    }
  }

  Block block(std::string_view opener) {
    expect(":", concat("at the end of this '", opener, '\''));
    Block body;
    if (!at(TokenKind::newline)) {
      simple_statements(body);
      return body;
    }

    take();
    if (!at(TokenKind::indent)) throw unexpected(concat("an indented block after '", opener, '\''));
    take();
    while (!at(TokenKind::dedent)) statement(body);
    take();
    return body;
  }

  void statement(Block& into) {
    if (at("def")) throw unsupported("nested functions are", "define it at the top level, and pass what it needs");
    if (at("if")) {
      into.push_back(branch());
    } else if (at("while") || at("for")) {
      into.push_back(loop());
    } else {
      simple_statements(into);
    }
  }

  Stmt branch() {
    Stmt result{.kind = StmtKind::branch, .span = peek().span};
    do {
      const std::string_view keyword = take().text;
      result.exprs.push_back(expression());
      result.blocks.push_back(block(keyword));
    } while (at("elif"));

    if (!accept("else")) return result;
    if (at("if")) throw file().error(peek().span, "expected ':' after 'else'", "write 'elif' for 'else if'");
    result.blocks.push_back(block("else"));
    return result;
  }

  Stmt loop() {
    const Token& keyword = take();
    Stmt result{.kind = keyword.text == "for" ? StmtKind::for_loop : StmtKind::while_loop, .span = keyword.span};
    if (result.kind == StmtKind::for_loop) {
      Expr target = targets();
      expect("in");
      result.exprs = operands(expressions(), std::move(target));
    } else {
      result.exprs.push_back(expression());
    }

    // A `break` in the `else` belongs to the loop around this one.
    ++open_loops_;
    result.blocks.push_back(block(keyword.text));
    --open_loops_;
    if (accept("else")) result.blocks.push_back(block("else"));
    return result;
  }

  // Takes the rest of a line, whose statements are separated by semicolons.
  void simple_statements(Block& into) {
    do {
      const Span start = peek().span;
      if (std::optional<Stmt> stmt = simple_statement()) {
        stmt->span = since(start);
        into.push_back(std::move(*stmt));
      }
    } while (accept(";") && !at(TokenKind::newline));

    if (!at(TokenKind::newline)) throw unexpected("the end of the line");
    take();
  }

  // Returns nothing for a statement that does nothing.
  std::optional<Stmt> simple_statement() {
    if (accept("pass") || accept("...")) return std::nullopt;
    if (at("break") || at("continue")) {
      if (open_loops_ == 0) throw file().error(peek().span, concat(in_quotes(peek().text), " is outside any loop"));
      return Stmt{.kind = take().text == "break" ? StmtKind::break_loop : StmtKind::continue_loop};
    }
    if (at("return") || at("global")) {
      if (!is_in_function_) throw file().error(peek().span, concat(in_quotes(peek().text), " is outside any function"));
      return take().text == "return" ? return_statement() : global_statement();
    }
    if (accept("del")) return del_statement();
    return assignment_or_expression();
  }

  Stmt del_statement() {
    Expr all = targets();
    return Stmt{.kind = StmtKind::remove, .exprs = all.is(ExprKind::tuple) ? all.args : operands(std::move(all))};
  }

  Stmt return_statement() {
    Stmt result{.kind = StmtKind::return_value};
    if (!at(TokenKind::newline) && !at(";")) result.exprs.push_back(expressions());
    return result;
  }

  Stmt global_statement() {
    Stmt result{.kind = StmtKind::global};
    result.exprs.push_back(name());
    while (accept(",")) result.exprs.push_back(name());
    return result;
  }

  std::optional<Stmt> assignment_or_expression() {
    std::vector<Expr> exprs = operands(expressions());
    if (exprs[0].is(ExprKind::name) && accept(":")) {
      skip_annotation();
      if (!at("=")) return std::nullopt;
    }
    refuse_misspelt_keyword(exprs[0]);

    const std::string_view sign = peek().text;
    if (const auto op = sign.ends_with('=') ? binary_operator(sign.substr(0, sign.size() - 1)) : std::nullopt) {
      return augmented_assignment(std::move(exprs[0]), *op);
    }

    while (accept("=")) {
      check_target(exprs.back());
      exprs.push_back(expressions());
    }
    // The value is written last but evaluated first, and the tree has it first.
    std::ranges::rotate(exprs, exprs.end() - 1);
    return Stmt{.kind = exprs.size() == 1 ? StmtKind::expression : StmtKind::assign, .exprs = std::move(exprs)};
  }

  // Two words in a row, as in `retrun n`, most likely start with a misspelt keyword.
  void refuse_misspelt_keyword(const Expr& first) const {
    if (!first.is(ExprKind::name) || at(TokenKind::symbol) || at(TokenKind::newline)) return;
    const std::vector<std::string> keywords{"def", "del", "elif", "for", "global", "if", "return", "while"};
    throw file().error(first.span, concat("a statement cannot start with ", in_quotes(first.text), " like this"),
                       did_you_mean(first.text, keywords));
  }

  Stmt augmented_assignment(Expr target, Operator op) {
    if (!target.is(ExprKind::name) && !target.is(ExprKind::index) && !target.is(ExprKind::slice)) {
      throw file().error(target.span,
                         concat("only a name, an element or a slice can stand before ", in_quotes(peek().text)));
    }
    take();

    Expr operand = expressions();
    Expr operation = node(ExprKind::binary, since(target.span), operands(target, std::move(operand)));
    operation.op = op;
    // An element's list and index are evaluated once, so only a name is kept a second time.
    if (!target.is(ExprKind::name)) target = node(ExprKind::absent, target.span);
    return {.kind = StmtKind::augment, .exprs = operands(std::move(operation), std::move(target))};
  }

  bool is_in_function_ = false;
  int open_loops_ = 0;
};

}  // namespace

Module parse(const SourceFile& file) { return StatementParser(file).module(); }

}  // namespace whowins::lang
