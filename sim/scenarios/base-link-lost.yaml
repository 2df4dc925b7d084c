version: 1
title: A lost link ends a one-way flight at the cheaper base
mission: [{north: 1000, up: 60}, {north: 2000, up: 60}, {north: 3000, up: 60}, {north: 4000, up: 60}, {north: 5000, up: 60}, {north: 6000, up: 60}]
lands_at: {north: 6000}
vehicle: {battery: {capacity_mah: 12000}}
cases:
  - title: near its end, the mission is left to finish
    steps:
      - {when: {north_m: over 5500}, do: ground_station_lost}
      - {after: 12s, do: ground_station_back}
    expect: {first_action: return/ground_station, commands: [], logged: {going to destination: 1, PAN-PAN: 0}, landed_at: {north: 6000}}
  - title: the mission's landing is the end of the return, and needs nothing of the pilot
    steps: [{when: {north_m: over 5500}, do: ground_station_lost}]
    expect: {logged: {going to destination: 1, return now: 0, would: 0}, landed_at: {north: 6000}}
  - title: early on, it goes home
    steps: [{when: {north_m: over 1500}, do: ground_station_lost}]
    expect: {first_action: return/ground_station, landed_at: home}
  - title: half way, it keeps to the base that it chose
    wind: {east: 4}
    steps: [{when: {north_m: over 2880}, do: ground_station_lost}]
    expect: {logged: {"silent: (returning|going to)": 1}}
  - title: a long survey is cut short, by our own legs
    mission: [{north: 2000, up: 40}, {north: 2000, east: 1500, up: 40}, {north: 2100, east: 1500, up: 70}, {north: 2300, up: 40}]
    lands_at: {north: 2300}
    steps: [{when: {east_m: over 50}, do: ground_station_lost}]
    expect: {first_action: return/ground_station, sent: {DO_REPOSITION: some}, logged: {PAN-PAN: 0}, highest_m: over 67, landed_at: {north: 2300}}
  - title: after a restart on those legs, it still goes there
    mission: [{north: 2000, up: 40}, {north: 2000, east: 1500, up: 40}, {north: 2600, up: 40}]
    lands_at: {north: 2600}
    steps:
      - {when: {east_m: over 50}, do: ground_station_lost}
      - {when: {north_m: over 2200}, do: restart_supervisor}
    expect: {landed_at: {north: 2600}}
  - title: a failsafe's return that cannot be finished is sent on to the destination
    vehicle: {battery: {capacity_mah: 4300}, failsafes: {ground_station: return}}
    steps: [{when: {north_m: over 5500}, do: ground_station_lost}]
    expect: {logged: {PAN-PAN: 0, MAYDAY: 0}, landed_at: {north: 6000}}
  - title: a failsafe's return that can be finished is left alone
    vehicle: {battery: {capacity_mah: 16000}, failsafes: {ground_station: return}}
    steps: [{when: {north_m: over 4000}, do: ground_station_lost}]
    expect: {commands: [], landed_at: home}
