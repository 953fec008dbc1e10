// What every algorithm knows of a game. Positions are packed bytes that only the game's own Rules can read.
#pragma once

#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/callback.hpp"
#include "base/meter.hpp"
#include "base/stack.hpp"
#include "game/answer.hpp"
#include "game/feed.hpp"
#include "game/traits.hpp"
#include "game/value.hpp"

namespace whowins::game {

/// A player is 1 for Alice and -1 for Bob, so that `player * value` is what a value is worth to that player.
using Player = int;
inline constexpr Player kAlice = 1;
inline constexpr Player kBob = -1;
inline constexpr Player kNobody = 0;

/// A packed position. Equal positions have equal bytes.
using Bytes = std::string_view;

/// The size of a position that a move leads to fits in this many bits, so that a table can keep flags in the same word.
inline constexpr unsigned kPositionSizeBits = 27;

struct PositionView {
  Bytes bytes;
  Player mover = kAlice;
};

struct Position {
  std::string bytes;
  Player mover = kAlice;

  operator PositionView() const { return {bytes, mover}; }  // NOLINT(*-explicit-*): as a string gives a view
};

/// One case of an input.
struct Case {
  Position first;
  /// What the case fixes besides its position. Cases with equal constants have positions of equal value.
  std::string constants;
  /// Cases count from 1.
  std::uint64_t number = 1;
  /// What a claim on the input takes instead of the position.
  std::string variables = {};  // NOLINT(*-redundant-member-init): it lets an initialiser leave this out
  /// This is false if the case was read for such a claim alone. Nothing else can then be asked about it.
  bool has_position = true;
};

/// What a case is read for.
enum class Purpose { everything, claim_alone };

struct Move {
  std::size_t offset = 0;  // of the next position in its list's bytes; the key follows
  std::uint32_t position_size = 0;
  std::uint32_t key_size = 0;
  Int points = 0;         // the mover's gain
  Int payoff = 0;         // Alice's, if the move ends the game
  Player next = kNobody;  // nobody if it does
  /// A hash of the options that the move took, which tend to mean the same in other positions, as a square does.
  std::uint32_t signature = 0;

  /// What a move that ends the game is worth to its mover.
  [[nodiscard]] Wide worth_of_ending(Player mover) const { return points + Wide{mover} * payoff; }
};

/// Moves, and the positions that they lead to. It is only appended to and truncated, so it can serve as a stack.
struct MoveList {
  explicit MoveList(Memory& memory) : moves(memory), bytes(memory) {}

  [[nodiscard]] PositionView position(const Move& move) const {
    return {bytes.view(move.offset, move.position_size), move.next};
  }
  /// What the position is looked up by: its canonical form, or else itself.
  [[nodiscard]] Bytes key(const Move& move) const {
    return with_keys ? bytes.view(move.offset + move.position_size, move.key_size) : position(move).bytes;
  }
  void clear() {
    moves.clear();
    bytes.truncate(0);
    labels.clear();
  }

  Stack<Move> moves;
  ByteBuffer bytes;
  std::vector<std::string> labels;
  /// The cursor path of the last move that was listed and ends the game.
  std::vector<UInt> path_of_ending;
  bool with_keys = false;  // Only rules with a canonical form may be asked for keys.
  bool with_labels = false;
  bool with_signatures = false;
};

/// Is asked after each move that is listed, and may take that move and those before it off the list.
using WantsMore = Callback<bool()>;

/// How far the moves of a position have been listed, so that a search can stop early and go on later.
struct MoveCursor {
  /// The index of the option to take at each choice. Choices past its end take their first.
  std::vector<UInt> path;
  bool done = false;
  /// Instead of a path, the numbers in a move's label. Listing then starts at that move if there is one, however far
  /// down it is, and otherwise at any.
  std::vector<Int> numbers;
};

/// Reads the parts of a sum from bytes in which each part follows its size.
class PartList {
 public:
  explicit PartList(Bytes bytes) : rest_(bytes) {}

  [[nodiscard]] bool empty() const { return rest_.empty(); }
  [[nodiscard]] Bytes rest() const { return rest_; }
  Bytes take() {
    std::uint32_t size = 0;
    std::memcpy(&size, rest_.data(), sizeof size);
    const Bytes part = rest_.substr(sizeof size, size);
    rest_.remove_prefix(sizeof size + size);
    return part;
  }

  /// Adds the part that `write()` appends to the buffer.
  template <class Write>
  static void add(ByteBuffer& buffer, const Write& write) {
    std::uint32_t size = 0;
    const std::size_t at = buffer.size();
    buffer.commit(buffer.reserve(sizeof size) + sizeof size);
    write();
    size = static_cast<std::uint32_t>(buffer.size() - at - sizeof size);
    std::memcpy(buffer.data() + at, &size, sizeof size);
  }

 private:
  Bytes rest_;
};

/// Gives Alice's exact value of any position of the current case.
using Valuer = std::function<Int(PositionView)>;

/// How much of a value is wanted.
enum class Precision { exact, sign };

/// A search that the rules run by themselves, for positions that are a few integers. It is many times faster than one
/// that asks for lists of moves. It never reports a fault: it gives up, and the general search takes over.
class Tabulation {
 public:
  virtual ~Tabulation() = default;

  /// The value of a position to its mover or, in a sum, the Grundy value of a part. It is empty if the tabulation gives
  /// up, and it must then not be used again. Where the steps or the time run out, it keeps what it has proved.
  ///
  /// Moves are tried in their order until one is as good as any can be, and no cycle was met among those. So best play
  /// ends if the winner always takes the first move that keeps the value.
  virtual std::optional<Int> value(PositionView position, Precision precision) = 0;
  /// Says that the positions from now on belong to the case with this first one.
  virtual void begin_case(Bytes first) = 0;
  /// Forgets all values, as it must when the constants of the case change.
  virtual void clear() = 0;
  [[nodiscard]] virtual std::size_t positions() const = 0;
};

/// These are tried in turn, each until it gives up.
using Tabulations = std::vector<std::unique_ptr<Tabulation>>;

/// The fault of an int that does not fit in 64 bits. Unlike any other, it may be no mistake but a limit of the
/// language.
struct Overflow : Error {
  explicit Overflow(const Error& error) : Error(error) {}
};

/// How reading a case ended.
enum class Started {
  valid,
  invalid,  ///< The case broke a rule.
  stopped,  ///< The input had its mark for the end, in place of a case.
};

/// The rules of one game, for one thread. A fault in them is thrown as an `Error` of the kind `rules`.
class Rules {
 public:
  Rules() = default;
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;
  virtual ~Rules() = default;

  [[nodiscard]] virtual const Traits& traits() const = 0;

  /// Reads the case with `read.number` into `read`. Past the first, `read.constants` must be those of the case before.
  virtual Started start(Feed& feed, Case& read, Purpose purpose) = 0;
  /// The place and the excerpt of the rule that the last invalid case broke.
  [[nodiscard]] virtual Diagnostic broken_rule() const = 0;
  /// Makes this the current case, which all the calls below are about.
  virtual void enter(const Case& entered) = 0;

  /// Appends further moves for as long as they are wanted. `position` must not lie in the list's own bytes. In a sum,
  /// the path is the index of a part and then the path within that.
  virtual void list_moves(PositionView position, MoveCursor& cursor, MoveList& list, WantsMore wants_more) = 0;
  /// Appends up to `most` further moves.
  void expand(PositionView position, MoveCursor& cursor, std::size_t most, MoveList& list) {
    const std::size_t first = list.moves.size();
    list_moves(position, cursor, list, [&] { return list.moves.size() - first < most; });
  }
  /// Counts the moves up to `most`, which is quicker than listing them. The game must not be a sum.
  virtual std::size_t count_moves(PositionView position, std::size_t most) = 0;
  /// There are none unless the positions, or the parts of a sum, may be a few integers.
  virtual Tabulations make_tabulations() = 0;
  /// Alice's payoff where the mover has no move.
  virtual Int payoff(PositionView position) = 0;
  /// Alice's payoff for endless play, if the case sets one.
  [[nodiscard]] virtual std::optional<Int> endless_payoff() const = 0;
  /// With `has_canonical`: appends the position's canonical form.
  virtual void append_canonical(Bytes position, ByteBuffer& key) = 0;

  /// For a sum: appends the position's `PartList`.
  virtual void append_parts(Bytes position, ByteBuffer& parts) = 0;
  /// For a sum: as `expand`, where each move leads to a `PartList`.
  virtual void expand_part(Bytes part, MoveCursor& cursor, std::size_t most, MoveList& list) = 0;
  /// With `parts_are_heaps`: appends the part of this size. Any case will do for it, even an empty one.
  virtual void append_heap(Int size, ByteBuffer& part) = 0;
  /// With `parts_are_heaps`: the size of a part.
  virtual Int heap_size(Bytes part) = 0;

  /// What is printed for a case with this value. Without `has_answer` only the sign counts.
  virtual Answer answer(const Case& entered, Int value, const Valuer& valuer, Ways ways) = 0;
  /// With `has_claim`: runs the claim.
  virtual Answer claim(const Case& entered, const Valuer& valuer, Ways ways) = 0;
  /// What a function of the rules returns for the arguments of the claim, which must call it with those.
  virtual Value evaluate(std::string_view function, const Case& entered) = 0;

  /// A tuple with a value for each parameter. A part shows as the position of it alone, without the list.
  virtual Value show(Bytes position) = 0;
  virtual Value show_part(Bytes part) = 0;
  /// With `has_drawing`: what the function that the rules gave to `show_as` returns.
  virtual Value draw(Bytes position) = 0;
  /// An error that blames the moves.
  [[nodiscard]] virtual Error fault(std::string_view cause, const Value& position, std::string_view advice) const = 0;
};

/// Makes the rules of a game for the thread that owns this meter.
using RulesMaker = std::function<std::unique_ptr<Rules>(Meter&)>;

}  // namespace whowins::game
