// Turns one typed function into C++.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>

#include "backend/cpp/sharing.hpp"
#include "backend/cpp/spelling.hpp"
#include "base/text.hpp"

namespace whowins::emit {

/// What the functions of one exported file have in common.
struct Unit {
  explicit Unit(const lang::Program& source);

  [[nodiscard]] std::string type(const Type& type) const;
  /// As that, but a bool stays one. Inside lists and tuples it does not.
  [[nodiscard]] std::string variable_type(const Type& type) const;

  const lang::Program& program;
  Sharing sharing;
  std::set<std::string> names;
  /// Of the typed copies of a function that would read alike, the one that is written.
  std::map<std::size_t, std::size_t> representative;
  std::map<std::size_t, std::string> function_names;
  std::vector<std::string> global_names;
  // What the translated code refers to:
  std::set<std::size_t> used_functions;
  std::set<std::size_t> used_globals;
};

class Translator {
 public:
  Translator(Unit& unit, const Function& function)
      : unit_(unit), function_(function), facts_(unit.sharing.facts(function)) {}

  /// The definition, of which the first line is the signature and a brace.
  std::string definition(const Block& body);
  Code value(const Expr& expr);
  /// Anything iterable, as a list.
  Code items(const Expr& iterable);

 private:
  /// An element that a loop yields: a value, or the parts of a tuple that need not be built.
  struct Item {
    Code code;
    const Type* type = nullptr;
    std::vector<Item> parts;
  };
  /// The element at a counter, and the condition that there is one.
  struct Indexed {
    std::string condition;
    Item item;
  };
  struct Loop {
    std::string exit;  // a label, where `break` would not do
    bool is_left = false;
  };
  using Action = std::function<void()>;
  using Consumer = std::function<void(const Item&)>;

  // translator.cpp
  void line(const auto&... parts) { out_ += concat(parts..., '\n'); }
  void scoped(const Action& action);
  void braced(const std::string& head, const Action& body);
  Code computed(const std::string& type, const Action& body);
  std::string new_name(std::string_view wanted);
  std::string temporary(const std::string& type, std::string_view wanted, const std::string& value);
  [[nodiscard]] bool is_declared(const Expr& variable) const;
  std::string declaration(const Expr& local, bool by_reference = false);
  void pin(const Expr& expr, bool may_refer);
  [[noreturn]] void refuse(const Expr& expr, std::string_view cause, std::string_view advice) const;

  // statements.cpp
  void block(const Block& statements);
  void declare_ahead(std::span<const Stmt> rest);
  void statement(const Stmt& stmt);
  void discard(const Expr& expr);
  void assignment(const Stmt& stmt);
  void assign(const Expr& target, const Item& item);
  void augment(const Stmt& stmt);
  void change_list(const Expr& operation, const std::string& list);
  void branch(const Stmt& stmt);
  void loop(const Stmt& stmt);
  void return_value(const Expr& expr);

  // loops.cpp
  void for_each(const Expr& iterable, const Consumer& consume);
  void for_each(const Expr& target, const Expr& iterable, const Action& body);
  void clauses(std::span<const Expr> rest, const Consumer& consume);
  bool counting_loop(const Expr& target, const Expr& range, const Action& body);
  Indexed indexed(const Expr& iterable, const std::string& counter);
  Code fixed(const Expr& number, std::string_view name);
  std::string held(const Expr& sequence);
  Code built(const Item& item);
  Code gathered(const Expr& iterable);

  // expressions.cpp
  Code unordered(const Expr& expr);
  Code truth(const Expr& expr, bool wanted = true);
  Code format(const Expr& expr);
  Code logic(const Expr& expr);
  Code binary(const Expr& expr);
  Code sequence_operation(const Expr& expr);
  Code chain(const Expr& expr);
  Code comparison(const Expr& left, Operator op, const Expr& right);
  Code membership(const Expr& element, const Expr& container);
  std::optional<Code> character(const Expr& expr);
  Code element(const Expr& expr);
  Code slice(const Expr& expr);
  std::string slice_arguments(const Expr& expr);
  std::string arguments(std::span<const Expr> args);
  Code call(const Expr& expr);
  Code as_list(const Code& sequence, const Type& type);
  Code new_list(const Type& type, const std::string& vector);

  // builtins.cpp
  Code builtin(const Expr& call);
  Code list_method(const Expr& call);
  Code string_method(const Expr& call);
  Code quantifier(const Expr& call);
  Code total(const Expr& call);
  Code extreme(const Expr& call);
  Code text_of(const Code& code, const Type& type, bool quoted);
  Code parts_text(const Code& code, const Type& type, std::string_view separator, bool quoted);

  Unit& unit_;
  const Function& function_;
  const Facts& facts_;
  std::string out_;
  std::vector<std::string> live_names_;
  std::map<std::size_t, std::string> variables_;  // those in scope, by group
  std::set<std::size_t> read_variables_;
  std::map<const Expr*, Code> pinned_;  // already evaluated
  std::vector<Loop> loops_;
  int labels_ = 0;
  int depth_ = 0;  // of blocks
};

/// The type of what a loop over such a sequence yields.
const Type& item_type(const Type& sequence);
Code truth_of(const Code& code, const Type& type, bool wanted = true);

}  // namespace whowins::emit
