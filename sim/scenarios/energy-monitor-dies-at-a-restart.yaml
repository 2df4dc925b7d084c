version: 1
title: A monitor that dies around a restart leaves the stored estimate to count down from
mission: {north: 9000, up: 30}
vehicle: {battery: {capacity_mah: 2000}}
expect: {first_action: return/energy, landed_at: home, heard: {Battery monitor lost: some}}
cases:
  - title: it freezes during the outage
    firmware: ardupilot
    steps:
      - {after: 80s, do: kill_supervisor}
      - {after: 2s, do: {monitor_dies: frozen}}
      - {after: 3s, do: restart_supervisor}
  - title: a voltmeter falls silent just afterwards
    firmware: px4
    vehicle: {battery: {capacity_mah: 4000, sensors: voltage}}
    steps:
      - {after: 80s, do: kill_supervisor}
      - {after: 5s, do: restart_supervisor}
      - {after: 3s, do: {monitor_dies: silent}}
