#include <filesystem>

#include "analysis/test_set.hpp"
#include "api/access.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "layout.hpp"
#include "program.hpp"

namespace whowins::cli {
namespace {

using analysis::Test;

void refuse_canonical(const Game& game, const std::optional<Counterexample>& fault) {
  if (fault) throw Error(ErrorKind::rules, fault->problem + hint("'whowins check' shows the input"), {game.name()});
}

// Returns a note for each wrong solution.
std::string add_killers(std::vector<Test>& tests, const Game& game, const Arguments& arguments,
                        std::span<const analysis::Answerer> programs) {
  constexpr Word kMostRuns = 1200;
  const game::RulesMaker rules = detail::Access::of(game).rules();
  std::string notes;
  for (std::size_t k = 0; k < programs.size(); ++k) {
    analysis::Judge judge(rules, arguments.options, arguments.options.timeout);
    vet_claim(judge, arguments.options.seed);
    const analysis::Finding finding = check_answerer(judge, programs[k], arguments.options.seed, kMostRuns);
    if (finding.failing_input) refuse_canonical(game, refute_canonical(judge, rules, *finding.failing_input));
    const CheckReport& report = finding.report;
    const std::string command = concat('\'', printable(arguments.kill[k]), '\'');
    if (const auto& found = report.counterexample) {
      tests.push_back({"kill", found->input, found->expected + '\n'});
      notes += paragraph(concat("Test ", tests.size(), " breaks ", command, ". ", found->problem));
    } else {
      notes += paragraph(concat("No test was found that breaks ", command, ". ", report.coverage));
    }
  }
  return notes;
}

// All or nothing: no file is written if any would be overwritten.
std::string write_tests(std::span<const Test> tests, const std::filesystem::path& folder) {
  std::error_code problem;
  std::filesystem::create_directories(folder, problem);
  if (problem)
    throw Error(ErrorKind::io,
                concat("cannot make the folder '", printable(folder.string()), "': ", problem.message()));
  std::vector<std::pair<std::filesystem::path, std::string_view>> files;
  std::vector<std::vector<std::string>> rows;
  for (std::size_t number = 1; const Test& test : tests) {
    const std::string name = concat(number < 10 ? "0" : "", number, '-', test.kind);
    files.emplace_back(folder / (name + ".in"), test.input);
    files.emplace_back(folder / (name + ".out"), test.output);
    const auto answers = static_cast<Word>(std::ranges::count(test.output, '\n'));
    rows.push_back({name, byte_size(test.input.size()),
                    answers == 1 && test.output.size() < 30 ? printable(trimmed(test.output))
                                                            : counted(answers, "line") + " of answers"});
    ++number;
  }
  for (const auto& [path, text] : files) {
    if (!std::filesystem::exists(std::filesystem::symlink_status(path, problem))) continue;
    throw Error(ErrorKind::io, concat('\'', printable(path.string()), "' exists, so nothing was written",
                                      hint("choose another folder with --out, or remove the old tests")));
  }
  for (std::size_t k = 0; k < files.size(); ++k) {
    try {
      write_file(files[k].first, files[k].second, Existing::refuse);
    } catch (const Error&) {
      for (const auto& [path, text] : std::span(files).first(k)) std::filesystem::remove(path, problem);
      throw;
    }
  }
  return concat("Wrote ", counted(tests.size(), "test"), " to ", printable(folder.string()),
                ", each as NAME.in and NAME.out:\n", columns(rows));
}

}  // namespace

Exit run_gen(const Arguments& arguments, Output& output) {
  const Game game = Game::load(arguments.game);
  const game::RulesMaker rules = detail::Access::of(game).rules();
  std::vector<analysis::Answerer> programs;
  programs.reserve(arguments.kill.size());
  for (const std::string& command : arguments.kill) programs.push_back(program_answerer(command, arguments));
  analysis::Judge judge(rules, arguments.options, arguments.options.timeout);
  refuse_canonical(game, refute_canonical(judge, rules));
  vet_claim(judge, arguments.options.seed);
  std::vector<Test> tests = make_tests(judge, arguments.options.seed);
  std::string notes =
      judge.trusts_claim
          ? ""
          : paragraph(judge.traits().has_claim
                          ? "There are no large tests, because the claim differs from the search: see 'whowins check'."
                          : "There are no large tests, because only a claim() in the rules could answer them.");
  notes += add_killers(tests, game, arguments, programs);
  output.write(write_tests(tests, arguments.out) + notes);
  return Exit::done;
}

}  // namespace whowins::cli
