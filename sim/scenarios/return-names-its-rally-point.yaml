version: 1
title: A return that ends at a rally point says so
mission: {north: 1500, up: 30}
rally: {north: 500, east: 100}
config: {weather.max_wind_mps: 5}
steps: {when: {north_m: over 450}, within: 2m, do: {wind: {north: 8}}}
expect: {landed_at: {north: 500, east: 100}, heard: {going to rally 1: 1, returning: none}}
