// Writes one lowered function as C++.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backend/cpp/unit.hpp"
#include "base/callback.hpp"

namespace whowins::cpp {

class FunctionWriter {
 public:
  FunctionWriter(Unit& unit, std::size_t index);

  /// The result, the name and the parameters.
  std::string signature();
  /// The whole definition, with these of its statements.
  std::string definition(std::span<const ir::Stmt* const> statements);
  std::string definition();
  /// What stands after the `=` of a declaration with this value.
  std::string initialiser(const ir::Expr& value);

 private:
  // Which jumps to a label cannot be written as `break` or `continue`.
  struct Gotos {
    bool breaks = false;
    bool continues = false;
  };

  // One of C++'s own binary operators.
  struct Infix {
    std::string_view spelling;
    Precedence precedence;
  };

  // write_statements.cpp
  void generator_body();
  void find_gotos(const ir::Block& block, std::optional<ir::Label> innermost);
  void line(std::string_view text);
  void braced(std::string_view head, Callback<void()> body);
  void block(const ir::Block& statements);
  void headed(std::string_view head, const ir::Block& body);
  std::optional<std::string> as_one_line(const ir::Stmt& stmt);
  std::string declaration(ir::Variable local, bool is_reference = false);
  std::string assignment(const std::string& place, const ir::Expr& old_value, const ir::Expr& value);
  std::string evaluation(const ir::Expr& expr);
  void statement(const ir::Stmt& stmt);
  void branch(const ir::If& branch);
  void while_loop(const ir::While& loop);
  void range_loop(const ir::ForRange& loop);
  void item_loop(const ir::ForEach& loop);
  void loop_body(std::string_view head, const ir::Loop& loop, const std::string& first_line = {},
                 bool needs_braces = false);
  std::string start_of_pass(const ir::For& loop, const std::string& item);
  [[nodiscard]] bool is_invariant(const ir::Expr& expr, const ir::For& loop) const;

  // write_expressions.cpp
  Code value(const ir::Expr& expr);
  Code integer(const ir::Expr& expr);
  Code variable(ir::Variable variable);
  Code call(const ir::Expr& expr);
  Code closure(const ir::Expr& expr);
  Code conditional(const ir::Expr& expr);
  Code junction(const ir::Expr& expr);
  std::string arguments(std::span<const ir::Expr> operands);
  [[nodiscard]] bool is_natural(const ir::Expr& expr) const { return unit_.signs.is_natural(index_, expr); }
  [[nodiscard]] std::optional<Infix> own_operator(const ir::Expr& expr) const;
  [[nodiscard]] bool divides_as_python_does(const ir::Expr& dividend, const ir::Expr& divisor) const;
  Code binary(const ir::Expr& expr, std::string_view helper_name = {});
  Code comparison(const ir::Expr& expr, std::string_view spelling);
  Code compared(const ir::Expr& side, const ir::Expr& other);
  Code is_none(const Code& code, const ir::Type& type, ir::Span span);
  Code element(const ir::Expr& expr);
  [[nodiscard]] Code code_point(Code character) const;

  // write_primitives.cpp
  Code primitive(const ir::Expr& expr);
  Code helper(std::string_view name, const ir::Expr& expr, std::initializer_list<Int> defaults = {});
  Code applied(std::string_view helper_name, const std::string& arguments);
  Code new_list(const ir::Type& type, const Code& vector);
  Code repetition(const ir::Expr& expr);
  Code method(std::string_view name, const ir::Expr& expr);

  // write_choices.cpp
  Code offer(const ir::Expr& expr);
  std::string offered_position(const ir::Expr& position);
  Code value_of(const ir::Expr& expr);
  void replay_loop(const ir::While& loop);
  void undo(const ir::Expr& expr);
  void keep_contents(const std::string& keeper, const std::string& place, const ir::Type& type);

  // write_texts.cpp
  Code text_of(const Code& code, const ir::Type& type, ir::Span span, bool is_quoted);
  Code text_unless_none(const Code& code, const ir::Type& type, ir::Span span, bool is_quoted);
  std::string container_text(const ir::Type& type, ir::Span span);
  Code items_text(const Code& list, std::string_view separator, const Code& text_of_x);

  Unit& unit_;
  std::size_t index_;
  const ir::Function& function_;
  std::vector<std::string> local_names_;
  std::vector<bool> is_read_;  // for each local
  std::vector<Gotos> gotos_;   // for each label
  std::optional<ir::Label> innermost_loop_;
  // In a generator: the name of the reference to its next item, and how many places there are to go on from.
  std::string yielded_;
  int yields_ = 0;
  // In the function that lists the moves: the name of the parameter to which it offers them.
  std::string visit_;
  std::string text_;
  std::size_t indent_ = 0;
};

}  // namespace whowins::cpp
