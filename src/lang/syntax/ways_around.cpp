#include "lang/syntax/ways_around.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace whowins::lang {
namespace {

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
    WayAround{"print", "return the text from answer(); an explanation of the game shows the moves"},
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

std::string_view way_around(std::string_view name) {
  for (const WayAround& way : kWaysAround) {
    if (const auto names = split(way.names, ' '); std::ranges::find(names, name) != names.end()) return way.advice;
  }
  return {};
}

}  // namespace whowins::lang
