// Type inference. Every rule only adds to what is known and waits where it knows too little, so the whole program is
// walked again and again until nothing changes. That is how `[]` takes its type from a later use.
#pragma once

#include <map>
#include <optional>

#include "lang/check/prelude.hpp"
#include "lang/check/program.hpp"

namespace whowins::lang {

/// Calls `visit` on the value of each `return` of a function.
template <class Visit>
void for_each_returned(const Function& function, const Visit& visit) {
  walk_statements(function.body, [&](const Stmt& stmt) {
    if (stmt.returns_a_value()) visit(stmt.value());
  });
}

/// Gives a typed function a further variable, and returns a local that names it.
Expr add_variable(Function& typed, TypeSolver& types, std::string_view name, Span span);

class Inference {
 public:
  Inference(Module& module, Prelude& prelude, Program& program, ErrorList& errors)
      : module_(module), prelude_(prelude), program_(program), types_(program.types), errors_(errors) {}

  void run();

 private:
  static constexpr std::string_view kMakeList = "make it a list with list(...)";

  // Each stage starts only when the one before it finds nothing more, so that an error shows the use that is wrong.
  enum class Stage : std::uint8_t {
    forwards,   // types follow values to where they go
    backwards,  // an unknown value takes its shape from its use, and a tuple's size is taken as final
    guessing,   // a rule may assume the likeliest type of a value that is still unknown
  };

  // This says where a typed function came from.
  struct Origin {
    std::size_t written = 0;
    std::size_t caller = 0;  // An entry point counts as its own caller.
    Span call;
    bool for_text = false;  // See `Function::returns_text`.
  };

  // What a comparison asks of its operands.
  enum class Compares : std::uint8_t { for_equality, for_order };

  // infer_entry_points.cpp
  [[nodiscard]] const Function* written_function(std::string_view name) const;
  void report_missing(std::string_view name);
  void add_entry_points();
  Function* add_entry_point(std::string_view name, std::size_t parameters);
  std::size_t relay_to_rest(std::size_t written, std::size_t parameters);
  void connect_entry_point();
  void return_position(const Expr& value);
  void return_variables(Expr& variables);
  void check_outcomes();
  void check_outcome(const Function& function);
  void check_constants_of_case();

  // infer_statements.cpp
  void statement(Stmt& stmt);
  void assignment(Stmt& stmt);
  void deletion(Expr& target);
  void iteration(Expr& iterable, Expr& target);
  void return_value(Expr& value);
  void return_nothing();
  void augment(Stmt& stmt);
  bool augment_list(Expr& operation);
  void assign(Expr& target);
  void assign_into(Expr& target);
  void unpack(Expr& target);

  // infer_expressions.cpp
  Type* infer(Expr& expr);
  void apply_rule(Expr& expr);
  void number(Expr& expr, std::string_view role);
  void truth(Expr& expr);
  void list_display(Expr& expr);
  void tuple_display(Expr& expr);
  void conditional(Expr& expr);
  void logic(Expr& expr);
  void element(Expr& expr);
  void element_of_tuple(const Expr& expr, const Type& tuple);
  void slice(Expr& expr);
  void tuple_slice(const Expr& expr, const Type& tuple);
  void comprehension(Expr& expr);
  Type* content_of(Expr& cell);

  // infer_operators.cpp
  void unary(Expr& expr);
  void binary(Expr& expr);
  void operator_of_table(Expr& expr, std::string_view prefix);
  std::optional<std::size_t> operator_in_prelude(const Expr& at, Operator op, std::string_view prefix,
                                                 std::span<const Expr> sides);
  void concatenation(Expr& expr);
  void repetition(Expr& expr);
  void comparison(Expr& chain);
  void identity(const Expr& chain, const Expr& left, const Expr& right);

  // infer_calls.cpp
  std::size_t instantiate(Origin origin);
  void bind(Expr& call);
  [[nodiscard]] std::optional<const Expr*> first_refused(const Expr& call, const Function& function, std::size_t count);
  [[nodiscard]] std::optional<std::size_t> overload_for(const Expr& call, std::span<const std::size_t> overloads);
  void call(Expr& expr);
  void pass_argument(const Expr& arg, const Function& callee, std::size_t parameter);
  [[nodiscard]] bool is_returned_as_text(const Expr& call) const;
  std::size_t typed_copy_for(const Expr& call, std::size_t written);
  void closure(Expr& expr);
  std::size_t function_behind(const Expr& closure, std::size_t parameters);
  static Expr parameter_of_relay(std::size_t index);
  std::size_t add_relay(std::string name, Expr call);
  void value_call(Expr& expr);

  // infer_stars.cpp
  bool spread_tuples(Expr& call);
  void spread_lists(Expr& call);
  void spread_over(Expr& call, std::span<const Parameter> parameters);
  std::pair<Expr, Expr> named_once(Expr whole, std::size_t least, std::optional<std::size_t> most);

  // infer_builtins.cpp
  void builtin(Expr& call);
  void argument(Expr& call, std::size_t index);
  void expect_items(const Expr& call, Expr& iterable, TypeKind kind);
  void result_of(const Expr& call);
  void own_rule(Expr& call);
  void position_arguments(const Expr& call);
  void tuples_of_items(const Expr& call);
  void conversion_to_int(const Expr& call);
  void length(const Expr& call);
  void refuse_bounds_of_count(const Expr& call) const;
  void extreme(const Expr& call);
  void sum(Expr& call);
  void next(const Expr& call);
  void method_of_container(const Expr& call);

  // infer_tables.cpp
  void entry(const Expr& expr);
  void store_entry(const Expr& target, const Expr& value);
  void dict_from(Expr& call);
  void new_dict(const Expr& call);
  void view(const Expr& call);
  void get(const Expr& call);
  void flow_items_of_dict(const Expr& dict, Type* to, std::string_view role);

  // demands.cpp: what an operation asks of the classes of its operands.
  void expect(const Expr& expr, TypeKind kind, std::string_view role);
  void expect_class(const Expr& expr, Classes allowed, std::string_view role);
  void expect_changeable(const Expr& container, std::string_view role);
  void check_comparable(const Expr& at, Type* a, Type* b, Compares purpose) const;
  void check_printable(const Expr& expr, Type* type) const;
  void check_key(const Expr& expr, Type* type) const;
  void check_storable(Span span, Type* type, std::string_view place) const;

  // infer.cpp
  void reach_fixed_point();
  bool walk_functions();
  void guarded(Span span, Callback<void()> rule);
  void enter(Stage stage);
  void settle_unknown_types();
  [[nodiscard]] bool may_commit() const { return stage_ >= Stage::backwards; }
  [[nodiscard]] bool may_guess() const { return stage_ == Stage::guessing; }

  // These are the solver's relations, with errors that point at an expression. `role` names what has the type `to`.
  void flow(const Expr& at, Type* from, Type* to, std::string_view role, Classes dropped = 0);
  void flow(const Expr& value, Type* to, std::string_view role) { flow(value, value.type, to, role); }
  void flow_items(const Expr& iterable, Type* to, std::string_view role);
  void match(const Expr& at, Type* a, Type* b, Compares purpose);
  void match_items(const Expr& at, Type* value, Expr& sequence);
  Type* shape_tuple(Type* type, std::size_t size) { return types_.give(types_.shape_tuple(type, size), kTuple); }

  // Each of these two makes an unknown type when it is first asked, and gives the same one in every later pass.
  Type* type_of(Expr& expr);
  Type* element_type_of(Expr& iterable);
  [[nodiscard]] Type* type_of_variable(const Expr& name) const;
  // Returns what is known so far of the type of an expression that has been inferred.
  static Type& known(const Expr& expr) { return *TypeSolver::find(expr.type); }

  [[nodiscard]] Function& current_function() const { return program_.functions[current_]; }
  [[nodiscard]] bool is_entry_point(std::size_t function) const { return origins_[function].caller == function; }
  [[nodiscard]] Error error(Span span, std::string_view cause, std::string_view advice = {}) const;
  [[nodiscard]] Error mismatch(Span span, TypeSolver::Mismatch problem, std::string_view cause) const;

  Module& module_;
  Prelude& prelude_;
  Program& program_;
  TypeSolver& types_;
  ErrorList& errors_;
  std::vector<Origin> origins_;  // There is one for each typed function.
  std::map<std::string, std::size_t> shared_copies_;
  std::size_t current_ = 0;  // This is the typed function that is being walked.
  std::size_t rules_applied_ = 0;
  std::size_t nodes_ = 0;
  Stage stage_ = Stage::forwards;
};

}  // namespace whowins::lang
