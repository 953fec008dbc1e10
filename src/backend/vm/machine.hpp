#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backend/vm/bytecode.hpp"
#include "backend/vm/caches.hpp"
#include "backend/vm/values.hpp"
#include "game/rules.hpp"

namespace whowins::vm {

/// Calls may nest this deep. That allows a recursion over a million values, also through a cache, which takes a
/// call of its own at each level.
inline constexpr std::size_t kDeepestCalls = 2'100'000;

/// This says how a run of a function ended.
enum class Ending {
  returned,
  rejected,  ///< A `require` failed, or a `choose` had no option.
  finished,  ///< The rules ended the game with a payoff.
  stopped,   ///< The rules found the end of the input.
};

struct Outcome {
  Ending ending = Ending::returned;
  Int value = 0;  ///< This is what was returned, or the payoff.
};

/// A register machine in which `choose` is a choice point: `retry` goes back to the last one that has an option left,
/// undoes all that happened since, and runs on with that option.
class Machine {
 public:
  /// The built-ins of the game read and set these.
  struct Play {
    game::Player mover = game::kAlice;
    game::Player next = game::kAlice;
    Int points = 0;
    std::uint64_t case_number = 1;
    game::Feed* feed = nullptr;
    const game::Valuer* valuer = nullptr;
    bool is_claim = false;
  };

  Machine(const Bytecode& code, Meter& meter);

  /// Returns the registers for the arguments of the next `call`.
  Int* arguments() { return &stack_[floor_ + kLinkRegisters]; }
  /// Throws a `Fault` for an error in the rules, which is then at `place()`. `offset` selects a copy of the function.
  Outcome call(const lang::Function& function, std::size_t offset = 0);

  /// Has the choices of the next call start at the options whose indices are in `path`, or at those that equal
  /// `numbers`. Both must stay alive during that call.
  void begin_choices(std::span<const UInt> path, std::span<const Int> numbers, bool with_labels);
  /// Drops the latest choices that have no option left, and says whether any choice remains.
  bool can_retry();
  /// Requires that `can_retry` has just returned true, as does `next_path`.
  Outcome retry();
  /// Gives the path with which `begin_choices` would go on where `retry` would.
  void next_path(std::vector<UInt>& path) const;
  /// Forgets all choices, and undoes the changes to lists since the first of them.
  void end_choices();
  /// Returns the choices made, as in "i=2, take=3". Requires `with_labels`.
  [[nodiscard]] std::string label() const;

  /// Returns the place in the rules at which the last run stopped.
  [[nodiscard]] lang::Span place() const { return code_.spans[stopped_at_]; }
  [[nodiscard]] const Bytecode& code() const { return code_; }
  Heap& heap() { return heap_; }
  Meter& meter() { return meter_; }
  /// They are made when they are first needed, so that a file without any pays nothing.
  Caches& caches() { return caches_ ? *caches_ : caches_.emplace(meter_); }
  [[nodiscard]] bool has_caches() const { return caches_.has_value(); }
  /// Whether some function is waiting for the search.
  [[nodiscard]] bool is_inside_call() const { return floor_ > 0; }

  Play play;
  std::vector<Int> globals;
  std::vector<bool> global_is_set;
  std::optional<Int> endless_payoff;
  /// The caller puts values here that it holds across a call, so that they are not collected.
  std::vector<Int> held;

 private:
  // This is a `choose` that has been reached, with all that a retry must restore.
  struct Choice {
    const Instruction* instruction;
    UInt option;
    UInt options;
    std::size_t frame;
    std::size_t depth;
    std::size_t saved;  // Its registers start here in `saved_`.
    std::size_t trail;
    Heap::Mark mark;
    Int points;
    game::Player next;
  };

  class WaitingCall;

  // machine.cpp
  Outcome run(const Instruction* at, std::size_t frame);
  Outcome interpret(const Instruction*& where, std::size_t frame);
  Int* enter_frame(std::size_t frame);
  void check_and_collect(const Int* registers);

  // suspended.cpp
  [[nodiscard]] std::int32_t open_closure(Int* frame, std::int32_t arguments) const;
  Int make_iterator(std::span<const Int> registers, std::int32_t start);
  Int open_iterator(Int* frame);
  void suspend(const Int* frame, Int item, std::int32_t live, Int resumes_at);

  // choices.cpp
  bool open_choice(const Instruction* at, Int* registers);
  [[nodiscard]] UInt first_option(const Instruction& at, const Int* source) const;
  void take_option(const Choice& choice, Int* registers);
  void label_option(const Instruction& at, Int option);

  // asking.cpp
  Int value_of(Int position, game::Player mover, std::size_t frame);

  const Bytecode& code_;
  Meter& meter_;
  Heap heap_;
  std::optional<Caches> caches_;
  std::vector<Int> literals_;
  std::pmr::vector<Int> stack_;
  // A call starts here in the stack. Below lie the frames of an `answer` that waits for the search.
  std::size_t floor_ = 0;
  std::size_t trail_floor_ = 0;  // Likewise, the trail has that answer's changes below this.
  std::size_t depth_ = 0;
  std::size_t stopped_at_ = 0;

  std::pmr::vector<Choice> choices_;
  // The first `saved_size_` words are the registers of all choices. The vector never shrinks, to spare its bookkeeping.
  std::pmr::vector<Int> saved_;
  std::size_t saved_size_ = 0;
  std::span<const UInt> path_;
  std::span<const Int> numbers_;
  bool with_labels_ = false;
  std::vector<std::string> labels_;
};

}  // namespace whowins::vm
