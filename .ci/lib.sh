# What the scripts here install. Source it from the root of the repository.

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    [[ $EUID = 0 ]] || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

need_browser() {
    if ! command -v chromium >/dev/null || ! command -v chromedriver >/dev/null || [[ -z $(fc-list :lang=zh) ]]; then
        apt_install chromium chromium-driver fontconfig fonts-dejavu-core fonts-wqy-microhei
    fi
    command -v npm >/dev/null || apt_install nodejs npm
}

# npm_install FOLDER PACKAGE...
npm_install() {
    npm install --prefix "$1" --save-exact --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel error "${@:2}"
}

# need_target TARGET VERSION puts on the path a Rust that can build for the target: by rustup if that can fetch it, and
# else this version from conda-forge.
need_target() {
    if [[ -d $(rustc --print target-libdir --target "$1") ]]; then return; fi
    local toolchain=$PWD/target/toolchains/$1-$2
    if [[ ! -d $toolchain/lib/rustlib/$1 ]]; then
        if rustup target add "$1" 2>/dev/null; then return; fi
        command -v micromamba >/dev/null || { echo "Neither rustup nor micromamba can add the target $1." >&2 && return 1; }
        micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge "rust=$2" "rust-std-$1=$2"
    fi
    export PATH=$toolchain/bin:$PATH
}
