version: 1
title: A return comes in time to get home before the battery failsafe lands the aircraft
mission: {north: 9000, up: 30}
vehicle: {battery: {capacity_mah: 2000}, failsafes: {battery: land, battery_at: 0.45}}
no_land: {name: town, box: {south: 40, north: 9500, west: -3000, east: 3000}}
expect: {landed_at: home, first_action: return/energy, logged: {the battery failsafe lands it in: 1}, charge: 0.35 to 0.58}
cases:
  - title: at a share of the pack
  - {title: against a wind, wind: {north: 4}}
  - title: at a voltage
    firmware: ardupilot
    vehicle: {failsafes: {battery_at: 0.02}, params: {ardupilot: {BATT_LOW_VOLT: 14.6}}}
    expect: {charge: over 0.2}
  - title: after a hold that would have waited for longer
    fence: {keep_out: true, in_file: true, box: {south: 600, north: 700, west: -100, east: 100}}
    config: {hold_timeout: 10m}
    expect: {first_action: hold/fence}
