# shellcheck shell=bash disable=SC2034
# What each ./dev command needs, by Debian package name, and how to get it.

build_packages=(gcc g++ libc6-dev make cmake libzstd-dev libjansson-dev libicu-dev
    libxml2-dev zlib1g-dev libmeshoptimizer-dev libdraco-dev coinor-libcbc-dev)
test_packages=(check pkg-config python3 valgrind git dpkg-dev file)
viewer_packages=(nodejs npm)
peer_packages=(libompl-dev librecast-dev)
bench_packages=(python3 valgrind "${peer_packages[@]}")
fuzz_packages=(check pkg-config clang libclang-rt-dev)
lint_packages=(ninja-build check pkg-config clang-format clang-tidy shellcheck flake8 mypy dpkg-dev
    "${peer_packages[@]}")
declare -A port_packages=([clang]=clang [scalar]=gcc [jaguar]=qemu-user
    [aarch64]="qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross"
    [windows]="gcc-mingw-w64-x86-64-win32 wine wine64" [godot]=godot3-server [csharp]=mono-mcs)

has_command() {
    command -v "$1" >/dev/null
}

has_header() {
    echo "#include <$1>" | "${CC:-cc}" -E -x c - >/dev/null 2>&1
}

# Prints the path of Chromium or Chrome, or of what WEND_BROWSER names.
find_browser() {
    local name
    for name in ${WEND_BROWSER:+"$WEND_BROWSER"} chromium chromium-browser google-chrome; do
        command -v "$name" && return
    done
    return 1
}

# Looks for the thing itself, so that a copy from outside the package manager counts.
has_package() {
    case $1 in
        gcc) has_command "${CC:-cc}" ;;
        g++) has_command "${CXX:-c++}" ;;
        libc6-dev) has_header stdio.h ;;
        libzstd-dev) has_header zstd.h ;;
        libjansson-dev) has_header jansson.h ;;
        libicu-dev) has_header unicode/ucsdet.h ;;
        libxml2-dev) has_command xml2-config ;;
        zlib1g-dev) has_header zlib.h ;;
        libmeshoptimizer-dev) has_header meshoptimizer.h ;;
        libdraco-dev) has_header draco/draco_features.h ;;
        coinor-libcbc-dev) has_header coin/Cbc_C_Interface.h ;;
        dpkg-dev) has_command dpkg-source || ! has_command apt-get ;;
        qemu-user) has_command qemu-aarch64 ;;
        gcc-aarch64-linux-gnu) has_command aarch64-linux-gnu-gcc ;;
        libc6-dev-arm64-cross) CC=aarch64-linux-gnu-gcc has_header stdio.h ;;
        gcc-mingw-w64-x86-64-win32) has_command x86_64-w64-mingw32-gcc ;;
        wine64) has_command wine ;;
        libclang-rt-dev) compgen -G "$(clang -print-runtime-dir 2>/dev/null)/*fuzzer*" >/dev/null ;;
        ninja-build) has_command ninja ;;
        mono-mcs) has_command mcs ;;
        nodejs) has_command node ;;
        chromium) find_browser >/dev/null ;;
        check) has_header check.h ;;
        librecast-dev) compgen -G '/usr/include/recastnavigation/Recast.h' >/dev/null ||
            compgen -G '/usr/local/include/recastnavigation/Recast.h' >/dev/null ;;
        libompl-dev) compgen -G '/usr/include/ompl*' >/dev/null ||
            compgen -G '/usr/local/include/ompl*' >/dev/null ;;
        # The minimal Python that some systems carry lacks most of the standard library.
        python3) python3 -c 'import json' 2>/dev/null ;;
        *) has_command "$1" ;;
    esac
}

# need PACKAGE...: installs those that are missing, or says which they are and exits.
need() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for package in "$@"; do
        has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ! has_command apt-get; then
        echo "dev: install these (the names are Debian's), then run again: ${missing[*]}" >&2
        exit 1
    fi
    if (($(id -u) != 0)); then
        if ! has_command sudo; then
            echo "dev: there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    echo "dev: installing ${missing[*]}" >&2
    # One broken source fails the update, though the others may have all that we need.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" -o DPkg::Lock::Timeout=300 install -y --no-install-recommends "${missing[@]}" >&2
}

# want PACKAGE...: the same for those that a command can do without.
want() {
    (need "$@") || echo "dev: going on without them" >&2
}

# debian_source PACKAGE FOLDER: unpacks a Debian source package there, unless FOLDER exists. It reads
# the system's Debian mirrors, and changes none of its settings.
debian_source() (
    [[ -d $2 ]] && return
    mkdir -p "$(dirname "$2")"
    folder=$(cd "$(dirname "$2")" && pwd)/$(basename "$2")
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    chmod 755 "$work"
    cd "$work" && mkdir -p lists/partial parts cache
    # shellcheck disable=SC2016
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' 'Component: main' |
        awk '$1 ~ /\/debian\/?$/ && $2 !~ /-/ { print "deb-src", $1, $2, "main" }' | sort -u >sources.list
    apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/parts"
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)")
    if "${apt[@]}" update && "${apt[@]}" source --download-only "$1" &&
        dpkg-source --extract ./*.dsc unpacked >log 2>&1; then
        mv unpacked "$folder"
    else
        [[ ! -f log ]] || cat log >&2
        echo "dev: cannot fetch Debian's source of $1; unpack it at $folder by hand" >&2
        return 1
    fi
)
