// Runs programs on Linux. The file has three parts: what /proc says about processes, how no child outlives this
// process, and one run of a program within its limits.
#include "platform/process.hpp"

#include <dirent.h>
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
#include <atomic>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <optional>
#include <string_view>
#include <system_error>
#include <utility>

#include <whowins/error.hpp>

#include "output.hpp"
#include "program.hpp"
#include "render/format.hpp"
#include "render/text.hpp"
#include "signals.hpp"

namespace whowins::cli::platform {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// ---- What /proc says about processes.

struct Process {
  pid_t id = 0;
  pid_t parent = 0;
  std::uint64_t resident_pages = 0;
};

// The files that are read here are far shorter.
using ProcText = std::array<char, 1024>;

std::string_view read_from(int folder, const char* name, ProcText& text) {
  const int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
  const ssize_t size = read(file, text.data(), text.size());
  close(file);
  return {text.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

template <class Number>
Number leading_number(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  Number number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// Returns /proc/PID/stat from the field on that has this number in proc(5). The count starts after the second, which is
// a name that may hold anything.
std::string_view stat_field(std::string_view stat, int number) {
  std::size_t space = stat.rfind(')');
  for (int field = 2; field < number && space != std::string_view::npos; ++field) space = stat.find(' ', space + 1);
  return space == std::string_view::npos ? "" : stat.substr(space);
}

// Returns the resident bytes, with each page divided among the processes that share it, or 0 if that cannot be read.
std::uint64_t proportional_bytes(pid_t id) {
  constexpr std::string_view kKey = "\nPss:";
  ProcText text{};
  const std::string_view rollup = read_from(AT_FDCWD, render::format("/proc/{}/smaps_rollup", id).c_str(), text);
  const std::size_t key = rollup.find(kKey);
  return key == std::string_view::npos ? 0 : leading_number<std::uint64_t>(rollup.substr(key + kKey.size())) * 1024;
}

// Visits each process of the system. It allocates nothing, and so is safe in a signal handler.
template <class Visit>
void for_each_process(const Visit& visit) {
  // These are the numbers of two fields of /proc/PID/stat.
  constexpr int kParent = 4;
  constexpr int kResidentPages = 24;

  const int proc = open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  alignas(dirent64) std::array<char, 4096> entries{};
  for (ssize_t size = 0; (size = getdents64(proc, entries.data(), entries.size())) > 0;) {
    for (std::size_t at = 0; at < static_cast<std::size_t>(size);) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
      at += entry->d_reclen;
      const auto id = leading_number<pid_t>(entry->d_name);
      if (id <= 0) continue;

      const int folder = openat(proc, entry->d_name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
      ProcText text{};
      const std::string_view stat = read_from(folder, "stat", text);
      close(folder);
      visit(Process{id, leading_number<pid_t>(stat_field(stat, kParent)),
                    leading_number<std::uint64_t>(stat_field(stat, kResidentPages))});
    }
  }
  close(proc);
}

// Lists a process and all that descend from it.
std::vector<Process> process_tree(pid_t root) {
  std::vector<Process> tree;
  std::vector<Process> others;
  for_each_process([&](const Process& process) {
    if (process.id == root) {
      tree.push_back(process);
    } else {
      others.push_back(process);
    }
  });

  for (std::size_t k = 0; k < tree.size(); ++k) {
    const pid_t parent = tree[k].id;
    std::ranges::copy_if(others, std::back_inserter(tree),
                         [&](const Process& other) { return other.parent == parent; });
  }
  return tree;
}

// Whether these processes together have more than this many bytes in memory. A page that they share counts once.
bool hold_more_than(const std::vector<Process>& processes, std::uint64_t bytes) {
  const auto resident = [](const Process& process) {
    return process.resident_pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  };
  std::uint64_t total = 0;
  for (const Process& process : processes) {
    if (resident(process) > bytes) return true;
    total += resident(process);
  }
  if (total <= bytes) return false;

  // The exact figure walks the page tables, so it is asked for only now.
  total = 0;
  for (const Process& process : processes) total += proportional_bytes(process.id);
  return total > bytes;
}

// ---- How no child outlives this process.

struct Family {
  std::atomic<bool> may_have_children = false;
  std::atomic<bool> is_ending = false;
  std::atomic<int> spawning = 0;  // how many threads are starting a child
  // These children came with the process, such as the reader in `> >(tee log)`, and are not ours to end. A signal
  // handler reads the list, so it has a fixed size, which is far more than a shell ever leaves.
  std::array<pid_t, 64> inherited{};
};

Family family;  // NOLINT(*-non-const-global-variables): shared with the signal handler

template <class Visit>
void for_each_child(const Visit& visit) {
  for_each_process([&](const Process& process) {
    if (process.parent == getpid()) visit(process.id);
  });
}

// Never returns once `end_children` has begun.
void wait_if_ending() {
  while (family.is_ending) pause();
}

// Calls `spawn` so that `end_children` either sees its child or prevents it. The caller must have blocked all signals,
// or a handler on this thread would wait for ever.
template <class Spawn>
void spawn_unless_ending(const Spawn& spawn) {
  ++family.spawning;
  if (!family.is_ending) spawn();
  --family.spawning;
  wait_if_ending();
}

// ---- One run of a program.

std::string status_text(int status) {
  if (!WIFSIGNALED(status)) return render::format("exit status {}", WEXITSTATUS(status));
  const char* name = sigdescr_np(WTERMSIG(status));
  return render::format("signal {} ({})", WTERMSIG(status), name != nullptr ? name : "unknown");
}

// Closes a file descriptor when it goes.
class OwnedDescriptor {
 public:
  explicit OwnedDescriptor(int number = -1) : number_(number) {}
  OwnedDescriptor(const OwnedDescriptor&) = delete;
  OwnedDescriptor& operator=(const OwnedDescriptor&) = delete;
  ~OwnedDescriptor() { reset(); }

  void reset(int number = -1) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

// A pipe from the child, with what has been read from it.
struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      throw Error(ErrorKind::io, "cannot make a pipe: " + std::generic_category().message(errno));
    }
    reading.reset(ends[0]);
    writing.reset(ends[1]);
    fcntl(reading.get(), F_SETFL, O_NONBLOCK);
  }

  // Takes what is there, and keeps it until the text has `most` bytes.
  void drain(std::uint64_t most) {
    // A program that prints without end must not keep its limits from being looked at.
    constexpr int kMostReads = 8;
    constexpr std::size_t kUsualPipeSize = 1 << 16;

    std::array<char, kUsualPipeSize> bytes;  // NOLINT(*-member-init): written before it is read
    for (int reads = 0; reads < kMostReads && reading.get() >= 0; ++reads) {
      const ssize_t got = read(reading.get(), bytes.data(), bytes.size());
      if (got == 0) reading.reset();
      if (got <= 0) return;

      const auto size = static_cast<std::uint64_t>(got);
      total += size;
      text.append(bytes.data(), static_cast<std::size_t>(std::min<std::uint64_t>(size, most - text.size())));
    }
  }

  OwnedDescriptor reading;
  OwnedDescriptor writing;
  std::string text;
  std::uint64_t total = 0;  // the bytes that were read, kept or not
};

class ChildProcess {
 public:
  ChildProcess(const Launch& launch, const RunRequest& request)
      : launch_(launch), request_(request), input_(memfd_create("input", MFD_CLOEXEC)) {
    // The input is a file, as on a judge, because a program may stop reading early, or map it.
    if (const int cause = write_all(input_.get(), request.input); cause != 0 || lseek(input_.get(), 0, SEEK_SET) != 0) {
      throw Error(ErrorKind::io, "cannot hand the input to the program: " + std::generic_category().message(cause));
    }
    start();
  }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { end(); }

  RunResult finish() {
    std::optional<RunEnd> passed_limit = watch();
    if (passed_limit) {
      // What has left the program's group, as `timeout` does, would go on competing with the next runs.
      for (const Process& process : process_tree(child_)) kill(process.id, SIGKILL);
    }
    const int status = end();
    wait_if_ending();
    if (!passed_limit) passed_limit = look_after_the_end();

    RunResult result{.output = std::move(out_.text), .end = passed_limit.value_or(RunEnd::finished)};
    if (!passed_limit && status != 0) {
      result.end = RunEnd::crashed;
      result.crash_cause = status_text(status);
      result.error_output = std::move(err_.text);
    }
    return result;
  }

 private:
  // The limits are looked at this often. A program cannot take much more memory in between.
  static constexpr std::chrono::milliseconds kBetweenLooks{20};

  // Reads the output until the program ends or passes a limit, and returns that limit.
  std::optional<RunEnd> watch() {
    // A kernel that is too old to announce the end of a process is asked every millisecond.
    const OwnedDescriptor exit_notice(static_cast<int>(syscall(SYS_pidfd_open, child_, 0)));
    const int milliseconds = exit_notice.get() >= 0 ? static_cast<int>(kBetweenLooks.count()) : 1;

    const Clock::time_point began = Clock::now();
    while (!has_ended()) {
      std::array<pollfd, 3> events{
          {{out_.reading.get(), POLLIN, 0}, {err_.reading.get(), POLLIN, 0}, {exit_notice.get(), POLLIN, 0}}};
      poll(events.data(), events.size(), milliseconds);
      drain();

      const Seconds elapsed = Clock::now() - began;
      if (out_.total > request_.output_limit) return RunEnd::too_much_output;
      if (elapsed > launch_.time_limit && !has_ended()) return RunEnd::timed_out;
      if (holds_too_much(elapsed)) return RunEnd::out_of_memory;
    }
    return std::nullopt;
  }

  // Reads the rest of the output, and returns any limit that the program passed unseen.
  std::optional<RunEnd> look_after_the_end() {
    // A program may have enlarged its pipes, so more can be left in them than one turn takes.
    std::uint64_t before = 0;
    do {
      before = out_.total;
      drain();
      if (out_.total > request_.output_limit) return RunEnd::too_much_output;
    } while (out_.total != before);

    if (has_peaked_too_high()) return RunEnd::out_of_memory;
    return std::nullopt;
  }

  void start() {
    std::vector<char*> arguments;
    arguments.reserve(launch_.words.size() + 1);
    for (const std::string& word : launch_.words)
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
    throw cannot_run(launch_.words[0], cause);
  }

  // Returns 0 or the cause of a failure. It does not use posix_spawn, which cannot ask for the child to end with its
  // parent.
  [[gnu::noinline]] int spawn(char* const* arguments, const SignalsHeld& held) {
    // Most judges give this much, so that a deep recursion is no crash.
    constexpr rlim_t kProgramStack = rlim_t{256} << 20;

    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = std::clamp(kProgramStack, stack.rlim_cur, stack.rlim_max);

    // The child shares this memory until it runs the program, which is how it can report a failure.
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
      execv(launch_.path.c_str(), arguments);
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

  // Ends the child and its group, if they still run, and returns the child's status.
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

  void drain() {
    // A judge ignores standard error, so only its end is kept. That holds the deepest stack that Java or Python print.
    constexpr std::size_t kKeptErrors = std::size_t{1} << 18;

    out_.drain(request_.output_to_keep);
    err_.drain(std::numeric_limits<std::uint64_t>::max());
    if (err_.text.size() > kKeptErrors) err_.text.erase(0, err_.text.size() - kKeptErrors);
  }

  // Listing all processes takes milliseconds on a busy machine, so it gets at most a tenth of the time.
  bool holds_too_much(Seconds elapsed) {
    if (elapsed < next_look_) return false;
    const Clock::time_point began = Clock::now();
    const bool is_over = hold_more_than(process_tree(child_), launch_.memory_limit);
    next_look_ = elapsed + std::max<Seconds>(kBetweenLooks, 10 * (Clock::now() - began));

    // A child that is about to run another program shares its parent's memory for a moment, which then counts twice.
    // So it takes two looks in a row.
    return std::exchange(was_over_, is_over) && is_over;
  }

  // This sees a peak between two looks. The system starts a child's figure at ours, so only a higher one is its own.
  [[nodiscard]] bool has_peaked_too_high() const {
    rusage own{};
    getrusage(RUSAGE_SELF, &own);
    return usage_.ru_maxrss > own.ru_maxrss &&
           static_cast<std::uint64_t>(usage_.ru_maxrss) * 1024 > launch_.memory_limit;
  }

  const Launch& launch_;
  const RunRequest& request_;
  OwnedDescriptor input_;
  Pipe out_;
  Pipe err_;
  pid_t child_ = 0;
  rusage usage_{};
  Seconds next_look_ = kBetweenLooks;
  bool was_over_ = false;  // at the last look, it held too much memory
};

// Unlike execvp, this never hands a file that is no program to a shell.
std::string search_path(const std::string& name) {
  const char* path = std::getenv("PATH");
  for (const std::string_view folder : render::split(path != nullptr ? path : "/usr/bin:/bin", ':')) {
    std::string candidate = render::format("{}/{}", folder.empty() ? "." : folder, name);
    struct stat status{};
    if (stat(candidate.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(candidate.c_str(), X_OK) == 0) {
      return candidate;
    }
  }
  throw cannot_run(name, ENOENT);
}

}  // namespace

bool has_backslashes_in_paths() { return false; }

std::string find_program(const std::string& name) {
  std::string path = name.find('/') != std::string::npos ? name : search_path(name);
  if (access(path.c_str(), X_OK) != 0) throw cannot_run(name, errno);
  return path;
}

void prepare_for_children() {
  if (family.may_have_children) return;

  std::size_t count = 0;
  for_each_child([&](pid_t child) {
    if (count < family.inherited.size()) family.inherited[count++] = child;
  });

  // If the caller ignored this signal, the system would discard every exit status.
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  // From now on, a descendant whose parent ends becomes this process's child, even if it has left its group.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  family.may_have_children = true;
}

RunResult run_program(const Launch& launch, const RunRequest& request) {
  return ChildProcess(launch, request).finish();
}

void end_children() {
  family.is_ending = true;
  while (family.spawning > 0) poll(nullptr, 0, 1);

  // The children of those that end become ours in turn, so this goes on until a pass finds none.
  bool has_found_any = family.may_have_children;
  while (has_found_any) {
    has_found_any = false;
    for_each_child([&](pid_t child) {
      if (std::ranges::find(family.inherited, child) != family.inherited.end()) return;
      kill(-child, SIGKILL);
      if (kill(child, SIGKILL) != 0) return;
      waitpid(child, nullptr, 0);
      has_found_any = true;
    });
  }
}

}  // namespace whowins::cli::platform
