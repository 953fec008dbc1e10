#include "api/heap_games.hpp"

namespace whowins::api {

std::optional<HeapGame> find_heap_game(std::string_view name) {
  if (name == "kayles") return HeapGame{octal::Code::parse("0.77")};
  if (name == "dawsons-chess") return HeapGame{octal::Code::parse("0.137")};
  if (name == "dawsons-kayles") return HeapGame{octal::Code::parse("0.07")};
  if (name == "grundys-game") return HeapGame{octal::Code::grundys_game()};
  // Only an empty strip: each mark claims its cell and both neighbours, which may lie just past an end.
  if (name == "treblecross") return HeapGame{octal::Code::parse("0.007"), 2};
  return std::nullopt;
}

}  // namespace whowins::api
