// Lays a table out as a group for each length, each with as many different values as a person can still read.
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "commands/table/table_layout.hpp"

namespace whowins::commands {
namespace {

// A group of this size fills a few screens.
constexpr std::size_t kReadableGroup = 700;
// Ranges may ask for larger groups, but no further length is started after so many inputs.
constexpr std::size_t kMostGroupedInputs = 100'000;
// A pattern mostly shows within so many lengths. Words get more, because they have fewer inputs of each length.
constexpr std::size_t kUsualLengths = 5;
constexpr std::size_t kUsualWordLengths = 8;
// With no more different values than this, small numbers keep to one digit.
constexpr UInt kMostDifferentValues = 9;

class LayoutByLength {
 public:
  LayoutByLength(InputLister& lister, const TableRequest& request, game::Rules& rules, Memory& memory)
      : lister_(lister), request_(request), rules_(rules), memory_(memory) {}

  TableLayout run() && {
    std::size_t listed = 0;
    std::optional<UInt> length = 0;
    while (length && !lister_.is_late() && listed < kMostGroupedInputs && wants_length(*length)) {
      BoxListing found = readable_inputs(*length);
      // A group that is cut short shows no pattern, so it stays only if it is the first or was asked for.
      if (!found.is_whole && !layout_.table.groups.empty() && request_.ranges.empty()) break;

      length = found.is_whole ? found.next_length : std::nullopt;
      listed += found.inputs.size();
      if (!found.inputs.empty()) add_group(std::move(found));
    }

    layout_.table.counts_letters = !has_numbers_;
    layout_.table.merges_equal_inputs = rules_.traits().has_canonical;
    return std::move(layout_);
  }

 private:
  [[nodiscard]] bool wants_length(UInt length) const {
    const std::size_t usual = has_letters_ && !has_numbers_ ? kUsualWordLengths : kUsualLengths;
    return layout_.table.groups.size() < usual || length <= longest_asked_;
  }

  // Lists the inputs of one length at ever larger magnitudes, and returns the last listing that is still readable.
  BoxListing readable_inputs(UInt length) {
    BoxListing best;
    std::optional<UInt> next_length;
    UInt different_values = 0;
    std::optional<UInt> size = 0;
    while (size && different_values < kMostDifferentValues) {
      const bool has_enough = best.inputs.size() > 1;
      const std::size_t most = has_enough || request_.ranges.empty() ? kReadableGroup : kMostGroupedInputs;
      BoxListing found = lister_.list({length, *size}, InputLister::Lengths::exactly_the_box, most);
      if (found.next_length) next_length = std::min(next_length.value_or(kAnyMagnitude), *found.next_length);
      if (!found.is_whole && has_enough) break;

      // A magnitude that adds no input counts only once it is far past the last that did, which ends the loop for
      // rules that accept no more.
      const bool adds_inputs = found.inputs.size() > best.inputs.size();
      if (adds_inputs || *size >= best.box.magnitude + kMostDifferentValues) ++different_values;
      if (!adds_inputs) found.box = best.box;

      size = found.is_whole ? found.next_magnitude : std::nullopt;
      if (found.inputs.size() >= best.inputs.size()) best = std::move(found);
    }

    best.next_length = next_length;
    return best;
  }

  void add_group(BoxListing found) {
    OutcomeTable::Group& group = layout_.table.groups.emplace_back();
    group.length = found.box.length;
    if (found.next_magnitude) group.magnitude = found.box.magnitude;
    group.is_cut_short = !found.is_whole;

    std::set<std::string> seen;
    for (inputs::MadeInput& input : found.inputs) {
      note_contents(input);
      const bool is_new = !rules_.traits().has_canonical || seen.insert(canonical_key(input.entered)).second;
      if (is_new) layout_.add_cell(std::move(input));
    }
  }

  void note_contents(const inputs::MadeInput& input) {
    has_numbers_ |= input.has_numbers;
    has_letters_ |= input.has_letters;
    for (const inputs::Reading& reading : input.readings) {
      const auto range = request_.ranges.find(reading.name);
      const bool range_is_of_length = reading.is_size || reading.value.kind == Value::Kind::text;
      if (range != request_.ranges.end() && range_is_of_length) {
        longest_asked_ = std::max(longest_asked_, magnitude(range->second.most));
      }
    }
  }

  [[nodiscard]] std::string canonical_key(const game::Case& entered) const {
    ByteBuffer key(memory_);
    rules_.enter(entered);
    try {
      rules_.append_canonical(entered.first.bytes, key);
    } catch (const game::Overflow&) {
      // The search will meet the overflow again, and count it.
      return entered.first.bytes;
    }
    return concat(entered.first.mover, ' ', entered.constants.size(), ' ', entered.constants, key.from(0));
  }

  InputLister& lister_;
  const TableRequest& request_;
  game::Rules& rules_;
  Memory& memory_;
  TableLayout layout_;
  bool has_numbers_ = false;
  bool has_letters_ = false;
  /// The greatest length that a range of the request asks for.
  UInt longest_asked_ = 0;
};

}  // namespace

TableLayout lay_out_by_length(InputLister& lister, const TableRequest& request, game::Rules& rules, Memory& memory) {
  return LayoutByLength(lister, request, rules, memory).run();
}

}  // namespace whowins::commands
