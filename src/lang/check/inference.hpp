// Type inference. Every rule only adds to what is known and waits where it knows too little, so the whole program is
// walked again and again until nothing changes. That is how `[]` takes its type from a later use.
#pragma once

#include <map>

#include "lang/check/program.hpp"

namespace whowins::lang {

template <class Visit>
void for_each_returned(const Function& function, const Visit& visit) {
  walk_statements(function.body, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::return_value && !stmt.exprs.empty()) visit(stmt.exprs[0]);
  });
}

class Inference {
 public:
  Inference(const Module& module, Program& program);
  void run();

 private:
  // Where a typed function came from.
  struct Origin {
    const Function* written = nullptr;  // null for the definition of a built-in
    std::size_t caller = 0;             // itself for an entry point
    Span call;
    bool for_text = false;  // see `Function::returns_text`
  };

  // infer.cpp: the entry points, functions and statements.
  void add_entry_points();
  [[nodiscard]] const Function* written(std::string_view name) const;
  Function* add_entry_point(std::string_view name, std::size_t parameters);
  std::size_t instantiate(const Function& function, Origin origin);
  void connect_entry_points();
  void pass_position(const Function* function, std::size_t first_parameter);
  void return_position(const Expr& value);
  void repeat_until_stable();
  void finish();
  void check_outcomes();
  void statement(Stmt& stmt);
  void augment(Stmt& stmt);
  void assign(Expr& target);
  void unpack(Expr& target);
  void return_value(Expr& value);
  void call(Expr& expr);
  void pass_arguments(const Expr& call);
  void bind(Expr& expr);
  [[nodiscard]] bool is_returned_as_text(const Expr& call) const;
  void check_outcome(const Function& function);

  // infer_expressions.cpp
  Type* infer(Expr& expr);
  void apply_rule(Expr& expr);
  void truth(Expr& expr);
  void number(Expr& expr, std::string_view role);
  void logic(Expr& expr);
  void binary(Expr& expr);
  void concatenation(Expr& expr);
  void repetition(Expr& expr);
  void comparison(Expr& chain);
  void element(Expr& expr);
  void slice(Expr& expr);
  void comprehension(Expr& expr);
  void check_printable(const Expr& expr, Type* type);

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

  // The solver's relations, with errors that point at an expression. `role` names what has the type `to`.
  void flow(const Expr& at, Type* from, Type* to, std::string_view role);
  void flow(const Expr& value, Type* to, std::string_view role) { flow(value, value.type, to, role); }
  void flow_items(const Expr& iterable, Type* to, std::string_view role);
  void match(const Expr& at, Type* a, Type* b);
  void match_items(const Expr& at, Type* value, const Expr& sequence);
  void expect(const Expr& expr, TypeKind kind, std::string_view role);
  Type* own(Expr& expr);
  Type* scratch(const Expr& expr);
  static Type& known(const Expr& expr) { return *TypeSolver::find(expr.type); }
  [[nodiscard]] Error error(Span span, std::string_view cause, std::string_view advice = {}) const;
  [[nodiscard]] Error mismatch(Span span, TypeSolver::Mismatch problem, std::string_view cause) const;

  const Module& module_;
  Program& program_;
  TypeSolver& types_;
  Type* int_;
  Type* bool_;
  Type* str_;
  std::vector<Origin> origins_;
  std::map<std::string, std::size_t> by_signature_;
  std::map<const Expr*, Type*> scratch_;
  std::size_t current_ = 0;
  std::size_t steps_ = 0;
  std::size_t nodes_ = 0;
  bool guessing_ = false;  // all that follows from the program alone is known
};

}  // namespace whowins::lang
