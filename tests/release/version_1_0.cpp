// A program written against version 1.0.0, which every later version must compile and run alike. It has the examples of
// that version's manual, and uses each of its public names. Never change it to suit a change in the library.
#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <whowins/whowins.hpp>

// Each header must stay where it was.
#include <whowins/check.hpp>
#include <whowins/core_games.hpp>
#include <whowins/error.hpp>
#include <whowins/explain.hpp>
#include <whowins/game.hpp>
#include <whowins/grundy.hpp>
#include <whowins/input.hpp>
#include <whowins/options.hpp>
#include <whowins/solve.hpp>
#include <whowins/value.hpp>
#include <whowins/winner.hpp>

namespace {

using namespace whowins;

// A program may have stored these numbers.
template <class... Enums>
constexpr bool count_from_zero(Enums... values) {
  int next = 0;
  return ((static_cast<int>(values) == next++) && ...);
}

static_assert(count_from_zero(Winner::draw, Winner::alice) && static_cast<int>(Winner::bob) == -1);
static_assert(count_from_zero(Cases::usual, Cases::counted, Cases::single));
static_assert(count_from_zero(Method::usual, Method::search, Method::claim));
static_assert(count_from_zero(ErrorKind::usage, ErrorKind::input, ErrorKind::rules, ErrorKind::io, ErrorKind::limit,
                              ErrorKind::cancelled));
static_assert(count_from_zero(Value::Kind::number, Value::Kind::truth, Value::Kind::text, Value::Kind::list,
                              Value::Kind::tuple));
static_assert(to_string(Winner::draw) == "Draw");
static_assert(std::is_base_of_v<std::runtime_error, Error> && std::is_nothrow_copy_constructible_v<Error>);
static_assert(std::is_nothrow_move_assignable_v<Input> && std::is_nothrow_move_assignable_v<Answers>);
static_assert(std::is_copy_assignable_v<Game> && std::is_copy_assignable_v<GrundyValues>);

// Writes its arguments on one line.
template <class... Parts>
void say(std::ostream& out, const Parts&... parts) {
  const char* gap = "";
  ((out << std::exchange(gap, " ") << parts), ...);
  out << '\n';
}

void numbers_in_memory(std::ostream& out) {
  const std::vector<int> sizes{1, 1, 3, 3};
  const BucketsResult result = buckets(sizes);
  say(out, to_string(result.winner), result.alice_score, result.bob_score);

  const std::vector<std::int64_t> exact{5, 8, 2};
  const ChocolateResult stacks = chocolate(exact);
  say(out, to_string(stacks.winner), stacks.laps, stacks.stop, chocolate({5, 8, 2}).laps, chocolate(sizes).laps);

  const MultiplesResult counts = multiples({2, 4, 6, 3}, 2, 3);
  say(out, to_string(counts.winner), counts.only_alice, counts.only_bob, counts.both, multiples(exact, 2, 4).both,
      multiples(sizes, 1, 3).both, buckets(exact).alice_score, buckets({1}).alice_score);
}

void files_and_streams(std::ostream& out) {
  std::istringstream stream("3  1 3  2 2 4  2 1 1");
  const Answers answers = solve(Game::named("buckets"), Input::stream(stream, "cin"), {.threads = 1});
  for (std::size_t k = 0; k < answers.size(); ++k) say(out, k, answers.text(k), to_string(*answers.winner(k)));

  try {
    static_cast<void>(solve(Game::named("buckets"), Input::text("1 2 4 -4", "cin")));
  } catch (const Error& error) {
    say(out, error.what());
    say(out, error.location().file, error.location().line, error.location().column, error.message());
  }

  const std::filesystem::path rules = "version_1_0.game";
  std::ofstream(rules) << Game::load("nim").source();
  const Game copy = Game::from_file(rules);
  say(out, copy.name(), copy.description() == Game::named("nim").description(), Game::names().empty());
  static_cast<void>(Input::file(rules));
  static_cast<void>(Input::standard_input());
  std::filesystem::remove(rules);
  say(out, version().starts_with("1."));
}

void rule_files_and_limits(std::ostream& out) {
  const Game game = Game::from_source(R"(
CASES = True
def start():
    return read(0, 10**18)
def move(n):
    require(n > 0)
    return choose([n - 1, n // 2])
)");
  Answers answers;
  try {
    solve_into(answers, game, Input::text("3  2 3 10^18"), {.max_memory = 32 << 20});
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::limit) say(out, "Stopped after", answers.size(), "cases");
  }
  answers.print([&](std::string_view text) { out << text; });

  try {
    static_cast<void>(Game::named("bukets"));
  } catch (const Error& error) {
    say(out, error.message());
  }
}

void explaining(std::ostream& out) {
  const Explanation why = explain(Game::named("chocolate"), Input::text("2  2 1")).at(0);
  for (const Step& step : why.line) {
    out << to_string(step.player) << " leaves";
    for (const Value& stack : step.position->items.at(0).items) out << ' ' << stack.number;
    out << '\n';
  }

  say(out, why.case_number, to_string(*why.winner), why.answer, why.reason.empty(), why.parameters.size(),
      why.position->kind == Value::Kind::tuple, to_string(why.first_player), why.has_more_moves, why.complete,
      why.repeats);
  const FirstMove& first = why.first_moves.at(0);
  say(out, first.move == why.line[0].move, to_string(*first.winner), first.lead.has_value(), first.is_best,
      why.line[0].points);
}

std::string by_parity(std::string_view input) {
  std::istringstream in{std::string(input)};
  long long stacks = 0;
  long long total = 0;
  in >> stacks;
  for (long long size = 0; in >> size;) total += size;
  return total % 2 == 1 ? "Alice" : "Bob";
}

// Both checks end at a mistake, long before their time is up.
void checking(std::ostream& out) {
  const Options patient{.timeout = std::chrono::minutes(2)};
  const CheckReport report = check(Game::named("chocolate"), by_parity, patient);
  const Counterexample& found = report.counterexample.value();
  say(out, found.input + "is won by", found.expected + ", not", found.actual);
  say(out, found.problem.empty(), found.judged_by == Method::search, found.reason.empty());

  const Game wrong = Game::from_source(
      "def start(): return read(0, 9)\ndef move(n): return choose(range(n))\ndef claim(n): return ALICE\n", "wrong");
  out << check(wrong, patient).counterexample.value().input;
}

void heap_games(std::ostream& out) {
  const GrundyValues values = grundy(Game::load("0.77"));
  say(out, *values.period(), values.at(1'000'000'000'000'000'000), *values.preperiod(), values.largest(),
      values.largest_at(), grundy(Game::named("nim"), 9, {}).last_heap());
}

// A program may set the members of a struct by their order.
void members_in_order(std::ostream& out) {
  const std::atomic<bool> cancel = false;
  const Options options{Cases::single, Method::claim, 2, std::chrono::seconds(3), 4, &cancel, nullptr, 5};
  say(out, options.cases == Cases::single, options.method == Method::claim, options.threads, options.timeout->count(),
      options.max_memory, options.cancel == &cancel, options.on_progress == nullptr, options.seed);

  const Value value{Value::Kind::text, 1, "a", {}};
  const FirstMove move{"b", Winner::bob, 2, true};
  const Step step{Winner::bob, "c", 3, value};
  const Explanation why{4, Winner::bob, "d", "e", {"f"}, value, Winner::bob, {move}, true, {step}, false, true};
  say(out, value.text, move.move, *move.lead, step.move, step.points, step.position == value, why.case_number,
      why.answer, why.reason, why.parameters[0], why.has_more_moves, why.complete, why.repeats);

  const Counterexample found{"g", "h", "i", "j", Method::claim, "k"};
  const CheckReport report{found, "l", 5, 6, 7};
  say(out, found.input, found.expected, found.actual, found.problem, found.reason, report.coverage, report.searched,
      report.by_known_solution, report.skipped);

  const Solution solution = by_parity;
  say(out, Error(ErrorKind::io, "m", Location{"n", 8, 9}).what(), Error(ErrorKind::usage, "o").what(), solution("1 1"));
  say(out, ChocolateResult{Winner::bob, 1, 2}.stop, BucketsResult{Winner::bob, 1, 2}.bob_score,
      MultiplesResult{Winner::bob, 1, 2, 3}.only_bob);
}

constexpr std::string_view kExpected = R"(Bob 1 3
Bob 2 2 2 1
Alice 2 1 1 1 2 3 1
0 Alice Alice
1 Bob Bob
2 Draw Draw
cin:1:7: case 1: expected a bucket size of 0 or more, found '-4'
cin 1 7 case 1: expected a bucket size of 0 or more, found '-4'
version_1_0.game 1 0
1
Stopped after 2 cases
Bob
Alice
there is no game 'bukets'
  hint: did you mean 'buckets'?
Alice leaves 1 1
Bob leaves 1 0
Alice leaves 0 0
1 Alice Alice 0 2 1 Alice 0 1 0
1 Alice 0 1 0
2
1 2
is won by Bob, not Alice
0 1 0
0
12 1 71 8 27 9
1 1 2 3 4 1 1 5
a b 2 c 3 1 4 d e f 1 0 1
g h i j k l 5 6 7
n:8:9: m o Alice
2 2 2
)";

}  // namespace

int main() try {
  std::ostringstream out;
  for (const auto part : {numbers_in_memory, files_and_streams, rule_files_and_limits, explaining, checking, heap_games,
                          members_in_order}) {
    part(out);
  }

  if (out.str() == kExpected) return 0;
  std::cerr << "Expected:\n" << kExpected << "\nFound:\n" << out.str();
  return 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
