#include "commands/table/table.hpp"

#include <tuple>

#include "base/text.hpp"
#include "commands/table/table_layout.hpp"

namespace whowins::analysis {
namespace {

void check_range_names(const TableRequest& request, std::span<const std::string> names) {
  for (const auto& [name, bounds] : request.ranges) {
    if (std::ranges::find(names, name) != names.end()) continue;
    throw Error({.kind = ErrorKind::usage,
                 .cause = concat("start() reads no variable ", in_quotes(name)),
                 .hint = names.empty() ? "" : "it reads " + listed(names, "and")});
  }
}

// False if more steps might solve it.
bool settle_cell(Cell& cell, search::Worker& worker, UInt steps, Skipped& skipped) {
  try {
    cell.answer = within_steps(worker.meter, steps, [&] { return worker.search->answer(cell.entered); });
    return cell.answer.has_value();
  } catch (const OutOfMemory&) {
    worker.search->forget();
    return true;
  } catch (const game::Overflow& error) {
    skipped.add_overflow(error);
    cell.has_overflowed = true;
    return true;
  }
}

// In rounds with ever more steps for a cell, so that a few hard ones cannot starve the rest.
void solve_cells(Table& table, search::Worker& worker, Seconds time) {
  std::vector<Cell*> open;
  for (Group& group : table.groups) {
    for (Cell& cell : group.cells) open.push_back(&cell);
  }
  const std::size_t cells = open.size();
  std::size_t settled = 0;
  const auto is_late = [&] { return worker.meter.budget().elapsed() > time; };
  worker.meter.abandoned = is_late;
  worker.meter.describe = [&] { return concat(grouped(settled), " of ", counted(cells, "cell")); };
  for (UInt steps = 30'000; !open.empty(); steps = std::min(8 * steps, UInt{1} << 60)) {
    std::size_t failures = 0;  // of the cells just before, in this row
    const Cell* last = nullptr;
    std::erase_if(open, [&](Cell* cell) {
      const bool starts_row = table.axes.size() == 2 && last != nullptr && last->coordinates[0] != cell->coordinates[0];
      if (starts_row) failures = 0;
      // What follows hard cells is mostly harder still, so it lags two rounds behind.
      const bool is_settled = is_late() || settle_cell(*cell, worker, failures < 2 ? steps : steps / 64, table.skipped);
      settled += is_settled ? 1U : 0U;
      failures = is_settled ? 0 : failures + 1;
      last = cell;
      return is_settled;
    });
  }
}

}  // namespace

Table make_table(const search::Setup& setup, const TableRequest& request, Options options) {
  // The table keeps its own time. This limit is for what it cannot leave out, such as the constants of the rules.
  options.timeout = request.time + Seconds(options.timeout ? 1 : 30);
  Budget budget(std::move(options));
  search::Worker worker(setup, budget);
  check_range_names(request, worker.rules->traits().vocabulary.names);
  Table table = lay_out_table(worker, request);
  solve_cells(table, worker, request.time);

  bool has_answers = false;
  for (const Group& group : table.groups) {
    for (const Cell& cell : group.cells) {
      has_answers |= cell.answer.has_value();
      table.skipped.too_hard += !cell.answer && !cell.has_overflowed ? 1U : 0U;
    }
  }
  if (!has_answers && table.skipped.too_hard == 0) table.skipped.throw_any_overflow();
  return table;
}

std::optional<std::pair<std::size_t, std::size_t>> apparent_period(std::span<const Cell> strip) {
  const auto is_known = [](const Cell& cell) { return cell.answer.has_value(); };
  strip = strip.first(static_cast<std::size_t>(std::ranges::find_if_not(strip, is_known) - strip.begin()));
  const std::size_t size = strip.size();
  const auto from_end = [&](std::size_t k) -> const Cell& { return strip[size - 1 - k]; };
  const auto gap = [&](std::size_t k) { return Wide{from_end(k).coordinates[0]} - from_end(k + 1).coordinates[0]; };
  std::size_t even = std::min<std::size_t>(size, 2);  // how many cells at the end are evenly spaced
  while (even < size && gap(even - 1) == gap(0)) ++even;
  // The Z algorithm, backwards: for how many cells the strip agrees with itself shifted by each period.
  std::vector<std::size_t> agreed(even / 3 + 1);
  for (std::size_t period = 1, left = 0, right = 0; period < agreed.size(); ++period) {
    std::size_t& run = agreed[period];
    if (period < right) run = std::min(right - period, agreed[period - left]);
    while (period + run < even && from_end(run).answer->text == from_end(period + run).answer->text) ++run;
    if (period + run >= std::max(3 * period, (2 * size + 2) / 3)) return std::pair(size - period - run, period);
    if (period + run > right) std::tie(left, right) = std::pair(period, period + run);
  }
  return std::nullopt;
}

}  // namespace whowins::analysis
