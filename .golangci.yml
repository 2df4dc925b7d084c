version: "2"
run:
  tests: true
  allow-parallel-runners: true
linters:
  default: standard
  enable: [copyloopvar, durationcheck, errorlint, gocritic, intrange, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      locale: ""
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
