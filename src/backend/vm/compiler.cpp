#include "backend/vm/compiler.hpp"

#include <algorithm>

#include "backend/vm/natives/natives.hpp"
#include "lang/check/names.hpp"

namespace whowins::vm {

using lang::ExprKind;
using lang::Span;
using lang::StmtKind;

std::shared_ptr<const Bytecode> compile(std::unique_ptr<const lang::Program> program) {
  auto code = std::make_shared<Bytecode>();
  code->program = std::move(program);
  for (const lang::Function& function : code->program->functions) {
    // The first attempt only finds out how many registers the loops need.
    CompiledFunction compiled;
    const auto sizes = std::tuple(code->instructions.size(), code->natives.size(), code->literals.size());
    if (const std::int32_t needed = FunctionCompiler(*code, function, 0).compile(compiled); needed > 0) {
      code->instructions.resize(std::get<0>(sizes));
      code->spans.resize(std::get<0>(sizes));
      code->natives.resize(std::get<1>(sizes));
      code->literals.resize(std::get<2>(sizes));
      FunctionCompiler(*code, function, needed).compile(compiled);
    }
    code->functions.push_back(compiled);
    code->most_registers = std::max(code->most_registers, compiled.registers);
  }
  return code;
}

FunctionCompiler::FunctionCompiler(Bytecode& code, const lang::Function& function, std::int32_t loop_registers)
    : code_(code),
      program_(*code.program),
      function_(function),
      set_flags_(function.slots),
      next_loop_register_(static_cast<Register>(function.slots)),
      top_(next_loop_register_ + loop_registers),
      most_(top_ + 1) {}

std::int32_t FunctionCompiler::compile(CompiledFunction& compiled) {
  compiled.entry = static_cast<std::int32_t>(code_.instructions.size());
  for (const lang::Variable& variable : function_.variables) {
    if (!variable.may_be_unset || set_flags_[variable.slot]) continue;
    const Register flag = set_flags_[variable.slot].emplace(loop_state(1));
    constant(function_.span, flag, variable.slot < function_.parameters.size() ? 1 : 0);
  }
  block(function_.body);
  return_from(function_.body.empty() ? function_.span : function_.body.back().span, nullptr);
  for (const std::size_t at : jumps_)
    code_.instructions[at].c = labels_[static_cast<std::size_t>(code_.instructions[at].c)];
  compiled.registers = most_;
  return next_loop_register_ - static_cast<Register>(function_.slots);
}

FunctionCompiler::Register FunctionCompiler::temporary(std::size_t count) {
  top_ += static_cast<Register>(count);
  most_ = std::max(most_, top_);
  return top_ - static_cast<Register>(count);
}

// A generator's state must survive the code that runs between its items, so it cannot live among the temporaries.
FunctionCompiler::Register FunctionCompiler::loop_state(std::int32_t count) {
  return std::exchange(next_loop_register_, next_loop_register_ + count);
}

FunctionCompiler::Label FunctionCompiler::label() {
  labels_.push_back(0);
  return {labels_.size() - 1};
}

void FunctionCompiler::place(Label label) { labels_[label.id] = static_cast<std::int32_t>(code_.instructions.size()); }

void FunctionCompiler::emit(Span span, Op op, std::int32_t a, std::int32_t b, std::int32_t c) {
  code_.instructions.push_back({op, a, b, c});
  code_.spans.push_back(span);
}

void FunctionCompiler::jump(Span span, Op op, Label target, std::int32_t a, std::int32_t b) {
  jumps_.push_back(code_.instructions.size());
  emit(span, op, a, b, static_cast<std::int32_t>(target.id));
}

void FunctionCompiler::constant(Span span, Register target, Int value) {
  emit(span, Op::constant, target, static_cast<std::int32_t>(value), static_cast<std::int32_t>(value >> 32));
}

void FunctionCompiler::move(Span span, Register target, Register source) {
  if (target != source) emit(span, Op::move, target, source);
}

void FunctionCompiler::native(Span span, Register target, Register first, NativeCall call) {
  code_.natives.push_back(call);
  emit(span, Op::native, target, first, static_cast<std::int32_t>(code_.natives.size() - 1));
}

void FunctionCompiler::native_on(Span span, Register target, std::initializer_list<Register> arguments,
                                 NativeCall call) {
  const Scope scope(*this);
  const bool in_a_row =
      std::ranges::adjacent_find(arguments, [](Register a, Register b) { return b != a + 1; }) == arguments.end();
  const Register first = in_a_row ? *arguments.begin() : temporary(arguments.size());
  for (Register next = first; const Register argument : arguments) move(span, next++, argument);
  native(span, target, first, call);
}

void FunctionCompiler::note_layout(Span span, bool reads, game::Layout layout) {
  const Scope scope(*this);
  if (reads) native(span, temporary(), 0, {natives::note_layout, nullptr, static_cast<Int>(layout)});
}

void FunctionCompiler::block(const lang::Block& statements) {
  for (const Stmt& stmt : statements) statement(stmt);
}

void FunctionCompiler::statement(const Stmt& stmt) {
  const Scope scope(*this);
  switch (stmt.kind) {
    case StmtKind::expression: value(stmt.exprs[0]); break;
    case StmtKind::assign: assignment(stmt); break;
    case StmtKind::augment: augment(stmt); break;
    case StmtKind::remove:
      for (const Expr& target : stmt.exprs) remove(target);
      break;
    case StmtKind::branch: branch(stmt); break;
    case StmtKind::while_loop:
    case StmtKind::for_loop: loop(stmt); break;
    case StmtKind::break_loop: jump(stmt.span, Op::jump, loops_.back().after); break;
    case StmtKind::continue_loop: jump(stmt.span, Op::loop, loops_.back().next_pass); break;
    case StmtKind::return_value: return_from(stmt.span, stmt.exprs.empty() ? nullptr : stmt.exprs.data()); break;
    case StmtKind::global: break;
  }
}

void FunctionCompiler::assignment(const Stmt& stmt) {
  const Expr& source = stmt.exprs[0];
  const Expr& first = stmt.exprs[1];
  // These write their target last, so it may be a variable that they read.
  const bool writes_last = source.kind <= ExprKind::binary || source.is(ExprKind::index) || source.is(ExprKind::call);
  if (stmt.exprs.size() == 2 && first.is(ExprKind::local) && writes_last) {
    compute(source, static_cast<Register>(function_.variables[first.index].slot));
    return mark_set(first, true);
  }
  Item item;
  if (stmt.exprs.size() == 2 && source.is(ExprKind::tuple) && first.is(ExprKind::tuple) && !source.args.empty()) {
    const Register parts = arguments(source.args);
    for (std::size_t k = 0; k < source.args.size(); ++k) item.parts.push_back({parts + static_cast<Register>(k)});
  } else if (stmt.exprs.size() == 2 && !first.is(ExprKind::tuple) && !first.is(ExprKind::list)) {
    item.value = value(source);
  } else {
    compute(source, item.value = temporary());
  }
  for (const Expr& target : targets_of(stmt)) assign(target, item);
}

void FunctionCompiler::mark_set(const Expr& local, bool is_set) {
  if (const auto& flag = set_flags_[function_.variables[local.index].slot]) constant(local.span, *flag, Int{is_set});
}

void FunctionCompiler::assign(const Expr& target, const Item& item) {
  const Scope scope(*this);
  const bool unpacks = target.is(ExprKind::tuple) || target.is(ExprKind::list);
  if (unpacks && !item.parts.empty()) {
    for (std::size_t k = 0; k < target.args.size(); ++k) assign(target.args[k], item.parts[k]);
    return;
  }
  Register source = built(target.span, item);
  if ((unpacks || target.is(ExprKind::slice)) && target.type->is(TypeKind::string)) {
    const Register string = std::exchange(source, temporary());
    native(target.span, source, string, {natives::characters});
  }
  if (unpacks) {
    const auto count = static_cast<std::int32_t>(target.args.size());
    if (!target.type->is(TypeKind::tuple)) emit(target.span, Op::check_length, source, count);
    const Register parts = temporary(target.args.size());
    for (std::int32_t k = 0; k < count; ++k) emit(target.span, Op::field, parts + k, source, k);
    for (Register part = parts; const Expr& inner : target.args) assign(inner, {part++});
  } else if (target.is(ExprKind::local)) {
    move(target.span, static_cast<Register>(function_.variables[target.index].slot), source);
    mark_set(target, true);
  } else if (target.is(ExprKind::global)) {
    emit(target.span, Op::store_global, source, static_cast<std::int32_t>(target.index));
  } else if (target.is(ExprKind::index)) {
    const Register list = value(target.args[0]);
    emit(target.span, Op::set_element, list, value(target.args[1]), source);
  } else {
    const Register first = slice_arguments(target, 1);
    move(target.span, first + 4, source);
    native(target.span, first, first, slice_call(target, natives::assign_slice));
  }
}

void FunctionCompiler::augment(const Stmt& stmt) {
  const Expr& operation = stmt.exprs[0];
  const Expr& left = operation.args[0];
  const auto update = [&](Register target, Register old) {
    if (!left.type->is(TypeKind::list)) return binary(operation, target, old);
    if (operation.op == lang::Operator::add) {
      extend(old, operation.args[1]);
      return move(stmt.span, target, old);
    }
    native_on(stmt.span, target, {old, value(operation.args[1])}, {natives::repeat_in_place});
  };
  if (left.is(ExprKind::index)) {
    const Register list = value(left.args[0]);
    const Register index = value(left.args[1]);
    const Register item = temporary();
    emit(left.span, Op::element, item, list, index);
    update(item, item);
    emit(left.span, Op::set_element, list, index, item);
  } else if (left.is(ExprKind::slice)) {
    const Register first = slice_arguments(left, 1);
    native(left.span, first + 4, first, slice_call(left, natives::slice));
    update(first + 4, first + 4);
    native(left.span, first, first, slice_call(left, natives::assign_slice));
  } else {
    const Register variable = value(left);
    update(variable, variable);
    assign(stmt.exprs[1], {variable});
  }
}

void FunctionCompiler::remove(const Expr& target) {
  if (target.is(ExprKind::local)) {
    value(target);
    mark_set(target, false);
  } else if (target.is(ExprKind::index)) {
    const Register first = arguments(target.args);
    native(target.span, first, first, {natives::pop});
  } else {
    const Register first = slice_arguments(target);
    native(target.span, first, first, slice_call(target, natives::delete_slice));
  }
}

void FunctionCompiler::branch(const Stmt& stmt) {
  const Label after = label();
  for (std::size_t k = 0; k < stmt.blocks.size(); ++k) {
    const Label otherwise = label();
    if (k < stmt.exprs.size()) jump_if(stmt.exprs[k], false, otherwise);
    block(stmt.blocks[k]);
    if (k + 1 < stmt.blocks.size()) jump(stmt.span, Op::jump, after);
    place(otherwise);
  }
  place(after);
}

void FunctionCompiler::loop(const Stmt& stmt) {
  const bool is_for = stmt.kind == StmtKind::for_loop;
  const bool reads = program_.reads(stmt.blocks[0]) || (!is_for && program_.reads(stmt.exprs[0]));
  const Loop labels{label(), label(), reads};
  const Label exhausted = label();
  const Stream items = is_for ? open(stmt.exprs[0]) : Stream();
  note_layout(stmt.span, reads, game::Layout::loop_start);
  place(labels.next_pass);
  note_layout(stmt.span, reads, game::Layout::next_pass);
  if (is_for) {
    const Scope scope(*this);
    assign(stmt.exprs[1], items(exhausted));
  } else {
    jump_if(stmt.exprs[0], false, exhausted);
  }
  loops_.push_back(labels);
  block(stmt.blocks[0]);
  loops_.pop_back();
  jump(stmt.span, is_for ? Op::jump : Op::loop, labels.next_pass);
  place(exhausted);
  if (stmt.blocks.size() > 1) block(stmt.blocks[1]);
  place(labels.after);
  note_layout(stmt.span, reads, game::Layout::loop_end);
}

void FunctionCompiler::return_from(Span span, const Expr* returned) {
  const auto leave_loops = [&] {
    for (const Loop& open_loop : loops_) note_layout(span, open_loop.reads, game::Layout::loop_end);
  };
  if (returned == nullptr) {
    leave_loops();
    const bool may_return_nothing = !function_.returns_values && &function_ != program_.move;
    return emit(span, may_return_nothing ? Op::return_value : Op::fail);
  }
  Register result = value(*returned);
  if (function_.returns_text) {
    const Register answer = std::exchange(result, temporary());
    native(span, result, answer, {natives::answer_text, returned->type});
  }
  leave_loops();
  emit(span, Op::return_value, result);
}

}  // namespace whowins::vm
