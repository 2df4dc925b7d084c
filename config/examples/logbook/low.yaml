fence:
  ceiling_m: 25
