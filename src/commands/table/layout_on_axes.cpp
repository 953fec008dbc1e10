// Lays a table out as a strip or a grid. A sample of small inputs shows which of their numbers vary, and those become
// the axes.
#include <algorithm>
#include <map>
#include <span>

#include "base/text.hpp"
#include "commands/table/table_layout.hpp"

namespace whowins::commands {
namespace {

// A table of this size takes about half a gigabyte.
constexpr std::size_t kMostCells = 1'000'000;

// One number of an input. The elements of a list are a slot each.
struct NumberSlot {
  std::uint32_t field = 0;
  std::string name;
  Int value = 0;
};

// The first decision of each read of numbers, by its field. It has the read's bounds.
using DrawsByField = std::map<std::uint32_t, inputs::Draw>;

// Returns nothing if the input has words or edges.
std::optional<std::vector<NumberSlot>> slots_of(const inputs::MadeInput& input) {
  std::vector<NumberSlot> slots;
  for (const inputs::Reading& reading : input.readings) {
    const std::string name = reading.name.empty() ? "value" : reading.name;
    if (reading.value.kind == Value::Kind::text) return std::nullopt;
    if (reading.value.kind == Value::Kind::number) slots.push_back({reading.field, name, reading.value.number});

    for (std::size_t k = 0; k < reading.value.items.size(); ++k) {
      if (game::has_items(reading.value.items[k])) return std::nullopt;
      slots.push_back({reading.field, concat(name, '[', k, ']'), reading.value.items[k].number});
    }
  }
  return slots;
}

// Returns a few small inputs, or none if they differ in more than their numbers.
std::vector<inputs::MadeInput> sample_of_one_shape(InputLister& lister, DrawsByField& draws) {
  // So many inputs show each number varying, and take well under a millisecond.
  constexpr std::size_t kSampleSize = 200;

  bool varies_in_shape = false;
  const std::function<void(const inputs::Draw&)> watch = [&](const inputs::Draw& draw) {
    if (is_numeric(draw.role)) {
      draws.try_emplace(draw.field, draw);
    } else if (draw.bounds.lo < draw.bounds.hi) {
      varies_in_shape = true;
    }
  };

  for (inputs::Box box; !lister.is_late();) {
    BoxListing sample = lister.list(box, InputLister::Lengths::up_to_the_box, kSampleSize, watch);
    if (varies_in_shape) break;

    // The box grows by half at least, so that it soon reaches rules that accept only large numbers.
    box = {sample.next_length.value_or(box.length),
           std::max(sample.next_magnitude.value_or(0), box.magnitude + box.magnitude / 2)};
    const bool has_more = (sample.next_length || sample.next_magnitude) && box.magnitude < kAnyMagnitude;
    if (!sample.is_whole || !has_more) return std::move(sample.inputs);
  }
  return {};
}

// Returns the indices of the slots in which the sample's inputs differ, or could.
std::vector<std::size_t> varying_slots(std::span<const NumberSlot> first, std::span<const inputs::MadeInput> sample,
                                       const DrawsByField& draws) {
  std::vector<std::size_t> indices;
  for (std::size_t k = 0; k < first.size(); ++k) {
    const auto differs = [&](const inputs::MadeInput& input) {
      const std::optional<std::vector<NumberSlot>> slots = slots_of(input);
      return !slots || slots->size() != first.size() || (*slots)[k].value != first[k].value;
    };
    const auto draw = draws.find(first[k].field);
    const bool is_free = draw != draws.end() && draw->second.bounds.lo < draw->second.bounds.hi;
    if (is_free || std::ranges::any_of(sample, differs)) indices.push_back(k);
  }
  return indices;
}

// Returns `count` values around 0 if the bounds allow it, and otherwise from the end that is nearest to 0.
game::Bounds window_in(game::Bounds bounds, Int count) {
  const Wide lo = bounds.hi <= 0 ? Wide{bounds.hi} - count + 1 : std::max<Wide>(bounds.lo, -count / 2);
  return {static_cast<Int>(std::max<Wide>(lo, kIntMin)), static_cast<Int>(std::min<Wide>(lo + count - 1, kIntMax))};
}

Error too_many_cells() {
  return Error({.kind = ErrorKind::usage,
                .cause = "these ranges hold too many inputs",
                .hint = concat("a table may have up to ", counted(kMostCells, "cell"))});
}

// This refuses at once what would take long to refuse by listing.
void expect_few_enough_cells(std::span<const NumberSlot> axes, const DrawsByField& draws, Int usual_count) {
  Wide cells = 1;
  for (const NumberSlot& axis : axes) {
    const auto draw = draws.find(axis.field);
    if (draw == draws.end()) continue;

    const Wide count = Wide{draw->second.bounds.hi} - draw->second.bounds.lo + 1;
    cells *= draw->second.is_pinned ? count : std::min<Wide>(count, usual_count);
    if (cells > Wide{kMostCells}) throw too_many_cells();
  }
}

// Lists the inputs in which each number without a range of its own takes `count` values.
std::vector<inputs::MadeInput> inputs_in_windows(InputLister& lister, const DrawsByField& draws, Int count) {
  std::map<std::uint32_t, game::Bounds> windows;
  for (const auto& [field, draw] : draws) windows[field] = window_in(draw.bounds, count);

  // The sample was only a look at the shape, and may have reached past the table.
  lister.restart_overflow_count();
  lister.set_windows(std::move(windows));
  BoxListing all =
      lister.list({kAnyMagnitude, static_cast<UInt>(count)}, InputLister::Lengths::up_to_the_box, kMostCells);
  lister.set_windows({});

  if (!all.is_whole) throw lister.is_late() ? InputLister::out_of_time() : too_many_cells();
  return std::move(all.inputs);
}

// Gives each input a cell. Returns nothing if the inputs turn out to differ in shape, or two fall on one cell.
std::optional<TableLayout> place_inputs(std::vector<inputs::MadeInput> all, std::size_t slot_count,
                                        std::span<const std::size_t> axis_slots) {
  struct Placement {
    std::vector<Int> coordinates;
    inputs::MadeInput* input = nullptr;
  };

  std::vector<Placement> placements;
  placements.reserve(all.size());
  for (inputs::MadeInput& input : all) {
    const std::optional<std::vector<NumberSlot>> slots = slots_of(input);
    if (!slots || slots->size() != slot_count) return std::nullopt;

    Placement& placement = placements.emplace_back(Placement{.input = &input});
    for (const std::size_t k : axis_slots) placement.coordinates.push_back((*slots)[k].value);
  }

  std::ranges::sort(placements, {}, &Placement::coordinates);
  const bool has_clash = std::ranges::adjacent_find(placements, {}, &Placement::coordinates) != placements.end();
  if (placements.empty() || has_clash) return std::nullopt;

  TableLayout layout;
  layout.table.groups.emplace_back().cells.reserve(placements.size());
  layout.cases.reserve(placements.size());
  for (Placement& placement : placements)
    layout.add_cell(std::move(*placement.input), std::move(placement.coordinates));
  return layout;
}

std::vector<std::string> axis_names(std::span<const NumberSlot> axes) {
  if (axes.size() == 1) return {axes[0].name};
  if (axes[0].name == axes[1].name) return {axes[0].name + " 1", axes[1].name + " 2"};
  return {axes[0].name, axes[1].name};
}

}  // namespace

std::optional<TableLayout> lay_out_on_axes(InputLister& lister, const TableRequest& request) {
  DrawsByField draws;
  const std::vector<inputs::MadeInput> sample = sample_of_one_shape(lister, draws);
  const std::optional<std::vector<NumberSlot>> slots = sample.empty() ? std::nullopt : slots_of(sample[0]);
  if (!slots) return std::nullopt;

  const std::vector<std::size_t> axis_slots = varying_slots(*slots, sample, draws);
  if (axis_slots.empty() || axis_slots.size() > 2) return std::nullopt;
  std::vector<NumberSlot> axes(axis_slots.size());
  std::ranges::transform(axis_slots, axes.begin(), [&](std::size_t k) { return (*slots)[k]; });

  const Int count = axes.size() == 1 ? request.strip_length : request.grid_side;
  expect_few_enough_cells(axes, draws, count);
  std::optional<TableLayout> layout = place_inputs(inputs_in_windows(lister, draws, count), slots->size(), axis_slots);
  if (layout) layout->table.axes = axis_names(axes);
  return layout;
}

}  // namespace whowins::commands
