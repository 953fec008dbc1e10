// The textbook loop for an octal game. `mex CODE N` prints the values of heaps 0 to N, for a code such as 0.77.
#include <cstdio>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::string digits = std::string(argv[1]).erase(1, 1);
  std::vector<unsigned> values(std::stoul(argv[2]) + 1);
  std::vector<unsigned> seen_by(1 << 16);
  std::puts("0");
  for (unsigned heap = 1; heap < values.size(); ++heap) {
    for (std::size_t taken = 0; taken < digits.size() && taken <= heap; ++taken) {
      const int digit = digits[taken] - '0';
      const std::size_t rest = heap - taken;
      if ((digit & (rest == 0 ? 1 : 2)) != 0) seen_by[values[rest]] = heap;
      if ((digit & 4) == 0) continue;
      for (std::size_t part = 1; part <= rest / 2; ++part) seen_by[values[part] ^ values[rest - part]] = heap;
    }
    while (seen_by[values[heap]] == heap) ++values[heap];
    std::printf("%u\n", values[heap]);
  }
}
