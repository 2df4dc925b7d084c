version: 1
title: A mission that is short of energy is not diverted to a site that would take more
firmware: px4
mission: [{north: 1000, up: 40}, {north: 2000, up: 40}, {north: 2500, up: 40}]
lands_at: {north: 2500}
rally: {north: 1150, east: 350}
vehicle: {battery: {capacity_mah: 4000, cells: 4, resistance: 0.5}, params: {px4: {RTL_RETURN_ALT: 150}}}
steps: {when: {north_m: over 1150}, within: 10m, do: {drain_to: 0.24}}
expect: {landed_at: {north: 2500}, first_action: return/energy, heard: {PAN-PAN: none}}
