#include "search_problems.hpp"

#include <fstream>

#include <whowins/game.hpp>

#include "base/random.hpp"
#include "base/text.hpp"

namespace whowins::bench {
namespace {

constexpr std::string_view kEnds = R"(
def start():
    global row
    row = read_list(read(1, 3000), 1, 10**9)
    return 0, len(row)

def move(first, end):
    require(first < end)
    if choose([True, False]):
        score(row[first])
        return first + 1, end
    score(row[end - 1])
    return first, end - 1

def answer(value, first, end):
    return value
)";

constexpr std::string_view kEndsOfAList = R"(
def start():
    return read_list(read(1, 3000), 1, 10**9)

def move(row):
    require(row)
    score(row.pop(choose([0, -1])))
    return row

def answer(value, row):
    return value
)";

constexpr std::string_view kSquares = R"(
def start():
    return read(1, 10**6)

def move(stones):
    return stones - choose(range(1, isqrt(stones) + 1)) ** 2
)";

// A player may take one more coin than the last one did.
constexpr std::string_view kCoins = R"(
from itertools import accumulate

def start():
    global before
    before = [0, *accumulate(read_list(read(1, 5000), 1, 10**6))]
    return 0, 2

def move(gone, most):
    taken = choose(range(1, min(most, len(before) - 1 - gone) + 1))
    score(before[gone + taken] - before[gone])
    return gone + taken, taken + 1

def answer(value, gone, most):
    return value
)";

constexpr std::string_view kQueen = R"(
def start():
    return read(0, 1000), read(0, 1000)

def move(x, y):
    k = choose(range(1, max(x, y) + 1))
    left, down = choose([(1, 0), (0, 1), (1, 1)])
    require(k * left <= x and k * down <= y)
    return x - k * left, y - k * down
)";

constexpr std::string_view kSplits = R"(
def start():
    return [read(1, 10**4)]

def part_move(heap):
    part = choose(range(1, (heap + 1) // 2))
    return [part, heap - part]
)";

constexpr std::string_view kClobber = R"(
def start():
    rows, columns = read(1, 5), read(1, 6)
    return [[BOB if (r + c) % 2 else ALICE for c in range(columns)] for r in range(rows)]

def move(board):
    r = choose(range(len(board)))
    c = choose(range(len(board[r])))
    require(board[r][c] == turn())
    down, right = choose([(-1, 0), (0, -1), (0, 1), (1, 0)])
    require(0 <= r + down < len(board) and 0 <= c + right < len(board[r]))
    require(board[r + down][c + right] == -turn())
    board[r][c] = 0
    board[r + down][c + right] = turn()
    return board
)";

std::string random_row(std::size_t size, std::size_t largest) {
  Rng random(1);
  std::string row = concat(size);
  for (std::size_t k = 0; k < size; ++k) row += concat(' ', 1 + random.below(largest));
  return row;
}

}  // namespace

std::vector<Problem> search_problems() {
  const auto array_dp = [](const char* problem) { return baseline("array_dp", {problem}); };
  const auto bitboards = [](const char* game) { return baseline("bitboards", {game}); };
  const auto catalogue = [](const char* game) { return std::string(Game::named(game).source()); };
  const std::string row = random_row(3000, 1'000'000'000);

  return {{"ends", std::string(kEnds), row, array_dp("ends")},
          {"ends of a list", std::string(kEndsOfAList), row, array_dp("ends")},
          {"squares", std::string(kSquares), "1000000", array_dp("squares")},
          {"coins", std::string(kCoins), random_row(5000, 1'000'000), array_dp("coins")},
          {"queen", std::string(kQueen), "300 400", array_dp("queen")},
          {"splits", std::string(kSplits), "10000", array_dp("splits")},
          {"domineering", catalogue("domineering"), "6 6", bitboards("domineering")},
          {"cram", catalogue("cram"), "4 7", bitboards("cram")},
          {"clobber", std::string(kClobber), "4 5", bitboards("clobber")}};
}

Command lay_out(const Problem& problem) {
  std::ofstream("rules.game") << problem.source;
  std::ofstream("input") << problem.input;
  return {"solve", "rules.game", "input", "--threads", "1"};
}

}  // namespace whowins::bench
