# What the scripts share to build the playground and the npm package. It is sourced after common.sh.
# shellcheck shell=bash disable=SC2154 # common.sh sets $root

# from_conda_forge PACKAGE VERSION HOW: puts a tool first on the PATH, from build/tools. HOW says where else to get it.
from_conda_forge() {
  local folder=$root/build/tools/$1
  if [[ ! -e $folder/.complete ]]; then
    command -v micromamba >/dev/null || fail "Install $3. Or install micromamba, and this script will fetch it."
    echo "Installing $1 $2 in $folder" >&2
    rm -rf "$folder"
    quietly micromamba create --yes --prefix "$folder" --override-channels --channel conda-forge "$1=$2"
    touch "$folder/.complete"
  fi
  PATH=$folder/bin:$PATH
}

# Installs Node if the system's is too old for Vite, and then the packages of the lock file.
need_node() {
  local is_recent='const [a, b] = process.versions.node.split(".").map(Number);
    process.exitCode = a > 22 || (a === 22 && b >= 12) || (a === 20 && b >= 19) ? 0 : 1'
  if ! command -v npm >/dev/null || ! node -e "$is_recent" 2>/dev/null; then
    from_conda_forge nodejs 22 "Node 22.12 or later, with npm"
  fi
  if [[ ! $root/web/node_modules/.package-lock.json -nt $root/web/package-lock.json ]]; then
    echo "Installing the npm packages" >&2
    quietly npm ci --prefix "$root/web"
  fi
}

# The tool chain brings a Python and a Clang of its own, so call this in a subshell, which keeps its PATH to itself.
need_emscripten() {
  need cmake ninja-build libcli11-dev libfmt-dev nlohmann-json3-dev
  # Earlier versions have a standard library without ranges and memory resources.
  local version
  version=$(emcc -dumpversion 2>/dev/null) || version=0
  ((${version%%.*} >= 4)) || from_conda_forge emscripten 4.0.9 "Emscripten 4 or later, from emscripten.org"

  CMAKE_TOOLCHAIN_FILE=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake
  export CMAKE_TOOLCHAIN_FILE
}

# web_tool NAME ARGS...: runs one of the npm packages' programs, in web/.
web_tool() (cd "$root/web" && exec "node_modules/.bin/$1" "${@:2}")

pack_command() {
  local package=$root/build/npm-package version
  version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$root/build/wasm/CMakeCache.txt")
  rm -rf "$package" "$root/build/npm"
  quietly web_tool vite build --mode command

  mkdir -p "$root/build/npm"
  cp -R "$root/docs" "$root/examples" "$root/LICENSE" "$root/web/command/README.md" "$package"
  cp "$root/web/command/manifest.json" "$package/package.json"
  chmod +x "$package/lib/main.js"
  (cd "$package" && quietly npm pkg set version="$version" && quietly npm pack --pack-destination ../npm)
}

build_web() {
  need_node
  (
    need_emscripten
    build wasm
  )
  quietly web_tool vite build --mode site
  quietly web_tool vite build --mode file
  cp "$root/build/one-file/index.html" "$root/build/web/whowins.html"
  pack_command
}

# Installs the packed command as a user would, in build/npm-installed.
install_command() {
  rm -rf "$root/build/npm-installed"
  quietly npm install --offline --prefix "$root/build/npm-installed" "$root"/build/npm/*.tgz
}

# The native command is the twin that the tests compare with.
test_web() {
  need_to_build libgtest-dev python3 chromium
  build dev whowins_cli
  build_web
  install_command
  web_tool playwright test "$@"
}

# lint_web [--fix]: checks the TypeScript, and the C++ that only Emscripten compiles.
lint_web() (
  need_to_build clang-tidy-19
  need_node
  web_tool biome check --error-on-warnings ${1:+--write}
  web_tool tsc

  need_emscripten
  build wasm
  sysroot=$(em-config CACHE)/sysroot
  cd "$root" || exit
  # One file for each front end spares parsing the libraries' headers many times.
  printf '#include "%s"\n' "$root"/web/binding/*.cpp >build/wasm/lint_playground.cpp
  printf '#include "%s"\n' "$root"/cli/platform/*_node.cpp >build/wasm/lint_command.cpp
  printf '%s\n' build/wasm/lint_*.cpp | xargs -P "$jobs" -I FILE clang-tidy-19 --config-file=.clang-tidy --quiet FILE -- \
    -std=c++20 --target=wasm32-unknown-emscripten --sysroot="$sysroot" -isystem "$sysroot/include/c++/v1" \
    -isystem "$sysroot/include/compat" -isystem build/wasm/host_include -Iinclude -Icli -Ibuild/wasm/src/render/include \
    -Werror -Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers -fno-caret-diagnostics
)
