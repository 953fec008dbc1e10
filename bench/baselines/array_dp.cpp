// Judge problems as a strong contestant would solve them: bottom-up loops over plain arrays, with no checks.
// Usage: baseline_array_dp PROBLEM < INPUT, with the input of the rule file in search.cpp.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <string_view>
#include <vector>

namespace {

using Int = std::int64_t;

std::size_t read_size() {
  std::size_t size = 0;
  std::cin >> size;
  return size;
}

std::vector<Int> read_row() {
  std::vector<Int> row(read_size());
  for (Int& value : row) std::cin >> value;
  return row;
}

void print_winner(bool alice_wins) { std::cout << (alice_wins ? "Alice\n" : "Bob\n"); }

void ends() {
  const std::vector<Int> row = read_row();
  std::vector<std::vector<Int>> lead(row.size() + 1, std::vector<Int>(row.size() + 1));
  for (std::size_t first = row.size(); first-- > 0;) {
    for (std::size_t last = first; last < row.size(); ++last) {
      lead[first][last + 1] = std::max(row[first] - lead[first + 1][last + 1], row[last] - lead[first][last]);
    }
  }
  std::cout << lead.front().back() << '\n';
}

void squares() {
  const std::size_t stones = read_size();
  std::vector<std::uint8_t> wins(stones + 1);
  for (std::size_t left = 1; left <= stones; ++left) {
    for (std::size_t root = 1; root * root <= left && wins[left] == 0; ++root)
      wins[left] = wins[left - root * root] ^ 1U;
  }
  print_winner(wins.back() != 0);
}

void coins() {
  const std::vector<Int> row = read_row();
  std::vector<Int> before(row.size() + 1);
  for (std::size_t k = 0; k < row.size(); ++k) before[k + 1] = before[k] + row[k];

  // The second index is the most that the mover may take. To get there, 2 + 3 + ... coins must have gone.
  const auto is_reachable = [](std::size_t gone, std::size_t most) { return most * (most - 1) / 2 <= gone + 1; };
  std::size_t width = 0;
  while (is_reachable(row.size(), width)) ++width;

  std::vector<std::vector<Int>> lead(row.size() + 1, std::vector<Int>(width + 1));
  for (std::size_t gone = row.size(); gone-- > 0;) {
    for (std::size_t most = 1; is_reachable(gone, most); ++most) {
      Int best = INT64_MIN;
      for (std::size_t taken = 1; taken <= std::min(most, row.size() - gone); ++taken) {
        best = std::max(best, before[gone + taken] - before[gone] - lead[gone + taken][taken + 1]);
      }
      lead[gone][most] = best;
    }
  }
  std::cout << lead[0][2] << '\n';
}

void queen() {
  const std::size_t width = read_size() + 1;
  const std::size_t height = read_size() + 1;
  std::vector<std::vector<std::uint8_t>> wins(width, std::vector<std::uint8_t>(height));
  for (std::size_t x = 0; x < width; ++x) {
    for (std::size_t y = 0; y < height; ++y) {
      bool found = false;
      for (std::size_t k = 1; k <= std::max(x, y) && !found; ++k) {
        found = (k <= x && wins[x - k][y] == 0) || (k <= y && wins[x][y - k] == 0) ||
                (k <= std::min(x, y) && wins[x - k][y - k] == 0);
      }
      wins[x][y] = found ? 1 : 0;
    }
  }
  print_winner(wins.back().back() != 0);
}

void splits() {
  const std::size_t stones = read_size();
  std::vector<std::size_t> grundy(stones + 1);
  std::vector<std::size_t> last_seen_at(2 * stones + 2);
  for (std::size_t heap = 1; heap <= stones; ++heap) {
    for (std::size_t part = 1; 2 * part < heap; ++part) last_seen_at[grundy[part] ^ grundy[heap - part]] = heap;
    while (last_seen_at[grundy[heap]] == heap) ++grundy[heap];
  }
  print_winner(grundy.back() != 0);
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  const std::string_view problem = argc == 2 ? argv[1] : "";
  if (problem == "ends") ends();
  if (problem == "squares") squares();
  if (problem == "coins") coins();
  if (problem == "queen") queen();
  if (problem == "splits") splits();
}
