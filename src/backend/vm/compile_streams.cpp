// Loops. Every iterable has one consumer, known when compiling, so a generator needs no object: its code lies inside
// the consumer's loop, and its state in the same frame.
#include "backend/vm/compiler.hpp"
#include "backend/vm/natives/natives.hpp"

namespace whowins::vm {

using lang::Builtin;
using lang::ExprKind;

void FunctionCompiler::start_range(const Expr& range, Register state) {
  for (Register place = state; const Expr& bound : range.args) compute(bound, place++);
  emit(range.span, Op::start_range, 0, state);
}

FunctionCompiler::Stream FunctionCompiler::open(const Expr& iterable) {
  const lang::Span span = iterable.span;
  if (iterable.is(ExprKind::generator)) return open_generator(iterable);
  if (iterable.is(Builtin::reversed) && !iterable.args[0].is(Builtin::range))
    return open_sequence(iterable.args[0], true);
  if (iterable.is(Builtin::range) || iterable.is(Builtin::reversed)) {
    const Register state = loop_state(3);
    start_range(iterable.is(Builtin::range) ? iterable : iterable.args[0], state);
    if (iterable.is(Builtin::reversed)) {
      native(span, state, state, {natives::last_of_range});
      emit(span, Op::negate, state + 2, state + 2);
    }
    return [=, this](Label done) {
      const Item item{temporary()};
      jump(span, Op::next_number, done, item.value, state);
      return item;
    };
  }
  if (iterable.is(Builtin::enumerate)) {
    const Stream inner = open(iterable.args[0]);
    const Register counter = loop_state(1);
    compute(iterable.args[1], counter);
    return [=, this](Label done) {
      const Item item = inner(done);
      const Register index = temporary();
      move(span, index, counter);
      emit(span, Op::add_number, counter, counter, 1);
      return Item{.parts = {Item{index}, item}};
    };
  }
  if (!iterable.is(Builtin::zip)) return open_sequence(iterable, false);
  std::vector<Stream> streams;
  streams.reserve(iterable.args.size());
  for (const Expr& inner : iterable.args) streams.push_back(open(inner));
  return [=](Label done) {
    Item all;
    for (const Stream& stream : streams) all.parts.push_back(stream(done));
    return all;
  };
}

FunctionCompiler::Stream FunctionCompiler::open_sequence(const Expr& sequence, bool backwards) {
  const Register state = loop_state(2);
  compute(sequence, state);
  backwards ? emit(sequence.span, Op::length, state + 1, state) : constant(sequence.span, state + 1, 0);
  return [=, this, span = sequence.span, is_string = sequence.type->is(TypeKind::string)](Label done) {
    const Item item{temporary()};
    jump(span, backwards ? Op::next_backwards : Op::next_element, done, item.value, state);
    if (is_string) emit(span, Op::character, item.value, item.value);
    return item;
  };
}

FunctionCompiler::Stream FunctionCompiler::open_generator(const Expr& generator) {
  const std::span clauses = std::span(generator.args).first(generator.args.size() - 1);
  const Stream outermost = open(clauses[0].args[1]);
  bool reads = false;
  for (const Expr& part : std::span(generator.args).subspan(1)) reads |= program_.reads(part);
  note_layout(generator.span, reads, game::Layout::loop_start);
  const Register started = clauses.size() > 1 ? loop_state(1) : -1;
  if (started >= 0) constant(generator.span, started, 0);

  return [=, this, &generator](Label done) {
    const Label innermost = label();
    if (started >= 0) {
      jump_if_number(generator.span, lang::Operator::not_equal, started, 0, innermost);
      constant(generator.span, started, 1);
    }
    for (const Expr& clause : clauses) {
      const Scope scope(*this);
      const Stream items = &clause == clauses.data() ? outermost : open(clause.args[1]);
      note_layout(clause.span, reads && &clause != clauses.data(), game::Layout::loop_start);
      const Label next_pass = &clause == &clauses.back() ? innermost : label();
      const Label exhausted = reads ? label() : done;
      if (reads) {
        jump(clause.span, Op::jump, next_pass);
        place(exhausted);
        note_layout(clause.span, reads, game::Layout::loop_end);
        jump(clause.span, Op::jump, done);
      }
      place(next_pass);
      note_layout(clause.span, reads, game::Layout::next_pass);
      assign(clause.args[0], items(exhausted));
      for (const Expr& condition : std::span(clause.args).subspan(2)) jump_if(condition, false, next_pass);
      done = next_pass;
    }
    const Item item{temporary()};
    compute(generator.args.back(), item.value);
    return item;
  };
}

void FunctionCompiler::for_each(const Expr& iterable, const std::function<void(const Item&, Label)>& body) {
  const Scope scope(*this);
  const Stream items = open(iterable);
  const Label next_pass = label();
  const Label done = label();
  place(next_pass);
  body(items(done), done);
  jump(iterable.span, Op::jump, next_pass);
  place(done);
}

FunctionCompiler::Register FunctionCompiler::built(lang::Span span, const Item& item) {
  if (item.parts.empty()) return item.value;
  const Register first = temporary(item.parts.size());
  for (Register place = first; const Item& part : item.parts) move(span, place++, built(span, part));
  emit(span, Op::make, first, first, static_cast<std::int32_t>(item.parts.size()));
  return first;
}

FunctionCompiler::Register FunctionCompiler::gathered(const Expr& iterable) {
  if (!iterable.type->is(TypeKind::string)) return value(iterable);
  const Register list = temporary();
  gather(iterable, list);
  return list;
}

// Always makes a new list.
void FunctionCompiler::gather(const Expr& iterable, Register target) {
  const Scope scope(*this);
  if (iterable.is(Builtin::range)) {
    const Register state = temporary(3);
    start_range(iterable, state);
    return native(iterable.span, target, state, {natives::range_to_list});
  }
  if (!iterable.is_lazy() && !iterable.is(ExprKind::comprehension)) {
    return native(iterable.span, target, value(iterable),
                  {iterable.type->is(TypeKind::string) ? natives::characters : natives::copy});
  }
  emit(iterable.span, Op::make, target);
  const Stream items = iterable.is(ExprKind::comprehension) ? open_generator(iterable) : open(iterable);
  const Label next_pass = label();
  const Label done = label();
  place(next_pass);
  emit(iterable.span, Op::append, target, built(iterable.span, items(done)));
  jump(iterable.span, Op::jump, next_pass);
  place(done);
}

void FunctionCompiler::extend(Register list, const Expr& iterable) {
  const Scope scope(*this);
  if (iterable.is_lazy()) {
    return for_each(
        iterable, [&](const Item& item, Label) { emit(iterable.span, Op::append, list, built(iterable.span, item)); });
  }
  const Register items = gathered(iterable);
  native_on(iterable.span, temporary(), {list, items}, {natives::extend});
}

}  // namespace whowins::vm
