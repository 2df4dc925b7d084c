#!/bin/bash
# Boots a Debian root under its own systemd, and runs checks.sh in it. The root is made if it is missing, and is
# never written to. The container has only a loopback network, none of the host's devices, and control groups of its own.
# It uses unshare because systemd-nspawn withholds the CPU and device controllers on a host with cgroup v1.
set -euo pipefail

if [ $# != 3 ] || [ "$(id -u)" != 0 ]; then
	echo "usage, as root: $0 ROOT NEW.deb OLD.deb" >&2
	exit 2
fi
root=$(realpath -m "$1") new=$(realpath "$2") old=$(realpath "$3") here=$(dirname "$(realpath "$0")")

if [ ! -d "$root" ]; then
	rm -rf "$root.partial"
	debootstrap --variant=minbase --include=systemd,systemd-sysv,dbus,procps,socat "${SUITE:-bookworm}" "$root.partial"
	mv "$root.partial" "$root"
fi

scratch=$(mktemp -d)
if [ -f /sys/fs/cgroup/cgroup.controllers ]; then
	groups=("/sys/fs/cgroup/flightwarden-test.$$")
else
	groups=(/sys/fs/cgroup/{cpu,devices,systemd}/"flightwarden-test.$$")
	[ ! -d /sys/fs/cgroup/unified ] || groups+=("/sys/fs/cgroup/unified/flightwarden-test.$$")
fi

# boot runs as the first process of the new namespaces, and becomes systemd.
boot() {
	mount -t tmpfs tmpfs "$scratch"
	mkdir "$scratch"/{upper,work,root}
	mount -t overlay -o "lowerdir=$root,upperdir=$scratch/upper,workdir=$scratch/work" overlay "$scratch/root"
	cd "$scratch/root"
	install -D "$here/checks.sh" test/checks.sh
	cp "$new" test/new.deb
	cp "$old" test/old.deb

	# With these read-only, systemd leaves the kernel's settings alone.
	mount -t proc proc proc
	mount --bind -o ro proc/sys proc/sys
	mount -t sysfs -o ro sysfs sys

	mount -t tmpfs -o mode=755 tmpfs dev
	for device in null zero full random urandom tty; do cp -a "/dev/$device" dev; done
	mkdir dev/pts
	mount -t devpts -o newinstance,ptmxmode=666,mode=620,gid=5 devpts dev/pts
	ln -s pts/ptmx dev/ptmx

	if [ ${#groups[@]} = 1 ]; then
		mount --bind "${groups[0]}" sys/fs/cgroup
	else
		mount -t tmpfs -o mode=755 tmpfs sys/fs/cgroup
		for group in "${groups[@]}"; do
			hierarchy=$(dirname "${group#/}")
			mkdir "$hierarchy"
			mount --bind "$group" "$hierarchy"
		done
		mount -o remount,ro sys/fs/cgroup
	fi

	mkdir host
	pivot_root . host
	umount --lazy /host
	exec env -i container=flightwarden-test setpriv --bounding-set -sys_module,-sys_time,-sys_rawio,-syslog \
		/lib/systemd/systemd --unit=basic.target
}

stop() {
	[ -z "${container:-}" ] || { kill -KILL "$container" && wait "$container"; } 2>/dev/null || true
	# The groups cannot be removed until the kernel has ended everything in them.
	for _ in $(seq 50); do
		[ -n "$(find "${groups[@]}" -name cgroup.procs -exec cat {} +)" ] || break
		sleep 0.2
	done
	find "${groups[@]}" -depth -type d -delete
	rmdir "$scratch"
}
trap stop EXIT

mkdir "${groups[@]}"
(
	for group in "${groups[@]}"; do echo "$BASHPID" >"$group/cgroup.procs"; done
	exec unshare --mount --net --pid --uts --ipc --cgroup --kill-child \
		bash -euc "$(declare -p root new old here scratch groups; declare -f boot); boot"
) </dev/null &
container=$!

inside() { nsenter --target "$init" --all env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin "$@"; }
for _ in $(seq 60); do
	sleep 0.5
	init=$(pgrep --parent "$container" --exact systemd) || continue
	if inside systemctl --quiet is-active basic.target 2>/dev/null; then
		inside /test/checks.sh
		exit
	fi
done
echo "systemd did not boot" >&2
exit 1
