import Foundation
import LaunchModel
import LaunchStore
import LaunchSystem

/// The one way in which questions read launches: as a `LaunchTable` for each slice of time. A question sums the slices
/// up on all cores, goes through them in order, or joins them into one table.
struct Scan {
  /// What to read of each launch beside its labels, kind and duration.
  struct Extras: OptionSet {
    let rawValue: Int
    static let keys = Extras(rawValue: 1)
    static let phases = Extras(rawValue: 2)
    /// The phases of a bounded sample of the installs. See `Sampling`.
    static let sampledPhases = Extras(rawValue: 4)
  }

  private let reader: SliceReader
  private let slices: [Slice]
  private let snapshot: Snapshot

  /// Reads the launches that may match the selection and at least one of `sides`. Each table has a column for
  /// `dimensions` and for the dimensions of the filters, and `rows(matching:)` applies the filters exactly.
  init(
    of selection: Selection, sides: [Filter] = [Filter()], reading dimensions: [LaunchDimension],
    with extras: Extras = [],
    in snapshot: Snapshot
  ) throws {
    let filters = sides.map(selection.filter.narrowed)
    let ranges = filters.map(\.timeRange)
    self.snapshot = snapshot
    reader = try SliceReader(
      selection: selection, filters: filters, dimensions: dimensions, extras: extras, snapshot: snapshot)
    slices = Slice.all(
      in: (ranges.map(\.lowerBound).min() ?? 0)..<(ranges.map(\.upperBound).max() ?? 0),
      packs: try snapshot.packTimes(),
      readingPacks: reader.mayReadPacks)
  }

  var complaintAboutPhase: String? { reader.emptyTable.complaintAboutPhase }

  /// What `summarise` makes of each slice, in order of time.
  func map<Summary: Sendable>(_ summarise: @Sendable (LaunchTable) -> Summary) throws -> [Summary] {
    try map(slices[...], through: snapshotLoans(), summarise)
  }

  /// Until `visit` returns false.
  func forEachSlice(newestFirst: Bool = false, while visit: (LaunchTable) throws -> Bool) throws {
    for slice in newestFirst ? slices.reversed() : slices where try !visit(reader.table(of: slice, in: snapshot)) {
      return
    }
  }

  func table() throws -> LaunchTable {
    var table = reader.emptyTable
    var texts: [LaunchDimension: Column.Joiner] = [:]
    let capacity = snapshot.totals.launches
    table.reserveCapacity(capacity)
    table.keys.reserveCapacity(capacity)
    let loans = try snapshotLoans()
    // A few slices at a time, so that little is held both as a slice and in the table.
    for start in stride(from: 0, to: slices.count, by: 2 * loans.count) {
      for part in try map(slices[start...].prefix(2 * loans.count), through: loans, { $0 }) {
        for (dimension, column) in part.texts {
          texts[dimension, default: .init()].append(column, at: table.count, capacity: capacity)
        }
        table.append(part)
      }
    }
    table.texts = texts.mapValues(\.column)
    return table
  }

  /// A snapshot that is handed to one thread, and taken back when that is done.
  private struct Loan: @unchecked Sendable {
    let snapshot: Snapshot
  }

  private func snapshotLoans() throws -> [Loan] {
    let wanted = max(min(ProcessInfo.processInfo.activeProcessorCount, 8, slices.count), 1)
    return try ([snapshot] + (1..<wanted).compactMap { _ in try snapshot.copyForAnotherThread() }).map(Loan.init)
  }

  private func map<Summary: Sendable>(
    _ slices: ArraySlice<Slice>, through loans: [Loan], _ summarise: @Sendable (LaunchTable) -> Summary
  ) throws -> [Summary] {
    let waiting = Guarded(slices.indices)
    let results = loans.mapOnAllCores { [reader] loan in
      Result {
        try AnyIterator { waiting.withLock { $0.popFirst() } }.map {
          (index: $0, summary: summarise(try reader.table(of: slices[$0], in: loan.snapshot)))
        }
      }
    }
    return try results.flatMap { try $0.get() }.sorted { $0.index < $1.index }.map(\.summary)
  }
}

/// A range of time that one thread reads at once. Packs hold equal numbers of launches, so their ends are good places
/// to cut.
struct Slice: Sendable {
  /// A pack is read so fast that the cost of a slice would show. A small database still gets a few slices for its cores.
  private static let mostPacksTogether = 4

  /// Each is a pack, or else rows.
  var parts: [(times: Range<Int64>, isPack: Bool)]

  static func all(in range: Range<Int64>, packs: [ClosedRange<Int64>], readingPacks: Bool) -> [Slice] {
    var parts: [(times: Range<Int64>, isPack: Bool)] = []
    var next = range.lowerBound
    for pack in packs where pack.lowerBound >= next && pack.upperBound < range.upperBound {
      if readingPacks, next < pack.lowerBound { parts.append((next..<pack.lowerBound, false)) }
      parts.append(((readingPacks ? pack.lowerBound : next)..<pack.upperBound + 1, readingPacks))
      next = pack.upperBound + 1
    }
    if next < range.upperBound { parts.append((next..<range.upperBound, false)) }
    let size = readingPacks ? min(parts.count / 8 + 1, mostPacksTogether) : 1
    return stride(from: 0, to: parts.count, by: size).map { Slice(parts: Array(parts[$0...].prefix(size))) }
  }
}
