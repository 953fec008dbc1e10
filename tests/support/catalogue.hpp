#pragma once

#include <string>
#include <vector>

#include <whowins/game.hpp>

namespace whowins::test {

/// The named games whose rule file has a claim.
inline std::vector<std::string> games_with_claims() {
  std::vector<std::string> names = Game::names();
  std::erase_if(names, [](const std::string& name) {
    return Game::named(name).source().find("def claim(") == std::string_view::npos;
  });
  return names;
}

}  // namespace whowins::test
