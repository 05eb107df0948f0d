# shellcheck shell=bash
# What the scripts share: installing packages, and building. Call `build` from the project's root.

build_packages=(cmake g++ ninja-build ccache qt6-base-dev libqt6opengl6-dev librsvg2-bin libgl-dev libegl-dev
    libassimp-dev libfast-float-dev libglm-dev libmeshoptimizer-dev libpolyclipping-dev libstb-dev
    libdraco-dev libocct-data-exchange-dev libpugixml-dev libsimdjson-dev libwebp-dev libxxhash-dev
    libzip-dev zlib1g-dev qt6-qpa-plugins libgl1-mesa-dri libegl-mesa0 fonts-dejavu-core)
# shellcheck disable=SC2034 # used by the scripts that test
test_packages=(xvfb xauth xdotool gltfpack locales assimp-testmodels)

# Installs those of the Debian packages given that are missing. Elsewhere, `build` names what it cannot find.
install_packages() {
    local missing=() package as_root=()
    command -v apt-get >/dev/null || return 0
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing the missing packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        command -v sudo >/dev/null || { echo "There is no sudo. Install them as root, then run this again." >&2; exit 1; }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}" >&2
}

# Stops, and names them all, if any of the programs given are missing.
require_programs() {
    local missing=() program
    for program in "$@"; do
        command -v "$program" >/dev/null || missing+=("$program")
    done
    ((${#missing[@]} == 0)) || { echo "Install these programs, then run this again: ${missing[*]}" >&2; exit 1; }
}

project_version() {
    sed -nE 's/^project\(Lariat VERSION ([0-9.]+).*/\1/p' CMakeLists.txt
}

has_display() {
    [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} || $OSTYPE =~ ^(darwin|msys|cygwin) ]]
}

# Builds the targets given, or all, in build/release. Warnings are errors if CI is set, and `benchmarks=ON` adds those.
build() {
    local strict=OFF
    install_packages "${build_packages[@]}"
    require_programs cmake ninja "${CXX:-c++}"
    [[ -z ${CI:-} ]] || strict=ON
    cmake --preset release --log-level=WARNING -DCMAKE_COMPILE_WARNING_AS_ERROR=$strict \
        ${benchmarks:+-DLARIAT_BENCHMARKS="$benchmarks"} >&2
    cmake --build --preset release --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:-all}" >&2
}
