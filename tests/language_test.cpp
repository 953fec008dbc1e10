// Runs the scripts in language/. Each says in comments what it expects:
//   # input: TEXT        a line of the input
//   # expect: TEXT       a line of the output
//   # by: claim          solve by the claim
//   # error: TEXT        there is an error on this line, and its message has the text
//   # input error: TEXT  the input is refused, likewise
// A script without `start` gets a game that is over at once, so that `answer` alone is a test.
#include <algorithm>

#include <gtest/gtest.h>

#include <whowins/whowins.hpp>

#include "base/text.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

struct Script {
  std::string source;
  std::string input;
  std::string expected;
  Options options;
  std::optional<ErrorKind> error_kind;
  std::string error_text;
  std::uint64_t error_line = 0;

  explicit Script(std::string text) : source(std::move(text)) {
    for (std::uint64_t number = 1; const std::string_view line : split(source, '\n')) read_directive(line, number++);
    if (source.find("def start(") == std::string::npos) {
      source += "def start():\n    return 0\ndef move(n):\n    require(False)\n    return n\n";
    }
  }

  void read_directive(std::string_view line, std::uint64_t number) {
    std::string argument;
    const auto has = [&](std::string_view name) {
      const std::size_t at = line.find(concat("# ", name, ':'));
      if (at != std::string_view::npos) argument = line.substr(std::min(at + name.size() + 4, line.size()));
      return at != std::string_view::npos;
    };
    if (has("expect")) {
      expected += argument + '\n';
    } else if (has("input")) {
      input += argument + '\n';
    } else if (has("by")) {
      options.method = Method::claim;
    } else if (has("error") || has("input error")) {
      error_kind = has("error") ? ErrorKind::rules : ErrorKind::input;
      error_text = argument;
      error_line = number;
    }
  }

  [[nodiscard]] std::string run() const {
    std::string output;
    solve(Game::from_source(source, "script"), Input::text(input), options).print([&](std::string_view text) {
      output += text;
    });
    return output;
  }
};

std::vector<std::string> script_names() {
  std::vector<std::string> names;
  const std::filesystem::path root = source_root() / "tests/language";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.path().extension() == ".game") names.push_back(entry.path().lexically_relative(root).replace_extension());
  }
  std::ranges::sort(names);
  return names;
}

class Language : public testing::TestWithParam<std::string> {};

TEST_P(Language, DoesWhatItsCommentsSay) {
  const Script script(read_file(source_root() / "tests/language" / (GetParam() + ".game")));
  if (!script.error_kind) {
    ASSERT_FALSE(script.expected.empty());
    EXPECT_EQ(script.run(), script.expected);
    return;
  }
  const Error error = error_of([&] { return script.run(); });
  EXPECT_EQ(error.kind(), script.error_kind) << error.what();
  if (error.kind() == ErrorKind::rules) {
    EXPECT_EQ(error.location().line, script.error_line) << error.what();
  }
  // The quoted source line holds the directive itself, so it does not count.
  std::string message;
  for (const std::string_view line : split(error.message(), '\n'))
    message += line.find(" | ") == std::string_view::npos ? line : "";
  EXPECT_NE(message.find(script.error_text), std::string::npos) << "wanted: " << script.error_text << '\n'
                                                                << error.what();
}

INSTANTIATE_TEST_SUITE_P(Scripts, Language, testing::ValuesIn(script_names()),
                         [](const auto& script) { return test_name(script.param); });

}  // namespace
}  // namespace whowins::test
