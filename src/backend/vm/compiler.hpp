// Turns one typed function into instructions.
//
// A frame holds the variables, then the state of loops, then temporaries, which come and go like a stack. A callee's
// frame starts at its arguments, above all that is live.
#pragma once

#include <functional>
#include <optional>

#include "backend/vm/bytecode.hpp"
#include "game/feed.hpp"

namespace whowins::vm {

class FunctionCompiler {
 public:
  /// `loop_registers` is how many to set aside for loops. `compile` says how many were needed.
  FunctionCompiler(Bytecode& code, const lang::Function& function, std::int32_t loop_registers);
  std::int32_t compile(CompiledFunction& compiled);

 private:
  using Expr = lang::Expr;
  using Stmt = lang::Stmt;
  using Type = lang::Type;
  using Register = std::int32_t;
  struct Label {
    std::size_t id;
  };
  /// What a stream yields: a register, or the parts of a tuple that nobody has needed to build yet.
  struct Item {
    Register value = -1;
    std::vector<Item> parts;
  };
  /// An iterable that has been opened. Calling it emits the code that fetches an item or jumps to the label.
  using Stream = std::function<Item(Label done)>;
  struct Loop {
    Label next_pass;
    Label after;
    bool reads;
  };
  /// Frees the temporaries that were taken during its life.
  class Scope {
   public:
    explicit Scope(FunctionCompiler& compiler) : top_(compiler.top_), before_(top_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { top_ = before_; }

   private:
    Register& top_;
    Register before_;
  };

  // compiler.cpp: registers, labels and statements.
  Register temporary(std::size_t count = 1);
  Register loop_state(std::int32_t count);
  Label label();
  void place(Label label);
  void emit(lang::Span span, Op op, std::int32_t a = 0, std::int32_t b = 0, std::int32_t c = 0);
  void jump(lang::Span span, Op op, Label target, std::int32_t a = 0, std::int32_t b = 0);
  void constant(lang::Span span, Register target, Int value);
  void move(lang::Span span, Register target, Register source);
  void native(lang::Span span, Register target, Register first, NativeCall call);
  void native_on(lang::Span span, Register target, std::initializer_list<Register> arguments, NativeCall call);
  void note_layout(lang::Span span, bool reads, game::Layout layout);
  void block(const lang::Block& statements);
  void statement(const Stmt& stmt);
  void assignment(const Stmt& stmt);
  void assign(const Expr& target, const Item& item);
  void mark_set(const Expr& local, bool is_set);
  void augment(const Stmt& stmt);
  void remove(const Expr& target);
  void branch(const Stmt& stmt);
  void loop(const Stmt& stmt);
  void return_from(lang::Span span, const Expr* returned);

  // compile_expressions.cpp
  Register value(const Expr& expr);
  /// The target must be one that the expression does not read.
  void compute(const Expr& expr, Register target);
  Register arguments(std::span<const Expr> args);
  void binary(const Expr& expr, Register target, Register left);
  void sequence_operation(const Expr& expr, Register target, Register left);
  void element(const Expr& expr, Register target);
  Register slice_arguments(const Expr& slice, std::size_t extra = 0);
  static NativeCall slice_call(const Expr& slice, Native function);
  void call(const Expr& expr, Register target);
  void format(const Expr& expr, Register target);
  void truth_value(const Expr& expr, Register target);
  void jump_if(const Expr& condition, bool truth, Label target);
  void jump_if_true(lang::Span span, Register value, const Type& type, bool truth, Label target);
  void jump_if_comparison(const Expr& chain, bool truth, Label target);
  void jump_if_member(const Expr& element, Register value, const Expr& container, Register held, bool truth,
                      Label target);
  void jump_if_order(lang::Span span, lang::Operator op, Register left, Register right, Label target);
  void jump_if_sequences(lang::Span span, lang::Operator op, Register left, Register right, const Type& type,
                         Label target);
  void jump_if_number(lang::Span span, lang::Operator op, Register left, std::int32_t number, Label target);
  Register character_code(const Expr& expr);

  // compile_streams.cpp
  Stream open(const Expr& iterable);
  Stream open_sequence(const Expr& sequence, bool backwards);
  Stream open_generator(const Expr& generator);
  void start_range(const Expr& range, Register state);
  void for_each(const Expr& iterable, const std::function<void(const Item&, Label done)>& body);
  Register built(lang::Span span, const Item& item);
  /// A sequence with the iterable's items, which may be the iterable itself.
  Register gathered(const Expr& iterable);
  void gather(const Expr& iterable, Register target);
  void extend(Register list, const Expr& iterable);

  // compile_builtins.cpp
  void builtin(const Expr& call, Register target);
  void native_builtin(const Expr& call, Register target);
  bool game_builtin(const Expr& call, Register target);
  void choose(const Expr& call, Register target);
  void quantifier(const Expr& call, Register target);
  void total(const Expr& call, Register target);
  void extreme(const Expr& call, Register target);

  Bytecode& code_;
  const lang::Program& program_;
  const lang::Function& function_;
  std::vector<std::optional<Register>> set_flags_;  // for each slot that may be read while unset
  Register next_loop_register_;
  Register top_;
  Register most_;
  std::vector<std::int32_t> labels_;
  std::vector<std::size_t> jumps_;
  std::vector<Loop> loops_;
};

/// The type that the elements of a list, tuple or string have.
const lang::Type& element_type(const lang::Type& sequence);

}  // namespace whowins::vm
