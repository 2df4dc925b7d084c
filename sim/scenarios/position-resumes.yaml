version: 1
title: A hold for position is resumed only so often
home: {height_amsl_m: 488}
mission: {north: 3000, up: 30}
config: {position.max_resumes: 2}
steps:
  - {when: {from_home_m: over 100}}
  - {do: gps_lost}
  - {after: 3s, do: gps_back}
  - {after: 20s, expect: {speed_mps: 9 to 11}}
  - {do: gps_lost}
  - {after: 3s, do: gps_back}
  - {after: 20s, expect: {speed_mps: 9 to 11}}
  - {do: gps_lost}
  - {after: 3s, do: gps_back}
  - {after: 20s, expect: {speed_mps: under 1}}
expect:
  landed_at: home
