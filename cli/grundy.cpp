#include "base/budget.hpp"
#include "base/integers.hpp"
#include "base/text.hpp"
#include "command.hpp"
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

class GrundyCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.option(
        "--to", "N", "The last heap (default: 100000, or 1000 for a rule file)", [this](const std::string& text) {
          last_heap_ =
              static_cast<Int>(parse_count("--to", text, 0, kIntMax, "a heap size from 0 to 2^63 - 1, in digits"));
        });
    flags.flag("--values", "Print the value of each heap, one a line", values_);
    flags.format(format_);
    flags.json(json_);
    flags.exclusive({"--values", "--format", "--json"});
    flags.limits();
  }

  Exit run(const Options& options, Output& output) override {
    const Game game = Game::load(game_);
    const Budget budget(options);
    const GrundyValues values = grundy(game, last_heap_, options);
    const Int last = last_heap_.value_or(values.last_heap());
    if (values_ || format_ == Format::csv) {
      list_values(values, last, !values_, budget, output);
    } else if (format_ == Format::svg) {
      output.write_data(render::grundy_plot(game.name(), values, last));
    } else {
      output.write(json_ ? grundy_json(values) : grundy_summary(values));
    }
    return Exit::done;
  }

 private:
  std::string game_;
  std::optional<std::int64_t> last_heap_;
  bool values_ = false;
  Format format_ = Format::text;
  bool json_ = false;
};

const Registration kGrundy({.name = "grundy",
                            .rank = 90,
                            .summary = "Compute the Grundy values of a heap game, and prove its period",
                            .examples = "  whowins grundy 0.77\n"
                                        "  whowins grundy my.game --to 50 --values\n"
                                        "  whowins grundy grundys-game --to 1000000 --format svg > plot.svg\n"},
                           make_command<GrundyCommand>);

}  // namespace
}  // namespace whowins::cli
