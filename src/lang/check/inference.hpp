// Type inference. Every rule only adds to what is known and waits where it knows too little, so the whole program is
// walked again and again until nothing changes. That is how `[]` takes its type from a later use.
#pragma once

#include <map>

#include "lang/check/program.hpp"

namespace whowins::lang {

/// Calls `visit` on the value of each `return` of a function.
template <class Visit>
void for_each_returned(const Function& function, const Visit& visit) {
  walk_statements(function.body, [&](const Stmt& stmt) {
    if (stmt.returns_a_value()) visit(stmt.value());
  });
}

class Inference {
 public:
  Inference(const Module& module, Program& program);
  void run();

 private:
  static constexpr std::string_view kMakeList = "make it a list with list(...)";

  // This says where a typed function came from.
  struct Origin {
    const Function* written = nullptr;  // This is null for the definition of a built-in.
    std::size_t caller = 0;             // An entry point counts as its own caller.
    Span call;
    bool for_text = false;  // See `Function::returns_text`.
  };

  // infer_entry_points.cpp
  [[nodiscard]] const Function* written_function(std::string_view name) const;
  [[nodiscard]] Error missing_entry_point(std::string_view name) const;
  void add_entry_points();
  Function* add_entry_point(std::string_view name, std::size_t parameters);
  void connect_entry_point();
  void return_position(const Expr& value);
  void check_outcomes();
  void check_outcome(const Function& function);

  // infer_statements.cpp
  void statement(Stmt& stmt);
  void deletion(Expr& target);
  void iteration(Expr& iterable, Expr& target);
  void return_value(Expr& value);
  void augment(Stmt& stmt);
  void assign(Expr& target);
  void assign_into_list(Expr& target);
  void unpack(Expr& target);

  // infer_expressions.cpp
  Type* infer(Expr& expr);
  void apply_rule(Expr& expr);
  void number(Expr& expr, std::string_view role);
  void truth(Expr& expr);
  void display(Expr& expr);
  void conditional(Expr& expr);
  void logic(Expr& expr);
  void binary(Expr& expr);
  void concatenation(Expr& expr);
  void repetition(Expr& expr);
  void comparison(Expr& chain);
  void element(Expr& expr);
  void tuple_element(const Expr& expr, const Type& tuple);
  void slice(Expr& expr);
  void tuple_slice(const Expr& expr, const Type& tuple);
  void comprehension(Expr& expr);
  void check_printable(const Expr& expr, Type* type);

  // infer_calls.cpp
  std::size_t instantiate(const Function& function, Origin origin);
  void call(Expr& expr);
  void pass_arguments(const Expr& call);
  [[nodiscard]] bool is_returned_as_text(const Expr& call) const;
  std::size_t typed_copy_for(const Expr& call);

  // infer_builtins.cpp
  void builtin(Expr& call);
  void argument(Expr& call, std::size_t index);
  void expect_items(const Expr& call, const Expr& iterable, TypeKind kind);
  void pass_to_definition(Expr& call);
  void result_of(const Expr& call);
  void own_rule(Expr& call);
  void position_arguments(const Expr& call);
  void tuples_of_items(const Expr& call);
  void conversion_to_int(const Expr& call);
  void length(const Expr& call);
  void refuse_bounds_of_count(const Expr& call) const;
  void extreme(const Expr& call);
  void sum(const Expr& call);

  // infer.cpp
  void repeat_until_stable();
  void settle_unknown_types();

  // These are the solver's relations, with errors that point at an expression. `role` names what has the type `to`.
  void flow(const Expr& at, Type* from, Type* to, std::string_view role);
  void flow(const Expr& value, Type* to, std::string_view role) { flow(value, value.type, to, role); }
  void flow_items(const Expr& iterable, Type* to, std::string_view role);
  void match(const Expr& at, Type* a, Type* b);
  void match_items(const Expr& at, Type* value, const Expr& sequence);
  void expect(const Expr& expr, TypeKind kind, std::string_view role);

  // Each of these two makes an unknown type when it is first asked, and gives the same one in every later pass.
  Type* type_of(Expr& expr);
  Type* element_type_of(const Expr& iterable);
  [[nodiscard]] Type* type_of_variable(const Expr& name) const;
  // Returns what is known so far of the type of an expression that has been inferred.
  static Type& known(const Expr& expr) { return *TypeSolver::find(expr.type); }

  [[nodiscard]] Function& current_function() const { return program_.functions[current_]; }
  [[nodiscard]] bool is_entry_point(std::size_t function) const { return origins_[function].caller == function; }
  [[nodiscard]] Error error(Span span, std::string_view cause, std::string_view advice = {}) const;
  [[nodiscard]] Error mismatch(Span span, TypeSolver::Mismatch problem, std::string_view cause) const;

  const Module& module_;
  Program& program_;
  TypeSolver& types_;
  Type* int_;
  Type* bool_;
  Type* str_;
  std::vector<Origin> origins_;  // There is one for each typed function.
  std::map<std::string, std::size_t> shared_copies_;
  std::map<const Expr*, Type*> element_types_;
  std::size_t current_ = 0;  // This is the typed function that is being walked.
  std::size_t rules_applied_ = 0;
  std::size_t nodes_ = 0;
  // Once all that follows from the program is known, a rule may assume the likeliest type of an unknown value.
  bool may_guess_ = false;
};

}  // namespace whowins::lang
