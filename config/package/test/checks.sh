#!/bin/bash
# Takes the package through its life, as an operator would. container.sh runs this inside a booted container.
set -Eeuo pipefail
[ -f /test/new.deb ] || { echo "run make service-test" >&2; exit 2; }

config=/etc/flightwarden/flightwarden.yaml
state=/var/lib/flightwarden
trap 'echo "FAIL at line $LINENO: $BASH_COMMAND"; journalctl --no-pager -n 40; exit 1' ERR

not() { ! "$@"; }
property() { systemctl show --value -p "$1" "${2:-flightwarden}"; }
status_has() { [[ $(property StatusText) == *$1* ]]; }
logged() { journalctl -o cat "_PID=$(property MainPID)" | grep "$1" >/dev/null; }
aircraft_said() { journalctl -o cat "_PID=$(property MainPID aircraft)" | grep "$1" >/dev/null; }
runs_installed_binary() { [ "/proc/$(property MainPID)/exe" -ef /usr/bin/flightwarden ]; }
configure() { sed -i "s|^$1:.*|$1: $2|" $config; }

within() {
	local deadline=$((SECONDS + $1))
	until "${@:2}"; do
		((SECONDS < deadline)) || { echo "not within $1 s: ${*:2}"; return 1; }
		sleep 0.2
	done
}

# The aircraft has its own copy of the binary, so that it outlives the package. It flies at the fence of its scenario.
start_aircraft() { systemd-run --quiet --unit aircraft /test/new/usr/bin/flightwarden sim serve --link "$1"; }

installs_without_starting() {
	dpkg -i /test/new.deb >/dev/null
	not systemctl --quiet is-active flightwarden
	not systemctl --quiet is-enabled flightwarden
}

starts_ready_and_confined() {
	systemctl --quiet enable --now flightwarden
	status_has "observe: waiting for an autopilot"
	local process=/proc/$(property MainPID)
	[ "$(stat -c %U:%G:%a $state)" = flightwarden:flightwarden:750 ]
	[ "$(stat -c %U "$process")" = flightwarden ]
	grep -q '^Seccomp:.2' "$process/status"
	grep -q '^CapBnd:.0*$' "$process/status"
	grep -qz "^STATE_DIRECTORY=$state$" "$process/environ"
	not nsenter --target "$(property MainPID)" --mount touch $config 2>/dev/null
}

reloads_a_good_config_and_refuses_a_bad_one() {
	local pid=$(property MainPID)
	configure authority nonsense
	systemctl reload flightwarden
	within 10 logged "reload refused"
	configure authority command
	systemctl reload flightwarden
	within 10 status_has "command:"
	[ "$(property MainPID)" = "$pid" ]
}

# The daemon is nearly idle, so a busy loop under a copy of its unit stands in for it. The rivals are as nice as it
# is, and have a weight, which turns the CPU controller on as a container engine does.
wins_the_cpu_from_services_and_logins() {
	[ "$(ps -L -o nice= -p "$(property MainPID)" | sort -u | xargs)" = -10 ]
	local core=$(awk '/^Cpus_allowed_list/ {print $2 + 0}' /proc/self/status)
	local busy="/usr/bin/sha256sum /dev/zero"
	sed -E "/^(Type|WatchdogSec)=/d; s|^ExecStart=.*|ExecStart=$busy\nCPUAffinity=$core|" \
		/usr/lib/systemd/system/flightwarden.service >/run/systemd/system/stand-in.service
	systemctl daemon-reload
	systemctl start stand-in
	for slice in system user; do
		systemd-run --quiet --unit "rival-$slice" --slice $slice.slice --nice -10 -p CPUWeight=100 taskset -c "$core" $busy
	done
	sleep 1
	local before=($(cpu_ticks stand-in rival-system rival-user))
	sleep 4
	local after=($(cpu_ticks stand-in rival-system rival-user))
	systemctl stop stand-in rival-system rival-user
	local ours=$((after[0] - before[0])) theirs=$((after[1] - before[1] + after[2] - before[2]))
	echo "     $((100 * ours / (ours + theirs)))% of a contested core"
	((ours > 3 * theirs))
}

cpu_ticks() { for unit; do awk '{print $14 + $15}' "/proc/$(property MainPID "$unit")/stat"; done; }

# A pty stands in for the port, so it is allowed as the manual says to allow any other kind.
opens_a_serial_port_through_its_group() {
	systemd-run --quiet --unit cable socat pty,rawer,link=/dev/companion,group=dialout,mode=660 pty,rawer,link=/dev/autopilot
	within 10 test -e /dev/autopilot
	mkdir /run/systemd/system/flightwarden.service.d
	printf '[Service]\nDeviceAllow=char-pts rw\n' >/run/systemd/system/flightwarden.service.d/port.conf
	systemctl daemon-reload
	configure link serial:///dev/companion:921600
	systemctl restart flightwarden
	start_aircraft serial:///dev/autopilot:921600
	within 30 status_has " armed in"
	flightwarden status --config $config >/dev/null
}

is_restarted_by_the_watchdog_and_still_holds_the_fence() {
	within 30 aircraft_said "flying in"
	sleep 3
	[ "$(property NRestarts)" = 0 ]
	kill -STOP "$(property MainPID)"
	within 8 eval '[ "$(property NRestarts)" = 1 ]'
	journalctl -u flightwarden | grep -i "watchdog timeout" >/dev/null
	within 10 logged "carrying on with the flight after a restart"
	within 60 status_has "hold for fence"
	within 10 aircraft_said "flying in [Hh]old"
}

defers_a_reload_in_flight() {
	configure authority observe
	systemctl reload flightwarden
	within 10 status_has "new config waiting"
	status_has "command:"
}

is_removed_and_purged_but_for_its_records() {
	local pid=$(property MainPID)
	dpkg --remove flightwarden >/dev/null 2>&1
	[ ! -e "/proc/$pid" ]
	[ "$(property LoadState)" = not-found ]
	[ -z "$(find /etc/systemd -name 'flightwarden*')" ]
	[ "$(systemctl list-units --no-legend 'flightwarden*')" = "" ]
	[ -f $config ]
	dpkg --purge flightwarden >/dev/null
	[ ! -e $config ]
	[ -n "$(find $state -name flight.tlog -size +0)" ]
}

upgrades_in_flight_and_keeps_config_and_records() {
	systemctl stop aircraft cable
	rm -r $state /run/systemd/system/flightwarden.service.d
	dpkg -i /test/old.deb >/dev/null
	# The old unit's filter keeps it from starting on a systemd that lacks this group.
	if (($(systemctl --version | awk 'NR == 1 {print $2}') < 239)); then
		sed -i /@system-service/d /usr/lib/systemd/system/flightwarden.service
		systemctl daemon-reload
	fi
	configure authority command
	cp $config /test/edited.yaml
	systemctl --quiet enable --now flightwarden
	start_aircraft udpout://127.0.0.1:14540
	within 30 aircraft_said "flying in"
	local pid=$(property MainPID) record=$(dirname "$(find $state -name flight.tlog | sort | tail -n 1)")

	# With no terminal, a question about the config would fail the upgrade.
	dpkg -i /test/new.deb </dev/null >/test/upgrade.log
	grep -q "NOT restarted" /test/upgrade.log
	cmp $config /test/edited.yaml
	sleep 4
	[ "$(property MainPID)" = "$pid" ]
	not runs_installed_binary
	systemctl --quiet is-enabled flightwarden

	# A crash after the upgrade starts the new version on the old one's flight.
	kill -KILL "$pid"
	within 10 runs_installed_binary
	within 10 logged "carrying on with the flight after a restart"
	within 60 status_has "hold for fence"
	within 10 aircraft_said "flying in [Hh]old"
	flightwarden report "$record" -o /test/report.html >/dev/null
	[ -s /test/report.html ]
}

stops_cleanly() {
	systemctl stop flightwarden
	[ "$(property Result):$(property ExecMainStatus)" = success:0 ]
}

systemctl --version | sed -n 1p
dpkg-deb --extract /test/new.deb /test/new
for check in \
	installs_without_starting \
	starts_ready_and_confined \
	reloads_a_good_config_and_refuses_a_bad_one \
	wins_the_cpu_from_services_and_logins \
	opens_a_serial_port_through_its_group \
	is_restarted_by_the_watchdog_and_still_holds_the_fence \
	defers_a_reload_in_flight \
	is_removed_and_purged_but_for_its_records \
	upgrades_in_flight_and_keeps_config_and_records \
	stops_cleanly; do
	$check
	echo "ok   ${check//_/ }"
done
