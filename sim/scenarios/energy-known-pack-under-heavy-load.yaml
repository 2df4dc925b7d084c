version: 1
title: A half-full pack that sags as an earlier one did is not taken to be at its knee
firmware: px4
vehicle: {speed_mps: 7.17, payload_kg: 0.79, high_drag: true, wind_estimate: true, battery: {capacity_mah: 1018, charge: 1, cells: 12, resistance: 0.46, earlier_flights: [{lands_with: 0.23, holds: 0.98, resistance: 0.93, load: 0.97, left_on: 51.87s}, {lands_with: 0.3, holds: 0.97, resistance: 1.01, load: 1.06, left_on: 25s}]}}
wind: {north: -5.71, east: 0.92}
mission: [{north: -79, east: -168, up: 36}, {north: -158, east: -153, up: 36}, {north: -12, east: -38, up: 36}, {north: 61, east: 143, up: 32}, {north: 127, east: -91, up: 32}]
config: {terrain.flat: true}
expect: {actions: [], landed_at: home, charge: 0.2 to 0.4}
