// Finds the lists and strings of a position that only ever lose their ends, and stands two offsets in for each.
#pragma once

#include "lang/ir/ir.hpp"

namespace whowins::ir {

/// Rewrites `move` if the value of the position with this index, of `values` in all, only loses its ends, and says
/// whether it did. The parameter is then the whole list or string, which never changes. Two more parameters after all
/// others give the stretch that is left of it, and the position that is returned has a pair of offsets in its place.
///
/// The play of the function must have been inlined.
bool cut_by_offsets(Program& program, Function& move, std::size_t index, std::size_t values,
                    const lang::SourceFile& file);

}  // namespace whowins::ir
