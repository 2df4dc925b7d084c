version: 1
title: A diversion goes to a rally point and reports its progress
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
rally: {north: 2000, east: 400}
steps:
  - {when: {from_home_m: over 2000}, do: [pack_resistance: 7.5, drain_to: 0.45]}
  - {when: {action: divert/battery_fault}, within: 10s}
  - after: 1s
    expect:
      heard:
        "PAN-PAN battery failing: diverting": 1
        '^PAN-PAN at 47\.\d{5},8\.\d{5} battery \d+%$': 1
        '^PAN-PAN \d+ s to land at rally 1$': 1
expect:
  landed_at: {north: 2000, east: 400}
  heard: {PAN-PAN over: 1}
