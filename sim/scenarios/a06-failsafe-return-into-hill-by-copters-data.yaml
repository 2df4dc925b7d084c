version: 1
title: A lost-link return is replaced when Copter's own terrain data shows that it would hit a ridge
firmware: ardupilot
vehicle: {terrain_data: true, battery: {capacity_mah: 9000}}
hills: {north: 250, height_m: 60, width_m: 240, length_m: 3000, bearing_deg: 90}
mission: [{north: 100, up: 30}, {north: 200, up: 85}, {north: 300, up: 85}, {north: 420, up: 30}, {north: 3000, up: 30}]
checker: true
steps: {when: {north_m: over 520}, do: rc_lost}
expect: {first_action: return/failsafe_detour, landed_at: home, lowest_agl_m: over 10}
