#include "support/shell.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

namespace whowins::test {
namespace {

namespace fs = std::filesystem;

void require(bool succeeded, const char* what) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

void write_file(const fs::path& path, std::string_view text) {
  require(static_cast<bool>(std::ofstream(path, std::ios::binary) << text << std::flush), "write");
}

// In a session of its own, so that the first terminal that it opens becomes its controlling one.
pid_t start_shell(const std::string& command, const fs::path& folder, const std::array<fs::path, 3>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (std::size_t k = 0; k < streams.size(); ++k) {
    posix_spawn_file_actions_addopen(&actions, static_cast<int>(k), streams[k].c_str(), O_RDWR, 0);
  }
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  std::array<std::string, 4> words{"sh", "-c", "unset NO_COLOR; export TERM=xterm; PATH=$0:$PATH\n" + command,
                                   build_root()};
  const std::array<char*, 5> argv{words[0].data(), words[1].data(), words[2].data(), words[3].data(), nullptr};
  pid_t child = 0;
  errno = posix_spawn(&child, "/bin/sh", &actions, &attributes, argv.data(), environ);
  require(errno == 0, "posix_spawn");
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return child;
}

int wait_for(pid_t child) {
  int status = 0;
  require(waitpid(child, &status, 0) == child, "waitpid");
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Ran& ran) {
  return stream << "status " << ran.status << "\n-- out:\n" << ran.out << "-- err:\n" << ran.err;
}

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  require(file.is_open(), path.c_str());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

fs::path source_root() { return WHOWINS_SOURCE_ROOT; }
fs::path build_root() { return WHOWINS_BUILD_ROOT; }

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "whowins-test-XXXXXX";
  require(mkdtemp(name.data()) != nullptr, "mkdtemp");
  root_ = name;
  fs::create_directory(path());
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Scratch::write(std::string_view name, std::string_view text) const {
  fs::create_directories(path(name).parent_path());
  write_file(path(name), text);
}

void Scratch::copy_from_source(std::string_view name) const {
  fs::create_directories(path(name).parent_path());
  fs::copy(source_root() / name, path(name), fs::copy_options::recursive);
}

Ran Scratch::run(const std::string& command, std::string_view input) const {
  const std::array streams{root_ / "in", root_ / "out", root_ / "err"};
  for (const fs::path& stream : streams) write_file(stream, stream == streams[0] ? input : "");
  const int status = wait_for(start_shell(command, path(), streams));
  return {status, read_file(streams[1]), read_file(streams[2])};
}

Terminal::Terminal(const std::string& command) : keyboard_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
  require(keyboard_ >= 0 && grantpt(keyboard_) == 0 && unlockpt(keyboard_) == 0, "posix_openpt");
  const fs::path device = ptsname(keyboard_);
  child_ = start_shell(command, scratch_.path(), {device, device, device});
}

Terminal::~Terminal() {
  if (child_ != 0) {
    kill(-child_, SIGKILL);
    waitpid(child_, nullptr, 0);
  }
  close(keyboard_);
}

void Terminal::type(std::string_view keys) const {
  require(::write(keyboard_, keys.data(), keys.size()) == std::ssize(keys), "write");
}

bool Terminal::shows(std::string_view text) {
  while (shown_.find(text) == std::string::npos) {
    if (!read_more()) return false;
  }
  return true;
}

Ran Terminal::finish() {
  while (read_more()) {
  }
  return {wait_for(std::exchange(child_, 0)), shown_, ""};
}

bool Terminal::read_more() {
  std::array<char, 4096> bytes{};
  const ssize_t got = read(keyboard_, bytes.data(), bytes.size());
  if (got <= 0) return false;
  for (const char c : std::string_view(bytes.data(), static_cast<std::size_t>(got))) {
    if (c == '\n' && shown_.ends_with('\r')) shown_.pop_back();
    shown_ += c;
  }
  return true;
}

}  // namespace whowins::test
