// What is known of each built-in function and method. Names, types, contexts and the lowering all read this one table.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "base/integers.hpp"
#include "lang/check/types.hpp"
#include "lang/ir/primitives.hpp"

namespace whowins::lang {

/// The built-ins that have a type rule or a lowering of their own, mostly because they loop or take many types.
enum class Builtin : std::uint8_t {
  plain,  // any other, of which the table says all
  abs,
  all,
  any,
  choose,
  clear,
  copy,
  count,
  endswith,
  enumerate,
  extend,
  gcd,
  get,
  index,
  iter,
  len,
  lose,
  max,
  min,
  new_cell,
  new_dict,
  next,
  ord,
  pow,
  range,
  remember,
  require,
  reversed,
  show_as,
  sort,
  sorted,
  split,
  spread,
  startswith,
  sum,
  to_bool,
  to_dict,
  to_int,
  to_list,
  to_set,
  to_str,
  value_of,
  view,
  win,
  xor_of,
  zip,
};

/// The entry points of a rule file, and the statements outside all functions.
enum class Context : std::uint8_t { constants, start, move, result, canonical, answer, claim, drawing };

/// The contexts from which a built-in may be reached.
class Contexts {
 public:
  /// All of them.
  constexpr Contexts() = default;
  constexpr Contexts(std::initializer_list<Context> members) : bits_(0) {
    for (const Context member : members) bits_ |= bit(member);
  }

  [[nodiscard]] constexpr bool has_all() const { return bits_ == ~0U; }
  [[nodiscard]] constexpr bool contains(Context context) const { return (bits_ & bit(context)) != 0; }

 private:
  static constexpr unsigned bit(Context context) { return 1U << static_cast<unsigned>(context); }

  unsigned bits_ = ~0U;
};

/// What an argument of a built-in must be.
enum class Accepts : std::uint8_t {
  anything,  // as far as the table says; the built-in's own rule may ask for more
  integer,
  outcome,  // an int that is not a bool
  truth,    // anything, of which only the truth is used
  string,
  affix,  // a string or a tuple of them
  printable,
  list,      // a list or a deque, which it may change
  set,       // one that it may change
  mapping,   // a dict, a defaultdict or a Counter
  table,     // a set or a dict of any class
  sequence,  // a list, tuple or string, which must exist as a whole
  iterable,  // a sequence or a generator, whose elements are taken one by one
  integers,  // an iterable of ints
  strings,   // an iterable of strings
  // These relate to the elements of the first argument.
  new_item,
  new_items,
  comparable_item,
  key,
};

/// The type that a built-in returns.
enum class Returns : std::uint8_t {
  integer,
  boolean,
  string,
  nothing,
  never,
  integers,  // list[int]
  strings,   // list[str]
  edges,     // list[tuple[int, int]]
  item,      // an element of the first argument
  items,     // a new container of such elements
  key,       // one of the keys of the first argument
  same,      // a value of the first argument's type
  inferred,  // by its own rule
};

struct BuiltinParameter {
  enum class Presence : std::uint8_t {
    required,
    optional,   // an `absent` expression stands for it
    defaulted,  // `fallback` stands for it
    repeated,   // one or more, as Python's `*values`
  };

  std::string_view name;
  Accepts accepts = Accepts::anything;
  Presence presence = Presence::required;
  Int fallback = 0;
  bool is_keyword_only = false;
};

/// A list of parameters that can stand in a constant table.
class BuiltinParameters {
 public:
  constexpr BuiltinParameters() = default;
  constexpr BuiltinParameters(std::initializer_list<BuiltinParameter> parameters) : size_(parameters.size()) {
    std::ranges::copy(parameters, parameters_.begin());
  }

  [[nodiscard]] constexpr std::span<const BuiltinParameter> all() const { return {parameters_.data(), size_}; }

 private:
  std::array<BuiltinParameter, 4> parameters_{};
  std::size_t size_ = 0;
};

/// A built-in is a `primitive` on its arguments, or the lowering of its `form`. All that the rule language can express
/// well enough is in the prelude instead.
struct BuiltinInfo {
  /// A method's name starts with a dot, and its first parameter is its receiver. One that starts with an underscore is
  /// only for the prelude and the compiler.
  std::string_view name;
  BuiltinParameters parameters;
  Returns returns = Returns::inferred;
  /// The class of the container that it returns.
  Classes makes = kList;

  /// Beside a `form`, it is what the lowering ends in, and so gives the effects.
  std::optional<ir::Primitive> primitive;
  Builtin form = Builtin::plain;

  Contexts contexts;
  /// It tells the players apart or ends the game, which the independent parts of a sum cannot do.
  bool is_barred_from_sums = false;

  [[nodiscard]] bool is_method() const { return name.starts_with('.'); }
  /// Whether it gives an iterator. The built-in then serves only where that is used up in place, and the prelude
  /// elsewhere.
  [[nodiscard]] bool is_used_up() const {
    return form == Builtin::enumerate || form == Builtin::iter || form == Builtin::reversed || form == Builtin::zip;
  }
  /// What the argument at `index` must be, in a call with `count` of them after the defaults are filled in.
  [[nodiscard]] Accepts accepts(std::size_t index, std::size_t count) const;
};

/// Whether the elements of such an argument are taken one by one, so that it may be a generator.
bool is_iterated(Accepts accepts);

std::span<const BuiltinInfo> all_builtins();
/// Null if there is none.
const BuiltinInfo* find_builtin(std::string_view name);

}  // namespace whowins::lang
