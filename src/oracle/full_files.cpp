#include "oracle/full_files.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/hash.hpp"
#include "base/numbers.hpp"

namespace whowins::oracle {
namespace {

using inputs::Filling;
using inputs::MadeInput;

// While it lives, each input that is made keeps to a share of what is left of the limited sums.
class SumShare {
 public:
  SumShare(inputs::InputMaker& maker, std::map<std::uint32_t, Wide> used, UInt shares)
      : maker_(maker),
        reserved_before_(std::exchange(maker.reserved_sums, std::move(used))),
        shares_before_(std::exchange(maker.shares_of_sums, shares)) {}
  SumShare(const SumShare&) = delete;
  SumShare& operator=(const SumShare&) = delete;
  ~SumShare() {
    maker_.reserved_sums = std::move(reserved_before_);
    maker_.shares_of_sums = shares_before_;
  }

 private:
  inputs::InputMaker& maker_;
  std::map<std::uint32_t, Wide> reserved_before_;
  UInt shares_before_;
};

// The answers of a file may take about as much memory as the text of its values does.
UInt most_answer_bytes(const inputs::InputMaker& maker) { return 8 * maker.value_limit(); }

}  // namespace

bool FullFile::is_answered() const { return std::ranges::all_of(samples, &Sample::is_answered); }

FullFiles::FullFiles(Testbed& testbed, UInt seed, UInt search_steps)
    : testbed_(testbed),
      rng_(seed),
      search_steps_(search_steps),
      rare_(testbed.maker(), testbed.meter(), testbed.traits(), testbed.oracle().known_solution(), seed),
      least_(testbed.files().least_input()) {
  if (!least_) return;

  // Those that most often show a fault come first, as a check may not have time for all.
  shapes_ = {
      {Count::most, Filling::uniform},      {Count::fewest, Filling::uniform},    {Count::fewest, Filling::highest},
      {Count::some, Filling::uniform},      {Count::fewest, Filling::descending}, {Count::most, Filling::highest},
      {Count::fewest, Filling::lowest},     {Count::fewest, Filling::ascending},  {Count::one_large, Filling::ends},
      {Count::fewest, Filling::uniform, 0}, {Count::fewest, Filling::uniform, 1}};

  const auto sizes = std::ranges::count(least_->tape, inputs::Role::size, &inputs::Track::role);
  std::erase_if(shapes_, [&](const Shape& shape) {
    if (shape.count != Count::fewest && count_of(shape.count) == count_of(Count::fewest)) return true;
    const bool needs_sizes = shape.filling != Filling::uniform && shape.filling != Filling::highest;
    return (needs_sizes && sizes == 0) || (shape.first_size && sizes < 2);
  });
}

bool FullFiles::has_many_cases_left() const {
  return std::ranges::any_of(std::span(shapes_).subspan(next_shape_),
                             [](const Shape& shape) { return shape.count != Count::fewest; });
}

bool FullFiles::has_judge_limits() const {
  return testbed_.traits().count.most != kIntMax || !testbed_.maker().sum_limits().empty();
}

// Rules that do not limit the number of cases leave that to the judge, so any number might be too many.
UInt FullFiles::most_cases() const {
  const UInt fewest = testbed_.files().fewest_cases();
  if (testbed_.traits().count.most == kIntMax) return fewest;

  UInt most =
      std::min(testbed_.files().most_cases(), testbed_.maker().value_limit() / std::max<UInt>(least_->values, 1));
  for (const auto& [place, sum] : least_->sums) {
    if (sum.total > 0) most = std::min(most, static_cast<UInt>(sum.limit() / sum.total));
  }
  return std::max(most, fewest);
}

UInt FullFiles::count_of(Count count) const {
  const UInt fewest = testbed_.files().fewest_cases();
  if (count == Count::fewest) return fewest;
  if (count != Count::some) return most_cases();
  return std::max(fewest, static_cast<UInt>(square_root(static_cast<Int>(most_cases()))));
}

// A judge limits the size of a file even where the rules do not. No judge is as strict as this.
UInt FullFiles::values_in_a_file(UInt cases) const {
  constexpr UInt kValuesWithoutALimit = 1'000'000;

  const inputs::InputMaker& maker = testbed_.maker();
  if (cases == 1 || !maker.sum_limits().empty()) return maker.value_limit();
  return std::min(maker.value_limit(), std::max(kValuesWithoutALimit, cases * least_->values));
}

// Rules may demand a sorted list, so that only some fillings give a long one.
std::optional<LargestInput> FullFiles::largest_case() {
  const Room room{testbed_.maker().value_limit(), testbed_.maker().reserved_sums};
  std::optional<LargestInput> largest;
  for (const Filling filling : {Filling::uniform, Filling::ascending, Filling::descending}) {
    std::optional<LargestInput> found = fit({Count::fewest, filling}, room, nullptr);
    if (found && (!largest || found->input.values > largest->input.values)) largest = std::move(found);
    if (largest && largest->input.values > inputs::InputMaker::kFewValues) break;
  }
  return largest;
}

// All cases but the last get one share, and the last gets what they leave.
std::optional<FullFile> FullFiles::next() {
  const Shape shape = shapes_.at(next_shape_++);
  const UInt count = count_of(shape.count);
  Room rest{values_in_a_file(count)};

  FullFile file;
  if (shape.count == Count::some || shape.count == Count::most) {
    add_largest_cases(file, count - 1, shape, {.values = rest.values / count, .shares = count});
  } else if (count > 1) {
    add_least_cases(file, count - 1);
  }

  for (const Sample* sample : file.cases) {
    rest.values -= std::min(sample->input.values, rest.values);
    for (const auto& [place, sum] : sample->input.sums) rest.used_sums[place] += sum.total;
  }
  add_largest_cases(file, 1, shape, rest);

  if (file.cases.size() < testbed_.files().fewest_cases() || !keeps_to_sums(file.cases)) return std::nullopt;
  if (!given_.emplace(file.cases.size(), hash_bytes(file.cases.back()->input.text)).second) return std::nullopt;
  return file;
}

const game::Case* FullFiles::last_case_of(const FullFile& file) const {
  return testbed_.files().earlier_cases_matter() && !file.cases.empty() ? &file.cases.back()->input.entered : nullptr;
}

void FullFiles::add_least_cases(FullFile& file, UInt count) {
  const auto make_least = [&](const game::Case* before) {
    inputs::ReplayChooser chooser(least_->tape);
    return testbed_.maker().make(chooser, inputs::InputMaker::kFewValues, before);
  };
  const UInt distinct = testbed_.files().earlier_cases_matter() ? count : 1;
  spread(file, count, make_more(answer(*least_), distinct, make_least));
}

void FullFiles::add_largest_cases(FullFile& file, UInt count, const Shape& shape, const Room& each) {
  std::optional<LargestInput> largest = count > 0 ? fit(shape, each, last_case_of(file)) : std::nullopt;
  if (!largest) return;

  const auto make_alike = [&](const game::Case* before) {
    return make(shape.filling, largest->dimensions, each, before);
  };
  std::vector<Sample> made = make_more(answer(std::move(largest->input)), count, make_alike);
  if (count > 1 && shape.filling == Filling::uniform && !testbed_.files().earlier_cases_matter()) {
    const SumShare share(testbed_.maker(), each.used_sums, each.shares);
    add_rare_answers(made, largest->dimensions.magnitude);
  }
  spread(file, count, std::move(made));
}

// Returns up to `count` cases, the first among them. Where earlier cases matter, each follows the one before.
std::vector<Sample> FullFiles::make_more(Sample first, UInt count, const MakeCase& make) {
  // After these, which take about a tenth of a second, the cases that have been made are repeated.
  constexpr UInt kSteps = 10'000'000;
  // A sample takes as much memory as this many values of a long input.
  constexpr UInt kValuesForASample = 25;

  const bool follows = testbed_.files().earlier_cases_matter();
  const UInt most = std::min(count, testbed_.maker().value_limit() / kValuesForASample);
  const UInt end = testbed_.steps() + (follows ? kStepsForAClaim : kSteps);
  const bool is_answered = first.is_answered;
  UInt answer_bytes = first.right.text.size();

  std::vector<Sample> made;
  made.push_back(std::move(first));
  while (made.size() < most && testbed_.steps() < end && answer_bytes < most_answer_bytes(testbed_.maker()) &&
         !testbed_.is_late()) {
    std::optional<MadeInput> input = make(follows ? &made.back().input.entered : nullptr);
    if (!input) continue;

    Sample sample = is_answered ? answer(std::move(*input)) : unanswered(std::move(*input));
    answer_bytes += sample.right.text.size();
    if (sample.is_answered == is_answered) made.push_back(std::move(sample));
  }
  return made;
}

// Random cases of this size may all have one answer. Others are built, and kept if they are as large.
void FullFiles::add_rare_answers(std::vector<Sample>& samples, UInt magnitude) {
  constexpr UInt kSteps = 10'000'000;
  constexpr int kMostClimbs = 100;

  const std::string common = samples[0].right.text;
  const UInt values = samples[0].input.values;
  if (std::ranges::any_of(samples, [&](const Sample& sample) { return sample.right.text != common; })) return;

  const UInt end = testbed_.steps() + kSteps;
  for (int k = 0; k < kMostClimbs && testbed_.steps() < end && testbed_.oracle().trusts_claim(); ++k) {
    std::optional<Sample> rare = rare_.next_rare({samples[0].input.length, magnitude}, values);
    if (rare && rare->input.values == values && rare->right.text != common) samples.push_back(std::move(*rare));
  }
}

// Repeats the samples in random order until there are `count`, with each answer about as often as any other. Where
// earlier cases matter, each was made for its own place, so none can be repeated.
void FullFiles::spread(FullFile& file, UInt count, std::vector<Sample> samples) {
  const bool keeps_order = testbed_.files().earlier_cases_matter();
  std::map<std::string_view, CaseOrder> by_answer;
  for (Sample& sample : samples) {
    const Sample& kept = file.samples.emplace_back(std::move(sample));
    (keeps_order ? file.cases : by_answer[kept.right.text]).push_back(&kept);
  }
  if (keeps_order) return;

  std::vector<CaseOrder> groups;
  groups.reserve(by_answer.size());
  for (auto& [text, group] : by_answer) groups.push_back(std::move(group));
  rng_.shuffle(groups);

  CaseOrder cases;
  UInt answer_bytes = 0;
  for (std::size_t k = 0; k < count && answer_bytes < most_answer_bytes(testbed_.maker()); ++k) {
    const CaseOrder& group = groups[k % groups.size()];
    cases.push_back(group[k / groups.size() % group.size()]);
    answer_bytes += cases.back()->right.text.size();
  }
  rng_.shuffle(cases);
  file.cases.insert(file.cases.end(), cases.begin(), cases.end());
}

std::optional<LargestInput> FullFiles::fit(const Shape& shape, const Room& room, const game::Case* before) {
  inputs::InputMaker& maker = testbed_.maker();
  const bool is_large = room.values > inputs::InputMaker::kFewValues;

  // Most limited sums are of a length.
  std::vector<UInt> likely{room.values};
  if (is_large) likely.assign(fitted_lengths_.begin(), fitted_lengths_.end());
  const SumShare share(maker, room.used_sums, room.shares);
  for (const auto& [place, limit] : maker.sum_limits())
    likely.push_back(static_cast<UInt>(std::clamp<Wide>(maker.share_of_sum(place), 0, room.values)));

  const auto make_to = [&](const inputs::Dimensions& dimensions) {
    return make(shape.filling, dimensions, room, before);
  };
  std::optional<LargestInput> largest = largest_input(make_to, std::move(likely), shape.first_size, testbed_.meter());
  if (largest && largest->input.values > inputs::InputMaker::kFewValues)
    fitted_lengths_ = {largest->dimensions.lengths.begin(), largest->dimensions.lengths.end()};
  return largest;
}

std::optional<MadeInput> FullFiles::make(Filling filling, const inputs::Dimensions& dimensions, const Room& room,
                                         const game::Case* before) {
  inputs::InputMaker& maker = testbed_.maker();
  const SumShare share(maker, room.used_sums, room.shares);
  inputs::ExtremeChooser chooser(rng_, dimensions, filling);

  // A chooser keeps a size to a part of the room, so it gets more than the case may use.
  constexpr UInt kSlack = 4;
  std::optional<MadeInput> input = maker.make(chooser, std::min(kSlack * room.values, maker.value_limit()), before);
  if (!input || input->values > room.values) return std::nullopt;
  return input;
}

Sample FullFiles::answer(MadeInput input) {
  // The largest cases of one game are much alike, so a search that has failed twice is not tried again.
  constexpr int kMostFailedSearches = 2;

  Oracle& oracle = testbed_.oracle();
  const bool searches = !oracle.trusts_claim() && failed_searches_ < kMostFailedSearches;
  std::optional<Sample> sample = oracle.answer(input, searches ? search_steps_ : 0);
  if (searches && !sample) ++failed_searches_;
  if (!sample) return unanswered(std::move(input));

  sample->is_counted = false;
  sample->is_far = true;
  return std::move(*sample);
}

}  // namespace whowins::oracle
