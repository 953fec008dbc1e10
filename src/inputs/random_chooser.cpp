#include "inputs/random_chooser.hpp"

#include "base/numbers.hpp"

namespace whowins::inputs {
namespace {

Int clamped(Wide value, game::Bounds bounds) { return static_cast<Int>(std::clamp<Wide>(value, bounds.lo, bounds.hi)); }

game::Bounds around_simplest(const Draw& draw, UInt reach) {
  return {clamped(Wide{draw.simplest()} - reach, draw.bounds), clamped(Wide{draw.simplest()} + reach, draw.bounds)};
}

// One more item, or one fewer, in everything that this size counts.
void resize(Tape& tape, Track& sizes, Rng& rng) {
  const bool grows = !rng.one_in(3);
  for (Track& items : tape) {
    const UInt width = values_per_item(items, sizes);
    if (width == 0) continue;
    const auto place =
        items.values.begin() + static_cast<std::ptrdiff_t>(width * rng.below(items.values.size() / width));
    std::vector<Int> added;
    while (grows && added.size() < width) added.push_back(rng.among(items.values));
    grows ? items.values.insert(place, added.begin(), added.end())
          : items.values.erase(place, place + static_cast<std::ptrdiff_t>(width));
  }
  Int& size = rng.among(sizes.values);
  size = clamped(Wide{size} + (grows ? 1 : -1), {0, kIntMax});
}

}  // namespace

RandomChooser::RandomChooser(Rng& rng, Scale scale, bool fills)
    : rng_(rng),
      scale_(scale),
      fills_(fills),
      style_(static_cast<Style>(rng.below(static_cast<std::size_t>(Style::count)))),
      graph_shape_(rng.one_in(2)   ? GraphShape::simple
                   : rng.one_in(2) ? GraphShape::acyclic
                                   : GraphShape::any),
      relates_sizes_(rng.one_in(2)),
      few_(1 + rng.below(4)),
      run_length_(2 + (rng.one_in(2) ? rng.log_up_to(std::min<UInt>(2 * scale.length, 1 << 20))
                                     : std::min<UInt>(scale.length, 1 << 20) / (few_ + 1))),
      tree_reach_(rng.below(5)) {}

Int RandomChooser::pick(const Draw& draw) {
  switch (draw.role) {
    case Role::size: return size(draw);
    case Role::letter: return letter(draw);
    case Role::parent: return parent(draw);
    case Role::vertex: return rng_.between(draw.bounds.lo, draw.bounds.hi);
    case Role::shuffle: return rng_.one_in(3) ? 0 : rng_.between(1, kIntMax);
    default: return number(draw, around_simplest(draw, scale_.magnitude));
  }
}

Int RandomChooser::size(const Draw& draw) {
  const game::Bounds bounds = around_simplest(draw, std::min(scale_.length, draw.room / 3));
  if (fills_) return clamped(Wide{bounds.hi} - (rng_.one_in(3) ? 1 : 0), bounds);
  if (relates_sizes_ && first_size_) {
    // As many edges as vertices, or nearly, make trees, paths and sparse graphs. Boards come out nearly square.
    const UInt surplus = rng_.one_in(2) ? rng_.below(2) : rng_.log_up_to(magnitude(*first_size_));
    return clamped(Wide{*first_size_} - 1 + surplus, around_simplest(draw, draw.room / 3));
  }
  const Int size = std::max({rng_.between(bounds.lo, bounds.hi), rng_.between(bounds.lo, bounds.hi)});
  first_size_ = first_size_.value_or(size);
  return size;
}

Int RandomChooser::number(const Draw& draw, game::Bounds bounds) {
  const auto remembered = [&](Int value) { return numbers_.size() < few_ ? numbers_.emplace_back(value) : value; };
  switch (style_) {
    case Style::any_size: {
      const game::Bounds smaller =
          around_simplest(draw, rng_.log_up_to(std::max(magnitude(bounds.lo), magnitude(bounds.hi))));
      return clamped(rng_.between(smaller.lo, smaller.hi), bounds);
    }
    case Style::few_values:
      return numbers_.size() < few_ ? remembered(rng_.one_in(2) ? boundary(bounds) : rng_.between(bounds.lo, bounds.hi))
                                    : clamped(rng_.among(numbers_), bounds);
    case Style::close_together:
      return numbers_.empty() ? remembered(rng_.one_in(2) ? bounds.hi : rng_.between(bounds.lo, bounds.hi))
                              : clamped(Wide{numbers_[0]} + rng_.between(-2, 2), bounds);
    case Style::boundaries: return boundary(bounds);
    case Style::runs:
      if (numbers_.empty() || rng_.one_in(run_length_)) numbers_.assign(1, rng_.between(bounds.lo, bounds.hi));
      return clamped(numbers_[0], bounds);
    default: return rng_.between(bounds.lo, bounds.hi);
  }
}

// At or beside a limit, a power of two, a square or a product of small primes.
Int RandomChooser::boundary(game::Bounds bounds) {
  const Int any = rng_.between(bounds.lo, bounds.hi);
  const auto size = static_cast<Int>(std::clamp<UInt>(magnitude(any), 1, kIntMax));
  Wide smooth = 1;
  switch (rng_.below(5)) {
    case 0: return clamped(Wide{bounds.lo} + rng_.between(0, 1), bounds);
    case 1: return clamped(Wide{bounds.hi} - rng_.between(0, 1), bounds);
    case 2: smooth = static_cast<Int>(std::bit_floor(static_cast<UInt>(size))); break;
    case 3: smooth = Wide{square_root(size)} * square_root(size); break;
    default:
      for (Int factor = 1; smooth * factor <= size; factor = rng_.between(2, 7)) smooth *= factor;
  }
  return clamped(sign(any) * (smooth + (rng_.one_in(2) ? 0 : rng_.between(-1, 1))), bounds);
}

Int RandomChooser::letter(const Draw& draw) {
  const auto any = [&] { return rng_.between(draw.bounds.lo, draw.bounds.hi); };
  const auto one_of_few = [&] {
    return letters_.size() <= few_ ? letters_.emplace_back(rng_.one_in(2) ? std::ssize(letters_) : any())
                                   : rng_.among(letters_);
  };
  Int next = style_ == Style::uniform || style_ == Style::any_size ? any() : one_of_few();
  if (style_ == Style::runs && last_letter_ >= 0 && !rng_.one_in(run_length_)) next = last_letter_;
  if (style_ == Style::close_together)  // one letter, and here and there another
    next = rng_.one_in(run_length_)
               ? (letters_[0] + 1 + rng_.between(0, std::max<Int>(draw.bounds.hi - 1, 0))) % (draw.bounds.hi + 1)
               : letters_[0];
  if (style_ == Style::any_size && next == last_letter_)
    next = (next + 1) % (draw.bounds.hi + 1);  // never twice running
  return last_letter_ = clamped(next, draw.bounds);
}

// A path, a deep tree, a bushy one, or any.
Int RandomChooser::parent(const Draw& draw) {
  const game::Bounds all = draw.bounds;
  if (tree_reach_ == 0 && !rng_.one_in(run_length_)) return all.hi;
  if (tree_reach_ == 1) return rng_.between(std::max(all.lo, all.hi - 2), all.hi);
  return rng_.between(all.lo, tree_reach_ == 2 ? std::min(all.hi, static_cast<Int>(few_)) : all.hi);
}

Int ReplayChooser::pick(const Draw& draw) {
  const auto track = std::ranges::find_if(tape_, [&](const Track& one) { return one.records(draw); });
  if (track == tape_.end()) return draw.simplest();
  const std::size_t index = used_[static_cast<std::size_t>(track - tape_.begin())]++;
  return index < track->values.size() ? clamped(track->values[index], draw.bounds) : draw.simplest();
}

UInt values_per_item(const Track& track, const Track& sizes) {
  UInt items = 0;
  for (const Int size : sizes.values) items += magnitude(size);
  const UInt count = track.values.size();
  if (track.role == Role::size || track.role == Role::shuffle || items == 0 || count == 0) return 0;
  if (track.role == Role::number && count == 1) return 0;
  if (track.role == Role::vertex) return count == 2 * items ? 2 : 0;
  // A tree has a parent for each vertex but one, and a grid a row for each item.
  return count + sizes.values.size() == items ? 1 : count % items == 0 ? count / items : 0;
}

Tape mutated(Tape tape, Rng& rng) {
  constexpr game::Bounds kAny{kIntMin, kIntMax};
  for (bool again = !tape.empty(); again; again = rng.one_in(2)) {
    Track& track = rng.among(tape);
    if (track.values.empty()) continue;
    if (track.role == Role::size) {
      resize(tape, track, rng);
      continue;
    }
    Int& value = rng.among(track.values);
    switch (rng.below(4)) {
      case 0: std::swap(value, rng.among(track.values)); break;
      case 1: value = rng.among(track.values); break;
      default: value = clamped(Wide{value} + rng.between(-2, 2), kAny);
    }
  }
  return tape;
}

}  // namespace whowins::inputs
