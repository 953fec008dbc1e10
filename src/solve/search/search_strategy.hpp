#pragma once

#include "game/strategy.hpp"
#include "solve/search/solve_cases.hpp"

namespace whowins::analysis {

/// Perfect play in a case by the worker's search. If `may_use_claim`, the rules' claim is its known answer.
std::unique_ptr<game::Strategy> search_strategy(search::Worker& worker, game::Case entered, bool may_use_claim);

/// Reads every case of an input, and then visits each with its `search_strategy`.
void visit_cases(const game::RulesMaker& make_rules, std::unique_ptr<input::Source> source, Cases cases,
                 bool may_use_claim, Budget& budget, const game::CaseVisitor& visit);

}  // namespace whowins::analysis
