version: 1
title: A return that is set to hover is landed, but only when it has no margin left
mission: {north: 800, up: 15}
vehicle: {battery: {capacity_mah: 2000, resistance: 0.4}, params: {ardupilot: {RTL_ALT_FINAL: 800}, px4: {RTL_LAND_DELAY: -1}}}
steps:
  - {when: {from_home_m: over 150}, do: ground_station_lost}
  - {when: {action: return/ground_station}, within: 20s}
  - {when: {from_home_m: under 2}, within: 60s}
  - {after: 70s, throughout: {sent: {any: none}}}
expect:
  landed_at: home
  commands: [NAV_RETURN_TO_LAUNCH, NAV_LAND]
  heard: {MAYDAY: none}
cases:
  - title: ours
  - title: the operator's
    steps:
      - {when: {from_home_m: over 150}, do: select_return}
      - {when: {from_home_m: under 2}, within: 60s}
      - {after: 70s, throughout: {sent: {any: none}}}
    expect: {commands: [NAV_LAND]}
  - title: the operator's SmartRTL
    firmware: ardupilot
    vehicle: {firmware_version: 4.6.3}
    steps:
      - {when: {from_home_m: over 150}, do: {select_mode: SMART_RTL}}
      - {when: {from_home_m: under 2}, within: 60s}
      - {after: 70s, throughout: {sent: {any: none}}}
    expect: {commands: [NAV_LAND]}
  - title: from 4.7 SmartRTL lands by itself
    firmware: ardupilot
    vehicle: {copter_4_7: true}
    steps:
      - {when: {from_home_m: over 150}, do: {select_mode: SMART_RTL}}
      - {when: {state: landed}, within: 90s}
    expect: {commands: []}
