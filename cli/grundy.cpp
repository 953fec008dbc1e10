#include "base/budget.hpp"
#include "base/integers.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "render/grundy_plot.hpp"

namespace whowins::cli {
namespace {

std::string grundy_json(const GrundyValues& values) {
  const auto or_null = [](std::optional<Int> number) { return number ? concat(*number) : "null"; };
  return concat(R"({"heaps":)", values.last_heap(), R"(,"preperiod":)", or_null(values.preperiod()), R"(,"period":)",
                or_null(values.period()), R"(,"largest":)", values.largest(), R"(,"largest_at":)", values.largest_at(),
                "}\n");
}

std::string grundy_summary(const GrundyValues& values) {
  constexpr Int kShown = 30;
  const auto number = [](Int value) { return grouped(static_cast<UInt>(value)); };
  std::string first;
  for (Int heap = 0; heap < kShown && heap <= values.last_heap(); ++heap) first += concat(' ', values.at(heap));
  const std::string period =
      values.period() ? concat(number(*values.period()), " from heap ", number(*values.preperiod()), ", proved")
                      : "none proved";
  return concat("heaps    0 to ", number(values.last_heap()), "\nvalues  ", first,
                values.last_heap() < kShown ? "" : " ...", "\nlargest  ", number(values.largest()), ", first at heap ",
                number(values.largest_at()), "\nperiod   ", period, '\n');
}

// A period can make the list endless, so the time limit holds here too.
void list_values(const GrundyValues& values, Int last, bool with_heaps, const Budget& budget, Output& output) {
  if (with_heaps) output.write("heap,value\n");
  std::string line;
  for (Int heap = 0;; ++heap) {
    line.clear();
    if (with_heaps) line += concat(heap, ',');
    append(line, values.at(heap));
    output.write_data(line += '\n');
    if (heap == last) return;
    if (heap % 65536 == 65535) {
      output.flush();
      budget.check();
    }
  }
}

}  // namespace

Exit run_grundy(const Arguments& arguments, Output& output) {
  const Game game = Game::load(arguments.game);
  const Budget budget(arguments.options);
  const GrundyValues values = grundy(game, arguments.last_heap, arguments.options);
  const Int last = arguments.last_heap.value_or(values.last_heap());
  if (arguments.values || arguments.format == Format::csv) {
    list_values(values, last, !arguments.values, budget, output);
  } else if (arguments.format == Format::svg) {
    output.write_data(grundy_plot(game.name(), values, last));
  } else {
    output.write(arguments.json ? grundy_json(values) : grundy_summary(values));
  }
  return Exit::done;
}

}  // namespace whowins::cli
