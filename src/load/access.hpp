// What is behind the public handles.
#pragma once

#include <whowins/whowins.hpp>

#include "game/answer_log.hpp"
#include "game/known_solution.hpp"
#include "input/source.hpp"
#include "load/rule_file.hpp"
#include "solve/search/worker.hpp"

namespace whowins {

/// A game's rules and its solvers, all chosen when the game is loaded.
struct Game::State {
  State(std::string game_name, std::string file_name, std::string source)
      : name(std::move(game_name)), file(std::move(file_name), std::move(source)) {}

  std::string name;
  load::RuleFile file;
  std::unique_ptr<const game::Solver> search_solver;
  /// Null if the game has none.
  std::unique_ptr<const game::KnownSolution> known_solution;
  /// What `Method::usual` stands for. A user's claim may be wrong, so it is run only on request.
  Method usual_method = Method::search;
  /// The hint of the error for a game that has no known solution.
  std::string_view hint_if_unsolved;

  /// Gives the game its solvers. `solution` may be null.
  void set_known_solution(std::unique_ptr<const game::KnownSolution> solution);

  [[nodiscard]] const lang::Program& program() const { return file.program(); }
  [[nodiscard]] game::RulesMaker rules() const { return file.rules(); }
  /// What a thread needs to search the game, and to compare that with its known solution.
  [[nodiscard]] search::Setup setup(Method method = Method::search) const;
  /// The take-and-break game that has this game's Grundy values, or null if none is known.
  [[nodiscard]] const game::HeapGame* heap_game() const;

  /// The solver that a method stands for. Throws a usage error if that is a known solution and the game has none.
  [[nodiscard]] const game::Solver& solver(Method method) const;
  /// Throws that usage error if the game has no known solution.
  void expect_known_solution() const;

  /// Reads every case, and visits each with the strategy of the solver that `options` ask for.
  void visit_cases(Input input, const Options& options, Budget& budget, const game::CaseVisitor& visit) const;
};

struct Input::State {
  std::unique_ptr<input::Source> source;
};

struct Answers::State {
  game::AnswerLog log;
};

struct detail::Access {
  static const Game::State& of(const Game& game) { return *game.state_; }
  static game::AnswerLog& of(Answers& answers) { return answers.state_->log; }
  static std::unique_ptr<input::Source> take(Input& input);
};

}  // namespace whowins
