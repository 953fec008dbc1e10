// The core games on large, pasted, tiny and judge-size inputs.
#include <fstream>
#include <random>

#include "harness.hpp"

namespace whowins::bench {
namespace {

constexpr const char* kInputFile = "input";

struct Shape {
  std::uint64_t cases = 1;
  std::uint64_t shortest = 1;
  std::uint64_t longest = 1;
  std::uint64_t largest = 1'000'000'000;
};

void write_input(std::string_view game, const Shape& shape) {
  std::mt19937_64 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp): every run reads the same input
  std::ofstream file(kInputFile);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  if (game == "buckets") file << shape.cases << '\n';
  for (std::uint64_t k = 0; k < shape.cases; ++k) {
    const std::uint64_t length = shape.shortest + random() % (shape.longest - shape.shortest + 1);
    file << length << (game == "multiples" ? " 6 10\n" : "\n");
    for (std::uint64_t left = length; left > 0; --left) file << 1 + random() % shape.largest << (left > 1 ? ' ' : '\n');
  }
  file.close();
}

void one_large_case(const std::string& game) {
  constexpr std::uint64_t kLength = 30'000'000;
  write_input(game, {.shortest = kLength, .longest = kLength});
  const Cost cin = measure(baseline("cin", {game}), 2, kInputFile);
  const Cost fread = measure(baseline("fread", {game}), 3, kInputFile);
  const Cost one = measure(ours({"solve", game, kInputFile, "--threads", "1"}), 9);
  const Cost two = measure(ours({"solve", game, kInputFile, "--threads", "2"}), 9);
  const Cost wc = measure({"wc", "-l", kInputFile}, 9);
  for (const Cost& cost : {fread, one, two}) require_same_output(cin, cost);
  report(game + ", 300 MB, one thread, times cin", cin.cpu_seconds / one.cpu_seconds);
  report(game + ", 300 MB, one thread, times fread", fread.cpu_seconds / one.cpu_seconds);
  report(game + ", 300 MB, two threads, times wc -l", wc.wall_seconds / two.wall_seconds);
  report(game + ", 300 MB, two threads, peak MiB", two.mebibytes);
}

// Writes the list that `write_input` makes of this shape as a problem page would, with labels and without its length.
void write_pasted_input(std::string_view game, const Shape& shape) {
  std::mt19937_64 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp): every run reads the same input
  random.discard(1);          // The first number chose the length.
  std::ofstream file(kInputFile);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file << (game == "multiples" ? "A = 6, B = 10, arr[] = {" : "{");
  for (std::uint64_t left = shape.longest; left > 0; --left)
    file << 1 + random() % shape.largest << (left > 1 ? ", " : "}\n");
  file.close();
}

void one_pasted_case(const std::string& game) {
  constexpr Shape kShape{.shortest = 10'000'000, .longest = 10'000'000};
  const auto solve = [&] { return measure(ours({"solve", game, kInputFile, "--threads", "1"}), 9); };
  write_input(game, kShape);
  const Cost plain = solve();
  write_pasted_input(game, kShape);
  const Cost pasted = solve();
  require_same_output(plain, pasted);
  report(game + ", pasted list, time over the plain form's", pasted.cpu_seconds / plain.cpu_seconds);
}

void tiny_cases() {
  write_input("buckets", {.cases = 5'000'000, .longest = 5, .largest = 9});
  const Cost fread = measure(baseline("fread", {"buckets"}), 5, kInputFile);
  const Cost one = measure(ours({"solve", "buckets", kInputFile, "--threads", "1"}), 5);
  require_same_output(fread, one);
  report("five million tiny cases, times fread", fread.cpu_seconds / one.cpu_seconds);
}

void judge_size() {
  write_input("chocolate", {.shortest = 100'000, .longest = 100'000});
  const Cost cin = measure(baseline("cin", {"chocolate"}), 50, kInputFile);
  const Cost whole = measure(ours({"solve", "chocolate"}), 50, kInputFile);
  require_same_output(cin, whole);
  report("judge-size input, whole process, times cin", cin.wall_seconds / whole.wall_seconds);
}

void read_part() {
  one_large_case("chocolate");
  one_large_case("buckets");
  one_large_case("multiples");
  for (const char* game : {"chocolate", "buckets", "multiples"}) one_pasted_case(game);
  tiny_cases();
  judge_size();
}

const Part kRead("read", read_part);

}  // namespace
}  // namespace whowins::bench
