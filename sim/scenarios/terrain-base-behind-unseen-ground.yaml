version: 1
title: With the mission's legs to its landing cut by the fence, energy is kept for home and not for a short cut
firmware: ardupilot
home: {height_amsl_m: 12.79}
vehicle: {speed_mps: 14.82, payload_kg: 0.65, copter_4_7: true, battery: {capacity_mah: 572, charge: 0.94, cells: 12, resistance: 0.34, earlier_flights: [{lands_with: 0.46, holds: 1, resistance: 1.07, load: 0.88, left_on: 1m29.85s}, {lands_with: 0.52, holds: 0.99, resistance: 1.05, load: 0.9, left_on: 1m24.24s}]}, failsafes: {battery: return, battery_at: 0.15}, params: {ardupilot: {ANGLE_MAX: 4552, FENCE_ALT_MAX: 1000, FS_OPTIONS: 8, PSC_JERK_XY: 10, RALLY_INCL_HOME: 0, RTL_SPEED: 783}}}
wind: {north: -6.35, east: -2.95}
hills: [{north: 129.6, east: -93.38, height_m: 90.57, width_m: 258.78, length_m: 324.09, bearing_deg: 56.09}, {north: 254.83, east: 28.85, height_m: -69.24, width_m: 461.63, length_m: 471.57, bearing_deg: 98.23}]
mission: [{north: 2, east: 28, up: 38}, {north: 4, east: 56, up: 38}, {north: 7, east: 83, up: 38}, {north: 31, east: 68, up: 38}, {north: 54, east: 53, up: 38}, {north: 78, east: 37, up: 42}, {north: 102, east: 22, up: 63}, {north: 126, east: 7, up: 80}, {north: 150, east: -9, up: 83}, {north: 174, east: -24, up: 83}, {north: 198, east: -39, up: 82}, {north: 222, east: -55, up: 64}, {north: 231, east: -83, up: 30}, {north: 241, east: -111, up: 5}, {north: 251, east: -139, up: 5}, {north: 260, east: -167, up: 5}, {north: 270, east: -195, up: 5}, {north: 244, east: -207, up: 5}, {north: 219, east: -219, up: 5}, {north: 193, east: -232, up: 11}, {north: 167, east: -244, up: 31}, {north: 142, east: -257, up: 52}, {north: 116, east: -269, up: 71}, {north: 90, east: -282, up: 76}, {north: 65, east: -294, up: 82}]
lands_at: {north: -10.29, east: -289.59}
fence: [{centre: {north: 37.91, east: -104.85}, radius_m: 205.53}]
config: {fence.ceiling_m: 98.47}
expect: {first_action: return/energy, landed_at: home}
