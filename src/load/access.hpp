// What is behind the public handles.
#pragma once

#include <mutex>

#include <whowins/whowins.hpp>

#include "backend/vm/bytecode.hpp"
#include "game/answer_log.hpp"
#include "game/rules.hpp"
#include "input/source.hpp"
#include "load/heap_games.hpp"
#include "solve/formulas/core_game.hpp"

namespace whowins {

struct Game::State {
  std::string name;
  std::string source;
  bool is_named = false;
  const formulas::CoreGame* core = nullptr;
  std::optional<api::HeapGame> heap_game;

  /// A named game is compiled only once it is needed, which spares the core games the time.
  [[nodiscard]] const std::shared_ptr<const vm::Bytecode>& code() const;
  [[nodiscard]] const lang::Program& program() const { return *code()->program; }
  /// Unless the method is search, a heap game's rules take their values from the engine, and need no claim.
  [[nodiscard]] game::RulesMaker rules(Method method = Method::search) const;
  [[nodiscard]] bool has_heap_solver() const { return heap_game && heap_game->path_of != nullptr; }
  [[nodiscard]] bool has_claim() const { return has_heap_solver() || program().claim != nullptr; }
  /// Whether this method means the claim. Throws if it asks for one that is not there.
  [[nodiscard]] bool uses_claim(Method method) const;
  [[nodiscard]] Error lacks_claim() const;
  /// Reads every case, and visits each with the strategy that suits the game and the method.
  void visit_cases(Input input, const Options& options, Budget& budget, const game::CaseVisitor& visit) const;
  /// Explains every case, as soon as it can.
  void explain(Input input, const Options& options,
               const std::function<void(Explanation, std::uint64_t cases)>& take) const;

 private:
  mutable std::once_flag compiled_;
  mutable std::shared_ptr<const vm::Bytecode> code_;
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
