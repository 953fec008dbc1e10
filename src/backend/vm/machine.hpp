#pragma once

#include <span>
#include <vector>

#include "backend/vm/bytecode.hpp"
#include "backend/vm/values.hpp"
#include "game/rules.hpp"

namespace whowins::vm {

/// Calls may nest this deep: a million, and room for the helpers at the bottom.
inline constexpr std::size_t kDeepestCalls = 1'100'000;

/// How a run of a function ended.
enum class Ending { returned, rejected, finished, stopped };

struct Outcome {
  Ending ending;
  Int value = 0;  // what was returned, or the payoff
};

/// A register machine in which `choose` is a choice point: `retry` goes back to the last one that has an option left,
/// undoes all that happened since, and runs on with that option.
class Machine {
 public:
  /// What the built-ins of the game read and set.
  struct Play {
    game::Player mover = game::kAlice;
    game::Player next = game::kAlice;
    Int points = 0;
    std::uint64_t case_number = 1;
    game::Feed* feed = nullptr;
    const game::Valuer* valuer = nullptr;
  };

  Machine(const Bytecode& code, Meter& meter);

  /// The registers for the arguments of the next `call`.
  Int* arguments() { return &stack_[floor_ + kLinkRegisters]; }
  Outcome call(const lang::Function& function);

  /// The next call's choices start at these options, or at those that equal these numbers. If `labelled`, they
  /// remember what they gave.
  void begin_choices(std::span<const UInt> path, std::span<const Int> numbers, bool labelled);
  /// Whether any choice has an option left.
  bool can_retry();
  Outcome retry();
  /// The options at which `begin_choices` would go on where `retry` would.
  void next_path(std::vector<UInt>& path) const;
  void end_choices();
  /// The choices made, as in "i=2, take=3".
  [[nodiscard]] std::string label() const;

  /// Where the last run stopped.
  [[nodiscard]] lang::Span place() const { return code_.spans[stopped_at_]; }
  [[nodiscard]] const Bytecode& code() const { return code_; }
  Heap& heap() { return heap_; }
  Meter& meter() { return meter_; }

  Play play;
  std::vector<Int> globals;
  std::vector<bool> global_is_set;
  /// Values that the caller holds across a call, so that they are not collected.
  std::vector<Int> held;

 private:
  struct Choice {
    const Instruction* instruction;
    UInt option;
    UInt options;
    std::size_t frame;
    std::size_t depth;
    std::size_t saved;  // where its registers start in `saved_`
    std::size_t trail;
    Heap::Mark mark;
    Int points;
    game::Player next;
  };

  Outcome run(const Instruction* at, std::size_t frame);
  Outcome interpret(const Instruction*& where, std::size_t frame);
  Int* enter_frame(std::size_t frame);
  void pause(const Int* registers);
  bool open_choice(const Instruction* at, Int* registers);
  [[nodiscard]] UInt first_option(const Instruction& at, const Int* source) const;
  void take_option(const Choice& choice, Int* registers);
  void note_option(const Instruction& at, Int option);
  Int value_of(Int position, Int mover, std::size_t frame);

  const Bytecode& code_;
  Meter& meter_;
  Heap heap_;
  std::vector<Int> literals_;
  std::pmr::vector<Int> stack_;
  std::size_t floor_ = 0;  // above the frames of an `answer` that waits for the search
  std::size_t depth_ = 0;
  std::size_t stopped_at_ = 0;

  std::pmr::vector<Choice> choices_;
  std::pmr::vector<Int> saved_;
  std::size_t saved_size_ = 0;
  std::span<const UInt> path_;
  std::span<const Int> numbers_;
  bool labelled_ = false;
  std::vector<std::string> labels_;
};

}  // namespace whowins::vm
