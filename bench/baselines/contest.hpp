// The core games as a contestant would solve them: no checks, and no values kept. `next()` reads a number.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace contest {

using Int = std::int64_t;

const char* chocolate(auto& next) {
  const Int n = next();
  Int least = INT64_MAX;
  Int stop = 0;
  for (Int k = 0; k < n; ++k) {
    if (const Int size = next(); size < least) {
      least = size;
      stop = k;
    }
  }
  return (least * n + stop) % 2 == 1 ? "Alice\n" : "Bob\n";
}

const char* buckets(auto& next) {
  const Int n = next();
  Int parity = 0;
  Int ones = 0;
  for (Int k = 0; k < n; ++k) {
    const Int size = next();
    parity ^= size & 1;
    ones += size == 1 ? 1 : 0;
  }
  const Int alice = parity == 1 ? n - ones / 2 : (ones + 1) / 2;
  return 2 * alice > n ? "Alice\n" : 2 * alice < n ? "Bob\n" : "Draw\n";
}

const char* multiples(auto& next) {
  const Int n = next();
  const Int a = next();
  const Int b = next();
  Int lead = 0;
  Int shared = 0;
  for (Int k = 0; k < n; ++k) {
    const Int element = next();
    const Int of_a = element % a == 0 ? 1 : 0;
    const Int of_b = element % b == 0 ? 1 : 0;
    lead += of_a - of_b;
    shared |= of_a & of_b;
  }
  return lead + shared > 0 ? "Alice\n" : "Bob\n";
}

int solve(std::string_view game, auto next) {
  std::string answers;
  if (game == "buckets") {
    for (Int cases = next(); cases > 0; --cases) answers += buckets(next);
  } else {
    answers = game == "chocolate" ? chocolate(next) : multiples(next);
  }
  return std::fwrite(answers.data(), 1, answers.size(), stdout) == answers.size() ? 0 : 1;
}

}  // namespace contest
