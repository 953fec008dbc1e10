#include "commands/table/table_layout.hpp"

#include <set>

#include "base/text.hpp"
#include "inputs/box.hpp"

namespace whowins::analysis {
namespace {

constexpr UInt kWholeRange = kAnyMagnitude;

// A number of an input, by its place among them all.
struct Slot {
  std::uint32_t field = 0;
  std::string name;
  Int value = 0;
};

// Nothing if the input has words or edges.
std::optional<std::vector<Slot>> slots_of(const MadeInput& input) {
  std::vector<Slot> slots;
  for (const Reading& reading : input.readings) {
    const std::string name = reading.name.empty() ? "value" : reading.name;
    if (reading.value.kind == Value::Kind::text) return std::nullopt;
    if (reading.value.kind == Value::Kind::number) slots.push_back({reading.field, name, reading.value.number});
    for (std::size_t k = 0; k < reading.value.items.size(); ++k) {
      if (game::is_sequence(reading.value.items[k])) return std::nullopt;
      slots.push_back({reading.field, concat(name, '[', k, ']'), reading.value.items[k].number});
    }
  }
  return slots;
}

// The places at which a sample's numbers differ, or could.
std::vector<std::size_t> varying_places(std::span<const Slot> first, std::span<const MadeInput> sample,
                                        const std::map<std::uint32_t, Draw>& draws) {
  std::vector<std::size_t> places;
  for (std::size_t k = 0; k < first.size(); ++k) {
    const auto differs = [&](const MadeInput& input) {
      const auto slots = slots_of(input);
      return !slots || slots->size() != first.size() || (*slots)[k].value != first[k].value;
    };
    const auto draw = draws.find(first[k].field);
    const bool is_free = draw != draws.end() && draw->second.bounds.lo < draw->second.bounds.hi;
    if (is_free || std::ranges::any_of(sample, differs)) places.push_back(k);
  }
  return places;
}

// `count` values around 0 if the bounds allow it, and otherwise from the end that is nearest.
game::Bounds window_in(game::Bounds bounds, Int count) {
  const Wide lo = bounds.hi <= 0 ? Wide{bounds.hi} - count + 1 : std::max<Wide>(bounds.lo, -count / 2);
  return {static_cast<Int>(std::max<Wide>(lo, kIntMin)), static_cast<Int>(std::min<Wide>(lo + count - 1, kIntMax))};
}

Error too_many_cells() {
  return Error({.kind = ErrorKind::usage,
                .cause = "these ranges hold too many inputs",
                .hint = concat("a table may have up to ", counted(kMostCells, "cell"))});
}

// Refuses at once what would take long to refuse by counting.
void check_cell_count(std::span<const Slot> axes, const std::map<std::uint32_t, Draw>& draws, Int usual_count) {
  Wide cells = 1;
  for (const Slot& axis : axes) {
    const auto draw = draws.find(axis.field);
    if (draw == draws.end()) continue;
    const Wide count = Wide{draw->second.bounds.hi} - draw->second.bounds.lo + 1;
    cells *= draw->second.is_pinned ? count : std::min<Wide>(count, usual_count);
    if (cells > Wide{kMostCells}) throw too_many_cells();
  }
}

// Watches a walk, to find out what the decisions are.
class Probe final : public Chooser {
 public:
  Int pick(const Draw& draw) override {
    if (draw.bounds.lo < draw.bounds.hi) varies_in_shape |= !is_numeric(draw.role);
    if (is_numeric(draw.role)) draws.try_emplace(draw.field, draw);
    return walk->pick(draw);
  }
  [[nodiscard]] bool allows_repair() const override { return false; }

  BoxWalk* walk = nullptr;
  bool varies_in_shape = false;
  std::map<std::uint32_t, Draw> draws;  // the first of each field
};

// Chooses the inputs of a table and its shape. It leaves most of the time to the search.
class TableLayout {
 public:
  TableLayout(search::Worker& worker, const TableRequest& request)
      : request_(request), worker_(worker), maker_(*worker.rules, worker.meter) {
    maker_.ranges = request.ranges;
    maker_.keeps_readings = true;
    table_.traits = worker.rules->traits();
  }

  Table run() && {
    if (!lay_out_on_axes()) lay_out_by_length();
    if (!table_.groups.empty()) return std::move(table_);
    table_.skipped.throw_any_overflow();
    if (is_late()) throw out_of_time();
    throw Error({.kind = ErrorKind::usage,
                 .cause = concat("start() accepts no small input", request_.ranges.empty() ? "" : " in these ranges"),
                 .hint = concat("an input of a table keeps to the limits in start(), and has up to ",
                                counted(InputMaker::kFewValues, "value"))});
  }

 private:
  static constexpr std::size_t kReadable = 700;
  static constexpr std::size_t kMostByLength = 100'000;

  struct Collected {
    Box box;
    std::vector<MadeInput> inputs;
    bool is_whole = true;
    std::optional<UInt> next_length;
    std::optional<UInt> next_magnitude;
  };

  [[nodiscard]] bool is_late() const { return worker_.meter.budget().elapsed() > 0.6 * request_.time; }

  static Error out_of_time() {
    return Error({.kind = ErrorKind::limit,
                  .cause = "the time ran out before the inputs were listed",
                  .hint = "allow more time",
                  .remedy = Remedy::more_time});
  }

  // The inputs in the box, or those that have its very length. Gives up after `most`, or if few attempts are valid.
  Collected collect(Box box, bool exact_length, std::size_t most, Probe* probe = nullptr) {
    constexpr std::size_t kBytesOfACell = 480;
    Collected found{box};
    std::size_t bytes = 0;
    BoxWalk walk(box);
    if (probe != nullptr) probe->walk = &walk;
    for (std::size_t attempts = 0; walk.advance(); ++attempts) {
      found.is_whole = found.inputs.size() < most && attempts < 30 * most && (attempts % 256 != 255 || !is_late());
      if (!found.is_whole) break;
      std::optional<MadeInput> input = maker_.make(probe != nullptr ? static_cast<Chooser&>(*probe) : walk);
      if (maker_.overflow() && overflowed_.insert(maker_.text_so_far()).second) {
        table_.skipped.add_overflow(*maker_.overflow());
      }
      if (!input || (exact_length && input->length != box.length)) continue;
      input->tape = Tape();  // most of its memory
      bytes += kBytesOfACell + input->values * sizeof(Value);
      worker_.meter.memory().expect_room(bytes);
      found.inputs.push_back(std::move(*input));
    }
    found.next_length = walk.next_length();
    found.next_magnitude = walk.next_magnitude();
    return found;
  }

  // A few small inputs, or none if they differ in more than their numbers.
  std::vector<MadeInput> sample_of_one_shape(Probe& probe) {
    constexpr std::size_t kEnough = 200;
    for (Box box; !is_late();) {
      Collected sample = collect(box, false, kEnough, &probe);
      if (probe.varies_in_shape) break;
      box = {sample.next_length.value_or(box.length),
             std::max(sample.next_magnitude.value_or(0), box.magnitude + box.magnitude / 2)};
      const bool has_more = (sample.next_length || sample.next_magnitude) && box.magnitude < kWholeRange;
      if (!sample.is_whole || !has_more) return std::move(sample.inputs);
    }
    return {};
  }

  // Where every input is the same few numbers, of which one or two vary.
  bool lay_out_on_axes() {
    Probe probe;
    const std::vector<MadeInput> sample = sample_of_one_shape(probe);
    const std::optional<std::vector<Slot>> first = sample.empty() ? std::nullopt : slots_of(sample[0]);
    if (!first) return false;
    const std::vector<std::size_t> places = varying_places(*first, sample, probe.draws);
    if (places.empty() || places.size() > 2) return false;
    std::vector<Slot> axes(places.size());
    std::ranges::transform(places, axes.begin(), [&](std::size_t k) { return (*first)[k]; });

    Group group;
    for (MadeInput& input : inputs_on(axes, probe)) {
      const std::optional<std::vector<Slot>> slots = slots_of(input);
      if (!slots || slots->size() != first->size()) return false;
      Cell& cell = group.cells.emplace_back(Cell{std::move(input.readings), {}, std::move(input.entered)});
      for (const std::size_t k : places) cell.coordinates.push_back((*slots)[k].value);
    }
    std::ranges::sort(group.cells, {}, &Cell::coordinates);
    if (group.cells.empty() || std::ranges::adjacent_find(group.cells, {}, &Cell::coordinates) != group.cells.end())
      return false;
    const bool share_a_name = axes.size() == 2 && axes[0].name == axes[1].name;
    for (const Slot& axis : axes)
      table_.axes.push_back(share_a_name ? concat(axis.name, ' ', table_.axes.size() + 1) : axis.name);
    table_.groups.push_back(std::move(group));
    return true;
  }

  std::vector<MadeInput> inputs_on(std::span<const Slot> axes, const Probe& probe) {
    const Int count = axes.size() == 1 ? request_.strip_length : request_.grid_side;
    check_cell_count(axes, probe.draws, count);
    // The sample was only a look at the shape, and may reach past the table.
    overflowed_.clear();
    table_.skipped.overflowed = 0;
    for (const auto& [field, draw] : probe.draws) maker_.windows[field] = window_in(draw.bounds, count);
    Collected all = collect({kWholeRange, static_cast<UInt>(count)}, false, kMostCells);
    maker_.windows.clear();
    if (!all.is_whole) throw is_late() ? out_of_time() : too_many_cells();
    return std::move(all.inputs);
  }

  void lay_out_by_length() {
    std::size_t cells = 0;
    for (std::optional<UInt> length = 0; length && !is_late() && cells < kMostByLength;) {
      const std::size_t usual_groups = table_.has_letters && !table_.has_numbers ? 8 : 5;
      if (table_.groups.size() >= usual_groups && *length > longest_asked_) return;
      Collected found = readable_inputs(*length);
      const bool is_cut = !found.is_whole;
      if (is_cut && !table_.groups.empty() && request_.ranges.empty()) return;
      length = is_cut ? std::nullopt : found.next_length;
      cells += found.inputs.size();
      if (!found.inputs.empty()) add_group(std::move(found));
    }
  }

  // The inputs of one length, with as many different values as give a group that can still be read.
  Collected readable_inputs(UInt length) {
    constexpr UInt kMostValues = 9;
    Collected best;
    std::optional<UInt> next_length;
    UInt values = 0;
    for (std::optional<UInt> size = 0; size && values < kMostValues;) {
      const bool has_enough = best.inputs.size() > 1;
      Collected found =
          collect({length, *size}, true, has_enough || request_.ranges.empty() ? kReadable : kMostByLength);
      if (found.next_length) next_length = std::min(next_length.value_or(kWholeRange), *found.next_length);
      if (!found.is_whole && has_enough) break;
      const bool adds_inputs = found.inputs.size() > best.inputs.size();
      if (adds_inputs || *size >= best.box.magnitude + kMostValues) ++values;
      if (!adds_inputs) found.box = best.box;
      size = found.is_whole ? found.next_magnitude : std::nullopt;
      if (found.inputs.size() >= best.inputs.size()) best = std::move(found);
    }
    best.next_length = next_length;
    return best;
  }

  void add_group(Collected found) {
    Group& group = table_.groups.emplace_back(Group{
        found.box.length, found.next_magnitude ? std::optional(found.box.magnitude) : std::nullopt, !found.is_whole});
    std::set<std::string> seen;
    for (MadeInput& input : found.inputs) {
      table_.has_numbers |= input.has_numbers;
      table_.has_letters |= input.has_letters;
      for (const Reading& reading : input.readings) {
        const auto range = request_.ranges.find(reading.name);
        if (range != request_.ranges.end() && (reading.is_size || reading.value.kind == Value::Kind::text))
          longest_asked_ = std::max(longest_asked_, magnitude(range->second.hi));
      }
      if (!table_.traits.has_canonical || seen.insert(canonical_key(input.entered)).second)
        group.cells.push_back({std::move(input.readings), {}, std::move(input.entered)});
    }
  }

  [[nodiscard]] std::string canonical_key(const game::Case& entered) const {
    ByteBuffer key(worker_.meter.memory());
    worker_.rules->enter(entered);
    try {
      worker_.rules->append_canonical(entered.first.bytes, key);
    } catch (const game::Overflow&) {
      return entered.first.bytes;  // the search will meet it again, and count it
    }
    return concat(entered.first.mover, ' ', entered.constants.size(), ' ', entered.constants, key.from(0));
  }

  const TableRequest& request_;
  search::Worker& worker_;
  InputMaker maker_;
  Table table_;
  std::set<std::string> overflowed_;  // boxes overlap, so an input may be met several times
  UInt longest_asked_ = 0;            // by a range of a size
};

}  // namespace

Table lay_out_table(search::Worker& worker, const TableRequest& request) { return TableLayout(worker, request).run(); }

}  // namespace whowins::analysis
