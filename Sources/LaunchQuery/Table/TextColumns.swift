import LaunchModel
import LaunchStore

/// Builds the columns of the dimensions that are read from each launch's own texts.
struct TextColumns {
  private struct Builder {
    var entries: [String?] = [nil]
    var indices: [Int32] = []
    var codes = Cache<Int32>(limit: .max)
    /// The value in the launch that is being read.
    var found: Bytes?
  }

  private let dimensions: [LaunchDimension]
  /// What a scan must read for them.
  private(set) var texts: [TextColumn] = []
  private let rules: RouteRules
  private var builders: [Builder]
  private var decoders: [@Sendable (Bytes) -> String] = []
  /// Each has an index into `builders`, and one into `texts`.
  private var finders: [(builder: Int, text: Int, find: @Sendable (Bytes, RouteRules) -> Bytes?)] = []
  /// A verdict reads many properties, so those are all found in one pass: each builder, by the fingerprint of its key.
  private var properties: [(key: Int64, builder: Int)] = []

  /// Dimensions of other sources are passed over.
  init(of all: [LaunchDimension], rules: RouteRules) {
    self.rules = rules
    dimensions = all.filter { if case .text = $0.source { true } else { false } }
    builders = dimensions.map { _ in Builder() }
    for (index, dimension) in dimensions.enumerated() {
      guard case .text(let text, let find, let decode) = dimension.source else { continue }
      if !texts.contains(text) { texts.append(text) }
      decoders.append(decode)
      if let key = dimension.propertyKey {
        properties.append((String(key).withBytes(Self.fingerprint), index))
      } else {
        finders.append((index, texts.firstIndex(of: text) ?? 0, find))
      }
    }
  }

  func index(of dimension: LaunchDimension) -> Int? { dimensions.firstIndex(of: dimension) }

  /// Of a dimension's value in the launch that was appended last.
  func fingerprint(at index: Int) -> Int64? { builders[index].found.map(Self.fingerprint) }

  mutating func append(_ launch: ScannedLaunch) {
    for index in builders.indices { builders[index].found = nil }
    for index in finders.indices {
      if let text = launch.text(finders[index].text) {
        builders[finders[index].builder].found = finders[index].find(text, rules)
      }
    }
    if !properties.isEmpty, let json = texts.firstIndex(of: .properties).flatMap(launch.text) {
      JSONScanner.forEachMember(of: json) { key, value in
        let key = key.withText(Self.fingerprint)
        for (wanted, index) in properties where wanted == key && value.kind != .null && builders[index].found == nil {
          builders[index].found = value.literal
        }
      }
    }
    for index in builders.indices {
      let code = builders[index].found.map { self.code(of: $0, in: index) } ?? 0
      builders[index].indices.append(code)
    }
  }

  var columns: [LaunchDimension: Column] {
    Dictionary(
      uniqueKeysWithValues: zip(dimensions, builders.map { Column($0.entries, indexedBy: $0.indices) }))
  }

  private mutating func code(of value: Bytes, in index: Int) -> Int32 {
    let key = Self.fingerprint(of: value)
    if let known = builders[index].codes[key] { return known }
    let code = Int32(builders[index].entries.count)
    builders[index].codes.insert(code, for: key)
    builders[index].entries.append(decoders[index](value))
    return code
  }

  private static func fingerprint(of bytes: Bytes) -> Int64 {
    var fingerprint = Fingerprint()
    fingerprint.add(bytes)
    return fingerprint.value
  }
}
