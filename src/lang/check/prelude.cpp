#include "lang/check/prelude.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lang/check/resolver.hpp"
#include "lang/syntax/parser.hpp"
#include "lang/syntax/templates.hpp"

namespace whowins::lang {
namespace {

constexpr std::string_view kMethodsOf = "methods_of_";

const PreludeFile* prelude_file(std::string_view module) {
  const std::span<const PreludeFile> files = prelude_files();
  const auto found = std::ranges::find(files, module, &PreludeFile::name);
  return found == files.end() ? nullptr : &*found;
}

bool has_name(const PreludeFile& file, std::string_view name) {
  return std::ranges::find(file.defined, name) != file.defined.end();
}

// Gives the text of the module if it defines this name, and else "".
std::string_view text_with(std::string_view module, std::string_view name) {
  const PreludeFile* file = prelude_file(module);
  return file != nullptr && has_name(*file, name) ? file->text : "";
}

// The text of each `def` of this name, which goes on until a line that is not indented.
std::vector<std::string_view> definitions_of(std::string_view module, std::string_view name) {
  std::vector<std::string_view> found;
  const std::string_view text = text_with(module, name);
  const std::string head = concat("\ndef ", name, '(');
  for (std::size_t start = text.find(head); start != std::string_view::npos;) {
    std::size_t end = text.find('\n', start + 1);
    while (end + 1 < text.size() && (text[end + 1] == ' ' || text[end + 1] == '\n')) end = text.find('\n', end + 1);
    found.push_back(text.substr(start, end - start));
    start = text.find(head, end);
  }
  return found;
}

// What follows the `=` in the line that assigns to this name, or "".
std::string_view assigned_text(std::string_view module, std::string_view name) {
  const std::string_view text = text_with(module, name);
  const std::string head = concat('\n', name, " = ");
  const std::size_t start = text.find(head);
  if (start == std::string_view::npos) return {};
  const std::string_view rest = text.substr(start + head.size());
  return rest.substr(0, rest.find('\n'));
}

// An export has one namespace for the methods of all types, so `__or__` of a set is called `set_or` there.
std::string name_with_class(const Function& method) {
  const std::string_view receiver = split(method.signature.front().annotation, '|').front();
  const bool is_operator = method.name.starts_with("__");
  const std::string_view name = std::string_view(method.name).substr(is_operator ? 2 : 0);
  return concat(receiver, receiver.empty() ? "" : "_", name.substr(0, name.size() - (is_operator ? 2 : 0)));
}

}  // namespace

std::vector<std::size_t> Prelude::overloads(std::string_view module, std::string_view name) {
  if (const std::string_view builtin = builtin_behind(module, name); !builtin.empty())
    return overloads("builtins", builtin);
  const auto [entry, is_new] = loaded_.try_emplace(concat(module, '.', name));
  std::vector<std::size_t>& functions = entry->second;
  if (!is_new) return functions;

  // All are known before any is resolved, as they may call each other.
  ErrorList errors;
  std::vector<SourceFile> sources;
  for (const std::string_view text : definitions_of(module, name)) {
    Function holder;
    parse(sources.emplace_back(concat("<", module, '>'), text), module_, holder, errors);
    errors.throw_if_any();
    functions.push_back(holder.body.front().value().callee);
  }
  for (std::size_t k = 0; k < functions.size(); ++k) {
    Resolver(sources[k], module_, *this, errors, prelude_file(module)->name).resolve_family(functions[k]);
    Function& function = module_.functions[functions[k]];
    if (module.starts_with(kMethodsOf)) function.name = name_with_class(function);
  }
  errors.throw_if_any();
  return functions;
}

std::vector<std::size_t> Prelude::methods(std::string_view name) {
  std::vector<std::size_t> all;
  for (const PreludeFile& file : prelude_files()) {
    if (!file.name.starts_with(kMethodsOf)) continue;
    for (const std::size_t function : overloads(file.name, name.substr(1))) all.push_back(function);
  }
  return all;
}

std::vector<std::string> Prelude::importable() {
  std::vector<std::string> names;
  for (const PreludeFile& file : prelude_files()) {
    if (can_import(file.name)) names.emplace_back(file.name);
  }
  return names;
}

bool Prelude::can_import(std::string_view module) {
  return prelude_file(module) != nullptr && module != "builtins" && !module.starts_with(kMethodsOf);
}

bool Prelude::defines(std::string_view module, std::string_view name) { return !text_with(module, name).empty(); }

bool Prelude::has_method(std::string_view name) {
  const bool is_private = name.starts_with("._") && !name.starts_with(".__");
  return !is_private && std::ranges::any_of(prelude_files(), [&](const PreludeFile& file) {
    return file.name.starts_with(kMethodsOf) && has_name(file, name.substr(1));
  });
}

std::optional<Expr> Prelude::constant(Module& into, std::string_view module, std::string_view name, Span span) {
  const std::string_view text = assigned_text(module, name);
  return text.empty() ? std::nullopt : std::optional(expand(into, span, text, {}));
}

std::string_view Prelude::builtin_behind(std::string_view module, std::string_view name) {
  constexpr std::string_view kPrefix = "builtins.";
  const std::string_view text = assigned_text(module, name);
  return text.starts_with(kPrefix) ? text.substr(kPrefix.size()) : "";
}

std::vector<std::string> Prelude::names_in(std::string_view module) {
  std::vector<std::string> names;
  const PreludeFile* file = prelude_file(module);
  if (file == nullptr) return names;
  for (const std::string_view name : file->defined) {
    if (is_letter(name.front())) names.emplace_back(name);
  }
  return names;
}

std::vector<std::string> Prelude::method_names() {
  std::vector<std::string> all;
  for (const PreludeFile& file : prelude_files()) {
    if (!file.name.starts_with(kMethodsOf)) continue;
    for (std::string& name : names_in(file.name)) all.push_back(std::move(name));
  }
  return all;
}

}  // namespace whowins::lang
