#pragma once

#include <whowins/whowins.hpp>

#include "arguments.hpp"
#include "output.hpp"

namespace whowins::cli {

Exit run_check(const Arguments& arguments, Output& output);
Exit run_discover(const Arguments& arguments, Output& output);
Exit run_gen(const Arguments& arguments, Output& output);
Exit run_explain(const Arguments& arguments, Output& output);
Exit run_export(const Arguments& arguments, Output& output);
Exit run_play(const Arguments& arguments, Output& output);
Exit run_table(const Arguments& arguments, Output& output);
Exit run_games(const Arguments& arguments, Output& output);
Exit run_grundy(const Arguments& arguments, Output& output);
Exit run_solve(const Arguments& arguments, Output& output);

/// The FILE argument. If that is a terminal, says what to type.
Input open_input(const Arguments& arguments, const Game& game);

}  // namespace whowins::cli
