// Every kernel and thread count against the simple reader: the same values, answers and errors.
#include <array>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "input/parallel_reader.hpp"
#include "support/random.hpp"
#include "support/reading.hpp"

namespace whowins::test {
namespace {

using input::kBlockBytes;
using input::kRunBytes;
using namespace std::string_view_literals;

constexpr std::size_t kWindowBytes = std::size_t{64} * 1024;
constexpr std::size_t kChunkBytes = input::ParallelReader::kChunkBytes;

constexpr std::array kOneSpace{" "sv};
constexpr std::array kAnySpace{" "sv, " "sv, " "sv, "\n"sv, "\r\n"sv, "\r"sv, "\t"sv, "  "sv, " \r\n\n"sv};

// Each stands for one value or for a fault, and a clean separator follows it.
constexpr std::array kOddities{"7\u00A0"sv,
                               "\u00A07"sv,
                               "7\u00A0\u00A0"sv,
                               "7\xA0"sv,
                               "\u22127"sv,
                               "+7"sv,
                               "-7"sv,
                               "-0"sv,
                               "7.0"sv,
                               "1e9"sv,
                               "7,"sv,
                               "'7'"sv,
                               "7 # 1 2 3\n"sv,
                               "7\r\n\r\n"sv,
                               "7\u2028"sv,
                               "9223372036854775807"sv,
                               "-9223372036854775808"sv,
                               "00000000000000000007"sv,
                               "00000000000000000000000000000000000000000000000000000000000000000000000007"sv,
                               "9223372036854775808"sv,
                               "18446744073709551623"sv,
                               "1000000000000000000000007"sv,
                               "-"sv,
                               "--7"sv,
                               "7-"sv,
                               "7-7"sv,
                               "1,500"sv,
                               "\n1,500\n"sv,
                               "x"sv,
                               "/"sv,
                               ":"sv,
                               "k = 7"sv,
                               "[7]"sv,
                               "\0"sv,
                               "\x1A"sv,
                               "\xB7"sv};

std::vector<Way> threaded_ways() {
  std::vector<Way> ways = fast_ways(2);
  ways.push_back({{default_kernel(), 1}});
  ways.push_back({{default_kernel(), 3}});
  ways.push_back({{default_kernel(), 16}});
  return ways;
}

template <class Outcome>
testing::AssertionResult all_agree(const std::vector<Way>& ways, const std::string& expected, const Outcome& outcome) {
  for (const Way& way : ways) {
    if (const std::string found = outcome(way); found != expected) {
      return testing::AssertionFailure() << describe(way) << " gave\n" << found << "\nand not\n" << expected;
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult reads_alike(const std::vector<Way>& ways, std::string_view text, Int least = kIntMin) {
  return all_agree(ways, digest_of(text, {}, least), [&](const Way& way) { return digest_of(text, way, least); });
}

testing::AssertionResult answers_alike(const std::vector<Way>& ways, std::string_view game, std::string_view text,
                                       Cases cases = Cases::usual) {
  const auto outcome = [&](const Way& way) { return answers_of(game, text, way, cases); };
  return all_agree(ways, outcome({}), outcome);
}

// A list of `before + 1 + after` values in which `oddity` starts at exactly `offset`.
std::string list_with(std::string_view oddity, std::size_t offset, std::size_t after, Random& random) {
  constexpr std::size_t kHeaderBytes = 8;
  std::string body;
  std::size_t before = 0;
  for (; kHeaderBytes + body.size() + 16 < offset; ++before) {
    body += random.spaced(random.numbers(1, 9, false), kAnySpace);
  }
  std::string text = concat(before + 1 + after, body);
  text.insert(0, offset - 1 - text.size(), ' ');
  return concat(text, ' ', oddity, random.spaced(random.numbers(after, 3, false), kAnySpace));
}

TEST(FastPath, KernelsTakeCleanTextWhole) {
  Random random(4);
  const std::vector<Int> values = random.numbers(300, 19, true);
  const std::string clean = random.spaced(values, kAnySpace);
  const std::string padded = concat(std::string(input::kPadding, '9'), clean, std::string(kBlockBytes, ' '));
  for (const Kernel kernel : available_kernels()) {
    std::vector<Int> found(input::kRunValues);
    const input::CleanRun run =
        input::parse_clean(kernel, std::string_view(padded).substr(input::kPadding), {}, found.data());
    found.resize(run.values);
    EXPECT_EQ(found, values) << kernel_name(kernel);
    EXPECT_EQ(run.bytes, clean.size());
  }
}

TEST(FastPath, ReadsNumbersOfEveryLength) {
  Random random(5);
  for (std::size_t digits = 1; digits <= 19; ++digits) {
    for (const bool negative_too : {false, true}) {
      const std::vector<Int> values = random.numbers(5000 + random.below(5000), digits, negative_too);
      const std::string text =
          concat(values.size(), negative_too ? random.spaced(values, kAnySpace) : random.spaced(values, kOneSpace));
      std::vector<Way> ways = fast_ways();
      ways.push_back({});
      ways.push_back({{default_kernel()}, 1 + random.below(5000)});
      ASSERT_TRUE(all_agree(ways, digest_of_values(values), [&](const Way& way) { return digest_of(text, way); }))
          << digits << " digits";
    }
  }
}

TEST(FastPath, MeetsEachOddityAtEachPlaceInABlock) {
  Random random(6);
  for (const std::string_view oddity : kOddities) {
    for (std::size_t offset = 2 * kBlockBytes; offset <= 3 * kBlockBytes; ++offset) {
      const std::string text = list_with(oddity, offset, 120, random);
      ASSERT_TRUE(reads_alike(fast_ways(), text)) << printable(text);
      ASSERT_TRUE(reads_alike(fast_ways(), text + " 1", 0)) << printable(text);
    }
  }
}

TEST(FastPath, MeetsEachOddityAtTheEdgeOfARunOrAWindow) {
  Random random(7);
  for (const std::string_view oddity : kOddities) {
    for (const std::size_t edge : {kRunBytes, kRunBytes, kRunBytes, 2 * kRunBytes, kWindowBytes}) {
      const std::size_t offset = edge + 8 - random.below(oddity.size() + 16);
      ASSERT_TRUE(reads_alike(fast_ways(), list_with(oddity, offset, 200, random) + " 1"))
          << printable(oddity) << " at " << offset;
    }
  }
}

// Kernels load bytes from before their text, which need not be clean there.
TEST(FastPath, IgnoresWhatStandsBeforeACleanRun) {
  Random random(8);
  for (const std::string_view before : {"\u00A0"sv, "\xA0"sv, "\u2212"sv, "\u202F"sv, "+"sv, "1e"sv, "N="sv, "'"sv}) {
    for (std::size_t digits = 1; digits <= 19; ++digits) {
      const std::string text =
          concat("101\n", before, "1", random.spaced(random.numbers(100, digits, true), kOneSpace));
      ASSERT_TRUE(reads_alike(fast_ways(), text)) << printable(text);
      const std::string header = concat("\u00A0", 100, random.spaced(random.numbers(100, digits, true), kOneSpace));
      ASSERT_TRUE(reads_alike(fast_ways(), header)) << printable(header);
    }
  }
}

std::string many_cases(std::string_view game, Random& random) {
  const std::size_t count = 1 + random.below(400);
  constexpr std::array<std::size_t, 3> kLongestLists{4, 12, 60};
  const std::size_t longest = random.among(kLongestLists);
  std::string text = std::to_string(count);
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t length = random.below(longest) + (game == "chocolate" ? 1 : 0);
    text += concat('\n', length, game == "multiples" ? random.spaced(random.numbers(2, 1, true), kOneSpace) : "");
    text += random.spaced(random.numbers(length, 1 + random.below(3), game == "multiples"), kAnySpace);
  }
  return text;
}

TEST(FastPath, AnswersManyCasesAndTheirDamagedCopies) {
  Random random(9);
  for (const std::string_view game : {"chocolate", "buckets", "multiples"}) {
    for (int round = 0; round < 60; ++round) {
      std::string text = many_cases(game, random);
      ASSERT_FALSE(answers_of(game, text, {}, Cases::counted).starts_with("in:"));
      for (int damage = 0; damage < 3; ++damage) {
        const std::size_t piece = round % 2 == 0 ? 0 : 1 + random.below(3000);
        ASSERT_TRUE(answers_alike(fast_ways(1, piece), game, text, Cases::counted)) << game << ", round " << round;
        text.replace(random.below(text.size()), random.below(3), random.among(kOddities));
      }
    }
  }
}

TEST(FastPath, AnErrorAfterManyShortCasesNamesTheLast) {
  std::string text = "100\n";
  for (int k = 0; k < 200; ++k) text += "1 1\n";
  EXPECT_TRUE(all_agree(fast_ways(), "in:102:1: case 100: expected the end of the input, found '1'",
                        [&](const Way& way) { return answers_of("buckets", text, way); }));
}

TEST(FastPath, AnEmptyListBelongsToTheLengthBeforeIt) {
  const std::string gap(2 * kBlockBytes, ' ');
  const std::string text = concat("3\n1 1\n0", gap, "[]\n1 2", gap);
  EXPECT_TRUE(
      all_agree(fast_ways(), "Alice\nDraw\nBob\n", [&](const Way& way) { return answers_of("buckets", text, way); }));
}

// One way in which people paste a list.
struct PastedForm {
  std::string_view open;
  std::string_view gap;
  std::string_view close;
  // This stands in for every seventh gap, if it is not empty.
  std::string_view line_break;

  [[nodiscard]] std::string joining(std::span<const Int> values) const {
    constexpr std::size_t kValuesInLine = 7;
    std::string text;
    for (std::size_t k = 0; k < values.size(); ++k) {
      if (k > 0) text += k % kValuesInLine == 0 && !line_break.empty() ? line_break : gap;
      text += std::to_string(values[k]);
    }
    return text;
  }
  [[nodiscard]] std::string of(std::span<const Int> values) const { return concat(open, joining(values), close); }
};

constexpr std::array<PastedForm, 12> kPastedForms{{{"{", ", ", "}"},
                                                   {"[", ",", "]"},
                                                   {"(", " ", ")"},
                                                   {"[ ", " ,\t", " ]"},
                                                   {"[", ", ", "]", ",\r\n "},
                                                   {"[\n", ",\n    ", ",\n]"},
                                                   {"[", "\n", "]"},
                                                   {"", ", ", ""},
                                                   {"", ",", ""},
                                                   {"", ", ", "", ",\n"},
                                                   {"", ",", "", "\r\n"},
                                                   {"", ", \n", ""}}};

// Returns this many ones, with bare commas between them.
std::string joined_ones(std::size_t count) { return PastedForm{.gap = ","}.joining(std::vector<Int>(count, 1)); }

// Each of these replaces a gap, and means something in some list: another separator, a group of digits, or a fault.
constexpr std::array kOddGaps{","sv,
                              ", "sv,
                              " "sv,
                              "\n"sv,
                              ",\n"sv,
                              ",,"sv,
                              ", ,"sv,
                              ",\r\n,"sv,
                              ";"sv,
                              ",500,"sv,
                              ",500, "sv,
                              ",050,"sv,
                              ",-050,"sv,
                              " 500 "sv,
                              "\t000 "sv,
                              ", 000, "sv,
                              ",0500,"sv,
                              "\n1,500\n"sv,
                              ",500.0,"sv,
                              ",1.5,"sv,
                              "],["sv,
                              ",'"sv,
                              ",-,"sv,
                              ",k=1,"sv,
                              ",1\u00A0500,"sv,
                              ",9223372036854775808,"sv};

testing::AssertionResult lists_alike(const std::vector<Way>& ways, std::string_view text,
                                     input::CaseFormat format = input::CaseFormat::single) {
  const auto outcome = [&](const Way& way) { return lists_in(text, way, format).digest; };
  return all_agree(ways, outcome({}), outcome);
}

// Values of three digits may be groups of a larger number, so whether a list has any decides what else it may hold.
std::vector<Int> pasted_values(std::size_t count, bool with_groups, Random& random) {
  std::vector<Int> values = random.numbers(count, 5, true);
  for (Int& value : values) {
    if (!with_groups && value >= 100 && value < 1000) value = -value;
  }
  return values;
}

TEST(FastPath, TakesEveryPastedForm) {
  Random random(14);
  for (const PastedForm& form : kPastedForms) {
    for (const std::size_t digits : {1U, 4U, 19U}) {
      const std::vector<Int> values = random.numbers(6000, digits, digits > 1);
      std::vector<Int> all{std::ssize(values), 7};
      all.insert(all.end(), values.begin(), values.end());

      // A bracketed list is also read with its length left out, and with a number that has to be fetched from behind.
      std::vector<std::string> texts{concat(values.size(), " 7\n", form.of(values))};
      if (!form.open.empty()) texts.push_back(concat("a = ", form.of(values), ", k = 7"));
      for (const std::string& text : texts) {
        for (const Way& way : fast_ways(1, digits == 4 ? 5000 : 0)) {
          SCOPED_TRACE(concat(describe(way), ": ", printable(text.substr(0, 80))));
          const Lists found = lists_in(text, way);
          EXPECT_EQ(found.digest, digest_of_values(all));
          EXPECT_LT(found.values_scanned, values.size() / 20);
        }
      }
    }
  }
}

TEST(FastPath, MeetsEachOddGapAtEachPlaceInAPastedList) {
  Random random(15);
  for (const PastedForm& form : kPastedForms) {
    for (const std::string_view odd : kOddGaps) {
      // The first values vary in length, and so move the gap to any place in a block.
      for (int round = 0; round < 24; ++round) {
        const std::string before = form.joining(pasted_values(20 + random.below(40), round % 2 == 0, random));
        const std::string after = form.joining(pasted_values(40, round % 4 < 2, random));
        const std::string list = concat(form.open, before, odd, after, form.close);
        const std::string text = form.open.empty() ? "999 7\n" + list : "k = 7, a = " + list;
        ASSERT_TRUE(lists_alike(fast_ways(), text)) << printable(text);
      }
    }
  }
}

TEST(FastPath, FindsASecondCommaOrAZeroAcrossBlocks) {
  const std::string ones = joined_ones(kBlockBytes);
  for (std::size_t shift = 0; shift <= 2 * kBlockBytes; ++shift) {
    const std::string commas = concat("[1, ", ones, ',', std::string(shift, ' '), ',', ones, ']');
    EXPECT_TRUE(digest_of(commas).ends_with("a value is missing before this one"));
    ASSERT_TRUE(reads_alike(fast_ways(), commas)) << commas;

    const std::string zero =
        concat("[1,500,", ones, shift % 2 == 0 ? ",1," : ",11,", ones.substr(shift / 4 * 2), ",012,", ones, ']');
    EXPECT_NE(digest_of(zero).find("thousands separator"), std::string::npos);
    ASSERT_TRUE(reads_alike(fast_ways(), zero)) << zero;
  }
}

TEST(FastPath, ReadsManyPastedCasesAndTheirDamagedCopies) {
  Random random(16);
  for (int round = 0; round < 300; ++round) {
    const auto format = round % 3 == 0 ? input::CaseFormat::until_end : input::CaseFormat::counted;
    const std::size_t count = 1 + random.below(8);
    std::string text = format == input::CaseFormat::counted ? concat(count, '\n') : "";
    for (std::size_t k = 0; k < count; ++k) {
      const PastedForm& form = random.among(kPastedForms);
      const std::vector<Int> values = pasted_values(1 + random.below(100), random.below(2) == 0, random);
      text += concat(values.size(), form.gap, "7\n", form.of(values), '\n');
    }

    for (int damage = 0; damage < 4; ++damage) {
      ASSERT_TRUE(lists_alike(fast_ways(1, round % 2 == 0 ? 0 : 1 + random.below(300)), text, format))
          << printable(text);
      text.replace(random.below(text.size()), random.below(3), random.among(kOddGaps));
    }
  }
}

TEST(FastPath, StopsWhereAListEndsInsideALargerBracket) {
  for (std::size_t length = 30; length < 30 + 2 * kBlockBytes; ++length) {
    const std::string one_case = concat(length, ",7,", joined_ones(length));
    const std::string text = concat("3\n(", one_case, ',', one_case, ")\n", one_case);
    ASSERT_TRUE(lists_alike(fast_ways(), text, input::CaseFormat::counted)) << text;
  }
}

// Where cases run until the end, a comma between two of them may be a thousands separator.
TEST(FastPath, KnowsWhereAGroupedNumberStartsBetweenCases) {
  for (std::size_t length = 30; length < 30 + kBlockBytes; ++length) {
    const std::string ones = joined_ones(length - 1);
    for (const std::string_view last : {",1"sv, ",-1"sv}) {
      const std::string text = concat(length, ",7,", ones, last, ",100\n7\n", ones);
      ASSERT_TRUE(lists_alike(fast_ways(), text, input::CaseFormat::until_end)) << text;
    }
  }
}

// Long enough for threads to start, and short in bytes.
constexpr std::size_t kThreadedLength = 260'000;

TEST(FastPathThreads, ReadEveryValueInOrder) {
  Random random(10);
  for (const std::size_t digits : {1U, 9U, 19U}) {
    const std::vector<Int> values = random.numbers(kThreadedLength, digits, true);
    const std::string text = concat(values.size(), random.spaced(values, kAnySpace));
    EXPECT_TRUE(
        all_agree(threaded_ways(), digest_of_values(values), [&](const Way& way) { return digest_of(text, way); }));
  }
}

TEST(FastPathThreads, ReuseTheirSlots) {
  Random random(11);
  const std::vector<Int> values = random.numbers(kThreadedLength, 9, true);
  const std::string wide(input::ParallelReader::kSlots * kChunkBytes / kThreadedLength + 8, ' ');
  const std::string text = concat(values.size(), random.spaced(values, std::array{std::string_view(wide)}));
  EXPECT_EQ(digest_of(text, {{default_kernel(), 3}}), digest_of_values(values));
}

TEST(FastPathThreads, MeetEachOddityAtTheEdgeOfAChunk) {
  Random random(12);
  const std::string long_comment = "7 #" + random.spaced(random.numbers(kChunkBytes, 1, false), kOneSpace) + '\n';
  const std::string long_gap = '7' + std::string(2 * kChunkBytes, ' ');
  std::vector<std::string_view> oddities(kOddities.begin(), kOddities.end());
  oddities.insert(oddities.end(), {long_comment, long_gap});
  const std::string rest = random.spaced(random.numbers(kChunkBytes, 2, false), kAnySpace);
  for (const std::string_view oddity : oddities) {
    const std::size_t offset = 2 * kChunkBytes + 2 - random.below(std::min<std::size_t>(oddity.size(), 20) + 4);
    // The length is too large, so each text ends in an error that shows whether lines and columns were kept.
    std::string text = list_with(oddity, offset, 0, random) + rest;
    text.replace(0, 8, "9999999 ");
    ASSERT_TRUE(reads_alike(fast_ways(2), text, 0)) << printable(oddity.substr(0, 80)) << " at " << offset;
  }
}

TEST(FastPathThreads, ShareAListInBrackets) {
  Random random(17);
  const std::vector<Int> values = random.numbers(kChunkBytes * 3 / 2, 9, true);
  const Way two_threads{{default_kernel(), 2}};
  for (const PastedForm& form : std::span(kPastedForms).first(5)) {
    const std::string text = form.of(values);
    EXPECT_TRUE(
        all_agree(fast_ways(2), digest_of_values(values), [&](const Way& way) { return digest_of(text, way); }));

    // What follows the list is clean too, and each odd gap lies among the chunks of the threads.
    const std::string_view odd = random.among(kOddGaps);
    std::string damaged = concat(text, form.gap, form.joining(values));
    damaged.replace(damaged.find(form.gap, 6 * kChunkBytes - 8), form.gap.size(), odd);
    EXPECT_TRUE(reads_alike({two_threads}, damaged)) << printable(odd);
  }
}

TEST(FastPathThreads, StopWhereTheListEnds) {
  Random random(13);
  const std::string values = random.spaced(random.numbers(kThreadedLength, 2, false), kAnySpace);
  const std::string one_case = concat(kThreadedLength, values, '\n');
  EXPECT_TRUE(answers_alike(threaded_ways(), "buckets", concat("3\n", one_case, "2 1 1\n", one_case)));
  EXPECT_TRUE(answers_alike(threaded_ways(), "chocolate", one_case + one_case));
  EXPECT_TRUE(answers_alike(threaded_ways(), "multiples", concat(kThreadedLength, " 2 3", values)));
}

}  // namespace
}  // namespace whowins::test
