#include "program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "children.hpp"
#include "command_words.hpp"
#include "commands/check/crash_quote.hpp"
#include "output.hpp"
#include "processes.hpp"
#include "signals.hpp"

namespace whowins::cli {
namespace {

constexpr std::size_t kMostOutput = std::size_t{32} << 20;
// As on most judges, so that a deep recursion is no crash.
constexpr rlim_t kProgramStack = rlim_t{256} << 20;
constexpr std::uint64_t kDefaultProgramMemory = std::uint64_t{2} << 30;

Error cannot_run(const std::string& name, int cause) {
  std::string advice;
  if (cause == ENOENT && name.find('/') == std::string::npos && access(name.c_str(), F_OK) == 0)
    advice = concat("for the file here, write ./", printable(name));
  if (cause == EACCES || cause == ENOEXEC)
    advice = "compile it, or put its interpreter first, as in 'python3 solution.py'";
  return Error({.kind = ErrorKind::usage,
                .cause = concat("cannot run '", printable(name), "': ", std::generic_category().message(cause)),
                .hint = advice});
}

// Unlike execvp, this never hands a file that is no program to a shell.
std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return name;
  const char* path = std::getenv("PATH");
  for (const std::string_view folder : split(path != nullptr ? path : "/usr/bin:/bin", ':')) {
    std::string candidate = concat(folder.empty() ? "." : folder, '/', name);
    struct stat status{};
    if (stat(candidate.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(candidate.c_str(), X_OK) == 0)
      return candidate;
  }
  throw cannot_run(name, ENOENT);
}

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  void reset(int number = -1) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
      throw Error(ErrorKind::io, "cannot make a pipe: " + std::generic_category().message(errno));
    reading.reset(ends[0]);
    writing.reset(ends[1]);
    fcntl(reading.get(), F_SETFL, O_NONBLOCK);
  }

  // Takes what is there, though not for ever, and keeps it until the text has `most` bytes.
  void drain(std::size_t most) {
    constexpr int kMostReads = 8;
    std::array<char, 1 << 16> bytes;  // NOLINT(*-member-init): written before it is read
    for (int reads = 0; reads < kMostReads && reading.get() >= 0; ++reads) {
      const ssize_t got = read(reading.get(), bytes.data(), bytes.size());
      if (got == 0) reading.reset();
      if (got <= 0) return;
      total += static_cast<std::size_t>(got);
      text.append(bytes.data(), std::min(static_cast<std::size_t>(got), most - text.size()));
    }
  }

  Descriptor reading;
  Descriptor writing;
  std::string text;
  std::size_t total = 0;
};

struct Program {
  std::vector<std::string> words;
  std::string path;
  Seconds time;
  std::uint64_t memory;
};

class Run {
 public:
  Run(const Program& program, std::string_view input, std::size_t enough)
      : program_(program), enough_(enough), input_(memfd_create("input", MFD_CLOEXEC)) {
    // A file, as on a judge: a program may stop reading early, or map it.
    if (const int cause = write_all(input_.get(), input); cause != 0 || lseek(input_.get(), 0, SEEK_SET) != 0) {
      throw Error(ErrorKind::io, "cannot hand the input to the program: " + std::generic_category().message(cause));
    }
    start();
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { end(); }

  analysis::Reply finish() {
    analysis::Reply reply;
    const Descriptor exit_notice(static_cast<int>(syscall(SYS_pidfd_open, child_, 0)));
    for (const Clock::time_point began = Clock::now(); reply.failure.empty() && !has_ended();) {
      std::array<pollfd, 3> events{
          {{out_.reading.get(), POLLIN, 0}, {err_.reading.get(), POLLIN, 0}, {exit_notice.get(), POLLIN, 0}}};
      poll(events.data(), events.size(), exit_notice.get() >= 0 ? 20 : 1);
      reply.failure = drain();
      const Seconds elapsed = Clock::now() - began;
      reply.timed_out = reply.failure.empty() && elapsed > program_.time && !has_ended();
      if (reply.timed_out) reply.failure = concat("is still running after ", duration_text(program_.time), '.');
      if (reply.failure.empty() && holds_too_much(elapsed)) reply.failure = memory_text();
    }
    // What has left the program's group, as `timeout` does, would go on competing with the next runs.
    if (!reply.failure.empty()) {
      for (const Process& process : process_tree(child_)) kill(process.id, SIGKILL);
    }
    const int status = end();
    wait_if_ending();

    // A program may have enlarged its pipes, so more can be left in them than one turn takes.
    for (std::size_t before = ~std::size_t{0}; reply.failure.empty() && before != out_.total;) {
      before = out_.total;
      reply.failure = drain();
    }
    if (reply.failure.empty() && has_peaked_too_high()) reply.failure = memory_text();
    if (reply.failure.empty() && status != 0) {
      reply.quote = crash_quote(err_.text);
      reply.failure = concat("crashes with ", status_text(status), '.');
    }
    reply.output = std::move(out_.text);
    return reply;
  }

 private:
  void start() {
    std::vector<char*> arguments;
    arguments.reserve(program_.words.size() + 1);
    for (const std::string& word : program_.words)
      arguments.push_back(const_cast<char*>(word.c_str()));  // NOLINT(*-const-cast): as execv wants
    arguments.push_back(nullptr);
    int cause = 0;
    {
      const SignalsHeld held;
      spawn_unless_ending([&] { cause = spawn(arguments.data(), held); });
    }
    out_.writing.reset();
    err_.writing.reset();
    if (cause == 0) return;
    end();
    throw cannot_run(program_.words[0], cause);
  }

  // Returns 0 or why it failed. posix_spawn cannot ask for the child to end with its parent.
  [[gnu::noinline]] int spawn(char* const* arguments, const SignalsHeld& held) {
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = std::clamp(kProgramStack, stack.rlim_cur, stack.rlim_max);
    volatile int cause = 0;
    // NOLINTNEXTLINE(*-vfork, *-unsafe-functions, cert-msc24-c, cert-msc33-c): the child only prepares for exec
    const pid_t child = vfork();
    if (child == 0) {
      restore_signals();
      const rlimit no_core_file{0, 0};
      setrlimit(RLIMIT_CORE, &no_core_file);
      setrlimit(RLIMIT_STACK, &stack);
      setpgid(0, 0);
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      prctl(PR_SET_CHILD_SUBREAPER, 1);  // so that all it starts stays in its tree, and counts against its memory
      dup2(input_.get(), STDIN_FILENO);
      dup2(out_.writing.get(), STDOUT_FILENO);
      dup2(err_.writing.get(), STDERR_FILENO);
      held.release();
      execv(program_.path.c_str(), arguments);
      cause = errno;
      _exit(127);
    }
    if (child < 0) cause = errno;
    child_ = child;
    return cause;
  }

  // Leaves the child unreaped, so that its number cannot pass to another group before `end`.
  [[nodiscard]] bool has_ended() const {
    siginfo_t info{};
    return waitid(P_PID, static_cast<id_t>(child_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  int end() {
    int status = 0;
    if (child_ <= 0) return status;
    kill(-child_, SIGKILL);
    kill(child_, SIGKILL);
    while (wait4(child_, &status, 0, &usage_) < 0 && errno == EINTR) continue;
    while (waitpid(-child_, nullptr, 0) > 0) continue;
    child_ = 0;
    return status;
  }

  std::string drain() {
    out_.drain(enough_);
    // A judge ignores standard error, so only its end is kept. That holds the deepest stack that Java or Python print.
    constexpr std::size_t kKeptErrors = std::size_t{1} << 18;
    err_.drain(std::string::npos);
    if (err_.text.size() > kKeptErrors) err_.text.erase(0, err_.text.size() - kKeptErrors);
    const std::size_t most = std::max(kMostOutput, enough_);
    return out_.total > most ? concat("prints more than ", byte_size(most), '.') : "";
  }

  // Listing all processes takes milliseconds on a busy machine, so it gets at most a tenth of the time.
  bool holds_too_much(Seconds elapsed) {
    if (elapsed < next_look_) return false;
    const Clock::time_point began = Clock::now();
    const bool is_over = hold_more_than(process_tree(child_), program_.memory);
    next_look_ = elapsed + std::max<Seconds>(kBetweenLooks, 10 * (Clock::now() - began));
    // A child that is about to run another program shares its parent's memory for a moment, which then counts twice.
    return std::exchange(was_over_, is_over) && is_over;
  }

  // This sees a peak between two looks. The system starts a child's figure at ours, so only a higher one is its own.
  [[nodiscard]] bool has_peaked_too_high() const {
    rusage own{};
    getrusage(RUSAGE_SELF, &own);
    return usage_.ru_maxrss > own.ru_maxrss && static_cast<std::uint64_t>(usage_.ru_maxrss) * 1024 > program_.memory;
  }

  [[nodiscard]] std::string memory_text() const {
    return concat("uses more than ", byte_size(program_.memory), " of memory.");
  }

  static std::string status_text(int status) {
    if (!WIFSIGNALED(status)) return concat("exit status ", WEXITSTATUS(status));
    const char* name = sigdescr_np(WTERMSIG(status));
    return concat("signal ", WTERMSIG(status), " (", name != nullptr ? name : "unknown", ')');
  }

  static constexpr Seconds kBetweenLooks{0.02};

  const Program& program_;
  std::size_t enough_;
  Descriptor input_;
  Pipe out_;
  Pipe err_;
  pid_t child_ = 0;
  rusage usage_{};
  Seconds next_look_ = kBetweenLooks;
  bool was_over_ = false;
};

}  // namespace

analysis::Answerer program_answerer(std::string_view command, std::chrono::duration<double> timeout,
                                    const Options& options) {
  Program program{command_words(command), "", timeout,
                  options.max_memory != 0 ? options.max_memory : kDefaultProgramMemory};
  program.path = find_program(program.words[0]);
  if (access(program.path.c_str(), X_OK) != 0) throw cannot_run(program.words[0], errno);
  adopt_orphans();
  return {[program](std::string_view input, std::size_t enough) { return Run(program, input, enough).finish(); },
          thread_count(options.threads), program.time};
}

}  // namespace whowins::cli
