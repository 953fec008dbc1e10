// A depth-first search for exact values that is compiled into the machine's loop. Where `move` returns, the next
// position is looked up at once, and the machine goes on to the next option. Nothing is packed and no move is listed.
//
// Where that position is unknown, the run of `move` is dropped, and only the options that it had reached are kept. As
// each position is unknown only once, `move` starts at most twice for each on average.
#include "backend/vm/tabulation/fused_search.hpp"

#include "backend/vm/interpreter.hpp"
#include "backend/vm/tabulation/coordinates.hpp"
#include "backend/vm/tabulation/search_path.hpp"

namespace whowins::vm {
namespace {

// What a cell of the table holds. An odd number holds a value in its other bits.
constexpr Int kUnknownCell = 0;
constexpr Int kCellOnPath = 2;
constexpr Int cell_for(Int value) { return 2 * value + 1; }
constexpr bool holds_value(Int cell) { return (cell & 1) != 0; }
constexpr Int value_in(Int cell) { return cell >> 1; }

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
  using Path = SearchPath<kIsGeneral ? kMostAxes : kInts>;
  using Frame = typename Path::Frame;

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
        path_(meter_.memory()) {}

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
      while (!path_.empty()) pop(kUnknownCell);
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
      if (const std::optional<Int> value = search_for_a_while()) return *value;
    }
  }

  // Returns the value of the root, once it is known. A browser optimises a function while it runs, but only later calls
  // get the new code, so the whole search must not be one call.
  [[gnu::noinline]] std::optional<Int> search_for_a_while() {
    constexpr int kPositionsInACall = 1000;

    for (int finished = 0; finished < kPositionsInACall; ++finished) {
      while (finds_unknown_position()) {
        if (path_.depth() - first_of_leg_ == kLongestLeg) shorten_path();
        push();
      }
      const Int value = finish_position();
      if (path_.empty()) return value;
    }
    return std::nullopt;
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
  [[nodiscard]] std::span<const Int> last_key() const { return path_.last_words(key_size()); }
  [[nodiscard]] const Int* last_point() const { return path_.last_words(words_of_a_frame()).data(); }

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

  // The words of a position on the path are its coordinates, and then any of its canonical form.
  [[gnu::always_inline]] void push() {
    meter_.spend(kStepsForAPosition);
    Int* words = path_.push(next_mover_, words_of_a_frame());
    for (std::size_t k = 0; k < point_size(); ++k) words[k] = next_[k];
    if (has_canonical()) std::copy_n(next_key_.data(), key_size(), words + point_size());
    table_.add(last_key(), side_of(next_mover_), kCellOnPath);
    if (is_shallow_) give_way_if_board();
  }

  // Of a long leg of the path, only the first position is kept. It is searched again once the end of the leg has a
  // value, and until then it still shows a cycle.
  void shorten_path() {
    while (path_.depth() > first_of_leg_ + 1) pop(kUnknownCell);
    path_.start_anew();
    path_.top().ends_a_leg = true;
    first_of_leg_ = path_.depth();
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

    is_shallow_ = path_.depth() <= kFewMoves;
    const std::size_t found = table_.size() - size_at_root_;
    if (could_prune_ ? found > kManyPositions : table_.is_hashed() && found > kPatienceForAnArray * kManyPositions) {
      throw Unsuitable();
    }
  }

  // Counts further moves of the top position, until one leads to an unknown position or no more are needed.
  [[gnu::always_inline]] bool finds_unknown_position() {
    Frame& frame = path_.top();
    has_next_ = false;
    while (frame.waiting > 0 && !has_next_ && !is_settled(frame)) count_waiting(frame, path_.take_waiting());
    if (!has_next_ && frame.has_moves_left && !is_settled(frame)) run_move(frame.mover());
    return has_next_;
  }

  [[nodiscard]] bool is_settled(const Frame& frame) const { return holds_signs_ && frame.best > 0; }

  [[gnu::always_inline]] void run_move(game::Player mover) {
    const Heap::Mark mark = machine_.heap().mark();
    load_last_position();
    machine_.play.mover = mover;
    machine_.play.next = -mover;
    machine_.play.points = 0;

    const auto wants_more_after = [this](Outcome outcome) __attribute__((always_inline)) {
      Frame& frame = path_.top();
      if (is_sum()) {
        count_parts(frame, outcome.value);
      } else if (has_next_) {
        put_off(outcome);
      } else {
        count_move(frame, outcome);
      }
      return has_next_ ? path_.lets_more_wait() : !is_settled(frame);
    };
    path_.resume(machine_);
    machine_.explore<kIsGeneral ? Results::made : Results::viewed>(move_, wants_more_after);
    path_.suspend(machine_, has_next_);
    machine_.heap().release(mark);
  }

  // The values of the parameters of the position that a move has returned.
  [[nodiscard]] const Int* values_in(const Int& returned) const {
    const bool is_tuple = kIsGeneral ? program_.position->items.size() != 1 : kInts > 1;
    return is_tuple ? sequence(returned).items : &returned;
  }

  // What a move that ends the game is worth to its mover.
  [[nodiscard]] Int worth_of_ending(const Outcome& outcome) const {
    return checked_add(machine_.play.points, checked_multiply(machine_.play.mover, outcome.value));
  }

  [[gnu::always_inline]] void count_move(Frame& frame, const Outcome& outcome) {
    if (outcome.ending == Ending::finished) return count(frame, worth_of_ending(outcome));

    const Machine::Play& play = machine_.play;
    const Int* values = values_in(outcome.value);
    Point room;
    const Int cell = look_up(kIsGeneral ? position_.of(values, room) : values, play.next, values);
    if (holds_value(cell)) {
      count(frame, checked_add(play.points, play.next == play.mover ? value_in(cell) : -value_in(cell)));
    } else {
      frame.gain = play.points;
    }
  }

  [[gnu::always_inline]] static void count(Frame& frame, Int worth) {
    if (worth <= -kValueLimit || worth >= kValueLimit) throw Unsuitable();
    frame.best = std::max(frame.best, worth);
  }

  // Counts the value of the position, or of the part, that the frame has had to wait for.
  [[gnu::always_inline]] void count_next(Frame& frame, Int value, game::Player next) {
    if (is_sum()) {
      frame.gain ^= value;
    } else {
      count(frame, checked_add(frame.gain, next == frame.mover() ? value : -value));
    }
  }

  // A part has the coordinates of the top one, apart from those of its first parameter.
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
        path_.wait({point.data(), point_size()}, 0, game::kAlice);
      } else if (const Int cell = look_up(point.data(), game::kAlice); holds_value(cell)) {
        frame.gain ^= value_in(cell);
      }
    }
    if (has_next_) return path_.wait({}, 0, game::kNobody);
    path_.end_parts();
  }

  void put_off(const Outcome& outcome) {
    if (outcome.ending == Ending::finished) return path_.wait({}, worth_of_ending(outcome), game::kNobody);

    Point room;
    path_.wait({position_.of(values_in(outcome.value), room), point_size()}, machine_.play.points, machine_.play.next);
  }

  void count_waiting(Frame& frame, const typename Path::Waiting& move) {
    if (move.next == game::kNobody) return is_sum() ? path_.end_parts() : count(frame, move.gain);

    const Activation activation(machine_);
    if (!is_sum()) frame.gain = move.gain;
    const Int cell = look_up(move.point.data(), move.next);
    if (holds_value(cell)) count_next(frame, value_in(cell), move.next);
  }

  // Stores and returns the value of the top position, and counts the move that led to it.
  [[gnu::always_inline]] Int finish_position() {
    Frame& frame = path_.top();
    const game::Player mover = frame.mover();
    if (frame.best == -kValueLimit) count(frame, is_sum() ? path_.grundy_value() : payoff(mover));
    const Int value = holds_signs_ ? sign(frame.best) : frame.best;
    pop(cell_for(value));
    if (path_.empty()) return value;

    if (std::exchange(path_.top().ends_a_leg, false)) {
      first_of_leg_ = path_.depth() - 1;
    } else {
      count_next(path_.top(), value, mover);
    }
    return value;
  }

  // What the top position is worth to a mover who has no move.
  Int payoff(game::Player mover) {
    if (program_.result == nullptr) return program_.scores ? 0 : -1;

    const Activation activation(machine_);
    load_last_position();
    machine_.play.mover = mover;
    return checked_multiply(mover, machine_.call(*program_.result).value);
  }

  [[gnu::always_inline]] void pop(Int cell) {
    table_.set(last_key(), side_of(path_.top().mover()), cell);
    path_.pop(words_of_a_frame());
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

  Path path_;
  std::size_t first_of_leg_ = 0;  // From this depth on, each position is reached by a move from the one before.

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
