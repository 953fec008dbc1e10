// Every form in docs/input.md: those that are read, and those that are refused.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/reading.hpp"

namespace whowins::test {
namespace {

using namespace std::string_literals;

void expect_list(std::string_view text, const std::vector<Int>& values) {
  SCOPED_TRACE(printable(text.substr(0, 200)));
  EXPECT_EQ(digest_of(text), digest_of_values(values));
  EXPECT_EQ(digest_of(text, {.settings = {default_kernel()}, .piece = 1}), digest_of_values(values));
}

void expect_answers(std::string_view game, std::string_view text, std::string_view answers,
                    Cases cases = Cases::usual) {
  EXPECT_EQ(answers_of(game, text, {}, cases), answers) << printable(text.substr(0, 200));
}

void expect_refusal(std::string_view game, std::string_view text, std::string_view place, std::string_view cause) {
  const std::string error = answers_of(game, text);
  EXPECT_TRUE(error.starts_with(concat("in:", place, ": ")) && error.find(cause) != std::string::npos)
      << printable(text.substr(0, 200)) << "\ngave: " << error << "\nnot: " << place << ", " << cause;
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(Forms, WhiteSpace) {
  for (const std::string_view text : {"3\n5 8 2\n", "3\r\n5 8 2\r\n", "3\r5 8 2\r", "\n\n 3\t\n\n5\t8  2", "3 5 8 2",
                                      "3\n5\u00A08\u202F2\n", "3\n5\240 8 2", "3\u20285 8 2", "3\n5 8 2\r\n\x1A"}) {
    expect_list(text, {5, 8, 2});
  }
}

TEST(Forms, ByteOrderMarks) {
  expect_list("\uFEFF3\n5 8 2", {5, 8, 2});
  for (const bool big_endian : {false, true}) {
    expect_list(utf16(u"\uFEFF3 # \U0001F36B\r\n5 \u22128 2\r\n", big_endian), {5, -8, 2});
    expect_refusal("chocolate", utf16(u"\uFEFF1\n\U0001F36B", big_endian), "2:1", "found '\U0001F36B'");
    expect_refusal("chocolate", utf16(u"\uFEFF1\n5", big_endian) + '0', "2:1", "not a number");
  }
}

TEST(Forms, Punctuation) {
  for (const std::string_view text :
       {"3,,\n5,8,2\n", "3;;\n5;8;2", "\"3\"\n\"5\",\"8\",\"2\"", "3\n[5, 8, 2]", "3\n{5 8 2}", "3 (5; 8; 2)",
        "3\n\u201C5\u201D '8' `2`", "sep=;\n3;;\n5;8;2", "[[5, 8, 2]]", "[\n  5,\n  8,\n  2,\n]"}) {
    expect_list(text, {5, 8, 2});
  }
}

TEST(Forms, SpellingsOfAWholeNumber) {
  expect_list("7\n+5 \u22125 \u20135 007 5.0 -0 5.00", {5, -5, -5, 7, 5, 0, 5});
  expect_list("6\n1e9 1E+09 10^9 2.5e3 50e-1 0e999", {1'000'000'000, 1'000'000'000, 1'000'000'000, 2500, 5, 0});
  expect_list("3\n9223372036854775807 -9223372036854775808 -2^63", {kIntMax, kIntMin, kIntMin});
  expect_list("1\n" + std::string(4095, '0') + '7', {7});
}

TEST(Forms, CommentsAndHeadings) {
  for (const std::string_view before : {"# 4 stacks", "Sample Input 1:", "Example 2", "Input", "Case #1:", "Input:",
                                        "Example 1:\n\nSample input", "n,values", "\u041F\u0440\u0438\u043C 1"}) {
    expect_list(concat(before, "\n3  # stacks\n5 8 2#\n"), {5, 8, 2});
  }
}

TEST(Forms, ALineThatMayHoldAValueIsNoHeading) {
  expect_refusal("chocolate", "size 3\n2 8 2", "1:1", "found 'size'");
  expect_refusal("chocolate", "stacks 3\n2 8 2", "1:1", "found 'stacks'");
  expect_refusal("chocolate", "3\nStacks\n5 8 2", "2:1", "found 'Stacks'");
  expect_refusal("chocolate", "NaN,3\n2,8,2", "1:1", "found 'NaN'");
  expect_refusal("chocolate", "#N/A,3\n2,8,2", "1:1", "the spreadsheet error '#N/A'");
  expect_refusal("multiples", "A B N\n2 3 1\n4", "1:1", "another order");
}

TEST(Forms, LabelsAndListsWithoutALength) {
  for (const std::string_view text :
       {"Input: N = 3, arr[] = {5, 8, 2}", "n: 3\npiles: 5 8 2", "piles = [5,8,2]", "[5, 8, 2]", "N = 3 5 8 2",
        "stacks = 3\n5 8 2", "stacks = 3, sizes = 5 8 2", R"({"piles": [5, 8, 2]})"}) {
    expect_list(text, {5, 8, 2});
  }
  expect_answers("buckets", "piles = [1, 1]", "Draw\n");
  expect_answers("buckets", "N = 2\n1 1", "Draw\n");
  expect_answers("buckets", "T = 3\n[1, 1]\n[]\n1 [2]", "Draw\nDraw\nBob\n");
}

TEST(Forms, ALabelThatMayNameALengthOrAListIsRefused) {
  expect_refusal("chocolate", "piles = 2, 5, 3", "1:1", "cannot tell whether 'piles' is a length or a list");
  expect_refusal("buckets", "Input: arr = 1 3", "1:8", "cannot tell whether 'arr'");
}

TEST(Forms, ALengthMayFollowItsList) {
  expect_answers("chocolate", "piles = [5, 8, 2], n = 3", "Bob\n");
  expect_answers("buckets", "arr[] = {1, 1}\nN = 2", "Draw\n");
  expect_answers("buckets", "2\n[1, 1]\nN = 1\n3", "Draw\nAlice\n");
  expect_refusal("chocolate", "piles = [5, 8, 2], n = 4", "1:24", "expected a length equal to 3, found '4'");
}

TEST(Forms, MultiplesMatchesLabelsByName) {
  for (const std::string_view text :
       {"Input: N = 2, A = 3, B = 2, arr[] = {-3, 9}", "b = 2, a = 3, arr = [3, 9]", "B = 2, N = 2, A = 3\n3 9",
        "arr = [3, 9], B = 2, A = 3", "A = 3, arr = [3, 9], B = 2, N = 2", "3 2 [3, 9]", "B = 2\n2 3\n3 9"}) {
    expect_answers("multiples", text, "Alice\n");
  }
  expect_refusal("multiples", "X = 3, Y = 2, arr = [3]", "1:15", "expected the value for 'b', found the label 'arr'");
  expect_refusal("multiples", "A = 3, a = 2, arr = [3]", "1:8", "a second 'a'");
  expect_refusal("multiples", "A = 3, arr = [3]", "1:8", "expected the value for 'b', found the label 'arr'");
  expect_refusal("multiples", "3 [3]", "1:3", "expected Bob's number B, found a list");
}

TEST(Forms, MultiplesBlamesABadLengthWhereItStands) {
  expect_refusal("multiples", "-1 2 3", "1:1", "N of 0 or more, found '-1'");
  expect_refusal("multiples", "A = 2, N = -1, B = 3", "1:12", "found '-1'");
  expect_refusal("multiples", "arr = [1, 2], N = 5, A = 3, B = 2", "1:19", "a length equal to 2, found '5'");
}

TEST(Forms, AListBeforeItsOwnersMayOutgrowMemory) {
  std::string list = "[3";
  for (int k = 0; k < 300'000; ++k) list += ",2,3";
  expect_answers("multiples", list + "] A = 3 B = 2", "Alice\n");
  expect_answers("multiples", list + ",2] A = 3 B = 2", "Bob\n");

  // From a pipe each list waits in a temporary file, which the second one starts anew.
  const std::string cases = concat("2\n", list, ",2] A = 3 B = 2\n", list, "] B = 2 A = 3");
  EXPECT_EQ(answers_of("multiples", cases, {.piece = 50'000}, Cases::counted), "Bob\nAlice\n");
}

TEST(Forms, ACommaSeparatesValuesUnlessItGroupsDigits) {
  expect_list("[1,500,2]", {1, 500, 2});
  expect_list("3\n1,500,2", {1, 500, 2});
  expect_list("3\n5 1,50", {5, 1, 50});
  expect_list("[1 500 2]", {1, 500, 2});
  for (const auto& [text, place] : {std::pair{"2\n1,000", "2:2"},
                                    {"3\n5 1,500", "2:4"},
                                    {"3\n1,500 5", "2:2"},
                                    {"[5, 1,500]", "1:6"},
                                    {"[1 500, 2]", "1:3"},
                                    {"[1 000 000]", "1:3"},
                                    {"[1\u00A0000]", "1:3"},
                                    {"2\n1'500", "2:2"},
                                    {"1\n1.000", "2:1"},
                                    {"1\n1.234.567", "2:1"},
                                    {"1\n1_000", "2:1"}}) {
    expect_refusal("chocolate", text, place, "thousands separator");
  }
}

TEST(Forms, ANoBreakSpaceSeparatesValuesUnlessItGroupsDigits) {
  for (const std::string_view space : {"\u00A0", "\u202F", "\u2009", "\u2007", "\240"}) {
    expect_list(concat("3\n5", space, "200", space, "8"), {5, 200, 8});
    expect_list(concat("2\n1500", space, "200"), {1500, 200});
    expect_list(concat("2\n1", space, " 200"), {1, 200});
    expect_refusal("chocolate", concat("2\n1", space, "500"), "2:2", "thousands separator");
    expect_refusal("chocolate", concat("4\n7 12", space, "500", space, "300"), "2:5", "thousands separator");
    expect_refusal("chocolate", concat("3\n5", space, "1", space, "000"), "2:4", "thousands separator");
    expect_refusal("multiples", concat("2 2 3\n-1", space, "500"), "2:3", "thousands separator");
  }
}

TEST(Forms, TheRemarksOfATwoColumnSampleAreSkipped) {
  for (const std::string_view text :
       {"STDIN    Function\n-----    --------\n3        s[] size n = 3\n5 8 2    s = [5, 8, 2]\n",
        "Sample Input 0\r\n\r\nSTDIN    Function\r\n-----    -----\r\n3    \u2192   n = 3\r\n5 \u2192 [5,\r\n8\r\n2",
        "STDIN\tFunction\n3\t3 stacks\n5 8 2\t5, 8 and 2",
        "STDIN  Function\n3      3 stacks:\n       5, 8, 2\n5 8 2  5",
        "STDIN       Function\n3  n = 3\n5  8  2  s = [5, 8, 2]"}) {
    expect_list(text, {5, 8, 2});
  }
  expect_refusal("chocolate", "STDIN Function\n1 n = 1\n5 s = [5]", "1:1", "cannot tell the two columns apart");
  expect_refusal("chocolate", "STDIN  Function\n3      n = 3\n5 8 2 s = [5, 8, 2]", "3:7", "to which column");
  expect_refusal("chocolate", "STDIN  Function\n3      n = 3\n5 8", "3:4", "has two columns");
  expect_refusal("chocolate", "3   \u2192   n = 3\n5 8 2", "1:5", "has two columns");
  expect_refusal("chocolate", "1   n = 1\n5   s = [5]", "1:5", "has two columns");
}

TEST(Refusals, WrongCounts) {
  expect_refusal("chocolate", "3\n5 8", "2:4", "case 1: expected a stack size (3 of 3), found the end of the input");
  expect_refusal("chocolate", "2\n5 8 2", "2:5", "expected the end of the input, found '2'");
  expect_refusal("chocolate", "4\n[5, 8, 2]", "2:1", "expected a list of 4 values, found one of 3");
  expect_refusal("chocolate", "[5,, 2]", "1:6", "a value is missing");
  expect_refusal("chocolate", "1000000000000000000\n5 8 2", "2:6", "(4 of 1,000,000,000,000,000,000)");
  expect_refusal("buckets", "5\n1 1\n1 1", "3:4", "case 3: expected the number of buckets");
}

TEST(Refusals, HintsAtTheCountOfCases) {
  expect_refusal("chocolate", "1\n3\n5 8 2", "3:1", "starts with the number of cases");
  expect_refusal("chocolate", "T = 1\n3\n5 8 2", "1:1", "starts with the number of cases");
  expect_refusal("buckets", "3\n1 2 3", "2:6", "one case with no count");
  expect_answers("chocolate", "1\n3\n5 8 2", "Bob\n", Cases::counted);
  expect_answers("buckets", "3\n1 2 3", "Bob\n", Cases::single);
  expect_answers("chocolate", "3\n5 8 2\nBob", "in:3:1: case 1: expected the end of the input, found 'Bob'");
}

TEST(Refusals, Brackets) {
  expect_refusal("chocolate", "[5, 8", "1:1", "this '[' is never closed");
  expect_refusal("chocolate", "2\n5 8]", "2:4", "this ']' closes no bracket");
  expect_refusal("chocolate", "[5, 8)", "1:6", "expected ']' to close the '[' at 1:1");
  expect_refusal("chocolate", std::string(65, '['), "1:65", "brackets nest more than 64 deep");
  expect_list(std::string(64, '[') + '5' + std::string(64, ']'), {5});
}

TEST(Refusals, BadValues) {
  expect_refusal("chocolate", "0", "1:1", "1 or more");
  expect_refusal("chocolate", "[]", "1:2", "at least one stack");
  expect_refusal("chocolate", "2\n5 -8", "2:3", "expected a stack size of 0 or more, found '-8'");
  expect_refusal("buckets", "2\n1 1\n1 -1", "3:3", "case 2: expected a bucket size of 0 or more");
  for (const char* token : {"9223372036854775808", "-9223372036854775809", "18446744073709551617", "1e19", "2^64"}) {
    expect_refusal("multiples", concat("1 2 3\n", token), "2:1", "does not fit in 64 bits");
  }
  for (const char* token : {"2.5", ".5", "1/2", "1e-1", "1.500"}) {
    expect_refusal("chocolate", concat("1\n", token), "2:1", "a fraction");
  }
  for (const char* token : {"five", "5x", "0x10", "-", "--5", "5-3", "1e", "NaN", "\uFF15"}) {
    expect_refusal("chocolate", concat("1\n", token), "2:1", concat("found '", token, "', which is not a number"));
  }
  expect_refusal("chocolate", "1\n" + std::string(4097, '0'), "2:1", "more than 4,096 bytes");
}

TEST(Refusals, StrayLabels) {
  expect_refusal("chocolate", "Input: [5]\nOutput: Alice", "2:1", "paste the example's input alone");
  expect_refusal("chocolate", "3\n5 8 k = 2", "2:5", "found the label 'k'");
  expect_refusal("chocolate", "1\n5\nk =", "3:1", "the label 'k' has no value");
}

TEST(Refusals, WhatIsNoText) {
  expect_refusal("chocolate", "", "1:1", "the input is empty");
  expect_refusal("chocolate", " \n# nothing\n", "3:1", "the input is empty");
  expect_refusal("chocolate", "hello\n", "2:1", "has only text such as 'hello'");
  expect_refusal("chocolate", "3\0\n\0"s, "1:2", "binary data (byte 0x00)");
  expect_refusal("chocolate", "PK\x03\x04", "1:3", "binary data (byte 0x03)");
  expect_refusal("chocolate", "2 5\x1A 8", "1:4", "byte 0x1A before the end");
  expect_refusal("chocolate", "1\n5\xFF", "2:1", R"(found '5\xFF')");
}

TEST(Refusals, CountColumnsInCharactersAndAnyLineEndOnce) {
  expect_refusal("chocolate", "\uFEFF3\u00A05 x", "1:5", "found 'x'");
  expect_refusal("chocolate", "3\r\n5\r8\n\rx", "5:1", "found 'x'");
}

}  // namespace
}  // namespace whowins::test
