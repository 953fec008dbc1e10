#pragma once

#include <map>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "inputs/inputs.hpp"

namespace whowins::oracle {

/// Keeps some inputs that were too hard for a quick search, for the few long searches that can be afforded.
///
/// It gives the smallest first, and then shares the effort out among the sizes. The table that a long search leaves
/// behind often answers all smaller inputs at once.
class HardInputs {
 public:
  void add(const inputs::MadeInput& input, Rng& rng);
  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// Takes out the input that is most worth a search. There must be one.
  std::optional<inputs::MadeInput> take(inputs::InputMaker& maker, Rng& rng);
  /// Says how the search of that input went.
  void note(UInt steps, bool is_solved);

 private:
  // The bits of the length, and those of the two largest numbers together.
  struct Size {
    int length;
    int numbers;

    auto operator<=>(const Size& other) const = default;
  };
  struct Group {
    std::vector<inputs::Tape> tapes;
    UInt steps_spent = 0;
    UInt steps_wasted = 0;
  };

  static Size size_of(const inputs::MadeInput& input);

  std::map<Size, Group> groups_;
  std::size_t count_ = 0;
  Size last_{};
};

}  // namespace whowins::oracle
