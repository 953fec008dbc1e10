// The searches against naive solvers, on random games that are written out as rule files.
#include <algorithm>
#include <map>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/random.hpp"
#include "support/solving.hpp"

namespace whowins::test {
namespace {

// The features of a game, as bits.
constexpr unsigned kPayoffs = 1;
constexpr unsigned kScores = 2;
constexpr unsigned kExtraMoves = 4;
constexpr unsigned kCycles = 8;
constexpr unsigned kCanonical = 16;
constexpr unsigned kEndings = 32;
constexpr unsigned kEndless = 64;
constexpr unsigned kNotTabulated = 128;

template <class Item, class Show>
std::string python_list(const std::vector<Item>& items, const Show& show) {
  std::string text = "[";
  for (const Item& item : items) text += concat(show(item), ", ");
  return text + ']';
}

// A token on a random graph. The position also counts moves modulo 3, which a canonical form drops.
class GraphGame {
 public:
  GraphGame(unsigned features, Random& random) : features_(features), edges_(2 + random.below(24)) {
    const auto small = [&] { return static_cast<Int>(random.below(11)) - 5; };
    while (has(kEndless) && endless_ == 0) endless_ = has(kPayoffs) ? small() : small() % 2;
    // With endless play, points count for Alice and have the sign of its payoff. Otherwise they count for the mover.
    const auto points = [&] { return has(kEndless) ? sign(endless_) * std::max<Int>(small(), 0) : small(); };
    for (std::size_t node = 0; node < edges_.size(); ++node) {
      payoffs_.push_back(small());
      const std::size_t targets = has(kCycles) ? edges_.size() : node;
      for (std::size_t left = targets == 0 ? 0 : random.below(5); left > 0; --left) {
        edges_[node].push_back({random.below(targets), has(kScores) ? points() : 0,
                                has(kExtraMoves) && random.below(3) == 0, has(kEndings) && random.below(8) == 0});
      }
    }
  }

  [[nodiscard]] std::string source(bool exact) const {
    const auto show_edge = [](const Edge& edge) {
      return concat('(', edge.to, ", ", edge.points, ", ", Int{edge.again}, ", ", Int{edge.ends}, ')');
    };
    const auto only = [](bool wanted, std::string_view text) { return wanted ? text : ""; };
    const auto clock = [&](std::string_view time) {
      return has(kNotTabulated) ? concat('{', time, '}') : std::string(time);
    };
    return concat(
        "CASES = True\nEDGES = ", python_list(edges_, [&](const auto& out) { return python_list(out, show_edge); }),
        "\nPAYOFFS = ", python_list(payoffs_, [](Int payoff) { return payoff; }),
        "\ndef start():\n  set_turn(read(-1, 1))\n", only(has(kEndless), concat("  endless(", endless_, ")\n")),
        "  return read(0, 99), ", clock("0"),
        "\ndef move(node, clock):\n  to, points, again, ends = choose(EDGES[node])\n",
        only(has(kScores), has(kEndless) ? "  score(points * turn())\n" : "  score(points)\n"),
        only(has(kExtraMoves), "  if again: set_turn(turn())\n"),
        only(has(kEndings), has(kPayoffs) ? "  if ends: finish(PAYOFFS[to])\n" : "  if ends: win()\n"), "  return to, ",
        clock(has(kNotTabulated) ? "(min(clock) + 1) % 3" : "(clock + 1) % 3"), '\n',
        only(has(kPayoffs), "def result(node, clock): return PAYOFFS[node]\n"),
        only(has(kCanonical), "def canonical(node, clock): return node, 0\n"),
        only(exact, "def answer(value, node, clock): return value\n"));
  }

  [[nodiscard]] std::size_t size() const { return edges_.size(); }

  using Values = std::map<std::pair<std::size_t, Int>, Int>;

  // Play is cut off after more moves than there are positions. Whatever can be forced is forced by then.
  [[nodiscard]] Values naive_values() const {
    constexpr Int kAboveAnyTotal = 1'000'000;
    const Int at_cut = has(kScores) ? sign(endless_) * kAboveAnyTotal : endless_;
    Values values;
    for (std::size_t node = 0; node < size(); ++node) values[{node, 1}] = values[{node, -1}] = at_cut;
    for (std::size_t depth = 0; depth <= 2 * size(); ++depth) {
      Values deeper;
      for (std::size_t node = 0; node < size(); ++node) {
        for (const Int mover : {1, -1}) deeper[{node, mover}] = one_move_deeper(node, mover, values);
      }
      values = std::move(deeper);
    }
    for (auto& [position, value] : values) value = magnitude(value) >= kAboveAnyTotal ? endless_ : value;
    return values;
  }

 private:
  struct Edge {
    std::size_t to;
    Int points;
    bool again;
    bool ends;
  };

  [[nodiscard]] bool has(unsigned feature) const { return (features_ & feature) != 0; }

  Int one_move_deeper(std::size_t node, Int mover, Values& values) const {
    if (edges_[node].empty()) return has(kPayoffs) ? payoffs_[node] : has(kScores) ? 0 : -mover;
    Int best = kIntMin;
    for (const Edge& edge : edges_[node]) {
      const Int ending = has(kPayoffs) ? payoffs_[edge.to] : mover;
      const Int points = has(kEndless) ? mover * edge.points : edge.points;
      best = std::max(best, points + mover * (edge.ends ? ending : values[{edge.to, edge.again ? mover : -mover}]));
    }
    return mover * best;
  }

  unsigned features_;
  Int endless_ = 0;
  std::vector<std::vector<Edge>> edges_;
  std::vector<Int> payoffs_;
};

// The cases come in a random order and share a table, so each meets the bounds that others left.
void expect_naive_values(const GraphGame& graph, Random& random) {
  const GraphGame::Values values = graph.naive_values();
  std::string input = concat(2 * graph.size());
  std::string exact;
  std::string winners;
  for (std::size_t k = 0; k < 2 * graph.size(); ++k) {
    const std::size_t node = random.below(graph.size());
    const Int mover = random.below(2) == 0 ? 1 : -1;
    input += concat(' ', mover, ' ', node);
    exact += concat(values.at({node, mover}), '\n');
    winners += concat(to_string(winner_of(values.at({node, mover}))), '\n');
  }
  EXPECT_EQ(solved(Game::from_source(graph.source(true)), input, {.threads = 1}), exact) << graph.source(true);
  EXPECT_EQ(solved(Game::from_source(graph.source(false)), input, {.threads = 1}), winners) << graph.source(false);
}

TEST(Search, AgreesWithANaiveSolverForEveryMixOfFeatures) {
  Random random(1);
  for (unsigned features = 0; features < 2 * kNotTabulated; ++features) {
    if ((features & (kScores | kCycles | kEndless)) == (kScores | kCycles)) continue;
    for (int round = 0; round < 5 && !HasFailure(); ++round) expect_naive_values(GraphGame(features, random), random);
  }
}

using Parts = std::vector<std::size_t>;
using PartMoves = std::vector<std::vector<Parts>>;

// Plays the whole sum, with no Grundy values.
bool wins_the_sum(Parts parts, const PartMoves& moves, std::map<Parts, bool>& known) {
  std::ranges::sort(parts);
  if (const auto found = known.find(parts); found != known.end()) return found->second;
  bool wins = false;
  for (std::size_t k = 0; k < parts.size(); ++k) {
    for (Parts after : moves[parts[k]]) {
      for (std::size_t other = 0; other < parts.size(); ++other) {
        if (other != k) after.push_back(parts[other]);
      }
      wins = wins || !wins_the_sum(after, moves, known);
    }
  }
  return known[parts] = wins;
}

TEST(Search, GrundySumsAgreeWithPlayingTheWholeSum) {
  constexpr std::size_t kKinds = 7;
  Random random(2);
  const auto some_parts = [&](std::size_t count, std::size_t below) {
    Parts parts(count);
    for (std::size_t& part : parts) part = random.below(below);
    return parts;
  };
  const auto show_parts = [](const Parts& parts) { return python_list(parts, [](std::size_t part) { return part; }); };
  for (int round = 0; round < 60; ++round) {
    PartMoves moves(kKinds);
    for (std::size_t part = 1; part < kKinds; ++part) {
      for (std::size_t left = random.below(4); left > 0; --left)
        moves[part].push_back(some_parts(random.below(3), part));
    }
    const std::string source =
        concat("MOVES = ", python_list(moves, [&](const auto& options) { return python_list(options, show_parts); }),
               "\ndef start(): return read_list(read(0, 9), 0, 9)\ndef part_move(part): return choose(MOVES[part])\n");
    const Game game = Game::from_source(source);
    std::map<Parts, bool> known;
    for (std::size_t count = 0; count <= 3; ++count) {
      const Parts parts = some_parts(count, kKinds);
      ASSERT_EQ(solved(game, show_parts(parts)), wins_the_sum(parts, moves, known) ? "Alice\n" : "Bob\n")
          << source << show_parts(parts);
    }
  }
}

std::size_t positions_searched(const Game& game, std::string input) {
  const Searching searching(game, std::move(input));
  searching.worker.search->answer(searching.cases.at(0));
  return searching.worker.search->positions();
}

// A change here means that the search prunes differently: see what the benchmark says to it.
TEST(Search, VisitsAKnownNumberOfPositions) {
  const Game buckets = Game::named("buckets");
  const Game score = Game::from_source(concat(buckets.source(), "def answer(value, a): return value\n"));
  EXPECT_EQ(positions_searched(buckets, "1  5  6 6 6 6 6"), 158U);
  EXPECT_EQ(positions_searched(score, "1  5  6 6 6 6 6"), 300U);
  EXPECT_EQ(positions_searched(Game::named("nim"), "2  30 50"), 51U);  // one for each size of heap
}

TEST(Search, AGameMayBeAMillionMovesDeep) {
  const Game game =
      Game::from_source("def start(): return read(0, 10**9)\ndef move(n): require(n > 0); return n - 1\n");
  EXPECT_EQ(solved(game, "1000001"), "Alice\n");
}

}  // namespace
}  // namespace whowins::test
