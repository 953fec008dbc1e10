// scripts/run, on a machine whose build and package tools are stand-ins that record what they were asked.
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/shell.hpp"

namespace whowins::test {
namespace {

class RunScript : public testing::Test {
 protected:
  void SetUp() override {
    scratch_.copy_from_source("scripts");
    stand_in("build/release/whowins", R"(printf '%s|' "${PWD##*/}" "$@"; cat; exit 3)");
    stand_in("bin/cmake", "echo chatter; cat");
    stand_in("bin/id", "echo 0");
    ASSERT_EQ(scratch_.run("for tool in bash cat dirname env mkdir nproc; do ln -s $(command -v $tool) bin; done"),
              prints(""));
  }

  void stand_in(std::string_view name, std::string_view body) const {
    scratch_.write(name, concat("#!/bin/sh\n", body, '\n'));
    std::filesystem::permissions(scratch_.path(name), std::filesystem::perms::owner_all);
  }

  void be_debian_without(std::string_view package) const {
    stand_in("bin/dpkg-query", concat("case \"$*\" in *' ", package, "') exit 1;; esac; echo installed"));
    stand_in("bin/apt-get", "echo apt-get \"$@\"; cat");
    stand_in("bin/sudo", "echo sudo; exec \"$@\"");
  }

  [[nodiscard]] Ran run_from_elsewhere() const {
    return scratch_.run("mkdir -p elsewhere; PATH=$PWD/bin; cd elsewhere; ../scripts/run solve 'a b'", "input");
  }

  static bool says(const Ran& ran, std::string_view text) { return ran.err.find(text) != std::string::npos; }

 private:
  Scratch scratch_;
};

TEST_F(RunScript, PassesOnTheFolderArgumentsInputAndStatus) {
  be_debian_without("nothing");
  const Ran ran = run_from_elsewhere();
  EXPECT_EQ(ran.out, "elsewhere|solve|a b|input");
  EXPECT_EQ(ran.status, 3);
  EXPECT_FALSE(says(ran, "apt-get")) << ran;
}

TEST_F(RunScript, InstallsWhatIsMissingAndSaysSo) {
  be_debian_without("libcli11-dev");
  const Ran as_root = run_from_elsewhere();
  EXPECT_EQ(as_root.out, "elsewhere|solve|a b|input");
  EXPECT_TRUE(says(as_root, "Installing libcli11-dev") && says(as_root, "recommends libcli11-dev\n")) << as_root;
  EXPECT_FALSE(says(as_root, "sudo"));
  stand_in("bin/id", "echo 1000");
  EXPECT_TRUE(says(run_from_elsewhere(), "sudo\napt-get"));
}

TEST_F(RunScript, NamesWhatToInstallOnAnotherSystem) {
  stand_in("bin/cmake", "exit 1");
  const Ran ran = run_from_elsewhere();
  EXPECT_TRUE(ran.status == 2 && ran.out.empty() && says(ran, "libcli11-dev")) << ran;
}

}  // namespace
}  // namespace whowins::test
