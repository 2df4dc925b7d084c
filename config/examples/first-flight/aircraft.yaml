version: 1
title: A mission that leaves the field
plan: north.plan
expect: {landed_at: home}
