# shellcheck shell=bash
# Sourced by run.sh and test.sh: the Debian 12 packages that each job needs, and their installation.

packages_for() {
    case $1 in
    sandbox)
        echo build-essential cmake ninja-build pkg-config libassimp-dev librecast-dev libode-dev \
            libsdl2-dev libgles-dev libegl-dev libgl1-mesa-dri libimgui-dev libjansson-dev \
            libtinygltf-dev nlohmann-json3-dev libmeshoptimizer-dev libdraco-dev \
            libpng-dev libstb-dev libwebp-dev libcglm-dev zlib1g-dev fonts-open-sans
        ;;
    bench) echo libembree-dev ;;
    tests) echo libcmocka-dev libbullet-dev xvfb xauth xdotool git nodejs ;;
    lint) echo clang clang-format clang-tidy shellcheck nodejs git wasi-libc libomp-dev ;;
    fuzz) echo clang libclang-rt-14-dev libomp-dev ;;
    portable)
        echo clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user \
            gcc-mingw-w64-x86-64-win32 wine wine64 nodejs
        ;;
    web) echo nodejs npm clang lld wasi-libc libclang-rt-14-dev-wasm32 binaryen ;;
    browser) echo chromium firefox-esr xvfb libgl1-mesa-dri assimp-testmodels ;;
    dotnet)
        echo build-essential cmake ninja-build gcc-mingw-w64-x86-64-win32 nodejs clang mono-mcs \
            libmono-system-numerics4.0-cil glslang-tools spirv-cross
        ;;
    esac
}

# The build compiles Dear ImGui's back ends from here, which slim images tell dpkg to leave out.
imgui_docs=/usr/share/doc/libimgui-dev

is_installed() {
    # A Node.js from elsewhere will do, and Debian's would displace it.
    case $1 in
    nodejs) command -v node >/dev/null ;;
    npm) command -v npm >/dev/null ;;
    libimgui-dev) [ -f "$imgui_docs/examples/backends/imgui_impl_sdl.cpp" ] ;;
    *) [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]] ;;
    esac
}

# need JOB...: installs what is missing, and talks on standard error only.
need() {
    local job package wanted=() missing=() as_root=()
    for job in "$@"; do
        read -r -a wanted <<<"${wanted[*]} $(packages_for "$job")"
    done
    if ! command -v apt-get >/dev/null || ! grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; then
        echo "This is not Debian 12, so nothing is installed for you." \
            "You need this system's versions of these Debian packages: ${wanted[*]}" >&2
        return
    fi
    for package in "${wanted[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    if [ ${#missing[@]} -eq 0 ]; then
        return
    fi
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing with apt-get: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends --reinstall \
        -o "Dpkg::Options::=--path-include=$imgui_docs/*" "${missing[@]}" >&2 </dev/null
}
