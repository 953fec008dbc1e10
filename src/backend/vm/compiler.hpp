// Turns one lowered function into instructions.
#pragma once

#include <optional>
#include <span>

#include "backend/vm/bytecode.hpp"
#include "backend/vm/literals.hpp"
#include "backend/vm/registers.hpp"
#include "game/feed.hpp"
#include "lang/ir/ir.hpp"

namespace whowins::vm {

class FunctionCompiler {
 public:
  /// The locals of the function must have been declared.
  FunctionCompiler(Bytecode& code, const ir::Function& function);
  CompiledFunction compile();

 private:
  using Scope = Registers::Scope;

  // A place in the code, which may be jumped to before it is known.
  struct Target {
    std::size_t id;
  };

  // A loop or a labelled block that the code being compiled lies in.
  struct Enclosing {
    ir::Label label;
    Target after;
    Target next_pass;
    // The feed is told where such a loop starts and ends, so that it can follow lines and brackets.
    bool reads_input = false;
  };

  // compiler.cpp: jumps and statements.
  Target new_target();
  void place(Target target);
  void emit(lang::Span span, Op op, std::int32_t a = 0, std::int32_t b = 0, std::int32_t c = 0);
  void jump(lang::Span span, Op op, Target target, std::int32_t a = 0, std::int32_t b = 0);
  void note_layout(lang::Span span, const Enclosing& loop, game::Layout layout);
  Register mention(ir::Variable local);
  void block(const ir::Block& statements);
  void statement(const ir::Assign& assign);
  void statement(const ir::Declare& declare);
  void statement(const ir::Evaluate& evaluate);
  void statement(const ir::If& branch);
  void statement(const ir::While& loop);
  void statement(const ir::ForRange& loop);
  void statement(const ir::ForEach& loop);
  void statement(const ir::Labelled& labelled);
  void statement(const ir::Break& exit);
  void statement(const ir::Continue& exit);
  void statement(const ir::Return& exit);
  void statement(const ir::Yield& yield);
  void return_truth(lang::Span span, bool truth);
  Enclosing begin_loop(const ir::Loop& loop, bool condition_reads = false);
  void end_loop(const ir::Loop& loop);
  void passes(const ir::For& loop, Op next, Register state);
  Enclosing leave_loops_inside(lang::Span span, ir::Label label);

  // compile_expressions.cpp
  Register value(const ir::Expr& expr);
  /// Writes the target last, so the expression may read it.
  void compute(const ir::Expr& expr, Register target);
  Register in_a_row(std::span<const ir::Expr> exprs);
  void constant(lang::Span span, Register target, Int value);
  void literal(const ir::Expr& expr, Register target);
  void either(const ir::Expr& condition, const ir::Expr& if_true, const ir::Expr& if_false, Register target);
  void truth_value(const ir::Expr& condition, Register target);
  void jump_if(const ir::Expr& condition, bool truth, Target target);
  void jump_if_compared(const ir::Expr& comparison, bool truth, Target target);

  // compile_primitives.cpp
  void primitive(const ir::Expr& expr, Register target);
  void instruction(Op op, const ir::Expr& expr, std::optional<Register> target);
  void addition(const ir::Expr& expr, Register target);
  void native(Native function, const ir::Expr& expr, Register target, const lang::Type* type = nullptr);
  Register start_range(lang::Span span, const ir::Expr& start, const ir::Expr& stop, const ir::Expr& step);
  void native_at(Register first, std::size_t count, Native function, lang::Span span, Register target,
                 const lang::Type* type);
  void lookup_or_make(const ir::Expr& expr, Register target);
  void call_value(const ir::Expr& expr, Register target);
  void advance(const ir::Expr& expr, Register target);
  void choose(const ir::Expr& expr, Register target);
  void value_of(const ir::Expr& expr, Register target);

  Bytecode& code_;
  const ir::Function& function_;
  const Literals literals_;
  Registers registers_;
  std::vector<std::size_t> mentions_left_;  // of each local, in the code that is still to be compiled
  std::vector<std::int32_t> targets_;
  std::vector<std::size_t> jumps_;
  std::vector<Enclosing> enclosing_;
};

/// The value of an integer that an instruction can hold, also when it is negated.
std::optional<std::int32_t> small_number(const ir::Expr& expr);

}  // namespace whowins::vm
