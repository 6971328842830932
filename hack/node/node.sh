#!/usr/bin/env bash
# A real one-node Kubernetes for a Linux machine that has root but no Docker engine and no registry.
# It lives in its own network, mount, PID and cgroup namespaces: no packet can leave it, no
# machine-wide setting changes, and ending its processes removes it. hack/cluster.sh drives it.
#
#   node.sh up | down | running
#   node.sh kubeconfig            print a kubeconfig that reaches it on 127.0.0.1:$NODE_PORT
#   node.sh image NAME PATH...    make an image from this machine's files and print its reference; see image.sh
set -euo pipefail
umask 022

here=$(dirname "$(readlink -f "$0")")
dir=$(readlink -m "${NODE_DIR:-/var/tmp/microblog-node}")
port=${NODE_PORT:-16443}
ip=10.200.0.1
export PATH=$here/../../.tools/bin:$PATH:/usr/sbin KUBECONFIG=$dir/outside.conf CONTAINERD_ADDRESS=$dir/containerd.sock

die() { echo "node: $*" >&2 && exit 1; }

await() { # WHAT COMMAND...
  local end=$((SECONDS + 180))
  until "${@:2}" >/dev/null 2>&1; do
    if ((SECONDS > end)); then
      tail -n 5 "$dir"/log/*.log >&2
      die "gave up waiting for $1"
    fi
    sleep 0.5
  done
}

# The new cgroups lie below the caller's own, so that the caller's limits keep applying.
enter_cgroups() {
  local controller path group file
  while IFS=: read -r _ controller path; do
    [[ $controller ]] || continue
    group=/sys/fs/cgroup/${controller#name=}${path%/}/microblog-node.$$
    mkdir "$group"
    echo "$group" >>"$dir/cgroups"
    if [[ $controller == cpuset ]]; then
      for file in cpuset.cpus cpuset.mems; do cat "$group/../$file" >"$group/$file"; done
    fi
    echo $BASHPID >"$group/cgroup.procs"
  done <<<"$(cat /proc/self/cgroup)"
}

# Prints the file that lists the node's processes. Pods are not in it, but end with their PID namespace.
members() { echo "$(grep /freezer/ "$dir/cgroups")/cgroup.procs"; }

# After a crash the recorded PID may be a stranger's, so it must also be a member.
first_process() {
  local pid
  { pid=$(cat "$dir/pid") && grep -qx "$pid" "$(members)" && pgrep -P "$pid"; } 2>/dev/null
}

clear_cgroups() {
  local group
  xargs -r kill -KILL <"$(members)"
  while read -r group; do
    [[ ! -d $group ]] || find "$group" -depth -type d -delete || return
  done <"$dir/cgroups"
}

# The API server's port on loopback is the only way in.
publish_api_server() {
  local pid
  pid=$(first_process)
  {
    echo $BASHPID >"$(members)"
    exec setsid socat "TCP-LISTEN:$port,bind=127.0.0.1,fork,reuseaddr,nodelay" \
      "EXEC:nsenter --target $pid --net socat - TCP\\:$ip\\:6443\\,nodelay"
  } </dev/null >"$dir/log/socat.log" 2>&1 &
  cp "$dir/admin.conf" "$KUBECONFIG"
  kubectl config set-cluster kubernetes --server="https://127.0.0.1:$port" --tls-server-name=kubernetes >/dev/null
}

# A default StorageClass over a stock of local volumes. Each serves one claim and is not reused.
volumes() {
  local i
  cat <<END
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
END
  for i in {1..100}; do
    mkdir -p "$dir/pv/$i"
    cat <<END
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local-$i}
spec:
  storageClassName: standard
  capacity: {storage: 100Gi}
  accessModes: [ReadWriteOnce]
  local: {path: $dir/pv/$i}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: Exists}]}]}}
END
  done
}

up() {
  down
  [[ -z $(ss -Hltn "sport = :$port") ]] || die "port $port is taken; set NODE_PORT to a free one"
  mkdir -p "$dir/log"
  {
    enter_cgroups
    exec setsid unshare --net --mount --uts --ipc --cgroup --pid --fork --mount-proc "$here/boot.sh" "$dir" $ip
  } </dev/null >"$dir/log/boot.log" 2>&1 &
  echo $! >"$dir/pid"

  await containerd ctr version
  ctr -n k8s.io images tag "$("$here/image.sh" pause)" local.test/pause:sandbox >/dev/null
  publish_api_server
  await "the node" kubectl wait --for=condition=Ready node/node --timeout=5s
  await "the controllers" kubectl get serviceaccount default
  volumes | kubectl create -f - >/dev/null
  touch "$dir/ready"
}

down() {
  [[ -e $dir/cgroups ]] || return 0
  await "the shutdown" clear_cgroups
  rm -rf "$dir"
}

case ${1:-} in
up | down) "$1" ;;
running) [[ -e $dir/ready ]] && first_process >/dev/null ;;
kubeconfig) cat "$KUBECONFIG" ;;
image) "$here/image.sh" "${@:2}" ;;
*) sed -n '2,8s/^# \?//p' "$0" >&2 && exit 2 ;;
esac
