#include <whowins/discover.hpp>

#include "command.hpp"
#include "render/discover.hpp"
#include "render/format.hpp"
#include "render/layout.hpp"
#include "render/text.hpp"

namespace whowins::cli {
namespace {

class DiscoverCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.json(json_);
    flags.seed();
    flags.limits("Look for a formula for this long (default: 20)");
  }

  Exit run(const Options& options, Output& output) override {
    const Discovery discovery = discover(Game::load(game_), options);
    const bool is_found = discovery.end == DiscoveryEnd::found;

    if (json_) {
      output.write_data(render::discovery_json(discovery));
    } else if (is_found) {
      // Only what can be appended to the rules goes to standard output.
      output.write(render::discovery_comment(discovery));
      output.write_data(discovery.claim);
      output.flush();
      tell(render::paragraph(render::discovery_summary(discovery)));
    } else {
      tell(render::paragraph(render::format(
          "{0} 'whowins table {1}' shows the outcomes of small inputs, where you may see a pattern. If the limits are "
          "small, 'whowins export {1} --by search' prints a solution that needs no formula.",
          render::discovery_summary(discovery), render::printable(game_))));
    }
    return is_found ? Exit::done : Exit::finding;
  }

 private:
  std::string game_;
  bool json_ = false;
};

const Registration kDiscover({.name = "discover",
                              .rank = 60,
                              .summary = "Derive a formula from the rules, as a claim()",
                              .examples = "  whowins discover my.game >> my.game\n"},
                             make_command<DiscoverCommand>);

}  // namespace
}  // namespace whowins::cli
