#pragma once

#include "commands/table/table.hpp"

namespace whowins::analysis {

/// A table with its shape and its cells, none of them solved yet. Throws if it would have none, or too many.
Table lay_out_table(search::Worker& worker, const TableRequest& request);

}  // namespace whowins::analysis
