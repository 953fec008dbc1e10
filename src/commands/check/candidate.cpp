#include "commands/check/candidate.hpp"

#include <exception>
#include <utility>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "commands/check/crash_quote.hpp"
#include "game/text_feed.hpp"

namespace whowins::commands::check {
namespace {

Reply run_function(const Solution& solution, std::string_view file) {
  try {
    return {solution(file)};
  } catch (const std::exception& error) {
    return {.failure = FailureKind::exception, .detail = printable(error.what())};
  } catch (...) {
    return {.failure = FailureKind::exception};
  }
}

Reply run_program(const ProgramRunner& program, const RunRequest& request) {
  RunResult result = program.run(request);
  std::string output = std::move(result.output);
  switch (result.end) {
    case RunEnd::finished: break;
    case RunEnd::crashed:
      return {std::move(output), FailureKind::crash, printable(result.crash_cause), crash_quote(result.error_output)};
    case RunEnd::timed_out: return {std::move(output), FailureKind::too_slow, duration_text(program.time_limit)};
    case RunEnd::out_of_memory: return {std::move(output), FailureKind::out_of_memory, byte_size(program.memory_limit)};
    case RunEnd::too_much_output:
      return {std::move(output), FailureKind::too_much_output, byte_size(request.output_limit)};
  }
  return {std::move(output)};
}

// Answers a whole file by the claim, as `solve` would.
Reply run_claim(oracle::Testbed& testbed, std::string_view file) {
  Reply reply;
  try {
    game::TextFeed feed(testbed.search().rules(), input::open_text(std::string(file), "<input>"), Cases::usual,
                        game::Purpose::claim_alone, testbed.budget());
    for (game::Case read; feed.next(read);) {
      const std::optional<game::Answer> claimed = testbed.oracle().by_claim(read, oracle::kStepsForAClaim);
      if (!claimed) return {.is_inconclusive = true};
      reply.output += claimed->text + '\n';
    }
  } catch (const OutOfSteps&) {
    reply.is_inconclusive = true;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::rules) throw;
    reply.failure = FailureKind::error;
    reply.error = error.diagnostic();
  }
  return reply;
}

}  // namespace

Candidate candidate_of(const Solution& solution, const Options& options) {
  return {.run = [&solution](const RunRequest& request) { return run_function(solution, request.input); },
          .ignores_case = options.ignores_case};
}

Candidate candidate_of(const ProgramRunner& program, const Options& options) {
  if (!program.run) throw Error(ErrorKind::usage, "the ProgramRunner has no function to run");

  return {.run = [&program](const RunRequest& request) { return run_program(program, request); },
          .threads = program.is_thread_safe ? thread_count(options.threads) : 1,
          .can_be_stopped = true,
          .time_limit = program.time_limit,
          .ignores_case = options.ignores_case};
}

Candidate claim_as_candidate(oracle::Testbed& testbed) {
  return {.run = [&testbed](const RunRequest& request) { return run_claim(testbed, request.input); }, .is_claim = true};
}

}  // namespace whowins::commands::check
