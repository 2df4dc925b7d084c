version: 1
title: A return to a rally point beyond an unknown hill climbs as the mission would
firmware: px4
seed: 55619010
home: {lat: -6.5, lon: 173.78, height_amsl_m: 1319.7}
vehicle:
  speed_mps: 7.78
  high_drag: true
  px4_1_17: true
  battery: {capacity_mah: 690, charge: 1, cells: 14, resistance: 0.6}
  failsafes: {fence: land, battery: return, battery_at: 0.12}
  params:
    px4:
      COM_DL_LOSS_T: 15
      NAV_DLL_ACT: 2
wind: {north: 0.05, east: 0.14}
hills: [{north: 15.12, east: -460.63, height_m: 176, width_m: 400}]
mission: [{north: 15.15, east: -24.26, up: 28}, {north: 30.29, east: -48.53, up: 28}, {north: 45.44, east: -72.79, up: 28}, {north: 60.58, east: -97.06, up: 28}, {north: 75.73, east: -121.32, up: 28}, {north: 66.92, east: -147.75, up: 28}, {north: 58.1, east: -174.17, up: 28}, {north: 49.29, east: -200.6, up: 28}, {north: 40.47, east: -227.02, up: 28}, {north: 31.66, east: -253.45, up: 31.92}, {north: 22.84, east: -279.87, up: 49.69}, {north: 14.03, east: -306.3, up: 78.66}, {north: 16.63, east: -332.74, up: 113.89}, {north: 19.23, east: -359.19, up: 149.29}, {north: 21.83, east: -385.63, up: 178.78}, {north: 24.43, east: -412.08, up: 197.24}, {north: 27.03, east: -438.52, up: 201.86}, {north: 29.63, east: -464.97, up: 201.86}, {north: 32.23, east: -491.41, up: 201.52}, {north: 29.55, east: -520.53, up: 190.88}, {north: 26.86, east: -549.64, up: 165.9}, {north: 24.17, east: -578.76, up: 130.07}, {north: 21.49, east: -607.87, up: 90.82}, {north: 22.29, east: -636.36, up: 56.39}, {north: 23.08, east: -664.85, up: 34.24}, {north: 23.88, east: -693.34, up: 28}, {north: 24.67, east: -721.83, up: 28}, {north: 25.47, east: -750.32, up: 28}, {north: 26.26, east: -778.8, up: 28}, {north: 27.06, east: -807.29, up: 28}, {north: 27.85, east: -835.78, up: 28}, {north: 28.65, east: -864.27, up: 28}, {north: 29.44, east: -892.76, up: 28}, {north: 30.24, east: -921.25, up: 28}, {north: 52.89, east: -904.12, up: 28}, {north: 75.54, east: -886.98, up: 28}, {north: 98.19, east: -869.85, up: 28}, {north: 120.85, east: -852.72, up: 28}, {north: 143.5, east: -835.59, up: 28}, {north: 166.15, east: -818.45, up: 28}, {north: 188.8, east: -801.32, up: 28}, {north: 206.36, east: -803.6, up: 28}, {north: 223.91, east: -805.87, up: 28}]
lands_at: {north: 251.02, east: -945.91}
fence:
  - polygon: [{north: -132.48, east: 94.05}, {north: 94.05, east: 132.48}, {north: 311.32, east: -1148.3}, {north: 84.8, east: -1186.73}]
    in_file: true
  - keep_out: true
    polygon: [{north: 152.7, east: -912.58}, {north: 205.49, east: -909.65}, {north: 201.01, east: -829.09}, {north: 148.23, east: -832.02}]
rally: [{north: 9.39, east: -549.64, up: 132.87}]
checker: true
expect: {first_action: return/energy, lowest_agl_m: over 18}
