version: 1
title: A draining battery brings the aircraft home
home: {height_amsl_m: 0}
mission: {north: 20000, up: 30}
expect:
  landed_at: home
  first_action: return/energy
  charge: 0.2 to 0.4
cases:
  - title: with a current sensor
    expect: {logged: {'RETURN for energy.* Wh\).*; the factor of 1.3 and the reserve of \d+ s make that \d+ s': 1}}
  - title: by voltage alone
    vehicle: {battery: {sensors: voltage}}
    expect: {logged: {'RETURN for energy.* of flight\)': 1}} # no watt-hours without a current
