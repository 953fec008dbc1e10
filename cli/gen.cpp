#include <whowins/gen.hpp>

#include "command.hpp"
#include "judge_flags.hpp"
#include "new_files.hpp"
#include "program.hpp"
#include "render/gen.hpp"

namespace whowins::cli {
namespace {

void write_tests(const std::vector<TestFile>& tests, const std::string& folder) {
  std::vector<NewFile> files;
  for (const TestFile& test : tests) {
    files.push_back({test.name + ".in", test.input});
    files.push_back({test.name + ".out", test.output});
  }
  write_all_or_none(files, folder);
}

class GenCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.option("--out", "DIR", "The folder for the tests (default: tests)", out_);
    flags.repeatable("--kill", "COMMAND", "Add a test that breaks this wrong solution", kill_);
    flags.seconds("--program-timeout", "The time for one run of a program (default: 3)", program_timeout_);
    judge_.declare(flags);
    flags.json(json_);
    flags.seed();
    flags.limits("Stop looking for tests after this long");
  }

  Exit run(const Options& given, Output& output) override {
    const Game game = Game::load(game_);
    const Options options = judge_.added_to(given);
    TestRequest request;
    for (const std::string& command : kill_)
      request.wrong_programs.push_back(runner_of(command, program_timeout_, options));

    const TestSet set = generate_tests(game, request, options);
    write_tests(set.tests, out_);

    if (json_) {
      output.write_data(render::test_set_json(set, out_, kill_));
    } else {
      output.write(render::test_set_text(set, out_, kill_));
    }
    return Exit::done;
  }

 private:
  std::string game_;
  std::string out_ = "tests";
  std::vector<std::string> kill_;
  std::chrono::duration<double> program_timeout_ = ProgramRunner().time_limit;
  JudgeFlags judge_;
  bool json_ = false;
};

const Registration kGen({.name = "gen",
                         .rank = 80,
                         .summary = "Write a set of tests for a problem",
                         .examples = "  whowins gen buckets --out tests --kill 'python3 greedy.py'\n"},
                        make_command<GenCommand>);

}  // namespace
}  // namespace whowins::cli
