#include "session.hpp"

#include <algorithm>
#include <chrono>
#include <new>
#include <utility>

#include <whowins/process.hpp>

#include "results.hpp"

namespace whowins::web {
namespace {

using render::Json;

// A browser ends a tab that takes much more, above all on a phone.
constexpr std::uint64_t kMemoryLimit = std::uint64_t{1} << 30;

// The page tells by these names which editor a place is in.
constexpr const char* kRulesName = "rules.game";
constexpr const char* kInputName = "input";

Cases cases_named(std::string_view name) {
  if (name == "counted") return Cases::counted;
  return name == "single" ? Cases::single : Cases::usual;
}

Method method_named(std::string_view name) {
  if (name == "search") return Method::search;
  return name == "claim" ? Method::claim : Method::usual;
}

// A game of the catalogue keeps its formula and its reasons for as long as its rules are unchanged.
Game game_from(const std::string& rules, const std::string& name) {
  if (std::ranges::count(Game::names(), name) > 0) {
    if (Game game = Game::named(name); game.source() == rules) return game;
  }
  return Game::from_source(rules, kRulesName);
}

}  // namespace

std::string Session::answer(std::string_view text, std::string input, Progress on_progress) {
  on_progress_ = std::move(on_progress);
  process::limit_heap(kMemoryLimit);

  const Json request = Json::parse(text);
  const auto began = std::chrono::steady_clock::now();
  Diagnostic failure;
  try {
    return render::json_text({{"result", result_of(request, std::move(input))}});
  } catch (const Error& error) {
    failure = error.diagnostic();
  } catch (const std::bad_alloc&) {
    failure = {.kind = ErrorKind::limit, .cause = "the browser has no more memory to give"};
  }

  Json error = render::json_of(failure);
  if (failure.kind == ErrorKind::limit) {
    const auto timeout = options_of(request).timeout;
    error["isOutOfTime"] = timeout && std::chrono::steady_clock::now() - began >= *timeout;
    // The search may hold most of the memory.
    exploration_.reset();
  }
  return render::json_text({{"error", std::move(error)}});
}

Json Session::result_of(const Json& request, std::string input) {
  const Game& game = game_with(request);
  const auto call = request.at("call").get<std::string>();
  if (call == "explore") return explore(game, std::move(input), request);

  exploration_.reset();
  const Options options = options_of(request);
  if (call == "compile") return {{"description", game.description()}};
  if (call == "solve") return answers_json(game, Input::text(std::move(input), kInputName), options);
  if (call == "table") return table_json(game, request.at("ranges"), options);
  if (call == "grundy") return grundy_json(game, options);
  if (call == "check") return check_json(game, options);
  if (call == "discover") return discovery_json(game, options);
  if (call == "export") return export_json(game, options);
  throw Error(ErrorKind::usage, "there is no call " + call);
}

const Game& Session::game_with(const Json& request) {
  const auto rules = request.at("rules").get<std::string>();
  if (!game_ || rules != rules_) {
    exploration_.reset();
    game_.reset();
    game_ = game_from(rules, request.value("origin", ""));
    rules_ = rules;
  }
  return *game_;
}

Options Session::options_of(const Json& request) {
  Options options{.cases = cases_named(request.value("cases", "")),
                  .method = method_named(request.value("method", "")),
                  .threads = 1,
                  .max_memory = kMemoryLimit,
                  // A match outlives its request, and must report to the latest one.
                  .on_progress = [this](std::string_view line) { on_progress_(line); }};
  if (request.contains("seconds")) options.timeout = std::chrono::duration<double>(request["seconds"].get<double>());
  return options;
}

Json Session::explore(const Game& game, std::string input, const Json& request) {
  Json settings = Json::array();
  for (const char* key : {"cases", "method", "seconds", "caseNumber"}) settings.push_back(request.value(key, Json()));
  std::string start = render::json_text(settings) + input;

  if (!exploration_ || start != explored_) {
    exploration_.reset();
    std::optional<Match> match = play(game, Input::text(std::move(input), kInputName), options_of(request),
                                      request.at("caseNumber").get<std::uint64_t>());
    if (!match) throw Error(ErrorKind::usage, "the input has no such case");
    exploration_.emplace(std::move(*match));
    explored_ = std::move(start);
  }

  exploration_->follow(request.at("path"));
  return exploration_->standing(request.at("moves").get<std::size_t>(), request.at("judged").get<std::size_t>());
}

}  // namespace whowins::web
