# shellcheck shell=bash disable=SC2154 # $scratch comes from common.sh.
# The licences of what the binary holds. Needs make_scratch.

# Lists every crate that is linked in with its licence, then each distinct licence text once.
third_party_licences() {
  local name version licence file digest
  mkdir "$scratch/texts"
  cargo tree --locked --workspace --edges normal,no-proc-macro --prefix none --format '{p} {l}' |
    grep -v '^tabwarden[ -]' | sed 's/ (\*)$//' | grep . | sort -u >"$scratch/crates"
  while read -r name version licence; do
    echo "$name $version: $licence"
    for file in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}"/{LICEN[CS]E,COPYING,NOTICE}*; do
      [ -f "$file" ] || continue
      digest=$(cksum <"$file" | tr ' ' -)
      cp "$file" "$scratch/texts/$digest.text"
      echo "$name" >>"$scratch/texts/$digest.users"
    done
  done <"$scratch/crates"
  printf '\n======== comment-parser, in the JavaScript SDK\n\n'
  sed -n '3,/^\*\/$/p' plugins/sdk-js/src/vendor/comment-parser.js | sed '$d'
  printf '\n======== core-js and @exodus/bytes, in the JavaScript SDK\n\n'
  sed -n '3,/^\*\/$/p' plugins/sdk-js/src/vendor/web.js | sed '$d'
  printf '\n======== axe-core, unmodified, in the audit plugin. Its source is at https://github.com/dequelabs/axe-core\n\n'
  sed '/^ \*\/$/q' plugins/audit/vendor/axe-core/axe.min.js
  cat plugins/audit/vendor/axe-core/LICENSE*
  printf '\n======== The device table of the emulate plugin\n\n'
  sed -n '1s/^# //p' plugins/emulate/src/devices.tsv
  for file in "$scratch"/texts/*.text; do
    printf '\n======== %s\n\n' "$(sort -u "${file%.text}.users" | paste -sd ' ' -)"
    cat "$file"
  done
}
