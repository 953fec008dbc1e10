// baseline_cin GAME: reads with std::cin, not synchronised with C's streams.
#include <iostream>

#include "contest.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  return contest::solve(argv[1], [] {
    contest::Int value = 0;
    std::cin >> value;
    return value;
  });
}
