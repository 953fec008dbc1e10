#include "backend/cpp/translator.hpp"

#include <algorithm>
#include <utility>

namespace whowins::emit {

namespace {

// Its name and all the types in it.
std::string fingerprint(const Function& function, const Sharing& sharing) {
  std::string text = concat(function.name, function.returns_text ? " text " : " ", type_name(*function.result));
  for (const lang::Variable& variable : function.variables) text += type_name(*variable.type);
  for (std::size_t k = 0; k < function.parameters.size(); ++k)
    append(text, static_cast<int>(sharing.passing(function, k)));
  walk(function.body, [&](const Expr& expr) { text += expr.type == nullptr ? "-" : type_name(*expr.type); });
  return text;
}

}  // namespace

Unit::Unit(const lang::Program& source) : program(source), sharing(source) {
  const auto unique = [&](const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; !names.insert(name).second; ++number) name = concat(wanted, number);
    return name;
  };
  std::map<std::string, std::size_t> seen;
  for (const Function* stage : {program.claim, program.start, program.constants}) {
    for (const Function* function : program.reachable_from(*stage)) {
      const auto [first, is_new] = seen.emplace(fingerprint(*function, sharing), function->index);
      representative[function->index] = first->second;
      if (!is_new) continue;
      function_names[function->index] =
          function == program.constants ? "set_constants" : unique(safe_name(function->name, true));
    }
  }
  for (const lang::Global& global : program.globals) global_names.push_back(unique(safe_name(global.name, false)));
}

std::string Unit::type(const Type& type) const {
  std::vector<std::string> items;
  items.reserve(type.items.size());
  for (const Type* item : type.items) items.push_back(this->type(*item));
  switch (type.kind) {
    case TypeKind::string: return "string";
    case TypeKind::list: return concat(sharing.is_shared(type) ? "List<" : "vector<", items[0], '>');
    case TypeKind::tuple: return concat("tuple<", joined(items, ", "), '>');
    case TypeKind::none: return "void";
    default: return "Int";
  }
}

std::string Unit::variable_type(const Type& type) const {
  return type.is(TypeKind::number) && type.is_bool() ? "bool" : this->type(type);
}

const Type& item_type(const Type& sequence) {
  static const Type number{.kind = TypeKind::number};
  return sequence.is(TypeKind::string) ? sequence : sequence.items.empty() ? number : *sequence.items[0];
}

std::string Translator::definition(const Block& body) {
  const lang::Program& program = unit_.program;
  const Type& position = program.position->items.size() == 1 ? program.position->item() : *program.position;
  const std::string result =
      &function_ == program.start ? unit_.type(position) : unit_.variable_type(*function_.result);
  // The first pass only finds out which variables are read.
  for (int pass = 0; pass < 2; ++pass) {
    out_.clear();
    labels_ = 0;
    scoped([&] {
      std::vector<std::string> parameters;
      for (const Expr& parameter : function_.parameters) {
        const Passing passing = unit_.sharing.passing(function_, parameters.size());
        const std::size_t group = facts_.group[parameter.index];
        variables_[group] = new_name(parameter.text);
        const bool is_only_set = facts_.is_reassigned(parameter) && !read_variables_.contains(group);
        parameters.push_back(concat(is_only_set ? "[[maybe_unused]] " : "",
                                    passing == Passing::by_constant_reference ? "const " : "",
                                    unit_.variable_type(*function_.variables[parameter.index].type),
                                    passing == Passing::by_value ? " " : "& ", variables_[group]));
      }
      line(result, ' ', unit_.function_names.at(function_.index), '(', joined(parameters, ", "), ") {");
      block(body);
      if (result != "void" && (function_.reaches_its_end || !function_.returns_values)) line("std::abort();");
      line('}');
    });
  }
  return indented(out_);
}

void Translator::scoped(const Action& action) {
  const std::size_t names = live_names_.size();
  auto variables = variables_;
  auto pinned = pinned_;
  action();
  live_names_.resize(names);
  variables_ = std::move(variables);
  pinned_ = std::move(pinned);
}

void Translator::braced(const std::string& head, const Action& body) {
  std::string before = std::exchange(out_, "");
  scoped(body);
  const std::string inner = std::exchange(out_, std::move(before));
  const bool fits_one_line = std::ranges::count(inner, '\n') == 1 && head.size() + inner.size() < 90 && !head.empty() &&
                             !inner.starts_with("if ") && !inner.starts_with("for ");
  out_ += fits_one_line ? concat(head, ' ', inner) : concat(head, head.empty() ? "{\n" : " {\n", inner, "}\n");
}

// An expression that needs statements.
Code Translator::computed(const std::string& type, const Action& body) {
  std::string before = std::exchange(out_, "");
  scoped(body);
  return {concat("[&]", type.empty() ? "" : "() -> ", type, " {\n", std::exchange(out_, std::move(before)), "}()")};
}

std::string Translator::new_name(std::string_view wanted) {
  const std::string stem = safe_name(wanted, false);
  std::string name = stem;
  for (int number = 2; unit_.names.contains(name) || std::ranges::count(live_names_, name) > 0; ++number)
    name = concat(stem, number);
  return live_names_.emplace_back(name);
}

std::string Translator::temporary(const std::string& type, std::string_view wanted, const std::string& value) {
  std::string name = new_name(wanted);
  line(type, ' ', name, " = ", value, ';');
  return name;
}

bool Translator::is_declared(const Expr& variable) const {
  return !variable.is(ExprKind::local) || variables_.contains(facts_.group[variable.index]);
}

std::string Translator::declaration(const Expr& local, bool by_reference) {
  const std::size_t group = facts_.group[local.index];
  const std::string type = unit_.variable_type(*function_.variables[local.index].type);
  variables_[group] = new_name(local.text);
  return concat(read_variables_.contains(group) ? "" : "[[maybe_unused]] ",
                by_reference ? concat("const ", type, "& ") : type + ' ', variables_[group]);
}

// Evaluates it now, for use later.
void Translator::pin(const Expr& expr, bool may_refer) {
  if (pinned_.contains(&expr) || is_variable(expr) || expr.kind <= ExprKind::string) return;
  if (expr.is_lazy() && expr.iterated) {
    if (expr.is(ExprKind::generator)) return pin(expr.args[0].args[1], may_refer);
    for (const Expr& arg : expr.args) pin(arg, may_refer);
    return;
  }
  const bool refers = may_refer && holds_lists(*expr.type) && root_of(expr) != nullptr;
  pinned_[&expr] = {temporary(refers ? "auto&" : unit_.type(*expr.type), "value", value(expr).text)};
}

void Translator::refuse(const Expr& expr, std::string_view cause, std::string_view advice) const {
  throw unit_.program.file.error(expr.span, cause, advice);
}

}  // namespace whowins::emit
