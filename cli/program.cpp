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
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "children.hpp"
#include "command_words.hpp"
#include "output.hpp"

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
  return {ErrorKind::usage,
          concat("cannot run '", printable(name), "': ", std::generic_category().message(cause), hint(advice))};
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

  // Takes what is there, up to a little more than the limit.
  void drain() {
    std::array<char, 1 << 16> bytes;  // NOLINT(*-member-init): written before it is read
    for (ssize_t got = 1; got > 0 && reading.get() >= 0 && text.size() <= kMostOutput;) {
      got = read(reading.get(), bytes.data(), bytes.size());
      got == 0 ? reading.reset() : void(text.append(bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(got, 0))));
    }
  }

  Descriptor reading;
  Descriptor writing;
  std::string text;
};

struct Program {
  std::vector<std::string> words;
  std::string path;
  Seconds time;
  std::uint64_t memory;
};

class Run {
 public:
  Run(const Program& program, std::string_view input) : program_(program), input_(memfd_create("input", MFD_CLOEXEC)) {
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
      if (elapsed > Seconds(0.02) && resident_bytes() > program_.memory)
        reply.failure = concat("uses more than ", byte_size(program_.memory), " of memory.");
    }
    const int status = end();
    wait_if_ending();
    if (reply.failure.empty()) reply.failure = drain();
    if (reply.failure.empty() && status != 0) reply.failure = crash_text(status);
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
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int cause = 0;
    spawn_unless_ending([&] { cause = spawn(arguments.data(), before); });
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    out_.writing.reset();
    err_.writing.reset();
    if (cause == 0) return;
    end();
    throw cannot_run(program_.words[0], cause);
  }

  // Returns 0 or why it failed. posix_spawn cannot ask for the child to end with its parent.
  [[gnu::noinline]] int spawn(char* const* arguments, const sigset_t& signal_mask) {
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = std::clamp(kProgramStack, stack.rlim_cur, stack.rlim_max);
    volatile int cause = 0;
    // NOLINTNEXTLINE(*-vfork, *-unsafe-functions, cert-msc24-c, cert-msc33-c): the child only prepares for exec
    const pid_t child = vfork();
    if (child == 0) {
      for (const int signal : {SIGPIPE, SIGXFSZ, SIGINT, SIGTERM, SIGHUP})
        static_cast<void>(std::signal(signal, SIG_DFL));
      const rlimit no_core_file{0, 0};
      setrlimit(RLIMIT_CORE, &no_core_file);
      setrlimit(RLIMIT_STACK, &stack);
      setpgid(0, 0);
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      dup2(input_.get(), STDIN_FILENO);
      dup2(out_.writing.get(), STDOUT_FILENO);
      dup2(err_.writing.get(), STDERR_FILENO);
      sigprocmask(SIG_SETMASK, &signal_mask, nullptr);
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
    while (waitpid(child_, &status, 0) < 0 && errno == EINTR) continue;
    while (waitpid(-child_, nullptr, 0) > 0) continue;
    child_ = 0;
    return status;
  }

  std::string drain() {
    out_.drain();
    err_.drain();
    // A judge ignores standard error, so only its end is kept, for the report of a crash.
    constexpr std::size_t kKeptErrors = 1 << 16;
    if (err_.text.size() > kKeptErrors) err_.text.erase(0, err_.text.size() - kKeptErrors);
    return out_.text.size() > kMostOutput ? concat("prints more than ", byte_size(kMostOutput), '.') : "";
  }

  [[nodiscard]] std::uint64_t resident_bytes() const {
    const Descriptor file(open(concat("/proc/", child_, "/statm").c_str(), O_RDONLY | O_CLOEXEC));
    std::array<char, 128> text{};
    const char* second = read(file.get(), text.data(), text.size() - 1) > 0 ? std::strchr(text.data(), ' ') : nullptr;
    return second == nullptr ? 0
                             : std::strtoull(second, nullptr, 10) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  }

  [[nodiscard]] std::string crash_text(int status) const {
    constexpr std::size_t kLongestQuote = 300;
    const std::string_view errors = trimmed(err_.text);
    const std::string_view last_line = errors.substr(errors.rfind('\n') + 1).substr(0, kLongestQuote);
    return concat(
        "crashes with ",
        WIFSIGNALED(status)
            ? concat("signal ", WTERMSIG(status), " (",
                     sigdescr_np(WTERMSIG(status)) != nullptr ? sigdescr_np(WTERMSIG(status)) : "unknown", ')')
            : concat("exit status ", WEXITSTATUS(status)),
        last_line.empty() ? "." : concat(". Its last words: ", printable(last_line)));
  }

  const Program& program_;
  Descriptor input_;
  Pipe out_;
  Pipe err_;
  pid_t child_ = 0;
};

}  // namespace

analysis::Answerer program_answerer(std::string_view command, const Arguments& arguments) {
  Program program{command_words(command), "", arguments.program_timeout,
                  arguments.options.max_memory != 0 ? arguments.options.max_memory : kDefaultProgramMemory};
  program.path = find_program(program.words[0]);
  if (access(program.path.c_str(), X_OK) != 0) throw cannot_run(program.words[0], errno);
  adopt_orphans();
  return {[program](std::string_view input) { return Run(program, input).finish(); },
          thread_count(arguments.options.threads), program.time};
}

}  // namespace whowins::cli
