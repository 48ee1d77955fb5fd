import LaunchModel
import LaunchStore

/// The text columns that a scan reads of each launch, and how to find dimensions in them.
struct ScanTexts: Sendable {
  struct Finder {
    let dimension: LaunchDimension
    /// An index into `columns`.
    let column: Int
    let find: @Sendable (Bytes, RouteRules) -> Bytes?
    let decode: @Sendable (Bytes) -> String
  }

  /// The index of the properties, in a scan with phases.
  static let properties = 0

  private(set) var columns: [TextColumn]
  /// For those of the dimensions that are read from text.
  private(set) var finders: [Finder] = []

  init(for dimensions: Set<LaunchDimension>, withPhases: Bool) {
    columns = withPhases ? [.properties] : []
    for dimension in dimensions {
      guard case .text(let column, let find, let decode) = dimension.source else { continue }
      let index = columns.firstIndex(of: column) ?? columns.count
      if index == columns.count { columns.append(column) }
      finders.append(Finder(dimension: dimension, column: index, find: find, decode: decode))
    }
  }
}
