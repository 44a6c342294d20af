version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - lll
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
  settings:
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      mode: restricted
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable:
    - gofmt
