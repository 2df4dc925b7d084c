version: 1
title: An aircraft above a lowered ceiling is brought down, over ground that is known to be level
home: {height_amsl_m: 488}
mission: {north: 3000, up: 60}
config: {terrain.flat: true}
steps:
  - {when: {from_home_m: over 100}, do: {reconfigure: {fence.ceiling_m: 40}}}
  - {when: {height_m: under 37}, within: 40s}
expect:
  landed_at: home
