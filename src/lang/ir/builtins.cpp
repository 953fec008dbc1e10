#include "lang/ir/builtins.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace whowins::lang {
namespace {

constexpr std::array kBuiltins{
#define WHOWINS_INFO(identifier, ...) BuiltinInfo{Builtin::identifier, __VA_ARGS__},
    WHOWINS_BUILTINS(WHOWINS_INFO)
#undef WHOWINS_INFO
};

struct WayAround {
  std::string_view names;
  std::string_view advice;
};

constexpr std::array kWaysAround{
    WayAround{"None", "use a value of the same type that cannot occur, such as -1 or []"},
    WayAround{"set frozenset .add .discard", "use a list with 'in', or a list of bools"},
    WayAround{"dict Counter defaultdict .get .items .keys .values", "use a list indexed by number, or a list of pairs"},
    WayAround{"tuple", "lists serve as positions, and compare as tuples do"},
    WayAround{"float inf round", "all numbers are ints: use //, and 10**18 for infinity"},
    WayAround{"math sqrt import from", "gcd, isqrt, is_prime, divisors, xor and mex are built in"},
    WayAround{"input open sys", "start() reads the input with read(lo, hi), read_list(n, lo, hi) and the like"},
    WayAround{"print", "return the text from answer(); 'whowins explain' shows the moves"},
    WayAround{"map filter", "write a comprehension, such as [f(x) for x in a if x > 0]"},
    WayAround{"lambda key", "sort or compare tuples, such as sorted((f(x), x) for x in a)"},
    WayAround{"next iter yield", "build a list"},
    WayAround{"class", "keep the fields in a tuple"},
    WayAround{"try except finally raise assert", "test the condition with 'if' or require()"},
    WayAround{"nonlocal", "pass the value as an argument"},
    WayAround{"is", "compare with == or !="},
    WayAround{"with async await isinstance type eval exec", "rule files are a small subset of Python"},
    WayAround{"true false", "write True or False"},
    WayAround{"deque .popleft", "use a list: pop(0) is fast"},
    WayAround{".clear", "write 'del a[:]'"},
    WayAround{".isdigit .isalpha .islower .isupper", "compare characters, as in '0' <= c <= '9'"},
    WayAround{".lower .upper", "use chr() and ord()"},
    WayAround{".format .zfill", "use an f-string"},
};

}  // namespace

char BuiltinInfo::letter(std::size_t argument) const { return signature[std::min(argument, signature.size() - 3)]; }

bool BuiltinInfo::takes_iterable(std::size_t argument) const {
  return std::string_view("AIST").find(letter(argument)) != std::string_view::npos;
}

std::span<const BuiltinInfo> all_builtins() { return kBuiltins; }

const BuiltinInfo& info(Builtin builtin) { return kBuiltins.at(static_cast<std::size_t>(builtin)); }

const BuiltinInfo* find_builtin(std::string_view name) {
  const auto* found = std::ranges::find(kBuiltins, name, &BuiltinInfo::name);
  return found == kBuiltins.end() ? nullptr : found;
}

bool changes_its_list(Builtin builtin) {
  using enum Builtin;
  return builtin == append || builtin == extend || builtin == insert || builtin == pop || builtin == remove ||
         builtin == reverse || builtin == sort;
}

std::string_view way_around(std::string_view name) {
  for (const WayAround& way : kWaysAround) {
    if (const auto names = split(way.names, ' '); std::ranges::find(names, name) != names.end()) return way.advice;
  }
  return {};
}

}  // namespace whowins::lang
