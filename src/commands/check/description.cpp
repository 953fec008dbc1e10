#include "commands/check/description.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "base/text.hpp"

namespace whowins::commands::check {
namespace {

using inputs::Role;
using inputs::Track;

std::string signed_text(Int number) { return concat(number < 0 ? "-" : "", grouped(magnitude(number))); }

// What one read has given in all the cases.
struct ReadSummary {
  const Track* first;
  Int lowest = kIntMax;
  Int highest = kIntMin;
  bool has_a_list = false;
  bool ascends = true;
  bool descends = true;

  void add(const Track& track) {
    const auto [low, high] = std::ranges::minmax(track.values);
    lowest = std::min(lowest, low);
    highest = std::max(highest, high);
    has_a_list |= track.values.size() > 2;
    ascends &= std::ranges::is_sorted(track.values);
    descends &= std::ranges::is_sorted(track.values, std::greater());
  }

  [[nodiscard]] std::string text(bool is_of_a_word) const {
    std::string name = first->name.empty() ? "each number" : printable(first->name);
    if (first->name.empty() && first->role == Role::size) name = "the length";
    if (!first->name.empty() && is_of_a_word) name = "the length of " + name;
    if (!first->name.empty() && first->role == Role::element) name = "each item of " + name;

    if (lowest == highest) return concat(name, " is ", signed_text(lowest));
    std::string range = concat(name, " is from ", signed_text(lowest), " to ", signed_text(highest));
    if (!has_a_list || ascends == descends) return range;
    return concat(range, ", in ", ascends ? "ascending" : "descending", " order");
  }
};

}  // namespace

std::string description_of(const oracle::CaseOrder& cases) {
  // A screen shows this many values whole.
  constexpr UInt kMostValuesShown = 200;

  const UInt values = values_in(cases);
  if (values <= kMostValuesShown) return "";

  std::vector<ReadSummary> reads;
  std::set<std::uint32_t> words;
  for (const oracle::Sample* sample : std::set(cases.begin(), cases.end())) {
    for (const Track& track : sample->input.tape) {
      if (track.role == Role::letter) words.insert(track.field);
      if (track.role != Role::size && !is_numeric(track.role)) continue;

      auto read = std::ranges::find(reads, track.field, [](const ReadSummary& one) { return one.first->field; });
      if (read == reads.end()) read = reads.insert(read, {&track});
      read->add(track);
    }
  }

  std::ranges::sort(reads, {}, [](const ReadSummary& one) { return one.first->field; });
  std::vector<std::string> parts;
  parts.reserve(reads.size());
  for (const ReadSummary& read : reads) parts.push_back(read.text(words.contains(read.first->field)));
  return concat(counted(cases.size(), "case"), " with ", counted(values, "value"), parts.empty() ? "" : ": ",
                joined(parts, "; "), '.');
}

}  // namespace whowins::commands::check
