#pragma once

#include <exception>

#include "input/source.hpp"
#include "solve/search/search.hpp"

namespace whowins::search {

/// The rules and the search of one thread.
struct Worker {
  Worker(const game::RulesMaker& make_rules, Budget& budget)
      : meter(budget), rules(make_rules(meter)), search(make_search(*rules, meter)) {}

  Meter meter;
  std::unique_ptr<game::Rules> rules;
  std::unique_ptr<Search> search;
};

/// Reads every case of an input and then answers them, with threads if there are several. If one fails, `log` keeps the
/// answers before it and its error is thrown, whatever the number of threads.
void solve_cases(const game::RulesMaker& make_rules, std::unique_ptr<input::Source> source, const Options& options,
                 bool by_claim, Budget& budget, game::AnswerLog& log);

/// An error of the kind `limit`, with how far the search got and what would help. Any other stays as it is.
Error with_progress(const Error& error, const Search& search, std::uint64_t case_number, bool by_claim);

/// The line of progress of a search.
std::string progress_of(const Search& search, Budget& budget);

}  // namespace whowins::search
