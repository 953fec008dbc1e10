#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <whowins/game.hpp>
#include <whowins/options.hpp>

#include "exploration.hpp"
#include "render/json.hpp"

namespace whowins::web {

/// Answers the page's requests. Each says all that it needs, so a worker that was stopped can be replaced at any time.
/// What the last ones compiled and searched is kept, which only saves time.
class Session {
 public:
  using Progress = std::function<void(std::string_view)>;

  /// Takes JSON, and gives JSON with either a `result` or an `error`.
  std::string answer(std::string_view text, std::string input, Progress on_progress);

 private:
  render::Json result_of(const render::Json& request, std::string input);
  const Game& game_with(const render::Json& request);
  Options options_of(const render::Json& request);
  render::Json explore(const Game& game, std::string input, const render::Json& request);

  Progress on_progress_;
  std::optional<Game> game_;
  std::string rules_;
  std::optional<Exploration> exploration_;
  /// This is all that the exploration was started from, apart from the game.
  std::string explored_;
};

}  // namespace whowins::web
