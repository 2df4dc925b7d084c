version: "2"
run:
  tests: true
  allow-parallel-runners: true
linters:
  default: standard
  enable: [copyloopvar, depguard, durationcheck, errorlint, forbidigo, gocritic, intrange, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/internal/cause/*.go", "**/internal/notice/*.go", "**/internal/airspace/*.go", "**/internal/airframe/*.go", "**/internal/params/*.go", "!$test"]
          deny: [{pkg: github.com/flightwarden/flightwarden/supervisor, desc: "docs/architecture.md gives the layers"}]
        wording-and-proof:
          list-mode: lax
          files: ["**/internal/alert/*.go", "**/internal/proof/*.go", "!$test"]
          deny: [{pkg: github.com/flightwarden/flightwarden/supervisor, desc: "docs/architecture.md gives the layers"}]
          allow:
            - github.com/flightwarden/flightwarden/supervisor/internal/cause
            - github.com/flightwarden/flightwarden/supervisor/internal/notice
        planner:
          list-mode: lax
          files: ["**/internal/planner/*.go", "!$test"]
          deny: [{pkg: github.com/flightwarden/flightwarden/supervisor, desc: "docs/architecture.md gives the layers"}]
          allow:
            - github.com/flightwarden/flightwarden/supervisor/internal/airspace
            - github.com/flightwarden/flightwarden/supervisor/internal/airframe
        assess:
          list-mode: lax
          files: ["**/internal/assess/*.go", "!$test"]
          deny: [{pkg: github.com/flightwarden/flightwarden/supervisor, desc: "docs/architecture.md gives the layers"}]
          allow:
            - github.com/flightwarden/flightwarden/supervisor/internal/cause
            - github.com/flightwarden/flightwarden/supervisor/internal/notice
            - github.com/flightwarden/flightwarden/supervisor/internal/airspace
            - github.com/flightwarden/flightwarden/supervisor/internal/airframe
            - github.com/flightwarden/flightwarden/supervisor/internal/planner
        authority:
          list-mode: lax
          files: ["**/internal/authority/*.go", "!$test"]
          deny: [{pkg: github.com/flightwarden/flightwarden/supervisor, desc: "docs/architecture.md gives the layers"}]
          allow:
            - github.com/flightwarden/flightwarden/supervisor/internal/cause
            - github.com/flightwarden/flightwarden/supervisor/internal/notice
            - github.com/flightwarden/flightwarden/supervisor/internal/assess
        policy:
          list-mode: lax
          files: ["**/internal/policy/*.go", "!$test"]
          deny: [{pkg: github.com/flightwarden/flightwarden/supervisor, desc: "docs/architecture.md gives the layers"}]
          allow:
            - github.com/flightwarden/flightwarden/supervisor/internal/cause
            - github.com/flightwarden/flightwarden/supervisor/internal/notice
            - github.com/flightwarden/flightwarden/supervisor/internal/assess
            - github.com/flightwarden/flightwarden/supervisor/internal/proof
        navigator:
          list-mode: lax
          files: ["**/internal/navigator/*.go", "!$test"]
          deny: [{pkg: github.com/flightwarden/flightwarden/supervisor, desc: "docs/architecture.md gives the layers"}]
          allow:
            - github.com/flightwarden/flightwarden/supervisor/internal/cause
            - github.com/flightwarden/flightwarden/supervisor/internal/notice
            - github.com/flightwarden/flightwarden/supervisor/internal/assess
            - github.com/flightwarden/flightwarden/supervisor/internal/authority
            - github.com/flightwarden/flightwarden/supervisor/internal/planner
        core:
          list-mode: lax
          files: ["**/internal/core/*.go", "!$test"]
          deny: [{pkg: github.com/flightwarden/flightwarden/supervisor, desc: "docs/architecture.md gives the layers"}]
          allow:
            - github.com/flightwarden/flightwarden/supervisor/internal/cause
            - github.com/flightwarden/flightwarden/supervisor/internal/notice
            - github.com/flightwarden/flightwarden/supervisor/internal/airspace
            - github.com/flightwarden/flightwarden/supervisor/internal/alert
            - github.com/flightwarden/flightwarden/supervisor/internal/assess
            - github.com/flightwarden/flightwarden/supervisor/internal/authority
            - github.com/flightwarden/flightwarden/supervisor/internal/navigator
            - github.com/flightwarden/flightwarden/supervisor/internal/params
            - github.com/flightwarden/flightwarden/supervisor/internal/planner
            - github.com/flightwarden/flightwarden/supervisor/internal/policy
        drivers:
          list-mode: lax
          files: ["**/internal/daemon/*.go", "**/internal/replay/*.go", "**/internal/debrief/*.go", "**/internal/logbook/*.go", "**/internal/check/*.go", "**/internal/status/*.go", "!$test"]
          deny:
            - {pkg: github.com/flightwarden/flightwarden/supervisor/internal/navigator, desc: "drivers see the core through Input, Output and View"}
            - {pkg: github.com/flightwarden/flightwarden/supervisor/internal/authority, desc: "drivers see the core through Input, Output and View"}
            - {pkg: github.com/flightwarden/flightwarden/supervisor/internal/proof, desc: "drivers see the core through Input, Output and View"}
        no-io:
          list-mode: lax
          files: ["**/internal/cause/*.go", "**/internal/notice/*.go", "**/internal/airspace/*.go", "**/internal/airframe/*.go", "**/internal/params/*.go", "**/internal/planner/*.go", "**/internal/alert/*.go", "**/internal/proof/*.go", "**/internal/assess/*.go", "**/internal/authority/*.go", "**/internal/policy/*.go", "**/internal/navigator/*.go", "**/internal/core/*.go", "**/mavlink/*.go", "!$test"]
          deny:
            - {pkg: os, desc: "the core has no I/O or randomness"}
            - {pkg: net, desc: "the core has no I/O or randomness"}
            - {pkg: log, desc: "the core has no I/O or randomness"}
            - {pkg: syscall, desc: "the core has no I/O or randomness"}
            - {pkg: context, desc: "the core has no I/O or randomness"}
            - {pkg: math/rand, desc: "the core has no I/O or randomness"}
            - {pkg: crypto/rand, desc: "the core has no I/O or randomness"}
            - {pkg: github.com/flightwarden/flightwarden/mavlink/link, desc: "the core has no I/O or randomness"}
    forbidigo:
      forbid: [{pattern: '^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker)$', msg: the core is given the time}]
    misspell:
      locale: ""
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [forbidigo], path-except: '^(mavlink|bt|supervisor/internal/(cause|notice|airspace|airframe|params|planner|alert|proof|assess|authority|policy|navigator|core))/[^/]*$'}
      - {linters: [forbidigo], path: _test\.go}
formatters:
  enable: [gofmt, goimports]
