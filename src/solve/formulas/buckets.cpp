#include "solve/formulas/buckets.hpp"

#include <array>
#include <bit>

#include "input/kernels/generic.hpp"

namespace whowins::formulas {
namespace {

// The flags of this many values, a byte for each, fill one word.
constexpr Int kShortCase = sizeof(UInt);

// Answers the cases that lie wholly within the clean values ahead, without going through the reader for each.
// A byte of flags for each value lets a short case be counted in one word, with no loop to mispredict.
void answer_whole_cases(input::CaseReader& reader, game::AnswerLog& log) {
  enum Flag : unsigned { odd = 0, one = 1, empty = 2, negative = 3 };  // the numbers of the bits
  input::CaseSequence& cases = reader.cases();
  const std::span<const Int> values = reader.plain_values();
  if (cases.remaining() == 0 || values.empty() || values[0] > kShortCase) return;

  const Kernel kernel = fold_kernel(reader);
  with_kernel(kernel, [&, values] {
    std::array<std::uint8_t, input::kRunValues> flags;  // NOLINT(*-member-init): written before it is read
    for (std::size_t k = 0; k < values.size(); ++k) {
      const Int size = values[k];
      flags[k] = static_cast<std::uint8_t>((size & 1) << odd | Int{size == 1} << one | Int{size == 0} << empty |
                                           Int{size < 0} << negative);
    }
    std::fill_n(&flags[values.size()], kShortCase, 0);

    std::size_t at = 0;
    std::uint64_t done = 0;
    for (const std::uint64_t most = cases.remaining(); done < most && at < values.size(); ++done) {
      const auto length = at_most(static_cast<UInt>(values[at]), values.size());
      // What follows the last value may belong to its case, as in `0 []`.
      if (length >= values.size() - at - 1) break;
      if (length <= kShortCase) {
        // The mask is shifted in two halves, because one shift by 64 bits would be undefined.
        const UInt case_flags = input::load_word(&flags[at + 1]) & ~(~UInt{0} << 4 * length << 4 * length);
        const auto count = [case_flags](Flag flag) {
          return Int{std::popcount(case_flags & input::kEachByte << flag)};
        };
        if (count(negative) != 0) break;
        log.add(BucketCounts{values[at] - count(empty), count(one), count(odd) % 2 == 1}.result().winner);
      } else {
        BucketsTally tally(kernel);
        if (!tally.add(values.subspan(at + 1, length))) break;
        log.add(tally.counts().result().winner);
      }
      at += 1 + length;
    }
    reader.take_plain_values(at);
    cases.skip(done);
  });
}

void read_buckets(input::CaseReader& reader, input::Sink auto& sink) {
  reader.list(kListField, reader.length(kLengthField, {"the number of buckets", 0}), {"a bucket size", 0}, sink);
}

void load_buckets(input::CaseReader& reader, game::Numbers& values) {
  input::Collector collector{values, 0};
  read_buckets(reader, collector);
}

void answer_buckets(input::CaseReader& reader, game::AnswerLog& log) {
  BucketsTally tally(fold_kernel(reader));
  read_buckets(reader, tally);
  log.add(tally.counts().result().winner);
  answer_whole_cases(reader, log);
}

}  // namespace

bool BucketsTally::add(std::span<const Int> sizes) {
  return with_kernel(kernel_, [&] {
    Int signs = 0;  // negative if any size is
    Int parity = 0;
    Int empty = 0;
    Int ones = 0;
    for (const Int size : sizes) {
      signs |= size;
      parity ^= size;
      empty += Int{size == 0};
      ones += Int{size == 1};
    }

    if (signs >= 0) add_counts({std::ssize(sizes) - empty, ones, (parity & 1) != 0});
    return signs >= 0;
  });
}

void BucketsTally::add_counts(const BucketCounts& more) {
  counts_ = {counts_.filled + more.filled, counts_.ones + more.ones, counts_.odd_total != more.odd_total};
}

constinit const CoreGame kBuckets{"buckets",      kListNames,   input::CaseFormat::counted,
                                  answer_buckets, load_buckets, buckets_strategy};

}  // namespace whowins::formulas

whowins::BucketsResult whowins::buckets(std::span<const std::int64_t> sizes) {
  formulas::BucketsTally tally(default_kernel());
  if (!tally.add(sizes)) throw formulas::negative_size(sizes, "bucket");
  return tally.counts().result();
}
