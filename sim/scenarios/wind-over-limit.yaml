version: 1
title: Wind over the limit brings the aircraft home
home: {height_amsl_m: -20}
vehicle: {wind_estimate: true}
mission: {north: 3000, up: 30}
config: {weather.max_wind_mps: 6}
steps:
  - {when: {from_home_m: over 200}, do: {wind: {east: 8}}}
  - {name: windy, when: {action: return/wind}, within: 1m, expect: {since: windy, sent: {any: some}}}
expect:
  landed_at: home
