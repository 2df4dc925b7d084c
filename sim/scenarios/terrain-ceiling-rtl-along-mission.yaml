version: 1
title: PX4's return along the mission is not used where it would lag a descent through the ceiling above ground
firmware: px4
vehicle: {speed_mps: 5.7, params: {px4: {RTL_TYPE: 2, MPC_ACC_HOR: 8, MPC_JERK_AUTO: 5}}}
hills: {north: 200, height_m: 150, width_m: 400}
hills_known: true
mission: [{up: 30}, {north: 60, up: 90}, {north: 140, up: 165}, {north: 200, up: 180}, {north: 229, up: 196}, {north: 257, up: 186}, {north: 286, up: 163}, {north: 314, up: 132}, {north: 343, up: 99}, {north: 371, up: 70}, {north: 400, up: 50}]
lands_at: {north: 450}
config: {fence.ceiling_agl_m: 82, hold_timeout: 10s}
expect: {first_action: hold/ceiling, highest_agl_m: under 77.5}
