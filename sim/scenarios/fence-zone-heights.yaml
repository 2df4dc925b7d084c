version: 1
title: A zone applies only at its heights and dates
home: {height_amsl_m: 488}
mission: {north: 3000, up: 30}
steps:
  - {after: 1m}
ends_in_flight: true
cases:
  - title: in force
    fence: {keep_out: true, in_file: true, centre: {north: 300}, radius_m: 60, ceiling_m: 120}
    expect: {north_m: under 240, action: hold/fence}
  - title: expired
    fence: {keep_out: true, in_file: true, centre: {north: 300}, radius_m: 60, ceiling_m: 120, expired: true}
    expect: {north_m: over 240, actions: []}
  - title: overhead
    fence: {keep_out: true, in_file: true, centre: {north: 300}, radius_m: 60, floor_m: 50, ceiling_m: 120}
    expect: {north_m: over 240, actions: []}
  - title: just overhead
    fence: {keep_out: true, in_file: true, centre: {north: 300}, radius_m: 60, floor_m: 32, ceiling_m: 120}
    expect: {north_m: under 240, action: hold/fence}
  - title: below
    fence: {keep_out: true, in_file: true, centre: {north: 300}, radius_m: 60, ceiling_m: 20}
    expect: {north_m: over 240, actions: []}
