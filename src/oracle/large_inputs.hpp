#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "inputs/aimed_inputs.hpp"
#include "oracle/boundaries.hpp"

namespace whowins::oracle {

/// An endless, seeded mix of inputs up to the limits of the rules, for a solution that needs no search: aimed ones,
/// random ones, those with an answer that is rare at their size, and those beside a change of the answer.
class LargeInputs {
 public:
  LargeInputs(inputs::InputMaker& maker, Meter& meter, const game::Traits& traits, QuickSolution solution, UInt seed)
      : maker_(maker), meter_(meter), solution_(std::move(solution)), aimed_(traits, seed), rng_(seed) {}

  /// Makes one attempt at an input with up to this many values.
  std::optional<Sample> next(UInt most_values);
  /// Grows a small input to this scale, if it can, with the answer that has been given least often so far.
  std::optional<Sample> next_rare(inputs::Scale goal, UInt most_values);

 private:
  enum class Kind { aimed, rare, random, step, ratio };

  struct Outcome {
    std::vector<Sample> small;  // some small inputs with this answer
    UInt times_small = 0;
    UInt times_tried = 0;  // how often it has been given at size, or a climb has tried for it
  };

  std::optional<Sample> draw(Kind kind, UInt most_values);
  std::optional<Sample> next_random(UInt most_values);
  std::optional<Boundary> find_a_step(UInt most_values);
  std::optional<Boundary> find_a_ratio(UInt most_values);
  std::optional<Sample> take_one_side(std::optional<Boundary> boundary);
  std::optional<Sample> answer(std::optional<inputs::MadeInput> input);
  Trial trial_for(UInt most_values);
  void collect_small_inputs();

  inputs::InputMaker& maker_;
  Meter& meter_;
  QuickSolution solution_;
  inputs::AimedInputs aimed_;
  Rng rng_;

  std::size_t turn_ = 0;
  std::map<std::string, Outcome> outcomes_;  // by the text of the answer
  std::optional<Sample> other_side_;         // of the last boundary, still to be given
};

}  // namespace whowins::oracle
