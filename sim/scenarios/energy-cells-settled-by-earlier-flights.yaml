version: 1
title: Earlier flights tell a full high-voltage pack from a used one with two more cells
firmware: ardupilot
mission: {north: 900, up: 30}
cases:
  - title: a full 12S like the last one finishes its mission
    vehicle: {battery: {chemistry: lihv, cells: 12, capacity_mah: 1000, earlier_flights: [{lands_with: 0.3}]}}
    expect: {commands: [], heard: {set battery.cells: none}, landed_at: home}
  - title: a short earlier flight shows nothing
    vehicle: {battery: {chemistry: lihv, cells: 12, capacity_mah: 1000, earlier_flights: [{lands_with: 0.8}]}}
    expect: {first_action: return/energy, heard: {set battery.cells: 1}, landed_at: home}
  - title: a used 14S, on an aircraft that has flown full ones
    vehicle: {battery: {cells: 14, capacity_mah: 1000, charge: 0.28, assumed_full: true, earlier_flights: [{lands_with: 0.3}]}}
    expect: {first_action: return/energy, heard: {set battery.cells: 1}, landed_at: home}
