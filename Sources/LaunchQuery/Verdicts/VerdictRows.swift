/// A gate's row for one group of like launches.
@dynamicMemberLookup
package struct GroupRow<Figures: Sendable>: Sendable {
  /// One for each of the gate's dimensions.
  package let values: [String?]
  package var figures: Figures
  /// The index of the overall row that pools it.
  package var pool: Int?

  package subscript<Value>(dynamicMember path: KeyPath<Figures, Value>) -> Value { figures[keyPath: path] }
}

/// A gate's row for all the groups of one app, starting state and measure.
@dynamicMemberLookup
package struct OverallRow<Figures: Sendable>: Sendable {
  /// Nil in the dimensions that it pools.
  package let values: [String?]
  package var figures: Figures
  /// How many groups it pools.
  package var groups = 1

  package subscript<Value>(dynamicMember path: KeyPath<Figures, Value>) -> Value { figures[keyPath: path] }
}

/// A row of either kind.
@dynamicMemberLookup
package enum VerdictRow<Figures: Sendable>: Sendable {
  case overall(OverallRow<Figures>)
  case group(GroupRow<Figures>)

  package var values: [String?] {
    switch self {
    case .overall(let row): row.values
    case .group(let row): row.values
    }
  }

  package var figures: Figures {
    switch self {
    case .overall(let row): row.figures
    case .group(let row): row.figures
    }
  }

  package subscript<Value>(dynamicMember path: KeyPath<Figures, Value>) -> Value { figures[keyPath: path] }
}
