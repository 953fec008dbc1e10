// Turns one typed function into the lowered form. Lowering an expression emits the statements that it needs, such as
// the loop of a comprehension, and gives what is left to evaluate. The caller uses that exactly once.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lang/check/program.hpp"
#include "lang/ir/builder.hpp"
#include "lang/ir/lower.hpp"

namespace whowins::ir {

/// Fails where the value is one of these sentinels. It is the value itself if its type rules them out.
Expr checked(Expr value, lang::Classes sentinels);
/// Fails where an int that has just been made would pass for a sentinel in a place of this type.
Expr unreserved(Expr number, const Type& place);
/// `+`, `-` or any other operator on two ints, of which either may be infinite or None if its type says so.
Expr arithmetic(Primitive primitive, Span span, const Type& type, Expr left, Expr right);

class Lowering {
 public:
  Lowering(const lang::Program& checked, const lang::Function& source, Purpose purpose, Program& lowered);
  void run();

 private:
  // What becomes of a variable of the typed function. Several may share one local, as the two sides of `x += 1` do.
  struct Binding {
    Variable local;
    // It has one assignment, which always runs before it is read.
    bool is_set_once = false;
    // It is a string of one character, and the local holds the code.
    bool holds_code = false;
  };

  // An iterable whose arguments have been evaluated, but of which no item has been taken. Its consumer is known here,
  // so only one that was an `iterator` to begin with is an object at run time.
  struct Iterable {
    enum class Kind : std::uint8_t { range, sequence, table, iterator, reversed, enumerate, zip, generator };

    Kind kind = Kind::sequence;
    Span span;
    const Type* item = nullptr;
    // The bounds of a range, the start of an `enumerate`, or the sequence, table or iterator itself.
    std::vector<Expr> values;
    // What it takes its items from. For a generator that is the iterable of its first clause.
    std::vector<Iterable> sources;
    const lang::Expr* generator = nullptr;
    bool is_held = false;

    // The number of items of a range or of what is reversed, once they are to be pulled.
    Expr size;
    // The keys that a table had when its first item was pulled.
    Expr keys;
    // For a generator that is pulled: how many items its first clause has taken, and which clause takes the next.
    Variable taken;
    Variable active_clause;
  };

  // The labels to which `break` and `continue` jump.
  struct LoopLabels {
    Label after;
    Label next_pass;
  };

  // Gets an item, and the label of the innermost loop around it.
  using Consumer = Callback<void(Expr item, Label innermost)>;
  // A local in which an expression may build its value, so that it needs no temporary.
  using Destination = std::optional<Variable>;

  // lower.cpp
  void empty_caches();
  [[nodiscard]] bool returns_variables() const {
    return &source_ == checked_.start && checked_.claimed != nullptr && purpose_ != Purpose::search_alone;
  }

  // lower_variables.cpp
  void bind_variables();
  Expr load(const lang::Expr& name);
  void store(const lang::Expr& name, Expr value);
  void mark_as_set(const lang::Expr& name, bool is_set);
  [[nodiscard]] Variable variable_of(const lang::Expr& name) const;
  [[nodiscard]] bool may_read(const lang::Expr& expr, const lang::Expr& name) const;

  // lower_statements.cpp
  void block(const lang::Block& statements);
  void statement(const lang::Stmt& stmt);
  void branch(const lang::Stmt& stmt);
  void loop(const lang::Stmt& stmt);
  void while_loop(const lang::Stmt& stmt, LoopLabels labels);
  void loop_body(const lang::Stmt& stmt, LoopLabels labels);
  void return_from(Span span, const lang::Expr* returned);
  void return_with_variables(const lang::Stmt& stmt);
  Expr returned_value(const lang::Expr& returned);
  Expr answer_text(Expr answer);
  void fail(Span span, std::string_view cause, std::string_view hint, std::optional<Expr> guarded = {});

  // lower_assignments.cpp
  void assignment(const lang::Stmt& stmt);
  void assign_from(const lang::Expr& target, const lang::Expr& source);
  [[nodiscard]] bool can_assign_one_by_one(const lang::Expr& targets, const lang::Expr& sources) const;
  void assign(const lang::Expr& target, Expr value);
  void unpack(const lang::Expr& targets, Expr whole);
  std::vector<Expr> parts_of(Expr whole, std::size_t count);
  std::vector<Expr> parts_around_star(Expr whole, const lang::Expr& targets);
  std::vector<Expr> place_of(const lang::Expr& target, Operands& operands);
  void store_in_place(const lang::Expr& target, std::vector<Expr> place, Expr value);
  void augment(const lang::Stmt& stmt);
  Expr updated(const lang::Expr& operation, Expr old);
  void remove(const lang::Expr& target);

  // lower_expressions.cpp
  // This is for a use that fails on None and on infinity, as most operations do.
  Expr value(const lang::Expr& expr) { return checked(any_value(expr), lang::kSentinels); }
  Expr any_value(const lang::Expr& expr, Destination destination = {});
  Expr untyped_value(const lang::Expr& expr, Destination destination);
  std::vector<Expr> any_values(std::span<const lang::Expr> exprs);
  Variable result_local(Destination destination, std::string_view name, const Type& type);
  Expr unary(const lang::Expr& expr);
  Expr binary(const lang::Expr& expr, Expr left);
  Expr logic(const lang::Expr& expr, Destination destination);
  Expr conditional(const lang::Expr& expr, Destination destination);
  Expr format(const lang::Expr& expr);
  Expr fold(Primitive primitive, const Type& type, std::vector<Expr> parts);

  // lower_sequences.cpp
  Expr display(const lang::Expr& expr);
  Expr list_with_stars(const lang::Expr& expr);
  Expr sequence_operation(const lang::Expr& expr, std::vector<Expr> sides);
  Expr element(const lang::Expr& expr);
  Expr slice(const lang::Expr& expr);
  std::vector<Expr> slice_operands(const lang::Expr& expr, Operands& operands);
  const Type& list_of(const Type& item);

  // lower_tables.cpp
  Expr entry(Span span, const Type& type, std::vector<Expr> dict_and_key);
  void remove_entry(Span span, std::vector<Expr> dict_and_key);
  Expr set_from(const lang::Expr& call);
  Expr dict_from(const lang::Expr& call, Destination destination);
  Expr get(const lang::Expr& call);
  Iterable snapshot(Iterable iterable);
  Expr pull_from_table(const Iterable& table, const Expr& index, Callback<void()> on_exhausted);

  // lower_calls.cpp
  [[nodiscard]] bool gives_no_value(const lang::Function& function) const;
  Expr call(const lang::Expr& expr);
  Expr invoke(std::size_t callee, Span span, const Type& type, std::vector<Expr> arguments);
  Expr closure(const lang::Expr& expr);
  Expr value_call(const lang::Expr& expr);
  [[nodiscard]] Expr run_rules(Primitive primitive, Span span, const Type& type, std::vector<Expr> operands) const;
  Expr as_statement(Expr call);

  // lower_sentinels.cpp
  Expr with_reserves_checked(const lang::Expr& source, Expr lowered);
  Expr with_items_checked(Expr sequence, const Type& item, Callback<Expr(Expr)> check);

  // lower_conditions.cpp
  Expr condition(const lang::Expr& expr);
  Expr truth(Expr value);
  Expr short_circuit(Expr::Kind kind, std::size_t count, Callback<Expr(std::size_t)> part);
  Expr comparison_chain(const lang::Expr& chain);
  Expr comparison(const lang::Comparison& link, Span span, Expr left, Expr right);
  Expr test_for_none(Expr value);
  Expr is_member(Expr wanted, const lang::Expr& container);
  Expr is_member(Expr wanted, Iterable items);
  Expr is_member(Expr wanted, Expr container);

  // lower_loops.cpp
  Iterable open(const lang::Expr& expr, const Type* item = nullptr);
  Iterable open(Expr container, const Type* item);
  Iterable open_generator(const lang::Expr& generator);
  Iterable open_enumerate(const lang::Expr& call);
  void hold(Iterable& iterable);
  void hold(Expr& value, std::string_view name);
  void for_each(Iterable iterable, const lang::Expr* target, Label label, Consumer consume);
  void for_each(Iterable iterable, Label label, Callback<void(Expr item)> consume);
  [[nodiscard]] bool hides_its_loops(const lang::Expr& generator) const;
  void count_items(Iterable enumerate, Label label, Consumer consume);
  void push_clauses(const lang::Expr& generator, std::size_t index, Iterable items, Label label, Consumer consume);
  Expr clause_condition(const lang::Expr& clause);
  Variable loop_variable(const lang::Expr* target, const Type& item, bool holds_code);
  Expr gather(Iterable iterable, const Type& list_type, Destination destination = {});
  Expr as_items(Expr container, const Type* item = nullptr);
  void extend(Expr list, const lang::Expr& iterable);

  // lower_pulling.cpp
  Iterable open_reversed(const lang::Expr& call);
  void pulling_loop(Iterable iterable, const lang::Expr* target, Label label, Consumer consume);
  void prepare_to_pull(Iterable& iterable);
  Expr pull(const Iterable& iterable, const Expr& index, Callback<void()> on_exhausted);
  Expr pull_generator(const Iterable& generator, Callback<void()> on_exhausted);
  void pull_clauses(const Iterable& generator, Label search, Callback<void()> on_exhausted);
  void pull_clause(const lang::Expr& clause, const Iterable& items, Variable taken, Callback<void()> on_exhausted);

  // lower_builtins.cpp
  Expr builtin(const lang::Expr& call, Destination destination);
  Expr plain_builtin(const lang::Expr& call);
  Expr primitive_call(Primitive primitive, const lang::Expr& call);
  std::vector<Expr> arguments(const lang::Expr& call);
  Expr argument(const lang::Expr& call, std::size_t index);
  Expr argument_after(Iterable& iterable, const lang::Expr& call);
  Expr items_of(Iterable iterable);
  void require(Span span, const lang::Expr& demand);
  Expr choose(const lang::Expr& call);
  Expr sorted(const lang::Expr& call);
  Expr length(const lang::Expr& call);
  Expr search(const lang::Expr& call, Primitive in_items, Primitive in_string);
  Expr has_affix(const lang::Expr& call, Primitive primitive);
  Expr to_int(const lang::Expr& call);
  Expr clear(const lang::Expr& call);
  Expr spread(const lang::Expr& call);

  // lower_reductions.cpp
  Expr next(const lang::Expr& call, Destination destination);
  Expr quantifier(const lang::Expr& call, Destination destination);
  Expr total(const lang::Expr& call, Destination destination);
  Expr join_lists(Iterable lists, Expr start, const Expr& result);
  Expr extreme(const lang::Expr& call, Destination destination);
  Expr running_extreme(const lang::Expr& call, Iterable items, Expr fallback, Destination destination);

  const lang::Program& checked_;
  const lang::Function& source_;
  Purpose purpose_;
  Program& lowered_;
  Function& function_;
  Builder build_;
  std::vector<Binding> bindings_;
  // For each name that may be read before it is assigned, by its slot: a bool that says whether it has been.
  std::vector<std::optional<Variable>> set_flags_;
  // The locals to which several clauses of a comprehension assign, so that one may change under a loop that reads it.
  std::vector<Variable> reassigned_by_clauses_;
  // The variables to which a `:=` of the current statement assigns, so that one may change after it has been read.
  std::vector<Variable> assigned_in_expressions_;
  std::vector<LoopLabels> loops_;
  // The `for` statement whose iterable is being lowered. Its body may assign to the variables that the iterable reads.
  const lang::Stmt* opening_ = nullptr;
};

// Small pieces that several parts of the lowering need.
Expr field(const Expr& tuple, std::size_t index);
/// The item of a list or tuple, or a string of one character.
Expr item_at(Span span, const Type& type, Expr sequence, Expr index);
/// A tuple or a list, whichever stores this type.
Expr sequence_of(Span span, const Type& type, std::vector<Expr> items);
Expr length_of(Expr container);
/// Which of `kKeys`, `kValues` and `kItems` a loop over a table takes.
lang::Classes view_of(const Type& table);
/// As `str`.
Expr text_of(Expr value);
/// Compares single characters by their codes.
Expr compare(lang::Operator op, Span span, Expr left, Expr right);
/// The code of a string that is known to have one character, or else nothing.
std::optional<Expr> code_of(const Expr& string);

}  // namespace whowins::ir
