#include "lang/ir/builtins.hpp"

#include <algorithm>

namespace whowins::lang {
namespace {

using Presence = BuiltinParameter::Presence;

constexpr BuiltinParameter optional(std::string_view name, Accepts accepts) {
  return {name, accepts, Presence::optional};
}

constexpr BuiltinParameter defaulted(std::string_view name, Accepts accepts, Int fallback) {
  return {name, accepts, Presence::defaulted, fallback};
}

constexpr BuiltinParameter repeated(std::string_view name, Accepts accepts) {
  return {name, accepts, Presence::repeated};
}

constexpr BuiltinParameter by_keyword(BuiltinParameter parameter) {
  parameter.is_keyword_only = true;
  return parameter;
}

constexpr auto make_builtins() {
  using enum Accepts;
  using enum Context;
  using ir::Primitive;

  constexpr BuiltinParameter kLow{"lo", integer};
  constexpr BuiltinParameter kHigh{"hi", integer};
  constexpr BuiltinParameter kOwnList{"list", list};
  constexpr BuiltinParameter kMapping{"dict", mapping};
  constexpr BuiltinParameter kSource = optional("iterable", iterable);
  constexpr BuiltinParameter kString{"str", string};
  constexpr BuiltinParameter kStart = defaulted("start", integer, 0);
  constexpr BuiltinParameter kEnd = defaulted("end", integer, kIntMax);
  constexpr BuiltinParameter kReverse = by_keyword(defaulted("reverse", truth, 0));
  constexpr BuiltinParameter kDefault = by_keyword(optional("default", anything));

  // clang-format off
  return std::to_array<BuiltinInfo>({
      // Reading a case.
      {.name = "read", .parameters = {kLow, kHigh}, .returns = Returns::integer,
       .primitive = Primitive::read, .contexts = {start}},
      {.name = "read_list", .parameters = {{"n", integer}, kLow, kHigh, defaulted("distinct", truth, 0)},
       .returns = Returns::integers, .primitive = Primitive::read_list, .contexts = {start}},
      {.name = "read_word", .parameters = {{"letters", string}, {"min_len", integer}, {"max_len", integer}},
       .returns = Returns::string, .primitive = Primitive::read_word, .contexts = {start}},
      {.name = "read_choice", .parameters = {{"words", strings}}, .returns = Returns::string,
       .primitive = Primitive::read_choice, .contexts = {start}},
      {.name = "read_permutation", .parameters = {{"n", integer}}, .returns = Returns::integers,
       .primitive = Primitive::read_permutation, .contexts = {start}},
      {.name = "read_edges", .parameters = {{"n", integer}, {"m", integer}}, .returns = Returns::edges,
       .primitive = Primitive::read_edges, .contexts = {start}},
      {.name = "read_tree", .parameters = {{"n", integer}}, .returns = Returns::edges,
       .primitive = Primitive::read_tree, .contexts = {start}},
      {.name = "end_line", .returns = Returns::nothing, .primitive = Primitive::end_line, .contexts = {start}},
      {.name = "show_as", .parameters = {{"function", anything}}, .returns = Returns::nothing,
       .form = Builtin::show_as, .contexts = {start}},
      {.name = "limit_sum", .parameters = {{"value", integer}, {"most", integer}}, .returns = Returns::nothing,
       .primitive = Primitive::limit_sum, .contexts = {start}},
      {.name = "endless", .parameters = {{"payoff", outcome}}, .returns = Returns::nothing,
       .primitive = Primitive::endless, .contexts = {start}, .is_barred_from_sums = true},
      {.name = "stop", .returns = Returns::never, .primitive = Primitive::stop, .contexts = {start}},

      // Playing.
      {.name = "require", .parameters = {{"condition", truth}}, .returns = Returns::nothing,
       .primitive = Primitive::reject, .form = Builtin::require, .contexts = {start, move, answer, claim}},
      {.name = "set_turn", .parameters = {{"player", outcome}}, .returns = Returns::nothing,
       .primitive = Primitive::set_turn, .contexts = {start, move}, .is_barred_from_sums = true},
      {.name = "choose", .parameters = {{"options", iterable}}, .returns = Returns::item,
       .primitive = Primitive::choose_item, .form = Builtin::choose, .contexts = {move, answer, claim}},
      {.name = "score", .parameters = {{"points", integer}}, .returns = Returns::nothing,
       .primitive = Primitive::score, .contexts = {move}, .is_barred_from_sums = true},
      {.name = "win", .returns = Returns::never,
       .primitive = Primitive::finish, .form = Builtin::win, .contexts = {move}, .is_barred_from_sums = true},
      {.name = "lose", .returns = Returns::never,
       .primitive = Primitive::finish, .form = Builtin::lose, .contexts = {move}, .is_barred_from_sums = true},
      {.name = "finish", .parameters = {{"payoff", outcome}}, .returns = Returns::never,
       .primitive = Primitive::finish, .contexts = {move}, .is_barred_from_sums = true},
      {.name = "turn", .returns = Returns::integer,
       .primitive = Primitive::turn, .contexts = {move, result, answer, claim}, .is_barred_from_sums = true},
      {.name = "case_number", .returns = Returns::integer,
       .primitive = Primitive::case_number, .contexts = {answer, claim}},
      {.name = "value_of", .parameters = {repeated("position", anything), by_keyword(defaulted("mover", integer, 1))},
       .returns = Returns::integer, .primitive = Primitive::value_of, .form = Builtin::value_of, .contexts = {answer}},

      // The arithmetic of games.
      {.name = "gcd", .parameters = {repeated("integers", integer)}, .returns = Returns::integer, .form = Builtin::gcd},
      {.name = "isqrt", .parameters = {{"n", integer}}, .returns = Returns::integer, .primitive = Primitive::isqrt},
      {.name = "is_prime", .parameters = {{"n", integer}}, .returns = Returns::boolean,
       .primitive = Primitive::is_prime},
      {.name = "divisors", .parameters = {{"n", integer}}, .returns = Returns::integers,
       .primitive = Primitive::divisors},
      {.name = "xor", .parameters = {{"values", integers}}, .returns = Returns::integer, .form = Builtin::xor_of},
      {.name = "mex", .parameters = {{"values", integers}}, .returns = Returns::integer, .primitive = Primitive::mex},

      // Python's functions.
      {.name = "abs", .parameters = {{"x", anything}}, .returns = Returns::integer, .form = Builtin::abs},
      {.name = "all", .parameters = {{"iterable", iterable}}, .returns = Returns::boolean, .form = Builtin::all},
      {.name = "any", .parameters = {{"iterable", iterable}}, .returns = Returns::boolean, .form = Builtin::any},
      {.name = "bin", .parameters = {{"x", integer}}, .returns = Returns::string, .primitive = Primitive::bin},
      {.name = "bool", .parameters = {defaulted("x", truth, 0)}, .returns = Returns::boolean, .form = Builtin::to_bool},
      {.name = "chr", .parameters = {{"i", integer}}, .returns = Returns::string, .primitive = Primitive::chr},
      {.name = "dict", .parameters = {kSource}, .makes = kDict, .form = Builtin::to_dict},
      {.name = "enumerate", .parameters = {{"iterable", iterable}, kStart}, .form = Builtin::enumerate},
      {.name = "frozenset", .parameters = {kSource}, .returns = Returns::items, .makes = kFrozenset,
       .form = Builtin::to_set},
      {.name = "int", .parameters = {defaulted("x", anything, 0), optional("base", integer)},
       .returns = Returns::integer, .form = Builtin::to_int},
      {.name = "iter", .parameters = {{"iterable", iterable}}, .returns = Returns::items, .form = Builtin::iter},
      {.name = "len", .parameters = {{"sequence", anything}}, .returns = Returns::integer, .form = Builtin::len},
      {.name = "list", .parameters = {kSource}, .returns = Returns::items, .form = Builtin::to_list},
      {.name = "max", .parameters = {repeated("values", anything), kDefault}, .form = Builtin::max},
      {.name = "min", .parameters = {repeated("values", anything), kDefault}, .form = Builtin::min},
      {.name = "next", .parameters = {{"iterator", iterable}, optional("default", anything)}, .returns = Returns::item,
       .form = Builtin::next},
      {.name = "ord", .parameters = {{"c", string}}, .returns = Returns::integer, .form = Builtin::ord},
      {.name = "pow", .parameters = {{"base", integer}, {"exp", integer}, optional("mod", integer)},
       .returns = Returns::integer, .form = Builtin::pow},
      {.name = "range", .parameters = {{"start", integer}, optional("stop", integer), defaulted("step", integer, 1)},
       .returns = Returns::integers, .makes = kRange, .primitive = Primitive::range_list, .form = Builtin::range},
      {.name = "reversed", .parameters = {{"sequence", sequence}}, .returns = Returns::items,
       .form = Builtin::reversed},
      {.name = "set", .parameters = {kSource}, .returns = Returns::items, .makes = kSet, .form = Builtin::to_set},
      {.name = "sorted", .parameters = {{"iterable", iterable}, kReverse}, .returns = Returns::items,
       .form = Builtin::sorted},
      {.name = "str", .parameters = {optional("x", printable)}, .returns = Returns::string, .form = Builtin::to_str},
      {.name = "sum", .parameters = {{"iterable", iterable}, defaulted("start", anything, 0)}, .form = Builtin::sum},
      {.name = "tuple", .parameters = {kSource}, .returns = Returns::items, .makes = kTuple, .form = Builtin::to_list},
      {.name = "zip", .parameters = {repeated("iterables", iterable)}, .form = Builtin::zip},

      // The methods of lists and deques, some of which other types have too.
      {.name = ".append", .parameters = {kOwnList, {"x", new_item}}, .returns = Returns::nothing,
       .primitive = Primitive::append},
      {.name = ".clear", .parameters = {{"container", anything}}, .returns = Returns::nothing,
       .primitive = Primitive::clear_table, .form = Builtin::clear},
      {.name = ".copy", .parameters = {{"container", anything}}, .form = Builtin::copy},
      {.name = ".count", .parameters = {{"sequence", sequence}, {"x", comparable_item}, kStart, kEnd},
       .returns = Returns::integer, .form = Builtin::count},
      {.name = ".extend", .parameters = {kOwnList, {"iterable", new_items}}, .returns = Returns::nothing,
       .primitive = Primitive::extend, .form = Builtin::extend},
      {.name = ".index", .parameters = {{"sequence", sequence}, {"x", comparable_item}, kStart, kEnd},
       .returns = Returns::integer, .form = Builtin::index},
      {.name = ".insert", .parameters = {kOwnList, {"i", integer}, {"x", new_item}}, .returns = Returns::nothing,
       .primitive = Primitive::insert},
      {.name = ".pop", .parameters = {kOwnList, defaulted("i", integer, -1)}, .returns = Returns::item,
       .primitive = Primitive::pop},
      {.name = ".reverse", .parameters = {kOwnList}, .returns = Returns::nothing, .primitive = Primitive::reverse},
      {.name = ".sort", .parameters = {kOwnList, kReverse}, .returns = Returns::nothing, .primitive = Primitive::sort,
       .form = Builtin::sort},

      // The methods of sets and dicts.
      {.name = ".add", .parameters = {{"set", set}, {"x", new_item}}, .returns = Returns::nothing,
       .primitive = Primitive::add_member},
      {.name = ".discard", .parameters = {{"set", set}, {"x", key}}, .returns = Returns::nothing,
       .primitive = Primitive::erase_key},
      {.name = ".get", .parameters = {kMapping, {"key", key}, optional("default", anything)}, .form = Builtin::get},
      {.name = ".items", .parameters = {kMapping}, .makes = kItems, .form = Builtin::view},
      {.name = ".keys", .parameters = {kMapping}, .makes = kKeys, .form = Builtin::view},
      {.name = ".values", .parameters = {kMapping}, .makes = kValues, .form = Builtin::view},

      // The methods of strings.
      {.name = ".endswith", .parameters = {kString, {"suffix", affix}, kStart, kEnd}, .returns = Returns::boolean,
       .form = Builtin::endswith},
      {.name = ".find", .parameters = {kString, {"sub", string}, kStart, kEnd}, .returns = Returns::integer,
       .primitive = Primitive::find},
      {.name = ".join", .parameters = {kString, {"iterable", strings}}, .returns = Returns::string,
       .primitive = Primitive::join},
      {.name = ".lstrip", .parameters = {kString, optional("chars", string)}, .returns = Returns::string,
       .primitive = Primitive::lstrip},
      {.name = ".rfind", .parameters = {kString, {"sub", string}, kStart, kEnd}, .returns = Returns::integer,
       .primitive = Primitive::rfind},
      {.name = ".rstrip", .parameters = {kString, optional("chars", string)}, .returns = Returns::string,
       .primitive = Primitive::rstrip},
      {.name = ".split", .parameters = {kString, optional("sep", string), defaulted("maxsplit", integer, -1)},
       .returns = Returns::strings, .form = Builtin::split},
      {.name = ".startswith", .parameters = {kString, {"prefix", affix}, kStart, kEnd}, .returns = Returns::boolean,
       .form = Builtin::startswith},
      {.name = ".strip", .parameters = {kString, optional("chars", string)}, .returns = Returns::string,
       .primitive = Primitive::strip},

      // The methods of ints.
      {.name = ".bit_count", .parameters = {{"int", integer}}, .returns = Returns::integer,
       .primitive = Primitive::bit_count},
      {.name = ".bit_length", .parameters = {{"int", integer}}, .returns = Returns::integer,
       .primitive = Primitive::bit_length},

      // What the prelude and the compiler build on.
      {.name = "_counter", .makes = kCounter, .primitive = Primitive::make_dict, .form = Builtin::new_dict},
      {.name = "_defaultdict", .parameters = {{"factory", anything}}, .makes = kDefaultdict,
       .primitive = Primitive::make_dict, .form = Builtin::new_dict},
      {.name = "_deque", .parameters = {kSource}, .returns = Returns::items, .makes = kDeque, .form = Builtin::to_list},
      {.name = "_empty_set_like", .parameters = {{"set", table}}, .returns = Returns::same, .form = Builtin::to_set},
      {.name = "_first_key", .parameters = {{"table", table}}, .returns = Returns::key,
       .primitive = Primitive::first_key},
      {.name = "_last_key", .parameters = {kMapping}, .returns = Returns::key, .primitive = Primitive::last_key},
      {.name = "_fail", .parameters = {{"cause", string}, {"hint", string}}, .returns = Returns::never,
       .primitive = Primitive::fail},
      {.name = "_new_cell", .primitive = Primitive::make_cell, .form = Builtin::new_cell},
      {.name = "_new_cache", .makes = kDict, .primitive = Primitive::make_cache, .form = Builtin::new_dict},
      {.name = "_remember", .parameters = {kMapping, {"key", new_item}, {"result", anything}},
       .primitive = Primitive::remember, .form = Builtin::remember},
      {.name = "_forget", .parameters = {kMapping}, .returns = Returns::nothing, .primitive = Primitive::forget},
      {.name = "_spread", .parameters = {{"sequence", anything}, {"least", integer}, {"most", integer}},
       .returns = Returns::same, .form = Builtin::spread},
  });
  // clang-format on
}

constexpr auto kBuiltins = make_builtins();

static_assert(std::ranges::all_of(kBuiltins,
                                  [](const BuiltinInfo& builtin) {
                                    return builtin.primitive || builtin.form != Builtin::plain;
                                  }),
              "a built-in has a primitive or a form");

}  // namespace

Accepts BuiltinInfo::accepts(std::size_t index, std::size_t count) const {
  const std::span<const BuiltinParameter> all = parameters.all();
  // Only the first parameter is ever repeated, and it takes all the arguments beyond one for each parameter.
  const std::size_t repeats = count - all.size();
  return all[index <= repeats ? 0 : index - repeats].accepts;
}

bool is_iterated(Accepts accepts) {
  return accepts == Accepts::iterable || accepts == Accepts::integers || accepts == Accepts::strings ||
         accepts == Accepts::new_items;
}

std::span<const BuiltinInfo> all_builtins() { return kBuiltins; }

const BuiltinInfo* find_builtin(std::string_view name) {
  const auto found = std::ranges::find(kBuiltins, name, &BuiltinInfo::name);  // NOLINT(*-qualified-auto)
  return found == kBuiltins.end() ? nullptr : &*found;
}

}  // namespace whowins::lang
