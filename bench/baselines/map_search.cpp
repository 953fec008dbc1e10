// The brute force that a contestant writes: recursion with a std::map. The argument is nim, buckets or score.
#include <algorithm>
#include <iostream>
#include <limits>
#include <map>
#include <string_view>
#include <vector>

namespace {

using Heaps = std::vector<int>;
using Known = std::map<Heaps, int>;

// 1 if the mover wins, and otherwise -1.
int nim_value(Heaps heaps, Known& known) {
  std::ranges::sort(heaps);
  if (const auto found = known.find(heaps); found != known.end()) return found->second;
  int value = -1;
  for (int& heap : heaps) {
    const int size = heap;
    for (heap = size - 1; heap >= 0 && value < 0; --heap) value = -nim_value(heaps, known);
    heap = size;
  }
  return known[heaps] = value;
}

// The mover's points less the other's.
int buckets_lead(Heaps heaps, Known& known) {
  std::ranges::sort(heaps);
  if (heaps.back() == 0) return 0;
  if (const auto found = known.find(heaps); found != known.end()) return found->second;
  int best = std::numeric_limits<int>::min();
  for (int& heap : heaps) {
    if (heap == 0) continue;
    const int points = --heap == 0 ? 1 : 0;
    best = std::max(best, points - buckets_lead(heaps, known));
    ++heap;
  }
  return known[heaps] = best;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view game = argc > 1 ? argv[1] : "";
  std::size_t count = 0;
  std::cin >> count;
  Heaps heaps(count);
  for (int& heap : heaps) std::cin >> heap;
  Known known;
  const int value = game == "nim" ? nim_value(heaps, known) : buckets_lead(heaps, known);
  if (game == "score") {
    std::cout << value << '\n';
  } else {
    std::cout << (value > 0 ? "Alice\n" : value < 0 ? "Bob\n" : "Draw\n");
  }
}
