#!/usr/bin/env bash
# Builds the npm package, target/web/mwp-VERSION.tgz, and the static site, target/web/site.
# It needs npm, and a Rust with the target wasm32-unknown-unknown.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=crates/mwp-wasm out=target/web
package=$out/package site=$out/site

# Without the remapping, the module's panic messages would carry the builder's folders to every visitor.
flags=(-Ctarget-feature=+simd128 "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo")
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    cargo build --locked --package mwp-wasm --release --target wasm32-unknown-unknown --target-dir $out/cargo

rm -rf $package $site $out/mwp-*.tgz
cp -R $here/package $package
cp LICENSE-APACHE LICENSE-MIT $package
cargo run --quiet --locked --package mwp-bindgen --features tool --profile unoptimized --target-dir $out/cargo -- \
    $out/cargo/wasm32-unknown-unknown/release/mwp_wasm.wasm $package
for language in en zh; do cp crates/mwp-weights-$language/model.mwp $package/$language.mwp; done

hash() { node -p 'crypto.createHash("sha256").update(fs.readFileSync(0)).digest("hex")'; }
fact() { echo "  $1: { bytes: $(($(wc -c <"$package/$2"))), sha256: \"$(hash <"$package/$2")\" },"; }
{ echo 'export const FACTS = {' && fact engine native_bg.wasm && fact en en.mwp && fact zh zh.mwp && echo '};'; } >$package/facts.js
(cd $package && npm pack --loglevel error --pack-destination ..)

# The page is the one that `mwp serve` has, but for its transport.js.
cp -R crates/mwp-cli/src/commands/serve/page $site
cp $here/site/{transport.js,worker.js,manifest.json,icon.png} $site
sed "/<meta charset/r $here/site/head.html" crates/mwp-cli/src/commands/serve/page/index.html >$site/index.html
mkdir $site/mwp && cp $package/{error,facts,files,index,native}.js $package/{*.wasm,*.mwp,LICENSE-*} $site/mwp
small=$(cd $site && ls ./*.* ./mwp/*.js)
{
    echo "const VERSION = \"$(cd $site && xargs cat <<<"$small" | hash)\";"
    echo "const FILES = \`${small/index.html/}\`.split(\"\\n\");"
    cat $here/site/offline.js
} >$site/offline.js
