// Rule files with a wrong claim, for the tests and the benchmark of `check`.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace whowins::test {

struct Mistake {
  std::string_view name;
  /// The length of the shortest input that shows it, without the last line end.
  std::size_t characters;
  std::string_view rules;
};

inline constexpr std::array kMistakes{
    Mistake{"misere_as_normal", 3, R"(
def start(): return read_list(read(1, 1000), 1, 10**9)
def move(a):
    i = choose(range(len(a)))
    a[i] = choose(range(a[i]))
    return a
def result(a): return turn()
def claim(a): return ALICE if xor(a) else BOB
)"},
    Mistake{"a_byte_wraps", 3, R"(
def start(): return read(0, 10**9)
def move(n): return n - choose([k for k in (1, 3, 4) if k <= n])
def claim(n): return BOB if n % 256 % 7 in (0, 2) else ALICE
)"},
    Mistake{"pairs_are_counted", 4, R"(
def start(): return read_word("-+", 1, 60)
def move(s):
    i = choose(range(len(s) - 1))
    require(s[i : i + 2] == "++")
    return s[:i] + "--" + s[i + 2 :]
def claim(s): return ALICE if s.count("++") % 2 else BOB
)"},
    Mistake{"a_long_run_is_missed", 11, R"(
def start(): return read_word("ab", 1, 1000).count("a" * 11)
def move(runs): return runs - choose(range(1, runs + 1))
def claim(runs): return BOB
)"},
    Mistake{"descents_for_inversions", 7, R"(
def start(): return read_permutation(read(1, 1000))
def move(p):
    i = choose(range(len(p) - 1))
    require(p[i] > p[i + 1])
    p[i], p[i + 1] = p[i + 1], p[i]
    return p
def claim(p): return ALICE if sum(p[i] > p[i + 1] for i in range(len(p) - 1)) % 2 else BOB
)"},
    Mistake{"losses_are_skipped", 4, R"(
def start(): return read_list(read(1, 500), -1000, 1000)
def move(a):
    require(len(a) > 0)
    score(a.pop(choose(range(len(a)))))
    return a
def claim(a):
    gains = sorted([max(x, 0) for x in a], reverse=True)
    return sum(gains[::2]) - sum(gains[1::2])
)"},
    Mistake{"an_array_of_twenty", 44, R"(
def start(): return read_list(read(1, 100), 0, 9), 0
def move(a, taken):
    require(taken < len(a))
    return a, taken + 1
def claim(a, taken): return ([ALICE, BOB] * 10)[len(a) - 1]
)"},
    Mistake{"edges_for_leaves", 9, R"(
def start():
    n = read(2, 1000)
    degrees = [0] * (n + 1)
    for u, v in read_tree(n):
        degrees[u] += 1
        degrees[v] += 1
    return degrees.count(1), n
def move(leaves, n):
    require(leaves > 0)
    return leaves - 1, n
def claim(leaves, n): return ALICE if (n - 1) % 2 and n > 2 or n == 3 else BOB
)"},
    Mistake{"six_rounds_of_relaxing", 27, R"(
def start():
    global after
    n = read(1, 50)
    after = [[] for _ in range(n + 1)]
    for u, v in read_edges(n, read(0, 200)):
        require(u < v)
        after[u].append(v)
    return 1
def move(at): return choose(after[at])
def claim(at):
    wins = [True] * len(after)
    for _ in range(6):
        wins = [any(not wins[v] for v in targets) for targets in after]
    return ALICE if wins[at] else BOB
)"},
};

}  // namespace whowins::test
