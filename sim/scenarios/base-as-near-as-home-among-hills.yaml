version: 1
title: With little energy among hills, home is preferred to an equally near base whose ground is unknown
firmware: ardupilot
home: {height_amsl_m: -13.61}
vehicle: {speed_mps: 9.1, wind_estimate: true, battery: {capacity_mah: 2236, charge: 1, cells: 4, resistance: 0.43, earlier_flights: [{lands_with: 0.53, holds: 1.02, resistance: 1.02, load: 1.08, left_on: 31.63s}, {lands_with: 0.38, holds: 1.03, resistance: 1.07, load: 0.89, left_on: 1m58.47s}]}, failsafes: {fence: land, ground_station: return}, params: {ardupilot: {ANGLE_MAX: 3440, FENCE_ALT_MAX: 85.53, FENCE_ENABLE: 1, FENCE_TYPE: 5, OA_TYPE: 2, PSC_JERK_XY: 12, RTL_ALT: 4704}}}
hills: [{north: 44.72, east: -19.64, height_m: 54.4, width_m: 170}, {north: 180.71, east: -144.94, height_m: -47.53, width_m: 396.12, length_m: 518, bearing_deg: 72.72}]
mission: [{north: 27, east: -12, up: 66}, {north: 55, east: -24, up: 66}, {north: 82, east: -36, up: 61}, {north: 109, east: -48, up: 29}]
lands_at: {north: 200.79, east: 2.44}
steps: [{at: 44s, do: [{drain_to: 0.22}]}]
expect: {landed_at: home}
