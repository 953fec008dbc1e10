#include "solve/search/solve_cases.hpp"

#include <atomic>
#include <exception>
#include <mutex>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"
#include "game/text_feed.hpp"

namespace whowins::search {
namespace {

std::string advice_for(const Worker& worker) {
  const game::Traits& traits = worker.rules->traits();
  if (traits.has_claim) return "this game has a claim, so run that instead of the search";
  if (worker.has_known_solution()) return "this game has a known solution, so run that instead of the search";
  if (traits.is_sum)
    return "try smaller parts: a table of their outcomes may show a pattern, which a claim() can then use";
  if (traits.has_canonical) {
    return "if the game is a sum of independent parts, write part_move(); or look for a formula on smaller inputs";
  }
  return "a canonical() merges positions of equal value, and part_move() solves independent parts one by one";
}

// Adds to an error of the kind `limit` how far the work got and what would help. Any other error stays as it is.
// `case_number` is 0 for the only case of an input.
Error with_progress(const Error& error, const Worker& worker, std::uint64_t case_number, bool by_claim) {
  if (error.kind() != ErrorKind::limit || !worker.search->visits_positions()) return error;
  const std::string in_case = case_number == 0 ? "" : concat(" in case ", case_number);
  if (by_claim) {
    return with_advice(error, in_case + ", so the answer is unknown", "look for a slow or endless loop in claim()");
  }

  const std::size_t positions = worker.search->positions();
  const std::string circumstance =
      concat(in_case, " after ", counted(positions, "position"), ", so the answer is unknown");
  if (positions <= 1) return with_advice(error, circumstance, "look for an endless loop or a huge list in the rules");
  return with_advice(error, circumstance, advice_for(worker),
                     worker.has_known_solution() ? Remedy::use_claim : Remedy::none);
}

// Holds all cases of an input. They are packed, as there may be millions.
class CaseStore {
 public:
  CaseStore(Memory& memory, bool by_claim, const game::Traits& traits)
      : bytes_(memory), entries_(&memory), holds_variables_(by_claim && traits.claims_on_input) {}

  void add(const game::Case& read) {
    const std::string& arguments = holds_variables_ ? read.variables : read.first.bytes;
    entries_.push_back({bytes_.size(), static_cast<std::uint32_t>(arguments.size()), read.first.mover});
    bytes_.append(arguments);
    bytes_.append(read.constants);
  }

  void load(std::size_t index, game::Case& loaded) const {
    const Stored& stored = entries_[index];
    const std::size_t end = index + 1 < size() ? entries_[index + 1].offset : bytes_.size();
    (holds_variables_ ? loaded.variables : loaded.first.bytes) = bytes_.view(stored.offset, stored.arguments_size);
    loaded.has_position = !holds_variables_;
    loaded.first.mover = stored.mover;
    loaded.constants = bytes_.view(stored.offset + stored.arguments_size, end - stored.offset - stored.arguments_size);
    loaded.number = index + 1;
  }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }

 private:
  struct Stored {
    std::size_t offset;
    std::uint32_t arguments_size;
    game::Player mover;
  };

  ByteBuffer bytes_;
  std::pmr::vector<Stored> entries_;
  bool holds_variables_;  // those that a claim on the input takes, instead of positions
};

// Shares the cases of an input among threads, so that the answers and the first error are those of a single thread.
class CaseSolver {
 public:
  CaseSolver(const CaseStore& cases, const game::Traits& traits, bool by_claim, const Options& options, Memory& memory,
             game::AnswerLog& log)
      : cases_(cases),
        by_claim_(by_claim),
        needs_winners_(options.needs_winners),
        log_(log),
        results_(cases.size(), &memory),
        end_(cases.size()) {
    if (!traits.has_answer) return;
    memory.charge(cases.size() * sizeof(std::string));
    texts_ = log.make_texts(cases.size());
  }

  // Takes cases in order until one fails. Whether memory is short depends on the other threads, so that is no failure
  // yet: the case is left for `finish`.
  void share_work(Worker& worker) noexcept {
    // The cases are handed out in this many turns: few enough that threads seldom meet, and enough to end together.
    constexpr std::size_t kTurns = 4096;
    const std::size_t stride = cases_.size() / kTurns + 1;
    std::size_t index = 0;
    worker.meter.abandoned = [&] { return index >= end_; };
    try {
      for (std::size_t first = 0; (first = next_.fetch_add(stride)) < end_;) {
        for (index = first; index < first + stride && index < end_; ++index) solve(worker, index);
      }
    } catch (const OutOfMemory&) {
      fail(index, nullptr);
    } catch (...) {
      fail(index, std::current_exception());
    }
    worker.meter.abandoned = nullptr;
  }

  // Solves what is left, alone, and logs the answers up to the first failure.
  void finish(Worker& worker) {
    for (std::size_t index = 0; index < cases_.size(); ++index) {
      if (index == end_ && failure_) std::rethrow_exception(failure_);
      if (!results_[index].is_solved) solve_making_room(worker, index);
      log_.add(results_[index].winner);
    }
  }

 private:
  struct Result {
    std::optional<Winner> winner;
    bool is_solved = false;
  };

  [[nodiscard]] std::uint64_t number_to_show(std::size_t index) const { return cases_.size() > 1 ? index + 1 : 0; }

  game::Answer answer_of(const game::Case& loaded, Search& search) const {
    if (by_claim_) return search.claim(loaded);
    return needs_winners_ ? search.answer(loaded) : search.answer_for_text(loaded);
  }

  void solve(Worker& worker, std::size_t index) {
    thread_local game::Case loaded;  // kept between cases, so that loading one seldom allocates
    game::Answer answer;
    try {
      cases_.load(index, loaded);
      worker.meter.describe = [&, index] {
        return concat(
            cases_.size() > 1 ? concat("case ", grouped(index + 1), " of ", grouped(cases_.size()), ": ") : "",
            worker.progress());
      };
      answer = answer_of(loaded, *worker.search);
      if (!texts_.empty()) hold(std::move(answer.text), index, worker.meter.memory());
    } catch (const OutOfMemory& error) {
      // If the answers take most of the memory, the search is not to blame.
      if (held_bytes_ + texts_.size_bytes() > worker.meter.memory().limit() / 2) throw too_many_answers(error, index);
      throw OutOfMemory(with_progress(error, worker, number_to_show(index), by_claim_));
    } catch (const Error& error) {
      throw with_progress(error, worker, number_to_show(index), by_claim_);
    }
    results_[index] = {answer.winner, true};
  }

  // An error in a later case would withdraw every answer, so all are held until the end.
  void hold(std::string text, std::size_t index, Memory& memory) {
    if (const bool is_on_the_heap = text.capacity() > std::string().capacity(); is_on_the_heap) {
      memory.charge(text.capacity());
      held_bytes_ += text.capacity();
    }
    texts_[index] = std::move(text);
  }

  static OutOfMemory too_many_answers(const OutOfMemory& error, std::size_t index) {
    return OutOfMemory(with_advice(error, concat(" in case ", index + 1),
                                   "the answers are held until the last is known, so split the input into parts"));
  }

  // If memory runs out while the table holds the positions of earlier cases, tries again without them.
  void solve_making_room(Worker& worker, std::size_t index) {
    const bool has_leftovers = worker.search->positions() > 0;
    try {
      solve(worker, index);
      return;
    } catch (const OutOfMemory&) {
      if (!has_leftovers) throw;
    }
    worker.search->forget();
    solve(worker, index);
  }

  // Stops all work on this case and later ones. Without a `failure`, `finish` tries them again.
  void fail(std::size_t index, std::exception_ptr failure) {
    const std::lock_guard lock(mutex_);
    if (index >= end_) return;
    end_ = index;
    failure_ = std::move(failure);
  }

  const CaseStore& cases_;
  bool by_claim_;
  bool needs_winners_;
  game::AnswerLog& log_;
  std::pmr::vector<Result> results_;
  std::span<std::string> texts_;
  std::atomic<std::uint64_t> held_bytes_ = 0;  // by the texts of answers
  std::atomic<std::size_t> next_ = 0;          // the first case that no thread has taken
  std::atomic<std::size_t> end_;               // the first case that failed
  std::mutex mutex_;
  std::exception_ptr failure_;
};

// Runs work that comes before any search, and says where a limit stopped it.
template <class Work>
auto naming_activity(std::string_view activity, std::string_view advice, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::limit) throw;
    throw with_advice(error, concat(" while ", activity), std::string(advice));
  }
}

class SearchedCases final : public game::CaseList {
 public:
  SearchedCases(const Setup& setup, std::unique_ptr<input::Source> source, Cases cases, Fallback fallback,
                Budget& budget)
      : worker_(setup, budget), all_(&budget.memory()), fallback_(fallback) {
    if (fallback == Fallback::claim && worker_.rules->traits().claims_on_input) {
      const std::string text = input::read_whole(*source, budget);
      read(input::open_text(text, source->name()), cases, game::Purpose::claim_alone, budget);
      add_positions(input::open_text(text, source->name()), cases, budget);
    } else {
      read(std::move(source), cases, game::Purpose::everything, budget);
    }
    worker_.meter.describe = [this] { return worker_.progress(); };
  }

  [[nodiscard]] std::size_t size() const override { return all_.size(); }
  Meter& meter() override { return worker_.meter; }

  std::unique_ptr<game::Strategy> strategy(std::size_t index) override {
    return worker_.search->strategy(all_[index], fallback_);
  }

  [[nodiscard]] Error with_progress(const Error& error, std::size_t index) const override {
    return search::with_progress(error, worker_, size() > 1 ? all_[index].number : 0, /*by_claim=*/false);
  }

 private:
  void read(std::unique_ptr<input::Source> source, Cases cases, game::Purpose purpose, Budget& budget) {
    game::TextFeed feed(*worker_.rules, std::move(source), cases, purpose, budget);
    for (game::Case next; feed.next(next);) {
      budget.memory().charge(next.first.bytes.size() + next.variables.size() + next.constants.size());
      all_.push_back(next);
    }
  }

  // Reads the cases again, until the position of one is too large to build. The claim answers that and the rest.
  void add_positions(std::unique_ptr<input::Source> source, Cases cases, Budget& budget) {
    // These take about a fifth of a second, and build a position that is already too large to show.
    constexpr UInt kSteps = 20'000'000;

    game::TextFeed feed(*worker_.rules, std::move(source), cases, game::Purpose::everything, budget);
    try {
      game::Case next;
      for (game::Case& kept : all_) {
        if (!within_steps(worker_.meter, kSteps, [&] { return feed.next(next); })) return;
        budget.memory().charge(next.first.bytes.size());
        kept = next;
      }
    } catch (const game::Overflow&) {
      return;
    } catch (const OutOfMemory&) {
      return;
    }
  }

  Worker worker_;
  std::pmr::vector<game::Case> all_;
  Fallback fallback_;
};

}  // namespace

void solve_cases(const Setup& setup, std::unique_ptr<input::Source> source, const Options& options, bool by_claim,
                 Budget& budget, game::AnswerLog& log) {
  Worker first =
      naming_activity("computing the constants", "look for an endless loop or a huge list outside the functions",
                      [&] { return Worker(setup, budget); });
  log = game::AnswerLog(first.rules->traits().words);

  const game::Purpose purpose = by_claim ? game::Purpose::claim_alone : game::Purpose::everything;
  CaseStore cases(budget.memory(), by_claim, first.rules->traits());
  naming_activity("reading the input",
                  "unless the input is slow or huge, look for an endless loop or a huge list in start()", [&] {
                    game::TextFeed feed(*first.rules, std::move(source), options.cases, purpose, budget);
                    for (game::Case read; feed.next(read);) cases.add(read);
                  });

  CaseSolver solver(cases, first.rules->traits(), by_claim, options, budget.memory(), log);
  if (const std::size_t threads = std::min<std::size_t>(thread_count(options.threads), cases.size()); threads > 1) {
    const ThreadGroup other_threads(static_cast<unsigned>(threads - 1), [&](unsigned) {
      try {
        Worker worker(setup, budget);
        solver.share_work(worker);
      } catch (...) {
        return;  // There is no room for one more thread, so the others do its share.
      }
    });
    solver.share_work(first);
  }
  solver.finish(first);
}

std::unique_ptr<game::CaseList> read_cases(const Setup& setup, std::unique_ptr<input::Source> source, Cases cases,
                                           Fallback fallback, Budget& budget) {
  return std::make_unique<SearchedCases>(setup, std::move(source), cases, fallback, budget);
}

}  // namespace whowins::search
