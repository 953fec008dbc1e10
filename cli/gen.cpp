#include <filesystem>

#include "base/text.hpp"
#include "command.hpp"
#include "commands/gen/test_set.hpp"
#include "load/access.hpp"
#include "new_files.hpp"
#include "program.hpp"
#include "render/layout.hpp"

namespace whowins::cli {
namespace {

using analysis::Test;

void refuse_canonical(const Game& game, const std::optional<Counterexample>& fault) {
  if (fault)
    throw Error({.kind = ErrorKind::rules,
                 .cause = fault->problem,
                 .location = {game.name()},
                 .hint = "'whowins check' shows the input"});
}

// What the tests lack, and why.
std::string notes_on(const analysis::TestSet& made, const analysis::Oracle& judge) {
  std::string notes;
  if (!judge.has_known_solution()) {
    notes += render::paragraph("There are no large tests, because only a claim() in the rules could answer them.");
  } else if (!judge.trusts_claim) {
    notes +=
        render::paragraph("There are no large tests, because the claim differs from the search: see 'whowins check'.");
  } else if (judge.most_values() < analysis::InputMaker::kMostValues) {
    notes +=
        render::paragraph(concat("The memory limit allows a test up to ", counted(judge.most_values(), "value"), '.'));
  }
  return made.skipped.overflowed > 0 ? notes + render::paragraph(made.skipped.overflow_text()) : notes;
}

// Returns a note for each wrong solution.
std::string add_killers(std::vector<Test>& tests, const Game& game, const Options& options,
                        std::span<const std::string> commands, std::span<const analysis::Answerer> programs) {
  constexpr UInt kMostRuns = 1200;
  const search::Setup setup = detail::Access::of(game).setup();
  std::string notes;
  for (std::size_t k = 0; k < programs.size(); ++k) {
    analysis::Oracle judge(setup, options, options.timeout);
    vet_claim(judge, options.seed);
    const analysis::Finding finding = check_answerer(judge, programs[k], options.seed, kMostRuns);
    if (!finding.report.counterexample) finding.coverage.expect_any();
    if (finding.failing_input)
      refuse_canonical(game, refute_canonical(judge, setup.make_rules, *finding.failing_input));
    const CheckReport& report = finding.report;
    const std::string command = concat('\'', printable(commands[k]), '\'');
    if (const auto& found = report.counterexample) {
      tests.push_back({"kill", found->input, finding.right_output});
      notes +=
          render::paragraph(concat("Test ", tests.size(), " breaks ", command, ". ", split(found->problem, '\n')[0]));
    } else {
      notes += render::paragraph(concat("No test was found that breaks ", command, ". ", report.coverage));
    }
  }
  return notes;
}

// Returns a list of them for people.
std::string write_tests(std::span<const Test> tests, const std::filesystem::path& folder) {
  std::vector<NewFile> files;
  std::vector<std::vector<std::string>> rows;
  for (std::size_t number = 1; const Test& test : tests) {
    const std::string name = concat(number < 10 ? "0" : "", number, '-', test.kind);
    files.push_back({name + ".in", test.input});
    files.push_back({name + ".out", test.output});
    const auto answers = static_cast<UInt>(std::ranges::count(test.output, '\n'));
    rows.push_back({name, byte_size(test.input.size()),
                    answers == 1 && test.output.size() < 30 ? on_one_line(test.output)
                                                            : counted(answers, "line") + " of answers"});
    ++number;
  }
  write_all_or_none(files, folder);
  return concat("Wrote ", counted(tests.size(), "test"), " to ", printable(folder.string()),
                ", each as NAME.in and NAME.out:\n", render::columns(rows));
}

class GenCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.game(game_);
    flags.option("--out", "DIR", "The folder for the tests (default: tests)", out_);
    flags.repeatable("--kill", "COMMAND", "Add a test that breaks this wrong solution", kill_);
    flags.seconds("--program-timeout", "The time for one run of a program (default: 3)", program_timeout_);
    flags.seed();
    flags.limits("Stop looking for tests after this long");
  }

  Exit run(const Options& options, Output& output) override {
    const Game game = Game::load(game_);
    const search::Setup setup = detail::Access::of(game).setup();
    std::vector<analysis::Answerer> programs;
    programs.reserve(kill_.size());
    for (const std::string& command : kill_) programs.push_back(program_answerer(command, program_timeout_, options));
    analysis::Oracle judge(setup, options, options.timeout);
    refuse_canonical(game, refute_canonical(judge, setup.make_rules));
    vet_claim(judge, options.seed);
    analysis::TestSet made = make_tests(judge, options.seed);
    const std::string notes = notes_on(made, judge) + add_killers(made.tests, game, options, kill_, programs);
    output.write(write_tests(made.tests, out_) + notes);
    return Exit::done;
  }

 private:
  std::string game_;
  std::string out_ = "tests";
  std::vector<std::string> kill_;
  std::chrono::duration<double> program_timeout_{3};
};

const Registration kGen({.name = "gen",
                         .rank = 80,
                         .summary = "Write a set of tests for a problem",
                         .examples = "  whowins gen buckets --out tests --kill 'python3 greedy.py'\n"},
                        make_command<GenCommand>);

}  // namespace
}  // namespace whowins::cli
