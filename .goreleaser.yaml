# goreleaser release --snapshot --clean
# builds the archives and checksums.txt into dist/release, and publishes nothing.
version: 2
project_name: isogloss
dist: dist/release

before:
  hooks:
    - .ci/licences

builds:
  - env: [CGO_ENABLED=0]
    targets: [linux_amd64_v1, linux_arm64, darwin_amd64_v1, darwin_arm64, windows_amd64_v1]
    flags: [-trimpath]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: 'isogloss-{{ replace .Os "darwin" "macos" }}-{{ .Arch }}'
    wrap_in_directory: true
    format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs/*.md
      - docs/*/*.md
      - docs/tutorial/synthetic-disputed.txt
      - docs/tutorial/synthetic-letters
      - notebooks/*.ipynb
      - {src: dist/licences, dst: licences}

checksum:
  name_template: checksums.txt

changelog:
  disable: true
