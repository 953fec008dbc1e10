// A match, through the public headers alone.
#include <whowins/match.hpp>

#include <algorithm>
#include <array>
#include <limits>

#include <gtest/gtest.h>
#include <whowins/error.hpp>
#include <whowins/explain.hpp>

#include "support/errors.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

// The match must keep its game alive, since nothing else does here.
Match match_of(std::string_view name, std::string input, const Options& options = {}) {
  return play(Game::named(name), Input::text(std::move(input)), options).value();
}

Match match_with_rules(std::string_view rules, std::string input) {
  return play(Game::from_source(rules), Input::text(std::move(input))).value();
}

std::vector<std::string> labels_on(const Match::Page& page) {
  std::vector<std::string> labels(page.moves.size());
  std::ranges::transform(page.moves, labels.begin(), &Match::Move::label);
  return labels;
}

std::string label_found(const Match::Lookup& lookup) { return lookup.move ? lookup.move->label() : "none"; }

TEST(Match, BestPlayKeepsTheValueToTheEndOfEveryGame) {
  // No line is this long unless it goes round in circles.
  constexpr int kMostMoves = 300;

  for (const std::string& name : Game::names()) {
    SCOPED_TRACE(name);
    const std::string input = read_file(source_root() / "examples" / (name + ".txt"));
    const Explanation explanation = explain(Game::named(name), Input::text(input)).at(0);
    Match match = match_of(name, input);
    EXPECT_EQ(match.position(), explanation.position);
    EXPECT_EQ(match.player(), explanation.first_player);
    EXPECT_EQ(match.parameters(), explanation.parameters);

    const std::int64_t lead = match.lead();
    for (int moves = 0; moves < kMostMoves && !match.is_over(); ++moves) {
      const Match::Move best = match.best_move().value();
      const std::optional<Value> next = match.position_after(best);
      EXPECT_EQ(match.winner_after(best), explanation.winner);
      match.make(best);
      EXPECT_EQ(match.position(), next);
      EXPECT_EQ(match.lead(), lead);
    }
    EXPECT_EQ(match.winner(), explanation.winner);
    EXPECT_EQ(match.is_over(), !match.best_move());
  }
}

TEST(Match, PagesOfMovesAgreeInAnyOrder) {
  for (const auto& [name, input] : {std::pair("nim", "[3, 4]"), std::pair("buckets", "1  8  1 0 2 3 1 1 2 2"),
                                    std::pair("multiples", "3 1 5  1 2 3")}) {
    Match match = match_of(name, input);
    const std::vector<std::string> all = labels_on(match.moves(0, 100));
    ASSERT_EQ(all.size(), 7U) << name;

    for (const std::size_t first : {0U, 2U, 4U, 6U, 8U, 7U, 1U, 5U}) {
      const Match::Page page = match.moves(first, 2);
      const auto at = [&](std::size_t index) { return all.begin() + static_cast<int>(std::min(index, all.size())); };
      EXPECT_EQ(labels_on(page), std::vector(at(first), at(first + 2))) << name << first;
      EXPECT_EQ(page.has_more, first + 2 < all.size()) << name << first;
      EXPECT_EQ(match.moves(first, 0).has_more, first < all.size()) << name << first;
    }
  }
}

TEST(Match, FindsAMoveByIndexLabelOrValues) {
  Match match = match_of("nim", "[3, 4]");
  EXPECT_EQ(label_found(match.move_at(4)), "part 2: take=2");
  EXPECT_EQ(label_found(match.move_with_label("part 2 take = 3")), "part 2: take=3");
  EXPECT_EQ(label_found(match.move_with_values(std::array<std::int64_t, 2>{1, 3})), "part 1: take=3");

  for (const Match::Lookup& lookup : {match.move_at(7), match.move_with_label("take=9"), match.move_with_label(""),
                                      match.move_with_values(std::array<std::int64_t, 2>{1, 4}),
                                      match.move_with_values(std::array<std::int64_t, 1>{-1})}) {
    EXPECT_EQ(label_found(lookup), "none");
    EXPECT_FALSE(lookup.gave_up);
  }
}

TEST(Match, KeepsTheScoreAndTakesMovesBack) {
  Match match = match_of("coins-in-a-row", "3  1 5 2");
  ASSERT_TRUE(match.has_scores());
  EXPECT_FALSE(match.undo());
  const std::optional<Value> first = match.position();

  while (!match.is_over()) match.make(match.move_at(0).move.value());
  EXPECT_EQ(match.score(Winner::alice).points, 3);
  EXPECT_EQ(match.score(Winner::bob).text, "5");
  EXPECT_EQ(match.lead(), -2);

  EXPECT_TRUE(match.undo(Winner::bob));
  EXPECT_EQ(match.player(), Winner::bob);
  EXPECT_EQ(match.score(Winner::bob).points, 0);
  EXPECT_FALSE(match.undo(Winner::bob));
  EXPECT_TRUE(match.undo());
  EXPECT_EQ(match.position(), first);
  EXPECT_EQ(error_of([&] { return match.score(Winner::draw); }).kind(), ErrorKind::usage);
}

TEST(Match, AScorePastSixtyFourBitsIsStillExactAsText) {
  Match match = match_with_rules(
      "def start(): return read(0, 99)\ndef move(n):\n  require(n > 0)\n  score(10**18)\n  return n - 1\n", "20");
  while (!match.is_over()) match.make(match.best_move().value());

  EXPECT_EQ(match.score(Winner::alice).text, "10000000000000000000");
  EXPECT_EQ(match.score(Winner::alice).points, std::numeric_limits<std::int64_t>::max());
  EXPECT_EQ(match.winner(), Winner::draw);
}

TEST(Match, RefusesAMoveOfAnotherPosition) {
  Match match = match_of("nim", "[3, 4]");
  Match other = match_of("nim", "[3, 4]");
  const Match::Move move = match.best_move().value();
  EXPECT_EQ(error_of([&] { other.make(move); }).kind(), ErrorKind::usage);

  match.make(move);
  EXPECT_EQ(error_of([&] { match.make(move); }).kind(), ErrorKind::usage);
  EXPECT_EQ(error_of([&] { return match.position_after(move); }).kind(), ErrorKind::usage);

  match.undo();
  EXPECT_EQ(match.winner_after(move), Winner::alice);
}

TEST(Match, NoticesStallingAndAMoveThatEndsTheGame) {
  Match match = match_with_rules(
      "def start(): return read(0, 0)\ndef move(n):\n  resign = choose([True, False])\n  if resign: lose()\n"
      "  set_turn(ALICE)\n  return n\n",
      "0");
  const auto stall = [&] { match.make(match.move_with_label("resign=False").move.value()); };
  for (int round = 0; round < 2; ++round) {
    stall();
    EXPECT_FALSE(match.is_stalling());
    stall();
    EXPECT_TRUE(match.is_stalling());
    EXPECT_TRUE(match.undo() && match.undo());
  }

  const Match::Move resign = match.move_at(0).move.value();
  EXPECT_TRUE(resign.ends_game());
  match.make(resign);
  EXPECT_TRUE(match.is_over());
  EXPECT_EQ(match.position(), std::nullopt);
  EXPECT_EQ(match.player(), std::nullopt);
  EXPECT_EQ(match.winner(), Winner::bob);
  EXPECT_EQ(label_found(match.move_at(0)), "none");
}

TEST(Match, PlaysAnyCaseOfAnInput) {
  const auto play_case = [](std::uint64_t number) {
    return play(Game::named("buckets"), Input::text("2  1 3  2 2 4"), {}, number);
  };
  Match second = play_case(2).value();
  EXPECT_EQ(second.case_count(), 2U);
  EXPECT_EQ(second.winner(), Winner::bob);
  EXPECT_FALSE(play_case(0));
  EXPECT_FALSE(play_case(3));
}

TEST(Match, GoesOnAfterACancelledCall) {
  std::atomic<bool> cancel = false;
  Match match = match_of("wythoff", "40 65", {.cancel = &cancel});
  cancel = true;
  EXPECT_EQ(error_of([&] { return match.winner(); }).kind(), ErrorKind::cancelled);
  cancel = false;
  EXPECT_EQ(match.winner(), Winner::bob);
}

std::string label_typed_as(Match& match, std::string_view typed) {
  const Match::Lookup found = match.move_with_label(typed);
  return found.move ? found.move->label() : "none";
}

TEST(Match, TakesAMoveInAnySensibleSpelling) {
  Match board = match_of("chomp", "3 4");
  for (const std::string_view typed : {"1 2", "1,2", "(1, 2)", "[1;2]", "row 1 column 2", "Column = 2, ROW = 1",
                                       "c=2 r=1", "1 column=2", "+1 02", "row:1 column:2"}) {
    EXPECT_EQ(label_typed_as(board, typed), "row=1, column=2") << typed;
  }
  for (const std::string_view typed : {"1", "12", "1 2 3", "row=1 row=2", "x=1 y=2", "1 9", "row column", "0 0"}) {
    EXPECT_EQ(label_typed_as(board, typed), "none") << typed;
  }

  Match heap = match_of("nim", "1 3000");
  for (const std::string_view typed : {"1 2000", "1 2e3", "take=2,000 part=1", "1, 2_000"}) {
    EXPECT_EQ(label_typed_as(heap, typed), "part 1: take=2000") << typed;
  }

  Match coins = match_of("turning-turtles", "HH");
  EXPECT_EQ(label_typed_as(coins, "1 no"), "i=1, another=False");
  EXPECT_EQ(label_typed_as(coins, "1 true 0"), "i=1, another=True, j=0");
}

TEST(Match, PrefersAWordInItsOwnLetterCase) {
  Match match = match_with_rules(
      "def start(): return 1\ndef move(n):\n  end = choose(['ab', 'AB', 'end', 'last', '(', ')'])\n  require(n)\n  "
      "return 0\n",
      "");
  for (const auto& [typed, word] :
       {std::pair("AB", "AB"), {"ab", "ab"}, {"LAST", "last"}, {"end", "end"}, {"end \"end\"", "end"}, {")", ")"}}) {
    EXPECT_EQ(label_typed_as(match, typed), std::string("end='") + word + "'");
  }
}

TEST(Match, LabelsAnOptionOfADozenValuesInFull) {
  Match match = match_with_rules(
      "def start(): return [0] * 12\ndef move(a): return choose([a[:5] + [k] + a[6:] for k in (1, 2)])\n", "");
  EXPECT_EQ(labels_on(match.moves(0, 1)).at(0), "choice=[0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]");
}

TEST(Match, ExplainsALaterPositionForItsMover) {
  Match match = match_of("buckets", "1  2  1 3");
  match.make(match.move_with_label("0").move.value());

  const Explanation explanation = match.explain();
  EXPECT_EQ(explanation.first_player, Winner::bob);
  EXPECT_EQ(explanation.winner, Winner::draw);
  EXPECT_EQ(explanation.first_moves.at(0).lead, 0);
  EXPECT_EQ(explanation.line.size(), 3);
  EXPECT_TRUE(explanation.reason.starts_with("The score is 1 for Alice and 0 for Bob so far.")) << explanation.reason;
  EXPECT_TRUE(explanation.reason.ends_with("1 for Bob and 0 for Alice.")) << explanation.reason;
}

// Each reply must keep the outcome of its move, and equal moves must have equal outcomes.
TEST(Match, RepliesRefuteAndEqualMovesAgree) {
  for (const auto& [name, input] : {std::pair("cram", "3 3"),
                                    {"kayles", "3  2 5 2"},
                                    {"buckets", "1  4  1 2 2 3"},
                                    {"multiples", "4 2 3  2 2 6 3"},
                                    {"tic-tac-toe", "X.. ... ..O"}}) {
    Match match = match_of(name, input);
    const std::vector<FirstMove> moves = match.explain(100).first_moves;
    for (std::size_t k = 0; k < moves.size(); ++k) {
      SCOPED_TRACE(moves[k].move);
      EXPECT_EQ(moves[k].winner, moves.at(moves[k].same_as.value_or(k)).winner);

      match.make(match.move_at(k).move.value());
      const std::int64_t lead = match.lead();
      match.make(match.move_with_label(moves[k].reply).move.value());
      EXPECT_EQ(match.lead(), lead);
      EXPECT_EQ(match.winner(), moves[k].winner);
      while (match.undo()) continue;
    }
  }
}

TEST(Match, FindsEqualMovesInSumsCoreGamesAndCanonicalForms) {
  const auto different_moves = [](std::string_view name, std::string input) {
    return std::ranges::count(match_of(name, std::move(input)).explain().first_moves, std::optional<std::size_t>(),
                              &FirstMove::same_as);
  };
  EXPECT_EQ(different_moves("nim", "3  2 3 2"), 5);
  EXPECT_EQ(different_moves("buckets", "1  4  2 1 2 1"), 2);
  EXPECT_EQ(different_moves("cram", "3 3"), 4);
}

}  // namespace
}  // namespace whowins::test
