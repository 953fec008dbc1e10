#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "command.hpp"
#include "input/spelling.hpp"
#include "load/access.hpp"
#include "render/layout.hpp"
#include "render/table_formats.hpp"

namespace whowins::cli {
namespace {

std::pair<std::string, game::Bounds> parse_range(std::string_view text) {
  const std::size_t sign = text.find('=');
  const std::string_view values = sign == std::string_view::npos ? "" : text.substr(sign + 1);
  const std::size_t dots = values.find("..");
  const input::Spelled lo = input::read_spelling(trimmed(values.substr(0, dots)));
  const input::Spelled hi =
      dots == std::string_view::npos ? lo : input::read_spelling(trimmed(values.substr(dots + 2)));
  if (lo.spelling != input::Spelling::whole || hi.spelling != input::Spelling::whole || lo.value > hi.value) {
    throw Error(ErrorKind::usage,
                concat("--range takes NAME=LO..HI with LO <= HI, or NAME=VALUE, not ", in_quotes(text)));
  }
  return {std::string(trimmed(text.substr(0, sign))), {lo.value, hi.value}};
}

}  // namespace

std::vector<Int> axis_values(const analysis::Table& table, std::size_t axis) {
  std::vector<Int> values;
  for (const analysis::Cell& cell : table.groups[0].cells) values.push_back(cell.coordinates[axis]);
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());  // NOLINT(*-use-ranges): needs no subrange
  return values;
}

std::size_t widest(std::span<const Int> values) {
  return std::max(std::to_string(values.front()).size(), std::to_string(values.back()).size());
}

std::vector<std::optional<Winner>> outcomes_by_rarity(const analysis::Group& group) {
  std::vector<std::optional<Winner>> outcomes(kOutcomes.begin(), kOutcomes.end());
  std::erase_if(outcomes, [&](std::optional<Winner> winner) { return count_of(group, winner) == 0; });
  std::ranges::sort(outcomes, {}, [&](std::optional<Winner> winner) {
    return std::tuple(!winner, count_of(group, winner), std::ranges::find(kOutcomes, winner));
  });
  return outcomes;
}

std::string outcome_name(const analysis::Table& table, std::optional<Winner> winner) {
  if (!winner) return "unknown";
  const std::string& word = table.traits.words.of(*winner);
  const bool has_own_word = !table.traits.has_answer && word != to_string(*winner);
  return concat(winner == Winner::draw ? "draw" : concat(to_string(*winner), " wins"),
                has_own_word ? concat(" (", on_one_line(word), ')') : "");
}

std::string group_title(const analysis::Table& table, const analysis::Group& group) {
  std::vector<std::string> parts;
  if (group.length > 0 || table.groups.size() > 1) parts.push_back(concat("length ", group.length));
  if (group.magnitude && table.has_numbers) parts.push_back(concat("numbers up to ", *group.magnitude));
  if (group.magnitude && !table.has_numbers) parts.push_back(concat("from ", counted(*group.magnitude, "letter")));
  if (group.is_cut_short) parts.emplace_back("the first inputs only");
  return parts.empty() ? "all inputs" : joined(parts, ", ");
}

std::size_t count_of(const analysis::Group& group, std::optional<Winner> winner) {
  return static_cast<std::size_t>(std::ranges::count(group.cells, winner, &analysis::Cell::winner));
}

namespace {

class TableCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.format(format_);
    flags.repeatable("--range", "NAME=LO..HI", "Widen, narrow or fix (NAME=VALUE) a variable of start()", ranges_);
    flags.limits("Leave cells unknown after this long (default: 1.2, or 30 with a range)");
  }

  Exit run(const Options& options, Output& output) override {
    const Game game = Game::load(game_);
    analysis::TableRequest request;
    for (const std::string& text : ranges_) {
      if (!request.ranges.insert(parse_range(text)).second)
        throw Error(ErrorKind::usage, concat("--range is given twice for ", in_quotes(parse_range(text).first)));
    }
    constexpr Seconds kTimeWithRanges{30};
    constexpr Int kPictureSide = 64;
    request.time = options.timeout.value_or(request.ranges.empty() ? request.time : kTimeWithRanges);
    if (format_ == Format::svg) request.grid_side = kPictureSide;
    const analysis::Table table = make_table(detail::Access::of(game).setup(Method::usual), request, options);
    if (format_ == Format::text) {
      output.write(table_as_text(table));
    } else {
      output.write_data(format_ == Format::csv ? table_as_csv(table) : table_as_svg(table, game.name()));
    }
    output.flush();

    if (table.skipped.too_hard > 0) {
      tell(concat("The search could not finish ", counted(table.skipped.too_hard, "input"),
                  ". More --timeout or --max-memory may help.\n"));
    }
    if (table.skipped.overflowed > 0) tell(render::paragraph(table.skipped.overflow_text()));
    return Exit::done;
  }

 private:
  std::string game_;
  Format format_ = Format::text;
  std::vector<std::string> ranges_;
};

const Registration kTable({.name = "table",
                           .rank = 40,
                           .summary = "Show the outcomes of small inputs, to spot a pattern",
                           .examples = "  whowins table wythoff\n"
                                       "  whowins table nim --range n=2 --format svg > nim.svg\n"},
                          make_command<TableCommand>);

}  // namespace
}  // namespace whowins::cli
