#include "oracle/file_builder.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "inputs/random_chooser.hpp"
#include "inputs/size_order.hpp"

namespace whowins::oracle {
namespace {

// The first valid inputs turn up within this many attempts in order of size.
constexpr int kAttemptsInOrder = 3000;

// What the cases of a file so far add to each limited sum.
class RunningSums {
 public:
  RunningSums() = default;
  explicit RunningSums(std::span<const Sample> samples) {
    for (const Sample& sample : samples) add(sample.input);
  }

  [[nodiscard]] bool has_room_for(const inputs::MadeInput& input) const {
    return std::ranges::all_of(input.sums, [&](const auto& entry) {
      const auto total = totals_.find(entry.first);
      return total == totals_.end() || total->second <= entry.second.room;
    });
  }
  void add(const inputs::MadeInput& input) {
    for (const auto& [place, sum] : input.sums) totals_[place] += sum.total;
  }

 private:
  std::map<std::uint32_t, Wide> totals_;
};

// Replaces the line end at the end of the text by this many, or by a space.
void set_line_ends(std::string& text, UInt count) {
  if (count == 0 && text.ends_with('\n')) text.back() = ' ';
  if (count > 1) text += '\n';
}

// While it lives, work goes on although the time is up. A file needs its cases and its end mark even then.
class Persistence {
 public:
  explicit Persistence(Meter& meter) : meter_(meter), abandoned_(std::exchange(meter.abandoned, nullptr)) {}
  Persistence(const Persistence&) = delete;
  Persistence& operator=(const Persistence&) = delete;
  ~Persistence() { meter_.abandoned = std::move(abandoned_); }

 private:
  Meter& meter_;
  std::function<bool()> abandoned_;
};

}  // namespace

bool FileBuilder::place(Sample& sample, std::span<const Sample> before) {
  return before.size() < most_cases() && RunningSums(before).has_room_for(sample.input) && move_after(sample, before);
}

bool FileBuilder::fill(std::vector<Sample>& file) {
  const std::size_t own_cases = file.size();
  RunningSums sums(file);
  while (file.size() < fewest_cases()) {
    const auto fits = [&](Sample filler) {
      if (!sums.has_room_for(filler.input) || !move_after(filler, file)) return false;
      sums.add(filler.input);
      file.push_back(std::move(filler));
      return true;
    };
    if (std::ranges::any_of(fillers(), fits)) continue;
    file.resize(own_cases);
    return false;
  }
  return true;
}

void FileBuilder::reserve_room() {
  if (fewest_cases() == 1) return;
  std::map<std::uint32_t, Wide> least;
  for (const Sample& filler : fillers()) {
    for (const auto& [place, sum] : filler.input.sums) {
      Wide& kept = least.try_emplace(place, sum.total).first->second;
      kept = std::min(kept, sum.total);
    }
  }
  for (const auto& [place, total] : least) maker_.reserved_sums[place] = total * static_cast<Wide>(fewest_cases() - 1);
}

std::optional<inputs::MadeInput> FileBuilder::least_input() {
  inputs::SizeOrder order;
  for (int k = 0; k < kAttemptsInOrder && !order.is_finished(); ++k) {
    if (std::optional<inputs::MadeInput> input = order.next(maker_)) return input;
  }
  return std::nullopt;
}

// The first few inputs in order of size.
const std::vector<Sample>& FileBuilder::fillers() {
  constexpr std::size_t kWanted = 8;
  constexpr UInt kSearchSteps = 1'000'000;
  if (fillers_) return *fillers_;

  const Persistence persistence(meter_);
  fillers_.emplace();
  inputs::SizeOrder order;
  // The deadline does not stop this, so it must not go on with inputs that are too hard once it has a few.
  const UInt end = meter_.steps() + kWanted * kSearchSteps;
  for (int k = 0; k < kAttemptsInOrder && fillers_->size() < kWanted && !order.is_finished(); ++k) {
    if (!fillers_->empty() && meter_.steps() > end) break;
    std::optional<inputs::MadeInput> input = order.next(maker_);
    const std::optional<game::Answer> right = input ? oracle_.by_search(*input, kSearchSteps) : std::nullopt;
    if (right) fillers_->push_back({.input = std::move(*input), .right = *right, .is_counted = false});
  }
  return *fillers_;
}

// Gives the sample the answer that it has after these cases.
bool FileBuilder::move_after(Sample& sample, std::span<const Sample> before) {
  if (!earlier_cases_matter() || (before.empty() && sample.input.entered.number == 1)) return true;
  if (!sample.is_answered) return false;

  std::optional<inputs::MadeInput> input = sample.input;
  input->entered.number = before.size() + 1;
  if (traits_.carries_constants) {
    inputs::ReplayChooser chooser(sample.input.tape);
    input = maker_.make(chooser, maker_.value_limit(), before.empty() ? nullptr : &before.back().input.entered);
    if (!input || input->text != sample.input.text || !RunningSums(before).has_room_for(*input)) return false;
  }

  std::optional<Sample> again = oracle_.answer(std::move(*input), sample.is_searched ? kStepsForAClaim : 0);
  if (!again || again->is_searched != sample.is_searched) return false;
  sample.input = std::move(again->input);
  sample.right = std::move(again->right);
  return true;
}

std::string FileBuilder::text_of(const CaseOrder& cases) {
  std::string text;
  if (traits_.format == input::CaseFormat::counted) text = concat(cases.size(), '\n');

  const inputs::LineEnds& line_ends = maker_.line_ends;
  for (std::size_t k = 0; k < cases.size(); ++k) {
    if (!text.empty()) set_line_ends(text, k == 0 ? line_ends.after_the_count : line_ends.between_cases);
    text += cases[k]->input.text;
  }
  if (traits_.format == input::CaseFormat::until_end) text += end_mark_after(cases);
  return text;
}

std::string FileBuilder::text_of(const inputs::MadeInput& input) {
  std::vector<Sample> file{{input}};
  // If no others fit beside it, the case is still worth showing.
  static_cast<void>(fill(file));
  return text_of(file);
}

std::string FileBuilder::end_mark_after(const CaseOrder& cases) {
  if (!first_end_mark_) first_end_mark_ = find_end_mark(nullptr);

  const bool may_differ = traits_.carries_constants && !first_end_mark_->empty() && !cases.empty();
  return may_differ ? find_end_mark(&cases.back()->input.entered) : *first_end_mark_;
}

// Returns a text that makes `start` call `stop()`, or "" if no short one does.
std::string FileBuilder::find_end_mark(const game::Case* before) {
  // A mark is nearly always a few zeros or a -1, or else a value at a limit, so a short search finds it.
  constexpr int kAttemptsAtTheLimits = 300;

  const Persistence persistence(meter_);
  std::optional<std::string> mark;

  inputs::SizeOrder order;
  for (int k = 0; k < kAttemptsInOrder && !order.is_finished() && !mark; ++k) {
    order.next(maker_, before);
    if (!order.is_between_passes()) mark = maker_.end_mark();
  }

  Rng rng(1);
  for (int k = 0; k < kAttemptsAtTheLimits && !mark; ++k) {
    inputs::RandomChooser chooser(rng, {.length = 1, .magnitude = kAnyMagnitude});
    maker_.make(chooser, inputs::InputMaker::kFewValues, before);
    mark = maker_.end_mark();
  }

  return mark.value_or("");
}

std::string answers_of(const CaseOrder& cases) {
  std::string text;
  for (const Sample* sample : cases) {
    text += sample->right.text;
    text += '\n';
  }
  return text;
}

bool keeps_to_sums(const CaseOrder& cases) {
  RunningSums sums;
  for (const Sample* sample : cases) {
    if (!sums.has_room_for(sample->input)) return false;
    sums.add(sample->input);
  }
  return true;
}

}  // namespace whowins::oracle
