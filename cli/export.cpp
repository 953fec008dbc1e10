#include "render/export.hpp"

#include <whowins/export.hpp>

#include "command.hpp"

namespace whowins::cli {
namespace {

class ExportCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.method();
    flags.json(json_);
    flags.limits();
  }

  Exit run(const Options& options, Output& output) override {
    const ExportedProgram program = export_cpp(Game::load(game_), options);
    output.write_data(json_ ? render::export_json(program) : program.source);
    return Exit::done;
  }

 private:
  std::string game_;
  bool json_ = false;
};

const Registration kExport({.name = "export",
                            .rank = 70,
                            .summary = "Print the known solution or the search as one C++ file to submit",
                            .examples = "  whowins export my.game > solution.cpp\n"
                                        "  whowins export my.game --by search > solution.cpp\n"
                                        "  whowins export 0.77 > solution.cpp\n"},
                           make_command<ExportCommand>);

}  // namespace
}  // namespace whowins::cli
