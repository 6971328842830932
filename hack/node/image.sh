#!/usr/bin/env bash
# Imports into the node's containerd an image of busybox, each PATH and the libraries they load, and prints its
# reference. A program goes to /usr/local/bin; anything else keeps its place, and its bin folder joins the PATH.
# The tag is a digest of the inputs, so changed code is a new image and unchanged code costs nothing.
#
#   image.sh [--twin] [--libraries-of PROGRAM] NAME PATH...
#
# --twin also imports REFERENCE-next: another image, which shares the first one's layer.
# --libraries-of adds what a program needs that is not in the image, but is copied into its containers.
set -euo pipefail
shopt -s inherit_errexit

twin=false guest=/bin/true
while [[ ${1:-} == --* ]]; do
  case $1 in
  --twin) twin=true && shift ;;
  --libraries-of) guest=$2 && shift 2 ;;
  *) echo "image.sh: no option $1" >&2 && exit 2 ;;
  esac
done
name=${1:?needs a NAME}
shift

libraries() { # /bin/true brings the loader, which ldd does not list for every program
  { find -L /bin/true "$@" -type f \( -executable -o -name '*.so' \) -exec ldd {} + 2>/dev/null || true; } |
    awk '/\(0x/ && $(NF-1) ~ /^\// {print $(NF-1)}' | sort -u
}

digest=$({ libraries "$guest" && find -L "$0" "$@" -type f -print0 | sort -z | xargs -0 cat; } | sha256sum)
reference=local.test/$name:${digest:0:12}
references=("$reference")
! $twin || references+=("$reference-next")

import() {
  local root=$work/root search=/usr/local/bin:/bin path uid layer i entries=()
  mkdir -p "$root"/{bin,etc,tmp,usr/local/bin}
  chmod 1777 "$root/tmp"
  cp /bin/busybox "$root/bin/"
  chroot "$root" /bin/busybox --install -s /bin
  for path; do
    if [[ -f $path && -x $path ]]; then install "$path" "$root/usr/local/bin/"; else cp -rL --parents "$path" "$root"; fi
    [[ ! -d $path/bin ]] || search=$path/bin:$search
  done
  libraries "$guest" "$@" | xargs cp -L --parents -t "$root"
  # initdb needs a name for its UID.
  for uid in 0 998 999 1000 65532; do echo "u$uid:x:$uid:$uid::/tmp:/bin/sh"; done >"$root/etc/passwd"

  tar -C "$root" -cf "$work/layer.tar" .
  layer=$(sha256sum <"$work/layer.tar" | cut -d' ' -f1)
  for i in "${!references[@]}"; do
    cat >"$work/config$i.json" <<END
{"architecture": "$(dpkg --print-architecture)", "os": "linux",
 "config": {"Env": ["PATH=$search"], "Cmd": ["sh", "-c", "trap exit TERM; sleep infinity & wait"],
  "Labels": {"reference": "${references[i]}"}},
 "rootfs": {"type": "layers", "diff_ids": ["sha256:$layer"]}}
END
    entries+=("{\"Config\": \"config$i.json\", \"RepoTags\": [\"${references[i]}\"], \"Layers\": [\"layer.tar\"]}")
  done
  (IFS=, && echo "[${entries[*]}]") >"$work/manifest.json"
  (cd "$work" && tar -c -- *.json layer.tar) | ctr -n k8s.io images import - >/dev/null
}

if [[ -z $(ctr -n k8s.io images list -q "name==${references[-1]}") ]]; then
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  import "$@"
fi
echo "$reference"
