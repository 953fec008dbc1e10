#include "harness.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <stdexcept>

namespace whowins::bench {
namespace {

Command built(const std::string& program, Command arguments) {
  arguments.insert(arguments.begin(), WHOWINS_BUILD_ROOT "/" + program);
  return arguments;
}

double seconds(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

// FNV-1a. Outputs are not kept, because this process's memory would count towards its children's peaks.
std::uint64_t hash_of_output() {
  std::ifstream file(kOutputFile, std::ios::binary);
  std::uint64_t hash = 0xCBF29CE484222325;
  for (char c = 0; file.get(c);) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return hash;
}

Cost run_once(Command& command, const std::filesystem::path& input) {
  std::vector<char*> argv;
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);
  std::filesystem::remove(kOutputFile);  // or the child would pay for truncating it
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, kOutputFile, O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);

  pid_t child = 0;
  int status = 0;
  rusage usage{};
  const auto began = std::chrono::steady_clock::now();
  const bool ran = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0 &&
                   wait4(child, &status, 0, &usage) == child;
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - began;
  posix_spawn_file_actions_destroy(&actions);
  if (!ran || status != 0) throw std::runtime_error(command[0] + " failed");
  return {seconds(usage.ru_utime) + seconds(usage.ru_stime), wall.count(), static_cast<double>(usage.ru_maxrss) / 1024};
}

}  // namespace

Command ours(const Command& arguments) { return built("whowins", arguments); }

Command baseline(std::string_view name, const Command& arguments) {
  return built(std::string("bench/baseline_").append(name), arguments);
}

Cost measure(Command command, int runs, const std::filesystem::path& input) {
  Cost least = run_once(command, input);
  least.output_hash = hash_of_output();
  for (int run = 1; run < runs; ++run) {
    const Cost cost = run_once(command, input);
    least.cpu_seconds = std::min(least.cpu_seconds, cost.cpu_seconds);
    least.wall_seconds = std::min(least.wall_seconds, cost.wall_seconds);
    least.mebibytes = std::min(least.mebibytes, cost.mebibytes);
  }
  return least;
}

void require_same_output(const Cost& a, const Cost& b) {
  if (a.output_hash != b.output_hash) throw std::runtime_error("the answers differ from the baseline's");
}

void report(std::string_view what, double figure) {
  std::cout << std::left << std::setw(60) << what << std::right << std::fixed << std::setprecision(2) << std::setw(8)
            << figure << '\n'
            << std::flush;
}

std::map<std::string_view, Part::Run>& Part::all() {
  static std::map<std::string_view, Run> parts;
  return parts;
}

}  // namespace whowins::bench
