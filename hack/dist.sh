#!/usr/bin/env bash
# Packs a release into dist/ (or $DIST): static binaries for each of $PLATFORMS, the chart, install.yaml and checksums.
# The chart and install.yaml name the images that `make push` gives the same VERSION and REGISTRY.
# The binaries embed the web client that `make web` last built.
#
#   dist.sh VERSION [REGISTRY]
set -euo pipefail
cd "$(dirname "$0")/.."

chart_registry=ghcr.io/microblog-platform
version=${1:?needs a VERSION} registry=${2:-$chart_registry}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
dist=${DIST:-dist}
mkdir -p "$dist"
rm -f "$dist"/{microblog-*,install.yaml,checksums.txt}

cp -R charts/microblog-operator "$work/chart"
for file in values.yaml templates/deployment.yaml; do
  sed "s|$chart_registry/|$registry/|" "charts/microblog-operator/$file" >"$work/chart/$file"
done
helm package "$work/chart" --version "${version#v}" --app-version "$version" --destination "$dist"

{
  printf 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: microblog-system\n  labels:\n    pod-security.kubernetes.io/enforce: restricted\n'
  helm template microblog-operator "$dist"/microblog-operator-*.tgz --namespace microblog-system --kube-version 1.34.0
} >"$dist/install.yaml"

for platform in ${PLATFORMS-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64}; do
  name=microblog-$version-${platform/\//-}
  CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/} go build -trimpath -ldflags "-s -w -X main.version=$version" \
    -o "$work/$name/" ./apps/{microblog,api,gateway,worker} ./operator/kubectl-microblog
  cp LICENSE "$work/$name/"
  tar -czf "$dist/$name.tar.gz" -C "$work" "$name"
done

(cd "$dist" && shasum -a 256 -- *) >"$work/checksums.txt"
mv "$work/checksums.txt" "$dist/"
