#include "support/reading.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "solve/formulas/core_game.hpp"

namespace whowins::test {
namespace {

class Trickle final : public input::Source {
 public:
  Trickle(std::string_view text, std::size_t piece) : Source("in"), text_(text), piece_(piece) {}

  std::size_t read(std::uint64_t /*offset*/, std::span<char> bytes, const Budget& /*budget*/) override {
    const std::size_t count = text_.copy(bytes.data(), std::min(bytes.size(), piece_));
    text_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view text_;
  std::size_t piece_;
};

std::unique_ptr<input::Source> source_for(std::string_view text, const Way& way) {
  if (way.piece == 0) return input::open_text(std::string(text), "in");
  return std::make_unique<Trickle>(text, way.piece);
}

// A polynomial hash, which parts can be merged into.
class Digest {
 public:
  explicit Digest(Int least) : least_(least) {}

  bool add(std::span<const Int> values) {
    constexpr UInt kBase = 0x9E3779B97F4A7C15;
    if (std::ranges::any_of(values, [&](Int value) { return value < least_; })) return false;
    for (const Int value : values) {
      hash_ = hash_ * kBase + static_cast<UInt>(value);
      scale_ *= kBase;
    }
    count_ += values.size();
    return true;
  }

  void merge(const Digest& later) {
    hash_ = hash_ * later.scale_ + later.hash_;
    scale_ *= later.scale_;
    count_ += later.count_;
  }

  [[nodiscard]] std::string text() const { return concat(count_, " values with the hash ", hash_); }

 private:
  Int least_;
  UInt hash_ = 0;
  UInt scale_ = 1;
  std::size_t count_ = 0;
};

}  // namespace

std::vector<Way> fast_ways(unsigned threads, std::size_t piece) {
  std::vector<Way> ways;
  for (const Kernel kernel : available_kernels()) ways.push_back({{kernel, threads}, piece});
  return ways;
}

std::string describe(const Way& way) {
  return concat(way.settings.kernel ? kernel_name(*way.settings.kernel) : "simple", ", ",
                counted(way.settings.threads, "thread"), way.piece == 0 ? "" : concat(", pieces of ", way.piece));
}

std::string answers_of(std::string_view game, std::string_view text, const Way& way, Cases cases) {
  try {
    Budget budget;
    std::string answers;
    formulas::solve(*formulas::find_core_game(game), source_for(text, way), cases, budget, way.settings)
        .print([&](std::string_view piece) { answers += piece; });
    return answers;
  } catch (const Error& error) {
    return error.what();
  }
}

std::string digest_of(std::string_view text, const Way& way, Int least) {
  Digest digest(least);
  try {
    Budget budget;
    input::Reader reader(source_for(text, way), {{"n", "a"}, {"n"}}, budget, way.settings);
    input::CaseReader fields(reader, input::CaseFormat::single, Cases::usual, std::nullopt);
    while (fields.next_case()) {
      fields.list(formulas::kListField, fields.length(formulas::kLengthField, {"a length", 0}), {"a value", least},
                  digest);
    }
    return digest.text();
  } catch (const Error& error) {
    return concat(digest.text(), ", then ", error.what());
  }
}

Lists lists_in(std::string_view text, const Way& way, input::CaseFormat format) {
  const Extent extent{.numbers_between = {"k"}};
  Budget budget;
  input::Reader reader(source_for(text, way), {{"n", "k", "a"}, {"n", "k"}}, budget, way.settings);
  Digest digest(kIntMin);
  std::string error_text;
  try {
    input::CaseReader fields(reader, format, Cases::usual, std::nullopt);
    while (fields.next_case()) {
      if (fields.cases().runs_until_end() && fields.ends_here(nullptr)) break;
      const std::array header{fields.size({.name = "n", .is_size = true, .extent = &extent}, {"a length", 0}),
                              fields.number({.name = "k"}, {"a number"})};
      digest.add(header);
      Digest list(kIntMin);
      fields.list(formulas::kListField, header[0], {"a value"}, list);
      digest.merge(list);
    }
  } catch (const Error& error) {
    error_text = concat(", then ", error.what());
  }
  return {digest.text() + error_text, reader.scanner().values_scanned()};
}

std::string digest_of_values(std::span<const Int> values) {
  Digest digest(kIntMin);
  digest.add(values);
  return digest.text();
}

}  // namespace whowins::test
