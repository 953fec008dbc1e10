// Runs the `console` blocks of README.md and docs/*.md. The blocks of a page share one folder, which starts with
// examples/, games/ and the programs that tests/docs.cmake builds from the `cpp` blocks.
#include <algorithm>
#include <sstream>
#include <vector>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

struct Example {
  std::string command;
  std::string shown;  // both output streams
};

// A command starts with "$ ", and "> " continues it.
std::vector<Example> examples_in(const std::string& page) {
  std::vector<Example> examples;
  std::istringstream lines(page);
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      inside = line == "```console";
    } else if (inside && line.starts_with("$ ")) {
      examples.push_back({line.substr(2), ""});
    } else if (inside) {
      Example& last = examples.at(examples.size() - 1);
      const bool continues = line.starts_with("> ") && last.shown.empty();
      continues ? last.command += '\n' + line.substr(2) : last.shown += line + '\n';
    }
  }
  return examples;
}

std::vector<std::string> manual_pages() {
  std::vector<std::string> pages{"README.md"};
  for (const auto& file : std::filesystem::directory_iterator(source_root() / "docs")) {
    if (file.path().extension() == ".md") pages.push_back("docs" / file.path().filename());
  }
  std::ranges::sort(pages);
  std::erase_if(pages, [](const std::string& page) {
    return page != "README.md" && examples_in(read_file(source_root() / page)).empty();
  });
  return pages;
}

class Manual : public testing::TestWithParam<std::string> {};

TEST_P(Manual, ExamplesPrintWhatTheyShow) {
  const Scratch scratch;
  scratch.copy_from_source("examples");
  scratch.copy_from_source("games");
  std::filesystem::copy(build_root() / "tests/programs", scratch.path(), std::filesystem::copy_options::recursive);
  const std::vector<Example> examples = examples_in(read_file(source_root() / GetParam()));
  ASSERT_FALSE(examples.empty());
  for (const Example& example : examples) {
    EXPECT_EQ(scratch.run("exec 2>&1\n" + example.command).out, example.shown) << "$ " << example.command;
  }
}

INSTANTIATE_TEST_SUITE_P(Docs, Manual, testing::ValuesIn(manual_pages()), [](const auto& page) {
  std::string name = std::filesystem::path(page.param).stem();
  std::ranges::replace_if(name, [](char c) { return !is_name_character(c); }, '_');
  return name;
});

}  // namespace
}  // namespace whowins::test
