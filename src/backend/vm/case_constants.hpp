#pragma once

#include <string>

#include "backend/vm/machine.hpp"

namespace whowins::vm {

/// Moves what a case fixes beside its position between the machine and packed bytes: the globals that `start` sets, the
/// payoff for endless play, and the results that `start` has cached if those may depend on its globals.
class CaseConstants {
 public:
  explicit CaseConstants(Machine& machine);

  /// Packs those that the machine has now.
  void pack_into(std::string& bytes);
  /// Unpacks them into the machine's heap. Empty bytes leave them all unset.
  void install(game::Bytes bytes, bool frozen);

  /// Packing copies a list that two names share, so a later change to one would not show in the other as it does in
  /// Python. Such constants must stay frozen. This is known only where the rules may change them after they are packed.
  static bool share_lists(game::Bytes bytes);

 private:
  template <class Visit>
  void for_each_cache_of_case(const Visit& visit);
  bool find_shared_list();

  Machine& machine_;
  const lang::Program& program_;
  ByteBuffer scratch_;
};

}  // namespace whowins::vm
