// The one list of built-in functions and methods.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace whowins::lang {

// Contexts, as bits: the functions from which a built-in may be reached.
inline constexpr int kInStart = 1;
inline constexpr int kInMove = 2;
inline constexpr int kInResult = 4;
inline constexpr int kInAnswer = 8;
inline constexpr int kInClaim = 16;
inline constexpr int kInCanonical = 32;
inline constexpr int kInConstants = 64;
inline constexpr int kAnywhere = 127;

// X(identifier, name, parameters, signature, contexts). A method's name starts with a dot, and its first parameter
// is its receiver. A parameter `x?` may be left out, `x=0` has a default, `*x` takes any number, and those after it or
// after `*` go by keyword. A signature has a letter for each parameter, a colon and a letter for the result:
//   i int      s str      t anything with a truth      A any iterable       I, S, T an iterable of i, s or t
//   b bool     n None     x never returns              L list[int]          W list[str]
//   E list[tuple[int, int]]                            - typed by its own rule
#define WHOWINS_BUILTINS(X)                                                       \
  X(read, "read", "lo hi", "ii:i", kInStart)                                      \
  X(read_list, "read_list", "n lo hi distinct=0", "iiit:L", kInStart)             \
  X(read_word, "read_word", "letters min_len max_len", "sii:s", kInStart)         \
  X(read_choice, "read_choice", "words", "S:s", kInStart)                         \
  X(read_permutation, "read_permutation", "n", "i:L", kInStart)                   \
  X(read_edges, "read_edges", "n m", "ii:E", kInStart)                            \
  X(read_tree, "read_tree", "n", "i:E", kInStart)                                 \
  X(end_line, "end_line", "", ":n", kInStart)                                     \
  X(stop, "stop", "", ":x", kInStart)                                             \
  X(require, "require", "condition", "t:n", kInStart | kInMove)                   \
  X(set_turn, "set_turn", "player", "i:n", kInStart | kInMove)                    \
  X(choose, "choose", "options", "A:-", kInMove)                                  \
  X(score, "score", "points", "i:n", kInMove)                                     \
  X(win, "win", "", ":x", kInMove)                                                \
  X(lose, "lose", "", ":x", kInMove)                                              \
  X(finish, "finish", "payoff", "i:x", kInMove)                                   \
  X(turn, "turn", "", ":i", kInMove | kInResult | kInAnswer | kInClaim)           \
  X(case_number, "case_number", "", ":i", kInAnswer | kInClaim)                   \
  X(value_of, "value_of", "*position mover=1", "-:i", kInAnswer)                  \
  X(gcd, "gcd", "*integers", "i:i", kAnywhere)                                    \
  X(isqrt, "isqrt", "n", "i:i", kAnywhere)                                        \
  X(is_prime, "is_prime", "n", "i:b", kAnywhere)                                  \
  X(divisors, "divisors", "n", "i:L", kAnywhere)                                  \
  X(xor_of, "xor", "values", "I:i", kAnywhere)                                    \
  X(mex, "mex", "values", "I:i", kAnywhere)                                       \
  X(abs, "abs", "x", "i:i", kAnywhere)                                            \
  X(all, "all", "iterable", "T:b", kAnywhere)                                     \
  X(any, "any", "iterable", "T:b", kAnywhere)                                     \
  X(bin, "bin", "x", "i:s", kAnywhere)                                            \
  X(to_bool, "bool", "x=0", "t:b", kAnywhere)                                     \
  X(chr, "chr", "i", "i:s", kAnywhere)                                            \
  X(divmod, "divmod", "a b", "ii:-", kAnywhere)                                   \
  X(enumerate, "enumerate", "iterable start=0", "Ai:-", kAnywhere)                \
  X(to_int, "int", "x=0 base?", "-i:i", kAnywhere)                                \
  X(len, "len", "sequence", "-:i", kAnywhere)                                     \
  X(to_list, "list", "iterable?", "A:-", kAnywhere)                               \
  X(max, "max", "*values default?", "-:-", kAnywhere)                             \
  X(min, "min", "*values default?", "-:-", kAnywhere)                             \
  X(ord, "ord", "c", "s:i", kAnywhere)                                            \
  X(pow, "pow", "base exp mod?", "iii:i", kAnywhere)                              \
  X(range, "range", "start stop? step=1", "iii:L", kAnywhere)                     \
  X(reversed, "reversed", "sequence", "A:-", kAnywhere)                           \
  X(sorted, "sorted", "iterable * reverse=0", "At:-", kAnywhere)                  \
  X(to_str, "str", "x?", "-:s", kAnywhere)                                        \
  X(sum, "sum", "iterable start=0", "A-:-", kAnywhere)                            \
  X(zip, "zip", "*iterables", "A:-", kAnywhere)                                   \
  X(append, ".append", "list x", "--:n", kAnywhere)                               \
  X(copy, ".copy", "list", "-:-", kAnywhere)                                      \
  X(count, ".count", "sequence x start=0 end=max", "--ii:i", kAnywhere)           \
  X(extend, ".extend", "list iterable", "-A:n", kAnywhere)                        \
  X(index, ".index", "sequence x start=0 end=max", "--ii:i", kAnywhere)           \
  X(insert, ".insert", "list i x", "-i-:n", kAnywhere)                            \
  X(pop, ".pop", "list i=-1", "-i:-", kAnywhere)                                  \
  X(remove, ".remove", "list x", "--:n", kAnywhere)                               \
  X(reverse, ".reverse", "list", "-:n", kAnywhere)                                \
  X(sort, ".sort", "list * reverse=0", "-t:n", kAnywhere)                         \
  X(endswith, ".endswith", "str suffix start=0 end=max", "s-ii:b", kAnywhere)     \
  X(find, ".find", "str sub start=0 end=max", "ssii:i", kAnywhere)                \
  X(join, ".join", "str iterable", "sS:s", kAnywhere)                             \
  X(lstrip, ".lstrip", "str chars?", "ss:s", kAnywhere)                           \
  X(replace, ".replace", "str old new count=-1", "sssi:s", kAnywhere)             \
  X(rfind, ".rfind", "str sub start=0 end=max", "ssii:i", kAnywhere)              \
  X(rstrip, ".rstrip", "str chars?", "ss:s", kAnywhere)                           \
  X(split, ".split", "str sep? maxsplit=-1", "ssi:W", kAnywhere)                  \
  X(startswith, ".startswith", "str prefix start=0 end=max", "s-ii:b", kAnywhere) \
  X(strip, ".strip", "str chars?", "ss:s", kAnywhere)                             \
  X(bit_count, ".bit_count", "int", "i:i", kAnywhere)                             \
  X(bit_length, ".bit_length", "int", "i:i", kAnywhere)

enum class Builtin : std::uint8_t {
#define WHOWINS_IDENTIFIER(identifier, ...) identifier,
  WHOWINS_BUILTINS(WHOWINS_IDENTIFIER)
#undef WHOWINS_IDENTIFIER
};

struct BuiltinInfo {
  Builtin id;
  std::string_view name;
  std::string_view parameters;
  std::string_view signature;
  int contexts;

  [[nodiscard]] bool is_method() const { return name.starts_with('.'); }
  /// The letter of an argument. The last parameter's stands for any further ones.
  [[nodiscard]] char letter(std::size_t argument) const;
  [[nodiscard]] bool takes_iterable(std::size_t argument) const;
};

std::span<const BuiltinInfo> all_builtins();
const BuiltinInfo& info(Builtin builtin);
/// Null if there is none.
const BuiltinInfo* find_builtin(std::string_view name);

constexpr bool reads_input(Builtin builtin) { return builtin <= Builtin::read_tree; }
bool changes_its_list(Builtin builtin);

/// How to do without a name, method or keyword of Python's that the subset lacks. Empty if it is none of those.
std::string_view way_around(std::string_view name);

}  // namespace whowins::lang
