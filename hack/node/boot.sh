#!/usr/bin/env bash
# The node's first process. node.sh starts it in new namespaces, and it runs etcd, the control plane,
# containerd, the kubelet, kube-proxy and CoreDNS until it is killed.
#
#   boot.sh DIR IP
set -euo pipefail
[[ $$ == 1 ]] || { echo "boot.sh changes mounts and routes, so only node.sh may start it" >&2 && exit 1; }

dir=$1 ip=$2
pods=10.244.0.0/24

isolate_network() {
  hostname node
  ip link set lo up
  ip link add node0 type bridge
  ip addr add "$ip/24" dev node0
  ip link set node0 up
  ip route add default dev node0 # a dead end; Service addresses need some route to exist
  sysctl -qw net.ipv4.ip_forward=1
}

isolate_mounts() {
  local controller setting file path
  mount -t tmpfs none /sys/fs/cgroup
  cut -d: -f2 /proc/self/cgroup | grep . | while read -r controller; do
    mkdir "/sys/fs/cgroup/${controller#name=}"
    mount -t cgroup -o "$controller" none "/sys/fs/cgroup/${controller#name=}"
  done

  # The kubelet insists on these machine-wide values. Show it private copies.
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    file=$dir/sysctl.${setting//[\/=]/.}
    echo "${setting#*=}" >"$file"
    mount --bind "$file" "/proc/sys/${setting%=*}"
  done

  mount -t tmpfs none /run
  for path in /var/log /var/lib/kubelet /var/lib/cni; do
    mkdir -p "$path" "$dir/fs$path"
    mount --bind "$dir/fs$path" "$path"
  done
  mount --make-rshared /
}

issue_certificates() {
  cat >kubeadm.yaml <<END
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint: {advertiseAddress: $ip}
nodeRegistration: {name: node, criSocket: "unix://$dir/containerd.sock"}
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: $(kubeadm version -o short | grep -oE '^v[0-9.]+')
certificatesDir: $dir/pki
END
  kubeadm init phase certs all --config kubeadm.yaml
  kubeadm init phase kubeconfig super-admin --config kubeadm.yaml --kubeconfig-dir .
  mv super-admin.conf admin.conf
}

configure_containerd() {
  cat >containerd.toml <<END
version = 2
root = "$dir/containerd"
[grpc]
address = "$dir/containerd.sock"
[plugins."io.containerd.internal.v1.opt"]
path = "$dir/opt"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "local.test/pause:sandbox"
restrict_oom_score_adj = true # works without CAP_SYS_RESOURCE
disable_apparmor = true
disable_hugetlb_controller = true
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "/usr/lib/cni"
conf_dir = "$dir/cni"
END
  mkdir -p cni
  cat >cni/pods.conflist <<END
{"cniVersion": "0.4.0", "name": "pods", "plugins": [{
  "type": "bridge", "bridge": "cni0", "isDefaultGateway": true, "hairpinMode": true,
  "ipam": {"type": "host-local", "subnet": "$pods"}}]}
END
}

configure_kubelet() {
  cat >kubelet.yaml <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix://$dir/containerd.sock
authentication: {x509: {clientCAFile: $dir/pki/ca.crt}}
authorization: {mode: AlwaysAllow}
cgroupDriver: cgroupfs
clusterDNS: [$ip]
clusterDomain: cluster.local
resolvConf: ""
failSwapOn: false
oomScoreAdj: 0
maxOpenFiles: $(ulimit -Hn)
featureGates: {KubeletInUserNamespace: true} # tolerate rlimits that cannot be raised
imageGCHighThresholdPercent: 100
evictionHard: {nodefs.available: 0%, imagefs.available: 0%, nodefs.inodesFree: 0%}
END
}

configure_dns() {
  cat >Corefile <<END
cluster.local in-addr.arpa {
  bind $ip
  kubernetes cluster.local in-addr.arpa {
    kubeconfig $dir/admin.conf kubernetes-super-admin@kubernetes
  }
}
END
}

start() { "$@" >"log/$1.log" 2>&1 & }

cd "$dir"
isolate_network
isolate_mounts
issue_certificates
configure_containerd
configure_kubelet
configure_dns

start etcd --data-dir etcd
start containerd --config containerd.toml
# Debian's etcd is too old for the watch cache.
start kube-apiserver --etcd-servers=http://127.0.0.1:2379 --watch-cache=false --advertise-address="$ip" \
  --service-cluster-ip-range=10.96.0.0/12 --authorization-mode=Node,RBAC --allow-privileged \
  --enable-admission-plugins=OwnerReferencesPermissionEnforcement \
  --client-ca-file=pki/ca.crt --tls-cert-file=pki/apiserver.crt --tls-private-key-file=pki/apiserver.key \
  --service-account-issuer=https://kubernetes.default.svc.cluster.local \
  --service-account-key-file=pki/sa.pub --service-account-signing-key-file=pki/sa.key \
  --kubelet-preferred-address-types=InternalIP \
  --kubelet-client-certificate=pki/apiserver-kubelet-client.crt --kubelet-client-key=pki/apiserver-kubelet-client.key \
  --requestheader-client-ca-file=pki/front-proxy-ca.crt --requestheader-allowed-names=front-proxy-client \
  --requestheader-username-headers=X-Remote-User --requestheader-group-headers=X-Remote-Group \
  --requestheader-extra-headers-prefix=X-Remote-Extra- \
  --proxy-client-cert-file=pki/front-proxy-client.crt --proxy-client-key-file=pki/front-proxy-client.key
until kubectl --kubeconfig=admin.conf get --raw /readyz; do sleep 0.5; done
start kube-controller-manager --kubeconfig=admin.conf --leader-elect=false --use-service-account-credentials \
  --root-ca-file=pki/ca.crt --service-account-private-key-file=pki/sa.key --horizontal-pod-autoscaler-sync-period=5s \
  --flex-volume-plugin-dir="$dir/flex"
start kube-scheduler --kubeconfig=admin.conf --leader-elect=false
start kube-proxy --kubeconfig=admin.conf --cluster-cidr=$pods --oom-score-adj=0 \
  --conntrack-max-per-core=0 --conntrack-tcp-timeout-established=0 --conntrack-tcp-timeout-close-wait=0
start kubelet --config=kubelet.yaml --kubeconfig=admin.conf --node-ip="$ip" --volume-plugin-dir="$dir/flex"
start coredns -conf Corefile
wait
