version: 1
title: The return is not decided during the take-off from a stop, by the power of a load that has been dropped
firmware: px4
vehicle: {speed_mps: 8, payload_kg: 0.8, battery: {capacity_mah: 1850, resistance: 0.3}, params: {px4: {MPC_LAND_SPEED: 0.4}}}
mission: [{north: 400, up: 30, land: true, drop_kg: 0.8}, {north: 200, up: 30}]
expect: {actions: [], charge: under 0.5, landed_at: home}
