#include "backend/vm/file_rules.hpp"
#include "base/text.hpp"
#include "input/cursor.hpp"
#include "load/access.hpp"
#include "load/catalogue.hpp"
#include "solve/search/search_strategy.hpp"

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
                .hint = advice.empty() ? "'whowins games' lists them" : advice});
}

}  // namespace

const std::shared_ptr<const vm::Bytecode>& Game::State::code() const {
  std::call_once(compiled_, [this] { code_ = vm::compile(lang::compile(is_named ? name + ".game" : name, source)); });
  return code_;
}

game::RulesMaker Game::State::rules(Method method) const {
  // The maker may outlive the game.
  return [heaps = has_heap_solver() ? heap_game : std::nullopt, method, compiled = code()](Meter& meter) {
    return vm::make_rules(compiled, meter,
                          {heaps ? api::make_heap_solver(*heaps, meter) : nullptr, method != Method::search});
  };
}

bool Game::State::uses_claim(Method method) const {
  if (method == Method::claim && !has_claim()) throw lacks_claim();
  return !has_heap_solver() && (method == Method::claim || (method == Method::usual && is_named && has_claim()));
}

Error Game::State::lacks_claim() const {
  return Error(
      {.kind = ErrorKind::usage,
       .cause = concat(printable(name), " has no claim"),
       .hint = is_named ? "no fast solution of this game is known here"
                        : "add a function claim() with the parameters of move(), which returns ALICE, BOB or DRAW"});
}

void Game::State::visit_cases(Input input, const Options& options, Budget& budget,
                              const game::CaseVisitor& visit) const {
  if (core != nullptr && options.method != Method::search) {
    return formulas::visit_cases(*core, detail::Access::take(input), options.cases, budget, visit);
  }
  analysis::visit_cases(rules(options.method), detail::Access::take(input), options.cases, uses_claim(options.method),
                        budget, visit);
}

Game::Game(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Game Game::load(std::string_view name_or_path) {
  const bool is_path = name_or_path.find('/') != std::string_view::npos || name_or_path.ends_with(".game");
  if (is_path) return from_file(name_or_path);
  if (!octal::looks_like_code(name_or_path)) return named(name_or_path);
  auto state = std::make_shared<State>();
  state->name = name_or_path;
  state->heap_game = api::heap_game_of(octal::Code::parse(name_or_path));
  state->source = octal::rule_file(state->heap_game->code);
  state->is_named = true;
  return Game(std::move(state));
}

Game Game::from_file(const std::filesystem::path& path) {
  Budget unlimited;
  input::Cursor cursor(input::open_file(path), unlimited);
  return from_source(cursor.ahead(lang::kLargestRuleFile + 1), path.string());
}

Game Game::from_source(std::string_view source, std::string name) {
  auto state = std::make_shared<State>();
  state->name = std::move(name);
  state->source = source;
  static_cast<void>(state->code());
  return Game(std::move(state));
}

Game Game::named(std::string_view name) {
  for (const api::CatalogueEntry& entry : api::catalogue()) {
    if (entry.name != name) continue;
    auto state = std::make_shared<State>();
    state->name = name;
    state->source = entry.source;
    state->is_named = true;
    state->core = formulas::find_core_game(name);
    state->heap_game = api::find_heap_game(name);
    return Game(std::move(state));
  }
  throw unknown_game(name);
}

std::vector<std::string> Game::names() {
  std::vector<std::string> names;
  for (const api::CatalogueEntry& entry : api::catalogue()) names.emplace_back(entry.name);
  return names;
}

const std::string& Game::name() const { return state_->name; }
std::string_view Game::source() const { return state_->source; }
std::string Game::description() const { return std::string(trimmed(state_->program().docstring)); }

std::string_view version() noexcept { return WHOWINS_VERSION; }

}  // namespace whowins
