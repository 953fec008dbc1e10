#include "backend/vm/compiler.hpp"

#include <algorithm>
#include <cassert>

#include "lang/ir/lower.hpp"
#include "lang/ir/prune.hpp"
#include "lang/ir/scopes.hpp"
#include "lang/ir/walk.hpp"

namespace whowins::vm {
namespace {

using lang::Span;

std::optional<ir::Variable> declared_by(const ir::Stmt& stmt) {
  if (const auto* declare = stmt.as<ir::Declare>()) return declare->local;
  if (const auto* assign = stmt.as<ir::Assign>(); assign != nullptr && assign->declares) return assign->target;
  return std::nullopt;
}

void add_functions(Bytecode& code, ir::Program lowered) {
  const std::size_t offset = code.functions.size();
  for (ir::Function& function : lowered.functions) {
    if (offset > 0) ir::rewrite(function.body, [&](ir::Expr& expr) { expr.callee += offset; });
    ir::declare_locals(function);
    code.functions.push_back(FunctionCompiler(code, function).compile());
    code.most_registers = std::max(code.most_registers, code.functions.back().registers);
  }
  code.lowered_types.push_back(std::move(lowered.types));
}

// The search needs all the constants of a case, and so may the next case.
bool can_read_for_claim_alone(const lang::Program& program) {
  return program.claimed != nullptr && !program.carries_constants &&
         !program.reaches(*program.claim, ir::Primitive::value_of);
}

ir::Program lower_for_claim_alone(const lang::Program& program) {
  ir::Program lowered = ir::lower(program, ir::Purpose::claim_alone);
  ir::prune(
      lowered, program.globals.size(),
      {.entry_points = {program.constants->index, program.start->index, program.claim->index},
       .effects = {.reads_input = true, .changes_game = true, .chooses = true, .rejects = true, .needs_engine = true}});
  return lowered;
}

}  // namespace

std::shared_ptr<const Bytecode> compile(std::unique_ptr<const lang::Program> program) {
  auto code = std::make_shared<Bytecode>();
  code->program = std::move(program);
  // The machine enters a function from the instruction before it, so the first one needs one too.
  code->instructions.push_back({Op::stop, 0, 0, 0});
  code->spans.emplace_back();

  ir::Program lowered = ir::lower(*code->program, ir::Purpose::everything);
  code->constant_use = constant_use_of(*code->program, lowered);
  add_functions(*code, std::move(lowered));

  if (can_read_for_claim_alone(*code->program)) {
    code->offset_for_claim = code->functions.size();
    add_functions(*code, lower_for_claim_alone(*code->program));
  }
  return code;
}

FunctionCompiler::FunctionCompiler(Bytecode& code, const ir::Function& function)
    : code_(code),
      function_(function),
      literals_(function),
      registers_(function),
      mentions_left_(function.locals.size()) {
  const auto count = [&](ir::Variable variable) {
    if (!variable.is_global) ++mentions_left_[variable.index];
  };
  ir::walk(function.body, [&](const ir::Expr& expr) {
    if (expr.is(ir::Expr::Kind::variable)) count(expr.variable);
  });
  ir::walk_statements(function.body, [&](const ir::Stmt& stmt) {
    if (const std::optional<ir::Variable> assigned = ir::assigned_by(stmt)) count(*assigned);
  });
}

CompiledFunction FunctionCompiler::compile() {
  const auto entry = static_cast<std::int32_t>(code_.instructions.size());
  if (function_.is_generator) {
    const Target body = new_target();
    jump({}, Op::make_iterator, body);
    emit({}, Op::return_value);
    place(body);
  }
  block(function_.body);

  if (function_.is_generator) code_.instructions[static_cast<std::size_t>(entry)].b = registers_.frame_size();
  for (const std::size_t at : jumps_) {
    Instruction& jump = code_.instructions[at];
    jump.c = targets_[static_cast<std::size_t>(jump.c)] - static_cast<std::int32_t>(at) - 1;
  }
  return {entry, registers_.frame_size()};
}

FunctionCompiler::Target FunctionCompiler::new_target() {
  targets_.push_back(0);
  return {targets_.size() - 1};
}

void FunctionCompiler::place(Target target) {
  targets_[target.id] = static_cast<std::int32_t>(code_.instructions.size());
}

void FunctionCompiler::emit(Span span, Op op, std::int32_t a, std::int32_t b, std::int32_t c) {
  code_.instructions.push_back({op, a, b, c});
  code_.spans.push_back(span);
}

void FunctionCompiler::jump(Span span, Op op, Target target, std::int32_t a, std::int32_t b) {
  jumps_.push_back(code_.instructions.size());
  emit(span, op, a, b, static_cast<std::int32_t>(target.id));
}

void FunctionCompiler::note_layout(Span span, const Enclosing& loop, game::Layout layout) {
  if (loop.reads_input) emit(span, Op::note_layout, static_cast<std::int32_t>(layout));
}

Register FunctionCompiler::mention(ir::Variable local) {
  --mentions_left_[local.index];
  return registers_.of(local);
}

void FunctionCompiler::block(const ir::Block& statements) {
  const Scope scope(registers_);
  std::vector<ir::Variable> live;
  for (const ir::Stmt& stmt : statements) {
    if (const std::optional<ir::Variable> local = declared_by(stmt)) {
      registers_.declare(*local);
      live.push_back(*local);
    }
    {
      const Scope temporaries(registers_);
      std::visit([&](const auto& node) { statement(node); }, stmt.node);
    }

    std::erase_if(live, [&](ir::Variable local) {
      const bool is_dead = mentions_left_[local.index] == 0;
      if (is_dead) registers_.release(local);
      return is_dead;
    });
  }
}

void FunctionCompiler::statement(const ir::Assign& assign) {
  if (!assign.target.is_global) return compute(assign.value, mention(assign.target));
  emit(assign.value.span, Op::store_global, value(assign.value), static_cast<std::int32_t>(assign.target.index));
}

// The block has given the local its register, and nothing reads that before it is assigned.
void FunctionCompiler::statement(const ir::Declare& /*declare*/) {}

void FunctionCompiler::statement(const ir::Evaluate& evaluate) { value(evaluate.value); }

void FunctionCompiler::statement(const ir::If& branch) {
  const Target after = new_target();
  for (const ir::If::Arm& arm : branch.arms) {
    const Target next_arm = new_target();
    jump_if(arm.condition, false, next_arm);
    block(arm.body);
    const bool is_last = &arm == &branch.arms.back() && branch.otherwise.empty();
    if (!is_last) jump(arm.condition.span, Op::jump, after);
    place(next_arm);
  }
  block(branch.otherwise);
  place(after);
}

FunctionCompiler::Enclosing FunctionCompiler::begin_loop(const ir::Loop& loop, bool condition_reads) {
  // The loops of a generator do not nest with those of its consumer, so only the latter count.
  const bool reads = function_.effects.reads_input && !function_.is_generator &&
                     (condition_reads || ir::effects_of(loop.body).reads_input);
  const Enclosing targets = enclosing_.emplace_back(Enclosing{loop.label, new_target(), new_target(), reads});
  note_layout(loop.span, targets, game::Layout::loop_start);
  return targets;
}

void FunctionCompiler::end_loop(const ir::Loop& loop) {
  place(enclosing_.back().after);
  note_layout(loop.span, enclosing_.back(), game::Layout::loop_end);
  enclosing_.pop_back();
}

void FunctionCompiler::statement(const ir::While& loop) {
  if (loop.counter) {
    registers_.declare(*loop.counter);
    constant(loop.span, mention(*loop.counter), 0);
  }

  const Enclosing targets = begin_loop(loop, loop.condition.effects.reads_input);
  const Target test = new_target();
  place(test);
  note_layout(loop.span, targets, game::Layout::next_pass);
  jump_if(loop.condition, false, targets.after);
  block(loop.body);

  place(targets.next_pass);
  if (loop.counter) {
    jump(loop.span, Op::loop_counting, test, registers_.of(*loop.counter));
    registers_.release(*loop.counter);
  } else {
    jump(loop.span, Op::loop, test);
  }
  end_loop(loop);
}

void FunctionCompiler::statement(const ir::ForRange& loop) {
  passes(loop, Op::next_number, start_range(loop.span, loop.start, loop.stop, loop.step));
}

void FunctionCompiler::statement(const ir::ForEach& loop) {
  const Register state = registers_.take(2);
  compute(loop.sequence, state);
  constant(loop.span, state + 1, 0);
  passes(loop, Op::next_element, state);
}

// The instruction that takes the next item stands after the body, so that a pass needs no other jump.
void FunctionCompiler::passes(const ir::For& loop, Op next, Register state) {
  if (loop.declares) registers_.declare(loop.variable);
  const Enclosing targets = begin_loop(loop);
  const Target body = new_target();
  jump(loop.span, Op::jump, targets.next_pass);
  place(body);
  block(loop.body);

  place(targets.next_pass);
  note_layout(loop.span, targets, game::Layout::next_pass);
  jump(loop.span, next, body, mention(loop.variable), state);
  end_loop(loop);
  if (loop.declares) registers_.release(loop.variable);
}

void FunctionCompiler::statement(const ir::Labelled& labelled) {
  const Target after = new_target();
  enclosing_.push_back({labelled.label, after, after});
  block(labelled.body);
  enclosing_.pop_back();
  place(after);
}

// Ends the loops inside the one with this label, and gives that one.
FunctionCompiler::Enclosing FunctionCompiler::leave_loops_inside(Span span, ir::Label label) {
  auto loop = enclosing_.rbegin();
  for (; loop->label != label; ++loop) {
    note_layout(span, *loop, game::Layout::loop_end);
    assert(loop + 1 != enclosing_.rend());
  }
  return *loop;
}

void FunctionCompiler::statement(const ir::Break& exit) {
  jump(exit.span, Op::jump, leave_loops_inside(exit.span, exit.label).after);
}

void FunctionCompiler::statement(const ir::Continue& exit) {
  jump(exit.span, Op::jump, leave_loops_inside(exit.span, exit.label).next_pass);
}

void FunctionCompiler::statement(const ir::Return& exit) {
  if (function_.is_generator) {
    emit(exit.span, Op::exhaust);
    return return_truth(exit.span, false);
  }

  const Register result = exit.value ? value(*exit.value) : 0;
  for (const Enclosing& loop : enclosing_) note_layout(exit.span, loop, game::Layout::loop_end);
  if (exit.value && exit.value->is_any({ir::Primitive::make_tuple, ir::Primitive::make_list})) {
    if (Instruction& last = code_.instructions.back(); last.op == Op::make) last.op = Op::make_result;
  }
  emit(exit.span, Op::return_value, result);
}

void FunctionCompiler::statement(const ir::Yield& yield) {
  const Target after = new_target();
  const Register item = value(yield.value);
  jump(yield.value.span, Op::suspend, after, item, registers_.top());
  return_truth(yield.value.span, true);
  place(after);
}

// A generator tells `resume` whether it has an item.
void FunctionCompiler::return_truth(Span span, bool truth) {
  constant(span, 0, Int{truth});
  emit(span, Op::return_value, 0);
}

}  // namespace whowins::vm
