#pragma once

#include <optional>
#include <span>
#include <string>
#include <valarray>
#include <vector>

#include "backend/vm/arithmetic.hpp"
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

/// How a visitor gets a tuple or a list that a function builds just to return it.
enum class Results {
  made,
  viewed,  ///< It is a view of registers, which spares making it. The visitor must not run the machine.
};

/// A register machine in which `choose` is a choice point. To find the next way through a function, it goes back to the
/// last choice that has an option left, undoes all that happened since, and runs on with that option.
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
  [[nodiscard]] Int* arguments() const { return arguments_; }
  /// Runs a function that makes no choice. Throws a `Fault` for an error in the rules, which is then at `place()`.
  /// `offset` selects a copy of the function.
  Outcome call(const lang::Function& function, std::size_t offset = 0);
  /// Visits the outcome of each way through a function that is not rejected, for as long as `visit` returns true. The
  /// visitor may `call` a function that cannot reject.
  void for_each_way(const lang::Function& function, std::size_t offset, Callback<bool(Outcome)> visit);
  /// Does the same from a function's entry, with the visitor compiled into the loop. It is defined in interpreter.hpp.
  template <Results How, class Visit>
  void explore(const Instruction* at, Visit visit);
  [[nodiscard]] const Instruction* entry_of(const lang::Function& function, std::size_t offset) const {
    assert(function.index + offset < code_.functions.size());
    return &code_.instructions[static_cast<std::size_t>(code_.functions[function.index + offset].entry)];
  }

  /// Has the choices of the next call start at the options whose indices are in `path`, or at those that equal
  /// `numbers`. Both must stay alive until its first way has been found.
  void begin_choices(std::span<const UInt> path, std::span<const Int> numbers, bool with_labels);
  /// Drops the latest choices that have no option left, and says whether there is another way.
  bool has_other_way();
  /// The path with which `begin_choices` would take the current way again has this many indices. After
  /// `has_other_way`, adding 1 to the last of them gives the path of the next way.
  [[nodiscard]] std::size_t path_size() const { return choices_.size(); }
  void write_path(UInt* path) const {
    for (const Choice& choice : choices_) *path++ = choice.option;
  }
  /// Forgets all choices, and undoes the changes to lists since the first of them.
  void end_choices();
  /// Returns the choices made, as in "i=2, take=3". Requires `with_labels`.
  [[nodiscard]] std::string label() const;
  /// Returns a hash of the choices made.
  [[nodiscard]] UInt signature() const;

  /// Returns the place in the rules at which the last run stopped.
  [[nodiscard]] lang::Span place() const { return code_.spans[index_of(*stopped_at_)]; }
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
  std::valarray<bool> global_is_set;  // Unlike a vector, it gives each flag a byte, which is quicker to test.
  std::optional<Int> endless_payoff;
  /// The caller puts values here that it holds across a call, so that they are not collected.
  std::vector<Int> held;

 private:
  // This is a `choose` that has been reached, with all that a retry must restore.
  struct Choice {
    const Instruction* instruction;
    UInt option;
    UInt options;
    // The options are these items or, if that is null, the numbers from `first` on.
    const Int* items;
    Int first;
    Int step;
    std::size_t frame;
    std::size_t depth;
    std::size_t saved;  // It has this many registers on `saved_`.
    std::size_t trail;
    Heap::Mark mark;
    Int points;
    game::Player next;

    [[nodiscard]] Int taken() const { return items != nullptr ? items[option] : number_in_range(first, option, step); }
  };

  class WaitingCall;

  // Registers are saved and restored in whole runs of this many, which needs no branch for most functions. The few
  // that are copied in excess hold nothing, and the stacks have room for them.
  static constexpr std::size_t kRegistersInARun = 8;
  static void copy_registers(const Int* from, std::size_t count, Int* to);

  [[nodiscard]] std::size_t index_of(const Instruction& instruction) const {
    return static_cast<std::size_t>(&instruction - code_.instructions.data());
  }

  [[nodiscard]] std::int32_t target_of(const Instruction& jump) const {
    return static_cast<std::int32_t>(index_of(jump)) + 1 + jump.c;
  }
  // The loop goes one further after every instruction, also after one that sends it elsewhere.
  [[nodiscard]] const Instruction* instruction_before(Int index) const {
    return &code_.instructions[static_cast<std::size_t>(index - 1)];
  }

  // interpreter.hpp
  void count_step(const Int* registers);
  [[nodiscard]] std::size_t frame_of(const Int* registers) const {
    return static_cast<std::size_t>(registers - stack_.data());
  }
  Int* push_frame(Int* registers, const Instruction* caller);

  // machine.cpp
  Int* make_room_at(std::size_t frame);
  void set_floor(std::size_t floor);
  void check_and_collect(const Int* registers);

  // suspended.cpp
  [[nodiscard]] std::int32_t open_closure(Int closure, Int* after_arguments) const;
  Int make_iterator(std::span<const Int> registers, std::int32_t start);
  Int open_iterator(Int* frame);
  void suspend(const Int* frame, Int item, std::int32_t live, Int resumes_at);

  // choices.hpp and choices.cpp
  bool open_choice(const Instruction* at, Int* registers);
  UInt prescribed_option(const Choice& choice);
  UInt numbered_option(const Choice& choice);
  Int* take_next_option(Choice& choice);
  void label_option(const Choice& choice);

  // asking.cpp
  Int* ask_search(const Instruction& at, Int* registers);

  const Bytecode& code_;
  Meter& meter_;
  Heap heap_;
  std::optional<Caches> caches_;
  std::vector<Int> literals_;
  std::pmr::vector<Int> stack_;
  // A call starts here in the stack. Below lie the frames of an `answer` that waits for the search.
  std::size_t floor_ = 0;
  Int* arguments_ = nullptr;     // lie just above it
  Int* last_frame_ = nullptr;    // past which the stack has no room for a function
  std::size_t trail_floor_ = 0;  // Likewise, the trail has that answer's changes below this.
  std::size_t depth_ = 0;
  const Instruction* stopped_at_;
  Sequence result_{};  // the view for `Results::viewed`
  ByteBuffer asked_;   // the position whose value an answer is waiting for

  Stack<Choice> choices_;
  Stack<Int> saved_;  // the registers of all choices
  // What is left of the way that `begin_choices` has prescribed.
  std::span<const UInt> path_;
  std::span<const Int> numbers_;
  bool with_labels_ = false;
  std::vector<std::string> labels_;
};

}  // namespace whowins::vm
