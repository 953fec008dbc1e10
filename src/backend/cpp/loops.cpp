// Every iterable has one consumer, so a generator becomes the loops around that consumer's code.
#include <algorithm>
#include <utility>

#include "backend/cpp/translator.hpp"

namespace whowins::emit {
namespace {

const Type kCounter{.kind = TypeKind::number, .sources = lang::kFromInt};

bool is_literal(const Expr& expr, Int value) { return expr.is(ExprKind::integer) && expr.value == value; }

bool generates(const Expr& iterable) {
  return iterable.is(ExprKind::generator) || (iterable.is(Builtin::enumerate) && generates(iterable.args[0]));
}

}  // namespace

void Translator::for_each(const Expr& iterable, const Consumer& consume) {
  if (iterable.is(ExprKind::generator)) return clauses(iterable.args, consume);
  if (generates(iterable)) {
    const std::string counter = temporary("Int", "counter", value(iterable.args[1]).text);
    return for_each(iterable.args[0], [&](const Item& item) {
      const Item index{{temporary("[[maybe_unused]] Int", "index", counter + "++")}, &kCounter};
      consume({.type = &iterable.type->item(), .parts = {index, item}});
    });
  }
  const std::string counter = new_name("k");
  const Indexed source = indexed(iterable, counter);
  braced(concat("for (Int ", counter, " = 0; ", source.condition, "; ++", counter, ')'), [&] { consume(source.item); });
  std::erase(live_names_, counter);
}

void Translator::for_each(const Expr& target, const Expr& iterable, const Action& body) {
  const std::size_t begin = out_.size();
  scoped([&] {
    const bool is_own = target.is(ExprKind::local) && !is_declared(target);
    if (is_own && !facts_.is_reassigned(target) && counting_loop(target, iterable, body)) return;
    const Type& type = *iterable.type;
    const bool is_steady = !iterable.is_lazy() && type.is(TypeKind::list) && !facts_.resized.contains(shape(type));
    if (is_own && is_steady) {
      const std::string list = held(iterable);
      const bool refers = type.item().is_sequence() && !facts_.disturbs(type.item()) && !facts_.is_reassigned(target);
      return braced(concat("for (", declaration(target, refers), " : ", list, ')'), body);
    }
    for_each(iterable, [&](const Item& item) {
      // Assigning one part of an element must not change where the next comes from.
      const bool is_at_risk = is_unpacking(target) && !std::ranges::all_of(target.args, is_variable);
      assign(target, is_at_risk ? Item{{temporary("auto", "item", built(item).text)}, item.type} : item);
      body();
    });
  });
  // What the loop needs declared ends with it.
  if (!std::string_view(out_).substr(begin).starts_with("for (")) {
    out_.insert(begin, "{\n");
    line('}');
  }
}

void Translator::clauses(std::span<const Expr> rest, const Consumer& consume) {
  if (rest.size() == 1) {
    // A consumer may use the item twice, or not at all.
    const Expr& last = rest[0];
    if (unit_.sharing.effects(last).any || (last.type->is_sequence() && !is_variable(last)))
      return consume({{temporary(unit_.type(*last.type), "item", value(last).text)}, last.type});
    return consume({value(last), last.type});
  }
  const Expr& clause = rest[0];
  for_each(clause.args[0], clause.args[1], [&] {
    for (const Expr& condition : std::span(clause.args).subspan(2))
      line("if (", truth(condition, false).text, ") continue;");
    clauses(rest.subspan(1), consume);
  });
}

bool Translator::counting_loop(const Expr& target, const Expr& range, const Action& body) {
  if (!range.is(Builtin::range) || !range.args[2].is(ExprKind::integer)) return false;
  const Int step = range.args[2].value;
  const Expr& limit = range.args[1];
  const std::string first = value(range.args[0]).text;
  std::string last = value(limit).at(Level::shift);
  bool is_fixed = true;
  walk(limit, [&](const Expr& part) {
    if (part.is(Builtin::len)) is_fixed &= !facts_.resized.contains(shape(*part.args[0].type));
    is_fixed &= part.kind <= ExprKind::string || part.is(ExprKind::binary) || part.is(Builtin::len) ||
                (is_variable(part) && facts_.stays_in_place(part));
  });
  const std::string name = variables_[facts_.group[target.index]] = new_name(target.text);
  std::string start = concat(name, " = ", first);
  if (!is_fixed) {
    const std::string end = new_name("end");
    start += concat(", ", end, " = ", std::exchange(last, end));
  }
  const std::string advance = step == 1 ? "++" + name : step == -1 ? "--" + name : concat(name, " += ", step);
  braced(concat("for (Int ", start, "; ", name, step > 0 ? " < " : " > ", last, "; ", advance, ')'), body);
  return true;
}

Translator::Indexed Translator::indexed(const Expr& iterable, const std::string& counter) {
  if (iterable.is(ExprKind::generator))
    refuse(iterable, "a generator inside zip() cannot be exported", "make it a list with [...]");
  const bool backwards = iterable.is(Builtin::reversed);
  const Expr& source = backwards ? iterable.args[0] : iterable;
  const Type& type = item_type(*source.type);
  if (source.is(Builtin::range)) {
    const Code first = fixed(source.args[0], "first");
    const Code last = fixed(source.args[1], "last");
    const Code step = fixed(source.args[2], "step");
    const std::string size =
        temporary("Int", "size", concat("range_size(", first.text, ", ", last.text, ", ", step.text, ')'));
    std::string item = backwards ? concat('(', size, " - 1 - ", counter, ')') : counter;
    if (!is_literal(source.args[2], 1)) item += " * " + step.at(Level::prefix);
    if (!is_literal(source.args[0], 0)) item = concat(first.text, " + ", item);
    return {concat(counter, " < ", size), {{item, Level::sum}, &kCounter}};
  }
  if (source.is(Builtin::enumerate)) {
    const Indexed inner = indexed(source.args[0], counter);
    const Code index = is_literal(source.args[1], 0)
                           ? Code{counter}
                           : Code{concat(fixed(source.args[1], "first").text, " + ", counter), Level::sum};
    return {inner.condition, {.type = &type, .parts = {{index, &kCounter}, inner.item}}};
  }
  if (source.is(Builtin::zip)) {
    Indexed all{source.args.empty() ? "false" : "", {{"tuple<>{}"}, &type}};
    for (const Expr& arg : source.args) {
      const Indexed inner = indexed(arg, counter);
      all.condition += concat(all.condition.empty() ? "" : " && ", inner.condition);
      all.item.parts.push_back(inner.item);
    }
    return all;
  }
  const std::string list = held(source);
  std::string index = counter;
  std::string condition = concat(counter, " < len(", list, ')');
  if (backwards) {
    const std::string last = temporary("Int", "last", concat("len(", list, ") - 1"));
    index = concat(last, " - ", counter);
    condition = concat(counter, " <= ", last);
    if (facts_.resized.contains(shape(*source.type))) condition += concat(" && ", index, " < len(", list, ')');
  }
  const std::string item = concat(list, '[', index, ']');
  return {condition, {{source.type->is(TypeKind::string) ? concat("string(1, ", item, ')') : item}, &type}};
}

// A number that keeps its present value while a loop runs.
Code Translator::fixed(const Expr& number, std::string_view name) {
  return number.is(ExprKind::integer) ? value(number) : Code{temporary("Int", name, value(number).text)};
}

// The name of a list or string that lasts as long as a loop.
std::string Translator::held(const Expr& sequence) {
  if (sequence.type->is(TypeKind::tuple)) return temporary("auto", "items", items(sequence).text);
  const std::string text = value(sequence).text;
  if (!facts_.stays_in_place(sequence)) return temporary(unit_.type(*sequence.type), "items", text);
  return is_variable(sequence) ? text : temporary("const auto&", "items", text);
}

Code Translator::built(const Item& item) {
  if (item.parts.empty()) return item.code;
  std::vector<std::string> parts;
  parts.reserve(item.parts.size());
  for (const Item& part : item.parts) parts.push_back(built(part).text);
  return {concat(unit_.type(*item.type), '{', joined(parts, ", "), '}')};
}

Code Translator::gathered(const Expr& iterable) {
  return computed("", [&] {
    const std::string list = new_name("result");
    line(unit_.type(*iterable.type), ' ', list, ';');
    const auto add = [&](const Item& item) { line(list, ".push_back(", built(item).text, ");"); };
    iterable.is(ExprKind::comprehension) ? clauses(iterable.args, add) : for_each(iterable, add);
    line("return ", list, ';');
  });
}

}  // namespace whowins::emit
