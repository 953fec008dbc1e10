#include "inputs/line_ends.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "game/text_feed.hpp"

namespace whowins::inputs {
namespace {

constexpr std::string_view kHintForIrregularLines = "call end_line() in start() where the judge ends a line";

// The lines of the numbers that one read took.
struct SeenList {
  std::vector<UInt> lines;
  std::vector<std::pair<std::uint32_t, Int>> earlier_numbers;  // of its case, by field

  [[nodiscard]] bool is_laid_out_in(LineEnds::Row row) const {
    for (const auto& [field, value] : earlier_numbers) {
      if (field == row.field) row.count = magnitude(value);
    }
    for (std::size_t k = 1; k < lines.size(); ++k) {
      if ((lines[k] != lines[k - 1]) != (row.count > 0 && k % row.count == 0)) return false;
    }
    return true;
  }

  // A grid's rows are as long as its last size says. Failing that, the list may hold pairs, or a few rows of any size.
  void add_guesses(std::vector<LineEnds::Row>& guesses) const {
    std::vector<LineEnds::Row> others{{.count = 2}};
    for (std::size_t k = earlier_numbers.size(); k-- > 0;) {
      const auto is_other_side = [&](const auto& other) {
        return Wide{other.second} * earlier_numbers[k].second == std::ssize(lines);
      };
      (std::ranges::any_of(earlier_numbers, is_other_side) ? guesses : others)
          .push_back({.field = earlier_numbers[k].first});
    }
    guesses.insert(guesses.end(), others.begin(), others.end());
    if (!lines.empty()) guesses.push_back({.count = static_cast<UInt>(std::ranges::count(lines, lines[0]))});
  }
};

// Passes each read on to the text, one value at a time, and notes on which line that value stands.
class LineRecorder final : game::Feed {
 public:
  LineRecorder(game::TextFeed& text, const game::Traits& traits, std::string_view file) : text_(text), file_(file) {
    if (traits.format == input::CaseFormat::counted) last_line_ = text.last_line();
  }

  LineEnds run() {
    for (game::Case read; text_.next(read, *this);) {
      ++cases_;
      starts_a_case_ = true;
      numbers_.clear();
    }
    for (const auto& [field, lists] : lists_) learn_row(field, lists);
    return std::move(learnt_);
  }

 private:
  Int number(const game::Field& field, game::Bounds bounds) override {
    const Int value = text_.number(field, bounds);
    note_read(field, {text_.last_line()});
    std::erase_if(numbers_, [&](const auto& earlier) { return earlier.first == field.id; });
    numbers_.emplace_back(field.id, value);
    return value;
  }

  void list(const game::Field& field, UInt length, game::Bounds bounds, bool /*distinct*/,
            game::Numbers& values) override {
    SeenList seen{.earlier_numbers = numbers_};
    while (values.size() < length) {
      values.push_back(text_.number({.id = field.id}, bounds));
      seen.lines.push_back(text_.last_line());
    }
    note_read(field, seen.lines);
    lists_[field.id].push_back(std::move(seen));
  }

  void edges(const game::Field& field, Int vertices, UInt count, bool /*tree*/, game::Numbers& ends) override {
    learnt_.rows.try_emplace(field.id, LineEnds::Row{.count = 2});
    list(field, 2 * count, {1, vertices}, false, ends);
  }

  std::string word(const game::Field& field, std::string_view letters, game::Bounds length) override {
    std::string found = text_.word(field, letters, length);
    note_read(field, {text_.last_line()});
    return found;
  }

  std::size_t choice(const game::Field& field, std::span<const std::string> words) override {
    const std::size_t index = text_.choice(field, words);
    note_read(field, {text_.last_line()});
    return index;
  }

  void limit_sum(std::uint32_t /*place*/, Int /*value*/, Int /*most*/) override {}
  void note(game::Layout layout) override { loops_ended_ += layout == game::Layout::loop_end ? 1 : 0; }

  // An empty list shows nothing about the gaps on its two sides.
  void note_read(const game::Field& field, const std::vector<UInt>& lines) {
    if (!lines.empty() && last_line_) note_gap(field.id, lines[0]);
    last_line_ = lines.empty() ? std::nullopt : std::optional(lines.back());
    last_field_ = field.id;
    loops_ended_ = 0;
    starts_a_case_ = false;
  }

  void note_gap(std::uint32_t field, UInt line) {
    const UInt ends = std::min<UInt>(std::max(line, *last_line_) - *last_line_, 2);
    if (starts_a_case_) {
      (cases_ == 0 ? learnt_.after_the_count : learnt_.between_cases) = ends;
      return;
    }

    UInt& known = learnt_.gaps.try_emplace({last_field_, field, loops_ended_}, ends).first->second;
    if ((known == 0) != (ends == 0)) throw irregular(line);
    known = std::min(known, ends);
  }

  void learn_row(std::uint32_t field, const std::vector<SeenList>& lists) {
    // The usual layout comes first, as short lists fit several.
    std::vector<LineEnds::Row> guesses{learnt_.rows[field], {.count = 0}, {.count = 1}};
    const SeenList& longest =
        *std::ranges::max_element(lists, {}, [](const SeenList& one) { return one.lines.size(); });
    longest.add_guesses(guesses);

    const auto row = std::ranges::find_if(guesses, [&](const LineEnds::Row& guess) {
      return std::ranges::all_of(lists, [&](const SeenList& one) { return one.is_laid_out_in(guess); });
    });
    if (row == guesses.end()) throw irregular(longest.lines[0]);
    learnt_.rows[field] = *row;
  }

  [[nodiscard]] Error irregular(UInt line) const {
    return Error({.kind = ErrorKind::input,
                  .cause = "the sample ends its lines here in another way than where start() reads the same values",
                  .location = {.file = std::string(file_), .line = line, .column = 1},
                  .hint = std::string(kHintForIrregularLines)});
  }

  game::TextFeed& text_;
  std::string_view file_;
  LineEnds learnt_;
  std::map<std::uint32_t, std::vector<SeenList>> lists_;

  UInt cases_ = 0;  // that have been read whole
  bool starts_a_case_ = true;
  std::vector<std::pair<std::uint32_t, Int>> numbers_;  // the last value of each field in this case
  std::optional<UInt> last_line_;
  std::uint32_t last_field_ = 0;
  UInt loops_ended_ = 0;
};

}  // namespace

LineEnds learn_line_ends(game::Rules& rules, input::Source& sample, Budget& budget) {
  const std::string text = input::read_whole(sample, budget);
  const auto open = [&] {
    return game::TextFeed(rules, input::open_text(text, sample.name()), Cases::usual, game::Purpose::claim_alone,
                          budget);
  };

  // The first reading finds any fault, and words it as `solve` would.
  game::TextFeed checked = open();
  for (game::Case read; checked.next(read);) continue;

  game::TextFeed recorded = open();
  return LineRecorder(recorded, rules.traits(), sample.name()).run();
}

}  // namespace whowins::inputs
