#include "solve/search/worker.hpp"

#include <cassert>

#include "base/text.hpp"
#include "solve/search/alpha_beta.hpp"
#include "solve/search/engine_sums.hpp"
#include "solve/search/sums.hpp"

namespace whowins::search {

Worker::Worker(const Setup& setup, Budget& budget) : meter(budget), rules(setup.make_rules(meter)) {
  const game::Traits& traits = rules->traits();
  if (setup.heap_game && traits.parts_are_heaps) {
    assert(setup.heap_game->shift == 0);
    engine_ = std::make_shared<EngineSums>(*rules, meter, setup.heap_game->rules);
  }

  if (engine_ != nullptr && setup.method != Method::search) {
    search = engine_;
  } else if (traits.is_sum) {
    search = std::make_shared<Sums>(*rules, meter, setup.style);
  } else {
    search = std::make_shared<AlphaBeta>(*rules, meter, traits.has_canonical, setup.style);
  }
}

game::Answer Worker::known_answer(const game::Case& entered, game::Ways ways) {
  assert(has_known_solution());
  return rules->traits().has_claim ? search->claim(entered, ways) : engine_->answer(entered, ways);
}

std::string Worker::progress() const {
  return concat(counted(search->positions(), "position"), ", ", byte_size(meter.memory().used()), ", ",
                duration_text(meter.budget().elapsed()));
}

}  // namespace whowins::search
