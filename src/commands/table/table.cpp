// Makes a table: checks the request, has the inputs laid out, and solves the cells.
#include <whowins/table.hpp>

#include <algorithm>
#include <cassert>
#include <span>

#include "base/text.hpp"
#include "commands/table/apparent_period.hpp"
#include "commands/table/table_layout.hpp"
#include "load/access.hpp"
#include "solve/search/worker.hpp"

namespace whowins {
namespace commands {
namespace {

// A first look should feel immediate, while whoever gives a range has asked for those cells and will wait.
constexpr Seconds kTimeForFirstLook{1.2};
constexpr Seconds kTimeWithRanges{30};

// A table keeps its own time, and leaves cells unknown when that is up. Work that it cannot leave out, such as the
// constants of the rules, fails only after this much more. A caller who sets a timeout wants it kept more closely.
constexpr Seconds kGraceAfterTimeout{1};
constexpr Seconds kGraceWithoutTimeout{30};

void expect_valid_request(const TableRequest& request, std::span<const std::string> names) {
  if (request.strip_length < 1 || request.grid_side < 1) {
    throw Error(ErrorKind::usage, "a strip and a grid need at least one value a side");
  }

  for (const auto& [name, range] : request.ranges) {
    if (std::ranges::find(names, name) == names.end()) {
      throw Error({.kind = ErrorKind::usage,
                   .cause = concat("start() reads no variable ", in_quotes(name)),
                   .hint = names.empty() ? "" : "it reads " + listed(names, "and")});
    }
    if (range.least > range.most) throw Error(ErrorKind::usage, concat("the range of ", in_quotes(name), " is empty"));
  }
}

TableLayout lay_out_table(InputLister& lister, const TableRequest& request, search::Worker& worker) {
  if (std::optional<TableLayout> layout = lay_out_on_axes(lister, request)) return std::move(*layout);

  TableLayout layout = lay_out_by_length(lister, request, *worker.rules, worker.meter.memory());
  if (!layout.table.groups.empty()) return layout;

  lister.skipped().throw_any_overflow();
  if (lister.is_late()) throw InputLister::out_of_time();
  throw Error({.kind = ErrorKind::usage,
               .cause = concat("start() accepts no small input", request.ranges.empty() ? "" : " in these ranges"),
               .hint = concat("an input of a table keeps to the limits in start(), and has up to ",
                              counted(inputs::InputMaker::kFewValues, "value"))});
}

// Solves cells in rounds that allow ever more steps for each, so that a few hard ones cannot starve the rest.
class CellSolver {
 public:
  CellSolver(search::Worker& worker, Seconds time, inputs::Skipped& skipped)
      : worker_(worker), time_(time), skipped_(skipped) {}

  /// Returns how many cells were solved.
  std::size_t solve(TableLayout& layout) {
    // The first round allows a fraction of a millisecond for a cell. The last number keeps the steps from overflowing.
    constexpr UInt kFirstSteps = 30'000;
    constexpr UInt kMostSteps = UInt{1} << 60;

    std::vector<OpenCell> open;
    for (OutcomeTable::Group& group : layout.table.groups) {
      for (OutcomeTable::Cell& cell : group.cells) open.push_back({&cell, &layout.cases[open.size()]});
    }
    assert(open.size() == layout.cases.size());

    worker_.meter.abandoned = [this] { return is_late(); };
    const Progress progress(worker_.meter, [&] {
      return concat(grouped(solved_ + given_up_), " of ", counted(layout.cases.size(), "cell"));
    });
    for (UInt steps = kFirstSteps; !open.empty() && !is_late(); steps = std::min(kGrowth * steps, kMostSteps)) {
      open = run_round(open, steps);
    }
    worker_.meter.abandoned = nullptr;

    skipped_.too_hard = layout.cases.size() - solved_ - overflowed_;
    return solved_;
  }

 private:
  // Each round allows this many times the steps of the last, so that the failed rounds cost little beside it.
  static constexpr UInt kGrowth = 8;

  struct OpenCell {
    OutcomeTable::Cell* cell;
    const game::Case* entered;
  };

  [[nodiscard]] bool is_late() const { return worker_.meter.budget().elapsed() > time_; }

  // Returns the cells that more steps might solve.
  std::vector<OpenCell> run_round(std::span<const OpenCell> open, UInt steps) {
    // What follows this many hard cells in a row is mostly harder still, so it lags two rounds behind.
    constexpr std::size_t kFailuresBeforeLag = 2;

    std::vector<OpenCell> still_open;
    std::size_t failures = 0;
    for (std::size_t k = 0; k < open.size() && !is_late(); ++k) {
      // Each row of a grid starts with easy cells again.
      const std::vector<Int>& at = open[k].cell->coordinates;
      if (k > 0 && at.size() == 2 && at[0] != open[k - 1].cell->coordinates[0]) failures = 0;

      if (settle(open[k], failures < kFailuresBeforeLag ? steps : steps / (kGrowth * kGrowth))) {
        failures = 0;
      } else {
        ++failures;
        still_open.push_back(open[k]);
      }
    }
    return still_open;
  }

  // Returns false if more steps might solve the cell.
  bool settle(const OpenCell& open, UInt steps) {
    try {
      std::optional<game::Answer> answer =
          within_steps(worker_.meter, steps, [&] { return worker_.search->answer(*open.entered); });
      if (!answer) return false;

      assert(answer->winner.has_value());
      open.cell->winner = answer->winner;
      open.cell->answer = std::move(answer->text);
      ++solved_;
      return true;
    } catch (const OutOfMemory&) {
      worker_.search->forget();
    } catch (const game::Overflow& error) {
      skipped_.add_overflow(error);
      ++overflowed_;
    }
    ++given_up_;
    return true;
  }

  search::Worker& worker_;
  Seconds time_;
  inputs::Skipped& skipped_;
  std::size_t solved_ = 0;
  std::size_t given_up_ = 0;
  std::size_t overflowed_ = 0;
};

}  // namespace
}  // namespace commands

OutcomeTable tabulate(const Game& game, const TableRequest& request, const Options& options) {
  const Seconds time =
      options.timeout.value_or(request.ranges.empty() ? commands::kTimeForFirstLook : commands::kTimeWithRanges);
  Options with_grace = options;
  with_grace.timeout = time + (options.timeout ? commands::kGraceAfterTimeout : commands::kGraceWithoutTimeout);

  const search::Setup setup = detail::Access::of(game).setup(Method::usual);
  Budget budget(std::move(with_grace));
  search::Worker worker(setup, budget);
  commands::expect_valid_request(request, worker.rules->traits().vocabulary.names);

  commands::InputLister lister(*worker.rules, worker.meter, request, time);
  commands::TableLayout layout = commands::lay_out_table(lister, request, worker);

  inputs::Skipped skipped = lister.skipped();
  const std::size_t solved = commands::CellSolver(worker, time, skipped).solve(layout);
  if (solved == 0 && skipped.too_hard == 0) skipped.throw_any_overflow();

  OutcomeTable table = std::move(layout.table);
  if (table.axes.size() == 1) table.apparent_period = commands::apparent_period(table.groups[0].cells);
  table.has_own_answers = worker.rules->traits().has_answer;
  table.too_hard = skipped.too_hard;
  table.overflowed = skipped.overflowed;
  if (skipped.overflowed > 0) table.first_overflow = skipped.first_overflow->diagnostic();
  return table;
}

}  // namespace whowins
