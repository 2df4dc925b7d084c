version: 1
title: Half way between two bases that are both in doubt, it keeps to one
mission: [{north: 1000, up: 40}, {north: 2000, up: 40}, {north: 3000, up: 40}, {north: 4000, up: 40}]
lands_at: {north: 4000}
vehicle: {battery: {capacity_mah: 9000}}
steps: [{when: {north_m: over 1940}, do: {drain_to: 0.16}}]
expect: {first_action: return/energy, logged: {PAN-PAN: 0}}
