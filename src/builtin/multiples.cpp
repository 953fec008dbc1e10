#include "builtin/multiples.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "builtin/spool.hpp"
#include "input/list.hpp"

namespace whowins::builtin {
namespace {

using input::Next;

constexpr std::array<std::string_view, 3> kMultiplesLabels{"N", "A", "B"};
constexpr input::Wanted kElement{"an element"};

// N, A and B. Those with a label may come in any order, also after a bracketed list.
class Header {
 public:
  enum Field : std::size_t { n, a, b };

  explicit Header(input::Reader& reader) : reader_(reader) {
    while (count_ < 3 && reader_.next_after_brackets() == Next::value) read_one();
    // Before a bracketed list the length is the one that may be left out.
    const bool lacks_length = count_ < 3 && reader_.next() == Next::open;
    std::size_t field = lacks_length ? a : n;
    for (std::size_t k = 0; k < unlabelled_count_; ++k) {
      while (field <= b && fields_.at(field)) ++field;
      fields_.at(field <= b ? field : n) = unlabelled_.at(k);
    }
    if (count_ < 3 && !lacks_length) throw missing(fields_[n] ? fields_[a] ? b : a : n);
    if (value(n) < 0) {
      throw reader_.scanner().error(length_place_, concat("expected ", kWhat[n], " to be 0 or more, found ", value(n)));
    }
  }

  // Reads what has labels after the list, and checks that nothing is missing then.
  void complete(std::uint64_t length) {
    while (count_ < 3 && reader_.next() == Next::value && !reader_.label().empty()) {
      const std::optional<Field> field = labelled();
      if (!field || fields_.at(*field)) break;
      read_one();
      if (field == n && value(n) != static_cast<Int>(length)) {
        throw reader_.error_behind(concat("expected N to be the length of the list, ", length, ", found ", value(n)));
      }
    }
    if (!knows_owners()) throw missing(fields_[a] ? b : a);
  }

  [[nodiscard]] bool knows_owners() const { return fields_[a] && fields_[b]; }
  [[nodiscard]] Int value(Field field) const { return fields_.at(field).value_or(0); }
  [[nodiscard]] std::optional<std::uint64_t> length() const { return fields_[n]; }

 private:
  static constexpr std::array<std::string_view, 3> kWhat{"the number of elements N", "Alice's number A",
                                                         "Bob's number B"};

  [[nodiscard]] std::optional<Field> labelled() const {
    const std::string label = lowercase(reader_.label());
    if (label == "a" || label == "alice") return a;
    if (label == "b" || label == "bob") return b;
    return input::names_a_length(label) ? std::optional(n) : std::nullopt;
  }

  void read_one() {
    if (reader_.label().empty()) {
      const Int number = reader_.number({kWhat.at(count_++)});
      if (unlabelled_count_ == 0 && number < 0) length_place_ = reader_.last_place();
      unlabelled_.at(unlabelled_count_++) = number;
      return;
    }
    const std::optional<Field> field = labelled();
    if (!field || fields_.at(*field)) {
      throw reader_.error_ahead(
          concat("expected one each of N, A and B, found ", field ? "a second " : "", in_quotes(reader_.label())));
    }
    fields_.at(*field) = reader_.number({kWhat.at(*field), field == n ? 0 : kIntMin});
    ++count_;
  }

  Error missing(Field field) { return reader_.unexpected(kWhat.at(field)); }

  input::Reader& reader_;
  std::array<std::optional<Int>, 3> fields_;
  std::array<Int, 3> unlabelled_{};
  std::size_t unlabelled_count_ = 0;
  std::size_t count_ = 0;
  input::Place length_place_;  // of a negative number that may turn out to be N
};

void load_multiples(input::Reader& reader, const input::CaseSequence& cases, game::Numbers& values) {
  Header header(reader);
  input::Collector collector{values};
  const std::uint64_t length = input::ListReader(reader, header.length(), kElement).read_into(collector);
  if (!header.knows_owners() || cases.remaining() == 0) header.complete(length);
  values.insert(values.end(), {header.value(Header::a), header.value(Header::b)});
}

void answer_multiples(input::Reader& reader, input::CaseSequence& cases, game::AnswerLog& log) {
  Header header(reader);
  input::ListReader elements(reader, header.length(), kElement);
  Spool spool;
  const bool streams = header.knows_owners();
  if (!streams) header.complete(elements.read_into(spool));
  MultiplesTally tally(fold_kernel(reader), header.value(Header::a), header.value(Header::b));
  if (streams) {
    const std::uint64_t length = elements.read_into(tally);
    if (cases.remaining() == 0) header.complete(length);  // before another case, an N would be that case's
  } else {
    spool.drain([&](std::span<const Int> values) { tally.add(values); });
  }
  log.add(tally.result().winner);
}

}  // namespace

MultiplesTally::MultiplesTally(Kernel kernel, Int a, Int b)
    : kernel_(kernel),
      narrow_{Divisor<std::uint32_t>(magnitude(a)), Divisor<std::uint32_t>(magnitude(b))},
      wide_{Divisor<Word>(magnitude(a)), Divisor<Word>(magnitude(b))} {}

template <class Unsigned>
MultiplesTally::Counts MultiplesTally::Owners<Unsigned>::count(std::span<const Int> elements) const {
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
    const std::span<const Int> piece = elements.first(std::min(elements.size(), input::kRunValues));
    elements = elements.subspan(piece.size());
    // Values that fit in 32 bits, as a judge's do, fill twice the lanes and have a multiply on every processor.
    counts_ += with_kernel(kernel_, [&] {
      Word bits = 0;
      for (const Int element : piece) bits |= static_cast<Word>(element) + (Word{1} << 31);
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

constinit const CoreGame kMultiples{"multiples",      kMultiplesLabels, input::CaseFormat::single, 3,
                                    answer_multiples, load_multiples,   multiples_strategy};

}  // namespace whowins::builtin

whowins::MultiplesResult whowins::multiples(std::span<const std::int64_t> elements, std::int64_t a, std::int64_t b) {
  builtin::MultiplesTally tally(default_kernel(), a, b);
  tally.add(elements);
  return tally.result();
}
