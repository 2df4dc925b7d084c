version: 1
title: A forced landing goes to a site after all if the gale drops on the way to open ground
vehicle: {high_drag: true}
config: {terrain.flat: true}
mission: {north: 3000, up: 30}
no_land: {name: town, polygon: [{north: 60, east: -900}, {north: 700, east: -900}, {north: 700, east: 900}, {north: 60, east: 900}]}
steps:
  - {when: {north_m: over 120}, do: {wind: {north: 14}}}
  - {when: {action: land/no_site}, within: 2m}
  - {after: 16s, do: {wind: {north: 0}}}
checker: true
expect: {landed_at: home, heard: {'MAYDAY no site: landing 47.39774,8.54559': some}}
