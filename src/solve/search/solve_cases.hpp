// Working through all the cases of an input with the rules of a game.
#pragma once

#include "game/answer_log.hpp"
#include "input/source.hpp"
#include "solve/search/worker.hpp"

namespace whowins::search {

/// Reads every case of an input and then answers them, with threads if there are several. If one fails, `log` keeps the
/// answers before it and its error is thrown, whatever the number of threads.
void solve_cases(const Setup& setup, std::unique_ptr<input::Source> source, const Options& options, bool by_claim,
                 Budget& budget, game::AnswerLog& log);

/// Reads every case of an input. Their strategies are those of the search.
std::unique_ptr<game::CaseList> read_cases(const Setup& setup, std::unique_ptr<input::Source> source, Cases cases,
                                           Fallback fallback, Budget& budget);

}  // namespace whowins::search
