#include "oracle/full_files.hpp"

#include <algorithm>
#include <span>

#include "base/hash.hpp"
#include "base/numbers.hpp"

namespace whowins::oracle {
namespace {

using inputs::Filling;
using inputs::MadeInput;

// While it lives, each input that is made keeps to a share of the limited sums.
class SumShare {
 public:
  SumShare(inputs::InputMaker& maker, const MadeInput& least, const std::map<std::uint32_t, Wide>& shares)
      : maker_(maker), before_(maker.reserved_sums) {
    for (const auto& [place, share] : shares) maker.reserved_sums[place] = least.sums.at(place).limit() - share;
  }
  SumShare(const SumShare&) = delete;
  SumShare& operator=(const SumShare&) = delete;
  ~SumShare() { maker_.reserved_sums = std::move(before_); }

 private:
  inputs::InputMaker& maker_;
  std::map<std::uint32_t, Wide> before_;
};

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
    return (needs_sizes && sizes == 0) || (shape.only_size && sizes < 2);
  });
}

bool FullFiles::has_many_cases_left() const {
  return std::ranges::any_of(std::span(shapes_).subspan(next_shape_),
                             [](const Shape& shape) { return shape.count != Count::fewest; });
}

bool FullFiles::has_judge_limits() const {
  return testbed_.traits().count.most != kIntMax || (least_ && !least_->sums.empty());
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
FullFiles::Room FullFiles::room_of_a_file(UInt cases) const {
  constexpr UInt kValuesWithoutALimit = 1'000'000;

  Room room{testbed_.maker().value_limit()};
  if (least_->sums.empty() && cases > 1)
    room.values = std::min(room.values, std::max(kValuesWithoutALimit, cases * least_->values));
  for (const auto& [place, sum] : least_->sums) room.sums[place] = sum.limit();
  return room;
}

FullFiles::Room FullFiles::room_of_the_least() const {
  Room room{least_->values};
  for (const auto& [place, sum] : least_->sums) room.sums[place] = sum.total;
  return room;
}

std::optional<LargestInput> FullFiles::largest_case() {
  if (!least_) return std::nullopt;
  Room room = room_of_a_file(1);
  for (auto& [place, sum] : room.sums) sum -= testbed_.maker().reserved_sums[place];

  return fit({Count::fewest, Filling::uniform}, room, nullptr);
}

// All cases but the last get one share, and the last gets what they leave.
std::optional<FullFile> FullFiles::next() {
  const Shape shape = shapes_.at(next_shape_++);
  const UInt count = count_of(shape.count);
  Room rest = room_of_a_file(count);

  Room each = room_of_the_least();
  if (shape.count == Count::some || shape.count == Count::most) {
    each.values = rest.values / count;
    for (auto& [place, sum] : each.sums) sum = rest.sums[place] / count;
  }

  FullFile file;
  add_cases(file, count - 1, shape, each);
  for (const Sample* sample : file.cases) {
    rest.values -= sample->input.values;
    for (const auto& [place, sum] : sample->input.sums) rest.sums[place] -= sum.total;
  }
  add_cases(file, 1, shape, rest);

  if (file.cases.size() < testbed_.files().fewest_cases() || !keeps_to_sums(file.cases)) return std::nullopt;
  if (!given_.emplace(file.cases.size(), hash_bytes(file.cases.back()->input.text)).second) return std::nullopt;
  return file;
}

void FullFiles::add_cases(FullFile& file, UInt count, const Shape& shape, const Room& each) {
  // After these, which take about a tenth of a second, the cases that have been made are repeated.
  constexpr UInt kSteps = 10'000'000;
  constexpr UInt kBytesOfASampleInValues = 100;

  // Where earlier cases matter, each is made and answered for its own place, so none can be repeated.
  const bool may_repeat = !testbed_.files().earlier_cases_matter();
  std::vector<Sample> made;
  const auto before = [&]() -> const game::Case* {
    if (may_repeat || (made.empty() && file.cases.empty())) return nullptr;
    return &(made.empty() ? *file.cases.back() : made.back()).input.entered;
  };

  std::optional<LargestInput> largest = count > 0 ? fit(shape, each, before()) : std::nullopt;
  if (!largest) return;
  made.push_back(answer(std::move(largest->input)));

  const UInt most = std::min(count, testbed_.maker().value_limit() / kBytesOfASampleInValues);
  const UInt end = testbed_.steps() + (may_repeat ? kSteps : kStepsForAClaim);
  while (made.size() < most && testbed_.steps() < end && !testbed_.is_late()) {
    std::optional<MadeInput> input = make(shape, largest->scale, each, before());
    if (!input) continue;
    Sample sample = made[0].is_answered ? answer(std::move(*input)) : unanswered(std::move(*input));
    if (sample.is_answered == made[0].is_answered) made.push_back(std::move(sample));
  }

  if (may_repeat && count > 1 && shape.filling == Filling::uniform) {
    const SumShare share(testbed_.maker(), *least_, each.sums);
    add_rare_answers(made, largest->scale);
  }
  const UInt cases = may_repeat ? count : made.size();
  spread(file, cases, std::move(made));
}

// Random cases of this size may all have one answer. Others are built, and kept if they are as large.
void FullFiles::add_rare_answers(std::vector<Sample>& samples, inputs::Scale scale) {
  constexpr UInt kSteps = 10'000'000;
  constexpr int kMostClimbs = 100;

  const std::string common = samples[0].right.text;
  const UInt values = samples[0].input.values;
  if (std::ranges::any_of(samples, [&](const Sample& sample) { return sample.right.text != common; })) return;

  const UInt end = testbed_.steps() + kSteps;
  for (int k = 0; k < kMostClimbs && testbed_.steps() < end && testbed_.oracle().trusts_claim(); ++k) {
    std::optional<Sample> rare = rare_.next_rare(scale, values);
    if (rare && rare->input.values == values && rare->right.text != common) samples.push_back(std::move(*rare));
  }
}

// Repeats the samples in random order until there are `count`, with each answer about as often as any other.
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
  for (std::size_t k = 0; k < count; ++k) {
    const CaseOrder& group = groups[k % groups.size()];
    cases.push_back(group[k / groups.size() % group.size()]);
  }
  rng_.shuffle(cases);
  file.cases.insert(file.cases.end(), cases.begin(), cases.end());
}

std::optional<LargestInput> FullFiles::fit(const Shape& shape, const Room& room, const game::Case* before) {
  // The scale of the largest single case is dear to find, and is the same for most fillings.
  const bool is_large = room.values > inputs::InputMaker::kFewValues;
  const std::tuple key(shape.count, shape.only_size, shape.filling == Filling::lowest);
  const auto make_at = [&](inputs::Scale scale) { return make(shape, scale, room, before); };
  if (const auto known = known_scales_.find(key); is_large && known != known_scales_.end()) {
    if (std::optional<MadeInput> input = make_at(known->second)) return LargestInput{known->second, std::move(*input)};
  }

  // Most limited sums are of a length.
  Wide likely_length = room.values;
  for (const auto& [place, sum] : room.sums) likely_length = std::clamp<Wide>(sum, 0, likely_length);
  std::optional<LargestInput> largest = largest_input(make_at, static_cast<UInt>(likely_length), testbed_.meter());
  if (largest && is_large && shape.count == Count::fewest) known_scales_.try_emplace(key, largest->scale);
  return largest;
}

std::optional<MadeInput> FullFiles::make(const Shape& shape, inputs::Scale scale, const Room& room,
                                         const game::Case* before) {
  inputs::InputMaker& maker = testbed_.maker();
  const SumShare share(maker, *least_, room.sums);
  inputs::ExtremeChooser chooser(rng_, scale, shape.filling, shape.only_size);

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
