#include "commands/table/input_lister.hpp"

#include <utility>

namespace whowins::commands {
namespace {

// Listing may take this share of a table's time. The search needs the rest to fill in at least the easy cells.
constexpr double kListingShare = 0.6;

// Makes the choices of a walk, and shows each decision to a watcher.
class WatchedWalk final : public inputs::Chooser {
 public:
  WatchedWalk(inputs::BoxWalk& walk, const std::function<void(const inputs::Draw&)>& on_draw)
      : walk_(walk), on_draw_(on_draw) {}

  Int pick(const inputs::Draw& draw) override {
    if (on_draw_) on_draw_(draw);
    return walk_.pick(draw);
  }
  [[nodiscard]] bool allows_repair() const override { return walk_.allows_repair(); }

 private:
  inputs::BoxWalk& walk_;
  const std::function<void(const inputs::Draw&)>& on_draw_;
};

}  // namespace

InputLister::InputLister(game::Rules& rules, Meter& meter, const TableRequest& request, Seconds table_time)
    : meter_(meter), maker_(rules, meter), deadline_(kListingShare * table_time) {
  for (const auto& [name, range] : request.ranges) maker_.ranges[name] = {range.least, range.most};
  maker_.keeps_readings = true;
}

BoxListing InputLister::list(inputs::Box box, Lengths lengths, std::size_t most,
                             const std::function<void(const inputs::Draw&)>& on_draw) {
  // This is about what a cell holds beside its values, which no `Memory` sees otherwise.
  constexpr std::size_t kBytesOfACell = 480;
  // Rules that refuse nearly every attempt would otherwise use up the time on one box.
  constexpr std::size_t kAttemptsForAnInput = 30;
  // A look at the clock costs a good part of an attempt.
  constexpr std::size_t kAttemptsBetweenLooks = 256;

  BoxListing found{box};
  std::size_t bytes = 0;
  inputs::BoxWalk walk(box);
  WatchedWalk chooser(walk, on_draw);
  for (std::size_t attempt = 1; walk.advance(); ++attempt) {
    const bool has_enough = found.inputs.size() >= most || attempt > kAttemptsForAnInput * most;
    if (has_enough || (attempt % kAttemptsBetweenLooks == 0 && is_late())) {
      found.is_whole = false;
      break;
    }

    std::optional<inputs::MadeInput> input = maker_.make(chooser);
    note_any_overflow();
    if (!input || (lengths == Lengths::exactly_the_box && input->length != box.length)) continue;

    // The tape is most of an input's memory, and a table has no use for it.
    input->tape = inputs::Tape();
    bytes += kBytesOfACell + input->values * sizeof(Value);
    meter_.memory().expect_room(bytes);
    found.inputs.push_back(std::move(*input));
  }

  found.next_length = walk.next_length();
  found.next_magnitude = walk.next_magnitude();
  return found;
}

Error InputLister::out_of_time() {
  return Error({.kind = ErrorKind::limit,
                .cause = "the time ran out before the inputs were listed",
                .hint = "allow more time",
                .remedy = Remedy::more_time});
}

void InputLister::restart_overflow_count() {
  overflowed_texts_.clear();
  skipped_.overflowed = 0;
}

void InputLister::note_any_overflow() {
  if (maker_.overflow() && overflowed_texts_.insert(maker_.text_so_far()).second) {
    skipped_.add_overflow(*maker_.overflow());
  }
}

}  // namespace whowins::commands
