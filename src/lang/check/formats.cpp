// Turns `"%d" % n` and `"{}".format(n)` into f-strings. The format must be a literal, as it decides the types.
#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "lang/check/resolver.hpp"
#include "lang/syntax/parser.hpp"
#include "lang/syntax/templates.hpp"

namespace whowins::lang {
namespace {

constexpr std::string_view kUseFString = "use an f-string";

Expr text_at(Span span, std::string_view text) {
  return {.kind = ExprKind::string, .span = span, .text = std::string(text)};
}

Expr formatted(Expr value, std::string_view specifier) {
  const Span span = value.span;
  if (specifier.empty()) return value;
  return library_call("format", span, operands(std::move(value), text_at(span, specifier)));
}

// One field such as `%-5d`, without its percent sign.
struct PercentField {
  std::string_view flags;
  std::string_view width;
  char type = 0;

  [[nodiscard]] bool has(char flag) const { return flags.find(flag) != std::string_view::npos; }

  [[nodiscard]] Expr applied_to(Expr value) const {
    const Span span = value.span;
    if (type == 's' || type == 'r') {
      Expr text = library_call(type == 's' ? "str" : "repr", span, operands(std::move(value)));
      return formatted(std::move(text), width.empty() ? "" : concat(has('-') ? '<' : '>', width));
    }
    const std::string_view sign = has('+') ? "+" : (has(' ') ? " " : "");
    return formatted(std::move(value), concat(has('-') ? "<" : "", sign, has('0') && !has('-') ? "0" : "", width,
                                              type == 'i' ? 'd' : type));
  }
};

PercentField take_percent_field(std::string_view& rest) {
  const auto take_run = [&](std::string_view of) {
    const std::string_view run = rest.substr(0, rest.find_first_not_of(of));
    rest.remove_prefix(run.size());
    return run;
  };
  PercentField field{take_run("-+ 0"), take_run("0123456789")};
  if (!rest.empty()) field.type = rest.front();
  rest.remove_prefix(rest.empty() ? 0 : 1);
  return field;
}

// The values for `count` fields, each evaluated once and in order.
std::vector<Expr> values_for_fields(const SourceFile& file, Module& module, const Expr& right, std::size_t count) {
  if (right.is(ExprKind::tuple) && !right.has_starred() && right.args.size() == count) return right.args;
  if (count == 1 && !right.is(ExprKind::tuple)) return {library_call("_only_field", right.span, {right})};
  if (count == 0 || !right.is(ExprKind::name)) {
    throw file.error(right.span, concat("the format needs a tuple of ", counted(count, "value")), kUseFString);
  }

  std::vector<Expr> values;
  values.reserve(count);
  for (std::size_t k = 0; k < count; ++k) {
    values.push_back(expand(module, right.span, concat("_spread(_0, ", count, ", ", count, ")[", k, ']'), {right}));
  }
  return values;
}

// Returns the index among the call's arguments of the one that a field such as `{}`, `{1}` or `{name}` means.
std::size_t argument_of_field(const Expr& call, std::string_view name, std::size_t& next_automatic) {
  std::size_t index = name.empty() ? next_automatic++ : 0;
  const bool is_number =
      std::from_chars(name.data(), name.data() + name.size(), index).ptr == name.data() + name.size();
  if (!is_number)
    return static_cast<std::size_t>(std::ranges::find(call.args, name, &Expr::keyword) - call.args.begin());
  const bool exists = index < call.args.size() - 1 && call.args[index + 1].keyword.empty();
  return exists ? index + 1 : call.args.size();
}

}  // namespace

Expr expand_percent_format(const SourceFile& file, Module& module, const Expr& operation) {
  const Span span = operation.left().span;
  std::vector<std::string> texts(1);
  std::vector<PercentField> fields;
  for (std::string_view rest = operation.left().text; !rest.empty();) {
    const bool is_field = rest.starts_with('%') && !rest.starts_with("%%");
    if (!is_field) texts.back() += rest.front();
    rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
    if (!is_field) continue;

    fields.push_back(take_percent_field(rest));
    texts.emplace_back();
    if (std::string_view("disrxXo").find(fields.back().type) == std::string_view::npos) {
      throw file.error(span, "only the formats %d, %s, %r, %x and %o are supported, with flags and a width");
    }
  }

  std::vector<Expr> values = values_for_fields(file, module, operation.right(), fields.size());
  Expr result{.kind = ExprKind::format, .span = operation.span};
  for (std::size_t k = 0; k < texts.size(); ++k) {
    if (!texts[k].empty()) result.args.push_back(text_at(span, texts[k]));
    if (k < fields.size()) result.args.push_back(fields[k].applied_to(std::move(values[k])));
  }
  return result;
}

Expr expand_format_method(const SourceFile& file, const Expr& call) {
  if (!call.operand().is(ExprKind::string) || call.has_starred()) {
    throw file.error(call.span, "format() needs a literal before it, and no '*'", kUseFString);
  }

  const Span span = call.operand().span;
  Expr result{.kind = ExprKind::format, .span = call.span};
  std::vector<std::size_t> used;
  std::size_t next_automatic = 0;
  for (std::string_view rest = call.operand().text; !rest.empty();) {
    const bool is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
    if (const std::size_t length = is_doubled ? 1 : std::min(rest.find_first_of("{}"), rest.size()); length > 0) {
      result.args.push_back(text_at(span, rest.substr(0, length)));
      rest.remove_prefix(is_doubled ? 2 : length);
      continue;
    }

    const std::size_t close = rest.find_first_of("{}", 1);
    const bool is_whole = rest.front() == '{' && close != std::string_view::npos && rest[close] == '}';
    const std::string_view field = is_whole ? rest.substr(1, close - 1) : "?";
    const std::size_t colon = std::min(field.find(':'), field.size());
    used.push_back(argument_of_field(call, field.substr(0, colon), next_automatic));
    if (used.back() == call.args.size())
      throw file.error(span, "a field of this format names no argument", kUseFString);

    Expr value = call.args[used.back()];
    value.keyword.clear();
    result.args.push_back(formatted(std::move(value), field.substr(std::min(colon + 1, field.size()))));
    rest.remove_prefix(close + 1);
  }

  // Each argument now stands where it is used, which is the same unless it does something.
  bool is_in_order = used.size() + 1 == call.args.size();
  for (std::size_t k = 0; k < used.size(); ++k) is_in_order &= used[k] == k + 1;
  const auto is_simple = [](const Expr& arg) {
    return arg.args.empty() && !arg.is(ExprKind::named_call) && !arg.is(ExprKind::definition);
  };
  if (!is_in_order && !std::ranges::all_of(call.args, is_simple)) {
    throw file.error(call.span, "format() must use its arguments once and in order, unless they are names",
                     kUseFString);
  }
  return result;
}

}  // namespace whowins::lang
