#include <whowins/table.hpp>

#include "command.hpp"
#include "render/format.hpp"
#include "render/layout.hpp"
#include "render/table.hpp"
#include "render/table_parts.hpp"
#include "render/text.hpp"
#include "render/wording.hpp"

namespace whowins::cli {
namespace {

// Adds a range that is written as NAME=LO..HI or NAME=VALUE.
void add_range(TableRequest& request, std::string_view text) {
  const std::size_t sign = text.find('=');
  const std::optional<TableRequest::Range> range =
      sign == std::string_view::npos ? std::nullopt : render::parse_range(text.substr(sign + 1));
  if (!range) throw bad_value("--range", "NAME=LO..HI with LO <= HI, or NAME=VALUE", text);

  const std::string name(render::trimmed(text.substr(0, sign)));
  if (request.ranges.contains(name)) {
    throw Error(ErrorKind::usage, "--range is given twice for " + render::in_quotes(name));
  }
  request.ranges[name] = *range;
}

void tell_of_unknown_cells(const OutcomeTable& table) {
  if (table.too_hard > 0) {
    tell(render::format("The search could not finish {}. More --timeout or --max-memory may help.\n",
                        render::counted(table.too_hard, "input")));
  }
  if (table.first_overflow) {
    tell(render::paragraph(render::overflows_text(table.overflowed, table.first_overflow->location)));
  }
}

class TableCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.format(format_);
    flags.json(json_);
    flags.exclusive({"--format", "--json"});
    flags.repeatable("--range", "NAME=LO..HI", "Widen, narrow or fix (NAME=VALUE) a variable of start()", ranges_);
    flags.limits("Leave cells unknown after this long (default: 1.2, or 30 with a range)");
  }

  Exit run(const Options& options, Output& output) override {
    // A picture has room for more cells than a terminal.
    constexpr std::int64_t kPictureSide = 64;

    const Game game = Game::load(game_);
    TableRequest request;
    for (const std::string& text : ranges_) add_range(request, text);
    if (format_ == Format::svg) request.grid_side = kPictureSide;

    const OutcomeTable table = tabulate(game, request, options);
    print(table, game, output);
    output.flush();
    tell_of_unknown_cells(table);
    return Exit::done;
  }

 private:
  void print(const OutcomeTable& table, const Game& game, Output& output) const {
    if (json_) {
      output.write_data(render::table_json(table));
      return;
    }
    switch (format_) {
      case Format::text: output.write(render::table_text(table)); break;
      case Format::csv: output.write_data(render::table_csv(table)); break;
      case Format::svg: output.write_data(render::table_svg(table, game.name())); break;
    }
  }

  std::string game_;
  Format format_ = Format::text;
  bool json_ = false;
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
