version: 1
title: The operator's return to a rally point is left to wait there while the destination is in reach
about: Home is too far by then, but it is not the only base.
firmware: px4
vehicle: {speed_mps: 10, battery: {capacity_mah: 1700}, params: {px4: {RTL_LAND_DELAY: 30}}}
mission: {north: 1500, up: 30}
lands_at: {north: 1500}
rally: {north: 1400, east: 40}
steps: {when: {north_m: over 1100}, do: select_return}
expect: {actions: [], commands: [], landed_at: {north: 1400, east: 40}}
