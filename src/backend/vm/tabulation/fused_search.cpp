// A depth-first search for exact values that is compiled into the machine's loop. Where `move` returns, the next
// position is looked up at once, and the machine goes on to the next option. Nothing is packed and no move is listed.
//
// Where that position is unknown, the run of `move` is dropped, and only the options that it had reached are kept. So a
// position on the path takes a few words, whatever lists its `move` has built. As each position is unknown only once,
// `move` starts at most twice for each on average. A position that keeps starting it anew goes on for ever longer each
// time, and has the further moves wait their turn.
#include "backend/vm/tabulation/fused_search.hpp"

#include "backend/vm/interpreter.hpp"
#include "backend/vm/tabulation/coordinates.hpp"
#include "base/numbers.hpp"

namespace whowins::vm {
namespace {

// What a cell of the table holds. An odd number holds a value in its other bits.
constexpr Int kUnknownCell = 0;
constexpr Int kCellOnPath = 2;
constexpr Int cell_for(Int value) { return 2 * value + 1; }
constexpr bool holds_value(Int cell) { return (cell & 1) != 0; }
constexpr Int value_in(Int cell) { return cell >> 1; }

// No value may reach this, so that it fits a cell. Its negation is the best value of a position that has had no move.
constexpr Int kValueLimit = Int{1} << 62;

// Starting `move` on a position, and storing its value, cost about this many steps.
constexpr UInt kStepsForAPosition = 8;

// A path of this many positions takes about 50 MB. That is as deep as most judges go, and a deeper game is searched in
// legs, each of which is walked twice.
constexpr std::size_t kLongestLeg = 1'010'000;

bool returns_several(const lang::Function& function) {
  return function.result->is(TypeKind::tuple) && !meets_none(*function.result);
}

std::span<Type* const> results_of(const lang::Function& function) {
  return returns_several(function) ? std::span(function.result->items) : std::span(&function.result, 1);
}

// Most games have one of the first three shapes and no canonical form. Each of those gets a search of its own, from
// which the compiler drops all that it does not need.
enum class Shape : std::uint8_t { one_int, two_ints, sum_of_ints, any };

template <Shape TheShape>
class FusedSearch final : public game::Tabulation {
  static constexpr bool kIsGeneral = TheShape == Shape::any;
  static constexpr std::size_t kInts = TheShape == Shape::two_ints ? 2 : 1;

 public:
  FusedSearch(Machine& machine, const Type& position, ListsAs lists_as)
      : machine_(machine),
        program_(*machine.code().program),
        meter_(machine.meter()),
        move_(machine.entry_of(*program_.move, 0)),
        bob_side_(program_.symmetric || program_.is_sum ? 0 : 1),
        position_(position.items, lists_as, meter_),
        canonical_(program_.canonical != nullptr ? results_of(*program_.canonical) : std::span<Type* const>(),
                   ListsAs::items, meter_),
        table_(key_size(), bob_side_ + 1, meter_.memory()),
        frames_(meter_.memory()),
        points_(meter_.memory()),
        paths_(meter_.memory()),
        waiting_(meter_.memory()),
        options_(meter_.memory()) {}

  std::optional<Int> value(game::PositionView position, game::Precision precision) override {
    const Activation activation(machine_);
    try {
      return solve(position, precision);
    } catch (const Unsuitable&) {
      return std::nullopt;
    } catch (const Fault&) {
      return std::nullopt;
    } catch (const OutOfMemory&) {
      return std::nullopt;
    } catch (...) {
      // Only now will it be used again, so only now must the path be cleared.
      while (!frames_.empty()) abandon_frame();
      first_of_leg_ = 0;
      throw;
    }
  }

  void begin_case(game::Bytes first) override {
    if (position_.has_stretches()) unplaced_first_ = first;
    rebases_ = 0;
  }
  void clear() override { table_.clear(); }
  [[nodiscard]] std::size_t positions() const override { return table_.size(); }

 private:
  // A position on the path from the root. Its coordinates, and then any of its canonical form, are on `points_`.
  struct Frame {
    // The best value of its moves so far, for its mover. In a sum, it is how many values they have on `options_`.
    Int best;
    // What the move to the next frame gains. In a sum, it is the xor of the parts of that move so far.
    Int gain;
    std::size_t waiting;      // how many of the last on `waiting_` are its own
    std::uint32_t path_size;  // of the path on `paths_` at which its `move` goes on
    std::uint8_t runs;        // of its `move`
    std::int8_t mover;
    bool has_moves_left;
    bool starts_anew;  // when the next frame is done, which is then no move of this one
  };

  // A move, or a part that a move in a sum leaves, which has been made but not yet looked up.
  struct Waiting {
    std::array<Int, kIsGeneral ? kMostAxes : kInts> point;
    Int gain;
    // With nobody, it is a move that ends the game, or else the end of the parts of a move.
    game::Player next;
  };

  Int solve(game::PositionView position, game::Precision precision) {
    // Without points, the sign of a value follows from the signs of the next ones, and any win is as good as another.
    const bool wants_sign =
        !is_sum() && !program_.scores && (program_.unit_values || precision == game::Precision::sign);
    if (holds_signs_ && !wants_sign) table_.clear();
    if (table_.size() == 0) holds_signs_ = wants_sign;

    place(position.bytes);
    if (const Int cell = look_up(next_.data(), position.mover); holds_value(cell)) return value_in(cell);

    size_at_root_ = table_.size();
    is_shallow_ = !is_sum();
    could_prune_ = program_.scores && precision == game::Precision::sign;

    push();
    for (;;) {
      while (finds_unknown_position()) {
        if (frames_.size() - first_of_leg_ == kLongestLeg) shorten_path();
        push();
      }
      const Int value = pop();
      if (frames_.empty()) return value;
    }
  }

  // Gives a packed position its coordinates in `next_`. The lists that a case asks about mostly lie in its first
  // position. Where many do not, each would empty the table, and whole positions are better.
  void place(game::Bytes position) {
    constexpr int kMostRebases = 8;

    if (!unplaced_first_.empty()) {
      if (!position_.locate(unplaced_first_, Match::whole_bases, next_, machine_.heap())) rebase(unplaced_first_);
      unplaced_first_.clear();
    }
    if (position_.locate(position, Match::stretches, next_, machine_.heap())) return;
    if (++rebases_ > kMostRebases) throw Unsuitable();
    rebase(position);
  }

  void rebase(game::Bytes position) {
    table_.clear();
    position_.rebase(position, next_);
    table_.expect_ceiling(static_cast<Int>(position_.longest_base()) + 1);
  }

  [[nodiscard]] bool is_sum() const { return kIsGeneral ? program_.is_sum : TheShape == Shape::sum_of_ints; }
  [[nodiscard]] bool has_canonical() const { return kIsGeneral && program_.canonical != nullptr; }
  [[nodiscard]] std::size_t point_size() const { return kIsGeneral ? position_.size() : kInts; }
  [[nodiscard]] std::size_t key_size() const { return has_canonical() ? canonical_.size() : point_size(); }
  [[nodiscard]] std::size_t words_of_a_frame() const { return point_size() + (has_canonical() ? key_size() : 0); }

  [[nodiscard]] UInt side_of(game::Player mover) const { return mover == game::kBob ? bob_side_ : 0; }
  [[nodiscard]] std::span<const Int> last_key() const { return points_.last(key_size()); }
  [[nodiscard]] const Int* last_point() const { return points_.end() - words_of_a_frame(); }

  [[gnu::always_inline]] void load_last_position() {
    if constexpr (kIsGeneral) {
      position_.restore(last_point(), machine_.arguments(), machine_.heap());
    } else {
      for (std::size_t k = 0; k < kInts; ++k) machine_.arguments()[k] = last_point()[k];
    }
  }

  // Returns the cell of a position. If that is unknown, the position becomes the one to push. `values` may give the
  // position as the machine holds it, which spares making it again.
  [[gnu::always_inline]] Int look_up(const Int* point, game::Player mover, const Int* values = nullptr) {
    if (has_canonical()) return look_up_canonical_form(point, mover, values);

    const Int cell = table_.find({point, point_size()}, side_of(mover));
    if (!holds_value(cell)) note_unknown(cell, point, mover);
    return cell;
  }

  Int look_up_canonical_form(const Int* point, game::Player mover, const Int* values) {
    // The point may lie in a tuple that the call lets go.
    for (std::size_t k = 0; k < point_size(); ++k) next_[k] = point[k];
    const lang::Function& canonical = *program_.canonical;
    if (values == nullptr || canonical.effects.changes_lists) {
      position_.restore(next_.data(), machine_.arguments(), machine_.heap());
    } else {
      Heap::copy_words({values, program_.position->items.size()}, machine_.arguments());
    }

    const Int form = machine_.call(canonical).value;
    const Int* key = canonical_.of(returns_several(canonical) ? sequence(form).items : &form, next_key_);
    const Int cell = table_.find({key, key_size()}, side_of(mover));
    if (holds_value(cell)) return cell;

    for (std::size_t k = 0; k < key_size(); ++k) next_key_[k] = key[k];
    note_unknown(cell, next_.data(), mover);
    return cell;
  }

  [[gnu::always_inline]] void note_unknown(Int cell, const Int* point, game::Player mover) {
    // Only retrograde analysis can value a cycle.
    if (cell == kCellOnPath) throw Unsuitable();
    for (std::size_t k = 0; k < point_size(); ++k) next_[k] = point[k];
    next_mover_ = mover;
    has_next_ = true;
  }

  [[gnu::always_inline]] void push() {
    meter_.spend(kStepsForAPosition);
    Int* words = points_.extend(words_of_a_frame());
    for (std::size_t k = 0; k < point_size(); ++k) words[k] = next_[k];
    if (has_canonical()) std::copy_n(next_key_.data(), key_size(), words + point_size());
    begin(*frames_.extend(), next_mover_);
    table_.add(last_key(), side_of(next_mover_), kCellOnPath);
    if (is_shallow_) give_way_if_board();
  }

  [[gnu::always_inline]] void begin(Frame& frame, game::Player mover) const {
    frame.best = is_sum() ? 0 : -kValueLimit;
    frame.gain = 0;
    frame.waiting = 0;
    frame.path_size = 0;
    frame.runs = 0;
    frame.mover = static_cast<std::int8_t>(mover);
    frame.has_moves_left = true;
    frame.starts_anew = false;
  }

  // Of a long leg of the path, only the first position is kept. It is searched again once the end of the leg has a
  // value, and until then it still shows a cycle.
  void shorten_path() {
    while (frames_.size() > first_of_leg_ + 1) abandon_frame();

    Frame& first = frames_.back();
    drop_moves(first);
    begin(first, first.mover);
    first.starts_anew = true;
    first_of_leg_ = frames_.size();
  }

  // Very many positions within a few moves are the mark of a board that is held in the bits of an int. Alpha-beta then
  // saves more than this search does, if only the sign of a score is wanted or the positions are too scattered for an
  // array.
  void give_way_if_board() {
    constexpr std::size_t kFewMoves = 64;
    // These take some milliseconds, so little is lost by giving way after them.
    constexpr std::size_t kManyPositions = std::size_t{1} << 15;
    // An array may take this many times as many positions to be worth its memory.
    constexpr std::size_t kPatienceForAnArray = 4;

    is_shallow_ = frames_.size() <= kFewMoves;
    const std::size_t found = table_.size() - size_at_root_;
    if (could_prune_ ? found > kManyPositions : table_.is_hashed() && found > kPatienceForAnArray * kManyPositions) {
      throw Unsuitable();
    }
  }

  // Counts further moves of the last frame, until one leads to an unknown position or no more are needed.
  [[gnu::always_inline]] bool finds_unknown_position() {
    Frame& frame = frames_.back();
    has_next_ = false;
    if (frame.waiting > 0) count_waiting(frame);
    if (!has_next_ && frame.has_moves_left && !is_settled(frame)) run_move(frame);
    return has_next_;
  }

  [[nodiscard]] bool is_settled(const Frame& frame) const { return holds_signs_ && frame.best > 0; }

  [[gnu::always_inline]] void run_move(Frame& frame) {
    Heap& heap = machine_.heap();
    const Heap::Mark mark = heap.mark();
    load_last_position();
    machine_.play.mover = frame.mover;
    machine_.play.next = -frame.mover;
    machine_.play.points = 0;
    machine_.begin_choices(paths_.last(frame.path_size), {}, /*with_labels=*/false);

    machine_.explore<kIsGeneral ? Results::made : Results::viewed>(
        move_, [this](Outcome outcome) __attribute__((always_inline)) {
          Frame& last = frames_.back();
          if (is_sum()) {
            count_parts(last, outcome.value);
          } else if (has_next_) {
            put_off(last, outcome);
          } else {
            count_move(last, outcome);
          }
          return has_next_ ? last.waiting < most_waiting(last) : !is_settled(last);
        });

    paths_.pop(std::exchange(frame.path_size, 0));
    frame.has_moves_left = has_next_ && machine_.has_other_way();
    if (frame.has_moves_left) {
      frame.path_size = static_cast<std::uint32_t>(machine_.path_size());
      machine_.write_path(paths_.extend(frame.path_size));
      ++paths_.back();
      ++frame.runs;
    }
    if (frame.waiting > 1) std::ranges::reverse(waiting_.last(frame.waiting));
    machine_.end_choices();
    heap.release(mark);
  }

  // Starting `move` may take as long as making all its moves, as where it filters the neighbours of a vertex. Doubling
  // keeps the starts few, and beginning late keeps the moves that wait few on a long path.
  static UInt most_waiting(const Frame& frame) {
    constexpr unsigned kRunsWithoutWaiting = 8;
    return UInt{1} << frame.runs >> kRunsWithoutWaiting;
  }

  // The values of the parameters of the position that a move has returned.
  [[nodiscard]] const Int* values_in(const Int& returned) const {
    const bool is_tuple = kIsGeneral ? program_.position->items.size() != 1 : kInts > 1;
    return is_tuple ? sequence(returned).items : &returned;
  }

  [[gnu::always_inline]] void count_move(Frame& frame, const Outcome& outcome) {
    const Machine::Play& play = machine_.play;
    if (outcome.ending == Ending::finished)
      return count(frame, play.points, checked_multiply(frame.mover, outcome.value));

    Point room;
    const Int* values = values_in(outcome.value);
    const Int cell = look_up(kIsGeneral ? position_.of(values, room) : values, play.next, values);
    if (holds_value(cell))
      return count(frame, play.points, play.next == frame.mover ? value_in(cell) : -value_in(cell));
    frame.gain = play.points;
  }

  [[gnu::always_inline]] static void count(Frame& frame, Int gain, Int rest) {
    const Int total = checked_add(gain, rest);
    if (total <= -kValueLimit || total >= kValueLimit) throw Unsuitable();
    frame.best = std::max(frame.best, total);
  }

  // Counts the value of the position, or of the part, for which the frame has been waiting.
  [[gnu::always_inline]] void count_next(Frame& frame, Int value, game::Player next) {
    if (is_sum()) {
      frame.gain ^= value;
    } else {
      count(frame, frame.gain, next == frame.mover ? value : -value);
    }
  }

  // A part has the coordinates of the last frame, apart from those of its first parameter.
  void count_parts(Frame& frame, Int parts) {
    Point point;
    if constexpr (kIsGeneral) std::copy_n(last_point(), point_size(), point.data());
    meter_.charge(sequence(parts).size);

    for (const Int part : sequence(parts).view()) {
      if constexpr (kIsGeneral) {
        position_.put_first(part, point);
      } else {
        point[0] = part;
      }

      if (has_next_) {
        wait(frame, point.data(), 0, game::kAlice);
      } else if (const Int cell = look_up(point.data(), game::kAlice); holds_value(cell)) {
        frame.gain ^= value_in(cell);
      }
    }
    if (has_next_) return wait(frame, nullptr, 0, game::kNobody);
    end_parts(frame);
  }

  void end_parts(Frame& frame) {
    options_.push(std::exchange(frame.gain, 0));
    ++frame.best;
  }

  void put_off(Frame& frame, const Outcome& outcome) {
    const Machine::Play& play = machine_.play;
    if (outcome.ending == Ending::finished) {
      return wait(frame, nullptr, checked_add(play.points, checked_multiply(frame.mover, outcome.value)),
                  game::kNobody);
    }
    Point room;
    wait(frame, position_.of(values_in(outcome.value), room), play.points, play.next);
  }

  void wait(Frame& frame, const Int* point, Int gain, game::Player next) {
    waiting_.push({{}, gain, next});
    ++frame.waiting;
    if (next != game::kNobody) std::copy_n(point, point_size(), waiting_.back().point.data());
  }

  void count_waiting(Frame& frame) {
    for (; frame.waiting > 0 && !has_next_ && !is_settled(frame); --frame.waiting, waiting_.pop()) {
      const Waiting& move = waiting_.back();
      if (!is_sum()) frame.gain = move.gain;

      if (move.next != game::kNobody) {
        const Activation activation(machine_);
        const Int cell = look_up(move.point.data(), move.next);
        if (holds_value(cell)) count_next(frame, value_in(cell), move.next);
      } else if (is_sum()) {
        end_parts(frame);
      } else {
        count(frame, move.gain, 0);
      }
    }
  }

  // Stores and returns the value of the last frame, and counts the move that led to it.
  [[gnu::always_inline]] Int pop() {
    Frame& frame = frames_.back();
    if (!is_sum() && frame.best == -kValueLimit) count(frame, 0, payoff(frame.mover));
    Int value = holds_signs_ ? sign(frame.best) : frame.best;
    if (is_sum()) value = mex(options_.last(static_cast<std::size_t>(frame.best)));

    const game::Player mover = frame.mover;
    table_.set(last_key(), side_of(mover), cell_for(value));
    drop_frame();
    if (frames_.empty()) return value;

    if (std::exchange(frames_.back().starts_anew, false)) {
      first_of_leg_ = frames_.size() - 1;
    } else {
      count_next(frames_.back(), value, mover);
    }
    return value;
  }

  // What the last frame is worth to a mover who has no move.
  Int payoff(game::Player mover) {
    if (program_.result == nullptr) return program_.scores ? 0 : -1;

    const Activation activation(machine_);
    load_last_position();
    machine_.play.mover = mover;
    return checked_multiply(mover, machine_.call(*program_.result).value);
  }

  [[gnu::always_inline]] void drop_moves(const Frame& frame) {
    waiting_.pop(frame.waiting);
    paths_.pop(frame.path_size);
    if (is_sum()) options_.pop(static_cast<std::size_t>(frame.best));
  }

  [[gnu::always_inline]] void drop_frame() {
    drop_moves(frames_.back());
    points_.pop(words_of_a_frame());
    frames_.pop();
  }

  void abandon_frame() {
    table_.set(last_key(), side_of(frames_.back().mover), kUnknownCell);
    drop_frame();
  }

  Machine& machine_;
  const lang::Program& program_;
  Meter& meter_;
  const Instruction* const move_;
  const UInt bob_side_;  // is that of Alice where the players are alike
  Coordinates position_;
  const Coordinates canonical_;  // has no coordinates if the rules have no canonical form

  PointTable table_;
  bool holds_signs_ = false;
  std::string unplaced_first_;  // the first position of the case, until its lists have been made the bases
  int rebases_ = 0;             // in this case, for other positions

  // What `give_way_if_board` knows of the search from the current root.
  std::size_t size_at_root_ = 0;
  bool is_shallow_ = false;
  bool could_prune_ = false;

  Stack<Frame> frames_;
  std::size_t first_of_leg_ = 0;  // From this frame on, each is reached by a move from the one before.
  Stack<Int> points_;
  Stack<UInt> paths_;
  Stack<Waiting> waiting_;
  Stack<Int> options_;

  // The position to push, and its canonical form.
  bool has_next_ = false;
  Point next_{};
  Point next_key_{};
  game::Player next_mover_ = game::kAlice;
};

}  // namespace

game::Tabulations make_fused_searches(Machine& machine, const Type& position) {
  const lang::Program& program = *machine.code().program;
  if (program.canonical != nullptr && !Coordinates::count(results_of(*program.canonical), ListsAs::items)) return {};
  const std::optional<std::size_t> as_items = Coordinates::count(position.items, ListsAs::items);
  const std::optional<std::size_t> as_stretches = Coordinates::count(position.items, ListsAs::stretches);

  // A list has different numbers of coordinates in the two ways, and a string has none in one.
  const bool has_sequences = as_stretches != as_items;

  // A stretch is known by its place in a base, which says nothing about its canonical form. And the parts of a sum are
  // mostly runs of one item, which would be solved again at each place.
  game::Tabulations searches;
  if (has_sequences && as_stretches && program.canonical == nullptr && !program.is_sum) {
    searches.push_back(std::make_unique<FusedSearch<Shape::any>>(machine, position, ListsAs::stretches));
  }

  if (!as_items) return searches;

  const std::size_t ints = program.canonical == nullptr && are_plain_numbers(position.items) ? *as_items : 0;
  if (ints == 1 && program.is_sum) {
    searches.push_back(std::make_unique<FusedSearch<Shape::sum_of_ints>>(machine, position, ListsAs::items));
  } else if (ints == 1) {
    searches.push_back(std::make_unique<FusedSearch<Shape::one_int>>(machine, position, ListsAs::items));
  } else if (ints == 2 && !program.is_sum) {
    searches.push_back(std::make_unique<FusedSearch<Shape::two_ints>>(machine, position, ListsAs::items));
  } else {
    searches.push_back(std::make_unique<FusedSearch<Shape::any>>(machine, position, ListsAs::items));
  }
  return searches;
}

}  // namespace whowins::vm
