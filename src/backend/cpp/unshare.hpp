#pragma once

#include <string>
#include <vector>

#include "backend/cpp/unit.hpp"

namespace whowins::cpp {

/// A position is a value. This adds the statements that give the one at `place` lists, sets and dicts of its own.
void unshare(Unit& unit, const std::string& place, const ir::Type& type, std::vector<std::string>& lines);

}  // namespace whowins::cpp
