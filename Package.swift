// swift-tools-version: 6.0

import PackageDescription

let package = Package(
  name: "launchdb",
  platforms: [.macOS(.v14), .iOS(.v15)],
  products: [
    .executable(name: "launchdb", targets: ["launchdb"]),
    .library(name: "LaunchDBKit", targets: ["LaunchDBKit"]),
  ],
  targets: [
    // Plumbing, which knows nothing of launches.
    .systemLibrary(name: "CLaunchSQLite", providers: [.apt(["libsqlite3-dev"])]),
    .systemLibrary(name: "CLaunchZlib", providers: [.apt(["zlib1g-dev"])]),
    .target(name: "LaunchSQLite", dependencies: ["CLaunchSQLite"]),
    .target(name: "LaunchSystem"),

    // The collector, in the order in which data flows. docs/architecture.md gives each target's job.
    .target(name: "LaunchModel"),
    .target(
      name: "LaunchMigrations", path: "Migrations",
      resources: [
        .embedInCode("0001_events_and_launches.sql"), .embedInCode("0002_system_lines_phases_and_histograms.sql"),
        .embedInCode("0003_stored_phases_and_joined_processes.sql"),
      ]),
    .target(name: "LaunchStore", dependencies: ["LaunchModel", "LaunchSQLite", "LaunchMigrations", "LaunchSystem"]),
    .target(name: "LaunchIngest", dependencies: ["LaunchModel", "LaunchStore", "LaunchSystem", "CLaunchZlib"]),
    .target(name: "LaunchSimulator", dependencies: ["LaunchModel", "LaunchStore", "LaunchSystem", "LaunchIngest"]),
    .target(name: "LaunchQuery", dependencies: ["LaunchModel", "LaunchStore", "LaunchSQLite", "LaunchSystem"]),
    .target(name: "LaunchOutput", dependencies: ["LaunchModel", "LaunchQuery"]),
    .executableTarget(
      name: "launchdb",
      dependencies: [
        "LaunchModel", "LaunchSystem", "LaunchStore", "LaunchIngest", "LaunchSimulator", "LaunchQuery", "LaunchOutput",
      ]),

    // The library that apps link.
    .target(
      name: "LaunchDBKit", dependencies: ["LaunchModel", "LaunchSystem"], resources: [.copy("PrivacyInfo.xcprivacy")]),

    .testTarget(name: "LaunchDBTests", dependencies: ["launchdb", "LaunchDBKit"]),
  ]
)
