# shellcheck shell=bash
# What the scripts share: installing packages, and building. Source it from the project's root.

build_packages=(cmake g++ ninja-build ccache pkgconf qt6-base-dev libqt6opengl6-dev libqt6svg6-dev libgl-dev
    libassimp-dev libglm-dev libmeshoptimizer-dev libminizip-dev libpolyclipping-dev libstb-dev libtinygltf-dev
    nlohmann-json3-dev zlib1g-dev qt6-qpa-plugins libgl1-mesa-dri fonts-dejavu-core)
# shellcheck disable=SC2034 # used by the scripts that test
test_packages=(xvfb xauth gltfpack locales)

# Installs those of the Debian packages given that are missing.
install_packages() {
    local missing=() package as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "This is no Debian system, so nothing is installed for you. Lariat needs what Debian calls: $*" >&2
        return
    fi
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

# Builds the targets given, or all, in build/release. Warnings are errors if CI is set.
build() {
    local tool strict=OFF
    install_packages "${build_packages[@]}"
    for tool in cmake ninja pkg-config; do
        command -v "$tool" >/dev/null || { echo "$tool is missing. Install it, then run this again." >&2; exit 1; }
    done
    [[ -z ${CI:-} ]] || strict=ON
    cmake --preset release --log-level=WARNING -DCMAKE_COMPILE_WARNING_AS_ERROR=$strict >&2
    cmake --build --preset release --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:-all}" >&2
}
