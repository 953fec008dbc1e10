// The rules of a game, as the machine runs them from a rule file. Between calls, positions and the constants of a case
// are kept as packed bytes, so each call unpacks its arguments and packs its results.
#include "backend/vm/file_rules.hpp"

#include <algorithm>
#include <cassert>
#include <set>

#include "backend/vm/case_constants.hpp"
#include "backend/vm/choices.hpp"
#include "backend/vm/packing.hpp"
#include "backend/vm/tabulation/fused_search.hpp"
#include "backend/vm/traits.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"

namespace whowins::vm {
namespace {

using game::Bytes;
using game::Case;
using game::MoveCursor;
using game::MoveList;
using game::PositionView;

// Setting up a call for a position costs about this many steps, apart from unpacking it.
constexpr UInt kStepsForACall = 4;

// A check holds all the right answers of a thousand cases at a time. A case that has more than this is too hard for it.
constexpr std::size_t kMostBytesOfAnswers = std::size_t{128} << 10;

std::string named_values(const Value& values, std::span<const std::string> names) {
  constexpr std::size_t kWidth = 100;  // so that a note takes about one line
  return concat(values.items.size() == 1 ? names[0] + '=' : "", game::brief_position(values, names, kWidth));
}

class FileRules final : public game::Rules {
 public:
  FileRules(std::shared_ptr<const Bytecode> code, Meter& meter)
      : code_(std::move(code)),
        program_(*code_->program),
        position_(*program_.position),
        meter_(meter),
        machine_(*code_, meter),
        heap_(machine_.heap()),
        case_constants_(machine_),
        scratch_(meter.memory()),
        canonical_changes_lists_(program_.canonical != nullptr && program_.canonical->effects.changes_lists) {
    guarded([&] { machine_.call(*program_.constants); }, [] { return std::string(); });
    for (std::size_t k = 0; k < program_.globals.size(); ++k) {
      if (machine_.global_is_set[k] && !program_.globals[k].of_case && !program_.globals[k].is_cache) {
        freeze(machine_.globals[k], *program_.globals[k].type);
      }
    }

    traits_ = traits_of(machine_);
    guarded([&] { case_constants_.pack_into(initial_constants_); }, [] { return std::string(); });
    heap_.freeze_all();
    if (machine_.has_caches()) machine_.caches().settle();
    after_constants_ = heap_.mark();

    if (program_.is_sum) {
      part_ = {.kind = TypeKind::tuple, .items = position_.items};
      part_.items[0] = position_.items[0]->items[0];
      traits_.parts_are_heaps = part_.items.size() == 1 && part_.item(0).is(TypeKind::number) &&
                                part_.item(0).reserves == 0 &&
                                std::ranges::none_of(program_.globals, &lang::Global::of_case);
    }
  }

  [[nodiscard]] const game::Traits& traits() const override { return traits_; }

  game::Started start(game::Feed& feed, Case& read, game::Purpose purpose) override {
    // As in Python, a name keeps its value from the top level or from an earlier case until this one sets it.
    Bytes before;
    if (program_.carries_constants) before = read.number == 1 ? initial_constants_ : read.constants;
    install_case_constants(before, CaseConstants::share_lists(before));
    trim_caches();

    const std::size_t offset = purpose == game::Purpose::claim_alone ? code_->offset_for_claim : 0;
    machine_.endless_payoff.reset();
    machine_.play = {.case_number = read.number, .feed = &feed};
    return guarded(
        [&] {
          const Outcome outcome = machine_.call(*program_.start, offset);
          if (outcome.ending == Ending::rejected) return game::Started::invalid;
          if (outcome.ending == Ending::stopped && traits_.format != input::CaseFormat::until_end) {
            throw Fault{"stop() ends the input only where cases run until its end", "add CASES = \"eof\""};
          }
          if (outcome.ending == Ending::stopped) return game::Started::stopped;

          read.has_position = offset == 0;
          pack_case(outcome.value, read);
          return game::Started::valid;
        },
        [&] { return concat("while reading case ", read.number); });
  }

  [[nodiscard]] Diagnostic broken_rule() const override {
    return program_.file.error(machine_.place(), {}).diagnostic();
  }

  void enter(const Case& entered) override {
    trim_caches();
    if (entered_ == entered.constants) return;
    install_case_constants(entered.constants, /*frozen=*/true);
    entered_ = entered.constants;
  }

  void list_moves(PositionView position, MoveCursor& cursor, MoveList& list, game::WantsMore wants_more) override {
    at_position(position, position_, [&] {
      if (program_.is_sum) {
        list_moves_of_sum(cursor, list, wants_more);
        return;
      }
      list_ways(position.mover, cursor, list, wants_more, [&](Int next, game::Move& move) {
        pack(next, returned_type(), list.bytes, meter_);
        move.position_size = size_since(list, move.offset);
        if (!list.with_keys) return;

        spread(next, canonical_changes_lists_);
        pack(machine_.call(*program_.canonical).value, *program_.canonical->result, list.bytes, meter_);
        move.key_size = size_since(list, move.offset + move.position_size);
      });
    });
  }

  std::size_t count_moves(PositionView position, std::size_t most) override {
    assert(!program_.is_sum);
    std::size_t count = 0;
    at_position(position, position_, [&] {
      machine_.play.points = 0;
      machine_.for_each_way(*program_.move, 0, [&](Outcome /*outcome*/) { return ++count < most; });
    });
    return count;
  }

  game::Tabulations make_tabulations() override {
    return make_fused_searches(machine_, program_.is_sum ? part_ : position_);
  }

  Int payoff(PositionView position) override {
    if (program_.result == nullptr) return program_.scores ? 0 : -position.mover;
    return at_position(position, position_, [&] { return machine_.call(*program_.result).value; });
  }

  [[nodiscard]] std::optional<Int> endless_payoff() const override { return machine_.endless_payoff; }

  void append_canonical(Bytes position, ByteBuffer& key) override {
    at_position({position, game::kNobody}, position_,
                [&] { pack(machine_.call(*program_.canonical).value, *program_.canonical->result, key, meter_); });
  }

  void append_parts(Bytes position, ByteBuffer& parts) override {
    at_position({position, game::kNobody}, position_, [&] {
      const std::string rest = packed_rest();
      pack_parts(machine_.arguments()[0], rest, parts);
    });
  }

  void expand_part(Bytes part, MoveCursor& cursor, std::size_t most, MoveList& list) override {
    at_position({part, game::kNobody}, part_, [&] {
      const std::string rest = packed_rest();
      const auto wants_more = [&, first = list.moves.size()] { return list.moves.size() - first < most; };
      list_ways(game::kAlice, cursor, list, wants_more, [&](Int parts, game::Move& move) {
        pack_parts(parts, rest, list.bytes);
        move.position_size = size_since(list, move.offset);
      });
    });
  }

  void append_heap(Int size, ByteBuffer& part) override {
    assert(traits_.parts_are_heaps);
    pack(size, part_.item(0), part, meter_);
  }

  Int heap_size(Bytes part) override {
    assert(traits_.parts_are_heaps);
    const char* next = part.data();
    return unpack(next, part_.item(0), heap_);
  }

  game::Answer answer(const Case& entered, Int value, const game::Valuer& valuer, game::Ways ways) override {
    if (program_.answer == nullptr) return {winner_of(value), traits_.words.of(winner_of(value))};
    return at_position(entered.first, position_, [&] {
      // The value comes before the position among the arguments of answer().
      Int* arguments = machine_.arguments();
      std::copy_backward(arguments, arguments + position_.items.size(), arguments + position_.items.size() + 1);
      arguments[0] = value;

      machine_.play = {.mover = entered.first.mover, .case_number = entered.number, .valuer = &valuer};
      game::Answer found = answers_of(*program_.answer, 0, ways);
      found.winner = winner_of(value);
      return found;
    });
  }

  game::Answer claim(const Case& entered, const game::Valuer& valuer, game::Ways ways) override {
    const bool owns_case = code_->constant_use.claim_owns_case;
    if (owns_case) install_case_constants(entered.constants, CaseConstants::share_lists(entered.constants));

    return at_claim(entered, [&] {
      machine_.play = {
          .mover = entered.first.mover, .case_number = entered.number, .valuer = &valuer, .is_claim = true};
      // What the claim changes is undone when it ends, because all that it has allocated is then freed.
      if (owns_case) heap_.start_epoch(/*is_undoable=*/true);
      return answers_of(*program_.claim, code_->offset_for_claim, ways);
    });
  }

  Value evaluate(std::string_view name, const Case& entered) override {
    const auto function = std::ranges::find(program_.functions, name, &lang::Function::name);
    assert(function != program_.functions.end());
    return at_claim(entered, [&] {
      machine_.play = {.mover = entered.first.mover, .case_number = entered.number, .is_claim = true};
      return to_value(machine_.call(*function).value, *function->result, meter_);
    });
  }

  Value show(Bytes position) override { return shown(position, position_); }
  Value show_part(Bytes part) override { return shown(part, part_); }

  Value draw(Bytes position) override {
    const lang::Function& drawing = *program_.drawing;
    return at_position({position, game::kNobody}, position_,
                       [&] { return to_value(machine_.call(drawing).value, *drawing.result, meter_); });
  }

  [[nodiscard]] Error fault(std::string_view cause, const Value& position, std::string_view advice) const override {
    return with_note(program_.file.error(program_.move->span, cause, advice), position_note(position, game::kNobody));
  }

 private:
  // Runs `work`, and turns a fault of the machine into an error with its place. `note()` gives the circumstances.
  template <class Work, class Note>
  std::invoke_result_t<Work> guarded(const Work& work, const Note& note) {
    try {
      return work();
    } catch (const Fault& fault) {
      const lang::Span place = machine_.place();
      Error error = program_.file.error(place, fault.cause, fault.advice);
      if (std::string circumstance = note(); !circumstance.empty()) error = with_note(error, std::move(circumstance));
      if (fault.is_overflow) throw game::Overflow(error);
      throw Error(error);
    }
  }

  // Runs `work` with the position in the machine's arguments.
  template <class Work>
  std::invoke_result_t<Work> at_position(PositionView position, const Type& type, const Work& work) {
    const Activation activation(machine_);
    const char* next = position.bytes.data();
    for (Int* argument = machine_.arguments(); const Type* value : type.items) {
      *argument++ = unpack(next, *value, heap_);
    }
    machine_.play.mover = position.mover;
    machine_.play.feed = nullptr;
    meter_.spend(kStepsForACall);
    return guarded(work, [&] {
      const Value values = shown(position.bytes, type);
      return &type == program_.claimed ? variables_note(values) : position_note(values, position.mover);
    });
  }

  // Runs `work` with the arguments of the claim in the machine's.
  template <class Work>
  std::invoke_result_t<Work> at_claim(const Case& entered, const Work& work) {
    const bool is_on_input = program_.claimed != nullptr;
    const PositionView arguments{is_on_input ? entered.variables : entered.first.bytes, entered.first.mover};
    return at_position(arguments, is_on_input ? *program_.claimed : position_, work);
  }

  [[nodiscard]] std::string position_note(const Value& position, game::Player mover) const {
    return concat("position: ", named_values(position, traits_.parameters),
                  mover == game::kNobody ? "" : concat(", with ", to_string(winner_of(mover)), " to move"));
  }

  [[nodiscard]] std::string variables_note(const Value& variables) const {
    std::vector<std::string> names;
    names.reserve(program_.claim->signature.size());
    for (const lang::Parameter& parameter : program_.claim->signature) names.push_back(parameter.name);
    return "input: " + named_values(variables, names);
  }

  Value shown(Bytes bytes, const Type& type) {
    const Heap::Mark mark = heap_.mark();
    const char* next = bytes.data();
    Value value = to_value(unpack(next, type, heap_), type, meter_);
    heap_.release(mark);
    return value;
  }

  // The rules return a position of one value as that value, and any other as a tuple.
  [[nodiscard]] const Type& returned_type() const {
    return position_.items.size() == 1 ? position_.item(0) : position_;
  }

  // Makes a returned position the arguments of the next call. A callee that may change its lists needs them `copied`.
  void spread(Int returned, bool copied) {
    if (copied) returned = deep_copy(returned, returned_type(), heap_);
    if (position_.items.size() == 1) {
      machine_.arguments()[0] = returned;
    } else {
      Heap::copy_words(sequence(returned).view(), machine_.arguments());
    }
  }

  static std::uint32_t size_since(const MoveList& list, std::size_t offset) {
    constexpr std::size_t kLargestPosition = std::size_t{1} << game::kPositionSizeBits;
    if (list.bytes.size() - offset >= kLargestPosition) {
      throw OutOfMemory("a position may take up to " + byte_size(kLargestPosition));
    }
    return static_cast<std::uint32_t>(list.bytes.size() - offset);
  }

  // Calls `move` on the machine's arguments, and has `store` append what each way through it returns.
  template <class Store>
  void list_ways(game::Player mover, MoveCursor& cursor, MoveList& list, game::WantsMore wants_more,
                 const Store& store) {
    machine_.play.next = -mover;
    machine_.play.points = 0;
    const std::vector<Int> numbers = std::exchange(cursor.numbers, {});
    machine_.begin_choices(cursor.path, numbers, list.with_labels);

    machine_.for_each_way(*program_.move, 0, [&](Outcome outcome) {
      if (list.with_labels) list.labels.push_back(machine_.label());
      game::Move& move = *new (list.moves.extend()) game::Move();
      move.offset = list.bytes.size();
      move.points = machine_.play.points;
      if (list.with_signatures) move.signature = static_cast<std::uint32_t>(machine_.signature());
      if (outcome.ending == Ending::finished) {
        move.payoff = outcome.value;
        write_path(list.path_of_ending);
      } else {
        move.next = machine_.play.next;
        store(outcome.value, move);
      }
      return wants_more();
    });

    cursor.done = !machine_.has_other_way();
    if (cursor.done) return;
    write_path(cursor.path);
    ++cursor.path.back();
  }

  void write_path(std::vector<UInt>& path) const {
    path.resize(machine_.path_size());
    machine_.write_path(path.data());
  }

  // Lists the moves of each part in turn, as whole positions. The path starts with the index of the part.
  void list_moves_of_sum(MoveCursor& cursor, MoveList& list, game::WantsMore wants_more) {
    const Int whole = machine_.held.emplace_back(address(heap_.copy({machine_.arguments(), position_.items.size()})));
    const std::span<const Int> parts = sequence(sequence(whole).items[0]).view();
    const std::string rest = packed_rest();
    const game::Player mover = machine_.play.mover;
    bool is_wanted = true;
    const auto still_wants_more = [&] { return is_wanted = wants_more(); };

    // The first of a label's numbers is that of the part, counted from 1.
    std::size_t index = cursor.path.empty() ? 0 : static_cast<std::size_t>(cursor.path[0]);
    MoveCursor within{{cursor.path.begin() + (cursor.path.empty() ? 0 : 1), cursor.path.end()}};
    if (const std::vector<Int> numbers = std::exchange(cursor.numbers, {}); !numbers.empty()) {
      index = at_most(static_cast<UInt>(numbers[0]) - 1, parts.size());
      within.numbers.assign(numbers.begin() + 1, numbers.end());
    }

    while (index < parts.size() && is_wanted) {
      const Activation activation(machine_);
      for (std::size_t k = 0; k < part_.items.size(); ++k) {
        machine_.arguments()[k] = deep_copy(k == 0 ? parts[index] : sequence(whole).items[k], part_.item(k), heap_);
      }
      list_ways(mover, within, list, still_wants_more, [&](Int pieces, game::Move& move) {
        // The pieces take the place of their part.
        const Sequence& all = heap_.make(parts.size() - 1 + sequence(pieces).size);
        Int* next = std::ranges::copy(parts.first(index), all.items).out;
        std::ranges::copy(parts.subspan(index + 1), std::ranges::copy(sequence(pieces).view(), next).out);
        pack(address(all), position_.item(0), list.bytes, meter_);
        list.bytes.append(rest);
        move.position_size = size_since(list, move.offset);
        if (list.with_labels) {
          list.labels.back().insert(0, concat("part ", index + 1, list.labels.back().empty() ? "" : ": "));
        }
      });
      if (within.done) {
        within = {};
        ++index;
      }
    }

    cursor.done = index == parts.size();
    cursor.path = std::move(within.path);
    cursor.path.insert(cursor.path.begin(), index);
  }

  // Packs the arguments of a sum that follow its list. Every part carries a copy of them.
  std::string packed_rest() {
    scratch_.truncate(0);
    for (std::size_t k = 1; k < position_.items.size(); ++k) {
      pack(machine_.arguments()[k], position_.item(k), scratch_, meter_);
    }
    return std::string(scratch_.from(0));
  }

  void pack_parts(Int parts, Bytes rest, ByteBuffer& bytes) {
    meter_.spend(sequence(parts).size);
    for (const Int part : sequence(parts).view()) {
      game::PartList::add(bytes, [&] {
        pack(part, part_.item(0), bytes, meter_);
        bytes.append(rest);
      });
    }
  }

  // Packs what `start` has returned and set.
  void pack_case(Int returned, Case& read) {
    const auto pack_into = [&](std::string& bytes, Int value, const Type& type) {
      scratch_.truncate(0);
      pack(value, type, scratch_, meter_);
      bytes = scratch_.from(0);
    };

    if (program_.claimed == nullptr) {
      pack_into(read.first.bytes, returned, returned_type());
    } else if (read.has_position) {
      pack_into(read.first.bytes, sequence(returned).items[0], returned_type());
      pack_into(read.variables, sequence(returned).items[1], *program_.claimed);
    } else {
      read.first.bytes.clear();
      pack_into(read.variables, returned, *program_.claimed);
    }
    read.first.mover = machine_.play.next;
    case_constants_.pack_into(read.constants);
  }

  // Runs an answer or a claim on the machine's arguments. Each way through its choices that nothing rejects is right.
  game::Answer answers_of(const lang::Function& function, std::size_t offset, game::Ways ways) {
    std::optional<game::Answer> first;
    std::set<std::string> others;
    std::size_t bytes = 0;
    machine_.for_each_way(function, offset, [&](Outcome outcome) {
      if (outcome.ending == Ending::finished) {
        throw Fault{concat("this ends the game, so the move has no position to give to ", function.name, "()"),
                    concat("make the choices in ", function.name, "() itself")};
      }
      game::Answer one = answer_from(outcome.value);
      if (!first) {
        first = std::move(one);
      } else if (one.text != first->text && others.insert(one.text).second) {
        bytes += sizeof(std::string) + one.text.size();
        if (bytes > kMostBytesOfAnswers) throw OutOfSteps();
      }
      return ways == game::Ways::all;
    });

    if (!first) throw Fault{concat("every way through ", function.name, "() is rejected, the last one here")};
    first->others.assign(others.begin(), others.end());
    return std::move(*first);
  }

  game::Answer answer_from(Int returned) {
    if (program_.answer == nullptr) return {winner_of(returned), traits_.words.of(winner_of(returned))};
    meter_.spend(steps::to_process(sequence(returned).size));
    return {std::nullopt, utf8_of(returned)};
  }

  // Results that hold for the next case too are kept for it, unless they take much memory.
  void trim_caches() {
    constexpr std::size_t kMostBytesKept = std::size_t{32} << 20;
    if (!machine_.has_caches() || machine_.is_inside_call() || machine_.caches().bytes() <= kMostBytesKept) return;
    machine_.caches().reset();
    // What `start` has cached comes back with the constants.
    entered_.reset();
  }

  void install_case_constants(Bytes bytes, bool frozen) {
    entered_.reset();
    heap_.release(after_constants_);
    case_constants_.install(bytes, frozen);
  }

  std::shared_ptr<const Bytecode> code_;
  const lang::Program& program_;
  const Type& position_;
  Type part_;  // the position of a sum, with one part in the place of the list
  Meter& meter_;
  Machine machine_;
  Heap& heap_;
  CaseConstants case_constants_;
  ByteBuffer scratch_;
  bool canonical_changes_lists_;
  game::Traits traits_;
  std::string initial_constants_;  // those of a case, as the top level of the file has set them
  Heap::Mark after_constants_{};
  std::optional<std::string> entered_;  // the constants that the machine holds frozen, if any
};

}  // namespace

std::unique_ptr<game::Rules> make_rules(std::shared_ptr<const Bytecode> code, Meter& meter) {
  return std::make_unique<FileRules>(std::move(code), meter);
}

}  // namespace whowins::vm
