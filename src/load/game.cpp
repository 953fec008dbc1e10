// Loading a game, which is the one place that asks which game it is.
#include <filesystem>

#include "base/text.hpp"
#include "input/cursor.hpp"
#include "load/access.hpp"
#include "load/catalogue.hpp"
#include "load/solvers.hpp"
#include "solve/formulas/core_game.hpp"
#include "solve/octal/code.hpp"

namespace whowins {
namespace {

Error unknown_game(std::string_view name) {
  std::string advice = did_you_mean(name, Game::names());
  std::error_code ignored;
  for (const std::string& path : {concat(name, ".game"), concat("./", name)}) {
    if (std::filesystem::is_regular_file(path, ignored)) advice = concat("for the file, write ", in_quotes(path));
  }

  return Error({.kind = ErrorKind::usage,
                .cause = concat("there is no game ", in_quotes(name)),
                .hint = advice.empty() ? "list the games" : advice,
                .remedy = advice.empty() ? Remedy::list_games : Remedy::none});
}

// The rules of the catalogue's games whose parts are the heaps of a take-and-break game.
std::optional<game::HeapRules> heap_rules_of(std::string_view name) {
  if (name == "kayles") return octal::parse_code("0.77");
  if (name == "dawsons-chess") return octal::parse_code("0.137");
  if (name == "dawsons-kayles") return octal::parse_code("0.07");
  if (name == "grundys-game") return game::HeapRules::grundys_game();
  return std::nullopt;
}

// The fastest known solution of a game of the catalogue, or null. Only the last resort compiles the file.
std::unique_ptr<game::KnownSolution> known_solution_of(std::string_view name, const load::RuleFile& file) {
  if (const formulas::CoreGame* core_game = formulas::find_core_game(name)) {
    return load::make_formula_solution(*core_game);
  }
  if (std::optional<game::HeapRules> heap_rules = heap_rules_of(name)) {
    return load::make_engine_solution(file, std::move(*heap_rules));
  }

  // An empty strip plays as a heap of 0.007, where a mark takes its cell and both neighbours. A neighbour may lie just
  // past an end, so the heap has two tokens more than the strip.
  if (name == "treblecross") return load::make_claim_solution(file, game::HeapGame{octal::parse_code("0.007"), 2});

  return file.has_claim() ? load::make_claim_solution(file) : nullptr;
}

}  // namespace

void Game::State::set_known_solution(std::unique_ptr<const game::KnownSolution> solution) {
  known_solution = std::move(solution);
  search_solver = load::make_search_solver(file, heap_game());
}

search::Setup Game::State::setup(Method method) const {
  search::Setup setup{.make_rules = rules(), .method = method};
  if (const game::HeapGame* heaps = heap_game()) setup.heap_game = *heaps;
  return setup;
}

const game::HeapGame* Game::State::heap_game() const { return known_solution ? known_solution->heap_game() : nullptr; }

const game::Solver& Game::State::solver(Method method) const {
  if ((method == Method::usual ? usual_method : method) == Method::search) return *search_solver;
  expect_known_solution();
  return *known_solution;
}

void Game::State::expect_known_solution() const {
  if (known_solution) return;
  throw Error({.kind = ErrorKind::usage,
               .cause = concat(printable(name), " has no claim"),
               .hint = std::string(hint_if_unsolved)});
}

void Game::State::visit_cases(Input input, const Options& options, Budget& budget,
                              const game::CaseVisitor& visit) const {
  const std::unique_ptr<game::CaseList> cases =
      solver(options.method).read_cases(detail::Access::take(input), options.cases, budget);

  for (std::size_t index = 0; index < cases->size(); ++index) {
    try {
      visit(*cases->strategy(index), cases->meter(), index + 1, cases->size());
    } catch (const Error& error) {
      throw cases->with_progress(error, index);
    }
  }
}

Game::Game(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Game Game::load(std::string_view name_or_path) {
  const bool is_path = name_or_path.find('/') != std::string_view::npos || name_or_path.ends_with(".game");
  if (is_path) return from_file(name_or_path);
  if (!octal::looks_like_code(name_or_path)) return named(name_or_path);

  game::HeapRules heap_rules = octal::parse_code(name_or_path);
  auto state =
      std::make_shared<State>(std::string(name_or_path), concat(name_or_path, ".game"), octal::rule_file(heap_rules));
  state->set_known_solution(load::make_engine_solution(state->file, std::move(heap_rules)));
  state->usual_method = Method::claim;
  return Game(std::move(state));
}

Game Game::from_file(const std::filesystem::path& path) {
  Budget unlimited;
  input::Cursor cursor(input::open_file(path), unlimited);
  return from_source(cursor.ahead(lang::kLargestRuleFile + 1), path.string());
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is public
Game Game::from_source(std::string_view source, std::string name) {
  auto state = std::make_shared<State>(name, name, std::string(source));
  // Looking for a claim compiles the file, so its errors are thrown from here.
  state->set_known_solution(state->file.has_claim() ? load::make_claim_solution(state->file) : nullptr);
  state->hint_if_unsolved = "add a function claim() with the parameters of move(), which returns ALICE, BOB or DRAW";
  return Game(std::move(state));
}

Game Game::named(std::string_view name) {
  for (const load::CatalogueEntry& entry : load::catalogue()) {
    if (entry.name != name) continue;

    auto state = std::make_shared<State>(std::string(name), concat(name, ".game"), std::string(entry.source));
    state->set_known_solution(known_solution_of(name, state->file));
    if (state->known_solution) state->usual_method = Method::claim;
    state->hint_if_unsolved = "no fast solution of this game is known here";
    return Game(std::move(state));
  }
  throw unknown_game(name);
}

std::vector<std::string> Game::names() {
  std::vector<std::string> names;
  for (const load::CatalogueEntry& entry : load::catalogue()) names.emplace_back(entry.name);
  return names;
}

const std::string& Game::name() const { return state_->name; }
std::string_view Game::source() const { return state_->file.source(); }
std::string Game::description() const { return std::string(trimmed(state_->program().docstring)); }

std::string_view version() noexcept { return WHOWINS_VERSION; }

}  // namespace whowins
