// What is behind the public handles.
#pragma once

#include <whowins/whowins.hpp>

#include "builtin/core_game.hpp"
#include "game/answer_log.hpp"
#include "input/source.hpp"

namespace whowins {

struct Game::State {
  std::string name;
  std::string_view source;
  const builtin::CoreGame* core = nullptr;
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
