#include <algorithm>
#include <utility>

#include "base/callback.hpp"
#include "base/text.hpp"
#include "lang/syntax/operators.hpp"
#include "lang/syntax/parser.hpp"

namespace whowins::lang {
namespace {

class StatementParser : ExpressionParser {
 public:
  StatementParser(const SourceFile& source, Module& module, Function& into, ErrorList& errors)
      : ExpressionParser(source, tokenize(source), module, errors), open_functions_{&into} {}

  void run() {
    Block& body = function().body;
    while (!at(TokenKind::end)) statement(body);
    if (is_at_top_level() && !body.empty() && is_docstring(body.front()))
      module().docstring = body.front().value().text;
    std::erase_if(body, is_docstring);
  }

 private:
  static bool is_docstring(const Stmt& stmt) {
    return stmt.kind == StmtKind::expression && stmt.value().is(ExprKind::string);
  }

  Function& function() { return *open_functions_.back(); }
  bool is_at_top_level() { return &function() == &module().functions[Module::kConstants]; }

  // A `def` is an assignment of the function to its name.
  Stmt definition() {
    std::vector<Expr> decorators;
    while (accept("@")) {
      decorators.push_back(expression());
      end_of_line();
    }
    expect("def");
    Expr title = name();
    expect("(");
    std::vector<Parameter> signature = parameters(")");

    Expr value = node(ExprKind::definition, title.span);
    value.callee = module().functions.size();
    Function& defined = module().functions.emplace_back(Function{.name = title.text,
                                                                 .span = title.span,
                                                                 .signature = std::move(signature),
                                                                 .decorators = std::move(decorators)});
    if (accept("->")) defined.result_annotation = annotation();

    open_functions_.push_back(&defined);
    const int loops_outside = std::exchange(open_loops_, 0);
    defined.body = block("def");
    open_loops_ = loops_outside;
    open_functions_.pop_back();
    std::erase_if(defined.body, is_docstring);
    return {StmtKind::assign, value.span, operands(std::move(value), std::move(title))};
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
    const std::size_t start = place();
    const std::size_t functions = open_functions_.size();
    const int loops = open_loops_;
    try {
      unguarded_statement(into);
    } catch (const Error& error) {
      errors().add(error);
      if (errors().is_full()) errors().throw_if_any();
      open_functions_.resize(functions);
      open_loops_ = loops;
      go_back_to(start);
      skip_statement();
    }
  }

  void unguarded_statement(Block& into) {
    if (at("def") || at("@")) {
      into.push_back(definition());
    } else if (at("if") && peek(1).text == "__name__" && peek(2).text == "==" && is_at_top_level()) {
      // A rule file is never the main program.
      skip_line_and_block([](const Token&) {});
    } else if (at("if")) {
      into.push_back(branch());
    } else if (at("while") || at("for")) {
      into.push_back(loop());
    } else {
      simple_statements(into);
    }
  }

  // Passes a statement that cannot be parsed, with all that belongs to it.
  void skip_statement() {
    for (Function* open : open_functions_) open->is_spoiled = true;
    const auto spoil = [&](const Token& token) {
      if (token.kind == TokenKind::name) module().spoiled_names.emplace(token.text);
    };
    do {
      skip_line_and_block(spoil);
    } while (at("elif") || at("else") || at("except") || at("finally"));
  }

  void skip_line_and_block(Callback<void(const Token&)> visit) {
    for (int depth = 0; !at(TokenKind::end);) {
      const Token& token = take();
      visit(token);
      depth += int{token.kind == TokenKind::indent} - int{token.kind == TokenKind::dedent};
      const bool ends_line = token.kind == TokenKind::newline || token.kind == TokenKind::dedent;
      if (depth == 0 && ends_line && !at(TokenKind::indent)) return;
    }
  }

  Stmt branch() {
    Stmt result{.kind = StmtKind::branch, .span = peek().span};
    do {
      const std::string_view keyword = take().text;
      result.exprs.push_back(named_expression());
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
      result.exprs.push_back(named_expression());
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

    end_of_line();
  }

  void end_of_line() {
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
    if (at("return") || at("yield") || at("global") || at("nonlocal")) {
      if (is_at_top_level())
        throw file().error(peek().span, concat(in_quotes(peek().text), " is outside any function"));
      if (accept("return")) return return_statement();
      if (accept("yield")) return yield_statement();
      return declaration(take().text == "global" ? StmtKind::global : StmtKind::nonlocal);
    }
    if (at("import") || at("from")) {
      import_statement();
      return std::nullopt;
    }
    if (at("assert")) return assert_statement();
    if (accept("del")) return del_statement();
    return assignment_or_expression();
  }

  void import_statement() {
    const bool takes_names = take().text == "from";
    const Expr source = takes_names ? dotted_name() : Expr();
    if (takes_names) expect("import");
    const bool is_bracketed = takes_names && accept("(");
    do {
      const Expr imported = takes_names && at("*") ? name_at(take().span, "*") : dotted_name();
      const std::string alias = accept("as") ? name().text : imported.text;
      function().imports.push_back(takes_names ? Import{imported.span, source.text, imported.text, alias}
                                               : Import{imported.span, imported.text, "", alias});
    } while (accept(",") && !at(")"));
    if (is_bracketed) expect(")", "or ','");
  }

  Expr dotted_name() {
    Expr whole = name();
    while (accept(".")) whole.text += '.' + name().text;
    whole.span = since(whole.span);
    return whole;
  }

  Stmt assert_statement() {
    const Span start = take().span;
    Expr condition = expression();
    Expr cause = node(ExprKind::string, start);
    Expr hint = cause;
    cause.text = "this assertion does not hold";
    hint.text = "to reject an input or a move instead, use require()";
    if (accept(",")) {
      if (const Expr message = expression(); message.is(ExprKind::string)) cause.text += ": " + printable(message.text);
    }

    const Span span = since(start);
    Stmt failure{StmtKind::expression, span, operands(library_call("_fail", span, operands(cause, hint)))};
    if (condition.is(ExprKind::boolean) && condition.value == 0) return failure;
    Expr fails = node(ExprKind::logical_not, condition.span, operands(condition));
    return {StmtKind::branch, span, operands(std::move(fails)), {{std::move(failure)}}};
  }

  Stmt yield_statement() {
    function().is_generator = true;
    const Span span = peek().span;
    if (at(TokenKind::newline) || at(";")) return {StmtKind::yield_value, span, operands(node(ExprKind::none, span))};
    if (!accept("from")) return {StmtKind::yield_value, span, operands(expressions())};

    const Expr item = name_at(span, hidden_name("item"));
    return {StmtKind::for_loop, span, operands(expression(), item), {{{StmtKind::yield_value, span, operands(item)}}}};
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

  Stmt declaration(StmtKind kind) {
    Stmt result{.kind = kind};
    result.exprs.push_back(name());
    while (accept(",")) result.exprs.push_back(name());
    return result;
  }

  std::optional<Stmt> assignment_or_expression() {
    std::vector<Expr> exprs = operands(expressions());
    if (exprs[0].is(ExprKind::name) && accept(":")) {
      annotation();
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
    if (first.text == "match") throw file().error(first.span, "'match' is not supported", "write 'if' and 'elif'");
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

  std::vector<Function*> open_functions_;  // The innermost comes last.
  int open_loops_ = 0;
};

}  // namespace

void parse(const SourceFile& file, Module& module, Function& into, ErrorList& errors) {
  StatementParser(file, module, into, errors).run();
}

}  // namespace whowins::lang
