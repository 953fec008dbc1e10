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

// A member of a module is listed with the module's name. No advice may suggest code with another meaning.
constexpr std::array kWaysAround{
    WayAround{"float round complex fractions decimal",
              "all numbers are ints: a // b rounds down, and a * d < c * b compares a / b with c / d"},
    WayAround{"sqrt math.sqrt math.hypot math.dist", "isqrt(n) is the square root rounded down"},
    WayAround{"math.floor math.ceil math.trunc", "for ints, a // b rounds down, and -(-a // b) rounds up"},
    WayAround{"math.log math.log2 math.log10",
              "rounded down, log2(n) is n.bit_length() - 1, and log10(n) is len(str(n)) - 1"},
    WayAround{"math.pow", "it gives a float; write a ** b, and import from math only the names that you need"},
    WayAround{"math.e math.pi math.nan math.exp math.fabs", "all numbers are ints"},
    WayAround{"input open sys.stdin sys.argv os io",
              "start() reads the input with read(lo, hi), read_list(n, lo, hi) and the like"},
    WayAround{"print sys.stdout", "return the text from answer(); an explanation of the game shows the moves"},
    WayAround{"exit quit sys.exit", "win(), lose() and finish() end a game, and stop() ends the input"},
    WayAround{"class dataclasses enum collections.namedtuple",
              "keep the fields in a tuple, and name constants at the top"},
    WayAround{"collections.OrderedDict", "a dict keeps the order of insertion too, but ignores it in '=='"},
    WayAround{"copy", "move() gets a deep copy of the position; elsewhere write a[:] or [row[:] for row in grid]"},
    WayAround{"numpy array", "use lists"},
    WayAround{"random", "the games have no chance; choose() tries every option"},
    WayAround{"re", "use the methods of strings, or itertools.groupby for runs"},
    WayAround{"try except finally", "test the condition with 'if' beforehand"},
    WayAround{"raise", "'assert' reports a fault, and require() rejects an input or a move"},
    WayAround{"functools.cache functools.lru_cache", "write it as a decorator, with '@' on the line before a 'def'"},
    WayAround{"functools.cmp_to_key", "write it right at 'key=' of sorted() or sort()"},
    WayAround{"isinstance type", "each value has one type, apart from None: test that with 'is None'"},
    WayAround{"id hash", "use the value itself as a key, after tuple(...) or frozenset(...) if it can change"},
    WayAround{"bytes bytearray", "use a list of ints"},
    WayAround{"with async await eval exec", "rule files have only the everyday parts of Python"},
    WayAround{"true false null", "write True, False or None"},
};

}  // namespace

std::string_view way_around(std::string_view name) {
  for (const WayAround& way : kWaysAround) {
    if (const auto names = split(way.names, ' '); std::ranges::find(names, name) != names.end()) return way.advice;
  }
  return {};
}

}  // namespace whowins::lang
