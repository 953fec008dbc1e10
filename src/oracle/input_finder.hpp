#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "inputs/inputs.hpp"

namespace whowins::oracle {

/// Runs `start` backwards: finds a valid input that begins at a given position.
///
/// It guesses where in a position `start` puts each thing that it reads, from the inputs that it has been shown. Every
/// guess is then replayed through `start`, so it may miss an input but never gives a wrong one.
class InputFinder {
 public:
  InputFinder(game::Rules& rules, inputs::InputMaker& maker, Meter& meter)
      : rules_(rules), maker_(maker), meter_(meter) {}

  /// From now on, positions are those of this input's case. It must have a position, and outlive the calls of `find`.
  void start_from(const inputs::MadeInput& input);

  /// The input has the same constants as that case, and a first position that is worth the same to its mover. The case
  /// is entered again afterwards.
  std::optional<inputs::MadeInput> find(game::Bytes position);

 private:
  // Some of the numbers of a position: all those at the end of a path, or the lengths of what is there.
  struct View {
    std::vector<int> path;
    bool counts = false;

    auto operator<=>(const View& other) const = default;
  };
  // The guess that a track holds the numbers of a view, less an offset.
  struct Source {
    View view;
    Int offset = 0;

    auto operator<=>(const Source& other) const = default;
  };

  static void list_views(const Value& value, std::vector<int>& path, std::vector<View>& views);
  [[nodiscard]] std::optional<inputs::Tape> tape_for(const Value& position) const;
  std::optional<std::string> key_of(game::Bytes position);

  game::Rules& rules_;
  inputs::InputMaker& maker_;
  Meter& meter_;

  std::map<std::tuple<std::uint32_t, inputs::Role, Source>, UInt> times_right_;
  const inputs::MadeInput* input_ = nullptr;
  std::vector<std::optional<Source>> sources_;  // for each track of that input
};

}  // namespace whowins::oracle
