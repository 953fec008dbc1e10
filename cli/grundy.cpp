#include <whowins/grundy.hpp>

#include <chrono>
#include <limits>

#include "command.hpp"
#include "render/format.hpp"
#include "render/grundy.hpp"
#include "render/wording.hpp"

namespace whowins::cli {
namespace {

class GrundyCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.option("--to", "N", "The last heap (default: 100000, or 1000 for a rule file)",
                 [this](const std::string& text) { last_heap_ = parse_heap(text); });
    flags.flag("--values", "Print the value of each heap, one a line", values_);
    flags.format(format_);
    flags.json(json_);
    flags.exclusive({"--values", "--format", "--json"});
    flags.limits();
  }

  Exit run(const Options& options, Output& output) override {
    const Game game = Game::load(game_);
    const auto began = std::chrono::steady_clock::now();
    const GrundyValues values = grundy(game, last_heap_, options);
    const std::int64_t last = last_heap_.value_or(values.last_heap());

    // A period can make a list all but endless, so the time limit holds while it is written too.
    bool is_first_piece = true;
    const auto write_in_time = [&](std::string_view piece) {
      if (!is_first_piece && options.timeout && std::chrono::steady_clock::now() - began >= *options.timeout) {
        throw Error(ErrorKind::limit,
                    render::format("the time limit of {} was reached", render::seconds_text(options.timeout->count())));
      }
      is_first_piece = false;
      output.write_data(piece);
    };

    if (values_) {
      render::write_grundy_list(values, last, render::GrundyList::values, write_in_time);
    } else if (json_) {
      output.write_data(render::grundy_json(values));
    } else {
      switch (format_) {
        case Format::text: output.write(render::grundy_text(values)); break;
        case Format::csv: render::write_grundy_list(values, last, render::GrundyList::csv, write_in_time); break;
        case Format::svg: output.write_data(render::grundy_svg(values, last, game.name())); break;
      }
    }
    return Exit::done;
  }

 private:
  static std::int64_t parse_heap(const std::string& text) {
    constexpr std::uint64_t kLargest = std::numeric_limits<std::int64_t>::max();
    return static_cast<std::int64_t>(
        parse_count("--to", text, 0, kLargest, "a heap size from 0 to 2^63 - 1, in digits"));
  }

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
