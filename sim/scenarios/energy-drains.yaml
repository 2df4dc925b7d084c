version: 1
title: A draining battery brings the aircraft home
home: {height_amsl_m: 0}
mission: {north: 20000, up: 30}
expect:
  landed_at: home
  first_action: return/energy
cases:
  - {title: with a current sensor}
  - {title: by voltage alone, vehicle: {battery: {sensors: voltage}}}
