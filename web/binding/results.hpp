// Each of these makes one public call, and gives its result as the page shows it. A number that may need more than 53
// bits travels as text, since JavaScript would round it.
#pragma once

#include <whowins/game.hpp>
#include <whowins/input.hpp>
#include <whowins/options.hpp>

#include "render/json.hpp"

namespace whowins::web {

render::Json answers_json(const Game& game, Input input, const Options& options);
render::Json table_json(const Game& game, const render::Json& ranges, const Options& options);
/// Gives null unless the game is one of single heaps.
render::Json grundy_json(const Game& game, const Options& options);
render::Json check_json(const Game& game, const Options& options);
render::Json discovery_json(const Game& game, const Options& options);
/// The usual method takes the known solution if there is one, and else the search.
render::Json export_json(const Game& game, Options options);

}  // namespace whowins::web
