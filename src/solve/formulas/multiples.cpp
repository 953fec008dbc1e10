#include "solve/formulas/multiples.hpp"

#include <algorithm>
#include <array>

namespace whowins::formulas {
namespace {

constexpr std::array<std::string_view, 4> kMultiplesNames{"n", "a", "b", "arr"};
constexpr input::Field kElements{.name = "arr"};
constexpr input::Wanted kElement{"an element"};

// What stands before the elements. The length is empty if the input leaves it out.
struct Header {
  std::optional<std::uint64_t> length;
  Int a = 0;
  Int b = 0;
};

Header read_header(input::CaseReader& reader) {
  static const Extent extent{.numbers_between = {"a", "b"}};
  return {reader.length({.name = "n", .is_size = true, .extent = &extent}, {"the number of elements N", 0}),
          reader.number({.name = "a"}, {"Alice's number A"}), reader.number({.name = "b"}, {"Bob's number B"})};
}

void load_multiples(input::CaseReader& reader, game::Numbers& values) {
  const Header header = read_header(reader);
  input::Collector collector{values};
  reader.list(kElements, header.length, kElement, collector);
  values.insert(values.end(), {header.a, header.b});
}

void answer_multiples(input::CaseReader& reader, game::AnswerLog& log) {
  const Header header = read_header(reader);
  MultiplesTally tally(fold_kernel(reader), header.a, header.b);
  reader.list(kElements, header.length, kElement, tally);
  log.add(tally.result().winner);
}

}  // namespace

MultiplesTally::MultiplesTally(Kernel kernel, Int a, Int b)
    : kernel_(kernel),
      narrow_{Divisor<std::uint32_t>(magnitude(a)), Divisor<std::uint32_t>(magnitude(b))},
      wide_{Divisor<UInt>(magnitude(a)), Divisor<UInt>(magnitude(b))} {}

template <class Unsigned>
MultiplesTally::Counts MultiplesTally::Divisors<Unsigned>::count(std::span<const Int> elements) const {
  Unsigned of_a = 0;
  Unsigned of_b = 0;
  Unsigned of_both = 0;
  for (const Int element : elements) {
    const auto value = static_cast<std::make_signed_t<Unsigned>>(element);
    const Unsigned size = value < 0 ? 0 - static_cast<Unsigned>(value) : static_cast<Unsigned>(value);
    of_a += a.divides(size);
    of_b += b.divides(size);
    of_both += a.divides(size) & b.divides(size);
  }
  return {static_cast<Int>(of_a), static_cast<Int>(of_b), static_cast<Int>(of_both)};
}

bool MultiplesTally::add(std::span<const Int> elements) {
  while (!elements.empty()) {
    // A piece stays in the cache for its second pass, and its counts fit in 32 bits.
    const std::span<const Int> piece = elements.first(std::min(elements.size(), input::kRunValues));
    elements = elements.subspan(piece.size());
    // Values that fit in 32 bits, as a judge's do, fill twice the lanes and have a multiply on every processor.
    counts_ += with_kernel(kernel_, [&] {
      UInt bits = 0;
      for (const Int element : piece) bits |= static_cast<UInt>(element) + (UInt{1} << 31);
      return bits >> 32 == 0 ? narrow_.count(piece) : wide_.count(piece);
    });
  }
  return true;
}

MultiplesResult MultiplesTally::result() const {
  const Int only_alice = counts_.of_a - counts_.of_both;
  const Int only_bob = counts_.of_b - counts_.of_both;
  const Int alices_moves = only_alice + (counts_.of_both > 0 ? 1 : 0);
  return {alices_moves > only_bob ? Winner::alice : Winner::bob, only_alice, only_bob, counts_.of_both};
}

constinit const CoreGame kMultiples{"multiples",      kMultiplesNames, input::CaseFormat::single,
                                    answer_multiples, load_multiples,  multiples_strategy};

}  // namespace whowins::formulas

whowins::MultiplesResult whowins::multiples(std::span<const std::int64_t> elements, std::int64_t a, std::int64_t b) {
  formulas::MultiplesTally tally(default_kernel(), a, b);
  tally.add(elements);
  return tally.result();
}
