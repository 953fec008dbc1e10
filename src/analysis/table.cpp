#include "analysis/table.hpp"

#include <set>

#include "analysis/box.hpp"
#include "base/text.hpp"

namespace whowins::analysis {
namespace {

constexpr Word kWholeRange = kIntMax;

// A number of an input, by its place among them all.
struct Slot {
  std::uint32_t field;
  std::string name;
  Int value;
};

// Nothing if the input has words or edges.
std::optional<std::vector<Slot>> slots_of(const MadeInput& input) {
  std::vector<Slot> slots;
  for (const Reading& reading : input.readings) {
    const std::string name = reading.name.empty() ? "value" : reading.name;
    if (reading.value.kind == game::Datum::Kind::text) return std::nullopt;
    if (reading.value.kind == game::Datum::Kind::number) slots.push_back({reading.field, name, reading.value.number});
    for (std::size_t k = 0; k < reading.value.items.size(); ++k) {
      if (game::is_sequence(reading.value.items[k])) return std::nullopt;
      slots.push_back({reading.field, concat(name, '[', k, ']'), reading.value.items[k].number});
    }
  }
  return slots;
}

// Watches a walk, to find out what the decisions are.
class Probe final : public Chooser {
 public:
  Int pick(const Draw& draw) override {
    if (draw.bounds.lo < draw.bounds.hi) varies_in_shape |= draw.role == Role::size || draw.role > Role::element;
    if (draw.role == Role::number || draw.role == Role::element) bounds.try_emplace(draw.stream / 8, draw.bounds);
    return walk->pick(draw);
  }
  [[nodiscard]] bool allows_repair() const override { return false; }

  BoxWalk* walk = nullptr;
  bool varies_in_shape = false;
  std::map<std::uint32_t, game::Bounds> bounds;  // of each field, when it was first read
};

class TableMaker {
 public:
  TableMaker(const game::RulesMaker& make_rules, const TableRequest& request, Budget& budget)
      : request_(request), budget_(budget), worker_(make_rules, budget), maker_(*worker_.rules, worker_.meter) {
    maker_.ranges = request.ranges;
    maker_.keeps_readings = true;
    table_.traits = worker_.rules->traits();
  }

  Table run() {
    check_names();
    if (!collect_on_axes()) collect_by_length();
    if (table_.groups.empty()) {
      throw Error(ErrorKind::usage,
                  concat("start() accepts no small input", request_.ranges.empty() ? "" : " in these ranges",
                         hint("a range cannot go past the limits in start()")));
    }
    solve_cells();
    return std::move(table_);
  }

 private:
  struct Collected {
    std::vector<MadeInput> inputs;
    bool is_whole = true;
    std::optional<Word> next_length;
    std::optional<Word> next_magnitude;
  };

  void check_names() const {
    const std::vector<std::string>& names = table_.traits.vocabulary.names;
    for (const auto& [name, bounds] : request_.ranges) {
      if (std::ranges::find(names, name) != names.end()) continue;
      throw Error(ErrorKind::usage, concat("start() reads no variable ", in_quotes(name),
                                           hint(names.empty() ? "" : "it reads " + listed(names, "and"))));
    }
  }

  [[nodiscard]] bool is_late(double share = 1) const { return budget_.elapsed() > share * request_.time; }

  // The inputs in the box, or those that have its very length. Gives up after `most`, or if few attempts are valid.
  Collected collect(Box box, bool exact_length, std::size_t most, Probe* probe = nullptr) {
    Collected found;
    BoxWalk walk(box);
    if (probe != nullptr) probe->walk = &walk;
    for (std::size_t attempts = 0; walk.advance(); ++attempts) {
      found.is_whole = found.inputs.size() < most && attempts < 30 * most && !(attempts % 256 == 255 && is_late(0.6));
      if (!found.is_whole) break;
      std::optional<MadeInput> input = maker_.make(probe != nullptr ? static_cast<Chooser&>(*probe) : walk);
      if (input && (!exact_length || input->length == box.length)) found.inputs.push_back(std::move(*input));
    }
    found.next_length = walk.next_length();
    found.next_magnitude = walk.next_magnitude();
    return found;
  }

  // Where every input is the same few numbers, of which one or two vary.
  bool collect_on_axes() {
    Probe probe;
    Collected sample;
    for (Box box; box.magnitude != kWholeRange;) {
      sample = collect(box, false, 200, &probe);
      const Box larger{sample.next_length.value_or(box.length),
                       std::max(sample.next_magnitude.value_or(0), box.magnitude + box.magnitude / 2)};
      if (probe.varies_in_shape || is_late(0.3)) return false;
      if (!sample.is_whole || (!sample.next_length && !sample.next_magnitude)) break;
      box = larger;
    }
    const std::optional<std::vector<Slot>> first = sample.inputs.empty() ? std::nullopt : slots_of(sample.inputs[0]);
    if (!first) return false;
    std::vector<std::size_t> varying;
    for (std::size_t k = 0; k < first->size(); ++k) {
      const auto differs = [&](const MadeInput& input) {
        const auto slots = slots_of(input);
        return !slots || slots->size() != first->size() || (*slots)[k].value != (*first)[k].value;
      };
      const auto bounds = probe.bounds.find((*first)[k].field);
      if ((bounds != probe.bounds.end() && bounds->second.lo < bounds->second.hi) ||
          std::ranges::any_of(sample.inputs, differs))
        varying.push_back(k);
    }
    return !varying.empty() && varying.size() <= 2 && fill_axes(*first, varying, probe);
  }

  bool fill_axes(const std::vector<Slot>& first, std::span<const std::size_t> varying, const Probe& probe) {
    const Int count = varying.size() == 1 ? request_.strip_length : request_.grid_side;
    for (const auto& [field, bounds] : probe.bounds) {
      // Around 0 if the bounds allow it, and otherwise from the end that is nearest.
      const Wide lo = bounds.hi <= 0 ? Wide{bounds.hi} - count + 1 : std::max<Wide>(bounds.lo, -count / 2);
      maker_.windows[field] = {static_cast<Int>(std::max<Wide>(lo, kIntMin)),
                               static_cast<Int>(std::min<Wide>(lo + count - 1, kIntMax))};
    }
    Collected all = collect({kWholeRange, static_cast<Word>(count)}, false, kMostCells);
    maker_.windows.clear();
    if (!all.is_whole) {
      throw Error(ErrorKind::usage, concat("these ranges hold too many inputs to list",
                                           hint(concat("a table may have up to ", counted(kMostCells, "cell"),
                                                       ", and --timeout gives it more time"))));
    }
    std::vector<std::vector<Int>> coordinates;
    for (const MadeInput& input : all.inputs) {
      const std::optional<std::vector<Slot>> slots = slots_of(input);
      if (!slots || slots->size() != first.size()) return false;
      coordinates.emplace_back();
      for (const std::size_t k : varying) coordinates.back().push_back((*slots)[k].value);
    }
    if (all.inputs.empty() || std::set(coordinates.begin(), coordinates.end()).size() != coordinates.size())
      return false;
    for (const std::size_t k : varying) table_.axes.push_back(first[k].name);
    if (table_.axes.size() == 2 && table_.axes[0] == table_.axes[1])
      table_.axes = {table_.axes[0] + " 1", table_.axes[1] + " 2"};
    table_.groups.emplace_back();
    for (std::size_t k = 0; k < all.inputs.size(); ++k) add_cell(std::move(all.inputs[k]), std::move(coordinates[k]));
    return true;
  }

  // For each length, as many values as give a group that can still be read.
  void collect_by_length() {
    constexpr std::size_t kReadable = 700;
    constexpr std::size_t kRanged = 100'000;
    const auto is_ranged = [&](bool is_size) {
      return std::ranges::any_of(ranged_, [&](const auto& entry) { return entry.second == is_size; });
    };
    for (std::optional<Word> length = 0; length && !is_late(0.5);) {
      std::optional<Word> next_length;
      Collected best;
      Word best_magnitude = 0;
      std::size_t sizes = 0;  // of boxes that added inputs
      for (std::optional<Word> size = 0; size && sizes < 9;) {
        Collected found =
            collect({*length, *size}, true, best.inputs.size() > 1 || request_.ranges.empty() ? kReadable : kRanged);
        if (found.next_length) next_length = std::min(next_length.value_or(kWholeRange), *found.next_length);
        if (!found.is_whole && best.inputs.size() > 1) break;
        sizes += found.inputs.size() > best.inputs.size() || *size > best_magnitude + 8 ? 1U : 0U;
        const Word tried = *size;
        size = found.is_whole ? found.next_magnitude : std::nullopt;
        if (found.inputs.size() > best.inputs.size()) best_magnitude = tried;
        if (found.inputs.size() >= best.inputs.size()) best = std::move(found);
      }
      const bool is_cut = !best.is_whole;
      if (is_cut && !table_.groups.empty() && request_.ranges.empty()) return;
      if (!best.inputs.empty()) add_group(*length, best_magnitude, std::move(best));
      const std::size_t usual_groups = table_.has_letters && !table_.has_numbers ? 8 : 5;
      if (is_cut || (table_.groups.size() >= usual_groups && !is_ranged(true)) || cases_.size() >= kRanged) return;
      length = next_length;
    }
  }

  void add_group(Word length, Word largest, Collected found) {
    table_.groups.push_back({length, found.next_magnitude ? std::optional(largest) : std::nullopt, !found.is_whole});
    std::set<std::string> seen;
    for (MadeInput& input : found.inputs) {
      table_.has_numbers |= input.has_numbers;
      table_.has_letters |= input.has_letters;
      for (const Reading& reading : input.readings) {
        if (request_.ranges.contains(reading.name))
          ranged_[reading.name] = reading.is_size || reading.value.kind == game::Datum::Kind::text;
      }
      if (!table_.traits.has_canonical || seen.insert(canonical_key(input.entered)).second)
        add_cell(std::move(input), {});
    }
  }

  std::string canonical_key(const game::Case& entered) {
    ByteBuffer key(budget_.memory());
    worker_.rules->enter(entered);
    worker_.rules->append_canonical(entered.first.bytes, key);
    return concat(entered.first.mover, ' ', entered.constants.size(), ' ', entered.constants, key.from(0));
  }

  void add_cell(MadeInput input, std::vector<Int> coordinates) {
    table_.groups.back().cells.push_back(
        {std::move(input.readings), std::move(coordinates), input.entered.first.mover});
    cases_.push_back(std::move(input.entered));
  }

  // In rounds with ever more steps for a cell, so that a few hard ones cannot starve the rest.
  void solve_cells() {
    std::vector<std::pair<Cell*, const game::Case*>> open;
    for (Group& group : table_.groups) {
      for (Cell& cell : group.cells) open.emplace_back(&cell, &cases_[open.size()]);
    }
    std::size_t solved = 0;
    worker_.meter.abandoned = [&] { return is_late(); };
    worker_.meter.describe = [&] { return concat(grouped(solved), " of ", counted(cases_.size(), "cell")); };
    for (Word steps = 30'000; !open.empty() && !is_late(); steps = std::min(8 * steps, Word{1} << 60)) {
      std::erase_if(open, [&](const auto& entry) {
        const bool is_done = is_late() || solve_cell(*entry.first, *entry.second, steps);
        solved += entry.first->answer ? 1U : 0U;
        return is_done;
      });
    }
    if (table_.axes.empty()) return;
    std::ranges::sort(table_.groups[0].cells, {}, &Cell::coordinates);
  }

  bool solve_cell(Cell& cell, const game::Case& entered, Word steps) {
    try {
      cell.answer = within_steps(worker_.meter, steps, [&] { return worker_.search->answer(entered); });
      return cell.answer.has_value();
    } catch (const OutOfMemory&) {
      worker_.search->forget();
      return true;
    }
  }

  const TableRequest& request_;
  Budget& budget_;
  search::Worker worker_;
  InputMaker maker_;
  Table table_;
  std::vector<game::Case> cases_;
  std::map<std::string, bool> ranged_;  // the variables with a range, and whether each is a size
};

}  // namespace

Table make_table(const game::RulesMaker& make_rules, const TableRequest& request, Options options) {
  // The table keeps its own time. This limit is for what it cannot leave out, such as the constants of the rules.
  options.timeout = request.time + Seconds(options.timeout ? 1 : 30);
  Budget budget(std::move(options));
  return TableMaker(make_rules, request, budget).run();
}

std::optional<std::pair<std::size_t, std::size_t>> apparent_period(std::span<const Cell> strip) {
  const auto is_known = [](const Cell& cell) { return cell.answer.has_value(); };
  strip = strip.first(static_cast<std::size_t>(std::ranges::find_if_not(strip, is_known) - strip.begin()));
  const auto text = [&](std::size_t k) { return std::string_view(strip[k].answer.value().text); };
  const auto gap = [&](std::size_t k) { return Wide{strip[k].coordinates[0]} - strip[k - 1].coordinates[0]; };
  for (std::size_t period = 1; 3 * period <= strip.size(); ++period) {
    std::size_t start = strip.size() - period;
    while (start > 0 && text(start - 1) == text(start - 1 + period) && gap(start) == gap(strip.size() - 1)) --start;
    if (strip.size() - start >= std::max(3 * period, (2 * strip.size() + 2) / 3)) return std::pair(start, period);
  }
  return std::nullopt;
}

}  // namespace whowins::analysis
