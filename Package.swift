// swift-tools-version: 6.0

import PackageDescription

let common: [Target.Dependency] = ["LaunchModel", "LaunchText", "LaunchFormats", "LaunchSystem", "LaunchHost"]

/// Each is a folder of `Tests`. `EndToEndTests` run the real binary. `SimulationTests` are the ones that take minutes:
/// made-up populations, large inputs, and whole sessions with a fake simulator.
let tests = [
  "LaunchModelTests", "LaunchDBKitTests", "LaunchSQLiteTests", "LaunchStoreTests", "LaunchIngestTests",
  "LaunchSimulatorTests",
  "LaunchLinksTests", "LaunchQueryTests", "LaunchOutputTests", "EndToEndTests", "SimulationTests",
]

let targets: [Target] = [
  // The library that apps link, and all that it brings with it. docs/architecture.md gives each target's job.
  .target(name: "LaunchSystem"),
  .target(name: "LaunchModel"),
  .target(
    name: "LaunchDBKit", dependencies: ["LaunchModel", "LaunchSystem"], resources: [.copy("PrivacyInfo.xcprivacy")]),

  // The collector's plumbing, which knows nothing of launches.
  .systemLibrary(name: "CLaunchSQLite", providers: [.apt(["libsqlite3-dev"])]),
  .systemLibrary(name: "CLaunchZlib", providers: [.apt(["zlib1g-dev"])]),
  .target(name: "LaunchSQLite", dependencies: ["CLaunchSQLite"]),
  .target(name: "LaunchHost", dependencies: ["LaunchSystem"]),

  // The collector, in the order in which data flows.
  .target(name: "LaunchText", dependencies: ["LaunchModel"]),
  .target(name: "LaunchFormats", dependencies: ["LaunchModel", "LaunchText"]),
  .target(name: "LaunchHistory", dependencies: ["LaunchModel"]),
  .target(name: "LaunchLinks", dependencies: ["LaunchModel", "LaunchText"]),
  .target(
    name: "LaunchMigrations", path: "Migrations",
    resources: [
      .embedInCode("0001_events_and_launches.sql"), .embedInCode("0002_system_lines_phases_and_histograms.sql"),
      .embedInCode("0003_stored_phases_and_joined_processes.sql"), .embedInCode("0004_append_only_events.sql"),
    ]),
  .target(name: "LaunchStore", dependencies: common + ["LaunchHistory", "LaunchSQLite", "LaunchMigrations"]),
  .target(name: "LaunchIngest", dependencies: common + ["LaunchStore", "CLaunchZlib"]),
  .target(name: "LaunchSimulator", dependencies: common + ["LaunchHistory", "LaunchStore", "LaunchIngest"]),
  .target(name: "LaunchQuery", dependencies: common + ["LaunchLinks", "LaunchStore", "LaunchSQLite"]),
  .target(
    name: "LaunchOutput", dependencies: ["LaunchModel", "LaunchText", "LaunchFormats", "LaunchLinks", "LaunchQuery"]),
  .executableTarget(
    name: "launchdb",
    dependencies: common + [
      "LaunchStore", "LaunchIngest", "LaunchSimulator", "LaunchLinks", "LaunchQuery", "LaunchOutput",
    ]),

  .testTarget(name: "LaunchTestSupport", dependencies: ["launchdb", "LaunchDBKit"]),
]
let testTargets: [Target] = tests.map { .testTarget(name: $0, dependencies: ["LaunchTestSupport"]) }

let package = Package(
  name: "launchdb",
  platforms: [.macOS(.v14), .iOS(.v15)],
  products: [
    .executable(name: "launchdb", targets: ["launchdb"]),
    .library(name: "LaunchDBKit", targets: ["LaunchDBKit"]),
  ],
  targets: targets + testTargets
)
