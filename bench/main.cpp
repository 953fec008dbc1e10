#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "harness.hpp"

namespace whowins::bench {
namespace {

std::vector<Part::Run> chosen_parts(const std::vector<std::string_view>& names) {
  std::vector<Part::Run> chosen;
  std::string known;
  for (const auto& [name, run] : Part::all()) {
    if (names.empty()) chosen.push_back(run);
    (known += ' ') += name;
  }
  for (const std::string_view name : names) {
    if (!Part::all().contains(name)) throw std::runtime_error("the parts are:" + known);
    chosen.push_back(Part::all().at(name));
  }
  return chosen;
}

// The current folder while it lives.
class TemporaryFolder {
 public:
  TemporaryFolder() {
    if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
    std::filesystem::current_path(path_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

 private:
  std::string path_ = std::filesystem::absolute(std::filesystem::temp_directory_path()) / "whowins-bench-XXXXXX";
};

}  // namespace
}  // namespace whowins::bench

int main(int argc, char** argv) {
  try {
    const whowins::bench::TemporaryFolder folder;
    for (const auto run : whowins::bench::chosen_parts({argv + 1, argv + argc})) run();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "bench: " << error.what() << '\n';
    return 2;
  }
}
