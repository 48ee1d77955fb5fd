import Foundation
import LaunchHost
import LaunchModel
import LaunchOutput
import LaunchQuery
import LaunchText

extension Flag {
  fileprivate static let told = Flag(
    name: "told", values: ["FILE"],
    help: "Print only the findings that are new or newly fixed, a line each, and remember them in this file.",
    completion: .files)
}

extension Command {
  static let health = Command(
    name: "health", summary: "Say what is wrong, since when, for whom, and why.",
    discussion: """
      Lists each incident once: launches that got slower, stall or never finish, and links that are no longer handled. It
      says whether each came with a release, an OS version or a date, and whether it has been fixed. It looks for what began
      in the last six weeks of data, or since --since, and reads earlier launches as the baseline. --until gives what it
      would have said on that day. Exits 1 while a finding is open, or with --told if one that it prints is.
      """,
    flags: [.db, .failOver, .gateFormat, .told, .maxDuration] + Flag.filtering,
    examples: [
      "launchdb health", "launchdb health --app com.example.shop --fail-over 10% --format markdown",
      "launchdb health --until 2026-03-14",
    ]
  ) { arguments in
    let selection = try arguments.selection()
    let threshold = try arguments.threshold() ?? Health.usualThreshold
    guard let path = arguments[.told] else {
      let view = try arguments.present(gate: {
        HealthView(
          try Health(of: selection, threshold: threshold, in: $0), zone: selection.filter.zone,
          commandFlags: arguments.databaseFlags)
      })
      return view.health.isOpen ? .failed : .success
    }
    guard !arguments.has(.gateFormat) else { throw Failure(.usage, "--told prints plain lines. Leave out --format.") }
    var told =
      FileManager.default.fileExists(atPath: path)
      ? try Configuration.read(ToldFindings.self, at: path) : ToldFindings()
    var news: [Finding] = []
    try arguments.answer {
      try Health(of: selection, threshold: threshold, in: $0)
    } show: { health in
      news = told.news(in: health)
      try Terminal.write(health.lines(for: news).map { $0 + "\n" }.joined())
    }
    do {
      try JSONEncoder().encode(told).write(to: URL(fileURLWithPath: path), options: .atomic)
    } catch {
      throw Failure(
        .storage, "\(path): can't be written, so this news will be told again. \(error.localizedDescription)")
    }
    return news.contains(where: \.isOpen) ? .failed : .success
  }
}
