// The whole public API, but for process.hpp, which only a front end needs. docs/library.md shows it in use.
#pragma once

#include <whowins/board.hpp>
#include <whowins/check.hpp>
#include <whowins/core_games.hpp>
#include <whowins/coverage.hpp>
#include <whowins/discover.hpp>
#include <whowins/error.hpp>
#include <whowins/explain.hpp>
#include <whowins/export.hpp>
#include <whowins/game.hpp>
#include <whowins/gen.hpp>
#include <whowins/grundy.hpp>
#include <whowins/input.hpp>
#include <whowins/match.hpp>
#include <whowins/options.hpp>
#include <whowins/program_runner.hpp>
#include <whowins/solve.hpp>
#include <whowins/table.hpp>
#include <whowins/value.hpp>
#include <whowins/winner.hpp>
