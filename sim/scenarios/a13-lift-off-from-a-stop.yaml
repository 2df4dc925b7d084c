version: 1
title: No command reaches an aircraft that has yet to lift off from a stop
about: PX4 reports neither the ground nor the take-off, and a command on the ground ends its flight there.
mission: [{north: 200, up: 15, land: true}]
checker: true
expect: {landed_at: home}
cases:
  - title: a return waits for the air
    config: {ground_station.timeout: 3s}
    steps:
      - {when: {north_m: over 190, height_m: under 10}, do: ground_station_lost}
      - {when: {height_m: under 0.1}}
      - {when: {height_m: over 3}, expect: {commands: []}}
    expect: {first_action: return/ground_station}
  - title: even after a restart on the ground
    config: {ground_station.timeout: 3s}
    firmware: px4
    steps:
      - {when: {north_m: over 190, height_m: under 10}, do: ground_station_lost}
      - {when: {height_m: under 0.1}}
      - {after: 1s, do: restart_supervisor}
      - {when: {height_m: over 1}, expect: {commands: []}}
  - title: a poor position on the ground does not end the mission
    firmware: px4
    steps:
      - {when: {north_m: over 190, height_m: under 0.1}}
      - {after: 1s, do: {gps_error_m: 7}}
      - {after: 5s, do: {gps_error_m: 0.5}}
    expect: {commands: []}
